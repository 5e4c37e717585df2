//! The language: from a script's text to its values.
//!
//! Imports run one way: `shared`, `text`, `syntax`, `value`, `bindings`, `snapshot`, `host`, `eval`,
//! `builtins`, `session`, `typing`, `commands`, `save`.

mod bindings;
mod builtins;
pub(crate) mod commands;
mod disk;
mod error;
mod eval;
mod host;
mod journal;
mod limits;
mod memory;
mod save;
mod session;
mod shared;
mod snapshot;
mod source;
mod syntax;
mod text;
mod typing;
mod value;

#[cfg(any(test, feature = "xtask"))]
pub(crate) use builtins::reference;
pub(crate) use disk::{Disk, has_extension};
pub(crate) use error::Cause;
pub use error::ScriptError;
pub(crate) use eval::{Bounds, Checked, Stated, is_header};
pub(crate) use host::{Capacity, Checkpoints, Ends, Files, Host, Replace};
pub(crate) use session::{Mode, Session, WordKind};
pub(crate) use snapshot::{ScriptSettings, Snapshot};
pub(crate) use source::Source;
pub(crate) use syntax::{Token, TokenKind, is_incomplete, tokens};
pub(crate) use typing::{Call, call_of, completions, open_call};
pub(crate) use value::{Data, Value};

use std::io;

/// Runs a script on the default board, and writes the plain text of each value that it shows to `output`.
///
/// What was written before an error stays written. The script can read files, and write SVG files,
/// relative to the working directory.
///
/// ```
/// let mut output = Vec::new();
/// shapesh::run_script("tower = stack(SSSS, SSSS); destroy_half(tower)", &mut output)?;
/// assert_eq!(output, b"SS--:SS--\n");
///
/// let error = shapesh::run_script("rotate(SS--) -> SS--", std::io::sink()).unwrap_err();
/// assert_eq!(error.message(), "the result is -SS-, not SS--");
/// assert_eq!(error.position(), Some((1, 17)));
/// # Ok::<(), shapesh::ScriptError>(())
/// ```
pub fn run_script(script: &str, output: impl io::Write) -> Result<(), ScriptError> {
    let mut session = Session::default();
    session.run(Source::new("<script>", script), Mode::Script, &mut Plain(output))
}

/// A host that writes the plain text of each value.
struct Plain<W>(W);

impl<W: io::Write> Host for Plain<W> {
    fn value(&mut self, _: Option<&str>, value: &Value) -> io::Result<()> {
        writeln!(self.0, "{value}")
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(&Disk)
    }
}

#[cfg(test)]
mod tests;
