//! The counts, against totals that were computed elsewhere.

use super::{board, with_tracker};
use crate::budget::Budget;
use crate::census::{Census, CensusError, Closure, Tracker};

fn counts(layers: usize, parts: usize) -> Result<Vec<(&'static str, u64)>, CensusError> {
    Ok(with_tracker(|tracker| Census::take(board(layers, parts), tracker))?.counts())
}

fn check_totals(wanted: impl Fn(u64) -> bool) {
    for line in include_str!("../../../tests/cases/census.tsv").lines().skip(1) {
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
fn four_layers_have_the_published_counts() {
    let counts = counts(4, 4).unwrap();
    for published in [
        ("columns", 152),
        ("halves_up_to_mirror", 8_148),
        ("not_joined_up_to_symmetry", 2_002_457),
        ("craftable", 349_728_289),
    ] {
        assert!(counts.contains(&published), "{published:?} is not in {counts:?}");
    }
}

#[test]
#[ignore = "takes about a minute"]
fn five_layers_have_the_published_counts() {
    let published = [
        ("columns", 476),
        ("halves", 135_074),
        ("halves_up_to_mirror", 67_669),
        ("not_joined_up_to_symmetry", 251_172_538),
        ("claws_up_to_symmetry", 39_296),
        ("craftable", 26_929_624_298),
    ];
    assert_eq!(counts(5, 4).unwrap(), published);
}

#[test]
fn the_two_methods_agree_on_low_boards_of_four_parts() {
    for layers in 1..=3 {
        let closure = with_tracker(|tracker| Closure::of(board(layers, 4), tracker)).unwrap();
        assert_eq!(counts(layers, 4).unwrap().last(), Some(&("craftable", closure.count())));
        assert_eq!(closure.iter().count() as u64, closure.count());
    }
}

#[test]
fn the_count_is_the_same_on_any_number_of_threads() {
    for threads in [1, 7] {
        let budget = Budget { threads, ..Budget::default() };
        for (layers, parts, total) in [(3, 4, 3_865_768), (4, 3, 2_435_503)] {
            let census = Census::take(board(layers, parts), &Tracker::new(&budget, &|_| {})).unwrap();
            assert_eq!(census.counts().last(), Some(&("craftable", total)));
        }
    }
}

#[test]
fn a_board_out_of_reach_is_refused() {
    for (layers, parts) in [(6, 4), (4, 6), (20, 20), (1, 17)] {
        assert_eq!(counts(layers, parts), Err(CensusError::TooLarge(board(layers, parts))));
    }
}

#[test]
fn a_census_reports_progress_and_can_be_cancelled() {
    for board in [board(5, 4), board(3, 5)] {
        let budget = Budget::default();
        let cancel_on_first_report = |_| budget.cancel.raise();
        let outcome = Census::take(board, &Tracker::new(&budget, &cancel_on_first_report));
        assert_eq!(outcome.err(), Some(CensusError::Cancelled));
    }
}
