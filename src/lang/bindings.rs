//! The names outside functions, and what they mean.

use super::syntax::code::Place;
use super::syntax::{Symbol, Symbols};
use super::value::Value;
use crate::craft::Truth;
use rustc_hash::FxHashMap;
use std::rc::Rc;
use strum::VariantNames;

#[derive(Clone)]
pub(super) struct Bindings {
    pub symbols: Rc<Symbols>,
    /// The built-ins and the constants, by their symbols, which are the first.
    standard: Rc<[Value]>,
    /// The user's, by their symbols. What is not bound is `Nothing`.
    values: Vec<Value>,
    /// What each used file bound, by its canonical path and the name. Its functions look here first.
    pub libraries: FxHashMap<(Symbol, Symbol), Value>,
}

impl Bindings {
    pub(super) fn new(standard: impl Iterator<Item = (&'static str, Value)>) -> Self {
        let symbols = Rc::new(Symbols::default());
        let standard = standard.inspect(|(name, _)| _ = symbols.intern(name)).map(|(_, value)| value).collect();
        Self { symbols, standard, values: Vec::new(), libraries: FxHashMap::default() }
    }

    /// A copy with nothing bound.
    pub(super) fn emptied(&self) -> Self {
        let (symbols, standard) = (self.symbols.clone(), self.standard.clone());
        Self { symbols, standard, values: Vec::new(), libraries: FxHashMap::default() }
    }

    /// It may be `Nothing`.
    #[inline]
    pub(super) fn slot(&self, symbol: Symbol) -> Option<&Value> {
        self.values.get(symbol.number())
    }

    #[inline]
    pub(super) fn slot_mut(&mut self, symbol: Symbol) -> &mut Value {
        if symbol.number() >= self.values.len() {
            self.make_room(symbol);
        }
        &mut self.values[symbol.number()]
    }

    #[cold]
    fn make_room(&mut self, symbol: Symbol) {
        self.values.resize(symbol.number() + 1, Value::Nothing);
    }

    /// The first meaning that `suits`, of those that a name has to code whose names are at `place`.
    #[inline(always)]
    pub(super) fn meaning(&self, symbol: Symbol, place: Place, suits: impl Fn(&Value) -> bool) -> Option<&Value> {
        let own = || self.slot(symbol).filter(|value| suits(value));
        let standard = || self.standard.get(symbol.number()).filter(|value| suits(value));
        match place {
            Place::Library(file) => {
                self.libraries.get(&(file, symbol)).filter(|value| suits(value)).or_else(standard).or_else(own)
            }
            _ => own().or_else(standard),
        }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Value> {
        self.slot(self.symbols.find(name)?).filter(|value| !value.is_nothing())
    }

    pub(super) fn standard(&self, name: &str) -> Option<&Value> {
        self.standard.get(self.symbols.find(name)?.number())
    }

    /// A binding that is no function does not hide one, so `layers = layers(x)` can be run twice.
    pub(super) fn function(&self, name: &str) -> Option<&Value> {
        self.meaning(self.symbols.find(name)?, Place::Global, |value| matches!(value, Value::Function(_)))
    }

    pub(super) fn insert(&mut self, name: &str, value: Value) {
        *self.slot_mut(self.symbols.intern(name)) = value;
    }

    /// The user's bindings, in the order of their names.
    pub(super) fn sorted(&self) -> Vec<(Rc<str>, Value)> {
        let bound = self.symbols.all().zip(&self.values).filter(|(_, value)| !value.is_nothing());
        let mut all: Vec<_> = bound.map(|(symbol, value)| (self.symbols.name(symbol), value.clone())).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }

    /// Every name that has a meaning.
    pub(super) fn names(&self) -> impl Iterator<Item = Rc<str>> {
        let known = self
            .symbols
            .all()
            .filter(|&symbol| self.meaning(symbol, Place::Global, |value| !value.is_nothing()).is_some());
        known.map(|symbol| self.symbols.name(symbol)).chain(Truth::VARIANTS.iter().copied().map(Rc::from))
    }
}
