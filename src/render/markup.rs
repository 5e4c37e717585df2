//! Lines of text whose pieces have roles, for a front end to colour.

use crate::shape::Colour;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Plain,
    /// Rules, numbers and gaps.
    Faint,
    Strong,
    Operation,
    Good,
    Bad,
    Unsure,
    /// The brackets around the cells that a caption speaks of.
    Mark,
    /// A solid in short notation.
    Solid,
    Pin,
    /// A crystal in short notation.
    Crystal,
    /// A solid or a crystal in game notation.
    Paint(Colour),
}

/// Red, green and blue of a paint. Each shows on a dark background.
pub(crate) fn rgb(colour: Colour) -> (u8, u8, u8) {
    match colour {
        Colour::Uncolored => (168, 164, 170),
        Colour::Red => (240, 70, 70),
        Colour::Green => (76, 204, 84),
        Colour::Blue => (66, 122, 250),
        Colour::Cyan => (56, 212, 222),
        Colour::Magenta => (218, 84, 226),
        Colour::Yellow => (246, 208, 56),
        Colour::White => (248, 248, 248),
        Colour::Black => (84, 80, 96),
    }
}

/// Text with one role. Each of its characters takes one column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub text: String,
    pub role: Role,
}

impl Span {
    pub(super) fn new(text: impl Into<String>, role: Role) -> Self {
        Self { text: text.into(), role }
    }

    pub(super) fn spaces(count: usize) -> Self {
        Self::new(" ".repeat(count), Role::Plain)
    }
}

/// Marked-up lines. They print as plain text, with no line break after the last.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Markup {
    lines: Vec<Vec<Span>>,
}

fn line_width(line: &[Span]) -> usize {
    line.iter().map(|span| span.text.chars().count()).sum()
}

impl Markup {
    pub(crate) fn lines(&self) -> &[Vec<Span>] {
        &self.lines
    }

    /// `spans` as a paragraph, broken after spaces, and in a long code after colons.
    pub(super) fn wrapped(spans: &[Span], width: usize) -> Self {
        let mut wrapped = Self::default();
        let (mut line, mut used) = (Vec::new(), 0);
        for span in spans {
            for word in span.text.split_inclusive(' ') {
                let too_long = word.trim_end().chars().count() > width;
                for piece in word.split_inclusive(|letter| too_long && letter == ':') {
                    if used > 0 && piece != " " && used + piece.trim_end().chars().count() > width {
                        wrapped.push(std::mem::take(&mut line));
                        used = 0;
                    }
                    used += piece.chars().count();
                    line.push(Span::new(piece, span.role));
                }
            }
        }
        wrapped.push(line);
        wrapped
    }

    pub(super) fn paragraph(text: impl Into<String>, role: Role, width: usize) -> Self {
        Self::wrapped(&[Span::new(text, role)], width)
    }

    /// Adds a line, without its trailing spaces and with neighbours of one role joined.
    pub(super) fn push(&mut self, spans: impl IntoIterator<Item = Span>) {
        let mut line: Vec<Span> = Vec::new();
        for span in spans.into_iter().filter(|span| !span.text.is_empty()) {
            match line.last_mut() {
                Some(last) if last.role == span.role => last.text += &span.text,
                _ => line.push(span),
            }
        }
        while line.pop_if(|last| last.text.trim_end().is_empty()).is_some() {}
        if let Some(last) = line.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        self.lines.push(line);
    }

    pub(super) fn append(&mut self, below: Self) {
        self.lines.extend(below.lines);
    }

    /// Adds `below`, with a blank line between.
    pub(super) fn append_apart(&mut self, below: Self) {
        if !self.lines.is_empty() {
            self.push([]);
        }
        self.append(below);
    }

    /// The same lines after a margin, which holds `label` on the first.
    pub(super) fn labelled(self, label: Span) -> Self {
        let blank = Span::spaces(label.text.chars().count());
        let mut labelled = Self::default();
        for (margin, line) in std::iter::once(label).chain(std::iter::repeat(blank)).zip(self.lines) {
            labelled.push(std::iter::once(margin).chain(line));
        }
        labelled
    }

    pub(super) fn width(&self) -> usize {
        self.lines.iter().map(|line| line_width(line)).max().unwrap_or(0)
    }

    /// `blocks` side by side as far as `width` allows, and then in further rows.
    pub(super) fn flowed(blocks: impl IntoIterator<Item = Self>, width: usize) -> Self {
        Self::flowed_apart(blocks, 5, width)
    }

    pub(super) fn flowed_apart(blocks: impl IntoIterator<Item = Self>, gutter: usize, width: usize) -> Self {
        let mut rows: Vec<Self> = Vec::new();
        for block in blocks {
            match rows.last_mut() {
                Some(row) if row.width() + gutter + block.width() <= width => {
                    let left = row.width() + gutter;
                    row.lines.resize(row.lines.len().max(block.lines.len()), Vec::new());
                    for (line, right) in row.lines.iter_mut().zip(block.lines).filter(|(_, right)| !right.is_empty()) {
                        line.push(Span::spaces(left - line_width(line)));
                        line.extend(right);
                    }
                }
                _ => rows.push(block),
            }
        }
        let mut flowed = Self::default();
        rows.into_iter().for_each(|row| flowed.append_apart(row));
        flowed
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, line) in self.lines.iter().enumerate() {
            f.write_str(if index > 0 { "\n" } else { "" })?;
            line.iter().try_for_each(|span| f.write_str(&span.text))?;
        }
        Ok(())
    }
}
