//! Lays the buildings on the grid and connects their openings.

use super::fault::{Fault, Flaw};
use crate::blueprint::buildings::{Model, Role};
use crate::blueprint::contents::{Blueprint, Building};
use crate::blueprint::tile::{FLOORS, Opening, Side, Tile};
use rustc_hash::FxHashMap;

/// How far ahead of a launcher its catcher may stand.
const THROW: std::ops::RangeInclusive<i32> = 2..=5;

/// A known building, with what it is connected to.
pub(super) struct Node<'a> {
    pub building: &'a Building,
    pub model: &'static Model,
    /// The link at each of the model's inputs. A catcher has one more, for its launcher.
    pub inputs: Vec<Option<usize>>,
    /// The link at each of the model's outputs. A launcher has one more, for its catcher.
    pub outputs: Vec<Option<usize>>,
    /// The tank at each of the model's pipe openings.
    pub tanks: Vec<usize>,
    /// The other of a fluid launcher and its catcher.
    pub partner: Option<usize>,
}

/// A connection from an output to an input.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: usize,
    pub to: usize,
}

/// A blueprint as a graph. A *tank* is all the pipes that are joined to one another.
#[derive(Default)]
pub(super) struct Network<'a> {
    pub nodes: Vec<Node<'a>>,
    pub links: Vec<Link>,
    pub tanks: usize,
    pub covered: FxHashMap<Tile, &'a Building>,
    /// The node and the place among its pipe openings, for each of those.
    pipes: FxHashMap<Opening, (usize, usize)>,
    pub has_platforms: bool,
}

impl<'a> Network<'a> {
    pub(super) fn connect(blueprint: &'a Blueprint, faults: &mut Vec<Fault>) -> Self {
        for platform in &blueprint.platforms {
            if !platform.is_foundation() {
                faults.push(Flaw::UnknownPlatform(platform.id.clone()).at(platform.corner));
            } else if platform.level != blueprint.platforms[0].level {
                faults.push(Flaw::OtherLevel.at(platform.corner));
            }
        }
        let mut network = Self { has_platforms: !blueprint.platforms.is_empty(), ..Self::default() };
        blueprint.buildings.iter().for_each(|building| network.place(building, faults));
        network.link_belts();
        for (from, to) in network.throws(Role::Launcher, Role::Catcher) {
            network.link((from, 0), (to, 0));
        }
        for (from, to) in network.throws(Role::FluidLauncher, Role::FluidCatcher) {
            (network.nodes[from].partner, network.nodes[to].partner) = (Some(to), Some(from));
        }
        network.join_pipes();
        network
    }

    fn place(&mut self, building: &'a Building, faults: &mut Vec<Fault>) {
        let id = || building.id.clone();
        if let Some((tile, other)) = building.tiles().find_map(|tile| Some((tile, self.covered.get(&tile)?))) {
            faults.push(Flaw::Overlap(id(), other.id.clone()).at(tile));
        }
        self.covered.extend(building.tiles().map(|tile| (tile, building)));
        let Some(model) = building.model() else { return faults.push(Flaw::UnknownBuilding(id()).at(building.anchor)) };
        if building.tiles().any(|tile| !(0..FLOORS).contains(&tile.floor)) {
            faults.push(Flaw::NoSuchFloor(id()).at(building.anchor));
        } else if model.role == Role::Trash && building.anchor.floor != 0 {
            faults.push(Flaw::RaisedTrash.at(building.anchor));
        }
        self.add(building, model);
    }

    pub(super) fn add(&mut self, building: &'a Building, model: &'static Model) {
        self.nodes.push(Node {
            building,
            model,
            inputs: vec![None; model.inputs.len() + usize::from(model.role == Role::Catcher)],
            outputs: vec![None; model.outputs.len() + usize::from(model.role == Role::Launcher)],
            tanks: Vec::new(),
            partner: None,
        });
    }

    /// The openings of one kind, each with its node and its place among the node's.
    fn openings(&self, kind: fn(&Model) -> &[Opening]) -> impl Iterator<Item = (Opening, (usize, usize))> {
        self.nodes.iter().enumerate().flat_map(move |(index, node)| {
            node.building.openings(kind(node.model)).enumerate().map(move |(place, opening)| (opening, (index, place)))
        })
    }

    fn link_belts(&mut self) {
        let mut inputs: FxHashMap<_, _> = self.openings(|model| &model.inputs).collect();
        let outputs = self.openings(|model| &model.outputs);
        let pairs: Vec<_> =
            outputs.filter_map(|(output, from)| Some((from, inputs.remove(&output.facing())?))).collect();
        pairs.into_iter().for_each(|(from, to)| self.link(from, to));
    }

    pub(super) fn link(&mut self, (from, output): (usize, usize), (to, input): (usize, usize)) {
        self.nodes[from].outputs[output] = Some(self.links.len());
        self.nodes[to].inputs[input] = Some(self.links.len());
        self.links.push(Link { from, to });
    }

    /// Pairs launchers with catchers. Each prefers the furthest of the other kind.
    fn throws(&self, launcher: Role, catcher: Role) -> Vec<(usize, usize)> {
        let poses = |role| {
            let nodes = self.nodes.iter().enumerate().filter(move |(_, node)| node.model.role == role);
            nodes.map(|(index, node)| ((node.building.anchor, node.building.facing), index))
        };
        let mut launchers: Vec<((Tile, Side), usize)> = poses(launcher).collect();
        let mut catchers: FxHashMap<_, _> = poses(catcher).collect();
        let mut pairs = Vec::new();
        for distance in THROW.rev() {
            launchers.retain(|&((tile, facing), from)| {
                let caught = catchers.remove(&(tile.step(facing, distance), facing));
                pairs.extend(caught.map(|to| (from, to)));
                caught.is_none()
            });
        }
        pairs
    }

    fn join_pipes(&mut self) {
        const UNSET: usize = usize::MAX;
        let openings: Vec<_> = self.openings(|model| &model.pipes).collect();
        self.pipes = openings.iter().copied().collect();
        self.nodes.iter_mut().for_each(|node| node.tanks = vec![UNSET; node.model.pipes.len()]);
        for (_, start) in openings {
            if self.nodes[start.0].tanks[start.1] != UNSET {
                continue;
            }
            let mut waiting = vec![start];
            while let Some((index, place)) = waiting.pop() {
                let node = &mut self.nodes[index];
                if node.tanks[place] != UNSET {
                    continue;
                }
                node.tanks[place] = self.tanks;
                let opening = node.model.pipes[place].placed(node.building.anchor, node.building.facing);
                waiting.extend(self.pipes.get(&opening.facing()));
                if node.model.role != Role::Mixer {
                    waiting.extend((0..node.tanks.len()).map(|other| (index, other)));
                }
            }
            self.tanks += 1;
        }
    }

    /// Whether another pipe opening faces this one.
    pub(super) fn is_joined(&self, opening: Opening) -> bool {
        self.pipes.contains_key(&opening.facing())
    }

    /// The nodes, each after all that it feeds, as far as loops allow.
    pub(super) fn downstream_first(&self) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), vec![false; self.nodes.len()]);
        let mut waiting: Vec<_> = (0..self.nodes.len()).map(|node| (node, false)).collect();
        while let Some((node, is_done)) = waiting.pop() {
            if is_done {
                order.push(node);
            } else if !std::mem::replace(&mut seen[node], true) {
                waiting.push((node, true));
                waiting.extend(self.nodes[node].outputs.iter().flatten().map(|&link| (self.links[link].to, false)));
            }
        }
        order
    }
}

impl Node<'_> {
    pub(super) fn fault(&self, flaw: fn(String) -> Flaw) -> Fault {
        flaw(self.building.id.clone()).at(self.building.anchor)
    }

    /// The tanks that it draws paint from.
    pub(super) fn drawn(&self) -> &[usize] {
        match self.model.role {
            Role::Mixer => &self.tanks[..2],
            Role::Machine { litres: 1.., .. } | Role::FluidLauncher => &self.tanks[..1],
            _ => &[],
        }
    }

    /// The tank that it puts paint into.
    pub(super) fn filled(&self) -> Option<usize> {
        self.tanks
            .last()
            .copied()
            .filter(|_| matches!(self.model.role, Role::Mixer | Role::FluidCatcher | Role::FluidProducer))
    }
}
