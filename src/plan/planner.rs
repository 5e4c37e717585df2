//! The search for the cheapest plan, from the first recipe to the last improvement.

use super::bound::Bounds;
use super::draft::Draft;
use super::first::{self, NoPlan};
use super::line::Plan;
use super::order::{Height, Order};
use super::planned::{MUCH_CHEAPER, Planned};
use super::preference::{Figures, Objective, Preference, is_same};
use super::recipes::Recipes;
use super::rounds::Lanes;
use super::search::{Assignment, Optimiser};
use crate::budget::{self, Budget, Deadline};
use crate::craft::{Reason, Verdict};
use crate::search::Work;
use crate::shape::{Wide, Word};
use crate::workers;
use std::sync::Arc;
use std::time::Duration;

/// The work of the first plan, about 20 ms.
const FIRST_WORK: Work = 200_000;

/// The work of each lane in a round, after which the lanes exchange the best plan.
const ROUND_WORK: Work = 250_000;

/// How many lanes there are, from so much work on. A short search gains more from large pools than from many.
const LANES: [(Work, u32); 4] = [(0, 2), (10_000_000, 4), (40_000_000, 8), (400_000_000, 16)];

/// The work for several goals apart, for each unit of that for them together.
const APART_SHARE: Work = 2;

/// Once the cost is proven, the search that breaks its ties ends after this much work without a gain.
const TIE_BREAK_WORK: Work = 5_000_000;

/// The time that a first line within the game's locks and limits may take, however small the budget.
const LEAST_TIME: Duration = Duration::from_millis(500);

/// The targets a minute that a plainer plan is made for.
const PLAIN_RATE: f64 = 120.0;

/// What gives the lanes new steps to try.
enum Helper {
    /// For one goal.
    Recipes(Box<Recipes>),
    /// For several goals, the search for a line for each. Side by side, those are a line for all.
    Apart(Vec<Planner>),
    None,
}

/// A search that can be stepped, stopped and resumed. It has a checked plan from the start.
///
/// The lanes and the helper do a set work in each round, and report as it ends. So the plan at some work is the same with any threads.
pub(crate) struct Planner {
    order: Arc<Order>,
    budget: Budget,
    best: Planned,
    /// The plan with the least load. Its stages may be too many for this rate, but those of a better one are often among them.
    lightest: Arc<Plan>,
    bounds: Bounds,
    /// The rate of an earlier result, and the bound that came with it.
    given_bound: Option<(f64, f64)>,
    lanes: Lanes,
    helper: Helper,
    helper_work: Work,
    /// The helper's latest line.
    seed: Arc<Draft>,
    /// The work of the first plans for each height.
    rivals_work: Work,
    work_at_gain: Work,
}

impl Planner {
    /// Finds a first plan that the player can build, or why there is none. Only cancelling cuts that short.
    pub(crate) fn new(order: &Order, budget: &Budget) -> Result<Self, NoPlan> {
        let mut planner = Self::start(order.on_lowest_board(), budget)?;
        first::check_supplies(&planner.order, &planner.bounds)?;
        let (deadline, most_work) =
            (budget.deadline().at_least(LEAST_TIME), budget::work_of(budget.time.max(LEAST_TIME)));
        while let Some(breach) = planner.best.plan.breaches().pop() {
            if budget.cancel.is_raised() {
                return Err(Verdict::from(Reason::Interrupted).into());
            } else if planner.work() >= most_work || budget::uncounted(|| deadline.has_passed())() {
                return Err(NoPlan::Beyond(format!("no line was found that keeps to your game: the nearest {breach}")));
            }
            planner.step(&Deadline::never());
        }
        if planner.best.is_unlimited() { Err(NoPlan::Unlimited) } else { Ok(planner) }
    }

    /// A plan with fewer steps than `plan`, for the same order at the same rate, if one comes at once.
    ///
    /// At a high rate the cheapest line can be a web of rare steps. At a low one, each step costs a whole machine.
    pub(crate) fn plainer(order: &Order, plan: &Plan, budget: &Budget) -> Option<Plan> {
        let goals = order.goals.iter().zip(order.shares()).map(|(goal, share)| (goal.0.clone(), share * PLAIN_RATE));
        let slow = Order { goals: goals.collect(), is_for_highest_rate: false, ..order.clone() };
        let planner = Self::new(&slow, &Budget { time: Duration::ZERO, threads: 1, ..budget.clone() }).ok()?;
        let plainer = planner.best.plan.scaled(plan.per_minute(1.0) / PLAIN_RATE);
        (plainer.stages().len() < plan.stages().len() && plainer.breaches().is_empty()).then_some(plainer)
    }

    /// The first plan, which may not keep to the game.
    fn start(order: Order, budget: &Budget) -> Result<Self, NoPlan> {
        let budget = Budget { memory_bytes: budget.memory_bytes / 2, ..budget.clone() };
        let (seed, helper) = if let [_] = order.goals[..] {
            let (recipe, solver) = first::recipe(&order, &budget)?;
            let helper = Helper::Recipes(Recipes::new(solver).into());
            (Draft::of_recipe(&recipe), if order.objective == Objective::Buildings { helper } else { Helper::None })
        } else {
            let apart = Self::apart(&order, &budget)?;
            (side_by_side(&apart, &order), Helper::Apart(apart))
        };
        let (bounds, order, seed) = (Bounds::new(&order), Arc::new(order), Arc::new(seed));
        let first =
            Optimiser::first(&order, &seed).map_err(|fault| Verdict::from(Reason::Faulty(fault.to_string())))?;
        let (lightest, lanes) = (first.found()[0].clone(), Lanes::new(first));
        let best = Planned::within(Plan::clone(&lightest), &order, &bounds);
        let mut planner = Self {
            order,
            budget,
            best,
            lightest,
            bounds,
            given_bound: None,
            lanes,
            helper_work: if let Helper::Apart(apart) = &helper { apart.iter().map(Self::work).sum() } else { 0 },
            helper,
            seed,
            rivals_work: 0,
            work_at_gain: 0,
        };
        planner.begin_round(1, FIRST_WORK);
        while planner.lanes.is_in_round() && !planner.is_over() && !planner.budget.cancel.is_raised() {
            planner.step(&Deadline::never());
        }
        // What overflow leaves behind is a pin with nothing on it, or the gap of a shattered crystal.
        if matches!(&planner.order.goals[..], [(goal, _)] if goal.form::<Wide>().special.any())
            && planner.order.height == Height::Open
        {
            planner.order.by_board().into_iter().for_each(|order| planner.compare(order));
        }
        Ok(planner)
    }

    fn apart(order: &Order, budget: &Budget) -> Result<Vec<Self>, NoPlan> {
        let budget = &Budget { memory_bytes: budget.memory_bytes / order.goals.len(), ..budget.clone() };
        let start = |goal| match Self::start(order.only(goal), budget) {
            _ if budget.cancel.is_raised() => Err(Verdict::from(Reason::Interrupted).into()),
            Err(NoPlan::Verdict(verdict)) => {
                Err(Verdict::from(Reason::About(order.goals[goal].0.clone(), verdict.reason)).into())
            }
            started => started,
        };
        (0..order.goals.len()).map(start).collect()
    }

    /// Finds a first plan for one of the heights. It is a rival, unless it happens to hold on all.
    fn compare(&mut self, order: Order) {
        if self.best.lower_bound > MUCH_CHEAPER * self.best.cost() {
            return;
        }
        let (board, budget) = (order.factory.board, Budget { time: Duration::ZERO, threads: 1, ..self.budget.clone() });
        let Ok(rival) = Self::start(order, &budget) else { return };
        self.rivals_work += rival.work();
        match rival.best.plan.on(self.order.factory.board).filter(|plan| plan.boards() == self.best.boards()) {
            Some(plan) => self.offer(&plan.into()),
            None if rival.figures().by_demands(self.figures()).is_eq() => {
                self.best.rivals.push((board, rival.best.cost()))
            }
            None => {}
        }
    }

    fn figures(&self) -> Figures {
        Figures::of(&self.best.plan, self.order.objective)
    }

    fn preference(&self) -> Preference {
        Preference { objective: self.order.objective, lower_bound: self.best.lower_bound }
    }

    fn offer(&mut self, plan: &Arc<Plan>) {
        let (figures, best) = (Figures::of(plan, self.order.objective), self.figures());
        if figures.is_lighter(Figures::of(&self.lightest, self.order.objective)) {
            self.lightest = plan.clone();
        }
        if self.preference().prefers(figures, best) {
            if !is_same(figures.rate, best.rate) {
                self.best.rivals.clear();
            }
            (self.best.plan, self.work_at_gain) = (Plan::clone(plan), self.work());
            self.renew_bound();
        }
    }

    fn renew_bound(&mut self) {
        let holds =
            |&(rate, bound): &(f64, f64)| is_same(rate, self.best.plan.per_minute(1.0)) && bound <= self.best.cost();
        let given = self.given_bound.filter(holds).map_or(0.0, |given| given.1);
        self.best.lower_bound = self.bounds.lower(self.order.objective, self.best.plan.size()).max(given);
        let Planned { plan, lower_bound, .. } = &self.best;
        debug_assert!(
            self.best.is_minimal() || *lower_bound < self.best.cost(),
            "the bound of {} is wrong",
            plan.targets()[0].goal
        );
    }

    pub(crate) fn best(&self) -> &Planned {
        &self.best
    }

    /// Goes on from an earlier result, unless the best so far is better. False if that is for another question.
    pub(crate) fn resume(&mut self, earlier: Planned) -> bool {
        let aim = |of: &Planned| (of.objective, of.height, of.upper_rate.is_some());
        if aim(&earlier) != aim(&self.best) || !self.order.is_met_by(&earlier.plan) {
            return false;
        }
        self.given_bound = Some((earlier.plan.per_minute(1.0), earlier.lower_bound));
        if !self.preference().prefers(self.figures(), Figures::of(&earlier.plan, earlier.objective)) {
            self.best.plan = earlier.plan;
        }
        self.renew_bound();
        true
    }

    /// Whether more work would be wasted.
    pub(crate) fn is_over(&self) -> bool {
        if !self.best.is_rate_settled() || !self.best.is_minimal() {
            return false;
        }
        let (Figures { excess, other_cost, stages, .. }, objective) = (self.figures(), self.order.objective);
        let are_ties_broken = || match objective {
            Objective::Machines => true,
            Objective::Buildings if stages as u64 > self.bounds.least_stages() => false,
            _ => is_same(other_cost, self.bounds.lower(objective.other(), self.best.plan.size())),
        };
        let has_stalled = self.work() - self.work_at_gain >= TIE_BREAK_WORK;
        excess == 0.0 && (has_stalled || are_ties_broken())
    }

    /// The work of the rounds that have ended. A step within a round leaves it as it is.
    pub(crate) fn work(&self) -> Work {
        self.rivals_work + self.lanes.work + self.helper_work
    }

    /// Works a little, unless the search is over or the deadline has passed.
    pub(crate) fn step(&mut self, deadline: &Deadline) {
        if self.is_over() || deadline.has_passed() || (!self.lanes.is_in_round() && self.step_apart(deadline)) {
            return;
        }
        if !self.lanes.is_in_round() {
            let lanes = LANES.iter().rfind(|(from, _)| self.lanes.work >= *from).map_or(1, |&(_, lanes)| lanes);
            let best = self.best.is_rate_settled().then(|| (self.best.plan.size(), self.best.plan.build().total));
            match &mut self.helper {
                Helper::Recipes(recipes) => recipes.allow(Work::from(lanes) * ROUND_WORK, &self.bounds, best),
                Helper::Apart(apart) => self.seed = side_by_side(apart, &self.order).into(),
                Helper::None => {}
            }
            self.begin_round(lanes, ROUND_WORK);
        }
        let (threads, Self { lanes, helper, order, bounds, budget, .. }) = (workers::threads(&self.budget), &mut *self);
        lanes.step(threads, || match helper {
            Helper::Recipes(recipes) if recipes.is_behind() => Some(recipes.step(order, bounds, budget, deadline)),
            _ => None,
        });
        if lanes.are_done() && !matches!(helper, Helper::Recipes(recipes) if recipes.is_behind()) {
            self.end_round();
        }
    }

    fn begin_round(&mut self, lanes: u32, work: Work) {
        let (best, lightest, seed) = (self.best.plan.clone().into(), self.lightest.clone(), self.seed.clone());
        let (preference, memory_bytes) = (self.preference(), self.budget.memory_bytes / lanes as usize);
        self.lanes.begin_round(lanes, work, &self.order, Assignment { preference, best, lightest, seed, memory_bytes });
    }

    fn end_round(&mut self) {
        if let Helper::Recipes(recipes) = &mut self.helper {
            recipes.report(&self.order, &mut self.bounds).into_iter().for_each(|draft| self.seed = draft.into());
            self.helper_work = recipes.work;
        }
        self.lanes.end_round().iter().for_each(|plan| self.offer(plan));
        self.renew_bound();
    }

    /// Takes a step for one of several goals, if those are behind their share of the work.
    fn step_apart(&mut self, deadline: &Deadline) -> bool {
        let Helper::Apart(apart) = &mut self.helper else { return false };
        // The dearer a line may be than it need be, the more work it gets.
        let lead = |part: &Self| part.work() as f64 / (part.best.cost() - part.best.lower_bound + 1.0);
        let open = apart.iter_mut().filter(|part| self.helper_work < APART_SHARE * self.lanes.work && !part.is_over());
        let Some(part) = open.min_by(|a, b| lead(a).total_cmp(&lead(b))) else { return false };
        let before = part.work();
        part.step(deadline);
        self.helper_work += part.work() - before;
        self.bounds.steps = self.bounds.steps.max(part.bounds.steps);
        self.renew_bound();
        true
    }
}

fn side_by_side(apart: &[Planner], order: &Order) -> Draft {
    Draft::side_by_side(apart.iter().map(|part| &part.best.plan).zip(order.shares()))
}
