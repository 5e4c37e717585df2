//! The moves that get parts, belts and pipes out of one another's way.

use super::Routing;
use crate::blueprint::layout::chance::{below, pick, tolerance};
use crate::blueprint::layout::grid::Cell;
use crate::blueprint::layout::netlist::Pin;
use crate::blueprint::layout::occupancy::TILE_COST;
use crate::blueprint::layout::placement::{Owner, Pose, Socket};
use crate::blueprint::layout::tree::{Piece, Tree};
use crate::blueprint::tile::Tile;
use fastrand::Rng;
use smallvec::SmallVec;

/// The work of untangling doubles from stage to stage, and the flaws must halve with it, from one for each part to a few.
const STAGES: u32 = 6;
const FEW_FLAWS: usize = 6;
/// What it is worth to join a branch that no way reached.
const FLAW_COST: i32 = 100 * TILE_COST;
/// The mean of how much worse a move may make things at the start of tidying.
const TIDY_TEMPERATURE: f64 = 6.0;
/// The poses from which a move picks.
const CANDIDATES: usize = 16;
/// How far from a clash a part may be that is moved for it.
const NEAR: i32 = 3;
/// How many pieces go with one that is in the way, before and after it. The last is for a whole branch.
const DEPTHS: [u32; 6] = [2, 3, 5, 8, 12, 1000];
/// The sockets of a net that a part is docked to, or measured against.
const ANCHORS: usize = 4;

type Anchors = SmallVec<[Socket; ANCHORS]>;

/// How untangling goes about it.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::blueprint) struct Effort {
    /// For each part, in the first stage.
    work: u64,
    /// For each clash in a round: how much its price rises, and the moves of parts near it.
    rise: i32,
    moves: usize,
    /// The mean of how much worse a move may make things.
    temperature: f64,
}

impl Effort {
    pub(in crate::blueprint) const QUICK: Self = Self { work: 4000, rise: 4, moves: 4, temperature: 10.0 };
    /// It fills a site that `QUICK` cannot.
    pub(in crate::blueprint) const PATIENT: Self = Self { work: 32_000, rise: 1, moves: 24, temperature: 16.0 };
}

impl Routing<'_> {
    /// How many cells are used twice, and branches not joined. A sound layout has none.
    fn flaws(&self) -> usize {
        self.occupancy.clashes as usize + self.trees.iter().map(|tree| tree.0.len() - 1).sum::<usize>()
    }

    /// Negotiates until the layout is sound, or that gets nowhere. Gives the fewest flaws that it had.
    pub(in super::super) async fn untangle(&mut self, effort: Effort, rng: &mut Rng) -> usize {
        let (start, parts, mut least) = (self.router.work, self.placement.poses.len(), self.flaws());
        for stage in 0..STAGES {
            while least > 0 && self.router.work - start < (effort.work * parts as u64) << stage {
                self.negotiate(effort, rng).await;
                least = least.min(self.flaws());
            }
            if least > FEW_FLAWS.max(parts >> stage) {
                break;
            }
        }
        least
    }

    /// Raises the price of each cell that is used twice, routes its nets again, and moves parts near it.
    async fn negotiate(&mut self, effort: Effort, rng: &mut Rng) {
        let (mut nets, mut cells) = (Vec::new(), Vec::new());
        for (net, tree) in self.trees.iter().enumerate() {
            let before = cells.len();
            cells.extend(self.clashes(tree));
            nets.extend((cells.len() > before || !tree.is_whole()).then_some(net));
            self.router.work += 1 + tree.0[0].len() as u64 / 16;
        }
        cells.sort_unstable();
        cells.dedup();
        cells.iter().for_each(|&cell| self.occupancy.raise(cell, effort.rise));
        cells.clear();
        while !nets.is_empty() {
            let net = nets.swap_remove(below(nets.len(), rng));
            let (hit, is_whole) =
                (SmallVec::<[Cell; 8]>::from_iter(self.clashes(&self.trees[net])), self.trees[net].is_whole());
            if !hit.is_empty() || !is_whole {
                self.cut(net, |piece| !is_whole || piece.cells().any(|cell| hit.contains(&cell)), pick(&DEPTHS, rng));
                if !self.mend(net, None) {
                    cells.extend(self.trees[net].0.iter().map(|branch| branch[0].cell));
                }
                cells.extend(self.clashes(&self.trees[net]));
                self.pause().await;
            }
        }
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            for round in 0..effort.moves {
                if (round == 0 || self.occupancy.is_clash(cell))
                    && let Some(part) = self.part_near(cell, round == 0, rng)
                {
                    self.try_move(part, effort.temperature, rng);
                }
            }
            self.pause().await;
        }
    }

    fn clashes(&self, tree: &Tree) -> impl Iterator<Item = Cell> {
        tree.pieces().flat_map(|piece| piece.cells()).filter(|&cell| self.occupancy.is_clash(cell))
    }

    /// If it `prefers_own`, the part on the cell itself comes first.
    fn part_near(&self, cell: Cell, prefers_own: bool, rng: &mut Rng) -> Option<usize> {
        let (grid, first) = (self.placement.grid, i32::from(!prefers_own));
        (first..=8 * NEAR).find_map(|round| {
            let reach = (round + 7) / 8;
            let mut spot = grid.spot(cell) + Tile::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach), 0);
            if reach > 0 && rng.bool() {
                spot.floor = rng.i32(0..grid.site.floors);
            }
            grid.platform_at(spot)?;
            if let Owner::Part(part) = self.placement.owners[grid.cell(spot)] { Some(part as usize) } else { None }
        })
    }

    /// Shortens the belts and pipes of a sound layout, which stays sound.
    pub(in super::super) async fn tidy(&mut self, sweeps: usize, rng: &mut Rng) {
        self.occupancy.freeze();
        for sweep in (0..sweeps).rev() {
            for part in self.placement.movable() {
                self.try_move(part, TIDY_TEMPERATURE * sweep as f64 / sweeps as f64, rng);
                self.pause().await;
            }
            for net in 0..self.trees.len() {
                let (limit, hit) = (self.occupancy.cost, pick(&self.trees[net].0[0], rng).cell);
                let old = self.cut(net, |piece| piece.cell == hit, pick(&DEPTHS[2..], rng));
                if !self.mend(net, Some(limit)) {
                    self.restore(net, old);
                }
                self.pause().await;
            }
        }
    }

    /// Moves a part to the most promising of a few poses and routes round it, or leaves all as it was.
    fn try_move(&mut self, part: usize, temperature: f64, rng: &mut Rng) {
        let (old, pins, grid) = (self.placement.poses[part], self.placement.nets[part].clone(), self.placement.grid);
        let is_flawed = pins.iter().any(|&(net, _)| !self.trees[net].is_whole());
        self.occupancy.cost = 0;
        let limit = tolerance(temperature, rng) + i32::from(is_flawed) * FLAW_COST;
        let (mut saved, depth) = (SmallVec::<[(usize, Tree); 6]>::new(), pick(&DEPTHS[..3], rng));
        let mut cut = |routing: &mut Self, net: usize, is_hit: &dyn Fn(&Piece) -> bool| {
            let before = routing.cut(net, is_hit, depth);
            if saved.iter().all(|other| other.0 != net) {
                saved.push((net, before));
            }
        };
        pins.iter().for_each(|&(net, index)| cut(self, net, &|piece| piece.pin == Some(index as u32)));
        self.count_part(part, -1);
        self.placement.lift(part);

        let anchors =
            SmallVec::<[_; 4]>::from_iter(pins.iter().map(|&(net, index)| self.anchors(net, index, old.origin)));
        let poses = (0..CANDIDATES).filter_map(|_| self.propose(part, &anchors, rng)).filter(|&pose| pose != old);
        let new = poses.min_by_key(|&pose| self.estimate(part, pose, &anchors));
        self.router.work += 2 * CANDIDATES as u64;
        if let Some(new) = new {
            let covered = self.placement.covered(part, new);
            for &cell in &covered {
                if let Some(net) = self.occupancy.net_at(cell) {
                    cut(self, net, &|piece| piece.cells().any(|cell| covered.contains(&cell)));
                }
            }
            self.placement.put(part, new);
            self.count_part(part, 1);
            for (place, &(net, index)) in pins.iter().enumerate() {
                let cell = grid.cell(self.placement.socket(Pin { part, place }, new).spot);
                let own = self.trees[net].0.iter_mut().filter(|branch| branch[0].pin == Some(index as u32));
                own.for_each(|branch| branch[0] = Piece::pin(cell, index));
            }
            if saved.iter().all(|&(net, _)| self.mend(net, Some(limit))) {
                return;
            }
            self.count_part(part, -1);
            self.placement.lift(part);
        }
        self.placement.put(part, old);
        self.count_part(part, 1);
        saved.into_iter().for_each(|(net, tree)| self.restore(net, tree));
    }

    /// The sockets nearest to `spot` in what is left of a net, besides those of one of its pins.
    fn anchors(&self, net: usize, pin: usize, spot: Tile) -> Anchors {
        let (branches, grid) = (&self.trees[net].0, self.placement.grid);
        let rooted = branches[0].iter().enumerate().map(|(place, piece)| (piece, place == 0, false));
        let heads = branches[1..].iter().map(|branch| (&branch[0], true, true));
        let mut nearest = SmallVec::<[(i32, Socket); ANCHORS + 1]>::new();
        for (piece, is_first, is_loose) in rooted.chain(heads).filter(|its| its.0.pin != Some(pin as u32)) {
            let distance = grid.distance(spot, grid.spot(piece.cell));
            let place = nearest.partition_point(|other| other.0 <= distance);
            if place < ANCHORS
                && let socket = self.socket(net, piece, is_first, is_loose)
                && socket.sides.len() > 0
            {
                nearest.insert(place, (distance, socket));
                nearest.truncate(ANCHORS);
            }
        }
        nearest.into_iter().map(|its| its.1).collect()
    }

    fn propose(&self, part: usize, anchors: &[Anchors], rng: &mut Rng) -> Option<Pose> {
        let place = below(anchors.len(), rng);
        if anchors[place].is_empty() || rng.bool() {
            return self.placement.nudged(part, self.placement.poses[part], rng.i32(1..=2), rng);
        }
        self.placement.docked(Pin { part, place }, pick(&anchors[place], rng), rng)
    }

    /// A quick guess at what a pose would cost. A belt or a pipe is little in the way, as it can go round.
    fn estimate(&self, part: usize, pose: Pose, anchors: &[Anchors]) -> i32 {
        let obstruction = |cell: Cell| {
            let is_part = matches!(self.placement.owners[cell], Owner::Part(_));
            self.occupancy.penalty(cell) / if is_part { 1 } else { 2 }
        };
        let mut cost = self.placement.covered(part, pose).into_iter().map(obstruction).sum::<i32>();
        for (place, anchors) in anchors.iter().enumerate() {
            let own = self.placement.socket(Pin { part, place }, pose);
            let reach = |&anchor: &Socket| match self.placement.gap(own, anchor) {
                (0, _) => 0,
                (tiles, [side, _]) => tiles * TILE_COST + obstruction(self.placement.grid.cell(own.spot.step(side, 1))),
            };
            cost += anchors.iter().map(reach).min().unwrap_or(0);
        }
        cost
    }
}
