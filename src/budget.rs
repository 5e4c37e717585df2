//! How much a search may spend, and how it is stopped.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// A flag that asks running work to stop. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    #[inline]
    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The time since some fixed moment. The library reads the time in no other way, so a host can supply its own.
pub(crate) type Clock = fn() -> Duration;

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// What one question may spend.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    /// Zero asks for the first answer that can be built.
    pub time: Duration,
    pub threads: usize,
    pub memory_bytes: usize,
    pub cancel: Cancel,
    pub clock: Clock,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(5),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            memory_bytes: 2_000_000_000,
            cancel: Cancel::default(),
            clock: system_clock,
        }
    }
}

impl Budget {
    /// Starts the clock.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline { end: None, cancel: self.cancel.clone(), clock: self.clock }.renewed(self.time)
    }
}

/// A moment at which to stop, unless cancelled before.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    /// `None` is further off than the clock can count.
    end: Option<Duration>,
    cancel: Cancel,
    clock: Clock,
}

impl Deadline {
    pub(crate) fn never() -> Self {
        Self { end: None, cancel: Cancel::default(), clock: || Duration::ZERO }
    }

    pub(crate) fn passed() -> Self {
        Self { end: Some(Duration::ZERO), ..Self::never() }
    }

    fn renewed(&self, time: Duration) -> Self {
        Self { end: (self.clock)().checked_add(time), ..self.clone() }
    }

    /// Reads the clock, so hot loops ask only now and then.
    pub(crate) fn has_passed(&self) -> bool {
        self.remaining().is_zero()
    }

    pub(crate) fn remaining(&self) -> Duration {
        match self.end {
            _ if self.cancel.is_raised() => Duration::ZERO,
            Some(end) => end.saturating_sub((self.clock)()),
            None => Duration::MAX,
        }
    }

    /// The end of the first of `parts` equal shares of the time that is left.
    pub(crate) fn share(&self, parts: u32) -> Self {
        self.within(self.remaining() / parts)
    }

    /// This deadline, or `time` from now if that comes later. Cancelling still stops it.
    pub(crate) fn at_least(&self, time: Duration) -> Self {
        self.renewed(time.max(self.remaining()))
    }

    /// This deadline, or `time` from now if that comes first.
    pub(crate) fn within(&self, time: Duration) -> Self {
        self.renewed(time.min(self.remaining()))
    }
}
