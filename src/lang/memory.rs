//! Counts the memory that values and the stack hold, so that a script meets a limit before the machine does.

use super::error::{Result, ScriptError};
use super::limits;
use std::cell::Cell;

thread_local! {
    // Values never leave their thread, and an `Rc` cannot be told of a session when it drops.
    static HELD: Cell<usize> = const { Cell::new(0) };
    /// What the host allows the values, and the stack too.
    static ALLOWED: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// What an `Rc` and an allocation or two cost beyond their contents.
pub(super) const OVERHEAD: usize = 96;

pub(super) fn allow(bytes: usize) {
    ALLOWED.set(bytes / 2);
}

/// Bytes that count as held until this drops.
#[derive(Debug, Default)]
pub(crate) struct Charge(usize);

impl Charge {
    #[inline]
    pub(crate) fn new(bytes: usize) -> Self {
        HELD.set(HELD.get() + bytes);
        Self(bytes)
    }

    pub(crate) fn add(&mut self, bytes: usize) {
        self.set(self.0 + bytes);
    }

    #[inline]
    pub(crate) fn set(&mut self, bytes: usize) {
        HELD.set(HELD.get() - self.0 + bytes);
        self.0 = bytes;
    }
}

impl Clone for Charge {
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl Drop for Charge {
    #[inline]
    fn drop(&mut self) {
        HELD.set(HELD.get() - self.0);
    }
}

#[inline]
pub(super) fn check() -> Result<()> {
    match limits::VALUE_BYTES.min(ALLOWED.get()) {
        most if HELD.get() > most => Err(ScriptError::past_limit("the values take too much memory", most, "bytes")),
        _ => Ok(()),
    }
}

#[cfg(test)]
pub(super) fn held() -> usize {
    HELD.get()
}

/// Whether the values take no more than half of what they may.
pub(super) fn is_plentiful() -> bool {
    HELD.get() <= limits::VALUE_BYTES.min(ALLOWED.get()) / 2
}

/// Runs `work` with `bytes` of stack, which is a few megabytes at most.
#[cfg(not(target_family = "wasm"))]
#[inline]
pub(super) fn with_stack<T>(bytes: usize, work: impl FnOnce() -> T) -> Result<T> {
    const SEGMENT: usize = 8 << 20;
    thread_local!(static GROWN: Cell<usize> = const { Cell::new(0) });
    if stacker::remaining_stack().is_some_and(|left| left >= bytes) {
        return Ok(work());
    }
    let grown = GROWN.get();
    if grown + SEGMENT > ALLOWED.get() {
        return Err(ScriptError::new("there is not enough memory to nest this deeply"));
    }
    GROWN.set(grown + SEGMENT);
    let result = stacker::grow(SEGMENT, work);
    GROWN.set(grown);
    Ok(result)
}

/// WebAssembly's call stack is the engine's own, and cannot grow.
#[cfg(target_family = "wasm")]
pub(super) fn with_stack<T>(_bytes: usize, work: impl FnOnce() -> T) -> Result<T> {
    Ok(work())
}
