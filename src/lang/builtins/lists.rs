//! Lists, and whatever else has items.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::Result;
use crate::lang::memory;
use crate::lang::syntax::code::Operator;
use crate::lang::text::Text;
use crate::lang::value::{List, Map, Value};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "len",
        parameters: &[Required("sequence")],
        help: "The number of items in a list, a range, a set or a map, of characters in a string, or of steps in a recipe.",
        example: "len([SSSS, PPPP]) -> 2\nlen(solve(SS--:SS--)) -> 2",
        run: |call| call.read(0, Value::length).map(Value::Integer),
    },
    Builtin {
        name: "map",
        parameters: &[Required("sequence"), Required("function")],
        help: "The list of what the function gives for each item.",
        example: "map([S---, -P--], rotate) -> [-S--, --P-]\nmap(1..4, fn(n) = n * n) -> [1, 4, 9]",
        run: |call| collect(call, |_, result| Ok(Some(result))),
    },
    Builtin {
        name: "filter",
        parameters: &[Required("sequence"), Required("function")],
        help: "The list of the items for which the function gives `true`.",
        example: "filter([S---:S---, S---:-S--], stable) -> [S---:S---]",
        run: |call| collect(call, |item, result| Ok(result.into_truth()?.then(|| item.copied()))),
    },
    Builtin {
        name: "sum",
        parameters: &[Required("sequence"), Optional("key")],
        help: "The sum of the numbers, or of what the function `key` gives for the items.",
        example: "sum(1..4) -> 6\nsum([\"three\", \"two\"], len) -> 8",
        run: |call| {
            let mut sum = Value::Integer(0);
            call.each(|_, key| match key {
                Value::Integer(_) | Value::Fraction(_) => sum.operate(Operator::Add, key),
                _ => Err(key.is_not("an integer")),
            })?;
            Ok(sum)
        },
    },
    Builtin {
        name: "unique",
        parameters: &[Required("sequence"), Optional("key")],
        help: "The items without their repeats: those that are equal to an earlier one and print alike. With a \
               function `key`, what it gives for them is compared.",
        example: "unique([1, 1, 2]) -> [1, 2]\nunique([SS--, -SS-, S---], canonical) -> [SS--, S---]",
        run: unique,
    },
    Builtin {
        name: "flat_map",
        parameters: &[Required("sequence"), Required("function")],
        help: "The items of all the sequences that the function gives, in one list.",
        example: "flat_map([SPPS, S---], cut) -> [SP--, --PS, S---, ----]",
        run: |call| {
            let mut list = List::empty();
            call.each(|_, result| result.items()?.try_for_each(|item| list.push(item?)))?;
            Ok(list.into())
        },
    },
    Builtin {
        name: "any",
        parameters: &[Required("sequence"), Optional("function")],
        help: "Whether some item is `true`, or the function gives that for one. It stops at the first.",
        example: "assert any([S---:-S--, SS--], stable)\nassert not any([])",
        run: |call| call.until(|_, key| key.into_truth()).map(Value::from),
    },
    Builtin {
        name: "all",
        parameters: &[Required("sequence"), Optional("function")],
        help: "Whether every item is `true`, or the function gives that for each. It stops at the first that is not.",
        example: "assert all(layers(SS--:cc--), craftable)\nassert all([])",
        run: |call| call.until(|_, key| Ok(!key.into_truth()?)).map(|has_false| Value::from(!has_false)),
    },
    Builtin {
        name: "count",
        parameters: &[Required("sequence"), Required("function")],
        help: "The number of items for which the function gives `true`.",
        example: "count(columns(SS--:c---), fn(column) = \"S\" in column) -> 2",
        run: |call| {
            let mut count = 0_usize;
            call.each(|_, key| key.into_truth().map(|holds| count += usize::from(holds)))?;
            Ok(count.into())
        },
    },
    Builtin {
        name: "zip",
        parameters: &[Required("first"), Required("second")],
        help: "The list of the pairs of two sequences' items, as long as the shorter.",
        example: "zip([SS--, PP--], 1..9) -> [(SS--, 1), (PP--, 2)]",
        run: |call| {
            call.read(0, Value::length)
                .and(call.read(1, Value::length))
                .and_then(|_| pairs(call, call.value(0), call.value(1)))
        },
    },
    Builtin {
        name: "enumerate",
        parameters: &[Required("sequence")],
        help: "The list of the pairs of each index and its item.",
        example: "for i, layer in enumerate(layers(PP--:SS--)) { print(i, layer) }",
        run: |call| pairs(call, &Value::Range((0..call.read(0, Value::length)?).into()), call.value(0)),
    },
    Builtin {
        name: "reverse",
        parameters: &[Required("sequence")],
        help: "The items from the last to the first, as a list. A string gives a string.",
        example: "reverse(0..3) -> [2, 1, 0]\nreverse(\"SPc\") -> \"cPS\"",
        run: |call| match call.value(0) {
            Value::String(text) => Text::new(&String::from_iter(text.read().chars().rev())).map(Value::from),
            _ => List::copies(call.read(0, List::from_items)?.read().iter().rev()).map(Value::from),
        },
    },
];

/// Lists what `keep` makes of each item and its key.
fn collect(call: &mut Invocation, mut keep: impl FnMut(&Value, Value) -> Result<Option<Value>>) -> Result<Value> {
    let mut list = List::empty();
    call.each(|item, key| keep(item, key)?.map_or(Ok(()), |kept| list.push(kept)))?;
    Ok(list.into())
}

fn pairs(call: &Invocation, first: &Value, second: &Value) -> Result<Value> {
    let (mut list, mut positions) = (List::empty(), (first.first_position()?, second.first_position()?));
    while let Some(a) = first.next_item(&mut positions.0)?
        && let Some(b) = second.next_item(&mut positions.1)?
    {
        list.push(Value::pair([a, b])?).and_then(|()| call.evaluator.check_cancel()).and_then(|()| memory::check())?;
    }
    Ok(list.into())
}

fn unique(call: &mut Invocation) -> Result<Value> {
    let mut seen = Map::empty();
    collect(call, |item, key| {
        // Only a list and a range, or two empty shapes, are equal keys that print differently.
        let key = match &key {
            Value::Integer(_) | Value::String(_) => key,
            Value::Shape(made) if !made.shape().is_empty() => key,
            _ => Value::pair([Value::Integer(FxBuildHasher.hash_one(&**Text::of(&key)?.read()).cast_signed()), key])?,
        };
        let before = seen.read().len();
        seen.insert(key, Value::Nothing).map(|()| (seen.read().len() > before).then(|| item.copied()))
    })
}
