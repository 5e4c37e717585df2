//! The long search that writes the table. It is the same on every run.
//!
//! Every shape that it comes across is offered to the halves that it has, so work on one recipe improves others.

use super::table::{Halves, KEYS, Key, file, key, pack};
use crate::budget::Deadline;
use crate::craft::{self, Grain, table::HALVES};
use crate::physics::Op;
use crate::recipe::Construction;
use crate::search::improve::program::{Instruction, Program, Slot};
use crate::search::improve::walk::Walk;
use crate::search::steps::SINGLE_OPS;
use crate::search::work::Work;
use crate::shape::{Form, Grid};
use fastrand::Rng;

const UNKNOWN: u8 = u8::MAX;
/// A recipe of this many steps or more is worth a search of its own.
const HARD: u8 = 18;

/// The bytes of `recipes.bin`.
pub(crate) fn generate_half_recipes() -> Vec<u8> {
    generate(&Vec::from_iter(keys()))
}

/// The bytes of a table that has at least `keys`.
pub(super) fn generate(keys: &[Key]) -> Vec<u8> {
    let (grid, mut generator) = (Grid::standard(), Generator::new());
    let mut walk = Walk::new(&grid, 0);
    generator.spread(keys, 11);
    for &key in keys {
        if generator.archive.steps[key] == UNKNOWN {
            generator.seed(key);
            generator.improve(&mut walk, key, 20_000, false);
        }
    }
    for round in 0..12 {
        let mut hard = Vec::from_iter(keys.iter().copied().filter(|&key| generator.archive.steps[key] >= HARD));
        hard.sort_by_key(|&key| generator.archive.steps[key]);
        hard.repeat(2).into_iter().for_each(|key| generator.improve(&mut walk, key, 8000, true));
        if round == 6 {
            generator.is_fresh.fill(true);
        }
        generator.spread(keys, 15);
    }
    file(&generator.archive)
}

struct Archive {
    steps: Vec<u8>,
    bytes: Vec<Box<[u8]>>,
}

impl Halves for Archive {
    #[inline]
    fn steps(&self, key: Key) -> Option<usize> {
        Some(self.steps[key]).filter(|&steps| steps != UNKNOWN).map(usize::from)
    }

    fn bytes(&self, key: Key) -> &[u8] {
        &self.bytes[key]
    }
}

pub(super) fn half(key: Key) -> Form<u32> {
    Form { firm: key as u32, special: key as u32 >> 2 }.map(|plane| (plane & 0x33333) << (key >> 20 << 1))
}

pub(super) fn keys() -> impl Iterator<Item = Key> {
    (0..KEYS).filter(|&key| HALVES.has_east(half(key % (KEYS / 2))))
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

struct Generator {
    archive: Archive,
    /// Whether a recipe has become shorter since it was last built on.
    is_fresh: Vec<bool>,
    rng: Rng,
}

impl Generator {
    fn new() -> Self {
        let archive = Archive { steps: vec![UNKNOWN; KEYS], bytes: vec![Box::default(); KEYS] };
        let mut generator = Self { archive, is_fresh: vec![false; KEYS], rng: Rng::with_seed(0) };
        generator.offer(&Program::new(&Grid::standard()), 0, 0);
        generator
    }

    fn program(&self, key: Key) -> Program<u32> {
        let mut program = Program { side: Some(key >> 20), ..Program::new(&Grid::standard()) };
        program.outputs = vec![self.archive.add(&Grid::standard(), key, &mut program).unwrap()];
        program
    }

    /// Keeps the recipe of `slot`, which has at most `steps`, for each half that has none as short.
    /// Now and then it replaces one of equal length, so that the next round builds on other shapes.
    #[inline]
    fn offer(&mut self, program: &Program<u32>, slot: Slot, steps: usize) {
        let (grid, form) = (Grid::standard(), program.form(slot));
        for (side, half) in grid.cut(form).into_iter().enumerate() {
            let fewest = usize::from(self.archive.steps[key(half, side)]);
            if (steps < fewest || steps == fewest && self.rng.u8(..) == 0) && !form.is_empty() {
                self.keep(program, slot, key(half, side));
            }
        }
    }

    fn keep(&mut self, program: &Program<u32>, slot: Slot, key: Key) {
        let mut recipe = Program::new(&Grid::standard());
        recipe.rebuild(&Grid::standard(), &Program { outputs: vec![slot], ..program.clone() }, 0, 0);
        self.is_fresh[key] |= recipe.len() < usize::from(self.archive.steps[key]);
        (self.archive.steps[key], self.archive.bytes[key]) = (recipe.len() as u8, pack(&recipe).into());
    }

    fn offer_all(&mut self, program: &Program<u32>) {
        distinct(program)
            .into_iter()
            .for_each(|slot| self.offer(program, slot, program.cone(&[slot], 0).count_ones() as usize));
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

    /// Builds on each recipe that is new, the shortest first. Those under `deep` steps get more than one step added.
    fn spread(&mut self, keys: &[Key], deep: u8) {
        for steps in 0..60 {
            for &key in keys {
                if self.archive.steps[key] == steps && std::mem::take(&mut self.is_fresh[key]) {
                    let mut program = self.program(key);
                    let (mut slots, last) = (distinct(&program), program.outputs[0]);
                    let depth = 1 + usize::from(steps < deep) + usize::from(steps < 7);
                    self.extend(&mut program, &mut slots, last, depth);
                    self.mutate(&program);
                }
            }
        }
    }

    /// Gives `key` the recipe by which `craft` builds its half.
    fn seed(&mut self, key: Key) {
        let (grid, targets) = (Grid::standard(), [half(key)]);
        let mut construction = Construction::new(&grid);
        craft::build(&mut construction, targets[0], Grain::Coarse, &Deadline::never()).unwrap();
        if let Some(program) = Program::from_moves(&grid, &construction.moves(&targets), &targets) {
            self.offer_all(&program);
        }
    }

    /// Walks from the recipe for `key`, with one of its shapes perhaps put together anew from other halves.
    fn improve(&mut self, walk: &mut Walk<u32>, key: Key, patience: Work, regrafts: bool) {
        let program = self.program(key);
        let grafted = regrafts.then(|| super::regraft(&self.archive, &program, walk)).flatten();
        walk.start(&grafted.unwrap_or(program));
        walk.run(patience);
        self.offer_all(&walk.best);
        if walk.best.len() == usize::from(self.archive.steps[key]) {
            self.keep(&walk.best, walk.best.outputs[0], key);
            self.is_fresh[key] = true;
        }
    }
}
