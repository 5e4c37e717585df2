//! The host of a script under test. It keeps what the script prints and writes, so a test changes no file.

use crate::cli::console::{Console, Format};
use crate::cli::context::Context;
use crate::cli::script::Screen;
use crate::lang::{Bounds, Capacity, Disk, Files, Host, Mode, Replace, ScriptError, Session, Source, Value};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// No guide shows more, so a loop that prints without end stops here.
pub(super) const LONGEST_OUTPUT: usize = 16 << 20;

pub(super) struct Sandbox<'a> {
    context: &'a Context,
    folder: &'a Path,
    /// The files that scripts have written, which hide those on the disk.
    written: RefCell<FxHashMap<PathBuf, String>>,
    format: Option<Format>,
    /// What the last script printed.
    pub printed: String,
}

impl<'a> Sandbox<'a> {
    /// A relative path leads into `folder`, or failing that into the working directory.
    pub(super) fn new(context: &'a Context, folder: &'a Path) -> Self {
        Self { context, folder, written: RefCell::default(), format: None, printed: String::new() }
    }

    /// A script that names a goal is a recipe, and must also pass its check. Without a `format`, no output is kept.
    pub(super) fn run(
        &mut self,
        session: &mut Session,
        source: Source,
        format: Option<Format>,
    ) -> Result<(), ScriptError> {
        (self.format, self.printed) = (format, String::new());
        if source.names_goal() {
            session.check(source, Bounds::Screened, self).map(drop)
        } else {
            session.run(source, Mode::Script, self)
        }
    }

    fn key(&self, path: &Path) -> PathBuf {
        std::path::absolute(self.folder.join(path)).unwrap_or_else(|_| path.into())
    }

    fn on_disk(&self, path: &Path) -> PathBuf {
        Some(self.folder.join(path)).filter(|beside| beside.exists()).unwrap_or_else(|| path.into())
    }
}

impl Files for Sandbox<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        match self.written.borrow().get(&self.key(path)) {
            Some(text) => Ok(Box::new(Cursor::new(text.clone()))),
            None => Disk.open(&self.on_disk(path)),
        }
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        Disk.canonical(&self.on_disk(path))
    }

    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        Disk::check_name(path, replace)?;
        let mut written = self.written.borrow_mut();
        if replace == Replace::Never && written.contains_key(&self.key(path)) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
        }
        written.insert(self.key(path), text.into());
        Ok(())
    }
}

impl Host for Sandbox<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        if let Some(format) = self.format {
            self.printed += &Screen::new(self.context).text(Console::for_guide(format), name, value);
        }
        match self.printed.len() {
            ..=LONGEST_OUTPUT => Ok(()),
            _ => Err(io::Error::other(format!("an example may print {} MiB", LONGEST_OUTPUT >> 20))),
        }
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }

    fn capacity(&self) -> Capacity {
        Screen::new(self.context).capacity()
    }
}
