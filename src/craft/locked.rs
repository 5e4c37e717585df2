//! What cannot be made from the usual start shape while `stack`, `swap` or `pin_push` is switched off.
//!
//! docs/internals/locked-machines.md proves each rule.

use super::pushes::{is_shielded, may_show_a_push};
use crate::physics::{Op, OpSet};
use crate::shape::{Form, Grid, Part, Word, flood};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// The most crystals of one colour whose every subset is tried as the last to have grown.
const MOST_GROWN: u32 = 12;

/// What a shape has that takes the missing operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Lack {
    /// Two solids in one column.
    TwoSolids,
    /// A pin that is not part of its column's base.
    RaisedPin,
    /// A gap directly under a crystal, where a half has only two columns.
    FallenSolid,
    /// Gaps under a crystal that cannot have been crystals, when all crystals grew in one shape.
    FusedGap,
    /// No cut can have followed the last generator, and yet the block that it left is not full.
    BrokenBlock,
    /// The block is full, but its colours cannot have grown in any order.
    NoOrder,
}

/// The operation that `form` cannot do without, why, and the cells that show it.
///
/// `colours` holds the crystals of each colour.
pub(crate) fn lack<W: Word>(grid: &Grid<W>, form: Form<W>, colours: &[W], ops: OpSet) -> Option<(Op, Lack, W)> {
    let stacked = |cells: W| cells & grid.up(grid.at_or_above(cells));
    let raised_pins = form.pins() & grid.at_or_above(grid.all & !form.pins());
    let vacated = if grid.parts <= 4 { grid.down(form.crystals()) & !form.filled() } else { W::ZERO };
    let plain = [
        (Op::Stack, Lack::TwoSolids, stacked(form.solids())),
        (Op::Stack, Lack::RaisedPin, raised_pins),
        (Op::PinPush, Lack::FallenSolid, vacated),
        (Op::Swap, Lack::FusedGap, fused_gaps(grid, form)),
    ];
    let shown = plain.into_iter().find(|&(op, _, cells)| !ops.has(op) && cells.any());
    shown.or_else(|| {
        let mut missing = [Op::Swap, Op::Stack].into_iter().filter(|&op| !ops.has(op));
        missing.find_map(|missing| Generators { grid, colours, missing, failed: FxHashSet::default() }.lack(form))
    })
}

/// The gaps of a stretch that has too few cells in which a crystal would not touch one of the shape's.
fn fused_gaps<W: Word>(grid: &Grid<W>, form: Form<W>) -> W {
    let (crystals, unfused) = (form.crystals(), !grid.around(form.crystals()));
    let stretch_under =
        |place| flood(grid.down(W::bit(place)) & !form.special, |cells| grid.down(cells) & !form.special);
    let stuck = crystals.places().map(stretch_under).find(|&stretch| {
        let gaps = (stretch & !form.filled()).count();
        // Pushes add gaps at the ground.
        let needed = if (grid.at_or_below(stretch) & crystals).none() { gaps.min(1) } else { gaps };
        (stretch & unfused).count() < needed
    });
    stuck.map_or(W::ZERO, |stretch| stretch & !form.filled())
}

/// Takes generators back one by one, for as long as no cut can have come between them.
struct Generators<'a, W> {
    grid: &'a Grid<W>,
    colours: &'a [W],
    missing: Op,
    failed: FxHashSet<Form<W>>,
}

impl<W: Word> Generators<'_, W> {
    fn lack(&mut self, form: Form<W>) -> Option<(Op, Lack, W)> {
        let (grid, was_pushed) = (self.grid, may_show_a_push(self.grid, form, self.grid.full_row));
        if !self.is_uncut(form.crystals()) || was_pushed && !is_shielded(grid, form) {
            return None;
        }
        let kept = if self.missing == Op::Stack && !was_pushed { form.filled() } else { form.crystals() };
        let cells = grid.lowest_layers(grid.height(kept));
        let base = cells & !grid.at_or_above(grid.all & !form.pins());
        let block = cells & !grid.lowest_layers((base & grid.columns(1)).count());
        let broken = block & !form.firm | cells & !block & !form.pins();
        if broken.any() {
            return Some((self.missing, Lack::BrokenBlock, broken));
        }
        (!self.can_grow(form.only(block))).then_some((self.missing, Lack::NoOrder, form.crystals()))
    }

    /// Whether any cut since the last generator would have destroyed one of `crystals`.
    fn is_uncut(&self, crystals: W) -> bool {
        let grid = self.grid;
        match self.missing {
            Op::Swap => grid.span(grid.row(grid.at_or_below(crystals), 0)).len > grid.widest_half(),
            _ => (2..=4).contains(&grid.parts) && (crystals & grid.up(grid.at_or_above(crystals))).any(),
        }
    }

    /// Whether the last generator can have grown some crystals of one colour in `block`, which may start above the ground.
    fn can_grow(&mut self, block: Form<W>) -> bool {
        self.colours.iter().any(|&colour| {
            let places: Vec<_> = (colour & block.crystals()).places().collect();
            let chosen = |bits: u32| bits.places().fold(W::ZERO, |cells, index| cells | W::bit(places[index as usize]));
            places.len() as u32 > MOST_GROWN
                || (1..1 << places.len()).rev().any(|bits| self.can_mould(block, chosen(bits)))
        })
    }

    /// Whether `block` can have had gaps or pins in the place of the crystals that are `grown`.
    fn can_mould(&mut self, block: Form<W>, grown: W) -> bool {
        let (grid, ground) = (self.grid, self.grid.layer_of(block.filled().lowest()) * self.grid.parts);
        let rest = block.without(grown);
        let base = grown >> ground & !grid.at_or_above(rest.filled() >> ground);
        let mould = rest.map(|plane| plane >> ground).with(Form::of(Part::Pin, base));
        if self.missing == Op::Stack && !grid.stands(mould) {
            return false;
        }
        let crystals = mould.crystals();
        let may_be_pushed = (crystals & !grid.at_or_above(grown >> ground)).none();
        if !self.is_uncut(crystals) || may_be_pushed && !is_shielded(grid, mould) {
            return true;
        }
        // The mould was a block as high as its crystals then, perhaps on whole layers of pins.
        let lower = rest.only(grid.lowest_layers(grid.height(rest.crystals())));
        let layers = grid.at_or_above(grid.row_at(grid.full_row, grid.layer_of(lower.filled().lowest())));
        let is_block = lower.firm == layers & grid.lowest_layers(grid.height(lower.firm));
        is_block && !self.failed.contains(&lower) && (self.can_grow(lower) || !self.failed.insert(lower))
    }
}
