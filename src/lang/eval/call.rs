//! Calls of built-ins and of the user's functions.

use super::{Bindings, Evaluated, Evaluator, Invocation, finished, unknown_name};
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Call, Definition};
use crate::lang::value::{Function, Value};
use crate::text::{counted, quoted};
use std::mem;
use std::ops::RangeInclusive;
use std::rc::Rc;

impl Evaluator<'_> {
    /// `piped` is the value on the left of a `|>`, which becomes the first argument.
    pub(super) fn call(&mut self, call: &Call, piped: Option<(Value, Span)>) -> Evaluated {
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
    fn callee(&self, call: &Call) -> Result<(Option<Rc<Function>>, bool)> {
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

    pub(crate) fn function(&self, name: &str) -> Option<Rc<Function>> {
        match self.locals.as_ref().and_then(|locals| locals.get(name)) {
            Some(Value::Function(function)) => Some(function.clone()),
            _ => self.env.function(name),
        }
    }

    pub(super) fn apply(&mut self, function: &Function, arguments: Vec<(Value, Span)>, span: Span) -> Result<Value> {
        let result = self.check_cancel().and_then(|()| match function {
            Function::Builtin { name, .. } => {
                let builtin = self.env.library.by_name[name];
                check_count(function, builtin.arity(), arguments.len())?;
                (builtin.run)(&mut Invocation { evaluator: self, arguments, span })
            }
            Function::Defined(definition) => {
                check_count(function, definition.parameters.len()..=definition.parameters.len(), arguments.len())?;
                self.enter(definition, arguments, span)
            }
        });
        self.at(span, result)
    }

    fn enter(&mut self, definition: &Definition, arguments: Vec<(Value, Span)>, span: Span) -> Result<Value> {
        let name = || quoted(definition.source.at(definition.name));
        if self.calls == self.call_limit {
            return Err(ScriptError::past_limit("calls are nested too deeply", self.call_limit, "calls")
                .help(format!("does {} call itself without end?", name())));
        }
        let outer_locals = self.locals.replace(Bindings::default());
        let outer_source = mem::replace(&mut self.source, definition.source.clone());
        self.calls += 1;
        let mut named = definition.parameters.iter().zip(arguments);
        let bound = named.try_for_each(|(&name, (value, _))| self.bind(name, value));
        let result = bound.and_then(|()| finished(self.block(&definition.body)));
        self.calls -= 1;
        (self.locals, self.source) = (outer_locals, outer_source);
        result.map_err(|error| error.via(|| format!("in {}, called", name()), &self.source, span))
    }
}

fn check_count(function: &Function, arity: RangeInclusive<usize>, given: usize) -> Result<()> {
    if arity.contains(&given) {
        return Ok(());
    }
    let wanted = match arity.into_inner() {
        (least, most) if least == most => counted(most, "argument"),
        (least, usize::MAX) => format!("at least {}", counted(least, "argument")),
        (least, most) => format!("{least} or {most} arguments"),
    };
    let (name, usage) = (quoted(function.name()), quoted(&function.signature()));
    Err(ScriptError::new(format!("{name} takes {wanted}, but got {given}")).help(format!("it is {usage}")))
}
