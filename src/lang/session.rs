//! Bindings and settings that last from one input to the next.

use super::builtins::LIBRARY;
use super::error::{Result, ScriptError};
use super::eval::{Environment, Evaluator, literal};
use super::host::{Files, Host};
use super::journal::Journal;
use super::snapshot::{Settings, Snapshot};
use super::source::Source;
use super::syntax::KEYWORDS;
use super::value::Value;
use crate::budget::Budget;
use crate::physics::Switches;
use crate::plan::Height;
use crate::recipe::{Factory, Preset, Recipe};
use crate::search::Solver;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Script,
    /// Shows bindings too, and keeps the input for `Session::script`.
    Repl,
}

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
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
pub(crate) struct Session {
    env: Environment,
    journal: Journal,
}

impl Session {
    /// Raising `budget.cancel` stops a run. The caller clears it before the next.
    pub(crate) fn new(factory: Factory, budget: Budget, solver: Arc<Solver>) -> Self {
        let switches = Switches::between(factory.preset.ops(), factory.ops);
        let (bindings, goals, written) = Default::default();
        let (planning_preset, height, library) = (Preset::Game, Height::Open, &*LIBRARY);
        let env = Environment {
            factory,
            switches,
            planning_preset,
            height,
            budget,
            solver,
            library,
            bindings,
            goals,
            written,
        };
        Self { journal: Journal::new(&env), env }
    }

    /// The same, but `plan` has the preset and the operations of `factory`, and that `height`, until `set` changes them.
    pub(crate) fn planning_in(mut self, factory: &Factory, height: Height) -> Self {
        let changes = Switches::between(factory.preset.ops(), factory.ops).iter();
        self.env.switches = changes.fold(self.env.switches, |switches, (op, on)| switches.switched(op, on));
        (self.env.planning_preset, self.env.height) = (factory.preset, height);
        self.journal = Journal::new(&self.env);
        self
    }

    #[cfg(test)]
    pub(crate) fn budget(&self) -> &Budget {
        &self.env.budget
    }

    pub(crate) fn board(&self) -> crate::Board {
        self.env.factory.board
    }

    /// Runs a script. If it fails, bindings and settings are as they were before.
    pub(crate) fn run(&mut self, source: Source, mode: Mode, host: &mut dyn Host) -> Result<()> {
        let source = Rc::new(source);
        let script = self.env.parse(&source)?;
        let mut env = self.env.clone();
        let mut evaluator = Evaluator::new(&mut env, host, source.clone());
        evaluator.run(&script.statements, mode == Mode::Repl)?;
        match mode {
            // A search that was stopped gave its best so far. The REPL keeps it, but a script did not finish.
            Mode::Script => evaluator.check_cancel()?,
            Mode::Repl => self.journal.record(source, script, host.files()),
        }
        self.env = env;
        Ok(())
    }

    /// Runs a script as a recipe: every step right, and every input made before.
    ///
    /// Gives a recipe for each factory that the script sets and uses, and at least one.
    /// Its targets are those of `set goal`, or else the results of the steps that no later step uses.
    pub(crate) fn check(&mut self, source: Source, host: &mut dyn Host) -> Result<Vec<Recipe>> {
        let mut env = self.env.clone();
        let mut recipes = Evaluator::new(&mut env, host, Rc::new(source)).check()?;
        if recipes.is_empty() {
            recipes.push(Recipe::replay(&env.factory, &[], Vec::new()).map_err(ScriptError::new)?);
        }
        self.env = env;
        Ok(recipes)
    }

    /// The settings and the values, as data.
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot::new(self.env.settings(), &self.env.bindings, &self.env.written)
    }

    /// Takes the settings and the values of `snapshot` in place of its own. If one fails its check, nothing changes.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        let (settings, written) = (snapshot.settings.clone(), snapshot.written.iter().cloned().collect());
        let builtin = |name: &str| LIBRARY.get(name).map(|builtin| builtin.function());
        (self.env.bindings, self.env.written) = (snapshot.bindings(&builtin, &self.env.budget)?, written);
        self.env.apply(settings);
        Ok(())
    }

    pub(crate) fn settings(&self) -> Settings {
        self.env.settings()
    }

    pub(crate) fn apply(&mut self, settings: Settings) {
        self.env.apply(settings);
    }

    pub(crate) fn bound(&self, name: &str) -> Option<&Value> {
        self.env.bindings.get(name)
    }

    /// The user's bindings and functions, by name.
    pub(crate) fn bindings(&self) -> Vec<(&str, &Value)> {
        let all = self.env.bindings.iter().map(|(name, value)| (&**name, value));
        let mut bindings: Vec<_> = all.filter(|&(name, _)| name != "_").collect();
        bindings.sort_by_key(|&(name, _)| name);
        bindings
    }

    /// The inputs that ran in `Mode::Repl`, as a script that runs when saved in `folder`.
    pub(crate) fn script(&self, folder: &Path, files: &dyn Files) -> String {
        self.journal.script(folder, files)
    }

    pub(crate) fn classify(&self, word: &str) -> WordKind {
        match (literal(word, self.env.factory.board), self.env.bindings.get(word)) {
            (Some(Ok(Value::Shape(_))), _) => WordKind::Shape,
            (Some(Ok(Value::Integer(_)) | Err(_)), _) => WordKind::Number,
            (Some(_), _) => WordKind::Constant,
            (_, Some(Value::Function(_))) => WordKind::Function,
            (_, Some(_)) => WordKind::Binding,
            _ if LIBRARY.contains_key(word) => WordKind::Function,
            _ => WordKind::Unbound,
        }
    }

    /// The parameters of a built-in or of the user's function.
    pub(crate) fn parameters(&self, function: &str) -> Option<Vec<String>> {
        Some(self.env.function(function)?.parameters().into_iter().map(String::from).collect())
    }

    /// Every word that may be completed: bindings, built-ins, constants and keywords, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.env.names().chain(KEYWORDS).filter(|&name| name != "_").map(String::from).collect();
        names.sort();
        names.dedup();
        names
    }
}
