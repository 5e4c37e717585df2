//! The faint text after the cursor: the arguments still to come, or the rest of a name.

use super::complete;
use crate::lang::{Call, Session, TokenKind, WordKind, call_of, open_call, tokens};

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
