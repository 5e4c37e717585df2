//! A production line: its supplies, its stages and the flows between them.

use super::game::Game;
use super::paint::{ANY_PAINT, litres_per_run};
use crate::recipe::{Factory, Step};
use crate::shape::{Colour, Shape};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A start shape, and how many of it one target takes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Supply {
    pub shape: Shape,
    pub amount: f64,
}

/// A step, and how often it runs for one target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub step: Step,
    pub runs: f64,
}

/// A goal, the shape that comes out for it, and how many of that a minute.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Target {
    pub goal: Shape,
    /// The goal, or another shape that the factory accepts for it.
    pub made: Shape,
    pub rate: f64,
}

/// Where shapes come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Source {
    Supply(usize),
    Output { stage: usize, output: usize },
}

/// Where shapes go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Sink {
    Input { stage: usize, input: usize },
    Target(usize),
    Trash,
}

/// How many shapes go one way, for one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Flow {
    pub from: Source,
    pub to: Sink,
    pub amount: f64,
}

/// Supplies and stages that are known to leave one target: the only way to get one is `Plan::balance`.
///
/// With several goals, one target is a mixture of them, in the ratio of their rates.
///
/// Half a `CuCuCuCu` and half a `RuRuRuRu` make one `CrCrRuRu`, with nothing left over:
///
/// | Runs | Step |
/// | --- | --- |
/// | 0.5 | `paint(CuCuCuCu, red) -> CrCrCrCr` |
/// | 0.5 | `swap(CrCrCrCr, RuRuRuRu) -> (CrCrRuRu, RuRuCrCr)` |
/// | 0.5 | `rotate_180(RuRuCrCr) -> CrCrRuRu` |
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan {
    pub(super) factory: Factory,
    pub(super) game: Game,
    pub(super) targets: Vec<Target>,
    /// All targets together, a minute.
    pub(super) rate: f64,
    pub(super) supplies: Vec<Supply>,
    pub(super) stages: Vec<Stage>,
    pub(super) flows: Vec<Flow>,
}

impl Plan {
    pub(crate) fn factory(&self) -> &Factory {
        &self.factory
    }

    pub(crate) fn game(&self) -> &Game {
        &self.game
    }

    pub(crate) fn targets(&self) -> &[Target] {
        &self.targets
    }

    /// The same line at so many times its rate.
    pub(crate) fn scaled(&self, factor: f64) -> Self {
        let targets = Vec::from_iter(self.targets.iter().map(|one| Target { rate: one.rate * factor, ..one.clone() }));
        Self { rate: targets.iter().map(|target| target.rate).sum(), targets, ..self.clone() }
    }

    pub(crate) fn supplies(&self) -> &[Supply] {
        &self.supplies
    }

    /// In an order in which they can run.
    pub(crate) fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// Where all of each supply and each result goes, in the order of their sources.
    pub(crate) fn flows(&self) -> &[Flow] {
        &self.flows
    }

    /// Whether no step stands twice.
    pub(super) fn is_merged(&self) -> bool {
        FxHashSet::from_iter(self.stages.iter().map(|stage| &stage.step)).len() == self.stages.len()
    }

    pub(crate) fn shape(&self, source: Source) -> &Shape {
        match source {
            Source::Supply(supply) => &self.supplies[supply].shape,
            Source::Output { stage, output } => &self.stages[stage].step.outputs[output],
        }
    }

    /// What is left over from one target. An empty result is nothing, and is left out.
    pub(crate) fn trash(&self) -> Vec<(Shape, f64)> {
        let spare = self.flows.iter().filter(|flow| flow.to == Sink::Trash && !self.shape(flow.from).is_empty());
        totals(spare.map(|flow| (self.shape(flow.from).clone(), flow.amount)))
    }

    /// The litres of each paint that one target takes.
    pub(crate) fn paint(&self) -> Vec<(Colour, f64)> {
        let used = |stage: &Stage| (stage.step.colour.unwrap_or(ANY_PAINT), stage.runs * litres_per_run(stage.step.op));
        totals(self.stages.iter().map(used).filter(|paint| paint.1 > 0.0))
    }
}

/// The sum for each key, in the order in which they first come.
pub(crate) fn totals<K: std::hash::Hash + Eq>(amounts: impl Iterator<Item = (K, f64)>) -> Vec<(K, f64)> {
    let mut totals = IndexMap::new();
    amounts.for_each(|(key, amount)| *totals.entry(key).or_default() += amount);
    totals.into_iter().collect()
}
