//! The read-eval-print loop.

mod complete;
mod editor;
mod hint;
mod history;
mod terminal;

use super::console::{Console, write_error};
use super::context::Context;
use super::failure::Failure;
use super::interrupt::{self, Response};
use super::script::{self, Screen};
use super::style;
use crate::lang::commands::{self, Command, Piece};
use crate::lang::{Cause, Disk, Mode, Session, Source, tokens};
use crate::text::safe;
use editor::LineHelper;
use history::History;
use rustyline::error::ReadlineError;
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::Instant;
use terminal::PlainReader;
use unicode_width::UnicodeWidthStr;

const PROMPT: &str = "shapesh> ";

pub(super) fn run(context: &Context) -> Result<(), Failure> {
    interrupt::during(Response::Idle, || read_eval_print(context))
}

fn read_eval_print(context: &Context) -> Result<(), Failure> {
    let console = context.console;
    let broken = |error: ReadlineError| Failure::Input(format!("cannot use the terminal: {error}"));
    let mut state = State { session: context.session(), last: None };
    let mut plain = PlainReader::if_needed(&context.engine.cancel).map_err(|error| broken(error.into()))?;
    #[cfg(unix)]
    if plain.is_none() {
        terminal::restore_when_killed();
    }
    let mut editor = editor::new().map_err(broken)?;
    let mut history = History::new(console);
    for entry in history.load() {
        editor.add_history_entry(entry).map_err(broken)?;
    }
    let greeting = format!(
        "shapesh {} on a {} board. Type `help` to begin, Ctrl-D to leave.",
        env!("CARGO_PKG_VERSION"),
        context.settings.board()
    );
    write_error(&(console.err.paint(&greeting, style::FAINT) + "\n"));
    let prompt = (PROMPT, console.out.paint(PROMPT, style::BOLD));
    loop {
        let (session, last_key) = (state.session.clone(), Instant::now().into());
        editor.set_helper(Some(LineHelper { session, palette: console.out, last_key }));
        context.engine.cancel.clear();
        let read = match &mut plain {
            Some(plain) => plain.read(PROMPT, |input| commands::goes_on(input, &state.session)),
            None => editor.readline(&prompt),
        };
        // While the helper shares the bindings, changing one would copy it.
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
        context.engine.cancel.clear();
        if editor.add_history_entry(input.trim_end()).map_err(broken)? {
            history.append(input.trim_end());
        }
        match interrupt::during(Response::Stay, || state.respond(context, input)) {
            _ if interrupt::must_end() => return Err(Failure::Interrupted),
            Ok(ControlFlow::Break(())) => return Ok(()),
            Ok(ControlFlow::Continue(())) => {}
            Err(Failure::Interrupted) => write_error("\rinterrupted\n"),
            Err(failure @ Failure::Output(_)) => return Err(failure),
            Err(failure) => drop(console.report(failure)),
        }
    }
}

static HELP: LazyLock<String> = LazyLock::new(|| {
    commands::HELP.to_owned()
        + "  clear           clear the screen
  exit            leave; so does Ctrl-D
  Tab completes, Ctrl-R searches the history, Ctrl-C stops a search or a loop.
"
});

struct State {
    session: Session,
    /// The last code that ran or failed, and the session before it.
    last: Option<(String, Session)>,
}

impl State {
    /// Runs one input, which a paste can make many lines long.
    fn respond(&mut self, context: &Context, input: String) -> Result<ControlFlow<()>, Failure> {
        let console = context.console;
        for piece in commands::split(&input, &self.session) {
            let last = self.last.take();
            match piece {
                // A comment between a statement and its continuation keeps the two together.
                Piece::Code(code) if tokens(code).all(|token| code[token.range].starts_with(['#', '\n'])) => {
                    self.run(context, code, None)?;
                    self.last = last.map(|(start, before)| (format!("{}\n{code}", start.trim_end()), before));
                }
                Piece::Code(code) => self.run(context, code, last.filter(|_| commands::continues(code)))?,
                Piece::Command(command, arguments) => match command {
                    Command::Exit => return Ok(ControlFlow::Break(())),
                    Command::Clear => console.clear()?,
                    Command::Help => console.write(HELP.trim_start())?,
                    Command::Keep => console.write(self.session.keep() + "\n")?,
                    Command::Bindings => list_bindings(console, &self.session)?,
                    Command::Save | Command::SaveOver => {
                        let saved = self.session.save(command, arguments, &Disk).map_err(Failure::Input)?;
                        console.write(saved + "\n")?
                    }
                },
            }
            if context.engine.cancel.is_raised() {
                return Err(Failure::Interrupted);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Runs `code`. With a `start`, both run in the start's place, as they would have in a script.
    fn run(&mut self, context: &Context, code: &str, start: Option<(String, Session)>) -> Result<(), Failure> {
        let is_continued = start.is_some();
        let (code, mut session) = match start {
            Some((start, before)) => (format!("{}\n{code}", start.trim_end()), before),
            None => (code.into(), self.session.clone()),
        };
        self.last = Some((code.clone(), session.clone()));
        let mut screen = Screen::new(context);
        screen.more_help = &HELP;
        let ran = session.run(Source::new("<repl>", code), Mode::Repl, &mut screen);
        // A failed session is as it was, but for what `keep` can take. With a start, it would lack what that did.
        if !is_continued || !ran.as_ref().is_err_and(|error| matches!(error.cause(), Cause::Fault)) {
            self.session = session;
        }
        ran.map_err(|error| script::failure(context, &error))
    }
}

fn list_bindings(console: Console, session: &Session) -> Result<(), Failure> {
    let bindings = session.bindings();
    if bindings.is_empty() {
        console.note("nothing is bound yet; try `a = stack(SS--, SSSS)`");
    }
    let widest = bindings.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(24);
    for (name, value) in bindings {
        let (shown, padding) = (console.out.paint(&safe(&name, 80), style::BOLD), widest.saturating_sub(name.width()));
        console.write(format!("{shown}{:padding$} = {}\n", "", value.summary()))?;
    }
    Ok(())
}
