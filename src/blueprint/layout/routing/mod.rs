//! Parts with their belts and pipes, which may still be in one another's way.

mod moves;
mod shrink;

use super::netlist::{NetKind, Netlist, Pin, Pose};
use super::occupancy::{Occupancy, Size};
use super::router::{Branch, Query, Router};
use crate::blueprint::tile::{Opening, Side};
use crate::coroutine::Meter;

const NO_LIMIT: i32 = 1 << 22;
/// The work for each tile that the router looks at.
const TILE_WORK: u64 = 3;

pub(super) struct Routing<'a> {
    pub netlist: &'a Netlist,
    pub poses: Vec<Pose>,
    /// For each net, each branch after the one that it leaves from.
    pub trees: Vec<Vec<Branch>>,
    occupancy: Occupancy,
    router: Router,
    /// The pipe pins that paint flows through, and so may leak from.
    painters: Vec<Pin>,
    /// The cost of all the pieces, and of the parts' floors.
    length: i32,
    meter: &'a Meter,
    /// The part of the router's work that the meter has been told of.
    metered: u64,
}

impl<'a> Routing<'a> {
    /// Keeps those of the branches in `trees` that still fit, and routes the rest.
    pub(super) async fn new(
        netlist: &'a Netlist,
        size: Size,
        poses: Vec<Pose>,
        trees: Vec<Vec<Branch>>,
        meter: &'a Meter,
    ) -> Self {
        let pipes = netlist.nets.iter().filter(|net| net.kind == NetKind::Pipe).flat_map(|net| &net.pins);
        let mut routing = Self {
            netlist,
            painters: pipes.copied().filter(|&pin| netlist.openings(pin, poses[pin.part]).len() > 1).collect(),
            poses,
            trees: vec![Vec::new(); netlist.nets.len()],
            occupancy: Occupancy::new(size),
            router: Router::new(size),
            length: 0,
            meter,
            metered: 0,
        };
        (0..routing.poses.len()).for_each(|part| routing.count_part(part, 1));
        for (net, tree) in trees.into_iter().enumerate() {
            routing.set_tree(net, tree);
            routing.prune(net, |_, _| true);
        }
        for net in 0..routing.trees.len() {
            routing.complete(net, NO_LIMIT);
            routing.pause().await;
        }
        routing
    }

    async fn pause(&mut self) {
        self.meter.spend(TILE_WORK * (self.router.work - std::mem::replace(&mut self.metered, self.router.work))).await;
    }

    pub(super) fn size(&self) -> Size {
        self.occupancy.size
    }

    pub(super) fn work(&self) -> u64 {
        self.router.work
    }

    fn cost(&self) -> i32 {
        self.length + self.occupancy.penalties
    }

    fn openings(&self, pin: Pin) -> impl ExactSizeIterator<Item = Opening> + Clone + use<'a> {
        self.netlist.openings(pin, self.poses[pin.part])
    }

    /// Whether a leaf of the net has no branch.
    fn is_incomplete(&self, net: usize) -> bool {
        self.trees[net].len() + 1 < self.netlist.nets[net].pins.len()
    }

    fn is_clashing(&self, branch: &Branch) -> bool {
        branch.tiles().any(|tile| self.occupancy.is_clash(tile))
    }

    /// Whether `part` is a painter whose pipe meets that of a painter of another colour.
    fn leaks(&self, part: usize) -> bool {
        let net = |pin: Pin| self.netlist.parts[pin.part].nets[pin.place];
        let meet =
            |a: Pin, b: Pin| self.openings(a).any(|opening| self.openings(b).any(|other| other == opening.facing()));
        let own = self.painters.iter().find(|pin| pin.part == part);
        own.is_some_and(|&own| self.painters.iter().any(|&other| net(other) != net(own) && meet(own, other)))
    }

    fn count_part(&mut self, part: usize, change: i32) {
        self.length += change * self.netlist.top(part, self.poses[part]);
        self.netlist.covered(part, self.poses[part]).for_each(|tile| self.occupancy.count(tile, None, change));
    }

    fn count_branch(&mut self, net: usize, branch: &Branch, change: i32) {
        self.length += change * branch.pieces.iter().map(|piece| piece.cost()).sum::<i32>();
        branch.tiles().for_each(|tile| self.occupancy.count(tile, Some(net), change));
    }

    fn set_tree(&mut self, net: usize, tree: Vec<Branch>) {
        std::mem::take(&mut self.trees[net]).iter().for_each(|branch| self.count_branch(net, branch, -1));
        tree.iter().for_each(|branch| self.count_branch(net, branch, 1));
        self.trees[net] = tree;
    }

    /// Updates `forks`, the openings that a new branch may leave from, for one more branch of the net.
    fn grow_forks(&self, net: usize, branch: &Branch, forks: &mut Vec<Opening>) {
        let net = &self.netlist.nets[net];
        forks.retain(|&fork| fork != branch.start);
        if net.pins.len() > 2 {
            for piece in branch.pieces.iter().filter(|piece| piece.is_flat()) {
                let sides = Side::ALL.into_iter().filter(|&side| side != piece.entry.side && side != piece.exit.side);
                forks.extend(sides.map(|side| Opening { side, ..piece.exit }));
            }
            if net.kind == NetKind::Pipe {
                forks.extend(self.openings(net.pins[branch.leaf]).filter(|&opening| opening != branch.end));
            }
        }
    }

    /// Takes out the branches that `keep` refuses, those that have lost an end, and all that leave from them.
    fn prune(&mut self, net: usize, keep: impl Fn(&Self, &Branch) -> bool) {
        let pins = &self.netlist.nets[net].pins;
        let mut forks: Vec<_> = self.openings(pins[0]).collect();
        let mut tree = std::mem::take(&mut self.trees[net]);
        tree.retain(|branch| {
            let holds = forks.contains(&branch.start) && self.openings(pins[branch.leaf]).any(|end| end == branch.end);
            let stays = holds && keep(self, branch);
            if stays {
                self.grow_forks(net, branch, &mut forks)
            } else {
                self.count_branch(net, branch, -1)
            }
            stays
        });
        self.trees[net] = tree;
    }

    /// Routes a branch to each leaf that has none, nearest first. Fails if the whole layout would cost over `limit`.
    fn complete(&mut self, net: usize, limit: i32) -> bool {
        let pins = &self.netlist.nets[net].pins;
        let mut leaves: Vec<_> =
            (1..pins.len()).filter(|&leaf| self.trees[net].iter().all(|branch| branch.leaf != leaf)).collect();
        let mut forks: Vec<_> = self.openings(pins[0]).collect();
        self.trees[net].iter().for_each(|branch| self.grow_forks(net, branch, &mut forks));
        let root = self.poses[pins[0].part].origin;
        leaves.sort_by_key(|&leaf| -root.distance(self.poses[pins[leaf].part].origin));
        while let Some(leaf) = leaves.pop() {
            let ends: Vec<_> = self.openings(pins[leaf]).collect();
            let must_fork = !leaves.is_empty() && forks.len() == 1 && ends.len() == 1;
            let query = Query { leaf, starts: &forks, ends: &ends, must_fork, limit: limit - self.cost() };
            let Some(branch) = self.router.route(&self.occupancy, &query) else { return false };
            self.count_branch(net, &branch, 1);
            self.grow_forks(net, &branch, &mut forks);
            self.trees[net].push(branch);
        }
        self.cost() <= limit
    }
}
