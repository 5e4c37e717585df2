//! Counts a board's craftable shapes forward from the rules, and checks `craftable` against them.
//!
//! docs/census.md has the arguments that the reductions rest on.

mod closure;
mod job;
mod pieces;
mod verify;

pub use closure::Closure;
pub use job::{Job, Progress};

use crate::craft::Answer;
use crate::shape::{Board, Shape};

/// Why a census, or its verification, did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CensusError {
    #[error(
        "a census of {0} is out of reach; it can count boards of up to {cells} cells, and 5 × 4",
        cells = Closure::MAX_CELLS
    )]
    TooLarge(Board),
    #[error("the census could not get {} MB of memory", .bytes.div_ceil(1_000_000))]
    OutOfMemory { bytes: usize },
    #[error("the census was interrupted")]
    Cancelled,
    #[error("craftable answers {answer} for {shape}, which the census {}", if *.counted { "made" } else { "cannot make" })]
    Mismatch { shape: Shape, counted: bool, answer: Answer },
}

/// The craftable shapes of one board.
pub struct Census(Closure);

impl Census {
    /// Counts the board, or refuses at once if it is too large.
    pub fn take(board: Board, job: &Job) -> Result<Self, CensusError> {
        Closure::of(board, job).map(Self)
    }

    /// The totals by name. The last is `craftable`, which counts the empty shape too.
    pub fn counts(&self) -> Vec<(&'static str, u64)> {
        vec![("craftable", self.0.count())]
    }

    /// Compares `craft::answer` with the counted set. Gives the number of shapes that it asked about.
    pub fn verify(&self, job: &Job) -> Result<u64, CensusError> {
        let grid = self.0.grid();
        verify::closure(&self.0, job, &|form| crate::craft::answer(grid, form, &job.budget.deadline()))
    }
}
