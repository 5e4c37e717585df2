//! Ctrl-C, and the signals that ask a process to end. Each ends it at once, unless the running work has something to
//! show or to keep.

use crate::budget::Cancel;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};
use std::time::{Duration, Instant};

pub(super) const STATUS: u8 = 130;

/// `timeout` and other wrappers deliver one signal twice, and the second must not cost the best recipe so far.
const SAME_PRESS: Duration = Duration::from_millis(500);

/// What a signal does.
#[derive(Clone, Copy)]
pub(super) enum Response {
    Exit,
    /// Asks the work to stop. A second signal exits.
    Finish,
    /// As `Finish`, but Ctrl-C only asks, however often it comes.
    Stay,
    /// As `Exit`, but Ctrl-C only asks.
    Idle,
}

static RESPONSE: AtomicU8 = AtomicU8::new(Response::Exit as u8);
/// The first signal other than Ctrl-C's.
static ENDING: OnceLock<i32> = OnceLock::new();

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

struct Listener {
    cancel: Cancel,
    asked: Option<Instant>,
}

impl Listener {
    /// Asks the work to stop, or gives false if the process is to end now.
    fn waits(&mut self, is_ctrl_c: bool) -> bool {
        let is = |response: Response| RESPONSE.load(SeqCst) == response as u8;
        if !(is_ctrl_c && (is(Response::Stay) || is(Response::Idle))) {
            let is_busy = is(Response::Finish) || is(Response::Stay);
            if !self.asked.map_or(is_busy, |asked| asked.elapsed() <= SAME_PRESS) {
                return false;
            }
            self.asked.get_or_insert_with(Instant::now);
        }
        self.cancel.raise();
        true
    }
}

#[cfg(unix)]
pub(super) use unix::{before_dying, die_if_asked, listen};

#[cfg(unix)]
mod unix {
    use super::{Cancel, Duration, ENDING, Listener, OnceLock, STATUS};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use std::thread;

    /// How long the work has to finish. It may be stuck on a pipe that nobody reads.
    const GRACE: Duration = Duration::from_secs(20);

    static CLEAN_UP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

    pub(in crate::cli) fn listen(cancel: Cancel) {
        let heeded = [SIGINT, SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(|&signal| !is_ignored(signal));
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let (handle, mut listener) = (signals.handle(), Listener { cancel, asked: None });
        let respond = move |signal| match signal {
            SIGINT if listener.waits(true) => {}
            SIGINT => std::process::exit(STATUS.into()),
            SIGQUIT => die(signal),
            _ => {
                // The work may end as soon as it is asked to, and must then find the signal.
                ENDING.get_or_init(|| signal);
                if !listener.waits(false) {
                    die(signal);
                }
                let _ = thread::Builder::new().spawn(move || (thread::sleep(GRACE), die(signal)));
            }
        };
        // With no thread to hear them, the signals keep their usual effect.
        if thread::Builder::new().spawn(move || signals.forever().for_each(respond)).is_ok() {
            heeded.for_each(|signal| _ = handle.add_signal(signal));
        }
    }

    /// A parent may have chosen that, as `nohup` does, and a shell for a job in the background.
    fn is_ignored(signal: libc::c_int) -> bool {
        // SAFETY: `sigaction` is plain data, which the call only fills in.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
        }
    }

    pub(in crate::cli) fn before_dying(clean_up: impl Fn() + Send + Sync + 'static) {
        let _ = CLEAN_UP.set(Box::new(clean_up));
    }

    /// Ends by the signal that was put off, so that the parent sees what it sent.
    pub(in crate::cli) fn die_if_asked() {
        ENDING.get().inspect(|&&signal| die(signal));
    }

    fn die(signal: libc::c_int) {
        CLEAN_UP.get().inspect(|clean_up| clean_up());
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

#[cfg(not(unix))]
pub(super) fn listen(cancel: Cancel) {
    let mut listener = Listener { cancel, asked: None };
    let _ = ctrlc::try_set_handler(move || {
        if !listener.waits(true) {
            std::process::exit(STATUS.into());
        }
    });
}

#[cfg(not(unix))]
pub(super) fn die_if_asked() {}
