//! What goes wrong in a script, and how it is shown.

use super::source::{Source, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::{fmt, io};

/// How many characters of a long line are shown on each side of the fault, and of the fault itself.
const CONTEXT: usize = 60;

/// Why a script stopped. It prints as the message, the line at fault and a caret.
#[derive(Debug)]
pub struct ScriptError(Box<Details>);

#[derive(Debug)]
struct Details {
    cause: Cause,
    message: String,
    notes: Vec<String>,
    help: Option<String>,
    place: Option<Place>,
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

/// A clipped copy of the line at fault, safe to show.
#[derive(Debug)]
struct Place {
    file: String,
    line: usize,
    column: usize,
    excerpt: String,
    marked: Span,
}

impl Place {
    fn new(source: &Source, span: Span) -> Self {
        let (before, rest) = source.text.split_at(span.start);
        let lead = &before[before.rfind('\n').map_or(0, |at| at + 1)..];
        let rest = &rest[..rest.find('\n').unwrap_or(rest.len())];
        let (fault, trail) = rest.split_at(rest.len().min(span.end - span.start));
        let lead_shown = match lead.char_indices().nth_back(CONTEXT) {
            Some((at, _)) => format!("…{}", visible(&lead[at..])),
            None => visible(lead),
        };
        let fault = clipped(fault, 2 * CONTEXT);
        Self {
            file: visible(&source.name),
            line: before.matches('\n').count() + 1,
            column: lead.chars().count() + 1,
            marked: (lead_shown.len()..lead_shown.len() + fault.len()).into(),
            excerpt: lead_shown + &fault + &clipped(trail, CONTEXT),
        }
    }
}

fn visible(text: &str) -> String {
    text.chars()
        .map(|c| if c.is_control() && c != '\t' { c.escape_default().collect() } else { c.to_string() })
        .collect()
}

/// The start of a user's text, safe to show in a message.
pub(super) fn clipped(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((at, _)) => visible(&text[..at]) + "…",
        None => visible(text),
    }
}

impl ScriptError {
    pub(super) fn new(message: impl fmt::Display) -> Self {
        Self::caused(Cause::Fault, message.to_string())
    }

    pub(super) fn interrupted() -> Self {
        Self::caused(Cause::Interrupted, "interrupted".into())
    }

    pub(super) fn output(error: io::Error) -> Self {
        let message = format!("cannot write the output: {error}");
        Self::caused(Cause::Output(error), message)
    }

    fn caused(cause: Cause, message: String) -> Self {
        Self(Box::new(Details { cause, message, notes: Vec::new(), help: None, place: None }))
    }

    pub(super) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    pub(super) fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.0.help = help.into();
        self
    }

    /// Gives the error a place, unless it has a more exact one already.
    pub(super) fn at(mut self, source: &Source, span: Span) -> Self {
        self.0.place.get_or_insert_with(|| Place::new(source, span));
        self
    }

    /// Notes the call or `use` that led to the error. Only the innermost few are kept.
    pub(super) fn via(self, what: impl fmt::Display, source: &Source, span: Span) -> Self {
        if self.0.notes.len() >= 5 || !matches!(self.0.cause, Cause::Fault) {
            return self;
        }
        let Place { file, line, column, .. } = Place::new(source, span);
        let note = format!("{what} at {file}:{line}:{column}");
        if self.0.notes.contains(&note) { self } else { self.note(note) }
    }

    /// What is wrong, in one line and without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The line and the column of the fault, each counted from 1.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.place.as_ref().map(|place| (place.line, place.column))
    }

    #[doc(hidden)]
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// The whole report, without a final line break.
    #[doc(hidden)]
    pub fn render(&self, coloured: bool) -> String {
        let Details { message, notes, help, place, .. } = &*self.0;
        let mut group = Group::with_title(Level::ERROR.primary_title(visible(message)));
        if let Some(Place { file, line, column, excerpt, marked }) = place {
            // A snippet would count the column in the clipped line, so the place is given apart.
            group = group.element(annotate_snippets::Origin::path(file).line(*line).char_column(*column)).element(
                Snippet::source(excerpt).line_start(*line).annotation(AnnotationKind::Primary.span(marked.range())),
            );
        }
        let notes = notes.iter().map(|note| Level::NOTE.message(visible(note)));
        group = group.elements(notes).elements(help.iter().map(|help| Level::HELP.message(visible(help))));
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
