//! The bound that counting gives for some conditions.

use crate::physics::Op;
use crate::search::coloured::Action;

/// What some conditions need of every list of steps that meets them all.
///
/// `CrRuCrRu` needs red paint, two start shapes, a cut, a turn, and two steps that cut or stack: four steps in all.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    /// A bit for each colour of paint, and of crystal.
    pub paints: u16,
    pub crystal_colours: u16,
    /// A bit for each start shape.
    pub starts: u32,
    pub height: u8,
    pub crystals: bool,
    pub pins: bool,
    pub cut: bool,
    /// The steps that cut or stack.
    pub joins: u8,
    pub turns: u8,
}

impl Counts {
    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            paints: self.paints | other.paints,
            crystal_colours: self.crystal_colours | other.crystal_colours,
            starts: self.starts | other.starts,
            height: self.height.max(other.height),
            crystals: self.crystals | other.crystals,
            pins: self.pins | other.pins,
            cut: self.cut | other.cut,
            joins: self.joins.max(other.joins),
            turns: self.turns.max(other.turns),
        }
    }

    /// The fewest steps that make `shapes` shapes with these needs between them.
    #[inline]
    pub(super) fn steps(self, shapes: usize) -> u8 {
        let pushes = u32::from(self.pins);
        let lifts = self.height.next_power_of_two().ilog2().max(pushes);
        let joins = self.starts.count_ones().saturating_sub(shapes as u32).max(self.joins.into());
        let generators = self.crystal_colours.count_ones().max(self.crystals.into());
        let shaping = (lifts + u32::from(self.cut)).max(joins + pushes) + u32::from(self.turns);
        (self.paints.count_ones() + generators + shaping) as u8
    }

    /// The paints that these needs have and `others` lack. Deleting those steps leaves the others met.
    #[inline]
    pub(super) fn paints_beyond(self, others: Self) -> u8 {
        (self.paints & !others.paints).count_ones() as u8
    }

    /// What is sure to be needed of the inputs of `action`.
    #[inline]
    pub(super) fn before(mut self, action: Action) -> Self {
        match action.op {
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => self.turns = self.turns.saturating_sub(1),
            Op::Paint => self.paints &= !(1 << action.colour as u16),
            Op::PinPush => (self.height, self.pins) = (self.height.saturating_sub(1), false),
            Op::CrystalGenerator => {
                (self.crystal_colours, self.crystals) = (self.crystal_colours & !(1 << action.colour as u16), false);
            }
            Op::Stack => (self.height, self.joins) = (self.height.div_ceil(2), self.cut.into()),
            Op::DestroyHalf | Op::Cut | Op::Swap => (self.cut, self.joins, self.turns) = (false, 0, 0),
        }
        self
    }
}
