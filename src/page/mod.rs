//! What the web page asks of the library, as JSON in and JSON out. web/src/protocol.ts has the same types.

mod job;
mod question;
mod shell;
mod view;

use crate::budget::{Budget, Deadline};
use crate::plan::{NoPlan, Objective, Planner, Rate, leaner};
use crate::search::{Solver, Work};
use crate::{blueprint, render, story};
use job::{Found, Job};
use question::{Question, Size};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use shell::Shell;
use std::path::PathBuf;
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
    Options {
        board: Size,
    },
    Read {
        code: String,
        board: Size,
    },
    Judge {
        question: Question,
    },
    Story {
        question: Question,
    },
    Solve {
        question: Question,
    },
    Plan {
        question: Question,
        minimise: String,
    },
    Advance {
        work: Work,
    },
    Offer {
        found: String,
    },
    Best {},
    Line {
        found: String,
        rate: String,
    },
    Leaner {
        found: String,
        rate: String,
    },
    Chart {
        found: String,
        rate: String,
    },
    Blueprint {
        found: String,
        rate: String,
        sandbox: bool,
    },
    Rate {
        rate: String,
    },
    Run {
        text: String,
        #[serde(default)]
        example: bool,
    },
    Restore {
        values: Option<String>,
        files: Vec<(PathBuf, String)>,
        show: Option<String>,
    },
    Highlight {
        text: String,
        board: Size,
    },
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

    /// Gives `{"ok": …}` or `{"error": "…"}`. A script sends each value to `send` at once, as `{"shown": …}`,
    /// and from time to time the session, as `{"checkpoint": …}`.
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
                self.start(|page| {
                    Ok(Job::solve(
                        page.solver.search(slice::from_ref(&shape), &factory, &page.budget)?,
                        (shape, factory),
                    ))
                })
            }
            Request::Plan { question, minimise } => {
                let (shape, factory) = question.parts()?;
                let objective = Objective::from_name(&minimise).ok_or("a plan minimises machines or raw")?;
                self.start(|page| {
                    let planner =
                        Planner::new(&page.solver, &shape, &factory, question.height(), objective, &page.budget)?;
                    Ok(Job::Plan(Box::new(planner)))
                })
            }
            Request::Advance { work } => self.job()?.advance(work),
            Request::Offer { found } => json!(self.job()?.offer(Found::read(&found)?)?),
            Request::Best {} => self.job()?.best()?,
            Request::Line { found, rate } => Found::read(&found)?.view(rate.parse()?)?,
            Request::Leaner { found, rate } => {
                let (planned, rate) = (Found::read(&found)?.planned()?, rate.parse()?);
                json!(
                    leaner(&self.solver, &planned, rate, &self.budget)
                        .map(|lean| Found::Plan(lean.into()).view(rate))
                        .transpose()?
                )
            }
            Request::Chart { found, rate } => json!(match Found::read(&found)? {
                Found::Recipe(solution) => render::flow_chart(&solution.recipe),
                Found::Plan(planned) => render::plan_svg(&[&planned.plan], rate.parse()?),
            }),
            Request::Blueprint { found, rate, sandbox } => {
                let plan = Found::read(&found)?.planned()?.plan;
                let export = blueprint::export(&plan, &[], rate.parse()?, sandbox, &Deadline::never())?;
                json!({"string": export.string, "summary": render::blueprint_note(&export)})
            }
            Request::Run { text, example } => self.shell.run(text, example, send)?,
            Request::Restore { values, files, show } => {
                self.shell.restore(values.as_deref(), files, show.as_deref())?
            }
            Request::Highlight { text, board } => shell::highlight(&text, board.board()?),
        })
    }

    /// Replaces the search. Gives the reason if there is nothing to search for.
    fn start(&mut self, begin: impl FnOnce(&Self) -> Result<Job, NoPlan>) -> Json {
        self.job = None;
        match begin(self).map(|job| self.job = Some(job)) {
            Ok(()) => Json::Null,
            Err(NoPlan::Verdict(verdict)) => view::verdict(&verdict),
            Err(NoPlan::NeedsHeight(boards)) => json!({"is": "choice", "boards": boards}),
        }
    }

    fn job(&mut self) -> Reply<&mut Job> {
        Ok(self.job.as_mut().ok_or("no search has been started")?)
    }
}

#[cfg(test)]
mod tests;
