//! A search's result as the page keeps it.

use crate::engine::{Answer, Outcome};
use crate::plan::Planned;
use crate::search::Solution;
use serde::{Deserialize, Serialize};

/// The page names the result on show by this text, so a chart or a blueprint can be of no other.
///
/// Users' browsers hold this form, so a change must still read src/page/tests/results.jsonl.
#[derive(Serialize, Deserialize)]
enum Found {
    Recipe(Solution),
    Plan(Box<Planned>),
}

/// Fails unless the recipe replays, or the plan balances.
pub(super) fn read(text: &str) -> serde_json::Result<Outcome> {
    Ok(match serde_json::from_slice(text.as_bytes())? {
        Found::Recipe(solution) => Outcome::Recipe(solution),
        Found::Plan(planned) => Outcome::Plan(planned),
    })
}

pub(super) fn write(answer: &Answer) -> Option<String> {
    let plan = || answer.planned().map(|planned| Found::Plan(planned.clone().into()));
    serde_json::to_string(&answer.solution().cloned().map(Found::Recipe).or_else(plan)?).ok()
}
