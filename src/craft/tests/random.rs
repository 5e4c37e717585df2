//! What a random recipe makes is never called impossible, on boards too large to enumerate.

use super::{answer, assert_builds, grid, samples, shape};
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::craft::source::{Histories, Leaning, Outcome, View};
use crate::craft::{self, RandomRecipes, Truth, table};
use crate::shape::{Form, Grid, Wide, Word};
use crate::testing::deadline_after_readings;

const BOARDS: [(usize, usize); 10] =
    [(20, 2), (8, 3), (6, 4), (9, 4), (20, 4), (6, 5), (4, 6), (10, 8), (7, 13), (20, 20)];

fn assert_never_false<W: Word>(grid: &Grid<W>, forms: impl Iterator<Item = Form<W>>, readings: u64) {
    for form in forms {
        let found = craft::answer(grid, form, &deadline_after_readings(readings));
        assert_ne!(found, Truth::False, "{} on {}", shape(grid, form), grid.board);
    }
}

fn never_false(steps: usize, pushes: usize) {
    for (layers, parts) in BOARDS {
        let grid = grid::<Wide>(layers, parts);
        let share = |count: usize| count / (layers * parts).div_ceil(40).pow(2);
        assert_never_false(&grid, RandomRecipes::new(&grid, 7).take(share(steps)), 20);
        assert_never_false(&grid, samples::pushed(&grid).take(share(pushes)), 200);
    }
}

#[test]
fn thousands_of_shapes() {
    never_false(3000, 100);
}

#[test]
#[ignore = "takes minutes"]
fn millions_of_shapes() {
    never_false(500_000, 20_000);
}

#[test]
fn two_and_four_parts_build_at_any_height() {
    for (layers, parts) in [(20, 2), (6, 4), (9, 4), (20, 4)] {
        let grid = grid::<u128>(layers, parts);
        samples::hard(&grid, 10_000).chain(samples::pushed(&grid).take(60)).for_each(|form| assert_builds(&grid, form));
    }
}

#[test]
fn tall_four_part_boards_are_always_decided() {
    let grid = grid::<u32>(8, 4);
    let answers = samples::sound(&grid).take(200).map(|form| {
        let found = answer(&grid, form);
        if found == Truth::True {
            assert_builds(&grid, form);
        }
        found
    });
    let answers: Vec<_> = answers.collect();
    assert!(answers.contains(&Truth::True) && answers.contains(&Truth::False) && !answers.contains(&Truth::Unknown));
}

/// The same source on one more layer of pins reaches the top of a board that is one layer taller.
#[test]
fn a_claw_on_pins_is_a_claw_of_a_taller_board() {
    let grid = grid::<u128>(11, 4);
    for claw in table::CLAWS.iter().filter(|claw| claw.layers == 5).step_by(997) {
        let source = (5..11).fold(claw.source.map(u128::from), |source, _| grid.pin_push(source));
        if answer(&grid, source) == Truth::True {
            assert_builds(&grid, grid.pin_push(source));
        }
    }
}

#[test]
fn a_source_in_which_nothing_falls_is_a_true_source() {
    let (grid, mut found) = (grid::<u128>(10, 8), 0);
    let view = View { falls: false, ..View::full(&grid, Sector { start: 0, len: 8 }, 0) };
    for form in samples::pushed(&grid).take(40) {
        let mut sources = Histories::new(&grid, (form, view.span), view, 1..=2, Leaning::AnyWay, &Deadline::never());
        if let Outcome::Found(derivation) = sources.next_history() {
            assert!(derivation.stages.iter().all(|stage| grid.pin_push(stage.source) == stage.result));
            found += 1;
        }
    }
    assert!(found > 5, "{found}");
}
