//! How the time and the memory of `shapesh blueprint` grow with a blueprint's size. docs/internals/performance.md has the table.

#[path = "common/process.rs"]
mod process;

use base64::Engine;
use process::{Cost, medians};
use std::io::Read;
use std::process::Command;

const SIZES: [i32; 3] = [10_000, 100_000, 1_000_000];
const RUNS: usize = 5;
/// The buildings of `platform`.
const ON_A_PLATFORM: i32 = 114;

/// Each case's name, its kind of blueprint, the buildings in one of its entries, and the entry at a place.
type Case = (&'static str, &'static str, i32, fn(i32) -> String);

const CASES: [Case; 5] = [
    ("platforms apart", "Island", ON_A_PLATFORM, |place| platform(2 * (place % 100), place / 100)),
    ("platforms that touch, in one line", "Island", ON_A_PLATFORM, |place| platform(place, 0)),
    ("the same, with space belts between", "Island", ON_A_PLATFORM, |place| {
        format!(r#"{},{{"T":"SpaceBelt_Forward","X":{}}}"#, platform(2 * place, 0), 2 * place + 1)
    }),
    ("short lines, each with a bottleneck", "Building", 1, |place| in_line(place % 10, place / 10)),
    ("one line, a tenth of it machines", "Building", 1, |place| in_line(place, 0)),
];

fn building(name: &str, is_twin: bool, (x, y, floor): (i32, i32, i32), turns: i32) -> String {
    let twin = if is_twin { "Mirrored" } else { "" };
    format!(r#"{{"T":"{name}InternalVariant{twin}","X":{x},"Y":{y},"L":{floor},"R":{turns}}}"#)
}

fn in_line(x: i32, y: i32) -> String {
    building(if x % 10 == 5 { "RotatorHalf" } else { "BeltDefaultForward" }, false, (x, y, 0), 0)
}

/// Six lanes from west to east, each through two rotators side by side.
fn platform(x: i32, y: i32) -> String {
    let lane = |floor, y, side: i32| {
        let plain = |name, x, y| building(name, false, (x, y, floor), 0);
        let forks =
            [("Splitter1To2L", 3), ("Merger2To1L", 5)].map(|(name, x)| building(name, side > 0, (x, y, floor), 0));
        let turns =
            [(3, side), (5, 0)].map(|(x, turns)| building("BeltDefaultLeft", side < 0, (x, y + side, floor), turns));
        let rotators = [y, y + side].map(|y| plain("RotatorHalf", 4, y));
        let ports = [plain("BeltPortReceiver", 2, y), plain("BeltPortSender", 17, y)];
        let belts = (6..17).map(|x| plain("BeltDefaultForward", x, y));
        Vec::from_iter([forks, turns, rotators, ports].into_iter().flatten().chain(belts))
    };
    let buildings =
        Vec::from_iter((0..3).flat_map(|floor| [lane(floor, 8, -1), lane(floor, 11, 1)]).flatten()).join(",");
    format!(r#"{{"T":"Foundation_1x1","X":{x},"Y":{y},"B":{{"$type":"Building","Entries":[{buildings}]}}}}"#)
}

fn check((_, kind, each, entry): Case, size: i32) -> Cost {
    let (entries, mut packed) = (Vec::from_iter((0..size / each).map(entry)).join(","), Vec::new());
    let json = format!(r#"{{"V":1137,"BP":{{"$type":"{kind}","Entries":[{entries}]}}}}"#);
    flate2::read::GzEncoder::new(json.as_bytes(), flate2::Compression::fast())
        .read_to_end(&mut packed)
        .expect("memory");
    let folder = tempfile::tempdir().expect("a temporary folder");
    let [input, output] = ["blueprint", "report"].map(|name| folder.path().join(name));
    let string = format!("SHAPEZ2-4-{}$", base64::engine::general_purpose::STANDARD.encode(packed));
    std::fs::write(&input, string).expect("the string is written");
    let mut command = Command::new(env!("CARGO_BIN_EXE_shapesh"));
    command.args(["blueprint", "--feed", "CuRuSuWu"]).arg(input);
    let [cost] = medians(RUNS, [command], &output);
    let report = std::fs::read_to_string(output).expect("a report");
    assert!(report.ends_with("\nno faults\n") && !report.contains("note:"), "it was not checked in full: {report}");
    cost
}

fn main() {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    // A child's peak counts its parent's, so the small sizes come first.
    let [small, middle, large] = SIZES.map(|size| CASES.map(|case| check(case, size)));
    println!(
        "| Buildings | 10,000 | 100,000 | 1,000,000 | Each tenfold | Memory at 100,000 |\n|{}",
        " --- |".repeat(6)
    );
    for (place, (name, ..)) in CASES.into_iter().enumerate() {
        let ([a, b, c], memory) =
            ([small, middle, large].map(|costs| costs[place].seconds), middle[place].peak_megabytes);
        println!("| {name} | {a:.3} s | {b:.2} s | {c:.1} s | {:.1} ×, {:.1} × | {memory:.0} MB |", b / a, c / b);
    }
}
