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
const GROUPS: [(&str, &str, &str); 5] = [
    ("slow", "game-goals.tsv", "20"),
    ("quarter", "game-goals.tsv", "30"),
    ("belt", "game-goals.tsv", "120"),
    ("fast", "game-goals.tsv", "300"),
    ("traded", "traded-goals.tsv", "20"),
];
/// How the ids of machines and mixers start.
const MACHINES: [&str; 8] =
    ["Rotator", "Cutter", "PinPusher", "HalvesSwapper", "Stacker", "Painter", "CrystalGenerator", "Mixer"];
/// The seconds for each plan, unless `--time` is given.
const PLANNING: f64 = 0.2;

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    println!(
        "| Goals | Rate | Build | Cases | Sound | As planned | Fit a platform | Fit 1x1 | Median area | Largest | Median time | Longest |"
    );
    println!("|{}", " --- |".repeat(12));
    let time = options.time.unwrap_or(PLANNING).to_string();
    for (name, file, rate) in GROUPS.into_iter().filter(|group| options.wants(group.0)) {
        let rows = options.sample(&options.rows(&format!("outside/{file}")));
        for (build, binary) in options.binaries() {
            let (mut layouts, mut as_planned) = (Vec::new(), 0);
            for rows in rows.chunk_by(|a, b| a[..2] == b[..2]) {
                let board = ["--layers", &rows[0][0], "--parts", &rows[0][1]];
                let arguments = [&["plan", "--blueprint", "--rate", rate, "--time", &time], &board[..]].concat();
                let (answers, _) = ask(binary, &arguments, &Vec::from_iter(rows.iter().map(|row| &row[2])));
                for answer in &answers {
                    let Some(report) = sound_report(binary, &board, answer) else { continue };
                    as_planned += usize::from(is_as_planned(answer, &report));
                    layouts.push(answer["layout"].clone());
                }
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
                "| {file} ({name}) | {rate} | {build} | {} | {} | {as_planned} | {} | {} | {} | {} | {:.2} s | {:.2} s |",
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

/// Whether a blueprint has as many machines and mixers as its plan, and takes no more than the plan's extractors give.
fn is_as_planned(answer: &Value, report: &Value) -> bool {
    let entries = |map: &Value| map.as_object().cloned().unwrap_or_default().into_iter();
    let machines = entries(&report["buildings"]).filter(|(id, _)| MACHINES.iter().any(|name| id.starts_with(name)));
    let planned = ["machines", "mixers"].iter().filter_map(|name| answer["build"][name].as_u64());
    let is_enough = |(code, count): (String, Value)| {
        answer["layout"]["takes"][code].as_f64() <= count.as_f64().map(|count| 30.0 * count)
    };
    machines.filter_map(|(_, count)| count.as_u64()).sum::<u64>() == planned.sum::<u64>()
        && entries(&answer["extractors"]).all(is_enough)
}

/// What `shapesh blueprint` says of an answer's string, if that has no fault, and makes its goal and nothing else.
fn sound_report(binary: &Path, board: &[&str], answer: &Value) -> Option<Value> {
    let string = answer["blueprint"].as_str()?;
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(string.as_bytes()).expect("the string is written");
    let output = Command::new(binary)
        .args(["blueprint", "--json"])
        .args(board)
        .arg(file.path())
        .output()
        .expect("the binary runs");
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    (output.status.success() && report["outputs"] == json!([answer["shape"]])).then_some(report)
}
