//! A shape's bare structure, as two bit planes.

use super::{Wide, Word};
use serde::{Deserialize, Serialize};

/// What a cell holds, as far as the physics can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Part {
    Gap,
    Solid,
    Pin,
    Crystal,
}

impl Part {
    pub(crate) const ALL: [Self; 4] = [Self::Gap, Self::Solid, Self::Pin, Self::Crystal];
    /// The characters of short notation, in the order of `ALL`.
    pub(super) const LETTERS: [u8; 4] = *b"-SPc";

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.letter() == letter)
    }

    pub(crate) fn letter(self) -> char {
        Self::LETTERS[self as usize].into()
    }
}

/// Which part each cell holds, without types or colours. It means something only beside a `Grid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Form<W> {
    /// Solids and crystals: the parts that hold each other sideways.
    pub firm: W,
    /// Pins and crystals.
    pub special: W,
}

impl<W: Word> Form<W> {
    pub(crate) const EMPTY: Self = Self { firm: W::ZERO, special: W::ZERO };

    /// `part` in each of `cells`.
    #[inline]
    pub(crate) fn of(part: Part, cells: W) -> Self {
        let plane = |bit| if part as u8 & bit != 0 { cells } else { W::ZERO };
        Self { firm: plane(1), special: plane(2) }
    }

    #[inline]
    pub(crate) fn filled(self) -> W {
        self.firm | self.special
    }

    #[inline]
    pub(crate) fn solids(self) -> W {
        self.firm & !self.special
    }

    #[inline]
    pub(crate) fn pins(self) -> W {
        self.special & !self.firm
    }

    #[inline]
    pub(crate) fn crystals(self) -> W {
        self.firm & self.special
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.filled().none()
    }

    /// The part in the cell whose bit is `place`.
    #[inline]
    pub(crate) fn at(self, place: u32) -> Part {
        let bit = |plane: W| (plane >> place).low() as usize & 1;
        Part::ALL[bit(self.firm) | bit(self.special) << 1]
    }

    /// Moves both planes in the same way.
    #[inline]
    pub(crate) fn map<V>(self, change: impl Fn(W) -> V) -> Form<V> {
        Form { firm: change(self.firm), special: change(self.special) }
    }

    #[inline]
    pub(crate) fn only(self, cells: W) -> Self {
        self.map(|plane| plane & cells)
    }

    #[inline]
    pub(crate) fn without(self, cells: W) -> Self {
        self.only(!cells)
    }

    /// The parts of two forms that share no cell.
    #[inline]
    pub(crate) fn with(self, other: Self) -> Self {
        Self { firm: self.firm | other.firm, special: self.special | other.special }
    }

    #[inline]
    pub(crate) fn widen(self) -> Form<Wide> {
        self.map(W::to_wide)
    }
}
