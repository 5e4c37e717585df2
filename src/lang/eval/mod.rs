//! Runs the tree.

mod call;
mod check;
mod expr;
mod set;
mod statement;
mod word;

pub(super) use check::Checker;
pub(super) use word::{constants, literal, unknown_name};

use super::error::{Result, ScriptError};
use super::session::{Bindings, State};
use super::source::{Source, Span};
use super::value::memory;
use super::{Host, Value, limits};
use crate::shape::Board;
use std::path::PathBuf;
use std::rc::Rc;

/// The stack that is kept free for built-ins, which do not grow it themselves.
const STACK_RESERVE: usize = 1 << 20;

/// The state of one run.
pub(super) struct Machine<'a> {
    pub state: &'a mut State,
    pub host: &'a mut dyn Host,
    /// Present while a recipe is being checked.
    pub checker: Option<Checker>,
    /// The source of the code that is running.
    pub source: Rc<Source>,
    /// The names of the function that is running, if one is.
    locals: Option<Bindings>,
    /// The files that are running, outermost first.
    files: Vec<PathBuf>,
    calls: usize,
    depth: usize,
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

type Flow<T = Value> = std::result::Result<T, Stop>;

/// The result of a file or a function. The parser lets no `break` or `continue` get this far.
fn finished(flow: Flow) -> Result<Value> {
    match flow {
        Ok(value) | Err(Stop::Return(value)) => Ok(value),
        Err(Stop::Error(error)) => Err(error),
        Err(Stop::Break | Stop::Continue) => Ok(Value::Nothing),
    }
}

impl<'a> Machine<'a> {
    pub fn new(state: &'a mut State, host: &'a mut dyn Host, source: Rc<Source>) -> Self {
        let files = source.path.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Self { state, host, checker: None, source, locals: None, files, calls: 0, depth: 0 }
    }

    pub fn board(&self) -> Board {
        self.state.factory.board
    }

    pub fn show(&mut self, name: Option<&str>, value: &Value) -> Result<()> {
        match value {
            Value::Nothing => Ok(()),
            _ => self.host.value(name, value).map_err(ScriptError::output),
        }
    }

    pub fn check_cancel(&self) -> Result<()> {
        if self.state.budget.cancel.is_raised() { Err(ScriptError::interrupted()) } else { Ok(()) }
    }

    pub fn check_files_allowed(&self) -> Result<()> {
        if self.host.allows_files() { Ok(()) } else { Err(ScriptError::new("this script may not use files")) }
    }

    /// Gives an error its place in the running source.
    pub fn at<T>(&self, span: Span, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(&self.source, span))
    }

    /// Goes one level deeper. Every recursion passes here, so here are the stack, the limits and Ctrl-C.
    ///
    /// The flag is read only on the way in, so that the best recipe of a stopped search is still shown.
    fn deeper<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.at(span, self.check_cancel())?;
        if self.depth == limits::EVALUATION_DEPTH {
            let fault = ScriptError::past_limit("evaluation is nested too deeply", limits::EVALUATION_DEPTH, "levels");
            return Err(fault.at(&self.source, span).into());
        }
        self.depth += 1;
        let flow = stacker::maybe_grow(STACK_RESERVE, 8 * STACK_RESERVE, || work(self));
        self.depth -= 1;
        let value = flow?;
        self.at(span, memory::check())?;
        Ok(value)
    }
}
