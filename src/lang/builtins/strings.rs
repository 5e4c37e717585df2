//! Strings.

use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{List, Text, Value};
use std::num::IntErrorKind;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "str",
        parameters: &["value"],
        help: "The plain text of a value, as a string.",
        example: "str(rotate(S---)) + \"!\" -> \"-S--!\"",
        run: |call| match call.value(0) {
            string @ Value::String(_) => Ok(string.clone()),
            other => Value::string(other),
        },
    },
    Builtin {
        name: "int",
        parameters: &["text"],
        help: "The integer that a string spells. Spaces round it are ignored.",
        example: "int(\"12\") + 1 -> 13",
        run: |call| call.read(0, int).map(Value::Integer),
    },
    Builtin {
        name: "split",
        parameters: &["text", "separator?"],
        help: "The parts of a string between its separators, as a list. Without a separator it gives the words, and \
               with an empty one the characters.",
        example: "split(\"a,b,\", \",\") -> [\"a\", \"b\", \"\"]\nsplit(\" a  b\") -> [\"a\", \"b\"]",
        run: split,
    },
    Builtin {
        name: "join",
        parameters: &["sequence", "separator?"],
        help: "The plain text of the items, as one string with the separator between them.",
        example: "join([SS--, 2, \"a\"], \"+\") -> \"SS--+2+a\"",
        run: join,
    },
];

fn int(value: &Value) -> Result<i64> {
    let Value::String(text) = value else { return value.integer() };
    // As in a script, `_` may group the digits.
    let digits = if text.trim().trim_start_matches(['-', '+']).starts_with('_') { "" } else { text.trim() };
    digits.replace('_', "").parse::<i64>().map_err(|fault| match fault.kind() {
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => ScriptError::overflow(),
        _ => ScriptError::new(format!("{} is not an integer", value.summary())),
    })
}

fn split(call: &mut Invocation) -> Result<Value> {
    let (text, mut parts) = (call.string(0)?, List::new());
    let add = |part: &str| call.evaluator.check_cancel().and_then(|()| parts.push(Value::string(part)?));
    match (call.arguments.len() > 1).then(|| call.string(1)).transpose()? {
        None => text.split_whitespace().try_for_each(add),
        Some("") => text.split_inclusive(|_| true).try_for_each(add),
        Some(separator) => text.split(separator).try_for_each(add),
    }?;
    Ok(parts.into())
}

fn join(call: &mut Invocation) -> Result<Value> {
    let separator = if call.arguments.len() > 1 { call.string(1)? } else { "" };
    let mut text = Text::of("")?;
    for (index, item) in call.read(0, Value::items)?.enumerate() {
        call.evaluator.check_cancel()?;
        text.append(if index == 0 { "" } else { separator })?;
        match item? {
            Value::String(string) => text.append(string.as_str()),
            other => text.append(other),
        }?;
    }
    Ok(text.into())
}
