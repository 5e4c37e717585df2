//! shapesh beside other programs, as ratios of wall times within one run. It prints a Markdown table.

#[path = "../common/mod.rs"]
#[allow(dead_code, reason = "it times no script")]
mod common;
#[path = "../common/process.rs"]
mod process;

use clap::{Parser, ValueEnum};
use common::{OPERATIONS, apply_to_all, codes, in_colour, turned_shapes};
use process::{Cost, cost, median, medians};
use shapesh::Shape;
use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

#[derive(Parser)]
struct Args {
    /// The rows to measure [default: all]
    rows: Vec<Rows>,
    /// The `search4` program of cpcp1998/shapez2, already built
    #[arg(long)]
    search4: Option<PathBuf>,
    /// A Python that can import `shapez2`, the package of Loupau38/shapez2-python
    #[arg(long)]
    python: Option<PathBuf>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rows {
    Start,
    Batch,
    Census,
    Operations,
}

fn main() {
    let args = Args::parse();
    let folder = tempfile::tempdir().expect("a temporary folder can be made");
    let files = Files { folder: folder.path(), output: folder.path().join("output") };
    println!("| Work | shapesh | Beside | Its figure | Ratio |\n| --- | --- | --- | --- | --- |");
    // A child's peak memory starts at this program's, so the rows that need much come last.
    for rows in Rows::value_variants().iter().filter(|rows| args.rows.is_empty() || args.rows.contains(rows)) {
        match (rows, &args.search4, &args.python) {
            (Rows::Start, ..) => cold_start(&files),
            (Rows::Batch, ..) => batch(&files),
            (Rows::Census, Some(search4), _) => census(&files, search4),
            (Rows::Census, None, _) => eprintln!("the census is left out: it needs --search4"),
            (Rows::Operations, _, Some(python)) => operations(&files, python),
            (Rows::Operations, _, None) => eprintln!("the operations are left out: they need --python"),
        }
    }
}

struct Files<'a> {
    folder: &'a Path,
    output: PathBuf,
}

impl Files<'_> {
    fn write(&self, name: &str, mut text: impl Iterator<Item = String>) -> String {
        let path = self.folder.join(name);
        let mut file = BufWriter::new(File::create(&path).expect("the input file can be made"));
        text.try_for_each(|piece| file.write_all(piece.as_bytes())).and_then(|()| file.flush()).expect("it has room");
        path.display().to_string()
    }

    fn output_lines(&self) -> impl Iterator<Item = String> {
        BufReader::new(File::open(&self.output).expect("there is output")).lines().map_while(Result::ok)
    }
}

fn command(program: impl AsRef<Path>, args: &[&str]) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(args);
    command
}

fn shapesh(args: &[&str]) -> Command {
    command(env!("CARGO_BIN_EXE_shapesh"), args)
}

fn time(seconds: f64) -> String {
    format!("{:.1?}", std::time::Duration::from_secs_f64(seconds))
}

fn time_row(work: &str, ours: f64, beside: &str, theirs: f64) {
    let ratio = match ours / theirs {
        ratio if ratio >= 0.5 => format!("{ratio:.2} × the time"),
        ratio => format!("{:.1} × faster", ratio.recip()),
    };
    println!("| {work} | {} | {beside} | {} | {ratio} |", time(ours), time(theirs));
}

fn memory_row(ours: Cost, beside: &str, theirs: Cost) {
    let (ours, theirs) = (ours.peak_megabytes, theirs.peak_megabytes);
    println!("| its peak memory | {ours:.0} MB | {beside} | {theirs:.0} MB | {:.2} × the memory |", ours / theirs);
}

fn cold_start(files: &Files) {
    let claw = codes("claw")[0];
    let [version, ours] = medians(201, [shapesh(&["--version"]), shapesh(&["craftable", claw])], &files.output);
    assert!(files.output_lines().eq([format!("{claw}\ttrue")]));
    time_row("one `craftable` of a claw", ours.seconds, "`shapesh --version`", version.seconds);
}

fn batch(files: &Files) {
    let codes = codes("mixed");
    let lines = |count| codes.iter().cycle().take(count);
    let list = |name, count| files.write(name, lines(count).map(|code| format!("{code}\n")));
    let (tenth, million) = (list("tenth", 100_000), list("million", 1_000_000));
    let commands = [
        command("awk", &[r#"{ print $0 "\ttrue" }"#, &million]),
        shapesh(&["craftable", "--file", &tenth]),
        shapesh(&["craftable", "--file", &million]),
    ];
    let [awk, fewer, ours] = medians(15, commands, &files.output);
    let answered = files.output_lines().map(|line| line.split('\t').next().map(String::from));
    assert!(answered.eq(lines(1_000_000).map(|&code| Some(code.into()))), "the answers are out of order");
    time_row("`craftable --file`, a million shapes", ours.seconds, "`awk` adding a word", awk.seconds);
    memory_row(ours, "100,000 shapes", fewer);
}

fn census(files: &Files, search4: &Path) {
    let run = |mut command: Command, total: &str| {
        let cost = cost(&mut command, &files.output);
        assert!(files.output_lines().any(|line| line.ends_with(total)), "{command:?} did not count {total}");
        cost
    };
    let peer = run(command(search4, &[]), "349728289");
    for (layers, total) in [("4", "349728289"), ("5", "26929624298")] {
        let ours = run(shapesh(&["census", "--layers", layers]), total);
        time_row(&format!("`census` on {layers} × 4"), ours.seconds, "`search4`", peer.seconds);
        memory_row(ours, "`search4`", peer);
    }
}

fn operations(files: &Files, python: &Path) {
    let bare = turned_shapes("true");
    let coloured: Vec<_> = bare.iter().map(in_colour).collect();
    let list = files.write("shapes", coloured.iter().map(|shape| format!("{shape}\n")));
    let mut peer = command(python, &["-c", include_str!("operations.py")]);
    let ran = peer.args(OPERATIONS).stdin(File::open(list).expect("it was written")).output().expect("Python runs");
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let theirs: Vec<f64> =
        String::from_utf8_lossy(&ran.stdout).lines().map(|line| line.parse().expect("a time")).collect();
    for (notation, shapes) in [("short notation", &bare), ("game notation", &coloured)] {
        let ours = OPERATIONS.map(|operation| seconds_a_call(operation, shapes));
        let mean = |seconds: &[f64]| seconds.iter().sum::<f64>() / seconds.len() as f64;
        time_row(&format!("mean of the six operations, {notation}"), mean(&ours), "shapez2-python", mean(&theirs));
        for ((operation, ours), &theirs) in OPERATIONS.iter().zip(ours).zip(&theirs) {
            time_row(&format!("`{operation}`"), ours, "shapez2-python", theirs);
        }
    }
}

fn seconds_a_call(operation: &str, shapes: &[Shape]) -> f64 {
    median((0..101).map(|_| {
        let started = Instant::now();
        apply_to_all(operation, shapes);
        started.elapsed().as_secs_f64() / shapes.len() as f64
    }))
}
