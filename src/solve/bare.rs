//! Recipes in short notation and the usual factory, which `craft` builds and `search` shortens.

use crate::budget::Deadline;
use crate::craft::{self, Grain};
use crate::recipe::{Move, Plan, needed};
use crate::shape::{Form, Grid, Word};

/// A first recipe for all of `targets`, if one can be built.
pub fn construct<W: Word>(grid: &Grid<W>, targets: &[Form<W>], deadline: &Deadline) -> Option<Vec<Move<W>>> {
    let mut plan = Plan::new(grid);
    let mut moves = Vec::new();
    for &form in targets {
        let item = craft::build(&mut plan, form, Grain::Coarse, deadline)?;
        moves.extend(plan.moves(item));
    }
    Some(needed(grid, &moves, targets))
}
