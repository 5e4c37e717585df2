//! Whether the six operations can make a bare structure from the start shape, and a first recipe.

mod verdict;

pub use verdict::{Answer, Exhibit, Verdict};

use crate::budget::Deadline;
use crate::recipe::{Item, Plan};
use crate::shape::{Form, Grid, Word};

/// The answer alone, as fast as it can be had.
pub fn answer<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Answer {
    explain(grid, form, deadline).answer
}

/// The answer with its reason.
pub fn explain<W: Word>(grid: &Grid<W>, form: Form<W>, _deadline: &Deadline) -> Verdict {
    if grid.stands(form) {
        Verdict::new(Answer::Unknown, "no construction was tried")
    } else {
        Verdict::new(Answer::False, "it does not stand")
    }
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
pub fn build<W: Word>(plan: &mut Plan<W>, form: Form<W>, _grain: Grain, _deadline: &Deadline) -> Option<Item<W>> {
    Some(plan.start()).filter(|start| start.form == form)
}
