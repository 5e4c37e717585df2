//! The names of the operations.

/// An operation that a recipe can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Op {
    Rotate,
    Stack,
    DestroyHalf,
    Swap,
    PinPush,
    CrystalGenerator,
    Paint,
    RotateCcw,
    Rotate180,
    Cut,
}

impl Op {
    pub const ALL: [Self; 10] = [
        Self::Rotate,
        Self::Stack,
        Self::DestroyHalf,
        Self::Swap,
        Self::PinPush,
        Self::CrystalGenerator,
        Self::Paint,
        Self::RotateCcw,
        Self::Rotate180,
        Self::Cut,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Rotate => "rotate",
            Self::Stack => "stack",
            Self::DestroyHalf => "destroy_half",
            Self::Swap => "swap",
            Self::PinPush => "pin_push",
            Self::CrystalGenerator => "crystal_generator",
            Self::Paint => "paint",
            Self::RotateCcw => "rotate_ccw",
            Self::Rotate180 => "rotate_180",
            Self::Cut => "cut",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|op| op.name() == name)
    }

    /// How many shapes it takes.
    #[inline]
    pub fn inputs(self) -> usize {
        if matches!(self, Self::Stack | Self::Swap) { 2 } else { 1 }
    }

    /// How many places clockwise it moves a part, on a board of this many `parts`.
    #[inline]
    pub fn places_turned(self, parts: u32) -> u32 {
        match self {
            Self::Rotate => 1,
            Self::RotateCcw => parts - 1,
            Self::Rotate180 => parts / 2,
            _ => 0,
        }
    }

    /// An odd number of parts has no half turn.
    pub fn suits_width(self, parts: u32) -> bool {
        self != Self::Rotate180 || parts.is_multiple_of(2)
    }

    /// How many shapes it gives.
    #[inline]
    pub fn outputs(self) -> usize {
        if matches!(self, Self::Swap | Self::Cut) { 2 } else { 1 }
    }
}

/// The operations that a factory has. The default is the six, with `paint` for game notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpSet(u16);

impl OpSet {
    #[inline]
    pub fn has(self, op: Op) -> bool {
        self.0 >> op as u16 & 1 == 1
    }

    /// The same set with `op` switched on or off.
    pub fn switched(self, op: Op, on: bool) -> Self {
        Self(self.0 & !(1 << op as u16) | u16::from(on) << op as u16)
    }

    pub fn iter(self) -> impl Iterator<Item = Op> {
        Op::ALL.into_iter().filter(move |&op| self.has(op))
    }
}

impl Default for OpSet {
    fn default() -> Self {
        Self((1 << Op::RotateCcw as u16) - 1)
    }
}
