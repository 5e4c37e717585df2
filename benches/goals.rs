//! Recipes in colour for the game's goals, read from the folder `SHAPESH_GOALS`. docs/colour.md explains the figures.
//!
//! `cargo bench --bench goals -- SECONDS` sets the budget for one goal in the second pass.

use shapesh::budget::Budget;
use shapesh::physics::{Op, OpSet};
use shapesh::recipe::Factory;
use shapesh::solve::{Solution, Solver};
use shapesh::{Board, Shape};
use std::path::Path;
use std::time::{Duration, Instant};

/// The rows of a table without its header.
fn table(folder: &Path, name: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(folder.join(name)).unwrap_or_else(|error| panic!("{name}: {error}"));
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn shape(layers: &str, parts: &str, code: &str) -> Shape {
    Shape::parse(code, Board::new(layers.parse().unwrap(), parts.parse().unwrap()).unwrap()).unwrap()
}

fn solve(solver: &Solver, target: &Shape, ops: OpSet, time: Duration) -> Option<Solution> {
    let factory = Factory { ops, ..Factory::standard(target.board()) };
    solver.solve(std::slice::from_ref(target), &factory, &Budget { time, ..Budget::default() }, &|_| {}).ok()
}

fn summarise(solver: &Solver, title: &str, targets: &[Shape], time: Duration) {
    let (mut lengths, mut proven, mut slowest) = (Vec::new(), 0, Duration::ZERO);
    for target in targets {
        let started = Instant::now();
        match solve(solver, target, OpSet::default(), time) {
            Some(solution) => {
                lengths.push(solution.length());
                proven += usize::from(solution.is_minimal());
            }
            None => println!("no recipe: {target}"),
        }
        slowest = slowest.max(started.elapsed());
    }
    lengths.sort_unstable();
    let Some(longest) = lengths.last() else { return };
    let (solved, mean) = (lengths.len(), lengths.iter().sum::<usize>() as f64 / lengths.len() as f64);
    println!(
        "{title}, {time:?} each: {solved} of {} solved, median {}, mean {mean:.2}, longest {longest}, {proven} proven, slowest {slowest:.0?}",
        targets.len(),
        lengths[solved / 2],
    );
}

/// A random colouring of each craftable 5 × 4 case.
fn colourings() -> Vec<Shape> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut pick = |letters: &[u8]| char::from(letters[rng.usize(..letters.len())]);
    let mut cell = |part| match part {
        ':' => ":".into(),
        'S' => String::from_iter([pick(b"CRSW"), pick(b"urgbcmyw")]),
        'c' => String::from_iter(['c', pick(b"urgbcmyw")]),
        _ => String::from_iter([part, '-']),
    };
    let craftable = table(Path::new("tests/cases"), "craftable-5x4.tsv").into_iter().filter(|row| row[1] == "true");
    craftable.map(|row| shape("5", "4", &row[0].chars().map(&mut cell).collect::<String>())).collect()
}

fn beside_the_web_solvers(solver: &Solver, folder: &Path) {
    let extra = [Op::Cut, Op::RotateCcw, Op::Rotate180];
    let ops = extra.into_iter().fold(OpSet::default(), |ops, op| ops.switched(op, true));
    for row in table(folder, "web-solver-recipes.tsv") {
        let solution =
            solve(solver, &shape(&row[0], "4", &row[1]), ops, Budget::default().time).expect("a goal has a recipe");
        let (length, bound) = (solution.length(), solution.lower_bound);
        let verdict = if row[2].parse().is_ok_and(|theirs: usize| theirs < length) { "  LONGER" } else { "" };
        println!("{:46} web solvers {:>4}, here {length:2} (at least {bound:2}){verdict}", row[1], row[2]);
    }
}

fn main() {
    let seconds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(0.2);
    let solver = Solver::default();
    summarise(&solver, "random colourings", &colourings(), Duration::ZERO);
    let Some(folder) = std::env::var_os("SHAPESH_GOALS") else {
        return println!("set SHAPESH_GOALS to measure the game's goals too");
    };
    let goals = table(folder.as_ref(), "game-goals.tsv");
    let goals: Vec<_> = goals.iter().map(|row| shape(&row[0], &row[1], &row[2])).collect();
    summarise(&solver, "game goals", &goals, Duration::ZERO);
    summarise(&solver, "game goals", &goals, Duration::from_secs_f64(seconds));
    beside_the_web_solvers(&solver, folder.as_ref());
}
