//! What the web page asks of the engine, as JSON in and JSON out.

mod controls;
mod found;
mod protocol;
mod remedy;
mod shell;
mod transcript;
mod view;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use protocol::typescript;

use crate::engine::{Answer, Engine, Error, Feeds, Job, Note, Outcome, Progress};
use crate::render;
use crate::shape::Shape;
use controls::{Asked, GoalFile, Options, Resolved, ShapeView, settings_of};
use protocol::{Fallible, Reply, Request};
use serde_json::json;
use shell::Shell;
use std::time::Duration;
use view::{BlueprintView, View};

/// What a search, or the values of a script, may hold. A phone's browser allows little more.
const MEMORY_BYTES: usize = 400_000_000;

/// The library's side of the web page: one job and one shell, on one thread.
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

    /// Gives a `Reply`, or `{"error": "…"}`. A script sends each `Notice` to `send` at once.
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
            Request::Starts { question } => Reply::Starts(question.starts()?),
            Request::Goals { text, board } => Reply::Goals(GoalFile::read(&text, board)),
            Request::Judge { question } => {
                let answer = engine.craftable(question.question()?.at_once());
                let on_four_layers =
                    if let Some(Note::OnFourLayers(other)) = answer.note() { Some(other) } else { None };
                Reply::Judge { verdict: View::of_answer(&answer), on_four_layers }
            }
            Request::Remedies { question } => Reply::Remedies(remedy::remedies(engine, &question)),
            Request::Story { question } => Reply::Story(View::of_answer(&engine.why(question.question()?))),
            Request::Start { question } => Reply::Start(self.start(&question)?),
            Request::Advance { unlimited } => {
                let job = self.job()?;
                if unlimited {
                    job.lift_budget();
                }
                let (before, going) = (job.progress(), job.step());
                let after = job.progress();
                let layout = match after {
                    Progress::LayingOut(now) => Some((render::layout_status(now), now.best.is_some())),
                    _ => None,
                };
                Reply::Advance { gained: after != before, going, over: job.is_over(), layout }
            }
            Request::Offer { found } => Reply::Offer(self.job()?.offer(found::read(&found)?)?),
            Request::Best {} => Reply::Best(View::of_answer(&self.job()?.answer())),
            Request::Pack { found } => Reply::Pack(found::pack(&found)?),
            Request::Open { question, packed } => {
                let found = found::unpack(&packed).ok_or("it is damaged, or the link was cut short")?;
                Reply::Open(View::of_answer(&engine.admit(question.question()?, found::read(&found)?)?))
            }
            Request::Chart { question, found } => {
                Reply::Chart(render::answer_svg(&shown(question, found)?, render::machine_name).unwrap_or_default())
            }
            Request::LayOut { question, found } => {
                self.job = Some(engine.export(shown(question, found)?));
                Reply::LayOut(())
            }
            Request::Blueprint {} => {
                let answer = self.job()?.answer();
                let export = answer.export()?;
                Reply::Blueprint { string: export.string.clone(), view: BlueprintView::of_export(export).into() }
            }
            Request::Check { text, settings, shapes, paints } => {
                let settings = settings_of(&settings)?;
                let inspection = engine.inspect(&text, Feeds::read(&settings, &shapes, &paints)?, &settings)?;
                Reply::Check(BlueprintView::of_inspection(&inspection).into())
            }
            Request::Run { text, example } => self.shell.run(&text, example, send)?,
            Request::Restore(stored) => self.shell.restore(stored)?,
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
            job => job.map_err(|error| render::in_game_words(&error.to_string()))?,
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
