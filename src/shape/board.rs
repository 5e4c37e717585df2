//! The size of the board that shapes live on.

use std::fmt;

/// The most layers, and the most parts in a layer, that a board can have.
pub(crate) const MAX_SIDE: usize = 20;

/// A number of layers, and a number of parts in each. The default is 5 × 4. It is serialised as the pair `[5, 4]`.
///
/// ```
/// let hex = shapesh::Board::new(4, 6)?;
/// assert_eq!((hex.layers(), hex.parts()), (4, 6));
/// assert!(shapesh::Board::new(21, 4).is_err());
/// # Ok::<(), shapesh::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS), ts(type = "[layers: number, parts: number]"))]
pub struct Board {
    layers: u8,
    parts: u8,
}

/// A board size outside 1 to 20.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board has 1 to {MAX_SIDE} {side}, not {asked}")]
pub struct BoardError {
    side: &'static str,
    asked: usize,
}

/// The game's scenarios, by the names that users give them.
pub(crate) const SCENARIOS: [(&str, Board); 6] = [
    ("normal", Board { layers: 4, parts: 4 }),
    ("hard", Board { layers: 4, parts: 4 }),
    ("insane", Board { layers: 5, parts: 4 }),
    ("hex", Board::HEX),
    ("manufacture", Board { layers: 4, parts: 4 }),
    ("manufacture-hard", Board { layers: 5, parts: 4 }),
];

impl Board {
    /// The game's one board of six parts.
    pub(crate) const HEX: Self = Self { layers: 4, parts: 6 };

    /// A board of `layers` × `parts`, each from 1 to 20.
    pub fn new(layers: usize, parts: usize) -> Result<Self, BoardError> {
        let checked = |side, asked| match asked {
            1..=MAX_SIDE => Ok(asked as u8),
            _ => Err(BoardError { side, asked }),
        };
        Ok(Self { layers: checked("layers", layers)?, parts: checked("parts", parts)? })
    }

    /// How many layers a shape may have.
    #[inline]
    pub fn layers(self) -> usize {
        self.layers.into()
    }

    /// How many parts each layer has.
    #[inline]
    pub fn parts(self) -> usize {
        self.parts.into()
    }

    #[inline]
    pub(crate) fn cells(self) -> usize {
        self.layers() * self.parts()
    }

    /// The boards of this width that a player who has named no height may be on, the lowest first.
    ///
    /// The game has four layers or five, but its one scenario of six parts has four.
    pub(crate) fn usual_heights(self) -> Vec<Self> {
        let most = if self.parts == Self::HEX.parts { Self::HEX.layers } else { 5 };
        (4..=most).map(|layers| Self { layers, ..self }).collect()
    }
}

impl Default for Board {
    #[inline]
    fn default() -> Self {
        Self { layers: 5, parts: 4 }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} × {}", self.layers, self.parts)
    }
}
