//! The two questions in one call each, under the default settings.

use super::answer::Answer;
use super::asking::Engine;
use super::question::Question;
use super::settings::Settings;
use crate::recipe::Factory;
use crate::shape::Shape;

/// Why a question about a shape has no plain answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CraftError {
    /// No recipe exists. The text gives the reason, and is meant for people.
    #[error("the shape cannot be made: {0}")]
    Impossible(String),
    /// Neither a recipe nor a reason against one was found in time. The text says what was tried.
    #[error("it is unknown whether the shape can be made: {0}")]
    Undecided(String),
}

impl CraftError {
    fn of(answer: &Answer) -> Self {
        let error = if answer.craftable() == Some(false) { Self::Impossible } else { Self::Undecided };
        error(answer.reason().unwrap_or_default())
    }
}

fn question(shape: &Shape) -> Question {
    Question::in_factory(vec![shape.clone()], &Factory::standard(shape.board()), &Settings::default())
}

/// Whether the operations can make `shape` from the start shapes, on the shape's own board.
///
/// # Errors
/// [`CraftError::Undecided`] if five seconds do not settle it, which never happens on the default board.
///
/// ```
/// use shapesh::{Board, Shape, is_craftable};
///
/// let shape = |code| Shape::parse(code, Board::default());
/// assert!(is_craftable(&shape("SS--:SS--")?)?);
/// assert!(!is_craftable(&shape("----:SSSS")?)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn is_craftable(shape: &Shape) -> Result<bool, CraftError> {
    let answer = Engine::default().craftable(question(shape));
    answer.craftable().ok_or_else(|| CraftError::of(&answer))
}

/// The steps of the shortest recipe for `shape` that up to five seconds on all cores can find.
///
/// Each step is a statement of the language. A start shape needs no steps.
///
/// # Errors
/// [`CraftError::Impossible`] if there is no recipe, and [`CraftError::Undecided`] if none was found.
///
/// ```
/// use shapesh::{Board, CraftError, Shape, craft_sequence};
///
/// let shape = |code| Shape::parse(code, Board::default());
/// assert!(craft_sequence(&shape("SSSS")?)?.is_empty());
/// assert!(matches!(craft_sequence(&shape("----:SSSS")?), Err(CraftError::Impossible(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn craft_sequence(shape: &Shape) -> Result<Vec<String>, CraftError> {
    let answer = Engine::default().solve(question(shape)).run();
    answer.recipe().map(|recipe| recipe.steps).ok_or_else(|| CraftError::of(&answer))
}
