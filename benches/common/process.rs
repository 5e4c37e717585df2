//! Timing whole programs.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use wait4::Wait4;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub peak_megabytes: f64,
}

/// Runs a command that must succeed, with its output in the file `output`.
pub fn cost(command: &mut Command, output: &Path) -> Cost {
    command.stdin(Stdio::null()).stdout(File::create(output).expect("the output file can be made"));
    let started = Instant::now();
    let ended = command.spawn().and_then(|child| child.wait4());
    let seconds = started.elapsed().as_secs_f64();
    let usage = ended.unwrap_or_else(|error| panic!("{command:?} did not run: {error}"));
    assert!(usage.status.success(), "{command:?} failed");
    Cost { seconds, peak_megabytes: usage.rusage.maxrss as f64 / 1e6 }
}

/// The median cost of each command. They take turns, so that a disturbance falls on all alike.
pub fn medians<const N: usize>(runs: usize, mut commands: [Command; N], output: &Path) -> [Cost; N] {
    let rounds: Vec<_> = (0..runs).map(|_| commands.each_mut().map(|command| cost(command, output))).collect();
    std::array::from_fn(|command| Cost {
        seconds: median(rounds.iter().map(|round| round[command].seconds)),
        peak_megabytes: median(rounds.iter().map(|round| round[command].peak_megabytes)),
    })
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
