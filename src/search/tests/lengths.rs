//! Guards against longer recipes. The work is fixed, so the totals are the same on every machine.

use super::{board, dressed, factory};
use crate::Shape;
use crate::budget::{Budget, Deadline};
use crate::craft::{Truth, random_shape};
use crate::recipe::Factory;
use crate::search::Work;
use std::collections::BTreeMap;
use std::slice;

const SHAPES: usize = 60;

/// Seeded craftable shapes of three layers or more.
fn shapes(factory: &Factory, in_colour: bool) -> Vec<Shape> {
    let (mut rng, budget) = (fastrand::Rng::with_seed(7), Budget::default());
    let draw = |seed| {
        let shape = random_shape(factory.board, seed);
        if in_colour { dressed(&shape.to_string(), factory.board, &mut rng) } else { shape }
    };
    let suits = |shape: &Shape| shape.height() > 2 && crate::search::answer(shape, factory, &budget) == Truth::True;
    (0..).map(draw).filter(suits).take(SHAPES).collect()
}

/// The sum of the lengths after `work` on each shape. It prints which strategy paid.
fn total(factory: &Factory, in_colour: bool, work: Work) -> usize {
    let (budget, mut paid) = (Budget::default(), BTreeMap::new());
    let solve = |shape: &Shape| {
        let mut search = crate::search::start(slice::from_ref(shape), factory, &budget).unwrap();
        search.step(work, &Deadline::never());
        for statistics in search.statistics() {
            let (work, saved) = paid.entry(statistics.strategy).or_insert((0, 0));
            (*work, *saved) = (*work + statistics.work, *saved + statistics.steps_saved);
        }
        search.solution().unwrap().length()
    };
    let total = shapes(factory, in_colour).iter().map(solve).sum();
    println!("{}, colour {in_colour}: {total} steps; work and steps saved: {paid:?}", factory.board);
    total
}

/// Each kind of question, with the ceiling of its total.
fn kinds() -> [(Factory, bool, usize); 4] {
    [
        (Factory::default(), false, 543),
        (factory(board(4, 6), "", ""), false, 691),
        (factory(board(4, 4), "", ""), true, 1241),
        (factory(board(4, 4), "", "+cut,+rotate_ccw,+rotate_180"), false, 471),
    ]
}

#[test]
fn recipes_get_no_longer() {
    let totals = kinds().map(|(factory, in_colour, ceiling)| (total(&factory, in_colour, 300_000), ceiling));
    assert!(totals.iter().all(|(total, ceiling)| total <= ceiling), "totals and ceilings: {totals:?}");
}

#[test]
fn wide_recipes_get_no_longer() {
    let (factory, budget) = (factory(board(10, 8), "", ""), Budget::default());
    let solve = |shape: &Shape| {
        let mut search = crate::search::start(slice::from_ref(shape), &factory, &budget).unwrap();
        search.step(10_000_000, &Deadline::never());
        search.solution().unwrap().length()
    };
    let total: usize = shapes(&factory, false)[..6].iter().map(solve).sum();
    assert!(total <= 113, "{total} steps");
}

#[test]
#[ignore = "a benchmark: see docs/internals/performance.md"]
fn more_work_gives_shorter_recipes() {
    for (factory, in_colour, ceiling) in kinds() {
        assert!(total(&factory, in_colour, 10_000_000) < ceiling);
    }
}

#[test]
fn a_search_in_small_steps_ends_like_one_in_a_single_step() {
    let (factory, budget) = (Factory::default(), Budget::default());
    for code in ["cc--:cc--", "P-CuP-Cu:Rr--Rr--"] {
        let target = [Shape::parse(code, factory.board).unwrap()];
        let solution = |work| {
            let mut search = crate::search::start(&target, &factory, &budget).unwrap();
            while !search.is_over() {
                search.step(work, &Deadline::never());
            }
            search.solution().unwrap()
        };
        assert!(solution(1000).is_minimal());
        assert_eq!(solution(1000), solution(Work::MAX));
    }
}
