//! Living within the limits that `ulimit` sets.

use crate::budget::Budget;

/// The address space that one more thread is allowed, for its stack and its share of the buffers.
const BYTES_PER_THREAD: usize = 32 << 20;

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process with half a file written.
pub(super) fn survive_file_size() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Lowers the budget to fit `ulimit -v`, which also counts space that is only reserved. Call it before any thread starts.
pub(super) fn fit_memory(budget: &mut Budget) {
    let Some(limit) = address_space() else { return };
    budget.memory_bytes = budget.memory_bytes.min(limit / 2);
    budget.threads = budget.threads.min(limit / BYTES_PER_THREAD).max(1);
    // glibc reserves 64 MB for each thread that allocates, unless it is told to share.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes two integers, and no other thread is in the allocator.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, (1 + (limit >> 31)).min(64) as libc::c_int);
    }
}

#[cfg(unix)]
pub(super) fn address_space() -> Option<usize> {
    use rustix::process::{Resource, getrlimit};
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    usize::try_from(limits.into_iter().flatten().min()?).ok()
}

#[cfg(not(unix))]
pub(super) fn address_space() -> Option<usize> {
    None
}
