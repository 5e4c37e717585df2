//! The names of the operations.

use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

/// An operation that a recipe can use.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Op {
    Rotate,
    Stack,
    DestroyHalf,
    Swap,
    PinPush,
    CrystalGenerator,
    Paint,
    RotateCcw,
    #[strum(serialize = "rotate_180")]
    Rotate180,
    Cut,
}

impl Op {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    /// How many shapes it takes.
    #[inline]
    pub(crate) fn inputs(self) -> usize {
        if matches!(self, Self::Stack | Self::Swap) { 2 } else { 1 }
    }

    pub(crate) fn is_rotation(self) -> bool {
        matches!(self, Self::Rotate | Self::RotateCcw | Self::Rotate180)
    }

    /// How many places clockwise it moves a part, on a board of this many `parts`.
    #[inline]
    pub(crate) fn places_turned(self, parts: u32) -> u32 {
        match self {
            Self::Rotate => 1,
            Self::RotateCcw => parts - 1,
            Self::Rotate180 => parts / 2,
            _ => 0,
        }
    }

    /// An odd number of parts has no half turn.
    pub(crate) fn suits_width(self, parts: u32) -> bool {
        self != Self::Rotate180 || parts.is_multiple_of(2)
    }

    /// How many shapes it gives.
    #[inline]
    pub(crate) fn outputs(self) -> usize {
        if matches!(self, Self::Swap | Self::Cut) { 2 } else { 1 }
    }
}

/// The operations that a factory has. The default is the six, with `paint` for game notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct OpSet(u16);

impl OpSet {
    #[inline]
    pub(crate) fn has(self, op: Op) -> bool {
        self.0 >> op as u16 & 1 == 1
    }

    #[inline]
    pub(crate) fn includes(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// The same set with `op` switched on or off.
    pub(crate) fn switched(self, op: Op, on: bool) -> Self {
        Self(self.0 & !(1 << op as u16) | u16::from(on) << op as u16)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.has(op))
    }
}

impl Default for OpSet {
    fn default() -> Self {
        Self((1 << Op::RotateCcw as u16) - 1)
    }
}

/// A user's changes to a set of operations: `+cut,-swap` adds the one and takes the other away, whatever the set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Switches([Option<bool>; Op::ALL.len()]);

impl Switches {
    /// The fewest changes that turn `before` into `after`.
    pub(crate) fn between(before: OpSet, after: OpSet) -> Self {
        Self(Op::ALL.map(|op| Some(after.has(op)).filter(|&on| on != before.has(op))))
    }

    pub(crate) fn switched(mut self, op: Op, on: bool) -> Self {
        self.0[op as usize] = Some(on);
        self
    }

    /// Each operation that is named, and whether it is switched on.
    pub(crate) fn iter(self) -> impl Iterator<Item = (Op, bool)> {
        Op::ALL.into_iter().filter_map(move |op| Some((op, self.0[op as usize]?)))
    }

    pub(crate) fn applied_to(self, ops: OpSet) -> OpSet {
        self.iter().fold(ops, |ops, (op, on)| ops.switched(op, on))
    }
}
