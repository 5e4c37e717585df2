//! What a player unlocks in the course of a game.

use crate::budget::Budget;
use crate::craft::{Reason, Truth, Verdict};
use crate::physics::{Op, OpSet};
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::text::listed;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Unlock {
    Painter,
    Mixer,
    PinPusher,
    CrystalGenerator,
    Cutter,
    Swapper,
    CcwRotator,
    #[strum(serialize = "180-rotator")]
    HalfRotator,
    BentStacker,
    OverflowSplitter,
    Trash,
    Label,
    ThirdFloor,
    LargePlatforms,
}

impl Unlock {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    /// The machine of an operation, unless a game starts with it.
    pub(crate) fn of(op: Op) -> Option<Self> {
        match op {
            Op::Paint => Some(Self::Painter),
            Op::PinPush => Some(Self::PinPusher),
            Op::CrystalGenerator => Some(Self::CrystalGenerator),
            Op::Cut => Some(Self::Cutter),
            Op::Swap => Some(Self::Swapper),
            Op::RotateCcw => Some(Self::CcwRotator),
            Op::Rotate180 => Some(Self::HalfRotator),
            Op::Rotate | Op::Stack | Op::DestroyHalf => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Unlocks(u16);

impl Unlocks {
    /// All that the shop sells. The others come with milestones.
    pub(crate) fn shop() -> Self {
        Unlock::ALL[Unlock::Cutter as usize..].iter().copied().collect()
    }

    pub(crate) fn has(self, unlock: Unlock) -> bool {
        self.0 >> unlock as u16 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Unlock> {
        Unlock::ALL.into_iter().filter(move |&unlock| self.has(unlock))
    }

    pub(crate) fn names(self) -> Vec<&'static str> {
        self.iter().map(Unlock::name).collect()
    }

    /// Those that are also in `other`.
    pub(crate) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// What is left of `ops` while these are locked.
    pub(crate) fn taken_from(self, ops: OpSet) -> OpSet {
        let is_locked = |&op: &Op| Unlock::of(op).is_some_and(|machine| self.has(machine));
        ops.iter().filter(is_locked).fold(ops, |ops, op| ops.switched(op, false))
    }
}

impl FromIterator<Unlock> for Unlocks {
    fn from_iter<I: IntoIterator<Item = Unlock>>(unlocks: I) -> Self {
        Self(unlocks.into_iter().fold(0, |bits, unlock| bits | 1 << unlock as u16))
    }
}

/// Such as `needs swapper, which is locked`.
pub(super) fn needing(locked: &[&str]) -> String {
    format!("needs {}, which {} locked", listed(locked, "and"), if locked.len() == 1 { "is" } else { "are" })
}

/// Says which locked machines stand behind a `verdict` that is not true. With none locked, `factory` has `all`.
pub(crate) fn with_locks(verdict: Verdict, goals: &[Shape], factory: &Factory, all: OpSet, budget: &Budget) -> Verdict {
    let budget = &Budget { time: Duration::ZERO, ..budget.clone() };
    let always = |truth, ops| {
        let is_so = |goal| crate::search::answer(goal, &Factory { ops, ..factory.clone() }, budget) == truth;
        if truth == Truth::True { goals.iter().all(is_so) } else { goals.iter().any(is_so) }
    };
    if verdict.answer == Truth::True || all == factory.ops || budget.cancel.is_raised() || !always(Truth::True, all) {
        return verdict;
    }
    let locked = Vec::from_iter(all.iter().filter(|&op| !factory.ops.has(op)));
    let names = |keep: &dyn Fn(Op) -> bool| {
        Vec::from_iter(locked.iter().filter(|&&op| keep(op)).filter_map(|&op| Unlock::of(op)).map(Unlock::name))
    };
    // The other rotators and the cutter make nothing new, so they are not tried.
    let matters = |op| OpSet::default().has(op);
    let needed =
        names(&|op| verdict.answer == Truth::False && matters(op) && always(Truth::False, all.switched(op, false)));
    let remedy = match needed[..] {
        [] => match names(&|op| matters(op) && always(Truth::True, factory.ops.switched(op, true)))[..] {
            [] => format!("it can be made once {} are unlocked", listed(&names(&|_| true), "and")),
            ref enough => format!("it can be made once {} is unlocked", listed(enough, "or")),
        },
        _ => format!("it {}", needing(&needed)),
    };
    Reason::Unlock(remedy, verdict.reason).into()
}
