//! The check that every plan passes: each step is replayed, and each shape followed from its source to its sink.

use super::game::Game;
use super::line::{Flow, Plan, Sink, Source, Stage, Supply, Target};
use crate::recipe::{Factory, Step};
use crate::shape::Shape;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::VecDeque;

/// The share of an amount that may be missing or left over through rounding, as with three runs of a third.
const ROUNDING: f64 = 1e-9;

/// Why supplies and stages are not a plan. `stage` counts from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum BalanceError {
    #[error("{0} is not a start shape")]
    NotSupplied(Box<Shape>),
    #[error("an amount is not a positive number")]
    BadAmount,
    #[error("step {} is not among this factory's operations", .stage + 1)]
    Forbidden { stage: usize },
    #[error("step {} does not give the result that it states", .stage + 1)]
    Wrong { stage: usize },
    #[error("step {} draws more {input} than is left", .stage + 1)]
    Overdrawn { stage: usize, input: Box<Shape> },
    #[error("too little {0} remains")]
    Short(Box<Shape>),
    #[error("{0} does not count as the goal")]
    NotAccepted(Box<Shape>),
}

/// What is left of one supply or result.
struct Lot {
    source: Source,
    left: f64,
    size: f64,
}

#[derive(Default)]
struct Ledger<'a> {
    lots: FxHashMap<&'a Shape, VecDeque<Lot>>,
    flows: Vec<Flow>,
}

impl<'a> Ledger<'a> {
    fn put(&mut self, shape: &'a Shape, source: Source, amount: f64) {
        self.lots.entry(shape).or_default().push_back(Lot { source, left: amount, size: amount });
    }

    /// False if there is not enough.
    fn draw(&mut self, shape: &'a Shape, to: Sink, amount: f64) -> bool {
        let lots = self.lots.entry(shape).or_default();
        let mut needed = amount;
        while needed > amount * ROUNDING {
            // A lot of just the right size saves a splitter and a merger.
            let index = lots.iter().position(|lot| (lot.left - needed).abs() <= amount * ROUNDING).unwrap_or(0);
            let Some(lot) = lots.get_mut(index) else { return false };
            let taken = lot.left.min(needed);
            self.flows.push(Flow { from: lot.source, to, amount: taken });
            (lot.left, needed) = (lot.left - taken, needed - taken);
            if lot.left <= lot.size * f64::EPSILON * 8.0 || lot.left <= taken * ROUNDING {
                lots.remove(index);
            }
        }
        true
    }

    fn close(mut self) -> Vec<Flow> {
        let spare = self.lots.into_values().flatten().filter(|lot| lot.left > lot.size * ROUNDING);
        self.flows.extend(spare.map(|lot| Flow { from: lot.source, to: Sink::Trash, amount: lot.left }));
        self.flows.sort_by_key(|flow| (flow.from, flow.to));
        self.flows
    }
}

impl Plan {
    /// Passes if every step is right, none draws more than is left at its turn, and enough of each target remains.
    ///
    /// Whether it keeps to `game` is left to `Plan::breaches`.
    pub(crate) fn balance(
        factory: &Factory,
        game: &Game,
        targets: Vec<Target>,
        supplies: Vec<Supply>,
        stages: Vec<Stage>,
    ) -> Result<Self, BalanceError> {
        let (rates, runs) = (targets.iter().map(|target| target.rate), stages.iter().map(|stage| stage.runs));
        let rate = rates.clone().sum();
        let mut amounts = supplies.iter().map(|supply| supply.amount).chain(runs).chain(rates).chain([rate]);
        if !amounts.all(|amount| amount > 0.0 && amount.is_finite()) {
            return Err(BalanceError::BadAmount);
        }
        if let Some(other) =
            targets.iter().find(|one| one.made != one.goal && !factory.accept.takes(&one.goal, &one.made))
        {
            return Err(BalanceError::NotAccepted(other.made.clone().into()));
        }
        let starts = factory.start_shapes(targets[0].goal.is_in_game_notation());
        let mut ledger = Ledger::default();
        for (index, Supply { shape, amount }) in supplies.iter().enumerate() {
            if !starts.contains(shape) {
                return Err(BalanceError::NotSupplied(shape.clone().into()));
            }
            ledger.put(shape, Source::Supply(index), *amount);
        }
        for (stage, Stage { step: Step { op, inputs, colour, outputs }, runs }) in stages.iter().enumerate() {
            if !factory.ops.has(*op) {
                return Err(BalanceError::Forbidden { stage });
            }
            if inputs.len() != op.inputs() || Shape::apply(*op, inputs, *colour).as_ref() != Ok(outputs) {
                return Err(BalanceError::Wrong { stage });
            }
            for (input, shape) in inputs.iter().enumerate() {
                if !ledger.draw(shape, Sink::Input { stage, input }, *runs) {
                    return Err(BalanceError::Overdrawn { stage, input: shape.clone().into() });
                }
            }
            for (output, shape) in outputs.iter().enumerate() {
                ledger.put(shape, Source::Output { stage, output }, *runs);
            }
        }
        for (index, target) in targets.iter().enumerate() {
            if !ledger.draw(&target.made, Sink::Target(index), target.rate / rate) {
                return Err(BalanceError::Short(target.made.clone().into()));
            }
        }
        let flows = ledger.close();
        Ok(Self { factory: factory.clone(), game: game.clone(), targets, rate, supplies, stages, flows })
    }
}

/// A plan is stored as what `Plan::balance` takes, and reading one balances it.
impl Serialize for Plan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.factory(), self.game(), self.targets(), self.supplies(), self.stages()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Plan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (factory, game, targets, supplies, stages) = Deserialize::deserialize(deserializer)?;
        Self::balance(&factory, &game, targets, supplies, stages).map_err(serde::de::Error::custom)
    }
}
