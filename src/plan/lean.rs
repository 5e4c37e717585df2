//! The line to build for one rate, at which every stage takes at least one whole machine.

use super::paint::with_primary_scaffolding;
use super::preference::Preference;
use super::{Height, Objective, Plan, Planned, Rate, search};
use crate::budget::Budget;
use crate::search::{Solver, Work};
use std::slice;
use std::time::Duration;

/// The work of shortening the recipe. At a low rate, the shortest one is often the best line.
const SOLVING_WORK: Work = 600_000;
/// The rounds of the search for plans with few stages, and the work of each.
const ROUNDS: usize = 4;
const ROUND_WORK: u64 = 100_000;
/// The share of a machine that a stage loses by rounding up, on average.
const IDLE_SHARE: f64 = 0.6;

/// A plan for the same goal with fewer whole machines and extractors at `rate`, if a short search finds one.
///
/// The work is fixed, so one plan always gives the same result. A plan for the fewest raw shapes is left as it is.
pub(crate) fn leaner(solver: &Solver, planned: &Planned, rate: Rate, budget: &Budget) -> Option<Planned> {
    let Planned { plan, objective: Objective::Machines, .. } = planned else { return None };
    let until_cancelled = budget.deadline().at_least(Duration::MAX);
    let mut solving = solver.search(slice::from_ref(plan.goal()), plan.factory(), budget).ok()?;
    solving.step(SOLVING_WORK, &until_cancelled, &|_| ());
    let (mut recipe, may_overflow) = (solving.solution().ok()?.recipe, planned.height == Height::Given);
    if !planned.boards().into_iter().all(|board| recipe.steps().iter().all(|step| step.on(board).is_some())) {
        recipe = solver.recipe_for_any_height(plan.goal(), plan.factory(), budget)?;
    }
    let recipe = with_primary_scaffolding(&recipe).unwrap_or(recipe);

    let stage_cost = IDLE_SHARE / rate.belts(1.0).max(0.1);
    let preference =
        Preference { objective: Objective::Machines, lower_bound: planned.lower_bound, stage_cost, may_overflow };
    let mut optimiser = search::optimiser(&recipe, preference, 0, budget.memory_bytes);
    let mut found = vec![optimiser.first_plan().ok()?];
    for _ in 0..ROUNDS {
        found.extend(optimiser.advance(&found[found.len() - 1], ROUND_WORK, &until_cancelled));
    }
    let size = |plan: &Plan| (plan.whole_machines(rate).saturating_add(plan.extractors(rate)), plan.stages().len());
    let best = found.into_iter().min_by_key(size).filter(|best| size(best) < size(plan))?;
    // Rivals are priced in fractions, where this line is dearer by choice. So they stay judged against the cheapest.
    Some(Planned { plan: best, rivals: planned.much_cheaper().collect(), ..*planned })
}
