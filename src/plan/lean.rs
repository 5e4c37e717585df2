//! The line to build for one rate, at which every stage takes at least one whole machine.

use super::paint::with_primary_scaffolding;
use super::preference::Preference;
use super::search::{self, Turn};
use super::{Height, Objective, Plan, Planned, Rate};
use crate::budget::{Budget, Deadline};
use crate::recipe::Recipe;
use crate::search::{Search, Solver, Work};
use std::slice;

/// The work of shortening the recipe. At a low rate, the shortest one is often the best line.
const SOLVING_WORK: Work = 600_000;
/// The rounds of the search for plans with few stages, and the work of each.
const ROUNDS: usize = 4;
const ROUND_WORK: Work = 100_000;
/// The share of a machine that a stage loses by rounding up, on average.
const IDLE_SHARE: f64 = 0.6;

/// A short search for a plan of the same goal with fewer whole machines and extractors at a rate.
///
/// The work is fixed, so one plan always gives the same result. A plan for the fewest raw shapes is left as it is.
pub(crate) struct LeanSearch {
    solver: Solver,
    budget: Budget,
    given: Planned,
    rate: Rate,
    /// The shortened recipe as a plan, and each that the optimiser preferred to the one before.
    found: Vec<Plan>,
    phase: Phase,
    work: Work,
}

enum Phase {
    Solving(Box<dyn Search>),
    Planning { turn: Turn, round: usize },
    Over,
}

impl LeanSearch {
    /// Finds a first recipe, and no more.
    pub(crate) fn new(solver: &Solver, planned: &Planned, rate: Rate, budget: &Budget) -> Self {
        let solving = || solver.search(slice::from_ref(planned.plan.goal()), planned.plan.factory(), budget).ok();
        let phase =
            (planned.objective == Objective::Machines).then(solving).flatten().map_or(Phase::Over, Phase::Solving);
        Self {
            solver: solver.clone(),
            budget: budget.clone(),
            given: planned.clone(),
            rate,
            found: Vec::new(),
            phase,
            work: 0,
        }
    }

    /// Does a little work, unless the search is over or the deadline has passed.
    pub(crate) fn step(&mut self, deadline: &Deadline) {
        if deadline.has_passed() {
            return;
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Solving(mut search) if search.work() < SOLVING_WORK && !search.is_over() => {
                search.step(1, &Deadline::never(), &|_| ());
                self.work = search.work();
                Phase::Solving(search)
            }
            Phase::Solving(search) => {
                search.solution().ok().and_then(|found| self.plan_from(found.recipe)).unwrap_or(Phase::Over)
            }
            Phase::Planning { mut turn, round } if turn.result.is_none() => {
                turn.step();
                Phase::Planning { turn, round }
            }
            Phase::Planning { turn, round } => {
                self.work += turn.work();
                let (optimiser, plan) = turn.finish();
                self.found.extend(plan);
                self.round(optimiser, round + 1)
            }
            Phase::Over => Phase::Over,
        };
    }

    fn plan_from(&mut self, mut recipe: Recipe) -> Option<Phase> {
        let Planned { ref plan, objective, lower_bound, height, .. } = self.given;
        if !self.given.boards().into_iter().all(|board| recipe.steps().iter().all(|step| step.on(board).is_some())) {
            // A first recipe that was cancelled could not be resumed.
            let budget = Budget { cancel: Default::default(), ..self.budget.clone() };
            recipe = self.solver.recipe_for_any_height(plan.goal(), plan.factory(), &budget)?;
        }
        let recipe = with_primary_scaffolding(&recipe).unwrap_or(recipe);
        let stage_cost = IDLE_SHARE / self.rate.belts(1.0).max(0.1);
        let preference = Preference { objective, lower_bound, stage_cost, may_overflow: height == Height::Given };
        let mut optimiser = search::optimiser(&recipe, preference, 0);
        self.found.push(optimiser.first_plan().ok()?);
        Some(self.round(optimiser, 0))
    }

    fn round(&self, optimiser: Box<dyn search::Optimise>, round: usize) -> Phase {
        let Some(last) = self.found.last().filter(|_| round < ROUNDS) else { return Phase::Over };
        Phase::Planning { turn: optimiser.turn(last.clone(), ROUND_WORK, self.budget.memory_bytes), round }
    }

    pub(crate) fn work(&self) -> Work {
        self.work
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    /// The leanest so far, which is the given plan unless another is smaller.
    pub(crate) fn best(&self) -> Planned {
        let size = |plan: &&Plan| {
            (plan.whole_machines(self.rate).saturating_add(plan.extractors(self.rate)), plan.stages().len())
        };
        match self.found.iter().min_by_key(size).filter(|best| size(best) < size(&&self.given.plan)) {
            // Rivals are priced in fractions, where this line is dearer by choice. So they stay judged against the cheapest.
            Some(best) => Planned { plan: best.clone(), rivals: self.given.much_cheaper().collect(), ..self.given },
            None => self.given.clone(),
        }
    }

    #[cfg(test)]
    fn finish(mut self) -> Planned {
        while !self.is_over() && !self.budget.cancel.is_raised() {
            self.step(&Deadline::never());
        }
        self.best()
    }
}

/// The result of a `LeanSearch`, if that is another plan.
#[cfg(test)]
pub(crate) fn leaner(solver: &Solver, planned: &Planned, rate: Rate, budget: &Budget) -> Option<Planned> {
    Some(LeanSearch::new(solver, planned, rate, budget).finish()).filter(|lean| lean.plan != planned.plan)
}
