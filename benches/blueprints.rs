//! Whether the game's goals get blueprints, how fast, and how small. docs/internals/performance.md explains the tables.

#[path = "common/solving.rs"]
mod solving;

use clap::Parser;
use serde_json::{Value, json};
use solving::{Options, ask};
use std::collections::BTreeSet;
use std::io::Write;
use std::path::Path;
use std::process::Command;

struct Group {
    name: &'static str,
    options: &'static [&'static str],
    /// The most goals, of those whose plans at one belt have at most so many `steps`.
    goals: usize,
    steps: usize,
}

const ALL: usize = usize::MAX;
const GROUPS: [Group; 4] = [
    Group { name: "belt", options: &[], goals: ALL, steps: ALL },
    Group { name: "early", options: &["--without", "third-floor,large-platforms"], goals: ALL, steps: ALL },
    Group { name: "notch", options: &["--rate", "12 belts"], goals: 60, steps: ALL },
    Group { name: "space", options: &["--rate", "48 belts"], goals: 60, steps: 10 },
];
/// Each with its file among the players' platforms, and a goal that takes only that operation.
const OPERATIONS: [(&str, &str, &[&str]); 5] = [
    ("painter", "CrCrCrCr", &[]),
    ("stacker", "CuCuCuCu:RuRuRuRu", &[]),
    ("half-destroyer", "CuCu----", &[]),
    ("rotator", "WuCuRuSu", &["--from", "CuRuSuWu"]),
    ("pin-pusher", "P-P-P-P-:CuCuCuCu", &[]),
];
/// How the ids of machines and mixers start.
const MACHINES: [&str; 8] =
    ["Rotator", "Cutter", "PinPusher", "HalvesSwapper", "Stacker", "Painter", "CrystalGenerator", "Mixer"];
/// The work for each plan, unless `--time` is given.
const PLANNING: &str = "--work=500000";

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let budget = options.time.map_or(PLANNING.into(), |time| format!("--time={time}"));
    println!(
        "| Group | Build | Goals | Sound | As planned | On one platform | On a 1x1, of those with up to 3 kinds of input \
         | Chunks for 100 machines | Median time | Longest |\n|{}",
        " --- |".repeat(10)
    );
    for group in GROUPS.iter().filter(|group| options.wants(group.name)) {
        for (build, binary) in options.binaries() {
            let mut goals = options.rows("outside/game-goals.tsv");
            if group.steps < ALL {
                let mut plans = plans(binary, &goals, &[&budget]).into_iter();
                goals.retain(|_| plans.next().is_some_and(|plan| list(&plan["steps"]).len() <= group.steps));
            }
            let goals = options.sample(&solving::spaced(&goals, group.goals));
            let answers = plans(binary, &goals, &[&[&budget, "--blueprint"], group.options].concat());
            let sound = goals.iter().zip(answers).filter(|(goal, answer)| is_sound(binary, goal, answer));
            println!(
                "| {} | {build} | {} | {} |",
                group.name,
                goals.len(),
                figures(&Vec::from_iter(sound.map(|its| its.1)))
            );
        }
    }
    if options.wants("operations") {
        println!("\n| Operation at 12 belts | Build | Chunks | A player's | Time |\n|{}", " --- |".repeat(5));
        OPERATIONS.into_iter().for_each(|operation| compare(&options, operation));
    }
}

/// A goal is its layers, its parts and its code.
fn plans(binary: &Path, goals: &[Vec<String>], options: &[&str]) -> Vec<Value> {
    let of_board = |goals: &[Vec<String>]| {
        let arguments = [&["plan", "--layers", &goals[0][0], "--parts", &goals[0][1]], options].concat();
        ask(binary, &arguments, &Vec::from_iter(goals.iter().map(|goal| &goal[2]))).0
    };
    goals.chunk_by(|a, b| a[..2] == b[..2]).flat_map(of_board).collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |items| items)
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

fn planned_machines(answer: &Value) -> f64 {
    number(&answer["build"]["machines"]) + number(&answer["build"]["mixers"])
}

fn figures(answers: &[Value]) -> String {
    let layouts = || answers.iter().map(|answer| &answer["layout"]);
    let kinds = |layout: &Value| {
        let inputs = list(&layout["ports"]).iter().filter(|port| port["in"] == true);
        BTreeSet::from_iter(inputs.map(|port| port["code"].as_str())).len()
    };
    let is_alone = |layout: &&Value| layout["platforms"].as_object().is_some_and(|its| its.values().eq([&json!(1)]));
    let few = || layouts().filter(|layout| kinds(layout) <= 3);
    let mut times = Vec::from_iter(layouts().map(|layout| number(&layout["seconds"])));
    times.sort_by(f64::total_cmp);
    format!(
        "{} | {} | {} | {} of {} | {:.1} | {:.2} s | {:.1} s",
        answers.len(),
        layouts().filter(|layout| layout["as_planned"] == true).count(),
        layouts().filter(is_alone).count(),
        few().filter(|layout| layout["chunks"] == 1).count(),
        few().count(),
        100.0 * layouts().map(|layout| number(&layout["chunks"])).sum::<f64>()
            / answers.iter().map(planned_machines).sum::<f64>(),
        times.get(times.len() / 2).unwrap_or(&f64::NAN),
        times.last().unwrap_or(&f64::NAN),
    )
}

/// Whether `shapesh blueprint` finds no fault in an answer's string, only its goal at its rate, and the plan's machines.
fn is_sound(binary: &Path, goal: &[String], answer: &Value) -> bool {
    let Some(string) = answer["blueprint"].as_str() else { return false };
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(string.as_bytes()).expect("the string is written");
    let arguments = ["blueprint", "--json", "--layers", &goal[0], "--parts", &goal[1]];
    let output = Command::new(binary).args(arguments).arg(file.path()).output().expect("the binary runs");
    let report: Value = serde_json::from_slice(&output.stdout).expect("a report");
    let buildings = report["buildings"].as_object().into_iter().flatten();
    let machines = buildings.filter(|(id, _)| MACHINES.iter().any(|name| id.starts_with(name)));
    let is_as_planned = machines.map(|(_, count)| number(count)).sum::<f64>() == planned_machines(answer);
    output.status.success()
        && report["outputs"] == json!([goal[2]])
        && number(&report["makes"][&goal[2]]) >= number(&answer["rate"]) - 1e-6
        && (is_as_planned || answer["layout"]["as_planned"] == false)
}

fn compare(options: &Options, (name, code, more): (&str, &str, &[&str])) {
    let players = options.rows("outside/platforms/index.tsv");
    let theirs = players.iter().find(|row| row[0] == format!("{name}.spz2bp")).expect("a player's platform");
    for (build, binary) in options.binaries() {
        let goal = ["4", "4", code].map(String::from);
        let answer =
            &plans(binary, &[goal.to_vec()], &[&["--work=0", "--blueprint", "--rate=12 belts"], more].concat())[0];
        let (chunks, seconds) = (&answer["layout"]["chunks"], number(&answer["layout"]["seconds"]));
        assert!(is_sound(binary, &goal, answer), "the {name} is not sound");
        println!("| {name} | {build} | {chunks} | {} | {seconds:.2} s |", theirs[2]);
    }
}
