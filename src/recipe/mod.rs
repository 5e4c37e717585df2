//! Recipes: lists of steps that can be replayed.

mod construction;
mod factory;
mod graph;
mod order;
mod stored;

pub(crate) use construction::{Construction, Item, Move, needed};
pub(crate) use factory::{Factory, Preset};
pub(crate) use graph::{Graph, Port};

use crate::physics::{Op, OpError};
use crate::shape::{Board, Colour, Shape, Word};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One operation, with its inputs and results. It prints as a statement that checks itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Step {
    pub op: Op,
    pub inputs: Vec<Shape>,
    pub colour: Option<Colour>,
    pub outputs: Vec<Shape>,
}

impl Step {
    /// Runs `op` on `inputs`, of which there must be `op.inputs()`.
    pub(crate) fn run(op: Op, inputs: Vec<Shape>, colour: Option<Colour>) -> Result<Self, OpError> {
        let outputs = Shape::apply(op, &inputs, colour)?;
        Ok(Self { op, inputs, colour, outputs })
    }

    /// The same step on another board, if its shapes fit there and it gives the same results.
    pub(crate) fn on(&self, board: Board) -> Option<Self> {
        let step = Self::run(self.op, Shape::all_on(&self.inputs, board)?, self.colour).ok()?;
        (step.outputs == Shape::all_on(&self.outputs, board)?).then_some(step)
    }

    pub(crate) fn from_move<W: Word>(board: Board, step: &Move<W>) -> Result<Self, OpError> {
        let inputs = step.inputs[..step.op.inputs()].iter().map(|&form| Shape::bare(board, form));
        Self::run(step.op, inputs.collect(), None)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let arguments: Vec<_> =
            self.inputs.iter().map(Shape::to_string).chain(self.colour.map(|colour| colour.to_string())).collect();
        write!(f, "{}({}) -> ", self.op.name(), arguments.join(", "))?;
        match &self.outputs[..] {
            [first, second] => write!(f, "({first}, {second})"),
            results => results.iter().try_for_each(|result| result.fmt(f)),
        }
    }
}

/// Why a list of steps is not a recipe. `step` counts from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReplayError {
    #[error("{} is not among this factory's operations", .op.name())]
    Forbidden { step: usize, op: Op },
    #[error("{input} is not a start shape, and no earlier step makes it")]
    NotMade { step: usize, input: Box<Shape> },
    #[error("the step does not give the result that it states")]
    Wrong { step: usize },
    #[error("no step makes {0}")]
    Missing(Box<Shape>),
}

/// Steps that are known to make their targets: the only way to get one is to replay it.
///
/// Each shape is taken from the start shapes, or else from the first step that makes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    factory: Factory,
    goals: Vec<Shape>,
    targets: Vec<Shape>,
    starts: Vec<Shape>,
    graph: Graph<Step>,
    target_ports: Vec<Port>,
}

/// What a replay finds. It only borrows the steps, which on the largest boards take hundreds of megabytes.
struct Links {
    graph: Graph<()>,
    targets: Vec<Shape>,
    target_ports: Vec<Port>,
}

impl Links {
    fn of<'s>(
        factory: &Factory,
        starts: &'s [Shape],
        goals: &[Shape],
        steps: impl IntoIterator<Item = &'s Step, IntoIter: DoubleEndedIterator + Clone>,
    ) -> Result<Self, ReplayError> {
        let mut ports: FxHashMap<&Shape, Port> = starts.iter().zip((0..).map(Port::Start)).collect();
        let find = |ports: &FxHashMap<&Shape, Port>, shapes: &[Shape]| -> Result<Vec<Port>, Box<Shape>> {
            shapes.iter().map(|shape| ports.get(shape).copied().ok_or_else(|| Box::new(shape.clone()))).collect()
        };
        let (mut graph, steps) = (Graph::default(), steps.into_iter());
        for (step, Step { op, inputs, colour, outputs }) in steps.clone().enumerate() {
            if !factory.ops.has(*op) {
                return Err(ReplayError::Forbidden { step, op: *op });
            }
            let feeds = find(&ports, inputs).map_err(|input| ReplayError::NotMade { step, input })?;
            if inputs.len() != op.inputs() || Shape::apply(*op, inputs, *colour).as_ref() != Ok(outputs) {
                return Err(ReplayError::Wrong { step });
            }
            let node = graph.add((), &feeds);
            for (output, shape) in outputs.iter().enumerate() {
                ports.entry(shape).or_insert(Port::Output(node, output));
            }
        }
        let made = starts.iter().chain(steps.flat_map(|step| &step.outputs));
        let mut stand_ins = FxHashMap::default();
        if !goals.iter().all(|goal| ports.contains_key(goal)) {
            stand_ins.extend(made.rev().map(|shape| (factory.accept.canonical(shape), shape)));
        }
        let stand_in = |goal| stand_ins.get(&factory.accept.canonical(goal)).copied().unwrap_or(goal);
        let targets: Vec<_> =
            goals.iter().map(|goal| if ports.contains_key(goal) { goal } else { stand_in(goal) }).cloned().collect();
        let target_ports = find(&ports, &targets).map_err(ReplayError::Missing)?;
        Ok(Self { graph, targets, target_ports })
    }
}

impl Recipe {
    /// Passes if every step is right, and for each of `goals` some shape is made that the factory accepts.
    pub(crate) fn replay(factory: &Factory, goals: &[Shape], steps: Vec<Step>) -> Result<Self, ReplayError> {
        let starts = factory.all_start_shapes();
        let Links { graph, targets, target_ports } = Links::of(factory, &starts, goals, &steps)?;
        let (factory, goals, graph) = (factory.clone(), goals.to_vec(), graph.with_nodes(steps));
        Ok(Self { factory, goals, targets, starts, graph, target_ports })
    }

    pub(crate) fn factory(&self) -> &Factory {
        &self.factory
    }

    /// The shapes that were asked for.
    pub(crate) fn goals(&self) -> &[Shape] {
        &self.goals
    }

    /// The shape that comes out for each goal: itself, or another that the factory accepts for it.
    pub(crate) fn targets(&self) -> &[Shape] {
        &self.targets
    }

    pub(crate) fn steps(&self) -> &[Step] {
        self.graph.nodes()
    }

    pub(crate) fn graph(&self) -> &Graph<Step> {
        &self.graph
    }

    /// Where each target comes from.
    pub(crate) fn target_ports(&self) -> &[Port] {
        &self.target_ports
    }

    /// The ports that give a target or feed a step. Any other is spare: one of a pair that nothing takes.
    pub(crate) fn used_ports(&self) -> FxHashSet<Port> {
        self.graph.iter().flat_map(|(node, _)| self.graph.inputs(node)).chain(&self.target_ports).copied().collect()
    }

    pub(crate) fn shape(&self, port: Port) -> &Shape {
        match port {
            Port::Start(start) => &self.starts[start],
            Port::Output(node, output) => &self.graph[node].outputs[output],
        }
    }
}
