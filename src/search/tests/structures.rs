//! The search as `solve` uses it.

use crate::budget::Budget;
use crate::recipe::Factory;
use crate::search::{Progress, Solution};
use crate::{Board, Shape};
use std::sync::Mutex;
use std::time::Duration;

/// No test waits for the clock: each ends with a proof, or cancels the search.
fn unlimited(threads: usize) -> Budget {
    Budget { time: Duration::MAX, threads, ..Budget::default() }
}

/// Solves until `is_enough` holds, and checks that the bounds only close in on the way.
fn solve_until(board: Board, codes: &[&str], budget: &Budget, is_enough: impl Fn(Progress) -> bool + Sync) -> Solution {
    let targets: Vec<_> = codes.iter().map(|code| Shape::parse(code, board).unwrap()).collect();
    let last = Mutex::new(Progress { length: Some(usize::MAX), lower_bound: 0 });
    let report = |progress: Progress| {
        let last = std::mem::replace(&mut *last.lock().unwrap(), progress);
        assert!(progress.length <= last.length && progress.lower_bound >= last.lower_bound);
        if is_enough(progress) {
            budget.cancel.raise();
        }
    };
    super::solve_all(&targets, &Factory::standard(board), budget, &report).unwrap()
}

fn prove(codes: &[&str], threads: usize) -> Solution {
    let solution = solve_until(Board::default(), codes, &unlimited(threads), |_| false);
    assert!(solution.is_minimal());
    solution
}

fn labelled(file: &str) -> impl Iterator<Item = (&str, usize)> {
    let rows = file.lines().skip(1).map(|row| row.split_once('\t').unwrap());
    rows.map(|(code, length)| (code, length.parse().unwrap()))
}

fn shortest() -> impl Iterator<Item = (&'static str, usize)> {
    labelled(include_str!("../../../tests/cases/shortest-5x4.tsv"))
}

#[test]
fn proves_the_labelled_lengths() {
    let sample = shortest().enumerate().filter(|&(row, (_, length))| length < 8 || length == 8 && row % 8 == 0);
    for (code, length) in sample.map(|(_, case)| case).chain([("----", 4), ("cc--:cc--", 6)]) {
        assert_eq!(prove(&[code], 2).length(), length, "{code}");
    }
}

#[test]
fn a_proven_recipe_depends_on_neither_threads_nor_earlier_questions() {
    for (code, _) in shortest().filter(|&(_, length)| (6..=8).contains(&length)).step_by(17) {
        let alone = prove(&[code], 1);
        assert_eq!([2, 5].map(|threads| prove(&[code], threads)), [alone.clone(), alone]);
    }
}

#[test]
fn several_targets_share_steps() {
    let length = |codes| prove(codes, 2).length();
    assert_eq!(length(&["SSSS", "SS--", "SS--"]), 1);
    assert_eq!(length(&["SS--", "-SS-", "--SS"]), 3);
    assert_eq!(length(&["SSPP:--SS", "PPSS:SS--"]), 2);
    assert_eq!(length(&["----", "SS--"]), 4);
}

#[test]
fn beats_the_known_recipes() {
    for (code, known) in labelled(include_str!("../../../tests/cases/known-recipes-5x4.tsv")).skip(60).step_by(12) {
        let is_enough = |progress: Progress| progress.length < Some(known) || progress.lower_bound > 11;
        assert!(solve_until(Board::default(), &[code], &unlimited(2), is_enough).length() < known, "{code}");
    }
}

#[test]
fn shortens_on_other_boards_and_in_little_memory() {
    let cases = [
        (20, 2, "cP:cS:SS:SS:PS:PS:-S:-S:-P:SS:SS:SS:SP:PS:SS:SS:PS:S-", 2_000_000_000),
        (6, 5, "-SS--:-SS--:-cS--:-SS--:-SS--:SSSSS", 2_000_000_000),
        (10, 14, "PPPPPPP-------:SSSSSSSSSS----:---PPPPPPP----:SSSSSSSSSSSSSS", 2_000_000_000),
        (5, 4, "PPPP:ccSP:S--P:---S:-ScS", 10_000_000),
    ];
    for (layers, parts, code, memory_bytes) in cases {
        let board = Board::new(layers, parts).unwrap();
        let first = solve_until(board, &[code], &Budget { time: Duration::ZERO, ..unlimited(1) }, |_| false);
        let is_enough =
            |progress: Progress| progress.length < Some(first.length()) || progress.lower_bound > first.lower_bound + 3;
        let later = solve_until(board, &[code], &Budget { memory_bytes, ..unlimited(2) }, is_enough);
        assert!(later.length() < first.length() && first.lower_bound <= later.length(), "{code}");
    }
}
