//! A short recipe of bare structures, packed for hot loops.

use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};

/// The most steps of a program. Its sets of steps are the bits of one number.
pub(super) const MOST_STEPS: usize = 127;

/// A shape of a program. The start shape is 0, and step `i` has its results at `2i + 1` and `2i + 2`.
pub(super) type Slot = u8;

/// A step. One with a single input has it in both places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Instruction {
    pub op: Op,
    pub inputs: [Slot; 2],
}

/// The step that fills `slot`, as a set. It is empty for the start shape.
#[inline]
pub(super) fn maker_bit(slot: Slot) -> u128 {
    1 << slot.div_ceil(2) >> 1
}

/// As `==`, but quicker on a large board, where most shapes differ near the ground.
#[inline]
pub(super) fn is_same<W: Word>(a: Form<W>, b: Form<W>) -> bool {
    a.firm.low() == b.firm.low() && a == b
}

/// Steps in an order in which they run, with all their results.
#[derive(Debug)]
pub(super) struct Program<W> {
    pub steps: Vec<Instruction>,
    pub forms: Vec<Form<W>>,
    /// The shapes that it is for.
    pub outputs: Vec<Slot>,
    /// Set if only their east (0) or their west (1) matters, after a cut.
    pub side: Option<usize>,
}

impl<W: Word> Clone for Program<W> {
    fn clone(&self) -> Self {
        Self { steps: self.steps.clone(), forms: self.forms.clone(), outputs: self.outputs.clone(), side: self.side }
    }

    fn clone_from(&mut self, other: &Self) {
        self.steps.clone_from(&other.steps);
        self.forms.clone_from(&other.forms);
        self.outputs.clone_from(&other.outputs);
        self.side = other.side;
    }
}

impl<W: Word> Program<W> {
    pub(super) fn new(grid: &Grid<W>) -> Self {
        Self { steps: Vec::new(), forms: vec![grid.start()], outputs: Vec::new(), side: None }
    }

    /// `None` if there are too many `moves`, or they do not make all of `targets`.
    pub(super) fn from_moves(grid: &Grid<W>, moves: &[Move<W>], targets: &[Form<W>]) -> Option<Self> {
        let mut program = Self::new(grid);
        for step in moves {
            program.push(grid, step.op, [program.slot_of(step.inputs[0])?, program.slot_of(step.inputs[1])?])?;
        }
        program.outputs = targets.iter().map(|&target| program.slot_of(target)).collect::<Option<_>>()?;
        Some(program)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = Move<W>> {
        self.steps.iter().map(|step| Move { op: step.op, inputs: step.inputs.map(|input| self.form(input)) })
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = Form<W>> {
        self.outputs.iter().map(|&output| self.form(output))
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub(super) fn form(&self, slot: Slot) -> Form<W> {
        self.forms[usize::from(slot)]
    }

    #[inline]
    pub(super) fn results(&self, step: usize) -> [Form<W>; 2] {
        [self.forms[2 * step + 1], self.forms[2 * step + 2]]
    }

    #[inline]
    pub(super) fn slot_of(&self, form: Form<W>) -> Option<Slot> {
        self.forms.iter().position(|&made| is_same(made, form)).map(|slot| slot as Slot)
    }

    /// Takes a step if there is room, and gives the slot of its first result.
    #[inline]
    pub(super) fn push(&mut self, grid: &Grid<W>, op: Op, inputs: [Slot; 2]) -> Option<Slot> {
        (self.len() < MOST_STEPS).then(|| {
            self.steps.push(Instruction { op, inputs });
            self.forms.extend(grid.apply(op, self.form(inputs[0]), self.form(inputs[1])));
            self.forms.len() as Slot - 2
        })
    }

    #[inline]
    pub(super) fn truncate(&mut self, steps: usize) {
        self.steps.truncate(steps);
        self.forms.truncate(2 * steps + 1);
    }

    /// The steps that `slots` depend on, other than through `skipped`.
    #[inline]
    pub(super) fn cone(&self, slots: &[Slot], skipped: Slot) -> u128 {
        let bit = |slot: Slot| if slot == skipped { 0 } else { maker_bit(slot) };
        let mut cone = slots.iter().fold(0, |cone, &slot| cone | bit(slot));
        for (index, step) in self.steps.iter().enumerate().rev() {
            if cone >> index & 1 == 1 {
                cone |= bit(step.inputs[0]) | bit(step.inputs[1]);
            }
        }
        cone
    }

    /// The steps that depend on `slot`.
    #[inline]
    pub(super) fn later_steps(&self, slot: Slot) -> u128 {
        self.steps.iter().enumerate().fold(0, |later, (index, step)| {
            later | u128::from(step.inputs.iter().any(|&input| input == slot || maker_bit(input) & later != 0)) << index
        })
    }

    /// The steps that nothing but `slot` needs.
    #[inline]
    pub(super) fn private_steps(&self, slot: Slot) -> u128 {
        self.cone(&[slot], 0) & !self.cone(&self.outputs, slot)
    }

    /// Each input of each step, then the outputs.
    pub(super) fn uses(&self) -> impl Iterator<Item = Slot> {
        self.steps.iter().flat_map(|step| step.inputs).chain(self.outputs.iter().copied())
    }

    /// Whether `form` would do in place of `output`.
    #[inline]
    pub(super) fn can_stand_for(&self, grid: &Grid<W>, form: Form<W>, output: Slot) -> bool {
        let has_same_half = |side: usize| !form.is_empty() && grid.cut(form)[side] == grid.cut(self.form(output))[side];
        form == self.form(output) || self.side.is_some_and(has_same_half)
    }

    /// Becomes the steps of `source` that its outputs need when `new` stands in for `old`, run anew.
    ///
    /// `new` must not depend on `old`. No shape is made twice.
    pub(super) fn rebuild(&mut self, grid: &Grid<W>, source: &Self, old: Slot, new: Slot) {
        let mut slots = [None; 2 * MOST_STEPS + 1];
        slots[0] = Some(0);
        self.truncate(0);
        self.outputs.clear();
        self.side = source.side;
        for &output in &source.outputs {
            let output = self.copy(grid, source, output, (old, new), &mut slots);
            self.outputs.push(output);
        }
        if (self.cone(&self.outputs, 0).count_ones() as usize) < self.len() {
            self.rebuild(grid, &self.clone(), 0, 0);
        }
    }

    fn copy(
        &mut self,
        grid: &Grid<W>,
        source: &Self,
        slot: Slot,
        (old, new): (Slot, Slot),
        slots: &mut [Option<Slot>],
    ) -> Slot {
        let slot = usize::from(if slot == old { new } else { slot });
        if let Some(copied) = slots[slot] {
            return copied;
        }
        let Instruction { op, inputs: before } = source.steps[(slot - 1) / 2];
        let inputs = before.map(|input| self.copy(grid, source, input, (old, new), slots));
        let results = match (0..2).all(|side| is_same(self.form(inputs[side]), source.form(before[side]))) {
            true => source.results((slot - 1) / 2),
            false => grid.apply(op, self.form(inputs[0]), self.form(inputs[1])),
        };
        let copied = self.slot_of(results[(slot - 1) % 2]).unwrap_or_else(|| {
            self.steps.push(Instruction { op, inputs });
            self.forms.extend(results);
            (self.forms.len() - 2 + (slot - 1) % 2) as Slot
        });
        slots[slot] = Some(copied);
        copied
    }
}
