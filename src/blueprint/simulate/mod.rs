//! The simulator: what a blueprint makes, how fast, and what is wrong with it.
//!
//! `network` connects the buildings, `ends` tells inputs and outputs from broken belts with the help of `labels`, `cargo`
//! finds what each belt and pipe can carry, and `traffic` runs the factory tick by tick. A `sketch` is run the
//! same way, but is connected by hand.

mod cargo;
mod ends;
mod fault;
mod feed;
mod labels;
mod network;
mod report;
mod sketch;
mod traffic;

pub(crate) use fault::Fault;
pub(crate) use feed::{Feed, Rule};
pub(crate) use report::{Cargo, End, Omission, Report, Total};
pub(super) use sketch::{Sketch, Socket};

use super::buildings::FLUID_PRODUCER_RATE;
use super::contents::Blueprint;
use crate::coroutine::{Coroutine, Meter};
use crate::shape::{Board, Colour, Shape};
use ends::PipeEnd;
use network::Network;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The most work on the traffic of one blueprint, in ticks times the buildings that are more than plain belt.
pub(super) const MAX_WORK: u64 = 1 << 27;
/// About the work of one pass over a blueprint for each building: to write it, to read it or to connect it.
pub(super) const BUILDING_WORK: u64 = 30;

/// Checks a blueprint. The codes in its producers and labels are read on `board`.
pub(crate) fn simulate(blueprint: &Blueprint, board: Board, feed: &Feed) -> Report {
    Coroutine::new(|meter| Box::pin(async move { simulate_within(blueprint, board, feed, MAX_WORK, &meter).await }))
        .finish()
}

pub(super) async fn simulate_within(
    blueprint: &Blueprint,
    board: Board,
    feed: &Feed,
    work: u64,
    meter: &Meter,
) -> Report {
    let mut faults = Vec::new();
    let network = Network::connect(blueprint, &mut faults);
    let ends = ends::find(&network, board, feed, &mut faults);
    let loads = cargo::spread(&network, &ends, &mut faults);
    meter.spend(BUILDING_WORK * blueprint.buildings.len() as u64).await;
    let rates = if faults.is_empty() {
        Some(traffic::run(&network, &ends, &loads, work, &mut faults, meter).await)
    } else {
        None
    };

    let belt = |node: usize, cargo: Vec<Cargo>| {
        let rate = rates.as_ref().and_then(|rates| rates.passing[node]);
        End::new(network.nodes[node].building.anchor, false, cargo, rate)
    };
    let input = |(node, shape): &(usize, Option<Shape>)| belt(*node, shape.iter().cloned().map(Cargo::Shape).collect());
    let output = |&node: &usize| {
        let shapes = loads.leaving(node);
        let mut end = belt(node, shapes.iter().map(|&shape| Cargo::Shape(loads.shape(shape).clone())).collect());
        if let Some(rates) = rates.as_ref().filter(|_| end.rate.is_some()) {
            end.rates = shapes.iter().map(|&shape| rates.leaving.get(&(node, shape)).copied().unwrap_or(0.0)).collect();
        }
        end
    };
    let paint_in = pipe_ends(&ends.paint_in, |end| end.paint, rates.as_ref().map(|rates| &rates.poured[..]));
    let paint_out =
        pipe_ends(&ends.paint_out, |end| loads.paints[end.tank], rates.as_ref().map(|rates| &rates.drained[..]));
    let inputs: Vec<_> = ends.shapes_in.iter().map(input).chain(paint_in).collect();
    let outputs: Vec<_> = ends.shapes_out.iter().map(output).chain(paint_out).collect();

    // After a fault in how it is built, a wrong output is only a consequence.
    if rates.is_some() && ends.is_fed_as_labelled {
        let nodes = ends.shapes_out.iter().copied().chain(ends.paint_out.iter().map(|end| end.node));
        let broken = |(node, output)| labels::mismatch(ends.output_labels.of(node)?, output, board);
        faults.extend(nodes.zip(&outputs).filter_map(broken));
    }
    let unfed = |is_pipe| {
        Some(inputs.iter().filter(|end| end.is_pipe == is_pipe && end.cargo.is_empty()).count()).filter(|&n| n > 0)
    };
    let unfinished = rates.map_or(Some(Omission::NotRun), |rates| (!rates.is_complete).then_some(Omission::Unsettled));
    let omissions = [unfed(false).map(Omission::UnfedBelts), unfed(true).map(Omission::UnfedPipes), unfinished];

    let mut buildings = BTreeMap::new();
    blueprint.buildings.iter().for_each(|building| *buildings.entry(building.id.clone()).or_default() += 1);
    faults.sort_by_key(|fault| fault.tile);
    faults.dedup();
    Report {
        buildings,
        inputs,
        outputs,
        paints: network
            .nodes
            .iter()
            .filter_map(|node| Some((node.building.anchor, loads.paints[*node.tanks.last()?]?)))
            .collect(),
        spare_arms: ends.spare_arms,
        faults,
        omissions: omissions.into_iter().flatten().collect(),
        speed: 1.0,
    }
}

/// The ends of one tank share its `litres` in step with the most that each can pass.
fn pipe_ends(ends: &[PipeEnd], paint: impl Fn(&PipeEnd) -> Option<Colour>, litres: Option<&[Option<f64>]>) -> Vec<End> {
    let weight = |end: &PipeEnd| f64::from(paint(end).map_or(0, |_| end.most_litres.unwrap_or(FLUID_PRODUCER_RATE)));
    let mut weights = FxHashMap::<usize, f64>::default();
    ends.iter().for_each(|end| *weights.entry(end.tank).or_default() += weight(end));
    let report = |end: &PipeEnd| {
        let rate = litres.and_then(|litres| Some(litres[end.tank]? * weight(end) / weights[&end.tank].max(1.0)));
        End::new(end.tile, true, paint(end).into_iter().map(Cargo::Paint).collect(), rate)
    };
    ends.iter().map(report).collect()
}
