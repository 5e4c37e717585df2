//! Lists and pairs. Either end of one changes in constant time.

use super::{Items, List, Value};
use crate::lang::error::Result;
use crate::lang::memory::{self, Charge, OVERHEAD};
use crate::lang::shared::{Editable, Weight};
use crate::lang::text::End;
use smallvec::SmallVec;
use std::mem;

/// Up to this many items are copied whenever they are shared, and looked at again whenever one goes.
pub(super) const FEW: usize = 32;

/// A negative index counts from the end.
#[inline(always)]
pub(super) fn from_start(index: i64, length: i64) -> i64 {
    if index < 0 { index + length } else { index }
}

#[derive(Clone)]
pub(crate) enum Edit {
    Push(End, Value),
    Pop(End),
    Set(usize, Value),
}

impl Editable for Items {
    type Edit = Edit;

    #[inline]
    fn apply(&mut self, edit: Edit) -> Edit {
        match edit {
            Edit::Push(End::Back, item) => {
                if self.values.len() == self.values.capacity() {
                    self.values.reserve(1);
                    self.charge.set(OVERHEAD + self.values.capacity() * size_of::<Value>());
                }
                self.values.push(item);
                Edit::Pop(End::Back)
            }
            Edit::Push(End::Front, item) => {
                if self.start == 0 {
                    self.move_to(self.len() / 2 + 1);
                }
                self.start -= 1;
                self.values[self.start] = item;
                Edit::Pop(End::Front)
            }
            Edit::Pop(end) => {
                let item = match end {
                    End::Front => mem::take(&mut self.values[self.start]),
                    End::Back => self.values.pop().unwrap_or_default(),
                };
                self.start += usize::from(end == End::Front);
                if self.values.capacity() > 8 * self.len() + FEW {
                    self.move_to(0);
                }
                Edit::Push(end, item)
            }
            Edit::Set(place, item) => Edit::Set(place, mem::replace(&mut self.values[self.start + place], item)),
        }
    }

    fn copy_cost(&self) -> usize {
        self.len().saturating_sub(FEW) / 3
    }
}

impl Items {
    #[cold]
    fn move_to(&mut self, start: usize) {
        self.values = std::iter::repeat_n(Value::Nothing, start).chain(self.values.drain(self.start..)).collect();
        self.start = start;
        self.charge.set(OVERHEAD + self.values.capacity() * size_of::<Value>());
    }
}

impl std::ops::Deref for Items {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.values[self.start..]
    }
}

impl List {
    pub(in crate::lang) fn empty() -> Self {
        Self::weighing(Vec::new(), Weight::EMPTY_COLLECTION)
    }

    fn weighing(values: Vec<Value>, weight: Weight) -> Self {
        let charge = Charge::new(OVERHEAD + values.capacity() * size_of::<Value>());
        Self::holding(Items { values: values.into(), start: 0, charge }, weight)
    }

    /// Empties `items` into a new list.
    #[inline(always)]
    pub(in crate::lang) fn taking(items: &mut [Value]) -> Result<Self> {
        let charge = Charge::new(OVERHEAD + size_of_val(items));
        Ok(Self::filled(Items { values: SmallVec::new(), start: 0, charge }, Value::weight_of(items)?, |list| {
            if items.len() > list.values.inline_size() {
                list.values.grow(items.len());
            }
            items.iter_mut().for_each(|item| list.values.push(mem::take(item)));
        }))
    }

    /// Of items that are at hand. Any others are pushed one by one, so that a limit stops them in time.
    pub(in crate::lang) fn copies<'v>(items: impl Iterator<Item = &'v Value>) -> Result<Self> {
        let mut values = Vec::with_capacity(items.size_hint().1.unwrap_or(0));
        values.extend(items.map(Value::copied));
        Value::weight_of(&values).map(|weight| Self::weighing(values, weight))
    }

    /// The items of any sequence.
    pub(in crate::lang) fn from_items(sequence: &Value) -> Result<Self> {
        if let Value::List(list) = sequence { Ok(list.clone()) } else { Self::of(sequence.items()?) }
    }

    pub(in crate::lang) fn of(items: impl IntoIterator<Item = Result<Value>>) -> Result<Self> {
        let mut list = Self::empty();
        items.into_iter().try_for_each(|item| list.push(item?).and_then(|()| memory::check())).map(|()| list)
    }

    /// A negative index counts from the end. It gives `None` too where it would have to make a copy.
    #[inline(always)]
    pub(in crate::lang) fn item(&self, index: i64) -> Option<Value> {
        let items = self.at_hand()?;
        items.get(usize::try_from(from_start(index, items.len() as i64)).ok()?).map(Value::copied)
    }

    #[inline(always)]
    pub(in crate::lang) fn push(&mut self, item: Value) -> Result<()> {
        let weight = self.weight().with(item.weight())?;
        match self.unshared() {
            Some((items, own_weight)) if items.values.len() < items.values.capacity() => {
                items.values.push(item);
                *own_weight = weight;
                Ok(())
            }
            _ => self.add(End::Back, item),
        }
    }

    pub(super) fn extend(&mut self, more: &Self) -> Result<()> {
        // Otherwise one copy of both is quicker, and takes no more than a few steps for each new item.
        if more.read().len() <= self.read().len() / 8 {
            return Value::List(more.clone()).items()?.try_for_each(|item| self.push(item?));
        }
        let (weight, items, more) = (self.weight().beside(more.weight()).checked()?, self.read(), more.read());
        let mut values = Vec::with_capacity(items.len() + more.len());
        values.extend(items.iter().map(Value::copied));
        values.extend(more.iter().map(Value::copied));
        drop(items);
        *self = Self::weighing(values, weight);
        Ok(())
    }

    pub(super) fn add(&mut self, end: End, item: Value) -> Result<()> {
        let weight = self.weight().with(item.weight())?;
        self.edit(Edit::Push(end, item), weight);
        memory::check()
    }

    #[inline]
    pub(super) fn set(&mut self, place: usize, item: Value) -> Result<()> {
        let old = self.read()[place].weight();
        let weight = self.weight().without(old).with(item.weight())?;
        self.edit(Edit::Set(place, item), weight);
        if old.depth > 0
            && let Some((items, weight)) = self.unshared().filter(|(items, _)| items.len() <= FEW)
        {
            *weight = Value::weight_of(&items[..])?;
        }
        Ok(())
    }

    /// The item at `place` and the list's weight, if they can be changed in place.
    #[inline(always)]
    pub(super) fn unshared_item(&mut self, place: usize) -> Option<(&mut Value, &mut Weight)> {
        let (items, weight) = self.unshared()?;
        Some((items.values[items.start..].get_mut(place)?, weight))
    }

    pub(super) fn slice(mut self, start: usize, end: usize) -> Result<Self> {
        let length = self.read().len();
        if length <= FEW || length - (end - start) > length / 8 {
            return Self::copies(self.read()[start..end].iter());
        }
        for end in std::iter::repeat_n(End::Front, start).chain(std::iter::repeat_n(End::Back, length - end)) {
            let items = self.read();
            let weight = self.weight().without(items[if end == End::Front { 0 } else { items.len() - 1 }].weight());
            drop(items);
            self.edit(Edit::Pop(end), weight);
        }
        Ok(self)
    }
}
