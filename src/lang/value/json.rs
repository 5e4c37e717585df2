//! Values as JSON, and JSON as values.

use super::{List, Map, Value};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};
use std::rc::Rc;

/// A value as `--json` shows it. Once cancelled, its lists are cut short.
#[derive(Clone, Copy)]
pub(crate) struct Data<'a> {
    pub value: &'a Value,
    pub cancel: &'a Cancel,
    /// Whether what `craftable` gave is an object, and not just its answer.
    pub with_reasons: bool,
}

impl Serialize for Data<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        let Self { value, cancel, with_reasons } = *self;
        let data = |value| (!cancel.is_raised()).then_some(Data { value, cancel, with_reasons });
        match value {
            Value::Integer(number) => to.serialize_i64(*number),
            Value::Fraction(number) => to.serialize_f64(**number),
            Value::String(text) => to.serialize_str(&text.read()),
            Value::True | Value::False | Value::Unknown | Value::Column(_) => value.truth().ok().serialize(to),
            Value::Craftable(_) if !with_reasons => value.truth().ok().serialize(to),
            Value::Pair(list) | Value::List(list) => to.collect_seq(list.read().iter().map_while(data)),
            Value::Set(set) => to.collect_seq(set.read().iter().map_while(|(item, _)| data(item))),
            Value::Map(map) => {
                to.collect_map(map.read().iter().map_while(|(key, value)| Some((key.text(), data(value)?))))
            }
            Value::Range(range) => serde_json::json!({"start": range.start, "end": range.end}).serialize(to),
            other => match other.answered() {
                Some(answered) => answered.answer.serialize(to),
                None => to.collect_str(other),
            },
        }
    }
}

impl Value {
    /// What the JSON of `object` holds, in its order. `null` is `unknown`.
    pub(in crate::lang) fn of_json(object: &impl Serialize) -> Result<Self> {
        serde_json::to_vec(object).and_then(|json| serde_json::from_slice(&json)).map_err(ScriptError::new)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        from.deserialize_any(Reader)
    }
}

struct Reader;

fn refused<E: de::Error>(fault: ScriptError) -> E {
    E::custom(fault.message())
}

impl<'de> Visitor<'de> for Reader {
    type Value = Value;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Unknown)
    }

    fn visit_bool<E>(self, truth: bool) -> std::result::Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> std::result::Result<Value, E> {
        i64::try_from(number).map(Value::Integer).map_err(E::custom)
    }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Value, E> {
        Ok(Value::Fraction(Rc::new(number)))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<Value, E> {
        Value::string(text).map_err(refused)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Value, A::Error> {
        let mut list = List::empty();
        while let Some(item) = items.next_element()? {
            list.push(item).map_err(refused)?;
        }
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Value, A::Error> {
        let mut map = Map::empty();
        while let Some((key, value)) = entries.next_entry()? {
            map.insert(key, value).map_err(refused)?;
        }
        Ok(Value::Map(map))
    }
}
