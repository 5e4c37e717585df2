//! Ctrl-C. It ends the process at once, unless the running work has something to show or to keep.

use shapesh::budget::Cancel;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

pub const STATUS: u8 = 130;

/// What Ctrl-C does.
#[derive(Clone, Copy)]
pub enum Response {
    Exit,
    /// Asks the work to stop. A second Ctrl-C exits.
    Finish,
    /// Asks the work to stop, however often it comes.
    Stay,
}

static RESPONSE: AtomicU8 = AtomicU8::new(Response::Exit as u8);

pub fn listen(cancel: Cancel) {
    // Without a handler Ctrl-C still ends the process, so the command goes on if none can be had.
    let _ = ctrlc::set_handler(move || {
        let response = RESPONSE.load(SeqCst);
        if response == Response::Exit as u8 || (response == Response::Finish as u8 && cancel.is_raised()) {
            std::process::exit(STATUS.into());
        }
        cancel.raise();
    });
}

/// Runs `work`, which must watch the budget's `Cancel`.
pub fn during<T>(response: Response, work: impl FnOnce() -> T) -> T {
    let before = RESPONSE.swap(response as u8, SeqCst);
    let result = work();
    RESPONSE.store(before, SeqCst);
    result
}
