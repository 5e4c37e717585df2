//! The parts that are still to be stacked, and the loads that lift off them.

use super::loads::Outline;
use crate::shape::{Form, Grid, MAX_SIDE, Word, flood};

/// Turns rows of bits on a ring of this many parts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Ring(u32);

impl Ring {
    fn turned(self, row: u32, places: u32) -> u32 {
        (row << places | row >> (self.0 - places)) & ((1 << self.0) - 1)
    }

    fn beside(self, row: u32) -> u32 {
        self.turned(row, 1) | self.turned(row, self.0 - 1)
    }

    fn split(self, mut row: u32) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let run = (row != 0).then(|| flood(1 << row.lowest(), |run| self.beside(run) & row))?;
            row &= !run;
            Some(run)
        })
    }

    /// A full ring counts twice, so that to lift off a part of it is progress.
    fn runs(self, row: u32) -> u32 {
        if row == (1 << self.0) - 1 { 2 } else { (row & !self.turned(row, 1)).count_ones() }
    }
}

/// Solids and pins to drop on a base, as a row for each layer. For `SSS-:-PP-` on nothing, that is two runs.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Pile {
    ring: Ring,
    rows: [Form<u32>; MAX_SIDE],
    /// Cells that do not matter, into which a run may reach.
    free: [u32; MAX_SIDE],
    /// The cells that have a part or the ground directly under them.
    resting: [u32; MAX_SIDE],
    height: usize,
    /// The runs of solids and the runs of pins.
    pub runs: u32,
}

/// What can be seen of a pile from above.
#[derive(Clone, Copy)]
pub(super) struct TopView {
    top: Form<u32>,
    free: u32,
    /// The columns after which a run may end.
    edges: u32,
}

impl TopView {
    /// A quick test that `outline` might lift off. Its edges count only `within` these columns.
    #[inline]
    pub(super) fn admits(&self, outline: &Outline, within: u32) -> bool {
        let misplaced = outline.top.firm & !(self.top.firm | self.free) | outline.top.special & !self.top.special;
        misplaced | outline.edges & within & !self.edges == 0
    }

    pub(super) fn touches(&self, outline: &Outline) -> bool {
        self.top.filled() & outline.top.filled() != 0
    }
}

impl Pile {
    /// `parts` to drop on `base`. `None` if one of its runs would not come to rest in its place.
    pub(super) fn new<W: Word>(grid: &Grid<W>, parts: Form<W>, base: W, free: W) -> Option<Self> {
        let resting = grid.resting(base | parts.filled());
        let held = flood(parts.filled() & resting, |run| grid.beside(run & parts.firm) & parts.firm);
        if held != parts.filled() || parts.crystals().any() || (grid.at_or_above(held) & base).any() {
            return None;
        }
        let row = |cells, layer| if layer < grid.layers as usize { grid.row(cells, layer as u32) } else { 0 };
        let (ring, rows) = (Ring(grid.parts), std::array::from_fn(|layer| parts.map(|plane| row(plane, layer))));
        Some(Self {
            ring,
            rows,
            free: std::array::from_fn(|layer| row(free, layer)),
            resting: std::array::from_fn(|layer| row(resting, layer)),
            height: grid.height(held) as usize,
            runs: rows.iter().map(|row| ring.runs(row.firm) + ring.runs(row.special)).sum(),
        })
    }

    pub(super) fn has_pins(&self) -> bool {
        self.rows.iter().any(|row| row.special != 0)
    }

    /// The pile from above, `turn` places clockwise.
    pub(super) fn views(&self) -> impl Fn(u32) -> TopView + use<> {
        let (ring, back) = (self.ring, self.ring.0 - 1);
        let (mut top, mut free, mut edges) = (Form::EMPTY, 0, 0);
        for layer in (0..self.height).rev() {
            let open = self.rows[layer].without(top.filled());
            edges |= open.firm ^ ring.turned(open.firm, back) | open.special ^ ring.turned(open.special, back);
            (top, free) = (top.with(open), free | self.free[layer]);
        }
        move |turn| TopView {
            top: top.map(|row| ring.turned(row, turn)),
            free: ring.turned(free, turn),
            edges: ring.turned(edges | free, turn),
        }
    }

    /// What is left if `load` came last, when the pile was `turn` places clockwise. Runs of solids lift off whole.
    pub(super) fn before(&self, grid: &Grid<u128>, load: Form<u128>, turn: u32) -> Option<Self> {
        let (mut pile, ring) = (self.clone(), self.ring);
        for layer in (0..grid.height(load.filled())).rev() {
            let row = load.map(|plane| ring.turned(grid.row(plane, layer), ring.0 - turn));
            pile.lift_pins(row.special)?;
            ring.split(row.firm).try_for_each(|run| pile.lift_run(run))?;
        }
        while pile.height > 0 && pile.rows[pile.height - 1].is_empty() {
            pile.height -= 1;
        }
        (pile.runs < self.runs).then_some(pile)
    }

    fn lift_pins(&mut self, mut pins: u32) -> Option<()> {
        let mut layer = self.height;
        while pins != 0 {
            layer = layer.checked_sub(1)?;
            let row = &mut self.rows[layer];
            if row.firm & pins != 0 {
                return None;
            }
            if row.special & pins != 0 {
                self.runs = self.runs + self.ring.runs(row.special & !pins) - self.ring.runs(row.special);
                (row.special, pins) = (row.special & !pins, pins & !row.special);
            }
        }
        Some(())
    }

    fn lift_run(&mut self, run: u32) -> Option<()> {
        let layer = self.rows[..self.height].iter().rposition(|row| row.filled() & run != 0)?;
        let solids = self.rows[layer].firm;
        let is_whole = self.ring.beside(run) & solids & !run == 0;
        if run & !(solids | self.free[layer]) != 0 || run & self.resting[layer] == 0 || !is_whole {
            return None;
        }
        self.runs = self.runs + self.ring.runs(solids & !run) - self.ring.runs(solids);
        self.rows[layer].firm &= !run;
        // What came earlier in these columns must be lower, or it would have caught the run.
        self.free[layer..].iter_mut().for_each(|free| *free &= !run);
        Some(())
    }
}
