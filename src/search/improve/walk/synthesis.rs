//! Looks for a few steps that make a wanted shape from those at hand, by working back from a pattern.

use super::pattern::{Pattern, View, ends, supplied};
use crate::physics::Op;
use crate::portable::Choose;
use crate::recipe::Move;
use crate::search::improve::program::{Program, Slot};
use crate::shape::{Form, Grid, Word};
use fastrand::Rng;

/// The most shapes that the search for one replacement compares with patterns, where a word has up to eight bytes.
const MOST_COMPARISONS: u64 = 300_000;

/// Whether a shape really serves, by the operations themselves.
type Test<'a, W> = &'a dyn Fn(Form<W>) -> bool;

pub(super) struct Synthesis<'a, W> {
    pub grid: &'a Grid<W>,
    /// The new steps are added to it.
    pub program: &'a mut Program<W>,
    /// One for each slot of `program`.
    pub views: &'a mut Vec<View<W>>,
    /// The shapes that the new steps may take.
    pub pool: &'a mut Vec<Slot>,
    /// A step of the old way, which must not come back.
    pub taboo: Move<W>,
    pub rng: &'a mut Rng,
    /// The shapes compared with patterns so far.
    pub work: u64,
}

impl<W: Word> Synthesis<'_, W> {
    /// A shape that passes `test`, for at most `steps` new steps. It tries the ways in a random order.
    pub(super) fn find(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        self.work += self.pool.len() as u64;
        let serves = |&&slot: &&Slot| pattern.admits(self.view(slot)) && test(self.program.form(slot));
        if let Some(&known) = self.pool.iter().find(serves) {
            return Some(known);
        }
        let has_time = self.work * (size_of::<W>().div_ceil(8) as u64) < MOST_COMPARISONS;
        let (steps, first) = (steps.checked_sub(1).filter(|_| has_time)?, self.rng.index(..8));
        let (length, pooled, grid) = (self.program.len(), self.pool.len(), self.grid);
        (first..first + 8).find_map(|way| {
            let found = match way % 8 {
                0 => self.by_single(Op::Rotate, pattern.before_rotate(grid), steps, test),
                1 if (pattern.needed() & grid.west).none() && (pattern.cells() & grid.west).any() => {
                    self.by_single(Op::DestroyHalf, pattern.before_cut(grid, grid.east), steps, test)
                }
                2 => self.by_swap(pattern, steps, test),
                3 if pattern.suits_push(grid) => self.by_single(Op::PinPush, pattern.before_push(grid), steps, test),
                4 => self.on_known_base(pattern, steps, test),
                5 if pattern.suits_generator() => {
                    self.by_single(Op::CrystalGenerator, pattern.before_generator(grid, None), steps, test)
                }
                6 if steps > 0 => self.under_known_top(pattern, steps, test),
                7 if steps > 1 => (0..2).find_map(|_| self.by_seam(pattern, steps, test)),
                _ => None,
            };
            if found.is_none() {
                self.program.truncate(length);
                self.pool.truncate(pooled);
            }
            found
        })
    }

    #[inline]
    fn view(&self, slot: Slot) -> &View<W> {
        &self.views[usize::from(slot)]
    }

    fn find_cheapest(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        (0..=steps).find_map(|steps| self.find(pattern, steps, test))
    }

    fn add(&mut self, op: Op, inputs: [Slot; 2]) -> Option<Slot> {
        let first = self.program.push(self.grid, op, inputs)?;
        self.pool.extend((first..).take(op.outputs()));
        self.views.truncate(first.into());
        let view = |slot| View::of(self.grid, self.program.form(slot));
        self.views.push(view(first));
        self.views.push(if op == Op::Swap { view(first + 1) } else { self.views[usize::from(first)] });
        Some(first)
    }

    /// The test of a step's inputs, from that of its first result.
    fn step_test<'t>(&self, op: Op, test: Test<'t, W>) -> impl Fn(&Grid<W>, Form<W>, Form<W>) -> bool + use<'t, W> {
        let taboo = self.taboo;
        move |grid, a, b| Move { op, inputs: [a, b] } != taboo && test(grid.apply(op, a, b)[0])
    }

    fn random_cells(&mut self) -> W {
        let (grid, rng) = (self.grid, &mut self.rng);
        (0..grid.board.cells() as u32).step_by(32).fold(W::ZERO, |cells, at| cells | W::from_low(rng.u32(..)) << at)
    }

    fn by_single(&mut self, op: Op, source: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        let (grid, passes) = (self.grid, self.step_test(op, test));
        let input = self.find(source, steps, &|form| passes(grid, form, form))?;
        self.add(op, [input; 2])
    }

    fn by_swap(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        let (grid, passes) = (self.grid, self.step_test(Op::Swap, test));
        let halves = [grid.east, grid.west].map(|side| pattern.within(side));
        if halves.iter().any(|half| half.cells().none()) {
            return None;
        }
        let inputs = [grid.east, grid.west].map(|side| pattern.before_cut(grid, side));
        let fits = |side: usize| move |form| halves[side].admits_form(grid, grid.cut(form)[side]);
        // The cheaper side goes first, and the other has the steps that are left.
        let (length, start) = (self.program.len(), self.rng.index(..2));
        let mut tries = (0..=steps / 2).flat_map(|steps| [(start, steps), (1 - start, steps)]);
        let (side, first) =
            tries.find_map(|(side, steps)| Some((side, self.find(inputs[side], steps, &fits(side))?)))?;
        let known = self.program.form(first);
        let test = |form| if side == 0 { passes(grid, known, form) } else { passes(grid, form, known) };
        let second = self.find(inputs[1 - side], steps + length - self.program.len(), &test)?;
        self.add(Op::Swap, if side == 0 { [first, second] } else { [second, first] })
    }

    fn on_known_base(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        self.work += self.pool.len() as u64;
        (0..self.pool.len()).find_map(|index| {
            if !pattern.can_grow_from(self.view(self.pool[index])) {
                return None;
            }
            let letters = pattern.letters(self.grid, self.random_cells());
            let top = pattern.top(self.grid, letters, pattern.shadow(self.view(self.pool[index])));
            self.stack_on(self.pool[index], top, steps, test)
        })
    }

    fn stack_on(&mut self, base: Slot, top: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        let (grid, known, passes) = (self.grid, self.program.form(base), self.step_test(Op::Stack, test));
        self.work += 16;
        let top = top.needed().any().then(|| self.find(top, steps, &|form| passes(grid, known, form)))??;
        self.add(Op::Stack, [base, top])
    }

    fn under_known_top(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        let (grid, passes) = (self.grid, self.step_test(Op::Stack, test));
        let (letters, closed) = pattern.stackable(grid, pattern.letters(grid, self.random_cells()));
        let skips = self.random_cells() & self.random_cells();
        let candidates = if letters.is_empty() { 0 } else { self.pool.len() };
        self.work += 8 * candidates as u64;
        let (last, closed_row) = (ends(grid, letters), grid.row(closed, 0));
        (0..candidates).find_map(|index| {
            let view = self.view(self.pool[index]);
            // In a closed column, the last letter of the top is the last of the result.
            if (view.ends.firm & !last.firm | view.ends.special & !last.special) & closed_row != 0 {
                return None;
            }
            let cells = supplied(grid, letters, closed, view, skips);
            let top = cells.any().then(|| self.pool[index])?;
            let known = self.program.form(top);
            let base = self.find(pattern.base(grid, cells), steps, &|form| passes(grid, form, known))?;
            self.add(Op::Stack, [base, top])
        })
    }

    /// Parts the pattern at a random height in each column, and makes both inputs of the stack.
    fn by_seam(&mut self, pattern: Pattern<W>, steps: usize, test: Test<W>) -> Option<Slot> {
        let grid = self.grid;
        let letters = pattern.letters(grid, self.random_cells());
        let stackable = pattern.stackable(grid, letters).0.filled();
        let cells = grid.at_or_above(stackable & self.random_cells() & self.random_cells()) & stackable;
        let (base, length, pooled) = (pattern.base(grid, cells), self.program.len(), self.pool.len());
        if cells.none() || base.needed().none() {
            return None;
        }
        let base = self.find_cheapest(base, steps - 1, &|form| base.admits_form(grid, form))?;
        let top = pattern.top(grid, letters, pattern.shadow(self.view(base)));
        let found = self.stack_on(base, top, steps + length - self.program.len(), test);
        if found.is_none() {
            self.program.truncate(length);
            self.pool.truncate(pooled);
        }
        found
    }
}
