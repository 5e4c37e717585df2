//! The options of every command. Their doc comments are the text of `--help` and of the man page.

use super::failure::Failure;
use crate::budget::Budget;
use crate::lang::{check_ops, parse_accept, parse_factory, parse_from, parse_ops, parse_scenario, parse_time};
use crate::physics::Accept;
use crate::plan::Height;
use crate::recipe::{Factory, Preset};
use crate::shape::{Board, MAX_SIDE, Shape};
use clap::ColorChoice;
use std::ffi::OsString;
use std::time::Duration;

const MAX_THREADS: usize = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Options {
    /// The board's layers, 1 to 20 [default: 5; a plan holds on 4 and on 5]
    #[arg(long, global = true, value_name = "N", value_parser = up_to::<MAX_SIDE>)]
    layers: Option<usize>,

    /// The parts in a layer, 1 to 20 [default: 4]
    #[arg(long, global = true, value_name = "M", value_parser = up_to::<MAX_SIDE>)]
    parts: Option<usize>,

    /// The game's board: normal, hard, manufacture (4 × 4), insane, manufacture-hard (5 × 4) or hex (4 × 6)
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_scenario)]
    scenario: Option<Board>,

    /// The search budget for one shape; 0 takes the first recipe [default: 5]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,

    /// puzzle, or game: also cut, rotate_ccw, rotate_180, and traded X and Y [default: puzzle; game for plan]
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_factory)]
    factory: Option<Preset>,

    /// What counts as the shape: exact, rotated, or whatever the game's vortex takes [default: exact]
    #[arg(long, global = true, value_name = "RULE", value_parser = parse_accept)]
    accept: Option<Accept>,

    /// The start shapes, in place of the usual ones
    #[arg(long, global = true, value_name = "CODE,CODE")]
    from: Vec<String>,

    /// Operations to add to the factory's, or to take from them
    #[arg(long, global = true, value_name = "+OP,-OP")]
    ops: Vec<String>,

    /// How many threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = up_to::<MAX_THREADS>)]
    threads: Option<usize>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// Keep the drawings when the output is a pipe or a file
    #[arg(long, global = true)]
    pub pictures: bool,

    /// When to use colour: auto, always or never
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        alias = "colour",
        hide_possible_values = true
    )]
    pub color: ColorChoice,
}

fn up_to<const MOST: usize>(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}

impl Options {
    /// For a command that takes `preset` unless `--factory` is given.
    pub(super) fn factory_or(&self, preset: Preset) -> Result<Factory, Failure> {
        let preset = self.factory.unwrap_or(preset);
        let base = self.scenario.unwrap_or_default();
        let board = Board::new(self.layers.unwrap_or(base.layers()), self.parts.unwrap_or(base.parts()))
            .map_err(|fault| Failure::Usage(fault.to_string()))?;
        let switches = list("--ops", &self.ops, parse_ops)?;
        check_ops(switches, board).map_err(|fault| Failure::Usage(format!("--{fault}")))?;
        Ok(Factory {
            board,
            from: list("--from", &self.from, |text| parse_from(text, board))?,
            preset,
            ops: switches.applied_to(preset.ops()),
            accept: self.accept.unwrap_or_default(),
        })
    }

    /// Takes the hexagonal scenario's width for codes that all have it, unless a board is named.
    pub(super) fn take_width_from(&mut self, codes: &[OsString]) {
        let is_hexagonal = |code: &OsString| Shape::parse(code.to_string_lossy().trim(), Board::HEX).is_ok();
        if !self.gives_width() && self.height() == Height::Open && !codes.is_empty() && codes.iter().all(is_hexagonal) {
            self.parts = Some(Board::HEX.parts());
        }
    }

    pub(super) fn height(&self) -> Height {
        if self.layers.is_some() || self.scenario.is_some() { Height::Given } else { Height::Open }
    }

    pub(super) fn gives_width(&self) -> bool {
        self.parts.is_some() || self.scenario.is_some()
    }

    pub(super) fn budget(&self) -> Budget {
        let usual = Budget::default();
        Budget { time: self.time.unwrap_or(usual.time), threads: self.threads.unwrap_or(usual.threads), ..usual }
    }
}

/// Reads an option that holds a list, which giving the option again makes longer.
fn list<T: Default>(option: &str, given: &[String], read: impl Fn(&str) -> Result<T, String>) -> Result<T, Failure> {
    if given.is_empty() {
        return Ok(T::default());
    }
    read(&given.join(",")).map_err(|fault| Failure::Usage(format!("invalid value for '{option}': {fault}")))
}
