//! Standard output and standard error.

use super::style::{self, Palette};
use anstream::AutoStream;
use clap::ColorChoice;
use owo_colors::Style;
use shapesh::render::Markup;
use shapesh::text::safe;
use std::io::{self, IsTerminal, Write};

/// Messages quote only clipped input, so this is a last defence.
const LONGEST_MESSAGE: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Pictures,
    Plain,
    Json,
}

#[derive(Clone, Copy)]
pub struct Console {
    pub format: Format,
    pub out: Palette,
    pub err: Palette,
}

impl Console {
    pub fn new(choice: ColorChoice, json: bool) -> Self {
        let palette = |detected| match choice {
            ColorChoice::Auto => Palette::new(detected != anstream::ColorChoice::Never),
            forced => Palette::new(forced == ColorChoice::Always),
        };
        let format = match (json, io::stdout().is_terminal()) {
            (true, _) => Format::Json,
            (false, true) => Format::Pictures,
            (false, false) => Format::Plain,
        };
        let (out, err) = (AutoStream::choice(&io::stdout()), AutoStream::choice(&io::stderr()));
        Self { format, out: palette(out), err: palette(err) }
    }

    /// Writes results at once, so that none is held back from a reader or lost to a later failure.
    pub fn write(self, text: impl AsRef<[u8]>) -> io::Result<()> {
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
    pub fn picture(self, draw: impl FnOnce(usize) -> Markup) -> String {
        self.out.markup(&draw(self.width()))
    }

    pub fn width(self) -> usize {
        columns(terminal_size::terminal_size_of(io::stdout()))
    }

    pub fn clear(self) -> io::Result<()> {
        if self.format == Format::Pictures { self.write("\x1b[H\x1b[2J") } else { Ok(()) }
    }

    pub fn error(self, message: &str) {
        self.labelled("error", style::ERROR, message);
    }

    pub fn warning(self, message: &str) {
        self.labelled("warning", style::WARNING, message);
    }

    pub fn note(self, message: &str) {
        self.labelled("note", style::NOTE, message);
    }

    fn labelled(self, label: &str, style: Style, message: &str) {
        let lines: Vec<_> = message.split('\n').map(|line| safe(line, LONGEST_MESSAGE)).collect();
        write_error(&format!("{}: {}\n", self.err.paint(label, style), lines.join("\n")));
    }
}

/// Writes text that is safe to show to standard error. A failure there has nowhere to be reported.
pub fn write_error(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

/// The width of a terminal, or the usual one if it does not say.
pub fn columns(size: Option<(terminal_size::Width, terminal_size::Height)>) -> usize {
    size.map_or(80, |(width, _)| width.0.into())
}
