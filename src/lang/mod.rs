//! The language: from a script's text to its values.

#![expect(dead_code, reason = "the evaluator is not here yet")]

mod builtins;
mod error;
mod host;
pub mod limits;
mod session;
mod settings;
mod source;
mod suggest;
mod tokens;
mod value;

pub use builtins::{Builtin, builtins};
pub use error::{Cause, ScriptError};
pub use host::{Host, Plain};
pub use session::{Mode, Session, WordKind};
pub use settings::{SETTINGS, parse_from, parse_ops, parse_scenario, parse_time};
pub use source::Source;
pub use suggest::closest;
pub use tokens::{Token, TokenKind, is_incomplete, tokens};
pub use value::{Judged, List, Made, Solved, Value};

use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/shapesh.pest"]
    pub struct Grammar;
}
