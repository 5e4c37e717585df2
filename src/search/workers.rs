//! Sharing work among threads so that the result does not depend on their number.

use crate::budget::Budget;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The threads to use. Far more than the processors would only be slow to start and to stop.
pub fn threads(budget: &Budget) -> usize {
    static MOST: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| 4 * Budget::default().threads);
    budget.threads.clamp(1, *MOST)
}

/// Runs `task` on each of `0..count`, and gives the results in that order. Each thread has one of `scratches`.
pub fn map<S: Send, T: Send>(scratches: &mut [S], count: usize, task: impl Fn(&mut S, usize) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let work = |scratch: &mut S| {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.take_while(|&index| index < count).map(|index| (index, task(scratch, index))).collect::<Vec<_>>()
    };
    let Some((own, others)) = scratches.split_first_mut() else { return Vec::new() };
    let mut results = std::thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |scratch| std::thread::Builder::new().spawn_scoped(scope, || work(scratch)).ok();
        let threads: Vec<_> = others.iter_mut().take(count.saturating_sub(1)).filter_map(spawn).collect();
        let mut results = work(own);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_unstable_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
