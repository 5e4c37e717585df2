//! The stable way in: one shape, the usual start shapes and operations, the default budget.

use crate::budget::Budget;
use crate::craft::{Answer, Verdict};
use crate::recipe::Factory;
use crate::search::Solver;
use crate::shape::Shape;
use std::sync::LazyLock;

/// Shared, so that a run of questions does the work that they have in common once.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::default);
static BUDGET: LazyLock<Budget> = LazyLock::new(Budget::default);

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
    fn from_verdict(verdict: Verdict) -> Self {
        match verdict.answer {
            Answer::False => Self::Impossible(verdict.reason.to_string()),
            Answer::True | Answer::Unknown => Self::Undecided(verdict.reason.to_string()),
        }
    }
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
    let verdict = SOLVER.craftable(shape, &Factory::standard(shape.board()), &BUDGET);
    match verdict.answer {
        Answer::Unknown => Err(CraftError::from_verdict(verdict)),
        answer => Ok(answer == Answer::True),
    }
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
    let solution = SOLVER
        .solve(std::slice::from_ref(shape), &Factory::standard(shape.board()), &BUDGET, &|_| {})
        .map_err(CraftError::from_verdict)?;
    Ok(solution.recipe.steps().iter().map(ToString::to_string).collect())
}
