//! The line to build for one rate, at which every stage takes at least one whole machine.

use super::height::Height;
use super::line::Plan;
use super::paint::with_primary_scaffolding;
use super::planner::Planned;
use super::preference::{Objective, Preference};
use super::rate::Rate;
use super::search::Optimiser;
use crate::budget::{Budget, Deadline};
use crate::coroutine::{Coroutine, Meter};
use crate::search::{Search, Work};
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
    given: Planned,
    coroutine: Coroutine<dyn Future<Output = Option<Planned>>>,
}

impl LeanSearch {
    /// Finds a first recipe, and no more.
    pub(crate) fn new(planned: &Planned, rate: Rate, budget: &Budget) -> Self {
        let solving =
            || crate::search::start(slice::from_ref(planned.plan.goal()), planned.plan.factory(), budget).ok();
        let solving = (planned.objective == Objective::Machines).then(solving).flatten();
        // From here on it is stopped by taking no more steps, which loses nothing.
        let (given, budget) = (planned.clone(), Budget { cancel: Default::default(), ..budget.clone() });
        let coroutine =
            Coroutine::new(|meter| Box::pin(async move { leaner(solving?, &given, rate, &budget, &meter).await }) as _);
        Self { given: planned.clone(), coroutine }
    }

    /// Does a little work, unless the search is over or the deadline has passed.
    pub(crate) fn step(&mut self, deadline: &Deadline) {
        if !deadline.has_passed() {
            self.coroutine.step();
        }
    }

    pub(crate) fn work(&self) -> Work {
        self.coroutine.work()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.coroutine.result.is_some()
    }

    /// The given plan, until the search has ended with a leaner one.
    pub(crate) fn best(&self) -> Planned {
        self.coroutine.result.clone().flatten().unwrap_or_else(|| self.given.clone())
    }
}

async fn leaner(
    mut solving: Box<dyn Search>,
    given: &Planned,
    rate: Rate,
    budget: &Budget,
    meter: &Meter,
) -> Option<Planned> {
    while solving.work() < SOLVING_WORK && !solving.is_over() {
        solving.step(1, &Deadline::never());
        meter.spend(solving.work() - meter.work()).await;
    }
    let (mut recipe, &Planned { ref plan, objective, lower_bound, height, .. }) =
        (solving.solution().ok()?.recipe, given);
    if !given.boards().into_iter().all(|board| recipe.steps().iter().all(|step| step.on(board).is_some())) {
        recipe = crate::search::recipe_for_any_height(plan.goal(), plan.factory(), budget)?;
    }
    let recipe = with_primary_scaffolding(&recipe).unwrap_or(recipe);

    let stage_cost = IDLE_SHARE / rate.belts(1.0).max(0.1);
    let preference = Preference { objective, lower_bound, stage_cost, may_overflow: height == Height::Given };
    let mut optimiser = Optimiser::new(recipe, preference, 0);
    let mut found = vec![optimiser.plan().ok()?];
    for _ in 0..ROUNDS {
        let better = optimiser.advance(&found[found.len() - 1], ROUND_WORK, budget.memory_bytes, meter).await;
        found.extend(better);
    }
    let size = |plan: &Plan| (plan.whole_machines(rate).saturating_add(plan.extractors(rate)), plan.stages().len());
    let best = found.into_iter().min_by_key(size).filter(|best| size(best) < size(plan))?;
    // Rivals are priced in fractions, where this line is dearer by choice. So they stay judged against the cheapest.
    Some(Planned { plan: best, rivals: given.much_cheaper().collect(), ..*given })
}
