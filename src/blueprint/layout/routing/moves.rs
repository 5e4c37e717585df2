//! The moves that get parts, belts and pipes out of one another's way.

use super::{NO_LIMIT, Routing};
use crate::blueprint::layout::netlist::{Pin, Pose, gap, pick};
use crate::blueprint::layout::placement::tolerance;
use crate::blueprint::layout::router::{Branch, TILE_COST};
use crate::blueprint::tile::Opening;
use fastrand::Rng;

/// The cost of a leaf that no branch reaches, and of two painters whose different paints meet.
const FLAW_COST: i32 = 100 * TILE_COST;
/// How much the penalty on a tile rises in each round in which it is used twice.
const PENALTY_RISE: i32 = 16;
/// The mean of how much worse a routed move may make things.
const TEMPERATURE: f64 = 6.0;
/// The poses from which a routed move picks.
const CANDIDATES: usize = 12;
/// The moves in a round for a part that is in trouble, and as many for its neighbours.
const TRIES: usize = 2;

impl Routing<'_> {
    /// Works until the layout is sound, and says whether it is.
    pub(in super::super) async fn legalise(&mut self, work: u64, rng: &mut Rng) -> bool {
        loop {
            let mut troubled: Vec<_> =
                self.painters.iter().map(|pin| pin.part).filter(|&part| self.leaks(part)).collect();
            if self.occupancy.clashes == 0
                && troubled.is_empty()
                && !(0..self.trees.len()).any(|net| self.is_incomplete(net))
            {
                return true;
            } else if self.work() >= work {
                return false;
            }
            self.router.work += self.poses.len() as u64;
            self.occupancy.raise_penalties(PENALTY_RISE);
            for net in 0..self.trees.len() {
                let pins = &self.netlist.nets[net].pins;
                let is_incomplete = self.is_incomplete(net);
                if is_incomplete || self.trees[net].iter().any(|branch| self.is_clashing(branch)) {
                    self.prune(net, |routing, branch| !is_incomplete && !routing.is_clashing(branch));
                    if !self.complete(net, NO_LIMIT) {
                        troubled.extend(pins.iter().map(|pin| pin.part));
                    }
                    for branch in self.trees[net].iter().filter(|branch| self.is_clashing(branch)) {
                        troubled.extend([pins[0].part, pins[branch.leaf].part]);
                    }
                    self.pause().await;
                }
            }
            let is_covered =
                |&part: &usize| self.netlist.covered(part, self.poses[part]).any(|tile| self.occupancy.is_clash(tile));
            troubled.extend((0..self.poses.len()).filter(is_covered));
            for part in troubled {
                (0..TRIES).for_each(|_| self.try_move(part, TEMPERATURE, rng));
                for _ in 0..TRIES {
                    let other = self.neighbour(part, rng);
                    self.try_move(other, TEMPERATURE, rng);
                }
                self.pause().await;
            }
        }
    }

    /// A part that stands near `part`.
    fn neighbour(&self, part: usize, rng: &mut Rng) -> usize {
        let here = self.poses[part].origin;
        let distance = |&other: &usize| self.poses[other].origin.distance(here);
        (0..1 + self.poses.len() / 10).map(|_| pick(0..self.poses.len(), rng)).min_by_key(distance).unwrap_or(part)
    }

    /// Shortens the belts and pipes of a sound layout, which stays sound. Gives the work done.
    pub(in super::super) async fn tidy(&mut self, sweeps: usize, rng: &mut Rng) -> u64 {
        let before = self.work();
        self.occupancy.set_penalties(NO_LIMIT >> 8);
        for sweep in (0..sweeps).rev() {
            let temperature = TEMPERATURE * sweep as f64 / sweeps as f64;
            for part in 0..self.poses.len() {
                self.try_move(part, temperature, rng);
                self.pause().await;
            }
            for net in 0..self.trees.len() {
                let (limit, old) = (self.cost(), self.trees[net].clone());
                let leaf = pick(1..self.netlist.nets[net].pins.len(), rng);
                self.prune(net, |_, branch| branch.leaf != leaf);
                if !self.complete(net, limit) {
                    self.set_tree(net, old);
                }
                self.pause().await;
            }
        }
        self.work() - before
    }

    /// Moves a part to the most promising of a few poses and routes round it, or leaves all as it was.
    fn try_move(&mut self, part: usize, temperature: f64, rng: &mut Rng) {
        let (netlist, old) = (self.netlist, self.poses[part]);
        let is_flawed = self.leaks(part) || netlist.parts[part].nets.iter().any(|&net| self.is_incomplete(net));
        let limit = self.cost() + tolerance(temperature, rng) + i32::from(is_flawed) * FLAW_COST;
        self.count_part(part, -1);
        let poses = (0..CANDIDATES).filter_map(|_| self.propose(part, rng)).filter(|&pose| pose != old);
        let new = poses.min_by_key(|&pose| self.estimate(part, pose)).unwrap_or(old);
        self.router.work += CANDIDATES as u64;
        self.poses[part] = new;
        self.count_part(part, 1);
        if new == old {
            return;
        }

        let mut nets = netlist.parts[part].nets.clone();
        nets.extend(netlist.covered(part, new).filter_map(|tile| self.occupancy.net_at(tile)));
        let mut saved: Vec<(usize, Vec<Branch>)> = Vec::new();
        for net in nets {
            if saved.iter().all(|other| other.0 != net) {
                saved.push((net, self.trees[net].clone()));
                self.prune(net, |_, branch| {
                    !branch.tiles().any(|tile| netlist.covered(part, new).any(|own| own == tile))
                });
            }
        }
        if self.leaks(part) || !saved.iter().all(|&(net, _)| self.complete(net, limit)) {
            self.count_part(part, -1);
            self.poses[part] = old;
            self.count_part(part, 1);
            saved.into_iter().for_each(|(net, tree)| self.set_tree(net, tree));
        }
    }

    fn propose(&self, part: usize, rng: &mut Rng) -> Option<Pose> {
        if rng.bool() {
            return Some(self.netlist.nudged(part, self.poses[part], rng.i32(1..=2), self.size(), rng));
        }
        let (place, &net) = pick(self.netlist.parts[part].nets.iter().enumerate(), rng);
        let pin = Pin { part, place };
        // Onto a piece of its own net, which shortens that, or onto another of the net's pins.
        let branch = self.trees[net]
            .iter()
            .find(|branch| self.netlist.nets[net].pins[branch.leaf] == pin)
            .or(self.trees[net].first())?;
        let is_root = self.netlist.nets[net].pins[0] == pin;
        let mut ends = branch.pieces.iter().map(|piece| (piece.entry, piece.exit)).chain([(branch.end, branch.start)]);
        let (towards_root, towards_leaf) = ends.nth(pick(0..branch.pieces.len() + 1, rng))?;
        let other = if is_root { towards_root } else { towards_leaf };
        self.netlist.docked(pin, other, self.size(), rng)
    }

    /// A quick guess at what a pose would cost.
    fn estimate(&self, part: usize, pose: Pose) -> i32 {
        let mut cost: i32 = self.netlist.covered(part, pose).map(|tile| self.occupancy.obstruction(tile)).sum();
        for (place, &net) in self.netlist.parts[part].nets.iter().enumerate() {
            let others = self.netlist.nets[net].pins.iter().filter(|pin| pin.part != part);
            let theirs = others.flat_map(|&pin| self.openings(pin));
            let mine = self
                .netlist
                .openings(Pin { part, place }, pose)
                .filter(|mine| self.size().contains(mine.facing().tile));
            let reach = |mine: Opening| match theirs.clone().map(|theirs| gap(mine, theirs)).min() {
                Some(0) | None => 0,
                Some(tiles) => tiles * TILE_COST + self.occupancy.obstruction(mine.facing().tile),
            };
            cost += mine.map(reach).min().unwrap_or(0);
        }
        cost
    }
}
