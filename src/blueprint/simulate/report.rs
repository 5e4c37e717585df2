//! What the simulator says of a blueprint.

use super::fault::Fault;
use crate::blueprint::buildings::FLUID_LAUNCHER_RATE;
use crate::blueprint::tile::{Side, Tile};
use crate::plan::whole;
use crate::shape::{Colour, Shape};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::fmt;
use std::sync::Arc;

/// What a belt or a pipe carries. It prints as its code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Cargo {
    Shape(Arc<Shape>),
    Paint(Colour),
}

impl Cargo {
    pub(crate) fn shape(&self) -> Option<&Shape> {
        if let Self::Shape(shape) = self { Some(shape) } else { None }
    }

    /// A shape's code, or such as `red paint`.
    pub(crate) fn name(&self) -> String {
        match self {
            Self::Shape(shape) => shape.to_string(),
            Self::Paint(colour) => format!("{colour} paint"),
        }
    }
}

impl From<Shape> for Cargo {
    fn from(shape: Shape) -> Self {
        Self::Shape(shape.into())
    }
}

impl fmt::Display for Cargo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shape(shape) => shape.fmt(f),
            Self::Paint(colour) => colour.letter().fmt(f),
        }
    }
}

/// A place where shapes or paint enter or leave.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct End {
    pub tile: Tile,
    /// It looks out of the blueprint.
    pub side: Side,
    pub is_pipe: bool,
    /// All that can pass here.
    pub cargo: SmallVec<[Cargo; 1]>,
    /// Shapes or litres a minute once the factory has settled, with its inputs fed and every output free.
    /// There is none if its part of the factory was not run that far.
    pub rate: Option<f64>,
    /// How `rate` divides among `cargo`. It is empty if there is no rate.
    pub rates: SmallVec<[f64; 1]>,
    /// The name of the part beyond it, if that is in the blueprint but is not simulated.
    pub via: Option<&'static str>,
    /// Ends that touch, as those of one notch do, have the same number.
    pub group: u32,
    pub label: Option<Label>,
}

/// A label's text, cut short if it is long.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label {
    pub text: Arc<str>,
    /// Whether it is the end's own `In:` or `Out:` label. Any other is only the nearest.
    pub is_own: bool,
}

/// Why a blueprint may have faults that were not found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Omission {
    /// A fault leaves it open what a part of it carries.
    NotRun,
    /// So many open belts get nothing.
    UnfedBelts(usize),
    UnfedPipes(usize),
    /// A part of it had not repeated itself when the work ran out.
    Unsettled,
}

/// What does no harm, but may be news. A count comes with the first tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Remark {
    UnusedPorts(usize, Tile),
    /// Extractors and pumps whose miners lack extensions.
    IdleMiners(usize, Tile),
    /// The work ran out in the search for a bottleneck.
    BottleneckUnknown,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    /// Belts before pipes, and then in the order of their tiles.
    pub inputs: Vec<End>,
    pub outputs: Vec<End>,
    /// The arms of splitters and mergers that lead nowhere, which does no harm.
    pub spare_arms: usize,
    /// In the order of their tiles.
    pub faults: Vec<Fault>,
    pub omissions: Vec<Omission>,
    pub remarks: Vec<Remark>,
    /// The worst first. Only `inspect` looks for these, and for the steps.
    pub bottlenecks: Vec<Bottleneck>,
    pub steps: Vec<Step>,
    /// The game's speed that the rates are for. It starts at 1.
    pub speed: f64,
}

/// What holds the outputs of a blueprint down, in all its circuits that have the same cause.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bottleneck {
    /// No more leaves until all of them are gone.
    pub limits: Vec<Limit>,
    /// Whether the rates are litres, and not shapes.
    pub is_paint: bool,
    /// What leaves the whole blueprint in a minute, and what would without the limits.
    pub rate: f64,
    pub relieved: f64,
    /// Whether nothing else was found to limit it then, so that `relieved` may be too low.
    pub is_least: bool,
}

impl Bottleneck {
    /// The first of its buildings.
    pub(crate) fn tile(&self) -> Tile {
        self.limits[0].tiles[0]
    }
}

/// Buildings of one kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Limit {
    pub name: &'static str,
    /// Whether their belts are too short for the shapes that wait on them. Otherwise they run at full speed.
    pub lacks_room: bool,
    pub tiles: Vec<Tile>,
}

/// The machines that do the same to the same shapes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// From 1, in the order of the flow.
    pub number: usize,
    pub name: &'static str,
    /// All that can reach each input, the paint last, and all that can leave each output.
    pub inputs: Vec<Vec<Cargo>>,
    pub outputs: Vec<Vec<Cargo>>,
    /// Each one's anchor, and how often it works in a minute.
    pub machines: Vec<(Tile, Option<f64>)>,
}

impl Report {
    /// The same for another speed, which scales belts, machines and paint alike.
    pub(crate) fn at_speed(mut self, speed: f64) -> Self {
        let ends =
            self.inputs.iter_mut().chain(&mut self.outputs).flat_map(|end| end.rate.iter_mut().chain(&mut end.rates));
        let bottlenecks = self.bottlenecks.iter_mut().flat_map(|its| [&mut its.rate, &mut its.relieved]);
        let machines = self.steps.iter_mut().flat_map(|step| &mut step.machines).flat_map(|machine| &mut machine.1);
        ends.chain(bottlenecks).chain(machines).for_each(|rate| *rate *= speed / self.speed);
        Self { speed, ..self }
    }

    /// The fluid ports that carry so many litres a minute.
    pub(crate) fn fluid_ports(&self, litres: f64) -> u64 {
        whole(litres / (self.speed * f64::from(FLUID_LAUNCHER_RATE)))
    }

    /// Each thing that passes any of `ends`, in the order of the codes.
    pub(crate) fn totals<'a>(ends: impl IntoIterator<Item = &'a End>) -> Vec<Total<'a>> {
        let mut totals = FxHashMap::default();
        for end in ends {
            for (place, cargo) in end.cargo.iter().enumerate() {
                let total = totals.entry(cargo).or_insert(Total { cargo, ends: 0, rate: Some(0.0) });
                total.ends += 1;
                total.rate = total.rate.zip(end.rates.get(place)).map(|(total, rate)| total + rate);
            }
        }
        let mut totals = Vec::from_iter(totals.into_values());
        totals.sort_by_cached_key(|total| total.cargo.to_string());
        totals
    }
}

/// One shape or paint, at all the ends that it passes.
pub(crate) struct Total<'a> {
    pub cargo: &'a Cargo,
    pub ends: usize,
    /// Shapes or litres a minute, if that is known at each of them.
    pub rate: Option<f64>,
}
