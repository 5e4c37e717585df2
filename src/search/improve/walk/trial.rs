//! Tries shapes in place of one of a program's, by running the steps that depend on it.

use super::pattern::Pattern;
use crate::search::improve::program::{Program, Slot, is_same};
use crate::search::work::Work;
use crate::shape::{Form, Grid, Word};
use std::cell::{Cell, RefCell};

/// The work after which every new shape fails, where a word has up to eight bytes. It keeps one replacement brief.
const MOST_WORK: Work = 30_000;

pub(in crate::search::improve) struct Trial<'a, W> {
    grid: &'a Grid<W>,
    program: &'a Program<W>,
    slot: Slot,
    /// The steps that depend on `slot`.
    pub later: u128,
    /// One for each slot, or none. A trial ends at the first shape that misses its own, as nearly all such fail.
    patterns: &'a [Pattern<W>],
    /// The shape in each slot, then those that have failed. The search comes to the same few again and again.
    forms: RefCell<&'a mut Vec<Form<W>>>,
    work: Cell<Work>,
}

impl<'a, W: Word> Trial<'a, W> {
    /// `forms` is only room to work in.
    pub(in crate::search::improve) fn new(
        grid: &'a Grid<W>,
        program: &'a Program<W>,
        slot: Slot,
        forms: &'a mut Vec<Form<W>>,
    ) -> Self {
        forms.clone_from(&program.forms);
        let (later, patterns) = (program.later_steps(slot), &[]);
        Self { grid, program, slot, later, patterns, forms: RefCell::new(forms), work: Cell::new(0) }
    }

    pub(super) fn steered_by(self, patterns: &'a [Pattern<W>]) -> Self {
        Self { patterns, ..self }
    }

    pub(in crate::search::improve) fn work(&self) -> Work {
        self.work.get()
    }

    pub(in crate::search::improve) fn passes(&self, form: Form<W>) -> bool {
        let (Self { grid, program, .. }, mut forms, mut later) = (self, self.forms.borrow_mut(), self.later);
        if form == program.form(self.slot) {
            return true;
        }
        let is_spent = self.work() * size_of::<W>().div_ceil(8) as Work > MOST_WORK;
        let fits = |slot: usize, form| self.patterns.get(slot).is_none_or(|pattern| pattern.admits_form(grid, form));
        if is_spent
            || !fits(self.slot.into(), form)
            || forms[program.forms.len()..].iter().rev().take(32).any(|&failed| is_same(failed, form))
        {
            return false;
        }
        // On the largest boards the physics slows down more than the rest of a walk does.
        self.work.set(self.work() + Work::from(later.count_ones()) * size_of::<W>().div_ceil(32) as Work);
        forms[usize::from(self.slot)] = form;
        while later != 0 {
            let index = later.trailing_zeros() as usize;
            let (step, result) = (program.steps[index], 2 * index + 1);
            let inputs = step.inputs.map(|input| forms[usize::from(input)]);
            let is_unchanged = (0..2).all(|side| is_same(inputs[side], program.form(step.inputs[side])));
            [forms[result], forms[result + 1]] = match is_unchanged {
                true => [program.forms[result], program.forms[result + 1]],
                false => grid.apply(step.op, inputs[0], inputs[1]),
            };
            if !is_unchanged && !(result..result + step.op.outputs()).all(|slot| fits(slot, forms[slot])) {
                break;
            }
            later &= later - 1;
        }
        let passes = later == 0
            && program.outputs.iter().all(|&output| program.can_stand_for(grid, forms[usize::from(output)], output));
        forms.extend((!passes).then_some(form));
        passes
    }
}
