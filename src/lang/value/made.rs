//! Shapes that remember how they were made, for `recipe_of` and `trace`.

use super::memory::Charge;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::physics::Op;
use crate::recipe::Step;
use crate::shape::{Board, Colour, Shape};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// A shape, and how it was made.
pub struct Made {
    pub shape: Shape,
    pub(in crate::lang) origin: Origin,
    pub(in crate::lang) inputs: Vec<Rc<Made>>,
    /// The longest run of operations behind it.
    depth: usize,
    _charge: Charge,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::lang) enum Origin {
    /// Written as a code, or given by a built-in that is no operation.
    Given,
    /// Made too many operations ago to remember.
    Forgotten,
    Settled,
    Step(Op, Option<Colour>),
}

impl Made {
    pub(in crate::lang) fn new(shape: Shape, origin: Origin, inputs: &[Rc<Self>]) -> Rc<Self> {
        let remembered = |input: &Rc<Self>| match input.depth < limits::HISTORY_DEPTH {
            true => input.clone(),
            false => Self::new(input.shape.clone(), Origin::Forgotten, &[]),
        };
        let inputs: Vec<_> = inputs.iter().map(remembered).collect();
        let depth = inputs.iter().map(|input| input.depth + 1).max().unwrap_or(0);
        let _charge = Charge::new(size_of::<Self>() + shape.looks().map_or(0, size_of_val));
        Rc::new(Self { shape, origin, inputs, depth, _charge })
    }

    /// The same shape on `board`, where it must fit.
    pub(in crate::lang) fn on(self: &Rc<Self>, board: Board) -> Result<Rc<Self>> {
        if self.shape.board() == board {
            return Ok(self.clone());
        }
        Ok(Self::new(fit(&self.shape, board)?, self.origin, &self.inputs))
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

    /// The steps behind `targets`, each once and in an order that runs, and the shapes that they start from.
    pub(in crate::lang) fn history(targets: &[Rc<Self>], board: Board) -> Result<(Vec<Step>, Vec<Shape>)> {
        let (mut steps, mut given) = (Vec::new(), Vec::new());
        let (mut visited, mut listed, mut at_hand) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let mut pending: Vec<_> = targets.iter().rev().map(|target| (target, false)).collect();
        while let Some((made, inputs_done)) = pending.pop() {
            match made.origin {
                Origin::Forgotten => {
                    let limit = limits::HISTORY_DEPTH;
                    return Err(ScriptError::past_limit("the shape's history is too long", limit, "operations"));
                }
                Origin::Step(..) if inputs_done => {
                    let step = made.last_step(board)?.filter(|step| listed.insert(step.clone()));
                    at_hand.extend(step.iter().flat_map(|step| step.outputs.clone()));
                    steps.extend(step);
                }
                _ if !visited.insert(Rc::as_ptr(made)) => {}
                Origin::Settled if made.shape == made.inputs[0].shape => pending.push((&made.inputs[0], false)),
                Origin::Step(..) => {
                    pending.push((made, true));
                    pending.extend(made.inputs.iter().rev().map(|input| (input, false)));
                }
                Origin::Given | Origin::Settled => {
                    let shape = fit(&made.shape, board)?;
                    given.extend(at_hand.insert(shape.clone()).then_some(shape));
                }
            }
        }
        Ok((steps, given))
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

impl std::fmt::Debug for Made {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.shape.fmt(f)
    }
}

impl Drop for Made {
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
