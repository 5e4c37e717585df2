//! Growing a list, within its limits.

use super::text::OVERHEAD;
use super::{List, Value};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::memory::{self, Charge};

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
