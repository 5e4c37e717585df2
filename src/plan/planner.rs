//! The search for the cheapest plan, from the first recipe to the last improvement.

use super::bound::lower_bound;
use super::height::{self, Height, NoPlan};
use super::line::Plan;
use super::paint::with_primary_scaffolding;
use super::preference::{Figures, Objective, Preference, STAGE_COST, is_same};
use super::search::Optimiser;
use crate::budget::{Budget, Deadline};
use crate::coroutine::Coroutine;
use crate::craft::{Reason, Verdict};
use crate::recipe::{Factory, Recipe};
use crate::search::Work;
use crate::shape::{Board, Shape, Wide, Word};
use crate::workers;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The work of the first plan, about 20 ms.
const FIRST_WORK: Work = 200_000;

/// The work of each lane in a round, after which the lanes exchange the best plan.
const ROUND_WORK: Work = 250_000;

/// How many lanes there are, from so much work on. A short search gains more from large pools than from many.
const LANES: [(Work, u32); 4] = [(0, 2), (10_000_000, 4), (40_000_000, 8), (400_000_000, 16)];

/// Once the raw shapes are proven, the search for fewer machines ends after this much work without a gain.
const TIE_BREAK_WORK: Work = 10_000_000;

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
        self.plan.cost(self.objective)
    }

    pub(crate) fn is_minimal(&self) -> bool {
        is_same(self.cost(), self.lower_bound)
    }
}

/// A lane's part of a round. It gives the optimiser back, with any plan that may beat the best.
type Turn = Coroutine<dyn Future<Output = (Optimiser, Option<Plan>)> + Send>;

/// A search that can be stepped, stopped and resumed. It has a checked plan from the start.
///
/// It runs in rounds, in which each of a fixed number of lanes takes a turn. The best plan and the work change only as
/// a round ends, so the plan at some work is the same with any threads.
pub(crate) struct Planner {
    best: Planned,
    recipe: Recipe,
    preference: Preference,
    least_machines: f64,
    threads: usize,
    memory_bytes: usize,
    /// Between rounds, the optimiser of each lane. Each has its own pool of steps, and its own random numbers.
    lanes: Vec<Optimiser>,
    /// During a round, the turn of each lane, which holds its optimiser.
    round: Vec<Turn>,
    work: Work,
    work_at_gain: Work,
}

impl Planner {
    /// Finds a first plan, or why there is none. Only cancelling cuts that short.
    pub(crate) fn new(
        goal: &Shape,
        factory: &Factory,
        height: Height,
        objective: Objective,
        budget: &Budget,
    ) -> Result<Self, NoPlan> {
        let (possible, deadline) = (height::possible(goal, factory, height), budget.deadline());
        let (goal, factory) = &possible[0];
        if possible.len() == 1 {
            let recipe = crate::search::start(std::slice::from_ref(goal), factory, budget)?.solution()?.recipe;
            return Ok(Self::starting_from(recipe, Height::Given, objective, budget)?);
        }
        let rest = || Budget { time: deadline.remaining(), ..budget.clone() };
        let recipe = crate::search::recipe_for_any_height(goal, factory, budget);
        let recipe = recipe.ok_or_else(|| height::obstacle(&possible, &rest()))?;
        let mut planner = Self::starting_from(recipe, Height::Open, objective, budget)?;
        // What overflow leaves behind is a pin with nothing on it, or the gap of a shattered crystal.
        if goal.form::<Wide>().special.any() {
            possible.iter().for_each(|(goal, factory)| planner.compare(goal, factory, budget));
        }
        Ok(planner)
    }

    fn starting_from(recipe: Recipe, height: Height, objective: Objective, budget: &Budget) -> Result<Self, Verdict> {
        let recipe = with_primary_scaffolding(&recipe).unwrap_or(recipe);
        let bound = |objective| lower_bound(&recipe.goals()[0], recipe.factory(), objective);
        let (lower_bound, may_overflow) = (bound(objective), height == Height::Given);
        let preference = Preference { objective, lower_bound, stage_cost: STAGE_COST, may_overflow };
        let first = Optimiser::new(recipe.clone(), preference, 0);
        let plan = first.plan().map_err(|fault| Reason::Faulty(fault.to_string()))?;
        let mut planner = Self {
            round: Vec::new(),
            best: Planned { plan, objective, lower_bound, height, rivals: Vec::new() },
            least_machines: bound(Objective::Machines),
            recipe,
            preference,
            threads: workers::threads(budget),
            memory_bytes: budget.memory_bytes,
            lanes: vec![first],
            work: 0,
            work_at_gain: 0,
        };
        planner.begin_round(1, FIRST_WORK);
        while !planner.round.is_empty() && !planner.is_over() && !budget.cancel.is_raised() {
            planner.step(&Deadline::never());
        }
        Ok(planner)
    }

    /// Finds a first plan for one of the heights. It is a rival, unless it happens to hold on all.
    fn compare(&mut self, goal: &Shape, factory: &Factory, budget: &Budget) {
        if self.best.lower_bound > MUCH_CHEAPER * self.best.cost() {
            return;
        }
        let budget = &Budget { time: Duration::ZERO, threads: 1, ..budget.clone() };
        let Ok(Self { best, work, .. }) = Self::new(goal, factory, Height::Given, self.best.objective, budget) else {
            return;
        };
        self.work += work;
        match best.plan.on(self.best.plan.factory().board).filter(|plan| plan.boards() == self.best.boards()) {
            Some(plan) => self.offer(plan),
            None => self.best.rivals.push((factory.board, best.cost())),
        }
    }

    fn offer(&mut self, plan: Plan) {
        if self.preference.prefers(Figures::of(&plan), Figures::of(&self.best.plan)) {
            (self.best.plan, self.work_at_gain) = (plan, self.work);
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
        let has_stalled = self.work - self.work_at_gain >= TIE_BREAK_WORK;
        self.best.is_minimal() && (is_same(self.best.plan.machines(), self.least_machines) || has_stalled)
    }

    /// The work of all lanes in the rounds that have ended. A step within a round leaves it as it is.
    pub(crate) fn work(&self) -> Work {
        self.work
    }

    /// Takes one lane a little further on each thread, unless the search is over or the deadline has passed.
    pub(crate) fn step(&mut self, deadline: &Deadline) {
        if self.is_over() || deadline.has_passed() {
            return;
        }
        if self.round.is_empty() {
            let lanes = LANES.iter().rfind(|(from, _)| self.work >= *from).map_or(1, |&(_, lanes)| lanes);
            self.begin_round(lanes, ROUND_WORK);
        }
        let mut next: Vec<_> = self.round.iter_mut().filter(|turn| turn.result.is_none()).take(self.threads).collect();
        workers::each(next.len(), &mut next, |turn| turn.step());
        if self.round.iter().all(|turn| turn.result.is_some()) {
            self.end_round();
        }
    }

    fn begin_round(&mut self, lanes: u32, work: Work) {
        let (mut begun, preference, memory_bytes) =
            (self.lanes.drain(..), self.preference, self.memory_bytes / lanes as usize);
        for lane in 0..lanes {
            let (optimiser, best) = (begun.next().ok_or_else(|| self.recipe.clone()), self.best.plan.clone());
            self.round.push(Turn::new(|meter| {
                Box::pin(async move {
                    let mut optimiser = optimiser.unwrap_or_else(|recipe| Optimiser::new(recipe, preference, lane));
                    let found = optimiser.advance(&best, work, memory_bytes, &meter).await;
                    (optimiser, found)
                })
            }));
        }
    }

    fn end_round(&mut self) {
        self.work += self.round.iter().map(Turn::work).sum::<Work>();
        for (lane, found) in std::mem::take(&mut self.round).into_iter().map(Turn::finish) {
            self.lanes.push(lane);
            found.into_iter().for_each(|plan| self.offer(plan));
        }
        let Planned { plan, lower_bound, .. } = &self.best;
        debug_assert!(
            self.best.is_minimal() || *lower_bound < self.best.cost(),
            "the bound of {} is wrong",
            plan.goal()
        );
    }
}
