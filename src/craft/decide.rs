//! Decides whether a form is craftable. docs/internals/craftability.md gives the argument.

use super::build::{Builder, Grain};
use super::finding::Finding;
use super::round::Round;
use super::source::{Derivation, Stage};
use super::{Truth, column, inquiry, peel, table};
use crate::budget::Deadline;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Word};

/// The answer alone, as fast as it can be had.
#[inline]
pub(crate) fn answer<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Truth {
    if table::covers(grid.board) {
        return if table::answer(grid.layers, form.map(W::low)) { Truth::True } else { Truth::False };
    }
    decide(grid, form, deadline).answer()
}

/// Adds to `construction` the steps that make `form`.
pub(crate) fn build<W: Word>(
    construction: &mut Construction<W>,
    form: Form<W>,
    grain: Grain,
    deadline: &Deadline,
) -> Option<Item<W>> {
    let mut builder = Builder::new(construction, grain, deadline);
    let Finding::Made(derivation) = decide_with(&mut builder, form, deadline) else { return None };
    [None].into_iter().chain(Round::all(deadline).map(Some)).find_map(|round| builder.build(&derivation, round))
}

pub(super) fn decide<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    decide_with(&mut Builder::new(&mut Construction::new(grid), Grain::Coarse, deadline), form, deadline)
}

/// What `builder` makes on the way, it need not look for again.
pub(super) fn decide_with<W: Word>(builder: &mut Builder<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    let grid = builder.grid;
    without_search(grid, form).unwrap_or_else(|| match table::covers(grid.board) {
        true => pushes_from_table(grid, form)
            .map_or(Finding::NoLastStep, |stages| Finding::Made(Derivation::through(stages, form))),
        false => inquiry::settle(builder, form, deadline),
    })
}

/// What needs no search on any board.
pub(super) fn without_search<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Finding<W>> {
    let loose = form.filled() & !grid.supported(form);
    if loose.any() {
        return Some(Finding::Falls(loose));
    }
    if let Some((place, flaw)) = column::flaw(grid, form) {
        return Some(Finding::Column(place, flaw));
    }
    // Sound columns without gaps can be made one by one, and joined.
    let has_no_gap = |cells: W| (grid.down(cells) & !cells).none();
    let may_have_none = (grid.at_or_below(form.crystals()) & !form.filled()).none();
    (has_no_gap(form.filled()) || may_have_none && has_no_gap(peel::core(grid, form).filled()))
        .then(|| Finding::Made(Derivation::through(Vec::new(), form)))
}

/// The pushes that lead from a joined shape to `form`, if it is craftable.
fn pushes_from_table<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Vec<Stage<W>>> {
    let is_craftable = |form: &Form<W>| table::answer(grid.layers, form.map(W::low));
    if !is_craftable(&form) {
        return None;
    }
    if peel::is_joinable(grid, form) {
        return Some(Vec::new());
    }
    let less_a_piece =
        |&form: &Form<W>| peel::top_pieces(grid, form).map(|piece| form.without(piece)).find(is_craftable);
    let result = std::iter::successors(Some(form), less_a_piece).last()?;
    let source = table::claw_source(grid.layers, result.map(W::low))?.map(W::from_low);
    let mut stages = pushes_from_table(grid, source)?;
    stages.push(Stage { source, kept: None, result });
    Some(stages)
}
