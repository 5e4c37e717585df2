//! The pruned search beside one that prunes nothing.

mod bounds;
mod cuts;
mod endings;
#[cfg(feature = "tables")]
mod filter;
mod needs;
#[cfg(feature = "tables")]
mod planted;

use super::*;
use crate::craft::RandomRecipes;
use crate::physics::{Op, OpSet};
use crate::search::steps::{SINGLE_OPS, makes};
use crate::shape::{Board, Form, Wide};
use crate::testing::{deadline_after_readings, shape};
use rustc_hash::{FxHashMap, FxHashSet};

fn grid<W: Word>(layers: usize, parts: usize) -> Grid<W> {
    Grid::new(Board::new(layers, parts).unwrap())
}

/// Every step on `shapes`, the useless ones too.
fn every_step<W: Word>(shapes: &[Form<W>]) -> Vec<Move<W>> {
    let pairs = shapes.iter().flat_map(|&a| shapes.iter().map(move |&b| [a, b]));
    let steps = pairs.flat_map(|inputs| OpSet::default().iter().map(move |op| Move { op, inputs }));
    steps.filter(|step| step.op != Op::Paint && (step.op.inputs() == 2 || step.inputs[0] == step.inputs[1])).collect()
}

/// A random step on `shapes` that takes all of `inputs`.
fn step_taking(inputs: &[Form<u32>], shapes: &[Form<u32>], random: &mut fastrand::Rng) -> Move<u32> {
    let mut steps = every_step(shapes);
    steps.retain(|step| inputs.iter().all(|input| step.inputs.contains(input)));
    steps[random.usize(..steps.len())]
}

/// Breadth-first search over sets of shapes. Tells `visit` every set that takes at most `steps`, shortest first.
fn plain_search<W: Word>(grid: &Grid<W>, given: &[Form<W>], steps: usize, mut visit: impl FnMut(&[Form<W>], usize)) {
    let mut level = FxHashSet::from_iter([given.to_vec()]);
    for length in 1..=steps {
        let mut next = FxHashSet::default();
        for shapes in &level {
            for step in every_step(shapes) {
                let mut grown = [shapes, &step.results(grid)[..]].concat();
                grown.sort_unstable();
                grown.dedup();
                visit(&grown, length);
                if length < steps {
                    next.insert(grown);
                }
            }
        }
        level = next;
    }
}

/// Every shape but the start that takes at most `steps`, with its length, shortest first.
fn plain_lengths<W: Word>(grid: &Grid<W>, steps: usize) -> Vec<(usize, Form<W>)> {
    let mut lengths = FxHashMap::default();
    plain_search(grid, &[grid.start()], steps, |shapes, length| {
        shapes.iter().for_each(|&form| _ = lengths.entry(form).or_insert(length))
    });
    lengths.remove(&grid.start());
    let mut lengths: Vec<_> = lengths.into_iter().map(|(form, length)| (length, form)).collect();
    lengths.sort_unstable();
    lengths
}

fn proof<'g, W: Word>(grid: &'g Grid<W>, targets: &[Form<W>], threads: usize) -> Proof<'g, W> {
    Proof::new(grid, targets, &Budget { threads, ..Budget::default() })
}

/// Runs a proof to its recipe, or until its bound passes `most`.
fn finish<W: Word>(proof: &mut Proof<W>, most: usize) -> Option<Vec<Move<W>>> {
    let turns = std::iter::from_fn(|| (proof.bound() <= most).then(|| proof.advance(u64::MAX, &Deadline::never())));
    turns.flatten().next()
}

/// The proof is made to prune by needs down to its last step, which it would not bother to do for a short recipe.
fn assert_takes<W: Word>(grid: &Grid<W>, forms: &[Form<W>], length: usize) {
    let mut proof = proof(grid, forms, 1);
    let (mut needs, walkers) = proof.new_tools();
    while needs.grow(1, |steps_left, _, _| steps_left < length.min(4)).is_some() {}
    proof.tools = Some((needs, walkers));
    let moves = finish(&mut proof, length).unwrap_or_else(|| panic!("{forms:?} takes {length} on {}", grid.board));
    assert!(moves.len() == length && proof.bound() == length && makes(grid, &[grid.start()], &moves, forms));
}

/// The shapes of a table of cases, with their numbers of steps.
fn cases(table: &str) -> impl Iterator<Item = (Form<u32>, usize)> {
    let rows = table.lines().skip(1).filter_map(|row| row.split_once('\t'));
    rows.map(|(code, steps)| (shape(code).form(), steps.parse().unwrap()))
}

const KNOWN: &str = include_str!("../../../../../tests/cases/known-recipes-5x4.tsv");
const SHORTEST: &str = include_str!("../../../../../tests/cases/shortest-5x4.tsv");

fn labelled(length: usize) -> impl Iterator<Item = Form<u32>> {
    cases(SHORTEST).filter(move |&(_, steps)| steps == length).map(|(form, _)| form)
}

#[test]
fn finds_deep_recipes_unaided() {
    for (length, count) in [(7, 12), (8, 3), (9, 2)] {
        // The shapes with the most crystals are the quickest, and the hardest test of the needs.
        let mut forms: Vec<_> = labelled(length).collect();
        forms.sort_by_key(|form| std::cmp::Reverse(form.crystals().count()));
        let plain = forms.pop().filter(|_| length < 9);
        forms.into_iter().take(count).chain(plain).for_each(|form| assert_takes(&grid(5, 4), &[form], length));
    }
}

#[test]
#[ignore = "takes minutes"]
fn finds_every_labelled_recipe_unaided() {
    (0..=9).for_each(|length| labelled(length).for_each(|form| assert_takes(&grid(5, 4), &[form], length)));
}

#[test]
#[ignore = "takes minutes"]
fn finds_the_listed_recipes_of_seven_steps() {
    let grid = grid(5, 4);
    let [shorter, all] = [6, 7].map(|length| generate::shapes_within(&grid, length));
    let exact: Vec<_> = all.into_iter().filter(|form| shorter.binary_search(form).is_err()).collect();
    assert_eq!(exact.len(), 273_563);
    exact.into_iter().step_by(50).for_each(|form| assert_takes(&grid, &[form], 7));
}

#[test]
fn neither_cuts_nor_threads_nor_a_full_cache_change_a_result() {
    let grid = grid(5, 4);
    let pair = ["-SS-:-SS-", "PP--:SS--"].map(|code| shape(code).form());
    for targets in labelled(8)
        .max_by_key(|form| form.crystals().count())
        .into_iter()
        .chain(labelled(7).take(2))
        .map(|form| vec![form])
        .chain([pair.to_vec()])
    {
        let mut whole = proof(&grid, &targets, 1);
        let recipe = finish(&mut whole, 8).unwrap();
        let cramped = Proof::new(&grid, &targets, &Budget { memory_bytes: 20_000_000, ..Budget::default() });
        // Deadlines of every size up to the one that lets the search through.
        let hurried = |turn: u64| (u64::MAX, deadline_after_readings(turn));
        let stepped = |_| (1, Deadline::never());
        let runs: [(_, &dyn Fn(u64) -> _); 3] =
            [(proof(&grid, &targets, 3), &stepped), (proof(&grid, &targets, 2), &hurried), (cramped, &stepped)];
        for (mut cut, turn) in runs {
            let found = (0..).map(turn).find_map(|(work, deadline)| cut.advance(work, &deadline)).unwrap();
            assert_eq!((&found, cut.bound(), cut.work()), (&recipe, whole.bound(), whole.work()));
        }
    }
}

/// Checks up to about `most` shapes of each length, and gives the number that each length has.
fn compare<W: Word>(grid: &Grid<W>, steps: usize, most: usize) -> Vec<usize> {
    let mut random = fastrand::Rng::with_seed(4);
    let lengths = plain_lengths(grid, steps);
    let check = |group: &[(usize, Form<W>)]| {
        for &(length, form) in group.iter().filter(|_| random.usize(..group.len()) < most) {
            assert_takes(grid, &[form], length);
        }
        group.len()
    };
    lengths.chunk_by(|a, b| a.0 == b.0).map(check).collect()
}

const SMALL_BOARDS: [(usize, usize); 12] =
    [(1, 1), (4, 1), (1, 2), (3, 2), (6, 2), (2, 3), (3, 3), (1, 4), (2, 4), (3, 4), (2, 5), (2, 6)];

#[test]
fn agrees_with_plain_search_on_a_sample() {
    assert_eq!(compare(&grid::<u32>(5, 4), 5, 100), [3, 16, 110, 812, 5228]);
    for (layers, parts) in SMALL_BOARDS {
        compare(&grid::<u32>(layers, parts), 5, 20);
    }
    compare(&grid::<u128>(7, 13), 4, 30);
    compare(&grid::<Wide>(20, 20), 4, 5);
}

#[test]
#[ignore = "takes minutes"]
fn agrees_with_plain_search_on_every_shape() {
    assert_eq!(compare(&grid::<u32>(5, 4), 6, usize::MAX), [3, 16, 110, 812, 5228, 37_345]);
    for (layers, parts) in SMALL_BOARDS {
        compare(&grid::<u32>(layers, parts), 6, usize::MAX);
    }
}

#[test]
fn agrees_with_plain_search_on_several_targets() {
    for grid in [grid::<u32>(5, 4), grid(2, 3), grid(2, 2)] {
        let mut sets = Vec::new();
        plain_search(&grid, &[grid.start()], 5, |shapes, length| sets.push((shapes.to_vec(), length)));
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..25 {
            let shapes = sets[random.usize(..sets.len())].0.iter().copied().filter(|&form| form != grid.start());
            let count = random.usize(2..=4);
            let targets = random.choose_multiple(shapes, count);
            let (_, length) = sets.iter().find(|(shapes, _)| targets.iter().all(|form| shapes.contains(form))).unwrap();
            if !targets.is_empty() {
                assert_takes(&grid, &targets, *length);
            }
        }
    }
}
