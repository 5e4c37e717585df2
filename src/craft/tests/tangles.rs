//! The two arguments against tangles rule out nothing that can be made, and leave no small half open.

use super::closures::closure;
use super::{answer, form, grid, rows, samples, shape};
use crate::budget::Deadline;
use crate::craft::build::Builder;
use crate::craft::sector::Sector;
use crate::craft::source::{Derivation, have_no_history, were_never_parted};
use crate::craft::{Grain, Truth, table, tangle};
use crate::recipe::Construction;
use crate::shape::{Form, Grid, Word};

#[test]
fn shapes_that_once_were_unknown_are_impossible() {
    for row in rows(include_str!("../../../tests/cases/undecided.tsv")) {
        let grid = grid::<u32>(row[0].parse().unwrap(), row[1].parse().unwrap());
        assert_eq!(answer(&grid, form(row[2])), Truth::False, "{row:?}");
    }
}

/// Each argument is asked directly, since `craftable` builds most shapes before it comes to them.
fn assert_no_argument_holds<W: Word>(grid: &Grid<W>, form: Form<W>) {
    let never = Deadline::never();
    let ring = Sector { start: 0, len: grid.parts };
    for span in tangle::tangles(grid, form).into_iter().chain([ring]) {
        let by_steps =
            || span.len == grid.widest_half() && grid.board.cells() <= 32 && have_no_history(grid, form, span, &never);
        assert!(!were_never_parted(grid, form, span, &never) && !by_steps(), "{span:?} of {}", shape(grid, form));
    }
}

#[test]
fn no_argument_holds_against_a_sample_of_the_claws() {
    for claw in table::CLAWS.iter().step_by(97) {
        assert_no_argument_holds(&grid(claw.layers as usize, 4), claw.form);
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_argument_holds_against_any_claw() {
    table::CLAWS.iter().for_each(|claw| assert_no_argument_holds(&grid(claw.layers as usize, 4), claw.form));
}

#[test]
#[ignore = "takes minutes"]
fn no_argument_holds_against_a_closure() {
    for (layers, parts) in [(4, 3), (5, 3)] {
        let closure = closure(layers, parts);
        let grid = closure.grid();
        let hard =
            closure.iter().filter(|&form| samples::has_crystal_over_gap(grid, form) && grid.canonical(form) == form);
        let tangled = hard.filter(|&form| !tangle::tangles(grid, form).is_empty());
        println!("{}: {} with tangles", grid.board, tangled.map(|form| assert_no_argument_holds(grid, form)).count());
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_argument_holds_against_a_random_recipe() {
    for (layers, parts) in [(4, 6), (6, 5), (8, 3), (8, 8), (6, 12)] {
        let grid = grid::<u128>(layers, parts);
        let made = samples::hard(&grid, 200_000).chain(samples::pushed(&grid).take(3000));
        let tangled = made.filter(|&form| !tangle::tangles(&grid, form).is_empty());
        println!("{}: {} with tangles", grid.board, tangled.map(|form| assert_no_argument_holds(&grid, form)).count());
    }
}

/// Each half is built or ruled out, and never both. Gives how many there are, and how many are ruled out.
fn decide_halves(layers: usize, parts: usize, stride: usize) -> [usize; 2] {
    let (grid, never) = (grid::<u32>(layers, parts), Deadline::never());
    samples::halves(&grid).step_by(stride).fold([0, 0], |[all, impossible], half| {
        let alone = Derivation { base: half, cut: grid.cuts().next(), stages: Vec::new() };
        let is_built = Builder::new(&mut Construction::new(&grid), Grain::Coarse, &never).build(half, &alone).is_some();
        assert_eq!(
            tangle::impossible(&grid, half, &never).is_none(),
            is_built,
            "{} on {}",
            shape(&grid, half),
            grid.board
        );
        [all + 1, impossible + usize::from(!is_built)]
    })
}

#[test]
fn a_sample_of_the_halves_is_built_or_ruled_out() {
    assert!(decide_halves(5, 3, 29)[1] > 0);
}

#[test]
#[ignore = "takes minutes"]
fn every_half_of_the_decided_boards_is_built_or_ruled_out() {
    for (layers, parts) in [(5, 3), (3, 5), (3, 6), (4, 5), (4, 6)] {
        println!("{layers} × {parts}: {:?}", decide_halves(layers, parts, 1));
    }
}
