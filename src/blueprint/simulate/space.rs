//! Leads the lanes of space belts and pipes from port to port, and finds the ports that are open to the outside.

use super::grid::Grid;
use super::network::{Network, Node};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::conduit::{Conduit, LANES};
use crate::blueprint::platform::{PlatformKind, notch_side, port_tile};
use crate::blueprint::tile::{Side, Tile};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The name of the part that is not simulated, if such a one lies beyond an open end.
pub(super) type Via = Option<&'static str>;

#[derive(Default)]
pub(super) struct Space {
    /// The ports without a link that the outside serves.
    pub open_ports: FxHashMap<usize, Via>,
    /// The lanes that are open at their start, and those that are open at their end.
    pub mouths: [Vec<Mouth>; 2],
    /// The node of each lane that is used, after the place of its platform.
    pub lanes: Vec<(usize, usize)>,
}

/// Where lanes are open.
pub(super) struct Mouth {
    pub nodes: Vec<usize>,
    /// What stands for them in a report: their ports if nothing else is on the lanes, or else themselves.
    pub listed: Vec<usize>,
    pub via: Via,
}

/// What a side of a piece meets.
#[derive(Clone, Copy)]
enum Joint {
    Piece(usize),
    /// A platform's chunk, which may have ports on this side.
    Notch(Tile, Side),
    /// The outside, at this side of the piece's own chunk.
    Open(Tile, Side, Via),
}

/// Lists by direction have what lies behind first, and then what lies ahead.
const BEHIND: usize = 0;
const AHEAD: usize = 1;

struct Lanes<'a> {
    grid: &'a Grid<'a>,
    network: &'a mut Network,
    /// By platform, and then by direction.
    joints: Vec<[SmallVec<[Joint; 1]>; 2]>,
    space: Space,
}

impl Space {
    pub(super) fn connect(grid: &Grid, network: &mut Network) -> Self {
        let joints =
            (0..grid.blueprint.platforms.len()).map(|piece| [BEHIND, AHEAD].map(|way| joints(grid, piece, way)));
        let mut lanes = Lanes { grid, network, joints: joints.collect(), space: Self::default() };
        (0..LANES).for_each(|lane| lanes.lay(lane));
        let mut space = lanes.space;
        for (index, node) in network.nodes.iter().enumerate() {
            let Some(way) = node.model.facing_as_port() else { continue };
            let (side, link) =
                (way.turned(node.facing), if way == Side::East { node.outputs[0] } else { node.inputs[0] });
            let via = match link {
                None if grid.blueprint.platforms.is_empty() => Some(None),
                None if notch_side(node.anchor) == Some(side) => outside(grid, node.anchor.chunk().step(side, 1)),
                _ => None,
            };
            space.open_ports.extend(via.map(|via| (index, via)));
        }
        space
    }
}

/// `None` if what stands in `chunk` is simulated.
fn outside(grid: &Grid, chunk: Tile) -> Option<Via> {
    let Some((_, platform)) = grid.platform_at(chunk) else { return Some(None) };
    matches!(platform.kind, PlatformKind::Unchecked | PlatformKind::Unknown).then_some(platform.name)
}

/// The chunk and the sides by which a piece takes, or gives.
fn sides(origin: Tile, conduit: &Conduit, way: usize) -> (Tile, &[Side]) {
    if way == AHEAD { (origin + Tile::new(0, 0, conduit.rise), &conduit.outputs) } else { (origin, &conduit.inputs) }
}

/// As on a platform, the arm of a splitter or a merger that faces nothing is only spare, unless there is no other.
fn joints(grid: &Grid, piece: usize, way: usize) -> SmallVec<[Joint; 1]> {
    let platform = &grid.blueprint.platforms[piece];
    let is_placed = grid.platform_at(platform.origin()).is_some_and(|its| its.0 == piece);
    let Some(conduit) = platform.conduit().filter(|_| is_placed) else { return SmallVec::new() };
    let (own, own_sides) = sides(platform.origin(), conduit, way);
    let joint = |&side: &Side| {
        let chunk = own.step(side, 1);
        if let Some(via) = outside(grid, chunk) {
            return Some(Joint::Open(own, side, via));
        }
        let (index, other) = grid.platform_at(chunk)?;
        let Some(its) = other.conduit() else { return Some(Joint::Notch(chunk, side.opposite())) };
        let (its_chunk, its_sides) = sides(other.origin(), its, 1 - way);
        (its.is_pipe == conduit.is_pipe && its_chunk == chunk && its_sides.contains(&side.opposite()))
            .then_some(Joint::Piece(index))
    };
    let is_loose = |joint: &Joint| matches!(joint, Joint::Open(.., None));
    let (loose, met): (SmallVec<[Joint; 1]>, SmallVec<_>) = own_sides.iter().filter_map(joint).partition(is_loose);
    if met.is_empty() { loose.into_iter().take(1).collect() } else { met }
}

impl Lanes<'_> {
    fn lay(&mut self, lane: usize) {
        // A piece is used if something can reach it, and can leave it again.
        let mut is_used = vec![true; self.joints.len()];
        for way in [BEHIND, AHEAD] {
            let is_end = |&piece: &usize| self.ports(piece, way, lane).count() + self.mouths(piece, way).count() > 0;
            let ends = (0..is_used.len()).filter(is_end).collect();
            let mut is_left = is_used.clone();
            self.flood(ends, &[1 - way], &mut is_left);
            is_used.iter_mut().zip(is_left).for_each(|(is_used, is_left)| *is_used &= !is_left);
        }
        for first in 0..is_used.len() {
            if is_used[first] {
                let pieces = self.flood(vec![first], &[BEHIND, AHEAD], &mut is_used);
                self.lay_connected(&pieces, lane);
            }
        }
    }

    /// The pieces that can be reached from `waiting` among those that are left. They are left no longer.
    fn flood(&self, mut waiting: Vec<usize>, ways: &[usize], is_left: &mut [bool]) -> Vec<usize> {
        let mut reached = Vec::new();
        while let Some(piece) = waiting.pop() {
            if std::mem::take(&mut is_left[piece]) {
                reached.push(piece);
                waiting.extend(ways.iter().flat_map(|&way| self.neighbours(piece, way)));
            }
        }
        reached
    }

    fn neighbours(&self, piece: usize, way: usize) -> impl Iterator<Item = usize> {
        self.joints[piece][way]
            .iter()
            .filter_map(|joint| if let Joint::Piece(next) = joint { Some(*next) } else { None })
    }

    fn mouths(&self, piece: usize, way: usize) -> impl Iterator<Item = (Tile, Side, Via)> + use<> {
        let open = |joint| if let Joint::Open(chunk, side, via) = joint { Some((chunk, side, via)) } else { None };
        self.joints[piece][way].clone().into_iter().filter_map(open)
    }

    /// The launchers behind a piece, or the catchers ahead of it.
    fn ports(&self, piece: usize, way: usize, lane: usize) -> impl Iterator<Item = usize> {
        self.joints[piece][way].iter().filter_map(move |&joint| {
            let Joint::Notch(chunk, side) = joint else { return None };
            let roles = if self.is_pipe(piece) {
                [Role::FluidLauncher, Role::FluidCatcher]
            } else {
                [Role::Launcher, Role::Catcher]
            };
            let port = self.grid.at(port_tile(chunk, side, way == BEHIND, lane))?;
            let Node { model, facing, .. } = self.network.nodes[port];
            (model.role == roles[way] && model.facing_as_port()?.turned(side) == facing).then_some(port)
        })
    }

    fn is_pipe(&self, piece: usize) -> bool {
        self.grid.blueprint.platforms[piece].conduit().is_some_and(|conduit| conduit.is_pipe)
    }

    fn lay_connected(&mut self, pieces: &[usize], lane: usize) {
        let is_pipe = self.is_pipe(pieces[0]);
        let ports =
            [BEHIND, AHEAD].map(|way| Vec::from_iter(pieces.iter().flat_map(|&piece| self.ports(piece, way, lane))));
        if ports.iter().all(Vec::is_empty) {
            return;
        }
        let has_mouths = [BEHIND, AHEAD].map(|way| pieces.iter().any(|&piece| self.mouths(piece, way).count() > 0));
        let model = Model::first(Role::Lane { is_pipe });
        let mut nodes = FxHashMap::default();
        for &piece in pieces {
            let platform = &self.grid.blueprint.platforms[piece];
            let tile = port_tile(platform.origin(), platform.facing, true, lane);
            nodes.insert(piece, self.network.add(model, tile, platform.facing));
            self.space.lanes.push((piece, nodes[&piece]));
        }
        for way in [BEHIND, AHEAD] {
            let (mut open, mut via) = (Vec::new(), None);
            for &piece in pieces {
                let mut others = SmallVec::<[usize; 3]>::from_iter(self.ports(piece, way, lane));
                others.extend(
                    self.neighbours(piece, way).filter(|_| way == AHEAD).filter_map(|next| nodes.get(&next).copied()),
                );
                for (chunk, side, its_via) in self.mouths(piece, way) {
                    let tile = port_tile(chunk, side, way == AHEAD, lane);
                    let mouth = self.network.add(model, tile, if way == AHEAD { side } else { side.opposite() });
                    others.push(mouth);
                    open.push(mouth);
                    via = via.or(its_via);
                }
                for other in others {
                    let (from, to) = if way == AHEAD { (nodes[&piece], other) } else { (other, nodes[&piece]) };
                    self.link(from, to);
                }
            }
            if ports[way].is_empty() && !has_mouths[1 - way] {
                self.space.mouths[way].push(Mouth { nodes: open, listed: ports[1 - way].clone(), via });
            } else {
                self.space.mouths[way].extend(open.into_iter().map(|node| Mouth {
                    nodes: vec![node],
                    listed: vec![node],
                    via,
                }));
            }
        }
    }

    /// A lane gets an arm for each link.
    fn link(&mut self, from: usize, to: usize) {
        let is_lane = |node: &Node| matches!(node.model.role, Role::Lane { .. });
        let nodes = &mut self.network.nodes;
        if is_lane(&nodes[from]) {
            nodes[from].outputs.push(None);
        }
        if is_lane(&nodes[to]) {
            nodes[to].inputs.push(None);
        }
        let (output, input) = (nodes[from].outputs.len() - 1, nodes[to].inputs.len() - 1);
        self.network.link((from, output), (to, input));
    }
}
