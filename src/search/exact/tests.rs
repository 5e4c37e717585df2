//! The pruned search beside one that prunes nothing.

use super::ending::Ending;
use super::*;
use crate::craft::RandomRecipes;
use crate::physics::{Op, OpSet};
use crate::search::bound::at_a_glance;
use crate::search::spelling::{spell, spell_pushed};
use crate::search::steps::makes;
use crate::shape::{Board, Form, Wide};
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

/// Breadth-first search over sets of shapes. Tells `visit` every set that takes at most `steps`, shortest first.
fn plain_search<W: Word>(grid: &Grid<W>, steps: usize, mut visit: impl FnMut(&[Form<W>], usize)) {
    let mut level = FxHashSet::from_iter([vec![grid.start()]]);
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
    plain_search(grid, steps, |shapes, length| {
        shapes.iter().for_each(|&form| _ = lengths.entry(form).or_insert(length))
    });
    lengths.remove(&grid.start());
    let mut lengths: Vec<_> = lengths.into_iter().map(|(form, length)| (length, form)).collect();
    lengths.sort_unstable();
    lengths
}

fn assert_takes<W: Word>(grid: &Grid<W>, forms: &[Form<W>], length: usize) {
    let (budget, deadline) = (Budget { threads: 1, ..Budget::default() }, Deadline::never());
    let targets: Vec<_> = forms.iter().map(|&form| Target::new(grid, form)).collect();
    assert!(at_a_glance(grid, forms) <= length, "{forms:?} on {}", grid.board);
    let mut proof = Proof::new(grid, &targets, length, &budget, &deadline);
    loop {
        match proof.advance(u64::MAX, &mut |_| Vec::new()) {
            Outcome::Found(moves) => {
                return assert!(moves.len() == length && makes(grid, &[grid.start()], &moves, forms));
            }
            Outcome::RuledOut => panic!("{forms:?} takes {length} steps on {}", grid.board),
            Outcome::Unfinished => {}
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
    assert_eq!(compare(&grid::<u32>(5, 4), 5, 800), [3, 16, 110, 812, 5228]);
    for (layers, parts) in SMALL_BOARDS {
        compare(&grid::<u32>(layers, parts), 5, 150);
    }
    compare(&grid::<u128>(7, 13), 4, 100);
    compare(&grid::<Wide>(20, 20), 4, 20);
}

#[test]
#[ignore = "takes minutes; see docs/search.md"]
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
        plain_search(&grid, 5, |shapes, length| sets.push((shapes.to_vec(), length)));
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..60 {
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

/// Short recipes have no hanging crystals and few cuts that shatter, so this starts from shapes that do.
fn check_endings(grid: &Grid<u32>, trials: usize) {
    let mut random = fastrand::Rng::with_seed(6);
    let mut standing = RandomRecipes::new(grid, 6).filter(|form| !form.is_empty());
    for _ in 0..trials {
        let mut frontier = Frontier::new(grid);
        let listing = if random.bool() { Listing::All } else { Listing::Skipped };
        for form in standing.by_ref().take(random.usize(1..=2)) {
            if !frontier.has(form) {
                frontier.add_shape(form, 0, listing);
            }
        }
        let given: Vec<_> = frontier.shapes.iter().map(|made| made.form).collect();
        let grown =
            |shapes: &[Form<u32>], step: &Move<u32>| [shapes, &step.results(grid)[..step.op.outputs()]].concat();
        let after_one: Vec<_> = every_step(&given).iter().map(|step| grown(&given, step)).collect();
        let nearer = after_one.iter().flat_map(|shapes| every_step(shapes)).flat_map(|step| step.results(grid));
        let nearer: FxHashSet<_> = nearer.chain(given.iter().copied()).chain([Form::EMPTY]).collect();
        let first = &after_one[random.usize(..after_one.len())];
        let second = grown(first, &random.choice(every_step(first)).unwrap());
        for form in every_step(&second).iter().flat_map(|step| step.results(grid)).filter(|form| !nearer.contains(form))
        {
            let moves = Ending::new(grid, &Target::new(grid, form), usize::MAX).find(&frontier);
            assert!(
                moves.is_some_and(|moves| makes(grid, &given, &moves, &[form])),
                "{form:?} from {given:?} on {}",
                grid.board
            );
        }
    }
}

const ENDING_BOARDS: [(usize, usize); 6] = [(5, 4), (3, 4), (8, 4), (6, 2), (5, 3), (5, 6)];

#[test]
fn endings_are_found_from_any_shapes() {
    ENDING_BOARDS.into_iter().for_each(|(layers, parts)| check_endings(&grid(layers, parts), 40));
}

#[test]
#[ignore = "takes minutes; see docs/search.md"]
fn endings_are_found_from_many_more_shapes() {
    ENDING_BOARDS.into_iter().for_each(|(layers, parts)| check_endings(&grid(layers, parts), 3000));
}

#[test]
fn a_full_cache_changes_no_result() {
    let (grid, deadline) = (grid::<u32>(5, 4), Deadline::never());
    let longest = plain_lengths(&grid, 5).into_iter().rev().step_by(100).take(40);
    for (length, form) in longest {
        let targets = [Target::new(&grid, form)];
        let [cramped, roomy] = [0, 1 << 30].map(|memory_bytes| {
            let budget = Budget { threads: 1, memory_bytes, ..Budget::default() };
            let mut proof = Proof::new(&grid, &targets, length, &budget, &deadline);
            loop {
                match proof.advance(u64::MAX, &mut |_| Vec::new()) {
                    Outcome::Found(moves) => break moves,
                    outcome => assert!(matches!(outcome, Outcome::Unfinished)),
                }
            }
        });
        assert_eq!(cramped, roomy);
    }
}

#[test]
fn spellings_follow_the_operations() {
    for (layers, parts) in ENDING_BOARDS {
        let grid = grid::<u32>(layers, parts);
        for form in RandomRecipes::new(&grid, 7).take(5000) {
            let spelling = spell(&grid, form);
            assert_eq!(spell(&grid, grid.pin_push(form)), spell_pushed(&grid, form, spelling));
            assert_eq!(
                grid.cut(form).map(|half| spell(&grid, half)),
                [grid.east, grid.west].map(|side| spelling.only(side))
            );
        }
    }
}
