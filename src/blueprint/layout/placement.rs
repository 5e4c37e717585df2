//! Where each part stands. No two parts ever share a cell, and none leaves its platform.

use super::chance::below;
use super::floorplan::Floorplan;
use super::grid::{Cell, Grid, Sides};
use super::netlist::{Netlist, Pin};
use super::notches::{Bundle, Notch};
use super::part::{Contact, Orientation};
use crate::blueprint::contents::Building;
use crate::blueprint::tile::{Side, Tile};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

/// How often a first place is sought for a part, each time a little further from its home.
const TRIES: i32 = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pose {
    pub origin: Tile,
    pub orientation: usize,
}

/// Where a belt or a pipe can join: a cell, on any of some sides.
#[derive(Clone, Copy, Debug)]
pub(super) struct Socket {
    pub spot: Tile,
    pub sides: Sides,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Nobody,
    Part(u32),
    /// It lies before a port, and is kept for its belt or pipe.
    Port,
    /// Nothing can be built on it: it is on the ring or under a label.
    Closed,
}

pub(super) struct Placement<'a> {
    pub netlist: &'a Netlist,
    pub grid: &'a Grid,
    pub poses: Vec<Pose>,
    pub homes: Vec<Tile>,
    pub owners: Vec<Owner>,
    pub labels: Vec<Building>,
    orientations: Vec<Rc<[Orientation]>>,
    /// For each pin of each part: its net, and its place among the net's pins.
    pub nets: Vec<SmallVec<[(usize, usize); 4]>>,
    /// For each port: the lanes of its bundle, any of which it may take, and the way in from them.
    lanes: FxHashMap<usize, (Rc<[Cell]>, Side)>,
}

impl<'a> Placement<'a> {
    /// Each part near its home, unless one finds no room.
    pub(super) fn new(
        netlist: &'a Netlist,
        grid: &'a Grid,
        (notches, bundles): (&[Notch], &[Bundle]),
        Floorplan { homes, notches: chosen }: Floorplan,
        rng: &mut Rng,
    ) -> Option<Self> {
        let is_open = |spot: Tile| grid.platform_at(spot).is_some() && spot.floor < grid.site.floors;
        let owner = |cell| if is_open(grid.spot(cell)) { Owner::Nobody } else { Owner::Closed };
        let (mut owners, mut labels, mut lanes) =
            (Vec::from_iter((0..grid.cells()).map(owner)), Vec::new(), FxHashMap::default());
        for (bundle, notch) in bundles.iter().zip(chosen.into_iter().map(|notch| &notches[notch])) {
            let (cells, inwards) = (Rc::<[Cell]>::from(notch.lanes(bundle)?), notch.side.opposite());
            cells.iter().for_each(|&cell| owners[grid.step(cell, inwards, 1)] = Owner::Port);
            lanes.extend(cells.iter().map(|&cell| (cell, (cells.clone(), inwards))));
            labels.extend(notch.labels(bundle));
        }
        labels.iter().flat_map(Building::tiles).for_each(|tile| owners[grid.cell_at(tile)] = Owner::Closed);
        let ports = bundles.iter().flat_map(|bundle| &bundle.ports);
        let lanes = ports.map(|&port| (port, lanes[&grid.cell(homes[port])].clone())).collect();

        let mut known = FxHashMap::<_, Rc<[Orientation]>>::default();
        let of_part =
            |part| known.entry(netlist.kind(part)).or_insert_with_key(|kind| kind.orientations().into()).clone();
        let orientations = Vec::from_iter((0..homes.len()).map(of_part));
        let mut nets = vec![SmallVec::new(); homes.len()];
        for (net, its) in netlist.nets.iter().enumerate() {
            for (index, &Pin { part, place }) in its.pins.iter().enumerate() {
                let pins = nets[part].len().max(place + 1);
                nets[part].resize(pins, (0, 0));
                nets[part][place] = (net, index);
            }
        }
        let poses = homes.iter().map(|&origin| Pose { origin, orientation: 0 }).collect();
        let mut placement = Self { netlist, grid, poses, homes, owners, labels, orientations, nets, lanes };
        let mut parts = Vec::from_iter(placement.movable());
        parts.sort_by_key(|&part| std::cmp::Reverse(placement.orientations[part][0].tiles.len()));
        for part in parts {
            let home = placement.poses[part];
            let pose = (0..TRIES).find_map(|round| placement.nudged(part, home, 2 + round / 10, rng))?;
            placement.put(part, pose);
        }
        Some(placement)
    }

    /// All parts but the ports.
    pub(super) fn movable(&self) -> impl Iterator<Item = usize> + use<'a> {
        let netlist = self.netlist;
        (0..self.poses.len()).filter(|&part| !netlist.is_port(part))
    }

    pub(super) fn orientation(&self, part: usize, pose: Pose) -> &Orientation {
        &self.orientations[part][pose.orientation]
    }

    pub(super) fn covered(&self, part: usize, pose: Pose) -> SmallVec<[Cell; 5]> {
        self.orientation(part, pose).tiles.iter().map(|&tile| self.grid.cell(pose.origin + tile)).collect()
    }

    /// The cells that a port may stand on. Any other part has none.
    pub(super) fn lanes(&self, part: usize) -> &[Cell] {
        if self.orientations[part].is_empty() { &self.lanes[&part].0 } else { &[] }
    }

    pub(super) fn contact(&self, pin: Pin) -> Contact {
        self.netlist.kind(pin.part).contact(pin.place)
    }

    /// That of a pin whose part has this pose.
    #[inline(always)]
    pub(super) fn socket(&self, pin: Pin, pose: Pose) -> Socket {
        let Some(orientation) = self.orientations[pin.part].get(pose.orientation) else {
            return Socket { spot: pose.origin, sides: Sides::of(self.lanes[&pin.part].1) };
        };
        let (tile, sides) = orientation.pins[pin.place];
        let spot = pose.origin + tile;
        Socket { spot, sides: sides.without(self.grid.column(self.grid.cell(spot)).borders) }
    }

    pub(super) fn lift(&mut self, part: usize) {
        self.covered(part, self.poses[part]).into_iter().for_each(|cell| self.owners[cell] = Owner::Nobody);
    }

    pub(super) fn put(&mut self, part: usize, pose: Pose) {
        self.poses[part] = pose;
        self.covered(part, pose).into_iter().for_each(|cell| self.owners[cell] = Owner::Part(part as u32));
    }

    /// The nearest pose with this orientation that is on the part's platform, if the part can stand there.
    fn fitted(&self, part: usize, pose: Pose) -> Option<Pose> {
        let (orientation, grid) = (self.orientation(part, pose), self.grid);
        let ([first, last], Orientation { least, most, .. }) =
            (grid.corners(grid.platform(self.homes[part])), orientation);
        let within = |value: i32, low: i32, high: i32| (low <= high).then(|| value.clamp(low, high));
        let origin = Tile::new(
            within(pose.origin.x, first.x - least.x, last.x - most.x)?,
            within(pose.origin.y, first.y - least.y, last.y - most.y)?,
            within(pose.origin.floor, 0, self.netlist.kind(part).top_floor().min(last.floor - most.floor))?,
        );
        let owner = |spot| self.owners[grid.cell(spot)];
        let is_free = |&tile: &Tile| [Owner::Nobody, Owner::Part(part as u32)].contains(&owner(origin + tile));
        let is_open = |&(tile, sides): &(Tile, Sides)| {
            sides.iter().any(|side| owner((origin + tile).step(side, 1)) != Owner::Closed)
        };
        let pose = Pose { origin, ..pose };
        (orientation.tiles.iter().all(is_free) && orientation.pins.iter().all(is_open) && !self.leaks(part, pose))
            .then_some(pose)
    }

    /// Whether a painter's pipe would meet that of another on another net, or meet one side to end.
    fn leaks(&self, part: usize, pose: Pose) -> bool {
        let pipe = |part| Some(Pin { part, place: 2 }).filter(|&pin| self.contact(pin) == Contact::Painter);
        let Some(own) = pipe(part).map(|pin| self.socket(pin, pose)) else { return false };
        own.sides.iter().any(|side| {
            let next = own.spot.step(side, 1);
            let Owner::Part(other) = self.owners[self.grid.cell(next)] else { return false };
            let Some(pin) = pipe(other as usize).filter(|pin| pin.part != part) else { return false };
            let its = self.socket(pin, self.poses[pin.part]);
            let is_alike =
                (pose.origin.step(side, 1) == own.spot) == (self.poses[pin.part].origin.step(side, -1) == next);
            its.spot == next
                && its.sides.has(side.opposite())
                && !(is_alike && self.nets[part][2].0 == self.nets[pin.part][2].0)
        })
    }

    /// A random pose within `reach` of this one.
    pub(super) fn nudged(&self, part: usize, pose: Pose, reach: i32, rng: &mut Rng) -> Option<Pose> {
        let floor = if rng.u8(..3) == 0 { rng.i32(-1..=1) } else { 0 };
        let origin = pose.origin + Tile::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach), floor);
        let orientation = if rng.bool() { pose.orientation } else { below(self.orientations[part].len(), rng) };
        self.fitted(part, Pose { origin, orientation })
    }

    /// A random pose in which `pin` meets `other`, directly or through one piece of belt or pipe.
    pub(super) fn docked(&self, pin: Pin, other: Socket, rng: &mut Rng) -> Option<Pose> {
        let mut heading = other.sides.iter().nth(below(other.sides.len().max(1) as usize, rng))?;
        let mut spot = other.spot.step(heading, 1);
        if rng.bool() {
            spot.floor = if rng.u8(..3) == 0 { rng.i32(0..self.grid.site.floors) } else { spot.floor };
            heading = Side::ALL[below(4, rng)];
            spot = spot.step(heading, 1);
        }
        let orientations = &self.orientations[pin.part];
        let first = below(orientations.len(), rng);
        (first..orientations.len()).chain(0..first).find_map(|orientation| {
            let (Tile { x, y, floor }, sides) = orientations[orientation].pins[pin.place];
            sides.has(heading.opposite()).then_some(())?;
            self.fitted(pin.part, Pose { origin: spot + Tile::new(-x, -y, -floor), orientation })
        })
    }

    /// The fewest tiles of belt that can join two sockets if nothing is in the way, and the sides that it leaves them by.
    #[inline(always)]
    pub(super) fn gap(&self, from: Socket, to: Socket) -> (i32, [Side; 2]) {
        let mut best = (i32::MAX / 1024, [Side::East; 2]);
        for own in from.sides.iter() {
            let start = from.spot.step(own, 1);
            for its in to.sides.iter() {
                let touches = start == to.spot && its == own.opposite();
                let tiles = if touches { 0 } else { 1 + self.grid.distance(start, to.spot.step(its, 1)) };
                if tiles < best.0 {
                    best = (tiles, [own, its]);
                }
            }
        }
        best
    }
}
