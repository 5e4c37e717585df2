//! Bindings and settings that last from one input to the next.

use super::bindings::Bindings;
use super::builtins::{LIBRARY, standard};
use super::error::{Cause, Result, ScriptError};
use super::eval::{Bounds, Checked, Environment, Evaluator, literal};
use super::host::{Files, Host};
use super::journal::Journal;
use super::memory;
use super::snapshot::{ScriptSettings, Snapshot, Values};
use super::source::Source;
use super::syntax::{KEYWORDS, tokens};
use super::value::{List, StringLiteral, Value};
use crate::engine::{Engine, Settings};
use crate::shape::Board;
use crate::text::{quoted, safe};
use rustc_hash::{FxHashMap, FxHashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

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
    /// Such as a colour, or `true`.
    Constant,
    Function,
    Binding,
    Unbound,
}

impl WordKind {
    /// What `word` is on `board` while nothing is bound.
    pub(crate) fn of(word: &str, board: Board) -> Self {
        static STANDARD: LazyLock<FxHashMap<&str, WordKind>> = LazyLock::new(|| {
            let kind = |value| if let Value::Function(_) = value { WordKind::Function } else { WordKind::Constant };
            standard(List::empty()).map(|(name, value)| (name, kind(value))).collect()
        });
        match literal(word, board) {
            Some(Ok(Value::Shape(_))) => Self::Shape,
            Some(Ok(Value::Integer(_)) | Err(_)) => Self::Number,
            Some(_) => Self::Constant,
            None => STANDARD.get(word).copied().unwrap_or(Self::Unbound),
        }
    }
}

/// A clone is cheap. Running grows the stack as needed, so any thread will do.
#[derive(Clone)]
pub(crate) struct Session {
    env: Environment,
    journal: Journal,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Engine::default(), Settings::default())
    }
}

impl Session {
    /// Raising the engine's `Cancel` stops a run. The caller clears it before the next.
    pub(crate) fn new(engine: Engine, settings: Settings) -> Self {
        Self::with_arguments(engine, settings, &[])
    }

    /// `arguments` are the script's `args`. No command line can hold more than a list can.
    pub(crate) fn with_arguments(engine: Engine, settings: Settings, arguments: &[String]) -> Self {
        let arguments = List::of(arguments.iter().map(Value::string)).unwrap_or_else(|_| List::empty());
        let (journal, library) = (Journal::new(&settings), &*LIBRARY);
        let settings = settings.into();
        let (bindings, (written, read, made, set_aside)) = (Bindings::new(standard(arguments)), Default::default());
        Self { env: Environment { settings, engine, library, bindings, written, read, made, set_aside }, journal }
    }

    #[cfg(test)]
    pub(crate) fn engine(&self) -> &Engine {
        &self.env.engine
    }

    pub(crate) fn board(&self) -> Board {
        self.env.board()
    }

    /// Runs a script. If it fails, bindings and settings are as they were before.
    ///
    /// In `Mode::Repl`, an input that is interrupted keeps what it had bound, and one that fails sets that aside.
    pub(crate) fn run(&mut self, source: Source, mode: Mode, host: &mut dyn Host) -> Result<()> {
        let source = Rc::new(source);
        let script = self.env.parse(&source, None)?;
        let mut env = self.env.clone();
        let mut evaluator = Evaluator::new(&mut env, host, source.clone());
        let (ran, reached) = (evaluator.run(&script, mode == Mode::Repl), evaluator.reached());
        match (mode, ran.as_ref().map_err(ScriptError::cause)) {
            // A search that was stopped gave its best so far, but the script did not finish.
            (Mode::Script, Ok(())) => evaluator.check_cancel()?,
            (Mode::Script, Err(_)) => return ran,
            (Mode::Repl, Ok(())) if evaluator.check_cancel().is_ok() => {
                self.journal.record(&source, &script, source.text.len(), host.files())
            }
            (Mode::Repl, Ok(()) | Err(Cause::Interrupted)) => {
                self.journal.record(&source, &script, reached, host.files());
                let end =
                    script.starts.iter().find(|&&start| start > reached).map_or(source.text.len(), |&start| start);
                let cut_short = &source.text[reached..end];
                let words: FxHashSet<_> = tokens(cut_short).map(|token| &cut_short[token.range]).collect();
                // The statement that was cut short cannot be run again, so what it may have bound is kept as values.
                let mut bound = self.changes_in(&env);
                bound.retain(|(name, _)| words.contains(&**name) || words.contains("use") || &**name == "_");
                self.journal.record_values(&bound, env.board(), &env.bindings.symbols);
            }
            // What is set aside counts as memory in use, and must not make later inputs fail.
            (Mode::Repl, Err(_)) if !memory::is_plentiful() => {
                self.env.set_aside = Rc::default();
                return ran;
            }
            (Mode::Repl, Err(_)) => {
                let mut bound = self.changes_in(&env);
                bound.retain(|(name, _)| &**name != "_");
                if bound.is_empty() {
                    return ran;
                }
                self.env.set_aside = bound.into();
                return ran.map_err(|error| error.note("nothing is changed; `keep` takes what this input had bound"));
            }
        }
        self.env = env;
        ran
    }

    /// The bindings that `later` has and this session has not, by name.
    fn changes_in(&self, later: &Environment) -> Vec<(Rc<str>, Value)> {
        let mut changes = later.bindings.sorted();
        changes.retain(|(name, value)| !self.env.bindings.get(name).is_some_and(|old| old.is(value)));
        changes
    }

    /// Takes the bindings that the last failed input had made, and says which.
    pub(crate) fn keep(&mut self) -> String {
        let kept = std::mem::take(&mut self.env.set_aside);
        kept.iter().for_each(|(name, value)| self.env.bindings.insert(name, value.clone()));
        self.journal.record_values(&kept, self.board(), &self.env.bindings.symbols);
        match Vec::from_iter(kept.iter().map(|(name, _)| &**name)).join(", ") {
            names if names.is_empty() => "no failed input has left a binding to keep".into(),
            names => format!("kept {}", safe(&names, 1000)),
        }
    }

    /// Runs a script as a recipe: every step right, every input made before, and its header true. It writes no file.
    ///
    /// Gives at least one recipe or plan.
    /// A recipe's targets are those of `set goal`, or else the results of the steps that no later step uses.
    pub(crate) fn check(&mut self, source: Source, bounds: Bounds, host: &mut dyn Host) -> Result<Checked> {
        let (mut env, name) = (self.env.clone(), quoted(&source.name));
        let checked = Evaluator::new(&mut env, host, Rc::new(source)).check(Default::default(), bounds)?;
        if checked.recipes.is_empty() && checked.plans.is_empty() {
            return Err(ScriptError::no_recipe_in(&name));
        }
        self.env = env;
        Ok(checked)
    }

    /// What `help` says of `topic`.
    pub(crate) fn help(&mut self, topic: &str, host: &mut dyn Host) -> Result<()> {
        self.run(Source::new("<help>", format!("help({})", StringLiteral(topic))), Mode::Script, host)
    }

    /// Whether the file with this canonical path was read.
    pub(crate) fn has_read(&self, path: &Path) -> bool {
        self.env.read.borrow().contains(path)
    }

    /// The settings and the values, as data.
    pub(crate) fn snapshot(&self) -> Snapshot {
        self.env.snapshot(self.env.settings.clone(), &self.env.bindings)
    }

    /// Takes the settings and the values of `snapshot` in place of its own. If one fails its check, nothing changes.
    pub(crate) fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        let (settings, written) = (snapshot.settings.clone(), snapshot.written.iter().cloned().collect());
        let Values { bindings, set_aside, made } = snapshot.values(&self.env.bindings, &self.env.engine)?;
        (self.env.bindings, self.env.set_aside) = (bindings, set_aside.into());
        (self.env.written, self.env.made) = (written, Rc::new(made.into()));
        self.env.settings = settings;
        Ok(())
    }

    /// What `script` has after its first lines, for `resume`.
    pub(crate) fn inputs(&self, files: &dyn Files) -> String {
        self.journal.inputs(Path::new(""), files)
    }

    /// Gives a restored session the `inputs` that led to it, if they are known, and then one that was `cut_short`.
    ///
    /// What no whole input accounts for is saved as values.
    pub(crate) fn resume(&mut self, inputs: Option<&str>, cut_short: &str) {
        let words: FxHashSet<_> = tokens(cut_short).map(|token| &cut_short[token.range]).collect();
        let may_have_changed = |word: &str| inputs.is_none() || words.contains(word) || words.contains("use");
        self.journal.record_text(inputs.unwrap_or_default().into());
        if may_have_changed("set") {
            self.journal.record_text(self.settings().listing().join("\n") + "\n");
        }
        let mut bound = self.env.bindings.sorted();
        bound.retain(|(name, _)| may_have_changed(name) || (&**name == "_" && !words.is_empty()));
        self.journal.record_values(&bound, self.board(), &self.env.bindings.symbols);
    }

    pub(crate) fn settings(&self) -> &Settings {
        &self.env.settings.engine
    }

    /// Gives the settings that it had.
    pub(crate) fn replace_settings(&mut self, settings: ScriptSettings) -> ScriptSettings {
        let before = self.settings().listing();
        let changes = settings.engine.listing().into_iter().filter(|line| !before.contains(line));
        self.journal.record_text(changes.map(|line| line + "\n").collect());
        std::mem::replace(&mut self.env.settings, settings)
    }

    pub(crate) fn bound(&self, name: &str) -> Option<&Value> {
        self.env.bindings.get(name)
    }

    /// The user's bindings and functions, by name.
    pub(crate) fn bindings(&self) -> Vec<(Rc<str>, Value)> {
        self.env.bindings.sorted().into_iter().filter(|(name, _)| &**name != "_").collect()
    }

    /// The inputs that ran in `Mode::Repl`, as a script that runs when saved in `folder`.
    pub(crate) fn script(&self, folder: &Path, files: &dyn Files) -> String {
        self.journal.script(folder, files, !self.env.written.is_empty())
    }

    pub(crate) fn classify(&self, word: &str) -> WordKind {
        match self.env.bindings.get(word).filter(|_| literal(word, self.env.board()).is_none()) {
            Some(Value::Function(_)) => WordKind::Function,
            Some(_) => WordKind::Binding,
            None => WordKind::of(word, self.env.board()),
        }
    }

    /// The parameters of a built-in or of the user's function.
    pub(crate) fn parameters(&self, function: &str) -> Option<Vec<String>> {
        let Value::Function(function) = self.env.bindings.function(function)? else { return None };
        Some(function.parameters())
    }

    /// Every word that may be completed: bindings, built-ins, constants and keywords, in order.
    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.env.bindings.names().map(|name| name.to_string()).chain(KEYWORDS.map(String::from)).collect();
        names.retain(|name| name != "_");
        names.sort();
        names.dedup();
        names
    }
}
