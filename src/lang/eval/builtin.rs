//! How a built-in reads its arguments.

use super::files::checked_path;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::source::Span;
use crate::lang::text::Text;
use crate::lang::value::{Derived, Function, Value};
use crate::shape::{Colour, Shape};
use crate::text::{closest, strings};
use std::mem;
use std::path::PathBuf;
use std::rc::Rc;

impl Builtin {
    /// `number` is its place in the library.
    pub(crate) fn function(&self, number: usize) -> Function {
        Function::Builtin { number, name: self.name, parameters: self.parameters }
    }
}

impl Invocation<'_, '_> {
    #[inline]
    pub(crate) fn arguments(&self) -> &[Value] {
        &self.evaluator.stack[self.first..self.first + self.count]
    }

    #[inline]
    pub(crate) fn value(&self, index: usize) -> &Value {
        &self.evaluator.stack[self.first + index]
    }

    #[inline]
    pub(crate) fn value_mut(&mut self, index: usize) -> &mut Value {
        &mut self.evaluator.stack[self.first + index]
    }

    /// Converts an argument, and points at it if that fails.
    #[inline]
    pub(crate) fn read<'s, T>(&'s self, index: usize, convert: impl FnOnce(&'s Value) -> Result<T>) -> Result<T> {
        convert(self.value(index)).map_err(|error| error.at(self.evaluator.source(), self.span_of(index)))
    }

    #[cold]
    fn span_of(&self, index: usize) -> Span {
        self.site.map_or(self.span, |site| site.arguments[index])
    }

    #[inline]
    pub(crate) fn optional<T>(&self, index: usize, read: impl FnOnce(&Self, usize) -> Result<T>) -> Result<Option<T>> {
        (index < self.count).then(|| read(self, index)).transpose()
    }

    #[inline]
    pub(crate) fn derived(&self, index: usize) -> Result<Rc<Derived>> {
        self.read(index, |value| value.shape(self.evaluator.board()))
    }

    pub(crate) fn shape(&self, index: usize) -> Result<Shape> {
        Ok(self.derived(index)?.shape().into_owned())
    }

    /// One shape, or a list, a pair or a set of them in one notation.
    pub(crate) fn several(&self, index: usize) -> Result<Vec<Rc<Derived>>> {
        self.read(index, |value| {
            let shape =
                |value: &Value| self.evaluator.check_cancel().and_then(|()| value.shape(self.evaluator.board()));
            let all = value.one_or_many().iter().map(shape).collect::<Result<Vec<_>>>()?;
            let first = all.first().ok_or_else(|| ScriptError::new("the list has no shapes"))?;
            all.iter().try_for_each(|other| first.shape().check_alike(&other.shape())).map_err(ScriptError::new)?;
            Ok(all)
        })
    }

    pub(crate) fn string(&self, index: usize) -> Result<Text> {
        self.read(index, |value| match value {
            Value::String(text) => Ok(text.clone()),
            _ => Err(value.is_not("a string")),
        })
    }

    pub(crate) fn count(&self, index: usize) -> Result<usize> {
        self.read(index, |value| match value.integer()? {
            ..0 => Err(value.is_not("a count of 0 or more")),
            count => Ok(usize::try_from(count).unwrap_or(usize::MAX)),
        })
    }

    pub(crate) fn path(&self, index: usize) -> Result<PathBuf> {
        let name = self.string(index)?;
        self.read(index, |_| checked_path(&name.read()).map(PathBuf::from))
    }

    pub(crate) fn colour(&self, index: usize) -> Result<Colour> {
        self.read(index, |value| {
            let Value::Colour(colour) = value else { return Err(is_no_colour(value)) };
            Ok(**colour)
        })
    }

    pub(crate) fn function(&self, index: usize) -> Result<Rc<Function>> {
        self.read(index, |value| match value {
            Value::Function(function) => Ok(function.clone()),
            _ => Err(value.is_not("a function")),
        })
    }

    /// Visits each item of the first argument with its key: what the second argument gives for it, or else the item.
    ///
    /// It stops if `visit` gives true, and says whether it did.
    #[inline(always)]
    pub(crate) fn until(&mut self, mut visit: impl FnMut(&Value, Value) -> Result<bool>) -> Result<bool> {
        let (mut position, function) = (self.read(0, Value::first_position)?, self.optional(1, Self::function)?);
        let (sequence, first, span) = (self.value(0).clone(), self.first + self.count, self.span);
        let evaluator = &mut *self.evaluator;
        evaluator.reserve(first + 1)?;
        // One frame serves all the calls of a user's function.
        let closure = match function.as_deref() {
            Some(Function::Defined(closure)) if closure.definition.parameters.len() == 1 => Some(closure),
            _ => None,
        };
        let outer = closure.map(|closure| evaluator.open_frame(&closure.definition, first)).transpose()?;
        let mut is_in_call = false;
        let mut turns = || {
            while let Some(item) = sequence.next_item(&mut position)? {
                evaluator.poll()?;
                evaluator.stack[first].assign(item.copied());
                match (closure, &function) {
                    (Some(closure), _) => evaluator.run_body(closure).inspect_err(|_| is_in_call = true)?,
                    (_, Some(function)) => evaluator.apply_apart(function, first, span)?,
                    _ => {}
                }
                let key = mem::take(&mut evaluator.stack[first]);
                if key.is_nothing() {
                    return Err(key.is_not("a value for each item"));
                } else if visit(&item, key)? {
                    return Ok(true);
                }
                item.discard();
                memory::check()?;
            }
            Ok(false)
        };
        let result = turns();
        outer.into_iter().for_each(|outer| evaluator.close_frame(outer));
        result.map_err(|error| match closure {
            Some(closure) if is_in_call => evaluator.traced(error, &closure.definition, span),
            _ => error,
        })
    }

    /// As `until`, to the end.
    #[inline(always)]
    pub(crate) fn each(&mut self, mut visit: impl FnMut(&Value, Value) -> Result<()>) -> Result<()> {
        self.until(|item, key| visit(item, key).map(|()| false)).map(drop)
    }
}

fn is_no_colour(value: &Value) -> ScriptError {
    let names = strings(Colour::paints());
    let slip =
        if let Value::String(name) = value { closest(&name.read(), names.iter().map(String::as_str)) } else { None };
    value.is_not("a colour").help(slip.unwrap_or_else(|| format!("the colours are {}", names.join(", "))))
}
