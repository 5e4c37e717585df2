//! Strings and lists, which cannot grow past their limits.

use super::Value;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::{self, Charge};
use std::fmt;

/// What an `Rc` and an allocation or two cost beyond their contents.
const OVERHEAD: usize = 96;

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

/// Lists share their items, so one can be far bigger to print or compare than it is in memory.
/// The limits are on that size, and they keep every walk of a list shallow, its drop included.
#[derive(Clone, Debug)]
pub(crate) struct List {
    /// The list begins at `start`, as a `Text` does.
    items: Vec<Value>,
    start: usize,
    all_items: usize,
    text_bytes: usize,
    depth: usize,
    charge: Charge,
}

impl List {
    pub(in crate::lang) fn new() -> Self {
        Self { items: Vec::new(), start: 0, all_items: 0, text_bytes: 0, depth: 1, charge: Charge::new(OVERHEAD) }
    }

    pub(in crate::lang) fn of(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let mut list = Self::new();
        list.extend(items)?;
        Ok(list)
    }

    pub(in crate::lang) fn extend(&mut self, items: impl IntoIterator<Item = Value>) -> Result<()> {
        items.into_iter().try_for_each(|item| self.push(item))
    }

    pub(in crate::lang) fn push(&mut self, item: Value) -> Result<()> {
        self.admit(&item)?;
        self.items.push(item);
        self.charge()
    }

    pub(super) fn prepend(&mut self, front: &[Value]) -> Result<()> {
        front.iter().try_for_each(|item| self.admit(item))?;
        if self.start < front.len() {
            let room = front.len() + self.items.len() / 2;
            self.items.splice(..0, std::iter::repeat_n(Value::Nothing, room));
            self.start += room;
        }
        self.start -= front.len();
        self.items[self.start..][..front.len()].clone_from_slice(front);
        self.charge()
    }

    /// Counts one more item against the limits.
    fn admit(&mut self, item: &Value) -> Result<()> {
        self.all_items += 1;
        match item {
            Value::String(text) => self.text_bytes += text.len(),
            Value::List(inner) | Value::Pair(inner) => {
                self.all_items += inner.all_items;
                self.text_bytes += inner.text_bytes;
                self.depth = self.depth.max(inner.depth + 1);
            }
            _ => {}
        }
        if self.all_items > limits::LIST_ITEMS {
            return Err(ScriptError::past_limit("the list is too long", limits::LIST_ITEMS, "items"));
        } else if self.text_bytes > limits::LIST_TEXT_BYTES {
            return Err(ScriptError::past_limit("the list holds too much text", limits::LIST_TEXT_BYTES, "bytes"));
        } else if self.depth > limits::NESTING {
            return Err(ScriptError::past_limit("lists are nested too deeply", limits::NESTING, "levels"));
        }
        Ok(())
    }

    fn charge(&mut self) -> Result<()> {
        self.charge.set(OVERHEAD + self.items.capacity() * size_of::<Value>());
        memory::check()
    }

    pub(crate) fn items(&self) -> &[Value] {
        &self.items[self.start..]
    }
}
