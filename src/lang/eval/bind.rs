//! Giving names their values.

use super::Evaluator;
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::source::Span;
use crate::lang::syntax::Symbol;
use crate::lang::syntax::code::{Change, Name, Place, Register};
use crate::lang::value::{Key, Value};
use crate::text::{quoted, safe};
use smallvec::SmallVec;
use std::mem;

impl Evaluator<'_> {
    /// What is at the name's own place. It may be `Nothing`.
    #[inline(always)]
    pub(super) fn slot(&self, name: &Name) -> Option<&Value> {
        match name.place {
            Place::Local(register) => Some(self.get(register)),
            Place::Global => self.env.bindings.slot(name.symbol),
            Place::Library(_) | Place::Nowhere => None,
        }
    }

    /// That of a name that can be bound.
    #[inline(always)]
    fn slot_mut(&mut self, name: &Name) -> &mut Value {
        if let Place::Local(register) = name.place {
            self.get_mut(register)
        } else {
            self.env.bindings.slot_mut(name.symbol)
        }
    }

    /// With `names_shapes`, a shape that has no name yet takes this one in `recipe_of`.
    #[inline(always)]
    pub(super) fn store_global(&mut self, symbol: Symbol, value: Value, names_shapes: bool) {
        if names_shapes && let Value::Shape(made) = &value {
            made.name.get_or_init(|| self.env.bindings.symbols.name(symbol));
        }
        self.env.bindings.slot_mut(symbol).assign(value);
        if self.is_watched {
            self.tell_of(symbol);
        }
    }

    #[inline(never)]
    fn tell_of(&mut self, symbol: Symbol) {
        self.unfinished.has_changed = true;
        for &library in &self.libraries {
            let value = self.env.bindings.slot_mut(symbol).clone();
            self.env.bindings.libraries.insert((library, symbol), value);
        }
    }

    pub(super) fn hide(&mut self, symbol: Symbol) {
        let libraries =
            self.libraries.iter().map(|&library| self.env.bindings.libraries.get(&(library, symbol)).cloned());
        let in_libraries = libraries.map(Option::unwrap_or_default).collect();
        self.unfinished.hidden.push((symbol, mem::take(self.env.bindings.slot_mut(symbol)), in_libraries));
    }

    pub(super) fn restore(&mut self) {
        let Some((symbol, before, in_libraries)) = self.unfinished.hidden.pop() else { return };
        self.store_global(symbol, before, false);
        for (&library, before) in self.libraries.iter().zip(in_libraries) {
            self.env.bindings.libraries.insert((library, symbol), before);
        }
    }

    pub(super) fn check_name(&mut self, name: &Name, span: Span) -> Result<()> {
        if self.as_code(name, span).is_none() {
            return Ok(());
        }
        let (word, board) = (quoted(self.source().at(span)), self.board());
        Err(ScriptError::new(format!("{word} is a shape on the {board} board, so it cannot be a name")))
    }

    /// Says, once in a run, that a value which is bound to `_` is lost.
    pub(super) fn note_discard(&mut self, span: Span) {
        if !mem::replace(&mut self.noted_discard, true) {
            let (file, (line, _)) = (safe(&self.source().name, 200), self.source().position(span));
            self.note(&format!("{file}:{line}: `_` is always the last value, so what is bound to it is discarded"));
        }
    }

    #[inline(never)]
    pub(super) fn unpack(&mut self, register: Register, names: &[Name], names_shapes: bool) -> Result<()> {
        let items = self.take(register).unpacked(names.len())?;
        for (name, item) in names.iter().zip(items.read().iter()) {
            match name.place {
                Place::Local(register) => self.put(register, item.copied()),
                Place::Global => self.store_global(name.symbol, item.copied(), names_shapes),
                Place::Library(_) | Place::Nowhere => {}
            }
        }
        memory::check()
    }

    /// The value changes where it is held, so that no second holder makes it shared.
    #[inline(never)]
    pub(super) fn update(&mut self, change @ Change { target, keys, operator, operand }: &Change) -> Result<()> {
        let mut held = mem::take(self.slot_mut(&target.name));
        // A key or an operand that is this very name is `Nothing` for now, and so is left to `update_others`.
        let operand = Some(self.get(*operand)).filter(|operand| !operand.is_nothing());
        let done = operand
            .and_then(|operand| held.update_plain(keys.iter().map(|&(key, _)| self.get(key)), *operator, operand));
        self.slot_mut(&target.name).assign(held);
        if done.is_none() {
            self.update_others(change)?;
        }
        if self.is_watched && target.name.place == Place::Global {
            self.tell_of(target.name.symbol);
        }
        Ok(())
    }

    #[inline(never)]
    fn update_others(&mut self, change: &Change) -> Result<()> {
        let operand = self.operand(change.operand);
        match change.keys[..] {
            [] => self.update_with(change, &[], operand),
            [(key, span)] => {
                let keys = [(self.operand(key), span)];
                self.update_with(change, &keys, operand)
            }
            _ => {
                let keys: SmallVec<[_; 2]> = change.keys.iter().map(|&(key, span)| (self.operand(key), span)).collect();
                self.update_with(change, &keys, operand)
            }
        }
    }

    #[inline(always)]
    fn update_with(&mut self, Change { target, operator, .. }: &Change, keys: &[Key], operand: Value) -> Result<()> {
        let updated = match self.slot_mut(&target.name) {
            // A function changes its own copy of a top-level value.
            Value::Nothing => {
                let mut value = self.at(target.span, self.value_of(&target.name, target.span))?;
                value.update(keys, *operator, operand).map(|()| *self.slot_mut(&target.name) = value)
            }
            held => held.update(keys, *operator, operand),
        };
        updated.map_err(|(error, key)| key.into_iter().fold(error, |error, span| error.at(self.source(), span)))?;
        memory::check()
    }
}
