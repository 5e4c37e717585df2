//! The language beside CPython and Lua, and how its costs grow. It prints Markdown tables.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "only the steps are used here")]
mod common;
#[path = "../common/process.rs"]
mod process;

use clap::{Parser, ValueEnum};
use process::{Cost, cost, medians};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const RUNS: usize = 7;
/// Each is in programs/ with its twins, which must print the same.
const PROGRAMS: [&str; 10] =
    ["loops", "calls", "recursion", "closures", "lists", "queue", "strings", "maps", "sorting", "closure"];
const TWIN_OF_STEPS: &str = "def rotate(a): return a\ndef stack(a, b): return a\npin_push, swap = rotate, stack\n";

/// What is timed, what comes before the loop, the loop's body, and its turns.
const CALLS: [(&str, &str, &str, usize); 4] = [
    ("`rotate` and `stack` on 5 × 4", "x = SS--", "x = rotate(x); y = stack(x, S---)", 2_000_000),
    ("`craftable` of a game code", "x = CrRgcbWu:SbcrCgRr:CuRbSgWr", "y = craftable(x)", 100_000),
    ("`canonical` on 20 × 20", "set layers 20; set parts 20; x = random_shape(3)", "y = canonical(x)", 100_000),
    ("the same in game notation", WIDE_GAME_CODE, "y = canonical(x)", 20_000),
];
const WIDE_GAME_CODE: &str = "set layers 20; set parts 20
    x = shape(join(map(0..20, fn(i) = join(map(0..20, fn(j) = ['Hu', 'Fr', 'cg'][(i * j + j / 7) % 3]))), ':'))";

#[derive(Parser)]
struct Args {
    /// The tables to print [default: all]
    tables: Vec<Table>,
    #[arg(long, default_value = "python3")]
    python: PathBuf,
    /// Its column is left out if it does not run
    #[arg(long, default_value = "lua5.4")]
    lua: PathBuf,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Table {
    Twins,
    Calls,
    Growth,
}

fn main() {
    let args = Args::parse();
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    std::env::set_current_dir(folder.path()).expect("it was just made");
    // A child's peak memory starts at this program's, so the table that needs much comes last.
    for table in [Table::Growth, Table::Calls, Table::Twins] {
        match table {
            _ if !args.tables.is_empty() && !args.tables.contains(&table) => {}
            Table::Twins => twins(&args),
            Table::Calls => calls(),
            Table::Growth => growth(),
        }
    }
}

fn command(program: impl AsRef<Path>, file: impl AsRef<Path>) -> Command {
    let mut command = Command::new(program.as_ref());
    command.arg(file.as_ref());
    command
}

fn shapesh(file: impl AsRef<Path>) -> Command {
    command(env!("CARGO_BIN_EXE_shapesh"), file)
}

fn script(name: &str, text: &str) -> Command {
    fs::write(name, text).expect("the folder has room");
    shapesh(name)
}

fn output() -> &'static Path {
    Path::new("output")
}

fn printed(mut command: Command) -> String {
    cost(&mut command, output());
    fs::read_to_string(output()).expect("it was just written")
}

fn twins(args: &Args) {
    let has_lua = Command::new(&args.lua).arg("-v").output().is_ok();
    // A launcher such as pyenv's would add its own time.
    fs::write("where.py", "import sys; print(sys.executable)").expect("the folder has room");
    let python = printed(command(&args.python, "where.py")).trim().to_owned();
    let ratio = |twin: Command, ours: Command| {
        let [ours, twin] = medians(RUNS, [ours, twin], output());
        (ours.seconds * 1e3, format!("{:.2} ×", ours.seconds / twin.seconds))
    };
    println!("| Program | Time | Beside CPython | Beside Lua |\n| --- | --- | --- | --- |");
    for name in PROGRAMS {
        let file = |extension| {
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("benches/language/programs/{name}.{extension}"))
        };
        let beside = |program: &Path, extension| {
            assert_eq!(printed(shapesh(file("shp"))), printed(command(program, file(extension))), "{name}.{extension}");
            ratio(command(program, file(extension)), shapesh(file("shp")))
        };
        let (time, python) = beside(python.as_ref(), "py");
        let lua = if has_lua && file("lua").exists() { beside(&args.lua, "lua").1 } else { String::new() };
        println!("| `{name}` | {time:.0} ms | {python} | {lua} |");
    }
    let steps: String = common::steps(100_000).collect();
    let quote = |word: &str| {
        if word.starts_with(['S', 'P', 'c', '-']) && word != "-" { format!("'{word}'") } else { word.into() }
    };
    let twin = steps.replace("->", "==").split_inclusive([' ', ',', '(', ')', '\n']).fold(
        TWIN_OF_STEPS.to_owned(),
        |text, piece| {
            let (word, end) = piece.split_at(piece.len() - 1);
            text + &quote(word) + end
        },
    );
    fs::write("steps.py", twin).expect("the folder has room");
    let (time, python) = ratio(command(python, "steps.py"), script("steps.shp", &steps));
    println!("| 100,000 steps | {time:.0} ms | {python} | |\n");
}

fn calls() {
    println!("| Call | A turn of its loop |\n| --- | --- |");
    for (title, before, body, turns) in CALLS {
        let run = |name, turns| script(name, &format!("{before}\nfor i in 0..{turns} {{ {body} }}"));
        let [none, all] = medians(RUNS, [run("none.shp", 0), run("all.shp", turns)], output());
        println!("| {title} | {:.2} µs |", (all.seconds - none.seconds) * 1e6 / turns as f64);
    }
    println!();
}

/// Each line of growth.txt is a script in which `N` is its size, after the smaller of the two sizes that it is run at.
fn growth() {
    println!("| Script | Time at 10 n | Memory at 10 n |\n| --- | --- | --- |");
    for (size, text) in include_str!("growth.txt").lines().filter_map(|line| line.split_once(' ')) {
        let run = |name, size: &str| script(name, &format!("N = {size}\n{text}"));
        let [small, large]: [Cost; 2] =
            medians(3, [run("small.shp", size), run("large.shp", &format!("{size}0"))], output());
        let (time, memory) = (large.seconds / small.seconds, large.peak_megabytes / small.peak_megabytes);
        println!("| `{text}` | {time:.1} × | {memory:.1} × |");
    }
    println!();
}
