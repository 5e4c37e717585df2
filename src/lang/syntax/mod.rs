//! From a script's text to its tree.

mod diagnosis;
mod parser;
mod tokens;
pub(super) mod tree;

pub(super) use parser::{parse, parse_definition};
pub(crate) use tokens::{Token, TokenKind, is_incomplete, tokens};

use grammar::{Grammar, Rule};

/// The words of the grammar's `keyword` rule. A test keeps the two alike.
pub(crate) const KEYWORDS: [&str; 15] = [
    "and", "assert", "break", "continue", "else", "fn", "for", "if", "in", "not", "or", "return", "set", "use", "while",
];

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/shapesh.pest"]
    pub(super) struct Grammar;
}
