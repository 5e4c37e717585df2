//! The commands and options. Their doc comments are the text of `--help` and of the man page.

use super::failure::Failure;
use super::files::STDIN;
use clap::{ColorChoice, Parser, Subcommand, ValueHint};
use shapesh::Board;
use shapesh::budget::Budget;
use shapesh::lang::{parse_from, parse_ops, parse_scenario, parse_time};
use shapesh::physics::OpSet;
use shapesh::recipe::Factory;
use shapesh::shape::MAX_SIDE;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const MAX_THREADS: usize = 1024;

const CLOSING_HELP: &str = "\
Examples:
  shapesh                                 start the REPL
  shapesh solve P-P-:--P-:-ScS            a recipe for a claw
  shapesh solve CuRrSbWy --svg out.svg    a game code, with a flow chart
  shapesh craftable --file shapes.txt     an answer for each line
  shapesh -e 'stack(SS--, SSSS)'          run some code
  shapesh solve SS--:SS-- | shapesh       a recipe is a script that checks itself

Shapes:
  A code lists layers from the ground up, joined by colons. A layer lists its
  parts clockwise from the top right: S solid, P pin, c crystal, - nothing.
  The game's codes, such as CuRrSbWy:P-P-crcr, work too. A code may start with
  a dash.

Exit status:
  0 done (false and unknown are answers), 1 a script or an input was at fault,
  2 usage, 130 interrupted";

const CRAFTABLE_EXAMPLES: &str = "\
Examples:
  shapesh craftable SS--:SS-- ----:SSSS
  shapesh craftable --json --scenario hex HuHuHu------
  shapesh craftable --file shapes.txt > answers.tsv";

const SOLVE_EXAMPLES: &str = "\
Examples:
  shapesh solve cc--:cc--
  shapesh solve --time 0 --json --file shapes.txt
  shapesh solve CrCr---- --from CuCuCuCu --ops +cut,-swap --svg recipe.svg";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  shapesh completions bash > ~/.local/share/bash-completion/completions/shapesh
  shapesh completions fish > ~/.config/fish/completions/shapesh.fish";

/// A shell for Shapez 2 shapes: can it be made, and in how few steps?
#[derive(Parser)]
#[command(name = "shapesh", bin_name = "shapesh", version, args_override_self = true, after_help = CLOSING_HELP)]
#[command(override_usage = "shapesh [OPTIONS] [FILE | -e CODE]\n       shapesh [OPTIONS] <COMMAND>")]
pub struct Args {
    /// A script to run. Without one: the REPL, or standard input if that is not a terminal
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,

    /// Run CODE; each further -e is another line
    #[arg(short, long, value_name = "CODE", conflicts_with = "script", value_hint = ValueHint::Other)]
    pub eval: Vec<String>,

    #[command(flatten)]
    pub options: Options,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Say whether each shape can be made
    #[command(after_help = CRAFTABLE_EXAMPLES)]
    Craftable(Shapes),
    /// Find the shortest recipe for each shape
    #[command(after_help = SOLVE_EXAMPLES)]
    Solve {
        #[command(flatten)]
        shapes: Shapes,
        #[command(flatten)]
        charts: Charts,
    },
    /// Verify a written recipe: every step right, every input made before
    #[command(after_help = "Examples:\n  shapesh check recipe.shp\n  shapesh solve cc--:cc-- | shapesh check -")]
    Check {
        /// The recipe, or - for standard input
        file: PathBuf,
    },
    /// Count the board's craftable shapes
    #[command(after_help = "Examples:\n  shapesh census --layers 3\n  shapesh census --scenario normal --verify")]
    Census {
        /// Also show that `craftable` accepts exactly the counted shapes
        #[arg(long)]
        verify: bool,
    },
    /// Find the walks that draw the same polygon as a sample (Baekjoon 2641)
    #[command(after_help = "Examples:\n  shapesh polygons walks.in")]
    Polygons {
        /// The judge's input, or - for standard input
        #[arg(default_value = STDIN)]
        file: PathBuf,
    },
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Examples:\n  shapesh man > ~/.local/share/man/man1/shapesh.1")]
    Man,
}

#[derive(clap::Args)]
pub struct Shapes {
    /// Codes. Without any: one a line, from --file or standard input
    #[arg(value_name = "SHAPE", value_hint = ValueHint::Other)]
    pub codes: Vec<OsString>,

    /// Read the shapes from FILE
    #[arg(long)]
    pub file: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Charts {
    /// Also draw the recipe as a flow chart in FILE
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Print the recipe's graph for Graphviz
    #[arg(long)]
    pub dot: bool,

    /// Print the recipe's graph for Mermaid
    #[arg(long, conflicts_with = "dot")]
    pub mermaid: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Options {
    /// The board's layers, 1 to 20 [default: 5]
    #[arg(long, global = true, value_name = "N", value_parser = up_to::<MAX_SIDE>)]
    layers: Option<usize>,

    /// The parts in a layer, 1 to 20 [default: 4]
    #[arg(long, global = true, value_name = "M", value_parser = up_to::<MAX_SIDE>)]
    parts: Option<usize>,

    /// The game's board: normal (4 × 4), insane (5 × 4) or hex (4 × 6)
    #[arg(long, global = true, value_name = "NAME", value_parser = parse_scenario)]
    scenario: Option<Board>,

    /// The search budget for one shape; 0 takes the first recipe [default: 5]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_time)]
    time: Option<Duration>,

    /// The start shapes, in place of the usual ones
    #[arg(long, global = true, value_name = "CODE,CODE")]
    from: Vec<String>,

    /// Operations to add to the default ones, or to take from them
    #[arg(long, global = true, value_name = "+OP,-OP")]
    ops: Vec<String>,

    /// How many threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = up_to::<MAX_THREADS>)]
    threads: Option<usize>,

    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", alias = "colour")]
    pub color: ColorChoice,
}

fn up_to<const MOST: usize>(text: &str) -> Result<usize, String> {
    let number = text.parse().ok().filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}

impl Options {
    pub fn factory(&self) -> Result<Factory, Failure> {
        let base = self.scenario.unwrap_or_default();
        let board = Board::new(self.layers.unwrap_or(base.layers()), self.parts.unwrap_or(base.parts()))
            .map_err(|fault| Failure::Usage(fault.to_string()))?;
        Ok(Factory {
            board,
            from: list("--from", &self.from, |text| parse_from(text, board))?,
            ops: list::<OpSet>("--ops", &self.ops, parse_ops)?,
        })
    }

    pub fn budget(&self) -> Budget {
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
