//! The game's grid: +x is east, +y is south, and there are three floors.

use std::fmt;
use std::ops::Add;

pub(crate) const FLOORS: i32 = 3;
/// The side of a chunk of space, in tiles. A level of space is as many floors high.
pub(crate) const CHUNK: i32 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Tile {
    pub x: i32,
    pub y: i32,
    pub floor: i32,
}

impl Tile {
    pub(crate) const fn new(x: i32, y: i32, floor: i32) -> Self {
        Self { x, y, floor }
    }

    /// The tile `distance` away towards `side`, on the same floor.
    pub(crate) fn step(self, side: Side, distance: i32) -> Self {
        let (x, y) = [(1, 0), (0, 1), (-1, 0), (0, -1)][side as usize];
        self + Self::new(x * distance, y * distance, 0)
    }

    /// Where this offset from a building's anchor lies, when the building faces `facing` and not east.
    pub(crate) fn turned(self, facing: Side) -> Self {
        let Self { x, y, floor } = self;
        match facing {
            Side::East => self,
            Side::South => Self::new(-y, x, floor),
            Side::West => Self::new(-x, -y, floor),
            Side::North => Self::new(y, -x, floor),
        }
    }

    /// The steps to another tile, counting each floor as one.
    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs() + (self.floor - other.floor).abs()
    }

    /// For each coordinate, what `pick` makes of its own and the other's.
    #[inline]
    pub(crate) fn each(self, other: Self, pick: impl Fn(i32, i32) -> i32) -> Self {
        Self::new(pick(self.x, other.x), pick(self.y, other.y), pick(self.floor, other.floor))
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { y: -self.y, ..self }
    }

    /// The north-west tile of the rectangle that holds `tiles`, then its width and height.
    pub(crate) fn bounds(tiles: impl Iterator<Item = Self>) -> (Self, i32, i32) {
        let spans = tiles.map(|tile| [tile.x, tile.y, tile.x + 1, tile.y + 1]);
        let whole = spans.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [west, north, east, south] = whole.unwrap_or_default();
        (Self::new(west, north, 0), east - west, south - north)
    }

    /// The chunk that holds this tile. Its `floor` is the level of space.
    pub(crate) fn chunk(self) -> Self {
        Self::new(self.x.div_euclid(CHUNK), self.y.div_euclid(CHUNK), self.floor.div_euclid(CHUNK))
    }

    /// The north-west tile on the lowest floor of this chunk.
    pub(crate) fn corner(self) -> Self {
        Self::new(CHUNK * self.x, CHUNK * self.y, CHUNK * self.floor)
    }

    /// Its place in its chunk, as it would be if the chunk were turned so that `side` faced east.
    pub(crate) fn in_chunk(self, side: Side) -> Self {
        let own = Self::new(self.x.rem_euclid(CHUNK), self.y.rem_euclid(CHUNK), self.floor.rem_euclid(CHUNK));
        own.turned_in_chunk(side.mirrored())
    }

    /// Where this place in a chunk lies, when the chunk is turned about its centre.
    pub(crate) fn turned_in_chunk(self, facing: Side) -> Self {
        (0..facing as usize).fold(self, |Self { x, y, floor }, _| Self::new(CHUNK - 1 - y, x, floor))
    }
}

impl Add for Tile {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.floor + other.floor)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "x {}, y {}, floor {}", self.x, self.y, self.floor)
    }
}

/// A compass direction. Its number is the game's rotation `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Side {
    East,
    South,
    West,
    North,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::East, Self::South, Self::West, Self::North];

    pub(crate) fn turned(self, facing: Self) -> Self {
        Self::ALL[(self as usize + facing as usize) % 4]
    }

    pub(crate) fn opposite(self) -> Self {
        self.turned(Self::West)
    }

    pub(crate) fn mirrored(self) -> Self {
        Self::ALL[(4 - self as usize) % 4]
    }
}

/// One side of a tile, through which shapes or paint pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Opening {
    pub tile: Tile,
    pub side: Side,
}

impl Opening {
    /// The opening that connects to this one.
    pub(crate) fn facing(self) -> Self {
        Self { tile: self.tile.step(self.side, 1), side: self.side.opposite() }
    }

    /// Where this opening of a model lies on a building with this anchor and facing.
    pub(crate) fn placed(self, anchor: Tile, facing: Side) -> Self {
        Self { tile: anchor + self.tile.turned(facing), side: self.side.turned(facing) }
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { tile: self.tile.mirrored(), side: self.side.mirrored() }
    }
}
