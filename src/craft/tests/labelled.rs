//! Shapes whose labels come from elsewhere.

use super::{answer, assert_builds, assert_label, form, grid, rows};
use crate::craft::Truth;
use crate::shape::Wide;
use std::collections::BTreeMap;

#[test]
fn five_by_four() {
    let tables =
        [include_str!("../../../tests/cases/craftable-5x4.tsv"), include_str!("../../../tests/cases/puzzle-5x4.tsv")];
    for row in tables.into_iter().flat_map(rows) {
        assert_label(&grid::<u32>(5, 4), form(row[0]), row[1] == "true");
    }
}

#[test]
fn small_boards() {
    for row in rows(include_str!("../../../tests/cases/small-boards.tsv")) {
        assert_label(&grid::<u32>(row[0].parse().unwrap(), row[1].parse().unwrap()), form(row[2]), row[3] == "true");
    }
}

#[test]
fn large_boards() {
    let mut undecided = BTreeMap::new();
    for row in rows(include_str!("../../../tests/cases/large-boards.tsv")) {
        let grid = grid::<Wide>(row[0].parse().unwrap(), row[1].parse().unwrap());
        match answer(&grid, form(row[2])) {
            Truth::True => assert_builds(&grid, form(row[2])),
            Truth::Unknown if row[3] == "hard" && grid.parts != 4 => *undecided.entry(grid.board).or_insert(0) += 1,
            wrong => panic!("{row:?} is {wrong}"),
        }
    }
    assert!(undecided.values().all(|&count| count <= 2), "{undecided:?}");
}
