//! Puts a shape of the 5 × 4 board together from the table's halves, in one of many ways.

use super::table::{Entry, Halves, Key, key};
use crate::craft::table;
use crate::physics::Op;
use crate::portable::{Choose, fingerprint};
use crate::search::improve::program::{Program, Slot};
use crate::search::improve::step_set::StepSet;
use crate::search::spelling::feet;
use crate::search::work::Work;
use crate::shape::{Form, Grid, Part, Word};
use fastrand::Rng;
use std::ops::Range;

/// How many steps the recipes of two halves are taken to share. Each assembly draws a number.
const SHARED_STEPS: Range<f32> = 3.0..7.0;
/// The most steps by which an assembly misjudges a way on purpose.
const NOISE: f32 = 6.0;
/// How many stacks are weighed for one shape.
const BREADTH: usize = 24;
/// How many changes are tried on a shape that need not be exact.
const RESHAPINGS: usize = 300;
/// The guess for a shape that can be made, but is not joined.
const UNJOINED: f32 = 40.0;
/// From this depth on, a shape that is joined is not taken apart in any other way.
const JOINED_DEPTH: usize = 2;
/// A chain of claws that leads nowhere is given up at this depth.
const DEEPEST: usize = 16;

/// A last step, with its inputs.
type Last<W> = (Op, [Form<W>; 2]);

/// How a shape is finished.
#[derive(Clone, Copy)]
enum Way<W> {
    /// A swap of two halves, and then so many rotations.
    Join(u32),
    Step(Last<W>),
}

pub(super) struct Assembly<'a, W, H> {
    grid: &'a Grid<W>,
    halves: &'a H,
    program: &'a mut Program<W>,
    rng: &'a mut Rng,
    /// The steps of a half's recipe that other halves are expected to share.
    shared: f32,
    /// The most steps by which a way is misjudged on purpose.
    noise: f32,
    pub work: Work,
}

impl<'a, W: Word, H: Halves> Assembly<'a, W, H> {
    pub(super) fn new(grid: &'a Grid<W>, halves: &'a H, program: &'a mut Program<W>, rng: &'a mut Rng) -> Self {
        let shared = SHARED_STEPS.start + rng.f32() * (SHARED_STEPS.end - SHARED_STEPS.start);
        Self { grid, halves, program, noise: rng.f32() * NOISE, rng, shared, work: 0 }
    }

    /// Adds the steps that make `form`.
    pub(super) fn make(&mut self, form: Form<W>, depth: usize) -> Option<Slot> {
        if let Some(slot) = self.program.slot_of(form) {
            return Some(slot);
        }
        match self.choose(form, depth).filter(|_| depth < DEEPEST)? {
            Way::Join(turns) => self.join(form, turns),
            Way::Step((op, [a, b])) => {
                let inputs = [self.make(a, depth + 1)?, self.make(b, depth + 1)?];
                self.program.push(self.grid, op, inputs)
            }
        }
    }

    /// Adds the steps for some shape that has `half` on one `side`: the table's, or a last step on smaller halves.
    pub(super) fn make_half(&mut self, half: Form<W>, side: usize) -> Option<Slot> {
        let (grid, mut ways) = (self.grid, self.stacks(half, BREADTH));
        ways.extend(self.unpushed(half).map(|source| (Op::PinPush, [source; 2])));
        let whole = (self.guess_half(half, side)? + self.rng.f32() * self.noise, Way::Join(0));
        let best = self.cheapest(Some(whole), ways, |assembly, form| assembly.guess_half(form, side));
        let Some(Way::Step((op, [a, b]))) = best else { return Some(self.look_up([key(half, side); 2])?[0]) };
        let mut inputs = self.look_up([a, b].map(|form| key(form, side)))?;
        // What is on the other side can spoil the step.
        if grid.cut(grid.apply(op, self.program.form(inputs[0]), self.program.form(inputs[1]))[0])[side] != half {
            inputs = [self.make(a, JOINED_DEPTH)?, self.make(b, JOINED_DEPTH)?];
        }
        self.program.push(grid, op, inputs)
    }

    /// A shape that `serves` as `form` does, and is likely to be cheaper, or to have a cheaper half on one `side`.
    pub(super) fn reshape(
        &mut self,
        mut form: Form<W>,
        side: Option<usize>,
        serves: impl Fn(Form<W>) -> bool,
    ) -> Form<W> {
        let grid = self.grid;
        let guess = |assembly: &mut Self, form| match side {
            Some(side) => assembly.guess_half(grid.cut(form)[side], side),
            None => assembly.guess(form),
        };
        let mut current = guess(self, form).unwrap_or(UNJOINED);
        // Another shape is worth a try even if it seems a little dearer.
        let mut best = (current + 2.0, form);
        for attempt in 0..RESHAPINGS {
            let changed = self.changed(form, 1 + attempt % 2);
            if changed != form
                && grid.stands(changed)
                && serves(changed)
                && let Some(steps) = guess(self, changed)
                && steps <= current + 3.0 * self.rng.f32() * self.rng.f32()
            {
                (form, current) = (changed, steps);
                let noisy = steps + self.rng.f32();
                best = if noisy < best.0 { (noisy, form) } else { best };
            }
        }
        self.work += RESHAPINGS as Work;
        best.1
    }

    /// `form` with random parts in so many `cells`, which are often neighbours.
    fn changed(&mut self, form: Form<W>, cells: usize) -> Form<W> {
        let mut cell = W::bit(self.rng.u32(..20));
        (0..cells).fold(form, |form, _| {
            cell = [self.grid.clockwise(cell), self.grid.up(cell), W::bit(self.rng.u32(..20))][self.rng.index(..3)];
            form.without(cell).with(Form::of(Part::ALL[self.rng.index(..4)], cell))
        })
    }

    fn join(&mut self, form: Form<W>, turns: u32) -> Option<Slot> {
        let (grid, joined) = (self.grid, self.grid.rotate_by(form, 4 - turns));
        let (op, sides) =
            if joined.only(grid.west).is_empty() { (Op::DestroyHalf, [0, 0]) } else { (Op::Swap, [0, 1]) };
        let halves = self.look_up(sides.map(|side| key(joined, side)))?;
        let joined = self.program.push(grid, op, halves)?;
        (0..turns).try_fold(joined, |slot, _| self.program.push(grid, Op::Rotate, [slot; 2]))
    }

    /// Adds a recipe for each of two halves, which may be the same: the pair that adds about the fewest steps.
    fn look_up(&mut self, keys: [Key; 2]) -> Option<[Slot; 2]> {
        let firsts = self.choices(keys[0]);
        let seconds = if keys[0] == keys[1] { Vec::new() } else { self.choices(keys[1]) };
        let pairs = firsts.iter().flat_map(|first| {
            seconds.iter().chain((keys[0] == keys[1]).then_some(first)).map(move |second| [first, second])
        });
        let weigh = |[a, b]: [&(Entry<'a>, StepSet); 2]| {
            (a.1.union(b.1).size() as f32 + self.rng.f32() * self.noise / 2.0, [a.0, b.0])
        };
        let (_, [first, second]) = pairs.map(weigh).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.work += 40;
        Some([first.add(self.grid, self.program)?, second.add(self.grid, self.program)?])
    }

    /// Each recipe for `key`, with the steps that it would add.
    fn choices(&mut self, key: Key) -> Vec<(Entry<'a>, StepSet)> {
        let length = self.program.len();
        let choice = |entry: Entry<'a>| {
            let fits = entry.add(self.grid, self.program).is_some();
            let marks = (length..self.program.len()).map(|step| self.program.results(step).into_iter().min());
            let steps = marks.fold(StepSet::default(), |steps, result| steps.with(fingerprint(result) as u8));
            self.program.truncate(length);
            self.work += 2 * Work::from(entry.steps);
            fits.then_some((entry, steps))
        };
        self.halves.entries(key).filter_map(choice).collect()
    }

    fn guess_half(&self, form: Form<W>, side: usize) -> Option<f32> {
        self.halves.steps(key(form, side)).map(|steps| (steps as f32 - self.shared).max(steps as f32 / 4.0))
    }

    /// The steps that `form` is likely to add. `None` if it cannot be made.
    fn guess(&mut self, form: Form<W>) -> Option<f32> {
        if self.program.forms.contains(&form) {
            return Some(0.0);
        }
        let unjoined = || table::answer(5, form.map(W::low)).then(|| UNJOINED + form.filled().count() as f32);
        self.best_join(form, 0.0).map(|(steps, _)| steps).or_else(unjoined)
    }

    fn best_join(&mut self, form: Form<W>, noise: f32) -> Option<(f32, Way<W>)> {
        self.work += 8;
        let join = |turns| {
            let joined = self.grid.rotate_by(form, 4 - turns);
            let east = self.guess_half(joined, 0)?;
            let west = if joined.only(self.grid.west).is_empty() { 0.0 } else { self.guess_half(joined, 1)? };
            Some((east + west + 1.0 + turns as f32 + self.rng.f32() * noise, Way::Join(turns)))
        };
        (0..4).filter_map(join).min_by(|a, b| a.0.total_cmp(&b.0))
    }

    fn choose(&mut self, form: Form<W>, depth: usize) -> Option<Way<W>> {
        let join = self.best_join(form, self.noise);
        if join.is_some() && depth >= JOINED_DEPTH {
            return join.map(|(_, way)| way);
        }
        // A shape that is not joined has few ways, and none of them may be missed.
        let (stacks, changes) = if join.is_some() { (1, 4) } else { (1000, 40) };
        let mut ways = self.stacks(form, stacks * BREADTH);
        let claw = || table::claw_source(5, form.map(W::low)).map(|source| source.map(W::from_low));
        let pushed = self.unpushed(form).filter(|&source| self.guess(source).is_some()).or_else(claw);
        let mould = Some(Form { firm: form.solids(), ..form });
        let mould = mould.filter(|&mould| mould != form && self.grid.crystal_generator(mould) == form);
        for (op, source) in [(Op::PinPush, pushed), (Op::CrystalGenerator, mould)] {
            ways.extend(source.map_or(Vec::new(), |source| self.other_sources(op, source, changes * BREADTH)));
        }
        self.cheapest(join, ways, Self::guess)
    }

    fn cheapest(
        &mut self,
        best: Option<(f32, Way<W>)>,
        ways: Vec<Last<W>>,
        guess: impl Fn(&mut Self, Form<W>) -> Option<f32>,
    ) -> Option<Way<W>> {
        let weigh = |(op, [a, b]): Last<W>| {
            let inputs = guess(self, a)? + if a == b { 0.0 } else { guess(self, b)? };
            Some((inputs + 1.0 + self.rng.f32() * self.noise, Way::Step((op, [a, b]))))
        };
        best.into_iter()
            .chain(ways.into_iter().filter_map(weigh))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, way)| way)
    }

    /// Up to `most` random pairs that stack to `form`.
    fn stacks(&mut self, form: Form<W>, most: usize) -> Vec<Last<W>> {
        let (grid, mut bases) = (self.grid, feet(self.grid, form, usize::MAX).unwrap_or_default());
        self.work += (bases.len() / 4 + 3 * bases.len().min(most)) as Work;
        let shuffled = (1..=bases.len()).rev().map(|left| bases.swap_remove(self.rng.index(..left)));
        let pairs = shuffled.map(|base| [form.only(base), grid.settle(form.without(base))]);
        pairs.filter(|&[base, top]| grid.stack(base, top) == form).take(most).map(|pair| (Op::Stack, pair)).collect()
    }

    /// `form` without its ground layer, if a push makes it from that.
    fn unpushed(&self, form: Form<W>) -> Option<Form<W>> {
        Some(form.map(|plane| self.grid.down(plane))).filter(|&source| self.grid.pin_push(source) == form)
    }

    /// `source`, and other shapes for which `op` gives the same, from a random walk that changes a cell or two.
    fn other_sources(&mut self, op: Op, mut source: Form<W>, tries: usize) -> Vec<Last<W>> {
        let (grid, mut found) = (self.grid, vec![(op, [source; 2])]);
        let result = grid.apply(op, source, source);
        for attempt in 0..tries {
            let changed = self.changed(source, 1 + attempt % 2);
            if changed != source && grid.apply(op, changed, changed) == result && table::answer(5, changed.map(W::low))
            {
                source = changed;
                found.push((op, [source; 2]));
            }
        }
        self.work += tries as Work;
        found
    }
}
