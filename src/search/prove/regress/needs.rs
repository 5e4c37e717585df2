//! The bound that counting gives for some conditions.

use crate::physics::Op;
use crate::search::coloured::Action;
use crate::shape::Colour;
use smallvec::SmallVec;
use std::ops::BitOr;

/// What some conditions need of every list of steps that meets them all.
///
/// `CrRuCrRu` needs red paint, two start shapes, a cut, a turn, and two steps that cut or stack: four steps in all.
/// Each need is a bit and each number a run of bits, so the needs of a set are the union of its members'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts(u64);

/// Where each field of `Counts` begins. The first three have a bit for each colour, or each of nine start shapes.
const SOLID_COLOURS: u32 = 0;
const CRYSTAL_COLOURS: u32 = 9;
const STARTS: u32 = 18;
const HEIGHT: u32 = 27;
const TURNS: u32 = 35;
const STACKS: u32 = 43;
const REPEATS: u32 = 46;
const FLAGS: u32 = 49;

const NINE: u64 = 0x1ff;
const PAINTS: u64 = NINE & !(1 << Colour::Uncolored as u32);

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
    pub(super) const CRYSTAL: Self = Self(1 << FLAGS);
    pub(super) const PIN: Self = Self(2 << FLAGS);
    pub(super) const CUT: Self = Self(4 << FLAGS);
    pub(super) const CUT_OR_GENERATOR: Self = Self(8 << FLAGS);
    /// Besides a cut, another step that cuts or stacks.
    pub(super) const SECOND_JOIN: Self = Self(16 << FLAGS);
    /// A column without solids. The first comes from a cut of one input, or from a push for each layer.
    pub(super) const VOID: Self = Self(32 << FLAGS);
    pub(super) const VOID_OR_GENERATOR: Self = Self(64 << FLAGS);
    /// It counts no step. Some condition is exact.
    pub(super) const EXACT: Self = Self(128 << FLAGS);

    /// Leaving out the start shapes after the ninth only weakens the bound.
    pub(super) fn solid(start: u8, colour: Option<Colour>) -> Self {
        Self((1 << start & NINE) << STARTS | colour.map_or(0, |colour| 1 << (SOLID_COLOURS + colour as u32)))
    }

    pub(super) fn crystal(colour: Option<Colour>) -> Self {
        Self::CRYSTAL | Self(colour.map_or(0, |colour| 1 << (CRYSTAL_COLOURS + colour as u32)))
    }

    #[inline]
    pub(super) fn height(layers: u8) -> Self {
        Self(((1 << layers) - 1) << HEIGHT)
    }

    /// The stacks that bring so many pieces into one column.
    pub(super) fn pile(pieces: u8) -> Self {
        Self((u64::from(pieces).next_power_of_two() - 1) << STACKS)
    }

    /// The stacks that bring so many parts from one source into one column. Both inputs of each have that source.
    pub(super) fn repeats(parts: u8) -> Self {
        Self((u64::from(parts).next_power_of_two() - 1) << REPEATS)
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
        self.0 & NINE != 0
    }

    /// A bit for each start shape.
    #[inline]
    fn starts(self) -> u64 {
        self.0 >> STARTS & NINE
    }

    /// The number in the byte at `field`.
    #[inline]
    fn number(self, field: u32) -> u8 {
        ones(self.0 >> field & 0xff)
    }

    /// The fewest steps that make `shapes` shapes with these needs between them.
    #[inline]
    pub(super) fn steps(self, shapes: u8) -> u8 {
        self.steps_with_joins(ones(self.starts()).saturating_sub(shapes) + self.inner_joins(self))
    }

    /// The steps that cut or stack but bring in no other start shape, where `all` are the needs of the whole set.
    #[inline]
    fn inner_joins(self, all: Self) -> u8 {
        let void = if all.has(Self::CRYSTAL | Self(NINE << CRYSTAL_COLOURS)) {
            Self::VOID
        } else {
            Self::VOID | Self::VOID_OR_GENERATOR
        };
        ones(self.0 >> REPEATS & 7) + u8::from(self.has(void))
    }

    /// The fewest steps for shapes with the needs of `each`, where these are the union. It is slower and greater.
    ///
    /// A step unites two families of start shapes at most. A family that it does not unite has its own inner joins.
    pub(super) fn steps_by_family(self, each: impl Iterator<Item = Self>) -> u8 {
        let mut families = SmallVec::<[Self; 4]>::new();
        for own in each.filter(|own| own.starts() != 0) {
            let kin = families.iter_mut().filter(|family| family.starts() & own.starts() != 0);
            let family = kin.fold(own, |all, family| all | std::mem::take(family));
            families.push(family);
        }
        let (mut unions, mut most, mut with_inner, mut lone) = (0, 0, 0_u8, 0_u8);
        for family in families.into_iter().filter(|&family| family != Self::NONE) {
            let (size, inner) = (ones(family.starts()), family.inner_joins(self));
            (unions, most, with_inner) = (unions + size - 1, most.max(inner), with_inner + u8::from(inner > 0));
            // One swap brings a cut to two lone start shapes.
            lone += u8::from(size == 1 && inner == 0 && family.has(Self::CUT));
        }
        self.steps_with_joins(
            unions + self.inner_joins(self).max(most + with_inner.saturating_sub(1) + lone.div_ceil(2)),
        )
    }

    /// The fewest steps, given that at least `joins` of them cut or stack.
    #[inline]
    fn steps_with_joins(self, joins: u8) -> u8 {
        const DOUBLINGS: [u8; 16] = [0, 0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4];
        let count = |need| u8::from(self.has(need));
        let generators = ones(self.0 >> CRYSTAL_COLOURS).max(count(Self::CRYSTAL));
        let lifts = DOUBLINGS[usize::from(self.number(HEIGHT)) % DOUBLINGS.len()].max(count(Self::PIN));
        let cuts = count(if generators == 0 { Self::CUT | Self::CUT_OR_GENERATOR } else { Self::CUT });
        let joins = joins.max(count(Self::CUT) + count(Self::SECOND_JOIN).max(ones(self.0 >> STACKS & 7)));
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
        let without = |needs: Self, lost: Self| Self(needs.0 & !lost.0);
        let one_less = |needs: Self, field: Self| without(needs, field) | Self((needs.0 & field.0) >> 1 & field.0);
        let (heights, turns, voids) = (Self::height(8), Self::turns(8), Self::VOID | Self::VOID_OR_GENERATOR);
        match action.op {
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => one_less(self, turns),
            Op::Paint => without(self, Self(1 << (SOLID_COLOURS + action.colour as u32))),
            Op::PinPush => without(one_less(one_less(self, heights), Self::repeats(8)), Self::PIN | voids),
            Op::CrystalGenerator => {
                without(self, Self::crystal(Some(action.colour)) | Self::CUT_OR_GENERATOR | Self::VOID_OR_GENERATOR)
            }
            Op::Stack => {
                let lower =
                    without(one_less(one_less(self, Self::pile(8)), Self::repeats(8)), heights | Self::SECOND_JOIN);
                lower | Self::height(self.number(HEIGHT).div_ceil(2))
            }
            Op::DestroyHalf | Op::Cut | Op::Swap => {
                without(self, Self::CUT | Self::CUT_OR_GENERATOR | Self::SECOND_JOIN | turns | voids)
            }
        }
    }
}
