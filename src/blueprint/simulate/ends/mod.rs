//! Tells a blueprint's inputs and outputs from belts and pipes that are broken, and finds what goes into each input.

mod belts;
mod labels;
mod pipes;

pub(super) use labels::{Labels, mismatch};

use super::fault::{Faults, Flaw};
use super::feed::{Feed, Rule};
use super::grid::{Grid, UNKNOWN};
use super::miners;
use super::network::Network;
use super::report::Cargo;
use super::space::{Mouth, Space, Via};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::data;
use crate::blueprint::tile::{Opening, Side, Tile};
use crate::shape::{Board, Colour, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Ends<'a> {
    /// The nodes that are given something to hand on.
    pub sources: Vec<(usize, Cargo)>,
    /// The extractors behind those of them that are not full.
    pub extractors: FxHashMap<usize, u8>,
    /// The nodes whose cargo leaves the blueprint.
    pub exits: Vec<usize>,
    /// Other nodes whose rates are wanted.
    pub watched: Vec<usize>,
    pub paint_in: Vec<PipeEnd>,
    pub paint_out: Vec<PipeEnd>,
    /// What the report lists.
    pub inputs: Vec<Listed>,
    pub outputs: Vec<Listed>,
    /// The inputs that get nothing, and the extractors and pumps that do not work.
    pub unfed: Vec<usize>,
    pub idle_miners: FxHashSet<usize>,
    /// The ports of a platform that have nothing on one side.
    pub unused_ports: Vec<usize>,
    pub spare_arms: usize,
    pub input_labels: Labels<'a>,
    pub output_labels: Labels<'a>,
    /// Whether each input gets what its label asks for, or has no label and is a producer.
    pub is_fed_as_labelled: bool,
}

/// Where paint enters or leaves a tank.
pub(super) struct PipeEnd {
    pub node: usize,
    pub tank: usize,
    /// What goes in, at an input.
    pub paint: Option<Colour>,
    /// The most that passes in a minute. An open pipe has no limit.
    pub most_litres: Option<u32>,
}

pub(super) struct Listed {
    pub node: usize,
    /// It looks out of the blueprint.
    pub opening: Opening,
    pub via: Via,
    /// Its place in `paint_in` or `paint_out`, if it is there.
    pub pipe_end: Option<usize>,
}

struct EndFinder<'a, 'b> {
    grid: &'a Grid<'b>,
    network: &'a mut Network,
    space: &'a Space,
    board: Board,
    feed: &'a Feed,
    faults: &'a mut Faults,
    ends: Ends<'b>,
}

/// Adds a belt to `network` for each open end that is no belt itself.
pub(super) fn find<'a>(
    grid: &Grid<'a>,
    network: &mut Network,
    space: &Space,
    (board, feed): (Board, &Feed),
    faults: &mut Faults,
) -> Ends<'a> {
    let ends = Ends {
        input_labels: Labels::of_inputs(grid, network, space, board),
        output_labels: Labels::of_outputs(grid, network, space, board),
        idle_miners: miners::idle(grid),
        is_fed_as_labelled: true,
        ..Ends::default()
    };
    let mut finder = EndFinder { grid, network, space, board, feed, faults, ends };
    finder.lanes();
    finder.belts();
    finder.pipes();
    finder.ends
}

impl EndFinder<'_, '_> {
    /// One lane carries one feed: that of the first port on it.
    fn lanes(&mut self) {
        let [starts, stops] = &self.space.mouths;
        for Mouth { nodes, listed, via } in starts {
            let first = &self.network.nodes[listed[0]];
            let cargo = self.cargo_for(listed[0], first.anchor, first.model.role.carries_paint());
            nodes.iter().for_each(|&node| self.add_source(node, cargo.clone()));
            self.ends.inputs.extend(listed.iter().map(|&node| listing(self.network, node, Side::West, *via)));
            self.ends.watched.extend(listed);
        }
        for Mouth { nodes, listed, via } in stops {
            self.ends.exits.extend(nodes);
            self.ends.outputs.extend(listed.iter().map(|&node| listing(self.network, node, Side::East, *via)));
            self.ends.watched.extend(listed);
        }
    }

    fn add_source(&mut self, node: usize, cargo: Option<Cargo>) {
        match cargo {
            Some(cargo) => self.ends.sources.push((node, cargo)),
            None => self.ends.unfed.push(node),
        }
    }

    /// What a producer is set to, or else what the feed has for an input's tile, or else what its label asks for.
    fn cargo_for(&mut self, node: usize, tile: Tile, is_pipe: bool) -> Option<Cargo> {
        let label = self.ends.input_labels.of(node).cloned();
        let label = label.as_deref();
        let is_producer = matches!(self.network.nodes[node].model.role, Role::ShapeProducer | Role::FluidProducer);
        let setting = is_producer.then(|| &self.grid.blueprint.buildings[node].data);
        let cargo = match setting {
            Some(setting) if data::code(setting).is_none() && data::paint(setting).is_none() => {
                self.faults.blame(node, tile, Flaw::IdleProducer);
                None
            }
            Some(setting) if is_pipe => data::paint(setting).map(Cargo::Paint),
            Some(setting) => data::code(setting).and_then(|code| self.read(code, node)),
            None if is_pipe => {
                Rule::first(&self.feed.paints, tile).copied().or_else(|| Colour::from_name(label?)).map(Cargo::Paint)
            }
            None => Rule::first(&self.feed.shapes, tile).cloned().map(Cargo::Shape).or_else(|| self.read(label?, node)),
        };
        let cargo = cargo.or_else(|| Some(self.feed.given.get(&tile).filter(|_| label.is_none())?.cargo.clone()));
        let cargo = cargo.filter(|cargo| !matches!(cargo, Cargo::Shape(shape) if shape.is_empty()));
        let is_as_asked = |label| mismatch(label, cargo.as_slice(), self.board).is_none();
        self.ends.is_fed_as_labelled &= label.map_or(is_producer, is_as_asked);
        cargo
    }

    fn read(&mut self, code: &str, node: usize) -> Option<Cargo> {
        let (shape, tile) = (Shape::parse(code, self.board), self.network.nodes[node].anchor);
        let shape = shape.map_err(|error| self.faults.blame(node, tile, Flaw::BadCode(code.into(), error.to_string())));
        shape.ok().map(Cargo::from)
    }

    /// `None` unless `opening` meets a building that is not simulated, at an opening of that `kind` if those are known.
    fn unchecked(&self, opening: Opening, kind: fn(&Model) -> &[Opening]) -> Option<Via> {
        match self.grid.blueprint.buildings[self.grid.at(opening.facing().tile)?].model {
            Some(model) if model.role == Role::Unchecked => self.grid.facing(opening, kind).map(|_| Some(model.name)),
            Some(_) => None,
            None => Some(Some(UNKNOWN)),
        }
    }

    fn has_platforms(&self) -> bool {
        !self.grid.blueprint.platforms.is_empty()
    }

    /// Whether its platforms have open ports for belts or for pipes. For inputs, what mines counts too.
    fn has_ports(&self, is_pipe: bool, is_input: bool) -> bool {
        let is_port = |end: &Listed| match self.network.nodes[end.node].model.role {
            Role::Launcher | Role::Catcher | Role::Lane { is_pipe: false } => !is_pipe,
            Role::FluidLauncher | Role::FluidCatcher | Role::Lane { is_pipe: true } => is_pipe,
            Role::Extractor => is_input && !is_pipe,
            Role::Pump => is_input && is_pipe,
            _ => false,
        };
        self.has_platforms() && self.ends.inputs.iter().chain(&self.ends.outputs).any(is_port)
    }
}

/// An end on that `side` of a node which faces east.
fn listing(network: &Network, node: usize, side: Side, via: Via) -> Listed {
    let its = &network.nodes[node];
    Listed { node, opening: Opening { tile: its.anchor, side: side.turned(its.facing) }, via, pipe_end: None }
}
