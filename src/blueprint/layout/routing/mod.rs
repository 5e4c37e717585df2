//! Parts with their belts and pipes, which may still be in one another's way.

mod moves;

pub(in crate::blueprint) use moves::Effort;

use super::grid::{Cell, Sides};
use super::netlist::Pin;
use super::occupancy::{CLOSED, Occupancy};
use super::part::Contact;
use super::placement::{Placement, Socket};
use super::router::{Query, Router, Start};
use super::tree::{Piece, Tree};
use crate::coroutine::Meter;
use smallvec::smallvec;

const NO_LIMIT: i32 = CLOSED;
/// A branch is sought from the pieces that are at most so many steps further from it than the nearest.
const SLACK: i32 = 8;

pub(super) struct Routing<'a> {
    pub placement: Placement<'a>,
    /// For each net.
    pub trees: Vec<Tree>,
    occupancy: Occupancy,
    router: Router,
    /// The starts of the last search, and the place of each among the pieces.
    starts: (Vec<Start>, Vec<usize>),
    meter: &'a Meter,
    /// The part of the router's work that the meter has been told of.
    metered: u64,
}

impl<'a> Routing<'a> {
    pub(super) async fn new(placement: Placement<'a>, meter: &'a Meter) -> Self {
        let (netlist, grid) = (placement.netlist, placement.grid);
        let loose = |(index, &pin): (usize, &Pin)| {
            smallvec![Piece::pin(grid.cell(placement.socket(pin, placement.poses[pin.part]).spot), index)]
        };
        let trees = netlist.nets.iter().map(|net| Tree(net.pins.iter().enumerate().map(loose).collect())).collect();
        let (occupancy, router) = (Occupancy::new(&placement.owners), Router::new(grid));
        let mut routing = Self { placement, trees, occupancy, router, starts: Default::default(), meter, metered: 0 };
        routing.placement.movable().for_each(|part| routing.count_part(part, 1));
        for net in 0..routing.trees.len() {
            routing.mend(net, None);
            routing.pause().await;
        }
        routing
    }

    async fn pause(&mut self) {
        self.meter.spend(self.router.work - std::mem::replace(&mut self.metered, self.router.work)).await;
    }

    fn count_part(&mut self, part: usize, change: i32) {
        let cells = self.placement.covered(part, self.placement.poses[part]);
        cells.into_iter().for_each(|cell| self.occupancy.count(cell, None, change));
    }

    /// Gives the tree as it was.
    fn cut(&mut self, net: usize, is_hit: impl Fn(&Piece) -> bool, depth: u32) -> Tree {
        let (old, occupancy) = (&self.trees[net], &mut self.occupancy);
        let new = old.cut(is_hit, depth, |piece| piece.cells().for_each(|cell| occupancy.count(cell, Some(net), -1)));
        occupancy.cost += new.extra_cost() - old.extra_cost();
        self.router.work += 1 + old.0[0].len() as u64 / 4;
        std::mem::replace(&mut self.trees[net], new)
    }

    fn restore(&mut self, net: usize, old: Tree) {
        // A cut far from the root leaves most of a tree as it was.
        let is_same = |(a, b): &(&Piece, &Piece)| (a.cell, a.exit, a.takes_room) == (b.cell, b.exit, b.takes_room);
        let same = self.trees[net].0[0].iter().zip(&old.0[0]).take_while(is_same).count();
        for (tree, change) in [(&self.trees[net], -1), (&old, 1)] {
            let cells = tree.pieces().skip(same).flat_map(|piece| piece.cells());
            cells.for_each(|cell| self.occupancy.count(cell, Some(net), change));
            self.occupancy.cost += change * tree.extra_cost();
        }
        self.trees[net] = old;
    }

    fn pin(&self, net: usize, piece: &Piece) -> Option<Pin> {
        piece.pin.map(|index| self.placement.netlist.nets[net].pins[index as usize])
    }

    /// Where a new branch may leave a piece of the rooted branch, or enter the `is_first` of a loose one.
    fn socket(&self, net: usize, piece: &Piece, is_first: bool, is_loose: bool) -> Socket {
        let (spot, entry) =
            (self.placement.grid.spot(if is_loose { piece.cell } else { piece.exit }), piece.heading.opposite());
        let taken = if is_first { piece.arms } else { piece.arms.with(entry) };
        let sides = match self.pin(net, piece) {
            Some(pin) => self.placement.socket(pin, self.placement.poses[pin.part]).sides.without(taken),
            None if piece.is_flat() => Sides::ALL.without(taken),
            None if is_loose && piece.is_jump() => Sides::of(entry),
            None if !is_loose && piece.arms.len() > 0 => Sides::default(),
            None if piece.is_jump() => Sides::of(piece.heading),
            None => Sides::ALL,
        };
        Socket { spot, sides }
    }

    /// Joins each loose branch to the root, the nearest first. Fails if the whole layout would cost over `limit`.
    fn mend(&mut self, net: usize, limit: Option<i32>) -> bool {
        let (grid, tree) = (self.placement.grid, &mut self.trees[net]);
        let (root, before) = (grid.spot(tree.0[0][0].cell), tree.extra_cost());
        // Ports come last: no way is found from one lane of a notch to the next while both are still to be chosen.
        let is_inside = |cell| grid.platform_at(grid.spot(cell)).is_some();
        tree.0[1..].sort_by_key(|branch| (is_inside(branch[0].cell), -grid.distance(root, grid.spot(branch[0].cell))));
        for _ in 1..tree.0.len() {
            if !self.join_last(net, limit.map_or(NO_LIMIT, |limit| limit - self.occupancy.cost)) {
                if limit.is_some() {
                    break;
                }
                self.trees[net].0[1..].rotate_right(1);
            }
        }
        let (tree, occupancy) = (&mut self.trees[net], &mut self.occupancy);
        if tree.is_whole() {
            tree.trim(|piece| piece.cells().for_each(|cell| occupancy.count(cell, Some(net), -1)));
        }
        occupancy.cost += tree.extra_cost() - before;
        tree.is_whole() && limit.is_none_or(|limit| occupancy.cost <= limit)
    }

    /// Finds the starts for a way to `head`, and gives how many sides they have.
    fn find_starts(&mut self, net: usize, head: &Piece) -> u32 {
        let (mut starts, mut places) = std::mem::take(&mut self.starts);
        let (rooted, grid) = (&self.trees[net].0[0], self.placement.grid);
        let contact = |piece| self.pin(net, piece).map_or(Contact::Anything, |pin| self.placement.contact(pin));
        let distance = |piece: &Piece| grid.distance(grid.spot(piece.exit), grid.spot(head.cell));
        let is_open = |piece: &&Piece| piece.arms.len() == 0 || piece.is_flat();
        let mut farthest = rooted
            .iter()
            .filter(|piece| piece.pin.is_none())
            .filter(is_open)
            .map(distance)
            .min()
            .map(|least| least + SLACK);
        starts.clear();
        places.clear();
        while starts.is_empty() {
            let is_near = |(_, piece): &(usize, &Piece)| farthest.is_none_or(|most| distance(piece) <= most);
            for (place, piece) in rooted.iter().enumerate().filter(is_near) {
                let (sides, may_touch) =
                    (self.socket(net, piece, place == 0, false).sides, contact(piece).allows(contact(head)));
                let start = Start { cell: piece.exit, sides, cost: 0, is_plain: piece.pin.is_none(), may_touch };
                match self.free_lanes(net, piece) {
                    [] if sides.len() == 0 => {}
                    [] => starts.push(start),
                    lanes => starts.extend(lanes.iter().map(|&cell| Start {
                        cell,
                        cost: self.occupancy.penalty(cell),
                        ..start
                    })),
                }
                places.resize(starts.len(), place);
            }
            if farthest.take().is_none() {
                break;
            }
        }
        let sides = if rooted.len() == 1 {
            starts.first().map_or(0, |its| its.sides.len())
        } else {
            starts.iter().map(|its| its.sides.len()).sum()
        };
        self.router.work += rooted.len() as u64 / 8;
        self.starts = (starts, places);
        sides
    }

    /// Those that a port may choose among, if it has none yet.
    fn free_lanes(&self, net: usize, piece: &Piece) -> &[Cell] {
        self.pin(net, piece).filter(|_| !piece.takes_room).map_or(&[], |pin| self.placement.lanes(pin.part))
    }

    fn join_last(&mut self, net: usize, limit: i32) -> bool {
        let Some(loose) = self.trees[net].0.last() else { return false };
        let (head, has_forks) = (loose[0], loose.iter().any(|piece| piece.pin.is_none() && piece.is_flat()));
        let (forks, sides) = (self.find_starts(net, &head), self.socket(net, &head, true, true).sides);
        let is_dead_end = self.trees[net].0[0].len() == 1 || forks == 1;
        let must_fork = self.trees[net].0.len() > 2 && is_dead_end && !has_forks && sides.len() == 1;
        let (kind, own, pin) = (self.placement.netlist.nets[net].kind, [head.cell], self.pin(net, &head));
        let lanes = pin.filter(|_| !head.takes_room).map_or(&[][..], |pin| self.placement.lanes(pin.part));
        let ends = if lanes.is_empty() { &own } else { lanes };
        let query = Query { kind, starts: &self.starts.0, ends, sides, is_end_plain: pin.is_none(), must_fork, limit };
        let Some(way) = self.router.route(self.placement.grid, &self.occupancy, &query) else { return false };

        let tree = &mut self.trees[net].0;
        let (Some(mut loose), Some((end, between))) = (tree.pop(), way.pieces.split_last()) else { return false };
        let (rooted, mut parent) = (&mut tree[0], self.starts.1[way.start]);
        let mut take = |piece: &mut Piece, cell: Cell| {
            (piece.cell, piece.exit, piece.takes_room) = (cell, cell, true);
            self.occupancy.count(cell, Some(net), 1);
        };
        if rooted.len() == 1 && self.placement.netlist.is_port(self.placement.netlist.nets[net].pins[0].part) {
            take(&mut rooted[0], self.starts.0[way.start].cell);
        }
        if !lanes.is_empty() {
            take(&mut loose[0], end.cell);
        }
        between.iter().flat_map(|piece| piece.cells()).for_each(|cell| self.occupancy.count(cell, Some(net), 1));
        for &piece in between.iter().chain([&Piece { heading: end.heading, ..loose[0] }]) {
            rooted[parent].arms = rooted[parent].arms.with(piece.heading);
            rooted.push(Piece { parent: parent as u32, ..piece });
            parent = rooted.len() - 1;
        }
        rooted.extend(loose[1..].iter().map(|&piece| Piece { parent: piece.parent + parent as u32, ..piece }));
        true
    }
}
