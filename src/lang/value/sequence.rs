//! The values that hold others in order: lists, pairs, ranges, strings, sets, maps with their keys, and recipes with
//! their steps.

use super::{List, Value};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::text::Text;
use crate::shape::Board;

const SEQUENCE: &str = "a list, a range, a string, a set, a map or a recipe";

/// The items of a sequence. It borrows nothing, so a script can run between two of them.
pub(in crate::lang) struct Cursor {
    sequence: Value,
    position: i64,
}

impl Iterator for Cursor {
    type Item = Result<Value>;

    #[inline(always)]
    fn next(&mut self) -> Option<Result<Value>> {
        self.sequence.next_item(&mut self.position).transpose()
    }
}

impl Value {
    #[inline]
    pub(crate) fn length(&self) -> Result<i64> {
        let length = match self {
            Self::List(list) | Self::Pair(list) => list.read().len(),
            Self::String(text) => text.read().count(),
            Self::Map(map) | Self::Set(map) => map.read().len(),
            Self::Recipe(answered) => answered.solution()?.length(),
            Self::Range(range) if range.is_empty() => 0,
            Self::Range(range) => return range.end.checked_sub(range.start).ok_or_else(ScriptError::overflow),
            Self::Shape(_) => return Err(self.is_not(SEQUENCE).help("try layers(x) or columns(x)".to_owned())),
            _ => return Err(self.is_not(SEQUENCE)),
        };
        Ok(length as i64)
    }

    pub(in crate::lang) fn items(&self) -> Result<Cursor> {
        Ok(Cursor { position: self.first_position()?, sequence: self.clone() })
    }

    /// The items for so many names.
    #[inline(always)]
    pub(in crate::lang) fn unpacked(self, count: usize) -> Result<List> {
        match self {
            Self::Pair(list) | Self::List(list) if list.read().len() == count => Ok(list),
            Self::Range(_) if self.length().is_ok_and(|length| length == count as i64) => List::from_items(&self),
            _ => Err(self.is_not(&format!("{count} values for these names"))),
        }
    }

    /// A position is the number of an item, a byte in a string, or in a range the item itself.
    pub(in crate::lang) fn first_position(&self) -> Result<i64> {
        self.length().map(|_| if let Self::Range(range) = self { range.start } else { 0 })
    }

    /// The item at a position, which it moves on.
    #[inline(always)]
    pub(in crate::lang) fn next_item(&self, position: &mut i64) -> Result<Option<Self>> {
        let item = match self {
            Self::Range(range) => (*position < range.end).then_some(Self::Integer(*position)),
            Self::List(list) | Self::Pair(list) => list.read().get(*position as usize).map(Self::copied),
            _ => return self.next_of_others(position),
        };
        *position += i64::from(item.is_some());
        Ok(item)
    }

    fn next_of_others(&self, position: &mut i64) -> Result<Option<Self>> {
        let place = *position as usize;
        let (item, width) = match self {
            Self::String(text) => {
                if let Some(letter) = text.ascii_letter(place) {
                    *position += 1;
                    return Ok(Some(letter.into()));
                }
                let text = text.read();
                let Some(letter) = text[place..].chars().next() else { return Ok(None) };
                (Text::letter(letter)?.into(), letter.len_utf8())
            }
            Self::Map(map) | Self::Set(map) => return Ok(map.read().next_entry(position).map(|(key, _)| key.copied())),
            _ => match self.answered().and_then(|answered| answered.answer.solution()?.recipe.steps().get(place)) {
                Some(step) => (Self::step(step)?, 1),
                None => return Ok(None),
            },
        };
        *position += width as i64;
        Ok(Some(item))
    }

    #[inline]
    pub(in crate::lang) fn contains(&self, wanted: &Self, board: Board, cancel: &Cancel) -> Result<bool> {
        let is_among = |items: &[Self]| {
            // A string is read as a code only once, however many shapes there are.
            let code = std::cell::LazyCell::new(|| wanted.shape(board).ok().map(Self::Shape));
            for item in items {
                ScriptError::unless_cancelled(cancel)?;
                let is_equal = match (item, wanted) {
                    (Self::Shape(_), Self::String(_)) => code.as_ref() == Some(item),
                    _ => item == wanted,
                };
                if is_equal {
                    return Ok(true);
                }
            }
            Ok(false)
        };
        match (self, wanted) {
            (Self::Map(map) | Self::Set(map), _) => Ok(map.read().get(wanted).is_some()),
            (Self::List(list) | Self::Pair(list), _) => is_among(&list.read()),
            (Self::String(text), Self::String(part)) => Ok(text.read().contains(&**part.read())),
            (Self::String(_), _) => Err(wanted.is_not("a string to look for")),
            (Self::Range(range), Self::Integer(integer)) => Ok(range.contains(integer)),
            (Self::Range(range), _) => {
                Ok(wanted.number().is_some_and(|number| number.fract() == 0.0 && range.contains(&(number as i64))))
            }
            _ => is_among(&self.items()?.collect::<Result<Vec<_>>>()?),
        }
    }
}
