//! What a written recipe says of itself, and what a search makes of that.

use super::answer::{Answer, Outcome, unproven};
use super::asking::Engine;
use super::error::Error;
use super::job::{Job, Progress};
use super::question::Question;
use super::settings::Settings;
use crate::plan::Planned;
use crate::recipe::Recipe;
use crate::search::{Solution, Work};
use crate::shape::Shape;
use std::rc::Rc;

/// That `goals` need at least `lower_bound` steps, in the factory of `recipe`.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    /// It makes the goals, and perhaps others.
    pub recipe: Rc<Recipe>,
    /// Empty if the claim does not tell what it is about.
    pub goals: Vec<Shape>,
    /// The steps that the recipe takes for these goals.
    pub length: usize,
    pub lower_bound: usize,
}

/// What came of an attempt to prove a claim.
pub(crate) struct Proof {
    /// The bound that the search itself has reached.
    pub lower_bound: usize,
    /// A recipe that is shorter than the claim allows.
    pub refutation: Option<Answer>,
    pub work: Work,
    /// Whether more work would change nothing.
    pub is_over: bool,
}

/// Whether one search can be for all of them: there is one, and they share a notation.
fn are_one_question(goals: &[Shape]) -> bool {
    goals.first().is_some_and(|first| goals.iter().all(|goal| first.check_alike(goal).is_ok()))
}

impl Claim {
    /// `settings` gives the budget.
    pub(crate) fn question(&self, settings: &Settings) -> Option<Question> {
        are_one_question(&self.goals).then(|| Question::in_factory(self.goals.clone(), self.recipe.factory(), settings))
    }

    /// Searches until the claim is proven or refuted, or the budget of `settings` is spent.
    pub(crate) fn prove(&self, engine: &Engine, settings: &Settings, watch: impl FnMut(&Job)) -> Proof {
        let Some(question) = self.question(settings).filter(|_| self.lower_bound > 0) else {
            return Proof { lower_bound: 0, refutation: None, work: 0, is_over: true };
        };
        let mut job = engine.solve(question);
        job.aim_at(self.lower_bound, &self.recipe);
        let answer = job.run_with(watch);
        let (work, is_over) = (answer.work, job.is_over());
        let is_shorter = |answer: &Answer| answer.solution().is_some_and(|found| found.length() < self.lower_bound);
        Proof { lower_bound: bound_of(&job), refutation: Some(answer).filter(is_shorter), work, is_over }
    }
}

fn bound_of(job: &Job) -> usize {
    if let Progress::Solving(progress) = job.progress() { progress.lower_bound } else { 0 }
}

impl Engine {
    /// A recipe from elsewhere, with the bound that is known without a search.
    pub(crate) fn with_known_bound(&self, recipe: Recipe, settings: &Settings) -> Solution {
        let mut solution = unproven(recipe);
        if solution.lower_bound < solution.length() && are_one_question(solution.recipe.goals()) {
            let first = self.solve(Question::of_recipe(&solution.recipe, settings).at_once());
            solution.lower_bound = solution.lower_bound.max(bound_of(&first));
        }
        solution
    }

    /// Somebody else's recipe or plan as the answer to `question`. Its bounds come with no proof, and are dropped.
    pub(crate) fn admit(&self, question: Question, outcome: Outcome) -> Result<Answer, Error> {
        let admitted = match outcome {
            Outcome::Recipe(Solution { recipe, .. }) => {
                question.is_met_by(&recipe).then(|| Outcome::Recipe(unproven(recipe)))
            }
            Outcome::Plan(planned) => {
                Planned::admitted(planned.plan, &question.order()?).map(|planned| Outcome::Plan(planned.into()))
            }
            _ => None,
        };
        Ok(self.answer(question, admitted.ok_or(Error::OtherQuestion)?))
    }

    /// A recipe from elsewhere as the answer to its own question.
    pub(crate) fn written_recipe(&self, solution: Solution, settings: &Settings) -> Answer {
        self.answer(Question::of_recipe(&solution.recipe, settings), Outcome::Recipe(solution))
    }
}
