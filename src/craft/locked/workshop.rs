//! Steps that take no `swap`, with whichever turn and cutter the factory has.

use crate::craft::sector::Sector;
use crate::physics::{Op, OpSet};
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Word};

pub(super) struct Workshop<'p, 'g, W> {
    pub construction: &'p mut Construction<'g, W>,
    pub grid: &'g Grid<W>,
    ops: OpSet,
}

impl<'p, 'g, W: Word> Workshop<'p, 'g, W> {
    pub(super) fn new(construction: &'p mut Construction<'g, W>, ops: OpSet) -> Self {
        Self { grid: construction.grid, construction, ops }
    }

    pub(super) fn repeat(&mut self, op: Op, times: u32, item: Item<W>) -> Item<W> {
        (0..times).fold(item, |item, _| self.construction.run(op, item))
    }

    /// `item`, so many places clockwise.
    pub(super) fn turned(&mut self, item: Item<W>, places: u32) -> Item<W> {
        let parts = self.grid.parts;
        let places = if item.form.is_empty() { 0 } else { places % parts };
        match self.ops.has(Op::RotateCcw) && (!self.ops.has(Op::Rotate) || 2 * places > parts) {
            true => self.repeat(Op::RotateCcw, (parts - places) % parts, item),
            false => self.repeat(Op::Rotate, places, item),
        }
    }

    /// What a cut can keep. Only `cut` gives the west half, which is the wider one on an odd number of parts.
    pub(super) fn halves(&self) -> Vec<Sector> {
        let widest = if self.ops.has(Op::Cut) { self.grid.widest_half() } else { self.grid.parts / 2 };
        let of_width = |len| (0..self.grid.parts).map(move |start| Sector { start, len });
        (self.grid.parts / 2..=widest).flat_map(of_width).collect()
    }

    /// What a cut leaves of `item` in one of the `halves`.
    pub(super) fn keep(&mut self, item: Item<W>, half: Sector) -> Item<W> {
        let parts = self.grid.parts;
        if item.form.without(self.grid.sector_cells(half)).is_empty() {
            return item;
        }
        let side = half.len - parts / 2;
        let places = (parts + side * (parts / 2) - half.start) % parts;
        let cutter = if self.ops.has(Op::Cut) { Op::Cut } else { Op::DestroyHalf };
        let whole = self.turned(item, places);
        let kept = self.construction.apply(cutter, whole, whole)[side as usize];
        self.turned(kept, parts - places)
    }

    /// What cuts leave of `item` in the first part.
    pub(super) fn first_column(&mut self, item: Item<W>) -> Item<W> {
        let (parts, len) = (self.grid.parts, self.grid.parts / 2);
        [0, (parts + 1 - len) % parts].into_iter().fold(item, |item, start| self.keep(item, Sector { start, len }))
    }

    /// One solid, in the first part.
    pub(super) fn solid(&mut self) -> Item<W> {
        self.first_column(self.construction.start())
    }

    pub(super) fn empty(&mut self) -> Item<W> {
        let solid = self.solid();
        self.keep(solid, Sector { start: 1, len: self.grid.parts / 2 })
    }

    fn stack(&mut self, bottom: Item<W>, top: Item<W>) -> Item<W> {
        self.construction.apply(Op::Stack, bottom, top)[0]
    }

    /// One pin, in the first part.
    fn pin(&mut self) -> Item<W> {
        let solid = self.solid();
        let mut last = self.turned(solid, self.grid.parts - 1);
        let pins = if self.ops.has(Op::CrystalGenerator) && self.grid.parts > 2 {
            // The cut shatters the crystals on the pins.
            let crystals = self.repeat(Op::CrystalGenerator, 1, last);
            self.repeat(Op::PinPush, 1, crystals)
        } else {
            // A wall as high as the board catches the solids on the pins.
            while (last.form.filled() & self.grid.top).none() {
                last = self.stack(last, last);
            }
            let pinned = self.repeat(Op::PinPush, 1, self.construction.start());
            self.stack(last, pinned)
        };
        self.first_column(pins)
    }

    /// Stacks the rest of `goal` on `base`, a piece at a time. Runs are laid from single solids.
    pub(super) fn complete(&mut self, mut base: Option<Item<W>>, goal: Form<W>) -> Item<W> {
        let grid = self.grid;
        for piece in grid.pieces(goal.without(base.map_or(W::ZERO, |base| base.form.filled()))) {
            let single = if piece.pins().any() { self.pin() } else { self.solid() };
            let parts = Vec::from_iter(grid.footprint(piece).places().map(|part| self.turned(single, part)));
            let run = parts.into_iter().reduce(|run, part| self.stack(run, part));
            base = base.into_iter().chain(run).reduce(|base, run| self.stack(base, run));
        }
        base.unwrap_or_else(|| self.empty())
    }
}
