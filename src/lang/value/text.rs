//! Strings, which cannot grow past their limit.

use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::Charge;
use std::fmt;

/// What an `Rc` and an allocation or two cost beyond their contents.
pub(super) const OVERHEAD: usize = 96;

#[derive(Clone, Debug)]
pub(crate) struct Text {
    /// The text begins at `start`. What is before it is room to grow at the front.
    string: String,
    start: usize,
    /// Kept so that `len` and indexing take constant time, at least for ASCII.
    letters: usize,
    charge: Charge,
}

impl Text {
    /// The plain text of anything, however long that would be.
    pub(in crate::lang) fn of(content: impl fmt::Display) -> Result<Self> {
        let mut text = Self { string: String::new(), start: 0, letters: 0, charge: Charge::new(OVERHEAD) };
        text.append(content)?;
        Ok(text)
    }

    pub(in crate::lang) fn append(&mut self, content: impl fmt::Display) -> Result<()> {
        fmt::write(self, format_args!("{content}")).map_err(|_| too_long())
    }

    pub(super) fn prepend(&mut self, front: &Self) -> Result<()> {
        if self.len() + front.len() > limits::STRING_BYTES {
            return Err(too_long());
        }
        if self.start < front.len() {
            let room = front.len() + self.len() / 2;
            self.string.insert_str(0, &" ".repeat(room));
            self.start += room;
            self.charge.set(OVERHEAD + self.string.capacity());
        }
        self.start -= front.len();
        self.string.replace_range(self.start..self.start + front.len(), front);
        self.letters += front.letters;
        Ok(())
    }

    pub(in crate::lang) fn as_str(&self) -> &str {
        self
    }

    pub(super) fn letters(&self) -> usize {
        self.letters
    }

    /// The characters from number `start` up to `end`.
    pub(super) fn slice(&self, start: usize, end: usize) -> &str {
        let byte = |letter| match self.letters == self.len() {
            true => letter,
            false => self.char_indices().nth(letter).map_or(self.len(), |(at, _)| at),
        };
        &self[byte(start)..byte(end)]
    }
}

fn too_long() -> ScriptError {
    ScriptError::past_limit("the string is too long", limits::STRING_BYTES, "bytes")
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string[self.start..]
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.len() + more.len() > limits::STRING_BYTES {
            return Err(fmt::Error);
        }
        self.string.push_str(more);
        self.letters += more.chars().count();
        self.charge.set(OVERHEAD + self.string.capacity());
        Ok(())
    }
}
