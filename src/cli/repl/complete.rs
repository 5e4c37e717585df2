//! What Tab offers.

use super::commands::{self, Command};
use rustyline::completion::{FilenameCompleter, Pair};
use shapesh::lang::{SETTINGS, Session, TOPICS, TokenKind, tokens};
use shapesh::physics::Op;
use shapesh::shape::SCENARIOS;

/// Where the text to replace starts in `typed`, and what may replace it.
pub fn candidates(session: &Session, typed: &str) -> rustyline::Result<(usize, Vec<Pair>)> {
    let pair = |text: String| Pair { display: text.clone(), replacement: text };
    let line = typed.rsplit('\n').next().unwrap_or(typed);
    if line.trim().is_empty() {
        // A tab here indents, as in a script that is pasted key by key.
        return Ok((typed.len(), vec![pair("    ".into())]));
    }
    if wants_path(session, line) {
        let (start, mut paths) = FilenameCompleter::new().complete_path(line, line.len())?;
        paths.retain(|path| !path.replacement.contains(char::is_control));
        return Ok((typed.len() - line.len() + start, paths));
    }
    let (begun, words) = words(session, line);
    Ok((typed.len() - begun.len(), words.into_iter().map(pair).collect()))
}

fn wants_path(session: &Session, line: &str) -> bool {
    let saving = matches!(Command::parse(line, session), Some(Command::Save { .. }));
    (saving && line.trim_start().contains(' ')) || last_token(line) == Some(TokenKind::OpenString)
}

fn last_token(line: &str) -> Option<TokenKind> {
    tokens(line).last().map(|token| token.kind)
}

/// The word that `line` ends in, and the words that start with it and could stand there.
pub fn words<'l>(session: &Session, line: &'l str) -> (&'l str, Vec<String>) {
    let before = line.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let begun = &line[before.len()..];
    let statement: Vec<_> = before.rsplit(';').next().unwrap_or(before).split_whitespace().collect();
    let owned = |words: &[&str]| words.iter().map(ToString::to_string).collect();
    let names_and = |more: Vec<&str>| session.names().into_iter().chain(more.into_iter().map(String::from)).collect();
    let mut words: Vec<String> = match statement[..] {
        _ if last_token(line) == Some(TokenKind::Comment) || wants_path(session, line) => Vec::new(),
        ["set"] => owned(&SETTINGS),
        ["set", "scenario"] => owned(&SCENARIOS.map(|(name, _)| name)),
        ["set", "ops", ..] => owned(&Op::ALL.map(Op::name)),
        // The letters after a dash or a colon are the end of a code.
        _ if before.ends_with(['-', ':']) => Vec::new(),
        [] => names_and(commands::names().collect()),
        ["help"] => names_and(commands::names().chain(TOPICS.iter().map(|topic| topic.names[0])).collect()),
        _ => session.names(),
    };
    words.retain(|word| word.starts_with(begun));
    words.sort();
    words.dedup();
    (begun, words)
}
