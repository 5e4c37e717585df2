//! Runs the tree.

mod assert;
mod builtin;
mod call;
mod check;
mod checkpoint;
mod expr;
mod files;
mod header;
mod replay;
mod set;
mod statement;
mod word;

pub(crate) use set::{setting_choices, setting_names};
pub(super) use word::{constants, literal, unknown_name};

use super::error::{Result, ScriptError};
use super::host::Host;
use super::memory::Charge;
use super::snapshot::ScriptSettings;
use super::source::{Source, Span};
use super::syntax::{parse, tree::Script};
use super::value::{Derived, Function, Value};
use super::{limits, memory};
use crate::engine::Engine;
use crate::shape::Board;
use replay::Event;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// The stack that is kept free for built-ins, which do not grow it themselves.
const STACK_RESERVE: usize = 1 << 20;

type Bindings = FxHashMap<Rc<str>, Value>;

/// All that lasts from one run to the next.
#[derive(Clone)]
pub(super) struct Environment {
    pub settings: ScriptSettings,
    pub engine: Engine,
    pub library: &'static Library,
    pub bindings: Bindings,
    /// The paths that the script has written to.
    pub written: FxHashSet<PathBuf>,
    /// The files that were read, by their canonical paths. Copies share it, as a failed run has read its files too.
    pub read: Rc<RefCell<FxHashSet<PathBuf>>>,
    /// The results of the latest operations, the oldest first, for `recipe_of`.
    pub made: Rc<VecDeque<Rc<Derived>>>,
    /// What the last input that failed had bound by then, for `keep`.
    pub set_aside: Rc<[(Rc<str>, Value)]>,
}

impl Environment {
    #[inline]
    pub(super) fn board(&self) -> Board {
        self.settings.engine.board()
    }

    pub(super) fn parse(&self, source: &Rc<Source>) -> Result<Script> {
        parse(source, &self.engine.cancel, &|name| self.library.by_name.contains_key(name))
    }

    /// A binding that is no function does not hide one, so `layers = layers(x)` can be run twice.
    pub(super) fn function(&self, name: &str) -> Option<Rc<Function>> {
        match self.bindings.get(name) {
            Some(Value::Function(function)) => Some(function.clone()),
            _ => self.builtin(name),
        }
    }

    pub(super) fn builtin(&self, name: &str) -> Option<Rc<Function>> {
        self.library.by_name.get(name).map(|builtin| builtin.function())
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
    /// The calls of operations whose results the running top-level statement has added to `made`, by source and place.
    /// `None` if nothing can ask for those.
    remembered: Option<FxHashSet<(*const Source, usize)>>,
}

/// What the statements that are under way would still do on their way out.
#[derive(Default)]
struct Unfinished {
    /// Whether the last checkpoint is out of date.
    has_changed: bool,
    /// The names of the running loops, outermost first, and what each meant before.
    hidden: Vec<(Rc<str>, Option<Value>)>,
    /// Where in its source the top-level statement starts.
    start: usize,
    /// The settings before that statement, once it has changed one.
    settings: Option<ScriptSettings>,
    /// What a stopped search gave, until that is shown.
    best: Option<Value>,
    /// The name that is being bound, and the call that is to give it its value.
    awaited: Option<(Span, Span)>,
}

/// What a script has done while it is checked as a recipe.
struct Checker {
    events: Vec<Event>,
    /// How many files are running when the checked one is the innermost.
    own_depth: usize,
    /// What the script would have written, by canonical path. It can read that back.
    files: HeldFiles,
    charge: Charge,
}

pub(super) type HeldFiles = FxHashMap<PathBuf, Arc<[u8]>>;

/// The built-ins.
pub(super) struct Library {
    /// Each has a title.
    pub sections: &'static [(&'static str, &'static [Builtin])],
    pub by_name: FxHashMap<&'static str, &'static Builtin>,
}

pub(super) struct Builtin {
    pub name: &'static str,
    /// A parameter that may be left out ends in `?`, and one that stands for any number in `...`.
    pub parameters: &'static [&'static str],
    pub help: &'static str,
    /// A script that runs on the default board.
    pub example: &'static str,
    pub run: fn(&mut Invocation) -> Result<Value>,
}

/// A call of a built-in, whose count of arguments has been checked.
pub(super) struct Invocation<'m, 'a> {
    pub evaluator: &'m mut Evaluator<'a>,
    pub arguments: Vec<(Value, Span)>,
    pub span: Span,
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
        let running: Vec<_> = source.path.iter().filter_map(|path| Some(host.files()?.canonical(path))).collect();
        env.read.borrow_mut().extend(running.iter().cloned());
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
            remembered: None,
        }
    }

    pub(super) fn board(&self) -> Board {
        self.env.board()
    }

    /// After Ctrl-C, only the result of the search that it stopped is shown.
    pub(super) fn show(&mut self, name: Option<&str>, value: &Value) -> Result<()> {
        if self.is_quiet || matches!(value, Value::Nothing) {
            return Ok(());
        } else if self.unfinished.best.take_if(|best| best.is(value)).is_none() {
            self.check_cancel()?;
        }
        self.host.value(name, value).map_err(ScriptError::output)
    }

    /// Passes on the result of a search. If Ctrl-C stopped that, the result is shown even if no more of the script runs.
    pub(super) fn best_so_far(&mut self, value: Value) -> Value {
        if self.env.engine.cancel.is_raised() {
            self.unfinished.best = Some(value.clone());
        }
        value
    }

    /// Keeps the results of the operation that is called at `span`. A loop adds only those of its first turn.
    pub(super) fn remember(&mut self, results: &[Rc<Derived>], span: Span) {
        if self.remembered.as_mut().is_some_and(|calls| calls.insert((Rc::as_ptr(&self.source), span.start))) {
            let made = Rc::make_mut(&mut self.env.made);
            made.extend(results.iter().cloned());
            made.drain(..made.len().saturating_sub(limits::HISTORY_DEPTH));
        }
    }

    #[inline]
    pub(super) fn check_cancel(&self) -> Result<()> {
        ScriptError::unless_cancelled(&self.env.engine.cancel)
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
