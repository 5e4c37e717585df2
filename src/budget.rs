//! How much a search may spend, and how it is stopped.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// A flag that asks running work to stop, from any thread. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Asks the work to stop with the best that it has.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets work run again.
    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether work has been asked to stop.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The time since some fixed moment. The library reads the time in no other way, so a host can supply its own.
pub(crate) type Clock = fn() -> Duration;

fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}

/// The work that one core does in about a second.
const WORK_PER_SECOND: u64 = 20_000_000;
/// Deciding a shape and building its first recipe count no work, so each look at a deadline stands for this much.
const WORK_PER_LOOK: u64 = 1000;

thread_local! {
    /// The work that this thread has counted, and whether it is counting.
    static COUNTED: Cell<(u64, bool)> = const { Cell::new((0, true)) };
    /// How often this thread has looked at a deadline.
    static LOOKS: Cell<u64> = const { Cell::new(0) };
}

/// Moves this thread's `work_clock` on.
pub(crate) fn count(work: u64) {
    COUNTED.with(|counted| counted.update(|(sum, counts)| (if counts { sum + work } else { sum }, counts)));
}

pub(crate) fn counted_work() -> u64 {
    COUNTED.get().0
}

/// A clock that runs by `counted_work`, so that its deadlines pass at the same point on every machine.
pub(crate) fn work_clock() -> Duration {
    time_of(counted_work())
}

/// How long `work` takes by `work_clock`.
pub(crate) fn time_of(work: u64) -> Duration {
    Duration::from_nanos(work.saturating_mul(1_000_000_000 / WORK_PER_SECOND))
}

/// The inverse of `time_of`.
pub(crate) fn work_of(time: Duration) -> u64 {
    (time.as_secs_f64() * WORK_PER_SECOND as f64) as u64
}

/// `work`, with the caller's count standing still on whichever thread runs it. How threads share a task out
/// differs from run to run, and must not move `work_clock`.
pub(crate) fn uncounted<T>(work: impl Fn() -> T + Sync) -> impl Fn() -> T + Sync {
    let frozen = (COUNTED.get().0, false);
    move || {
        let own = COUNTED.replace(frozen);
        let result = work();
        COUNTED.set(own);
        result
    }
}

pub(crate) fn cores() -> usize {
    // Asking the system reads several files.
    static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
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
            time: Self::USUAL_TIME,
            threads: cores(),
            memory_bytes: 2_000_000_000,
            cancel: Cancel::default(),
            clock: system_clock,
        }
    }
}

impl Budget {
    pub(crate) const USUAL_TIME: Duration = Duration::from_secs(5);

    /// Starts the clock.
    pub(crate) fn deadline(&self) -> Deadline {
        Deadline { end: None, last_look: u64::MAX, cancel: self.cancel.clone(), clock: self.clock }.renewed(self.time)
    }
}

/// A moment at which to stop, unless cancelled before.
#[derive(Clone, Debug)]
pub(crate) struct Deadline {
    /// `None` is further off than the clock can count.
    end: Option<Duration>,
    /// It also passes when `LOOKS` gets here.
    last_look: u64,
    cancel: Cancel,
    clock: Clock,
}

/// A deadline that is known to have passed without a look at the clock.
pub(crate) static AT_ONCE: LazyLock<Deadline> = LazyLock::new(Deadline::passed);

impl Deadline {
    pub(crate) fn never() -> Self {
        Self { end: None, last_look: u64::MAX, cancel: Cancel::default(), clock: || Duration::ZERO }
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
        count(WORK_PER_LOOK);
        match self.end {
            _ if LOOKS.replace(LOOKS.get() + 1) >= self.last_look || self.cancel.is_raised() => Duration::ZERO,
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

    /// This deadline, or sooner after so many `looks` at any, which is the same point on every machine.
    /// It is for this thread alone.
    pub(crate) fn within_looks(&self, looks: u64) -> Self {
        Self { last_look: self.last_look.min(LOOKS.get().saturating_add(looks)), ..self.clone() }
    }

    /// This deadline, or `time` from now if that comes first.
    pub(crate) fn within(&self, time: Duration) -> Self {
        self.renewed(time.min(self.remaining()))
    }
}
