//! The rectangle that is built on, and how often each of its tiles is used.

use crate::blueprint::tile::{FLOORS, Tile};

/// What a second use of a tile costs at first.
const FIRST_PENALTY: i32 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub(super) fn area(self) -> i32 {
        self.width * self.height
    }

    pub(super) fn volume(self) -> usize {
        (self.area() * FLOORS) as usize
    }

    pub(super) fn contains(self, tile: Tile) -> bool {
        (0..self.width).contains(&tile.x) && (0..self.height).contains(&tile.y)
    }

    /// A tile's place in a table of `area` entries, which leaves out its floor.
    pub(super) fn column(self, tile: Tile) -> usize {
        (tile.y * self.width + tile.x) as usize
    }

    /// A tile's place in a table of `volume` entries.
    pub(super) fn cell(self, tile: Tile) -> usize {
        self.column(tile) * FLOORS as usize + tile.floor as usize
    }
}

/// Tiles may be used twice while a layout is sought, at a price that rises wherever that lasts.
#[derive(Clone)]
pub(super) struct Occupancy {
    pub size: Size,
    cells: Vec<Cell>,
    /// The uses of tiles beyond their first.
    pub clashes: i32,
    /// What those cost.
    pub penalties: i32,
}

#[derive(Clone, Copy)]
struct Cell {
    uses: i32,
    /// How many of the uses are by parts.
    parts: i32,
    penalty: i32,
    /// The last net to have been laid here.
    net: u32,
}

impl Occupancy {
    pub(super) fn new(size: Size) -> Self {
        let cell = Cell { uses: 0, parts: 0, penalty: FIRST_PENALTY, net: 0 };
        Self { size, cells: vec![cell; size.volume()], clashes: 0, penalties: 0 }
    }

    /// Adds a use of `tile` by a net or else a part, or with a `change` of −1 takes one away.
    pub(super) fn count(&mut self, tile: Tile, net: Option<usize>, change: i32) {
        let cell = &mut self.cells[self.size.cell(tile)];
        let clashes = (cell.uses + change - 1).max(0) - (cell.uses - 1).max(0);
        cell.uses += change;
        self.clashes += clashes;
        self.penalties += clashes * cell.penalty;
        match net {
            Some(net) if change > 0 => cell.net = net as u32,
            Some(_) => {}
            None => cell.parts += change,
        }
    }

    /// What one more use of `tile` would cost in penalties.
    pub(super) fn penalty(&self, tile: Tile) -> i32 {
        let cell = self.cells[self.size.cell(tile)];
        cell.uses.min(1) * cell.penalty
    }

    /// As `penalty`, but small where only a belt or a pipe is in the way, as that can go round.
    pub(super) fn obstruction(&self, tile: Tile) -> i32 {
        let cell = self.cells[self.size.cell(tile)];
        if cell.parts > 0 { cell.penalty } else { cell.uses * cell.penalty / 4 }
    }

    pub(super) fn is_clash(&self, tile: Tile) -> bool {
        self.cells[self.size.cell(tile)].uses > 1
    }

    /// A net that probably runs through `tile`.
    pub(super) fn net_at(&self, tile: Tile) -> Option<usize> {
        let cell = self.cells[self.size.cell(tile)];
        (cell.uses > cell.parts).then_some(cell.net as usize)
    }

    pub(super) fn raise_penalties(&mut self, rise: i32) {
        for cell in self.cells.iter_mut().filter(|cell| cell.uses > 1) {
            cell.penalty += rise;
            self.penalties += rise * (cell.uses - 1);
        }
    }

    pub(super) fn set_penalties(&mut self, penalty: i32) {
        self.cells.iter_mut().for_each(|cell| cell.penalty = penalty);
        self.penalties = self.clashes * penalty;
    }
}
