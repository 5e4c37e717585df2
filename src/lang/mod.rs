//! The language: from a script's text to its values.

mod builtins;
mod error;
mod eval;
mod help;
mod host;
mod journal;
pub mod limits;
mod session;
mod settings;
mod source;
mod suggest;
mod syntax;
mod value;

pub use builtins::{Builtin, builtins};
pub use error::{Cause, ScriptError};
pub use help::{TOPICS, reference};
pub use host::{Host, Plain};
pub use session::{Mode, Session, WordKind};
pub use settings::{SETTINGS, parse_from, parse_ops, parse_scenario, parse_time};
pub use source::Source;
pub use suggest::closest;
pub use syntax::{KEYWORDS, Token, TokenKind, check_syntax, is_incomplete, tokens};
pub use value::{Function, Judged, List, Made, Solved, Text, Traced, Value};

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
pub fn run_script(script: &str, output: impl std::io::Write) -> Result<(), ScriptError> {
    let mut session = Session::new(Default::default(), Default::default(), Default::default());
    session.run(Source::new("<script>", script), Mode::Script, &mut Plain(output))
}
