//! Sorting, and the least and the greatest.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{List, Order, Value};
use std::cmp::Ordering;

const SORTED_AT_ONCE: usize = 1 << 18;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "sort",
        parameters: &[Required("sequence"), Optional("key")],
        help: "The items in rising order, or in that of what the function `key` gives for them. Ties keep their \
               order. Numbers, strings, shapes (by their codes), `false` and `true`, and lists, pairs and ranges of \
               these have an order.",
        example: "sort([3, 1, 2]) -> [1, 2, 3]\nfn height(s) = len(layers(s))\n\
                  sort([SS--:SS--, SSSS], height) -> [SSSS, SS--:SS--]",
        run: sort,
    },
    Builtin {
        name: "min",
        parameters: &[Required("sequence"), Optional("key")],
        help: "The first of the least items, in the order of `sort`.",
        example: "min([2, 1, 3]) -> 1\nmin([\"three\", \"two\"], len) -> \"two\"",
        run: |call| extreme(call, Ordering::Less),
    },
    Builtin {
        name: "max",
        parameters: &[Required("sequence"), Optional("key")],
        help: "The first of the greatest items, in the order of `sort`.",
        example: "max([2, 1, 3]) -> 3\nmax([\"three\", \"two\"], len) -> \"three\"",
        run: |call| extreme(call, Ordering::Greater),
    },
];

fn sort(call: &mut Invocation) -> Result<Value> {
    let (items, mut keys) = (call.read(0, List::from_items)?, List::empty());
    if call.arguments().len() == 1 && items.read().iter().all(Value::is_sort_key) {
        keys = items.clone();
    } else {
        call.each(|_, key| keys.push(key.sort_key()?))?;
    }
    let (items, keys, mut order) = (items.read(), keys.read(), Order::default());
    let mut kinds = keys.iter().map(|key| prefix(key).0);
    let are_alike = kinds.next().is_some_and(|first| kinds.all(|kind| kind == first));
    let mut sorted = Vec::from_iter(keys.iter().map(|key| if are_alike { prefix(key).1 } else { (0, 0) }).zip(0_u32..));
    let mut compare = |a: &(_, u32), b: &(_, u32)| {
        Ord::cmp(&a.0, &b.0).then_with(|| order.of(&keys[a.1 as usize], &keys[b.1 as usize]))
    };
    // A sort cannot be stopped, so ever longer runs are sorted in turn. The library merges those that it finds in order.
    let mut run = SORTED_AT_ONCE;
    loop {
        sorted
            .chunks_mut(run)
            .try_for_each(|part| call.evaluator.check_cancel().map(|()| part.sort_by(&mut compare)))?;
        if run >= sorted.len() {
            break;
        }
        run *= 4;
    }
    order.finish()?;
    List::copies(sorted.iter().map(|&(_, place)| &items[place as usize])).map(Value::from)
}

/// The kind of a key, and two words in its order. Among keys of one kind, those settle most comparisons at once.
#[inline(always)]
fn prefix(key: &Value) -> ([u8; 2], (u64, u64)) {
    let word = |key: &Value, start: usize| match key {
        Value::Integer(integer) => (1, integer.cast_unsigned() ^ 1 << 63),
        Value::String(text) => {
            let bytes = text.read();
            let bytes = bytes.as_bytes().iter().skip(start).zip([56, 48, 40, 32, 24, 16, 8, 0]);
            (2, bytes.fold(0, |bits, (&byte, shift)| bits | u64::from(byte) << shift))
        }
        _ => (0, 0),
    };
    let (first, second) = match key {
        Value::List(list) | Value::Pair(list) => match &**list.read() {
            [first @ Value::Integer(_), second, ..] => ((3, word(first, 0).1), word(second, 0)),
            [first @ Value::String(_), ..] => ((4, word(first, 0).1), word(first, 8)),
            _ => return Default::default(),
        },
        _ => (word(key, 0), word(key, 8)),
    };
    ([first.0, second.0], (first.1, second.1))
}

fn extreme(call: &mut Invocation, wanted: Ordering) -> Result<Value> {
    let (mut best, mut order) = (None::<(Value, Value)>, Order::default());
    call.each(|item, key| {
        let key = key.sort_key()?;
        if best.as_ref().is_none_or(|(_, best)| order.of(&key, best) == wanted) {
            best = Some((item.copied(), key));
        }
        Ok(())
    })?;
    order.finish()?;
    call.read(0, |_| best.map(|(item, _)| item).ok_or_else(|| ScriptError::new("there are no items to choose from")))
}
