//! A production line: its supplies, its stages and the flows between them.

use super::paint::litres_per_run;
use super::rate::{EXTRACTORS_PER_BELT, Rate, machines_per_belt, whole};
use crate::recipe::{Factory, Step};
use crate::shape::{Colour, Shape};
use indexmap::IndexMap;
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

impl Stage {
    /// The whole machines that keep up with `rate`.
    pub(crate) fn machines(&self, rate: Rate) -> u64 {
        whole(rate.belts(self.runs) * machines_per_belt(self.step.op))
    }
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
    Target,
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
    pub(super) goal: Shape,
    pub(super) made: Shape,
    pub(super) supplies: Vec<Supply>,
    pub(super) stages: Vec<Stage>,
    pub(super) flows: Vec<Flow>,
}

impl Plan {
    pub(crate) fn factory(&self) -> &Factory {
        &self.factory
    }

    /// The shape that was asked for.
    pub(crate) fn goal(&self) -> &Shape {
        &self.goal
    }

    /// The shape that comes out: the goal, or another that the factory accepts for it.
    pub(crate) fn made(&self) -> &Shape {
        &self.made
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
        let used = |stage: &Stage| Some((stage.step.colour?, stage.runs * litres_per_run(stage.step.op)));
        totals(self.stages.iter().filter_map(used))
    }

    /// The machines for one full belt of the target, in fractions and with the extractors.
    pub(crate) fn machines(&self) -> f64 {
        let stages = self.stages.iter().map(|stage| stage.runs * machines_per_belt(stage.step.op));
        EXTRACTORS_PER_BELT * self.raw() + stages.sum::<f64>()
    }

    /// The machines of all stages that keep up with `rate`.
    pub(crate) fn whole_machines(&self, rate: Rate) -> u64 {
        self.stages.iter().map(|stage| stage.machines(rate)).fold(0, u64::saturating_add)
    }

    pub(crate) fn extractors(&self, rate: Rate) -> u64 {
        self.supplies.iter().map(|supply| rate.extractors(supply.amount)).fold(0, u64::saturating_add)
    }

    /// The start shapes that one target takes.
    pub(crate) fn raw(&self) -> f64 {
        self.supplies.iter().map(|supply| supply.amount).sum()
    }
}

/// The sum for each key, in the order in which they first come.
pub(super) fn totals<K: std::hash::Hash + Eq>(amounts: impl Iterator<Item = (K, f64)>) -> Vec<(K, f64)> {
    let mut totals = IndexMap::new();
    amounts.for_each(|(key, amount)| *totals.entry(key).or_default() += amount);
    totals.into_iter().collect()
}
