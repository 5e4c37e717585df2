//! Sets of steps, small enough to keep one for every subgoal.

use crate::physics::Op;
use crate::portable::fingerprint;
use crate::search::coloured::{Action, ColouredForm};
use crate::shape::Word;

/// A set of steps with one of 256 bits for each. Steps can collide, so its size guides a search and proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StepSet([u64; 4]);

/// The bit of one step.
pub(crate) fn mark<W: Word>(action: Action, inputs: [&ColouredForm<W>; 2]) -> u8 {
    let mut hashes = inputs.map(fingerprint);
    if action.op == Op::Swap {
        hashes.sort_unstable();
    }
    fingerprint((action, hashes)) as u8
}

impl StepSet {
    #[inline]
    pub(crate) fn with(mut self, mark: u8) -> Self {
        self.0[usize::from(mark / 64)] |= 1 << (mark % 64);
        self
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] | other.0[limb]))
    }

    #[inline]
    pub(crate) fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] & !other.0[limb]))
    }

    #[inline]
    pub(crate) fn size(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }
}
