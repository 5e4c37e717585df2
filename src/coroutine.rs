//! Long computations that pause, written as `async fn`s. There is no runtime: the owner polls them, on any thread.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

/// The work between two pauses: about 10 ms, which leaves room for work that is slow or cannot pause.
pub(crate) const STEP_WORK: u64 = 150_000;

/// Counts a computation's work, and pauses it after each step's worth.
#[derive(Default)]
pub(crate) struct Meter {
    work: AtomicU64,
    pause_at: AtomicU64,
}

impl Meter {
    pub(crate) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(crate) async fn spend(&self, work: u64) {
        let total = self.work.fetch_add(work, Relaxed) + work;
        poll_fn(|_| if total < self.pause_at.load(Relaxed) { Poll::Ready(()) } else { Poll::Pending }).await;
    }
}

/// A computation that runs a step at a time. Its result does not depend on when the steps are taken.
pub(crate) struct Coroutine<F: Future + ?Sized> {
    future: Pin<Box<F>>,
    meter: Arc<Meter>,
    /// There is one once it has finished.
    pub result: Option<F::Output>,
}

impl<F: Future + ?Sized> Coroutine<F> {
    /// Nothing runs before the first step.
    pub(crate) fn new(start: impl FnOnce(Arc<Meter>) -> Pin<Box<F>>) -> Self {
        let meter = Arc::<Meter>::default();
        Self { future: start(meter.clone()), meter, result: None }
    }

    pub(crate) fn step(&mut self) {
        self.step_by(STEP_WORK);
    }

    /// Runs to the first pause after so much more `work`.
    pub(crate) fn step_by(&mut self, work: u64) {
        self.meter.pause_at.store(self.work() + work, Relaxed);
        if self.result.is_none()
            && let Poll::Ready(result) = self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        {
            self.result = Some(result);
        }
    }

    pub(crate) fn work(&self) -> u64 {
        self.meter.work()
    }

    /// Takes all the steps that are left.
    pub(crate) fn finish(mut self) -> F::Output {
        loop {
            match self.result {
                Some(result) => return result,
                None => self.step(),
            }
        }
    }
}
