//! What is to be laid out: parts, and the nets of belts or pipes that join their pins.

use super::occupancy::Size;
use super::part::{Kind, Orientation};
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use fastrand::Rng;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::blueprint) struct Netlist {
    pub(super) parts: Vec<Part>,
    pub(super) nets: Vec<Net>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Part {
    pub kind: Kind,
    pub orientations: Rc<[Orientation]>,
    /// The net at each pin.
    pub nets: Vec<usize>,
    /// The extra data of its label and of its producer, if it has them.
    pub label: Vec<u8>,
    pub product: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::blueprint) struct Pin {
    pub part: usize,
    pub place: usize,
}

/// A tree from the first pin, its root, to the others, its leaves.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::blueprint) struct Net {
    pub kind: NetKind,
    pub pins: Vec<Pin>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::blueprint) enum NetKind {
    /// Shapes go from the root to the leaves.
    Split,
    /// Shapes go from the leaves to the root.
    Merge,
    Pipe,
}

/// Where and how a part stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pose {
    pub origin: Tile,
    pub orientation: usize,
}

impl Netlist {
    pub(in crate::blueprint) fn add(&mut self, kind: Kind) -> usize {
        let alike = self.parts.iter().find(|part| part.kind == kind);
        let orientations: Rc<[Orientation]> =
            alike.map_or_else(|| kind.orientations().into(), |part| part.orientations.clone());
        let nets = vec![usize::MAX; orientations[0].pins.len()];
        self.parts.push(Part { kind, orientations, nets, label: Vec::new(), product: Vec::new() });
        self.parts.len() - 1
    }

    /// Gives an inlet or an outlet the extra data for its label and its producer.
    pub(in crate::blueprint) fn fill(&mut self, part: usize, label: Vec<u8>, product: Vec<u8>) {
        (self.parts[part].label, self.parts[part].product) = (label, product);
    }

    /// Every pin must be joined once.
    pub(in crate::blueprint) fn join(&mut self, kind: NetKind, root: Pin, leaves: &[Pin]) {
        let pins = [&[root], leaves].concat();
        pins.iter().for_each(|pin| self.parts[pin.part].nets[pin.place] = self.nets.len());
        self.nets.push(Net { kind, pins });
    }

    pub(in crate::blueprint) fn part_count(&self) -> usize {
        self.parts.len()
    }

    pub(in crate::blueprint) fn kind(&self, part: usize) -> Kind {
        self.parts[part].kind
    }

    pub(super) fn tiles(&self) -> usize {
        self.parts.iter().map(|part| part.orientations[0].tiles.len()).sum()
    }

    /// The smallest rectangle in which every part can stand somehow, with a row for each label.
    pub(super) fn least_size(&self) -> Size {
        let count = |is_it: fn(Kind) -> bool| self.parts.iter().filter(|part| is_it(part.kind)).count() as i32;
        let rows = count(|kind| matches!(kind, Kind::Inlet { .. })).max(count(|kind| kind == Kind::Outlet));
        let height = |part: &Part| {
            part.orientations.iter().map(|orientation| orientation.most.y - orientation.least.y + 1).min()
        };
        Size { width: 5, height: self.parts.iter().filter_map(height).fold(rows, i32::max) }
    }

    pub(super) fn orientation(&self, part: usize, pose: Pose) -> &Orientation {
        &self.parts[part].orientations[pose.orientation]
    }

    /// The highest floor that a part reaches.
    pub(super) fn top(&self, part: usize, pose: Pose) -> i32 {
        pose.origin.floor + self.orientation(part, pose).most.floor
    }

    pub(super) fn covered(&self, part: usize, pose: Pose) -> impl Iterator<Item = Tile> {
        self.orientation(part, pose).tiles.iter().map(move |&tile| pose.origin + tile)
    }

    /// The openings of a pin whose part has this pose.
    pub(super) fn openings(&self, pin: Pin, pose: Pose) -> impl ExactSizeIterator<Item = Opening> + Clone {
        let openings = self.orientation(pin.part, pose).pins[pin.place].iter();
        openings.map(move |opening| Opening { tile: pose.origin + opening.tile, side: opening.side })
    }

    /// The nearest pose with this orientation that is inside the rectangle, and on the part's edge if it has one.
    pub(super) fn fitted(&self, part: usize, pose: Pose, size: Size) -> Option<Pose> {
        let (kind, Orientation { least, most, .. }) = (self.parts[part].kind, self.orientation(part, pose));
        let within = |value: i32, low: i32, high: i32| (low <= high).then(|| value.clamp(low, high));
        let x = match kind {
            Kind::Inlet { .. } => 0,
            Kind::Outlet => size.width - 1,
            _ => within(pose.origin.x, -least.x, size.width - 1 - most.x)?,
        };
        let y = within(pose.origin.y, -least.y, size.height - 1 - most.y)?;
        let floor = pose.origin.floor.clamp(0, kind.top_floor().min(FLOORS - 1 - most.floor));
        Some(Pose { origin: Tile::new(x, y, floor), ..pose })
    }

    /// A pose at or near `origin`, in any orientation that fits.
    pub(super) fn pose_at(&self, part: usize, origin: Tile, size: Size, rng: &mut Rng) -> Pose {
        let count = self.parts[part].orientations.len();
        let first = rng.u32(..count as u32) as usize;
        let fits = |orientation| self.fitted(part, Pose { origin, orientation: orientation % count }, size);
        (first..first + count).find_map(fits).expect("no rectangle is below the least size")
    }

    /// A random pose within `reach` of the present one.
    pub(super) fn nudged(&self, part: usize, pose: Pose, reach: i32, size: Size, rng: &mut Rng) -> Pose {
        let floor = if rng.u8(..4) == 0 { rng.i32(-1..=1) } else { 0 };
        let origin = pose.origin + Tile::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach), floor);
        let kept = rng.bool().then(|| self.fitted(part, Pose { origin, ..pose }, size)).flatten();
        kept.unwrap_or_else(|| self.pose_at(part, origin, size, rng))
    }

    /// A random pose in which `pin` meets `other`, directly or through one piece of belt or pipe.
    pub(super) fn docked(&self, pin: Pin, other: Opening, size: Size, rng: &mut Rng) -> Option<Pose> {
        let mut wanted = other.facing();
        if rng.bool() {
            let floor = if rng.u8(..3) == 0 { rng.i32(0..FLOORS) } else { wanted.tile.floor };
            wanted =
                Opening { tile: Tile { floor, ..wanted.tile }, side: Side::ALL[usize::from(rng.u8(..4))] }.facing();
        }
        let orientations = &self.parts[pin.part].orientations;
        let first = rng.u32(..orientations.len() as u32) as usize;
        (first..orientations.len()).chain(0..first).find_map(|orientation| {
            let Tile { x, y, floor } =
                orientations[orientation].pins[pin.place].iter().find(|mine| mine.side == wanted.side)?.tile;
            self.fitted(pin.part, Pose { origin: wanted.tile + Tile::new(-x, -y, -floor), orientation }, size)
        })
    }
}

/// One of `items`, which must not be empty. The draw is the same whatever the size of `usize`.
pub(super) fn pick<T>(mut items: impl ExactSizeIterator<Item = T>, rng: &mut Rng) -> T {
    items.nth(rng.u32(..items.len() as u32) as usize).expect("the place is within the length")
}

/// The fewest tiles of belt that can join two openings, if nothing is in the way.
pub(super) fn gap(from: Opening, to: Opening) -> i32 {
    if from.facing() == to { 0 } else { 1 + from.facing().tile.distance(to.facing().tile) }
}
