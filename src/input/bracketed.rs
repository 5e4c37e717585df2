//! Values in brackets: JSON, and the lists, pairs and sets that a script writes. Each item stays a slice of the text,
//! which keeps its line.

use super::lines::InputError;
use super::rate::rate_length;
use crate::text::trimmed;
use indexmap::IndexMap;
use serde_json::value::RawValue;
use serde_json::{Deserializer, Value, from_str};

pub(super) enum Bracketed<'a> {
    Object(Vec<String>, Vec<&'a str>),
    Array(Vec<&'a str>),
    /// `[SS--, -S--]`, `(SS--, --SS)` or `set_of([SS--])`.
    Written(Vec<&'a str>),
}

impl<'a> Bracketed<'a> {
    /// `None` unless the whole of `text` is one such value.
    pub(super) fn read(text: &'a str) -> Option<Self> {
        if text.starts_with('{') {
            let fields: IndexMap<String, &RawValue> = from_str(text).ok()?;
            let (keys, items) = fields.into_iter().map(|(key, item)| (key, item.get())).unzip();
            return Some(Self::Object(keys, items));
        } else if text.starts_with('[')
            && let Ok(items) = from_str::<Vec<&RawValue>>(text)
        {
            return Some(Self::Array(items.into_iter().map(RawValue::get).collect()));
        }
        let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
        written_items([("[", ']'), ("(", ')'), ("set_of(", ')')].into_iter().find_map(inside)?).map(Self::Written)
    }
}

/// What stands between the outermost commas, if the brackets and quotes match.
fn written_items(text: &str) -> Option<Vec<&str>> {
    let (mut depth, mut quoted, mut escaped) = (0, false, false);
    let (mut passed, mut rate_end) = (0, 0);
    let items = text.split(|letter: char| {
        passed += letter.len_utf8();
        match letter {
            _ if std::mem::take(&mut escaped) || depth < 0 => {}
            '\\' => escaped = quoted,
            '"' => quoted = !quoted,
            '@' => rate_end = passed + rate_length(&text[passed..], usize::MAX),
            '[' | '(' if !quoted => depth += 1,
            ']' | ')' if !quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !quoted && passed > rate_end
    });
    let items = items.map(trimmed).filter(|item| !item.is_empty()).collect();
    (depth == 0 && !quoted).then_some(items)
}

/// An item as a cell of a table.
pub(super) fn cell(item: &str) -> String {
    match from_str(item) {
        Ok(Value::String(text)) => text,
        Ok(Value::Null) => String::new(),
        // The same text, however the file is indented.
        Ok(nested @ (Value::Array(_) | Value::Object(_))) => nested.to_string(),
        _ => item.into(),
    }
}

/// Whether `line` starts a JSON value that goes on after it.
pub(super) fn opens_json(line: &str) -> bool {
    line.starts_with(['[', '{']) && from_str::<&RawValue>(line).is_err_and(|error| error.is_eof())
}

/// What is wrong with a line that starts as only JSON does.
pub(super) fn json_fault(line: &str) -> Option<InputError> {
    let has_key = line.trim_start_matches(['[', ' ']).strip_prefix('{')?.trim_start().starts_with('"');
    json_values(line, 1).find_map(Result::err).filter(|_| has_key)
}

/// The JSON values of a text that starts on `line`, one after another.
pub(super) fn json_values(text: &str, line: usize) -> impl Iterator<Item = Result<&str, InputError>> {
    let fault = move |error: serde_json::Error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let line = line - 1 + error.line().clamp(1, text.lines().count());
        InputError::Json { line, fault: error.to_string().replace(&place, "") }
    };
    Deserializer::from_str(text).into_iter().map(move |value| value.map(RawValue::get).map_err(fault))
}
