//! The two questions, for any shape and factory: can it be made, and in how few steps?
//!
//! Short notation in the usual factory goes to `craft` and `search`. Everything else is a `Job`: see docs/colour.md.

mod anneal;
mod bare;
mod catalogue;
mod closure;
mod draft;
mod exact;
mod explore;
mod footprint;
mod four_layers;
mod graph;
mod job;
mod obstacle;
mod rounds;
mod simple;
mod task;
mod tinted;
mod want;
mod ways;

use crate::budget::{Budget, Cancel, Deadline};
use crate::craft::{self, Answer, Verdict};
use crate::recipe::{Factory, Recipe, Step};
use crate::search::{Engine, Query};
use crate::shape::{Grid, Part, Shape, Word, with_grid};
use job::{Job, share};
use obstacle::obstacle;
use std::sync::LazyLock;
use std::time::Duration;
use task::{Task, looks_of, useful_starts};

pub use crate::search::Progress;
pub use simple::{CraftError, craft_sequence, is_craftable};

/// The time that finding a first recipe may take, however small the budget.
const CONSTRUCTION_TIME: Duration = Duration::from_millis(500);

/// A deadline that is known to have passed without a look at the clock.
static AT_ONCE: LazyLock<Deadline> = LazyLock::new(|| {
    let cancel = Cancel::default();
    cancel.raise();
    Deadline::after(Duration::ZERO, &cancel)
});

/// A recipe, and how much shorter one could be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub recipe: Recipe,
    /// No recipe has fewer steps than this.
    pub lower_bound: usize,
}

impl Solution {
    pub fn length(&self) -> usize {
        self.recipe.steps().len()
    }

    pub fn is_minimal(&self) -> bool {
        self.lower_bound == self.length()
    }
}

/// Answers questions, and keeps between them the work that does not depend on the target.
///
/// Every shape must be on the factory's board, and all of one question in one notation.
#[derive(Default)]
pub struct Solver {
    engine: Engine,
}

impl Solver {
    /// As `craftable`, without the cost of a reason.
    #[inline]
    pub fn answer(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Answer {
        if !factory.is_standard() || shape.is_dressed() {
            return self.craftable(shape, factory, budget).answer;
        }
        with_grid!(factory.board, grid => match craft::answer(grid, shape.form(), &AT_ONCE) {
            Answer::Unknown => craft::answer(grid, shape.form(), &construction_deadline(budget)),
            answer => answer,
        })
    }

    pub fn craftable(&self, shape: &Shape, factory: &Factory, budget: &Budget) -> Verdict {
        let deadline = construction_deadline(budget);
        if factory.is_standard() && !shape.is_dressed() {
            return explain_structure(shape, &deadline);
        }
        let factory = in_notation(factory, shape.is_dressed());
        let structure = match screen(shape, &factory, &deadline) {
            Err(verdict) => return verdict,
            Ok(structure) => structure.filter(|verdict| verdict.answer == Answer::True && factory.is_standard()),
        };
        // Any recipe of the structure takes any types and paints. Only crystals can be bound to share a colour.
        let mut crystals = looks_of(shape, Part::Crystal).map(|(_, look)| look.colour);
        let has_one_colour = crystals.next().is_none_or(|first| crystals.all(|colour| colour == first));
        if let Some(verdict) = structure.as_ref().filter(|_| has_one_colour) {
            return verdict.clone();
        }
        let targets = std::slice::from_ref(shape);
        let length = with_grid!(factory.board, grid => {
            let task = Task::new(grid, factory.ops, &useful_starts(&factory, targets), targets);
            Job::new(&task, budget).first(&deadline).map(|standing| standing.progress().length)
        });
        match (length, structure) {
            (Ok(_), Some(verdict)) => verdict,
            (Ok(Some(0)), None) => Verdict::new(Answer::True, "it is a start shape"),
            (Ok(_), None) => Verdict::new(Answer::True, "a recipe for it was found in this factory"),
            (Err(verdict), Some(_)) => Verdict {
                reason: format!("its structure can be made, but for these colours {}", verdict.reason),
                ..verdict
            },
            (Err(verdict), None) => verdict,
        }
    }

    /// One recipe that makes all of `targets`, or why there is none. When cancelled, the best so far.
    pub fn solve(
        &self,
        targets: &[Shape],
        factory: &Factory,
        budget: &Budget,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, Verdict> {
        let is_dressed = targets.iter().any(Shape::is_dressed);
        let factory = in_notation(factory, is_dressed);
        let question = Question { engine: &self.engine, targets, factory: &factory, budget, report };
        let (steps, lower_bound) = with_grid!(factory.board, grid => {
            if factory.is_standard() && !is_dressed { question.solve_bare(grid) } else { question.solve_as_job(grid) }
        })?;
        let recipe = Recipe::replay(&factory, targets, steps).map_err(faulty)?;
        Ok(Solution { recipe, lower_bound })
    }
}

struct Question<'a> {
    engine: &'a Engine,
    targets: &'a [Shape],
    factory: &'a Factory,
    budget: &'a Budget,
    report: &'a (dyn Fn(Progress) + Sync),
}

impl Question<'_> {
    /// The steps, and a lower bound.
    fn solve_bare<W: Word>(&self, grid: &Grid<W>) -> Result<(Vec<Step>, usize), Verdict> {
        let Self { budget, report, .. } = *self;
        let (deadline, construction) = (budget.deadline(), construction_deadline(budget));
        let targets: Vec<_> = self.targets.iter().map(Shape::form).collect();
        let (first, doubt) = match bare::construct(grid, &targets, &construction) {
            Ok(moves) => (Some(moves), None),
            Err(_) => {
                let verdicts = targets.iter().map(|&form| craft::explain(grid, form, &construction));
                match verdicts
                    .filter(|verdict| verdict.answer != Answer::True)
                    .min_by_key(|v| v.answer != Answer::False)
                {
                    Some(verdict) if verdict.answer == Answer::False => return Err(verdict),
                    doubt => (None, doubt),
                }
            }
        };
        let bounds = self.engine.shortest(Query { grid, targets: &targets, first, budget, deadline, report });
        let unbuilt = || doubt.unwrap_or_else(|| Verdict::new(Answer::Unknown, "no recipe was built in time"));
        let steps: Result<_, _> =
            bounds.best.ok_or_else(unbuilt)?.iter().map(|step| Step::from_move(grid.board, step)).collect();
        Ok((steps.map_err(faulty)?, bounds.lower_bound))
    }

    fn solve_as_job<W: Word>(&self, grid: &Grid<W>) -> Result<(Vec<Step>, usize), Verdict> {
        let Self { engine, targets, factory, budget, report } = *self;
        let (deadline, construction) = (budget.deadline(), construction_deadline(budget));
        targets.iter().try_for_each(|target| screen(target, factory, &construction).map(drop))?;
        let starts = useful_starts(factory, targets);
        let task = Task::new(grid, factory.ops, &starts, targets);
        let mut job = Job::new(&task, budget);
        let mut standing = job.first(&construction)?;
        job.improve(&mut standing, engine, &deadline, report);
        let steps = standing.best.map_or(Ok(Vec::new()), |draft| draft.steps(&starts));
        Ok((steps.map_err(faulty)?, standing.lower_bound))
    }
}

fn construction_deadline(budget: &Budget) -> Deadline {
    Deadline::after(budget.time.max(CONSTRUCTION_TIME), &budget.cancel)
}

fn explain_structure(shape: &Shape, deadline: &Deadline) -> Verdict {
    with_grid!(shape.board(), grid => craft::explain(grid, shape.form(), deadline))
}

/// The factory for targets in one notation. A short code asks about structure alone, so any start shape serves it.
fn in_notation(factory: &Factory, is_dressed: bool) -> Factory {
    let convert =
        |start: &Shape| if is_dressed { start.is_dressed().then(|| start.clone()) } else { Some(start.structure()) };
    let from = factory.from.as_ref().map(|from| from.iter().filter_map(convert).collect());
    Factory { board: factory.board, from, ops: factory.ops }
}

/// Rules out what needs no search. Otherwise gives the usual factory's verdict on the structure, if it bears on this one.
fn screen(target: &Shape, factory: &Factory, deadline: &Deadline) -> Result<Option<Verdict>, Verdict> {
    let starts = factory.start_shapes(target.is_dressed());
    if starts.contains(target) {
        return Ok(None);
    }
    if let Some(verdict) = obstacle(target, factory) {
        return Err(verdict);
    }
    // The six operations can mimic the others, so from start shapes that they can make nothing new follows.
    let deadline = share(deadline, 2);
    let is_usual =
        |start: &Shape| with_grid!(factory.board, grid => craft::answer(grid, start.form(), &deadline)) == Answer::True;
    if factory.from.is_some() && !starts.iter().all(is_usual) {
        return Ok(None);
    }
    let verdict = explain_structure(target, &deadline);
    if verdict.answer == Answer::False { Err(verdict) } else { Ok(Some(verdict)) }
}

/// A recipe that does not replay is a fault of ours, and no answer.
fn faulty(fault: impl std::fmt::Display) -> Verdict {
    Verdict::new(Answer::Unknown, format!("the recipe that was found does not replay: {fault}"))
}
