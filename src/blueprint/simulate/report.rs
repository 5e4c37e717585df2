//! What the simulator says of a blueprint.

use super::fault::Fault;
use crate::blueprint::buildings::FLUID_LAUNCHER_RATE;
use crate::blueprint::tile::Tile;
use crate::plan::whole;
use crate::shape::{Colour, Shape};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::fmt;

/// What a belt or a pipe carries. It prints as its code.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cargo {
    Shape(Shape),
    Paint(Colour),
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
    pub is_pipe: bool,
    /// All that can pass here.
    pub cargo: Vec<Cargo>,
    /// Shapes or litres a minute once the factory has settled, with its inputs fed and every output free.
    /// There is none if its part of the factory was not run that far.
    pub rate: Option<f64>,
    /// How `rate` divides among `cargo`. It is empty if there is no rate.
    pub rates: Vec<f64>,
}

impl End {
    /// An end that one thing passes at most.
    pub(super) fn new(tile: Tile, is_pipe: bool, cargo: Vec<Cargo>, rate: Option<f64>) -> Self {
        Self { tile, is_pipe, rates: cargo.first().and(rate).into_iter().collect(), cargo, rate }
    }
}

/// Why a blueprint may have faults that were not found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Omission {
    /// Faults in how it is built kept it from being run.
    NotRun,
    /// So many open belts get nothing.
    UnfedBelts(usize),
    UnfedPipes(usize),
    /// A part of it had not repeated itself when the work ran out.
    Unsettled,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Report {
    /// How many there are of each id.
    pub buildings: BTreeMap<String, usize>,
    pub inputs: Vec<End>,
    pub outputs: Vec<End>,
    /// The paint in each pipe, painter and mixer, by its anchor. A mixer's is what it makes.
    pub paints: FxHashMap<Tile, Colour>,
    /// The arms of splitters and mergers that lead nowhere, which does no harm.
    pub spare_arms: usize,
    /// In the order of their tiles.
    pub faults: Vec<Fault>,
    pub omissions: Vec<Omission>,
    /// The game's speed that the rates are for. It starts at 1.
    pub speed: f64,
}

impl Report {
    /// The same for another speed, which scales belts, machines and paint alike.
    pub(crate) fn at_speed(mut self, speed: f64) -> Self {
        for end in self.inputs.iter_mut().chain(&mut self.outputs) {
            end.rate.iter_mut().chain(&mut end.rates).for_each(|rate| *rate *= speed / self.speed);
        }
        Self { speed, ..self }
    }

    /// The fluid ports that carry so many litres a minute.
    pub(crate) fn fluid_ports(&self, litres: f64) -> u64 {
        whole(litres / (self.speed * f64::from(FLUID_LAUNCHER_RATE)))
    }

    /// Each thing that passes any of `ends`, in the order of the codes.
    pub(crate) fn totals(ends: &[End]) -> Vec<Total<'_>> {
        let mut totals = BTreeMap::new();
        for end in ends {
            for (place, cargo) in end.cargo.iter().enumerate() {
                let total = totals.entry(cargo.to_string()).or_insert(Total { cargo, ends: 0, rate: Some(0.0) });
                total.ends += 1;
                total.rate = total.rate.zip(end.rates.get(place)).map(|(total, rate)| total + rate);
            }
        }
        totals.into_values().collect()
    }
}

/// One shape or paint, at all the ends that it passes.
pub(crate) struct Total<'a> {
    pub cargo: &'a Cargo,
    pub ends: usize,
    /// Shapes or litres a minute, if that is known at each of them.
    pub rate: Option<f64>,
}
