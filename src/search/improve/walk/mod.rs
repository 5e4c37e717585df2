//! A random walk among recipes, which tears out a few steps at a time and finds others that serve as well.

mod pattern;
mod synthesis;
mod trial;

use super::program::{Instruction, Program, Slot, maker_bit};
use crate::physics::Op;
use crate::portable::Choose;
use crate::recipe::Move;
use crate::search::work::Work;
use crate::shape::{Form, Grid, Word};
use fastrand::Rng;
use pattern::{Pattern, View};
use synthesis::Synthesis;
pub(super) use trial::Trial;

/// The work without a gain after which a brief walk ends.
pub(super) const SHORT_PATIENCE: Work = 2500;
/// The chance that a replacement may take one step more.
const CLIMB: f32 = 0.15;
/// The chances that at least two, three and four steps are torn out.
const LARGER_TEARS: [f32; 3] = [0.45, 0.07, 0.008];

/// A walk. What it does depends on its seed alone.
///
/// Say that a recipe stacks `SS--` on `SSSS`, and then cuts off the west. What the stack gives need only be right in the
/// east, so `SSSS:SSSS` would serve. If the recipe has that already, a step is saved.
pub(super) struct Walk<'g, W> {
    pub grid: &'g Grid<W>,
    pub rng: Rng,
    current: Program<W>,
    /// The last of the shortest programs since the start.
    pub best: Program<W>,
    spare: Program<W>,
    /// For each slot of `current`, its shape and what the steps that take it ask of it.
    views: Vec<View<W>>,
    patterns: Vec<Pattern<W>>,
    /// The slots that a step takes or that are outputs, but for the start shape.
    used: Vec<Slot>,
    pool: Vec<Slot>,
    values: Vec<Form<W>>,
    pub work: Work,
    /// The work at the start, or when `best` last got shorter.
    last_gain: Work,
}

impl<'g, W: Word> Walk<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>, seed: u64) -> Self {
        let [current, best, spare] = std::array::from_fn(|_| Program::new(grid));
        let (views, patterns, used, pool, values) = Default::default();
        let rng = Rng::with_seed(seed);
        Self { grid, rng, current, best, spare, views, patterns, used, pool, values, work: 0, last_gain: 0 }
    }

    pub(super) fn start(&mut self, program: &Program<W>) {
        self.current.rebuild(self.grid, program, 0, 0);
        self.best.clone_from(&self.current);
        self.analyse();
        self.last_gain = self.work;
    }

    pub(super) fn has_started(&self) -> bool {
        !self.best.outputs.is_empty()
    }

    /// Goes on until `patience` work has brought no shorter program.
    pub(super) fn run(&mut self, patience: Work) {
        while self.step(patience) {}
    }

    /// Tries one replacement. False if `patience` has run out instead.
    pub(super) fn step(&mut self, patience: Work) -> bool {
        if self.work >= self.last_gain + patience || self.used.is_empty() {
            return false;
        }
        self.wander(if self.current.len() < self.best.len() + 2 { CLIMB } else { 0.0 });
        true
    }

    /// Tries one replacement, which by the chance `climb` may take one step more.
    pub(super) fn wander(&mut self, climb: f32) {
        let climbs = climb > 0.0 && self.rng.f32() < climb;
        if self.rewrite(usize::from(climbs)) && self.current.len() <= self.best.len() {
            if self.current.len() < self.best.len() {
                self.last_gain = self.work;
            }
            self.best.clone_from(&self.current);
        }
    }

    /// Works out what each shape is for, from the outputs back.
    fn analyse(&mut self) {
        let Self { grid, current, views, patterns, used, .. } = self;
        views.clear();
        views.push(View::of(grid, current.forms[0]));
        for results in current.forms[1..].chunks(2) {
            let first = View::of(grid, results[0]);
            views.extend([first, if results[1] == results[0] { first } else { View::of(grid, results[1]) }]);
        }
        patterns.clear();
        patterns.resize(views.len(), Pattern::default());
        let sides = [grid.east, grid.west];
        for &output in &current.outputs {
            let form = current.form(output);
            let exact = Pattern::exactly(grid, &View::of(grid, current.side.map_or(form, |side| grid.cut(form)[side])));
            let asked = current.side.map_or(exact, |side| exact.before_cut(grid, sides[side]));
            patterns[usize::from(output)].join(grid, asked, &views[usize::from(output)]);
        }
        for (index, &Instruction { op, inputs }) in current.steps.iter().enumerate().rev() {
            let ([a, b], result) = (inputs.map(usize::from), 2 * index + 1);
            let [first, second] = [patterns[result], patterns[result + 1]];
            let mut ask = |input: usize, pattern| patterns[input].join(grid, pattern, &views[input]);
            match op {
                Op::Rotate => ask(a, first.before_rotate(grid)),
                Op::DestroyHalf => ask(a, first.before_cut(grid, grid.east)),
                Op::PinPush => ask(a, first.before_push(grid).before_shattering()),
                Op::CrystalGenerator => ask(a, first.before_generator(grid, Some(&views[a]))),
                Op::Swap => {
                    for (input, pattern, side) in [(a, first, 0), (b, first, 1), (b, second, 0), (a, second, 1)] {
                        ask(input, pattern.before_cut(grid, sides[side]));
                    }
                }
                _ => {
                    let (letters, shadow) = (first.letters_of(grid, &views[result]), first.shadow(&views[a]));
                    ask(a, first.base(grid, letters.filled() & !shadow));
                    ask(b, first.top(grid, letters, shadow));
                }
            }
        }
        used.clear();
        used.extend(current.uses().filter(|&slot| slot > 0));
        used.sort_unstable();
        used.dedup();
        self.work += 8 * current.len() as Work;
    }

    /// Picks up to `most` steps that only `slot` needs, from its own step back. Gives them, and the last one picked.
    fn tear(&mut self, slot: Slot, most: usize) -> (u128, usize) {
        let (program, own) = (&self.current, usize::from(slot - 1) / 2);
        let private = program.private_steps(slot);
        let (mut torn, mut last, mut open) = (0_u128, own, private & maker_bit(slot));
        while open != 0 && (torn.count_ones() as usize) < most {
            let skipped = self.rng.u32(..open.count_ones());
            last = (0..skipped).fold(open, |rest, _| rest & (rest - 1)).trailing_zeros() as usize;
            torn |= 1 << last;
            let [a, b] = program.steps[last].inputs;
            open = (open | maker_bit(a) | maker_bit(b)) & private & !torn;
        }
        (torn, last)
    }

    /// Tries to replace one shape by another that serves, for at most `extra` more steps.
    fn rewrite(&mut self, extra: usize) -> bool {
        let (grid, length) = (self.grid, self.current.len());
        let (old, draw) = (self.used[self.rng.index(..self.used.len())], self.rng.f32());
        let most = 1 + LARGER_TEARS.iter().filter(|&&chance| draw < chance).count();
        let (torn, last) = self.tear(old, most);

        let Self { current, spare, views, pool, values, rng, .. } = self;
        let trial = Trial::new(grid, current, old, values).steered_by(&self.patterns);
        pool.clear();
        pool.push(0);
        for (index, step) in current.steps.iter().enumerate() {
            if (trial.later | torn) >> index & 1 == 0 {
                let slots = (2 * index + 1..).take(step.op.outputs()).filter(|&slot| slot != usize::from(old));
                pool.extend(slots.map(|slot| slot as Slot));
            }
        }
        let turn = rng.index(..pool.len());
        pool.rotate_left(turn);

        spare.clone_from(current);
        let taboo =
            Move { op: current.steps[last].op, inputs: current.steps[last].inputs.map(|input| current.form(input)) };
        let mut synthesis = Synthesis { grid, program: spare, views, pool, taboo, rng, work: 0 };
        let steps = torn.count_ones() as usize + extra;
        let found = (steps.saturating_sub(1)..=steps)
            .find_map(|steps| synthesis.find(self.patterns[usize::from(old)], steps, &|form| trial.passes(form)));
        self.work += synthesis.work / 16 + trial.work() + length as Work;
        let Some(new) = found else { return false };
        self.current.rebuild(grid, &self.spare, old, new);
        self.analyse();
        true
    }
}
