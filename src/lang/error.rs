//! What goes wrong in a script, and how it is shown.

use super::source::{Source, Span};
use crate::budget::Cancel;
use crate::engine::{self, Dialect};
use crate::text::{is_invisible, safe};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::path::Path;
use std::{fmt, io};

pub(super) type Result<T> = std::result::Result<T, ScriptError>;

/// How many characters of a long line are shown of the fault, and after it.
const CONTEXT: usize = 60;
/// The most characters in a message or a note.
const LONGEST: usize = 4000;

/// Why a script stopped. It prints as the message, the line at fault and a caret.
#[derive(Debug)]
pub struct ScriptError(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    message: String,
    notes: Vec<Note>,
    help: Option<String>,
    place: Option<Location>,
    callers: usize,
}

#[derive(Debug, PartialEq)]
struct Note {
    text: String,
    /// The file, line and column of the call or `use` that it speaks of.
    place: Option<(String, (usize, usize))>,
}

impl Note {
    fn render(&self) -> String {
        let place = self.place.as_ref().map(|(file, (line, column))| format!(" at {file}:{line}:{column}"));
        safe(&format!("{}{}", self.text, place.unwrap_or_default()), LONGEST)
    }
}

/// The kinds of stop that call for different exit statuses.
#[derive(Debug)]
pub enum Cause {
    /// The script, or a file that it read, is at fault.
    Fault,
    /// The budget's `Cancel` was raised.
    Interrupted,
    /// The host could not take a value, as when a pipe has closed.
    Output(io::Error),
}

/// A copy of the line at fault, safe to show.
#[derive(Debug)]
struct Location {
    file: String,
    position: (usize, usize),
    excerpt: String,
    marked: Span,
}

impl Location {
    fn new(source: &Source, span: Span) -> Self {
        let (before, rest) = source.text.split_at(span.start);
        let lead = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let rest = &rest[..rest.find('\n').unwrap_or(rest.len())];
        let (fault, trail) = rest.split_at(rest.len().min(span.end - span.start));
        // The renderer counts the column in the lead, and then clips it.
        let (lead, fault) = (masked(lead, usize::MAX), masked(fault, CONTEXT));
        Self {
            file: safe(&source.name, LONGEST),
            position: source.position(span),
            marked: (lead.len()..lead.len() + fault.len()).into(),
            excerpt: lead + &fault + &masked(trail, CONTEXT),
        }
    }
}

/// The start of `text`, with one harmless character for each that is not safe to show.
fn masked(text: &str, most: usize) -> String {
    let mut letters = text.chars().map(|letter| match letter {
        '\t' => ' ',
        _ if letter.is_control() || is_invisible(letter) => char::REPLACEMENT_CHARACTER,
        _ => letter,
    });
    let mut shown: String = letters.by_ref().take(most).collect();
    shown.extend(letters.next().map(|_| '…'));
    shown
}

/// A number with commas between its thousands.
fn grouped(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

impl ScriptError {
    #[cold]
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self::caused(Cause::Fault, safe(&message.to_string(), LONGEST))
    }

    #[cold]
    pub(super) fn past_limit(fault: &str, limit: usize, unit: &str) -> Self {
        Self::new(format!("{fault}: the limit is {} {unit}", grouped(limit)))
    }

    #[cold]
    pub(super) fn overflow() -> Self {
        Self::new("the integer is too large: integers have 64 bits")
    }

    #[cold]
    pub(super) fn no_value() -> Self {
        Self::new("this gives no value")
    }

    /// A fault in another file, or in reading it.
    pub(super) fn unreadable(path: &Path, line: Option<usize>, fault: impl fmt::Display) -> Self {
        let path = safe(&path.to_string_lossy(), 4 * CONTEXT);
        Self::new(match line {
            Some(line) => format!("{path}, line {line}: {fault}"),
            None => format!("cannot read {path}: {fault}"),
        })
    }

    pub(super) fn no_recipe_in(file: &str) -> Self {
        Self::new(format!("{file} holds no recipe: no step and no goal"))
    }

    #[cold]
    pub(super) fn interrupted() -> Self {
        Self::caused(Cause::Interrupted, "interrupted".into())
    }

    #[inline]
    pub(super) fn unless_cancelled(cancel: &Cancel) -> Result<()> {
        if cancel.is_raised() { Err(Self::interrupted()) } else { Ok(()) }
    }

    pub(super) fn output(error: io::Error) -> Self {
        let message = format!("cannot write the output: {error}");
        Self::caused(Cause::Output(error), message)
    }

    fn caused(cause: Cause, message: String) -> Self {
        Self(Box::new(Details { cause, message, notes: Vec::new(), help: None, place: None, callers: 0 }))
    }

    pub(super) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(Note { text: note.into(), place: None });
        self
    }

    pub(super) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into().map(|help| safe(&help, LONGEST));
        self
    }

    /// Gives the error a place, unless it has a more exact one already.
    #[cold]
    pub(super) fn at(mut self, source: &Source, span: Span) -> Self {
        self.0.place.get_or_insert_with(|| Location::new(source, span));
        self
    }

    /// Notes the call or `use` that led to the error. Only the innermost few are kept.
    pub(super) fn via(mut self, what: impl FnOnce() -> String, source: &Source, span: Span) -> Self {
        self.0.callers += 1;
        if self.0.callers > 5 || !matches!(self.0.cause, Cause::Fault) {
            return self;
        }
        let note = Note { text: what(), place: Some((source.name.clone(), source.position(span))) };
        if !self.0.notes.contains(&note) {
            self.0.notes.push(note);
        }
        self
    }

    /// Moves every place in the script `from` to the file `to`. `line_there` says where each of its lines is.
    pub(crate) fn moved(mut self, from: &str, to: &str, line_there: impl Fn(usize) -> usize) -> Self {
        let Details { place, notes, .. } = &mut *self.0;
        let own = place.iter_mut().map(|place| (&mut place.file, &mut place.position));
        let callers = notes.iter_mut().flat_map(|note| &mut note.place).map(|(file, position)| (file, position));
        for (file, (line, _)) in own.chain(callers).filter(|(file, _)| *file == from) {
            (*file, *line) = (to.into(), line_there(*line));
        }
        self
    }

    /// The line of the fault, if it is in `file` and not in one that `file` uses.
    pub(crate) fn line_in(&self, file: &str) -> Option<usize> {
        self.0.place.as_ref().filter(|place| place.file == file).map(|place| place.position.0)
    }

    /// What is wrong, in one line and without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The message and any advice, for a fault in a text that the user has not written.
    pub(crate) fn without_place(&self) -> String {
        Vec::from_iter([self.message()].into_iter().chain(self.0.help.as_deref())).join("; ")
    }

    /// The line and the column of the fault, each counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| place.position)
    }

    #[doc(hidden)]
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The whole report, without a final line break.
    #[doc(hidden)]
    pub fn render(&self, coloured: bool) -> String {
        let Details { message, notes, help, place, .. } = &*self.0;
        let mut group = Group::with_title(Level::ERROR.primary_title(message));
        if let Some(Location { file, position: (line, _), excerpt, marked }) = place {
            let caret = AnnotationKind::Primary.span(marked.range());
            group = group.element(Snippet::source(excerpt).path(file).line_start(*line).annotation(caret));
        }
        let notes = notes.iter().map(|note| Level::NOTE.message(note.render()));
        group = group.elements(notes).elements(help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for ScriptError {}

impl From<engine::Error> for ScriptError {
    fn from(error: engine::Error) -> Self {
        let is_start = matches!(error, engine::Error::StartShape(..));
        let help = is_start.then(|| "set others, or the usual ones with `set from default`".to_owned());
        Self::new(error.text(Dialect::Statement)).help(help)
    }
}
