//! The things that get placed, and the ways in which each can stand.

use super::grid::Sides;
use crate::blueprint::buildings::{BELT_RATE, FLUID_LAUNCHER_RATE, FLUID_PRODUCER_RATE, MIXER_RATE, Model, Role};
use crate::blueprint::contents::Building;
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use crate::physics::Op;
use smallvec::SmallVec;

/// What a fluid port passes in a minute.
pub(in crate::blueprint) const PORT_LITRES: i32 = FLUID_LAUNCHER_RATE as i32;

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
    /// One tile of pipe, between two nets.
    Coupling,
    Trash,
    Producer {
        is_pipe: bool,
    },
    /// It stands in a notch, or for loose buildings is a belt or a pipe on the edge.
    Port {
        is_pipe: bool,
        is_input: bool,
    },
}

/// What a pin may join with no belt or pipe between. For pipes, these are the joints that players' blueprints have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Anything,
    /// A painter joins another, end to end or side to side.
    Painter,
    Nothing,
}

impl Contact {
    pub(super) fn allows(self, other: Self) -> bool {
        self == Self::Anything || other == Self::Anything || (self, other) == (Self::Painter, Self::Painter)
    }
}

/// One way for a part to stand, about its origin.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Orientation {
    pub building: Building,
    pub tiles: SmallVec<[Tile; 2]>,
    /// For each pin, its tile and the sides that serve as it. Trash has four, and a painter's pipe three.
    pub pins: SmallVec<[(Tile, Sides); 4]>,
    /// The corners of the box round its tiles and those that it needs in front of its pins.
    pub least: Tile,
    pub most: Tile,
}

impl Kind {
    fn fits(self, model: &Model) -> bool {
        match (self, model.role) {
            (Self::Machine { op, per_belt }, Role::Machine { op: its, per_belt: needed, .. }) => {
                (op, per_belt) == (its, needed)
            }
            (Self::Fork { arms, merges }, Role::Belt) => {
                (model.inputs.len(), model.outputs.len()) == if merges { (arms, 1) } else { (1, arms) }
            }
            (Self::Trunk, Role::Belt) => model.id.starts_with("BeltDefault"),
            (Self::Coupling, Role::Pipe) => model.tiles.len() == 1 && model.pipes.len() == 2,
            (Self::Port { is_pipe, .. }, role) => role == if is_pipe { Role::Pipe } else { Role::Belt },
            (Self::Producer { is_pipe }, role) => {
                role == if is_pipe { Role::FluidProducer } else { Role::ShapeProducer }
            }
            (Self::Mixer, Role::Mixer) | (Self::Overflow, Role::Overflow) | (Self::Trash, Role::Trash) => true,
            _ => false,
        }
    }

    /// A building with its pins. That of a port is a plain belt or pipe.
    pub(super) fn model(self) -> &'static Model {
        Model::all().find(|model| self.fits(model)).expect("every part has a building")
    }

    /// A port has none.
    pub(super) fn orientations(self) -> Vec<Orientation> {
        let models = Model::all().filter(|model| self.fits(model));
        let mut all = Vec::from_iter(models.flat_map(|model| Side::ALL.map(|facing| Orientation::of(model, facing))));
        let exchange = |all: &mut Vec<Orientation>, pairs: &[(usize, usize)]| {
            let half = all.len();
            all.extend_from_within(..);
            all[half..].iter_mut().for_each(|its| pairs.iter().for_each(|&(a, b)| its.pins.swap(a, b)));
        };
        match self {
            Self::Machine { op: Op::Swap, .. } => exchange(&mut all, &[(0, 1), (2, 3)]),
            Self::Mixer => exchange(&mut all, &[(0, 1)]),
            Self::Fork { arms, merges } => {
                all.iter_mut().for_each(|orientation| orientation.pins.rotate_right(usize::from(merges)));
                (1..arms).for_each(|arm| exchange(&mut all, &[(arm, arms)]));
            }
            Self::Trash => all.truncate(1),
            Self::Port { .. } => all.clear(),
            _ => {}
        }
        all
    }

    /// The highest floor that its origin may be on.
    pub(super) fn top_floor(self) -> i32 {
        if self == Self::Trash { 0 } else { FLOORS - 1 }
    }

    pub(super) fn contact(self, place: usize) -> Contact {
        match (self, place) {
            (Self::Machine { op: Op::Paint, .. }, 2) => Contact::Painter,
            (Self::Machine { op: Op::CrystalGenerator, .. }, 2) | (Self::Mixer, _) => Contact::Nothing,
            (Self::Producer { is_pipe: true } | Self::Port { is_pipe: true, .. }, _) => Contact::Nothing,
            _ => Contact::Anything,
        }
    }

    /// The most litres a minute that one of its pipes takes. They are negative where it gives.
    pub(in crate::blueprint) fn litres(self, place: usize) -> i32 {
        match (self, self.model().role) {
            (_, Role::Machine { per_belt, litres, .. }) => (BELT_RATE / per_belt * litres) as i32,
            (Self::Mixer, _) if place < 2 => MIXER_RATE as i32 / 2,
            (Self::Mixer, _) => -(MIXER_RATE as i32),
            (Self::Producer { .. }, _) => -(FLUID_PRODUCER_RATE as i32),
            _ => -PORT_LITRES,
        }
    }
}

impl Orientation {
    fn of(model: &'static Model, facing: Side) -> Self {
        let building = Building::new(model, Tile::default(), facing);
        let pin = |opening: Opening| (opening.tile, Sides::of(opening.side));
        let each = |openings| Vec::from_iter(building.openings(openings).map(pin));
        let any = |openings| vec![(each(openings)[0].0, building.openings(openings).map(|its| its.side).collect())];
        let pins = match model.role {
            Role::Trash => any(&model.inputs),
            Role::Machine { litres: 1.., .. } => {
                [each(&model.inputs), each(&model.outputs), any(&model.pipes)].concat()
            }
            _ => [each(&model.inputs), each(&model.outputs), each(&model.pipes)].concat(),
        };
        let tiles = SmallVec::from_iter(building.tiles());
        let single = pins.iter().filter(|pin| pin.1.len() == 1);
        let fronts = single.flat_map(|&(tile, sides)| sides.iter().map(move |side| tile.step(side, 1)));
        let corner = |pick: fn(i32, i32) -> i32| {
            tiles.iter().copied().chain(fronts.clone()).fold(Tile::default(), |a, b| a.each(b, pick))
        };
        let (least, most) = (corner(i32::min), corner(i32::max));
        Self { building, tiles, pins: pins.into(), least, most }
    }
}
