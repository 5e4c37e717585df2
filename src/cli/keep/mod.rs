//! `solve --keep`: a file that always holds the best recipe so far.

mod held;
mod text;

use super::args::Charts;
use super::batch::Input;
use super::context::Context;
use super::failure::Failure;
use super::shapes::all_goals;
use super::{files, progress};
use crate::engine::{Answer, Engine, Job, Progress, Question};
use crate::input::Entry;
use crate::lang::{Disk, Replace};
use crate::search::{Solution, Work};
use held::Held;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

/// How often the work is recorded while nothing is gained, so that a search that is killed is not repeated.
const RECORD_EVERY: Duration = Duration::from_secs(10);
/// A save that takes longer, as of a huge recipe, is followed by `PAUSE_TIMES` as long without one.
const SLOW_SAVE: Duration = Duration::from_millis(200);
const PAUSE_TIMES: u32 = 4;

/// `input` again, if it has just one shape.
pub(super) fn only_shape(context: &Context, input: Input) -> Result<Input, Failure> {
    match <[_; 1]>::try_from(all_goals(context, input)?) {
        Ok([goal]) => Ok(Input::of_arguments(vec![Entry::shape(goal.shape)])),
        Err(all) => {
            let count = all.len();
            Err(Failure::Usage(format!("--keep is for one shape, not {count}; solve each with a file of its own")))
        }
    }
}

/// Refuses a place where the recipe would not last.
pub(super) fn check_place(path: &Path, charts: &Charts) -> Result<(), Failure> {
    let place = |path: &Path| std::path::absolute(files::identity(path)).ok();
    if files::is_output(path) {
        return Err(Failure::Usage("--keep needs a file of its own, and the output goes there too".into()));
    } else if charts.svg.as_deref().is_some_and(|chart| place(chart) == place(path)) {
        return Err(Failure::Usage("--keep needs a file of its own, and --svg names the same one".into()));
    }
    Disk::check_rewritable(path).map_err(files::unwritable(path))
}

/// Gives the answer, its job, and whether the file has it in the end.
pub(super) fn solve(
    context: &Context,
    engine: &Engine,
    question: Question,
    path: &Path,
) -> Result<(Answer, Job, Result<(), Failure>), Failure> {
    let mut file = KeptFile { context, question: question.clone(), path, bytes: Vec::new(), held: None, recorded: 0 };
    file.refresh()?;
    let show = progress::of_search(&context.settings);
    let mut job = match &file.held {
        Some(held) => engine.resume(question, held.solution.recipe.clone(), held.work),
        None => engine.solve(question),
    };
    let (mut saved, mut ended, mut pause, mut has_failed) = (None, Instant::now(), Duration::ZERO, false);
    let answer = job.run_with(|job| {
        show(job);
        let progress = Some(job.progress()).filter(Progress::has_result);
        if ended.elapsed() < if progress == saved || has_failed { RECORD_EVERY } else { pause } {
            return;
        }
        let started = Instant::now();
        // A full disk must not end an hour's search. The last save tells the cause.
        let has_succeeded = file.save(&job.answer()).is_ok();
        if !has_succeeded && !has_failed {
            context.console.warning(&format!("{} cannot be renewed for now; the search goes on", files::name(path)));
        }
        pause = Some(started.elapsed()).filter(|&took| took > SLOW_SAVE).unwrap_or_default() * PAUSE_TIMES;
        (saved, ended, has_failed) = (progress, Instant::now(), !has_succeeded);
    });
    drop(show);
    let kept = file.save(&answer).inspect(|()| file.remark(&answer));
    Ok((answer, job, kept))
}

struct KeptFile<'a> {
    context: &'a Context,
    question: Question,
    path: &'a Path,
    /// The file as it was last read or written, and what that holds.
    bytes: Vec<u8>,
    held: Option<Held>,
    /// How much of this search's work the file has counted.
    recorded: Work,
}

impl KeptFile<'_> {
    /// Reads the file again if it has changed: an editor or another search may have put a better recipe there.
    fn refresh(&mut self) -> Result<(), Failure> {
        let bytes = match std::fs::read(Disk::expanded(self.path)) {
            Err(error) if error.kind() == ErrorKind::NotFound => io::Result::Ok(Vec::new()),
            read => read,
        };
        let bytes = bytes.map_err(files::unreadable(self.path))?;
        if bytes != self.bytes {
            self.held = Held::read(self.context, self.path, &bytes, &self.question)?;
            self.bytes = bytes;
        }
        Ok(())
    }

    fn save(&mut self, answer: &Answer) -> Result<(), Failure> {
        let Some(found) = answer.solution() else { return Ok(()) };
        self.refresh()?;
        let held = Held::after(self.held.as_ref(), found, answer.work() - self.recorded);
        let has_returns = self.bytes.windows(2).any(|pair| pair == b"\r\n");
        let text = if has_returns { held.text().replace('\n', "\r\n") } else { held.text() };
        if text.as_bytes() != self.bytes {
            files::write(self.path, &text, Replace::Always)?;
        }
        (self.bytes, self.held, self.recorded) = (text.into(), Some(held), answer.work());
        Ok(())
    }

    /// Says where the file differs from the answer.
    fn remark(&self, answer: &Answer) {
        let (name, kept) = (files::name(self.path), self.held.as_ref().map(|held| &held.solution));
        self.context.console.note(&match answer.solution().zip(kept) {
            None => format!("there is no recipe, so {name} is not written"),
            Some((found, kept)) if kept.length() < found.length() => {
                format!("{name} has gained a shorter recipe meanwhile, and keeps it")
            }
            Some((found, &Solution { lower_bound, .. })) if lower_bound > found.lower_bound => format!(
                "{name} keeps its claim of a lower bound of {lower_bound}, which this search has not proven; \
                 `check --prove` tests it"
            ),
            Some(_) => return,
        });
    }
}
