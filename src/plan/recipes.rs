//! What recipes do for a plan in whole buildings: a short one is a good line at a low rate, and the shortest bound it.

use super::bound::Bounds;
use super::draft::Draft;
use super::order::{Height, Order};
use super::rate::Size;
use crate::budget::{Budget, Deadline};
use crate::recipe::{Recipe, Step};
use crate::search::{self, Listed, Listing, Search, Work};
use std::time::Duration;

/// The work of one turn, about 10 ms.
const TURN_WORK: Work = 150_000;
/// The work of weighing one listed recipe.
const LISTED_WORK: Work = 100;
/// Its work for each unit of the lanes' own, from a low rate to a high one. Even there a short recipe pays, as it can
/// hold a trick that the lanes' rules lack.
const SHARES: [f64; 2] = [1.0, 0.3];
/// The belts up to which most stages are one machine, so that the rate is low.
const FEW_BELTS: f64 = 0.25;
/// Its share where one more step in the bound would prove the plan.
const PROVING_SHARE: f64 = 1.5;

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
    /// The work that it has been allowed.
    until: Work,
    /// The line's size, once its rate is settled. What the listing proves holds for one size.
    size: Option<Size>,
    /// As in `Bounds`.
    steps: u64,
    of_shortest: Option<u64>,
    /// The latest recipe that is worth learning.
    found: Option<Recipe>,
}

impl Recipes {
    pub(super) fn new(solver: Option<Box<dyn Search>>) -> Self {
        let phase = solver.map_or(Phase::Unstarted, Phase::Solving);
        Self { phase, work: 0, until: 0, size: None, steps: 0, of_shortest: None, found: None }
    }

    /// Allows it its share beside so much `work` of the lanes. `best` is the size and the buildings of the best plan,
    /// unless its rate may yet change.
    pub(super) fn allow(&mut self, work: Work, bounds: &Bounds, best: Option<(Size, u64)>) {
        self.size = best.map(|best| best.0);
        let length = match &self.phase {
            Phase::Solving(solver) => solver.progress().length.map(|length| length as u64),
            Phase::Solved(_) | Phase::Listing(..) => Some(self.steps),
            Phase::Unstarted | Phase::Over => None,
        };
        let would_prove =
            best.zip(length).is_some_and(|((size, cost), length)| bounds.with_steps(size, length + 1) >= cost);
        let usual = self.size.map_or(0.0, |size| FEW_BELTS / size.belts).clamp(SHARES[1], SHARES[0]);
        self.until += (work as f64 * if would_prove { PROVING_SHARE } else { usual }) as Work;
        if self.is_resting() {
            self.until = self.work;
        }
    }

    fn is_resting(&self) -> bool {
        matches!((&self.phase, self.size), (Phase::Over, _) | (Phase::Solved(_), None))
    }

    pub(super) fn is_behind(&self) -> bool {
        self.work < self.until && !self.is_resting()
    }

    /// Gives the work to allow for a turn, even one that the deadline cut short.
    pub(super) fn step(&mut self, order: &Order, bounds: &Bounds, budget: &Budget, deadline: &Deadline) -> Work {
        match (&mut self.phase, self.size) {
            (Phase::Unstarted, _) => {
                let budget = &Budget { time: Duration::ZERO, threads: 1, ..budget.clone() };
                self.phase = search::start(&order.shapes(), &order.factory, budget).map_or(Phase::Over, Phase::Solving);
            }
            (Phase::Solving(solver), _) => {
                let (work, before, is_first) = (solver.work(), solver.progress(), self.work == 0);
                solver.step(TURN_WORK, deadline);
                let after = solver.progress();
                (self.work, self.steps) = (self.work + solver.work() - work, after.lower_bound as u64);
                let is_solved = after.length == Some(after.lower_bound);
                if is_first || is_solved || after.length != before.length {
                    self.found = solver.solution().ok().map(|solution| solution.recipe);
                }
                if is_solved || solver.is_over() {
                    self.phase = self.found.clone().filter(|_| is_solved).map_or(Phase::Over, Phase::Solved);
                }
            }
            (Phase::Solved(recipe), _) => {
                let listing = search::shortest_recipes(recipe, budget.memory_bytes);
                self.phase = listing.map_or(Phase::Over, |listing| Phase::Listing(listing, u64::MAX));
            }
            (Phase::Listing(listing, least), Some(size)) => {
                let (end, mut listed) = (self.work + TURN_WORK, Listed::Paused);
                while self.work < end
                    && !matches!(listed, Listed::Exhausted | Listed::OutOfRoom)
                    && !deadline.has_passed()
                {
                    let work = listing.work();
                    listed = listing.next(deadline);
                    self.work += listing.work() - work + LISTED_WORK;
                    if let Listed::Found(consumption) = &listed
                        && let buildings = bounds.of_recipe(consumption, size)
                        && buildings < *least
                    {
                        (*least, self.found) = (buildings, listing.recipe());
                    }
                }
                match listed {
                    Listed::Exhausted => (self.of_shortest, self.phase) = (Some(*least), Phase::Over),
                    Listed::OutOfRoom => self.phase = Phase::Over,
                    Listed::Found(_) | Listed::Paused => {}
                }
            }
            _ => self.phase = Phase::Over,
        }
        TURN_WORK
    }

    /// Raises `bounds` by what it has proven, and gives any new line to learn from.
    pub(super) fn report(&mut self, order: &Order, bounds: &mut Bounds) -> Option<Draft> {
        (bounds.steps, bounds.of_shortest) = (self.steps, self.of_shortest);
        let holds = |step: &Step| order.factory.board.usual_heights().into_iter().all(|board| step.on(board).is_some());
        let recipe =
            self.found.take().filter(|recipe| order.height == Height::Given || recipe.steps().iter().all(holds));
        recipe.as_ref().map(Draft::of_recipe)
    }
}
