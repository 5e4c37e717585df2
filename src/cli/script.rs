//! Runs scripts, and shows their values and errors. The REPL shows them the same way.

use super::console::{self, Console, Format, write_error};
use super::context::Context;
use super::failure::Failure;
use super::highlight::highlight;
use super::interrupt::{self, Response};
use super::waiting::{Interruptible, ScriptFiles};
use super::{files, json, progress, style, ulimit};
use crate::budget::Cancel;
use crate::engine::{Dialect, Job};
use crate::lang::{Capacity, Cause, Files, Host, Mode, ScriptError, Source, Value, WordKind};
use std::fmt::{self, Write};
use std::io::{self, Read};
use unicode_width::UnicodeWidthStr;

/// The bytes of a long value that are written between two looks for Ctrl-C.
const PIECE: usize = 16 << 10;

pub(super) fn run(context: &Context, source: Source) -> Result<(), Failure> {
    let mut session = context.session();
    let mut screen = Screen { has_input: !files::is_from_stdin(&source), ..Screen::new(context) };
    let ran = interrupt::during(Response::Finish, || session.run(source, Mode::Script, &mut screen));
    // The process is about to end, which frees millions of values far sooner.
    std::mem::forget(session);
    ran.map_err(|error| failure(context, &error))?;
    if context.engine.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
}

/// Shows what `help` says in the REPL.
pub(super) fn help(context: &Context, topic: &str) -> Result<(), Failure> {
    context.session().help(topic, &mut Screen::new(context)).map_err(|error| match error.cause() {
        Cause::Fault => Failure::Usage(error.without_place()),
        _ => failure(context, &error),
    })
}

/// Shows a script's fault, and gives the failure that stopped the script.
pub(super) fn failure(context: &Context, error: &ScriptError) -> Failure {
    failure_in(context, None, error)
}

/// As `failure`, for one of several files.
pub(super) fn failure_in(context: &Context, file: Option<&str>, error: &ScriptError) -> Failure {
    let console = context.console;
    match error.cause() {
        Cause::Interrupted => Failure::Interrupted,
        Cause::Output(error) => Failure::Output(io::Error::new(error.kind(), error.to_string())),
        Cause::Fault => {
            write_error(&(error.render(console.err.is_coloured()) + "\n"));
            if console.format == Format::Json {
                // The fault decides the status, whether or not this second copy can be written.
                let _ = console.write(json::of_file(file, json::script_error(error)));
            }
            Failure::Reported
        }
    }
}

fn label(name: Option<&str>) -> String {
    name.map_or(String::new(), |name| format!("{name} = "))
}

/// Writes a value as it is formatted. A list of millions takes seconds, so Ctrl-C drops the rest.
struct Output<'a> {
    console: Console,
    cancel: &'a Cancel,
    waiting: String,
    failure: Option<io::Error>,
}

impl Write for Output<'_> {
    fn write_str(&mut self, mut text: &str) -> fmt::Result {
        while self.waiting.len() + text.len() > PIECE {
            let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE - self.waiting.len()));
            self.failure = self.console.write(std::mem::take(&mut self.waiting) + piece).err();
            if self.failure.is_some() || self.cancel.is_raised() {
                return Err(fmt::Error);
            }
            text = rest;
        }
        self.waiting.write_str(text)
    }
}

impl Output<'_> {
    fn finish(self, written: fmt::Result) -> io::Result<()> {
        self.failure.map_or_else(|| self.console.write(if written.is_ok() { &self.waiting } else { "…\n" }), Err)
    }
}

/// Where a script's values go.
pub(super) struct Screen<'a> {
    context: &'a Context,
    /// What follows the language's own overview.
    pub more_help: &'a str,
    /// Whether values are dropped, as when a chart is all that is printed.
    pub silent: bool,
    /// Whether standard input is left for the script to read.
    has_input: bool,
    files: ScriptFiles,
}

impl<'a> Screen<'a> {
    pub(super) fn new(context: &'a Context) -> Self {
        let files = ScriptFiles { cancel: context.engine.cancel.clone() };
        Self { context, more_help: "", silent: false, has_input: true, files }
    }

    /// A value as `console` shows it, with its line break.
    pub(super) fn text(&self, console: Console, name: Option<&str>, value: &Value) -> String {
        let label = label(name);
        let picture = (console.format == Format::Pictures).then(|| Self::picture(console, &label, value)).flatten();
        let picture = picture.or_else(|| Some(format!("{label}{}\n", Self::brief(console, name, value)?)));
        let text = picture.unwrap_or_else(|| self.plain(console, label, value));
        if matches!(value, Value::Overview(_)) { text + self.more_help } else { text }
    }

    fn plain(&self, console: Console, label: String, value: &Value) -> String {
        let palette = console.out;
        let is_code = matches!(value, Value::Shape(_) | Value::Pair(_) | Value::Recipe(_));
        match value {
            _ if let Some(answer) = value.answer().filter(|_| !matches!(value, Value::Why(_))) => {
                label + &palette.paint(&answer.to_string(), style::answer(answer)) + "\n"
            }
            _ if is_code && palette.is_coloured() => {
                label
                    + &highlight(palette, &format!("{value}\n"), |word| {
                        WordKind::of(word, self.context.settings.board())
                    })
            }
            _ => format!("{label}{value}\n"),
        }
    }

    /// What people are shown in place of a value's one long line.
    fn brief(console: Console, name: Option<&str>, value: &Value) -> Option<String> {
        name.and_then(|_| value.abridged()).or_else(|| (console.format == Format::Pictures).then(|| value.listing())?)
    }

    fn picture(console: Console, label: &str, value: &Value) -> Option<String> {
        let width = console.width();
        let picture = value.draw(width)?;
        // A shape's picture starts with its code, which can share the label's line.
        let beside = matches!(value, Value::Shape(made) if label.width() + made.shape().to_string().len() <= width);
        let label = if beside || label.is_empty() { label.into() } else { format!("{}\n", label.trim_end()) };
        Some(label + &console.out.markup(&picture))
    }
}

impl Host for Screen<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        let console = self.context.console;
        // What comes after Ctrl-C is the best that a stopped search had, and is shown whole.
        let cancel = Some(self.context.engine.cancel.clone()).filter(|cancel| !cancel.is_raised()).unwrap_or_default();
        let mut output = Output { console, cancel: &cancel, waiting: String::new(), failure: None };
        let written = match console.format {
            _ if self.silent => return Ok(()),
            Format::Json => json::value(name, value, &cancel).map_or(Ok(()), |line| output.write_str(&line)),
            _ if let Some(brief) = Self::brief(console, name, value) => writeln!(output, "{}{brief}", label(name)),
            _ if value.can_be_long() && value.few_shapes().is_none() => writeln!(output, "{}{value}", label(name)),
            _ => {
                console.write(self.text(console, name, value))?;
                Ok(())
            }
        };
        output.finish(written)?;
        // `plan` gives its note as it ends.
        let answered =
            value.answered().filter(|_| console.format == Format::Pictures && !matches!(value, Value::Plan(_)));
        if let Some(note) = answered.and_then(|answered| answered.answer.note()) {
            console.note(&note.text(Dialect::Statement));
        }
        Ok(())
    }

    fn note(&mut self, text: &str) {
        // A script has no way to hear that its notes are no longer read.
        if let Err(failure) = self.context.console.tell(console::NOTE, text) {
            std::process::exit(self.context.console.report(failure).into());
        }
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(&self.files)
    }

    fn input(&self) -> io::Result<Box<dyn Read + Send>> {
        match self.has_input {
            true => Ok(Box::new(Interruptible::stdin(&self.context.engine.cancel)?)),
            false => Err(io::Error::other("the script itself came from there")),
        }
    }

    fn capacity(&self) -> Capacity {
        Capacity { memory_bytes: ulimit::address_space().map_or(usize::MAX, |bytes| bytes / 2), ..Capacity::default() }
    }

    fn watch(&mut self) -> Box<dyn Fn(&Job)> {
        Box::new(progress::of_job())
    }
}
