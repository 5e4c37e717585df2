//! Recipes that lose nothing above the board, and so give the same results on every higher one.

use super::first::{self, CONSTRUCTION_TIME, faulty};
use super::goal::most_pins;
use super::improve::colour::QUICK;
use super::in_notation;
use super::strategy::State;
use super::task::{Task, useful_starts};
use crate::budget::Budget;
use crate::craft::Verdict;
use crate::recipe::{Factory, Recipe};
use crate::shape::{Form, Grid, Part, Shape, Word, with_grid};
use std::slice;
use std::time::Duration;

/// A first recipe in which no step overflows, if one is found.
///
/// From three parts on, `craft` builds without overflow whatever needs no shattering push. So in the usual factory
/// more time would find no more.
pub(crate) fn recipe_for_any_height(goal: &Shape, factory: &Factory, budget: &Budget) -> Option<Recipe> {
    let factory = &in_notation(factory, goal.is_in_game_notation());
    let time = if factory.makes_usual_structures() { Duration::ZERO } else { budget.time };
    let budget = &Budget { time, ..budget.clone() };
    with_grid!(factory.board, grid => {
        // Where the vortex takes pins for gaps, they may hold up what only a push could leave hanging.
        let optional = factory.accept.optional_pins(grid, goal.form());
        let pins = Form::of(Part::Pin, most_pins(grid, goal.form(), optional));
        let pinned = Some(goal.with_form(goal.form().without(optional).with(pins))).filter(|pinned| pinned != goal);
        [goal.clone()].into_iter().chain(pinned).find_map(|aim| build(grid, goal, &aim, factory, budget).ok())
    })
}

/// A recipe for `goal`, by way of `aim`, which counts as it.
fn build<W: Word>(
    grid: &'static Grid<W>,
    goal: &Shape,
    aim: &Shape,
    factory: &Factory,
    budget: &Budget,
) -> Result<Recipe, Verdict> {
    let (goals, deadline) = (slice::from_ref(goal), budget.deadline().at_least(CONSTRUCTION_TIME));
    let (stand_ins, starts) =
        (first::stand_ins(slice::from_ref(aim), factory, &deadline)?, useful_starts(factory, goals));
    let task = Task { may_overflow: false, ..Task::new(grid, factory, &starts, &stand_ins) };
    let mut state = State::new(task, budget, false);
    first::in_any_factory(&mut state, &stand_ins, QUICK, &deadline)?;
    let steps = state.best.as_ref().ok_or_else(|| first::not_found(&state))?.steps(&starts).map_err(faulty)?;
    Ok(Recipe::replay(factory, goals, steps).map_err(faulty)?.depth_first())
}
