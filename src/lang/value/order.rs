//! The order of `sort`, `min` and `max`.

use super::{List, Value};
use crate::lang::error::{Result, ScriptError};
use std::cmp::Ordering;

/// Compares the keys that `Value::sort_key` gives.
///
/// A sort needs a total order, so keys of different kinds get one too, and leave an error for `finish`.
#[derive(Default)]
pub(in crate::lang) struct Order {
    clash: Option<ScriptError>,
}

impl Order {
    #[inline]
    pub(in crate::lang) fn of(&mut self, a: &Value, b: &Value) -> Ordering {
        match (a, b) {
            (Value::Integer(a), Value::Integer(b)) => a.cmp(b),
            _ => self.of_others(a, b),
        }
    }

    fn of_others(&mut self, a: &Value, b: &Value) -> Ordering {
        match (a, b) {
            (Value::List(a) | Value::Pair(a), Value::List(b) | Value::Pair(b)) => {
                let (a, b) = (a.read(), b.read());
                a.iter()
                    .zip(b.iter())
                    .map(|(a, b)| self.of(a, b))
                    .find(|it| it.is_ne())
                    .unwrap_or(a.len().cmp(&b.len()))
            }
            (Value::True | Value::False, Value::True | Value::False) => {
                matches!(a, Value::True).cmp(&matches!(b, Value::True))
            }
            _ => a.order(b).unwrap_or_else(|| {
                let fault = || ScriptError::new(format!("cannot put {} and {} in order", a.summary(), b.summary()));
                self.clash.get_or_insert_with(fault);
                let rank = |key: &Value| (key.number().is_some(), matches!(key, Value::String(_)), key.can_be_long());
                rank(a).cmp(&rank(b))
            }),
        }
    }

    pub(in crate::lang) fn finish(self) -> Result<()> {
        self.clash.map_or(Ok(()), Err)
    }
}

impl Value {
    /// The order of `<`, which only numbers and strings have.
    #[inline]
    pub(in crate::lang) fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(b)),
            (Self::String(a), Self::String(b)) => Some(str::cmp(&a.read(), &b.read())),
            _ => self.number()?.partial_cmp(&other.number()?),
        }
    }

    /// The value as numbers, strings, `true` or `false`, and lists of them.
    #[inline(always)]
    pub(in crate::lang) fn sort_key(self) -> Result<Self> {
        if self.is_sort_key() { Ok(self) } else { self.converted_key() }
    }

    /// True for most of the values that `sort_key` would leave as they are.
    #[inline(always)]
    pub(in crate::lang) fn is_sort_key(&self) -> bool {
        let is_simple = |value: &Self| matches!(value, Self::Integer(_) | Self::Fraction(_) | Self::String(_));
        is_simple(self) || matches!(self, Self::List(list) | Self::Pair(list) if list.read().iter().all(is_simple))
    }

    fn converted_key(self) -> Result<Self> {
        match &self {
            Self::List(_) | Self::Pair(_) | Self::Range(_) => {
                List::of(self.items()?.map(|item| item?.sort_key())).map(Self::List)
            }
            Self::Shape(_) => Self::string(self),
            _ if self.answer().is_some() => self.truth().map(Self::from),
            _ => {
                Err(self.is_not("a value that has an order").help("give a function as the key, such as len".to_owned()))
            }
        }
    }
}
