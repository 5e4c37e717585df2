//! Bindings and settings that last from one input to the next.

use super::error::Result;
use super::eval::{Checker, Machine, constants, literal};
use super::journal::Journal;
use super::syntax::parse;
use super::{Host, KEYWORDS, ScriptError, Source, Value, builtins};
use crate::budget::Budget;
use crate::recipe::{Factory, Recipe};
use crate::solve::Solver;
use rustc_hash::FxHashMap;
use std::path::Path;
use std::rc::Rc;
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

pub(super) type Bindings = FxHashMap<Rc<str>, Value>;

/// All that a script can change.
#[derive(Clone)]
pub(super) struct State {
    pub factory: Factory,
    pub budget: Budget,
    pub solver: Arc<Solver>,
    pub bindings: Bindings,
}

/// A clone is cheap, and shares the solver. Running grows the stack as needed, so any thread will do.
#[derive(Clone)]
pub struct Session {
    state: State,
    journal: Journal,
}

impl Session {
    /// Raising `budget.cancel` stops a run. The caller clears it before the next.
    pub fn new(factory: Factory, budget: Budget, solver: Arc<Solver>) -> Self {
        let journal = Journal::new(&factory, budget.time);
        Self { state: State { factory, budget, solver, bindings: Bindings::default() }, journal }
    }

    pub fn factory(&self) -> &Factory {
        &self.state.factory
    }

    pub fn budget(&self) -> &Budget {
        &self.state.budget
    }

    /// Runs a script. If it fails, bindings and settings are as they were before.
    pub fn run(&mut self, source: Source, mode: Mode, host: &mut dyn Host) -> Result<()> {
        let source = Rc::new(source);
        let script = parse(&source, &self.state.budget.cancel)?;
        let mut state = self.state.clone();
        let mut machine = Machine::new(&mut state, host, source.clone());
        machine.run(&script.statements, mode == Mode::Repl)?;
        match mode {
            // A search that was stopped gave its best so far. The REPL keeps it, but a script did not finish.
            Mode::Script => machine.check_cancel()?,
            Mode::Repl => self.journal.record(source, script),
        }
        self.state = state;
        Ok(())
    }

    /// Runs a script as a recipe: every step right, and every input made before.
    ///
    /// Gives a recipe for each factory that the script sets and uses, and at least one.
    /// Its targets are the results of the steps that no later step uses.
    pub fn check(&mut self, source: Source, host: &mut dyn Host) -> std::result::Result<Vec<Recipe>, ScriptError> {
        let source = Rc::new(source);
        let script = parse(&source, &self.state.budget.cancel)?;
        Checker::screen(&source, &script.statements)?;
        let mut state = self.state.clone();
        let mut machine = Machine::new(&mut state, host, source);
        machine.checker = Some(Checker::default());
        let ran = machine.run(&script.statements, false);
        machine.check_cancel()?;
        // A fault in the recorded steps comes earlier in the script than whatever stopped the run.
        let recipes = machine.checker.take().unwrap_or_default().finish(&state.factory)?;
        ran?;
        self.state = state;
        Ok(recipes)
    }

    /// The user's bindings and functions, by name.
    pub fn bindings(&self) -> Vec<(&str, &Value)> {
        let all = self.state.bindings.iter().map(|(name, value)| (&**name, value));
        let mut bindings: Vec<_> = all.filter(|&(name, _)| name != "_").collect();
        bindings.sort_by_key(|&(name, _)| name);
        bindings
    }

    /// The inputs that ran in `Mode::Repl`, as a script that runs when saved in `folder`.
    pub fn script(&self, folder: &Path) -> String {
        self.journal.script(folder)
    }

    pub fn classify(&self, word: &str) -> WordKind {
        match (literal(word, self.state.factory.board), self.state.bindings.get(word)) {
            (Some(Ok(Value::Shape(_))), _) => WordKind::Shape,
            (Some(Ok(Value::Integer(_)) | Err(_)), _) => WordKind::Number,
            (Some(_), _) => WordKind::Constant,
            (_, Some(Value::Function(_) | Value::Builtin(_))) => WordKind::Function,
            (_, Some(_)) => WordKind::Binding,
            _ if builtins::find(word).is_some() => WordKind::Function,
            _ => WordKind::Unbound,
        }
    }

    /// The parameters of a built-in or of the user's function.
    pub fn parameters(&self, function: &str) -> Option<Vec<String>> {
        let parameters = match self.state.bindings.get(function) {
            Some(Value::Function(function)) => function.parameters(),
            Some(Value::Builtin(builtin)) => builtin.parameters.into(),
            _ => builtins::find(function)?.parameters.into(),
        };
        Some(parameters.into_iter().map(String::from).collect())
    }

    /// Every word that may be completed: bindings, built-ins, constants and keywords, in order.
    pub fn names(&self) -> Vec<String> {
        let fixed = builtins().map(|builtin| builtin.name).chain(constants().map(|(name, _)| name)).chain(KEYWORDS);
        let mut names: Vec<_> = fixed.map(String::from).collect();
        names.extend(self.bindings().into_iter().map(|(name, _)| name.to_owned()));
        names.sort();
        names.dedup();
        names
    }
}
