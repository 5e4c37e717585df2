//! Runs the tree.

mod assert;
mod builtin;
mod call;
mod check;
mod checkpoint;
mod expr;
mod files;
mod replay;
mod set;
mod statement;
mod word;

pub(super) use builtin::{Builtin, Invocation, Library};
pub(super) use word::{constants, literal, unknown_name};

use super::error::{Result, ScriptError};
use super::host::Host;
use super::source::{Source, Span};
use super::syntax::{parse, tree::Script};
use super::value::{Function, Value};
use super::{limits, memory};
use crate::budget::Budget;
use crate::physics::Switches;
use crate::plan::Height;
use crate::recipe::{Factory, Preset};
use crate::search::Solver;
use crate::shape::{Board, Shape};
use check::Checker;
use checkpoint::Unfinished;
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// The stack that is kept free for built-ins, which do not grow it themselves.
const STACK_RESERVE: usize = 1 << 20;

type Bindings = FxHashMap<Rc<str>, Value>;

/// All that lasts from one run to the next.
#[derive(Clone)]
pub(super) struct Environment {
    pub factory: Factory,
    /// The last `set ops`, which applies to any factory that is set later.
    pub switches: Switches,
    /// The factory's preset once one has been chosen, and until then the game's.
    pub planning_preset: Preset,
    /// Whether a flag or a `set` has chosen the number of layers.
    pub height: Height,
    pub budget: Budget,
    pub solver: Arc<Solver>,
    pub library: &'static Library,
    pub bindings: Bindings,
    /// Those of the last `set goal`.
    pub goals: Vec<Shape>,
    /// The paths that the script has written to.
    pub written: FxHashSet<PathBuf>,
}

impl Environment {
    pub(super) fn parse(&self, source: &Rc<Source>) -> Result<Script> {
        parse(source, &self.budget.cancel, &|name| self.library.contains_key(name))
    }

    /// A binding that is no function does not hide one, so `layers = layers(x)` can be run twice.
    pub(super) fn function(&self, name: &str) -> Option<Rc<Function>> {
        match self.bindings.get(name) {
            Some(Value::Function(function)) => Some(function.clone()),
            _ => self.library.get(name).map(|builtin| builtin.function()),
        }
    }

    /// Every name that has a meaning outside functions.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let fixed = self.library.keys().copied().chain(constants().map(|(name, _)| name));
        self.bindings.keys().map(|name| &**name).chain(fixed.map(|name| name as &str))
    }
}

/// The state of one run.
pub(super) struct Evaluator<'a> {
    pub env: &'a mut Environment,
    pub host: &'a mut dyn Host,
    /// Present while a recipe is being checked.
    checker: Option<Checker>,
    /// The source of the code that is running.
    pub source: Rc<Source>,
    /// The names of the function that is running, if one is.
    locals: Option<Bindings>,
    /// The files that are running, outermost first.
    running: Vec<PathBuf>,
    call_limit: usize,
    calls: usize,
    depth: usize,
    noted_discard: bool,
    /// Set while `read_recipe` runs a file, whose values are not shown.
    is_quiet: bool,
    unfinished: Unfinished,
}

/// Why evaluation left a construct early.
enum Stop {
    Error(ScriptError),
    Return(Value),
    Break,
    Continue,
}

impl From<ScriptError> for Stop {
    fn from(error: ScriptError) -> Self {
        Self::Error(error)
    }
}

type Evaluated<T = Value> = std::result::Result<T, Stop>;

/// The result of a file or a function. The parser lets no `break` or `continue` get this far.
fn finished(evaluated: Evaluated) -> Result<Value> {
    match evaluated {
        Ok(value) | Err(Stop::Return(value)) => Ok(value),
        Err(Stop::Error(error)) => Err(error),
        Err(Stop::Break | Stop::Continue) => Ok(Value::Nothing),
    }
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(env: &'a mut Environment, host: &'a mut dyn Host, source: Rc<Source>) -> Self {
        let running = source.path.iter().filter_map(|path| Some(host.files()?.canonical(path))).collect();
        let capacity = host.capacity();
        memory::allow(capacity.memory_bytes);
        Self {
            env,
            host,
            checker: None,
            source,
            locals: None,
            running,
            call_limit: capacity.calls,
            calls: 0,
            depth: 0,
            noted_discard: false,
            is_quiet: false,
            unfinished: Unfinished::default(),
        }
    }

    pub(super) fn board(&self) -> Board {
        self.env.factory.board
    }

    pub(super) fn show(&mut self, name: Option<&str>, value: &Value) -> Result<()> {
        match value {
            Value::Nothing => Ok(()),
            _ if self.is_quiet => Ok(()),
            _ => self.host.value(name, value).map_err(ScriptError::output),
        }
    }

    pub(super) fn check_cancel(&self) -> Result<()> {
        if self.env.budget.cancel.is_raised() { Err(ScriptError::interrupted()) } else { Ok(()) }
    }

    /// Gives an error its place in the running source.
    pub(super) fn at<T>(&self, span: Span, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(&self.source, span))
    }

    /// Goes one level deeper. Every recursion passes here, so here are the stack, the limits and Ctrl-C.
    ///
    /// The flag is read only on the way in, so that the best recipe of a stopped search is still shown.
    fn deeper<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        self.at(span, self.check_cancel())?;
        self.checkpoint();
        if self.depth == self.call_limit * limits::LEVELS_PER_CALL {
            let fault = ScriptError::past_limit("evaluation is nested too deeply", self.depth, "levels");
            return Err(fault.at(&self.source, span).into());
        }
        self.depth += 1;
        let evaluated = memory::with_stack(STACK_RESERVE, || work(self));
        self.depth -= 1;
        let value = self.at(span, evaluated)??;
        self.at(span, memory::check())?;
        Ok(value)
    }
}
