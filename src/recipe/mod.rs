//! Recipes: lists of steps that can be replayed.

mod factory;
mod plan;

pub use factory::Factory;
pub use plan::{Item, Move, Origin, Plan, needed};

use crate::physics::{Op, OpError};
use crate::shape::{Board, Colour, Shape, Word};
use rustc_hash::FxHashSet;
use std::fmt;

/// One operation, with its inputs and results. It prints as a statement that checks itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub op: Op,
    pub inputs: Vec<Shape>,
    pub colour: Option<Colour>,
    pub outputs: Vec<Shape>,
}

impl Step {
    /// Runs `op` on `inputs`, of which there must be `op.inputs()`.
    pub fn run(op: Op, inputs: Vec<Shape>, colour: Option<Colour>) -> Result<Self, OpError> {
        let outputs = Shape::apply(op, &inputs, colour)?;
        Ok(Self { op, inputs, colour, outputs })
    }

    pub fn from_move<W: Word>(board: Board, step: &Move<W>) -> Result<Self, OpError> {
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
pub enum ReplayError {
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    factory: Factory,
    targets: Vec<Shape>,
    steps: Vec<Step>,
}

impl Recipe {
    pub fn replay(factory: &Factory, targets: &[Shape], steps: Vec<Step>) -> Result<Self, ReplayError> {
        let starts = [factory.start_shapes(false), factory.start_shapes(true)].concat();
        let mut made: FxHashSet<&Shape> = starts.iter().collect();
        for (step, Step { op, inputs, colour, outputs }) in steps.iter().enumerate() {
            if !factory.ops.has(*op) {
                return Err(ReplayError::Forbidden { step, op: *op });
            }
            if let Some(input) = inputs.iter().find(|input| !made.contains(input)) {
                return Err(ReplayError::NotMade { step, input: Box::new(input.clone()) });
            }
            if inputs.len() != op.inputs() || Shape::apply(*op, inputs, *colour).as_ref() != Ok(outputs) {
                return Err(ReplayError::Wrong { step });
            }
            made.extend(outputs);
        }
        if let Some(target) = targets.iter().find(|target| !made.contains(target)) {
            return Err(ReplayError::Missing(Box::new(target.clone())));
        }
        Ok(Self { factory: factory.clone(), targets: targets.to_vec(), steps })
    }

    pub fn factory(&self) -> &Factory {
        &self.factory
    }

    pub fn targets(&self) -> &[Shape] {
        &self.targets
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}
