//! One lane's search: trials and linear programs in turn, on a pool that is begun anew from time to time.

use super::pool::Heuristic;
use super::trial::Trial;
use super::workspace::{Candidate, Workspace};
use crate::coroutine::Meter;
use crate::plan::balance::BalanceError;
use crate::plan::line::Plan;
use crate::plan::preference::{Figures, Objective, Preference};
use crate::plan::rate::EXTRACTORS_PER_BELT;
use crate::recipe::Recipe;
use fastrand::Rng;

/// The work of the first pool. Each later one gets half as much again, up to what memory allows.
const FIRST_POOL_WORK: u64 = 2_000_000;
const MOST_POOL_BYTES: usize = 100_000_000;
/// The work of the trials between two linear programs, and the most of one trial.
const TRIALS_WORK: u64 = 100_000;
const TRIAL_WORK: u64 = 20_000;

/// The weight on the estimates, for each pool in turn.
const WEIGHTS: [f64; 4] = [1.3, 1.1, 1.7, 1.0];
/// The machines that one raw shape outweighs, for each pool in turn, when raw shapes are minimised.
const RAW_PRICES: [f64; 5] = [200.0, 1.0, 40.0, 2000.0, 10.0];

pub(in crate::plan) struct Optimiser {
    recipe: Recipe,
    lane: u32,
    /// How many pools the lane had before this one.
    restarts: u32,
    /// The pool's work once it had learnt the recipe.
    begun: u64,
    workspace: Workspace,
    preference: Preference,
    best: Candidate,
    /// The figures of the last plan that came from outside.
    adopted: Figures,
    /// A plan that has not been through the linear program since it last changed.
    unbalanced: Option<Candidate>,
    /// The cost of the cheapest derivation that has been through the linear program.
    derived_cost: f64,
    /// The pool's work at which the trials next give way.
    trials_end: u64,
}

impl Optimiser {
    /// For the one goal of `recipe`. Each `lane` has its own random numbers and its own order of weights.
    pub(in crate::plan) fn new(recipe: Recipe, preference: Preference, lane: u32) -> Self {
        Self::with_pool(recipe, preference, lane, 0)
    }

    fn with_pool(recipe: Recipe, preference: Preference, lane: u32, restarts: u32) -> Self {
        let pick = |choices: &[f64]| choices[(restarts + 2 * lane) as usize % choices.len()];
        // A little on each start shape makes raw shapes break the ties.
        let supply =
            EXTRACTORS_PER_BELT + if preference.objective == Objective::Raw { pick(&RAW_PRICES) } else { 0.05 };
        let heuristic = Heuristic { supply, stage: preference.stage_cost, weight: pick(&WEIGHTS) };
        let rng = Rng::with_seed(u64::from(lane) << 32 | u64::from(restarts));
        let mut workspace = Workspace::new(&recipe, preference.may_overflow, heuristic, rng);
        Self {
            recipe,
            lane,
            restarts,
            preference,
            best: workspace.derived(workspace.cheapest_target()),
            adopted: Figures::default(),
            unbalanced: None,
            derived_cost: f64::INFINITY,
            begun: workspace.pool.work,
            trials_end: workspace.pool.work + TRIALS_WORK,
            workspace,
        }
    }

    /// The best plan of the pool in use. At first that is the recipe.
    pub(in crate::plan) fn plan(&self) -> Result<Plan, BalanceError> {
        self.workspace.plan(&self.best, &self.recipe)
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

    /// Searches on from `best` for about `work`, and gives a plan if it found one that may beat that.
    pub(in crate::plan) async fn advance(
        &mut self,
        best: &Plan,
        work: u64,
        memory_bytes: usize,
        meter: &Meter,
    ) -> Option<Plan> {
        if self.is_spent(memory_bytes) {
            *self = Self::with_pool(self.recipe.clone(), self.preference, self.lane, self.restarts + 1);
        }
        self.workspace.pause(meter).await;
        let figures = Figures::of(best);
        if std::mem::replace(&mut self.adopted, figures) != figures {
            let adopted = self.workspace.adopt(best);
            self.offer(&adopted);
        }
        let (end, mut has_gained) = (self.workspace.pool.work + work, false);
        while self.workspace.pool.work < end {
            if self.workspace.pool.work < self.trials_end {
                self.trial();
            } else {
                has_gained |= self.balance(meter).await;
            }
            self.workspace.pause(meter).await;
        }
        has_gained.then(|| self.plan().ok())?
    }

    /// Whether `candidate` is the new best.
    fn offer(&mut self, candidate: &Candidate) -> bool {
        let is_better = self.preference.prefers(candidate.figures, self.best.figures);
        if is_better {
            self.best = candidate.clone();
        }
        is_better
    }

    /// One trial, from a target or from a shape of the best plan.
    fn trial(&mut self) {
        let Workspace { pool, targets, rng, .. } = &mut self.workspace;
        let runs = &self.best.schedule.0;
        let mut pick = |count: usize| rng.u32(..count as u32) as usize;
        let from = if runs.is_empty() || pick(2) == 0 {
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

    /// One linear program: for a new derivation while that keeps gaining, and else around the best plan.
    async fn balance(&mut self, meter: &Meter) -> bool {
        let mut has_gained = false;
        if self.unbalanced.is_none() {
            // The trials' gains pass up through the best plan to the targets.
            let Workspace { pool, derivations, .. } = &mut self.workspace;
            for &output in self.best.schedule.0.iter().flat_map(|(run, _)| run.outputs()) {
                derivations.update(pool, pool[output].class);
            }
            let target = self.workspace.cheapest_target();
            if self.workspace.pool[target].cost < self.derived_cost {
                self.derived_cost = self.workspace.pool[target].cost;
                let derived = self.workspace.derived(target);
                has_gained = self.offer(&derived);
                self.unbalanced = Some(derived);
            }
        }
        let (start, widenings) = (self.workspace.pool.work, if self.unbalanced.is_some() { 0 } else { 2 });
        let base = self.unbalanced.take().unwrap_or_else(|| self.best.clone());
        // Where rotations count, another than the last may come cheaper.
        let places = self.workspace.rng.u32(..self.workspace.pool.parts);
        let turned = self.workspace.pool.turned(base.made, places * widenings as u32 / 2);
        let made = if self.workspace.targets.contains(&turned) { turned } else { base.made };
        if let Some(found) = self.workspace.rebalance(&base, made, widenings, meter).await {
            has_gained |= self.offer(&found);
            self.unbalanced = Some(found).filter(|found| found.cost < base.cost - 1e-7);
        }
        if self.unbalanced.is_none() {
            let work = self.workspace.pool.work;
            self.trials_end = work + TRIALS_WORK.max(work - start);
        }
        has_gained
    }
}
