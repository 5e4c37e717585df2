//! Ways to get new recipes from those of the archive.
//!
//! Every shape that comes of one is offered to the halves that it has, so work on one recipe improves others.

use super::super::table::{Halves, Key, half, key};
use super::archive::{Archive, Kept};
use crate::budget::Deadline;
use crate::craft::{self, Grain};
use crate::physics::Op;
use crate::portable::Choose;
use crate::recipe::Construction;
use crate::search::improve::chain::Chain;
use crate::search::improve::program::{Instruction, Program, Slot};
use crate::search::steps::SINGLE_OPS;
use crate::search::work::Work;
use crate::shape::Grid;
use fastrand::Rng;

/// One task's work on an archive that does not change meanwhile.
pub(super) struct Variation<'a> {
    archive: &'a Archive,
    rng: Rng,
    /// The half whose recipe is being changed. A longer one for it would only be the same with a detour.
    own: Option<Key>,
    pub found: Vec<(Key, Kept)>,
}

/// Every step that takes `slot`, alone or with one of `others`.
#[inline]
fn steps_on(slot: Slot, others: &[Slot]) -> impl Iterator<Item = Instruction> {
    let pairs = move |&other| [(Op::Stack, [slot, other]), (Op::Stack, [other, slot]), (Op::Swap, [slot, other])];
    let steps = SINGLE_OPS.map(|op| (op, [slot; 2])).into_iter().chain(others.iter().flat_map(pairs));
    steps.map(|(op, inputs)| Instruction { op, inputs })
}

/// The slots of distinct shapes.
fn distinct(program: &Program<u32>) -> Vec<Slot> {
    (0..program.forms.len() as Slot).filter(|&slot| program.slot_of(program.form(slot)) == Some(slot)).collect()
}

/// The recipe by which `craft` builds the half of `key`.
fn constructed(key: Key) -> Program<u32> {
    let (grid, targets) = (Grid::standard(), [half(key)]);
    let mut construction = Construction::new(&grid);
    craft::build(&mut construction, targets[0], Grain::Coarse, &Deadline::never()).expect("every half is built");
    let program = Program::from_moves(&grid, &construction.moves(&targets), &targets).expect("none is so long");
    Program { side: Some(key >> 20), ..program }
}

impl<'a> Variation<'a> {
    pub(super) fn new(archive: &'a Archive, seed: u64) -> Self {
        Self { archive, rng: Rng::with_seed(seed), own: None, found: Vec::new() }
    }

    /// Offers the recipe of `slot`, which has at most `steps`.
    #[inline]
    fn offer(&mut self, program: &Program<u32>, slot: Slot, steps: usize) {
        let (archive, form) = (self.archive, program.form(slot));
        for (side, half) in Grid::standard().cut(form).into_iter().enumerate() {
            let key = key(half, side);
            let is_detour = Some(key) == self.own && archive.steps(key) < Some(steps);
            let has_room = archive.has_room(key, steps) && !is_detour && !form.is_empty();
            if has_room && archive.would_keep(key, &archive.profile(program, slot)) {
                self.found.push((key, Kept::of(archive, program, slot)));
            }
        }
    }

    pub(super) fn offer_all(&mut self, program: &Program<u32>) {
        for slot in distinct(program) {
            self.offer(program, slot, program.cone(&[slot], 0).count_ones() as usize);
        }
    }

    /// Adds up to `depth` steps to a recipe, and changes each of its own.
    pub(super) fn build_on(&mut self, key: Key, rank: usize, depth: usize) {
        let mut program = self.archive.program(key, rank.min(self.archive.recipes[key].len() - 1));
        let (mut slots, last) = (distinct(&program), program.outputs[0]);
        self.own = Some(key);
        self.extend(&mut program, &mut slots, last, depth);
        self.mutate(&program);
    }

    /// Offers each result of up to `depth` more steps, each of which takes a result of the one before.
    fn extend(&mut self, program: &mut Program<u32>, slots: &mut Vec<Slot>, last: Slot, depth: usize) {
        let (length, count) = (program.len(), slots.len());
        for Instruction { op, inputs } in steps_on(last, &slots.clone()) {
            let Some(first) = program.push(&Grid::standard(), op, inputs) else { return };
            slots.extend(
                (first..)
                    .take(op.outputs())
                    .filter(|&slot| depth == 1 || program.slot_of(program.form(slot)) == Some(slot)),
            );
            for index in count..slots.len() {
                self.offer(program, slots[index], length + 1);
                if depth > 1 {
                    self.extend(program, slots, slots[index], depth - 1);
                }
            }
            program.truncate(length);
            slots.truncate(count);
        }
    }

    /// Offers what comes of changing one step, or of giving it an input that has been through one more.
    fn mutate(&mut self, program: &Program<u32>) {
        let (grid, slots, mut changed) = (Grid::standard(), distinct(program), program.clone());
        for (index, step) in program.steps.iter().enumerate() {
            let earlier = &slots[..slots.partition_point(|&slot| usize::from(slot) <= 2 * index)];
            let own = &step.inputs[..step.op.inputs()];
            let replacements = own.iter().flat_map(|&input| steps_on(input, earlier)).map(|step| (None, step));
            let turned = |Instruction { op, inputs: [a, b] }| Instruction { op, inputs: [b, a] };
            let replacements = replacements.flat_map(|(none, step)| {
                [Some((none, step)), (step.op == Op::Swap).then(|| (none, turned(step)))].into_iter().flatten()
            });
            let others = earlier
                .iter()
                .filter(|_| own.len() == 1)
                .map(|&input| (None, Instruction { op: step.op, inputs: [input; 2] }));
            let detours =
                (0..own.len()).flat_map(|input| steps_on(own[input], earlier).map(move |step| (Some(input), step)));
            for (detour, new) in replacements.chain(others).chain(detours) {
                let shift = if detour.is_some() { 2 } else { 0 };
                let moved = |slot: Slot| if usize::from(slot) > 2 * index { slot + shift } else { slot };
                changed.truncate(index);
                let Some(slot) = changed.push(&grid, new.op, new.inputs) else { return };
                if let Some(input) = detour {
                    let mut inputs = step.inputs;
                    inputs[input] = slot + Slot::from(new.op == Op::Swap && self.rng.bool());
                    inputs[1] = inputs[own.len() - 1];
                    changed.push(&grid, step.op, inputs);
                }
                for later in &program.steps[index + 1..] {
                    changed.push(&grid, later.op, later.inputs.map(moved));
                }
                if changed.len() == program.len() + usize::from(shift / 2) {
                    self.offer(&changed, moved(program.outputs[0]), changed.len());
                }
            }
            changed.clone_from(program);
        }
    }

    /// Runs a chain for `key`, with the archive as its table: from one of its recipes, or else from `craft`'s.
    pub(super) fn search(&mut self, key: Key, work: Work) {
        let (grid, kept) = (Grid::standard(), self.archive.recipes[key].len());
        let start = if kept > 0 { self.archive.program(key, self.rng.index(..kept)) } else { constructed(key) };
        let mut chain = Chain::new(&grid, &start, self.rng.u64(..));
        chain.run(Some(self.archive), work);
        self.offer_all(&chain.best);
    }
}
