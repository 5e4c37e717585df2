//! One lane's search: trials and programs in turn, on a pool that is begun anew from time to time.

use super::candidate::Candidate;
use super::heuristic::Heuristic;
use super::trial::Trial;
use super::workspace::Workspace;
use crate::coroutine::Meter;
use crate::plan::balance::BalanceError;
use crate::plan::draft::Draft;
use crate::plan::line::Plan;
use crate::plan::order::Order;
use crate::plan::preference::{Objective, Preference};
use crate::portable::Choose;
use fastrand::Rng;
use std::sync::Arc;

/// The work of the first pool. Each later one gets half as much again, up to what memory allows.
const FIRST_POOL_WORK: u64 = 2_000_000;
const MOST_POOL_BYTES: usize = 100_000_000;
/// The least work between two looks at what the other lanes have found.
const TURN_WORK: u64 = 50_000;
/// The work of the trials between two linear programs, and the most of one trial.
const TRIALS_WORK: u64 = 100_000;
const TRIAL_WORK: u64 = 20_000;
/// The most plans that are kept to recombine, how much dearer than the best they may be, and how many join at once.
const RUNNERS_UP: usize = 12;
const CLOSE: f64 = 1.15;
const RECOMBINED: usize = 4;
/// The most of a pool's work that goes to integer programs.
const INTEGER_SHARE: f64 = 0.3;

/// What each lane is given for a round.
#[derive(Clone)]
pub(in crate::plan) struct Assignment {
    pub preference: Preference,
    pub best: Arc<Plan>,
    /// The plan with the least load.
    pub lightest: Arc<Plan>,
    /// Another line to learn from. It may be the same as in the last round.
    pub seed: Arc<Draft>,
    pub memory_bytes: usize,
}

pub(in crate::plan) struct Optimiser {
    lane: u32,
    /// How many pools the lane had before this one.
    restarts: u32,
    /// The pool's work once it had learnt its first plan.
    begun: u64,
    workspace: Workspace,
    best: Candidate,
    /// The best by this pool's own cost, which it searches around.
    base: Candidate,
    /// The plans of the other lanes that it has learnt.
    adopted: Vec<Arc<Plan>>,
    /// The latest plans that were almost as good.
    runners_up: Vec<Candidate>,
    /// The last seed that it learnt.
    seed: Arc<Draft>,
    /// A plan that has not been through the linear program since it last changed.
    unbalanced: Option<Candidate>,
    /// The cost of the cheapest derivations that have been through the linear program.
    derived_cost: f64,
    /// The pool's work at which the trials next give way.
    trials_end: u64,
    /// The part of the pool's work that went to integer programs.
    integer_work: u64,
}

fn workspace(order: &Arc<Order>, rate: f64, lane: u32, restarts: u32) -> Workspace {
    let rng = Rng::with_seed(u64::from(lane) << 32 | u64::from(restarts));
    Workspace::new(order, Heuristic::new(order, rate, lane, restarts), rng)
}

impl Optimiser {
    /// The first lane. Its best plan is `seed`, with equal steps merged.
    pub(in crate::plan) fn first(order: &Arc<Order>, seed: &Arc<Draft>) -> Result<Self, BalanceError> {
        let mut workspace = workspace(order, order.rate(), 0, 0);
        let (schedule, made) = workspace.learn(seed);
        let best = workspace.candidate(schedule, made)?;
        Ok(Self { seed: seed.clone(), ..Self::with(workspace, best, 0, 0) })
    }

    /// Each `lane` has its own random numbers and its own order of prices.
    pub(in crate::plan) fn new(order: &Arc<Order>, best: &Arc<Plan>, lane: u32, restarts: u32) -> Self {
        let mut workspace = workspace(order, best.per_minute(1.0), lane, restarts);
        let best = workspace.adopt(best);
        Self::with(workspace, best, lane, restarts)
    }

    fn with(workspace: Workspace, best: Candidate, lane: u32, restarts: u32) -> Self {
        let begun = workspace.pool.work;
        Self {
            lane,
            restarts,
            begun,
            workspace,
            base: best.clone(),
            best,
            adopted: Vec::new(),
            runners_up: Vec::new(),
            seed: Arc::default(),
            unbalanced: None,
            derived_cost: f64::INFINITY,
            trials_end: begun + TRIALS_WORK,
            integer_work: 0,
        }
    }

    /// The best plan, and the one that it searches around.
    pub(in crate::plan) fn found(&self) -> [&Arc<Plan>; 2] {
        [&self.best.plan, &self.base.plan]
    }

    /// Whether the pool has had its share of work or of memory.
    fn is_spent(&self, memory_bytes: usize) -> bool {
        let Workspace { pool, forms, .. } = &self.workspace;
        let share = (0..self.restarts).fold(FIRST_POOL_WORK, |work, _| work.saturating_add(work / 2));
        // Tables double as they grow, and the ways take about as much as the rest.
        let class_bytes = 2 * forms.bytes_each() + 100 * pool.parts as usize;
        let is_full = pool.classes.len() >= (memory_bytes / 2).min(MOST_POOL_BYTES) / class_bytes;
        // A long recipe may fill much of the memory by itself, and would then be learnt again and again.
        pool.work - self.begun >= if is_full { FIRST_POOL_WORK } else { share }
    }

    /// One turn: it learns what is new, and searches on.
    pub(in crate::plan) async fn advance(&mut self, assignment: &Assignment, meter: &Meter) {
        let Assignment { preference, ref seed, memory_bytes, .. } = *assignment;
        if self.is_spent(memory_bytes) {
            *self = Self::new(&self.workspace.order, &assignment.best, self.lane, self.restarts + 1);
        }
        let shared = [&assignment.best, &assignment.lightest].map(Arc::clone);
        let known = std::mem::replace(&mut self.adopted, shared.to_vec());
        for plan in shared.iter().take(if preference.objective == Objective::Buildings { 2 } else { 1 }) {
            if !known.contains(plan) && !self.found().contains(&plan) {
                let adopted = self.workspace.adopt(plan);
                self.offer(adopted, preference);
            }
        }
        self.workspace.pause(meter).await;
        if std::mem::replace(&mut self.seed, seed.clone()) != *seed {
            let (schedule, made) = self.workspace.learn(seed);
            if let Ok(seeded) = self.workspace.candidate(schedule, made) {
                // Separate lines can take one step at places that no order unites, and are still a plan.
                if preference.prefers(seeded.figures, self.best.figures) {
                    self.best = seeded.clone();
                }
                self.offer(seeded.clone(), preference);
                self.unbalanced = Some(seeded);
            }
        }
        let end = self.workspace.pool.work + TURN_WORK;
        while self.workspace.pool.work < end {
            if self.workspace.pool.work < self.trials_end {
                self.trial();
            } else {
                self.balance(preference, meter).await;
            }
            self.workspace.pause(meter).await;
        }
    }

    fn offer(&mut self, candidate: Candidate, preference: Preference) {
        let is_better = preference.prefers(candidate.figures, self.best.figures);
        let is_gain =
            if preference.objective == Objective::Buildings { candidate.gains_on(&self.base) } else { is_better };
        let mut latest = vec![candidate.clone()];
        if (is_better || is_gain) && candidate.plan.is_merged() {
            latest.extend(is_better.then(|| std::mem::replace(&mut self.best, candidate.clone())));
            latest.extend(is_gain.then(|| std::mem::replace(&mut self.base, candidate)));
        }
        for own in latest {
            self.runners_up.retain(|other| other.cost != own.cost || other.plan.supplies() != own.plan.supplies());
            self.runners_up.insert(0, own);
        }
        self.runners_up.retain(|other| other.figures.cost <= self.best.figures.cost * CLOSE + 2.0);
        self.runners_up.truncate(RUNNERS_UP);
    }

    /// One trial, from a target or from a shape of the best plan.
    fn trial(&mut self) {
        let Workspace { pool, targets, rng, .. } = &mut self.workspace;
        let runs = &self.base.schedule.0;
        let mut pick = |count: usize| rng.index(..count);
        let from = if runs.is_empty() || pick(2) == 0 {
            let targets = &targets[pick(targets.len())];
            let [a, b] = [(); 2].map(|()| targets[pick(targets.len())]);
            if pool[a].estimate <= pool[b].estimate { a } else { b }
        } else {
            runs[pick(runs.len())].0.inputs[pick(2)]
        };
        let (noise, tolerance) = ([0.0, 1.0, 3.0, 8.0][pick(4)], [0.0, 2.0, 8.0, f64::INFINITY][pick(4)]);
        pool.work += 10;
        let mut trial = Trial::new(noise, tolerance, pool.work + TRIAL_WORK);
        self.workspace.descend(&mut trial, from);
    }

    /// The plan that makes each target by its derivation, if that has become cheaper.
    fn derived(&mut self) -> Option<Candidate> {
        // The trials' gains pass up through the best plan to the targets.
        let Workspace { pool, derivations, .. } = &mut self.workspace;
        for &output in self.base.schedule.0.iter().flat_map(|(run, _)| run.outputs()) {
            derivations.update(pool, pool[output].class);
        }
        let made = self.workspace.cheapest_targets();
        let (demands, Workspace { pool, derivations, forms, .. }) =
            (self.workspace.demands(&made), &mut self.workspace);
        let cost: f64 = demands.iter().map(|&(id, amount)| amount * pool[id].cost).sum();
        self.derived_cost = Some(cost).filter(|&cost| cost < self.derived_cost)?;
        let schedule = derivations.schedule(pool, &mut **forms, &demands);
        self.workspace.candidate(schedule, made).ok()
    }

    /// One linear program: for a new derivation while that keeps gaining, and else around the best plan.
    async fn balance(&mut self, preference: Preference, meter: &Meter) {
        if self.unbalanced.is_none() {
            self.unbalanced = self.derived();
            self.unbalanced.clone().into_iter().for_each(|derived| self.offer(derived, preference));
        }
        let (start, widenings) = (self.workspace.pool.work, if self.unbalanced.is_some() { 0 } else { 2 });
        let base = self.unbalanced.take().unwrap_or_else(|| self.base.clone());
        // Where rotations count, another than the last may come cheaper.
        let (Workspace { pool, targets, rng, .. }, mut made) = (&mut self.workspace, base.made.clone());
        let goal = rng.index(..made.len());
        let turned = pool.turned(made[goal], rng.u32(..pool.parts) * widenings as u32 / 2);
        made[goal] = if targets[goal].contains(&turned) { turned } else { made[goal] };
        let is_crossed = widenings > 0 && !self.runners_up.is_empty() && rng.bool();
        let other = is_crossed.then(|| self.runners_up[rng.index(..self.runners_up.len())].schedule.clone());
        for found in self.workspace.rebalance(&base, &made, other.as_ref(), widenings, meter).await {
            if found.gains_on(self.unbalanced.as_ref().unwrap_or(&base)) {
                self.unbalanced = Some(found.clone());
            }
            self.offer(found, preference);
        }
        if self.unbalanced.is_none() {
            let linear_work = self.workspace.pool.work - start;
            if preference.objective == Objective::Buildings {
                self.recombine(preference, meter).await;
            }
            self.trials_end = self.workspace.pool.work + TRIALS_WORK.max(linear_work);
        }
    }

    /// Integer programs on the best plan and some runners-up, while those are behind their share of the work.
    async fn recombine(&mut self, preference: Preference, meter: &Meter) {
        for _ in 0..self.runners_up.len() {
            let start = self.workspace.pool.work;
            if self.integer_work as f64 >= INTEGER_SHARE * (start - self.begun) as f64 {
                return;
            }
            let (rng, runners_up) = (&mut self.workspace.rng, &self.runners_up);
            let count = rng.index(1..=RECOMBINED);
            let others = Vec::from_iter((0..count).map(|_| &runners_up[rng.index(..runners_up.len())].schedule));
            let base = if rng.bool() { &self.best } else { &self.base };
            let found = self.workspace.recombine(base, &others, meter).await;
            self.integer_work += self.workspace.pool.work - start;
            found.into_iter().for_each(|found| self.offer(found, preference));
        }
    }
}
