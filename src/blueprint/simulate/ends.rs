//! Tells a blueprint's inputs and outputs from belts and pipes that are broken.

use super::fault::{Fault, Flaw};
use super::feed::{Feed, Rule};
use super::labels::Labels;
use super::network::{Network, Node};
use crate::blueprint::buildings::Role;
use crate::blueprint::buildings::{FLUID_LAUNCHER_RATE, FLUID_PRODUCER_RATE};
use crate::blueprint::contents::Building;
use crate::blueprint::data;
use crate::blueprint::platform::is_notch;
use crate::blueprint::tile::{Opening, Side, Tile};
use crate::shape::{Board, Colour, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Ends<'a> {
    /// The nodes that take shapes from outside or produce them, with the shape if one is given.
    pub shapes_in: Vec<(usize, Option<Shape>)>,
    /// The extractors behind those of them that are not full.
    pub extractors: FxHashMap<usize, u8>,
    pub shapes_out: Vec<usize>,
    /// Plain belts whose rates are wanted too.
    pub watched: Vec<usize>,
    pub paint_in: Vec<PipeEnd>,
    pub paint_out: Vec<PipeEnd>,
    pub spare_arms: usize,
    pub output_labels: Labels<'a>,
    /// Whether each input gets what its label asks for, or has no label and is a producer.
    pub is_fed_as_labelled: bool,
}

pub(super) struct PipeEnd {
    pub node: usize,
    pub tile: Tile,
    pub tank: usize,
    /// What goes in, at an input.
    pub paint: Option<Colour>,
    /// The most that passes in a minute. An open pipe has no limit.
    pub most_litres: Option<u32>,
}

struct EndFinder<'a, 'b> {
    network: &'a Network<'b>,
    board: Board,
    feed: &'a Feed,
    faults: &'a mut Vec<Fault>,
    ends: Ends<'b>,
    input_labels: Labels<'b>,
    /// For each side and each row or column of a floor, how far towards that side the last building stands.
    reach: FxHashMap<(Side, i32, i32), i32>,
}

pub(super) fn find<'a>(network: &Network<'a>, board: Board, feed: &Feed, faults: &mut Vec<Fault>) -> Ends<'a> {
    let mut reach = FxHashMap::default();
    for (&tile, _) in network.covered.iter().filter(|(_, building)| !is_label(building)) {
        for side in Side::ALL {
            let (line, distance) = line(Opening { tile, side });
            reach.entry(line).and_modify(|most: &mut i32| *most = distance.max(*most)).or_insert(distance);
        }
    }
    let (input_labels, output_labels) = (Labels::of_inputs(network), Labels::of_outputs(network));
    let ends = Ends { output_labels, is_fed_as_labelled: true, ..Ends::default() };
    let mut finder = EndFinder { network, board, feed, faults, ends, input_labels, reach };
    finder.belts();
    finder.pipes();
    finder.ends
}

fn is_label(building: &Building) -> bool {
    building.model().is_some_and(|model| model.role == Role::Label)
}

/// The row or column that an opening looks along, and how far along it the opening lies.
fn line(Opening { tile, side }: Opening) -> ((Side, i32, i32), i32) {
    let seen = tile.turned(side.mirrored());
    ((side, seen.y, seen.floor), seen.x)
}

impl EndFinder<'_, '_> {
    fn belts(&mut self) {
        let (mut starts, mut stops) = (Vec::new(), Vec::new());
        for (index, node) in self.network.nodes.iter().enumerate() {
            let (inputs, outputs) =
                (loose(node, &node.inputs, &node.model.inputs), loose(node, &node.outputs, &node.model.outputs));
            let Building { anchor, facing, .. } = *node.building;
            match node.model.role {
                Role::Trash => {}
                Role::Belt | Role::Overflow | Role::Launcher | Role::Catcher => {
                    for (loose, all, open) in
                        [(inputs, &node.model.inputs, &mut starts), (outputs, &node.model.outputs, &mut stops)]
                    {
                        match loose.len() {
                            count if count < all.len() => self.ends.spare_arms += count,
                            _ => open.extend(loose.first().map(|&opening| (index, opening))),
                        }
                    }
                }
                _ => {
                    let id = || node.building.id.clone();
                    self.faults.extend(inputs.iter().map(|input| Flaw::UnfedInput(id()).at(input.tile)));
                    self.faults.extend(outputs.iter().map(|output| Flaw::BlockedOutput(id()).at(output.tile)));
                }
            }
            match node.model.role {
                Role::Catcher
                    if node.inputs[0].is_none() && self.is_port(anchor, facing.opposite(), Flaw::NoLauncher) =>
                {
                    self.take_in(index)
                }
                Role::Launcher if node.outputs[0].is_none() && self.is_port(anchor, facing, Flaw::NoCatcher) => {
                    self.ends.shapes_out.push(index)
                }
                _ => {}
            }
        }
        self.open_belts(&starts, &stops);
        for (index, node) in
            self.network.nodes.iter().enumerate().filter(|(_, node)| node.model.role == Role::ShapeProducer)
        {
            let code = data::code(&node.building.data);
            self.faults.extend(code.is_none().then(|| Flaw::IdleProducer.at(node.building.anchor)));
            let shape = code.and_then(|code| self.read(code, node.building.anchor));
            self.add_belt_input(index, shape);
        }
    }

    /// Where a blueprint marks its ends, with ports or labels, no other belt may be open. Where it does not, a belt may
    /// start at any free tile, and stop where the way out is clear, unless one tile would join the two.
    fn open_belts(&mut self, starts: &[(usize, Opening)], stops: &[(usize, Opening)]) {
        let ahead = |ends: &[(usize, Opening)]| ends.iter().map(|end| end.1.facing().tile).collect::<FxHashSet<_>>();
        let (before_starts, after_stops) = (ahead(starts), ahead(stops));
        let is_island = self.network.has_platforms;
        let marks_inputs = (is_island && !self.ends.shapes_in.is_empty()) || self.input_labels.are_used;
        let marks_outputs = (is_island && !self.ends.shapes_out.is_empty()) || self.ends.output_labels.are_used;
        for &(node, start) in starts {
            let is_open = self.is_free(start) && !after_stops.contains(&start.facing().tile);
            if is_open && (!marks_inputs || self.input_labels.of(node).is_some()) {
                self.take_in(node);
            } else {
                self.faults.push(Flaw::UnfedBelt.at(start.tile));
            }
        }
        for &(node, stop) in stops {
            let is_open = self.is_clear(stop) && !before_starts.contains(&stop.facing().tile);
            if is_open && (!marks_outputs || self.ends.output_labels.of(node).is_some()) {
                self.ends.shapes_out.push(node);
            } else {
                self.faults.push(Flaw::DeadEnd.at(stop.tile));
            }
        }
    }

    fn take_in(&mut self, node: usize) {
        let tile = self.network.nodes[node].building.anchor;
        let shape = Rule::first(&self.feed.shapes, tile).cloned();
        let shape = shape.or_else(|| self.read(self.input_labels.of(node)?, tile));
        self.add_belt_input(node, shape);
    }

    fn add_belt_input(&mut self, node: usize, shape: Option<Shape>) {
        let (board, shape) = (self.board, shape.filter(|shape| !shape.is_empty()));
        self.hold_to_label(node, |label| match (Shape::parse(label, board), &shape) {
            (Ok(asked), Some(shape)) => asked.describes(shape),
            _ => false,
        });
        self.ends.shapes_in.push((node, shape));
        let tile = self.network.nodes[node].building.anchor;
        self.ends.extractors.extend(self.feed.extractors.iter().find(|own| own.0 == tile).map(|own| (node, own.1)));
    }

    fn hold_to_label(&mut self, input: usize, gets: impl FnOnce(&str) -> bool) {
        let is_producer = matches!(self.network.nodes[input].model.role, Role::ShapeProducer | Role::FluidProducer);
        self.ends.is_fed_as_labelled &= self.input_labels.of(input).map_or(is_producer, gets);
    }

    fn read(&mut self, code: &str, tile: Tile) -> Option<Shape> {
        let shape = Shape::parse(code, self.board);
        shape.map_err(|error| self.faults.push(Flaw::BadCode(code.into(), error.to_string()).at(tile))).ok()
    }

    /// An open pipe is an output if something in the blueprint fills its tank and nothing draws on it, and an input if
    /// nothing fills it. Any other is a stub, which does no harm.
    fn pipes(&mut self) {
        let network = self.network;
        let (mut filled, mut drawn) = (vec![false; network.tanks], vec![false; network.tanks]);
        let mut open = Vec::new();
        for (index, node) in network.nodes.iter().enumerate().filter(|(_, node)| !node.tanks.is_empty()) {
            node.filled().into_iter().for_each(|tank| filled[tank] = true);
            node.drawn().iter().for_each(|&tank| drawn[tank] = true);
            let Building { anchor, facing, .. } = *node.building;
            let end = |tile, most_litres| PipeEnd { node: index, tile, tank: node.tanks[0], paint: None, most_litres };
            match (node.model.role, node.partner) {
                (Role::FluidProducer, _) => {
                    let paint = data::paint(&node.building.data);
                    self.faults.extend(paint.is_none().then(|| Flaw::IdleProducer.at(anchor)));
                    self.add_pipe_input(end(anchor, Some(FLUID_PRODUCER_RATE)), paint);
                }
                (Role::FluidCatcher, None) if self.is_port(anchor, facing.opposite(), Flaw::NoLauncher) => {
                    self.pour_in(end(anchor, Some(FLUID_LAUNCHER_RATE)))
                }
                (Role::FluidLauncher, None) if self.is_port(anchor, facing, Flaw::NoCatcher) => {
                    self.ends.paint_out.push(end(anchor, Some(FLUID_LAUNCHER_RATE)))
                }
                (Role::Pipe, _) if node.tanks.len() == 2 => {
                    let free = node.building.openings(&node.model.pipes).find(|&opening| self.is_free(opening));
                    open.extend(free.map(|opening| (opening, end(opening.tile, None))));
                }
                _ => {}
            }
        }
        let has_ports = network.has_platforms && !self.ends.paint_in.is_empty();
        let is_marked = has_ports || self.input_labels.are_used;
        for (opening, end) in open {
            if !filled[end.tank] && (!is_marked || self.input_labels.of(end.node).is_some()) {
                self.pour_in(end);
            } else if filled[end.tank] && !drawn[end.tank] && self.is_clear(opening) {
                self.ends.paint_out.push(end);
            }
        }
        self.ends.paint_in.iter().for_each(|inlet| filled[inlet.tank] = true);
        self.ends.paint_out.iter().for_each(|outlet| drawn[outlet.tank] = true);
        for node in &network.nodes {
            if node.drawn().iter().any(|&tank| !filled[tank]) {
                self.faults.push(node.fault(Flaw::NoPaint));
            }
            if node.model.role == Role::Mixer && node.filled().is_some_and(|tank| !drawn[tank]) {
                self.faults.push(node.fault(Flaw::BlockedOutput));
            }
        }
    }

    fn pour_in(&mut self, end: PipeEnd) {
        let paint = Rule::first(&self.feed.paints, end.tile).copied();
        let paint = paint.or_else(|| Colour::from_name(self.input_labels.of(end.node)?));
        self.add_pipe_input(end, paint);
    }

    fn add_pipe_input(&mut self, end: PipeEnd, paint: Option<Colour>) {
        self.hold_to_label(end.node, |label| paint.is_some() && Colour::from_name(label) == paint);
        self.ends.paint_in.push(PipeEnd { paint, ..end });
    }

    /// Whether a lone launcher or catcher is a platform's port towards `side`. If not, it has the `flaw`.
    fn is_port(&mut self, tile: Tile, side: Side, flaw: Flaw) -> bool {
        let is_port = !self.network.has_platforms || is_notch(tile, side);
        self.faults.extend((!is_port).then(|| flaw.at(tile)));
        is_port
    }

    fn is_free(&self, opening: Opening) -> bool {
        self.network.covered.get(&opening.facing().tile).is_none_or(|building| is_label(building))
    }

    /// Whether no building stands anywhere ahead.
    fn is_clear(&self, opening: Opening) -> bool {
        let (line, distance) = line(opening);
        self.reach.get(&line).is_none_or(|&last| last <= distance)
    }
}

/// A node's `openings` that have no link.
fn loose(node: &Node, links: &[Option<usize>], openings: &[Opening]) -> Vec<Opening> {
    node.building.openings(openings).zip(links).filter(|(_, link)| link.is_none()).map(|(opening, _)| opening).collect()
}
