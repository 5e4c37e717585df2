//! One lane's search: trials and linear programs in turn, on a pool that is begun anew from time to time.

use super::pool::ClassId;
use super::trial::Trial;
use super::values::Guess;
use super::{Candidate, Workspace};
use crate::coroutine::{Coroutine, Meter};
use crate::plan::balance::BalanceError;
use crate::plan::preference::{Figures, Preference};
use crate::plan::rate::EXTRACTORS_PER_BELT;
use crate::plan::{Objective, Plan};
use crate::recipe::Recipe;
use crate::search::ColouredForm;
use crate::shape::{Grid, Word, with_grid};
use fastrand::Rng;

/// The work of the first pool. Each later one gets half as much again, up to what memory allows.
const FIRST_POOL_WORK: u64 = 2_000_000;
const MOST_POOL_BYTES: usize = 100_000_000;
/// The work of the trials between two linear programs, and the most of one trial.
const TRIALS_WORK: u64 = 100_000;
const TRIAL_WORK: u64 = 20_000;

/// The caution of each pool in turn.
const CAUTIONS: [f64; 4] = [1.3, 1.1, 1.7, 1.0];
/// The machines that one raw shape outweighs, for each pool in turn, when raw shapes are minimised.
const RAW_WEIGHTS: [f64; 5] = [200.0, 1.0, 40.0, 2000.0, 10.0];

/// A lane's part of a round. It gives the optimiser back, with any plan that may beat the best.
pub(in crate::plan) type Turn = Coroutine<'static, (Box<dyn Optimise>, Option<Plan>)>;

/// An `Optimiser` in any size of word.
pub(in crate::plan) trait Optimise: Send {
    /// The first recipe as a plan.
    fn first_plan(&mut self) -> Result<Plan, BalanceError>;

    /// Searches on from `best` for about `work`.
    fn turn(self: Box<Self>, best: Plan, work: u64, memory_bytes: usize) -> Turn;
}

/// The optimiser of lane number `index`, for the one goal of `recipe`.
pub(in crate::plan) fn optimiser(recipe: &Recipe, preference: Preference, index: u64) -> Box<dyn Optimise> {
    with_grid!(recipe.factory().board, grid => Box::new(Optimiser::new(grid, recipe, preference, index)))
}

struct Optimiser<W: 'static> {
    grid: &'static Grid<W>,
    recipe: Recipe,
    preference: Preference,
    index: u64,
    /// How many pools there have been, and the work that the latest may take.
    pools: u64,
    pool_work: u64,
    state: Option<State<W>>,
}

/// What goes with one pool.
struct State<W: 'static> {
    workspace: Workspace<W>,
    preference: Preference,
    best: Candidate,
    /// Those of the last plan that came from outside.
    adopted: Figures,
    /// A plan that has not been through the linear program since it last changed.
    unbalanced: Option<Candidate>,
    /// The cost of the cheapest derivation that has.
    derived_cost: f64,
    /// The pool's work at which the trials next give way, and its size at the last update of all.
    trials_end: u64,
    swept: u32,
}

impl<W: Word> Optimiser<W> {
    fn new(grid: &'static Grid<W>, recipe: &Recipe, preference: Preference, index: u64) -> Self {
        Self { grid, recipe: recipe.clone(), preference, index, pools: 0, pool_work: FIRST_POOL_WORK, state: None }
    }

    /// The pool in use, or a new one if that has had its share.
    fn state(&mut self, memory_bytes: usize) -> State<W> {
        // Tables double as they grow, and the ways take about as much as the rest.
        let class_bytes = 2 * size_of::<ColouredForm<W>>() + 100 * self.grid.parts as usize;
        let most_classes = ((memory_bytes / 2).min(MOST_POOL_BYTES) / class_bytes) as u32;
        if let Some(state) = self.state.take() {
            let pool = &state.workspace.pool;
            // A long recipe may fill much of the memory by itself, and would then be learnt again and again.
            if pool.work < FIRST_POOL_WORK || pool.work < self.pool_work && pool.class_count() < most_classes {
                return state;
            }
            self.pool_work = self.pool_work.saturating_add(self.pool_work / 2);
        }
        let turn = self.pools + 2 * self.index;
        let pick = |choices: &[f64]| choices[(turn % choices.len() as u64) as usize];
        // A little on each start shape makes raw shapes break the ties.
        let supply =
            EXTRACTORS_PER_BELT + if self.preference.objective == Objective::Raw { pick(&RAW_WEIGHTS) } else { 0.05 };
        let rng = Rng::with_seed(self.index << 32 | self.pools);
        let guess = Guess { supply, stage: self.preference.stage_cost, caution: pick(&CAUTIONS) };
        let mut workspace = Workspace::new(self.grid, &self.recipe, self.preference.may_overflow, guess, rng);
        self.pools += 1;
        let best = workspace.derived(workspace.cheapest_target());
        workspace.pool.work = 0;
        State {
            workspace,
            best,
            preference: self.preference,
            adopted: Figures::default(),
            unbalanced: None,
            derived_cost: f64::INFINITY,
            trials_end: TRIALS_WORK,
            swept: 0,
        }
    }
}

impl<W: Word> Optimise for Optimiser<W> {
    fn first_plan(&mut self) -> Result<Plan, BalanceError> {
        let state = self.state(MOST_POOL_BYTES);
        let plan = state.workspace.plan(&state.best, &self.recipe);
        self.state = Some(state);
        plan
    }

    fn turn(mut self: Box<Self>, best: Plan, work: u64, memory_bytes: usize) -> Turn {
        Coroutine::new(|meter| async move {
            let mut state = self.state(memory_bytes);
            let has_gained = state.advance(&best, work, &meter).await;
            let plan = has_gained.then(|| state.workspace.plan(&state.best, &self.recipe).ok()).flatten();
            self.state = Some(state);
            (self as Box<dyn Optimise>, plan)
        })
    }
}

impl<W: Word> State<W> {
    /// Searches for about `work`, and says whether it found a better plan.
    async fn advance(&mut self, best: &Plan, work: u64, meter: &Meter) -> bool {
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
        has_gained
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
        let (noise, patience) = ([0.0, 1.0, 3.0, 8.0][pick(4)], [0.0, 2.0, 8.0, f64::INFINITY][pick(4)]);
        pool.work += 10;
        let mut trial = Trial::new(noise, patience, pool.work + TRIAL_WORK);
        self.workspace.descend(&mut trial, from);
    }

    /// One linear program: for a new derivation while that keeps gaining, and else around the best plan.
    async fn balance(&mut self, meter: &Meter) -> bool {
        let mut has_gained = false;
        if self.unbalanced.is_none() {
            self.update_costs(meter).await;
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
        let places = self.workspace.rng.u32(..self.workspace.pool.materials.grid.parts);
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

    /// Passes the trials' gains up to the targets: through the best plan, and through the whole pool as that grows.
    async fn update_costs(&mut self, meter: &Meter) {
        let Workspace { pool, derivations, .. } = &mut self.workspace;
        for output in self.best.schedule.0.iter().flat_map(|(run, _)| run.outputs()) {
            derivations.update(pool, pool[*output].class);
        }
        if pool.class_count() > self.swept + self.swept / 4 {
            self.swept = pool.class_count();
            // A shape's inputs mostly come after it.
            for class in (0..self.swept).rev().map(ClassId) {
                let Workspace { pool, derivations, .. } = &mut self.workspace;
                if !pool[class].ways.is_empty() {
                    derivations.update(pool, class);
                    self.workspace.pause(meter).await;
                }
            }
        }
    }
}
