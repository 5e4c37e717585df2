//! Types and colours: what game notation adds to a bare structure.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray, VariantNames};

/// The colour of a solid or a crystal.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    VariantNames,
)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    #[default]
    Uncolored,
    Red,
    Green,
    Blue,
    Cyan,
    Magenta,
    Yellow,
    White,
    Black,
}

impl Colour {
    /// Every colour: `paint` and `crystal_generator` take each.
    pub(crate) fn paints() -> impl Iterator<Item = Self> {
        <Self as VariantArray>::VARIANTS.iter().copied()
    }

    pub(crate) fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
    }

    pub(crate) fn from_name(name: &str) -> Option<Self> {
        Self::paints().find(|colour| colour.name() == name)
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::paints().find(|colour| colour.letter() == letter)
    }

    pub(crate) fn letter(self) -> char {
        b"urgbcmywk"[self as usize].into()
    }
}

/// The type of a solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
pub(crate) enum Kind {
    #[default]
    Circle,
    Square,
    Star,
    Windmill,
    Hexagon,
    Flower,
    Gear,
    /// Only the traded types have the bit of 8, so that one bit plane marks them.
    X = 8,
    Y,
}

impl Kind {
    /// The types that come from the game's trade stations.
    pub(crate) const TRADED: [Self; 2] = [Self::X, Self::Y];

    /// A traded solid comes in any colour, and takes no paint.
    pub(crate) fn is_traded(self) -> bool {
        Self::TRADED.contains(&self)
    }

    /// The types that the game mines on a board of this width.
    pub(crate) fn raw(parts: usize) -> &'static [Self] {
        if parts == 4 { &Self::VARIANTS[..4] } else { &Self::VARIANTS[4..7] }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|kind| kind.letter() == letter)
    }

    pub(crate) fn letter(self) -> char {
        b"CRSWHFG XY"[self as usize].into()
    }
}

/// How one cell looks. What its part does not have (a crystal's type, a pin's colour) is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Look {
    pub kind: Kind,
    pub colour: Colour,
}

impl Look {
    /// How a solid looked in its start shape: `Cr` was `Cu`, but `Xr` was `Xr`.
    pub(crate) fn unpainted(self) -> Self {
        if self.kind.is_traded() { self } else { Self { colour: Colour::Uncolored, ..self } }
    }
}
