mod bottlenecks;
mod export;
mod labels;
mod layouts;
mod lines;
mod placement;
mod real;
mod simulator;
mod space;
mod string;
mod traffic;

use super::envelope::pack;
use super::simulate::Simulation;
use super::tile::Side;
use super::{Blueprint, Building, Feed, Report, Rule, Tile, Total};
use crate::shape::{Board, Colour};
use crate::testing::shape;
use serde_json::{Value, json};

/// Buildings as `NAME X Y FLOOR FACING`, with `;` between them. A name has `*` for the twin, and a facing is one of `ESWN`.
fn blueprint(text: &str) -> Blueprint {
    let building = |text: &str| {
        let (name, anchor, facing) = pose(text);
        let name = match name {
            "belt" => "BeltDefaultForward",
            "send" => "BeltPortSender",
            "catch" => "BeltPortReceiver",
            name => name,
        };
        let id = name
            .strip_suffix('*')
            .map_or(format!("{name}InternalVariant"), |name| format!("{name}InternalVariantMirrored"));
        Building::with_id(id.into(), anchor, facing)
    };
    Blueprint {
        buildings: text.split(';').filter(|text| !text.trim().is_empty()).map(building).collect(),
        platforms: Vec::new(),
    }
}

fn pose(text: &str) -> (&str, Tile, Side) {
    let words: Vec<_> = text.split_whitespace().collect();
    let number = |place: usize| words[place].parse().unwrap();
    (words[0], Tile::new(number(1), number(2), number(3)), Side::ALL["ESWN".find(words[4]).unwrap()])
}

/// Platforms as `ID X Y LEVEL FACING: BUILDINGS`, with `|` between them, as they are read from a string.
fn islands(text: &str) -> Blueprint {
    let entry = |id: &str, tile: Tile, facing: Side| json!({"T": id, "X": tile.x, "Y": tile.y, "L": tile.floor, "Z": tile.floor, "R": facing as u8});
    let island = |text: &str| {
        let (platform, buildings) = text.split_once(':').unwrap_or((text, ""));
        let (id, chunk, facing) = pose(platform);
        let buildings: Value =
            blueprint(buildings).buildings.iter().map(|its| entry(&its.id, its.anchor, its.facing)).collect();
        let mut island = entry(id, chunk, facing);
        island["B"] = json!({"Entries": buildings});
        island
    };
    let entries: Value = text.split('|').map(island).collect();
    Blueprint::decode(&pack(&json!({"V": 1137, "BP": {"$type": "Island", "Entries": entries}}).to_string())).unwrap()
}

fn rules<T>(text: &str, read: fn(&str) -> T) -> Vec<Rule<T>> {
    let words = text.split_whitespace().filter(|&word| word != "-");
    words.map(|word| Rule::parse(word, |value| Ok(read(value))).unwrap()).collect()
}

fn feed(shapes: &str, paints: &str) -> Feed {
    let colour = |letter: &str| Colour::from_letter(letter.parse().unwrap()).unwrap();
    Feed { shapes: rules(shapes, |code| shape(code).into()), paints: rules(paints, colour), ..Feed::default() }
}

fn simulate(blueprint: &Blueprint, feed: &Feed) -> Report {
    Simulation::new(blueprint, Board::default(), feed).inspect()
}

fn run(blueprint: &Blueprint, shapes: &str, paints: &str) -> Report {
    simulate(blueprint, &feed(shapes, paints))
}

fn outputs(report: &Report) -> Vec<String> {
    Report::totals(&report.outputs).iter().map(|total| total.cargo.to_string()).collect()
}

/// What leaves, with its rate.
fn rates(report: &Report) -> String {
    let shown = |Total { cargo, rate, .. }| format!("{cargo} {}", rate.unwrap());
    Report::totals(&report.outputs).into_iter().map(shown).collect::<Vec<_>>().join(", ")
}

/// What leaves a sound blueprint of buildings, or of platforms if the text has a `:`.
#[track_caller]
fn made(text: &str, shapes: &str, paints: &str) -> String {
    let report = run(&if text.contains(':') { islands(text) } else { blueprint(text) }, shapes, paints);
    assert_eq!(faults(&report), [""; 0]);
    rates(&report)
}

fn faults(report: &Report) -> Vec<String> {
    let shown =
        |fault: &super::Fault| format!("{} {} {}: {}", fault.tile.x, fault.tile.y, fault.tile.floor, fault.flaw);
    report.faults.iter().map(shown).collect()
}

/// Belts that run east along `xs`.
fn straight(xs: std::ops::Range<i32>, y: i32) -> String {
    xs.map(|x| format!("belt {x} {y} 0 E")).collect::<Vec<_>>().join("; ")
}
