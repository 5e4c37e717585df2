//! One recipe for very many targets keeps to the budget.

use super::{board, dressed, factory};
use crate::Shape;
use crate::budget::{Budget, Deadline};
use crate::craft::{Reason, random_shape};
use crate::recipe::Factory;
use std::time::Duration;

/// Twenty layers of solids, each with its own types and colours.
fn towers(factory: &Factory, count: usize) -> Vec<Shape> {
    let (code, mut rng) = (vec!["S".repeat(20); 20].join(":"), fastrand::Rng::with_seed(1));
    (0..count).map(|_| dressed(&code, factory.board, &mut rng)).collect()
}

#[test]
fn lack_of_memory_is_named_as_such() {
    let factory = factory(board(20, 20), "", "");
    let budget = Budget { time: Duration::ZERO, memory_bytes: 1_000_000, ..Budget::default() };
    let verdict = super::solve_all(&towers(&factory, 60), &factory, &budget, &|_| {}).unwrap_err();
    assert_eq!(*verdict.reason, Reason::OutOfMemory);
}

#[test]
fn a_huge_recipe_is_not_copied_into_every_lane() {
    let (factory, budget) = (factory(board(20, 20), "", ""), Budget::default());
    let mut search = crate::search::start(&towers(&factory, 12), &factory, &budget).unwrap();
    search.step(50_000, &Deadline::never());
    assert!(search.solution().unwrap().length() > 5000);
    assert_eq!(search.statistics().iter().find(|paid| paid.strategy == "annealing").unwrap().work, 0);
}

#[test]
fn a_long_list_stops_when_it_is_cancelled() {
    let (factory, budget) = (Factory::default(), Budget::default());
    let targets: Vec<_> = (0..100).map(|seed| random_shape(factory.board, seed)).collect();
    budget.cancel.raise();
    let verdict = super::solve_all(&targets, &factory, &budget, &|_| {}).unwrap_err();
    assert_eq!(*verdict.reason, Reason::Interrupted);
}
