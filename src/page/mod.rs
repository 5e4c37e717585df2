//! What the web page asks of the engine, as JSON in and JSON out.

mod found;
mod protocol;
mod shell;
mod view;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use protocol::typescript;

use crate::engine::{Answer, Engine, Error, Job, Note, Outcome, Progress};
use crate::render;
use crate::shape::Shape;
use protocol::{Asked, Fallible, Notice, Reply, Request, Resolved};
use serde_json::json;
use shell::Shell;
use std::time::Duration;
use view::{Options, ShapeView, View};

/// What a search, or the values of a script, may hold. A phone's browser allows little more.
const MEMORY_BYTES: usize = 400_000_000;

/// The library's side of the web page: one search and one shell, on one thread.
///
/// ```
/// let mut page = shapesh::Page::new(|| std::time::Duration::ZERO);
/// let reply = page.answer(br#"{"do": "read", "code": "{CuRr----}", "board": [4, 4]}"#, &|_| ());
/// assert!(reply.contains(r#""structure":"SS--""#));
/// ```
pub struct Page {
    engine: Engine,
    job: Option<Job>,
    shell: Shell,
}

impl Page {
    /// `clock` gives the time since any fixed moment.
    pub fn new(clock: fn() -> Duration) -> Self {
        let engine = || Engine { most_threads: 1, memory_bytes: MEMORY_BYTES, clock, ..Engine::default() };
        Self { engine: engine(), job: None, shell: Shell::new(engine()) }
    }

    /// Gives a `Reply`, or `{"error": "…"}`. A script or a layout sends each `Notice` to `send` at once.
    pub fn answer(&mut self, request: &[u8], send: &dyn Fn(&str)) -> String {
        let mut reply =
            || -> Fallible<_> { Ok(serde_json::to_string(&self.reply(serde_json::from_slice(request)?, send)?)?) };
        reply().unwrap_or_else(|error| json!({"error": error.to_string()}).to_string())
    }

    fn reply(&mut self, request: Request, send: &dyn Fn(&str)) -> Fallible<Reply> {
        let engine = &self.engine;
        let shown = |question: Asked, found: String| -> Fallible<Answer> {
            Ok(engine.answer(question.question()?, found::read(&found)?))
        };
        Ok(match request {
            Request::Options { board } => Reply::Options(Options::new(board)),
            Request::Resolve { settings, plans } => Reply::Resolve(Resolved::new(&settings, plans)),
            Request::Read { code, board } => Reply::Read(ShapeView::new(&Shape::parse(code.trim(), board)?)),
            Request::Judge { question } => {
                let answer = engine.craftable(question.question()?.at_once());
                let on_four_layers =
                    if let Some(Note::OnFourLayers(other)) = answer.note() { Some(other) } else { None };
                Reply::Judge { verdict: View::of_answer(&answer), on_four_layers }
            }
            Request::Story { question } => Reply::Story(View::of_answer(&engine.why(question.question()?))),
            Request::Start { question } => Reply::Start(self.start(&question)?),
            Request::Advance { unlimited } => {
                let job = self.job()?;
                if unlimited {
                    job.lift_budget();
                }
                let (before, going) = (job.progress(), job.step());
                Reply::Advance { gained: job.progress() != before, going, over: job.is_over() }
            }
            Request::Offer { found } => Reply::Offer(self.job()?.offer(found::read(&found)?)?),
            Request::Best {} => Reply::Best(View::of_answer(&self.job()?.answer())),
            Request::Chart { question, found } => {
                Reply::Chart(render::answer_svg(&shown(question, found)?).unwrap_or_default())
            }
            Request::Blueprint { question, found } => {
                let mut last = None;
                let answer = engine.export(shown(question, found)?).run_with(|job| {
                    if let Progress::LayingOut(now) = job.progress()
                        && last.replace(now) != Some(now)
                    {
                        send(&Notice::Status(render::layout_status(now)).text());
                    }
                });
                let export = answer.export()?;
                Reply::Blueprint { string: export.string.clone(), summary: render::blueprint_note(export) }
            }
            Request::Run { text, example } => self.shell.run(text, example, send)?,
            Request::Restore { values, files, show } => {
                self.shell.restore(values.as_deref(), files, show.as_deref())?
            }
            Request::Highlight { text, board } => shell::highlight(&text, board),
            Request::Complete { line } => shell::complete(&line),
        })
    }

    /// Replaces the search. Gives the reason if there is nothing to search for.
    fn start(&mut self, asked: &Asked) -> Fallible<Option<View>> {
        self.job = None;
        let (engine, question) = (&self.engine, asked.question()?);
        let job = match if asked.plans { engine.plan(question) } else { Ok(engine.solve(question)) } {
            Err(Error::NeedsHeight(_, boards)) => return Ok(Some(View::Choice { boards })),
            job => job?,
        };
        let verdict =
            job.is_over().then(|| job.answer()).filter(|answer| matches!(answer.outcome, Outcome::Verdict(_)));
        self.job = verdict.is_none().then_some(job);
        Ok(verdict.as_ref().map(View::of_answer))
    }

    fn job(&mut self) -> Fallible<&mut Job> {
        Ok(self.job.as_mut().ok_or("no search has been started")?)
    }
}

#[cfg(test)]
mod tests;
