//! Putting questions to the searches, within what the machine allows.

use super::answer::{Answer, Outcome};
use super::error::Error;
use super::job::{Job, Phase};
use super::question::Question;
use super::settings::Settings;
use crate::blueprint::Exporter;
use crate::budget::{self, Budget, Cancel, Clock};
use crate::craft::{Reason, Truth, Verdict};
use crate::plan::{LeanSearch, NoPlan, Planned, Planner, Rate};
use crate::recipe::Factory;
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
        let judge = |shape| search::craftable(shape, &question.factory, &budget);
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
        Answer { question, outcome: Outcome::Verdict(verdict), work: budget::counted_work() - before, budget }
    }

    /// Finds a first recipe that makes all the goals, or why there is none. The job then shortens it, and proves bounds.
    pub fn solve(&self, question: Question) -> Job {
        let Ok(job) = self.start::<Infallible>(question, 0, |Question { shapes, factory, .. }, budget| {
            Ok(search::start(shapes, factory, budget).map_or_else(Phase::from, Phase::Solving))
        });
        job
    }

    /// As `solve`, for the goals and the factory of `given`. The result is never longer.
    pub(crate) fn improve(&self, given: Solution, settings: &Settings) -> Job {
        let mut job = self.solve(Question::of_recipe(&given.recipe, settings));
        job.go_on_from(given);
        job
    }

    /// As `craftable`, with the story of how a shape with crystals is made.
    pub(crate) fn why(&self, question: Question) -> Answer {
        self.explained(self.craftable(question))
    }

    /// Adds the story to a verdict. The same shape always gets the same story.
    pub(crate) fn explained(&self, mut answer: Answer) -> Answer {
        if let Outcome::Verdict(verdict) = answer.outcome {
            let Question { shapes, factory, .. } = &answer.question;
            let story = (verdict.answer == Truth::True).then(|| story::tell(&shapes[0], factory, &answer.budget));
            answer.outcome = Outcome::Explanation(verdict, story.flatten());
        }
        answer
    }

    /// Finds a first production line, or why there is none. The job then looks for cheaper ones.
    ///
    /// It is no part of the stable interface, and nor is `export`.
    #[doc(hidden)]
    pub fn plan(&self, question: Question) -> Result<Job, Error> {
        self.start(question.for_plans(), 0, |Question { shapes, factory, settings, .. }, budget| {
            let [goal] = &shapes[..] else { return Err(Error::SeveralGoals) };
            match Planner::new(goal, factory, settings.height, settings.objective, budget) {
                Ok(planner) => Ok(Phase::Planning(planner.into())),
                Err(NoPlan::Verdict(verdict)) => Ok(verdict.into()),
                Err(NoPlan::NeedsHeight(boards)) => Err(Error::NeedsHeight(goal.to_string(), boards)),
            }
        })
    }

    /// Looks for a line with fewer whole machines at `rate` than the plan of `answer`.
    pub(crate) fn lean(&self, answer: Answer, rate: Rate) -> Job {
        self.follow(answer, |planned, _, budget| Phase::Leaning(LeanSearch::new(planned, rate, budget).into()))
    }

    /// Lays out the very plan of `answer`, for its rate.
    #[doc(hidden)]
    pub fn export(&self, answer: Answer) -> Job {
        self.follow(answer, |planned, question, _| {
            let starts = question.factory.from.as_deref().unwrap_or_default();
            let exporter = Exporter::new(&planned.plan, starts, question.rate(), question.settings.sandbox);
            Phase::LayingOut(exporter.into(), planned.clone().into())
        })
    }

    /// A job that takes the plan of `answer` further. With no plan, it is over and gives the same answer.
    fn follow(&self, answer: Answer, begin: impl FnOnce(&Planned, &Question, &Budget) -> Phase) -> Job {
        let Ok(job) = self.start::<Infallible>(answer.question.clone(), answer.work, |question, budget| {
            let same = || Phase::Over(answer.outcome.clone());
            Ok(answer.planned().map_or_else(same, |planned| begin(planned, question, budget)))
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
        let budget = self.budget(settings);
        move |shape| search::answer(shape, &factory, &budget)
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
