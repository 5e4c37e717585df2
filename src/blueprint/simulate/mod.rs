//! The simulator: what a blueprint makes, how fast, and what is wrong with it.
//!
//! `network` connects the buildings, `ends` tells inputs and outputs from broken belts, `cargo` finds what each belt
//! and pipe can carry, and `traffic` runs the factory tick by tick.

mod cargo;
mod ends;
mod fault;
mod feed;
mod network;
mod traffic;

pub(crate) use fault::{Fault, Flaw};
pub(crate) use feed::{Feed, Rule};

use super::{Blueprint, Tile};
use crate::shape::{Board, Colour, Shape};
use network::Network;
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
    /// Shapes a minute once the factory has settled, with every input full and every output free.
    /// A pipe has none, nor has a blueprint with a fault or one too large to run.
    pub rate: Option<f64>,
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
}

impl Report {
    /// Each thing that passes any of `ends`, in the order of the codes, with its rate if that is known.
    pub(crate) fn totals(ends: &[End]) -> Vec<(&Cargo, Option<f64>)> {
        let mut totals = BTreeMap::new();
        for end in ends {
            for cargo in &end.cargo {
                let (_, total) = totals.entry(cargo.to_string()).or_insert((cargo, Some(0.0)));
                *total = total.zip(end.rate.filter(|_| end.cargo.len() == 1)).map(|(total, rate)| total + rate);
            }
        }
        totals.into_values().collect()
    }
}

/// Checks a blueprint. The codes in its producers and labels are read on `board`.
pub(crate) fn simulate(blueprint: &Blueprint, board: Board, feed: &Feed) -> Report {
    let mut faults = Vec::new();
    let network = Network::connect(blueprint, &mut faults);
    let ends = ends::find(&network, board, feed, &mut faults);
    let loads = cargo::spread(&network, &ends, &mut faults);
    let rates = if faults.is_empty() { traffic::run(&network, &ends, &loads, &mut faults) } else { None };

    let belt = |node: usize, cargo| End {
        tile: network.nodes[node].building.anchor,
        is_pipe: false,
        cargo,
        rate: rates.as_ref().map(|rates| rates[node]),
    };
    let pipe = |tile, paint: Option<Colour>| End {
        tile,
        is_pipe: true,
        cargo: paint.into_iter().map(Cargo::Paint).collect(),
        rate: None,
    };
    let shapes_in =
        ends.shapes_in.iter().map(|(node, shape)| belt(*node, shape.iter().cloned().map(Cargo::Shape).collect()));
    let shapes_out = ends.shapes_out.iter().map(|&node| belt(node, loads.shapes(node).map(Cargo::Shape).collect()));
    let paint_in = ends.paint_in.iter().map(|inlet| pipe(inlet.tile, inlet.paint));
    let paint_out = ends.paint_out.iter().map(|&(tile, tank)| pipe(tile, loads.paints[tank]));

    let mut buildings = BTreeMap::new();
    blueprint.buildings.iter().for_each(|building| *buildings.entry(building.id.clone()).or_default() += 1);
    faults.sort_by_key(|fault| fault.tile);
    faults.dedup();
    Report {
        buildings,
        inputs: shapes_in.chain(paint_in).collect(),
        outputs: shapes_out.chain(paint_out).collect(),
        paints: network
            .nodes
            .iter()
            .filter_map(|node| Some((node.building.anchor, loads.paints[*node.tanks.last()?]?)))
            .collect(),
        spare_arms: ends.spare_arms,
        faults,
    }
}
