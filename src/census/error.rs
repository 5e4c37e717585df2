//! How a census can fail.

use crate::craft::Truth;
use crate::shape::{Board, Shape};

/// The largest board whose codes get a bit each. Two sets of 4^16 bits take 1 GB.
pub(super) const MAX_CELLS: usize = 16;

/// Why a census, or its verification, did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CensusError {
    #[error("a census of {0} is out of reach; it can count boards of up to {MAX_CELLS} cells, and 5 × 4")]
    TooLarge(Board),
    #[error("the census could not get {} MB of memory", .bytes.div_ceil(1_000_000))]
    OutOfMemory { bytes: usize },
    #[error("the census was interrupted")]
    Cancelled,
    #[error("the census cannot vouch for its count: {0} leads outside the halves and columns that it found")]
    NotClosed(Box<Shape>),
    #[error("craftable answers {answer} for {shape}, which the census {}", if *.counted { "made" } else { "cannot make" })]
    Mismatch { shape: Box<Shape>, counted: bool, answer: Truth },
}
