//! What `plan` gives.

use super::STEP_BYTES;
use crate::craft::{Answer, Verdict};
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory::Charge;
use crate::plan::{Planned, Rate};
use crate::render::{self, Markup};
use crate::shape::Shape;

/// A production line, or why there is none, with the rate at which it is shown.
#[derive(Debug)]
pub(crate) struct Line {
    pub shape: Shape,
    pub outcome: std::result::Result<Planned, Verdict>,
    pub rate: Rate,
    /// The start shapes that `set from` gave. A plan in short notation keeps only their structures.
    pub starts: Vec<Shape>,
    _charge: Charge,
}

impl Line {
    pub(in crate::lang) fn new(
        shape: Shape,
        outcome: std::result::Result<Planned, Verdict>,
        rate: Rate,
        starts: Vec<Shape>,
    ) -> Self {
        let stages = outcome.as_ref().map_or(0, |planned| planned.plan.stages().len());
        let _charge = Charge::new(size_of::<Self>() + (2 * stages + starts.len()) * STEP_BYTES);
        Self { shape, outcome, rate, starts, _charge }
    }

    pub(in crate::lang) fn planned(&self) -> Result<&Planned> {
        self.outcome.as_ref().map_err(|Verdict { answer, reason }| {
            let finding = if *answer == Answer::False { "there is no plan" } else { "no plan was found" };
            ScriptError::new(format!("{finding} for {}: {reason}", self.shape))
        })
    }

    pub(super) fn draw(&self, width: usize) -> Markup {
        match &self.outcome {
            Ok(planned) => render::plan_table(planned, self.rate, true, width),
            Err(verdict) => render::verdict(verdict, width),
        }
    }

    pub(super) fn text(&self) -> String {
        match &self.outcome {
            Ok(planned) => render::plan_table(planned, self.rate, false, usize::MAX).to_string(),
            Err(verdict) => render::no_recipe(std::slice::from_ref(&self.shape), verdict).trim_end().into(),
        }
    }
}
