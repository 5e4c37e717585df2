//! Standard output and standard error.

use super::failure::Failure;
use super::style::{self, Palette};
use super::{files, interrupt};
use crate::render::Markup;
use crate::text::safe;
use anstream::AutoStream;
use clap::ColorChoice;
use owo_colors::Style;
use std::io::{self, IsTerminal, Write};
use terminal_size::terminal_size_of;
use textwrap::{Options, WordSplitter};

/// Messages quote only clipped input, so this is a last defence.
const LONGEST_MESSAGE: usize = 2000;

/// The word that a message starts with.
pub(super) type Label = (&'static str, Style);
pub(super) const ERROR: Label = ("error", style::ERROR);
pub(super) const NOTE: Label = ("note", style::NOTE);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Pictures,
    Plain,
    Json,
}

#[derive(Clone, Copy)]
pub(super) struct Console {
    pub format: Format,
    pub out: Palette,
    pub err: Palette,
    /// Whether the text is for a guide, whose width no terminal decides.
    is_for_guide: bool,
}

impl Console {
    pub(super) fn new(choice: ColorChoice, json: bool, pictures: bool) -> Self {
        let palette = |detected| match choice {
            ColorChoice::Auto if is_dumb() && std::env::var_os("CLICOLOR_FORCE").is_none() => Palette::None,
            ColorChoice::Auto => Palette::new(detected != anstream::ColorChoice::Never),
            forced => Palette::new(forced == ColorChoice::Always),
        };
        let format = match (json, pictures || io::stdout().is_terminal()) {
            (true, _) => Format::Json,
            (false, true) => Format::Pictures,
            (false, false) => Format::Plain,
        };
        let (out, err) = (AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr()));
        Self { format, out: palette(out), err: palette(err), is_for_guide: false }
    }

    /// A console for the output of a guide, which must be the same wherever the program runs.
    pub(super) fn for_guide(format: Format) -> Self {
        Self { format, out: Palette::None, err: Palette::None, is_for_guide: true }
    }

    /// Writes results at once, so that none is held back from a reader or lost to a later failure.
    pub(super) fn write(self, text: impl AsRef<[u8]>) -> io::Result<()> {
        let mut out: &mut dyn Write = &mut io::stdout().lock();
        let mut adapted;
        if self.out.is_coloured() {
            adapted = AutoStream::always(io::stdout().lock());
            out = &mut adapted;
        }
        out.write_all(text.as_ref())?;
        out.flush()
    }

    /// A picture that fits the terminal as it is now, with its final line break.
    pub(super) fn picture(self, draw: impl FnOnce(usize) -> Markup) -> String {
        self.out.markup(&draw(self.width()))
    }

    pub(super) fn width(self) -> usize {
        terminal_size_of(io::stdout()).filter(|_| !self.is_for_guide).map_or(80, |(width, _)| width.0.into())
    }

    pub(super) fn clear(self) -> io::Result<()> {
        if io::stdout().is_terminal() && !is_dumb() { self.write("\x1b[H\x1b[2J") } else { Ok(()) }
    }

    /// Says what went wrong, and gives the exit status.
    pub(super) fn report(self, failure: Failure) -> u8 {
        let (message, status) = match failure {
            Failure::Input(message) | Failure::Shape(message) => (Some(message), 1),
            Failure::Reported => (None, 1),
            Failure::Usage(message) => (Some(message), 2),
            Failure::Unproven => (None, 3),
            Failure::Interrupted => (None, interrupt::STATUS),
            // The reader has all that it wants.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (None, 0),
            Failure::Output(error) => (Some(format!("cannot write the output: {error}")), 1),
        };
        if let Some(message) = message {
            self.error(&message);
        }
        status
    }

    pub(super) fn error(self, message: &str) {
        let _ = self.tell(ERROR, message);
    }

    pub(super) fn warning(self, message: &str) {
        let _ = self.tell(("warning", style::WARNING), message);
    }

    pub(super) fn note(self, message: &str) {
        let _ = self.tell(NOTE, message);
    }

    /// Writes a message, and fails once nobody reads them, so that work which makes messages without end stops.
    pub(super) fn tell(self, label: Label, message: &str) -> Result<(), Failure> {
        let width = terminal_size_of(io::stderr()).map(|(width, _)| width.0.into());
        match AutoStream::always(io::stderr().lock()).write_all(labelled(self.err, label, message, width).as_bytes()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                // Where the results have a reader of their own, it must not take them for complete.
                Err(if files::is_output("/dev/stderr".as_ref()) { Failure::Output(error) } else { Failure::Reported })
            }
            _ => Ok(()),
        }
    }
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// A message that is safe to show, with its line break. With a `width`, it is wrapped between words.
pub(super) fn labelled(palette: Palette, (label, style): Label, message: &str, width: Option<usize>) -> String {
    let lines: Vec<_> = message.split('\n').map(|line| safe(line, LONGEST_MESSAGE)).collect();
    let text = format!("{}: {}\n", palette.paint(label, style), lines.join("\n"));
    let whole_words = |width| Options::new(width).word_splitter(WordSplitter::NoHyphenation).break_words(false);
    width.map(|width| textwrap::fill(&text, whole_words(width))).unwrap_or(text)
}

/// Writes text that is safe to show to standard error. A failure there has nowhere to be reported.
pub(super) fn write_error(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}
