//! `Flaw::NoLedge` against a plain search, on boards that are too tall for a closure.
//!
//! The search follows one column from its last `crystal_generator` on, with the real physics, among any neighbours.

use super::{form, grid};
use crate::craft::column::{self, Flaw};
use crate::shape::{Form, Grid, Part, Word};
use std::collections::BTreeSet;

type Columns = BTreeSet<Form<u32>>;

/// Every way to fill the column at `part` with `choices`.
fn fillings(grid: &Grid<u32>, part: u32, choices: &[Part]) -> Vec<Form<u32>> {
    (0..grid.layers).fold(vec![Form::EMPTY], |columns, layer| {
        let cells = || choices.iter().map(|&choice| Form::of(choice, grid.cell(layer, part)));
        columns.iter().flat_map(|column| cells().map(|cell| column.with(cell))).collect()
    })
}

fn pairs(left: &[Form<u32>], right: &[Form<u32>]) -> Vec<Form<u32>> {
    left.iter().flat_map(|left| right.iter().map(|&right| left.with(right))).collect()
}

/// The first column, up to its top crystal.
fn frozen(grid: &Grid<u32>, form: Form<u32>) -> Form<u32> {
    form.only(grid.at_or_below(form.crystals() & grid.columns(1)))
}

/// What a freshly grown column becomes when any of its runs of crystals shatter and it settles beside any of
/// `neighbours`, or when it is pushed among any of `rings`, any number of times.
fn reached(grid: &Grid<u32>, neighbours: &[Form<u32>], rings: &[Form<u32>]) -> Columns {
    let mut open = fillings(grid, 0, &[Part::Solid, Part::Crystal]);
    let mut seen = Columns::new();
    while let Some(column) = open.pop().map(|form| frozen(grid, form)) {
        if !seen.insert(column) {
            continue;
        }
        let runs = (column.crystals() & !grid.up(column.crystals())).places();
        open.extend(runs.map(|run| column.without(grid.fused(column.crystals(), 1 << run))));
        let settled = neighbours.iter().map(|&others| grid.settle(column.with(others)));
        let tower = column.with(Form::of(Part::Crystal, grid.columns(1) & !grid.at_or_below(column.filled())));
        let pushed = rings.iter().flat_map(|&others| [column, tower].map(|own| grid.pin_push(own.with(others))));
        open.extend(settled.chain(pushed).filter(|&next| !seen.contains(&frozen(grid, next))));
    }
    seen
}

/// The columns for which the rules find `flaw`.
fn judged(grid: &Grid<u32>, flaw: Option<Flaw>) -> Columns {
    let columns = fillings(grid, 0, &Part::ALL).into_iter().map(|column| frozen(grid, column));
    columns.filter(|&column| column::flaw(grid, column).map(|(_, found)| found) == flaw).collect()
}

/// Cuts of four parts, whose halves are two columns, give exactly the sound columns that show no sign of a push.
fn cuts_leave_no_ledge(layers: usize) {
    let grid = grid(layers, 4);
    let found = reached(&grid, &fillings(&grid, 1, &Part::ALL), &[]);
    let ruled_out = judged(&grid, Some(Flaw::NoLedge));
    assert!(!ruled_out.is_empty() && found.is_disjoint(&ruled_out));
    for column in judged(&grid, None).difference(&found) {
        let under_first_crystal = grid.at_or_below(1 << column.crystals().lowest());
        assert!(column.pins().any() || (under_first_crystal & !column.filled()).count() > 1, "{column:?}");
    }
}

/// On three parts, cuts and pushes together give exactly the sound columns.
fn three_parts_leave_no_ledge(layers: usize) {
    let grid = grid(layers, 3);
    let [left, right] = [1, 2].map(|part| fillings(&grid, part, &[Part::Solid, Part::Crystal]));
    assert!(!judged(&grid, Some(Flaw::NoLedge)).is_empty());
    assert_eq!(reached(&grid, &fillings(&grid, 1, &Part::ALL), &pairs(&left, &right)), judged(&grid, None));
}

#[test]
fn no_solid_stops_in_mid_air_on_six_layers() {
    cuts_leave_no_ledge(6);
    three_parts_leave_no_ledge(6);
}

#[test]
#[ignore = "takes a minute"]
fn no_solid_stops_in_mid_air_on_eight_layers() {
    cuts_leave_no_ledge(8);
    three_parts_leave_no_ledge(8);
}

#[test]
fn the_same_search_finds_a_ledge_among_three_columns() {
    let grid = grid(6, 5);
    let neighbours =
        pairs(&fillings(&grid, 1, &[Part::Solid, Part::Gap]), &fillings(&grid, 4, &[Part::Solid, Part::Pin]));
    assert!(reached(&grid, &neighbours, &[]).contains(&form("c----:S----:-----:S----:-----:c----")));
}
