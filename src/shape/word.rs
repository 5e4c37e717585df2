//! The words that hold one bit for each cell of a board.

use serde::{Deserialize, Serialize};
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

/// A set of cells. The cell in `layer` and `part` is bit `layer * parts + part`.
pub(crate) trait Word:
    Copy
    + Debug
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    fn from_low(bits: u32) -> Self;
    fn low(self) -> u32;
    fn from_wide(wide: &Wide) -> Self;
    fn to_wide(self) -> Wide;
    /// The place of the lowest bit of a word that is not zero.
    fn lowest(self) -> u32;
    /// One more than the place of the highest bit, or 0.
    fn bit_len(self) -> u32;
    fn count(self) -> u32;
    fn times(self, factor: u32) -> Self;

    #[inline]
    fn any(self) -> bool {
        self != Self::ZERO
    }

    #[inline]
    fn none(self) -> bool {
        self == Self::ZERO
    }

    #[inline]
    fn bit(place: u32) -> Self {
        Self::from_low(1) << place
    }

    /// The places of the bits, lowest first.
    #[inline]
    fn places(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let place = self.any().then(|| self.lowest())?;
            self &= !Self::bit(place);
            Some(place)
        })
    }
}

macro_rules! machine_word {
    ($word:ty) => {
        impl Word for $word {
            const ZERO: Self = 0;
            #[inline]
            fn from_low(bits: u32) -> Self {
                bits.into()
            }
            #[inline]
            fn low(self) -> u32 {
                self as u32
            }
            #[inline]
            fn from_wide(wide: &Wide) -> Self {
                (u128::from(wide.0[0]) | u128::from(wide.0[1]) << 64) as Self
            }
            #[inline]
            fn to_wide(self) -> Wide {
                let bits = u128::from(self);
                Wide([bits as u64, (bits >> 64) as u64, 0, 0, 0, 0, 0])
            }
            #[inline]
            fn lowest(self) -> u32 {
                self.trailing_zeros()
            }
            #[inline]
            fn bit_len(self) -> u32 {
                Self::BITS - self.leading_zeros()
            }
            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }
            #[inline]
            fn times(self, factor: u32) -> Self {
                self.wrapping_mul(factor.into())
            }
        }
    };
}
machine_word!(u32);
machine_word!(u128);

const LIMBS: usize = 7;

/// A word for the largest board, lowest limb first.
#[derive(Clone, Copy, Debug, Default, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "the equality is the derived one, but quicker")]
pub(crate) struct Wide([u64; LIMBS]);

// The derived comparison calls `memcmp`.
impl PartialEq for Wide {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).0.iter().fold(0, |any, limb| any | limb) == 0
    }
}

impl Wide {
    /// Zero beyond either end, so that shifts need no special cases.
    #[inline]
    fn limb(&self, index: usize) -> u128 {
        self.0.get(index).copied().unwrap_or(0).into()
    }
}

macro_rules! limb_by_limb {
    ($operator:ident, $method:ident $(, $assign:ident, $assign_method:ident)?) => {
        impl $operator for Wide {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
        $(impl $assign for Wide {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}
limb_by_limb!(BitAnd, bitand, BitAndAssign, bitand_assign);
limb_by_limb!(BitOr, bitor, BitOrAssign, bitor_assign);
limb_by_limb!(BitXor, bitxor);

impl Not for Wide {
    type Output = Self;
    #[inline]
    fn not(self) -> Self {
        Self(self.0.map(Not::not))
    }
}

// Inlined at every use, the shifts would be most of the program.
impl Shl<u32> for Wide {
    type Output = Self;
    #[inline(never)]
    fn shl(self, by: u32) -> Self {
        let (limbs, bits) = (by as usize / 64, by % 64);
        Self(std::array::from_fn(|i| {
            let from = i.wrapping_sub(limbs);
            ((self.limb(from) << 64 | self.limb(from.wrapping_sub(1))) << bits >> 64) as u64
        }))
    }
}

impl Shr<u32> for Wide {
    type Output = Self;
    #[inline(never)]
    fn shr(self, by: u32) -> Self {
        let (limbs, bits) = (by as usize / 64, by % 64);
        Self(std::array::from_fn(|i| ((self.limb(i + limbs + 1) << 64 | self.limb(i + limbs)) >> bits) as u64))
    }
}

impl Word for Wide {
    const ZERO: Self = Self([0; LIMBS]);

    #[inline]
    fn from_low(bits: u32) -> Self {
        bits.to_wide()
    }

    #[inline]
    fn low(self) -> u32 {
        self.0[0] as u32
    }

    #[inline]
    fn from_wide(wide: &Wide) -> Self {
        *wide
    }

    #[inline]
    fn to_wide(self) -> Wide {
        self
    }

    fn lowest(self) -> u32 {
        let limb = self.0.iter().position(|&limb| limb != 0).unwrap_or(0);
        limb as u32 * 64 + self.0[limb].trailing_zeros()
    }

    fn bit_len(self) -> u32 {
        let limb = self.0.iter().rposition(|&limb| limb != 0).unwrap_or(0);
        limb as u32 * 64 + 64 - self.0[limb].leading_zeros()
    }

    fn count(self) -> u32 {
        self.0.iter().map(|limb| limb.count_ones()).sum()
    }

    fn times(self, factor: u32) -> Self {
        let mut carry = 0;
        Self(self.0.map(|limb| {
            let product = u128::from(limb) * u128::from(factor) + carry;
            carry = product >> 64;
            product as u64
        }))
    }
}
