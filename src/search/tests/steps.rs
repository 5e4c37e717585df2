//! A search depends on its question and its work alone.

use super::{board, dressed, factory};
use crate::Shape;
use crate::budget::{Budget, Deadline};
use crate::craft::random_shape;
use crate::recipe::Factory;
use crate::search::{Solution, Work};
use fastrand::Rng;

/// Seeded questions that between them give a turn to every strategy, each with work enough for that.
fn questions() -> Vec<(Factory, Vec<Shape>, Work)> {
    let tall = |layers, parts| {
        let shapes = (0..).map(move |seed| random_shape(board(layers, parts), seed));
        shapes.filter(|shape| shape.height() >= 5 && shape.to_string().matches('P').count() > 4)
    };
    let bare =
        |layers, parts, count| (factory(board(layers, parts), "", ""), tall(layers, parts).take(count).collect());
    let coloured = |count| {
        let without_crystals = tall(5, 4).map(|shape| shape.to_string()).filter(|code| !code.contains('c'));
        let mut rng = Rng::with_seed(1);
        (Factory::default(), without_crystals.take(count).map(|code| dressed(&code, board(5, 4), &mut rng)).collect())
    };
    let short = [bare(5, 4, 2), bare(8, 4, 2), bare(5, 6, 1), bare(20, 4, 20), coloured(2)];
    // Annealing builds its second graph after about five million.
    let works = short.into_iter().map(|question| (question, 1_500_000)).chain([(coloured(1), 9_000_000)]);
    works.map(|((factory, targets), work)| (factory, targets, work)).collect()
}

#[test]
fn neither_threads_nor_steps_nor_earlier_questions_change_the_outcome() {
    let mut rng = Rng::with_seed(22);
    for (factory, targets, total) in questions() {
        let outcome = |threads, next: &mut dyn FnMut() -> Work| -> (Solution, Work) {
            let mut search =
                crate::search::start(&targets, &factory, &Budget { threads, ..Budget::default() }).unwrap();
            while search.work() < total && !search.is_over() {
                search.step(next().min(total - search.work()), &Deadline::never());
            }
            (search.solution().unwrap(), search.work())
        };
        let whole = outcome(1, &mut || total);
        assert!(whole.1 >= total, "{targets:?} is settled too soon to show anything");
        assert_eq!(outcome(3, &mut || rng.u64(1..400_000)), whole, "{targets:?}");
    }
}

#[test]
fn a_recipe_too_long_to_rewrite_whole_gets_shorter() {
    let targets = Vec::from_iter((0..40).map(|seed| random_shape(board(8, 4), seed)));
    let mut search = crate::search::start(&targets, &factory(board(8, 4), "", ""), &Budget::default()).unwrap();
    let first = search.solution().unwrap().length();
    search.step(2_000_000, &Deadline::never());
    assert!(first > 127 && search.solution().unwrap().length() < first, "{first}");
}
