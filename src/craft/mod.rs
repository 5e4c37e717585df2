//! Whether the six operations can make a bare structure from the start shape, and a first recipe.

mod build;
pub(crate) mod column;
mod decide;
mod explain;
mod explore;
pub(crate) mod locked;
mod peel;
mod sector;
mod source;
mod sweep;
pub(crate) mod table;
mod tangle;
mod verdict;

pub(crate) use explain::explain;
#[cfg(test)]
pub(crate) use explore::RandomRecipes;
pub(crate) use explore::{Listing, find, random_shape, sources};
pub(crate) use sweep::Sweeper;
pub(crate) use verdict::{Answer, NoPush, Origin, Reason, Supply, Verdict};

use crate::budget::Deadline;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Word};
use build::Builder;
use decide::{Finding, decide};

/// The answer alone, as fast as it can be had.
#[inline]
pub(crate) fn answer<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Answer {
    if table::covers(grid.board) {
        return if table::answer(grid.layers, form.map(W::low)) { Answer::True } else { Answer::False };
    }
    decide(grid, form, deadline).answer()
}

/// As `answer`, by the reasoning that serves the boards without a table. Tests compare the two.
#[cfg(test)]
pub(crate) fn answer_by_search<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Answer {
    decide::decide_by_search(grid, form, deadline).answer()
}

/// How a first recipe grows its crystals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    /// In as few steps as come easily.
    Coarse,
    /// Each by a step of its own where the board allows, so that each can have its own colour.
    Fine,
}

/// Adds to `construction` the steps that make `form`.
pub(crate) fn build<W: Word>(
    construction: &mut Construction<W>,
    form: Form<W>,
    grain: Grain,
    deadline: &Deadline,
) -> Option<Item<W>> {
    let Finding::Made(derivation) = decide(construction.grid, form, deadline) else { return None };
    Builder::new(construction, grain, deadline).build(form, &derivation)
}

#[cfg(test)]
mod tests;
