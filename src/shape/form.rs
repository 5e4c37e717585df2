//! A shape's bare structure, as two bit planes.

use super::{Wide, Word};

/// What a cell holds, as far as the physics can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Part {
    Gap,
    Solid,
    Pin,
    Crystal,
}

impl Part {
    pub const ALL: [Self; 4] = [Self::Gap, Self::Solid, Self::Pin, Self::Crystal];

    /// The part's character in short notation.
    pub fn letter(self) -> char {
        ['-', 'S', 'P', 'c'][self as usize]
    }
}

/// Which part each cell holds, without types or colours. It means something only beside a `Grid`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Form<W> {
    /// Solids and crystals: the parts that hold each other sideways.
    pub firm: W,
    /// Pins and crystals.
    pub special: W,
}

impl<W: Word> Form<W> {
    pub const EMPTY: Self = Self { firm: W::ZERO, special: W::ZERO };

    /// `part` in each of `cells`.
    #[inline]
    pub fn of(part: Part, cells: W) -> Self {
        let plane = |bit| if part as u8 & bit != 0 { cells } else { W::ZERO };
        Self { firm: plane(1), special: plane(2) }
    }

    #[inline]
    pub fn filled(self) -> W {
        self.firm | self.special
    }

    #[inline]
    pub fn solids(self) -> W {
        self.firm & !self.special
    }

    #[inline]
    pub fn pins(self) -> W {
        self.special & !self.firm
    }

    #[inline]
    pub fn crystals(self) -> W {
        self.firm & self.special
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.filled().none()
    }

    /// The part in the cell whose bit is `place`.
    #[inline]
    pub fn at(self, place: u32) -> Part {
        let bit = |plane: W| (plane >> place).low() as usize & 1;
        Part::ALL[bit(self.firm) | bit(self.special) << 1]
    }

    /// Moves both planes in the same way.
    #[inline]
    pub fn map<V>(self, change: impl Fn(W) -> V) -> Form<V> {
        Form { firm: change(self.firm), special: change(self.special) }
    }

    #[inline]
    pub fn only(self, cells: W) -> Self {
        self.map(|plane| plane & cells)
    }

    #[inline]
    pub fn without(self, cells: W) -> Self {
        self.only(!cells)
    }

    /// The parts of two forms that share no cell.
    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self { firm: self.firm | other.firm, special: self.special | other.special }
    }

    #[inline]
    pub fn widen(self) -> Form<Wide> {
        self.map(W::to_wide)
    }
}
