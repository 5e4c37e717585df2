//! From a script's text to its tree, and from there to instructions.

pub(super) mod code;
mod compile;
mod diagnosis;
mod parser;
mod symbols;
mod tokens;
pub(super) mod tree;

pub(super) use compile::compile_statement;
pub(super) use parser::{Context, integer_of, truth_of};
pub(super) use symbols::{Symbol, Symbols};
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
