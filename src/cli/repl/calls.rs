//! Finds the call that the cursor is in, from a line that is still being typed.

use crate::lang::{Session, Token, TokenKind, tokens};

pub(super) struct Call<'t> {
    pub function: &'t str,
    /// The argument that is being typed, counted from 0 and with a piped one.
    pub argument: usize,
}

/// Whether the argument that starts after `typed` is a colour.
pub(super) fn wants_colour(session: &Session, typed: &str) -> bool {
    let call = open_call(typed, &tokens(typed).collect::<Vec<_>>()).filter(|_| typed.trim_end().ends_with([',', '(']));
    let parameter = call.and_then(|call| session.parameters(call.function)?.into_iter().nth(call.argument));
    parameter.is_some_and(|name| name.starts_with("colour") || name.starts_with("color"))
}

/// The call that a bracket after `tokens` would open.
pub(super) fn call_of<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
    let (name, before) = tokens.split_last().filter(|(name, _)| name.kind == TokenKind::Word)?;
    let piped = before.last().is_some_and(|token| &typed[token.range.clone()] == "|>");
    Some(Call { function: &typed[name.range.clone()], argument: piped.into() })
}

/// The call whose bracket is the innermost open one.
pub(super) fn open_call<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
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
