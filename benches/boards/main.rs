//! On boards other than 5 × 4, and without a machine: how much stays unknown, and how long the recipes are.

mod kinds;
#[path = "../common/solving.rs"]
mod solving;

use clap::Parser;
use shapesh::{Board, Shape};
use solving::{Options, ask};
use std::collections::BTreeMap;

const BOARDS: [(usize, usize); 9] = [(8, 4), (20, 4), (5, 3), (8, 3), (6, 5), (4, 6), (10, 8), (7, 13), (20, 20)];
const MACHINES: [&str; 7] = ["rotate", "stack", "destroy_half", "swap", "pin_push", "crystal_generator", "paint"];

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    if options.wants("recipes") {
        recipes(&options);
    }
    println!("\n| Group | Board | Cases | Build | True | False | Unknown | Time a case |\n|{}", " --- |".repeat(8));
    for name in ["undecided", "unknown-wide"] {
        for (board, codes) in by_board(&options, &format!("cases/{name}.tsv")) {
            verdicts(&options, name, board, None, codes);
        }
    }
    for (layers, parts) in BOARDS {
        let board = Board::new(layers, parts).expect("it is within the limits");
        let count = if layers * parts > 100 { 1000 } else { 10_000 };
        let kinds: [(_, Box<dyn Iterator<Item = Shape>>); 4] = [
            ("hard", Box::new(kinds::hard(board))),
            ("changed", Box::new(kinds::changed(board))),
            ("pushed", Box::new(kinds::pushed(board))),
            ("sound", Box::new(kinds::sound(board))),
        ];
        for (kind, shapes) in kinds {
            verdicts(&options, &format!("{layers}x{parts}-{kind}"), (layers, parts), None, shapes.take(count));
        }
    }
    for machine in MACHINES {
        let off = Some(machine);
        for (board, codes) in by_board(&options, "outside/game-goals.tsv").into_iter().filter(|group| group.0.1 == 4) {
            verdicts(&options, &format!("goals-without-{machine}"), board, off, codes);
        }
        let random = options.rows("cases/typical-5x4.tsv").into_iter().filter(|row| row[1] == "uniform");
        verdicts(&options, &format!("random-without-{machine}"), (5, 4), off, random.map(|row| row[0].clone()));
        for layers in [4, 5] {
            let board = Board::new(layers, 4).expect("it is within the limits");
            let shapes = kinds::hard(board).take(500).chain(kinds::pushed(board).take(500));
            let shapes = shapes.chain(kinds::sound(board).take(500));
            verdicts(&options, &format!("mixed-without-{machine}"), (layers, 4), off, shapes);
        }
    }
}

/// The codes of a table whose columns begin with the layers, the parts and the code.
fn by_board(options: &Options, name: &str) -> BTreeMap<(usize, usize), Vec<String>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in options.rows(name) {
        let side = |field: &str| field.parse().expect("a number");
        groups.entry((side(&row[0]), side(&row[1]))).or_default().push(row[2].clone());
    }
    groups
}

fn arguments(command: &str, (layers, parts): (usize, usize), seconds: f64) -> Vec<String> {
    vec![command.into(), format!("--layers={layers}"), format!("--parts={parts}"), format!("--time={seconds}")]
}

fn verdicts(
    options: &Options,
    group: &str,
    board: (usize, usize),
    off: Option<&str>,
    shapes: impl IntoIterator<Item: ToString>,
) {
    if !options.wants(group) {
        return;
    }
    let codes = options.sample(&Vec::from_iter(shapes.into_iter().map(|shape| shape.to_string())));
    let mut arguments = arguments("craftable", board, options.time.unwrap_or(if off.is_some() { 1.0 } else { 5.0 }));
    arguments.extend(off.map(|machine| format!("--ops=-{machine}")));
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    for (build, binary) in options.binaries() {
        let (answers, time) = ask(binary, &arguments, &codes);
        let [yes, no, unknown] = [Some(true), Some(false), None]
            .map(|truth| answers.iter().filter(|answer| answer["craftable"].as_bool() == truth).count());
        let ((layers, parts), cases) = (board, codes.len());
        println!(
            "| {group} | {layers} × {parts} | {cases} | {build} | {yes} | {no} | {unknown} | {:.2?} |",
            time / cases as u32
        );
    }
}

/// The boards of 8 parts or more. A shape counts only if each build has a recipe for it.
fn recipes(options: &Options) {
    println!("| Board | Cases | Build | Total | Mean length | Longest |\n|{}", " --- |".repeat(6));
    let mut totals = BTreeMap::<_, u64>::new();
    for (board, codes) in by_board(options, "cases/large-boards.tsv").into_iter().filter(|group| group.0.1 >= 8) {
        let (codes, arguments) = (options.sample(&codes), arguments("solve", board, options.time.unwrap_or(2.0)));
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        let builds: Vec<_> =
            options.binaries().into_iter().map(|(build, binary)| (build, ask(binary, &arguments, &codes).0)).collect();
        let is_solved = |&case: &usize| builds.iter().all(|(_, answers)| answers[case]["length"].is_u64());
        for (build, answers) in &builds {
            let lengths: Vec<_> =
                (0..codes.len()).filter(is_solved).filter_map(|case| answers[case]["length"].as_u64()).collect();
            let (total, longest, cases) =
                (lengths.iter().sum::<u64>(), lengths.iter().max().unwrap_or(&0), lengths.len());
            println!(
                "| {} × {} | {cases} | {build} | {total} | {:.1} | {longest} |",
                board.0,
                board.1,
                total as f64 / cases as f64
            );
            *totals.entry(*build).or_default() += total;
        }
    }
    totals.iter().for_each(|(build, total)| println!("| all | | {build} | {total} | | |"));
}
