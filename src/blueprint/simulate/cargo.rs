//! Finds every shape that each belt can carry.

use super::ends::Ends;
use super::fault::{Faults, Flaw, MAX_SHAPES};
use super::network::{Network, Node};
use super::paint;
use super::report::Cargo;
use crate::blueprint::buildings::Role;
use crate::physics::{Op, OpError};
use crate::shape::{Board, Colour, Shape};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use std::collections::VecDeque;

/// The most different runs of machines. Belts of many shapes can pair up in far more ways than memory holds.
const MAX_RUNS: usize = 1 << 19;

/// A shape or a paint, by its place among those seen.
pub(super) type CargoId = u32;
/// An operation with its inputs. A single input is given twice.
type Run = (Op, [CargoId; 2], Option<Colour>);
/// What each output of a machine gives. The empty shape has no id, as no machine hands one out.
pub(super) type Results = [Option<CargoId>; 2];

pub(super) struct Loads {
    seen: IndexSet<Cargo, FxBuildHasher>,
    /// What can leave each node: by either of a machine's outputs, and for any other node in the first.
    leaving: Vec<[SmallVec<[CargoId; 4]>; 2]>,
    results: FxHashMap<Run, Results>,
    /// For each tank.
    pub paints: Vec<Option<Colour>>,
}

pub(super) fn spread(network: &Network, ends: &Ends, faults: &mut Faults) -> Loads {
    let paints = paint::spread(network, ends, faults);
    let (seen, results, leaving) =
        (IndexSet::default(), FxHashMap::default(), vec![Default::default(); network.nodes.len()]);
    let mut loads = Loads { seen, leaving, results, paints: paints.in_tanks };
    for (node, paint) in paints.in_flight.into_iter().enumerate() {
        let id = paint.map(|paint| loads.id(Cargo::Paint(paint)));
        loads.leaving[node][0].extend(id);
    }
    let (mut waiting, mut is_broken) = (VecDeque::new(), vec![false; network.nodes.len()]);
    // One source at a time, so that the work stays near in memory.
    for (source, cargo) in ends.sources.iter().filter(|source| matches!(source.1, Cargo::Shape(_))) {
        waiting.push_back((*source, 0, loads.id(cargo.clone())));
        // Each shape passes each output once, so loops end.
        while let Some((node, output, shape)) = waiting.pop_front() {
            let (known, mut flaws) = (&mut loads.leaving[node][output], Vec::new());
            if known.contains(&shape) {
                continue;
            } else if known.len() == MAX_SHAPES {
                flaws.push((node, Flaw::TooManyShapes));
            } else {
                known.push(shape);
                for &link in network.nodes[node].outputs.iter().flatten() {
                    let next = network.links[link].to;
                    if origin(network, link) == (node, output) && !is_broken[next] {
                        let made = loads
                            .receive(network, link, shape, |output, shape| waiting.push_back((next, output, shape)));
                        flaws.extend(made.err().map(|flaw| (next, flaw)));
                    }
                }
            }
            for (node, flaw) in flaws {
                if !std::mem::replace(&mut is_broken[node], true) {
                    faults.break_off(node, network.nodes[node].anchor, flaw);
                }
            }
        }
    }
    // What starves for a fault further up, or for an input that was given nothing, has no fault of its own.
    let starved =
        Vec::from_iter((0..network.nodes.len()).filter_map(|node| Some((node, loads.starvation(network, node)?))));
    if !starved.is_empty() {
        let is_excused = network.parts_of(&[&faults.excused[..], &ends.unfed].concat());
        for (node, flaw) in starved {
            if is_excused[node] {
                faults.excused.push(node)
            } else {
                faults.blame(node, network.nodes[node].anchor, flaw)
            }
        }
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
    pub(super) fn cargo(&self, id: CargoId) -> &Cargo {
        &self.seen[id as usize]
    }

    /// What can leave a node by one output. Only a machine has a second.
    pub(super) fn leaving(&self, node: usize, output: usize) -> &[CargoId] {
        &self.leaving[node][output]
    }

    /// What a machine gives for shapes that can reach it. A single input is given twice.
    pub(super) fn results(&self, op: Op, inputs: [CargoId; 2], paint: Option<Colour>) -> Results {
        self.results[&(op, inputs, paint)]
    }

    pub(super) fn carried(&self, network: &Network, link: usize) -> &[CargoId] {
        let (node, output) = origin(network, link);
        &self.leaving[node][output]
    }

    /// The paint that a machine uses.
    pub(super) fn paint(&self, node: &Node) -> Option<Colour> {
        node.drawn().first().and_then(|&tank| self.paints[tank])
    }

    /// Whether every machine would make the same on another board.
    pub(super) fn hold_on(&self, board: Board) -> bool {
        let moved = |&id: &CargoId| self.cargo(id).shape()?.on(board);
        let holds = |(&(op, pair, paint), results): (&Run, &Results)| {
            let inputs: Vec<_> = pair[..op.inputs()].iter().map(moved).collect::<Option<_>>()?;
            let is_same =
                |(made, id): (Shape, &Option<CargoId>)| id.map_or(made.is_empty(), |id| moved(&id) == Some(made));
            Some(Shape::apply(op, &inputs, paint).ok()?.into_iter().zip(results).all(is_same))
        };
        self.seen.iter().filter_map(Cargo::shape).all(|shape| shape.height() <= board.layers())
            && self.results.iter().all(|run| holds(run) == Some(true))
    }

    fn id(&mut self, cargo: Cargo) -> CargoId {
        self.seen.insert_full(cargo).0 as CargoId
    }

    /// Tells `give` what the node at the end of `link` can give, and by which output, now that `shape` reaches it.
    fn receive(
        &mut self,
        network: &Network,
        link: usize,
        shape: CargoId,
        mut give: impl FnMut(usize, CargoId),
    ) -> Result<(), Flaw> {
        let node = &network.nodes[network.links[link].to];
        let Role::Machine { op, litres, .. } = node.model.role else {
            if node.model.role != Role::Trash {
                give(0, shape);
            }
            return Ok(());
        };
        let (paint, carried) = (self.paint(node), |link| self.carried(network, link).iter());
        let pairs: SmallVec<[[CargoId; 2]; 1]> = match node.inputs[..] {
            _ if litres > 0 && paint.is_none() => SmallVec::new(),
            [_] => [[shape; 2]].into(),
            [Some(first), Some(second)] if first == link => carried(second).map(|&other| [shape, other]).collect(),
            [Some(first), _] if first != link => carried(first).map(|&other| [other, shape]).collect(),
            _ => SmallVec::new(),
        };
        for run in pairs.into_iter().map(|pair| (op, pair, paint)) {
            let results = match self.results.get(&run) {
                Some(&results) => results,
                None if self.results.len() == MAX_RUNS => return Err(Flaw::TooManyShapes),
                None => self.apply(run).map_err(|error| Flaw::Refused(node.model.name, error))?,
            };
            results
                .into_iter()
                .enumerate()
                .for_each(|(output, made)| made.into_iter().for_each(|made| give(output, made)));
        }
        Ok(())
    }

    fn apply(&mut self, run @ (op, pair, paint): Run) -> Result<Results, OpError> {
        let inputs = Vec::from_iter(pair[..op.inputs()].iter().filter_map(|&id| self.cargo(id).shape()).cloned());
        let mut results = [None; 2];
        for (result, shape) in results.iter_mut().zip(Shape::apply(op, &inputs, paint)?) {
            *result = (!shape.is_empty()).then(|| self.id(shape.into()));
        }
        self.results.insert(run, results);
        Ok(results)
    }

    /// The flaw of a machine or a mixer that gets some of what it needs, and not all.
    fn starvation(&self, network: &Network, node: usize) -> Option<Flaw> {
        let node = &network.nodes[node];
        let shapes = || node.inputs.iter().flatten().filter(|&&link| !self.carried(network, link).is_empty()).count();
        let paints = || node.drawn().iter().filter(|&&tank| self.paints[tank].is_some()).count();
        match node.model.role {
            Role::Machine { op, .. } if (1..op.inputs()).contains(&shapes()) => Some(Flaw::Starved(node.model.name)),
            Role::Machine { litres: 1.., .. } if shapes() > paints() => Some(Flaw::NoPaint(node.model.name)),
            Role::Mixer if paints() == 1 => Some(Flaw::NoPaint(node.model.name)),
            _ => None,
        }
    }
}
