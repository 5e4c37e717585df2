//! A random walk among recipes for the same targets, which replaces one shape at a time by another that serves.

use super::spelling::{differences, spell};
use super::steps::{makes, steps_on};
use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::{Move, needed};
use crate::shape::{Form, Grid, Word};
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// The most replacements that one stride tries.
const TRIES: usize = 6;
/// The most shapes that one stride pairs a shape with.
const PARTNERS: usize = 48;

/// A shape that the recipe uses.
struct Use<W> {
    form: Form<W>,
    spelling: Form<W>,
    /// The columns that reach a target.
    columns: W,
}

struct Walker<'a, W> {
    grid: &'a Grid<W>,
    targets: &'a [Form<W>],
    recipe: Vec<Move<W>>,
    /// All that the recipe makes, and the start shape.
    shapes: Vec<Form<W>>,
    uses: Vec<Use<W>>,
    random: Rng,
    work: u64,
}

/// Walks from `recipe` for about `effort`, and gives the last of the shortest recipes on the way.
pub fn rewire<W: Word>(
    grid: &Grid<W>,
    targets: &[Form<W>],
    recipe: &[Move<W>],
    effort: u64,
    seed: u64,
    deadline: &Deadline,
) -> Vec<Move<W>> {
    let (shapes, uses) = Default::default();
    let mut walker = Walker { grid, targets, recipe: Vec::new(), shapes, uses, random: Rng::with_seed(seed), work: 0 };
    walker.adopt(recipe.to_vec());
    let mut best = recipe.to_vec();

    while walker.work < effort && !deadline.has_passed() {
        // Now and then it goes uphill, to leave a dead end.
        let climbs = walker.recipe.len() < best.len() + 2 && walker.random.usize(..16) == 0;
        if let Some(next) = walker.stride(walker.recipe.len() + usize::from(climbs)) {
            if next.len() <= best.len() {
                best.clone_from(&next);
            }
            walker.adopt(next);
        }
    }
    best
}

impl<W: Word> Walker<'_, W> {
    fn adopt(&mut self, recipe: Vec<Move<W>>) {
        let grid = self.grid;
        let mut columns: FxHashMap<_, _> = self.targets.iter().map(|&target| (target, grid.all)).collect();
        self.shapes = vec![grid.start()];
        for step in recipe.iter().rev() {
            let results = step.results(grid);
            self.shapes.extend(&results[..step.op.outputs()]);
            let [first, second] = results.map(|form| columns.get(&form).copied().unwrap_or(W::ZERO));
            let passed = match step.op {
                Op::Rotate => [grid.anticlockwise(first); 2],
                Op::DestroyHalf => [first & grid.east; 2],
                Op::Swap => [first & grid.east | second & grid.west, second & grid.east | first & grid.west],
                _ => [first; 2],
            };
            step.inputs.into_iter().zip(passed).for_each(|(input, cells)| *columns.entry(input).or_default() |= cells);
        }
        let used = self.shapes[1..].iter().filter_map(|&form| Some((form, *columns.get(&form)?)));
        self.uses = used.map(|(form, columns)| Use { form, spelling: spell(grid, form), columns }).collect();
        self.work += 2 * recipe.len() as u64;
        self.recipe = recipe;
    }

    /// Another recipe of at most `longest` steps, in which up to two new steps stand in for some shape.
    fn stride(&mut self, longest: usize) -> Option<Vec<Move<W>>> {
        let (grid, count) = (self.grid, self.shapes.len());
        let [mut form, other] = [(); 2].map(|()| self.shapes[self.random.usize(..count)]);
        // One of the seven steps on the two, half of the time.
        let detour = steps_on(form, [other].into_iter()).nth(self.random.usize(..14));
        if let Some(step) = detour {
            form = step.results(grid)[self.random.usize(..2)];
        }
        let partners = self.shapes[self.random.usize(..=count.saturating_sub(PARTNERS))..].iter().take(PARTNERS);
        let steps = steps_on(form, partners.copied());
        let offers = steps.flat_map(|step| {
            step.results(grid).into_iter().take(step.op.outputs()).map(move |result| (Some(step), result))
        });
        let mut likely = Vec::new();
        for (step, result) in offers.chain([(None, form)]) {
            let spelling = spell(grid, result);
            let alike = self.uses.iter().filter(|used| (differences(used.spelling, spelling) & used.columns).none());
            likely.extend(alike.map(|used| (used.form, result, step)));
        }
        self.work += (count.min(PARTNERS) * (2 + count / 32)) as u64;
        self.random.shuffle(&mut likely);
        let is_new = |&(old, new, step): &(_, _, Option<Move<W>>)| {
            old != new || step.is_some_and(|step| !self.recipe.contains(&step))
        };
        let mut work = 0;
        let found = likely.into_iter().filter(is_new).take(TRIES).find_map(|(old, new, step)| {
            work += self.recipe.len() as u64;
            let recipe = self.replaced(old, new, &Vec::from_iter(detour.into_iter().chain(step)))?;
            Some(recipe).filter(|recipe| recipe.len() <= longest)
        });
        self.work += work;
        found
    }

    /// The recipe with `new` in place of `old`, if it still makes the targets. `steps` make `new`.
    fn replaced(&self, old: Form<W>, new: Form<W>, steps: &[Move<W>]) -> Option<Vec<Move<W>>> {
        let grid = self.grid;
        // What has become of each shape that depends on `old`.
        let mut changed = FxHashMap::from_iter([(old, new)]);
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for &step in &self.recipe {
            if !step.inputs.iter().any(|input| changed.contains_key(input)) {
                before.push(step);
                continue;
            }
            let redone =
                Move { inputs: step.inputs.map(|input| changed.get(&input).copied().unwrap_or(input)), ..step };
            for (was, is) in step.results(grid).into_iter().zip(redone.results(grid)) {
                changed.entry(was).or_insert(is);
            }
            after.push(redone);
        }
        if self.targets.iter().any(|target| changed.get(target).is_some_and(|now| now != target)) {
            return None;
        }
        // A shape comes from the first step that makes it, so the new steps go as early as they can.
        let ready = |input: &Form<W>| {
            before.iter().position(|step| step.results(grid).contains(input)).filter(|_| *input != grid.start())
        };
        let place = steps.iter().flat_map(|step| &step.inputs).filter_map(ready).max().map_or(0, |last| last + 1);
        let moves = [&before[..place], steps, &before[place..], &after].concat();
        makes(grid, &[grid.start()], &moves, self.targets).then(|| needed(grid, &moves, self.targets))
    }
}
