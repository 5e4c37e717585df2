//! Takes a request for a recipe to the search that suits it, and replays what comes back.

use super::job::{BARELY, Job, QUICK};
use super::obstacle::{explain_structure, screen};
use super::task::{Task, useful_starts};
use super::{Solution, bare};
use crate::budget::{Budget, Deadline};
use crate::craft::{Answer, Verdict};
use crate::recipe::{Factory, Recipe, Step};
use crate::search::{Engine, Progress, Query};
use crate::shape::{Grid, Shape, Word, with_grid};
use std::time::Duration;

/// The time that finding a first recipe may take, however small the budget.
const CONSTRUCTION_TIME: Duration = Duration::from_millis(500);

pub fn construction_deadline(budget: &Budget) -> Deadline {
    Deadline::after(budget.time.max(CONSTRUCTION_TIME), &budget.cancel)
}

/// One call of `Solver::solve`.
pub struct Question<'a> {
    pub engine: &'a Engine,
    pub targets: &'a [Shape],
    pub factory: &'a Factory,
    pub budget: &'a Budget,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl Question<'_> {
    pub fn solve(&self) -> Result<Solution, Verdict> {
        let is_usual = self.factory.is_standard() && !self.targets.iter().any(Shape::is_in_game_notation);
        let (steps, lower_bound) = with_grid!(self.factory.board, grid => {
            if is_usual { self.solve_bare(grid) } else { self.solve_as_job(grid) }
        })?;
        let solution = Solution { recipe: self.replay(steps)?, lower_bound };
        debug_assert!(lower_bound <= solution.length(), "the bound for {:?} is above a recipe", self.targets);
        Ok(solution)
    }

    /// The recipe that is quickest to find, in colour or in a player's own factory.
    pub fn any_recipe(&self, deadline: &Deadline) -> Result<Recipe, Verdict> {
        let starts = useful_starts(self.factory, self.targets);
        let steps = with_grid!(self.factory.board, grid => {
            let task = Task::new(grid, self.factory.ops, &starts, self.targets);
            let standing = Job::new(&task, self.budget).first(BARELY, deadline)?;
            standing.best.map_or(Ok(Vec::new()), |draft| draft.steps(&starts))
        });
        self.replay(steps.map_err(faulty)?)
    }

    fn replay(&self, steps: Vec<Step>) -> Result<Recipe, Verdict> {
        Recipe::replay(self.factory, self.targets, steps).map_err(faulty)
    }

    /// Says which of several targets a verdict is about.
    fn about(&self, target: &Shape, verdict: Verdict) -> Verdict {
        match self.targets {
            [_] => verdict,
            _ => Verdict { reason: format!("for {target}, {}", verdict.reason), ..verdict },
        }
    }

    /// The steps, and a lower bound.
    fn solve_bare<W: Word>(&self, grid: &Grid<W>) -> Result<(Vec<Step>, usize), Verdict> {
        let Self { budget, report, .. } = *self;
        let (deadline, construction) = (budget.deadline(), construction_deadline(budget));
        let targets: Vec<_> = self.targets.iter().map(Shape::form).collect();
        let first = bare::construct(grid, &targets, &construction);
        let mut doubt = Verdict::new(Answer::Unknown, "no recipe was built in time");
        for target in self.targets.iter().filter(|_| first.is_none()) {
            let verdict = self.about(target, explain_structure(target, &construction));
            match verdict.answer {
                Answer::False => return Err(verdict),
                Answer::Unknown => doubt = verdict,
                Answer::True => {}
            }
        }
        let bounds = self.engine.shortest(Query { grid, targets: &targets, first, budget, deadline, report });
        let steps: Result<_, _> =
            bounds.best.ok_or(doubt)?.iter().map(|step| Step::from_move(grid.board, step)).collect();
        Ok((steps.map_err(faulty)?, bounds.lower_bound))
    }

    fn solve_as_job<W: Word>(&self, grid: &Grid<W>) -> Result<(Vec<Step>, usize), Verdict> {
        let Self { engine, targets, factory, budget, report } = *self;
        let (deadline, construction) = (budget.deadline(), construction_deadline(budget));
        for target in targets {
            screen(target, factory, &construction).map_err(|verdict| self.about(target, verdict))?;
        }
        let starts = useful_starts(factory, targets);
        let task = Task::new(grid, factory.ops, &starts, targets);
        let mut job = Job::new(&task, budget);
        let mut standing = job.first(QUICK, &construction)?;
        job.improve(&mut standing, engine, &deadline, report);
        let steps = standing.best.map_or(Ok(Vec::new()), |draft| draft.steps(&starts));
        Ok((steps.map_err(faulty)?, standing.lower_bound))
    }
}

/// A recipe that does not replay is a fault of ours, and no answer.
fn faulty(fault: impl std::fmt::Display) -> Verdict {
    Verdict::new(Answer::Unknown, format!("the recipe that was found does not replay: {fault}"))
}
