//! Maps and sets.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::Result;
use crate::lang::syntax::code::Operator;
use crate::lang::value::{List, Map, Value};
use std::mem;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "dict",
        parameters: &[Optional("pairs")],
        help: "A map from keys to values, in the order of insertion. Any value can be a key. `d[k]` reads one, and \
               `d[k] = v` binds `d` to a map that has it. `k in d` asks, and `for k, v in d` loops.",
        example: "d = dict([(SS--, 1)])\nd[SSSS] = 0\nd[SS--] += 1\nfor shape, n in d { print(shape, n) }",
        run: dict,
    },
    Builtin {
        name: "set_of",
        parameters: &[Optional("items")],
        help: "A set, in the order of insertion. `+` adds the items of a list or a set, `-` takes them away, and `in` \
               takes constant time.",
        example: "seen = set_of([SS--])\nseen += [SSSS, SS--]\nlen(seen) -> 2\nassert SS-- not in seen - [SS--]",
        run: |call| {
            let mut set = Map::empty();
            if !call.arguments().is_empty() {
                call.each(|_, item| set.insert(item, Value::Nothing))?;
            }
            Ok(Value::Set(set))
        },
    },
    Builtin {
        name: "get",
        parameters: &[Required("map"), Required("key"), Required("default")],
        help: "The value of a key, or the default if the map lacks that key.",
        example: "get(dict(), SS--, 0) -> 0",
        run: |call| Ok(call.read(0, map)?.read().get(call.value(1)).unwrap_or(call.value(2)).copied()),
    },
    Builtin {
        name: "keys",
        parameters: &[Required("map")],
        help: "The keys of a map, or the items of a set, as a list.",
        example: "keys(dict([(\"a\", 1), (\"b\", 2)])) -> [\"a\", \"b\"]",
        run: |call| List::copies(call.read(0, map_or_set)?.read().iter().map(|(key, _)| key)).map(Value::from),
    },
    Builtin {
        name: "values",
        parameters: &[Required("map")],
        help: "The values of a map, as a list.",
        example: "values(dict([(\"a\", 1), (\"b\", 2)])) -> [1, 2]",
        run: |call| List::copies(call.read(0, map)?.read().iter().map(|(_, value)| value)).map(Value::from),
    },
    Builtin {
        name: "remove",
        parameters: &[Required("map"), Required("key")],
        help: "The map without a key, or the set without an item. It is an error if that is not there.",
        example: "d = dict([(\"a\", 1), (\"b\", 2)])\nd = remove(d, \"a\")\nkeys(d) -> [\"b\"]",
        run: |call| {
            call.read(0, map_or_set)?;
            let mut rest = mem::take(call.value_mut(0));
            let (Value::Map(map) | Value::Set(map)) = &mut rest else { return Ok(rest) };
            if map.remove(call.value(1))? { Ok(rest) } else { call.read(1, |key| Err(rest.lacks(key))) }
        },
    },
    Builtin {
        name: "group_by",
        parameters: &[Required("sequence"), Required("function")],
        help: "A map from each value that the function gives to the list of the items that it gives it for.",
        example: "group_by([SS--, -SS-, S---], canonical)[--SS] -> [SS--, -SS-]",
        run: |call| gather(call, || List::empty().into(), Operator::AddItem, Value::clone),
    },
    Builtin {
        name: "tally",
        parameters: &[Required("sequence"), Optional("function")],
        help: "A map from each item, or each value that the function gives, to how often it comes.",
        example: "tally(\"SS-S\") -> dict([(\"S\", 3), (\"-\", 1)])\ntally(solve(SS--:SS--), fn(s) = step(s)[\"op\"])",
        run: |call| gather(call, || Value::Integer(0), Operator::Add, |_| Value::Integer(1)),
    },
];

fn map(value: &Value) -> Result<&Map> {
    if let Value::Map(map) = value { Ok(map) } else { Err(value.is_not("a map")) }
}

fn map_or_set(value: &Value) -> Result<&Map> {
    if let Value::Set(set) = value { Ok(set) } else { map(value) }
}

fn dict(call: &mut Invocation) -> Result<Value> {
    let mut map = Map::empty();
    match call.arguments() {
        [] => {}
        [same @ Value::Map(_)] => return Ok(same.clone()),
        _ => call.each(|_, pair| match &pair {
            Value::Pair(both) | Value::List(both) if let [key, value] = &**both.read() => {
                map.insert(key.clone(), value.clone())
            }
            _ => Err(pair.is_not("a pair of a key and a value")),
        })?,
    }
    Ok(Value::Map(map))
}

/// A map in which each item adds its `operand` to the value of its key.
fn gather(
    call: &mut Invocation,
    start: fn() -> Value,
    operator: Operator,
    operand: fn(&Value) -> Value,
) -> Result<Value> {
    let mut map = Map::empty();
    call.each(|item, key| {
        // An answer is kept without its reason, which would be that of the first item alone.
        let key = key.answer().map_or(key, Value::from);
        map.change(key, start, |value| value.operate(operator, operand(item)))
    })?;
    Ok(Value::Map(map))
}
