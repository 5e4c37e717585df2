//! One search, for every notation and factory, which can be paused and resumed.
//!
//! Turns are measured in work, never in time, so every run passes through the same recipes whatever the machine and
//! the number of threads. The clock only says when to stop.

use super::draft::Draft;
use super::first::{self, faulty};
use super::improve::colour::{Annealing, GraphSize};
use super::improve::rewrite::Rewriting;
use super::prove::backward::BackwardProver;
use super::prove::{GeneralProver, StructureProver};
use super::solution::Solution;
use super::strategy::{FULL_SHARE, State, Strategy};
use super::task::{Task, useful_starts};
use super::work::Work;
use crate::budget::{self, Budget, Deadline};
use crate::craft::{Sweeper, Verdict};
use crate::recipe::{Factory, Recipe};
use crate::shape::{Grid, Shape, Word, with_grid};

/// The share of each improver while a bound is to be proven. They still refute a false one far sooner than a prover.
const SHARE_BESIDE_PROOF: u64 = FULL_SHARE / 20;

/// The bounds of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub length: Option<usize>,
    pub lower_bound: usize,
}

/// What one strategy has cost, and what it has gained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Statistics {
    pub strategy: &'static str,
    pub work: Work,
    pub steps_saved: usize,
    pub lengths_ruled_out: usize,
}

/// A search for the shortest recipe, on any board.
pub(crate) trait Search {
    /// Goes on for about `work`, or until the search is over or the deadline passes.
    ///
    /// It ends with the first turn that reaches `work`. So steps that each ask for no more than is left of a total
    /// end in one state, however the total is cut. Only a turn that the deadline cuts short changes what follows.
    fn step(&mut self, work: Work, deadline: &Deadline);

    fn progress(&self) -> Progress;

    /// The work of all steps so far. A step ends with a whole turn, so this may pass the sum that was asked for.
    fn work(&self) -> Work;

    /// Whether more work would change nothing: the length is proven and its ties are broken, or no strategy applies.
    fn is_over(&self) -> bool;

    /// Goes on from `recipe`, if it is shorter than the best so far.
    fn offer(&mut self, recipe: &Recipe);

    /// Makes its random choices differ from those of a search with another seed. Call it before the first step.
    fn set_seed(&mut self, seed: u64);

    /// Gives the work to the provers. The search is then over once it reaches `bound`, or has a recipe under it.
    fn set_bound_to_prove(&mut self, bound: usize);

    /// The best recipe so far, replayed, or why there is none.
    fn solution(&self) -> Result<Solution, Verdict>;

    fn statistics(&self) -> Vec<Statistics>;
}

/// Finds a first recipe, or a reason that there is none. All `targets` are in the notation of `factory`.
pub(super) fn start(
    targets: &[Shape],
    factory: &Factory,
    budget: &Budget,
    size: GraphSize,
    deadline: &Deadline,
) -> Result<Box<dyn Search>, Verdict> {
    with_grid!(factory.board, grid => Ok(Box::new(Driver::new(grid, targets, factory, budget, size, deadline)?)))
}

struct Driver<W: 'static> {
    factory: Factory,
    targets: Vec<Shape>,
    /// The shapes that the task's start shapes stand for.
    starts: Vec<Shape>,
    state: State<W>,
    slots: Vec<Slot<W>>,
    /// What to answer while there is no recipe.
    doubt: Option<Verdict>,
    /// False where any recipe will do.
    tidies: bool,
    bound_to_prove: Option<usize>,
}

struct Slot<W> {
    strategy: Box<dyn Strategy<W>>,
    is_prover: bool,
    /// Its work, each turn divided by its share then. The strategy with the least goes next.
    pass: Work,
    statistics: Statistics,
}

impl<W> Slot<W> {
    fn improver(strategy: impl Strategy<W> + 'static) -> Self {
        let statistics = Statistics { strategy: strategy.name(), ..Statistics::default() };
        Self { strategy: Box::new(strategy), is_prover: false, pass: 0, statistics }
    }

    fn prover(strategy: impl Strategy<W> + 'static) -> Self {
        Self { is_prover: true, ..Self::improver(strategy) }
    }
}

impl<W: Word> Driver<W> {
    fn new(
        grid: &'static Grid<W>,
        targets: &[Shape],
        factory: &Factory,
        budget: &Budget,
        size: GraphSize,
        deadline: &Deadline,
    ) -> Result<Self, Verdict> {
        let is_bare = factory.is_standard() && !targets.iter().any(Shape::is_in_game_notation);
        let stand_ins = if is_bare { targets } else { &first::stand_ins(targets, factory, deadline)? };
        let starts = useful_starts(factory, targets);
        let mut state = State::new(Task::new(grid, factory, &starts, stand_ins), budget, is_bare);
        let mut slots = vec![Slot::prover(StructureProver::new(&mut state)), Slot::improver(Rewriting::new())];
        slots.extend((grid.parts >= Sweeper::<W>::LEAST_PARTS).then(|| Slot::improver(Sweeper::new(grid))));
        let mut doubt = None;
        if is_bare {
            doubt = first::of_structure(&mut state, targets, deadline)?;
        } else {
            let annealing: Annealing<W> = first::in_any_factory(&mut state, stand_ins, size, deadline)?;
            // The backward prover settles short recipes sooner than one turn of annealing takes, so it goes first.
            match BackwardProver::new(&state) {
                Some(prover) => slots.extend([Slot::prover(prover), Slot::improver(annealing)]),
                None => slots.extend([Slot::improver(annealing), Slot::prover(GeneralProver::new(&state))]),
            }
        }
        let tidies = !is_bare && size.subgoals > 0;
        let (factory, targets) = (factory.clone(), targets.to_vec());
        let mut driver = Self { factory, targets, starts, state, slots, doubt, tidies, bound_to_prove: None };
        while !is_bare && driver.state.best.is_none() && !driver.is_over() && !deadline.has_passed() {
            let before = driver.work();
            driver.take_turn(deadline);
            budget::count(driver.work() - before);
        }
        Ok(driver)
    }

    fn shares(&self) -> impl Iterator<Item = u64> {
        let is_open = self.state.gap() > 0;
        let settles = |bound| self.state.lower_bound >= bound || self.state.length().is_some_and(|best| best < bound);
        self.slots.iter().map(move |Slot { strategy, is_prover, .. }| {
            let share = if is_open || strategy.breaks_ties() { strategy.share(&self.state) } else { 0 };
            match self.bound_to_prove {
                None => share,
                Some(bound) if share == 0 || settles(bound) => 0,
                Some(_) if *is_prover => share.max(FULL_SHARE),
                Some(_) => share.min(SHARE_BESIDE_PROOF),
            }
        })
    }

    /// Lets the strategy that is furthest behind its share catch up with the next. False if none wants a turn.
    fn take_turn(&mut self, deadline: &Deadline) -> bool {
        let shares: Vec<_> = self.shares().collect();
        let mut waiting: Vec<_> = (0..shares.len()).filter(|&slot| shares[slot] > 0).collect();
        waiting.sort_by_key(|&slot| self.slots[slot].pass);
        let Some(&chosen) = waiting.first() else { return false };
        let now = self.slots[chosen].pass;
        let lead = waiting.get(1).map_or(0, |&next| self.slots[next].pass - now);
        // One that rests saves up no turns.
        self.slots.iter_mut().for_each(|slot| slot.pass = slot.pass.max(now));

        let (before, Slot { strategy, pass, statistics, .. }) = (self.progress(), &mut self.slots[chosen]);
        let work = strategy.advance(&mut self.state, lead * shares[chosen] / FULL_SHARE, deadline).max(1);
        *pass += (work * FULL_SHARE).div_ceil(shares[chosen]);
        self.state.elapsed += work;
        statistics.work += work;
        statistics.steps_saved += before.length.zip(self.state.length()).map_or(0, |(before, after)| before - after);
        statistics.lengths_ruled_out += self.state.lower_bound - before.lower_bound;
        true
    }
}

impl<W: Word> Search for Driver<W> {
    fn step(&mut self, work: Work, deadline: &Deadline) {
        let end = self.state.elapsed.saturating_add(work);
        while self.state.elapsed < end && !deadline.has_passed() && self.take_turn(deadline) {}
    }

    fn progress(&self) -> Progress {
        Progress { length: self.state.length(), lower_bound: self.state.lower_bound }
    }

    fn work(&self) -> Work {
        self.state.elapsed
    }

    fn is_over(&self) -> bool {
        self.shares().all(|share| share == 0)
    }

    fn offer(&mut self, recipe: &Recipe) {
        let Some(draft) = Draft::from_steps(&self.state.task, recipe.steps()) else { return };
        if self.state.is_bare {
            self.state.offer_structure(&Vec::from_iter(draft.moves()));
        }
        self.state.offer(&draft);
    }

    fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
    }

    fn set_bound_to_prove(&mut self, bound: usize) {
        self.bound_to_prove = Some(bound);
    }

    fn solution(&self) -> Result<Solution, Verdict> {
        let none = || self.doubt.clone().unwrap_or_else(|| first::not_found(&self.state));
        let best = self.state.best.as_ref().ok_or_else(none)?;
        let tidied = self.tidies.then(|| best.tidied(&self.state.task));
        let steps = tidied.as_ref().unwrap_or(best).steps(&self.starts).map_err(faulty)?;
        let recipe = Recipe::replay(&self.factory, &self.targets, steps).map_err(faulty)?.depth_first();
        let solution = Solution { recipe, lower_bound: self.state.lower_bound };
        debug_assert!(solution.lower_bound <= solution.length(), "the bound for {:?} is above a recipe", self.targets);
        Ok(solution)
    }

    fn statistics(&self) -> Vec<Statistics> {
        self.slots.iter().map(|slot| slot.statistics).collect()
    }
}
