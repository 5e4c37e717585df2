//! The commands and their own options. Their doc comments are the text of `--help` and of the man page.

use super::files::STDIN;
use super::options::{Options, SettingFlags};
use crate::engine::Scope;
use crate::input::Column;
use clap::{Parser, Subcommand, ValueHint};
use std::ffi::OsString;
use std::path::PathBuf;

const CLOSING_HELP: &str = "\
Examples:
  shapesh                                 start the REPL
  shapesh solve P-P-:--P-:-ScS            a recipe for a claw
  shapesh solve CuRrSbWy --svg out.svg    a game code, with a flow chart
  shapesh craftable --file shapes.txt     an answer for each line
  shapesh report.shp SS-- -S--            run a script, with two arguments
  shapesh -e 'stack(SS--, SSSS)'          run some code
  shapesh solve SS--:SS-- | shapesh       a recipe is a script that checks itself
  shapesh help claw                       explain a word, a built-in or a setting

Shapes:
  A code lists layers from the ground up, joined by colons. A layer lists its
  parts clockwise from the top right: S solid, P pin, c crystal, - nothing.
  The game's codes, such as CuRrSbWy:P-P-crcr, work too. A code may start with
  a dash.

Exit status:
  0 done (false and unknown are answers), 1 a script or an input was at fault,
  2 usage, 3 check --prove did not reach a bound, 130 interrupted

  Ctrl-C, SIGTERM and SIGHUP end a search with the best that it has.";

const CRAFTABLE_EXAMPLES: &str = "\
Examples:
  shapesh craftable SS--:SS-- ----:SSSS
  shapesh craftable --json --scenario hex HuHuHu------
  shapesh craftable --file shapes.txt > answers.tsv";

const SOLVE_EXAMPLES: &str = "\
Examples:
  shapesh solve cc--:cc--
  shapesh solve P-P-:--P-:-ScS --time 3600 --keep claw.shp
  shapesh solve --time 0 --json --file shapes.txt
  shapesh solve CrCr---- --from CuCuCuCu --ops +cut,-swap --svg recipe.svg";

const PLAN_EXAMPLES: &str = "\
Examples:
  shapesh plan CrCrRuRu
  shapesh plan --scenario normal --rate 300 --svg line.svg RuRuRuRu:SrCuSrCu
  shapesh plan --speed 125 --without shop --rate '2 belts' CuRuSuWu
  shapesh plan --together CuRu----@60 ----SuWu@30 --from CuRuSuWu
  shapesh plan --rate max --supply RuRuRuRu@240 --json RuRu----:RuRu----
  shapesh plan --time 0 --file scenario.json
  shapesh plan --blueprint --rate 30 CrCrRuRu > line.spz2bp";

const BLUEPRINT_EXAMPLES: &str = "\
Examples:
  shapesh blueprint painter.spz2bp --feed CuCuCuCu --paint red --svg painter.svg
  shapesh blueprint stacker.spz2bp --feed 'CuCuCuCu@x<20' --feed RuRuRuRu
  shapesh plan --blueprint CrCrRuRu | shapesh blueprint -";

const WHY_EXAMPLES: &str = "\
Examples:
  shapesh why P-P-:--P-:-ScS
  shapesh why S---:cccc --pictures > why.txt
  shapesh why --recipe claw.shp --svg claw.svg";

const CHECK_EXAMPLES: &str = "\
Examples:
  shapesh check recipes/*.shp
  shapesh check --prove --time 600 claw.shp
  shapesh check claw.shp --svg claw.svg
  shapesh solve cc--:cc-- | shapesh check -";

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  shapesh completions bash > ~/.local/share/bash-completion/completions/shapesh
  shapesh completions fish > ~/.config/fish/completions/shapesh.fish";

/// A shell for Shapez 2 shapes: can it be made, and in how few steps?
#[derive(Parser)]
#[command(name = "shapesh", bin_name = "shapesh", version, args_override_self = true, after_help = CLOSING_HELP)]
#[command(
    override_usage = "shapesh [OPTIONS] [FILE [ARG]... | -e CODE] [-- ARG...]\n       shapesh [OPTIONS] <COMMAND>"
)]
pub(super) struct Args {
    /// A script to run, then its arguments. Without one: the REPL, or standard input if that is not a terminal
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub script: Option<PathBuf>,

    /// Run CODE; each further -e is another line
    #[arg(short, long, value_name = "CODE", conflicts_with = "script", value_hint = ValueHint::Other)]
    pub eval: Vec<String>,

    // `words` fills it in. Beside the subcommands, zsh cannot complete a list of operands.
    #[arg(skip)]
    pub arguments: Vec<String>,

    // `words` fills it in, for `shapesh help TOPIC` where that is no command.
    #[arg(skip)]
    pub topic: Option<String>,

    #[command(flatten)]
    pub options: Options,

    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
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
        /// Say on standard error what each strategy of the search cost and gained
        #[arg(long)]
        statistics: bool,
        /// Keep the best recipe so far in FILE, and go on from the one that it holds
        #[arg(long, value_name = "FILE")]
        keep: Option<PathBuf>,
    },
    /// Find the cheapest production line for each shape, in the game's factory by default
    #[command(after_help = PLAN_EXAMPLES)]
    Plan(Planning),
    /// Check a blueprint by simulation: what it makes, how fast, what holds it back, and its faults
    #[command(after_help = BLUEPRINT_EXAMPLES)]
    Blueprint(Inspection),
    /// Explain why each shape can or cannot be made, or how a recipe works
    #[command(after_help = WHY_EXAMPLES)]
    Why {
        #[command(flatten)]
        shapes: Shapes,
        /// Explain the recipe in FILE, by its own steps
        #[arg(long, value_name = "FILE", conflicts_with_all = ["codes", "file", "column"])]
        recipe: Option<PathBuf>,
        /// Also draw the explanation in FILE; - prints only that
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
    },
    /// Verify written recipes and plans: every step right, every goal made, and every stated length true
    #[command(after_help = CHECK_EXAMPLES)]
    Check {
        /// The recipes or plans, or - for standard input
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Also prove each stated lower bound again, within --time or --work
        #[arg(long)]
        prove: bool,
        #[command(flatten)]
        charts: Charts,
    },
    /// Run .shp files, and the examples of Markdown guides
    #[command(after_help = "Examples:\n  shapesh test\n  shapesh test guide.md --update")]
    Test(Test),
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
    Completions {
        /// bash, zsh, fish, elvish or powershell
        #[arg(hide_possible_values = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Examples:\n  shapesh man > ~/.local/share/man/man1/shapesh.1")]
    Man,
}

#[derive(clap::Args)]
pub(super) struct Shapes {
    /// Codes; CODE@RATE gives a plan's goal its own rate. Without any: one a line, from --file or standard input
    #[arg(value_name = "SHAPE", value_hint = ValueHint::Other)]
    pub codes: Vec<OsString>,

    /// Read the shapes from FILE: a list, a table, or a scenario of the game
    #[arg(long)]
    pub file: Option<PathBuf>,

    /// The list's column of codes, by its heading or its number from 1
    #[arg(long, value_name = "NAME|N", value_parser = column)]
    pub column: Option<Column>,
}

#[derive(clap::Args)]
#[command(mut_arg("sandbox", |flag| flag.requires("blueprint")))]
#[command(mut_arg("loose", |flag| flag.requires("blueprint")))]
#[command(mut_arg("layout-time", |flag| flag.requires("blueprint")))]
pub(super) struct Planning {
    #[command(flatten)]
    pub shapes: Shapes,

    #[command(flatten)]
    pub settings: SettingFlags<{ Scope::Plans as u8 }>,

    #[command(flatten)]
    pub game: SettingFlags<{ Scope::Factories as u8 }>,

    /// Print a blueprint string in place of the plan; --svg then draws its layout. It is checked by simulation, not in the game
    #[arg(long, conflicts_with_all = ["dot", "mermaid"])]
    pub blueprint: bool,

    #[command(flatten)]
    pub charts: Charts,
}

#[derive(clap::Args)]
pub(super) struct Inspection {
    /// A file that holds a blueprint string, the string itself, or - for standard input
    #[arg(value_name = "FILE|STRING")]
    pub file: PathBuf,

    /// What goes into the open belts and the extractors, or with CODE@x<20 into some of them; the first that holds counts
    #[arg(long, value_name = "CODE", value_hint = ValueHint::Other)]
    pub feed: Vec<String>,

    /// What goes into the open pipes and the pumps, in the same way
    #[arg(long, value_name = "COLOUR", value_hint = ValueHint::Other)]
    pub paint: Vec<String>,

    #[command(flatten)]
    pub game: SettingFlags<{ Scope::Factories as u8 }>,

    /// Also draw it in FILE, with its faults and its bottleneck marked; - prints only that
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct Test {
    /// Scripts, guides, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    /// Rewrite the expected output in the guides
    #[arg(long)]
    pub update: bool,

    /// Also run the commands of `console` blocks, with sh
    #[arg(long)]
    pub console: bool,
}

#[derive(clap::Args, Default)]
pub(super) struct Charts {
    /// Also draw the steps as a flow chart in FILE; - prints it
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,

    /// Print the steps as a graph for Graphviz
    #[arg(long)]
    pub dot: bool,

    /// Print the steps as a graph for Mermaid
    #[arg(long, conflicts_with = "dot")]
    pub mermaid: bool,
}

fn column(text: &str) -> Result<Column, &'static str> {
    let is_named = !text.trim().is_empty() && !text.parse::<i64>().is_ok_and(|number| number < 1);
    text.parse().ok().filter(|_| is_named).ok_or("expected a heading, or a number from 1")
}
