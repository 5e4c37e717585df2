//! Bindings and settings that last from one input to the next.

use super::{Host, ScriptError, Source, Value};
use crate::budget::Budget;
use crate::recipe::{Factory, Recipe};
use crate::solve::Solver;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Script,
    /// Shows bindings too, and keeps the input for `Session::script`.
    Repl,
}

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordKind {
    Shape,
    Number,
    /// A colour, `true`, `false` or `unknown`.
    Constant,
    Function,
    Binding,
    Unbound,
}

/// A clone is cheap, and shares the solver. Running grows the stack as needed, so any thread will do.
#[derive(Clone)]
pub struct Session {
    factory: Factory,
    budget: Budget,
    _solver: Arc<Solver>,
}

impl Session {
    /// Raising `budget.cancel` stops a run. The caller clears it before the next.
    pub fn new(factory: Factory, budget: Budget, solver: Arc<Solver>) -> Self {
        Self { factory, budget, _solver: solver }
    }

    pub fn factory(&self) -> &Factory {
        &self.factory
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Runs a script. If it fails, bindings and settings are as they were before.
    pub fn run(&mut self, _source: Source, _mode: Mode, _host: &mut dyn Host) -> Result<(), ScriptError> {
        Err(ScriptError::new("the evaluator is not written yet"))
    }

    /// Runs a script as a recipe: every step right, and every input made before.
    ///
    /// Gives a recipe for each factory that the script sets and uses, and at least one.
    /// Its targets are the results of its last step.
    pub fn check(&mut self, _source: Source, _host: &mut dyn Host) -> Result<Vec<Recipe>, ScriptError> {
        Err(ScriptError::new("the evaluator is not written yet"))
    }

    /// The user's bindings and functions, by name.
    pub fn bindings(&self) -> Vec<(&str, &Value)> {
        Vec::new()
    }

    /// The inputs that ran in `Mode::Repl`, as a script that runs when saved in `folder`.
    pub fn script(&self, _folder: &Path) -> String {
        String::new()
    }

    pub fn classify(&self, _word: &str) -> WordKind {
        WordKind::Unbound
    }

    /// The parameters of a built-in or of the user's function.
    pub fn parameters(&self, _function: &str) -> Option<Vec<String>> {
        None
    }

    /// Every word that may be completed: bindings, built-ins, constants and keywords, in order.
    pub fn names(&self) -> Vec<String> {
        Vec::new()
    }
}
