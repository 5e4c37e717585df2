//! Ctrl-C. It ends the process at once, unless the running work has something to show or to keep.

use crate::budget::Cancel;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::{Duration, Instant};

pub(super) const STATUS: u8 = 130;

/// `timeout` and other wrappers deliver one interrupt twice, and the second must not cost the best recipe so far.
const SAME_PRESS: Duration = Duration::from_millis(500);

/// What Ctrl-C does.
#[derive(Clone, Copy)]
pub(super) enum Response {
    Exit,
    /// Asks the work to stop. A second Ctrl-C exits.
    Finish,
    /// Asks the work to stop, however often it comes.
    Stay,
}

static RESPONSE: AtomicU8 = AtomicU8::new(Response::Exit as u8);

pub(super) fn listen(cancel: Cancel) {
    let mut asked: Option<Instant> = None;
    // No handler is set where the parent has chosen to ignore Ctrl-C, as a shell does for a job in the background.
    let _ = ctrlc::try_set_handler(move || {
        let response = RESPONSE.load(SeqCst);
        let exits = match asked {
            _ if response == Response::Stay as u8 => false,
            Some(asked) => asked.elapsed() > SAME_PRESS,
            None => response == Response::Exit as u8,
        };
        if exits {
            std::process::exit(STATUS.into());
        }
        asked.get_or_insert_with(Instant::now);
        cancel.raise();
    });
}

/// Runs `work`, which must watch the budget's `Cancel`.
pub(super) fn during<T>(response: Response, work: impl FnOnce() -> T) -> T {
    let before = RESPONSE.swap(response as u8, SeqCst);
    let result = work();
    RESPONSE.store(before, SeqCst);
    result
}
