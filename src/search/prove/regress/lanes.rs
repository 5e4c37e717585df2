//! One regression on several threads.
//!
//! Every lane asks the same questions of the relaxed problem, in an order of its own, and skips what the others have
//! settled. The recipes that are left to run are dealt among them.

use super::Regression;
use super::ledger::Ledger;
use crate::budget::Deadline;
use crate::search::prove::any::Outcome;
use crate::search::task::Task;
use crate::shape::Word;
use crate::workers;
use std::sync::Arc;

/// The work so far from which a new length gets twice the lanes. Lanes repeat some of each other's work, so there are
/// no more than the length is worth: it will take about fifteen times this.
const DOUBLINGS: [u64; 4] = [8_000, 800_000, 2_000_000, 5_000_000];

/// More lanes than this take shorter turns, so that one thread gets through them all in a moment.
const FULL_TURNS: u64 = 6;

pub(crate) struct Lanes<W: 'static> {
    task: Arc<Task<'static, W>>,
    lanes: Vec<Regression>,
    ledger: Arc<Ledger>,
}

impl<W: Word> Lanes<W> {
    /// `None` if the task is not of the kind that regression serves.
    pub(crate) fn new(task: Arc<Task<'static, W>>) -> Option<Self> {
        Some(Self { lanes: vec![Regression::new(&task)?], task, ledger: Arc::default() })
    }

    /// Turns to the recipes of `length` steps, unless it is at them already. There must be no shorter one.
    pub(crate) fn aim_at(&mut self, length: usize) {
        let count = 1 << DOUBLINGS.iter().filter(|&&work| self.work() >= work).count();
        self.aim_with(length, count);
    }

    /// The same, with at least `count` lanes.
    pub(super) fn aim_with(&mut self, length: usize, count: usize) {
        if length > self.length() {
            self.lanes.extend((self.lanes.len()..count).map_while(|_| Regression::new(&self.task)));
            let count = self.lanes.len();
            for (index, lane) in self.lanes.iter_mut().enumerate() {
                lane.aim_at(length);
                lane.take_share(index, count);
            }
        }
    }

    pub(crate) fn length(&self) -> usize {
        self.lanes[0].length()
    }

    pub(crate) fn work(&self) -> u64 {
        self.lanes.iter().map(Regression::work).sum()
    }

    /// Whether it can go on within this much memory.
    pub(crate) fn fits(&self, bytes: usize) -> bool {
        let size = self.ledger.size() + self.lanes.iter().map(|lane| lane.relaxed.size()).sum::<usize>();
        size < bytes / super::BYTES_EACH && self.lanes.iter().all(|lane| lane.fits(bytes))
    }

    /// Each lane goes on for about `work` at most, or to its next recipe. Of those the best is given.
    pub(crate) fn advance(&mut self, work: u64, threads: usize, deadline: &Deadline) -> Outcome<W> {
        let work = work.min(work * FULL_TURNS / self.lanes.len() as u64);
        let ledger = (self.lanes.len() > 1).then_some(&self.ledger);
        let outcomes = workers::each(threads, &mut self.lanes, |lane| {
            lane.relaxed.account.ledger = ledger.cloned();
            let outcome = lane.advance(&self.task, work, deadline);
            lane.relaxed.account.ledger = None;
            outcome
        });
        if self.lanes.len() > 1 {
            for Regression { relaxed, .. } in &mut self.lanes {
                Arc::make_mut(&mut self.ledger).collect(&mut relaxed.account, &relaxed.conditions);
            }
        }
        let rank = |outcome: &Outcome<W>| match outcome {
            Outcome::Found(recipe) => (0, Some(recipe.rank(&self.task))),
            Outcome::Paused => (1, None),
            Outcome::Exhausted => (2, None),
        };
        outcomes.into_iter().min_by_key(rank).unwrap_or(Outcome::Paused)
    }
}
