//! The command line and the REPL: everything that knows of terminals, files and signals.

mod args;
mod batch;
mod blueprint;
mod census;
mod charts;
mod check;
mod completions;
mod console;
mod export;
mod failure;
mod files;
mod highlight;
mod interrupt;
mod json;
mod manual;
mod notes;
mod options;
mod plan;
mod progress;
mod questions;
mod repl;
mod script;
mod style;
mod test;
mod ulimit;
mod waiting;
mod words;

use crate::budget::Budget;
use crate::lang::{Session, Source};
use crate::plan::Height;
use crate::polygon;
use crate::recipe::{Factory, Preset};
use crate::search::Solver;
use args::{Args, Command};
use console::{Console, Format};
use failure::Failure;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

/// What every command works with.
struct Context {
    console: Console,
    /// Whether `--pictures` was given.
    pictures: bool,
    factory: Factory,
    /// The same, but the game's unless `--factory` is given.
    planning_factory: Factory,
    /// Whether `--layers` or `--scenario` was given. If not, the factories' five layers are only the puzzle's.
    height: Height,
    /// Whether `--parts` or `--scenario` was given.
    is_width_given: bool,
    budget: Budget,
    solver: Arc<Solver>,
}

impl Context {
    fn session(&self) -> Session {
        let session = Session::new(self.factory.clone(), self.budget.clone(), self.solver.clone());
        session.planning_in(&self.planning_factory, self.height)
    }
}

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
    let status = outcome.map_or_else(|failure| failure.report(console), |()| 0);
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

fn execute(mut args: Args, console: Console) -> Result<(), Failure> {
    if let Some(Command::Plan(request)) = &args.command {
        args.options.take_width_from(&request.shapes.codes);
    }
    let (factory, planning_factory) =
        (args.options.factory_or(Preset::Puzzle)?, args.options.factory_or(Preset::Game)?);
    let mut budget = args.options.budget();
    ulimit::fit_memory(&mut budget);
    interrupt::listen(budget.cancel.clone());
    let (pictures, height) = (args.options.pictures, args.options.height());
    let (is_width_given, solver) = (args.options.gives_width(), Arc::default());
    let context = Context { console, pictures, factory, planning_factory, height, is_width_given, budget, solver };
    match args.command {
        Some(Command::Craftable(shapes)) => questions::craftable(&context, shapes),
        Some(Command::Solve { shapes, charts, statistics }) => questions::solve(&context, shapes, &charts, statistics),
        Some(Command::Plan(request)) => plan::run(&context, request),
        Some(Command::Blueprint(request)) => blueprint::run(&context, &request),
        Some(Command::Why(shapes)) => questions::why(&context, shapes),
        Some(Command::Check { files, charts }) => check::run(&context, &files, &charts),
        Some(Command::Test(options)) => test::run(&context, &options),
        Some(Command::Census { verify }) => census::take(&context, verify),
        Some(Command::Polygons { file }) => polygons(console, &file),
        Some(Command::Completions { shell }) => Ok(console.write(completions::script(shell))?),
        Some(Command::Man) => Ok(console.write(manual::page()?)?),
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
