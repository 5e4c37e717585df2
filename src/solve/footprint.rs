//! Sets of steps, small enough to keep one for every want.

use super::tinted::{Action, Tinted};
use crate::physics::Op;
use crate::shape::Word;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// A set of steps with one of 256 bits for each. Steps can collide, so its size guides a search and proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Footprint([u64; 4]);

/// The bit of one step.
pub fn mark<W: Word>(action: Action, inputs: [&Tinted<W>; 2]) -> u8 {
    let mut hashes = inputs.map(|input| FxBuildHasher.hash_one(input));
    if action.op == Op::Swap {
        hashes.sort_unstable();
    }
    FxBuildHasher.hash_one((action, hashes)) as u8
}

impl Footprint {
    #[inline]
    pub fn with(mut self, mark: u8) -> Self {
        self.0[usize::from(mark / 64)] |= 1 << (mark % 64);
        self
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] | other.0[limb]))
    }

    #[inline]
    pub fn minus(self, other: Self) -> Self {
        Self(std::array::from_fn(|limb| self.0[limb] & !other.0[limb]))
    }

    #[inline]
    pub fn size(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }
}
