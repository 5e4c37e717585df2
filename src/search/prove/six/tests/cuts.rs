//! What a cut must have been given, beside real cuts.

use super::super::column::{self, ColumnSet, Columns};
use super::super::cuts::Cuts;
use super::*;

#[test]
fn every_shape_is_among_the_inputs_for_the_half_that_it_cuts_to() {
    let mut random = fastrand::Rng::with_seed(12);
    for layers in 1..=5 {
        let (grid, all) = (grid::<u32>(layers, 4), Columns::of(layers as u32).all);
        let (cuts, codes) = (Cuts::of(grid.board).unwrap(), Vec::from_iter(column::members(all)));
        for _ in 0..60 * layers {
            // Any four columns, so that much shatters and falls.
            let own = [(); 4].map(|()| codes[random.usize(..codes.len())]);
            let spread = |plane: u32, part| plane.places().map(|layer| grid.cell(layer, part)).sum();
            let placed = (0..).zip(own).map(|(part, code)| column::form(code).map(|plane| spread(plane, part)));
            let half = grid.destroy_half(placed.fold(Form::EMPTY, Form::with));
            let after = [0, 1].map(|part| {
                let others = random.choose_multiple(codes.iter().copied(), [0, 0, 1, 30][own[part as usize] % 4]);
                column::set_of(others.into_iter().chain([column::code(&grid, half, part)]))
            });
            let holds = |sets: &[ColumnSet; 4]| sets.iter().zip(own).all(|(set, code)| column::has(set, code));
            assert!(cuts.inputs(after).0.iter().any(holds), "{own:?} on {}", grid.board);
        }
    }
}

#[test]
fn a_solid_falls_from_under_a_crystal_only_where_its_neighbour_lets_it() {
    let grid = grid::<u32>(5, 4);
    let could_give = |half: &str, input: &str| {
        let after = [0, 1].map(|part| column::set_of([column::code(&grid, shape(half).form(), part)]));
        let holds = |sets: &[ColumnSet; 4]| {
            (0..).zip(sets).all(|(part, set)| column::has(set, column::code(&grid, shape(input).form(), part)))
        };
        Cuts::of(grid.board).unwrap().inputs(after).0.iter().any(holds)
    };
    assert!(could_give("SS--:-P--:cS--", "cSSc:SPSS:cSSS"));
    assert!(!could_give("SS--:-S--:cS--", "cSSc:SSSS:cSSS"), "the solid is held");
}

#[test]
fn the_changes_lead_to_just_the_columns_that_can_be_made() {
    assert_eq!([4, 5].map(|layers| column::members(Columns::of(layers).all).count()), [152, 476]);
}
