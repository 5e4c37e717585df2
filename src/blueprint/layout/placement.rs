//! A first placement, by simulated annealing. Each belt or pipe is guessed to be an L between its ends.

use super::netlist::{Netlist, Pin, Pose, gap, pick};
use super::occupancy::Size;
use super::router::TILE_COST;
use crate::blueprint::tile::{Opening, Tile};
use crate::coroutine::Meter;
use fastrand::Rng;

/// The placement's steps from hot to cold.
const TEMPERATURES: i32 = 48;
/// The first temperature, for each tile of the rectangle's width and height.
const HOT: f64 = 1.5;
const COLD: f64 = 2.5;
/// The moves at each temperature, for each part and each square root of their number up to 12.
const MOVES: f64 = 8.0;
/// The cost in a placement of two things on one tile, when hot and when cold.
const HOT_OVERLAP: i32 = 12;
const COLD_OVERLAP: i32 = 42;
/// The cost in a placement of each thing past the second on a tile's three floors.
const CROWDING: i32 = 6;
/// The work of one move.
const MOVE_WORK: u64 = 8;

/// An edge of a net's spanning tree.
#[derive(Clone, Copy)]
struct Edge {
    parent: Pin,
    child: Pin,
    /// Whether it is the first edge from the root, and so keeps the tile in front of that free.
    is_first: bool,
    /// Whether the parent may feed the child with nothing between them.
    may_touch: bool,
}

struct Placement<'a> {
    netlist: &'a Netlist,
    size: Size,
    poses: Vec<Pose>,
    edges: Vec<Edge>,
    /// For each part.
    edges_at: Vec<Vec<usize>>,
    /// How many parts and pins' fronts are on each tile.
    uses: Vec<i32>,
    /// How many parts and guessed belts are on the three floors of each column.
    loads: Vec<i32>,
    cost: i32,
    overlap: i32,
}

pub(super) async fn place(netlist: &Netlist, size: Size, rng: &mut Rng, meter: &Meter) -> Vec<Pose> {
    let parts = netlist.parts.len();
    let scattered =
        |part| netlist.pose_at(part, Tile::new(rng.i32(0..size.width), rng.i32(0..size.height), 0), size, rng);
    let poses = (0..parts).map(scattered).collect();
    let mut placement = Placement {
        netlist,
        size,
        poses,
        edges: Vec::new(),
        edges_at: Vec::new(),
        uses: Vec::new(),
        loads: Vec::new(),
        cost: 0,
        overlap: 0,
    };
    let hot = f64::from(size.width + size.height) * HOT;
    let moves = (parts as f64 * MOVES * (parts as f64).sqrt().min(12.0)) as usize;
    for stage in 0..TEMPERATURES {
        // Evenly spaced in 1/√T, which needs no function that rounds differently on another machine.
        let done = f64::from(stage) / f64::from(TEMPERATURES - 1);
        let root = 1.0 / ((1.0 - done) / hot.sqrt() + done / COLD.sqrt());
        let temperature = root * root;
        placement.overlap = HOT_OVERLAP + (COLD_OVERLAP - HOT_OVERLAP) * stage / TEMPERATURES;
        placement.restart();
        let reach = 1 + temperature as i32 / TILE_COST;
        for _ in 0..moves {
            placement.try_move(reach, tolerance(temperature, rng), rng);
            meter.spend(MOVE_WORK).await;
        }
    }
    placement.poses
}

/// How much worse a move may make things: about exponentially distributed, with the mean `temperature`.
pub(super) fn tolerance(temperature: f64, rng: &mut Rng) -> i32 {
    (temperature * std::f64::consts::LN_2 * (f64::from(rng.u32(..).leading_zeros()) + rng.f64())) as i32
}

impl Placement<'_> {
    /// Spans each net anew, by Prim's algorithm, and counts everything again.
    fn restart(&mut self) {
        self.edges.clear();
        for net in &self.netlist.nets {
            let root = net.pins[0];
            let length = |from, to| self.nearest(from, to).0;
            let mut waiting: Vec<_> = net.pins[1..].iter().map(|&pin| (length(root, pin), root, pin)).collect();
            let mut edges = Vec::new();
            while let Some(next) = (0..waiting.len()).min_by_key(|&place| waiting[place].0) {
                let (_, parent, child) = waiting.swap_remove(next);
                let branches = |pin: Pin| self.openings(pin).len() > 1;
                let may_touch = net.pins.len() == 2 || branches(parent) || (parent == root && branches(child));
                edges.push(Edge { parent, child, is_first: edges.is_empty(), may_touch });
                for other in &mut waiting {
                    if length(child, other.2) < other.0 {
                        *other = (length(child, other.2), child, other.2);
                    }
                }
            }
            self.edges.extend(edges);
        }
        self.edges_at = vec![Vec::new(); self.poses.len()];
        for (index, edge) in self.edges.iter().enumerate() {
            self.edges_at[edge.child.part].push(index);
            if edge.parent.part != edge.child.part {
                self.edges_at[edge.parent.part].push(index);
            }
        }
        (self.uses, self.loads, self.cost) = (vec![0; self.size.volume()], vec![0; self.size.area() as usize], 0);
        (0..self.poses.len()).for_each(|part| self.count_part(part, 1));
        (0..self.edges.len()).for_each(|edge| self.count_edge(edge, 1));
    }

    fn try_move(&mut self, reach: i32, tolerance: i32, rng: &mut Rng) {
        let part = pick(0..self.poses.len(), rng);
        let old = self.poses[part];
        let new = if rng.bool() {
            Some(self.netlist.nudged(part, old, reach, self.size, rng))
        } else {
            let Edge { parent, child, .. } = self.edges[*pick(self.edges_at[part].iter(), rng)];
            let (mine, other) = if parent.part == part { (parent, child) } else { (child, parent) };
            self.netlist.docked(mine, pick(self.openings(other), rng), self.size, rng)
        };
        let Some(new) = new.filter(|&new| new != old) else { return };
        // Most moves fail on length alone, which is much cheaper to find.
        let length = |placement: &Self| -> i32 {
            placement.edges_at[part]
                .iter()
                .map(|&edge| placement.nearest(placement.edges[edge].parent, placement.edges[edge].child).0)
                .sum()
        };
        let before = length(self);
        self.poses[part] = new;
        let growth = TILE_COST * (length(self) - before);
        self.poses[part] = old;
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
        for (change, pose) in [(-1, self.poses[part]), (1, pose)] {
            self.poses[part] = pose;
            self.count_part(part, change);
            (0..self.edges_at[part].len()).for_each(|place| self.count_edge(self.edges_at[part][place], change));
        }
    }

    fn count_part(&mut self, part: usize, change: i32) {
        self.cost += change * self.netlist.top(part, self.poses[part]);
        for tile in self.netlist.covered(part, self.poses[part]) {
            self.count_tile(tile, change);
            self.count_column(tile, change);
        }
    }

    fn count_edge(&mut self, edge: usize, change: i32) {
        let Edge { parent, child, is_first, may_touch } = self.edges[edge];
        let (length, from, to) = self.nearest(parent, child);
        if length == 0 {
            self.cost += change * i32::from(!may_touch) * self.overlap;
            return;
        }
        let (start, end) = (from.facing().tile, to.facing().tile);
        self.cost += change * length * TILE_COST;
        self.count_tile(end, change);
        if is_first && start != end {
            self.count_tile(start, change);
        }
        (start.x.min(end.x)..=start.x.max(end.x)).for_each(|x| self.count_column(Tile { x, ..start }, change));
        (start.y.min(end.y)..=start.y.max(end.y))
            .filter(|&y| y != start.y)
            .for_each(|y| self.count_column(Tile { y, ..end }, change));
        (0..(start.floor - end.floor).abs()).for_each(|_| self.count_column(end, change));
    }

    fn count_tile(&mut self, tile: Tile, change: i32) {
        let uses = &mut self.uses[self.size.cell(tile)];
        self.cost += change * self.overlap * (*uses).min(*uses + change);
        *uses += change;
    }

    fn count_column(&mut self, tile: Tile, change: i32) {
        let load = &mut self.loads[self.size.column(tile)];
        let others = (*load).min(*load + change);
        self.cost += change * (others + CROWDING * (others - 1).max(0));
        *load += change;
    }

    fn openings(&self, pin: Pin) -> impl ExactSizeIterator<Item = Opening> + Clone {
        self.netlist.openings(pin, self.poses[pin.part])
    }

    /// The two pins' nearest openings that face into the rectangle, after the gap between them.
    fn nearest(&self, from: Pin, to: Pin) -> (i32, Opening, Opening) {
        let inside = |pin| self.openings(pin).filter(|opening| self.size.contains(opening.facing().tile));
        let pairs = inside(from).flat_map(|from| inside(to).map(move |to| (gap(from, to), from, to)));
        pairs.min_by_key(|pair| pair.0).expect("a fitted pose has an opening inside")
    }
}
