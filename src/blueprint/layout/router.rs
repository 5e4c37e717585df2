//! The cheapest way for one belt or pipe, by A* over the three floors.

use super::occupancy::{Occupancy, Size};
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The cost of a tile of belt or pipe. A bend, and each floor that a part reaches up, cost 1.
pub(super) const TILE_COST: i32 = 8;

/// One building of a belt or a pipe, as seen from the net's root. Its two openings differ in floor if it is a lift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub entry: Opening,
    pub exit: Opening,
}

impl Piece {
    pub(super) fn is_flat(self) -> bool {
        self.entry.tile.floor == self.exit.tile.floor
    }

    pub(super) fn tiles(self) -> impl Iterator<Item = Tile> {
        let (from, to) = (self.entry.tile.floor, self.exit.tile.floor);
        (from.min(to)..=from.max(to)).map(move |floor| Tile { floor, ..self.entry.tile })
    }

    pub(super) fn cost(self) -> i32 {
        let tiles = 1 + (self.entry.tile.floor - self.exit.tile.floor).abs();
        TILE_COST * tiles + i32::from(self.exit.side != self.entry.side.opposite())
    }
}

/// The way from an opening of a net's tree so far to one of its leaves.
#[derive(Clone, Debug)]
pub(super) struct Branch {
    /// The leaf's place among the net's pins.
    pub leaf: usize,
    pub start: Opening,
    pub end: Opening,
    pub pieces: Vec<Piece>,
}

impl Branch {
    pub(super) fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.pieces.iter().flat_map(|piece| piece.tiles())
    }
}

/// What is asked of a branch.
pub(super) struct Query<'a> {
    pub leaf: usize,
    pub starts: &'a [Opening],
    /// All on one tile.
    pub ends: &'a [Opening],
    /// Whether it must begin with a flat piece, from which the branches after it can leave.
    pub must_fork: bool,
    /// The most that it may cost.
    pub limit: i32,
}

/// The best way found into a tile.
#[derive(Clone, Copy)]
struct Visit {
    search: u32,
    cost: i32,
    /// The opening that leads in.
    from: Opening,
    /// The floor on which the piece with that opening was entered. A start has none.
    floor_before: Option<i32>,
}

#[derive(Clone)]
pub(super) struct Router {
    /// One for each tile, and a last one for the leaf.
    visits: Vec<Visit>,
    search: u32,
    /// The estimated total, then the cost so far (higher first), then the place in `visits`.
    queue: BinaryHeap<Reverse<u64>>,
    /// The tiles looked at so far.
    pub work: u64,
}

/// Where a query ends.
struct Goal<'a> {
    occupancy: &'a Occupancy,
    query: &'a Query<'a>,
    leaf: Tile,
    /// The tile in front of the leaf's only opening, or else the leaf's own.
    centre: Tile,
    /// How far from the centre the last piece lies.
    radius: i32,
    /// The least penalty for the last piece. Counting it early saves looking for a way round it, which does not exist.
    last_penalty: i32,
}

impl<'a> Goal<'a> {
    fn new(occupancy: &'a Occupancy, query: &'a Query) -> Option<Self> {
        let fronts = query.ends.iter().map(|end| end.facing().tile).filter(|&tile| occupancy.size.contains(tile));
        let (leaf, last_penalty) = (query.ends[0].tile, fronts.map(|tile| occupancy.penalty(tile)).min()?);
        let (centre, radius) = if let [end] = query.ends { (end.facing().tile, 0) } else { (leaf, 1) };
        Some(Self { occupancy, query, leaf, centre, radius, last_penalty })
    }

    /// The tiles still to go after this one, at least.
    fn distance(&self, tile: Tile) -> i32 {
        (tile.distance(self.centre) - self.radius).max(0)
    }

    /// The cost from this tile on. It is a little high, as if every piece were a bend, which narrows the search.
    fn estimate(&self, tile: Tile) -> i32 {
        let distance = self.distance(tile);
        TILE_COST
            + self.occupancy.penalty(tile)
            + if distance == 0 { 0 } else { (TILE_COST + 1) * distance + self.last_penalty }
    }
}

const PLACE_BITS: u32 = 24;
const COST_BITS: u32 = 16;

impl Router {
    pub(super) fn new(size: Size) -> Self {
        let from = Opening { tile: Tile::default(), side: Side::East };
        let visits = vec![Visit { search: 0, cost: 0, from, floor_before: None }; size.volume() + 1];
        Self { visits, search: 0, queue: BinaryHeap::new(), work: 0 }
    }

    pub(super) fn route(&mut self, occupancy: &Occupancy, query: &Query) -> Option<Branch> {
        let (size, goal) = (occupancy.size, Goal::new(occupancy, query)?);
        self.search += 1;
        self.queue.clear();
        query.starts.iter().for_each(|&start| self.reach(&goal, start, 0, None));
        self.work += 1 + query.starts.len() as u64 / 4;
        while let Some(Reverse(popped)) = self.queue.pop() {
            let place = (popped % (1 << PLACE_BITS)) as usize;
            let Visit { cost, from, floor_before, .. } = self.visits[place];
            if place == size.volume() {
                return Some(self.trace(size, query.leaf));
            } else if popped % (1 << (PLACE_BITS + COST_BITS)) != key(0, cost, place) {
                continue;
            }
            self.work += 1;
            let entry = from.facing();
            for floor in 0..FLOORS {
                let tile = Tile { floor, ..entry.tile };
                let straight = Piece { entry, exit: Opening { tile, ..from } };
                let cost = cost + straight.cost() + straight.tiles().map(|tile| occupancy.penalty(tile)).sum::<i32>();
                let is_allowed = straight.is_flat() || floor_before.is_some() || !query.must_fork;
                if is_allowed && cost + TILE_COST * goal.distance(tile) <= query.limit {
                    for exit in Side::ALL.map(|side| Opening { tile, side }) {
                        if exit != entry {
                            self.reach(&goal, exit, cost + i32::from(exit.side != from.side), Some(entry.tile.floor));
                        }
                    }
                }
            }
        }
        None
    }

    /// Offers a way into the tile that `from` faces.
    #[inline(always)]
    fn reach(&mut self, goal: &Goal, from: Opening, cost: i32, floor_before: Option<i32>) {
        let (Goal { occupancy, query, .. }, next) = (goal, from.facing());
        if !occupancy.size.contains(next.tile) {
            return;
        }
        let arrives =
            next.tile == goal.leaf && query.ends.contains(&next) && (floor_before.is_some() || !query.must_fork);
        let place = if arrives { occupancy.size.volume() } else { occupancy.size.cell(next.tile) };
        let visit = &mut self.visits[place];
        if visit.search != self.search || cost < visit.cost {
            let total = cost + if arrives { 0 } else { goal.estimate(next.tile) };
            if total <= query.limit {
                *visit = Visit { search: self.search, cost, from, floor_before };
                self.queue.push(Reverse(key(total, cost, place)));
            }
        }
    }

    fn trace(&self, size: Size, leaf: usize) -> Branch {
        let mut visit = self.visits[size.volume()];
        let (end, mut pieces) = (visit.from.facing(), Vec::new());
        while let Some(floor) = visit.floor_before {
            let exit = visit.from;
            visit = self.visits[size.cell(Tile { floor, ..exit.tile })];
            pieces.push(Piece { entry: visit.from.facing(), exit });
        }
        pieces.reverse();
        Branch { leaf, start: visit.from, end, pieces }
    }
}

fn key(total: i32, cost: i32, place: usize) -> u64 {
    (total as u64) << (PLACE_BITS + COST_BITS) | u64::from(!(cost as u16)) << PLACE_BITS | place as u64
}
