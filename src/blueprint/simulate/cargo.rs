//! Finds every shape that each belt can carry, and the paint in each pipe.

use super::ends::Ends;
use super::fault::{Fault, Flaw, MAX_SHAPES};
use super::network::{Network, Node};
use crate::blueprint::buildings::Role;
use crate::physics::Op;
use crate::shape::{Colour, Shape};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::collections::VecDeque;

/// A shape, by its place among those seen.
pub(super) type ShapeId = usize;
/// An operation with its inputs. A single input is given twice.
type Run = (Op, [ShapeId; 2], Option<Colour>);

pub(super) struct Loads {
    seen: IndexSet<Shape, FxBuildHasher>,
    /// What can leave each node: by either of a machine's outputs, and for any other node in the first.
    leaving: Vec<[Vec<ShapeId>; 2]>,
    results: FxHashMap<Run, Vec<Option<ShapeId>>>,
    /// For each tank.
    pub paints: Vec<Option<Colour>>,
}

pub(super) fn spread(network: &Network, ends: &Ends, faults: &mut Vec<Fault>) -> Loads {
    let mut loads = Loads {
        seen: IndexSet::default(),
        leaving: vec![Default::default(); network.nodes.len()],
        results: FxHashMap::default(),
        paints: paints(network, ends, faults),
    };
    let mut waiting = VecDeque::new();
    for (node, shape) in &ends.shapes_in {
        waiting.extend(shape.clone().and_then(|shape| loads.id(shape)).map(|shape| (*node, 0, shape)));
    }
    // Each shape passes each output once, so loops end.
    while let Some((node, output, shape)) = waiting.pop_front() {
        let known = &mut loads.leaving[node][output];
        if known.contains(&shape) {
            continue;
        } else if known.len() == MAX_SHAPES {
            faults.push(Flaw::TooManyShapes.at(network.nodes[node].building.anchor));
            return loads;
        }
        known.push(shape);
        for &link in network.nodes[node].outputs.iter().flatten() {
            if origin(network, link) == (node, output) {
                let next = network.links[link].to;
                let made = loads.receive(network, link, shape).unwrap_or_else(|fault| {
                    faults.push(fault);
                    Vec::new()
                });
                waiting.extend(made.into_iter().map(|(output, shape)| (next, output, shape)));
            }
        }
    }
    // A fault further up would starve all that follows it, which is not worth saying.
    if faults.is_empty() {
        faults.extend(network.nodes.iter().filter_map(|node| loads.starvation(network, node)));
    }
    loads
}

/// The place in `Loads::leaving` of what a link carries.
fn origin(network: &Network, link: usize) -> (usize, usize) {
    let from = network.links[link].from;
    let node = &network.nodes[from];
    (from, usize::from(matches!(node.model.role, Role::Machine { .. }) && node.outputs[0] != Some(link)))
}

impl Loads {
    pub(super) fn shape(&self, id: ShapeId) -> &Shape {
        &self.seen[id]
    }

    /// What can leave a node that is no machine.
    pub(super) fn leaving(&self, node: usize) -> &[ShapeId] {
        &self.leaving[node][0]
    }

    /// What each output of a machine gives for shapes that can reach it. A single input is given twice.
    pub(super) fn results(&self, op: Op, inputs: [ShapeId; 2], paint: Option<Colour>) -> &[Option<ShapeId>] {
        &self.results[&(op, inputs, paint)]
    }

    pub(super) fn carried(&self, network: &Network, link: usize) -> &[ShapeId] {
        let (node, output) = origin(network, link);
        &self.leaving[node][output]
    }

    /// The empty shape has no id, as no machine hands one out.
    fn id(&mut self, shape: Shape) -> Option<ShapeId> {
        (!shape.is_empty()).then(|| self.seen.insert_full(shape).0)
    }

    /// What the node at the end of `link` can give, and by which output, now that `shape` reaches it.
    fn receive(&mut self, network: &Network, link: usize, shape: ShapeId) -> Result<Vec<(usize, ShapeId)>, Fault> {
        let node = &network.nodes[network.links[link].to];
        let op = match node.model.role {
            Role::Machine { op, .. } => op,
            Role::Trash => return Ok(Vec::new()),
            _ => return Ok(vec![(0, shape)]),
        };
        let paint = node.drawn().first().map(|&tank| self.paints[tank]);
        let pairs: Vec<[ShapeId; 2]> = match node.inputs[..] {
            _ if paint == Some(None) => Vec::new(),
            [_] => vec![[shape; 2]],
            [Some(first), Some(second)] if first == link => {
                self.carried(network, second).iter().map(|&other| [shape, other]).collect()
            }
            [Some(first), _] if first != link => {
                self.carried(network, first).iter().map(|&other| [other, shape]).collect()
            }
            _ => Vec::new(),
        };
        let mut made = Vec::new();
        for pair in pairs {
            let key = (op, pair, paint.flatten());
            if !self.results.contains_key(&key) {
                let inputs = pair.map(|shape| self.seen[shape].clone());
                let outputs = Shape::apply(op, &inputs[..op.inputs()], key.2)
                    .map_err(|error| Flaw::Refused(node.building.id.clone(), error).at(node.building.anchor))?;
                let outputs = outputs.into_iter().map(|shape| self.id(shape)).collect();
                self.results.insert(key, outputs);
            }
            made.extend(self.results[&key].iter().enumerate().filter_map(|(output, shape)| Some((output, (*shape)?))));
        }
        Ok(made)
    }

    /// The fault of a machine or a mixer that gets some of what it needs, and not all.
    fn starvation(&self, network: &Network, node: &Node) -> Option<Fault> {
        let shapes = node.inputs.iter().flatten().filter(|&&link| !self.carried(network, link).is_empty()).count();
        let paints = node.drawn().iter().filter(|&&tank| self.paints[tank].is_some()).count();
        match node.model.role {
            Role::Machine { op, .. } if (1..op.inputs()).contains(&shapes) => Some(node.fault(Flaw::Starved)),
            Role::Machine { litres: 1.., .. } if shapes > paints => Some(node.fault(Flaw::NoPaint)),
            Role::Mixer if paints == 1 => Some(node.fault(Flaw::NoPaint)),
            _ => None,
        }
    }
}

fn paints(network: &Network, ends: &Ends, faults: &mut Vec<Fault>) -> Vec<Option<Colour>> {
    let mut takers = vec![Vec::new(); network.tanks];
    network.nodes.iter().for_each(|node| node.drawn().iter().for_each(|&tank| takers[tank].push(node)));
    let (mut paints, mut is_mixed) = (vec![None; network.tanks], vec![false; network.tanks]);
    let inlets = ends.paint_in.iter().filter_map(|inlet| Some((inlet.tile, inlet.tank, inlet.paint?)));
    let mut waiting: VecDeque<_> = inlets.collect();
    while let Some((tile, tank, paint)) = waiting.pop_front() {
        if let Some(held) = paints[tank] {
            if held != paint && !std::mem::replace(&mut is_mixed[tank], true) {
                faults.push(Flaw::MixedPaint(held, paint).at(tile));
            }
            continue;
        }
        paints[tank] = Some(paint);
        for node in &takers[tank] {
            if let Some(catcher) = node.partner.map(|catcher| &network.nodes[catcher]) {
                waiting.push_back((catcher.building.anchor, catcher.tanks[0], paint));
            } else if let (Role::Mixer, &[first, second, output]) = (node.model.role, &node.tanks[..])
                && let Some((first, second)) = paints[first].zip(paints[second])
            {
                waiting.push_back((node.building.anchor, output, mix(first, second)));
            }
        }
    }
    paints
}

/// What a mixer makes.
fn mix(first: Colour, second: Colour) -> Colour {
    use Colour::{Black, Blue, Cyan, Green, Magenta, Red, Uncolored, White, Yellow};
    // A colour's place has a bit for each primary in it.
    const BY_PRIMARIES: [Colour; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, White];
    let primaries = |colour| BY_PRIMARIES.iter().position(|&other| other == colour).unwrap_or(0);
    match (first, second) {
        (White, White) => Black,
        (White, Black) | (Black, White) => Uncolored,
        (Uncolored, other) | (other, Uncolored) => other,
        (Black, other) | (other, Black) => other,
        _ => {
            let (first, second) = (primaries(first), primaries(second));
            let shared = first & second;
            BY_PRIMARIES[if shared == first || shared == second { shared } else { first | second }]
        }
    }
}
