//! The argument against tangles rules out nothing that can be made, and leaves no small half open.

use super::closures::closure;
use super::{answer, assert_label, form, grid, rows, samples, shape};
use crate::budget::Deadline;
use crate::craft::Truth;
use crate::craft::round::Round;
use crate::craft::source::{Histories, Leaning, Outcome, View};
use crate::craft::tangle::{Prover, tangles};
use crate::shape::{Form, Grid, Wide, Word};
use crate::testing::deadline_after_readings;

#[test]
fn tangles_of_small_boards_are_impossible() {
    for row in rows(include_str!("../../../tests/cases/undecided.tsv")) {
        let grid = grid::<u32>(row[0].parse().unwrap(), row[1].parse().unwrap());
        assert_eq!(answer(&grid, form(row[2])), Truth::False, "{row:?}");
    }
}

#[test]
fn tangles_of_wide_boards_are_built_or_ruled_out() {
    for row in rows(include_str!("../../../tests/cases/tangles.tsv")) {
        let grid = grid::<Wide>(row[0].parse().unwrap(), row[1].parse().unwrap());
        assert!(!tangles(&grid, form(row[2])).is_empty(), "{row:?}");
        assert_label(&grid, form(row[2]), row[3].parse().unwrap());
    }
}

#[test]
fn only_the_deadline_leaves_a_tangle_open() {
    let (grid, form) = (grid::<u32>(5, 3), form("-cS:--S:-SS:-S-:-Sc"));
    let within = |looks| crate::craft::answer(&grid, form, &deadline_after_readings(looks));
    assert_eq!([within(5), within(100_000)], [Truth::Unknown, Truth::False]);
}

/// Asks the prover directly, since `craftable` builds most shapes before it comes to it. Gives how many have tangles.
fn assert_none_is_ruled_out<W: Word>(grid: &Grid<W>, made: impl Iterator<Item = Form<W>>, rounds: usize) -> usize {
    let never = Deadline::never();
    let round = Round::all(&never).nth(rounds - 1).unwrap();
    let asked = made.filter(|&form| !tangles(grid, form).is_empty()).inspect(|&form| {
        assert_eq!(Prover::default().impossible(grid, form, round, &never), None, "{}", shape(grid, form));
    });
    asked.count()
}

#[test]
fn a_sample_of_made_tangles_is_not_ruled_out() {
    for (layers, parts) in [(5, 3), (5, 6), (6, 9)] {
        let grid = grid::<u128>(layers, parts);
        let made = samples::shattered(&grid).filter(|&form| !tangles(&grid, form).is_empty());
        assert_none_is_ruled_out(&grid, made.take(4), 2);
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_made_tangle_is_ruled_out() {
    for (layers, parts) in [(4, 3), (5, 3)] {
        let closure = closure(layers, parts);
        let grid = closure.grid();
        let hard =
            closure.iter().filter(|&form| samples::has_crystal_over_gap(grid, form) && grid.canonical(form) == form);
        println!("all of {}: {} with tangles", grid.board, assert_none_is_ruled_out(grid, hard, 2));
    }
    for (layers, parts) in [(6, 5), (8, 3), (8, 8), (7, 13), (6, 20)] {
        let grid = grid::<u128>(layers, parts);
        let made = samples::shattered(&grid).filter(|&form| !tangles(&grid, form).is_empty());
        println!("{}: {} with tangles", grid.board, assert_none_is_ruled_out(&grid, made.take(200), 2));
    }
}

/// The prover sees a few columns and lets anything happen beyond them. Here the solver has the whole ring.
#[test]
#[ignore = "takes minutes"]
fn what_is_ruled_out_has_no_short_history() {
    let (grid, never) = (grid::<u128>(7, 8), Deadline::never());
    let round = Round::all(&never).next().unwrap();
    let proven = |form| Some((form, Prover::default().impossible(&grid, form, round, &never)?.0));
    for (form, span) in samples::sound(&grid).filter_map(proven).take(200) {
        let (target, view) = ((form.only(grid.sector_cells(span)), span), View::full(&grid, span, grid.parts));
        let outcome = Histories::new(&grid, target, view, 0..=2, Leaning::AnyWay, &never).next_history();
        assert!(matches!(outcome, Outcome::Exhausted), "{span:?} of {}", shape(&grid, form));
    }
}

/// Each half is built or ruled out. Gives how many there are, and those that are ruled out.
fn decide_halves(layers: usize, parts: usize, stride: usize) -> (usize, Vec<Form<u32>>) {
    let grid = grid::<u32>(layers, parts);
    let mut halves = Vec::from_iter(samples::halves(&grid).step_by(stride));
    let count = halves.len();
    halves.retain(|&half| !answer(&grid, half).known().unwrap());
    (count, halves)
}

#[test]
fn a_sample_of_the_halves_is_built_or_ruled_out() {
    assert!(!decide_halves(5, 3, 29).1.is_empty());
}

#[test]
#[ignore = "takes minutes"]
fn every_half_of_the_decided_boards_is_built_or_ruled_out() {
    let (closure, (_, impossible)) = (closure(5, 3), decide_halves(5, 3, 1));
    assert_eq!(impossible, Vec::from_iter(samples::halves(closure.grid()).filter(|&half| !closure.contains(half))));
    for (layers, parts) in [(5, 3), (3, 5), (3, 6), (4, 5), (4, 6)] {
        let (count, impossible) = decide_halves(layers, parts, 1);
        println!("{layers} × {parts}: {} of {count}", impossible.len());
    }
}
