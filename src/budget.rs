//! How much a search may spend, and how it is stopped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A flag that asks running work to stop. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// What one question may spend.
#[derive(Clone, Debug)]
pub struct Budget {
    /// Zero asks for the first answer that can be built.
    pub time: Duration,
    pub threads: usize,
    pub memory_bytes: usize,
    pub cancel: Cancel,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(5),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory_bytes: 2_000_000_000,
            cancel: Cancel::default(),
        }
    }
}

impl Budget {
    /// Starts the clock.
    pub fn deadline(&self) -> Deadline {
        Deadline::after(self.time, &self.cancel)
    }
}

/// A moment at which to stop, unless cancelled before.
#[derive(Clone, Debug)]
pub struct Deadline {
    /// `None` is further off than the clock can count.
    end: Option<Instant>,
    cancel: Cancel,
}

impl Deadline {
    pub fn after(time: Duration, cancel: &Cancel) -> Self {
        Self { end: Instant::now().checked_add(time), cancel: cancel.clone() }
    }

    pub fn never() -> Self {
        Self { end: None, cancel: Cancel::default() }
    }

    /// Reads the clock, so hot loops ask only now and then.
    pub fn has_passed(&self) -> bool {
        self.remaining().is_zero()
    }

    pub fn remaining(&self) -> Duration {
        match self.end {
            _ if self.cancel.is_raised() => Duration::ZERO,
            Some(end) => end.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    /// The end of the first of `parts` equal shares of the time that is left.
    pub fn share(&self, parts: u32) -> Self {
        self.within(self.remaining() / parts)
    }

    /// This deadline, or `time` from now if that comes later. Cancelling still stops it.
    pub fn at_least(&self, time: Duration) -> Self {
        Self::after(time.max(self.remaining()), &self.cancel)
    }

    /// This deadline, or `time` from now if that comes first.
    pub fn within(&self, time: Duration) -> Self {
        Self::after(time.min(self.remaining()), &self.cancel)
    }
}
