//! Threads, progress and cancellation.

use super::CensusError;
use crate::budget::Budget;
use crate::workers;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

const REPORT_EVERY: Duration = Duration::from_millis(100);

/// How far one stage of a census has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    /// What is being done, such as `counting`.
    pub stage: &'static str,
    pub done: u64,
    /// Where `done` will end, if that is known.
    pub total: Option<u64>,
}

/// What a census may use, and whom it tells how far it is.
pub(crate) struct Tracker<'a> {
    pub(super) budget: &'a Budget,
    listener: &'a (dyn Fn(Progress) + Sync),
    last_report: Mutex<Duration>,
}

impl<'a> Tracker<'a> {
    /// The budget's time limits only each answer that a verification asks for.
    /// `listener` is called at most ten times a second, from one thread at a time.
    pub(crate) fn new(budget: &'a Budget, listener: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { budget, listener, last_report: Mutex::new((budget.clock)()) }
    }

    pub(super) fn stage(&self, name: &'static str, total: Option<u64>) -> Meter<'_> {
        Meter { tracker: self, name, done: AtomicU64::new(0), total }
    }

    pub(super) fn check_cancelled(&self) -> Result<(), CensusError> {
        if self.budget.cancel.is_raised() { Err(CensusError::Cancelled) } else { Ok(()) }
    }

    /// Shares `tasks` among the threads, in order. Gives what each thread gathered, or the first error.
    pub(super) fn share<Task: Sync, Gathered: Default + Send>(
        &self,
        tasks: &[Task],
        work: impl Fn(&Task, &mut Gathered) -> Result<(), CensusError> + Sync,
    ) -> Result<Vec<Gathered>, CensusError> {
        let (next, failure) = (AtomicUsize::new(0), OnceLock::new());
        let worker = || {
            let mut gathered = Gathered::default();
            while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)).filter(|_| failure.get().is_none()) {
                if let Err(error) = self.check_cancelled().and_then(|()| work(task, &mut gathered)) {
                    failure.get_or_init(|| error);
                }
            }
            gathered
        };
        let gathered = workers::run(self.budget.threads.min(tasks.len()), worker);
        failure.into_inner().map_or(Ok(gathered), Err)
    }
}

/// The running total of one stage.
pub(super) struct Meter<'a> {
    tracker: &'a Tracker<'a>,
    name: &'static str,
    done: AtomicU64,
    total: Option<u64>,
}

impl Meter<'_> {
    /// Records more work, and fails if the census was cancelled.
    pub(super) fn advance(&self, by: u64) -> Result<(), CensusError> {
        self.done.fetch_add(by, Relaxed);
        if let Ok(mut last) = self.tracker.last_report.try_lock()
            && let now = (self.tracker.budget.clock)()
            && now >= *last + REPORT_EVERY
        {
            *last = now;
            (self.tracker.listener)(Progress { stage: self.name, done: self.done.load(Relaxed), total: self.total });
        }
        self.tracker.check_cancelled()
    }
}

/// `count` zeroes. The system supplies their pages only as they are written.
pub(super) fn zeroed<T: bytemuck::Zeroable>(count: usize) -> Result<Vec<T>, CensusError> {
    bytemuck::try_zeroed_vec(count).map_err(|()| CensusError::OutOfMemory { bytes: count * size_of::<T>() })
}
