//! Ctrl-C, and the signals that ask a process to end. Each ends it at once, unless the running work has something to
//! show or to keep.

use crate::budget::Cancel;
#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// The exit status after Ctrl-C.
pub(super) const STATUS: u8 = 130;

/// `timeout` and other wrappers deliver one signal twice, and the second must not cost the best recipe so far.
const SAME_PRESS: Duration = Duration::from_millis(500);

/// What a signal does.
#[derive(Clone, Copy)]
pub(super) enum Response {
    Exit,
    /// Asks the work to stop. A second signal exits.
    Finish,
    /// Ctrl-C asks the work to stop, however often it comes. Other signals ask once, and then exit.
    Stay,
    /// Ctrl-C asks the work to stop, and other signals exit at once.
    Idle,
}

static RESPONSE: AtomicU8 = AtomicU8::new(Response::Exit as u8);
/// When a signal that may end the process first asked the work to stop.
static ASKED: OnceLock<Instant> = OnceLock::new();
/// The first signal other than Ctrl-C's.
static ENDING: OnceLock<i32> = OnceLock::new();
/// What to do before a signal ends the process.
#[cfg(unix)]
pub(super) static CLEAN_UP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Runs `work`, which must watch the budget's `Cancel`.
pub(super) fn during<T>(response: Response, work: impl FnOnce() -> T) -> T {
    let before = RESPONSE.swap(response as u8, SeqCst);
    let result = work();
    RESPONSE.store(before, SeqCst);
    result
}

/// Whether a signal has asked the process to end, and not only its work.
pub(super) fn must_end() -> bool {
    ENDING.get().is_some()
}

fn response_is(response: Response) -> bool {
    RESPONSE.load(SeqCst) == response as u8
}

/// Whether the work may finish after a signal that has just come.
fn may_finish() -> bool {
    let is_busy = response_is(Response::Finish) || response_is(Response::Stay);
    (is_busy || ASKED.get().is_some()) && ASKED.get_or_init(Instant::now).elapsed() <= SAME_PRESS
}

fn on_ctrl_c(cancel: &Cancel) {
    if !(response_is(Response::Stay) || response_is(Response::Idle) || may_finish()) {
        std::process::exit(STATUS.into());
    }
    cancel.raise();
}

#[cfg(not(unix))]
pub(super) fn listen(cancel: Cancel) {
    let _ = ctrlc::try_set_handler(move || on_ctrl_c(&cancel));
}

#[cfg(unix)]
pub(super) fn listen(cancel: Cancel) {
    use std::thread;
    /// How long the work has to finish. It may be stuck on a pipe that nobody reads.
    const GRACE: Duration = Duration::from_secs(20);

    let Ok(mut signals) = signal_hook::iterator::Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let respond = move |signal| match signal {
        SIGINT => on_ctrl_c(&cancel),
        SIGTERM | SIGHUP if may_finish() => {
            // The work may end as soon as it is asked to, and must then find the signal.
            ENDING.get_or_init(|| signal);
            cancel.raise();
            let _ = thread::Builder::new().spawn(move || (thread::sleep(GRACE), die(signal)));
        }
        _ => die(signal),
    };
    // With no thread to hear them, the signals keep their usual effect.
    if thread::Builder::new().spawn(move || signals.forever().for_each(respond)).is_ok() {
        let heeded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
        heeded.for_each(|signal| _ = handle.add_signal(signal));
    }
}

/// Whether the parent has set `signal` to be ignored, as `nohup` does, and a shell for a job in the background.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use nix::libc;
    // SAFETY: `sigaction` is plain data, which the call only fills in. Neither signal-hook nor nix has this query.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Ends by the signal that was put off, so that the parent sees what it sent.
pub(super) fn die_if_asked() {
    #[cfg(unix)]
    ENDING.get().inspect(|&&signal| die(signal));
}

#[cfg(unix)]
fn die(signal: i32) {
    CLEAN_UP.get().inspect(|clean_up| clean_up());
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}
