//! How a built-in reads its arguments.

use super::files::checked_path;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Derived, Function, Value};
use crate::shape::{Colour, Shape};
use crate::text::closest;
use std::ops::RangeInclusive;
use std::path::Path;
use std::rc::Rc;

impl Builtin {
    pub(crate) fn function(&self) -> Rc<Function> {
        Rc::new(Function::Builtin { name: self.name, parameters: self.parameters })
    }

    pub(super) fn arity(&self) -> RangeInclusive<usize> {
        let required = self.parameters.iter().filter(|parameter| !parameter.ends_with(['?', '.'])).count();
        let open_ended = self.parameters.last().is_some_and(|last| last.ends_with('.'));
        required..=if open_ended { usize::MAX } else { self.parameters.len() }
    }
}

impl Invocation<'_, '_> {
    pub(crate) fn value(&self, index: usize) -> &Value {
        &self.arguments[index].0
    }

    /// Converts an argument, and points at it if that fails.
    pub(crate) fn read<'s, T>(&'s self, index: usize, convert: impl FnOnce(&'s Value) -> Result<T>) -> Result<T> {
        let (value, span) = &self.arguments[index];
        self.evaluator.at(*span, convert(value))
    }

    pub(crate) fn optional<T>(&self, index: usize, read: impl FnOnce(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        (index < self.arguments.len()).then(|| read(self, index)).transpose()
    }

    pub(crate) fn derived(&self, index: usize) -> Result<Rc<Derived>> {
        self.read(index, |value| value.shape(self.evaluator.board()))
    }

    pub(crate) fn shape(&self, index: usize) -> Result<Shape> {
        Ok(self.derived(index)?.shape.clone())
    }

    /// One shape, or a list or a pair of them in one notation.
    pub(crate) fn several(&self, index: usize) -> Result<Vec<Rc<Derived>>> {
        self.read(index, |value| {
            let shape =
                |value: &Value| self.evaluator.check_cancel().and_then(|()| value.shape(self.evaluator.board()));
            let all = value.one_or_many().iter().map(shape).collect::<Result<Vec<_>>>()?;
            let first = all.first().ok_or_else(|| ScriptError::new("the list has no shapes"))?;
            all.iter().try_for_each(|other| first.shape.check_alike(&other.shape)).map_err(ScriptError::new)?;
            Ok(all)
        })
    }

    pub(crate) fn string(&self, index: usize) -> Result<&str> {
        self.read(index, |value| match value {
            Value::String(text) => Ok(text.as_str()),
            _ => Err(value.is_not("a string")),
        })
    }

    pub(crate) fn count(&self, index: usize) -> Result<usize> {
        self.read(index, |value| match value.integer()? {
            ..0 => Err(value.is_not("a count of 0 or more")),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        })
    }

    pub(crate) fn path(&self, index: usize) -> Result<&Path> {
        let name = self.string(index)?;
        self.read(index, |_| checked_path(name))
    }

    pub(crate) fn colour(&self, index: usize) -> Result<Colour> {
        self.read(index, |value| {
            let names: Vec<_> = Colour::paints().map(|colour| colour.to_string()).collect();
            let advice = match value {
                Value::Colour(colour) => return Ok(*colour),
                Value::String(name) => closest(name.as_str(), names.iter().map(String::as_str)),
                _ => None,
            };
            Err(value
                .is_not("a colour")
                .help(advice.unwrap_or_else(|| format!("the colours are {}", names.join(", ")))))
        })
    }

    pub(crate) fn function(&self, index: usize) -> Result<Rc<Function>> {
        self.read(index, |value| match value {
            Value::Function(function) => Ok(function.clone()),
            _ => Err(value.is_not("a function")),
        })
    }

    /// Calls a function that was passed as an argument.
    pub(crate) fn call(&mut self, function: &Function, argument: Value) -> Result<Value> {
        self.evaluator.apply(function, vec![(argument, self.span)], self.span)
    }
}
