//! Where a script's output goes.

use super::Value;
use crate::solve::Progress;
use std::io;

/// Receives what a script shows, as it happens.
pub trait Host {
    /// A value to show on lines of its own. `name` is given for a binding, which only the REPL shows.
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()>;

    /// A remark that is neither a result nor a fault, for standard error.
    fn note(&mut self, _text: &str) {}

    /// Called as a search starts. It reports its bounds to the result, from any thread, and drops that as it ends.
    fn watch(&mut self) -> Box<dyn Fn(Progress) + Sync + '_> {
        Box::new(|_| ())
    }

    /// Whether `use`, `read_shapes` and `svg` may touch files.
    fn allows_files(&self) -> bool {
        true
    }
}

/// A host that writes the plain text of each value.
pub struct Plain<W>(pub W);

impl<W: io::Write> Host for Plain<W> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        match name {
            Some(name) => writeln!(self.0, "{name} = {value}"),
            None => writeln!(self.0, "{value}"),
        }
    }
}
