//! Showing values, and help.

use super::Parameter::*;
use super::{Builtin, Invocation, help};
use crate::lang::error::Result;
use crate::lang::text::Draft;
use crate::lang::value::Value;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "print",
        parameters: &[Any("values")],
        help: "Shows a value, or several on one line with spaces between them.",
        example: "print(\"half of\", SSSS, \"is\", destroy_half(SSSS))",
        run: print,
    },
    Builtin {
        name: "help",
        parameters: &[Optional("topic")],
        help: "Lists the built-ins and the topics, or explains one with an example. Also a command.",
        example: "help stack\nhelp(\"for\")",
        run: help::help,
    },
];

fn print(call: &mut Invocation) -> Result<Value> {
    let shown = match call.arguments() {
        [only] => only.clone(),
        all => {
            let mut line = Draft::default();
            for (index, value) in all.iter().enumerate() {
                line.append(format_args!("{}{value}", if index == 0 { "" } else { " " }))?;
            }
            line.finish()?.into()
        }
    };
    call.evaluator.show(None, &shown)?;
    Ok(Value::Nothing)
}
