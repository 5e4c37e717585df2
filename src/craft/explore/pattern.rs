//! Craftable shapes that match a pattern.

use super::Listing;
use crate::budget::Deadline;
use crate::craft::{answer, column};
use crate::shape::{Board, CodeError, Form, Grid, Part, Shape, Wide, Word, with_grid};

/// Up to `limit` craftable shapes that match `pattern`, a code in short notation in which `?` is any part.
pub(crate) fn find(
    pattern: &str,
    board: Board,
    limit: usize,
    deadline: &Deadline,
) -> Result<Listing<Shape>, CodeError> {
    let [fixed, widest] = ["-", "S"].map(|wild| Shape::parse(&pattern.replace('?', wild), board));
    let (widest, fixed) = (widest?.form::<Wide>(), fixed?.form::<Wide>());
    let wild = widest.filled() & !fixed.filled();
    with_grid!(board, grid => {
        let found = matches(grid, fixed.map(|plane| Word::from_wide(&plane)), Word::from_wide(&wild), deadline);
        Ok(Listing::of(found.map(|form| (answer(grid, form, deadline), Shape::bare(board, form))), limit, deadline))
    })
}

/// The ways to fill the `wild` cells, from the ground up, less some that cannot be craftable.
fn matches<W: Word>(grid: &Grid<W>, fixed: Form<W>, wild: W, deadline: &Deadline) -> impl Iterator<Item = Form<W>> {
    let mut open = vec![(fixed, wild)];
    std::iter::from_fn(move || {
        while let Some((form, wild)) = open.pop().filter(|_| !deadline.has_passed()) {
            // Nothing supports more than a crystal does, and nothing suits a column better than a solid or a base of pins.
            let at_best = grid.supported(form.with(Form::of(Part::Crystal, wild)));
            let base = wild & grid.at_or_below(form.pins());
            let kindest = form.with(Form::of(Part::Pin, base)).with(Form::of(Part::Solid, wild & !base));
            let is_lasting = |(_, flaw)| flaw != column::Flaw::NoLedge;
            if (form.filled() & !at_best).any() || column::flaw(grid, kindest).is_some_and(is_lasting) {
                continue;
            }
            if wild.none() {
                return Some(form);
            }
            let cell = W::bit(wild.lowest());
            open.extend(Part::ALL.into_iter().rev().map(|part| (form.with(Form::of(part, cell)), wild & !cell)));
        }
        None
    })
}
