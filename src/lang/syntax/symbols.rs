//! A number for each name, so that no name is hashed while a script runs.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// Symbols count from 0, in the order in which they were made.
    #[inline]
    pub(crate) fn number(self) -> usize {
        self.0 as usize
    }
}

/// It only grows, so the copies of a session share one.
#[derive(Default)]
pub(crate) struct Symbols(RefCell<IndexSet<Rc<str>, FxBuildHasher>>);

impl Symbols {
    pub(crate) fn intern(&self, name: &str) -> Symbol {
        self.find(name).unwrap_or_else(|| Symbol(self.0.borrow_mut().insert_full(name.into()).0 as u32))
    }

    pub(crate) fn find(&self, name: &str) -> Option<Symbol> {
        self.0.borrow().get_index_of(name).map(|number| Symbol(number as u32))
    }

    pub(crate) fn name(&self, symbol: Symbol) -> Rc<str> {
        self.0.borrow()[symbol.number()].clone()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Symbol> + use<> {
        (0..self.0.borrow().len() as u32).map(Symbol)
    }
}
