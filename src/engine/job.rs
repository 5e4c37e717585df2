//! One kind of job, for solving, planning and layout: it is stepped, and has an answer between any two steps.

use super::answer::{Answer, LaidOut, Outcome};
use super::error::Error;
use super::question::Question;
use crate::blueprint::{ExportError, Exporter, LayoutProgress};
use crate::budget::{self, Budget, Clock, Deadline};
use crate::craft::Verdict;
use crate::plan::{Objective, Planned, Planner};
use crate::recipe::Recipe;
use crate::search::{self, Search, Solution, Statistics, Work};
use std::time::Duration;

/// The work of one step of solving: about 10 ms.
const STEP_WORK: Work = 200_000;
/// The work of a layout that counts as a microsecond, where the clock must have no say.
const LAYOUT_WORK: Work = 4;
/// How long a layout may go on for its first result, once it is cancelled.
const GRACE: Duration = Duration::from_secs(1);

/// A search that its caller drives. To stop it, take no more steps; to resume it, take more.
///
/// ```
/// use shapesh::{Engine, Question, Settings};
///
/// let settings = Settings::from_pairs([("work", "1e6")])?;
/// let mut job = Engine::default().solve(Question::parse(["P-P-:--P-:-ScS"], settings)?);
/// let first = job.answer().recipe().unwrap();
/// while job.step() {}
/// assert!(job.answer().work() >= 1_000_000 && !job.is_over());
///
/// job.extend();
/// let best = job.run().recipe().unwrap();
/// assert!(first.lower_bound <= best.lower_bound && best.steps.len() <= first.steps.len());
/// # Ok::<(), shapesh::Error>(())
/// ```
pub struct Job {
    question: Question,
    budget: Budget,
    phase: Phase,
    /// A recipe that the search was given, with the highest bound that came with one.
    given: Option<Solution>,
    /// The work of the jobs before it, and of its start.
    earlier_work: Work,
    /// The time of its start and its steps. A pause costs none.
    time: Duration,
    /// The real time. The budget's own clock may run by work.
    clock: Clock,
    /// How many times it may spend its budget.
    budgets: u32,
}

pub(super) enum Phase {
    Over(Outcome),
    Solving(Box<dyn Search>),
    Planning(Box<Planner>),
    LayingOut(Box<Exporter>, Box<Planned>),
}

/// How far a job has come. It changes whenever the answer gets better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Solving(search::Progress),
    Planning { objective: Objective, cost: f64, other_cost: f64, stages: usize, lower_bound: f64, rate: f64 },
    LayingOut(LayoutProgress),
    Other,
}

impl Progress {
    /// Whether there is a recipe or a plan that a stop would leave.
    pub(crate) fn has_result(&self) -> bool {
        matches!(self, Self::Solving(search::Progress { length: Some(_), .. }) | Self::Planning { .. })
    }
}

impl From<Verdict> for Phase {
    fn from(verdict: Verdict) -> Self {
        Self::Over(Outcome::Verdict(verdict))
    }
}

impl Job {
    /// `begin` finds the first answer. Unlike a step it may take long, until the budget is spent or cancelled.
    pub(super) fn start<E>(
        question: Question,
        (budget, clock): (Budget, Clock),
        earlier_work: Work,
        begin: impl FnOnce(&Question, &Budget) -> Result<Phase, E>,
    ) -> Result<Self, E> {
        let (started, before) = (clock(), budget::counted_work());
        let phase = begin(&question, &budget)?;
        // The turns that a search took for its first recipe are counted, and are in its own work too.
        let twice = if let Phase::Solving(search) = &phase { search.work() } else { 0 };
        let earlier_work = earlier_work + (budget::counted_work() - before).saturating_sub(twice);
        let time = clock().saturating_sub(started);
        Ok(Self { question, budget, phase, given: None, earlier_work, time, clock, budgets: 1 })
    }

    /// Works for some tens of milliseconds. It does nothing, and gives `false`, once the job is over, its budget is
    /// spent, or the engine's [`Cancel`](crate::Cancel) is raised.
    pub fn step(&mut self) -> bool {
        let goes_on = self.goes_on();
        if goes_on {
            self.advance(&self.deadline());
        }
        goes_on
    }

    /// Takes every step, and gives the answer.
    pub fn run(&mut self) -> Answer {
        self.run_with(|_| ())
    }

    /// As `run`, and shows the job to `watch` before each step.
    pub(crate) fn run_with(&mut self, mut watch: impl FnMut(&Self)) -> Answer {
        while self.goes_on() {
            watch(self);
            self.advance(&self.deadline());
        }
        self.answer()
    }

    /// Takes the steps to a first layout. If it is cancelled, it still goes on for a moment, which does for a small line.
    pub(crate) fn first_layout(&mut self, watch: impl Fn(&Self)) {
        let mut end = Duration::MAX;
        while matches!(self.progress(), Progress::LayingOut(LayoutProgress { best: None, .. }))
            && !self.is_over()
            && !self.is_spent()
        {
            if self.time >= end {
                return;
            } else if self.budget.cancel.is_raised() {
                end = end.min(self.time + GRACE);
            }
            watch(self);
            self.advance(&Deadline::never());
        }
    }

    /// Gives the job its budget of time or work once more.
    pub fn extend(&mut self) {
        self.budgets = self.budgets.saturating_add(1);
    }

    /// A budget is for one shape, so a short one grows with the goals of a line, up to the usual one.
    pub(super) fn for_each_goal(mut self) -> Self {
        let (Budget { time, .. }, Question { shapes, settings, .. }) = (&mut self.budget, &mut self.question);
        *time = time.saturating_mul(shapes.len() as u32).min(Budget::USUAL_TIME).max(*time);
        settings.work = settings.work.map(|work| budget::work_of(*time).max(work));
        self
    }

    /// Lets it go on until it is over.
    pub(crate) fn lift_budget(&mut self) {
        (self.budget.time, self.question.settings.work) = (Duration::MAX, None);
    }

    /// Whether more work would change nothing, as when a recipe is proven minimal.
    pub fn is_over(&self) -> bool {
        match &self.phase {
            Phase::Over(_) => true,
            Phase::Solving(search) => {
                let meets = |given: &Solution| search.progress().length == Some(given.lower_bound);
                search.is_over() || self.given.as_ref().is_some_and(meets)
            }
            Phase::Planning(planner) => planner.is_over(),
            Phase::LayingOut(exporter, _) => exporter.is_over(),
        }
    }

    /// The best so far. Its recipe is replayed on each call.
    pub fn answer(&self) -> Answer {
        let outcome = match &self.phase {
            Phase::Over(outcome) => self.given.clone().map_or_else(|| outcome.clone(), Outcome::Recipe),
            Phase::Solving(search) => match (self.given.clone(), search.solution()) {
                (Some(given), Ok(own)) => Outcome::Recipe(better(given, own)),
                (given, own) => given.map_or(own, Ok).into(),
            },
            Phase::Planning(planner) => Outcome::Plan(planner.best().clone().into()),
            Phase::LayingOut(exporter, planned) => {
                let is_late = |error: &ExportError| *error == ExportError::Interrupted && self.is_spent();
                let late = ExportError::Time(self.question.settings.layout_time.as_secs_f64());
                let export = exporter.best().map_err(|error| if is_late(&error) { late } else { error });
                let plan = export.iter().flat_map(|export| &export.plainer).next().unwrap_or(&planned.plan).clone();
                let planned = Planned { plan, ..Planned::clone(planned) };
                Outcome::Blueprint(LaidOut { planned, export, time: self.time }.into())
            }
        };
        Answer { question: self.question.clone(), outcome, work: self.work(), budget: self.budget.clone() }
    }

    /// Goes on from an earlier result for the same question, if it is no worse than the best so far.
    pub(crate) fn offer(&mut self, earlier: Outcome) -> Result<(), Error> {
        let is_taken = match (&mut self.phase, earlier) {
            (Phase::Solving(_), Outcome::Recipe(given)) if self.question.is_met_by(&given.recipe) => {
                self.go_on_from(given);
                true
            }
            (Phase::Planning(planner), Outcome::Plan(planned)) => planner.resume(*planned),
            _ => false,
        };
        if is_taken { Ok(()) } else { Err(Error::OtherQuestion) }
    }

    pub(super) fn go_on_from(&mut self, given: Solution) {
        if let Phase::Solving(search) = &mut self.phase {
            search.offer(&given.recipe);
        }
        self.given = [given].into_iter().chain(self.given.take()).reduce(better);
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        if let Phase::Solving(search) = &mut self.phase {
            search.set_seed(seed);
        }
    }

    /// Makes it a job to prove `bound`. `known` makes the goals, and perhaps others.
    pub(super) fn aim_at(&mut self, bound: usize, known: &Recipe) {
        if let Phase::Solving(search) = &mut self.phase {
            search.offer(known);
            search.set_bound_to_prove(bound);
        }
    }

    pub(crate) fn progress(&self) -> Progress {
        match &self.phase {
            Phase::Solving(search) => Progress::Solving(search.progress()),
            Phase::Planning(planner) => {
                let Planned { ref plan, objective, lower_bound, .. } = *planner.best();
                let [cost, other_cost] = [objective, objective.other()].map(|figure| plan.cost(figure));
                Progress::Planning {
                    objective,
                    cost,
                    other_cost,
                    stages: plan.stages().len(),
                    lower_bound,
                    rate: plan.per_minute(1.0),
                }
            }
            Phase::LayingOut(exporter, _) => Progress::LayingOut(exporter.progress()),
            Phase::Over(_) => Progress::Other,
        }
    }

    pub(crate) fn statistics(&self) -> Vec<Statistics> {
        if let Phase::Solving(search) = &self.phase { search.statistics() } else { Vec::new() }
    }

    pub(crate) fn work(&self) -> Work {
        self.earlier_work
            + match &self.phase {
                Phase::Over(_) => 0,
                Phase::Solving(search) => search.work(),
                Phase::Planning(planner) => planner.work(),
                Phase::LayingOut(exporter, _) => exporter.work(),
            }
    }

    fn work_left(&self) -> Option<Work> {
        self.question.settings.work.map(|work| work.saturating_mul(self.budgets.into()).saturating_sub(self.work()))
    }

    fn goes_on(&self) -> bool {
        !self.is_spent() && !self.is_over() && !self.budget.cancel.is_raised()
    }

    /// A layout takes a fixed effort, so it has a limit of its own in place of the budget.
    fn is_spent(&self) -> bool {
        let settings = &self.question.settings;
        match &self.phase {
            Phase::LayingOut(exporter, _) => {
                let time = settings.work.map_or(self.time, |_| Duration::from_micros(exporter.work() / LAYOUT_WORK));
                time >= settings.layout_time.saturating_mul(self.budgets)
            }
            _ => self.work_left().map_or_else(|| self.time_left().is_zero(), |work| work == 0),
        }
    }

    fn time_left(&self) -> Duration {
        self.budget.time.saturating_mul(self.budgets).saturating_sub(self.time)
    }

    /// Only solving, which planning does too, has turns so long that the time must cut one short.
    fn deadline(&self) -> Deadline {
        let is_timed = matches!(self.phase, Phase::Solving(_) | Phase::Planning(_)) && self.work_left().is_none();
        Budget { time: if is_timed { self.time_left() } else { Duration::MAX }, ..self.budget.clone() }.deadline()
    }

    fn advance(&mut self, deadline: &Deadline) {
        let (started, work) = ((self.clock)(), self.work_left().unwrap_or(STEP_WORK).min(STEP_WORK));
        match &mut self.phase {
            Phase::Over(_) => {}
            Phase::Solving(search) => search.step(work, deadline),
            Phase::Planning(planner) => planner.step(deadline),
            Phase::LayingOut(exporter, _) => exporter.step(deadline),
        }
        self.time += (self.clock)().saturating_sub(started);
    }
}

/// The shorter of two, or else the first, with the higher of their bounds that it does not refute.
fn better(first: Solution, second: Solution) -> Solution {
    let bounds = [first.lower_bound, second.lower_bound];
    let best = if second.length() < first.length() { second } else { first };
    let lower_bound = bounds.into_iter().filter(|&bound| bound <= best.length()).max().unwrap_or(0);
    Solution { lower_bound, ..best }
}
