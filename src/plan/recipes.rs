//! What recipes do for a plan in whole buildings: a short one is a good line at a low rate, and the shortest bound it.

use super::bound::Bounds;
use super::draft::Draft;
use super::height::Height;
use super::order::Order;
use super::rate::Size;
use crate::budget::{Budget, Deadline};
use crate::recipe::{Recipe, Step};
use crate::search::{self, Listed, Listing, Search, Work};
use std::time::Duration;

/// The work of one turn, about 10 ms.
const TURN_WORK: Work = 250_000;
/// The work of weighing one listed recipe.
const LISTED_WORK: Work = 100;

enum Phase {
    Unstarted,
    Solving(Box<dyn Search>),
    /// This recipe is proven minimal.
    Solved(Recipe),
    /// With the fewest buildings that any recipe so far allows.
    Listing(Box<dyn Listing>, u64),
    Over,
}

/// The search for the shortest recipe of one goal, and then through all that are as short.
pub(super) struct Recipes {
    phase: Phase,
    pub work: Work,
}

impl Recipes {
    pub(super) fn new(solver: Option<Box<dyn Search>>) -> Self {
        Self { phase: solver.map_or(Phase::Unstarted, Phase::Solving), work: 0 }
    }

    /// Its work for each unit of the lanes' own. `cost` is that of the best plan, unless its rate may yet change.
    pub(super) fn share(&self, bounds: &Bounds, size: Size, cost: Option<u64>) -> f64 {
        // Whether the plan would be proven minimal, were every plan known to have so many steps.
        let would_prove = |steps: usize| cost.is_some_and(|cost| bounds.with_steps(size, steps as u64) >= cost);
        let usual = crate::plan::search::tune("SOLVER", 0.25) / size.belts.max(0.25).sqrt();
        let proving = crate::plan::search::tune("PROVING", 2.0);
        match &self.phase {
            Phase::Unstarted => usual,
            Phase::Solving(solver) if solver.progress().length.is_some_and(|length| would_prove(length + 1)) => proving,
            Phase::Solving(_) => usual,
            // What the listing proves holds for one rate.
            Phase::Solved(_) if cost.is_none() => 0.0,
            Phase::Solved(recipe) if would_prove(recipe.steps().len() + 1) => proving,
            Phase::Listing(..) if would_prove(bounds.steps as usize + 1) => proving,
            Phase::Solved(_) | Phase::Listing(..) => usual,
            Phase::Over => 0.0,
        }
    }

    /// Takes a turn, and raises `bounds` by what that proves. It may give a line to learn from.
    pub(super) fn step(
        &mut self,
        order: &Order,
        bounds: &mut Bounds,
        size: Size,
        budget: &Budget,
        deadline: &Deadline,
    ) -> Option<Draft> {
        let mut found = None;
        match &mut self.phase {
            Phase::Unstarted => {
                let started =
                    search::start(&order.shapes(), &order.factory, &Budget { time: Duration::ZERO, ..budget.clone() });
                self.phase = started.map_or(Phase::Over, Phase::Solving);
            }
            Phase::Solving(solver) => {
                let (work, before) = (solver.work(), solver.progress());
                solver.step(TURN_WORK, deadline);
                let (after, is_first) = (solver.progress(), self.work == 0);
                (self.work, bounds.steps) = (self.work + solver.work() - work, after.lower_bound as u64);
                let is_solved = after.length == Some(after.lower_bound);
                found = (is_first || is_solved || after.length != before.length)
                    .then(|| solver.solution().ok())
                    .flatten()
                    .map(|own| own.recipe);
                if is_solved || solver.is_over() {
                    self.phase = found.clone().filter(|_| is_solved).map_or(Phase::Over, Phase::Solved);
                }
            }
            Phase::Solved(recipe) => {
                let listing = search::shortest_recipes(recipe, budget.memory_bytes);
                self.phase = listing.map_or(Phase::Over, |listing| Phase::Listing(listing, u64::MAX));
            }
            Phase::Listing(listing, least) => {
                let end = self.work + TURN_WORK;
                while self.work < end && !deadline.has_passed() {
                    let (work, listed) = (listing.work(), listing.next(deadline));
                    self.work += listing.work() - work + LISTED_WORK;
                    match listed {
                        Listed::Found(consumption) => {
                            let buildings = bounds.of_recipe(&consumption, size);
                            if buildings < *least {
                                (*least, found) = (buildings, listing.recipe());
                            }
                        }
                        Listed::Paused => {}
                        Listed::Exhausted | Listed::OutOfRoom => {
                            bounds.of_shortest = matches!(listed, Listed::Exhausted).then_some(*least);
                            self.phase = Phase::Over;
                            break;
                        }
                    }
                }
            }
            Phase::Over => {}
        }
        let holds = |step: &Step| order.factory.board.usual_heights().into_iter().all(|board| step.on(board).is_some());
        found
            .filter(|recipe| order.height == Height::Given || recipe.steps().iter().all(holds))
            .as_ref()
            .map(Draft::of_recipe)
    }
}
