//! The things that get placed, and the ways in which each can stand.

use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::Building;
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use crate::physics::Op;

/// A part's pins are its shape inputs, its shape outputs, then its pipes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::blueprint) enum Kind {
    /// The machine for `op` of which a belt needs `per_belt`.
    Machine {
        op: Op,
        per_belt: u32,
    },
    Mixer,
    Overflow,
    /// One splitter or merger, where the share of each arm matters. Its pins are in the order of a splitter's.
    Fork {
        arms: usize,
        merges: bool,
    },
    /// One tile of belt, such as between a tree of mergers and a tree of splitters.
    Trunk,
    Trash,
    /// A labelled belt or pipe on the west edge, or a producer in its place.
    Inlet {
        is_pipe: bool,
        is_producer: bool,
    },
    /// A labelled belt on the east edge.
    Outlet,
}

/// One way for a part to stand, about its origin.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Orientation {
    pub buildings: Vec<Building>,
    pub tiles: Vec<Tile>,
    /// For each pin, the openings that serve as it. Trash has four, and a painter's pipe three.
    pub pins: Vec<Vec<Opening>>,
    /// The corners of the box round its tiles and those that it needs in front of its pins.
    pub least: Tile,
    pub most: Tile,
}

impl Kind {
    pub(super) fn orientations(self) -> Vec<Orientation> {
        let turned = |fits: &dyn Fn(&Model) -> bool| -> Vec<Orientation> {
            Model::all()
                .filter(|model| fits(model))
                .flat_map(|model| Side::ALL.map(|facing| Orientation::of(model, facing)))
                .collect()
        };
        let with_lanes_exchanged = |mut orientations: Vec<Orientation>, pairs: &[(usize, usize)]| {
            orientations.extend_from_within(..);
            let half = orientations.len() / 2;
            orientations[half..]
                .iter_mut()
                .for_each(|orientation| pairs.iter().for_each(|&(a, b)| orientation.pins.swap(a, b)));
            orientations
        };
        match self {
            Self::Machine { op, per_belt } => {
                let orientations = turned(
                    &|model| matches!(model.role, Role::Machine { op: its, per_belt: needed, .. } if its == op && needed == per_belt),
                );
                if op == Op::Swap { with_lanes_exchanged(orientations, &[(0, 1), (2, 3)]) } else { orientations }
            }
            Self::Mixer => with_lanes_exchanged(turned(&|model| model.role == Role::Mixer), &[(0, 1)]),
            Self::Overflow => turned(&|model| model.role == Role::Overflow),
            Self::Fork { arms, merges } => {
                let sides = if merges { (arms, 1) } else { (1, arms) };
                let mut orientations =
                    turned(&|model| model.role == Role::Belt && (model.inputs.len(), model.outputs.len()) == sides);
                orientations.iter_mut().for_each(|orientation| orientation.pins.rotate_right(usize::from(merges)));
                (1..arms).fold(orientations, |orientations, arm| with_lanes_exchanged(orientations, &[(arm, arms)]))
            }
            Self::Trunk => turned(&|model| model.id.starts_with("BeltDefault")),
            Self::Trash => vec![Orientation::of(Model::first(Role::Trash), Side::East)],
            Self::Inlet { is_pipe: false, is_producer: false } => Orientation::ends(&[Role::Belt], Side::East),
            Self::Inlet { is_pipe: false, is_producer: true } => Orientation::ends(&[Role::ShapeProducer], Side::East),
            Self::Inlet { is_pipe: true, is_producer: false } => Orientation::ends(&[Role::Pipe], Side::East),
            // Whether a fluid producer can feed a machine directly is not known.
            Self::Inlet { is_pipe: true, is_producer: true } => {
                Orientation::ends(&[Role::FluidProducer, Role::Pipe], Side::East)
            }
            Self::Outlet => Orientation::ends(&[Role::Belt], Side::West),
        }
    }

    /// The highest floor that its origin may be on.
    pub(super) fn top_floor(self) -> i32 {
        if matches!(self, Self::Trash | Self::Inlet { .. } | Self::Outlet) { 0 } else { FLOORS - 1 }
    }
}

impl Orientation {
    fn of(model: &'static Model, facing: Side) -> Self {
        let building = Building::new(model, Tile::default(), facing);
        let each = |openings| building.openings(openings).map(|opening| vec![opening]).collect::<Vec<_>>();
        let any = |openings| vec![building.openings(openings).collect::<Vec<_>>()];
        let pins = match model.role {
            Role::Trash => any(&model.inputs),
            Role::Machine { litres: 1.., .. } => {
                [each(&model.inputs), each(&model.outputs), any(&model.pipes)].concat()
            }
            _ => [each(&model.inputs), each(&model.outputs), each(&model.pipes)].concat(),
        };
        Self::new(vec![building], pins)
    }

    /// A row of buildings that starts at an edge and runs `inwards`, with a label on either floor above it.
    fn ends(roles: &[Role], inwards: Side) -> Vec<Self> {
        let tile = |place: usize| Tile::default().step(inwards, place as i32);
        let under = |floor| {
            let row = roles
                .iter()
                .enumerate()
                .map(|(place, &role)| Building::new(Model::first(role), tile(place), Side::East));
            let label = Building::new(Model::first(Role::Label), Tile { floor, ..tile(2) }, Side::East);
            Self::new(row.chain([label]).collect(), vec![vec![Opening { tile: tile(roles.len() - 1), side: inwards }]])
        };
        (1..FLOORS).map(under).collect()
    }

    fn new(buildings: Vec<Building>, pins: Vec<Vec<Opening>>) -> Self {
        let tiles: Vec<_> = buildings.iter().flat_map(Building::tiles).collect();
        let fronts = pins.iter().filter(|pin| pin.len() == 1).map(|pin| pin[0].facing().tile);
        let corner = |pick: fn(i32, i32) -> i32| {
            let outer = |a: Tile, b: Tile| Tile::new(pick(a.x, b.x), pick(a.y, b.y), pick(a.floor, b.floor));
            tiles.iter().copied().chain(fronts.clone()).fold(Tile::default(), outer)
        };
        let (least, most) = (corner(i32::min), corner(i32::max));
        Self { buildings, tiles, pins, least, most }
    }
}
