//! How short the recipes of `solve` are on 5 × 4, and how many it proves. docs/internals/performance.md explains it.

#[path = "common/solving.rs"]
mod solving;

use clap::Parser;
use solving::{Options, ask};

/// Each group's name, file, the values of the column after the code that select its rows, and budgets in seconds.
const GROUPS: [(&str, &str, &[&str], &[f64]); 8] = [
    ("uniform", "typical-5x4.tsv", &["uniform"], &[0.0, 0.25, 5.0]),
    ("hanging", "typical-5x4.tsv", &["hanging"], &[0.0, 0.25, 5.0]),
    ("claw", "typical-5x4.tsv", &["claw"], &[0.0, 0.25, 5.0]),
    ("stacked", "typical-5x4.tsv", &["stacked"], &[0.0, 0.25, 5.0]),
    ("shortest-8", "shortest-5x4.tsv", &["7", "8"], &[1.0]),
    ("shortest-9", "shortest-5x4.tsv", &["9"], &[10.0]),
    ("known", "known-recipes-5x4.tsv", &["10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20"], &[5.0]),
    ("puzzle", "puzzle-5x4.tsv", &["true"], &[5.0]),
];

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!("| Group | Cases | Budget | Build | Mean length | Longest | Mean bound | Proven | Time a case |");
    println!("|{}", " --- |".repeat(9));
    for (name, file, labels, budgets) in GROUPS.into_iter().filter(|group| options.wants(group.0)) {
        let rows = options.rows(&format!("cases/{file}")).into_iter().filter(|row| labels.contains(&&*row[1]));
        let codes = options.sample(&Vec::from_iter(rows.map(|row| row[0].clone())));
        for seconds in options.time.map_or(budgets.to_vec(), |time| vec![time]) {
            for (build, binary) in options.binaries() {
                let (answers, time) = ask(binary, &["solve", "--time", &seconds.to_string()], &codes);
                let field = |name| answers.iter().map(move |answer| answer[name].as_u64().expect("a recipe"));
                let mean = |name| field(name).sum::<u64>() as f64 / codes.len() as f64;
                println!(
                    "| {name} | {} | {seconds} s | {build} | {:.2} | {} | {:.2} | {} | {:.2?} |",
                    codes.len(),
                    mean("length"),
                    field("length").max().unwrap_or(0),
                    mean("lower_bound"),
                    answers.iter().filter(|answer| answer["minimal"] == true).count(),
                    time / codes.len() as u32,
                );
            }
        }
    }
}
