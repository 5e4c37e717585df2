//! Files as people save them: any usual encoding and line ending, read in flat memory.

mod blocks;
mod decode;
mod lines;
mod list;

pub use lines::{Lines, read_text};
pub use list::{Chunk, Entry, List};

/// The most bytes in one line, as UTF-8.
pub const MAX_LINE: usize = 16 << 20;

/// The most bytes that `read_text` keeps.
pub const MAX_TEXT: usize = 256 << 20;

/// Why a file cannot be read as text. The message leaves the line to `line`.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the line is longer than the limit of {} MiB", MAX_LINE >> 20)]
    LongLine { line: usize },
    #[error("the text is longer than the limit of {} MiB", MAX_TEXT >> 20)]
    LongText,
    #[error("the line does not end, so nothing after it can be read")]
    Endless { line: usize },
    #[error("the line is not valid UTF-8 or UTF-16 text; save the file as UTF-8")]
    NotText { line: usize },
    #[error("the file is in UTF-32; save it as UTF-8")]
    Utf32,
}

impl InputError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::LongLine { line } | Self::Endless { line } | Self::NotText { line } => Some(line),
            Self::Io(_) | Self::LongText | Self::Utf32 => None,
        }
    }
}

/// `text` without the spaces and invisible marks around it.
pub(crate) fn trimmed(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || crate::text::is_invisible(letter))
}
