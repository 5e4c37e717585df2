//! An answer of the engine, held as a value.

use crate::engine::{Answer, Outcome};
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory::Charge;
use crate::plan::Planned;
use crate::recipe::Step;
use crate::render::{self, Names};
use crate::search::Solution;
use crate::shape::Shape;
use std::rc::Rc;

/// About what a step takes in memory.
pub(in crate::lang) const STEP_BYTES: usize = size_of::<Step>() + 3 * size_of::<Shape>();

#[derive(Debug)]
pub(crate) struct Answered {
    pub answer: Answer,
    /// The user's names for the shapes of a recipe.
    pub names: Names,
    _charge: Charge,
}

impl Answered {
    pub(in crate::lang) fn new(answer: Answer) -> Rc<Self> {
        Self::named(answer, Names::default())
    }

    pub(in crate::lang) fn named(answer: Answer, names: Names) -> Rc<Self> {
        let reason = answer.verdict().map_or(0, |verdict| size_of_val(&*verdict.reason));
        let story =
            if let Outcome::Explanation(_, Some(story)) = &answer.outcome { size_of_val(&story.steps[..]) } else { 0 };
        let stages = answer.planned().map_or(0, |planned| 2 * planned.plan.stages().len());
        let steps = answer.solution().map_or(stages, Solution::length) + answer.question.shapes.len();
        let _charge = Charge::new(size_of::<Self>() + 2 * (reason + story) + steps * STEP_BYTES);
        Rc::new(Self { answer, names, _charge })
    }

    pub(in crate::lang) fn solution(&self) -> Result<&Solution> {
        self.answer.solution().ok_or_else(|| self.lacks("recipe"))
    }

    pub(in crate::lang) fn planned(&self) -> Result<&Planned> {
        self.answer.planned().ok_or_else(|| self.lacks("plan"))
    }

    /// Its plan as a file that `check` verifies.
    pub(crate) fn plan_script(&self) -> Result<String> {
        Ok(render::plan_script(&self.planned()?.plan, &self.answer.question.settings))
    }

    fn lacks(&self, noun: &str) -> ScriptError {
        let subject =
            if let [goal] = &self.answer.question.shapes[..] { goal.to_string() } else { "these shapes".into() };
        let reason = self.answer.reason().unwrap_or_default();
        ScriptError::new(match self.answer.craftable() {
            Some(false) => format!("there is no {noun} for {subject}: {reason}"),
            _ => format!("no {noun} was found for {subject}: {reason}"),
        })
    }
}
