//! A line on standard error that tells how long work is going.

use crate::engine::{Job, Progress, Settings};
use crate::render;
use crate::search;
use crate::text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

/// Work that ends sooner shows nothing, so that quick answers do not flicker.
const REDRAW_EVERY: Duration = Duration::from_millis(200);

/// Shows the latest text with a running clock on a terminal, until it is dropped.
pub(super) struct Status(Option<(ProgressBar, Sender<()>, JoinHandle<()>)>);

impl Status {
    pub(super) fn new(text: &'static str) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        // The cursor rests at the left, so that an echoed `^C` cannot wrap.
        let style = ProgressStyle::with_template("{elapsed}  {wide_msg}\r").expect("the template is well formed");
        let bar = ProgressBar::hidden().with_style(style).with_message(text);
        let (shown, (running, ended)) = (bar.clone(), mpsc::channel());
        let ticker = thread::Builder::new().spawn(move || {
            while ended.recv_timeout(REDRAW_EVERY) == Err(RecvTimeoutError::Timeout) {
                if shown.is_hidden() {
                    shown.set_draw_target(ProgressDrawTarget::stderr());
                }
                shown.tick();
            }
            shown.finish_and_clear();
        });
        Self(ticker.ok().map(|ticker| (bar, running, ticker)))
    }

    pub(super) fn set(&self, text: impl FnOnce() -> String) {
        if let Some((bar, ..)) = &self.0 {
            bar.set_message(text());
        }
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        if let Some((_, running, ticker)) = self.0.take() {
            drop(running);
            let _ = ticker.join();
        }
    }
}

/// As `of_job`, but shows nothing if `settings` allow no search.
pub(super) fn of_search(settings: &Settings) -> impl Fn(&Job) + use<> {
    let watch = (!settings.is_at_once()).then(of_job);
    move |job| watch.iter().for_each(|watch| watch(job))
}

/// Shows how far a job has come, for as long as the result lives.
pub(super) fn of_job() -> impl Fn(&Job) {
    let status = Status::new("searching (Ctrl-C stops)");
    move |job| {
        status.set(|| match job.progress() {
            Progress::Solving(search::Progress { length, lower_bound }) => {
                let best = length.map_or("no recipe yet".into(), |length| format!("best {}", counted(length, "step")));
                format!("searching: {best}, at least {lower_bound} needed (Ctrl-C stops)")
            }
            Progress::Planning { objective, cost, .. } => {
                format!("planning: best {} (Ctrl-C stops)", objective.with_unit(cost))
            }
            Progress::LayingOut(status) => format!("laying out: {} (Ctrl-C stops)", render::layout_status(status)),
            Progress::Other => "planning (Ctrl-C stops)".into(),
        });
    }
}
