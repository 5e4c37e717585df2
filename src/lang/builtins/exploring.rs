//! Looking for craftable shapes.

use super::{Builtin, Invocation};
use crate::budget::Deadline;
use crate::craft::{self, Listing};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::value::{Text, Value};
use std::time::Duration;

const DEFAULT_LIMIT: usize = 10;
/// `--time 0` means "do not shorten recipes", and should not leave every listing empty.
const LEAST_TIME: Duration = Duration::from_secs(1);

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "find",
        parameters: &["pattern", "limit?"],
        help: "Up to `limit` craftable shapes that match a pattern, 10 by default. The pattern is a string in short \
               notation where `?` is any part, and layers that it leaves out are empty. A note says if there are \
               more.",
        example: "find(\"cS??:????\", 3)\nassert SS--:cc-- in find(\"SS--:??--\", 100)",
        run: find,
    },
    Builtin {
        name: "sources",
        parameters: &["shape", "limit?"],
        help: "Up to `limit` steps that give the shape's structure from craftable inputs, as strings, 10 by default. \
               They are a sample, with some steps of each operation, and a note says so.",
        example: "for step in sources(P-P-:--P-:-ScS, 3) { print(step) }",
        run: |call| {
            let shape = call.shape(0)?;
            let steps = list(call, Extent::Sample, |limit, deadline| Ok(craft::sources(&shape, limit, deadline)))?;
            if shape.is_in_game_notation() {
                call.evaluator.host.note("the steps are for the shape's structure, without its types and colours");
            }
            Value::list(steps.iter().map(Text::of).collect::<Result<Vec<_>>>()?)
        },
    },
    Builtin {
        name: "random_shape",
        parameters: &["seed"],
        help: "A craftable shape, made by a random recipe. The same integer gives the same shape on the same board.",
        example: "assert craftable(random_shape(7))\nassert random_shape(7) == random_shape(7)",
        run: |call| {
            let seed = call.read(0, Value::integer)?;
            Ok(craft::random_shape(call.evaluator.board(), seed.cast_unsigned()).into())
        },
    },
];

fn find(call: &mut Invocation) -> Result<Value> {
    let (pattern, board) = (call.string(0)?.trim().to_owned(), call.evaluator.board());
    let bad_pattern =
        |fault| ScriptError::new(fault).note("a pattern is in short notation, and here each `?` is shown as `S`");
    let found =
        list(call, Extent::All, |limit, deadline| craft::find(&pattern, board, limit, deadline).map_err(bad_pattern));
    Value::list(call.read(0, |_| found)?)
}

/// What a search lists, given no limit.
#[derive(PartialEq)]
enum Extent {
    All,
    Sample,
}

/// Runs a search whose limit is the second argument, and notes whatever makes its list less than it seems.
fn list<T>(
    call: &mut Invocation,
    extent: Extent,
    search: impl FnOnce(usize, &Deadline) -> Result<Listing<T>>,
) -> Result<Vec<T>> {
    let limit = call.optional(1, Invocation::count)?.unwrap_or(DEFAULT_LIMIT);
    let evaluator = &mut *call.evaluator;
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
        evaluator.host.note(&format!("these {} are only a sample: {more}", items.len()));
    } else if has_more {
        evaluator.host.note(&format!("there are more than these {limit}; a second argument raises the limit"));
    } else if !complete {
        evaluator.host.note("the list may be incomplete: time ran out, or some shapes are undecided");
    }
    if !evaluator.env.settings.engine.is_standard() {
        evaluator.host.note("the list is for the usual start shapes and operations, not for those that are set");
    }
    Ok(items)
}
