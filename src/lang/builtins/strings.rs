//! Strings.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::text::{Draft, Text, find};
use crate::lang::value::{List, Value};
use std::num::IntErrorKind;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "str",
        parameters: &[Required("value")],
        help: "The plain text of a value, as a string.",
        example: "str(rotate(S---)) + \"!\" -> \"-S--!\"",
        run: |call| std::mem::take(call.value_mut(0)).into_string(),
    },
    Builtin {
        name: "int",
        parameters: &[Required("text")],
        help: "The integer that a string spells. Spaces round it are ignored. A fraction is rounded down.",
        example: "int(\"12\") + 1 -> 13",
        run: |call| call.read(0, int).map(Value::Integer),
    },
    Builtin {
        name: "split",
        parameters: &[Required("text"), Optional("separator")],
        help: "The parts of a string between its separators, as a list. Without a separator it gives the words, and \
               with an empty one the characters.",
        example: "split(\"a,b,\", \",\") -> [\"a\", \"b\", \"\"]\nsplit(\" a  b\") -> [\"a\", \"b\"]",
        run: split,
    },
    Builtin {
        name: "join",
        parameters: &[Required("sequence"), Optional("separator")],
        help: "The plain text of the items, as one string with the separator between them.",
        example: "join([SS--, 2, \"a\"], \"+\") -> \"SS--+2+a\"",
        run: join,
    },
    Builtin {
        name: "replace",
        parameters: &[Required("text"), Required("old"), Required("new")],
        help: "The string with each `old` in it replaced by `new`.",
        example: "replace(\"SS--:SS--\", \"S\", \"c\") -> cc--:cc--",
        run: replace,
    },
    Builtin {
        name: "starts_with",
        parameters: &[Required("text"), Required("start")],
        help: "Whether a string starts with another.",
        example: "assert starts_with(solve(SS--)[0], \"destroy_half\")",
        run: |call| Ok(call.string(0)?.read().starts_with(&**call.string(1)?.read()).into()),
    },
    Builtin {
        name: "ends_with",
        parameters: &[Required("text"), Required("end")],
        help: "Whether a string ends with another.",
        example: "assert ends_with(\"goals.csv\", \".csv\")",
        run: |call| Ok(call.string(0)?.read().ends_with(&**call.string(1)?.read()).into()),
    },
];

fn int(value: &Value) -> Result<i64> {
    let text = match value {
        Value::String(text) => text.read(),
        Value::Fraction(fraction) => return Ok(fraction.floor() as i64),
        _ => return value.integer(),
    };
    // As in a script, `_` may group the digits.
    let digits = if text.trim().trim_start_matches(['-', '+']).starts_with('_') { "" } else { text.trim() };
    digits.parse().or_else(|_| digits.replace('_', "").parse::<i64>()).map_err(|fault| match fault.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => ScriptError::overflow(),
        _ => ScriptError::new(format!("{} is not an integer", value.summary())),
    })
}

/// The parts of `text` between its separators. An empty separator is before and after each character.
fn parts<'t>(text: &'t str, separator: &'t str) -> impl Iterator<Item = &'t str> {
    let mut start = Some(0).filter(|_| !separator.is_empty());
    let between = std::iter::from_fn(move || {
        let (from, end) = (start?, find(text, start?, separator));
        start = end.map(|end| end + separator.len());
        Some(&text[from..end.unwrap_or(text.len())])
    });
    between.chain(separator.is_empty().then(|| text.split("")).into_iter().flatten())
}

fn split(call: &mut Invocation) -> Result<Value> {
    let (text, separator) = (call.string(0)?, call.optional(1, Invocation::string)?);
    let (text, separator) = (text.read(), separator.as_ref().map(Text::read));
    let item = |part: &str| call.evaluator.check_cancel().and_then(|()| Ok(Text::new(part)?.into()));
    let list = match separator.as_deref().map(|separator| &**separator) {
        None => List::of(text.split_whitespace().map(item)),
        Some("") => List::of(text.split_inclusive(|_| true).map(item)),
        Some(separator) => List::of(parts(&text, separator).map(item)),
    };
    list.map(Value::from)
}

fn join(call: &mut Invocation) -> Result<Value> {
    let separator = call.optional(1, Invocation::string)?.map_or(String::new(), |text| text.read().to_string());
    let mut text = Draft::default();
    for (index, item) in call.read(0, Value::items)?.enumerate() {
        call.evaluator.check_cancel()?;
        text.push(if index == 0 { "" } else { &separator })?;
        item?.append_to(&mut text)?;
    }
    text.finish().map(Value::from)
}

fn replace(call: &mut Invocation) -> Result<Value> {
    let (text, old, new, mut result) = (call.string(0)?, call.string(1)?, call.string(2)?, Draft::default());
    let (letters, old, new) = (text.read(), old.read(), new.read());
    for (index, part) in parts(&letters, &old).enumerate() {
        if part.len() == letters.len() && !old.is_empty() {
            return Ok(text.clone().into());
        }
        result.push(if index == 0 { "" } else { &new }).and_then(|()| result.push(part))?;
    }
    result.finish().map(Value::from)
}
