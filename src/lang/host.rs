//! All that a script has of the outside world: somewhere to show values, files, and room to run in.

use super::limits;
use super::snapshot::Snapshot;
use super::value::Value;
use crate::engine::Job;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The program that runs a script.
pub(crate) trait Host {
    /// A value to show on lines of its own. `name` is given for a binding, which only the REPL shows.
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()>;

    /// A remark that is neither a result nor a fault, for standard error.
    fn note(&mut self, _text: &str) {}

    /// Called with the result of each `actual -> expected` that holds.
    fn held(&mut self, _result: &Value) {}

    /// Called as a job starts. The result sees the job before each step, and is dropped as it ends.
    fn watch(&mut self) -> Box<dyn Fn(&Job)> {
        Box::new(|_| ())
    }

    /// The files that a script may use, if any.
    fn files(&self) -> Option<&dyn Files> {
        None
    }

    /// What `read_shapes("-")` reads.
    fn input(&self) -> io::Result<Box<dyn Read + Send>> {
        Err(io::Error::other("there is none here"))
    }

    fn capacity(&self) -> Capacity {
        Capacity::default()
    }

    /// Present where a running script cannot be asked to stop, but only be killed.
    fn checkpoints(&self) -> Option<&dyn Checkpoints> {
        None
    }
}

/// Takes, while a script runs, what an interruption at that moment would leave.
pub(crate) trait Checkpoints {
    /// False if the host has no time for one now. `best` is the name that holds a running search's best so far.
    fn offer(&self, snapshot: &dyn Fn() -> Snapshot, best: Option<&str>) -> bool;
}

/// Files by their paths, on a disk or anywhere else.
pub(crate) trait Files {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    /// The one name that all paths to a file share, or else `path`.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// Writes a whole file. One that may not be replaced gives `AlreadyExists`.
    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()>;

    /// Those of a file that is not there are empty.
    fn ends(&self, path: &Path) -> io::Result<Ends> {
        contents(self, path).map(|bytes| Ends::of(&bytes))
    }

    /// Puts `text` in place of the last `cut` bytes of a file, which it makes if need be.
    fn append(&self, path: &Path, cut: usize, text: &str) -> io::Result<()> {
        self.write(path, &appended(&contents(self, path)?, cut, text), Replace::Always)
    }
}

pub(super) fn contents(files: &(impl Files + ?Sized), path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match files.open(path).and_then(|mut file| file.read_to_end(&mut bytes)) {
        Err(fault) if fault.kind() != io::ErrorKind::NotFound => Err(fault),
        _ => Ok(bytes),
    }
}

pub(super) fn appended(bytes: &[u8], cut: usize, text: &str) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().saturating_sub(cut)]).into_owned() + text
}

/// The first line and the last bytes of a file: all that adding to it depends on.
#[derive(Default)]
pub(crate) struct Ends {
    pub head: Vec<u8>,
    pub tail: Vec<u8>,
}

impl Ends {
    pub(super) const TAIL: usize = 256;

    pub(super) fn of(bytes: &[u8]) -> Self {
        let head = bytes.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
        Self { head: head.into(), tail: bytes[bytes.len().saturating_sub(Self::TAIL)..].into() }
    }

    /// `lines`, after a line break if the file lacks its last.
    pub(super) fn after_line(&self, lines: String) -> String {
        if self.tail.last().is_none_or(|&last| last == b'\n') || lines.is_empty() {
            lines
        } else {
            format!("\n{lines}")
        }
    }
}

/// Which file a write may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replace {
    Never,
    /// An empty file, or one that is named `.svg` however it is reached.
    Svg,
    Always,
}

/// How much a host can bear, where that is less than the language's own limits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capacity {
    /// Calls within calls. A browser's stack cannot grow, and holds a few hundred.
    pub calls: usize,
    /// Values may take half of this, and the stack may grow by the other half.
    pub memory_bytes: usize,
}

impl Default for Capacity {
    fn default() -> Self {
        Self { calls: limits::CALL_DEPTH, memory_bytes: usize::MAX }
    }
}
