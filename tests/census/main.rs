//! The census, and the tables that it writes.

mod tables;
mod totals;
mod verification;

use shapesh::Board;
use shapesh::budget::Budget;
use shapesh::census::Job;

fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

fn with_job<T>(work: impl FnOnce(&Job) -> T) -> T {
    work(&Job::new(&Budget::default(), &|_| {}))
}
