//! The census, and the tables that it writes.

mod tables;
mod totals;
mod verification;

use crate::Board;
use crate::budget::Budget;
use crate::census::Job;

fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

fn with_job<T>(work: impl FnOnce(&Job) -> T) -> T {
    work(&Job::new(&Budget::default(), &|_| {}))
}
