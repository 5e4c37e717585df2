//! Calls of built-ins and of the user's functions.

use super::{Flow, Machine, finished, unknown_name};
use crate::lang::builtins::{self, Invocation};
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::session::Bindings;
use crate::lang::source::Span;
use crate::lang::syntax::tree::Call;
use crate::lang::value::Function;
use crate::lang::{Value, limits};
use crate::text::counted;
use std::mem;
use std::ops::RangeInclusive;

impl Machine<'_> {
    /// `piped` is the value on the left of a `|>`, which becomes the first argument.
    pub(super) fn call(&mut self, call: &Call, piped: Option<(Value, Span)>) -> Flow {
        let (callee, negated) = self.callee(call)?;
        let mut arguments = Vec::from_iter(piped);
        for argument in &call.arguments {
            arguments.push((self.value(argument)?, argument.span));
        }
        let result = match (callee, &arguments[..]) {
            (Some(callee), _) => self.apply(&callee, arguments, call.span)?,
            (None, [(only, _)]) => only.clone(),
            (None, _) => self.at(call.span, Err(ScriptError::new("`-` takes one integer")))?,
        };
        if !negated {
            return Ok(result);
        }
        let negative = result.integer().and_then(|integer| integer.checked_neg().ok_or_else(ScriptError::overflow));
        Ok(Value::Integer(self.at(call.span, negative)?))
    }

    /// The function, and whether a minus sign is before it: to the grammar `-len(x)` and `-(x)` are calls.
    fn callee(&self, call: &Call) -> Result<(Option<Value>, bool)> {
        let word = self.source.at(call.name);
        if let Some(function) = self.function(word) {
            return Ok((Some(function), false));
        }
        match word.strip_prefix('-').map(|name| (name, self.function(name))) {
            Some(("", _)) => return Ok((None, true)),
            Some((_, Some(function))) => return Ok((Some(function), true)),
            _ => {}
        }
        let fault = match self.meaning(word) {
            Some(Ok(value)) => ScriptError::new(format!("{} is {}, not a function", quoted(word), value.kind())),
            _ => unknown_name("function", word, self.names().filter(|name| self.function(name).is_some())),
        };
        self.at(call.name, Err(fault))
    }

    /// A binding that is no function does not hide one, so `layers = layers(x)` can be run twice.
    pub fn function(&self, name: &str) -> Option<Value> {
        let scopes = self.locals.iter().chain([&self.state.bindings]);
        let mut values = scopes.filter_map(|scope| scope.get(name));
        let bound = values.find(|value| matches!(value, Value::Function(_) | Value::Builtin(_)));
        bound.cloned().or_else(|| builtins::find(name).map(Value::Builtin))
    }

    pub fn apply(&mut self, callee: &Value, arguments: Vec<(Value, Span)>, span: Span) -> Result<Value> {
        let result = self.check_cancel().and_then(|()| match callee {
            Value::Builtin(builtin) => {
                check_count(builtin.name, builtin.parameters, builtin.arity(), arguments.len())?;
                (builtin.run)(&mut Invocation { machine: self, arguments, span })
            }
            Value::Function(function) => self.enter(function, arguments, span),
            _ => Err(callee.is_not("a function")),
        });
        self.at(span, result)
    }

    fn enter(&mut self, function: &Function, arguments: Vec<(Value, Span)>, span: Span) -> Result<Value> {
        let definition = &function.0;
        let count = definition.parameters.len();
        if arguments.len() != count {
            check_count(function.name(), &function.parameters(), count..=count, arguments.len())?;
        }
        if self.calls == limits::CALL_DEPTH {
            return Err(ScriptError::past_limit("calls are nested too deeply", limits::CALL_DEPTH, "calls")
                .help(format!("does {} call itself without end?", quoted(function.name()))));
        }
        let outer_locals = self.locals.replace(Bindings::default());
        let outer_source = mem::replace(&mut self.source, definition.source.clone());
        self.calls += 1;
        let mut named = definition.parameters.iter().zip(arguments);
        let bound = named.try_for_each(|(&name, (value, _))| self.bind(name, value));
        let result = bound.and_then(|()| finished(self.block(&definition.body)));
        self.calls -= 1;
        (self.locals, self.source) = (outer_locals, outer_source);
        result.map_err(|error| error.via(|| format!("in {}, called", quoted(function.name())), &self.source, span))
    }
}

fn check_count(name: &str, parameters: &[&str], arity: RangeInclusive<usize>, given: usize) -> Result<()> {
    if arity.contains(&given) {
        return Ok(());
    }
    let wanted = match arity.into_inner() {
        (least, most) if least == most => counted(most, "argument"),
        (least, usize::MAX) => format!("at least {}", counted(least, "argument")),
        (least, most) => format!("{least} or {most} arguments"),
    };
    let usage = quoted(&format!("{name}({})", parameters.join(", ")));
    Err(ScriptError::new(format!("{} takes {wanted}, but got {given}", quoted(name))).help(format!("it is {usage}")))
}
