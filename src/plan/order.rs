//! What a plan is asked to do.

use super::game::Game;
use super::line::{Plan, Target};
use super::preference::{Objective, is_same};
use super::rate::Rate;
use crate::recipe::Factory;
use crate::shape::Shape;
use serde::{Deserialize, Serialize};

/// Whether the factory's number of layers is the user's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Height {
    Given,
    /// It is only the default, and the game may have any of `Board::usual_heights`.
    Open,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Order {
    /// Each with how many of it a minute.
    pub goals: Vec<(Shape, f64)>,
    /// Whether the rates are to rise together, as far as the game's limits allow.
    pub is_for_highest_rate: bool,
    pub factory: Factory,
    pub height: Height,
    pub game: Game,
    pub objective: Objective,
}

impl Order {
    pub(super) fn shapes(&self) -> Vec<Shape> {
        self.goals.iter().map(|goal| goal.0.clone()).collect()
    }

    /// All targets together, a minute.
    pub(super) fn rate(&self) -> f64 {
        self.goals.iter().map(|goal| goal.1).sum()
    }

    /// Each goal's part of one target.
    pub(super) fn shares(&self) -> impl Iterator<Item = f64> {
        let rate = self.rate();
        self.goals.iter().map(move |goal| goal.1 / rate)
    }

    pub(super) fn starts(&self) -> Vec<Shape> {
        self.factory.start_shapes(self.goals[0].0.is_in_game_notation())
    }

    /// The same for one of its goals.
    pub(super) fn only(&self, goal: usize) -> Self {
        Self { goals: vec![self.goals[goal].clone()], factory: self.factory.clone(), game: self.game.clone(), ..*self }
    }

    pub(super) fn targets(&self, made: impl IntoIterator<Item = Shape>) -> Vec<Target> {
        self.goals
            .iter()
            .zip(made)
            .map(|((goal, rate), made)| Target { goal: goal.clone(), made, rate: *rate })
            .collect()
    }

    /// Whether `plan` makes its goals at their rates, keeps to its game, and holds on each board that it must.
    pub(super) fn is_met_by(&self, plan: &Plan) -> bool {
        let is_asked = |(target, (goal, rate)): (&Target, &(Shape, f64))| {
            target.goal == *goal && (self.is_for_highest_rate || is_same(target.rate, *rate))
        };
        (plan.targets().len(), plan.factory(), plan.game()) == (self.goals.len(), &self.factory, &self.game)
            && plan.targets().iter().zip(&self.goals).all(is_asked)
            && plan.breaches().is_empty()
            && (self.height == Height::Given || plan.boards().len() > 1)
    }

    /// `plan` at the rate that is asked for. A supply of 0 allows none, and is left to `Plan::breaches`.
    pub(super) fn at_its_rate(&self, plan: Plan) -> Plan {
        if !self.is_for_highest_rate {
            return plan;
        }
        let allowed = plan.supplies().iter().filter_map(|supply| Some(self.game.limit(&supply.shape)? / supply.amount));
        let rate = allowed.filter(|&rate| rate > 0.0).fold(Rate::MOST, f64::min);
        plan.scaled(rate / plan.per_minute(1.0))
    }
}
