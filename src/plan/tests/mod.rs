mod balance;
mod bound;
mod height;
mod search;

use super::planner::Planner;
use super::{Height, LeanSearch, Objective, Planned, Rate};
use crate::budget::{Budget, Deadline};
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::testing::board;
use std::time::Duration;

fn game(layers: usize, parts: usize) -> Factory {
    Factory::game(board(layers, parts))
}

fn planner(goal: &Shape, factory: &Factory, objective: Objective) -> Planner {
    let budget = Budget { time: Duration::ZERO, threads: 1, ..Budget::default() };
    Planner::new(goal, factory, Height::Given, objective, &budget)
        .unwrap_or_else(|verdict| panic!("{goal}: {verdict:?}"))
}

/// The first plan, and then so much more work.
fn planned(code: &str, factory: &Factory, objective: Objective, work: u64) -> Planned {
    let mut planner = planner(&Shape::parse(code, factory.board).unwrap(), factory, objective);
    advance(&mut planner, work);
    planner.best().clone()
}

fn advance(planner: &mut Planner, work: u64) {
    let end = planner.work() + work;
    while planner.work() < end && !planner.is_over() {
        planner.step(&Deadline::never());
    }
}

/// The result of a `LeanSearch`, which is also asked for steps after its deadline.
fn lean(planned: &Planned, rate: f64) -> Planned {
    let mut search = LeanSearch::new(planned, Rate::new(rate).unwrap(), &Budget::default());
    while !search.is_over() {
        let before = search.work();
        search.step(&Deadline::passed());
        assert_eq!((search.work(), &search.best()), (before, planned));
        search.step(&Deadline::never());
    }
    search.best()
}
