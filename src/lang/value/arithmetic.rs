//! `+`, `-`, `*`, `/`, `%` and `..`.

use super::{List, Map, Value};
use crate::lang::error::{Result, ScriptError};
use crate::lang::syntax::code::Operator;
use crate::lang::text::{End, SHORT};
use std::rc::Rc;

/// The result for two integers, if it is an integer.
#[inline(always)]
pub(in crate::lang) fn calculate(operator: Operator, a: i64, b: i64) -> Option<i64> {
    // Division rounds down, so that `i % parts` is a valid index for any `i`.
    let is_floored = |rest: i64| rest != 0 && (rest < 0) != (b < 0);
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide => a.checked_div(b).map(|quotient| quotient - i64::from(is_floored(a % b))),
        Operator::Remainder => {
            (b != 0).then(|| a.wrapping_rem(b)).map(|rest| if is_floored(rest) { rest + b } else { rest })
        }
        Operator::Range | Operator::AddItem => None,
    }
}

impl Value {
    /// `self = self operator operand`
    #[inline(always)]
    pub(in crate::lang) fn operate(&mut self, operator: Operator, operand: Self) -> Result<()> {
        match (&mut *self, &operand) {
            (Self::Integer(a), Self::Integer(b)) if let Some(result) = calculate(operator, *a, *b) => *a = result,
            (Self::List(list), _) if operator == Operator::AddItem => return list.push(operand),
            _ => return self.operate_on_others(operator, operand),
        }
        operand.discard();
        Ok(())
    }

    fn operate_on_others(&mut self, operator: Operator, operand: Self) -> Result<()> {
        use Operator::*;
        match (operator, &mut *self, operand) {
            (AddItem, Self::Set(set), item) => set.insert(item, Self::Nothing),
            (AddItem, _, item) => self.operate(Add, Self::list([item])?),
            (Add, Self::String(text), Self::String(mut more)) => {
                // The longer one grows.
                if text.bytes() + SHORT <= more.bytes() {
                    more.add(End::Front, &text.read())?;
                    *text = more;
                    return Ok(());
                }
                text.add(End::Back, &more.read())
            }
            (Add, Self::List(list), Self::List(mut more)) if list.read().len() < more.read().len() / 8 => {
                list.read().iter().rev().try_for_each(|item| more.add(End::Front, item.clone()))?;
                *list = more;
                Ok(())
            }
            (Add, Self::List(list), Self::List(more)) => list.extend(&more),
            (Add, Self::List(list), more @ (Self::Range(_) | Self::Set(_))) => {
                more.items()?.try_for_each(|item| list.push(item?))
            }
            (Add, Self::Range(_), more @ (Self::List(_) | Self::Range(_))) => {
                *self = List::from_items(self)?.into();
                self.operate(Add, more)
            }
            (Add, Self::Map(map), Self::Map(more)) => {
                more.read().iter().try_for_each(|(key, value)| map.insert(key.clone(), value.clone()))
            }
            (Add, Self::Set(set), more) if more.is_collection() => {
                more.items()?.try_for_each(|item| set.insert(item?, Self::Nothing))
            }
            (Multiply, Self::List(_) | Self::String(_), Self::Integer(times)) => {
                self.repeated(times).map(|all| *self = all)
            }
            (Subtract, Self::Set(set), others) if others.is_collection() => subtract(set, &others),
            (_, _, operand) => self.with_number(operator, &operand).map(|result| self.assign(result)),
        }
    }

    pub(in crate::lang) fn negated(&self) -> Result<Self> {
        Self::Integer(0).with_number(Operator::Subtract, self)
    }

    /// By doubling, so that a limit is met soon.
    fn repeated(&self, times: i64) -> Result<Self> {
        let mut all = self.clone().slice(0, Some(0))?;
        for bit in (0..i64::BITS - times.max(0).leading_zeros()).rev() {
            all.operate(Operator::Add, all.clone())?;
            if times >> bit & 1 == 1 {
                all.operate(Operator::Add, self.clone())?;
            }
        }
        Ok(all)
    }

    fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Pair(_) | Self::Range(_) | Self::Set(_))
    }

    #[inline]
    fn with_number(&self, operator: Operator, other: &Self) -> Result<Self> {
        let numbers = match (self, other) {
            _ if operator == Operator::Range => return Ok(Self::Range(Rc::new(self.integer()?..other.integer()?))),
            (Self::Integer(a), Self::Integer(b)) if let Some(result) = calculate(operator, *a, *b) => {
                return Ok(Self::Integer(result));
            }
            _ => self.number().zip(other.number()),
        };
        let result = match (operator, numbers) {
            (Operator::Add, None) => return Err(self.cannot_take(other)),
            (Operator::Subtract, None) if let Self::Set(_) = self => {
                return Err(other.is_not("a list or a set").help("put the item in a list: items - [x]".to_owned()));
            }
            (_, None) => return Err(if self.number().is_some() { other } else { self }.is_not("an integer")),
            (Operator::Divide | Operator::Remainder, Some((_, 0.0))) => {
                return Err(ScriptError::new("division by zero"));
            }
            _ if matches!((self, other), (Self::Integer(_), Self::Integer(_))) => f64::INFINITY,
            (Operator::Add, Some((a, b))) => a + b,
            (Operator::Subtract, Some((a, b))) => a - b,
            (Operator::Multiply, Some((a, b))) => a * b,
            (Operator::Divide, Some((a, b))) => a / b,
            (_, Some((a, b))) => a - b * (a / b).floor(),
        };
        if result.abs() < i64::MAX as f64 { Ok(Self::Fraction(Rc::new(result))) } else { Err(ScriptError::overflow()) }
    }

    #[cold]
    fn cannot_take(&self, other: &Self) -> ScriptError {
        let help = match (self, other) {
            (Self::List(_) | Self::Set(_), _) => Some("put the item in a list: items + [x]"),
            (Self::Map(_), _) => Some("d[key] = value adds an entry"),
            (Self::String(_), _) | (_, Self::String(_)) => Some("str(x) makes a string of any value"),
            (_, Self::List(_)) => Some("put the item in a list: [x] + items"),
            (Self::Shape(_), Self::Shape(_)) => Some("stack(a, b) drops one shape on another"),
            _ => None,
        };
        ScriptError::new(format!("cannot add {} to {}", other.kind(), self.kind())).help(help.map(String::from))
    }
}

/// It walks the shorter of the two, where the other can be searched at once.
fn subtract(set: &mut Map, others: &Value) -> Result<()> {
    let is_searched = matches!(others, Value::Set(_) | Value::Range(_)) && others.length()? > set.read().len() as i64;
    let unwanted = if is_searched {
        let (board, cancel) = Default::default();
        let is_unwanted = |item: &&Value| others.contains(item, board, &cancel).unwrap_or(false);
        &Value::list(set.read().iter().map(|(item, _)| item).filter(is_unwanted).cloned())?
    } else {
        others
    };
    unwanted.items()?.try_for_each(|item| set.remove(&item?).map(drop))
}
