//! What a plan costs: in whole buildings at its rate, in machines for one belt, and in raw shapes.

use super::line::{Plan, Stage, Supply};
use super::paint::{Mix, Mixing, WHITES, mixing};
use super::rate::{EXTRACTORS_PER_BELT, Size, machines_per_belt};
use serde::Serialize;

/// The whole buildings of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(crate) struct Build {
    pub extractors: u64,
    pub machines: u64,
    pub mixers: u64,
    pub total: u64,
}

fn sum(counts: impl Iterator<Item = u64>) -> u64 {
    counts.fold(0, u64::saturating_add)
}

impl Plan {
    /// How much a minute, of what one target takes `amount` of.
    pub(crate) fn per_minute(&self, amount: f64) -> f64 {
        self.rate * amount
    }

    /// As `per_minute`, in full belts.
    pub(crate) fn belts(&self, amount: f64) -> f64 {
        self.per_minute(amount) / self.game.speed.belt()
    }

    pub(super) fn size(&self) -> Size {
        self.game.size(self.rate)
    }

    /// A line has one kind of stacker. It is the bent one, which must be bought, only if that saves a building.
    pub(crate) fn has_bent_stackers(&self) -> bool {
        let straight = Size { has_bent_stackers: false, ..self.size() };
        self.stages.iter().any(|stage| self.count(stage) < straight.machines(stage.step.op, stage.runs))
    }

    /// The whole machines of a stage.
    pub(crate) fn count(&self, stage: &Stage) -> u64 {
        self.size().machines(stage.step.op, stage.runs)
    }

    pub(crate) fn extractors(&self, supply: &Supply) -> u64 {
        self.size().extractors(supply.amount)
    }

    pub(crate) fn mixing(&self) -> Mixing {
        mixing(&self.paint(), self.size())
    }

    pub(crate) fn mixers(&self, mix: &Mix) -> u64 {
        self.size().mixers(mix.litres)
    }

    pub(crate) fn build(&self) -> Build {
        let extractors = sum(self.supplies.iter().map(|supply| self.extractors(supply)));
        let machines = sum(self.stages.iter().map(|stage| self.count(stage)));
        let mixers = self.mixing().mixers(self.size());
        Build { extractors, machines, mixers, total: sum([extractors, machines, mixers].into_iter()) }
    }

    /// The machines for one full belt of targets, in fractions, with the extractors and with straight stackers.
    pub(crate) fn machines(&self) -> f64 {
        let stages = self.stages.iter().map(|stage| stage.runs * machines_per_belt(stage.step.op));
        EXTRACTORS_PER_BELT * self.raw() + stages.sum::<f64>()
    }

    /// The buildings for one full belt of targets, were none of them ever idle.
    pub(super) fn load(&self) -> f64 {
        let stages = self.stages.iter().map(|stage| stage.runs * self.size().per_belt(stage.step.op));
        let litres: f64 = Mixing::new(&self.paint(), WHITES[0]).mixes.iter().map(|mix| mix.litres).sum();
        EXTRACTORS_PER_BELT * self.raw() + stages.sum::<f64>() + litres * Size::MIXERS_PER_LITRE
    }

    /// The start shapes that one target takes.
    pub(crate) fn raw(&self) -> f64 {
        self.supplies.iter().map(|supply| supply.amount).sum()
    }
}
