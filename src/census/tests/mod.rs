//! The census, and the tables that it writes.

mod tables;
mod totals;
mod verification;

use crate::Board;
use crate::budget::Budget;
use crate::census::Tracker;

fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

fn with_tracker<T>(work: impl FnOnce(&Tracker) -> T) -> T {
    work(&Tracker::new(&Budget::default(), &|_| {}))
}
