//! How short the recipes of `solve` are, and how many it proves. docs/search.md explains the table.

use clap::Parser;
use shapesh::budget::Budget;
use shapesh::recipe::Factory;
use shapesh::solve::{Solution, Solver};
use shapesh::{Board, Shape};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

#[derive(Parser)]
struct Options {
    /// Only the groups whose name starts with one of these
    groups: Vec<String>,
    /// At most this many evenly spaced cases of each group
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    sample: usize,
    /// Seconds for each case, in place of the group's own budget
    #[arg(long)]
    time: Option<f64>,
    /// Also list each case, on standard error
    #[arg(long)]
    verbose: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// A shape, and the length that its file gives.
type Case = (Shape, Option<usize>);

fn rows(file: &str) -> impl Iterator<Item = Vec<&str>> {
    file.lines().skip(1).map(|row| row.split('\t').collect())
}

fn shape(code: &str, board: Board) -> Shape {
    Shape::parse(code, board).expect("the cases fit their boards")
}

fn of_lengths(file: &str, lengths: RangeInclusive<usize>) -> Vec<Case> {
    let cases = rows(file).map(|row| (shape(row[0], Board::default()), row[1].parse().ok()));
    cases.filter(|(_, length)| length.is_some_and(|length| lengths.contains(&length))).collect()
}

fn craftable(file: &str) -> Vec<Case> {
    rows(file).filter(|row| row[1] == "true").map(|row| (shape(row[0], Board::default()), None)).collect()
}

fn on_own_boards(file: &str) -> Vec<Case> {
    let board = |row: &[&str]| Board::new(row[0].parse().ok()?, row[1].parse().ok()?).ok();
    rows(file).map(|row| (shape(row[2], board(&row).expect("the row names a board")), None)).collect()
}

/// Each group's name, budget in seconds and cases.
fn groups() -> [(&'static str, f64, Vec<Case>); 7] {
    let shortest = include_str!("../tests/cases/shortest-5x4.tsv");
    let known = include_str!("../tests/cases/known-recipes-5x4.tsv");
    [
        ("shortest-0-8", 1.0, of_lengths(shortest, 0..=8)),
        ("shortest-9", 10.0, of_lengths(shortest, 9..=9)),
        ("known-10-12", 5.0, of_lengths(known, 10..=12)),
        ("known-13-20", 5.0, of_lengths(known, 13..=20)),
        ("puzzle", 60.0, craftable(include_str!("../tests/cases/puzzle-5x4.tsv"))),
        ("craftable", 0.1, craftable(include_str!("../tests/cases/craftable-5x4.tsv"))),
        ("large-boards", 1.0, on_own_boards(include_str!("../tests/cases/large-boards.tsv"))),
    ]
}

/// A new solver each time, so that no case gains from the one before.
fn solve(shape: &Shape, seconds: f64) -> Option<Solution> {
    let budget = Budget { time: Duration::from_secs_f64(seconds), ..Budget::default() };
    Solver::default().solve(std::slice::from_ref(shape), &Factory::standard(shape.board()), &budget, &|_| {}).ok()
}

struct Outcome {
    known: Option<usize>,
    before: usize,
    after: Solution,
    seconds: f64,
}

/// `None` for a shape that has no first recipe to compare with.
fn measure((shape, known): &Case, seconds: f64, verbose: bool) -> Option<Outcome> {
    let before = solve(shape, 0.0)?.length();
    let start = Instant::now();
    let after = solve(shape, seconds)?;
    let seconds = start.elapsed().as_secs_f64();
    assert!(known.is_none_or(|known| after.lower_bound <= known), "the bound for {shape} is above a real recipe");
    if verbose {
        let known = known.map_or(String::new(), |known| format!(", known {known}"));
        eprintln!("{shape}: {before} to {}, at least {}{known}, {seconds:.2} s", after.length(), after.lower_bound);
    }
    Some(Outcome { known: *known, before, after, seconds })
}

fn summary(outcomes: &[Outcome]) -> [String; 8] {
    let total = |of: fn(&Outcome) -> usize| outcomes.iter().map(of).sum::<usize>() as f64;
    let mean = |of| total(of) / outcomes.len() as f64;
    let mean_and_longest = |of| format!("{:.2}, {}", mean(of), outcomes.iter().map(of).max().unwrap_or(0));
    let known = total(|outcome| outcome.known.unwrap_or(0));
    let if_known = |text| if known > 0.0 { text } else { "-".into() };
    [
        outcomes.len().to_string(),
        total(|outcome| outcome.after.is_minimal().into()).to_string(),
        if_known(total(|outcome| (Some(outcome.after.length()) <= outcome.known).into()).to_string()),
        if_known(format!("{:.3}", total(|outcome| outcome.after.length()) / known)),
        mean_and_longest(|outcome| outcome.before),
        mean_and_longest(|outcome| outcome.after.length()),
        format!("{:.2}", mean(|outcome| outcome.after.lower_bound)),
        format!("{:.3} s", outcomes.iter().map(|outcome| outcome.seconds).fold(0.0, f64::max)),
    ]
}

fn main() {
    let options = Options::parse();
    // `cargo test --all-targets` runs this without optimisation, where the figures would mean nothing.
    if !options.bench {
        return;
    }
    println!(
        "| Group | Budget | Cases | Proven | As short as known | Length ÷ known | Before: mean, longest \
         | After: mean, longest | Mean lower bound | Slowest |\n|{}",
        " --- |".repeat(10)
    );
    for (name, seconds, cases) in groups() {
        if options.groups.is_empty() || options.groups.iter().any(|prefix| name.starts_with(prefix)) {
            let (seconds, count) = (options.time.unwrap_or(seconds), options.sample.min(cases.len()));
            let sample = (0..count).map(|place| &cases[(2 * place + 1) * cases.len() / (2 * count)]);
            let outcomes: Vec<_> = sample.filter_map(|case| measure(case, seconds, options.verbose)).collect();
            println!("| {name} | {seconds} s | {} |", summary(&outcomes).join(" | "));
        }
    }
}
