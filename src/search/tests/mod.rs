//! Recipes in colour, and in a player's own factory.

mod acceptance;
mod colours;
mod factories;
mod goals;
mod lengths;
mod lists;
pub(super) mod oracle;
mod shortest;
mod steps;
mod structures;
mod ties;

use crate::budget::Budget;
use crate::craft::Verdict;
use crate::physics::{Op, OpSet};
use crate::recipe::Factory;
use crate::search::{Progress, Solution};
use crate::{Board, Shape};
use std::time::Duration;

/// A budget that a search which is meant to end by itself never meets.
const AMPLE: u64 = 600;

fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

fn shape(code: &str, board: Board) -> Shape {
    Shape::parse(code, board).unwrap()
}

fn seconds(seconds: u64) -> Budget {
    Budget { time: Duration::from_secs(seconds), ..Budget::default() }
}

/// A factory as `--from` and `--ops` would give it. Either may be empty.
fn factory(board: Board, from: &str, ops: &str) -> Factory {
    let switch = |ops: OpSet, word: &str| ops.switched(Op::from_name(&word[1..]).unwrap(), word.starts_with('+'));
    Factory {
        from: (!from.is_empty()).then(|| from.split(',').map(|code| shape(code, board)).collect()),
        ops: ops.split_terminator(',').fold(OpSet::default(), switch),
        ..Factory::standard(board)
    }
}

/// A `Solution` holds a `Recipe`, and the only way to get one is to replay it.
fn solve(target: &Shape, factory: &Factory, budget: &Budget) -> Result<Solution, Verdict> {
    let solution = solve_all(std::slice::from_ref(target), factory, budget, &|_| {})?;
    assert!(solution.lower_bound <= solution.length(), "{target}: the bound is above the recipe");
    Ok(solution)
}

/// The fields of each row of a table, without its header.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}

/// A code in short notation with random types and colours.
fn dressed(code: &str, board: Board, rng: &mut fastrand::Rng) -> Shape {
    let kinds = if board.parts() == 4 { "CRSW" } else { "HFG" };
    let mut pick = |letters: &str| letters.chars().nth(rng.usize(..letters.len())).unwrap();
    let cell = |part| match part {
        'S' => format!("{}{}", pick(kinds), pick("urgbcmyw")),
        'c' => format!("c{}", pick("urgbcmyw")),
        ':' => ":".into(),
        other => format!("{other}-"),
    };
    shape(&code.chars().map(cell).collect::<String>(), board)
}

/// Searches until it is over or the budget is spent. `report` hears of each gain.
fn solve_all(
    targets: &[Shape],
    factory: &Factory,
    budget: &Budget,
    report: &dyn Fn(Progress),
) -> Result<Solution, Verdict> {
    let (deadline, mut reported) = (budget.deadline(), None);
    let mut search = crate::search::start(targets, factory, budget)?;
    while !search.is_over() && !deadline.has_passed() {
        match reported.replace(search.progress()) == Some(search.progress()) {
            true => search.step(1, &deadline),
            false => report(search.progress()),
        }
    }
    search.solution()
}
