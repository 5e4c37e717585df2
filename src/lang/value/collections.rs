//! Strings and lists, which cannot grow past their limits.

use super::Value;
use super::memory::{self, Charge};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use std::fmt;

/// What an `Rc` and an allocation or two cost beyond their contents.
const OVERHEAD: usize = 96;

#[derive(Clone, Debug)]
pub struct Text {
    string: String,
    /// Kept so that `len` and indexing take constant time, at least for ASCII.
    letters: usize,
    charge: Charge,
}

impl Text {
    /// The plain text of anything, however long that would be.
    pub(in crate::lang) fn of(content: impl fmt::Display) -> Result<Self> {
        let mut text = Self { string: String::new(), letters: 0, charge: Charge::new(OVERHEAD) };
        text.append(content)?;
        Ok(text)
    }

    pub(in crate::lang) fn append(&mut self, content: impl fmt::Display) -> Result<()> {
        fmt::write(self, format_args!("{content}"))
            .map_err(|_| ScriptError::past_limit("the string is too long", limits::STRING_BYTES, "bytes"))
    }

    pub(in crate::lang) fn as_str(&self) -> &str {
        self
    }

    pub(super) fn letters(&self) -> usize {
        self.letters
    }

    /// The characters from number `start` up to `end`.
    pub(super) fn slice(&self, start: usize, end: usize) -> &str {
        let byte = |letter| match self.letters == self.string.len() {
            true => letter,
            false => self.string.char_indices().nth(letter).map_or(self.string.len(), |(at, _)| at),
        };
        &self.string[byte(start)..byte(end)]
    }
}

impl std::ops::Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        if self.string.len() + more.len() > limits::STRING_BYTES {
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
pub struct List {
    items: Vec<Value>,
    all_items: usize,
    text_bytes: usize,
    depth: usize,
    charge: Charge,
}

impl List {
    pub(in crate::lang) fn new() -> Self {
        Self { items: Vec::new(), all_items: 0, text_bytes: 0, depth: 1, charge: Charge::new(OVERHEAD) }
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
        self.all_items += 1;
        match &item {
            Value::String(text) => self.text_bytes += text.string.len(),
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
        self.items.push(item);
        self.charge.set(OVERHEAD + self.items.capacity() * size_of::<Value>());
        memory::check()
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }
}
