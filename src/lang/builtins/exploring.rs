//! Looking for craftable shapes.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::budget::Deadline;
use crate::craft::{self, Listing};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::value::{Function, Value};
use crate::physics::Op;
use std::time::Duration;

const DEFAULT_LIMIT: usize = 10;
/// `--time 0` means "do not shorten recipes", and should not leave every listing empty.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "find",
        parameters: &[Required("pattern"), Optional("limit")],
        help: "Up to `limit` craftable shapes that match a pattern, 10 by default. The pattern is a string in short \
               notation where `?` is any part, and layers that it leaves out are empty. A note says if there are \
               more.",
        example: "find(\"cS??:????\", 3)\nassert SS--:cc-- in find(\"SS--:??--\", 100)",
        run: find,
    },
    Builtin {
        name: "sources",
        parameters: &[Required("shape"), Optional("operation"), Optional("limit")],
        help: "With an operation of one input, such as `pin_push`: every craftable shape from which that makes the \
               shape's structure, or the first `limit`. Without one: a sample of the steps of all operations, as \
               strings, 10 unless a limit follows the shape. A note says if a list is not whole.",
        example: "assert c-P-:cScS:c---:c---:c--- in sources(P-P-:--P-:-ScS, pin_push)\n\
                  for step in sources(P-P-:--P-:-ScS, 3) { print(step) }",
        run: sources,
    },
    Builtin {
        name: "random_shape",
        parameters: &[Required("seed")],
        help: "A craftable shape, made by a random recipe. The same integer gives the same shape on the same board.",
        example: "assert craftable(random_shape(7))\nassert random_shape(7) == random_shape(7)",
        run: |call| {
            let seed = call.read(0, Value::integer)?;
            Ok(craft::random_shape(call.evaluator.board(), seed.cast_unsigned()).into())
        },
    },
];

fn find(call: &mut Invocation) -> Result<Value> {
    let (pattern, board) = (call.string(0)?.read().trim().to_owned(), call.evaluator.board());
    let limit = call.optional(1, Invocation::count)?.unwrap_or(DEFAULT_LIMIT);
    let search = |limit, deadline: &_| craft::find(&pattern, board, limit, deadline).map_err(ScriptError::new);
    let found = list(call, Extent::All, limit, search);
    Value::list(call.read(0, |_| found)?)
}

fn sources(call: &mut Invocation) -> Result<Value> {
    let shape = call.shape(0)?;
    let found = if let [_] | [_, Value::Integer(_)] = call.arguments() {
        let limit = call.optional(1, Invocation::count)?.unwrap_or(DEFAULT_LIMIT);
        Value::strings(list(call, Extent::Sample, limit, |limit, deadline| {
            Ok(craft::sources(&shape, limit, deadline))
        })?)
    } else {
        let (op, limit) = (call.read(1, operation)?, call.optional(2, Invocation::count)?.unwrap_or(usize::MAX));
        Value::list(list(call, Extent::All, limit, |limit, deadline| Ok(craft::inputs(&shape, op, limit, deadline)))?)
    };
    if shape.is_in_game_notation() {
        call.evaluator.note("the sources are for the shape's structure, without its types and colours");
    }
    found
}

/// The built-in itself, or its name as `step` gives it.
fn operation(value: &Value) -> Result<Op> {
    let op = match value {
        Value::Function(function) if let Function::Builtin { name, .. } = **function => Op::from_name(name),
        Value::String(name) => Op::from_name(&name.read()),
        _ => None,
    };
    op.filter(|op| op.inputs() == 1).ok_or_else(|| {
        let names = Vec::from_iter(Op::ALL.into_iter().filter(|op| op.inputs() == 1).map(Op::name));
        value.is_not("an operation of one input").help(format!("those are {}", names.join(", ")))
    })
}

/// What a search lists, given no limit.
#[derive(PartialEq)]
enum Extent {
    All,
    Sample,
}

/// Runs a search, and notes whatever makes its list less than it seems.
fn list<T>(
    call: &mut Invocation,
    extent: Extent,
    limit: usize,
    search: impl FnOnce(usize, &Deadline) -> Result<Listing<T>>,
) -> Result<Vec<T>> {
    let evaluator = &mut *call.evaluator;
    evaluator.checkpoint();
    let deadline = evaluator.env.engine.budget(&evaluator.env.settings.engine).deadline().at_least(LEAST_TIME);
    // One more is sought than is shown, to tell whether there are more.
    let Listing { mut items, complete } = search(limit.min(limits::RESULTS) + 1, &deadline)?;
    evaluator.check_cancel()?;
    let has_more = items.len() > limit;
    items.truncate(limit);
    if items.len() > limits::RESULTS {
        return Err(ScriptError::past_limit("there are too many results", limits::RESULTS, "results"));
    }
    if extent == Extent::Sample && !complete {
        let more =
            if has_more { "there are more, and a second argument raises the limit" } else { "other steps may exist" };
        evaluator.note(&format!("these are only a sample: {more}"));
    } else if has_more {
        evaluator.note(&format!("there are more than these {limit}; the last argument raises the limit"));
    } else if !complete {
        evaluator.note("the list may be incomplete: time ran out, or some shapes are undecided");
    }
    if !evaluator.env.settings.engine.is_standard() {
        evaluator.note("the list is for the usual start shapes and operations, not for those that are set");
    }
    Ok(items)
}
