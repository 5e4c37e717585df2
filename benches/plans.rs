//! How cheap the plans of `plan` are, and how soon the first comes. docs/internals/performance.md explains the groups.

#[path = "common/solving.rs"]
#[allow(dead_code, reason = "the baseline is asked in its own way")]
mod solving;

use clap::Parser;
use serde_json::Value;
use solving::{Options, ask};
use std::collections::HashMap;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

const THIS: &str = env!("CARGO_BIN_EXE_shapesh");

fn main() {
    let options = Options::parse();
    let groups = [("known", known as fn(&Options)), ("other", other), ("first", first), ("together", together)];
    for (_, measure) in groups.into_iter().filter(|group| options.bench && options.wants(group.0)) {
        measure(&options);
    }
}

/// The plan for a row that starts with the layers, the parts and the code, and the time of the whole process.
fn answer(binary: &Path, row: &[String], arguments: &[&str], seconds: f64) -> (Value, Duration) {
    let settings = ["plan", "--layers", &row[0], "--parts", &row[1], "--time", &seconds.to_string()];
    let (mut answers, time) = ask(binary, &[&settings, arguments].concat(), &row[2..3]);
    (answers.remove(0), time)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

/// Counts a plan for one target from its steps alone, with bent stackers and white mixed in the best way.
fn buildings(plan: &Value, rate: f64) -> f64 {
    let whole = |a_minute: f64, each: f64| (a_minute * rate / each - 1e-9).ceil();
    let amounts = |field: &str| {
        let amounts = plan[field].as_object().expect("a plan").iter();
        HashMap::<_, _>::from_iter(amounts.map(|(key, amount)| (key.as_str(), number(amount))))
    };
    let mut steps = HashMap::<&str, f64>::new();
    for (step, runs) in plan["steps"].as_array().expect("a plan").iter().zip(plan["runs"].as_array().expect("a plan")) {
        *steps.entry(step.as_str().expect("a step")).or_default() += number(runs);
    }
    let speed = |step: &str| match step.split('(').next() {
        Some("crystal_generator") => 20.0,
        Some("cut" | "swap" | "paint" | "stack") => 30.0,
        Some("destroy_half" | "pin_push") => 40.0,
        _ => 60.0,
    };
    let mixers = |of_white: &str| {
        let mut litres = amounts("paint");
        ["white", "black", "yellow", "cyan", "magenta"]
            .into_iter()
            .for_each(|colour| _ = litres.entry(colour).or_default());
        let mixes = [("uncolored", "white black"), ("black", "white white"), ("white", of_white)];
        let mix = |(colour, from): (&str, &str)| {
            let mixed = litres.get(colour).copied().unwrap_or(0.0);
            litres.iter_mut().for_each(|(own, litres)| *litres += mixed / 2.0 * from.matches(*own).count() as f64);
            whole(mixed, 600.0)
        };
        mixes.into_iter().chain(["yellow", "cyan", "magenta"].map(|colour| (colour, ""))).map(mix).sum::<f64>()
    };
    let whites = ["yellow", "cyan", "magenta", "yellow cyan", "cyan magenta", "yellow magenta"];
    amounts("supplies").values().map(|&amount| whole(amount, 30.0)).sum::<f64>()
        + steps.iter().map(|(step, &runs)| whole(runs, speed(step))).sum::<f64>()
        + whites.into_iter().map(mixers).fold(f64::INFINITY, f64::min)
}

fn known(options: &Options) {
    at_three_rates("known", &options.rows("outside/known-plans.tsv"), options);
}

fn other(options: &Options) {
    let rows = options.rows("outside/game-goals.tsv").into_iter().skip(5).step_by(14);
    at_three_rates("other", &Vec::from_iter(rows), options);
}

/// A baseline must be 5f99c36, whose better line counts: that for one belt, or that of its `--lean`.
fn at_three_rates(name: &str, rows: &[Vec<String>], options: &Options) {
    let (rows, seconds) = (options.sample(rows), options.time.unwrap_or(1.0));
    let earlier = |row, arguments: &[&str]| Some(answer(options.baseline.as_deref()?, row, arguments, seconds).0);
    let defaults = Vec::from_iter(rows.iter().map(|row| earlier(row, &[])));
    for rate in [30.0, 120.0, 1440.0] {
        let (text, mut ratios, mut total, mut proven) = (f64::to_string(&rate), Vec::new(), 0.0, 0);
        for (row, default) in rows.iter().zip(&defaults) {
            let (plan, lean) = (
                answer(Path::new(THIS), row, &["--rate", &text], seconds).0,
                earlier(row, &["--lean", "--rate", &text]),
            );
            let own = buildings(&plan, rate);
            assert_eq!(own, number(&plan["build"]["total"]), "{plan}");
            (total, proven) = (total + own, proven + usize::from(plan["minimal"] == true));
            if let Some(before) = default.iter().chain(&lean).map(|plan| buildings(plan, rate)).reduce(f64::min) {
                ratios.push(own / before);
                if own > before {
                    println!("  {} takes {own}, and took {before}", row[2]);
                }
            }
        }
        print!("{name}: {} goals at {rate} a minute and {seconds} s. {total} buildings, {proven} proven", rows.len());
        if !ratios.is_empty() {
            let (mean, above) =
                (ratios.iter().sum::<f64>() / ratios.len() as f64, ratios.iter().filter(|&&ratio| ratio > 1.0));
            print!(". {mean:.3} of the baseline on average, {} above it", above.count());
        }
        println!();
    }
}

/// The time to a first plan, for each goal in a process of its own.
fn first(options: &Options) {
    let rows =
        options.sample(&["game", "traded"].map(|kind| options.rows(&format!("outside/{kind}-goals.tsv"))).concat());
    let answers: Vec<_> = rows.iter().map(|row| answer(Path::new(THIS), row, &[], 0.0)).collect();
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

/// Lists of ten goals of one board, as one line and as a line each. Each of those gets the whole budget.
fn together(options: &Options) {
    let rows = Vec::from_iter(options.rows("outside/game-goals.tsv").into_iter().filter(|row| row[..2] == ["4", "4"]));
    let lists = (0..6).map(|list| Vec::from_iter(rows.iter().skip(7 * list).step_by(rows.len() / 11).take(10)));
    let seconds = options.time.unwrap_or(5.0);
    for (list, rate) in options.sample(&Vec::from_iter(lists.zip(["30", "120", "1440"].into_iter().cycle()))) {
        let apart = list
            .iter()
            .map(|row| number(&answer(Path::new(THIS), row, &["--rate", rate], seconds).0["build"]["total"]));
        let apart: f64 = apart.sum();
        let mut command = Command::new(THIS);
        command.args(["plan", "--together", "--json", "--layers", "4", "--rate", rate, "--time", &seconds.to_string()]);
        let started = Instant::now();
        let output = command.args(list.iter().map(|row| &row[2])).output().expect("the binary runs");
        let (time, plan) = (started.elapsed(), serde_json::from_slice::<Value>(&output.stdout).expect("one plan"));
        println!(
            "together: ten goals at {rate} a minute take {} buildings in {time:.1?}, and apart {apart}",
            plan["build"]["total"]
        );
    }
}
