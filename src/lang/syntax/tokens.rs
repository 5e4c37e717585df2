//! Splits any text into tokens, however broken it is.

use super::{Grammar, Rule};
use crate::lang::limits;
use pest::Parser;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Comment,
    Keyword,
    /// A name, a shape or a number. `Session::classify` tells which.
    Word,
    String,
    /// A string that its line does not close.
    OpenString,
    Opener,
    Closer,
    Operator,
    /// A comma, a semicolon or a line break.
    Punctuation,
    /// A character that has no place in the language.
    Stray,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// In bytes. Only spaces lie between tokens.
    pub range: Range<usize>,
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut offset = 0;
    let batches = std::iter::from_fn(move || {
        let batch = Grammar::parse(Rule::tokens, &text[offset..]).ok()?.next()?;
        let base = offset;
        offset += batch.as_span().end();
        Some(batch.into_inner().map(move |pair| {
            let span = pair.as_span();
            Token { kind: kind_of(pair.as_rule()), range: base + span.start()..base + span.end() }
        }))
    });
    batches.flatten()
}

fn kind_of(rule: Rule) -> TokenKind {
    match rule {
        Rule::remark => TokenKind::Comment,
        Rule::keyword => TokenKind::Keyword,
        Rule::word => TokenKind::Word,
        Rule::string | Rule::format => TokenKind::String,
        Rule::open_string => TokenKind::OpenString,
        Rule::opener => TokenKind::Opener,
        Rule::closer => TokenKind::Closer,
        Rule::operator => TokenKind::Operator,
        Rule::punctuation => TokenKind::Punctuation,
        _ => TokenKind::Stray,
    }
}

pub(super) fn closer_of(opener: &str) -> &'static str {
    match opener {
        "(" => ")",
        "[" => "]",
        _ => "}",
    }
}

/// Whether more lines could complete the text: a bracket is open, or it ends in an operator.
pub(crate) fn is_incomplete(text: &str) -> bool {
    let mut wanted = Vec::new();
    let mut dangling = false;
    for Token { kind, range } in tokens(text) {
        let token = &text[range];
        match kind {
            TokenKind::Opener if wanted.len() < limits::NESTING => wanted.push(closer_of(token)),
            TokenKind::Closer if wanted.pop() == Some(token) => {}
            TokenKind::Opener | TokenKind::Closer | TokenKind::OpenString => return false,
            TokenKind::Comment => continue,
            _ => {}
        }
        // A blank line ends the wait for an operand, so a slip cannot trap the user.
        dangling = kind == TokenKind::Operator || matches!(token, "and" | "or");
    }
    let asks_for_help = text.trim_start().starts_with("help ");
    !asks_for_help && (dangling || !wanted.is_empty())
}
