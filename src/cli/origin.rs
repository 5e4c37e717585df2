//! The row of a table that an answer is for.

use crate::input::Beside;
use crate::text::{as_cell, safe};
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Serialize)]
pub(super) struct Origin<'a> {
    line: usize,
    #[serde(rename = "cells", serialize_with = "as_object")]
    beside: Beside<'a>,
}

fn as_object<S: Serializer>(beside: &Beside, to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(beside.cells().iter().map(|(key, text)| (key, text)))
}

impl<'a> Origin<'a> {
    /// `None` for a code that stands alone, which says all that its row does.
    pub(super) fn new(line: usize, beside: Beside<'a>) -> Option<Self> {
        (!beside.is_empty()).then_some(Self { line, beside })
    }

    fn texts(self) -> Vec<String> {
        self.beside.cells().iter().map(|(_, text)| safe(text, usize::MAX)).collect()
    }

    /// Appends each cell after a tab, so that a spreadsheet takes none for a formula.
    pub(super) fn write_columns(self, out: &mut Vec<u8>) {
        if let Beside::Plain(rest, _) = self.beside {
            return out.extend(rest.iter().map(|&byte| if byte == rest[0] { b'\t' } else { byte }));
        }
        for text in self.texts() {
            let is_number = text.ends_with(|last: char| last.is_ascii_digit()) && text.parse::<f64>().is_ok();
            out.push(b'\t');
            match text.as_bytes() {
                // A reader would drop the quotes, and run a formula inside them.
                [b'"', ..] => out.extend(format!("\"{}\"", text.replace('"', "\"\"")).bytes()),
                [b'-', ..] if is_number => out.extend(text.bytes()),
                _ => out.extend(as_cell(&text).bytes()),
            }
        }
    }

    /// What goes before an answer of several lines.
    pub(super) fn title(self) -> String {
        let texts = Vec::from_iter(self.texts().into_iter().filter(|text| !text.is_empty()));
        format!("line {}{}{}", self.line, if texts.is_empty() { "" } else { ": " }, texts.join(" | "))
    }
}
