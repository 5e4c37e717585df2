//! The bound that counting gives for some conditions.

use crate::physics::Op;
use crate::search::coloured::Action;
use crate::shape::Colour;
use std::ops::BitOr;

/// What some conditions need of every list of steps that meets them all.
///
/// `CrRuCrRu` needs red paint, two start shapes, a cut, a turn, and two steps that cut or stack: four steps in all.
/// Each need is a bit and each number a run of bits, so the needs of a set are the union of its members'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts(u64);

/// Where each field of `Counts` begins. The first two have a bit for each colour, and the last for each start shape.
const SOLID_COLOURS: u32 = 0;
const CRYSTAL_COLOURS: u32 = 9;
const HEIGHT: u32 = 24;
const TURNS: u32 = 32;
const STARTS: u32 = 40;

const COLOURS: u64 = (1 << CRYSTAL_COLOURS) - 1;
const PAINTS: u64 = COLOURS & !(1 << Colour::Uncolored as u32);

/// The number of ones in the lowest nine bits. Without a processor flag, `count_ones` takes a dozen instructions.
#[inline]
fn ones(bits: u64) -> u8 {
    static ONES: [u8; 512] = {
        let (mut ones, mut bits) = ([0; 512], 0);
        while bits < ones.len() {
            ones[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        ones
    };
    ONES[bits as usize % ONES.len()]
}

impl BitOr for Counts {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Counts {
    pub(super) const NONE: Self = Self(0);
    pub(super) const CRYSTAL: Self = Self(1 << 18);
    pub(super) const PIN: Self = Self(1 << 19);
    pub(super) const CUT: Self = Self(1 << 20);
    pub(super) const CUT_OR_GENERATOR: Self = Self(1 << 21);
    /// Besides a cut, another step that cuts or stacks.
    pub(super) const SECOND_JOIN: Self = Self(1 << 22);

    pub(super) fn solid(start: u8, colour: Option<Colour>) -> Self {
        Self(1 << (STARTS + u32::from(start)) | colour.map_or(0, |colour| 1 << (SOLID_COLOURS + colour as u32)))
    }

    pub(super) fn crystal(colour: Option<Colour>) -> Self {
        Self::CRYSTAL | Self(colour.map_or(0, |colour| 1 << (CRYSTAL_COLOURS + colour as u32)))
    }

    #[inline]
    pub(super) fn height(layers: u8) -> Self {
        Self(((1 << layers) - 1) << HEIGHT)
    }

    #[inline]
    pub(super) fn turns(turns: u8) -> Self {
        Self(((1 << turns) - 1) << TURNS)
    }

    #[inline]
    pub(super) fn has(self, need: Self) -> bool {
        self.0 & need.0 != 0
    }

    /// Whether some solid must have a certain colour, even if that is uncoloured.
    #[inline]
    pub(super) fn names_colours(self) -> bool {
        self.0 & COLOURS != 0
    }

    /// A bit for each start shape.
    #[inline]
    pub(super) fn starts(self) -> u32 {
        (self.0 >> STARTS) as u32
    }

    /// The number in the byte at `field`.
    #[inline]
    fn number(self, field: u32) -> u8 {
        ones(self.0 >> field & 0xff)
    }

    /// The fewest steps that make `shapes` shapes with these needs between them.
    #[inline]
    pub(super) fn steps(self, shapes: u8) -> u8 {
        // Leaving out the start shapes after the ninth only weakens the bound.
        self.steps_with_joins(ones(self.0 >> STARTS).saturating_sub(shapes))
    }

    /// The fewest steps, given that at least `joins` of them cut or stack.
    #[inline]
    pub(super) fn steps_with_joins(self, joins: u8) -> u8 {
        const DOUBLINGS: [u8; 16] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4];
        let count = |need| u8::from(self.has(need));
        let generators = ones(self.0 >> CRYSTAL_COLOURS).max(count(Self::CRYSTAL));
        let lifts = DOUBLINGS[usize::from(self.number(HEIGHT)) % DOUBLINGS.len()].max(count(Self::PIN));
        let cuts = count(if generators == 0 { Self::CUT | Self::CUT_OR_GENERATOR } else { Self::CUT });
        let joins = joins.max(count(Self::CUT) + count(Self::SECOND_JOIN));
        self.paints() + generators + self.number(TURNS) + (lifts + cuts).max(joins + count(Self::PIN))
    }

    #[inline]
    pub(super) fn paints(self) -> u8 {
        ones(self.0 & PAINTS)
    }

    /// The paints that these needs have and `others` lack. Deleting those steps leaves the others met.
    #[inline]
    pub(super) fn paints_beyond(self, others: Self) -> u8 {
        Self(self.0 & !others.0).paints()
    }

    /// What is sure to be needed of the inputs of `action`.
    #[inline]
    pub(super) fn before(self, action: Action) -> Self {
        let (heights, turns) = (Self::height(8), Self::turns(8));
        let without = |needs: Self| Self(self.0 & !needs.0);
        let one_less = |field: Self| without(field) | Self((self.0 & field.0) >> 1 & field.0);
        match action.op {
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => one_less(turns),
            Op::Paint => without(Self(1 << (SOLID_COLOURS + action.colour as u32))),
            Op::PinPush => Self(one_less(heights).0 & !Self::PIN.0),
            Op::CrystalGenerator => without(Self::crystal(Some(action.colour)) | Self::CUT_OR_GENERATOR),
            Op::Stack => without(heights | Self::SECOND_JOIN) | Self::height(self.number(HEIGHT).div_ceil(2)),
            Op::DestroyHalf | Op::Cut | Op::Swap => {
                without(Self::CUT | Self::CUT_OR_GENERATOR | Self::SECOND_JOIN | turns)
            }
        }
    }
}

/// The fewest steps that cut or stack, for shapes with these `needs`, one each.
///
/// Such a step unites two families of start shapes at most. It also brings a cut to two lone start shapes at most.
pub(super) fn joins(needs: impl Iterator<Item = Counts>) -> u8 {
    let (mut families, mut lone) = (smallvec::SmallVec::<[u32; 4]>::new(), 0);
    for own in needs {
        let mut starts = own.starts();
        if starts & starts.wrapping_sub(1) == 0 {
            lone |= if own.has(Counts::CUT) { starts } else { 0 };
            continue;
        }
        for family in families.iter_mut().filter(|family| **family & own.starts() != 0) {
            starts |= std::mem::take(family);
        }
        families.push(starts);
    }
    let united = families.iter().fold(0, BitOr::bitor);
    let count = families.iter().filter(|&&family| family != 0).count() as u8;
    united.count_ones() as u8 - count + ones((lone & !united).into()).div_ceil(2)
}
