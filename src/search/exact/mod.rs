//! The exhaustive search, which rules out one length after another. docs/search.md says why it misses nothing.

mod aim;
mod ending;
mod firsts;
mod frontier;
mod profile;
mod sieve;
mod target;
#[cfg(test)]
mod tests;
mod walk;

pub use frontier::{Frontier, Listing};
pub use target::Target;

use crate::budget::{Budget, Deadline};
use crate::recipe::Move;
use crate::shape::{Grid, Word};
use crate::workers;
use frontier::MOST_STEPS;
use std::sync::atomic::{AtomicUsize, Ordering};
use walk::{Opening, Rank, Stopped, Walk};

/// Larger tables of profiles miss the processor's cache, and are slow to grow and to free.
const MOST_CACHED_BYTES: usize = 200 << 20;

/// What one instalment of the search came to.
pub enum Outcome<W> {
    Found(Vec<Move<W>>),
    RuledOut,
    Unfinished,
}

/// The search for a recipe of exactly one length, given that none is shorter.
pub struct Proof<'a, W> {
    /// One for each thread.
    walks: Vec<Walk<'a, W>>,
    /// One for each task, the most promising first.
    openings: Vec<Opening>,
    /// Whether the crowded part of each opening is a task of its own.
    splits: bool,
    done: usize,
    /// The candidates looked at so far, a measure of effort that is the same on every run.
    pub work: u64,
}

impl<'a, W: Word> Proof<'a, W> {
    /// `targets` are distinct, and none is the start shape.
    pub fn new(
        grid: &'a Grid<W>,
        targets: &'a [Target<W>],
        length: usize,
        budget: &Budget,
        deadline: &'a Deadline,
    ) -> Self {
        let threads = workers::threads(budget);
        let most_bytes = (budget.memory_bytes / 4).min(MOST_CACHED_BYTES) / threads / targets.len().max(1);
        let walk = || Walk::new(grid, targets, length, most_bytes, deadline);
        let walks = std::iter::repeat_with(walk).take(if length > MOST_STEPS { 0 } else { threads }).collect();
        Self { walks, openings: Vec::new(), splits: targets.len() == 1, done: 0, work: 0 }
    }

    /// Goes on for about `effort` more work. The recipe found is the first in the order that `rank` gives at the start.
    pub fn advance(&mut self, effort: u64, rank: &mut Rank<W>) -> Outcome<W> {
        let Some(walk) = self.walks.first_mut() else {
            self.work += effort;
            return Outcome::Unfinished;
        };
        if self.openings.is_empty() {
            let mut openings = Vec::new();
            if walk.list_openings(rank, &mut openings).is_err() {
                return Outcome::Unfinished;
            }
            openings.sort_by_key(|opening| opening.score);
            if self.splits {
                let (sooner, later): (Vec<_>, Vec<_>) = openings.into_iter().map(Opening::split).unzip();
                openings = [sooner, later].into_iter().flatten().collect();
            }
            self.openings = openings;
        }
        let affordable = (effort as f64 * self.done as f64 / self.work.max(1) as f64) as usize;
        let tasks = affordable.clamp(16, 16 + 2 * self.done).min(self.openings.len() - self.done);
        let first_found = AtomicUsize::new(usize::MAX);
        let results = workers::map(&mut self.walks, tasks, |walk, task| {
            if first_found.load(Ordering::Relaxed) < task {
                return Ok(None);
            }
            let found = walk.run(&self.openings[self.done + task]);
            if let Ok(Some(_)) = found {
                first_found.fetch_min(task, Ordering::Relaxed);
            }
            found
        });
        self.work = self.walks.iter().map(|walk| walk.work).sum();
        for result in results {
            match result {
                Ok(None) => self.done += 1,
                Ok(Some(recipe)) => return Outcome::Found(recipe),
                Err(Stopped) => return Outcome::Unfinished,
            }
        }
        if self.done == self.openings.len() { Outcome::RuledOut } else { Outcome::Unfinished }
    }
}
