//! What the web page asks of the library, as JSON in and JSON out. web/src/protocol.ts has the same types.

mod question;
mod shell;
mod view;

use crate::budget::{Budget, Deadline};
use crate::plan::{Objective, Planner, Rate};
use crate::search::{Search, Solver, Work};
use crate::{blueprint, render, story};
use question::{Question, Size};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use shell::Shell;
use std::slice;
use std::sync::Arc;
use std::time::Duration;

/// What a search, or the values of a script, may hold. A phone's browser allows little more.
const MEMORY_BYTES: usize = 400_000_000;

/// The error is a message for the user.
type Reply<T = Json> = Result<T, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Request {
    Options { board: Size },
    Read { code: String, board: Size },
    Judge { question: Question },
    Story { question: Question },
    Solve { question: Question },
    Plan { question: Question, minimise: String },
    Advance { work: Work },
    Best { rate: String },
    Chart { rate: String },
    Blueprint { rate: String, sandbox: bool },
    Rate { rate: String },
    Run { text: String },
    Highlight { text: String, board: Size },
}

/// The search that the page is stepping through.
enum Job {
    Solve(Box<dyn Search>),
    Plan(Box<Planner>),
}

/// The library's side of the web page: one search and one shell, on one thread.
///
/// ```
/// let mut page = shapesh::Page::new(|| std::time::Duration::ZERO);
/// let reply = page.answer(br#"{"do": "read", "code": "{CuRr----}", "board": [4, 4]}"#, &|_| ());
/// assert!(reply.contains(r#""structure":"SS--""#));
/// ```
pub struct Page {
    solver: Arc<Solver>,
    budget: Budget,
    job: Option<Job>,
    shell: Shell,
}

impl Page {
    /// `clock` gives the time since any fixed moment.
    pub fn new(clock: fn() -> Duration) -> Self {
        let budget = Budget { threads: 1, memory_bytes: MEMORY_BYTES, clock, ..Budget::default() };
        let solver = Arc::<Solver>::default();
        Self { shell: Shell::new(&budget, &solver), solver, budget, job: None }
    }

    /// Gives `{"ok": …}` or `{"error": "…"}`. A script sends each value to `send` at once, as `{"shown": …}`.
    pub fn answer(&mut self, request: &[u8], send: &dyn Fn(&str)) -> String {
        match serde_json::from_slice(request).map_err(Into::into).and_then(|request| self.reply(request, send)) {
            Ok(reply) => json!({"ok": reply}),
            Err(error) => json!({"error": error.to_string()}),
        }
        .to_string()
    }

    fn reply(&mut self, request: Request, send: &dyn Fn(&str)) -> Reply {
        let at_once = &Budget { time: Duration::ZERO, ..self.budget.clone() };
        Ok(match request {
            Request::Options { board } => view::options(board.board()?),
            Request::Read { code, board } => view::shape(&board.shape(&code)?),
            Request::Rate { rate } => json!(rate.parse::<Rate>()?.per_minute()),
            Request::Judge { question } => {
                let (shape, factory) = question.parts()?;
                let verdict = self.solver.craftable(&shape, &factory, at_once);
                let on_four = self.solver.answer_on_four_layers(&shape, verdict.answer, &factory, at_once);
                json!({"verdict": view::verdict(&verdict), "onFourLayers": on_four.map(|answer| answer.to_string())})
            }
            Request::Story { question } => {
                let (shape, factory) = question.parts()?;
                let verdict = self.solver.craftable(&shape, &factory, &self.budget);
                view::sheet(&render::why(&verdict, story::tell(&shape, &factory, at_once).as_ref()))
            }
            Request::Solve { question } => {
                let (shape, factory) = question.parts()?;
                self.start(|page| page.solver.search(slice::from_ref(&shape), &factory, &page.budget).map(Job::Solve))
            }
            Request::Plan { question, minimise } => {
                let (shape, factory) = question.parts()?;
                let objective = Objective::from_name(&minimise).ok_or("a plan minimises machines or raw")?;
                self.start(|page| {
                    Ok(Job::Plan(Box::new(Planner::new(&page.solver, &shape, &factory, objective, &page.budget)?)))
                })
            }
            Request::Advance { work } => self.job()?.advance(work),
            Request::Best { rate } => match self.job()? {
                Job::Solve(search) => view::outcome(search.solution().as_ref()),
                Job::Plan(planner) => view::line(planner.best(), rate.parse()?),
            },
            Request::Chart { rate } => json!(match self.job()? {
                Job::Solve(search) => {
                    render::flow_chart(&search.solution().map_err(|verdict| verdict.reason.to_string())?.recipe)
                }
                Job::Plan(planner) => render::plan_svg(&[&planner.best().plan], rate.parse()?),
            }),
            Request::Blueprint { rate, sandbox } => {
                let Job::Plan(planner) = self.job()? else { return Err("only a plan has a blueprint".into()) };
                let (planned, rate) = (planner.best().clone(), rate.parse()?);
                let planned = blueprint::to_build(&self.solver, &planned, rate, &self.budget);
                let export = blueprint::export(&planned.plan, &[], rate, sandbox, &Deadline::never())?;
                json!({"string": export.string, "summary": render::blueprint_note(&export)})
            }
            Request::Run { text } => self.shell.run(text, send),
            Request::Highlight { text, board } => shell::highlight(&text, board.board()?),
        })
    }

    /// Replaces the search. Gives the verdict if there is nothing to search for.
    fn start(&mut self, begin: impl FnOnce(&Self) -> Result<Job, crate::craft::Verdict>) -> Json {
        self.job = None;
        begin(self).map(|job| self.job = Some(job)).map_or_else(|verdict| view::verdict(&verdict), |()| Json::Null)
    }

    fn job(&mut self) -> Reply<&mut Job> {
        Ok(self.job.as_mut().ok_or("no search has been started")?)
    }
}

impl Job {
    /// The page stops a search by asking for no more, so the clock has no say in what it finds.
    fn advance(&mut self, work: Work) -> Json {
        match self {
            Self::Solve(search) => {
                let before = search.progress();
                search.step(work, &Deadline::never(), &|_| ());
                let total: Work = search.statistics().iter().map(|statistics| statistics.work).sum();
                json!({"gained": search.progress() != before, "over": search.is_over(), "work": total})
            }
            Self::Plan(planner) => {
                let before = planner.best().clone();
                planner.step(work, &Deadline::never());
                json!({"gained": *planner.best() != before, "over": planner.is_over()})
            }
        }
    }
}

#[cfg(test)]
mod tests;
