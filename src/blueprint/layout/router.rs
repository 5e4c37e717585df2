//! The cheapest way for one belt or pipe, by A* over the floors and through the doors.

use super::grid::{Cell, Grid, JUMP, Sides, floor, on_floor};
use super::netlist::NetKind;
use super::occupancy::{CLOSED, Occupancy, TILE_COST};
use super::queue::Queue;
use super::tree::{JUMP_COST, Piece};
use crate::blueprint::tile::{Side, Tile};

/// The cost of the two ports at a door. They take no cells, but a belt should not wander from platform to platform.
const DOOR_COST: i32 = 2 * TILE_COST;

/// Where a way may begin.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub cell: Cell,
    pub sides: Sides,
    pub cost: i32,
    /// Whether it is a piece of belt or pipe, and not a pin.
    pub is_plain: bool,
    /// Whether it may join the end with no piece between.
    pub may_touch: bool,
}

pub(super) struct Query<'a> {
    pub kind: NetKind,
    pub starts: &'a [Start],
    /// Any of these cells, by any of `sides`. Several are the lanes of a notch.
    pub ends: &'a [Cell],
    pub sides: Sides,
    pub is_end_plain: bool,
    /// Whether it must finish with a flat piece, from which the branches after it can leave.
    pub must_fork: bool,
    /// The most that it may cost.
    pub limit: i32,
}

/// A way that was found.
pub(super) struct Way<'a> {
    /// Among the starts.
    pub start: usize,
    /// In order, and then one for the end.
    pub pieces: &'a [Piece],
}

/// The best way found into a cell.
#[derive(Clone, Copy)]
struct Visit {
    search: u32,
    cost: i32,
    /// The cell at which the piece before was entered, or else the place of the start.
    from: u32,
    is_first: bool,
    is_expanded: bool,
    heading: Side,
}

pub(super) struct Router {
    /// One for each cell. The first is on the corner of the ring, and stands for the end.
    visits: Vec<Visit>,
    search: u32,
    /// Twice a cell, and 1 more where only its lifts are left to try.
    queue: Queue,
    pieces: Vec<Piece>,
    /// The cells looked at so far.
    pub work: u64,
}

const END: Cell = 0;

struct Search<'a> {
    router: &'a mut Router,
    grid: &'a Grid,
    occupancy: &'a Occupancy,
    query: &'a Query<'a>,
    /// The corners of the box round the cells that the last piece may be left from.
    goal: [Tile; 2],
    /// The least penalty for the last piece. Counting it early saves looking for a way round it, which does not exist.
    last_penalty: i32,
    /// The one of the ends that the best way so far reaches.
    end: Cell,
}

impl Router {
    pub(super) fn new(grid: &Grid) -> Self {
        let visit = Visit { search: 0, cost: 0, from: 0, is_first: false, is_expanded: false, heading: Side::East };
        Self { visits: vec![visit; grid.cells()], search: 0, queue: Queue::default(), pieces: Vec::new(), work: 0 }
    }

    pub(super) fn route(&mut self, grid: &Grid, occupancy: &Occupancy, query: &Query) -> Option<Way<'_>> {
        let (mut goal, mut last_penalty) = (None, None::<i32>);
        for (&end, side) in query.ends.iter().flat_map(|end| query.sides.iter().map(move |side| (end, side))) {
            let front = grid.step(end, side, 1);
            let (spot, penalty) = (grid.spot(front), occupancy.penalty(front) + lane_penalty(occupancy, end));
            let [least, most] = goal.unwrap_or([spot; 2]);
            goal = Some([least.each(spot, i32::min), most.each(spot, i32::max)]);
            last_penalty = Some(last_penalty.map_or(penalty, |least| least.min(penalty)));
        }
        self.search += 1;
        self.work += 2 + query.starts.len() as u64 / 2;
        self.queue.clear();
        let end = Search { router: self, grid, occupancy, query, goal: goal?, last_penalty: last_penalty?, end: END }
            .run()?;
        let mut visit = self.visits[END];
        self.pieces.clear();
        self.pieces.push(Piece::new(end, end, visit.heading));
        let mut next = end;
        while !visit.is_first {
            let (cell, exit) = (visit.from as Cell, grid.step(next, visit.heading, -1));
            (visit, next) = (self.visits[cell], cell);
            self.pieces.push(Piece::new(cell, exit, visit.heading));
        }
        self.pieces.reverse();
        Some(Way { start: visit.from as usize, pieces: &self.pieces })
    }
}

/// What it costs to end on a cell: nothing, unless it is a lane that another port has.
fn lane_penalty(occupancy: &Occupancy, end: Cell) -> i32 {
    if occupancy.prices[end] >= CLOSED { occupancy.penalty(end) } else { 0 }
}

/// How a piece or a start is left.
#[derive(Clone, Copy)]
struct Departure {
    exit: Cell,
    cost: i32,
    from: usize,
    is_first: bool,
    is_plain: bool,
    may_end: bool,
}

impl Search<'_> {
    fn run(mut self) -> Option<Cell> {
        let (grid, prices, query) = (self.grid, &self.occupancy.prices[..], self.query);
        for (from, &Start { cell: exit, sides, cost, is_plain, may_touch }) in query.starts.iter().enumerate() {
            let departure =
                Departure { exit, cost, from, is_first: true, is_plain, may_end: may_touch && !query.must_fork };
            sides.iter().for_each(|side| self.reach(departure, side, 0));
        }
        while let Some(entry) = self.router.queue.pop() {
            let (cell, is_lifting) = (entry as Cell / 2, entry % 2 == 1);
            let Visit { cost, heading, is_expanded, .. } = self.router.visits[cell];
            if cell == END {
                return Some(self.end);
            } else if is_expanded && !is_lifting {
                continue;
            }
            self.router.visits[cell].is_expanded = true;
            self.router.work += 1;
            let (cost, own) = (cost + prices[cell], floor(cell));
            let flat = Departure { exit: cell, cost, from: cell, is_first: false, is_plain: true, may_end: true };
            let other = |exit, cost| Departure { exit, cost, may_end: !query.must_fork, ..flat };
            if !is_lifting {
                self.reach(flat, heading, 0);
                self.reach(flat, heading.turned(Side::South), 1);
                self.reach(flat, heading.turned(Side::North), 1);
                if !query.kind.is_pipe() && grid.column(cell).jumps.has(heading) {
                    let catcher = grid.step(cell, heading, JUMP);
                    self.reach(other(catcher, cost + prices[catcher] + JUMP_COST), heading, 0);
                }
                // From the goal's floor a lift costs another to come back, so most are never tried.
                if (self.goal[0].floor..=self.goal[1].floor).contains(&own) {
                    let lifts = i32::from(self.goal[0].floor == self.goal[1].floor) + 1;
                    self.push(cost + self.estimate(cell) + lifts * TILE_COST, 2 * cell + 1);
                    continue;
                }
            }
            for rise in [1, -1] {
                let (mut cost, mut level) = (cost, own + rise);
                while (0..grid.site.floors).contains(&level) {
                    let exit = on_floor(cell, level);
                    cost += prices[exit];
                    if cost > query.limit.min(CLOSED) {
                        break;
                    }
                    Side::ALL
                        .into_iter()
                        .for_each(|side| self.reach(other(exit, cost), side, (side != heading).into()));
                    level += rise;
                }
            }
        }
        None
    }

    /// The cost from a cell on, besides its own. It is a little high, as if every piece were a bend, which narrows the search.
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> i32 {
        let spot = self.grid.spot(cell);
        let distance = self.grid.distance(spot, spot.each(self.goal[0], i32::max).each(self.goal[1], i32::min));
        if distance == 0 { 0 } else { (TILE_COST + 2) * distance + self.last_penalty }
    }

    #[inline(always)]
    fn push(&mut self, total: i32, entry: usize) {
        if total <= self.query.limit {
            self.router.queue.push(total, entry as u32);
        }
    }

    /// Offers a way into the next cell on that side.
    #[inline(always)]
    fn reach(&mut self, departure: Departure, heading: Side, bend: i32) {
        let (Self { grid, occupancy, query, .. }, Departure { exit, from, is_first, .. }) = (&*self, departure);
        let (next, column) = (grid.step(exit, heading, 1), grid.column(exit));
        let (price, mut cost) = (occupancy.prices[next], departure.cost + bend);
        let is_end = if price < CLOSED { next == query.ends[0] } else { query.ends.contains(&next) };
        let mut arrives = is_end && departure.may_end && query.sides.has(heading.opposite());
        if column.borders.has(heading) && price < CLOSED {
            // Only pipes are known to join a fluid port on both its sides.
            let is_pipe = query.kind.is_pipe();
            if column.walls.has(heading) || query.kind == NetKind::Pool || (is_pipe && !departure.is_plain) {
                return;
            }
            arrives &= !is_pipe || query.is_end_plain;
            cost += DOOR_COST;
        }
        let (place, cost) = if arrives { (END, cost + lane_penalty(occupancy, next)) } else { (next, cost) };
        let visit = &self.router.visits[place];
        let is_better = visit.search != self.router.search || (cost < visit.cost && !visit.is_expanded);
        if !is_better || cost >= CLOSED || ((price >= CLOSED || is_end) && !arrives) {
            return;
        }
        let total = if arrives { cost } else { cost + price + self.estimate(next) };
        if total <= query.limit {
            let (search, from) = (self.router.search, from as u32);
            self.router.visits[place] = Visit { search, cost, from, is_first, is_expanded: false, heading };
            self.end = if arrives { next } else { self.end };
            self.router.queue.push(total, 2 * place as u32);
        }
    }
}
