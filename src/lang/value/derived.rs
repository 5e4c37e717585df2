//! Shapes that remember how they were made, for `recipe_of` and `trace`.

use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::{Charge, OVERHEAD};
use crate::physics::Op;
use crate::recipe::Step;
use crate::shape::{AnyGrid, Board, Colour, Form, Shape};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;
use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

/// A shape, and how it was made: `destroy_half(SSSS)` is `SS--`, with that operation and the input `SSSS`.
pub(crate) struct Derived {
    pub(in crate::lang) compact: Compact,
    pub(in crate::lang) origin: Origin,
    inputs: Inputs,
    /// The first name that the user bound it to.
    pub(in crate::lang) name: OnceCell<Rc<str>>,
    /// The longest run of operations behind it.
    depth: u32,
    _charge: Charge,
}

pub(in crate::lang) type Inputs = [Option<Rc<Derived>>; 2];

/// A shape in two words. A `Shape` has room for the largest board.
#[derive(Clone)]
pub(in crate::lang) enum Compact {
    /// In short notation, on a board of up to 32 cells.
    Small(Board, Form<u32>),
    Large(Rc<Shape>),
}

impl From<Shape> for Compact {
    #[inline]
    fn from(shape: Shape) -> Self {
        let is_small = !shape.is_in_game_notation() && shape.board().cells() <= 32;
        if is_small { Self::Small(shape.board(), shape.form()) } else { Self::Large(Rc::new(shape)) }
    }
}

impl Compact {
    #[inline]
    fn shape(&self) -> Cow<'_, Shape> {
        match self {
            Self::Small(board, form) => Cow::Owned(Shape::bare(*board, *form)),
            Self::Large(shape) => Cow::Borrowed(shape),
        }
    }

    /// The one or two results of `op`, which ignores `b` if it has one input. Both are on one board.
    #[inline(always)]
    pub(in crate::lang) fn apply(op: Op, a: &Self, b: &Self, colour: Option<Colour>) -> Result<(Self, Option<Self>)> {
        if let (&Self::Small(board, a), &Self::Small(_, b), None) = (a, b, colour)
            && let AnyGrid::Small(grid) = AnyGrid::of(board)
            && op.suits_width(grid.parts)
        {
            let [first, second] = grid.apply(op, a, b).map(|form| Self::Small(board, form));
            return Ok((first, (op.outputs() == 2).then_some(second)));
        }
        let (first, second) = Shape::results(op, &a.shape(), &b.shape(), colour).map_err(ScriptError::new)?;
        Ok((first.into(), second.map(Self::from)))
    }

    /// Whether the two have the same parts, whatever the heights of their boards.
    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let is_alike = |a: &Shape, b: &Shape| match a.board() == b.board() {
            _ if a.is_empty() && b.is_empty() => a.board().parts() == b.board().parts(),
            true => a == b,
            false => a.on(b.board()).as_ref() == Some(b),
        };
        match (self, other) {
            (Self::Small(a_board, a), Self::Small(b_board, b)) => a == b && a_board.parts() == b_board.parts(),
            _ => is_alike(&self.shape(), &other.shape()),
        }
    }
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
    #[inline]
    pub(in crate::lang) fn new(compact: Compact, origin: Origin, mut inputs: Inputs) -> Rc<Self> {
        let mut depth = 0;
        for input in inputs.iter_mut().flatten() {
            if input.depth as usize >= limits::HISTORY_DEPTH {
                *input = input.forgotten();
            }
            depth = depth.max(input.depth + 1);
        }
        let apart = match &compact {
            Compact::Small(..) => 0,
            Compact::Large(shape) => size_of::<Shape>() + shape.looks().map_or(0, size_of_val),
        };
        Rc::new(Self { compact, origin, inputs, name: OnceCell::new(), depth, _charge: Charge::new(OVERHEAD + apart) })
    }

    #[inline]
    pub(in crate::lang) fn given(compact: Compact) -> Rc<Self> {
        Self::new(compact, Origin::Given, Inputs::default())
    }

    #[cold]
    fn forgotten(&self) -> Rc<Self> {
        Self::new(self.compact.clone(), Origin::Forgotten, Inputs::default())
    }

    #[inline]
    pub(crate) fn shape(&self) -> Cow<'_, Shape> {
        self.compact.shape()
    }

    #[inline]
    pub(in crate::lang) fn board(&self) -> Board {
        match &self.compact {
            Compact::Small(board, _) => *board,
            Compact::Large(shape) => shape.board(),
        }
    }

    pub(in crate::lang) fn inputs(&self) -> impl DoubleEndedIterator<Item = &Rc<Self>> {
        self.inputs.iter().flatten()
    }

    /// The shape that was settled to give this one, if that changed nothing.
    pub(in crate::lang) fn stood_as(&self) -> Option<&Rc<Self>> {
        self.inputs().find(|input| matches!(self.origin, Origin::Settled) && input.shape() == self.shape())
    }

    /// The same shape on `board`, where it must fit.
    #[inline]
    pub(in crate::lang) fn on(self: &Rc<Self>, board: Board) -> Result<Rc<Self>> {
        if self.board() == board { Ok(self.clone()) } else { self.moved(board) }
    }

    #[cold]
    fn moved(&self, board: Board) -> Result<Rc<Self>> {
        let moved = Self::new(fit(&self.shape(), board)?.into(), self.origin, self.inputs.clone());
        self.name.get().inspect(|&name| drop(moved.name.set(name.clone())));
        Ok(moved)
    }

    /// Whether an operation made it. Settling a shape that stands changes nothing.
    pub(in crate::lang) fn has_history(&self) -> bool {
        let mut derived = self;
        while let Some(input) = derived.stood_as() {
            derived = input;
        }
        matches!(derived.origin, Origin::Step(..) | Origin::Forgotten)
    }

    /// The operation that made this shape, run again on `board`.
    pub(in crate::lang) fn last_step(&self, board: Board) -> Result<Option<Step>> {
        let Origin::Step(op, colour) = self.origin else { return Ok(None) };
        let inputs = self.inputs().map(|input| fit(&input.shape(), board)).collect::<Result<_>>()?;
        let step = Step::run(op, inputs, colour).map_err(ScriptError::new)?;
        if step.outputs.contains(&fit(&self.shape(), board)?) {
            return Ok(Some(step));
        }
        Err(ScriptError::new(format!("{} was made on another board, by a step that differs on {board}", self.shape())))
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
        self.shape().fmt(f)
    }
}

impl Drop for Derived {
    /// Frees a long history in a loop, where the default would recurse.
    #[inline]
    fn drop(&mut self) {
        let is_last = |input: &Rc<Self>| input.depth > 0 && Rc::strong_count(input) <= 2;
        if self.depth > 16 && self.inputs().any(is_last) {
            self.free_history();
        }
    }
}

impl Derived {
    fn free_history(&mut self) {
        let mut pending: SmallVec<[_; 8]> = self.inputs.iter_mut().filter_map(Option::take).collect();
        while let Some(mut input) = pending.pop() {
            if let Some(made) = Rc::get_mut(&mut input) {
                pending.extend(made.inputs.iter_mut().filter_map(Option::take));
            }
        }
    }
}
