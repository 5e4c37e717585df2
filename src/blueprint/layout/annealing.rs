//! Turns the parts and brings them together, by simulated annealing. Each belt or pipe is guessed to be an L.

use super::chance::{below, pick, temperatures, tolerance};
use super::grid::{Cell, on_floor};
use super::netlist::Pin;
use super::occupancy::TILE_COST;
use super::placement::{Placement, Pose, Socket};
use crate::blueprint::tile::{Side, Tile};
use crate::coroutine::Meter;
use fastrand::Rng;
use smallvec::SmallVec;

const TEMPERATURES: i32 = 32;
const HOT: f64 = 30.0;
const COLD: f64 = 2.5;
/// The moves for each part at each temperature.
const MOVES: usize = 50;
/// How far a part may go from its home, on each axis. That keeps the room which the floorplan left for long belts.
const LEASH: i32 = 6;
/// The cost of a cell that two pins need before them, or a pin and a part, when hot and when cold.
const HOT_OVERLAP: i32 = 12;
const COLD_OVERLAP: i32 = 42;
/// The cost of each thing on a tile's top floor and beyond, if its floors were filled from the ground.
const CROWDING: i32 = 6;
/// A long belt is followed for so many tiles from each end.
const STUB: i32 = 6;
/// What is taken to stand on each tile before a door, and for how many tiles.
const DOORWAY: (i32, i32) = (2, 3);
const MOVE_WORK: u64 = 5;

/// An edge of a net's spanning tree.
#[derive(Clone, Copy)]
struct Edge {
    /// The one nearer to the root first.
    pins: [Pin; 2],
    /// Whether it is the first edge from the root, and so keeps the cell in front of that free.
    is_first: bool,
    /// Whether one pin may feed the other with nothing between them.
    may_touch: bool,
}

struct Annealer<'a, 'b> {
    placement: &'a mut Placement<'b>,
    edges: Vec<Edge>,
    /// For each part.
    edges_at: Vec<SmallVec<[usize; 6]>>,
    /// How many parts and pins' fronts are on each cell.
    uses: Vec<i32>,
    /// How many parts and guessed belts are on all floors of a tile, at its lowest cell.
    loads: Vec<i32>,
    cost: i32,
    overlap: i32,
}

pub(super) async fn anneal(placement: &mut Placement<'_>, rng: &mut Rng, meter: &Meter) {
    let (parts, grid) = (Vec::from_iter(placement.movable()), placement.grid);
    let mut doorways = vec![0; grid.cells()];
    for (cell, side) in
        (0..grid.cells()).flat_map(|cell| grid.column(cell).borders.iter().map(move |side| (cell, side)))
    {
        (0..DOORWAY.1)
            .filter(|_| grid.is_door(cell, side))
            .for_each(|depth| doorways[grid.step(cell, side, -depth)] = DOORWAY.0);
    }
    let (edges, edges_at, uses, loads) = Default::default();
    let mut annealer = Annealer { placement, edges, edges_at, uses, loads, cost: 0, overlap: 0 };
    for (temperature, stage) in temperatures(HOT, COLD, TEMPERATURES).zip(0..) {
        annealer.overlap = HOT_OVERLAP + (COLD_OVERLAP - HOT_OVERLAP) * stage / TEMPERATURES;
        annealer.restart(&doorways);
        let reach = 1 + temperature as i32 / TILE_COST;
        for &part in parts.iter().cycle().take(MOVES * parts.len()) {
            annealer.try_move(part, reach, tolerance(temperature, rng), rng);
            meter.spend(MOVE_WORK).await;
        }
    }
}

impl Annealer<'_, '_> {
    /// Spans each net anew, by Prim's algorithm, and counts everything again.
    fn restart(&mut self, doorways: &[i32]) {
        self.edges.clear();
        for net in &self.placement.netlist.nets {
            let (root, first) = (net.pins[0], self.edges.len());
            let mut waiting = Vec::from_iter(net.pins[1..].iter().map(|&pin| (self.gap([root, pin]), [root, pin])));
            while let Some(next) = (0..waiting.len()).min_by_key(|&place| waiting[place].0) {
                let pins @ [parent, child] = waiting.swap_remove(next).1;
                let branches = |pin: Pin| self.socket(pin).sides.len() > 1;
                let may_touch = (net.pins.len() == 2 || branches(parent) || (parent == root && branches(child)))
                    && self.placement.contact(parent).allows(self.placement.contact(child));
                self.edges.push(Edge { pins, is_first: self.edges.len() == first, may_touch });
                for other in &mut waiting {
                    let pins = [child, other.1[1]];
                    *other = std::cmp::min_by_key(*other, (self.gap(pins), pins), |its| its.0);
                }
            }
        }
        self.edges_at = vec![SmallVec::new(); self.placement.poses.len()];
        for (index, Edge { pins: [parent, child], .. }) in self.edges.iter().enumerate() {
            self.edges_at[child.part].push(index);
            if parent.part != child.part {
                self.edges_at[parent.part].push(index);
            }
        }
        (self.uses, self.loads, self.cost) = (vec![0; doorways.len()], doorways.into(), 0);
        self.placement.movable().for_each(|part| self.count_part(part, 1));
        (0..self.edges.len()).for_each(|edge| self.count_edge(edge, 1));
    }

    fn try_move(&mut self, part: usize, reach: i32, tolerance: i32, rng: &mut Rng) {
        let (old, home) = (self.placement.poses[part], self.placement.homes[part]);
        let new = if rng.bool() {
            self.placement.nudged(part, old, 1 + below(reach as usize, rng) as i32, rng)
        } else {
            let [parent, child] = self.edges[pick(&self.edges_at[part], rng)].pins;
            let (mine, other) = if parent.part == part { (parent, child) } else { (child, parent) };
            self.placement.docked(mine, self.socket(other), rng)
        };
        let strays = |pose: Pose| (pose.origin.x - home.x).abs().max((pose.origin.y - home.y).abs());
        let Some(new) = new.filter(|&new| new != old && strays(new) <= LEASH.max(strays(old))) else { return };
        // Most moves fail on length alone, which is much cheaper to find.
        let length = |annealer: &Self| -> i32 {
            annealer.edges_at[part].iter().map(|&edge| annealer.gap(annealer.edges[edge].pins)).sum()
        };
        let before = length(self);
        self.placement.poses[part] = new;
        let growth = TILE_COST * (length(self) - before);
        self.placement.poses[part] = old;
        if growth > tolerance + self.overlap {
            return;
        }
        let limit = self.cost + tolerance;
        self.shift(part, new);
        if self.cost > limit {
            self.shift(part, old);
        }
    }

    fn shift(&mut self, part: usize, pose: Pose) {
        self.count_all(part, -1);
        self.placement.lift(part);
        self.placement.put(part, pose);
        self.count_all(part, 1);
    }

    fn count_all(&mut self, part: usize, change: i32) {
        self.count_part(part, change);
        (0..self.edges_at[part].len()).for_each(|place| self.count_edge(self.edges_at[part][place], change));
    }

    fn count_part(&mut self, part: usize, change: i32) {
        let pose = self.placement.poses[part];
        self.cost += change * pose.origin.floor;
        for cell in self.placement.covered(part, pose) {
            self.count_cell(cell, change);
            self.count_column(cell, change);
        }
    }

    fn count_edge(&mut self, edge: usize, change: i32) {
        let (Edge { pins, is_first, may_touch }, grid) = (self.edges[edge], self.placement.grid);
        let [from, to] = pins.map(|pin| self.socket(pin));
        let (length, sides) = self.placement.gap(from, to);
        if length == 0 {
            self.cost += change * i32::from(!may_touch) * self.overlap;
            return;
        }
        let (start, end) = (from.spot.step(sides[0], 1), to.spot.step(sides[1], 1));
        self.cost += change * length * TILE_COST;
        self.count_cell(grid.cell(end), change);
        if is_first && start != end {
            self.count_cell(grid.cell(start), change);
        }
        let (across, along) = (end.x - start.x, end.y - start.y);
        let mut legs = [
            (across.abs(), grid.offset(Tile::new(across.signum(), 0, 0))),
            (along.abs(), grid.offset(Tile::new(0, along.signum(), 0))),
        ];
        if matches!(sides[0], Side::North | Side::South) {
            legs.reverse();
        }
        let (steps, first) = (legs[0].0 + legs[1].0, grid.cell(start));
        for step in (0..=steps.min(STUB)).chain((steps - STUB).max(STUB + 1)..=steps) {
            let bent = (step - legs[0].0).max(0);
            self.count_column(
                first.wrapping_add_signed((step - bent) as isize * legs[0].1 + bent as isize * legs[1].1),
                change,
            );
        }
        (0..(start.floor - end.floor).abs()).for_each(|_| self.count_column(grid.cell(end), change));
    }

    fn count_cell(&mut self, cell: Cell, change: i32) {
        let uses = &mut self.uses[cell];
        self.cost += change * self.overlap * (*uses).min(*uses + change);
        *uses += change;
    }

    fn count_column(&mut self, cell: Cell, change: i32) {
        let load = &mut self.loads[on_floor(cell, 0)];
        let others = (*load).min(*load + change);
        self.cost += change * (others + CROWDING * (others + 2 - self.placement.grid.site.floors).max(0));
        *load += change;
    }

    #[inline]
    fn socket(&self, pin: Pin) -> Socket {
        self.placement.socket(pin, self.placement.poses[pin.part])
    }

    fn gap(&self, [from, to]: [Pin; 2]) -> i32 {
        self.placement.gap(self.socket(from), self.socket(to)).0
    }
}
