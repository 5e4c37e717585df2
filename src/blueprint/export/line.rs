//! A plan, or a part of one, measured in belts and counted in buildings.

use crate::blueprint::buildings::{
    BELT_RATE, EXTRACTORS_A_BELT, FLUID_LAUNCHER_RATE, FLUID_PRODUCER_RATE, Model, Role,
};
use crate::physics::Op;
use crate::plan::{Mix, Mixing, Plan, Size, whole};
use crate::shape::{Colour, Shape};

/// The most machines in a blueprint, with its mixers and its ports.
pub(super) const MAX_PARTS: u64 = 10_000;

/// How shapes and paint come in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Ports,
    /// By open belts and pipes.
    Loose,
    /// From producers.
    Sandbox,
}

/// What a plan and its blueprint should have the same number of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Counted {
    /// The stage counts from 0.
    Machines {
        stage: usize,
        op: Op,
    },
    Mixers(Colour),
    Extractors(Shape),
    Inputs(Shape),
    Outputs(Shape),
    PaintInputs(Colour),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Line<'a> {
    pub plan: &'a Plan,
    pub mixing: &'a Mixing,
    pub style: Style,
    /// The part of the plan's rate that it makes.
    pub share: f64,
    /// Buildings are counted as if they were slower by this factor. It is 1 unless nothing else keeps up.
    pub slowness: f64,
    pub has_bent_stackers: bool,
}

impl<'a> Line<'a> {
    pub(super) fn of(plan: &'a Plan, mixing: &'a Mixing, style: Style) -> Self {
        Self { plan, mixing, style, share: 1.0, slowness: 1.0, has_bent_stackers: plan.has_bent_stackers() }
    }

    pub(super) fn part(self, share: f64) -> Self {
        Self { share: self.share * share, ..self }
    }

    /// One of the plan's amounts, in belts.
    pub(super) fn belts(self, amount: f64) -> f64 {
        self.plan.belts(amount) * self.share
    }

    /// Of all targets together.
    pub(super) fn per_minute(self) -> f64 {
        self.plan.per_minute(self.share)
    }

    /// The game's, which starts at 1.
    pub(super) fn speed(self) -> f64 {
        self.plan.game().speed.factor()
    }

    /// The belts of each target.
    pub(super) fn targets(self) -> Vec<(&'a Shape, f64)> {
        let belts = |rate| rate / self.plan.game().speed.belt() * self.share;
        self.plan.targets().iter().map(|target| (&target.made, belts(target.rate))).collect()
    }

    /// The belts of all targets together.
    pub(super) fn size(self) -> f64 {
        self.targets().iter().map(|target| target.1).sum()
    }

    /// How many of the plan's kind of machine for `op` a belt needs, and the litres that one uses on a shape.
    pub(super) fn machine(self, op: Op) -> (u32, u32) {
        let kinds = Model::all().filter_map(|model| match model.role {
            Role::Machine { op: its, per_belt, litres } if its == op => Some((per_belt, litres)),
            _ => None,
        });
        if self.has_bent_stackers { kinds.min() } else { kinds.max() }.unwrap_or((1, 0))
    }

    /// The belts that a building is counted on for, if a full belt needs `per_belt` of them.
    pub(super) fn capacity(self, per_belt: impl Into<f64>) -> f64 {
        1.0 / (per_belt.into() * self.slowness)
    }

    /// The size for which its buildings are counted.
    fn counted_size(self) -> Size {
        Size { belts: self.belts(1.0) * self.slowness, has_bent_stackers: self.has_bent_stackers }
    }

    pub(super) fn machines(self, stage: usize) -> u64 {
        let stage = &self.plan.stages()[stage];
        self.counted_size().machines(stage.step.op, stage.runs)
    }

    pub(super) fn mixers(self, mix: &Mix) -> u64 {
        self.counted_size().mixers(mix.litres)
    }

    /// The ports, open pipes or producers for so many litres a target.
    pub(super) fn paint_inlets(self, litres: f64) -> u64 {
        let needed = self.counted_size().belts * litres * f64::from(BELT_RATE);
        match self.style {
            Style::Ports => whole(needed / f64::from(FLUID_LAUNCHER_RATE)),
            Style::Loose => 1,
            Style::Sandbox => whole(needed / f64::from(FLUID_PRODUCER_RATE)),
        }
    }

    pub(super) fn extractors(self, supply: usize) -> u64 {
        self.counted_size().extractors(self.plan.supplies()[supply].amount)
    }

    /// Every part of one plan lists the same things in the same order.
    pub(super) fn counts(self) -> Vec<(Counted, u64)> {
        let stages = self.plan.stages().iter().enumerate();
        let mut counts: Vec<_> =
            stages.map(|(stage, its)| (Counted::Machines { stage, op: its.step.op }, self.machines(stage))).collect();
        counts.extend(self.mixing.mixes.iter().map(|mix| (Counted::Mixers(mix.colour), self.mixers(mix))));
        let ports = self.mixing.primaries.iter().filter(|_| self.style == Style::Ports);
        counts.extend(ports.map(|&(colour, litres)| (Counted::PaintInputs(colour), self.paint_inlets(litres))));
        for (index, supply) in self.plan.supplies().iter().enumerate() {
            let extractors = self.extractors(index);
            counts.push((Counted::Extractors(supply.shape.clone()), extractors));
            counts.push((Counted::Inputs(supply.shape.clone()), extractors.div_ceil(EXTRACTORS_A_BELT.into())));
        }
        counts.extend(self.targets().into_iter().map(|(made, belts)| (Counted::Outputs(made.clone()), whole(belts))));
        counts
    }

    /// Its machines, mixers and ports.
    pub(super) fn parts(self) -> u64 {
        let built = self.counts().into_iter().filter(|(what, _)| !matches!(what, Counted::Extractors(_)));
        built.map(|(_, count)| count).fold(0, u64::saturating_add)
    }
}
