//! Built-ins that know nothing of shapes.

use super::{Builtin, Invocation};
use crate::lang::error::Result;
use crate::lang::{List, Text, Value, help};

pub const TABLE: &[Builtin] = &[
    Builtin {
        name: "print",
        parameters: &["values..."],
        help: "Shows a value, or several on one line with spaces between them.",
        example: "print(\"half of\", SSSS, \"is\", destroy_half(SSSS))",
        run: print,
    },
    Builtin {
        name: "len",
        parameters: &["sequence"],
        help: "The number of items in a list or a range, of characters in a string, or of steps in a recipe.",
        example: "len([SSSS, PPPP]) -> 2\nlen(solve(SS--:SS--)) -> 2",
        run: |call| call.read(0, Value::length).map(Value::Integer),
    },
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
        name: "map",
        parameters: &["sequence", "function"],
        help: "The list of what the function gives for each item.",
        example: "map([S---, -P--], rotate) -> [-S--, --P-]",
        run: |call| {
            collect(call, |_, result| match result {
                Value::Nothing => Err(result.is_not("a value for the list")),
                _ => Ok(Some(result)),
            })
        },
    },
    Builtin {
        name: "filter",
        parameters: &["sequence", "function"],
        help: "The list of the items for which the function gives `true`.",
        example: "filter([S---:S---, S---:-S--], stable) -> [S---:S---]",
        run: |call| collect(call, |item, result| Ok(result.truth()?.then_some(item))),
    },
    Builtin {
        name: "help",
        parameters: &["topic?"],
        help: "Lists the built-ins and the topics, or explains one with an example. Also a command.",
        example: "help stack\nhelp(\"for\")",
        run: |call| {
            let topic = match call.arguments.first().map(|(value, _)| value) {
                None => return Ok(Value::Overview),
                Some(Value::Builtin(builtin)) => builtin.name,
                Some(Value::Function(function)) => function.name(),
                Some(Value::Colour(_)) => "colours",
                Some(_) => call.string(0)?,
            };
            help::page(call.machine, topic)
        },
    },
];

fn print(call: &mut Invocation) -> Result<Value> {
    let shown = match &call.arguments[..] {
        [(only, _)] => only.clone(),
        all => {
            let mut line = Text::of("")?;
            for (index, (value, _)) in all.iter().enumerate() {
                line.append(format_args!("{}{value}", if index == 0 { "" } else { " " }))?;
            }
            line.into()
        }
    };
    call.machine.show(None, &shown)?;
    Ok(Value::Nothing)
}

/// Calls the function on each item, and lists what `keep` makes of the item and the result.
fn collect(call: &mut Invocation, keep: fn(Value, Value) -> Result<Option<Value>>) -> Result<Value> {
    let sequence = call.value(0).clone();
    let items = call.read(0, |_| sequence.items())?;
    let function = call.read(1, |value| match value {
        Value::Builtin(_) | Value::Function(_) => Ok(value.clone()),
        _ => Err(value.is_not("a function")),
    })?;
    let mut list = List::new();
    for item in items {
        let item = item?;
        let result = call.call(&function, item.clone())?;
        list.extend(keep(item, result)?)?;
    }
    Ok(list.into())
}
