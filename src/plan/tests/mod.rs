mod balance;
mod bound;
mod game;
mod height;
mod rate;
mod search;

use super::planner::Planner;
use super::{Game, Height, Objective, Order, Planned};
use crate::budget::{Budget, Deadline};
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::testing::board;
use std::time::Duration;

fn game(layers: usize, parts: usize) -> Factory {
    Factory::game(board(layers, parts))
}

fn at_once() -> Budget {
    Budget { time: Duration::ZERO, threads: 1, ..Budget::default() }
}

/// Codes with spaces between them, each at `rate`.
fn order(codes: &str, rate: f64, factory: &Factory, objective: Objective) -> Order {
    let goals = codes.split(' ').map(|code| (Shape::parse(code, factory.board).unwrap(), rate)).collect();
    let (factory, game) = (factory.clone(), Game::default());
    Order { goals, is_for_highest_rate: false, factory, height: Height::Given, game, objective }
}

/// The first plan, and then so much more work.
fn best(order: &Order, work: u64) -> Planned {
    let mut planner = Planner::new(order, &at_once()).unwrap_or_else(|cause| panic!("{order:?}: {cause:?}"));
    advance(&mut planner, work);
    planner.best().clone()
}

/// For one belt.
fn planned(code: &str, factory: &Factory, objective: Objective, work: u64) -> Planned {
    best(&order(code, 120.0, factory, objective), work)
}

fn advance(planner: &mut Planner, work: u64) {
    let end = planner.work() + work;
    while planner.work() < end && !planner.is_over() {
        planner.step(&Deadline::never());
    }
}
