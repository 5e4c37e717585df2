//! The exhaustive search for the six operations. docs/internals/proofs.md says why it misses nothing.

mod aim;
mod column;
mod cuts;
mod depth_first;
mod ending;
mod filter;
mod firsts;
mod frontier;
#[cfg(any(test, feature = "xtask"))]
pub(crate) mod generate;
mod needs;
mod pattern;
mod profile;
mod sieve;
mod target;
#[cfg(test)]
mod tests;

use super::bound::by_counting;
use crate::budget::{Budget, Deadline};
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use crate::workers;
use depth_first::{DepthFirst, Lane, Stop};
use frontier::MOST_STEPS;
use needs::Needs;
use std::sync::Arc;
use target::Target;

/// Larger tables of profiles miss the processor's cache, and are slow to grow and to free.
const MOST_CACHED_BYTES: usize = 200 << 20;
/// No level of needs is begun once they take this much. Each takes about five times as much as the one before.
const MOST_NEEDS_BYTES: usize = 30 << 20;
/// The shortest lengths that repay working back from the targets, and starting threads.
const FIRST_WITH_NEEDS: usize = 7;
const FIRST_WITH_LANES: usize = 8;
/// The most steps that needs reach back in that memory, for all but the rarest targets.
const MOST_PRUNED_STEPS: usize = 10;
/// About how many times the partial recipes multiply with each step.
const GROWTH: u64 = 30;
/// The lanes, and what each does in a round on a small board: about a millisecond. Neither depends on the threads.
const LANES: usize = 16;
const LANE_EFFORT: u64 = 20_000;

/// A search that rules out one length after another, until it finds a shortest recipe.
///
/// For `cc--:cc--` the bound starts at 3: a step each for the height, the crystals and the cut. The search raises it
/// to 4, 5 and 6, and then finds a recipe of six steps.
pub(crate) struct Proof<'g, W> {
    grid: &'g Grid<W>,
    targets: Vec<Form<W>>,
    budget: Budget,
    /// What is known without a search. The search still starts lower, which costs little and shows its pace.
    known: usize,
    /// Made at the first turn. The walkers, one for each thread, hold only caches.
    tools: Option<(Needs, Vec<DepthFirst<'g, W>>)>,
    /// No recipe is shorter than `length`, and any as long is in what is left of the `lanes`.
    length: usize,
    lanes: Vec<Lane>,
    /// The work on this length, and on those before it.
    work: u64,
    earlier_work: u64,
}

impl<'g, W: Word> Proof<'g, W> {
    pub(crate) fn new(grid: &'g Grid<W>, targets: &[Form<W>], budget: &Budget) -> Self {
        let mut targets: Vec<_> = targets.iter().copied().filter(|&target| target != grid.start()).collect();
        targets.sort_unstable();
        targets.dedup();
        let (length, budget) = (by_counting(grid, &targets), budget.clone());
        let lanes = deal(length);
        let known = length.max(filter::bound(grid, &targets));
        Self { known, grid, targets, budget, tools: None, length, lanes, work: 0, earlier_work: 0 }
    }

    /// No recipe has fewer steps than this.
    pub(crate) fn bound(&self) -> usize {
        self.length.max(self.known)
    }

    /// A measure of the effort so far that is the same on every run.
    pub(crate) fn work(&self) -> u64 {
        self.earlier_work.saturating_add(self.work)
    }

    /// A guess at the work that is left until the search has ruled out the length that it is on.
    pub(crate) fn expected_work(&self) -> u64 {
        let left = self.earlier_work.saturating_mul(GROWTH).saturating_sub(self.work).max(self.work);
        left.max(GROWTH.saturating_pow(self.length.saturating_sub(MOST_PRUNED_STEPS) as u32))
    }

    /// Searches for about `work` more, or until a length is ruled out or the deadline passes. A recipe is a shortest one.
    ///
    /// Neither the threads nor the places where the search is cut change what it finds.
    pub(crate) fn advance(&mut self, work: u64, deadline: &Deadline) -> Option<Vec<Move<W>>> {
        let (length, until) = (self.length, self.work.saturating_add(work.max(1)));
        if length > MOST_STEPS {
            self.work = until;
            return None;
        }
        let (mut needs, mut walkers) = self.tools.take().unwrap_or_else(|| self.new_tools());
        let (most_bytes, mut recipe) = ((self.budget.memory_bytes / 64).min(MOST_NEEDS_BYTES), None);
        // A level of needs must cost less than the partial recipes that no level would prune without it.
        let is_wanted = |steps_left, work, bytes| {
            let unpruned = GROWTH.saturating_pow(length.saturating_sub(steps_left) as u32);
            length >= FIRST_WITH_NEEDS && steps_left < length && work <= unpruned && bytes <= most_bytes
        };
        while recipe.is_none() && self.length == length && self.work < until && !deadline.has_passed() {
            match needs.grow(if length < FIRST_WITH_LANES { 1 } else { walkers.len() }, is_wanted) {
                Some(work) => self.work += work,
                None => recipe = self.play_round(&needs, &mut walkers),
            }
        }
        self.tools = Some((needs, walkers));
        recipe
    }

    fn new_tools(&self) -> (Needs, Vec<DepthFirst<'g, W>>) {
        let (grid, memory, threads) = (self.grid, self.budget.memory_bytes, workers::threads(&self.budget));
        let cache_bytes = (memory / 4).min(MOST_CACHED_BYTES) / threads / self.targets.len().max(1);
        let targets: Vec<_> = self.targets.iter().map(|&form| Arc::new(Target::new(grid, form))).collect();
        let walkers = (0..threads).map(|_| DepthFirst::new(grid, &targets, cache_bytes)).collect();
        (Needs::new(grid, &self.targets), walkers)
    }

    /// Gives each lane a turn, and moves on to the next length if that exhausts them all.
    fn play_round(&mut self, needs: &Needs, walkers: &mut [DepthFirst<W>]) -> Option<Vec<Move<W>>> {
        let (lanes, slowness) = (&self.lanes, size_of::<W>().div_ceil(4) as u64);
        let turns =
            workers::map(walkers, lanes.len(), |walker, lane| walker.run(needs, &lanes[lane], LANE_EFFORT / slowness));
        self.work += turns.iter().map(|(_, work)| work * slowness).sum::<u64>();
        let mut paused = Vec::new();
        for (stop, _) in turns {
            match stop {
                Stop::Found(recipe) => return Some(recipe),
                Stop::Paused(lane) => paused.push(lane),
                Stop::Exhausted => {}
            }
        }
        if paused.is_empty() {
            (self.length, self.earlier_work, self.work) = (self.length + 1, self.work(), 0);
            paused = deal(self.length);
        }
        self.lanes = paused;
        None
    }
}

fn deal(length: usize) -> Vec<Lane> {
    Lane::deal(length, if length < FIRST_WITH_LANES { 1 } else { LANES })
}
