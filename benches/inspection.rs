//! How the time and the memory of `shapesh blueprint` grow with a blueprint's size. docs/internals/performance.md has the table.

use base64::Engine;
use serde_json::{Value, json};
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

const SIZES: [i32; 3] = [10_000, 100_000, 1_000_000];
const RUNS: usize = 5;

fn building(name: &str, x: i32, y: i32, floor: i32, turns: i32) -> Value {
    json!({"T": format!("{name}InternalVariant"), "X": x, "Y": y, "L": floor, "R": turns})
}

/// Six lanes from west to east, each through two rotators side by side.
fn platform(x: i32, y: i32) -> Value {
    let lane = |floor, y, side: i32| {
        let plain = |name, x, y| building(name, x, y, floor, 0);
        let handed = |name: &str, is_twin, x, y, turns| {
            let id = format!("{name}InternalVariant{}", if is_twin { "Mirrored" } else { "" });
            json!({"T": id, "X": x, "Y": y, "L": floor, "R": turns})
        };
        let forks = [("Splitter1To2L", 3), ("Merger2To1L", 5)].map(|(name, x)| handed(name, side > 0, x, y, 0));
        let turns = [(3, side), (5, 0)].map(|(x, turns)| handed("BeltDefaultLeft", side < 0, x, y + side, turns));
        let rotators = [y, y + side].map(|y| plain("RotatorHalf", 4, y));
        let ports = [plain("BeltPortReceiver", 2, y), plain("BeltPortSender", 17, y)];
        let belts = (6..17).map(|x| plain("BeltDefaultForward", x, y));
        Vec::from_iter([forks, turns, rotators, ports].into_iter().flatten().chain(belts))
    };
    let buildings = Vec::from_iter((0..3).flat_map(|floor| [lane(floor, 8, -1), lane(floor, 11, 1)]).flatten());
    json!({"T": "Foundation_1x1", "X": x, "Y": y, "B": {"$type": "Building", "Entries": buildings}})
}

/// The kind of blueprint, and its entries, for about `size` buildings.
fn entries(case: &str, size: i32) -> (&'static str, Vec<Value>) {
    let platforms = 0..size / platform(0, 0)["B"]["Entries"].as_array().map_or(1, Vec::len) as i32;
    let in_line =
        |place: i32, x, y| building(if place % 10 == 5 { "RotatorHalf" } else { "BeltDefaultForward" }, x, y, 0, 0);
    let belt = |x| json!({"T": "SpaceBelt_Forward", "X": x});
    match case {
        "platforms apart" => ("Island", platforms.map(|place| platform(2 * (place % 100), place / 100)).collect()),
        "platforms that touch, in one line" => ("Island", platforms.map(|place| platform(place, 0)).collect()),
        "the same, with space belts between" => {
            ("Island", platforms.flat_map(|place| [platform(2 * place, 0), belt(2 * place + 1)]).collect())
        }
        "short lines, each with a bottleneck" => {
            ("Building", (0..size).map(|place| in_line(place, place % 10, place / 10)).collect())
        }
        _ => ("Building", (0..size).map(|place| in_line(place, place, 0)).collect()),
    }
}

/// The least seconds and the most megabytes.
fn check(case: &str, size: i32) -> (f64, f64) {
    let ((kind, entries), mut packed) = (entries(case, size), Vec::new());
    let json = json!({"V": 1137, "BP": {"$type": kind, "Entries": entries}}).to_string();
    flate2::read::GzEncoder::new(json.as_bytes(), flate2::Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory");
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    write!(file, "SHAPEZ2-4-{}$", base64::engine::general_purpose::STANDARD.encode(packed))
        .expect("the string is written");
    let run = |_| {
        let (start, mut text) = (Instant::now(), String::new());
        let mut command = Command::new(env!("CARGO_BIN_EXE_shapesh"));
        command.args(["blueprint", "--feed", "CuRuSuWu"]).arg(file.path()).stdout(Stdio::piped());
        let mut child = command.spawn().expect("the binary runs");
        child.stdout.take().expect("a pipe").read_to_string(&mut text).expect("a report");
        let bytes = child.wait4().expect("it ends").rusage.maxrss;
        assert!(text.ends_with("\nno faults\n") && !text.contains("note:"), "{text}");
        (start.elapsed().as_secs_f64(), bytes as f64 / 1e6)
    };
    (0..RUNS).map(run).fold((f64::MAX, 0.0), |best, its| (best.0.min(its.0), its.1.max(best.1)))
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    println!(
        "| Blueprint | 10,000 | 100,000 | 1,000,000 | Ten times the size | Memory at 100,000 |\n|{}",
        " --- |".repeat(6)
    );
    for case in [
        "platforms apart",
        "platforms that touch, in one line",
        "the same, with space belts between",
        "short lines, each with a bottleneck",
        "one line, a tenth of it machines",
    ] {
        let [(small, _), (middle, memory), (large, _)] = SIZES.map(|size| check(case, size));
        let (first, second) = (middle / small, large / middle);
        println!(
            "| {case} | {small:.3} s | {middle:.2} s | {large:.1} s | {first:.1} ×, {second:.1} × | {memory:.0} MB |"
        );
    }
}
