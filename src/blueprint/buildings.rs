//! The table of the game's buildings. It is all that the simulator and the exporter share.

use super::names;
use super::tile::Side::{East, North, South, West};
use super::tile::{Opening, Side, Tile};
use crate::physics::Op;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use std::sync::LazyLock;

/// Shapes a minute on a full belt, at the game's starting speed. The other rates are for that speed too.
pub(crate) const BELT_RATE: u32 = 120;
/// The extractors that fill a belt.
pub(crate) const EXTRACTORS_A_BELT: u8 = 4;
/// Litres a minute out of a mixer, which takes half as much of each input.
pub(crate) const MIXER_RATE: u32 = 600;
/// Litres a minute through a fluid launcher, and so through a platform's fluid port.
pub(crate) const FLUID_LAUNCHER_RATE: u32 = 1200;
/// Litres a minute out of a pump.
pub(crate) const PUMP_RATE: u32 = 300;
/// Litres a minute out of the sandbox's fluid producer.
pub(crate) const FLUID_PRODUCER_RATE: u32 = 28_800;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    /// Takes from any input and gives to any output: belts, lifts, splitters and mergers.
    Belt,
    /// A splitter that uses its second output only while its first is full.
    Overflow,
    Launcher,
    Catcher,
    /// A full belt needs `per_belt` of these, and each uses `litres` of paint on a shape.
    Machine {
        op: Op,
        per_belt: u32,
        litres: u32,
    },
    Trash,
    ShapeProducer,
    Extractor,
    Label,
    /// Joins all its pipe openings.
    Pipe,
    FluidLauncher,
    FluidCatcher,
    /// Its pipe openings are two inputs, then the output.
    Mixer,
    FluidProducer,
    Pump,
    /// One of the 12 lanes of a space belt or pipe, for one chunk.
    Lane {
        is_pipe: bool,
    },
    /// Wires and what they control. These are the game's own, but are not simulated.
    Unchecked,
}

impl Role {
    /// Whether it hands on what it gets by a link, unchanged.
    pub(super) fn conveys(self) -> bool {
        matches!(self, Self::Belt | Self::Overflow | Self::Launcher | Self::Catcher | Self::Lane { .. })
    }

    /// Whether its links carry paint.
    pub(super) fn carries_paint(self) -> bool {
        matches!(self, Self::FluidLauncher | Self::FluidCatcher | Self::Lane { is_pipe: true })
    }

    /// For a launcher, what catches its throws.
    pub(super) fn catcher(self) -> Option<Self> {
        match self {
            Self::Launcher => Some(Self::Catcher),
            Self::FluidLauncher => Some(Self::FluidCatcher),
            _ => None,
        }
    }

    pub(super) fn catches(self) -> bool {
        matches!(self, Self::Catcher | Self::FluidCatcher)
    }
}

/// A kind of building, as it stands at the origin facing east.
///
/// The cutter has its input on the west of (0, 0) and outputs on the east of (0, 0) and (0, −1). Inputs and outputs are
/// in the order of the operation's own, so `CuRuSuWu` leaves the first as `CuRu----` and the second as `----SuWu`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Model {
    pub id: String,
    /// What the game calls it.
    pub name: &'static str,
    pub role: Role,
    pub inputs: Vec<Opening>,
    pub outputs: Vec<Opening>,
    pub pipes: Vec<Opening>,
    /// All that it covers, the anchor first.
    pub tiles: Vec<Tile>,
}

static TABLE: LazyLock<IndexMap<String, Model, FxBuildHasher>> = LazyLock::new(|| {
    let models = [belts(), machines(), fluids(), between_floors()].into_iter().flatten().flatten();
    models.map(|model| (model.id.clone(), model)).collect()
});

/// Each of these stands for all the ids that start with its own.
static UNCHECKED: LazyLock<Vec<Model>> = LazyLock::new(unchecked);

static LANES: LazyLock<[Model; 2]> = LazyLock::new(|| {
    [("SpaceBelt", false), ("SpacePipe", true)]
        .map(|(name, is_pipe)| Model::new(name, Role::Lane { is_pipe }, &[], &[], &[]))
});

impl Model {
    pub(crate) fn find(id: &str) -> Option<&'static Self> {
        TABLE.get(id).or_else(|| UNCHECKED.iter().find(|model| id.starts_with(&model.id)))
    }

    /// The plainest building that has the role.
    pub(crate) fn first(role: Role) -> &'static Self {
        Self::all().chain(&*LANES).find(|model| model.role == role).expect("every simulated role has a building")
    }

    /// A building that connects to nothing.
    pub(crate) fn inert() -> &'static Self {
        UNCHECKED.last().expect("the last of them is a plain tile")
    }

    /// For a port, the way that it must face in a notch on the east.
    pub(super) fn facing_as_port(&self) -> Option<Side> {
        match (self.role, self.id.as_str()) {
            (Role::Launcher | Role::FluidLauncher, _) | (_, "WireTransmitterSender") => Some(East),
            (Role::Catcher | Role::FluidCatcher, _) | (_, "WireTransmitterReceiver") => Some(West),
            _ => None,
        }
    }

    /// Every model that is simulated. Of two with the same openings, the plainer comes first.
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        TABLE.values()
    }

    fn new(name: &str, role: Role, inputs: &[Opening], outputs: &[Opening], pipes: &[Opening]) -> Self {
        let id = if role == Role::Unchecked { name.into() } else { format!("{name}InternalVariant") };
        let (name, tiles) = (names::of_building(name), vec![Tile::default()]);
        let model = Self { id, name, role, inputs: inputs.into(), outputs: outputs.into(), pipes: pipes.into(), tiles };
        model.covering([inputs, outputs, pipes].concat().iter().map(|opening| opening.tile))
    }

    fn covering(mut self, tiles: impl IntoIterator<Item = Tile>) -> Self {
        for tile in tiles {
            if !self.tiles.contains(&tile) {
                self.tiles.push(tile);
            }
        }
        self
    }

    fn alone(self) -> Vec<Self> {
        vec![self]
    }

    fn with_twin(self) -> Vec<Self> {
        let mirror = |openings: &[Opening]| openings.iter().map(|opening| opening.mirrored()).collect();
        let twin = Self {
            id: format!("{}Mirrored", self.id),
            name: self.name,
            role: self.role,
            inputs: mirror(&self.inputs),
            outputs: mirror(&self.outputs),
            pipes: mirror(&self.pipes),
            tiles: self.tiles.iter().map(|tile| tile.mirrored()).collect(),
        };
        vec![self, twin]
    }
}

const fn at(side: Side, x: i32, y: i32, floor: i32) -> Opening {
    Opening { tile: Tile::new(x, y, floor), side }
}

const E: Opening = at(East, 0, 0, 0);
const S: Opening = at(South, 0, 0, 0);
const W: Opening = at(West, 0, 0, 0);
const N: Opening = at(North, 0, 0, 0);

fn belts() -> Vec<Vec<Model>> {
    let model = |name, role, inputs: &[Opening], outputs: &[Opening]| Model::new(name, role, inputs, outputs, &[]);
    vec![
        model("BeltDefaultForward", Role::Belt, &[W], &[E]).alone(),
        model("BeltReaderDefault", Role::Belt, &[W], &[E]).with_twin(),
        model("BeltDefaultLeft", Role::Belt, &[W], &[N]).with_twin(),
        model("Splitter1To2L", Role::Belt, &[W], &[E, N]).with_twin(),
        model("SplitterTShape", Role::Belt, &[W], &[N, S]).alone(),
        model("Splitter1To3", Role::Belt, &[W], &[N, E, S]).alone(),
        model("SplitterOverflowL", Role::Overflow, &[W], &[E, N]).with_twin(),
        model("Merger2To1L", Role::Belt, &[W, N], &[E]).with_twin(),
        model("MergerTShape", Role::Belt, &[N, S], &[E]).alone(),
        model("Merger3To1", Role::Belt, &[W, N, S], &[E]).alone(),
        model("BeltPortSender", Role::Launcher, &[W], &[]).alone(),
        model("BeltPortReceiver", Role::Catcher, &[], &[E]).alone(),
        model("TrashDefault", Role::Trash, &[W, N, E, S], &[]).alone(),
        model("SandboxItemProducerDefault", Role::ShapeProducer, &[], &[E]).alone(),
        model("ExtractorDefault", Role::Extractor, &[], &[E]).alone(),
        model("LabelDefault", Role::Label, &[], &[]).covering((-2..=2).map(|x| Tile::new(x, 0, 0))).alone(),
    ]
}

fn machines() -> Vec<Vec<Model>> {
    let dry = |name, op, per_belt, inputs: &[Opening], outputs: &[Opening]| {
        Model::new(name, Role::Machine { op, per_belt, litres: 0 }, inputs, outputs, &[])
    };
    let wet = |name, op, per_belt, litres, pipes: &[Opening]| {
        Model::new(name, Role::Machine { op, per_belt, litres }, &[W], &[E], pipes)
    };
    let (upper, second) = (at(West, 0, 0, 1), |side| at(side, 0, -1, 0));
    vec![
        dry("RotatorOneQuad", Op::Rotate, 2, &[W], &[E]).alone(),
        dry("RotatorOneQuadCCW", Op::RotateCcw, 2, &[W], &[E]).alone(),
        dry("RotatorHalf", Op::Rotate180, 2, &[W], &[E]).alone(),
        dry("CutterHalf", Op::DestroyHalf, 3, &[W], &[E]).alone(),
        dry("PinPusherDefault", Op::PinPush, 3, &[W], &[E]).alone(),
        dry("CutterDefault", Op::Cut, 4, &[W], &[E, second(East)]).with_twin(),
        dry("HalvesSwapperDefault", Op::Swap, 4, &[W, second(West)], &[E, second(East)]).alone(),
        dry("StackerDefault", Op::Stack, 4, &[W, upper], &[N]).with_twin(),
        dry("StackerStraight", Op::Stack, 6, &[W, upper], &[E]).alone(),
        wet("PainterDefault", Op::Paint, 4, 10, &[West, South, East].map(|side| at(side, 0, 1, 0))).with_twin(),
        wet("CrystalGeneratorDefault", Op::CrystalGenerator, 6, 20, &[at(West, 0, 1, 0)])
            .covering([upper.tile])
            .with_twin(),
    ]
}

fn fluids() -> Vec<Vec<Model>> {
    let model = |name, role, pipes: &[Opening]| Model::new(name, role, &[], &[], pipes);
    vec![
        model("PipeForward", Role::Pipe, &[W, E]).alone(),
        model("PipeLeft", Role::Pipe, &[W, N]).with_twin(),
        model("PipeJunction", Role::Pipe, &[N, E, S]).alone(),
        model("PipeCross", Role::Pipe, &[W, N, E, S]).alone(),
        model("FluidPortSender", Role::FluidLauncher, &[W]).alone(),
        model("FluidPortReceiver", Role::FluidCatcher, &[E]).alone(),
        model("SandboxFluidProducerDefault", Role::FluidProducer, &[E]).alone(),
        model("PumpDefault", Role::Pump, &[E]).alone(),
        model("MixerDefault", Role::Mixer, &[W, at(West, 0, -1, 0), at(East, 2, 0, 0)])
            .covering([Tile::new(1, 0, 0), Tile::new(1, -1, 0)])
            .with_twin(),
        model("FluidStorageDefault", Role::Pipe, &[at(West, -1, 0, 0), at(East, 0, -1, 0)])
            .covering([Tile::new(-1, -1, 0)])
            .with_twin(),
    ]
}

/// The stem of a lift's id, on a platform or in space, and how far it rises.
pub(super) const LIFTS: [(&str, i32); 4] = [("Lift1Up", 1), ("Lift2Up", 2), ("Lift1Down", -1), ("Lift2Down", -2)];

/// Lifts, and the pipes that rise.
fn between_floors() -> Vec<Vec<Model>> {
    let lifts = LIFTS.map(|lift| (lift, Role::Belt));
    let risers = [("PipeUp", 1), ("Pipe2Up", 2)].map(|riser| (riser, Role::Pipe));
    let mut models = Vec::new();
    for ((stem, rise), role) in lifts.into_iter().chain(risers) {
        for (way, side) in [("Forward", East), ("Left", North), ("Backward", West)] {
            let (name, end) = (format!("{stem}{way}"), at(side, 0, 0, rise));
            let model = match role {
                Role::Pipe => Model::new(&name, role, &[], &[], &[W, end]),
                _ => Model::new(&name, role, &[W], &[end], &[]),
            };
            let model = model.covering([Tile::new(0, 0, rise.signum())]);
            models.push(if side == North { model.with_twin() } else { model.alone() });
        }
    }
    models
}

/// Of two that start alike, the longer comes first.
fn unchecked() -> Vec<Model> {
    let plain = |start: &str| Model::new(start, Role::Unchecked, &[], &[], &[]);
    let tower = || (0..27).map(|place| Tile::new(place % 3 - 1, place / 3 % 3 - 1, place / 9));
    let mut models = vec![
        Model::new("BeltFilterDefaultInternalVariantMirrored", Role::Unchecked, &[W], &[E, S], &[]),
        Model::new("BeltFilterDefault", Role::Unchecked, &[W], &[E, N], &[]),
        Model::new("PipeGateDefault", Role::Unchecked, &[], &[], &[W, E]),
        plain("WireDefault1Up").covering([Tile::new(0, 0, 1)]),
        plain("WireDefault2Up").covering([Tile::new(0, 0, 1), Tile::new(0, 0, 2)]),
        plain("VirtualHalvesSwapper").covering([Tile::new(0, -1, 0)]),
        plain("WireGlobalTransmitter").covering(tower()),
        plain("ControlledSignalReceiver").covering(tower()),
        plain("ControlledSignal").covering(tower()),
    ];
    let others =
        ["WireTransmitterSender", "WireTransmitterReceiver", "Wire", "VirtualAnalyzer", "Virtual", "LogicGate"];
    models.extend(others.into_iter().chain(["ButtonDefault", "ConstantSignalDefault", "DisplayDefault"]).map(plain));
    models
}
