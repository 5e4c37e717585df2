//! A partial recipe and the steps that can follow it, listed so that no set of steps is reached twice.

use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashSet;

/// The most steps that a partial recipe can have: they must fit the bits of a `u32`.
pub(super) const MOST_STEPS: usize = 31;

/// A shape that has been made.
#[derive(Clone, Copy)]
pub(super) struct Made<W> {
    pub form: Form<W>,
    halves: [Form<W>; 2],
    /// The bit of the step that made it, or 0 for the start shape.
    pub maker: u32,
    /// Whether the steps on it are among the candidates.
    pub is_listed: bool,
}

/// A step whose inputs have been made.
#[derive(Clone, Copy)]
pub(super) struct Candidate<W> {
    pub op: Op,
    pub inputs: [u8; 2],
    /// The bits of the steps that made its inputs.
    pub uses: u32,
    /// What it adds. A single shape stands in both places.
    pub results: [Form<W>; 2],
}

/// Which candidates a step brings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expansion {
    All,
    /// Only the steps that leave no older step unused. Nothing will follow them, so they may repeat each other.
    Last,
    /// None: an ending lists its own.
    Skipped,
}

/// How to undo one step.
struct Taken {
    candidate: usize,
    shapes: usize,
    candidates: usize,
    listed: usize,
    unused: u32,
}

/// A partial recipe. At first it has `SSSS`, and candidates that give `PPPP:SSSS`, `SS--` and `SSSS:SSSS`.
pub(super) struct Frontier<'g, W> {
    pub grid: &'g Grid<W>,
    /// The empty shape is left out: no step makes anything new from it.
    pub shapes: Vec<Made<W>>,
    /// In the order in which they became possible, which is the order in which a recipe must take them.
    pub candidates: Vec<Candidate<W>>,
    /// The bits of the steps whose results no later step uses.
    pub unused: u32,
    taken: Vec<Taken>,
    listed: FxHashSet<[Form<W>; 2]>,
    listed_in_order: Vec<[Form<W>; 2]>,
}

impl<'g, W: Word> Frontier<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>) -> Self {
        let mut frontier = Self {
            grid,
            shapes: Vec::new(),
            candidates: Vec::new(),
            unused: 0,
            taken: Vec::new(),
            listed: FxHashSet::from_iter([[grid.start(); 2]]),
            listed_in_order: Vec::new(),
        };
        frontier.add_shape(grid.start(), 0, Expansion::All);
        frontier
    }

    pub(super) fn depth(&self) -> usize {
        self.taken.len()
    }

    /// The candidates that may be taken next.
    pub(super) fn open(&self) -> std::ops::Range<usize> {
        self.taken.last().map_or(0, |taken| taken.candidate + 1)..self.candidates.len()
    }

    pub(super) fn path(&self) -> impl Iterator<Item = usize> {
        self.taken.iter().map(|taken| taken.candidate)
    }

    pub(super) fn moves(&self) -> Vec<Move<W>> {
        self.path().map(|index| self.as_move(&self.candidates[index])).collect()
    }

    pub(super) fn as_move(&self, candidate: &Candidate<W>) -> Move<W> {
        Move { op: candidate.op, inputs: candidate.inputs.map(|input| self.shapes[usize::from(input)].form) }
    }

    #[inline]
    pub(super) fn has(&self, form: Form<W>) -> bool {
        self.shapes.iter().any(|made| made.form == form)
    }

    /// Takes a step. It `counts_as_used` if it makes a target.
    pub(super) fn take(&mut self, index: usize, counts_as_used: bool, expansion: Expansion) {
        let Candidate { uses, results, .. } = self.candidates[index];
        let maker = 1 << self.taken.len();
        self.taken.push(Taken {
            candidate: index,
            shapes: self.shapes.len(),
            candidates: self.candidates.len(),
            listed: self.listed_in_order.len(),
            unused: self.unused,
        });
        self.unused = self.unused & !uses | if counts_as_used { 0 } else { maker };
        for form in results {
            if !form.is_empty() && !self.has(form) {
                self.add_shape(form, maker, expansion);
            }
        }
    }

    /// Takes back the last step, and gives its number among the candidates.
    pub(super) fn undo(&mut self) -> Option<usize> {
        let taken = self.taken.pop()?;
        self.shapes.truncate(taken.shapes);
        self.candidates.truncate(taken.candidates);
        self.unused = taken.unused;
        for results in self.listed_in_order.drain(taken.listed..) {
            self.listed.remove(&results);
        }
        Some(taken.candidate)
    }

    pub(super) fn add_shape(&mut self, form: Form<W>, maker: u32, expansion: Expansion) {
        let (grid, remember) = (self.grid, expansion == Expansion::All);
        let (new, [east, west]) = (self.shapes.len(), grid.cut(form));
        self.shapes.push(Made { form, halves: [east, west], maker, is_listed: expansion != Expansion::Skipped });
        // The steps that the other input must put to use.
        let owed = match expansion {
            Expansion::All => 0,
            Expansion::Last => self.unused & !maker,
            Expansion::Skipped => return,
        };
        if owed == 0 {
            self.list(Op::Rotate, [new; 2], [grid.rotate(form); 2], remember);
            self.list(Op::PinPush, [new; 2], [grid.pin_push(form); 2], remember);
            self.list(Op::CrystalGenerator, [new; 2], [grid.crystal_generator(form); 2], remember);
            self.list(Op::DestroyHalf, [new; 2], [east; 2], remember);
        }
        for old in 0..=new {
            let other = self.shapes[old];
            if owed & !other.maker != 0 {
                continue;
            }
            self.list(Op::Swap, [new, old], [east.with(other.halves[1]), other.halves[0].with(west)], remember);
            self.list(Op::Stack, [new, old], [grid.stack(form, other.form); 2], remember);
            if old != new {
                self.list(Op::Stack, [old, new], [grid.stack(other.form, form); 2], remember);
            }
        }
    }

    /// Lists a step, unless an earlier one gives all that it adds.
    #[inline]
    fn list(&mut self, op: Op, inputs: [usize; 2], [first, second]: [Form<W>; 2], remember: bool) {
        let results = if first == second || self.has(second) {
            [first; 2]
        } else if self.has(first) {
            [second; 2]
        } else {
            [first.min(second), first.max(second)]
        };
        if self.listed.contains(&results) {
            return;
        }
        if remember {
            for given in [results, [results[0]; 2], [results[1]; 2]] {
                if self.listed.insert(given) {
                    self.listed_in_order.push(given);
                }
            }
        }
        let uses = self.shapes[inputs[0]].maker | self.shapes[inputs[1]].maker;
        self.candidates.push(Candidate { op, inputs: inputs.map(|input| input as u8), uses, results });
    }
}
