//! A site as one block of cells.
//!
//! The rims of its platforms are left out. Two platforms are parted by a *wall*, with a *door* wherever their notches
//! meet. A ring of cells lies round it all, and only ports stand there.

use super::site::Site;
use crate::blueprint::platform::{NOTCH_Y, RIM};
use crate::blueprint::simulate::THROW;
use crate::blueprint::tile::{CHUNK, Side, Tile};

/// A place in a table of all cells. Those of one column of floors are consecutive.
pub(super) type Cell = usize;

/// A launcher takes the furthest catcher in range, so only at the full range can no other pair come between them.
pub(super) const JUMP: i32 = *THROW.end();
const FLOOR_BITS: u32 = 2;
/// Further than any door.
const FAR: i32 = 10_000;

/// Some sides of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sides(u8);

impl Sides {
    pub(super) const ALL: Self = Self(15);

    pub(super) fn of(side: Side) -> Self {
        Self(1 << side as u8)
    }

    pub(super) fn has(self, side: Side) -> bool {
        self.0 & Self::of(side).0 != 0
    }

    pub(super) fn with(self, side: Side) -> Self {
        Self(self.0 | Self::of(side).0)
    }

    pub(super) fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub(super) fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Side> + Clone {
        std::iter::from_fn(move || {
            let side = *Side::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(side)
        })
    }
}

impl FromIterator<Side> for Sides {
    fn from_iter<I: IntoIterator<Item = Side>>(sides: I) -> Self {
        sides.into_iter().fold(Self::default(), Self::with)
    }
}

/// What is the same on every floor of a tile.
#[derive(Clone, Copy, Default)]
pub(super) struct Column {
    /// Where its platform ends.
    pub borders: Sides,
    /// Those of the borders that face another platform, and have no door.
    pub walls: Sides,
    /// Where a catcher would stand on the same platform.
    pub jumps: Sides,
}

/// One coordinate.
#[derive(Clone, Copy)]
struct Line {
    platform: i32,
    /// The coordinate of its tiles, from the corner of the first platform's first chunk.
    tile: i32,
    /// The nearest lines that pass through doors, on either side.
    door_before: i32,
    door_after: i32,
}

pub(super) struct Grid {
    pub site: Site,
    lines: [Vec<Line>; 2],
    /// The bits of a cell that hold its floor and its x.
    row_bits: u32,
    steps: [isize; 4],
    columns: Vec<Column>,
}

impl Grid {
    pub(super) fn new(site: Site) -> Self {
        let lines = [0, 1].map(|axis| lines(site.counts[axis], site.sides[axis]));
        let row_bits = lines[0].len().next_power_of_two().ilog2() + FLOOR_BITS;
        let steps = [1 << FLOOR_BITS, 1 << row_bits, -1 << FLOOR_BITS, -1 << row_bits];
        let columns = vec![Column::default(); lines[1].len() << (row_bits - FLOOR_BITS)];
        let mut grid = Self { site, lines, row_bits, steps, columns };
        let [width, height] = site.size();
        for spot in (1..=height).flat_map(|y| (1..=width).map(move |x| Tile::new(x, y, 0))) {
            let stays = |side, steps| grid.platform_at(spot.step(side, steps)) == grid.platform_at(spot);
            let is_wall = |side| {
                let across = if matches!(side, Side::East | Side::West) { (1, spot.y) } else { (0, spot.x) };
                grid.line(across.0, across.1).door_after != across.1 && grid.platform_at(spot.step(side, 1)).is_some()
            };
            let borders = Sides::from_iter(Side::ALL.into_iter().filter(|&side| !stays(side, 1)));
            let walls = borders.iter().filter(|&side| is_wall(side)).collect();
            let jumps = Side::ALL.into_iter().filter(|&side| stays(side, JUMP)).collect();
            let column = grid.cell(spot) >> FLOOR_BITS;
            grid.columns[column] = Column { borders, walls, jumps };
        }
        grid
    }

    pub(super) fn cells(&self) -> usize {
        self.columns.len() << FLOOR_BITS
    }

    /// A *spot* is a cell's coordinates.
    pub(super) fn cell(&self, spot: Tile) -> Cell {
        self.offset(spot) as Cell
    }

    pub(super) fn offset(&self, Tile { x, y, floor }: Tile) -> isize {
        ((y << self.row_bits) + (x << FLOOR_BITS) + floor) as isize
    }

    pub(super) fn spot(&self, cell: Cell) -> Tile {
        Tile::new(((cell % (1 << self.row_bits)) >> FLOOR_BITS) as i32, (cell >> self.row_bits) as i32, floor(cell))
    }

    pub(super) fn step(&self, cell: Cell, side: Side, steps: i32) -> Cell {
        cell.wrapping_add_signed(self.steps[side as usize] * steps as isize)
    }

    pub(super) fn column(&self, cell: Cell) -> Column {
        self.columns[cell >> FLOOR_BITS]
    }

    fn line(&self, axis: usize, place: i32) -> Line {
        self.lines[axis][place as usize]
    }

    /// The column and the row of the platform at a spot, or beside it if it is on the ring.
    pub(super) fn platform(&self, spot: Tile) -> [i32; 2] {
        [self.line(0, spot.x).platform, self.line(1, spot.y).platform]
    }

    /// `None` on the ring and beyond it.
    pub(super) fn platform_at(&self, spot: Tile) -> Option<[i32; 2]> {
        let [width, height] = self.site.size();
        ((1..=width).contains(&spot.x) && (1..=height).contains(&spot.y)).then(|| self.platform(spot))
    }

    /// The first and the last spot of a platform.
    pub(super) fn corners(&self, [column, row]: [i32; 2]) -> [Tile; 2] {
        let Site { sides: [width, height], floors, .. } = self.site;
        let first = Tile::new(1 + column * width, 1 + row * height, 0);
        [first, first + Tile::new(width - 1, height - 1, floors - 1)]
    }

    /// Whether a door lies on that side of a cell.
    pub(super) fn is_door(&self, cell: Cell, side: Side) -> bool {
        let column = self.column(cell);
        column.borders.without(column.walls).has(side) && self.platform_at(self.spot(cell).step(side, 1)).is_some()
    }

    /// Where a cell is in the game, from the corner of the first platform's first chunk.
    pub(super) fn tile(&self, cell: Cell) -> Tile {
        let Tile { x, y, floor } = self.spot(cell);
        Tile::new(self.line(0, x).tile, self.line(1, y).tile, floor)
    }

    /// The inverse of `tile`.
    pub(super) fn cell_at(&self, tile: Tile) -> Cell {
        let place = |axis: usize, wanted| self.lines[axis].partition_point(|line| line.tile < wanted) as i32;
        self.cell(Tile::new(place(0, tile.x), place(1, tile.y), tile.floor))
    }

    /// The fewest steps between two spots, with the way round by the doors.
    #[inline(always)]
    pub(super) fn distance(&self, from: Tile, to: Tile) -> i32 {
        from.distance(to) + if self.site.is_one_platform() { 0 } else { self.detour(from, to) }
    }

    #[inline(always)]
    fn detour(&self, from: Tile, to: Tile) -> i32 {
        let detour = |axis, a: i32, b: i32| {
            let (least, most) = (a.min(b), a.max(b));
            let Line { door_before, door_after, .. } = self.line(axis, least);
            2 * (door_after - most).min(least - door_before).max(0)
        };
        let (own, its) = (self.platform(from), self.platform(to));
        let across = if own[1] != its[1] { detour(0, from.x, to.x) } else { 0 };
        across + if own[0] != its[0] { detour(1, from.y, to.y) } else { 0 }
    }
}

pub(super) fn floor(cell: Cell) -> i32 {
    (cell % (1 << FLOOR_BITS)) as i32
}

/// The cell above or below.
pub(super) fn on_floor(cell: Cell, wanted: i32) -> Cell {
    cell - floor(cell) as usize + wanted as usize
}

/// For `count` platforms of `side` tiles each, and the ring.
fn lines(count: i32, side: i32) -> Vec<Line> {
    let platform = |place: i32| ((place - 1) / side).clamp(0, count - 1);
    let tile = |place: i32| place - 1 + RIM + 2 * RIM * platform(place);
    let places = 0..count * side + 2;
    let doors = Vec::from_iter(places.clone().filter(|&place| NOTCH_Y.contains(&(tile(place) % CHUNK))));
    let line = |place| Line {
        platform: platform(place),
        tile: tile(place),
        door_before: doors.iter().copied().rfind(|&door| door <= place).unwrap_or(-FAR),
        door_after: doors.iter().copied().find(|&door| door >= place).unwrap_or(FAR),
    };
    places.map(line).collect()
}
