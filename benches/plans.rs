//! How cheap the plans of `plan` are, and how soon the first comes. docs/internals/performance.md explains the groups.

#[path = "common/solving.rs"]
#[allow(dead_code, reason = "no earlier build has plans to compare")]
mod solving;

use clap::Parser;
use serde_json::Value;
use solving::{Options, ask};
use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

fn main() {
    let options = Options::parse();
    let groups = [("known", known as fn(&Options)), ("first", first), ("raw", raw), ("recipes", recipes)];
    for (_, measure) in groups.into_iter().filter(|group| options.bench && options.wants(group.0)) {
        measure(&options);
    }
}

/// The answer for a row that starts with the layers, the parts and the code, and the time of the whole process.
fn answer(row: &[String], arguments: &[&str], seconds: f64) -> (Value, Duration) {
    let settings = ["--layers", &row[0], "--parts", &row[1], "--factory", "game", "--time", &seconds.to_string()];
    let (mut answers, time) =
        ask(Path::new(env!("CARGO_BIN_EXE_shapesh")), &[arguments, &settings].concat(), &row[2..3]);
    (answers.remove(0), time)
}

fn number(answer: &Value, field: &str) -> f64 {
    answer[field].as_f64().unwrap_or_else(|| panic!("no {field} in {answer}"))
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

/// Machines, against those of plans that are known to exist.
fn known(options: &Options) {
    let (rows, seconds) = (options.sample(&options.rows("outside/known-plans.tsv")), options.time.unwrap_or(2.0));
    let measure = |row: &Vec<String>| {
        let (plan, known) = (answer(row, &["plan"], seconds).0, row[3].parse::<f64>().expect("a number of machines"));
        (number(&plan, "machines"), number(&plan, "lower_bound"), known)
    };
    let cases: Vec<_> = rows.iter().map(measure).collect();
    println!(
        "known: {} goals at {seconds} s. Of the known machines: {:.3} on average, {:.3} in total, and the bound {:.3}. \
         {} above the known, {} proven, {} within 2 machines of the bound",
        cases.len(),
        mean(cases.iter().map(|(found, _, known)| found / known)),
        mean(cases.iter().map(|case| case.0)) / mean(cases.iter().map(|case| case.2)),
        mean(cases.iter().map(|(_, bound, known)| bound / known)),
        // The file has two decimals.
        cases.iter().filter(|(found, _, known)| *found > known + 0.005).count(),
        cases.iter().filter(|(found, bound, _)| found == bound).count(),
        cases.iter().filter(|(found, bound, _)| *found <= bound + 2.0).count(),
    );
}

/// The time to a first plan, for each goal in a process of its own.
fn first(options: &Options) {
    let rows =
        options.sample(&["game", "traded"].map(|kind| options.rows(&format!("outside/{kind}-goals.tsv"))).concat());
    let answers: Vec<_> = rows.iter().map(|row| answer(row, &["plan"], 0.0)).collect();
    let mut times: Vec<_> = answers.iter().map(|answer| answer.1).collect();
    times.sort();
    println!(
        "first: {} of {} goals have a plan at --time 0. Median {:.1?}, slowest {:.1?}, {} over 200 ms",
        answers.iter().filter(|answer| answer.0["machines"].is_number()).count(),
        rows.len(),
        times[times.len() / 2],
        times[times.len() - 1],
        times.iter().filter(|time| time.as_millis() > 200).count(),
    );
}

fn raw(options: &Options) {
    let row = ["5", "4", "CuRuSuWu"].map(String::from);
    let (plan, time) = answer(&row, &["plan", "--minimise", "raw"], options.time.unwrap_or(5.0));
    println!("raw: CuRuSuWu takes {} raw, minimal: {}, in {time:.1?}", number(&plan, "raw"), plan["minimal"]);
}

/// Plans, against building the shortest recipe that the same time finds, on every eighth of the game's goals.
fn recipes(options: &Options) {
    let rows = options.sample(&Vec::from_iter(options.rows("outside/game-goals.tsv").into_iter().step_by(8)));
    let seconds = options.time.unwrap_or(0.2);
    let measure = |row: &Vec<String>| {
        let (plan, recipe) = (answer(row, &["plan"], seconds).0, answer(row, &["solve"], seconds).0);
        let steps = |answer: &Value| answer["steps"].as_array().map_or(0.0, |steps| steps.len() as f64);
        let (machines, raw) = built(&recipe);
        [number(&plan, "machines") / machines, number(&plan, "raw") / raw, steps(&plan), steps(&recipe)]
    };
    let cases: Vec<_> = rows.iter().map(measure).collect();
    let [machines, raw, stages, steps] = [0, 1, 2, 3].map(|field| mean(cases.iter().map(|case| case[field])));
    println!(
        "recipes: {} goals at {seconds} s. On average a plan takes {machines:.2} of the machines of the shortest \
         recipe and {raw:.2} of its raw shapes, in {stages:.1} steps against {steps:.1}. {} plans are dearer",
        cases.len(),
        cases.iter().filter(|case| case[0] > 1.0 + 1e-9).count(),
    );
}

/// The machines and raw shapes of a recipe that is built as it stands. Both results of a step are used if it needs them.
fn built(recipe: &Value) -> (f64, f64) {
    let codes = |text: &str| -> Vec<String> { text.trim_matches(['(', ')']).split(", ").map(String::from).collect() };
    let steps: Vec<_> = (recipe["steps"].as_array().expect("a recipe").iter())
        .filter_map(|step| step.as_str()?.split_once(" -> "))
        .filter_map(|(call, results)| call.split_once('(').map(|(op, inputs)| (op, codes(inputs), codes(results))))
        .collect();
    let mut needed = HashMap::from([(recipe["shape"].as_str().expect("a code"), 1.0)]);
    let mut machines = 0.0;
    for (index, (op, inputs, results)) in steps.iter().enumerate().rev() {
        // A shape that came up before this step is a start shape, or has an earlier maker.
        let is_new = |code: &&String| {
            !inputs.contains(code) && !steps[..index].iter().any(|(_, a, b)| a.contains(code) || b.contains(code))
        };
        let copies = if results.len() == 2 && results[0] == results[1] { 2.0 } else { 1.0 };
        let runs =
            results.iter().filter(is_new).filter_map(|code| needed.remove(code.as_str())).fold(0.0, f64::max) / copies;
        let (per_belt, shapes) = match *op {
            "destroy_half" | "pin_push" => (3.0, 1),
            "cut" | "paint" => (4.0, 1),
            "swap" => (4.0, 2),
            "crystal_generator" => (6.0, 1),
            "stack" => (6.0, 2),
            _ => (2.0, 1),
        };
        machines += per_belt * runs;
        inputs[..shapes].iter().for_each(|code| *needed.entry(code).or_default() += runs);
    }
    let raw: f64 = needed.values().sum();
    (machines + 4.0 * raw, raw)
}
