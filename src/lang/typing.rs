//! A line that is still being typed: the call that the cursor is in, and the words that could come next.

use super::builtins::topics;
use super::eval::{setting_choices, setting_names};
use super::session::Session;
use super::syntax::{Token, TokenKind, tokens};
use super::value::Value;
use crate::shape::Colour;
use crate::text::strings;

pub(crate) struct Call<'t> {
    pub function: &'t str,
    /// The argument that is being typed, counted from 0 and with a piped one.
    pub argument: usize,
}

/// Whether the argument that starts after `typed` is a colour.
fn wants_colour(session: &Session, typed: &str) -> bool {
    let call = open_call(typed, &tokens(typed).collect::<Vec<_>>()).filter(|_| typed.trim_end().ends_with([',', '(']));
    let parameter = call.and_then(|call| session.parameters(call.function)?.into_iter().nth(call.argument));
    parameter.is_some_and(|name| name.starts_with("colour") || name.starts_with("color"))
}

/// The call that a bracket after `tokens` would open.
pub(crate) fn call_of<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
    let (name, before) = tokens.split_last().filter(|(name, _)| name.kind == TokenKind::Word)?;
    let piped = before.last().is_some_and(|token| &typed[token.range.clone()] == "|>");
    Some(Call { function: &typed[name.range.clone()], argument: piped.into() })
}

/// The call whose bracket is the innermost open one.
pub(crate) fn open_call<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
    let mut open: Vec<Option<Call>> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token.kind, &typed[token.range.clone()], open.last_mut()) {
            (TokenKind::Opener, "(", _) => open.push(call_of(typed, &tokens[..index])),
            (TokenKind::Opener, ..) => open.push(None),
            (TokenKind::Closer, ..) => drop(open.pop()),
            (_, ",", Some(Some(call))) => call.argument += 1,
            _ => {}
        }
    }
    open.pop()?
}

/// The word that `line` ends in, and the words that start with it and could stand there.
///
/// `commands` are those that the shell has besides the language.
pub(crate) fn completions<'l>(session: &Session, line: &'l str, commands: &[&str]) -> (&'l str, Vec<String>) {
    let before = line.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let begun = &line[before.len()..];
    let statement: Vec<_> = before.rsplit(';').next().unwrap_or(before).split_whitespace().collect();
    let is_in_text =
        tokens(line).last().is_some_and(|token| matches!(token.kind, TokenKind::Comment | TokenKind::OpenString));
    let names_and = |more: Vec<&str>| session.names().into_iter().chain(more.into_iter().map(String::from)).collect();
    let mut words: Vec<String> = match statement[..] {
        _ if is_in_text => Vec::new(),
        ["set"] => strings(setting_names()),
        ["set", name] | ["set", name @ ("ops" | "without"), ..] if !setting_choices(name).is_empty() => {
            strings(setting_choices(name))
        }
        // The letters after a dash or a colon are the end of a code.
        _ if before.ends_with(['-', ':']) => Vec::new(),
        _ if wants_colour(session, before) => colours(session),
        [] => names_and(commands.to_vec()),
        ["help"] => names_and(commands.iter().copied().chain(topics().map(|topic| topic.names[0])).collect()),
        _ => session.names(),
    };
    words.retain(|word| word.starts_with(begun));
    words.sort();
    words.dedup();
    (begun, words)
}

/// The colours, and the user's names for colours.
fn colours(session: &Session) -> Vec<String> {
    let bound = session.bindings().into_iter().filter(|(_, value)| matches!(value, Value::Colour(_)));
    Colour::paints().map(|colour| colour.to_string()).chain(bound.map(|(name, _)| name.to_string())).collect()
}
