//! Shapes that remember how they were made, for `recipe_of` and `trace`.

use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::Charge;
use crate::physics::Op;
use crate::recipe::Step;
use crate::shape::{Board, Colour, Shape};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;

/// A shape, and how it was made: `destroy_half(SSSS)` is `SS--`, with that operation and the input `SSSS`.
pub(crate) struct Derived {
    pub shape: Shape,
    pub(in crate::lang) origin: Origin,
    pub(in crate::lang) inputs: Vec<Rc<Derived>>,
    /// The first name that the user bound it to.
    pub(in crate::lang) name: OnceCell<Rc<str>>,
    /// The longest run of operations behind it.
    depth: usize,
    _charge: Charge,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::lang) enum Origin {
    /// Written as a code, or given by a built-in that is no operation.
    Given,
    /// Made too many operations ago to remember.
    Forgotten,
    Settled,
    Step(Op, Option<Colour>),
}

impl Derived {
    pub(in crate::lang) fn new(shape: Shape, origin: Origin, inputs: &[Rc<Self>]) -> Rc<Self> {
        let remembered = |input: &Rc<Self>| match input.depth < limits::HISTORY_DEPTH {
            true => input.clone(),
            false => Self::new(input.shape.clone(), Origin::Forgotten, &[]),
        };
        let inputs: Vec<_> = inputs.iter().map(remembered).collect();
        let depth = inputs.iter().map(|input| input.depth + 1).max().unwrap_or(0);
        let _charge = Charge::new(size_of::<Self>() + shape.looks().map_or(0, size_of_val));
        Rc::new(Self { shape, origin, inputs, name: OnceCell::new(), depth, _charge })
    }

    /// The same shape on `board`, where it must fit.
    pub(in crate::lang) fn on(self: &Rc<Self>, board: Board) -> Result<Rc<Self>> {
        if self.shape.board() == board {
            return Ok(self.clone());
        }
        let moved = Self::new(fit(&self.shape, board)?, self.origin, &self.inputs);
        self.name.get().inspect(|&name| drop(moved.name.set(name.clone())));
        Ok(moved)
    }

    /// Whether an operation made it. Settling a shape that stands changes nothing.
    pub(in crate::lang) fn has_history(&self) -> bool {
        let mut derived = self;
        while matches!(derived.origin, Origin::Settled) && derived.shape == derived.inputs[0].shape {
            derived = &derived.inputs[0];
        }
        matches!(derived.origin, Origin::Step(..) | Origin::Forgotten)
    }

    /// The operation that made this shape, run again on `board`.
    pub(in crate::lang) fn last_step(&self, board: Board) -> Result<Option<Step>> {
        let Origin::Step(op, colour) = self.origin else { return Ok(None) };
        let inputs = self.inputs.iter().map(|input| fit(&input.shape, board)).collect::<Result<_>>()?;
        let step = Step::run(op, inputs, colour).map_err(ScriptError::new)?;
        if step.outputs.contains(&fit(&self.shape, board)?) {
            return Ok(Some(step));
        }
        Err(ScriptError::new(format!("{} was made on another board, by a step that differs on {board}", self.shape)))
    }
}

pub(in crate::lang) fn fit(shape: &Shape, board: Board) -> Result<Shape> {
    shape.on(board).ok_or_else(|| {
        let help = match shape.board().parts() {
            parts if parts != board.parts() => format!("it needs `set parts {parts}`"),
            _ => format!("it needs `set layers {}` or more", shape.height()),
        };
        ScriptError::new(format!("{shape} does not fit the {board} board")).help(help)
    })
}

impl std::fmt::Debug for Derived {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.shape.fmt(f)
    }
}

impl Drop for Derived {
    /// Frees a long history in a loop, where the default would recurse.
    fn drop(&mut self) {
        let mut pending = std::mem::take(&mut self.inputs);
        while let Some(input) = pending.pop() {
            if let Some(mut made) = Rc::into_inner(input) {
                pending.append(&mut made.inputs);
            }
        }
    }
}
