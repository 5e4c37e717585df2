//! From a script's text to its tree.

mod complaint;
mod parser;
mod tokens;
pub(super) mod tree;

pub(super) use parser::parse;
pub use tokens::{Token, TokenKind, is_incomplete, tokens};

use super::{ScriptError, Source};
use grammar::{Grammar, Rule};

/// The words of the grammar's `keyword` rule. A test keeps the two alike.
pub const KEYWORDS: [&str; 15] = [
    "and", "assert", "break", "continue", "else", "fn", "for", "if", "in", "not", "or", "return", "set", "use", "while",
];

/// Parses a script without running it.
pub fn check_syntax(source: Source) -> Result<(), ScriptError> {
    parse(&source.into(), &Default::default()).map(drop)
}

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/shapesh.pest"]
    pub struct Grammar;
}
