//! Showing values, and help.

use super::{Builtin, Invocation, help};
use crate::lang::error::Result;
use crate::lang::value::{Text, Value};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "print",
        parameters: &["values..."],
        help: "Shows a value, or several on one line with spaces between them.",
        example: "print(\"half of\", SSSS, \"is\", destroy_half(SSSS))",
        run: print,
    },
    Builtin {
        name: "help",
        parameters: &["topic?"],
        help: "Lists the built-ins and the topics, or explains one with an example. Also a command.",
        example: "help stack\nhelp(\"for\")",
        run: help::help,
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
    call.evaluator.show(None, &shown)?;
    Ok(Value::Nothing)
}
