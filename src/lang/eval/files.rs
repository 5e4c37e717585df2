//! Reading and writing the host's files, and `use`.

use super::{Bounds, Checked, Environment, Evaluator, STACK_RESERVE};
use crate::input;
use crate::lang::error::{Result, ScriptError};
use crate::lang::host::{Ends, Files, Replace, appended, contents};
use crate::lang::source::{Source, Span};
use crate::lang::syntax::code::Code;
use crate::lang::{limits, memory};
use crate::text::{describe, quoted};
use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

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
                self.note(&format!("{name} holds something else, and is kept"));
            }
        }
        self.env.written.insert(path.into());
        Ok(())
    }

    /// What adding to a file depends on.
    pub(crate) fn ends_of(&self, path: &Path) -> Result<Ends> {
        let ends = match self.held(path)? {
            Some(held) => Ends::of(held),
            None => self.files()?.ends(path).map_err(|fault| self.unreadable(path, None, fault))?,
        };
        if ends.tail.contains(&0) {
            return Err(self.unreadable(path, None, "only a file in UTF-8 can be added to"));
        }
        Ok(ends)
    }

    /// Puts `text` in place of the last `cut` bytes of a file.
    pub(crate) fn append(&mut self, path: &Path, cut: usize, text: &str) -> Result<()> {
        let files = self.files()?;
        if self.checker.is_some() || self.running.contains(&files.canonical(path)) {
            let before =
                self.held(path)?.map_or_else(|| contents(files, path).unwrap_or_default(), |held| held.to_vec());
            // That writes nothing, or refuses.
            return self.write(path, &appended(&before, cut, text), Replace::Always);
        }
        let refusal = |fault| ScriptError::new(format!("cannot add to {}: {fault}", quoted(&path.to_string_lossy())));
        files.append(path, cut, text).map_err(refusal)?;
        self.env.written.insert(path.into());
        Ok(())
    }

    /// What a recipe under check would have written there.
    fn held(&self, path: &Path) -> Result<Option<&Arc<[u8]>>> {
        let Some(checker) = &self.checker else { return Ok(None) };
        Ok(checker.files.get(&self.files()?.canonical(path)))
    }

    /// As `open`, and `-` is standard input.
    pub(crate) fn open_list(&self, name: &Path) -> Result<(Box<dyn Read + Send>, PathBuf)> {
        if name != Path::new("-") {
            return self.open(name);
        }
        let name = PathBuf::from("standard input");
        Ok((self.host.input().map_err(|fault| self.unreadable(&name, None, fault))?, name))
    }

    /// Opens a file beside the script, or else in the working directory. What the script wrote is read back from there.
    fn open(&self, name: &Path) -> Result<(Box<dyn Read + Send>, PathBuf)> {
        let path = if self.env.written.contains(name) { name.into() } else { self.source().beside(name) };
        let (file, path) = match self.open_exactly(&path)? {
            Err(fault) if fault.kind() == ErrorKind::NotFound => (self.open_exactly(name)?, name.into()),
            file => (file, path),
        };
        Ok((file.map_err(|fault| self.unreadable(&path, None, fault))?, path))
    }

    fn open_exactly(&self, path: &Path) -> Result<io::Result<Box<dyn Read + Send>>> {
        let identity = self.files()?.canonical(path);
        if let Some(text) = self.held(path)? {
            return Ok(Ok(Box::new(Cursor::new(text.clone()))));
        }
        Ok(self.files()?.open(path).inspect(|_| _ = self.env.read.borrow_mut().insert(identity)))
    }

    /// The error for a failed read, which Ctrl-C can cause too.
    pub(crate) fn unreadable(&self, path: &Path, line: Option<usize>, fault: impl Display) -> ScriptError {
        self.check_cancel().err().unwrap_or_else(|| ScriptError::unreadable(path, line, fault))
    }

    /// `base` is where free registers start.
    pub(super) fn import(&mut self, name: &str, span: Span, base: usize) -> Result<()> {
        let opened = checked_path(name).and_then(|name| {
            let path = self.source().beside(name);
            let file = self.open_exactly(&path)?.map_err(|fault| self.unreadable(&path, None, fault))?;
            self.enter_file(file, &path)
        });
        let source = self.at(span, opened)?;
        let path = self.running.last().map(|path| path.to_string_lossy()).unwrap_or_default();
        let library = self.env.bindings.symbols.intern(&path);
        self.env.bindings.libraries.retain(|&(file, _), _| file != library);
        self.libraries.push(library);
        let settings = self.env.settings.clone();
        let outer = (
            mem::replace(&mut self.file, source.clone()),
            mem::replace(&mut self.is_watched, true),
            mem::replace(&mut self.base, base),
        );
        let mut code = Code::default();
        let result = self.env.parse(&source, Some(library)).and_then(|script| {
            memory::with_stack(STACK_RESERVE, || {
                script.statements.iter().try_for_each(|each| self.top_level(each, &mut code))
            })?
        });
        (self.env.settings, (self.file, self.is_watched, self.base)) = (settings, outer);
        self.libraries.pop();
        self.running.pop();
        result.map_err(|error| error.via(|| "in a file used".into(), self.source(), span))
    }

    /// Checks a file as a recipe, under the current settings. It sees no binding and leaves none.
    pub(crate) fn check_file(&mut self, name: &Path, span: Span) -> Result<Checked> {
        let (file, path) = self.open(name)?;
        let source = self.enter_file(file, &path)?;
        let Environment { settings, engine, library, bindings, read, .. } = &*self.env;
        let (settings, engine, bindings, read) = (settings.clone(), engine.clone(), bindings.emptied(), read.clone());
        let (written, made, set_aside) = Default::default();
        let mut env = Environment { settings, engine, library, bindings, written, read, made, set_aside };
        let (running, calls) = (self.running.clone(), self.calls);
        let held = self.checker.as_ref().map(|checker| checker.files.clone()).unwrap_or_default();
        let fresh = Evaluator::new(&mut env, self.host, source);
        let checked = Evaluator { running, calls, is_quiet: true, ..fresh }.check(held, Bounds::Screened);
        self.running.pop();
        checked.map_err(|error| error.via(|| "in a recipe read".into(), self.source(), span))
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
