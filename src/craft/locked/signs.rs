//! What a shape shows at sight of needing `stack`, `swap` or `pin_push`, on any board.

use super::lack::Lack;
use crate::craft::pushes::{is_shielded, may_show_a_push};
use crate::physics::{Op, OpSet};
use crate::shape::{Form, Grid, Word, flood};

/// The operation that `form` cannot do without, why, and the cells that show it.
pub(crate) fn sign<W: Word>(grid: &Grid<W>, form: Form<W>, ops: OpSet) -> Option<(Op, Lack, W)> {
    let stacked = |cells: W| cells & grid.up(grid.at_or_above(cells));
    let raised_pins = form.pins() & grid.at_or_above(grid.all & !form.pins());
    let vacated = if grid.parts <= 4 { grid.down(form.crystals()) & !form.filled() } else { W::ZERO };
    let signs = [
        (Op::Stack, Lack::TwoSolids, stacked(form.solids())),
        (Op::Stack, Lack::RaisedPin, raised_pins),
        (Op::PinPush, Lack::FallenSolid, vacated),
        (Op::Swap, Lack::FusedGap, fused_gaps(grid, form)),
        (Op::Swap, Lack::BrokenBlock, broken_block(grid, form, Op::Swap)),
        (Op::Stack, Lack::BrokenBlock, broken_block(grid, form, Op::Stack)),
    ];
    signs.into_iter().find(|&(op, _, cells)| !ops.has(op) && cells.any())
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

/// The cells that differ from the last generator's block on its pins, if no cut or push can have changed that.
fn broken_block<W: Word>(grid: &Grid<W>, form: Form<W>, missing: Op) -> W {
    let (crystals, was_pushed) = (form.crystals(), may_show_a_push(grid, form, grid.full_row));
    let is_uncut = match missing {
        Op::Swap => grid.span(grid.row(grid.at_or_below(crystals), 0)).len > grid.widest_half(),
        _ => (2..=4).contains(&grid.parts) && (crystals & grid.up(grid.at_or_above(crystals))).any(),
    };
    if !is_uncut || was_pushed && !is_shielded(grid, form) {
        return W::ZERO;
    }
    let kept = if missing == Op::Stack && !was_pushed { form.filled() } else { crystals };
    let cells = grid.lowest_layers(grid.height(kept));
    let base = cells & !grid.at_or_above(grid.all & !form.pins());
    let block = cells & !grid.lowest_layers((base & grid.columns(1)).count());
    block & !form.firm | cells & !block & !form.pins()
}
