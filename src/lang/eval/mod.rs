//! Runs scripts.

mod assert;
mod bind;
mod builtin;
mod call;
mod check;
mod checkpoint;
mod execute;
mod files;
mod header;
mod operators;
mod replay;
mod set;
mod statement;
mod word;

pub(crate) use check::{Bounds, Checked};
pub(crate) use header::{Stated, is_header};
pub(crate) use set::{setting_choices, setting_names};
pub(super) use word::{literal, unknown_name};

use super::bindings::Bindings;
use super::error::{Result, ScriptError};
use super::host::Host;
use super::memory::Charge;
use super::snapshot::ScriptSettings;
use super::source::{Source, Span};
use super::syntax::code::{CallSite, Definition, Register};
use super::syntax::tree::Script;
use super::syntax::{Context, Symbol};
use super::value::{Answered, Compact, Derived, Parameter, Value};
use super::{limits, memory};
use crate::budget::Cancel;
use crate::engine::Engine;
use crate::shape::Board;
use replay::Event;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

/// The stack that is kept free for a few dozen calls, and for built-ins, which do not grow it themselves.
const STACK_RESERVE: usize = 2 << 20;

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

    /// `library` is the canonical path of a file that is used.
    pub(super) fn parse(&self, source: &Rc<Source>, library: Option<Symbol>) -> Result<Script> {
        let is_builtin = &|name: &str| matches!(self.bindings.standard(name), Some(Value::Function(_)));
        let (symbols, is_plan_bound) = (&self.bindings.symbols, self.bindings.get("plan").is_some().into());
        Context { source, symbols, library, cancel: &self.engine.cancel, is_builtin, is_plan_bound }.script()
    }
}

/// The state of one run.
pub(super) struct Evaluator<'a> {
    pub env: &'a mut Environment,
    pub host: &'a mut dyn Host,
    /// Present while a recipe is being checked.
    checker: Option<Checker>,
    /// The source of the top-level statement that is running.
    file: Rc<Source>,
    /// The function that is running, if one is.
    function: Option<Rc<Definition>>,
    /// The registers of all the code that is running.
    stack: Vec<Value>,
    stack_charge: Charge,
    /// Where those of the innermost start.
    base: usize,
    /// How many of them are names.
    locals: Register,
    /// The engine's, kept here to be read sooner.
    cancel: Cancel,
    /// By symbol: the board on which a word was last read as a code, and the shape if it is one there.
    codes: Vec<Option<(Board, Option<Compact>)>>,
    /// The files that are running, outermost first.
    running: Vec<PathBuf>,
    /// Those of them that `use` runs. Each gets what is bound at the top level.
    libraries: Vec<Symbol>,
    /// Whether a library or a checkpoint must hear of each top-level binding.
    is_watched: bool,
    call_limit: usize,
    calls: usize,
    noted: FxHashSet<String>,
    noted_discard: bool,
    /// Set while `read_recipe` runs a file, whose values are not shown.
    is_quiet: bool,
    unfinished: Unfinished,
    /// The calls of operations whose results the running top-level statement has added to `made`, by source and place.
    remembered: FxHashSet<(*const Source, usize)>,
}

/// What the statements that are under way would still do on their way out.
#[derive(Default)]
struct Unfinished {
    /// Whether the last checkpoint is out of date.
    has_changed: bool,
    /// How many more turns and calls pass before the host is offered one again.
    wait: u32,
    /// The names of the running loops, outermost first, and what each meant before: at the top level, and in each of
    /// the running libraries.
    hidden: Vec<(Symbol, Value, Vec<Value>)>,
    /// Where in its source the top-level statement starts.
    start: usize,
    /// The settings before that statement, once it has changed one.
    settings: Option<ScriptSettings>,
    /// What a stopped search gave, until that is shown.
    best: Option<Value>,
}

/// What a script has done while it is checked as a recipe.
struct Checker {
    events: Vec<Event>,
    plans: Vec<Rc<Answered>>,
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
    pub all: Vec<&'static Builtin>,
}

pub(super) struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub help: &'static str,
    /// A script that runs on the default board.
    pub example: &'static str,
    pub run: fn(&mut Invocation) -> Result<Value>,
}

/// A call of a built-in, whose count of arguments has been checked.
pub(super) struct Invocation<'m, 'a> {
    pub evaluator: &'m mut Evaluator<'a>,
    /// The arguments are on the stack, from here on.
    first: usize,
    count: usize,
    /// Absent if another built-in makes the call.
    site: Option<&'m CallSite>,
    pub span: Span,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(env: &'a mut Environment, host: &'a mut dyn Host, file: Rc<Source>) -> Self {
        let running: Vec<_> = file.path.iter().filter_map(|path| Some(host.files()?.canonical(path))).collect();
        env.read.borrow_mut().extend(running.iter().cloned());
        let capacity = host.capacity();
        memory::allow(capacity.memory_bytes);
        Self {
            is_watched: host.checkpoints().is_some(),
            cancel: env.engine.cancel.clone(),
            env,
            host,
            checker: None,
            file,
            function: None,
            stack: Vec::new(),
            base: 0,
            locals: 0,
            stack_charge: Charge::default(),
            codes: Vec::new(),
            running,
            libraries: Vec::new(),
            call_limit: capacity.calls,
            calls: 0,
            noted: FxHashSet::default(),
            noted_discard: false,
            is_quiet: false,
            unfinished: Unfinished::default(),
            remembered: FxHashSet::default(),
        }
    }

    /// That of the code that is running.
    pub(super) fn source(&self) -> &Rc<Source> {
        self.function.as_ref().map_or(&self.file, |function| &function.source)
    }

    #[inline]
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

    /// Says something once in a run, however often a loop comes to it.
    pub(super) fn note(&mut self, text: &str) {
        if self.noted.insert(text.into()) {
            self.host.note(text);
        }
    }

    /// Passes on the result of a search. If Ctrl-C stopped that, the result is shown even if no more of the script runs.
    pub(super) fn best_so_far(&mut self, value: Value) -> Value {
        if self.env.engine.cancel.is_raised() {
            self.unfinished.best = Some(value.clone());
        }
        value
    }

    /// Keeps the results of the operation that is called at `span`. A loop adds only those of its first turn.
    #[inline]
    pub(super) fn remember(&mut self, results: &[Rc<Derived>], span: Span) {
        let call = (Rc::as_ptr(self.source()), span.start);
        if !self.remembered.contains(&call) {
            self.remembered.insert(call);
            let made = Rc::make_mut(&mut self.env.made);
            made.extend(results.iter().cloned());
            made.drain(..made.len().saturating_sub(limits::HISTORY_DEPTH));
        }
    }

    #[inline]
    pub(super) fn check_cancel(&self) -> Result<()> {
        ScriptError::unless_cancelled(&self.cancel)
    }

    /// Gives an error its place in the running source.
    #[inline]
    pub(super) fn at<T>(&self, span: Span, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.source(), span))
    }

    /// Every turn of a loop and every call starts with this.
    #[inline(always)]
    fn poll(&mut self) -> Result<()> {
        if self.unfinished.has_changed {
            self.checkpoint_in_time();
        }
        self.check_cancel()
    }
}
