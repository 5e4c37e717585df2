//! The two questions, for any shape and factory: can it be made, and in how few steps?
//!
//! Every shape must be on the factory's board, and all of one question in one notation.

mod any_height;
mod coloured;
mod deliverable;
mod draft;
mod driver;
mod first;
mod four_layers;
mod goal;
mod improve;
mod locked;
mod obstacle;
mod prove;
mod solution;
mod spelling;
mod steps;
mod strategy;
mod subgoal;
mod task;
mod ties;
mod work;

use crate::budget::{AT_ONCE, Budget};
use crate::craft::{self, Reason, Truth, Verdict};
use crate::physics::Accept;
use crate::recipe::Factory;
use crate::shape::{Part, Shape, with_grid};
use first::CONSTRUCTION_TIME;
use improve::colour::{BARELY, QUICK};
use obstacle::{Screened, explain_structure, screen, takes_looks};

pub(crate) use any_height::recipe_for_any_height;
pub(crate) use coloured::{Action, ColouredForm, KIND_PLANES};
pub(crate) use driver::{Progress, Search, Statistics};
pub(crate) use four_layers::answer_on_four_layers;
pub(crate) use improve::colour::reductions::Reductions;
pub(crate) use prove::shortest::{Consumption, Listed, Listing, shortest_recipes};
pub(crate) use solution::Solution;
pub(crate) use work::Work;
#[cfg(any(test, feature = "xtask"))]
pub(crate) use {improve::halves::generate::generate_half_recipes, prove::six::generate::generate_filter};

/// As `craftable`, without the cost of a reason.
#[inline]
pub(crate) fn answer(shape: &Shape, factory: &Factory, budget: &Budget) -> Truth {
    if factory.makes_usual_structures() {
        with_grid!(factory.board, grid => match craft::answer(grid, shape.form(), &AT_ONCE) {
            Truth::True if takes_looks(shape, factory) => return Truth::True,
            Truth::False if factory.accept != Accept::Vortex => return Truth::False,
            _ => {}
        });
    }
    craftable(shape, factory, budget).answer
}

pub(crate) fn craftable(shape: &Shape, factory: &Factory, budget: &Budget) -> Verdict {
    let is_bare = factory.is_standard() && !shape.is_in_game_notation();
    // The tables take no time, and reading the clock would cost as much as they do.
    if is_bare && craft::table::covers(factory.board) {
        return explain_structure(shape, &AT_ONCE);
    }
    let deadline = budget.deadline().at_least(CONSTRUCTION_TIME);
    if is_bare {
        return explain_structure(shape, &deadline);
    }
    let factory = in_notation(factory, shape.is_in_game_notation());
    let Screened { mut made, structure } = match screen(shape, &factory, &deadline) {
        Err(verdict) => return verdict,
        Ok(screened) => screened,
    };
    // Only a longer search for the structure could say more.
    if factory.makes_usual_structures()
        && let Some(open) = structure.as_ref().filter(|verdict| verdict.answer == Truth::Unknown)
    {
        return open.clone();
    }
    let structure = structure.filter(|verdict| verdict.answer == Truth::True && factory.makes_usual_structures());
    let in_colour = |made: &Shape, verdict: Verdict| match made.is_in_game_notation() {
        true => Reason::InColour(made.structure(), verdict.reason),
        false => *verdict.reason,
    };
    let reason = match structure {
        Some(verdict) if takes_looks(shape, &factory) && !names_a_rotation(shape, &factory) => {
            in_colour(&made, verdict)
        }
        _ => {
            let search = driver::start(std::slice::from_ref(&made), &factory, budget, BARELY, &deadline);
            let solution = match (search.and_then(|search| search.solution()), &structure) {
                (Ok(solution), _) => solution,
                (Err(verdict), Some(_)) => return Reason::ForColours(verdict.reason).into(),
                (Err(verdict), None) => return verdict,
            };
            let screened = std::mem::replace(&mut made, solution.recipe.targets()[0].clone());
            match structure.filter(|_| screened == made) {
                Some(verdict) => in_colour(&made, verdict),
                None if solution.length() == 0 => Reason::Start,
                None => Reason::Found,
            }
        }
    };
    if made == *shape { reason.into() } else { Reason::StandIn(made, Box::new(reason)).into() }
}

/// Finds a first recipe that makes all of `targets`, or why there is none. The caller steps the search on from there.
pub(crate) fn start(targets: &[Shape], factory: &Factory, budget: &Budget) -> Result<Box<dyn Search>, Verdict> {
    let factory = in_notation(factory, targets.iter().any(Shape::is_in_game_notation));
    driver::start(targets, &factory, budget, QUICK, &budget.deadline().at_least(CONSTRUCTION_TIME))
}

/// For crystals of several colours, the reason names the rotation that a first recipe makes, if rotations count.
fn names_a_rotation(shape: &Shape, factory: &Factory) -> bool {
    let mut colours = task::looks_of(shape, Part::Crystal).map(|(_, look)| look.colour);
    factory.accept != Accept::Exact && colours.next().is_some_and(|first| colours.any(|colour| colour != first))
}

/// The factory for targets in one notation. A short code asks about structure alone, so any start shape serves it.
pub(crate) fn in_notation(factory: &Factory, is_in_game_notation: bool) -> Factory {
    let convert = |start: &Shape| {
        if is_in_game_notation { start.is_in_game_notation().then(|| start.clone()) } else { Some(start.structure()) }
    };
    let from = factory.from.as_ref().map(|from| from.iter().filter_map(convert).collect());
    Factory { from, ..*factory }
}

#[cfg(test)]
mod tests;
