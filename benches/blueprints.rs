//! Whether the game's goals get blueprints, how fast, and how small. docs/internals/performance.md explains the table.

#[path = "common/solving.rs"]
mod solving;

use clap::Parser;
use serde_json::{Value, json};
use solving::{Options, ask};
use std::io::Write;
use std::path::Path;
use std::process::Command;

/// Each group's name, file and rate.
const GROUPS: [(&str, &str, &str); 3] =
    [("slow", "game-goals.tsv", "20"), ("belt", "game-goals.tsv", "120"), ("traded", "traded-goals.tsv", "20")];
/// The seconds for each plan, unless `--time` is given.
const PLANNING: f64 = 0.2;

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!(
        "| Goals | Rate | Build | Cases | Sound | Fit a platform | Fit 1x1 | Median area | Largest | Median time | Longest |"
    );
    println!("|{}", " --- |".repeat(11));
    let time = options.time.unwrap_or(PLANNING).to_string();
    for (name, file, rate) in GROUPS.into_iter().filter(|group| options.wants(group.0)) {
        let rows = options.sample(&options.rows(&format!("outside/{file}")));
        for (build, binary) in options.binaries() {
            let mut layouts = Vec::new();
            for rows in rows.chunk_by(|a, b| a[..2] == b[..2]) {
                let board = ["--layers", &rows[0][0], "--parts", &rows[0][1]];
                let arguments = [&["plan", "--blueprint", "--rate", rate, "--time", &time], &board[..]].concat();
                let (answers, _) = ask(binary, &arguments, &Vec::from_iter(rows.iter().map(|row| &row[2])));
                let sound = answers.iter().filter(|answer| is_sound(binary, &board, answer));
                layouts.extend(sound.map(|answer| answer["layout"].clone()));
            }
            let number = |layout: &Value, name: &str| layout[name].as_f64().expect("a number");
            let middle_and_most = |of: &dyn Fn(&Value) -> f64| {
                let mut values = Vec::from_iter(layouts.iter().map(of));
                values.sort_by(f64::total_cmp);
                (values[values.len() / 2], values[values.len() - 1])
            };
            let areas = middle_and_most(&|layout| number(layout, "width") * number(layout, "height"));
            let times = middle_and_most(&|layout| number(layout, "seconds"));
            println!(
                "| {file} ({name}) | {rate} | {build} | {} | {} | {} | {} | {} | {} | {:.2} s | {:.2} s |",
                rows.len(),
                layouts.len(),
                layouts.iter().filter(|layout| layout["platform"].is_string()).count(),
                layouts.iter().filter(|layout| layout["platform"] == "1x1").count(),
                areas.0,
                areas.1,
                times.0,
                times.1,
            );
        }
    }
}

/// Whether `shapesh blueprint` finds that an answer's string has no fault, and makes its goal and nothing else.
fn is_sound(binary: &Path, board: &[&str], answer: &Value) -> bool {
    let Some(string) = answer["blueprint"].as_str() else { return false };
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(string.as_bytes()).expect("the string is written");
    let output = Command::new(binary)
        .args(["blueprint", "--json"])
        .args(board)
        .arg(file.path())
        .output()
        .expect("the binary runs");
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    output.status.success() && report["outputs"] == json!([answer["shape"]])
}
