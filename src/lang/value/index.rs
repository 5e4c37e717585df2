//! `x[i]`, `x[i..j]` and `x[i] = v`.

use super::list::from_start;
use super::{List, Value, calculate};
use crate::lang::error::{Result, ScriptError};
use crate::lang::shared::Weight;
use crate::lang::source::Span;
use crate::lang::syntax::code::Operator;
use crate::text::{closest, counted};

/// An index or a key, and where it is written.
pub(in crate::lang) type Key = (Value, Span);

type Updated = std::result::Result<(), (ScriptError, Option<Span>)>;

fn unplaced(fault: ScriptError) -> (ScriptError, Option<Span>) {
    (fault, None)
}

impl Value {
    /// `self[index]` for most items that are there. `index` gives those too, and all else.
    #[inline(always)]
    pub(in crate::lang) fn item(&self, index: &Self) -> Option<Self> {
        match (self, index) {
            (Self::List(list) | Self::Pair(list), Self::Integer(index)) => list.item(*index),
            (Self::Map(map), _) => map.read().get(index).map(Self::copied),
            (Self::String(text), Self::Integer(index)) => {
                text.ascii_letter(usize::try_from(*index).ok()?).map(Self::String)
            }
            _ => None,
        }
    }

    /// `self[index]`. A negative index counts from the end, and a range gives a slice.
    pub(in crate::lang) fn index(self, index: &Self) -> Result<Self> {
        // That also brings the contents of a list to hand.
        self.length()?;
        match (&self, index) {
            _ if let Some(item) = self.item(index) => return Ok(item),
            (Self::Map(_), _) => return Err(self.lacks(index)),
            (_, Self::Range(range)) => return self.slice(range.start, Some(range.end)),
            _ => {}
        }
        let length = self.indexed_length()?;
        let place = self.place(index.integer()?, length)?;
        match self {
            Self::String(text) => text.slice(place as usize, place as usize + 1).map(Self::from),
            Self::Range(range) => Ok(Self::Integer(range.start + place)),
            Self::Recipe(answered) => Self::step(&answered.solution()?.recipe.steps()[place as usize]),
            _ => unreachable!("`item` finds any place of a list, and nothing else has a length"),
        }
    }

    /// `self[start..end]`
    pub(in crate::lang) fn slice(self, start: i64, end: Option<i64>) -> Result<Self> {
        let length = self.indexed_length()?;
        let [from, to] = [start, end.unwrap_or(length)].map(|index| from_start(index, length));
        if !(0..=length).contains(&from) || !(0..=length).contains(&to) {
            return Err(self.outside(&format!("{start}..{}", end.map_or(String::new(), |end| end.to_string())), length));
        }
        match self {
            Self::String(text) => text.slice(from as usize, from.max(to) as usize).map(Self::from),
            Self::List(list) | Self::Pair(list) => list.slice(from as usize, from.max(to) as usize).map(Self::from),
            _ => List::of((from..to).map(|place| self.clone().index(&Self::Integer(place)))).map(Self::from),
        }
    }

    fn indexed_length(&self) -> Result<i64> {
        match self {
            Self::Set(_) | Self::Map(_) => {
                Err(self.is_not("a list or a string").help("keys(x) lists its items in their order".to_owned()))
            }
            _ => self.length(),
        }
    }

    #[inline]
    fn place(&self, index: i64, length: i64) -> Result<i64> {
        let place = from_start(index, length);
        if (0..length).contains(&place) { Ok(place) } else { Err(self.outside(&index.to_string(), length)) }
    }

    #[cold]
    fn outside(&self, index: &str, length: i64) -> ScriptError {
        ScriptError::new(format!("index {index} is outside {}", self.kind_and_size(length)))
            .help("indices count from 0".to_owned())
    }

    /// The error for a key that a map or a set does not have.
    #[cold]
    pub(in crate::lang) fn lacks(&self, key: &Self) -> ScriptError {
        let text = |value: &Self| if let Self::String(text) = value { Some(text.read().to_string()) } else { None };
        let names: Vec<_> = self.items().into_iter().flatten().take(100).filter_map(|key| text(&key.ok()?)).collect();
        let slip = text(key).and_then(|key| closest(&key, names.iter().map(String::as_str)));
        let size = counted(self.length().unwrap_or(0) as usize, "key");
        ScriptError::new(format!("{} is not a key of {} of {size}", key.summary(), self.kind()))
            .help(slip.unwrap_or("`k in d` asks first, and get(d, k, default) has a default".into()))
    }

    /// `self[a][b] = operand`, or with an operator `self[a][b] += operand`. An error may have its key's place.
    #[inline(always)]
    pub(in crate::lang) fn update(&mut self, keys: &[Key], operator: Option<Operator>, operand: Self) -> Updated {
        match (keys, operator) {
            ([], Some(operator)) => self.operate(operator, operand).map_err(unplaced),
            ([], None) => {
                self.assign(operand);
                Ok(())
            }
            ([key, inner @ ..], _) => self.update_item(key, inner, operator, operand),
        }
    }

    fn update_item(&mut self, (key, span): &Key, inner: &[Key], operator: Option<Operator>, operand: Self) -> Updated {
        let is_replaced = inner.is_empty() && operator.is_none();
        let unshared = match &mut *self {
            Self::Map(map) if is_replaced => return map.insert(key.copied(), operand).map_err(unplaced),
            _ => self.unshared_item(key),
        };
        // Where a list or a map goes, the depth of what held it is looked at again.
        if let Some((item, weight)) = unshared.filter(|(item, _)| !is_replaced || item.weight().depth == 0) {
            return item.change_within(weight, |item| item.update(inner, operator, operand)).map_err(unplaced)?;
        }
        let place = self.place_of(key).map_err(|fault| (fault, Some(*span)))?;
        let mut item = self.clone().index(key).map_err(unplaced)?;
        item.update(inner, operator, operand)?;
        match self {
            Self::Map(map) => map.set(place, item).map_err(unplaced),
            Self::List(list) | Self::Pair(list) => list.set(place, item).map_err(unplaced),
            _ => Ok(()),
        }
    }

    /// An item and the weight of this, if they can be changed in place.
    #[inline(always)]
    fn unshared_item(&mut self, key: &Self) -> Option<(&mut Self, &mut Weight)> {
        match (self, key) {
            (Self::List(list), Self::Integer(index)) => list.unshared_item(usize::try_from(*index).ok()?),
            (Self::Map(map), _) => map.unshared_value(key),
            _ => None,
        }
    }

    /// As `update`, where an integer or an answer takes the place of another in a list that nothing else holds.
    ///
    /// That is most updates, and no weight changes. For any other it does nothing, and gives `None`.
    #[inline(always)]
    pub(in crate::lang) fn update_plain<'k>(
        &mut self,
        keys: impl Iterator<Item = &'k Self>,
        operator: Option<Operator>,
        operand: &Self,
    ) -> Option<()> {
        let mut item = self;
        for key in keys {
            item = matches!(item, Self::List(_)).then(|| item.unshared_item(key))??.0;
        }
        match (operator, item, operand) {
            (Some(operator), Self::Integer(a), Self::Integer(b)) => *a = calculate(operator, *a, *b)?,
            (None, item, _) if item.is_plain() && operand.is_plain() => item.assign(operand.copied()),
            _ => return None,
        }
        Some(())
    }

    /// Changes an item in place, and with it the `weight` of what holds it.
    #[inline(always)]
    pub(super) fn change_within<T>(&mut self, weight: &mut Weight, change: impl FnOnce(&mut Self) -> T) -> Result<T> {
        let rest = weight.without(self.weight());
        let changed = change(self);
        *weight = rest.plus(self.weight());
        weight.checked().map(|_| changed)
    }

    #[inline]
    fn place_of(&self, key: &Self) -> Result<usize> {
        match self {
            Self::List(list) | Self::Pair(list) => Ok(self.place(key.integer()?, list.read().len() as i64)? as usize),
            Self::Map(map) => map.read().place(key.hashed(), key).ok_or_else(|| self.lacks(key)),
            _ => Err(self.is_not("a list or a map to change")),
        }
    }
}
