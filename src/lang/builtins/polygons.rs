//! The polygon problem.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::Value;
use crate::polygon::{self, Walk};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "same_polygon",
        parameters: &[Required("a"), Required("b")],
        help: "Whether two walks draw the same polygon, from any start and in either direction. A walk is a string or \
               a list of digits: 1 right, 2 up, 3 left, 4 down.",
        example: "assert same_polygon(\"112334\", [3, 4, 1, 1, 2, 3])\nassert not same_polygon(\"112334\", \"122344\")",
        run: |call| Ok(polygon::same_polygon(&walk(call, 0)?, &walk(call, 1)?).into()),
    },
    Builtin {
        name: "draw_polygon",
        parameters: &[Required("walk")],
        help: "A picture of a walk, as a string.",
        example: "draw_polygon(\"1 1 2 3 2 3 4 4\")",
        run: |call| Value::string(polygon::draw(&walk(call, 0)?).map_err(ScriptError::new)?.trim_end_matches('\n')),
    },
];

fn walk(call: &Invocation, index: usize) -> Result<Walk> {
    call.read(index, |value| {
        let walk = match value {
            Value::String(digits) => Walk::parse(&digits.read()),
            Value::List(list) => Walk::from_digits(list.read().iter().map(Value::integer).collect::<Result<Vec<_>>>()?),
            Value::Range(digits) => Walk::from_digits((**digits).clone()),
            _ => return Err(value.is_not("a string or a list of digits")),
        };
        walk.map_err(ScriptError::new)
    })
}
