//! The rectangular platforms, which exports stand on and loose buildings can be pasted on.

use super::platform::{Platform, RIM};
use super::tile::{CHUNK, Side, Tile};

/// The chunks of the largest foundation that a game starts with.
pub(super) const FREE_CHUNKS: usize = 2;

/// A rectangular platform, by its chunks: the shorter side, then the longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foundation(i32, i32);

impl Foundation {
    /// From the fewest chunks to the most.
    pub(super) const ALL: [Self; 8] =
        [Self(1, 1), Self(1, 2), Self(1, 3), Self(2, 2), Self(1, 4), Self(2, 3), Self(2, 4), Self(3, 3)];

    /// The smallest that holds a rectangle of tiles, turned if need be.
    pub(crate) fn holding(width: i32, height: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|foundation| {
            let (long, short) = foundation.tiles();
            width.max(height) <= long && width.min(height) <= short
        })
    }

    /// Whether a game starts with it.
    pub(super) fn is_free(self) -> bool {
        self.chunks() <= FREE_CHUNKS as i32
    }

    pub(super) fn chunks(self) -> i32 {
        self.0 * self.1
    }

    /// In chunks: the longer side, then the shorter.
    pub(super) fn size(self) -> (i32, i32) {
        (self.1, self.0)
    }

    /// One whose longer side runs east from its north-west chunk.
    pub(super) fn at(self, corner: Tile) -> Platform {
        let origin = corner + Tile::new((self.1 - 1) / 2, (self.0 - 1) / 2, 0);
        Platform::new(format!("Foundation_{self}"), origin, Side::East, &[])
    }

    /// The tiles that take buildings: the longer side, then the shorter.
    pub(crate) fn tiles(self) -> (i32, i32) {
        (CHUNK * self.1 - 2 * RIM, CHUNK * self.0 - 2 * RIM)
    }
}

impl std::fmt::Display for Foundation {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}
