//! A line on standard error that tells how long work is going.

use super::console::{columns, write_error};
use shapesh::solve::Progress;
use shapesh::text::counted;
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// Work that ends sooner shows nothing, so that quick answers do not flicker.
const QUIET: Duration = Duration::from_millis(200);
const REDRAW_EVERY: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(5);

/// Shows the latest text with a running clock, until it is dropped.
pub struct Status(Option<(Sender<String>, JoinHandle<()>)>);

impl Status {
    /// One line that is redrawn in place and then erased, if standard error is a terminal.
    pub fn on_terminal(text: &str) -> Self {
        if io::stderr().is_terminal() { Self::start(text, redraw) } else { Self(None) }
    }

    /// As `on_terminal`, but elsewhere a line every few seconds.
    pub fn anywhere(text: &str) -> Self {
        Self::start(text, if io::stderr().is_terminal() { redraw } else { log })
    }

    fn start(text: &str, show: fn(Feed)) -> Self {
        let (sender, updates) = mpsc::channel();
        let feed = Feed { updates, text: text.into(), started: Instant::now() };
        Self(thread::Builder::new().spawn(move || show(feed)).ok().map(|painter| (sender, painter)))
    }

    pub fn set(&self, text: impl FnOnce() -> String) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(text());
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.0.take() {
            drop(sender);
            let _ = painter.join();
        }
    }
}

struct Feed {
    updates: Receiver<String>,
    text: String,
    started: Instant,
}

impl Feed {
    /// The line to show when `wait` has passed, or `None` as soon as the work ends.
    fn after(&mut self, wait: Duration) -> Option<String> {
        let due = Instant::now() + wait;
        loop {
            match self.updates.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(text) => self.text = text,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    return Some(format!("{:.1} s  {}", self.started.elapsed().as_secs_f64(), self.text));
                }
            }
        }
    }
}

/// Uses only spaces and carriage returns, which every terminal knows.
fn redraw(mut feed: Feed) {
    let room = || columns(terminal_size::terminal_size_of(io::stderr())).saturating_sub(1);
    let mut shown = false;
    while let Some(line) = feed.after(if shown { REDRAW_EVERY } else { QUIET }) {
        // The cursor rests at the left, so that an echoed `^C` cannot wrap.
        write_error(&format!("{line:room$.room$}\r", room = room()));
        shown = true;
    }
    if shown {
        write_error(&format!("\r{:room$}\r", "", room = room()));
    }
}

fn log(mut feed: Feed) {
    while let Some(line) = feed.after(LOG_EVERY) {
        write_error(&(line + "\n"));
    }
}

/// Shows the bounds of a search for as long as the result lives.
pub fn of_search() -> impl Fn(Progress) + Sync {
    let status = Status::on_terminal("searching (Ctrl-C stops)");
    move |Progress { length, lower_bound }| {
        status.set(|| {
            let best = length.map_or("no recipe yet".into(), |length| format!("best {}", counted(length, "step")));
            format!("searching: {best}, at least {lower_bound} needed (Ctrl-C stops)")
        });
    }
}
