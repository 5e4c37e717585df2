//! Operators, comparisons, new lists and strings, and the items of loops.

use super::Evaluator;
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::syntax::code::{Comparison, Operator, Register};
use crate::lang::text::{Draft, SHORT, Text};
use crate::lang::value::{List, Value};
use std::mem;

impl Evaluator<'_> {
    /// The value of `left`, to be changed into that of `result`. If they are one name, nothing else need hold it.
    #[inline(always)]
    fn replaced(&mut self, result: Register, left: Register) -> Value {
        if result == left { self.take(left) } else { self.operand(left) }
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        result: Register,
        left: Register,
        operand: Value,
    ) -> Result<()> {
        if result != left {
            let value = self.operand(left);
            self.put(result, value);
        }
        self.get_mut(result).operate(operator, operand).and_then(|()| memory::check())
    }

    #[inline(never)]
    pub(super) fn index(&mut self, result: Register, sequence: Register, index: Register) -> Result<()> {
        let item = match self.get(sequence).item(self.get(index)) {
            Some(item) => item,
            None => {
                let index = self.get(index).copied();
                self.replaced(result, sequence).index(&index)?
            }
        };
        let item = if item.is_usable_on(self.board()) { item } else { Value::Shape(item.shape(self.board())?) };
        self.release(sequence);
        self.release(index);
        self.put(result, item);
        memory::check()
    }

    pub(super) fn slice_from(&mut self, result: Register, sequence: Register, start: Register) -> Result<()> {
        let start = self.get(start).integer()?;
        self.replaced(result, sequence).slice(start, None).map(|rest| self.put(result, rest))
    }

    #[inline(never)]
    pub(super) fn list(&mut self, result: Register, first: Register, count: u32, is_pair: bool) -> Result<()> {
        let list = List::taking(&mut self.stack[self.base + first as usize..][..count as usize])?;
        self.put(result, if is_pair { Value::Pair(list) } else { Value::List(list) });
        memory::check()
    }

    pub(super) fn format(&mut self, result: Register, first: Register, count: u32) -> Result<()> {
        let pieces = &mut self.stack[self.base + first as usize..][..count as usize];
        // A long string grows where it is, as it does under `+`.
        if pieces.iter().any(|piece| matches!(piece, Value::String(text) if text.bytes() >= SHORT)) {
            let mut text = Value::from(Text::new("")?);
            pieces.iter_mut().try_for_each(|piece| text.operate(Operator::Add, mem::take(piece).into_string()?))?;
            self.put(result, text);
            return Ok(());
        }
        let mut text = Draft::default();
        (first..first + count).try_for_each(|piece| self.take(piece).append_to(&mut text))?;
        text.finish().map(|text| self.put(result, text.into()))
    }

    #[inline(always)]
    pub(super) fn truth(&mut self, register: Register) -> Result<bool> {
        match self.get(register) {
            Value::True => Ok(true),
            Value::False => Ok(false),
            other => other.truth().inspect(|_| self.release(register)),
        }
    }

    #[inline(never)]
    pub(super) fn compare(&mut self, comparison: Comparison, left: Register, right: Register) -> Result<bool> {
        let holds = self.holds(comparison, self.get(left), self.get(right));
        self.release(left);
        self.release(right);
        memory::check().and(holds)
    }

    #[inline(always)]
    pub(super) fn is_letter(&mut self, left: Register, letter: u8) -> Result<bool> {
        let Value::String(text) = self.get(left) else {
            return self.compare_with(Comparison::Equal, left, Text::letter(letter.into())?.into());
        };
        Ok(text.only_byte() == Some(letter)).inspect(|_| self.release(left))
    }

    #[cold]
    pub(super) fn compare_with(&mut self, comparison: Comparison, left: Register, right: Value) -> Result<bool> {
        self.holds(comparison, self.get(left), &right).inspect(|_| self.release(left))
    }

    #[inline(always)]
    pub(super) fn holds(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
        match comparison {
            Comparison::Equal | Comparison::NotEqual => {
                Ok(self.equal(left, right)? == (comparison == Comparison::Equal))
            }
            Comparison::In | Comparison::NotIn => {
                Ok(right.contains(left, self.board(), &self.cancel)? == (comparison == Comparison::In))
            }
            _ => left
                .order(right)
                .and_then(|order| comparison.holds(order))
                .ok_or_else(|| unordered(comparison, left, right)),
        }
    }

    /// A string that is compared with a shape must be a code, as a slip in it would otherwise pass for a difference.
    #[inline(always)]
    pub(super) fn equal(&self, left: &Value, right: &Value) -> Result<bool> {
        match (left, right) {
            (Value::String(a), Value::String(b)) => Ok(a.equals(b)),
            (Value::Shape(_), Value::String(_)) | (Value::String(_), Value::Shape(_)) => {
                Ok(Value::Shape(left.shape(self.board())?) == Value::Shape(right.shape(self.board())?))
            }
            _ => Ok(left == right),
        }
    }

    pub(super) fn iterate(&mut self, sequence: Register) -> Result<()> {
        self.get(sequence).first_position().map(|position| self.put(sequence + 1, Value::Integer(position)))
    }

    #[inline(always)]
    fn cursor(&mut self, sequence: Register) -> (&Value, &mut i64) {
        match &mut self.stack[self.base + sequence as usize..] {
            [sequence, Value::Integer(position), ..] => (sequence, position),
            _ => unreachable!("`iterate` put a position after the sequence"),
        }
    }

    /// Says whether the loop has another item.
    #[inline(always)]
    pub(super) fn advance(&mut self, item: Register, sequence: Register) -> Result<bool> {
        let (sequence, position) = self.cursor(sequence);
        Ok(sequence.next_item(position)?.map(|value| self.put(item, value)).is_some())
    }

    #[inline(never)]
    pub(super) fn advance_two(&mut self, items: Register, sequence: Register) -> Result<bool> {
        let both = match self.cursor(sequence) {
            (Value::Map(map), position) => {
                map.read().next_entry(position).map(|(key, value)| (key.copied(), value.copied()))
            }
            (sequence, position) => match sequence.next_item(position)? {
                Some(item) => {
                    let parts = item.unpacked(2)?;
                    let parts = parts.read();
                    Some((parts[0].copied(), parts[1].copied()))
                }
                None => None,
            },
        };
        let Some((first, second)) = both else { return Ok(false) };
        self.put(items, first);
        self.put(items + 1, second);
        Ok(true)
    }
}

#[cold]
fn unordered(comparison: Comparison, left: &Value, right: &Value) -> ScriptError {
    let help = match (left, comparison) {
        (Value::Shape(_) | Value::Pair(_), Comparison::Greater) => "the arrow of a step is `->`",
        _ => "<, <=, > and >= take two integers or two strings",
    };
    ScriptError::new(format!("cannot put {} and {} in order", left.kind(), right.kind())).help(help.to_owned())
}
