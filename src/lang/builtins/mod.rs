//! The one table of built-ins, which feeds the evaluator, `help`, completion and docs/builtins.md.

mod exploring;
mod files;
mod general;
mod operations;
mod polygons;
mod questions;
mod recipes;
mod shapes;

use super::Value;
use super::error::{Result, ScriptError};
use super::eval::Machine;
use super::source::Span;
use super::suggest::closest;
use super::value::Made;
use crate::shape::{Colour, Shape};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The table, in sections with their titles.
pub(super) static SECTIONS: [(&str, &[Builtin]); 8] = [
    ("Operations", operations::TABLE),
    ("Shapes", shapes::TABLE),
    ("Questions", questions::TABLE),
    ("Recipes", recipes::TABLE),
    ("Exploring", exploring::TABLE),
    ("Files", files::TABLE),
    ("Polygons", polygons::TABLE),
    ("General", general::TABLE),
];

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    /// A parameter that may be left out ends in `?`, and one that stands for any number in `...`.
    pub parameters: &'static [&'static str],
    pub help: &'static str,
    /// A script that runs on the default board.
    pub example: &'static str,
    pub(super) run: fn(&mut Invocation) -> Result<Value>,
}

impl Builtin {
    /// Such as `stack(bottom, top)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(super) fn arity(&self) -> RangeInclusive<usize> {
        let required = self.parameters.iter().filter(|parameter| !parameter.ends_with(['?', '.'])).count();
        let open_ended = self.parameters.last().is_some_and(|last| last.ends_with('.'));
        required..=if open_ended { usize::MAX } else { self.parameters.len() }
    }
}

pub fn builtins() -> impl Iterator<Item = &'static Builtin> {
    SECTIONS.iter().flat_map(|(_, section)| section.iter())
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    builtins().find(|builtin| builtin.name == name)
}

/// A call of a built-in, whose count of arguments has been checked.
pub(super) struct Invocation<'m, 'a> {
    pub machine: &'m mut Machine<'a>,
    pub arguments: Vec<(Value, Span)>,
    pub span: Span,
}

impl Invocation<'_, '_> {
    fn value(&self, index: usize) -> &Value {
        &self.arguments[index].0
    }

    /// Converts an argument, and points at it if that fails.
    fn read<'s, T>(&'s self, index: usize, convert: impl FnOnce(&'s Value) -> Result<T>) -> Result<T> {
        let (value, span) = &self.arguments[index];
        self.machine.at(*span, convert(value))
    }

    fn optional<T>(&self, index: usize, read: impl FnOnce(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        (index < self.arguments.len()).then(|| read(self, index)).transpose()
    }

    fn made(&self, index: usize) -> Result<Rc<Made>> {
        self.read(index, |value| value.shape(self.machine.board()))
    }

    fn shape(&self, index: usize) -> Result<Shape> {
        Ok(self.made(index)?.shape.clone())
    }

    /// One shape, or a list or a pair of them in one notation.
    fn several(&self, index: usize) -> Result<Vec<Rc<Made>>> {
        self.read(index, |value| {
            let values = match value {
                Value::List(list) | Value::Pair(list) => list.items(),
                _ => std::slice::from_ref(value),
            };
            let all = values.iter().map(|value| value.shape(self.machine.board())).collect::<Result<Vec<_>>>()?;
            let first = all.first().ok_or_else(|| ScriptError::new("the list has no shapes"))?;
            all.iter().try_for_each(|other| first.shape.check_alike(&other.shape)).map_err(ScriptError::new)?;
            Ok(all)
        })
    }

    fn string(&self, index: usize) -> Result<&str> {
        self.read(index, |value| match value {
            Value::String(text) => Ok(text.as_str()),
            _ => Err(value.is_not("a string")),
        })
    }

    fn count(&self, index: usize) -> Result<usize> {
        self.read(index, |value| usize::try_from(value.integer()?).map_err(|_| value.is_not("a count of 0 or more")))
    }

    fn colour(&self, index: usize) -> Result<Colour> {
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

    /// Calls a function that was passed as an argument.
    fn call(&mut self, function: &Value, argument: Value) -> Result<Value> {
        self.machine.apply(function, vec![(argument, self.span)], self.span)
    }
}
