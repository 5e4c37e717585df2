//! The search for the cheapest plan, from the first recipe to the last improvement.

use super::bound::lower_bound;
use super::height::{self, Height, NoPlan};
use super::paint::with_primary_scaffolding;
use super::preference::{Figures, Preference, STAGE_COST, is_same};
use super::search::{self, Optimise};
use super::{Objective, Plan};
use crate::budget::{Budget, Deadline};
use crate::craft::{Reason, Verdict};
use crate::recipe::{Factory, Recipe};
use crate::search::Solver;
use crate::shape::{Board, Shape, Wide, Word};
use crate::workers;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The work of the first plan, about 20 ms.
const FIRST_WORK: u64 = 200_000;

/// The work of each optimiser between two exchanges of the best plan.
const ROUND_WORK: u64 = 250_000;

/// Once the raw shapes are proven, the search for fewer machines ends after this much work without a gain.
const TIE_BREAK_WORK: u64 = 5_000_000;

/// A line for one height is worth the player's notice if it costs no more than this share of the one for both.
const MUCH_CHEAPER: f64 = 0.9;

/// A plan, and how much cheaper one could be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planned {
    pub plan: Plan,
    pub objective: Objective,
    /// No plan has less of the objective than this.
    pub lower_bound: f64,
    /// `Open` if the plan has to hold on several boards.
    pub height: Height,
    /// The boards for which a line was found that holds on no other, each with its cost.
    pub rivals: Vec<(Board, f64)>,
}

impl Planned {
    /// The boards that it was made for.
    pub(crate) fn boards(&self) -> Vec<Board> {
        if self.height == Height::Open { self.plan.boards() } else { vec![self.plan.factory().board] }
    }

    /// The rivals that would save much, were their board named.
    pub(crate) fn much_cheaper(&self) -> impl Iterator<Item = (Board, f64)> {
        self.rivals.iter().copied().filter(|&(_, cost)| cost <= MUCH_CHEAPER * self.cost())
    }

    pub(crate) fn cost(&self) -> f64 {
        Figures::of(&self.plan).get(self.objective)
    }

    pub(crate) fn is_minimal(&self) -> bool {
        is_same(self.cost(), self.lower_bound)
    }
}

/// A search that can be resumed. It has a checked plan from the start.
pub(crate) struct Planner {
    best: Planned,
    preference: Preference,
    least_machines: f64,
    /// One for each thread. Each has its own pool of steps, and its own luck.
    optimisers: Vec<Box<dyn Optimise>>,
    work_since_gain: u64,
}

impl Planner {
    /// Finds a first plan, or why there is none. Only cancelling cuts that short.
    pub(crate) fn new(
        solver: &Solver,
        goal: &Shape,
        factory: &Factory,
        height: Height,
        objective: Objective,
        budget: &Budget,
    ) -> Result<Self, NoPlan> {
        let (possible, deadline) = (height::possible(goal, factory, height), budget.deadline());
        let (goal, factory) = &possible[0];
        if possible.len() == 1 {
            let recipe = solver.search(std::slice::from_ref(goal), factory, budget)?.solution()?.recipe;
            return Ok(Self::starting_from(recipe, Height::Given, objective, budget)?);
        }
        let rest = || Budget { time: deadline.remaining(), ..budget.clone() };
        let recipe = solver.recipe_for_any_height(goal, factory, budget);
        let recipe = recipe.ok_or_else(|| height::obstacle(solver, &possible, &rest()))?;
        let mut planner = Self::starting_from(recipe, Height::Open, objective, budget)?;
        // What overflow leaves behind is a pin with nothing on it, or the gap of a shattered crystal.
        if goal.form::<Wide>().special.any() {
            possible.iter().for_each(|(goal, factory)| planner.compare(solver, goal, factory, budget));
        }
        Ok(planner)
    }

    fn starting_from(recipe: Recipe, height: Height, objective: Objective, budget: &Budget) -> Result<Self, Verdict> {
        let recipe = with_primary_scaffolding(&recipe).unwrap_or(recipe);
        let bound = |objective| lower_bound(&recipe.goals()[0], recipe.factory(), objective);
        let (lower_bound, may_overflow) = (bound(objective), height == Height::Given);
        let preference = Preference { objective, lower_bound, stage_cost: STAGE_COST, may_overflow };
        let threads = workers::threads(budget);
        let optimiser = |index| search::optimiser(&recipe, preference, index as u64, budget.memory_bytes / threads);
        let mut optimisers: Vec<_> = (0..threads).map(optimiser).collect();
        let plan = optimisers[0].first_plan().map_err(|fault| Reason::Faulty(fault.to_string()))?;
        let best = Planned { plan, objective, lower_bound, height, rivals: Vec::new() };
        let least_machines = bound(Objective::Machines);
        let mut planner = Self { best, preference, least_machines, optimisers, work_since_gain: 0 };
        planner.round(1, FIRST_WORK, &budget.deadline().at_least(Duration::MAX));
        Ok(planner)
    }

    /// Finds a first plan for one of the heights. It is a rival, unless it happens to hold on all.
    fn compare(&mut self, solver: &Solver, goal: &Shape, factory: &Factory, budget: &Budget) {
        if self.best.lower_bound > MUCH_CHEAPER * self.best.cost() {
            return;
        }
        let budget = &Budget { time: Duration::ZERO, threads: 1, ..budget.clone() };
        let Ok(Self { best, .. }) = Self::new(solver, goal, factory, Height::Given, self.best.objective, budget) else {
            return;
        };
        match best.plan.on(self.best.plan.factory().board).filter(|plan| plan.boards() == self.best.boards()) {
            Some(plan) => self.offer(plan),
            None => self.best.rivals.push((factory.board, best.cost())),
        }
    }

    fn offer(&mut self, plan: Plan) {
        if self.preference.prefers(Figures::of(&plan), Figures::of(&self.best.plan)) {
            (self.best.plan, self.work_since_gain) = (plan, 0);
        }
    }

    pub(crate) fn best(&self) -> &Planned {
        &self.best
    }

    /// Goes on from an earlier result, unless the best so far is better. False if that is for another question.
    pub(crate) fn resume(&mut self, earlier: Planned) -> bool {
        let question = |of: &Planned| (of.plan.goal().clone(), of.plan.factory().clone(), of.objective, of.boards());
        let is_same = question(&earlier) == question(&self.best);
        if is_same && !self.preference.prefers(Figures::of(&self.best.plan), Figures::of(&earlier.plan)) {
            self.best.plan = earlier.plan;
        }
        is_same
    }

    /// Whether more work would be wasted.
    pub(crate) fn is_over(&self) -> bool {
        self.best.is_minimal()
            && (is_same(self.best.plan.machines(), self.least_machines) || self.work_since_gain >= TIE_BREAK_WORK)
    }

    /// Searches for about `work` on each thread, at 10,000 to the millisecond, or until the deadline.
    pub(crate) fn step(&mut self, work: u64, deadline: &Deadline) {
        self.round(self.optimisers.len(), work, deadline);
    }

    fn round(&mut self, threads: usize, work: u64, deadline: &Deadline) {
        if self.is_over() {
            return;
        }
        self.work_since_gain += work;
        let best = &self.best.plan;
        let advance = |optimiser: &mut Box<dyn Optimise>| optimiser.advance(best, work, deadline);
        for plan in workers::each(threads, &mut self.optimisers[..threads], advance).into_iter().flatten() {
            self.offer(plan);
        }
        let Planned { plan, lower_bound, .. } = &self.best;
        debug_assert!(
            self.best.is_minimal() || *lower_bound < self.best.cost(),
            "the bound of {} is wrong",
            plan.goal()
        );
    }
}

/// The cheapest plan that the budget finds for `goal`, or why there is none. When cancelled, the best so far.
pub(crate) fn cheapest(
    solver: &Solver,
    goal: &Shape,
    factory: &Factory,
    height: Height,
    objective: Objective,
    budget: &Budget,
    report: &dyn Fn(&Planned),
) -> Result<Planned, NoPlan> {
    let deadline = budget.deadline();
    let mut planner = Planner::new(solver, goal, factory, height, objective, budget)?;
    while !planner.is_over() && !deadline.has_passed() {
        report(planner.best());
        planner.step(ROUND_WORK, &deadline);
    }
    Ok(planner.best)
}
