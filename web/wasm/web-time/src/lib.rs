//! The page's clock, in place of the crate of this name.
//!
//! The planner's solver of linear programs reads the time through that crate, which needs wasm-bindgen. Its tool takes
//! longer to build than the whole page, and nothing else here has a use for it.

use std::ops::Add;
pub use std::time::Duration;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
}

/// The time since the page or the worker started.
pub fn clock() -> Duration {
    Duration::from_secs_f64(milliseconds() / 1000.0)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(clock())
    }

    pub fn elapsed(&self) -> Duration {
        clock().saturating_sub(self.0)
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}
