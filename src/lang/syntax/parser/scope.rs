//! Gives each name its place: a slot of its function, or among the top-level names.

use crate::lang::syntax::Symbol;
use crate::lang::syntax::code::{Name, Place};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Scopes {
    /// The functions that are being parsed, the outermost first.
    pub functions: Vec<Scope>,
    /// The names of the top-level loops that are being parsed. They end with the loop, so a function keeps them too.
    pub loop_names: Vec<Symbol>,
}

#[derive(Default)]
pub(super) struct Scope {
    /// A function with a name keeps nothing.
    pub can_capture: bool,
    /// The names that it binds anywhere.
    pub bound: FxHashSet<Symbol>,
    pub locals: Vec<Symbol>,
    pub slots: FxHashMap<Symbol, u32>,
    pub captures: Vec<(Name, u32)>,
    pub has_set: bool,
}

impl Scope {
    pub(super) fn add(&mut self, symbol: Symbol) -> u32 {
        self.slots.insert(symbol, self.locals.len() as u32);
        self.locals.push(symbol);
        self.locals.len() as u32 - 1
    }
}

impl Scopes {
    /// The name's slot in the innermost function, if it is that function's own or one that it keeps.
    pub(super) fn slot(&mut self, symbol: Symbol) -> Option<u32> {
        self.slot_in(self.functions.len().checked_sub(1)?, symbol)
    }

    fn slot_in(&mut self, function: usize, symbol: Symbol) -> Option<u32> {
        if let Some(&slot) = self.functions[function].slots.get(&symbol) {
            return Some(slot);
        }
        let around = match function {
            _ if !self.functions[function].can_capture => None,
            0 => self.loop_names.contains(&symbol).then_some(Place::Global),
            _ => self.slot_in(function - 1, symbol).map(Place::Local),
        };
        let scope = &mut self.functions[function];
        let slot = (around.is_some() || scope.bound.contains(&symbol)).then(|| scope.add(symbol))?;
        scope.captures.extend(around.map(|place| (Name::plain(symbol, place), slot)));
        Some(slot)
    }
}
