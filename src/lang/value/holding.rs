//! What a value holds and shares with others, and copying and dropping one without a call where it holds nothing.

use super::{Function, Value};
use crate::lang::error::Result;
use crate::lang::shared::Weight;
use std::hint::cold_path;
use std::mem;
use std::rc::Rc;

impl Value {
    /// Whether it is sure to hold nothing that must be freed.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        matches!(self, Self::Nothing | Self::Integer(_) | Self::True | Self::False | Self::Unknown)
    }

    /// Lets go of whatever it shares with other values. A plain value stays, which spares a call and a store.
    #[inline(always)]
    pub(in crate::lang) fn release(&mut self) {
        if !self.is_plain() {
            cold_path();
            *self = Self::Nothing;
        }
    }

    /// As `drop`, without a call for a plain value.
    #[inline(always)]
    pub(in crate::lang) fn discard(self) {
        if self.is_plain() {
            mem::forget(self);
        }
    }

    /// As `*self = value`, without a call where this was plain.
    #[inline(always)]
    pub(in crate::lang) fn assign(&mut self, value: Self) {
        self.release();
        mem::forget(mem::replace(self, value));
    }

    /// As `clone`, without a call for the commonest kinds.
    #[inline(always)]
    pub(in crate::lang) fn copied(&self) -> Self {
        if let Self::Integer(integer) = self {
            return Self::Integer(*integer);
        }
        // This keeps the test above out of the table of jumps below.
        cold_path();
        match self {
            Self::Shape(made) => Self::Shape(made.clone()),
            Self::List(list) => Self::List(list.clone()),
            Self::True => Self::True,
            Self::False => Self::False,
            Self::String(text) => Self::String(text.clone()),
            _ => self.clone(),
        }
    }

    #[inline(always)]
    pub(super) fn weight(&self) -> Weight {
        if self.is_plain() {
            return Weight::default();
        }
        cold_path();
        match self {
            Self::String(text) => text.weight(),
            Self::List(list) | Self::Pair(list) => list.weight(),
            Self::Map(map) | Self::Set(map) => map.weight(),
            Self::Function(function) if let Function::Defined(closure) = &**function => closure.weight,
            _ => Weight::default(),
        }
    }

    /// That of a list of `items`.
    #[inline(always)]
    pub(super) fn weight_of(items: &[Self]) -> Result<Weight> {
        // The sum for a few items cannot overflow, and is checked only once.
        let add = |sum, few: &[Self]| few.iter().fold(sum, |sum: Weight, item| sum.plus(item.weight())).checked();
        items.chunks(8).try_fold(Weight::EMPTY_COLLECTION, add)
    }

    /// What all copies of the value share, if it is more than a word.
    pub(in crate::lang) fn address(&self) -> Option<*const ()> {
        Some(match self {
            Self::String(text) | Self::Overview(text) => text.address(),
            Self::List(list) | Self::Pair(list) => list.address(),
            Self::Map(map) | Self::Set(map) => map.address(),
            Self::Shape(made) => Rc::as_ptr(made).cast(),
            Self::Column(answered) => Rc::as_ptr(answered).cast(),
            Self::Picture(picture) => Rc::as_ptr(picture).cast(),
            Self::Function(function) => Rc::as_ptr(function).cast(),
            _ => std::ptr::from_ref(self.answered()?).cast(),
        })
    }

    /// Whether the two are copies of one value. It takes constant time.
    pub(in crate::lang) fn is(&self, other: &Self) -> bool {
        self.address() == other.address()
            && (self.address().is_some() || (self.kind() == other.kind() && self == other))
    }
}
