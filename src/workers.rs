//! Sharing work among threads.

use crate::budget::{self, Budget};
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

/// The threads to use. Far more than the processors would only be slow to start and to stop.
pub(crate) fn threads(budget: &Budget) -> usize {
    budget.threads.clamp(1, 4 * budget::cores())
}

/// Runs `work` on up to `threads` threads at once, and gives what each returns.
///
/// The system may refuse a thread, so each must take work until none is left.
pub(crate) fn run<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let work = budget::uncounted(work);
    let results = Mutex::new(Vec::new());
    run_erased(threads, &|| {
        let result = work();
        results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// The work is behind `dyn`, so that the code that starts and joins threads is compiled once.
fn run_erased(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        work();
        others.into_iter().for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
    });
}

/// Runs `own` on this thread, and meanwhile `other` on another. If the system refuses one, `other` is not run.
pub(crate) fn beside(own: impl FnOnce(), other: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        let other = std::thread::Builder::new().spawn_scoped(scope, other);
        own();
        other.into_iter().for_each(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
    });
}

/// Runs `task` on each of `0..count`, and gives the results in that order. Each thread has one of `scratches`.
pub(crate) fn map<S: Send, T: Send>(
    scratches: &mut [S],
    count: usize,
    task: impl Fn(&mut S, usize) -> T + Sync,
) -> Vec<T> {
    let (threads, next) = (scratches.len().min(count), AtomicUsize::new(0));
    let scratches = Mutex::new(scratches.iter_mut());
    let by_thread: Vec<Vec<_>> = run(threads, || {
        let Some(scratch) = scratches.lock().ok().and_then(|mut unused| unused.next()) else { return Vec::new() };
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.take_while(|&index| index < count).map(|index| (index, task(scratch, index))).collect()
    });
    let mut results = Vec::from_iter((0..count).map(|_| None));
    by_thread.into_iter().flatten().for_each(|(index, result): (usize, T)| results[index] = Some(result));
    results.into_iter().flatten().collect()
}

/// Runs `task` on each of `items`, and gives the results in that order.
pub(crate) fn each<I: Send, T: Send>(threads: usize, items: &mut [I], task: impl Fn(&mut I) -> T + Sync) -> Vec<T> {
    let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
    let lock = |index: usize| items[index].lock().unwrap_or_else(PoisonError::into_inner);
    map(&mut vec![(); threads], items.len(), |(), index| task(&mut lock(index)))
}
