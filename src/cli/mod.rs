//! The command line and the REPL: everything that knows of terminals, files and signals.

mod args;
mod batch;
mod census;
mod console;
mod failure;
mod files;
mod highlight;
mod interrupt;
mod json;
mod manual;
mod notes;
mod progress;
mod questions;
mod repl;
mod script;
mod style;
mod ulimit;
mod words;

use args::{Args, Command};
use clap::{ColorChoice, CommandFactory};
use console::{Console, Format};
use failure::Failure;
use shapesh::budget::Budget;
use shapesh::lang::{Session, Source};
use shapesh::polygon;
use shapesh::recipe::Factory;
use shapesh::solve::Solver;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

/// What every command works with.
struct Context {
    console: Console,
    factory: Factory,
    budget: Budget,
    solver: Arc<Solver>,
}

impl Context {
    fn session(&self) -> Session {
        Session::new(self.factory.clone(), self.budget.clone(), self.solver.clone())
    }
}

/// Does what the arguments ask, and gives the exit status.
pub fn run() -> u8 {
    ulimit::survive_file_size();
    let (console, outcome) = match words::parse(std::env::args_os()) {
        Ok(args) => {
            let console = Console::new(args.options.color, args.options.json);
            (console, execute(args, console))
        }
        Err(refusal) => {
            let console = Console::new(ColorChoice::Auto, false);
            (console, explain(&refusal, console))
        }
    };
    outcome.map_or_else(|failure| failure.report(console), |()| 0)
}

/// Prints the help or the version, or passes on what is wrong with the arguments.
fn explain(refusal: &clap::Error, console: Console) -> Result<(), Failure> {
    let text = refusal.render();
    if refusal.use_stderr() {
        return Err(Failure::Usage(text.to_string().trim_start_matches("error: ").trim_end().into()));
    }
    Ok(console.write(if console.out.is_coloured() { text.ansi().to_string() } else { text.to_string() })?)
}

fn execute(args: Args, console: Console) -> Result<(), Failure> {
    let (factory, mut budget) = (args.options.factory()?, args.options.budget());
    ulimit::fit_memory(&mut budget);
    interrupt::listen(budget.cancel.clone());
    let context = Context { console, factory, budget, solver: Arc::default() };
    match args.command {
        Some(Command::Craftable(shapes)) => questions::craftable(&context, shapes),
        Some(Command::Solve { shapes, charts }) => questions::solve(&context, shapes, &charts),
        Some(Command::Check { file }) => script::check(&context, files::read_script(&file)?),
        Some(Command::Census { verify }) => census::take(&context, verify),
        Some(Command::Polygons { file }) => polygons(console, &file),
        Some(Command::Completions { shell }) => {
            let mut text = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), "shapesh", &mut text);
            Ok(console.write(text)?)
        }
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
