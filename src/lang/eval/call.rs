//! Calls of built-ins and of the user's functions. Their arguments are on the stack, from `first` on.

use super::{Evaluator, Invocation, STACK_RESERVE, unknown_name};
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::source::Span;
use crate::lang::syntax::code::{CallSite, Callee, Definition, Name, Place, Register};
use crate::lang::value::{Closure, Function, Parameter, Value};
use crate::text::{counted, quoted};
use std::mem;
use std::rc::Rc;

/// The room on the thread's stack is looked at once in so many nested calls.
const CALLS_PER_LOOK: usize = 64;

/// What a call takes the place of, until it ends.
pub(super) struct Frame {
    function: Option<Rc<Definition>>,
    base: usize,
    locals: Register,
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &CallSite) -> Result<()> {
        match if let Callee::Name(name) = &call.callee { self.function_of(name) } else { None } {
            Some(function) => {
                self.apply(&function, self.base + call.first as usize, call.arguments.len(), Some(call), call.span)?
            }
            None => self.call_of_no_name(call).map(|value| self.put(call.first, value))?,
        }
        if call.needs_value && self.get(call.first).is_nothing() {
            return Err(ScriptError::no_value());
        } else if call.result != call.first {
            let value = self.take(call.first);
            self.put(call.result, value);
        }
        Ok(())
    }

    /// A binding that is no function does not hide one, so `layers = layers(x)` can be run twice.
    #[inline(always)]
    pub(super) fn function_of(&self, name: &Name) -> Option<Rc<Function>> {
        let is_function = |value: &Value| matches!(value, Value::Function(_));
        let Value::Function(function) = self.meaning_where(name, is_function)? else { return None };
        Some(function.clone())
    }

    #[inline(never)]
    fn call_of_no_name(&mut self, call: &CallSite) -> Result<Value> {
        let word = self.source().at(call.callee_span);
        let fault = match call.callee {
            Callee::Value => match self.take(call.first - 1) {
                Value::Function(function) => return self.apply_at(&function, call),
                other => other.is_not("a function"),
            },
            Callee::Negated(whole, _) if let Some(function) = self.function_of(&whole) => {
                return self.apply_at(&function, call);
            }
            Callee::Negated(_, rest) if let Some(function) = self.function_of(&rest) => {
                return self.apply_at(&function, call)?.negated();
            }
            _ if word == "-" && call.arguments.len() == 1 => return self.take(call.first).negated(),
            _ if word == "-" => return Err(ScriptError::new("`-` takes one integer")),
            _ if let Some(value) = self.meaning(word) => {
                ScriptError::new(format!("{} is {}, not a function", quoted(word), value.kind()))
            }
            _ => {
                let names = self.names();
                let functions = names.iter().map(|name| &**name).filter(|name| self.function(name).is_some());
                unknown_name("function", word, functions)
            }
        };
        self.at(call.callee_span, Err(fault))
    }

    fn apply_at(&mut self, function: &Function, call: &CallSite) -> Result<Value> {
        self.apply(function, self.base + call.first as usize, call.arguments.len(), Some(call), call.span)?;
        Ok(self.take(call.first))
    }

    /// A call of one argument that a built-in makes.
    #[inline(never)]
    pub(super) fn apply_apart(&mut self, function: &Function, first: usize, span: Span) -> Result<()> {
        self.apply(function, first, 1, None, span)
    }

    /// Leaves the value at `first`. `site` is absent if a built-in makes the call.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        function: &Function,
        first: usize,
        count: usize,
        site: Option<&CallSite>,
        span: Span,
    ) -> Result<()> {
        self.poll()?;
        match function {
            Function::Defined(closure) if count == closure.definition.parameters.len() => {
                self.enter(closure, first, span)
            }
            Function::Builtin { number, parameters, .. } if suits(parameters, count) => {
                let run = self.env.library.all[*number].run;
                let value = run(&mut Invocation { evaluator: self, first, count, site, span })?;
                self.stack[first].assign(value);
                self.stack[first..first + count].iter_mut().skip(1).for_each(Value::release);
                memory::check()
            }
            _ => Err(wrong_count(function, count)),
        }
    }

    #[inline(always)]
    fn enter(&mut self, closure: &Closure, first: usize, span: Span) -> Result<()> {
        let outer = self.open_frame(&closure.definition, first)?;
        let result = self.run_body(closure);
        self.close_frame(outer);
        result.map_err(|error| self.traced(error, &closure.definition, span))
    }

    /// Makes the registers from `first` on those of a call.
    #[inline(always)]
    pub(super) fn open_frame(&mut self, definition: &Rc<Definition>, first: usize) -> Result<Frame> {
        if self.calls == self.call_limit {
            return Err(too_many_calls(definition, self.call_limit));
        }
        self.reserve(first + definition.code.registers as usize)?;
        self.calls += 1;
        let locals = mem::replace(&mut self.locals, definition.locals.len() as Register);
        Ok(Frame {
            function: self.function.replace(definition.clone()),
            base: mem::replace(&mut self.base, first),
            locals,
        })
    }

    #[inline(always)]
    pub(super) fn close_frame(&mut self, Frame { function, base, locals }: Frame) {
        (self.function, self.base, self.locals, self.calls) = (function, base, locals, self.calls - 1);
    }

    /// In a call that is open, and has its arguments.
    #[inline(always)]
    pub(super) fn run_body(&mut self, Closure { definition, captured, .. }: &Closure) -> Result<()> {
        if definition.locals.len() > definition.parameters.len() {
            let names = &mut self.stack[self.base..][..definition.locals.len()];
            names[definition.parameters.len()..].iter_mut().for_each(|name| name.assign(Value::Nothing));
            for ((_, register), value) in definition.captures.iter().zip(captured) {
                names[*register as usize].assign(value.copied());
            }
        }
        let is_plain = !definition.has_set && !self.calls.is_multiple_of(CALLS_PER_LOOK);
        if is_plain { self.execute(&definition.code) } else { self.execute_with_care(definition) }
    }

    #[cold]
    fn execute_with_care(&mut self, definition: &Definition) -> Result<()> {
        let settings = definition.has_set.then(|| self.env.settings.clone());
        let result = memory::with_stack(STACK_RESERVE, || self.execute(&definition.code));
        if let Some(settings) = settings {
            self.env.settings = settings;
        }
        result?
    }

    #[cold]
    pub(super) fn traced(&self, error: ScriptError, definition: &Definition, span: Span) -> ScriptError {
        error.via(|| format!("in {}, called", title(definition.name())), self.source(), span)
    }

    /// Makes the stack at least this long.
    #[inline(always)]
    pub(super) fn reserve(&mut self, length: usize) -> Result<()> {
        if self.stack.len() < length { self.grow(length) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, length: usize) -> Result<()> {
        self.stack.resize(length, Value::Nothing);
        self.stack_charge.set(self.stack.capacity() * size_of::<Value>());
        memory::check()
    }

    /// The function, with the values of the local names that it uses.
    pub(super) fn closure(&self, definition: &Rc<Definition>) -> Result<Value> {
        let captured = definition.captures.iter().map(|(name, _)| self.slot(name).cloned().unwrap_or_default());
        Value::closure(definition.clone(), captured.collect())
    }

    pub(crate) fn function(&self, word: &str) -> Option<Rc<Function>> {
        self.function_of(&self.name_of(word)?)
    }

    /// Where the running code finds the names that are not local.
    #[inline]
    pub(super) fn outside(&self) -> Place {
        self.function.as_ref().map_or(Place::Global, |function| function.outside)
    }
}

#[cold]
fn too_many_calls(definition: &Definition, limit: usize) -> ScriptError {
    let fault = ScriptError::past_limit("calls are nested too deeply", limit, "calls");
    fault.help(format!("does {} call itself without end?", title(definition.name())))
}

fn title(name: &str) -> String {
    if name == "fn" { "a function".into() } else { quoted(name) }
}

#[inline]
fn suits(parameters: &[Parameter], count: usize) -> bool {
    match parameters.get(count) {
        Some(next) => !matches!(next, Parameter::Required(_)),
        None => count == parameters.len() || matches!(parameters.last(), Some(Parameter::Any(_))),
    }
}

#[cold]
fn wrong_count(function: &Function, given: usize) -> ScriptError {
    let most = function.parameters().len();
    let least = match function {
        Function::Builtin { parameters, .. } => (0..most).find(|&count| suits(parameters, count)).unwrap_or(most),
        Function::Defined(_) => most,
    };
    let wanted = match most - least {
        0 => counted(most, "argument"),
        1 => format!("{least} or {most} arguments"),
        _ => format!("{least} to {most} arguments"),
    };
    let (name, usage) = (title(function.name()), quoted(&function.signature()));
    ScriptError::new(format!("{name} takes {wanted}, but got {given}")).help(format!("it is {usage}"))
}
