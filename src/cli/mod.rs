//! The command line and the REPL: everything that knows of terminals, files and signals.

mod args;
mod batch;
mod blueprint;
mod census;
mod charts;
mod check;
mod completions;
mod console;
mod context;
mod export;
mod failure;
mod files;
mod highlight;
mod interrupt;
mod json;
mod keep;
mod manual;
mod options;
mod origin;
mod progress;
mod prove;
mod questions;
#[cfg(any(test, feature = "xtask"))]
mod reference;
mod repl;
mod script;
mod shapes;
mod style;
mod test;
mod ulimit;
mod waiting;
mod why;
mod words;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use reference::reference;

use crate::engine::{DEFAULT, Engine, Settings};
use crate::input::split_rate;
use crate::lang::Source;
use crate::polygon;
use crate::shape::{Board, Shape};
use args::{Args, Command};
use console::{Console, Format};
use context::Context;
use failure::Failure;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

/// Does what the arguments ask, and gives the exit status.
pub fn run() -> u8 {
    ulimit::survive_file_size();
    let (parsed, colour) = words::parse(std::env::args_os());
    let (console, outcome) = match parsed {
        Ok(args) => {
            let console = Console::new(args.options.color, args.options.json, args.options.pictures);
            (console, execute(args, console))
        }
        Err(refusal) => {
            let console = Console::new(colour, false, false);
            (console, explain(&refusal, console))
        }
    };
    let status = outcome.map_or_else(|failure| console.report(failure), |()| 0);
    interrupt::die_if_asked();
    status
}

/// Prints the help or the version, or passes on what is wrong with the arguments.
fn explain(refusal: &clap::Error, console: Console) -> Result<(), Failure> {
    let text = refusal.render();
    if refusal.use_stderr() {
        return Err(Failure::Usage(text.to_string().trim_start_matches("error: ").trim_end().into()));
    }
    Ok(console.write(if console.out.is_coloured() { text.ansi().to_string() } else { text.to_string() })?)
}

fn settings(args: &Args) -> Result<Settings, Failure> {
    let planning = if let Some(Command::Plan(planning)) = &args.command { Some(planning) } else { None };
    let own = match &args.command {
        Some(Command::Plan(planning)) => vec![&planning.settings.0, &planning.game.0],
        Some(Command::Blueprint(inspection)) => vec![&inspection.game.0],
        _ => Vec::new(),
    };
    let given = args.options.settings.0.iter().chain(own.into_iter().flatten());
    let mut pairs = Vec::from_iter(given.map(|(name, value)| (*name, value.as_str())));
    // A plan for codes that all have six parts needs no option, as the game has one such board.
    let is_hexagonal =
        |code: &OsString| Shape::parse(split_rate(code.to_string_lossy().trim(), Board::HEX).0, Board::HEX).is_ok();
    let codes = planning.map(|planning| &planning.shapes.codes).filter(|codes| !codes.is_empty());
    let names_a_board =
        pairs.iter().any(|&(name, value)| ["scenario", "layers", "parts"].contains(&name) && value != DEFAULT);
    if !names_a_board && codes.is_some_and(|codes| codes.iter().all(is_hexagonal)) {
        pairs.push(("parts", "6"));
    }
    Ok(Settings::from_pairs(pairs)?)
}

fn execute(args: Args, console: Console) -> Result<(), Failure> {
    let mut engine = Engine::default();
    ulimit::fit_memory(&mut engine);
    interrupt::listen(engine.cancel.clone());
    let settings = settings(&args)?;
    let (pictures, heeds_rates) = (args.options.pictures, matches!(args.command, Some(Command::Plan(_))));
    let context = Context { console, pictures, heeds_rates, engine, settings, arguments: args.arguments };
    match args.command {
        Some(Command::Craftable(shapes)) => questions::craftable(&context, shapes),
        Some(Command::Solve { shapes, charts, statistics, keep }) => {
            questions::solve(&context, shapes, &charts, statistics, keep.as_deref())
        }
        Some(Command::Plan(planning)) if planning.blueprint => export::run(&context, planning),
        Some(Command::Plan(planning)) => questions::plan(&context, planning),
        Some(Command::Blueprint(request)) => blueprint::run(&context, &request),
        Some(Command::Why { shapes, recipe, svg }) => why::run(&context, shapes, recipe.as_deref(), svg),
        Some(Command::Check { files, prove, charts }) => check::run(&context, &files, prove, &charts),
        Some(Command::Test(options)) => test::run(&context, &options),
        Some(Command::Census { verify }) => census::take(&context, verify),
        Some(Command::Polygons { file }) => polygons(console, &file),
        Some(Command::Completions { shell }) => Ok(console.write(completions::script(shell))?),
        Some(Command::Man) => Ok(console.write(manual::page()?)?),
        None if let Some(topic) = args.topic => script::help(&context, &topic),
        None if !args.eval.is_empty() => script::run(&context, Source::new("<-e>", args.eval.join("\n"))),
        None => match args.script {
            Some(path) if !path.exists() && path != Path::new(files::STDIN) => Err(words::no_such_script(&path)),
            Some(path) => script::run(&context, files::read_script(&path)?),
            None if io::stdin().is_terminal() => repl::run(&context),
            None => script::run(&context, files::read_script(Path::new(files::STDIN))?),
        },
    }
}

fn polygons(console: Console, path: &Path) -> Result<(), Failure> {
    let verdict = polygon::judge(files::open(path)?).map_err(|fault| files::fault(path, None, fault))?;
    Ok(console.write(if console.format == Format::Json { json::polygons(&verdict) } else { verdict })?)
}
