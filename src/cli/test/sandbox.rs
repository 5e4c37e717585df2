//! The host of a script under test. It keeps what the script prints and writes, so a test changes no file.

use crate::cli::Context;
use crate::cli::console::Format;
use crate::cli::script::Screen;
use crate::lang::{Capacity, Disk, Files, Host, Replace, Value};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};

/// No guide shows more, so a loop that prints without end stops here.
pub(super) const LONGEST_OUTPUT: usize = 16 << 20;

/// The disk, under the files that have been written.
pub(super) struct Sandbox {
    folder: PathBuf,
    written: RefCell<FxHashMap<PathBuf, String>>,
}

impl Sandbox {
    /// A relative path leads into `folder`, or failing that into the working directory.
    pub(super) fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), written: RefCell::default() }
    }

    fn key(&self, path: &Path) -> PathBuf {
        std::path::absolute(self.folder.join(path)).unwrap_or_else(|_| path.into())
    }

    fn on_disk(&self, path: &Path) -> PathBuf {
        Some(self.folder.join(path)).filter(|beside| beside.exists()).unwrap_or_else(|| path.into())
    }
}

impl Files for Sandbox {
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

pub(super) struct Recorder<'a> {
    screen: Screen<'a>,
    sandbox: &'a Sandbox,
    /// Without one, nothing is kept.
    format: Option<Format>,
    pub printed: String,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(context: &'a Context, sandbox: &'a Sandbox, format: Option<Format>) -> Self {
        Self { screen: Screen::new(context), sandbox, format, printed: String::new() }
    }
}

impl Host for Recorder<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        if let Some(format) = self.format {
            self.printed += &self.screen.text(crate::cli::console::Console::of_page(format), name, value);
        }
        match self.printed.len() {
            ..=LONGEST_OUTPUT => Ok(()),
            _ => Err(io::Error::other(format!("an example may print {} MiB", LONGEST_OUTPUT >> 20))),
        }
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self.sandbox)
    }

    fn capacity(&self) -> Capacity {
        self.screen.capacity()
    }
}
