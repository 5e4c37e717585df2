//! The faint text after the cursor: the arguments still to come, or the rest of a name.

use super::complete;
use crate::lang::{Session, Token, TokenKind, WordKind, tokens};

pub(super) struct Hint {
    shown: String,
    /// What the right arrow inserts.
    insertion: Option<String>,
}

impl rustyline::hint::Hint for Hint {
    fn display(&self) -> &str {
        &self.shown
    }

    fn completion(&self) -> Option<&str> {
        self.insertion.as_deref()
    }
}

/// The call that the cursor is in.
struct Call<'t> {
    function: &'t str,
    /// The argument that is being typed, counted from 0 and with a piped one.
    argument: usize,
}

/// Without `faint` text a hint would look typed, so it is written as a comment.
pub(super) fn after(session: &Session, typed: &str, faint: bool) -> Option<Hint> {
    let tokens: Vec<_> = tokens(typed).collect();
    let last = tokens.last().filter(|last| !matches!(last.kind, TokenKind::Comment | TokenKind::OpenString))?;
    let last_text = &typed[last.range.clone()];
    let word = (last.kind == TokenKind::Word && last.range.end == typed.len()).then(|| session.classify(last_text));
    if faint && word == Some(WordKind::Unbound) && last_text.len() > 1 {
        let (begun, words) = complete::words(session, typed.rsplit('\n').next()?);
        if let [word] = &words[..] {
            let rest = &word[begun.len()..];
            return Some(Hint { shown: rest.into(), insertion: Some(rest.into()) });
        }
    }
    let before_bracket = word == Some(WordKind::Function);
    let Call { function, argument } = if before_bracket { call_of(typed, &tokens) } else { open_call(typed, &tokens) }?;
    let parameters = session.parameters(function)?;
    let from = |first: usize| parameters.get(first..).unwrap_or_default().join(", ");
    let shown = match last_text {
        "\n" => return None,
        _ if !faint => format!("  # {function}({})", from(0)),
        _ if before_bracket && from(argument).is_empty() => return None,
        _ if before_bracket => format!("({})", from(argument)),
        "," if !typed.ends_with(' ') => format!(" {})", from(argument)),
        "," | "(" => format!("{})", from(argument)),
        _ if from(argument + 1).is_empty() => ")".into(),
        _ => format!(", {})", from(argument + 1)),
    };
    Some(Hint { shown, insertion: None })
}

/// Whether the argument that starts after `typed` is a colour.
pub(super) fn wants_colour(session: &Session, typed: &str) -> bool {
    let call = open_call(typed, &tokens(typed).collect::<Vec<_>>()).filter(|_| typed.trim_end().ends_with([',', '(']));
    let parameter = call.and_then(|call| session.parameters(call.function)?.into_iter().nth(call.argument));
    parameter.is_some_and(|name| name.starts_with("colour") || name.starts_with("color"))
}

/// The call that a bracket after `tokens` would open.
fn call_of<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
    let (name, before) = tokens.split_last().filter(|(name, _)| name.kind == TokenKind::Word)?;
    let piped = before.last().is_some_and(|token| &typed[token.range.clone()] == "|>");
    Some(Call { function: &typed[name.range.clone()], argument: piped.into() })
}

/// The call whose bracket is the innermost open one.
fn open_call<'t>(typed: &'t str, tokens: &[Token]) -> Option<Call<'t>> {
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
