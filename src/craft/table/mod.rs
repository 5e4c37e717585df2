//! Exact answers on four parts and up to five layers, from two tables that the census writes.
//!
//! A shape is craftable when it is a joined shape or a claw, with any number of pieces dropped on it.
//! The grid of 5 × 4 holds the shapes of every lower board too.

mod claws;
mod halves;

pub(crate) use claws::{Claw, ClawFile};
pub(crate) use halves::{BYTES as HALF_SET_BYTES, HalfSet};

use crate::shape::{Board, Form, Grid, Word, flood};

/// The halves of 5 × 4. Those of a lower board are the ones that fit on it.
pub(crate) const HALVES: HalfSet = HalfSet(&HALF_BYTES);
/// The claws of each board that the tables cover.
pub(crate) static CLAWS: ClawFile = ClawFile(include_bytes!("claws.bin"));
static HALF_BYTES: [u8; HALF_SET_BYTES] = *include_bytes!("halves.bin");

/// Whether the tables answer for `board`.
#[inline]
pub(crate) fn covers(board: Board) -> bool {
    board.parts() == 4 && board.layers() <= 5
}

/// Whether `form` is craftable on four parts and one to five `layers`.
#[inline]
pub(crate) fn answer(layers: u32, form: Form<u32>) -> bool {
    // Both lookups fail for a column that is in no half. The census's verification relies on that.
    HALVES.joins(form) || HALVES.has_columns_of(form) && is_stacked_or_claw(layers, form)
}

/// A craftable shape that pushes to `form`, if `form` is craftable but neither joined nor stacked.
pub(crate) fn claw_source(layers: u32, form: Form<u32>) -> Option<Form<u32>> {
    CLAWS.source(layers, form)
}

fn is_stacked_or_claw(layers: u32, form: Form<u32>) -> bool {
    let grid = Grid::standard();
    let is_on_claw = |form: Form<u32>, claw: Form<u32>| {
        let added = form.without(claw.filled());
        let misplaced = added.crystals() | grid.at_or_above(added.filled()) & claw.filled();
        (misplaced | unlanded(form, added.filled())).none()
    };
    is_on_halves(form, 0) || is_on_halves(grid.rotate(form), 0) || CLAWS.find_within(layers, form, is_on_claw).is_some()
}

/// Whether `form` is an east and a west half with pieces dropped on them, among which are the cells `dropped`.
///
/// The cells that must have been dropped grow until nothing forces more: what lies over a dropped cell, what its
/// half does not support, and, for a run that would fall further, the solid to one side of it or the other.
fn is_on_halves(form: Form<u32>, mut dropped: u32) -> bool {
    let grid = Grid::standard();
    loop {
        dropped = grid.at_or_above(dropped) & form.filled();
        if (dropped & form.crystals()).any() {
            return false;
        }
        let rest = form.without(dropped);
        let (has_east, has_west) = (HALVES.has_east(rest), HALVES.has_east(rest.map(|plane| plane >> 2)));
        if has_east & has_west {
            break;
        }
        let half = rest.only(if has_east { grid.west } else { grid.east });
        match half.filled() & !grid.supported(half) {
            0 => return false,
            unsupported => dropped |= unsupported,
        }
    }
    match unlanded(form, dropped) {
        0 => true,
        unlanded => {
            let run = runs_through(form, dropped, u32::bit(unlanded.lowest()));
            let ends = grid.beside(run & form.solids()) & form.solids() & !dropped;
            ends.places().any(|end| is_on_halves(form, dropped | u32::bit(end)))
        }
    }
}

/// The `dropped` cells whose piece has nothing directly under it.
#[inline(always)]
fn unlanded(form: Form<u32>, dropped: u32) -> u32 {
    dropped & !runs_through(form, dropped, dropped & Grid::standard().resting(form.filled()))
}

/// The whole pieces, among the `dropped` cells, that `cells` belong to.
#[inline(always)]
fn runs_through(form: Form<u32>, dropped: u32, cells: u32) -> u32 {
    let solids = dropped & form.solids();
    flood(cells, |run| Grid::standard().beside(run & solids) & solids)
}
