//! Lists, and whatever else has items.

use super::{Builtin, Invocation};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{List, Text, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::cmp::Ordering;
use std::hash::BuildHasher;

const SORTED_AT_ONCE: usize = 1 << 16;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "len",
        parameters: &["sequence"],
        help: "The number of items in a list or a range, of characters in a string, or of steps in a recipe.",
        example: "len([SSSS, PPPP]) -> 2\nlen(solve(SS--:SS--)) -> 2",
        run: |call| call.read(0, Value::length).map(Value::Integer),
    },
    Builtin {
        name: "map",
        parameters: &["sequence", "function"],
        help: "The list of what the function gives for each item.",
        example: "map([S---, -P--], rotate) -> [-S--, --P-]",
        run: |call| collect(call, |_, result| Ok(Some(result))),
    },
    Builtin {
        name: "filter",
        parameters: &["sequence", "function"],
        help: "The list of the items for which the function gives `true`.",
        example: "filter([S---:S---, S---:-S--], stable) -> [S---:S---]",
        run: |call| collect(call, |item, result| Ok(result.truth()?.then_some(item))),
    },
    Builtin {
        name: "sort",
        parameters: &["sequence", "key?"],
        help: "The items in rising order, or in that of what the function `key` gives for them. Ties keep their \
               order. Integers, strings, shapes (by their codes), `false` and `true`, and lists of these have an order.",
        example: "sort([3, 1, 2]) -> [1, 2, 3]\nfn height(s) = len(layers(s))\n\
                  sort([SS--:SS--, SSSS], height) -> [SSSS, SS--:SS--]",
        run: sort,
    },
    Builtin {
        name: "min",
        parameters: &["sequence", "key?"],
        help: "The first of the least items, in the order of `sort`.",
        example: "min([2, 1, 3]) -> 1\nmin([\"three\", \"two\"], len) -> \"two\"",
        run: |call| extreme(call, Ordering::Less),
    },
    Builtin {
        name: "max",
        parameters: &["sequence", "key?"],
        help: "The first of the greatest items, in the order of `sort`.",
        example: "max([2, 1, 3]) -> 3\nmax([\"three\", \"two\"], len) -> \"three\"",
        run: |call| extreme(call, Ordering::Greater),
    },
    Builtin {
        name: "sum",
        parameters: &["sequence", "key?"],
        help: "The sum of the integers, or of what the function `key` gives for the items.",
        example: "sum(1..4) -> 6\nsum([\"three\", \"two\"], len) -> 8",
        run: |call| {
            let mut sum = 0_i64;
            each(call, |_, key| {
                sum.checked_add(key.integer()?).map(|more| sum = more).ok_or_else(ScriptError::overflow)
            })?;
            Ok(Value::Integer(sum))
        },
    },
    Builtin {
        name: "unique",
        parameters: &["sequence", "key?"],
        help: "The items without their repeats: those that are equal to an earlier one and print alike. With a \
               function `key`, what it gives for them is compared.",
        example: "unique([1, 1, 2]) -> [1, 2]\nunique([SS--, -SS-, S---], canonical) -> [SS--, S---]",
        run: unique,
    },
];

/// Visits each item with its key: what the second argument gives for it, or else the item itself.
fn each(call: &mut Invocation, mut visit: impl FnMut(Value, Value) -> Result<()>) -> Result<()> {
    let sequence = call.value(0).clone();
    let items = call.read(0, |_| sequence.items())?;
    let function = call.optional(1, Invocation::function)?;
    for item in items {
        call.evaluator.check_cancel()?;
        let item = item?;
        match function.as_ref().map_or(Ok(item.clone()), |function| call.call(function, item.clone()))? {
            Value::Nothing => return Err(Value::Nothing.is_not("a value for each item")),
            key => visit(item, key)?,
        }
    }
    Ok(())
}

/// Lists what `keep` makes of each item and its key.
fn collect(call: &mut Invocation, mut keep: impl FnMut(Value, Value) -> Result<Option<Value>>) -> Result<Value> {
    let mut list = List::new();
    each(call, |item, key| list.extend(keep(item, key)?))?;
    Ok(list.into())
}

fn unique(call: &mut Invocation) -> Result<Value> {
    let (board, cancel) = (call.evaluator.board(), call.evaluator.env.engine.cancel.clone());
    // The keys so far, and their places by the hash of their text.
    let (mut keys, mut places) = (List::new(), FxHashMap::<u64, Vec<usize>>::default());
    collect(call, |item, key| {
        let alike = places.entry(FxBuildHasher.hash_one(Text::of(&key)?.as_str())).or_default();
        if alike.iter().any(|&place| keys.items()[place].equals(&key, board, &cancel).unwrap_or(false)) {
            return Ok(None);
        }
        alike.push(keys.items().len());
        keys.push(key).map(|()| Some(item))
    })
}

fn sort(call: &mut Invocation) -> Result<Value> {
    let (mut items, mut keys) = (List::new(), List::new());
    let cancel = call.evaluator.env.engine.cancel.clone();
    each(call, |item, key| items.push(item).and_then(|()| keys.push(sort_key(key, &cancel)?)))?;
    let (mut sorted, mut clash) = (Vec::from_iter(keys.items().iter().zip(items.items())), None);
    // A sort cannot be stopped, so ever longer runs are sorted in turn. The library merges those that it finds in order.
    let mut run = SORTED_AT_ONCE;
    loop {
        for items in sorted.chunks_mut(run) {
            call.evaluator.check_cancel()?;
            items.sort_by(|a, b| order(a.0, b.0, &mut clash));
        }
        if run >= sorted.len() {
            break;
        }
        run *= 4;
    }
    clash.map_or_else(|| Value::list(sorted.into_iter().map(|(_, item)| item.clone())), Err)
}

fn extreme(call: &mut Invocation, wanted: Ordering) -> Result<Value> {
    let (mut best, cancel) = (None::<(Value, Value)>, call.evaluator.env.engine.cancel.clone());
    each(call, |item, key| {
        let (key, mut clash) = (sort_key(key, &cancel)?, None);
        if best.as_ref().is_none_or(|(_, best)| order(&key, best, &mut clash) == wanted) {
            best = Some((item, key));
        }
        clash.map_or(Ok(()), Err)
    })?;
    call.read(0, |_| best.map(|(item, _)| item).ok_or_else(|| ScriptError::new("there are no items to choose from")))
}

/// The value as integers, strings, `true` or `false`, and lists of them.
fn sort_key(value: Value, cancel: &Cancel) -> Result<Value> {
    ScriptError::unless_cancelled(cancel)?;
    match &value {
        Value::Integer(_) | Value::String(_) => Ok(value),
        Value::Shape(_) => Value::string(value),
        Value::List(list) | Value::Pair(list) => {
            Value::list(list.items().iter().map(|item| sort_key(item.clone(), cancel)).collect::<Result<Vec<_>>>()?)
        }
        _ if value.answer().is_some() => value.truth().map(Value::from),
        _ => Err(value.is_not("a value that has an order").help("give a function as the key, such as len".to_owned())),
    }
}

/// A sort needs a total order, so keys of different kinds get one too, and leave an error in `clash`.
fn order(a: &Value, b: &Value, clash: &mut Option<ScriptError>) -> Ordering {
    match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => a.cmp(b),
        (Value::String(a), Value::String(b)) => a.as_str().cmp(b.as_str()),
        (Value::Answer(_), Value::Answer(_)) => a.truth().ok().cmp(&b.truth().ok()),
        (Value::List(a), Value::List(b)) => {
            let first_difference =
                a.items().iter().zip(b.items()).map(|(a, b)| order(a, b, clash)).find(|it| it.is_ne());
            first_difference.unwrap_or(a.items().len().cmp(&b.items().len()))
        }
        _ => {
            clash.get_or_insert_with(|| {
                ScriptError::new(format!("cannot put {} and {} in order", a.summary(), b.summary()))
            });
            a.kind().cmp(b.kind())
        }
    }
}
