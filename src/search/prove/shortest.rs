//! Lists every shortest recipe, with what it consumes if nothing is reused. That bounds the plans of as few steps.
//!
//! docs/internals/plans.md has the argument.

use super::any::Outcome;
use super::backward::{REGRESSION_COST, REGRESSION_TURN};
use super::regress::{Regression, Wire};
use crate::budget::Deadline;
use crate::physics::Accept;
use crate::recipe::{Factory, Recipe};
use crate::search::coloured::{Action, ColouredForm, KIND_PLANES};
use crate::search::draft::Draft;
use crate::search::task::{Task, useful_starts};
use crate::search::work::Work;
use crate::shape::{Shape, Word, with_grid};

/// What every plan with the steps of one recipe takes at least, for one target.
pub(crate) struct Consumption {
    pub runs: Vec<(Action, f64)>,
    /// One amount for each start shape that the goal has solids of.
    pub supplies: Vec<f64>,
}

pub(crate) enum Listed {
    Found(Consumption),
    Paused,
    /// Every one has been given.
    Exhausted,
    OutOfRoom,
}

pub(crate) trait Listing {
    fn next(&mut self, deadline: &Deadline) -> Listed;

    /// The recipe that was last found.
    fn recipe(&self) -> Option<Recipe>;

    fn work(&self) -> Work;
}

/// The recipes for the goal of `shortest`, which must be proven minimal. `None` if it has no step, or its question
/// is not of the kind that regression serves.
pub(crate) fn shortest_recipes(shortest: &Recipe, memory_bytes: usize) -> Option<Box<dyn Listing>> {
    let (factory, goals) = (shortest.factory().clone(), shortest.goals().to_vec());
    let starts = useful_starts(&factory, &goals);
    with_grid!(factory.board, grid => {
        let task = Task::new(grid, &factory, &starts, shortest.targets());
        let mut regression = Regression::new(&task).filter(|_| !shortest.steps().is_empty())?;
        regression.aim_at(shortest.steps().len());
        Some(Box::new(Lister { factory, goals, starts, task, regression, memory_bytes, last: None }))
    })
}

struct Lister<W: 'static> {
    factory: Factory,
    goals: Vec<Shape>,
    starts: Vec<Shape>,
    task: Task<'static, W>,
    regression: Regression,
    memory_bytes: usize,
    last: Option<Draft<W>>,
}

impl<W: Word> Listing for Lister<W> {
    fn next(&mut self, deadline: &Deadline) -> Listed {
        if !self.regression.fits(self.memory_bytes) {
            return Listed::OutOfRoom;
        }
        match self.regression.advance(&self.task, REGRESSION_TURN / REGRESSION_COST, deadline) {
            Outcome::Found(draft) => {
                self.last = Some(draft);
                Listed::Found(self.consumption())
            }
            Outcome::Exhausted => Listed::Exhausted,
            Outcome::Paused => Listed::Paused,
        }
    }

    fn recipe(&self) -> Option<Recipe> {
        Recipe::replay(&self.factory, &self.goals, self.last.as_ref()?.steps(&self.starts).ok()?).ok()
    }

    fn work(&self) -> Work {
        self.regression.work() * REGRESSION_COST
    }
}

/// The cells that come from a start shape of which any type will do. No real type has all its bits.
fn of_any_type<W: Word>(shape: &ColouredForm<W>) -> W {
    shape.looks.0[KIND_PLANES].iter().fold(shape.form.firm, |cells, &plane| cells & plane)
}

fn may_be_equal<W: Word>(a: &ColouredForm<W>, b: &ColouredForm<W>) -> bool {
    let known = !(of_any_type(a) | of_any_type(b));
    a.form == b.form && a.looks.only(known) == b.looks.only(known)
}

impl<W: Word> Lister<W> {
    /// A shape counts against its source only if no other source can give it.
    fn consumption(&self) -> Consumption {
        let (Task { grid, starts, accept, .. }, (steps, goal)) = (&self.task, self.regression.wiring());
        let mut any_start = ColouredForm::blank(grid.start());
        any_start.looks.0[KIND_PLANES].fill(grid.ground);
        // The start shapes, then any start shape, then two results for each step.
        let mut shapes = [starts, &[any_start][..]].concat();
        let place = |wire| match wire {
            Wire::Start(start) => start.map_or(starts.len(), usize::from),
            Wire::Result(step, output) => starts.len() + 1 + 2 * step + output,
        };
        let mut sources = Vec::from_iter(0..starts.len());
        for &(action, [first, second]) in steps {
            sources.extend((shapes.len()..).take(action.op.outputs()));
            shapes.extend(shapes[place(first)].apply(grid, action, &shapes[place(second)]));
        }
        let mut taken = vec![0.0; shapes.len()];
        let take = |taken: &mut [f64], own: usize, amount: f64| {
            if !sources.iter().any(|&other| other != own && may_be_equal(&shapes[other], &shapes[own])) {
                taken[own] += amount;
            }
        };
        // A player could deliver several shapes that count as the goal. The pins that differ are left out of account.
        let firm = |shape: &ColouredForm<W>| ColouredForm { form: shape.form.only(shape.form.firm), ..*shape };
        let (made, turns) = (firm(&shapes[place(goal)]), if *accept == Accept::Exact { 0 } else { grid.parts });
        let counts =
            |other: usize| (0..turns).any(|places| may_be_equal(&firm(&shapes[other]).turned(grid, places), &made));
        if !sources.iter().any(|&other| other != place(goal) && counts(other)) {
            take(&mut taken, place(goal), 1.0);
        }
        let mut runs = Vec::new();
        for (step, &(action, inputs)) in steps.iter().enumerate().rev() {
            let times = taken[place(Wire::Result(step, 0))].max(taken[place(Wire::Result(step, 1))]);
            inputs[..action.op.inputs()].iter().for_each(|&input| take(&mut taken, place(input), times));
            runs.push((action, times));
        }
        taken.truncate(starts.len());
        Consumption { runs, supplies: taken }
    }
}
