//! Counts a board's craftable shapes forward from the rules, and checks `craftable` against them.
//!
//! docs/internals/census.md has the arguments that the reductions rest on.

mod closure;
mod error;
mod four;
mod pieces;
mod tracker;
mod verify;

pub(crate) use closure::Closure;
pub(crate) use error::CensusError;
pub(crate) use four::FourParts;
pub(crate) use tracker::{Progress, Tracker};

use crate::budget::Deadline;
use crate::craft;
use crate::shape::Board;
use std::time::Duration;
use verify::Verifier;

/// The craftable shapes of one board.
pub(crate) enum Census {
    Small(Closure),
    FourParts(FourParts),
}

impl Census {
    /// Counts the board, or refuses at once if it is too large.
    pub(crate) fn take(board: Board, tracker: &Tracker) -> Result<Self, CensusError> {
        if FourParts::suits(board) {
            FourParts::of(board, tracker).map(Self::FourParts)
        } else {
            Closure::of(board, tracker).map(Self::Small)
        }
    }

    /// The totals by name. The last is `craftable`, which counts the empty shape too.
    pub(crate) fn counts(&self) -> Vec<(&'static str, u64)> {
        match self {
            Self::Small(closure) => vec![("craftable", closure.count())],
            Self::FourParts(four) => four.counts(),
        }
    }

    /// Compares `craft::answer` with the counted set. Gives the number of shapes that it asked about.
    pub(crate) fn verify(&self, tracker: &Tracker) -> Result<u64, CensusError> {
        match self {
            Self::Small(closure) => {
                let until_cancelled = tracker.budget.deadline().at_least(Duration::MAX);
                let answer = |form| craft::answer(closure.grid(), form, &until_cancelled);
                closure.verify(&Verifier { grid: closure.grid(), tracker, answer })
            }
            // No search runs on these boards, and reading the clock would cost more than an answer.
            Self::FourParts(four) => {
                let never = Deadline::never();
                four.verify(&Verifier {
                    grid: four.grid(),
                    tracker,
                    answer: |form| craft::answer(four.grid(), form, &never),
                })
            }
        }
    }
}

/// The bytes of `craft`'s two tables: the halves of 5 × 4, and the claws of 1 × 4 to 5 × 4.
#[cfg(any(test, feature = "xtask"))]
pub(crate) fn generate_tables() -> [Vec<u8>; 2] {
    let budget = crate::budget::Budget::default();
    let count = |layers| FourParts::of(Board::new(layers, 4).unwrap(), &Tracker::new(&budget, &|_| {})).unwrap();
    let boards = [1, 2, 3, 4, 5].map(count);
    let claws = craft::table::ClawFile::encode(boards.iter().flat_map(FourParts::claws).copied());
    [boards[4].halves().0.to_vec(), claws]
}

#[cfg(test)]
mod tests;
