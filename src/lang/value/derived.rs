//! Shapes that remember how they were made, for `recipe_of` and `trace`.

use super::Makers;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::Charge;
use crate::physics::Op;
use crate::recipe::Step;
use crate::render::Names;
use crate::shape::{Board, Colour, Shape};
use rustc_hash::FxHashSet;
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

/// How some shapes were made.
pub(in crate::lang) struct History {
    /// Each once, and in an order that runs.
    pub steps: Vec<Step>,
    /// The shapes that the steps start from.
    pub given: Vec<Shape>,
    pub names: Names,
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

    /// A shape that was written as a code has the history of its maker, if it has one.
    pub(in crate::lang) fn history(targets: &[Rc<Self>], makers: &Makers, board: Board) -> Result<History> {
        let (mut steps, mut given, mut names) = (Vec::new(), Vec::new(), Names::default());
        let (mut visited, mut listed, mut at_hand) = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
        let mut pending: Vec<_> = targets.iter().rev().map(|target| (target, false)).collect();
        while let Some((made, inputs_done)) = pending.pop() {
            match made.origin {
                Origin::Forgotten => {
                    let limit = limits::HISTORY_DEPTH;
                    return Err(ScriptError::past_limit("the shape's history is too long", limit, "operations"));
                }
                Origin::Step(..) if inputs_done => {
                    let step = made.last_step(board)?;
                    if let (Some(step), Some(name)) = (&step, made.name.get()) {
                        names.name_result(step, &fit(&made.shape, board)?, name);
                    }
                    let step = step.filter(|step| listed.insert(step.clone()));
                    if let Some(step) = &step {
                        names.name_inputs(step, made.inputs.iter().map(|input| input.name.get().cloned()).collect());
                    }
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
                    if let Some(maker) = makers.of(&shape).filter(|_| !at_hand.contains(&shape)) {
                        pending.push((maker, false));
                    } else if at_hand.insert(shape.clone()) {
                        made.name.get().inspect(|name| names.name_start(&shape, name));
                        given.push(shape);
                    }
                }
            }
        }
        Ok(History { steps, given, names })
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
