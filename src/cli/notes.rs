//! What a player on the game's usual four layers should know about an answer on the default five.

use crate::Shape;
use crate::budget::Budget;
use crate::craft::{Answer, Verdict};
use crate::recipe::Factory;
use crate::search::{Solution, Solver};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct FourLayers {
    /// Given only where it differs from the answer on five.
    #[serde(skip_serializing_if = "Option::is_none")]
    craftable_on_four_layers: Option<bool>,
    pub note: String,
}

/// Asks a question again on four layers.
pub(super) struct Comparison<'a> {
    pub solver: &'a Solver,
    pub factory: &'a Factory,
    pub budget: &'a Budget,
}

impl Comparison<'_> {
    pub(super) fn of_answer(&self, shape: &Shape, answer: Answer) -> Option<FourLayers> {
        let other = self.solver.answer_on_four_layers(shape, answer, self.factory, self.budget)?;
        let note = format!("the answer would differ on four layers (--scenario normal), where it is {other}");
        Some(FourLayers { craftable_on_four_layers: Some(other == Answer::True), note })
    }

    pub(super) fn of_outcome(&self, targets: &[Shape], outcome: &Result<Solution, Verdict>) -> Option<FourLayers> {
        match (outcome, targets) {
            (Ok(solution), _) if solution.needs_fifth_layer() => {
                targets.iter().find_map(|target| self.of_answer(target, Answer::True)).or_else(|| {
                    let note = "this recipe needs the fifth layer; for four layers, use --scenario normal".into();
                    Some(FourLayers { craftable_on_four_layers: None, note })
                })
            }
            (Err(verdict), [target]) => self.of_answer(target, verdict.answer),
            _ => None,
        }
    }
}
