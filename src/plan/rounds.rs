//! The lanes of a search, and the rounds in which each does the same work.

use super::line::Plan;
use super::order::Order;
use super::search::{Assignment, Optimiser};
use crate::coroutine::{Coroutine, STEP_WORK};
use crate::search::Work;
use crate::workers;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// The work after which a thread takes the next lane, so that all are done at about the same time.
const SLICE_WORK: Work = 50_000;
/// The work of a step for each of several threads. They wait for one another as it ends, so it is longer than usual.
const THREAD_WORK: Work = 400_000;

/// A short stretch of a lane's search, which may span rounds. It gives the optimiser back.
type Turn = Coroutine<dyn Future<Output = Optimiser> + Send>;

fn turn(assignment: Assignment, optimiser: impl FnOnce(&Assignment) -> Optimiser + Send + 'static) -> Turn {
    Turn::new(|meter| {
        Box::pin(async move {
            let mut optimiser = optimiser(&assignment);
            optimiser.advance(&assignment, &meter).await;
            optimiser
        })
    })
}

/// An optimiser with its own pool of steps, and its own random numbers.
struct Lane {
    turn: Turn,
    /// The work of its earlier turns, and that at which its round ends.
    earlier_work: Work,
    until: Work,
    /// A lane that keeps no other waiting ends its round only between two turns.
    is_alone: bool,
    /// The plans that it kept in this round.
    found: Vec<Arc<Plan>>,
}

impl Lane {
    fn new(turn: Turn) -> Self {
        Self { turn, earlier_work: 0, until: 0, is_alone: false, found: Vec::new() }
    }

    fn work(&self) -> Work {
        self.earlier_work + self.turn.work()
    }

    fn is_behind(&self) -> bool {
        self.work() < self.until || (self.is_alone && self.turn.work() > 0)
    }

    /// Gives the work that it did.
    fn step(&mut self, assignment: &Assignment) -> Work {
        let before = self.work();
        self.turn.step_by(self.until.saturating_sub(before).clamp(1, SLICE_WORK));
        if let Some(optimiser) = self.turn.result.take() {
            self.found.retain(|plan| !optimiser.found().iter().any(|own| Arc::ptr_eq(own, plan)));
            self.found.extend(optimiser.found().map(Arc::clone));
            self.earlier_work = self.work();
            self.turn = turn(assignment.clone(), |_| optimiser);
        }
        self.work() - before
    }
}

/// The work and the results change only as a round ends, so they are the same with any threads.
#[derive(Default)]
pub(super) struct Lanes {
    lanes: Vec<Lane>,
    /// The optimiser of the first lane, until the first round.
    first: Option<Optimiser>,
    /// There is one during a round.
    assignment: Option<Assignment>,
    /// The work of the rounds that have ended.
    pub work: Work,
}

impl Lanes {
    pub(super) fn new(first: Optimiser) -> Self {
        Self { first: Some(first), ..Self::default() }
    }

    pub(super) fn is_in_round(&self) -> bool {
        self.assignment.is_some()
    }

    pub(super) fn begin_round(&mut self, lanes: u32, work: Work, order: &Arc<Order>, assignment: Assignment) {
        for lane in self.lanes.len() as u32..lanes {
            let (first, order) = (self.first.take(), order.clone());
            let optimiser = move |own: &Assignment| first.unwrap_or_else(|| Optimiser::new(&order, &own.best, lane, 0));
            self.lanes.push(Lane::new(turn(assignment.clone(), optimiser)));
        }
        self.lanes.iter_mut().for_each(|lane| (lane.until, lane.is_alone) = (lane.work() + work, lanes == 1));
        self.assignment = Some(assignment);
    }

    /// Takes the lanes some way through the round. This thread first calls `help`, for as long as that gives some work done.
    pub(super) fn step(&mut self, threads: usize, mut help: impl FnMut() -> Option<Work>) {
        let Some(assignment) = &self.assignment else { return };
        let others = (threads - 1).min(if self.lanes.len() == 1 { 0 } else { self.lanes.len() });
        let (done, most) = (AtomicU64::new(0), if others == 0 { STEP_WORK } else { THREAD_WORK * (others as u64 + 1) });
        let mut behind = Vec::from_iter(self.lanes.iter_mut().filter(|lane| lane.is_behind()));
        behind.sort_by_key(|lane| std::cmp::Reverse(lane.until.saturating_sub(lane.work())));
        let behind = Mutex::new(VecDeque::from(behind));
        let queue = || behind.lock().unwrap_or_else(PoisonError::into_inner);
        let next = || queue().pop_front().filter(|_| done.load(Relaxed) < most);
        let search = || {
            while let Some(lane) = next() {
                done.fetch_add(lane.step(assignment), Relaxed);
                queue().extend(lane.is_behind().then_some(lane));
            }
        };
        let mut own = || {
            while done.load(Relaxed) < most
                && let Some(work) = help()
            {
                done.fetch_add(work, Relaxed);
            }
            search();
        };
        if others == 0 { own() } else { workers::beside(own, || _ = workers::run(others, search)) }
    }

    pub(super) fn are_done(&self) -> bool {
        !self.lanes.iter().any(Lane::is_behind)
    }

    /// Gives the plans that each lane has kept.
    pub(super) fn end_round(&mut self) -> Vec<Arc<Plan>> {
        (self.assignment, self.work) = (None, self.lanes.iter().map(Lane::work).sum());
        self.lanes.iter_mut().flat_map(|lane| lane.found.drain(..)).collect()
    }
}
