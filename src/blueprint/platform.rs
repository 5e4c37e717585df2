//! The game's platforms, and the room on them.

use super::tile::{Side, Tile};

/// The side of a chunk, in tiles.
pub(super) const CHUNK: i32 = 20;
/// The tiles along each side of a platform that take no buildings.
const RIM: i32 = 3;

/// A platform in a blueprint.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Platform {
    pub id: String,
    pub corner: Tile,
    /// Its height in space. The buildings' floors count from it.
    pub level: i32,
}

impl Platform {
    /// Whether it only carries buildings, unlike a space belt, a miner or a station.
    pub(super) fn is_foundation(&self) -> bool {
        self.id.starts_with("Foundation_") || self.id.starts_with("Layout_Normal_")
    }
}

/// Whether `tile` lies in a notch on the `side` of its chunk, where ports sit.
pub(super) fn is_notch(tile: Tile, side: Side) -> bool {
    let (x, y) = (tile.x.rem_euclid(CHUNK), tile.y.rem_euclid(CHUNK));
    let (along, lane) = if matches!(side, Side::East | Side::West) { (x, y) } else { (y, x) };
    along == if matches!(side, Side::East | Side::South) { CHUNK - RIM } else { RIM - 1 } && (8..=11).contains(&lane)
}

/// A rectangular platform, by its chunks: the shorter side, then the longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Foundation(i32, i32);

impl Foundation {
    /// From the fewest chunks to the most.
    pub(super) const ALL: [Self; 8] =
        [Self(1, 1), Self(1, 2), Self(1, 3), Self(2, 2), Self(1, 4), Self(2, 3), Self(2, 4), Self(3, 3)];

    /// The tiles along each side of the largest.
    pub(super) const WIDEST: i32 = 3 * CHUNK - 2 * RIM;

    /// The smallest that holds a rectangle of tiles, turned if need be.
    pub(crate) fn holding(width: i32, height: i32) -> Option<Self> {
        Self::ALL.into_iter().find(|foundation| {
            let (long, short) = foundation.tiles();
            width.max(height) <= long && width.min(height) <= short
        })
    }

    /// Whether a game starts with it.
    pub(super) fn is_free(self) -> bool {
        self.0 * self.1 <= 2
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
