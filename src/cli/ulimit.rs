//! Living within the limits that `ulimit` sets.

use crate::engine::Engine;

/// The address space that one more thread is allowed, for its stack and its share of the buffers.
const BYTES_PER_THREAD: usize = 32 << 20;

/// Makes a write past `ulimit -f` fail as on a full disk, where it would end the process with half a file written.
pub(super) fn survive_file_size() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Limits the engine to `ulimit -v`, which also counts space that is only reserved. Call it before any thread starts.
pub(super) fn fit_memory(engine: &mut Engine) {
    let Some(limit) = address_space() else { return };
    engine.memory_bytes = engine.memory_bytes.min(limit / 2);
    engine.most_threads = engine.most_threads.min(limit / BYTES_PER_THREAD).max(1);
    // glibc reserves 64 MB for each thread that allocates, unless it is told to share.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes two integers, and no other thread is in the allocator.
    unsafe {
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, (1 + (limit >> 31)).min(64) as i32);
    }
}

#[cfg(unix)]
pub(super) fn address_space() -> Option<usize> {
    use nix::sys::resource::{RLIM_INFINITY, Resource, getrlimit};
    let limits = [Resource::RLIMIT_AS, Resource::RLIMIT_DATA].into_iter().flat_map(getrlimit);
    usize::try_from(limits.map(|(soft, _)| soft).filter(|&soft| soft != RLIM_INFINITY).min()?).ok()
}

#[cfg(not(unix))]
pub(super) fn address_space() -> Option<usize> {
    None
}
