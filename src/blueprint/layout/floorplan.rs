//! Which notch each bundle of ports gets, and roughly where each part stands, by annealing whole clusters.
//!
//! The cost is the length of the belts, with a price on crowded *bins* of tiles and on walls that too many belts pass.

use super::chance::{below, pick, tolerance};
use super::clusters::{Clusters, LANE};
use super::grid::Grid;
use super::netlist::Netlist;
use super::notches::{Bundle, Notch};
use super::walls::Walls;
use crate::blueprint::tile::Tile;
use crate::coroutine::Meter;
use fastrand::Rng;
use smallvec::{SmallVec, smallvec};

/// About the side of a bin.
const BIN: i32 = 7;
/// The percentage of a bin that may be filled at no cost, unless the site is fuller than that.
const DENSITY: i32 = 36;
/// On more chunks than these, clusters are three times as large, or annealing leaves a line's parts far apart.
const LARGE: i32 = 36;
/// The cells that a belt takes in each bin that it passes.
const PASSING: i32 = 4;
/// The square of the cells by which a bin is too full costs about two 24ths of a tile of belt.
const CROWDING_BITS: u32 = 8;
/// The first temperature for each tile of a site's width and height, the last, and the factor from one to the next.
const HOT: f64 = 0.6;
const COLD: f64 = 1.5;
const COOLING: f64 = 0.88;
/// The greatest percentage of a wall's lanes that a floorplan may need. Once it is frozen, that falls by little more.
const FULL_WALL: i32 = 97;
const FROZEN: f64 = 14.0;
const THAW: i32 = 12;
/// The most tiles that a move is thought to gain from less crowding, and from a change of platform.
const RELIEF: [i32; 2] = [12, 64];
/// The moves at each temperature, for each cluster and each square root of their number up to 16.
const MOVES: f64 = 6.0;
const MOVE_WORK: u64 = 5;

pub(super) struct Floorplan {
    /// The spot of each part. A port's is a lane of its bundle.
    pub homes: Vec<Tile>,
    /// For each bundle, its place among the notches.
    pub notches: Vec<usize>,
}

/// Clusters, each with where it is to go.
type Moves = SmallVec<[(usize, Tile); 4]>;

struct Planner<'a> {
    grid: &'a Grid,
    clusters: Clusters,
    notches: &'a [Notch],
    bundles: &'a [Bundle],
    /// The notch of each bundle.
    chosen: Vec<usize>,
    spots: Vec<Tile>,
    edges_at: Vec<Vec<usize>>,
    /// For each cluster that is a port, the ports that carry the same. They can change places.
    twins: Vec<Vec<usize>>,
    /// The bin of each coordinate, on both axes.
    bin_of: [Vec<usize>; 2],
    bins_across: usize,
    /// How far each bin is over its capacity, in 24ths of a cell.
    excess: Vec<i32>,
    walls: Walls,
    /// Besides that of the walls. Only its changes mean anything.
    cost: i64,
}

/// `chosen` has a notch for each bundle. There is no floorplan if some wall has too few doors.
pub(super) async fn plan(
    netlist: &Netlist,
    grid: &Grid,
    (notches, bundles, chosen): (&[Notch], &[Bundle], Vec<usize>),
    rng: &mut Rng,
    meter: &Meter,
) -> Option<Floorplan> {
    let mut planner = Planner::new(netlist, grid, notches, bundles, chosen, rng);
    let ([width, height], count) = (grid.site.size(), planner.spots.len() as f64);
    let moves = (count * MOVES * count.sqrt().clamp(4.0, 16.0)) as usize;
    let temperatures =
        std::iter::successors(Some(f64::from(width + height) * HOT), |temperature| Some(temperature * COOLING));
    for temperature in temperatures.take_while(|&temperature| temperature > COLD) {
        let reach = BIN / 2 + temperature as i32;
        for _ in 0..moves {
            planner.try_move(reach, tolerance(temperature * f64::from(LANE), rng), rng);
            meter.spend(MOVE_WORK).await;
        }
        if temperature < FROZEN && planner.walls.peak() > FULL_WALL + THAW {
            break;
        }
    }
    let homes = planner.clusters.of.iter().map(|&its| planner.spots[its]).collect();
    (planner.walls.peak() <= FULL_WALL).then_some(Floorplan { homes, notches: planner.chosen })
}

impl<'a> Planner<'a> {
    fn new(
        netlist: &Netlist,
        grid: &'a Grid,
        notches: &'a [Notch],
        bundles: &'a [Bundle],
        chosen: Vec<usize>,
        rng: &mut Rng,
    ) -> Self {
        let (site, [width, height]) = (grid.site, grid.site.size());
        let each = site.sides.map(|side| ((side + BIN / 2) / BIN).max(1));
        let bin = |axis: usize, place: i32| (place - 1).clamp(0, site.size()[axis] - 1) * each[axis] / site.sides[axis];
        let bin_of = [0, 1].map(|axis| (0..site.size()[axis] + 2).map(|place| bin(axis, place) as usize).collect());
        let [bins_across, bins_down] = [0, 1].map(|axis| (each[axis] * site.counts[axis]) as usize);
        let bins = bins_across * bins_down;
        let usual = site.volume() * DENSITY / 100 / bins as i32;
        let clusters = Clusters::new(netlist, if site.chunks() > LARGE { usual * 2 } else { usual * 2 / 3 });
        let capacity = usual.max(clusters.weights.iter().sum::<i32>() / bins as i32);
        let mut edges_at = vec![Vec::new(); clusters.weights.len()];
        for (index, (ends, _)) in clusters.edges.iter().enumerate() {
            ends.iter().for_each(|&end| edges_at[end].push(index));
        }
        let ports = || bundles.iter().flat_map(|bundle| &bundle.ports);
        let mut twins = vec![Vec::new(); edges_at.len()];
        for &port in ports() {
            let alike = ports().filter(|&&other| netlist.parts[other] == netlist.parts[port]);
            twins[clusters.of[port]] = alike.map(|&other| clusters.of[other]).collect();
        }
        let mut spots = Vec::from_iter(edges_at.iter().map(|_| Tile::new(rng.i32(1..=width), rng.i32(1..=height), 0)));
        for (bundle, &notch) in bundles.iter().zip(&chosen) {
            let lanes = notches[notch].lanes(bundle).unwrap_or_default();
            bundle.ports.iter().zip(lanes).for_each(|(&port, &lane)| spots[clusters.of[port]] = grid.spot(lane));
        }
        let mut walls = Walls::new(netlist, &clusters, site);
        spots.iter().enumerate().for_each(|(cluster, &spot)| walls.shift(cluster, grid.platform(spot)));
        let excess = vec![-LANE * capacity; bins];
        let mut planner = Self {
            grid,
            clusters,
            notches,
            bundles,
            chosen,
            spots,
            edges_at,
            twins,
            bin_of,
            bins_across,
            excess,
            walls,
            cost: 0,
        };
        (0..planner.spots.len()).for_each(|cluster| planner.count_cluster(cluster, 1));
        (0..planner.clusters.edges.len()).for_each(|edge| planner.count_edge(edge, 1));
        planner
    }

    fn try_move(&mut self, reach: i32, tolerance: i32, rng: &mut Rng) {
        let (cluster, [width, height]) = (below(self.spots.len(), rng), self.grid.site.size());
        let (here, twins) = (self.spots[cluster], &self.twins[cluster]);
        let exchange = |other: usize| smallvec![(cluster, self.spots[other]), (other, here)];
        let moves: Moves = if twins.is_empty() {
            let (near, reach) = match &self.edges_at[cluster] {
                edges if edges.is_empty() || rng.u8(..4) > 0 => (here, reach),
                edges => (self.spots[pick(&self.clusters.edges[pick(edges, rng)].0, rng)], BIN / 2),
            };
            let mut shifted = |place: i32, most| (place + rng.i32(-reach..=reach)).clamp(1, most);
            smallvec![(cluster, Tile::new(shifted(near.x, width), shifted(near.y, height), 0))]
        } else if below(twins.len(), rng) == 0 {
            return self.try_notch(tolerance, rng);
        } else {
            exchange(pick(twins, rng))
        };
        self.try_moves(moves, tolerance);
    }

    /// Gives a bundle another notch, whose bundle gets its own.
    fn try_notch(&mut self, tolerance: i32, rng: &mut Rng) {
        let (bundle, notch) = (below(self.bundles.len(), rng), below(self.notches.len(), rng));
        let other = self.chosen.iter().position(|&its| its == notch).filter(|&other| other != bundle);
        let changes = || [(bundle, notch)].into_iter().chain(other.map(|other| (other, self.chosen[bundle])));
        let mut moves = Moves::new();
        for (bundle, notch) in changes() {
            let lanes = |notch: usize| self.notches[notch].lanes(&self.bundles[bundle]);
            let (Some(old), Some(new)) = (lanes(self.chosen[bundle]), lanes(notch)) else { return };
            for &port in &self.twins[self.clusters.of[self.bundles[bundle].ports[0]]] {
                let lane = old.iter().position(|&lane| lane == self.grid.cell(self.spots[port]));
                moves.extend(lane.map(|lane| (port, self.grid.spot(new[lane]))));
            }
        }
        let changes = Vec::from_iter(changes());
        if self.try_moves(moves, tolerance) {
            changes.into_iter().for_each(|(bundle, notch)| self.chosen[bundle] = notch);
        }
    }

    fn try_moves(&mut self, mut moves: Moves, tolerance: i32) -> bool {
        // Most moves fail on length alone, which is much cheaper to find.
        let leaves =
            |&(cluster, spot): &(usize, Tile)| self.grid.platform(spot) != self.grid.platform(self.spots[cluster]);
        let loss = |its| self.growth(its) - LANE * RELIEF[usize::from(leaves(its))];
        if moves.iter().map(loss).sum::<i32>() > tolerance {
            return false;
        }
        let limit = self.cost + self.walls.cost + i64::from(tolerance);
        moves.iter_mut().for_each(|(cluster, spot)| *spot = self.shift(*cluster, *spot));
        let is_kept = self.cost + self.walls.cost <= limit;
        if !is_kept {
            moves.into_iter().rev().for_each(|(cluster, spot)| _ = self.shift(cluster, spot));
        }
        is_kept
    }

    /// How much longer a cluster's belts would be at a spot.
    fn growth(&self, &(cluster, spot): &(usize, Tile)) -> i32 {
        let growth = |&edge: &usize| {
            let ([a, b], strength) = self.clusters.edges[edge];
            let other = self.spots[a + b - cluster];
            strength * (self.grid.distance(spot, other) - self.grid.distance(self.spots[cluster], other))
        };
        self.edges_at[cluster].iter().map(growth).sum()
    }

    /// Gives where it was.
    fn shift(&mut self, cluster: usize, spot: Tile) -> Tile {
        let old = self.spots[cluster];
        self.cost += i64::from(self.growth(&(cluster, spot)));
        if self.bin(spot) == self.bin(old) {
            return std::mem::replace(&mut self.spots[cluster], spot);
        }
        for (change, spot) in [(-1, old), (1, spot)] {
            self.spots[cluster] = spot;
            self.count_cluster(cluster, change);
            (0..self.edges_at[cluster].len()).for_each(|place| self.count_edge(self.edges_at[cluster][place], change));
        }
        self.walls.shift(cluster, self.grid.platform(spot));
        old
    }

    fn bin(&self, spot: Tile) -> [usize; 2] {
        [self.bin_of[0][spot.x as usize], self.bin_of[1][spot.y as usize]]
    }

    fn count_cluster(&mut self, cluster: usize, change: i32) {
        self.fill(self.bin(self.spots[cluster]), change * LANE * self.clusters.weights[cluster]);
    }

    fn fill(&mut self, [x, y]: [usize; 2], amount: i32) {
        let price = |excess: i32| i64::from(excess.max(0)).pow(2) >> CROWDING_BITS;
        let excess = &mut self.excess[y * self.bins_across + x];
        self.cost += price(*excess + amount) - price(*excess);
        *excess += amount;
    }

    /// Its belts are guessed to go round one corner.
    fn count_edge(&mut self, edge: usize, change: i32) {
        let (ends, strength) = self.clusters.edges[edge];
        let ([from, to], amount) = (ends.map(|end| self.spots[end]), change * strength * PASSING);
        let (mut bin, last) = (self.bin(from), self.bin(to));
        if bin != last {
            self.fill(bin, amount / 2);
        }
        for axis in [edge % 2, 1 - edge % 2] {
            while bin[axis] != last[axis] {
                bin[axis] = if bin[axis] < last[axis] { bin[axis] + 1 } else { bin[axis] - 1 };
                self.fill(bin, if bin == last { amount / 2 } else { amount });
            }
        }
    }
}
