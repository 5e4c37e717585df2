//! Which of the user's operations made a shape that was then written as its code.
//!
//! After `destroy_half(SSSS) -> SS--`, the `SS--` of `rotate(SS--)` has no history of its own, but it was made.

use super::{Derived, Origin, Value, fit};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::recipe::Step;
use crate::render::Names;
use crate::shape::{Board, Shape};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// What a shape's history rests on, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Basis {
    /// A step that is forgotten, or that does not hold on this board.
    Unusable,
    /// A shape that nothing had made.
    Assumed,
    StartShapes,
}

/// For each shape, the first step that made it from the start shapes, or failing that from anything.
///
/// A maker rests only on what came before it, so following makers never leads round in a circle.
pub(crate) struct Makers {
    board: Board,
    /// A start shape has no maker, and nor has one that was used before it was made.
    by_shape: FxHashMap<Shape, (Option<Rc<Derived>>, Basis)>,
    seen: FxHashMap<*const Derived, Basis>,
    seen_lists: FxHashSet<*const ()>,
}

/// How some shapes were made.
pub(in crate::lang) struct History {
    /// Each once, and in an order that runs.
    pub steps: Vec<Step>,
    /// The shapes that the steps start from.
    pub given: Vec<Shape>,
    pub names: Names,
}

impl Makers {
    pub(in crate::lang) fn new(board: Board, starts: &[Shape]) -> Self {
        let by_shape = starts.iter().map(|start| (start.clone(), (None, Basis::StartShapes))).collect();
        Self { board, by_shape, seen: FxHashMap::default(), seen_lists: FxHashSet::default() }
    }

    pub(in crate::lang) fn of(&self, shape: &Shape) -> Option<&Rc<Derived>> {
        self.by_shape.get(shape)?.0.as_ref()
    }

    /// A shape that was written as a code has the history of its maker, if it has one.
    pub(in crate::lang) fn history(&self, targets: &[Rc<Derived>]) -> Result<History> {
        let board = self.board;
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
                        names.name_result(step, &fit(&made.shape(), board)?, name);
                    }
                    let step = step.filter(|step| listed.insert(step.clone()));
                    if let Some(step) = &step {
                        names.name_inputs(step, made.inputs().map(|input| input.name.get().cloned()).collect());
                    }
                    at_hand.extend(step.iter().flat_map(|step| step.outputs.clone()));
                    steps.extend(step);
                }
                _ if !visited.insert(Rc::as_ptr(made)) => {}
                Origin::Settled if let Some(input) = made.stood_as() => pending.push((input, false)),
                Origin::Step(..) => {
                    pending.push((made, true));
                    pending.extend(made.inputs().rev().map(|input| (input, false)));
                }
                Origin::Given | Origin::Settled => {
                    let shape = fit(&made.shape(), board)?;
                    if let Some(maker) = self.of(&shape).filter(|_| !at_hand.contains(&shape)) {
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

    /// Learns the history of each shape in `value`.
    pub(in crate::lang) fn learn_from(&mut self, value: &Value) {
        match value {
            Value::Shape(made) if made.has_history() => self.learn(made),
            Value::List(list) | Value::Pair(list) if self.seen_lists.insert(list.address()) => {
                list.read().iter().for_each(|item| self.learn_from(item))
            }
            Value::Map(map) | Value::Set(map) if self.seen_lists.insert(map.address()) => {
                map.read().iter().flat_map(<[_; 2]>::from).for_each(|item| self.learn_from(item))
            }
            _ => {}
        }
    }

    /// A history is too long for recursion, so each shape waits on a stack until its inputs are known.
    pub(in crate::lang) fn learn(&mut self, shape: &Rc<Derived>) {
        let mut waiting = vec![shape];
        while let Some(&made) = waiting.last() {
            match made.inputs().find(|input| !self.seen.contains_key(&Rc::as_ptr(input))) {
                Some(input) => waiting.push(input),
                None => {
                    let basis = self.seen.get(&Rc::as_ptr(made)).copied().unwrap_or_else(|| self.add(made));
                    self.seen.insert(Rc::as_ptr(made), basis);
                    waiting.pop();
                }
            }
        }
    }

    fn add(&mut self, made: &Rc<Derived>) -> Basis {
        let Ok(shape) = fit(&made.shape(), self.board) else { return Basis::Unusable };
        let inputs = made.inputs().map(|input| self.seen[&Rc::as_ptr(input)]).min().unwrap_or(Basis::Unusable);
        match made.origin {
            Origin::Forgotten => Basis::Unusable,
            Origin::Settled if made.stood_as().is_some() => inputs,
            Origin::Given | Origin::Settled => self.by_shape.entry(shape).or_insert((None, Basis::Assumed)).1,
            Origin::Step(..) if inputs == Basis::Unusable || made.last_step(self.board).is_err() => Basis::Unusable,
            Origin::Step(..) => {
                if self.by_shape.get(&shape).is_none_or(|&(_, known)| known < inputs) {
                    self.by_shape.insert(shape, (Some(made.clone()), inputs));
                }
                inputs
            }
        }
    }
}
