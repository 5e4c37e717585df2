//! Connects the openings of the buildings on a grid.

use super::grid::Grid;
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::tile::{Opening, Side, Tile};
use smallvec::{SmallVec, smallvec};
use std::sync::OnceLock;

/// How far ahead of a launcher its catcher may stand.
pub(in crate::blueprint) const THROW: std::ops::RangeInclusive<i32> = 2..=5;

pub(super) type Links = SmallVec<[Option<usize>; 1]>;

/// Something that moves shapes or paint, with what it is connected to.
pub(super) struct Node {
    pub model: &'static Model,
    pub anchor: Tile,
    pub facing: Side,
    /// The link at each of the model's inputs. A catcher has one for what it catches.
    pub inputs: Links,
    /// The link at each of the model's outputs. A launcher has one for what it throws.
    pub outputs: Links,
    /// The tank at each of the model's pipe openings.
    pub tanks: SmallVec<[usize; 2]>,
}

/// A connection from an output to an input. Paint takes these only from a launcher to a catcher.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
}

/// A blueprint as a graph. A *tank* is all the pipes that are joined to one another.
///
/// The first nodes are the buildings, in their order. Lanes in space follow, and the belts that stand for open ends.
#[derive(Default)]
pub(super) struct Network {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub tanks: usize,
    /// What `downstream_first` found, until the graph changes.
    order: OnceLock<Vec<usize>>,
}

impl Network {
    pub(super) fn connect(grid: &Grid) -> Self {
        let mut network = Self::default();
        network.nodes.reserve(grid.blueprint.buildings.len());
        for (building, &is_left_out) in grid.blueprint.buildings.iter().zip(&grid.is_left_out) {
            let model = building.model.filter(|model| model.role != Role::Unchecked && !is_left_out);
            network.add(model.unwrap_or_else(Model::inert), building.anchor, building.facing);
        }
        network.link_belts(grid);
        network.link_throws(grid);
        network.join_pipes(grid);
        network
    }

    /// Gives the node's number.
    pub(super) fn add(&mut self, model: &'static Model, anchor: Tile, facing: Side) -> usize {
        let inputs = smallvec![None; model.inputs.len() + usize::from(model.role.catches())];
        let outputs = smallvec![None; model.outputs.len() + usize::from(model.role.catcher().is_some())];
        self.order.take();
        self.nodes.push(Node { model, anchor, facing, inputs, outputs, tanks: SmallVec::new() });
        self.nodes.len() - 1
    }

    pub(super) fn link(&mut self, (from, output): (usize, usize), (to, input): (usize, usize)) {
        self.nodes[from].outputs[output] = Some(self.links.len());
        self.nodes[to].inputs[input] = Some(self.links.len());
        self.order.take();
        self.links.push(Link { from, to });
    }

    fn link_belts(&mut self, grid: &Grid) {
        for from in 0..self.nodes.len() {
            let Node { model, anchor, facing, .. } = self.nodes[from];
            for (place, output) in model.outputs.iter().enumerate() {
                let input = grid.facing(output.placed(anchor, facing), |model| &model.inputs);
                if let Some(input) = input.filter(|input| !self.nodes[input.0].inputs.is_empty()) {
                    self.link((from, place), input);
                }
            }
        }
    }

    /// Pairs launchers with catchers. Each prefers the furthest of the other kind.
    fn link_throws(&mut self, grid: &Grid) {
        let mut launchers = Vec::from_iter(self.numbers(|node| node.model.role.catcher().is_some()));
        for distance in THROW.rev() {
            launchers.retain(|&from| {
                let Node { model, anchor, facing, .. } = self.nodes[from];
                let is_waiting = |its: &Node| {
                    Some(its.model.role) == model.role.catcher() && its.facing == facing && its.inputs[0].is_none()
                };
                let catcher = grid.at(anchor.step(facing, distance)).filter(|&to| is_waiting(&self.nodes[to]));
                catcher.map(|to| self.link((from, 0), (to, 0))).is_none()
            });
        }
    }

    fn join_pipes(&mut self, grid: &Grid) {
        const UNSET: usize = usize::MAX;
        self.nodes.iter_mut().for_each(|node| node.tanks = smallvec![UNSET; node.model.pipes.len()]);
        let mut waiting = Vec::new();
        for first in 0..self.nodes.len() {
            while let Some(place) = self.nodes[first].tanks.iter().position(|&tank| tank == UNSET) {
                waiting.push((first, place));
                while let Some((index, place)) = waiting.pop() {
                    let node = &mut self.nodes[index];
                    if node.tanks.get(place) != Some(&UNSET) {
                        continue;
                    }
                    for place in if node.model.role == Role::Mixer { place..place + 1 } else { 0..node.tanks.len() } {
                        node.tanks[place] = self.tanks;
                        let opening = node.model.pipes[place].placed(node.anchor, node.facing);
                        waiting.extend(grid.facing(opening, |model| &model.pipes));
                    }
                }
                self.tanks += 1;
            }
        }
    }

    /// The nodes that pass a test.
    pub(super) fn numbers(&self, is_it: impl Fn(&Node) -> bool) -> impl Iterator<Item = usize> {
        self.nodes.iter().enumerate().filter(move |(_, node)| is_it(node)).map(|(index, _)| index)
    }

    /// The nodes that `node` hands on to.
    pub(super) fn next(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].outputs.iter().flatten().map(|&link| self.links[link].to)
    }

    /// The nodes, each after all that it feeds, as far as loops allow.
    pub(super) fn downstream_first(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.order.get_or_init(|| self.postorder()).iter().copied()
    }

    fn postorder(&self) -> Vec<usize> {
        let (mut order, mut seen, mut waiting) = (Vec::new(), vec![false; self.nodes.len()], Vec::new());
        for first in (0..self.nodes.len()).rev() {
            waiting.push((first, false));
            while let Some((node, is_done)) = waiting.pop() {
                if is_done {
                    order.push(node);
                } else if !std::mem::replace(&mut seen[node], true) {
                    waiting.push((node, true));
                    waiting.extend(self.next(node).map(|next| (next, false)));
                }
            }
        }
        order
    }

    /// For each node, whether links and tanks connect it to any of `seeds`.
    pub(super) fn parts_of(&self, seeds: &[usize]) -> Vec<bool> {
        let (mut is_in, mut waiting) = (vec![false; self.nodes.len()], seeds.to_vec());
        let mut users = vec![Vec::new(); self.tanks];
        for (index, node) in self.nodes.iter().enumerate().filter(|_| !seeds.is_empty()) {
            node.tanks.iter().for_each(|&tank| users[tank].push(index));
        }
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_in[index], true) {
                let node = &self.nodes[index];
                waiting.extend(self.next(index).chain(node.inputs.iter().flatten().map(|&link| self.links[link].from)));
                node.tanks.iter().for_each(|&tank| waiting.append(&mut users[tank]));
            }
        }
        is_in
    }
}

impl Node {
    /// Where these openings of its model lie.
    pub(super) fn openings(&self, of_model: &'static [Opening]) -> impl Iterator<Item = Opening> + use<> {
        let (anchor, facing) = (self.anchor, self.facing);
        of_model.iter().map(move |opening| opening.placed(anchor, facing))
    }

    /// The tanks that it draws paint from.
    pub(super) fn drawn(&self) -> &[usize] {
        match self.model.role {
            Role::Mixer => &self.tanks[..2],
            Role::Machine { litres: 1.., .. } => &self.tanks[..1],
            Role::FluidLauncher if self.outputs[0].is_some() => &self.tanks[..1],
            _ => &[],
        }
    }

    /// The tank that it puts paint into, unless that comes from outside the blueprint.
    pub(super) fn filled(&self) -> Option<usize> {
        match self.model.role {
            Role::Mixer => Some(self.tanks[2]),
            Role::FluidCatcher => self.inputs[0].map(|_| self.tanks[0]),
            _ => None,
        }
    }
}
