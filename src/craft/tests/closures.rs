//! The backward reasoning against what the operations make when they are run forward to the end.

use super::{answer, assert_builds, form, grid, label, samples, shape};
use crate::budget::{Budget, Deadline};
use crate::census::{Closure, Tracker};
use crate::craft::build::Builder;
use crate::craft::decide::without_search;
use crate::craft::{Grain, Truth, column, inquiry, table};
use crate::recipe::Construction;
use crate::shape::{Form, Grid, Part};

pub(super) fn closure(layers: usize, parts: usize) -> Closure {
    Closure::of(grid::<u32>(layers, parts).board, &Tracker::new(&Budget::default(), &|_| {})).unwrap()
}

/// The answer without the tables.
fn by_search(grid: &Grid<u32>, form: Form<u32>) -> Truth {
    let (mut construction, never) = (Construction::new(grid), Deadline::never());
    let search = || inquiry::settle(&mut Builder::new(&mut construction, Grain::Coarse, &never), form, &never);
    without_search(grid, form).unwrap_or_else(search).answer()
}

/// One in `stride` of the standing shapes gets its label without a table, and some of those their recipes.
fn agrees(layers: usize, parts: usize, stride: usize) {
    let closure = closure(layers, parts);
    let grid = closure.grid();
    let standing = closure.codes().filter(|&form| grid.stands(form) && grid.canonical(form) == form);
    for (index, form) in standing.step_by(stride).enumerate() {
        let found = by_search(grid, form);
        assert_eq!(found, label(closure.contains(form)), "{} on {}", shape(grid, form), grid.board);
        if found == Truth::True && index % if layers * parts > 10 { 256 } else { 16 } == 0 {
            assert_builds(grid, form);
        }
    }
}

#[test]
fn tiny_boards_in_full() {
    for (layers, parts) in
        [(1, 1), (2, 1), (8, 1), (1, 2), (2, 2), (3, 2), (4, 2), (1, 3), (2, 3), (3, 3), (2, 4), (1, 7)]
    {
        agrees(layers, parts, 1);
    }
}

#[test]
fn small_boards_in_part() {
    for (layers, parts, stride) in [(5, 2, 31), (2, 5, 7), (4, 3, 101), (3, 4, 101)] {
        agrees(layers, parts, stride);
    }
}

#[test]
#[ignore = "takes minutes"]
fn every_board_of_up_to_fourteen_cells() {
    for (layers, parts) in (1..=14).flat_map(|layers| (1..=14 / layers).map(move |parts| (layers, parts))) {
        // Every shape of one layer stands and is craftable, which narrower boards show well enough.
        if layers > 1 || parts <= 12 {
            agrees(layers, parts, 1);
            println!("{layers} × {parts} agrees");
        }
    }
    agrees(5, 3, 37);
    agrees(3, 5, 101);
}

/// On these boards `true` is said of any half that stands and has sound columns, without building it.
#[test]
fn every_known_half_builds() {
    for (layers, parts) in [(4, 3), (3, 3), (2, 6), (2, 7), (4, 4)] {
        let grid = grid::<u32>(layers, parts);
        for half in samples::halves(&grid) {
            if half == grid.canonical(half) || (grid.down(half.filled()) & !half.filled()) != 0 {
                assert_builds(&grid, half);
            }
        }
    }
}

/// Each column that can stand, beside a wall of solids.
fn walled_columns(grid: &Grid<u128>) -> impl Iterator<Item = Form<u128>> {
    let columns = (0..1u32 << (2 * grid.layers)).map(|code| {
        let cell = |layer| Form::of(Part::ALL[(code >> (2 * layer) & 3) as usize], grid.cell(layer, 1));
        (0..grid.layers).map(cell).fold(Form::of(Part::Solid, grid.columns(1)), Form::with)
    });
    columns.filter(|&form| grid.stands(form))
}

#[test]
fn the_columns_of_the_game_have_their_published_counts() {
    for (layers, count) in [(4, 152), (5, 476)] {
        let grid = grid(layers, 4);
        assert_eq!(walled_columns(&grid).filter(|&form| column::flaw(&grid, form).is_none()).count(), count);
    }
}

#[test]
fn every_sound_column_builds() {
    for (layers, parts) in [(8, 4), (7, 3), (7, 5), (6, 8)] {
        let grid = grid(layers, parts);
        let sound = walled_columns(&grid).filter(|&form| column::flaw(&grid, form).is_none());
        sound.for_each(|form| assert_builds(&grid, form));
    }
}

#[test]
fn a_solid_stops_in_mid_air_only_where_it_can_have_a_ledge() {
    let beside_wall = |parts, column: &str| {
        let layers: String = column.chars().map(|part| format!("S{part}{}", "-".repeat(parts - 2))).collect();
        answer(&grid::<u128>(8, parts), form(&layers))
    };
    assert_eq!([3, 4, 5].map(|parts| beside_wall(parts, "cS-S-c")), [false, false, true].map(label));
    assert_eq!([3, 4, 5].map(|parts| beside_wall(parts, "PcS-S-c")), [false, true, true].map(label));
    // Here the upper solid can land on the lower one, which then falls in turn.
    assert_eq!([3, 4, 5].map(|parts| beside_wall(parts, "cSS-S-c")), [true; 3].map(label));
}

fn search_agrees_with_table(claw_stride: usize, samples: usize) {
    for claw in table::CLAWS.iter().step_by(claw_stride) {
        let grid = grid(claw.layers as usize, 4);
        assert_eq!(by_search(&grid, claw.form), Truth::True, "{} on {}", shape(&grid, claw.form), grid.board);
    }
    let grid = grid(5, 4);
    let claws = table::CLAWS.iter().filter(|claw| claw.layers == 5).step_by(claw_stride).map(|claw| claw.form);
    for form in samples::sound(&grid).take(samples).chain(samples::changed(&grid, claws)) {
        assert_eq!(by_search(&grid, form), answer(&grid, form), "{}", shape(&grid, form));
    }
}

#[test]
fn the_search_for_pushes_finds_a_sample_of_the_claws() {
    search_agrees_with_table(131, 2000);
}

#[test]
#[ignore = "takes minutes"]
fn the_search_for_pushes_finds_every_claw() {
    search_agrees_with_table(1, 100_000);
}
