//! Lifting off the pieces that could have been stacked last.

use super::sector::Sector;
use crate::shape::{Form, Grid, Word, flood};

/// A standing form, less as many pieces as lift off from the top down.
pub(super) fn core<W: Word>(grid: &Grid<W>, mut form: Form<W>) -> Form<W> {
    if form.crystals().none() {
        return Form::EMPTY;
    }
    for layer in (0..grid.height(form.filled())).rev() {
        while let Some(piece) = pieces_in(grid, form, layer).find(|&piece| grid.stands(form.without(piece))) {
            form = form.without(piece);
        }
    }
    form
}

/// Each piece that could have been dropped last, if the rest stands.
pub(super) fn top_pieces<W: Word>(grid: &Grid<W>, form: Form<W>) -> impl Iterator<Item = W> {
    (0..grid.layers).flat_map(move |layer| pieces_in(grid, form, layer))
}

/// The pins, then the runs of solids from long to short, that have nothing over them and rest on something.
fn pieces_in<W: Word>(grid: &Grid<W>, form: Form<W>, layer: u32) -> impl Iterator<Item = W> {
    let open = form.without(grid.at_or_below(grid.down(form.filled())));
    let (pins, solids) = (grid.row(open.pins(), layer), grid.row(open.solids(), layer));
    let resting = grid.row(grid.resting(form.filled()), layer);
    let sectors =
        (1..=solids.count()).rev().flat_map(move |len| solids.places().map(move |start| Sector { start, len }));
    let runs = sectors.map(|sector| grid.sector_row(sector)).filter(move |run| run & !solids == 0);
    let pieces = pins.places().map(u32::bit).chain(runs).filter(move |piece| piece & resting != 0);
    pieces.map(move |piece| grid.row_at(piece, layer))
}

/// The parts that stay supported when `side` and the rest stand apart.
pub(super) fn held_apart<W: Word>(grid: &Grid<W>, form: Form<W>, side: W) -> W {
    grid.supported(form.only(side)) | grid.supported(form.without(side))
}

/// A part of a standing form whose two sides stand apart, and on which stacking gives the form.
///
/// `None` proves that there is no such part.
pub(super) fn joinable<W: Word>(grid: &Grid<W>, form: Form<W>, side: W) -> Option<Form<W>> {
    shrink(grid, form, side, form.filled()).map(|kept| form.only(kept))
}

pub(super) fn is_joinable<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    grid.cuts().any(|east| joinable(grid, form, grid.sector_cells(east)).is_some())
}

/// Each cell that this takes from `kept` is missing from every answer within `kept`.
fn shrink<W: Word>(grid: &Grid<W>, form: Form<W>, side: W, mut kept: W) -> Option<W> {
    loop {
        let held = held_apart(grid, form.only(kept), side);
        let smaller = held & !grid.at_or_above(form.filled() & !held);
        if (form.crystals() & !smaller).any() {
            return None;
        }
        if smaller == kept {
            break;
        }
        kept = smaller;
    }
    let resting = grid.resting(form.filled());
    let mut lifted = grid.pieces(form.without(kept)).map(Form::filled);
    let Some(hanging) = lifted.find(|&piece| (piece & resting).none()) else {
        return Some(kept);
    };
    // A hanging piece can only have come as part of a longer run, which reaches a support on one side or the other.
    [Grid::clockwise, Grid::anticlockwise].into_iter().find_map(|step| {
        let run = flood(hanging, |run| step(grid, run & !resting) & form.solids());
        (run & resting).any().then(|| shrink(grid, form, side, kept & !run))?
    })
}
