//! Whether the six operations can make a bare structure from the start shape, and a first recipe.

mod build;
pub mod column;
mod decide;
mod explain;
mod explore;
mod peel;
mod sector;
mod source;
pub mod table;
mod verdict;

pub use explore::{Listing, RandomRecipes, find, random_shape, sources};
pub use verdict::{Answer, Exhibit, Verdict};

use crate::budget::Deadline;
use crate::recipe::{Item, Plan};
use crate::shape::{Form, Grid, Word};
use build::Builder;
use decide::{Finding, decide, decide_by_search};
use explain::Explainer;

/// The answer alone, as fast as it can be had.
#[inline]
pub fn answer<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Answer {
    if table::covers(grid.board) {
        return if table::answer(grid.layers, form.map(W::low)) { Answer::True } else { Answer::False };
    }
    decide(grid, form, deadline).answer()
}

/// As `answer`, by the reasoning that serves the boards without a table. Tests compare the two.
pub fn answer_by_search<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Answer {
    decide_by_search(grid, form, deadline).answer()
}

/// The answer with its reason.
pub fn explain<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Verdict {
    Explainer { grid, form, deadline }.verdict(&decide(grid, form, deadline))
}

/// How a first recipe grows its crystals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// In as few steps as come easily.
    Coarse,
    /// Each by a step of its own where the board allows, so that each can have its own colour.
    Fine,
}

/// Adds to `plan` the steps that make `form`.
pub fn build<W: Word>(plan: &mut Plan<W>, form: Form<W>, grain: Grain, deadline: &Deadline) -> Option<Item<W>> {
    let stages = match decide(plan.grid, form, deadline) {
        Finding::Joined => Vec::new(),
        Finding::Pushed(stages) => stages,
        _ => return None,
    };
    Builder::new(plan, grain, deadline).build(form, &stages)
}
