//! What a question comes to.

use super::note::Note;
use super::question::Question;
use crate::blueprint::{Export, ExportError};
use crate::budget::Budget;
use crate::craft::{Reason, Truth, Verdict};
use crate::plan::Planned;
use crate::recipe::Recipe;
use crate::search::{self, Solution, Work};
use crate::shape::Shape;
use crate::story::Story;
use crate::text::strings;
use std::time::Duration;

/// A verdict with its reason, or a recipe or a plan with its bounds. Serialised, it is what `--json` prints.
///
/// ```
/// use shapesh::{Engine, Note, Question, Settings};
///
/// let five_layers = "CuCuCuCu:CuCuCuCu:CuCuCuCu:CuCuCuCu:CuCuCuCu";
/// let answer = Engine::default().craftable(Question::parse([five_layers], Settings::default())?);
/// assert_eq!((answer.craftable(), answer.note()), (Some(true), Some(Note::OnFourLayers(false))));
/// assert_eq!(serde_json::to_value(&answer).unwrap()["craftable_on_four_layers"], false);
/// # Ok::<(), shapesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) question: Question,
    pub(crate) outcome: Outcome,
    pub(super) work: Work,
    /// For the note, which is worked out only if it is asked for.
    pub(super) budget: Budget,
}

#[derive(Clone, Debug)]
pub(crate) enum Outcome {
    /// All that `craftable` gives, and why there is no recipe or plan.
    Verdict(Verdict),
    /// From `why`. Only a shape with crystals that can be made has a story.
    Explanation(Verdict, Option<Story>),
    Recipe(Solution),
    /// From `why` of a recipe, which is explained by its own steps.
    Walkthrough(Solution),
    Plan(Box<Planned>),
    Blueprint(Box<LaidOut>),
}

/// A plan, and its blueprint or why it has none.
#[derive(Clone, Debug)]
pub(crate) struct LaidOut {
    pub planned: Planned,
    pub export: Result<Export, ExportError>,
    pub time: Duration,
}

/// A recipe that has replayed, and how much shorter one could be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecipeSummary {
    /// The code that comes out for each goal. The setting `accept` may let it differ from the goal.
    pub made: Vec<String>,
    /// Each is a statement of the language, such as `rotate(SS--) -> -SS-`.
    pub steps: Vec<String>,
    /// It is proven that no recipe has fewer steps than this.
    pub lower_bound: usize,
    /// Whether the number of steps meets the lower bound.
    pub minimal: bool,
}

/// A production line that has balanced. The serialised [`Answer`] has its supplies, flows and other figures too.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanSummary {
    /// Each is a statement of the language, with its whole machines.
    pub steps: Vec<(String, u64)>,
    /// The whole extractors, machines and mixers.
    pub buildings: u64,
    /// Whether it is proven that no plan has less of the figure that the setting `minimise` names.
    pub minimal: bool,
    /// What must be unlocked, as the setting `without` names it.
    pub needs: Vec<&'static str>,
}

impl Answer {
    /// Whether the goals can be made, or `None` if that is unknown.
    pub fn craftable(&self) -> Option<bool> {
        self.verdict().map_or(Some(true), |verdict| verdict.answer.known())
    }

    /// Why they can or cannot be made, or what was tried, for people. A recipe needs no reason, and has none.
    pub fn reason(&self) -> Option<String> {
        self.verdict().map(|verdict| verdict.reason.to_string())
    }

    /// One stable word for the kind of [`reason`](Self::reason), such as `halves` or `falls`, for programs.
    ///
    /// ```
    /// use shapesh::{Engine, Question, Settings};
    ///
    /// let answer = Engine::default().craftable(Question::parse(["CrCrP-P-"], Settings::default())?);
    /// assert_eq!(answer.kind(), Some("halves"));
    /// # Ok::<(), shapesh::Error>(())
    /// ```
    pub fn kind(&self) -> Option<&'static str> {
        self.verdict().map(|verdict| verdict.reason.kind())
    }

    /// The shortest recipe that was found, if one was asked for.
    pub fn recipe(&self) -> Option<RecipeSummary> {
        self.solution().map(|solution| RecipeSummary {
            made: strings(solution.recipe.targets()),
            steps: strings(solution.recipe.steps()),
            lower_bound: solution.lower_bound,
            minimal: solution.is_minimal(),
        })
    }

    /// The cheapest production line that was found, if one was asked for.
    pub fn plan(&self) -> Option<PlanSummary> {
        self.planned().map(|planned @ Planned { plan, .. }| PlanSummary {
            steps: plan.stages().iter().map(|stage| (stage.step.to_string(), plan.count(stage))).collect(),
            buildings: plan.build().total,
            minimal: planned.is_minimal(),
            needs: plan.needs().names(),
        })
    }

    /// The work that it took, in the units of the setting `work`.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// What would be otherwise on another of the game's boards. Finding out takes no more than a first recipe does.
    pub fn note(&self) -> Option<Note> {
        let budget = &Budget { time: Duration::ZERO, ..self.budget.clone() };
        let on_four_layers = |shape, truth| {
            let other = search::answer_on_four_layers(shape, truth, &self.question.factory, budget);
            other?.known().map(Note::OnFourLayers)
        };
        match (self.planned(), self.solution(), &self.question.shapes[..]) {
            (Some(planned), ..) => Note::cheaper_on(planned.much_cheaper(), planned.objective),
            (_, Some(solution), shapes) => solution.needs_fifth_layer().then(|| {
                shapes.iter().find_map(|shape| on_four_layers(shape, Truth::True)).unwrap_or(Note::NeedsFifthLayer)
            }),
            (.., [shape]) => on_four_layers(shape, self.verdict()?.answer),
            _ => None,
        }
    }

    pub(crate) fn verdict(&self) -> Option<&Verdict> {
        if let Outcome::Verdict(verdict) | Outcome::Explanation(verdict, _) = &self.outcome {
            Some(verdict)
        } else {
            None
        }
    }

    /// The shape that counts as the goal, if the verdict rests on one.
    pub(crate) fn stand_in(&self) -> Option<&Shape> {
        if let Reason::StandIn(made, _) = &*self.verdict()?.reason { Some(made) } else { None }
    }

    pub(crate) fn solution(&self) -> Option<&Solution> {
        if let Outcome::Recipe(solution) | Outcome::Walkthrough(solution) = &self.outcome {
            Some(solution)
        } else {
            None
        }
    }

    pub(crate) fn planned(&self) -> Option<&Planned> {
        match &self.outcome {
            Outcome::Plan(planned) => Some(planned),
            Outcome::Blueprint(laid_out) => Some(&laid_out.planned),
            _ => None,
        }
    }

    /// The blueprint of an answer to `Engine::export`, or why it has none.
    pub(crate) fn export(&self) -> Result<&Export, String> {
        if let Outcome::Blueprint(laid_out) = &self.outcome {
            return laid_out.export.as_ref().map_err(ToString::to_string);
        }
        let finding = if self.craftable() == Some(false) { "it cannot be made" } else { "no plan was found" };
        Err(format!("{finding}, so it has no blueprint: {}", self.reason().unwrap_or_default()))
    }
}

/// A recipe with no bound but the plain one: what is not a start shape takes a step.
pub(super) fn unproven(recipe: Recipe) -> Solution {
    let lower_bound = Recipe::replay(recipe.factory(), recipe.goals(), Vec::new()).is_err().into();
    Solution { recipe, lower_bound }
}

impl From<Result<Solution, Verdict>> for Outcome {
    fn from(result: Result<Solution, Verdict>) -> Self {
        result.map_or_else(Self::Verdict, Self::Recipe)
    }
}
