//! Reading and writing the host's files, and `use`.

use super::Evaluator;
use crate::input;
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::host::{Files, Replace};
use crate::lang::limits;
use crate::lang::source::{Source, Span};
use crate::recipe::Recipe;
use crate::text::describe;
use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Refuses what an escape makes of a Windows path: `"out\tower.svg"` holds a tab.
pub(super) fn checked_path(name: &str) -> Result<&Path> {
    match name.chars().find(|letter| letter.is_control()) {
        _ if name.is_empty() => Err(ScriptError::new("the path is empty")),
        None => Ok(Path::new(name)),
        Some(letter) => Err(ScriptError::new(format!("the path holds {}", describe(letter)))
            .help(r"in a string, \t is a tab and \n a line break; write / between folders, on Windows too".to_owned())),
    }
}

impl Evaluator<'_> {
    pub(crate) fn files(&self) -> Result<&dyn Files> {
        self.host.files().ok_or_else(|| ScriptError::new("this script may not use files"))
    }

    pub(crate) fn write(&mut self, path: &Path, text: &str, replace: Replace) -> Result<()> {
        self.files()?.write(path, text, replace).map_err(|fault| {
            let is_kept = replace == Replace::Never && fault.kind() == ErrorKind::AlreadyExists;
            ScriptError::new(format!("cannot write {}: {fault}", quoted(&path.to_string_lossy())))
                .help(is_kept.then(|| "to replace it, add a third argument: true".to_owned()))
        })?;
        self.env.written.insert(path.into());
        Ok(())
    }

    /// Opens a file beside the script, or else in the working directory. What the script wrote is read back from there.
    pub(crate) fn open(&self, name: &Path) -> Result<(Box<dyn Read + Send>, PathBuf)> {
        let path = if self.env.written.contains(name) { name.into() } else { self.source.beside(name) };
        let (file, path) = match self.files()?.open(&path) {
            Err(fault) if fault.kind() == ErrorKind::NotFound => (self.files()?.open(name), name.into()),
            file => (file, path),
        };
        Ok((file.map_err(|fault| self.unreadable(&path, None, fault))?, path))
    }

    /// The error for a failed read, which Ctrl-C can cause too.
    pub(crate) fn unreadable(&self, path: &Path, line: Option<usize>, fault: impl Display) -> ScriptError {
        self.check_cancel().err().unwrap_or_else(|| ScriptError::unreadable(path, line, fault))
    }

    pub(super) fn import(&mut self, name: &str, span: Span) -> Result<()> {
        let opened = checked_path(name).and_then(|name| {
            let path = self.source.beside(name);
            let file = self.files()?.open(&path).map_err(|fault| self.unreadable(&path, None, fault))?;
            self.enter_file(file, &path)
        });
        let source = self.at(span, opened)?;
        self.unfinished.outer_settings.push(self.env.settings());
        let outer = mem::replace(&mut self.source, source.clone());
        let result = self.env.parse(&source).and_then(|script| self.statements(&script.statements, false));
        self.unfinished.outer_settings.pop().into_iter().for_each(|settings| self.env.apply(settings));
        self.source = outer;
        self.running.pop();
        result.map_err(|error| error.via(|| "in a file used".into(), &self.source, span))
    }

    /// Checks a file as a recipe, under the current settings. It sees no binding and leaves none.
    pub(crate) fn check_file(&mut self, name: &Path, span: Span) -> Result<Vec<Recipe>> {
        let (file, path) = self.open(name)?;
        let source = self.enter_file(file, &path)?;
        let mut env = self.env.without_values();
        let (running, calls, depth) = (self.running.clone(), self.calls, self.depth);
        let fresh = Evaluator::new(&mut env, self.host, source);
        let checked = Evaluator { running, calls, depth, is_quiet: true, ..fresh }.check();
        self.running.pop();
        checked.map_err(|error| error.via(|| "in a recipe read".into(), &self.source, span))
    }

    /// Reads a script, and adds it to those that are running.
    fn enter_file(&mut self, file: impl Read, path: &Path) -> Result<Rc<Source>> {
        let identity = self.files()?.canonical(path);
        if let Some(first) = self.running.iter().position(|running| *running == identity) {
            let files = self.running[first..].iter().chain([&identity]);
            let names: Vec<_> = files.filter_map(|file| Some(quoted(&file.file_name()?.to_string_lossy()))).collect();
            return Err(ScriptError::new(format!("a cycle of `use`: {}", names.join(" uses "))));
        }
        if self.running.len() > limits::USE_DEPTH {
            return Err(ScriptError::past_limit("`use` is nested too deeply", limits::USE_DEPTH, "files"));
        }
        let text = input::read_text(file).map_err(|fault| self.unreadable(path, fault.line(), fault))?;
        self.running.push(identity);
        Ok(Rc::new(Source::of_file(path, text)))
    }
}
