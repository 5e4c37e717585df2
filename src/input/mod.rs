//! Files as people save them: UTF-8 or UTF-16, with any line ending, read in flat memory.

mod blocks;
mod cells;
mod decode;
mod head;
mod lines;
mod list;
mod quoted;
mod row;

pub(crate) use head::Column;
pub(crate) use lines::{Lines, read_text};
pub(crate) use list::{Chunk, List};
pub(crate) use row::Entry;

/// The most bytes in one line, as UTF-8.
pub(crate) const MAX_LINE: usize = 16 << 20;

/// The most bytes that `read_text` keeps.
pub(crate) const MAX_TEXT: usize = 256 << 20;

/// Why a file cannot be read as text. The message leaves the line to `line`.
#[derive(Debug, thiserror::Error)]
pub(crate) enum InputError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the line is longer than the limit of {} MiB", MAX_LINE >> 20)]
    LongLine { line: usize },
    #[error("the text is longer than the limit of {} MiB", MAX_TEXT >> 20)]
    LongText,
    #[error("the line does not end, so nothing after it can be read")]
    Endless { line: usize },
    #[error("the line holds a NUL, as UTF-32 and UTF-16 without a byte-order mark do; save the file as UTF-8")]
    Nul { line: usize },
    #[error("no header names a column {name}; {}", header.as_ref().map_or("give its number".into(), |row| format!("the header is {row}")))]
    NoColumn { name: String, header: Option<String> },
}

impl InputError {
    /// The line at fault, counted from 1.
    pub(crate) fn line(&self) -> Option<usize> {
        match *self {
            Self::LongLine { line } | Self::Endless { line } | Self::Nul { line } => Some(line),
            Self::Io(_) | Self::LongText | Self::NoColumn { .. } => None,
        }
    }
}

/// `text` without the spaces and invisible marks around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || crate::text::is_invisible(letter))
}

#[cfg(test)]
mod tests;
