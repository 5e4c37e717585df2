//! Puts questions to a `shapesh` binary, and to an earlier one beside it.

use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The options of a benchmark that runs the binary.
#[derive(clap::Parser)]
pub struct Options {
    /// Only the groups whose name starts with one of these
    groups: Vec<String>,
    /// At most this many evenly spaced cases of each group
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    sample: usize,
    /// Seconds for each case, in place of the group's own budget
    #[arg(long)]
    pub time: Option<f64>,
    /// Another build of shapesh, to measure in the same run
    #[arg(long)]
    pub baseline: Option<PathBuf>,
    /// The folder of the cases that are not part of this project
    #[arg(long, default_value = "../shared")]
    pub cases: PathBuf,
    /// Cargo passes this. Without it the build is not optimised, and nothing is measured.
    #[arg(long, hide = true)]
    pub bench: bool,
}

impl Options {
    pub fn wants(&self, group: &str) -> bool {
        self.groups.is_empty() || self.groups.iter().any(|prefix| group.starts_with(prefix))
    }

    pub fn sample<T: Clone>(&self, cases: &[T]) -> Vec<T> {
        spaced(cases, self.sample)
    }

    /// This build, then the baseline, each with its name.
    pub fn binaries(&self) -> Vec<(&'static str, &Path)> {
        let baseline = self.baseline.as_deref().map(|path| ("baseline", path));
        [("this", Path::new(env!("CARGO_BIN_EXE_shapesh")))].into_iter().chain(baseline).collect()
    }

    /// The fields of each row of a table in the folder of cases, without its header.
    pub fn rows(&self, name: &str) -> Vec<Vec<String>> {
        let path = self.cases.join(name);
        let table = std::fs::read_to_string(&path).unwrap_or_else(|fault| panic!("{}: {fault}", path.display()));
        table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
    }
}

/// At most so many of the cases, evenly spaced.
pub fn spaced<T: Clone>(cases: &[T], most: usize) -> Vec<T> {
    let count = most.min(cases.len());
    (0..count).map(|place| cases[(2 * place + 1) * cases.len() / (2 * count)].clone()).collect()
}

/// Runs a subcommand with `--json` on a list of codes. Gives an object for each, and the time for all.
pub fn ask(binary: &Path, arguments: &[&str], codes: &[impl AsRef<str>]) -> (Vec<Value>, Duration) {
    let mut list = tempfile::NamedTempFile::new().expect("a temporary file");
    codes.iter().for_each(|code| writeln!(list, "{}", code.as_ref()).expect("the list is written"));
    let mut command = Command::new(binary);
    command.args(arguments).args(["--json", "--file"]).arg(list.path()).stderr(Stdio::inherit());
    let start = Instant::now();
    let output = command.output().expect("the binary runs");
    let time = start.elapsed();
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<Vec<Value>, _>>();
    (answers.ok().filter(|answers| answers.len() == codes.len()).expect("each code has an answer"), time)
}
