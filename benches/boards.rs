//! How often `craftable` is undecided on each family of boards, and how long it takes.
//!
//! `cargo bench --bench boards [-- SAMPLES]`

#[path = "../tests/craft/samples.rs"]
mod samples;

use shapesh::Board;
use shapesh::budget::Budget;
use shapesh::craft::{self, Answer};
use shapesh::shape::{AnyGrid, Form, Grid, Part, Word};
use std::time::{Duration, Instant};

const BOARDS: [(usize, usize); 11] =
    [(20, 2), (8, 3), (5, 4), (8, 4), (20, 4), (6, 5), (4, 6), (10, 8), (7, 13), (3, 20), (20, 20)];

/// A board gets this long for each kind of shape, so that the large ones have smaller samples.
const PATIENCE: Duration = Duration::from_secs(8);

fn measure<W: Word>(grid: &Grid<W>, kind: &str, forms: impl Iterator<Item = Form<W>>) {
    let (began, budget) = (Instant::now(), Budget::default());
    let timed = forms.take_while(|_| began.elapsed() < PATIENCE).map(|form| {
        let asked = Instant::now();
        let answer = craft::answer(grid, form, &budget.deadline());
        (asked.elapsed(), answer)
    });
    let (mut times, answers): (Vec<_>, Vec<_>) = timed.unzip();
    times.sort();
    let Some(worst) = times.last() else { return };
    let share = |answer| 100.0 * answers.iter().filter(|&&given| given == answer).count() as f64 / times.len() as f64;
    let (median, high) = (times[times.len() / 2], times[times.len() * 99 / 100]);
    let (board, count, impossible, unknown) = (grid.board, times.len(), share(Answer::False), share(Answer::Unknown));
    println!(
        "| {board} | {kind} | {count} | {impossible:.1}% | {unknown:.2}% | {median:.0?} | {high:.0?} | {worst:.0?} |"
    );
}

fn survey<W: Word>(grid: &Grid<W>, count: usize) {
    let hard = || samples::hard(grid, 1000 * count);
    measure(grid, "hard", hard().take(count));
    measure(grid, "changed", samples::changed(grid, hard()).take(count));
    measure(grid, "pushed", samples::pushed(grid).take(count));
    measure(grid, "sound", samples::sound(grid).take(count));
    // On larger boards too few random codes stand.
    if grid.layers * grid.parts <= 24 {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut cell = move |place| Form::of(Part::ALL[rng.usize(..4)], W::bit(place));
        let codes = std::iter::repeat_with(|| grid.all.places().map(&mut cell).fold(Form::EMPTY, Form::with));
        measure(grid, "standing", codes.filter(|&form| grid.stands(form)).take(10 * count));
    }
}

fn main() {
    let count = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(2000);
    println!("| Board | Shapes | Count | `false` | `unknown` | Median | 99% | Worst |\n{}|", "| --- ".repeat(8));
    for (layers, parts) in BOARDS {
        match AnyGrid::of(Board::new(layers, parts).expect("the boards are in range")) {
            AnyGrid::Small(grid) => survey(grid, count),
            AnyGrid::Medium(grid) => survey(grid, count),
            AnyGrid::Large(grid) => survey(grid, count),
        }
    }
}
