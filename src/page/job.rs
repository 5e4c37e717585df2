//! The search that the page steps through, and its results in the form in which the page keeps them.

use super::{Reply, view};
use crate::budget::Deadline;
use crate::craft::Verdict;
use crate::plan::{Planned, Planner, Rate};
use crate::recipe::Factory;
use crate::search::{Search, Solution, Work};
use crate::shape::Shape;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

/// A result. The page names the one on show by this text, so a chart or a blueprint can be of no other.
///
/// Users' browsers hold this form, so a change must still read src/page/tests/results.jsonl.
#[derive(Serialize, Deserialize)]
pub(super) enum Found {
    Recipe(Solution),
    Plan(Box<Planned>),
}

impl Found {
    /// Fails unless the recipe replays, or the plan balances.
    pub(super) fn read(text: &str) -> Reply<Self> {
        Ok(serde_json::from_str(text)?)
    }

    pub(super) fn planned(self) -> Reply<Planned> {
        if let Self::Plan(planned) = self { Ok(*planned) } else { Err("a recipe is no plan".into()) }
    }

    /// Its view, with its text as `found`.
    pub(super) fn view(&self, rate: Rate) -> Reply {
        let mut view = match self {
            Self::Recipe(solution) => view::outcome(Ok(solution)),
            Self::Plan(planned) => view::line(planned, rate),
        };
        view["found"] = json!(serde_json::to_string(self)?);
        Ok(view)
    }
}

pub(super) enum Job {
    Solve(Box<Solving>),
    Plan(Box<Planner>),
}

pub(super) struct Solving {
    search: Box<dyn Search>,
    question: (Shape, Factory),
    /// The best that an earlier search found, with the highest bound that any proved.
    earlier: Option<Solution>,
}

/// The shorter of two, or else the first, with the higher of their bounds that it does not refute.
fn better(first: Solution, second: Solution) -> Solution {
    let bounds = [first.lower_bound, second.lower_bound];
    let best = if second.length() < first.length() { second } else { first };
    let lower_bound = bounds.into_iter().filter(|&bound| bound <= best.length()).max().unwrap_or(0);
    Solution { lower_bound, ..best }
}

impl Solving {
    fn best(&self) -> Result<Solution, Verdict> {
        match (self.earlier.clone(), self.search.solution()) {
            (Some(earlier), Ok(own)) => Ok(better(earlier, own)),
            (earlier, own) => earlier.map_or(own, Ok),
        }
    }

    fn is_over(&self) -> bool {
        let proven = self.earlier.as_ref().map(|earlier| earlier.lower_bound);
        self.search.is_over() || proven.is_some_and(|bound| Some(bound) == self.search.progress().length)
    }
}

impl Job {
    pub(super) fn solve(search: Box<dyn Search>, question: (Shape, Factory)) -> Self {
        Self::Solve(Box::new(Solving { search, question, earlier: None }))
    }

    /// The page stops a search by asking for no more, so the clock has no say in what it finds.
    pub(super) fn advance(&mut self, work: Work) -> Json {
        match self {
            Self::Solve(solving) => {
                let before = solving.search.progress();
                if !solving.is_over() {
                    solving.search.step(work, &Deadline::never(), &|_| ());
                }
                let total: Work = solving.search.statistics().iter().map(|statistics| statistics.work).sum();
                json!({"gained": solving.search.progress() != before, "over": solving.is_over(), "work": total})
            }
            Self::Plan(planner) => {
                let before = planner.best().clone();
                let end = planner.work() + work;
                while planner.work() < end && !planner.is_over() {
                    planner.step(&Deadline::never());
                }
                json!({"gained": *planner.best() != before, "over": planner.is_over()})
            }
        }
    }

    /// A plan is shown for one belt.
    pub(super) fn best(&self) -> Reply {
        let found = match self {
            Self::Solve(solving) => solving.best().map(Found::Recipe),
            Self::Plan(planner) => Ok(Found::Plan(planner.best().clone().into())),
        };
        found.map_or_else(|verdict| Ok(view::verdict(&verdict)), |found| found.view(Rate::default()))
    }

    /// Goes on from an earlier result for the same question, if it is no worse than the best so far.
    pub(super) fn offer(&mut self, found: Found) -> Reply<()> {
        let is_taken = match (self, found) {
            (Self::Solve(solving), Found::Recipe(solution)) => {
                let (recipe, (goal, factory)) = (&solution.recipe, &solving.question);
                let is_same = recipe.goals() == std::slice::from_ref(goal) && recipe.factory() == factory;
                if is_same {
                    solving.search.offer(recipe);
                    solving.earlier = [solution].into_iter().chain(solving.earlier.take()).reduce(better);
                }
                is_same
            }
            (Self::Plan(planner), Found::Plan(planned)) => planner.resume(*planned),
            _ => false,
        };
        if is_taken { Ok(()) } else { Err("that result is for another question".into()) }
    }
}
