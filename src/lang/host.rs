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

    /// Called as a job starts. The result sees the job before each step, and is dropped as it ends.
    fn watch(&mut self) -> Box<dyn Fn(&Job)> {
        Box::new(|_| ())
    }

    /// The files that a script may use, if any.
    fn files(&self) -> Option<&dyn Files> {
        None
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
