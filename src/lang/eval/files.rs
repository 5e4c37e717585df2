//! Reading and writing the host's files, and `use`.

use super::Evaluator;
use crate::input;
use crate::lang::error::{Result, ScriptError};
use crate::lang::host::{Files, Replace};
use crate::lang::limits;
use crate::lang::source::{Source, Span};
use crate::recipe::Recipe;
use crate::text::{describe, quoted};
use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind, Read};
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
        let (name, identity) = (quoted(&path.to_string_lossy()), self.files()?.canonical(path));
        if let Some(checker) = &mut self.checker {
            if checker.hold(identity, text) {
                self.host
                    .note(&format!("a recipe writes nothing while it is checked or read, so {name} is not written"));
            }
            self.env.written.insert(path.into());
            return Ok(());
        }
        // A script that says `true` may replace what it has read, as when it improves a recipe.
        let is_input = replace == Replace::Svg && self.env.read.borrow().contains(&identity);
        if is_input || (replace == Replace::Always && self.running.contains(&identity)) {
            return Err(ScriptError::new(format!("cannot write {name}: it is an input of this script"))
                .help("choose another name".to_owned()));
        }
        if let Err(fault) = self.files()?.write(path, text, replace) {
            let exists = replace == Replace::Never && fault.kind() == ErrorKind::AlreadyExists;
            if !(exists && self.env.settings.keeps_existing) {
                return Err(ScriptError::new(format!("cannot write {name}: {fault}"))
                    .help(exists.then(|| "to replace it, add a third argument: true".to_owned())));
            }
            let held = self.files()?.open(path).ok().and_then(|file| input::read_text(file).ok());
            if held.as_deref() != Some(text) {
                self.host.note(&format!("{name} holds something else, and is kept"));
            }
        }
        self.env.written.insert(path.into());
        Ok(())
    }

    /// Opens a file beside the script, or else in the working directory. What the script wrote is read back from there.
    pub(crate) fn open(&self, name: &Path) -> Result<(Box<dyn Read + Send>, PathBuf)> {
        let path = if self.env.written.contains(name) { name.into() } else { self.source.beside(name) };
        let (file, path) = match self.open_exactly(&path)? {
            Err(fault) if fault.kind() == ErrorKind::NotFound => (self.open_exactly(name)?, name.into()),
            file => (file, path),
        };
        Ok((file.map_err(|fault| self.unreadable(&path, None, fault))?, path))
    }

    fn open_exactly(&self, path: &Path) -> Result<io::Result<Box<dyn Read + Send>>> {
        let identity = self.files()?.canonical(path);
        if let Some(text) = self.checker.as_ref().and_then(|checker| checker.files.get(&identity)) {
            return Ok(Ok(Box::new(Cursor::new(text.clone()))));
        }
        Ok(self.files()?.open(path).inspect(|_| _ = self.env.read.borrow_mut().insert(identity)))
    }

    /// The error for a failed read, which Ctrl-C can cause too.
    pub(crate) fn unreadable(&self, path: &Path, line: Option<usize>, fault: impl Display) -> ScriptError {
        self.check_cancel().err().unwrap_or_else(|| ScriptError::unreadable(path, line, fault))
    }

    pub(super) fn import(&mut self, name: &str, span: Span) -> Result<()> {
        let opened = checked_path(name).and_then(|name| {
            let path = self.source.beside(name);
            let file = self.open_exactly(&path)?.map_err(|fault| self.unreadable(&path, None, fault))?;
            self.enter_file(file, &path)
        });
        let source = self.at(span, opened)?;
        let settings = self.env.settings.clone();
        let outer = mem::replace(&mut self.source, source.clone());
        let result = self.env.parse(&source).and_then(|script| self.statements(&script.statements, false));
        self.env.settings = settings;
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
        let held = self.checker.as_ref().map(|checker| checker.files.clone()).unwrap_or_default();
        let fresh = Evaluator::new(&mut env, self.host, source);
        let checked = Evaluator { running, calls, depth, is_quiet: true, ..fresh }.check(held);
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
