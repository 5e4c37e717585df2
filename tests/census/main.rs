//! The census, against totals that were computed elsewhere.

use shapesh::Board;
use shapesh::budget::Budget;
use shapesh::census::{Census, CensusError, Job};

fn counts(layers: usize, parts: usize) -> Result<Vec<(&'static str, u64)>, CensusError> {
    Ok(Census::take(Board::new(layers, parts).unwrap(), &Job::new(&Budget::default(), &|_| {}))?.counts())
}

fn check_totals(wanted: impl Fn(u64) -> bool) {
    for line in include_str!("../cases/census.tsv").lines().skip(1) {
        let row: Vec<u64> = line.split('\t').map(|field| field.parse().unwrap()).collect();
        if wanted(row[2]) {
            let counts = counts(row[0] as usize, row[1] as usize).unwrap();
            assert_eq!(counts.last(), Some(&("craftable", row[2])), "{line}");
        }
    }
}

#[test]
fn small_boards_have_the_known_totals() {
    check_totals(|total| total < 5_000_000);
}

#[test]
#[ignore = "takes some seconds"]
fn larger_boards_have_the_known_totals() {
    check_totals(|total| total >= 5_000_000);
}

#[test]
fn a_board_out_of_reach_is_refused() {
    for (layers, parts) in [(6, 4), (4, 6), (20, 20), (1, 17)] {
        assert!(matches!(counts(layers, parts), Err(CensusError::TooLarge(_))));
    }
}
