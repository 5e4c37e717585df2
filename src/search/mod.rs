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

use crate::budget::{Budget, Deadline};
use crate::craft::{self, Reason, Truth, Verdict};
use crate::physics::Accept;
use crate::recipe::Factory;
use crate::shape::{Grid, Shape, Word, with_grid};
use first::CONSTRUCTION_TIME;
use improve::colour::{BARELY, QUICK};
use obstacle::{Screened, explain_structure, screen};
use std::sync::LazyLock;

pub(crate) use any_height::recipe_for_any_height;
pub(crate) use coloured::{Action, ColouredForm, KIND_PLANES};
pub(crate) use driver::{Progress, Search, Statistics};
pub(crate) use four_layers::answer_on_four_layers;
pub(crate) use improve::colour::reductions::Reductions;
pub(crate) use solution::Solution;
pub(crate) use work::Work;
#[cfg(any(test, feature = "xtask"))]
pub(crate) use {improve::halves::generate::generate_half_recipes, prove::six::generate::generate_filter};

/// A deadline that is known to have passed without a look at the clock.
static AT_ONCE: LazyLock<Deadline> = LazyLock::new(Deadline::passed);

/// As `craftable`, without the cost of a reason.
#[inline]
pub(crate) fn answer(shape: &Shape, factory: &Factory, budget: &Budget) -> Truth {
    if factory.makes_usual_structures() {
        with_grid!(factory.board, grid => match craft::answer(grid, shape.form(), &AT_ONCE) {
            Truth::True if looks_come_free(grid, shape, factory) => return Truth::True,
            Truth::False if factory.accept != Accept::Vortex => return Truth::False,
            _ => {}
        });
    }
    craftable(shape, factory, budget).answer
}

pub(crate) fn craftable(shape: &Shape, factory: &Factory, budget: &Budget) -> Verdict {
    let deadline = budget.deadline().at_least(CONSTRUCTION_TIME);
    if factory.is_standard() && !shape.is_in_game_notation() {
        return explain_structure(shape, &deadline);
    }
    let factory = in_notation(factory, shape.is_in_game_notation());
    let Screened { mut made, structure } = match screen(shape, &factory, &deadline) {
        Err(verdict) => return verdict,
        Ok(screened) => screened,
    };
    let structure = structure.filter(|verdict| verdict.answer == Truth::True && factory.makes_usual_structures());
    let in_colour = |made: &Shape, verdict: Verdict| match made.is_in_game_notation() {
        true => Reason::InColour(made.structure(), verdict.reason),
        false => *verdict.reason,
    };
    let reason = match structure {
        Some(verdict) if with_grid!(factory.board, grid => looks_come_free(grid, shape, &factory)) => {
            in_colour(&made, verdict)
        }
        _ => {
            let search = driver::start(std::slice::from_ref(&made), &factory, budget, BARELY);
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
    driver::start(targets, &factory, budget, QUICK)
}

/// Whether any recipe of the structure in the usual factory can be given the shape's types and colours in `factory`.
///
/// Each solid comes from a start shape that can be chosen and painted first. Only crystals can be bound to be alike.
#[inline]
fn looks_come_free<W: Word>(grid: &Grid<W>, shape: &Shape, factory: &Factory) -> bool {
    shape.looks().is_none_or(|looks| {
        let form = shape.form::<W>();
        let look = |place: u32| looks[place as usize];
        form.solids().places().all(|place| factory.preset.supplies(look(place).kind, grid.board.parts()))
            && form.crystals().places().all(|place| look(place).colour == look(form.crystals().lowest()).colour)
    })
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
