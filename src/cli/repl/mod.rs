//! The read-eval-print loop.

mod commands;
mod complete;
mod editor;
mod hint;
mod history;

use super::console::write_error;
use super::failure::Failure;
use super::interrupt::{self, Response};
use super::script::{self, Screen};
use super::{Context, style};
use commands::{Command, Piece};
use editor::Assistant;
use history::History;
use rustyline::error::ReadlineError;
use shapesh::lang::{Mode, Session, Source};
use std::ops::ControlFlow;

const PROMPT: &str = "shapesh> ";

pub fn run(context: &Context) -> Result<(), Failure> {
    interrupt::during(Response::Stay, || converse(context))
}

fn converse(context: &Context) -> Result<(), Failure> {
    let console = context.console;
    let broken = |error: ReadlineError| Failure::Input(format!("cannot use the terminal: {error}"));
    let mut session = context.session();
    let mut editor = editor::new().map_err(broken)?;
    let mut history = History::new(console);
    for entry in history.load() {
        editor.add_history_entry(entry).map_err(broken)?;
    }
    let greeting = format!(
        "shapesh {} on a {} board. Type `help` to begin, Ctrl-D to leave.",
        env!("CARGO_PKG_VERSION"),
        context.factory.board
    );
    write_error(&(console.err.paint(&greeting, style::FAINT) + "\n"));
    let prompt = (PROMPT, console.out.paint(PROMPT, style::BOLD));
    loop {
        editor.set_helper(Some(Assistant { session: session.clone(), palette: console.out }));
        let read = editor.readline(&prompt);
        // While the assistant shares the bindings, changing one would copy it.
        editor.set_helper(None);
        let input = match read {
            Ok(input) if input.trim().is_empty() => continue,
            Ok(input) => input,
            Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => continue,
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                console.error("the terminal sent text that is not UTF-8; the line is dropped");
                continue;
            }
            Err(ReadlineError::Eof) => return Ok(()),
            Err(error) => return Err(broken(error)),
        };
        context.budget.cancel.clear();
        if editor.add_history_entry(input.trim_end()).map_err(broken)? {
            history.append(input.trim_end());
        }
        match respond(context, &mut session, &input) {
            Ok(ControlFlow::Break(())) => return Ok(()),
            Ok(ControlFlow::Continue(())) => {}
            Err(Failure::Interrupted) => write_error("\rinterrupted\n"),
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => drop(failure.report(console)),
        }
    }
}

/// Runs one input, which a paste can make many lines long.
fn respond(context: &Context, session: &mut Session, input: &str) -> Result<ControlFlow<()>, Failure> {
    let help = commands::help();
    let mut screen = Screen::new(context);
    screen.more_help = &help;
    for piece in commands::split(input, session) {
        match piece {
            Piece::Code(code) => session
                .run(Source::new("<repl>", code), Mode::Repl, &mut screen)
                .map_err(|error| script::failure(context, &error))?,
            Piece::Command(Command::Exit) => return Ok(ControlFlow::Break(())),
            Piece::Command(Command::Clear) => context.console.clear()?,
            Piece::Command(Command::Help) => context.console.write(help.trim_start())?,
            Piece::Command(Command::Bindings) => commands::list_bindings(context.console, session)?,
            Piece::Command(Command::Save { name, replace }) => commands::save(context.console, session, name, replace)?,
        }
        if context.budget.cancel.is_raised() {
            return Err(Failure::Interrupted);
        }
    }
    Ok(ControlFlow::Continue(()))
}
