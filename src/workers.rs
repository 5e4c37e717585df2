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
    std::thread::scope(|scope| {
        let others: Vec<_> =
            (1..threads).map_while(|_| std::thread::Builder::new().spawn_scoped(scope, &work).ok()).collect();
        let own = work();
        let others = others.into_iter().map(|other| other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        std::iter::once(own).chain(others).collect()
    })
}

/// Runs `task` on each of `0..count`, and gives the results in that order. Each thread has one of `scratches`.
pub(crate) fn map<S: Send, T: Send>(
    scratches: &mut [S],
    count: usize,
    task: impl Fn(&mut S, usize) -> T + Sync,
) -> Vec<T> {
    let (threads, next) = (scratches.len().min(count), AtomicUsize::new(0));
    let scratches = Mutex::new(scratches.iter_mut());
    let by_thread = run(threads, || {
        let Some(scratch) = scratches.lock().ok().and_then(|mut unused| unused.next()) else { return Vec::new() };
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.take_while(|&index| index < count).map(|index| (index, task(scratch, index))).collect()
    });
    let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `task` on each of `items`, and gives the results in that order.
pub(crate) fn each<I: Send, T: Send>(threads: usize, items: &mut [I], task: impl Fn(&mut I) -> T + Sync) -> Vec<T> {
    let items: Vec<_> = items.iter_mut().map(Mutex::new).collect();
    let lock = |index: usize| items[index].lock().unwrap_or_else(PoisonError::into_inner);
    map(&mut vec![(); threads], items.len(), |(), index| task(&mut lock(index)))
}
