//! Putting questions to the searches, within what the machine allows.

use super::answer::{Answer, Outcome, unproven};
use super::error::Error;
use super::job::{Job, Phase};
use super::question::Question;
use super::settings::Settings;
use crate::blueprint::Exporter;
use crate::budget::{self, Budget, Cancel, Clock};
use crate::craft::{Reason, Truth, Verdict};
use crate::plan::{self, NoPlan, Planner, WrittenRow};
use crate::recipe::{Factory, Recipe};
use crate::search::{self, Solution, Work};
use crate::shape::Shape;
use crate::story;
use std::convert::Infallible;

/// Answers questions. A clone is cheap, and is stopped by the same [`Cancel`].
///
/// ```
/// use shapesh::{Engine, Question, Settings};
///
/// let engine = Engine::default();
/// let ask = |code| Question::parse([code], Settings::default());
///
/// let floating = engine.craftable(ask("----:SSSS")?);
/// assert_eq!(floating.craftable(), Some(false));
/// assert!(floating.reason().unwrap().starts_with("it does not stand"));
///
/// let tower = engine.solve(ask("SS--:SS--")?).run().recipe().unwrap();
/// assert_eq!(tower.steps, ["destroy_half(SSSS) -> SS--", "stack(SS--, SS--) -> SS--:SS--"]);
/// assert_eq!((tower.lower_bound, tower.minimal), (2, true));
/// # Ok::<(), shapesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    pub(crate) most_threads: usize,
    pub(crate) memory_bytes: usize,
    pub(crate) cancel: Cancel,
    pub(crate) clock: Clock,
}

impl Default for Engine {
    fn default() -> Self {
        let Budget { memory_bytes, cancel, clock, .. } = Budget::default();
        Self { most_threads: usize::MAX, memory_bytes, cancel, clock }
    }
}

impl Engine {
    /// The flag that stops its work.
    pub fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// Whether all the goals can be made. The reason is about the first that cannot, or else the first that is unknown.
    pub fn craftable(&self, question: Question) -> Answer {
        let (budget, before) = (self.budget(&question.settings), budget::counted_work());
        let Question { factory, settings, .. } = &question;
        let judge = |shape| {
            settings.locked.unmixed(shape, factory).unwrap_or_else(|| search::craftable(shape, factory, &budget))
        };
        let verdict = match &question.shapes[..] {
            [shape] => judge(shape),
            several => {
                let about =
                    |shape: &'_ Shape, verdict: Verdict| Verdict::from(Reason::About(shape.clone(), verdict.reason));
                let verdicts = several.iter().map(|shape| about(shape, judge(shape)));
                let doubt = |verdict: &Verdict| verdict.answer.known().map_or(1, |known| 2 * u8::from(known));
                verdicts.min_by_key(doubt).expect("a question has a goal")
            }
        };
        let verdict = with_locks(verdict, &question, &budget);
        Answer { question, outcome: Outcome::Verdict(verdict), work: budget::counted_work() - before, budget }
    }

    /// Finds a first recipe that makes all the goals, or why there is none. The job then shortens it, and proves bounds.
    pub fn solve(&self, question: Question) -> Job {
        let Ok(job) =
            self.start::<Infallible>(question, 0, |question @ Question { shapes, factory, settings, .. }, budget| {
                let unmixed = shapes.iter().find_map(|shape| settings.locked.unmixed(shape, factory));
                let started = unmixed.map_or_else(|| search::start(shapes, factory, budget), Err);
                Ok(started.map_or_else(|verdict| with_locks(verdict, question, budget).into(), Phase::Solving))
            });
        job
    }

    /// As `solve`, for the goals and the factory of `given`. The result is never longer.
    pub(crate) fn improve(&self, given: Solution, settings: &Settings) -> Job {
        let mut job = self.solve(Question::of_recipe(&given.recipe, settings));
        job.go_on_from(given);
        job
    }

    /// As `solve`, from a recipe for `question` that took `earlier_work`. That is the seed, so each search tries anew.
    pub(crate) fn resume(&self, question: Question, recipe: Recipe, earlier_work: Work) -> Job {
        let mut job = self.solve(question);
        job.set_seed(earlier_work);
        job.go_on_from(unproven(recipe));
        job
    }

    /// As `craftable`, with the story of how a shape with crystals is made.
    pub(crate) fn why(&self, question: Question) -> Answer {
        self.explained(self.craftable(question))
    }

    /// Adds the story to a verdict, or has a recipe explained. The same shape always gets the same story.
    pub(crate) fn explained(&self, mut answer: Answer) -> Answer {
        answer.outcome = match answer.outcome {
            Outcome::Verdict(verdict) => {
                let Question { shapes, factory, .. } = &answer.question;
                let story = (verdict.answer == Truth::True).then(|| story::tell(&shapes[0], factory, &answer.budget));
                Outcome::Explanation(verdict, story.flatten())
            }
            Outcome::Recipe(solution) => Outcome::Walkthrough(solution),
            other => other,
        };
        answer
    }

    /// Finds a first production line that makes all the goals, or why there is none. The job then looks for cheaper ones.
    ///
    /// ```
    /// use shapesh::{Engine, Question, Settings};
    ///
    /// let settings = Settings::from_pairs([("rate", "30"), ("without", "shop"), ("work", "1e6")])?;
    /// let answer = Engine::default().plan(Question::parse(["CrCr----"], settings)?)?.run();
    /// let line = answer.plan().expect("it can be made");
    /// assert_eq!((line.buildings, line.minimal, line.needs), (3, true, vec!["painter"]));
    /// # Ok::<(), shapesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the line would depend on a height that was not named, or none keeps to the supplies.
    pub fn plan(&self, question: Question) -> Result<Job, Error> {
        self.start(question.for_plans(), 0, |question, budget| {
            let order = question.order()?;
            match Planner::new(&order, budget) {
                Ok(planner) => Ok(Phase::Planning(planner.into())),
                Err(NoPlan::Verdict(verdict)) => Ok(with_locks(verdict, question, budget).into()),
                Err(NoPlan::NeedsHeight(goal, boards)) => Err(Error::NeedsHeight(goal.to_string(), boards)),
                Err(NoPlan::Unlimited) => Err(Error::Unlimited),
                Err(NoPlan::Beyond(cause)) => Err(Error::NoLine(cause)),
            }
        })
        .map(Job::for_each_goal)
    }

    /// As `plan`, for the question of `given` with the budget of `settings`. The result is never dearer.
    pub(crate) fn improve_plan(&self, given: Answer, settings: &Settings) -> Result<Job, Error> {
        let Answer { mut question, outcome, .. } = given;
        question.settings = question.settings.with_budget_of(settings);
        let mut job = self.plan(question)?;
        job.offer(outcome).map(|()| job)
    }

    /// A line that was written out for `question`, if it passes its check.
    pub(crate) fn written_plan(
        &self,
        question: Question,
        made: Vec<Shape>,
        rows: Vec<WrittenRow>,
    ) -> Result<Answer, Error> {
        let question = question.for_plans();
        let planned = question.order()?.written(made, rows).map_err(Error::NoLine)?;
        Ok(self.answer(question, Outcome::Plan(planned.into())))
    }

    /// Lays out the plan of `answer`, or a plainer one if that cannot be made to run. With no plan, the job is over and gives the same answer.
    ///
    /// It is no part of the stable interface.
    #[doc(hidden)]
    pub fn export(&self, answer: Answer) -> Job {
        let Ok(job) = self.start::<Infallible>(answer.question.clone(), answer.work, |question, budget| {
            let Some(planned) = answer.planned() else { return Ok(Phase::Over(answer.outcome.clone())) };
            let starts = question.factory.from.as_deref().unwrap_or_default();
            let (order, plan, budget) = (question.order().ok(), planned.plan.clone(), budget.clone());
            let plainer = move || Planner::plainer(&order?, &plan, &budget);
            let exporter =
                Exporter::new(&planned.plan, starts, (question.settings.sandbox, question.settings.loose), plainer);
            Ok(Phase::LayingOut(exporter.into(), planned.clone().into()))
        });
        job
    }

    fn start<E>(
        &self,
        question: Question,
        earlier_work: Work,
        begin: impl FnOnce(&Question, &Budget) -> Result<Phase, E>,
    ) -> Result<Job, E> {
        let budget = self.budget(&question.settings);
        Job::start(question, (budget, self.clock), earlier_work, begin)
    }

    /// An outcome that was stored or written by hand, and has passed its check, as an answer.
    pub(crate) fn answer(&self, question: Question, outcome: Outcome) -> Answer {
        Answer { budget: self.budget(&question.settings), question, outcome, work: 0 }
    }

    /// As `craftable` for one shape after another, without the cost of reasons.
    pub(crate) fn judge(&self, factory: Factory, settings: &Settings) -> impl Fn(&Shape) -> Truth + use<> {
        let (budget, locked) = (self.budget(settings), settings.locked);
        move |shape| {
            locked
                .unmixed(shape, &factory)
                .map_or_else(|| search::answer(shape, &factory, &budget), |verdict| verdict.answer)
        }
    }

    /// What one search may spend.
    pub(crate) fn budget(&self, settings: &Settings) -> Budget {
        let timed = (settings.time, self.clock);
        let (time, clock) = settings.work.map_or(timed, |work| (budget::time_of(work), budget::work_clock));
        let threads = settings.threads.unwrap_or_else(budget::cores).min(self.most_threads);
        Budget { time, threads, memory_bytes: self.memory_bytes, cancel: self.cancel.clone(), clock }
    }

    /// How many of `count` quick questions to answer at once, and the engine for each.
    pub(crate) fn divided(&self, count: usize, settings: &Settings) -> (usize, Self) {
        let threads = self.budget(settings).threads;
        // Less memory could change an answer, and one at fixed work must not depend on the threads.
        let workers = if settings.work.is_some() { 1 } else { threads.min(count).max(1) };
        (workers, Self { most_threads: threads / workers, memory_bytes: self.memory_bytes / workers, ..self.clone() })
    }
}

#[inline]
fn with_locks(verdict: Verdict, Question { shapes, factory, settings, .. }: &Question, budget: &Budget) -> Verdict {
    if settings.locked.is_empty() {
        return verdict;
    }
    plan::with_locks(verdict, shapes, factory, settings.unlocked_ops(factory.preset), budget)
}
