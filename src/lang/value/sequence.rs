//! The values that hold others in order: lists, pairs, ranges, strings, and recipes with their steps.

use super::{List, Value};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::shape::Board;
use std::rc::Rc;

const SEQUENCE: &str = "a list, a range, a string or a recipe";

impl Value {
    pub(in crate::lang) fn length(&self) -> Result<i64> {
        let length = match self {
            Self::List(list) | Self::Pair(list) => list.items().len(),
            Self::String(text) => text.letters(),
            Self::Recipe(answered) => answered.solution()?.length(),
            Self::Range(range) if range.is_empty() => 0,
            Self::Range(range) => return range.end.checked_sub(range.start).ok_or_else(ScriptError::overflow),
            Self::Shape(_) => return Err(self.is_not(SEQUENCE).help("try layers(x) or columns(x)".to_owned())),
            _ => return Err(self.is_not(SEQUENCE)),
        };
        Ok(length as i64)
    }

    pub(in crate::lang) fn items(&self) -> Result<Box<dyn Iterator<Item = Result<Self>> + '_>> {
        Ok(match self {
            Self::String(text) => Box::new(text.as_str().chars().map(Self::string)),
            _ => Box::new((0..self.length()?).map(|index| self.item(index))),
        })
    }

    /// `index` must be below the length.
    fn item(&self, index: i64) -> Result<Self> {
        let place = index as usize;
        match self {
            Self::List(list) | Self::Pair(list) => Ok(list.items()[place].clone()),
            Self::String(text) => Self::string(text.slice(place, place + 1)),
            Self::Recipe(answered) => Self::string(&answered.solution()?.recipe.steps()[place]),
            Self::Range(range) => Ok(Self::Integer(range.start + index)),
            _ => Err(self.is_not(SEQUENCE)),
        }
    }

    /// `self[index]`. A negative index counts from the end, and a range gives a slice.
    pub(in crate::lang) fn index(&self, index: &Self) -> Result<Self> {
        let length = self.length()?;
        let from_start = |index: i64| if index < 0 { index + length } else { index };
        let outside = || {
            let (noun, plural) = (if let Self::String(_) = self { "character" } else { "item" }, length != 1);
            let holds = format!("{length} {noun}{}", if plural { "s" } else { "" });
            ScriptError::new(format!("index {index} is outside {} of {holds}", self.kind()))
                .help("indices count from 0".to_owned())
        };
        let Self::Range(range) = index else {
            let place = from_start(index.integer()?);
            return if (0..length).contains(&place) { self.item(place) } else { Err(outside()) };
        };
        let (start, end) = (from_start(range.start), from_start(range.end));
        if !(0..=length).contains(&start) || !(0..=length).contains(&end) {
            return Err(outside());
        }
        if let Self::String(text) = self {
            return Self::string(text.slice(start as usize, start.max(end) as usize));
        }
        let mut slice = List::new();
        (start..end).try_for_each(|place| slice.push(self.item(place)?))?;
        Ok(slice.into())
    }

    pub(in crate::lang) fn contains(&self, wanted: &Self, board: Board, cancel: &Cancel) -> Result<bool> {
        match (self, wanted) {
            (Self::String(text), Self::String(part)) => return Ok(text.as_str().contains(part.as_str())),
            (Self::String(_), _) => return Err(wanted.is_not("a string to look for")),
            (Self::Range(range), _) => return Ok(range.contains(&wanted.integer()?)),
            _ => {}
        }
        for item in self.items()? {
            if item?.equals(wanted, board, cancel)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `self + other` for strings and lists. It grows in place what nothing else holds: the longer, if both are free.
    pub(in crate::lang) fn joined(self, mut other: Self) -> Result<Self> {
        match (&self, &mut other) {
            (Self::String(front), Self::String(text)) if front.len() < text.len() && Rc::strong_count(text) == 1 => {
                return Rc::make_mut(text).prepend(front).map(|()| other);
            }
            (Self::List(front), Self::List(list))
                if front.items().len() < list.items().len() && Rc::strong_count(list) == 1 =>
            {
                return Rc::make_mut(list).prepend(front.items()).map(|()| other);
            }
            _ => {}
        }
        match (self, &other) {
            (Self::String(mut text), Self::String(more)) => {
                Rc::make_mut(&mut text).append(more.as_str())?;
                Ok(Self::String(text))
            }
            (Self::List(mut list), Self::List(_) | Self::Range(_)) => {
                let grown = Rc::make_mut(&mut list);
                other.items()?.try_for_each(|item| grown.push(item?))?;
                Ok(Self::List(list))
            }
            (range @ Self::Range(_), Self::List(_) | Self::Range(_)) => {
                Self::from(List::new()).joined(range)?.joined(other)
            }
            (first, _) => {
                let help = match (&first, &other) {
                    (Self::String(_), _) | (_, Self::String(_)) => Some("str(x) makes a string of any value"),
                    (Self::List(_), _) | (_, Self::List(_)) => Some("put the item in a list: items + [x]"),
                    (Self::Shape(_), Self::Shape(_)) => Some("stack(a, b) drops one shape on another"),
                    _ => None,
                };
                let fault = ScriptError::new(format!("cannot add {} to {}", other.kind(), first.kind()));
                Err(fault.help(help.map(String::from)))
            }
        }
    }
}
