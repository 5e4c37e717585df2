//! Expressions.

use super::{Flow, Machine};
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Comparison, Expr, Kind, Link, Operator};
use crate::lang::{List, Value};
use std::rc::Rc;

impl Machine<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Flow {
        self.eval_replacing(expr, None)
    }

    /// As `eval`, for an expression that must give something.
    pub(super) fn value(&mut self, expr: &Expr) -> Flow {
        let value = self.eval(expr)?;
        Ok(self.something(value, expr.span)?)
    }

    pub(super) fn something(&self, value: Value, span: Span) -> Result<Value> {
        match value {
            Value::Nothing => self.at(span, Err(ScriptError::new("this gives no value"))),
            _ => Ok(value),
        }
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Flow<bool> {
        let value = self.eval(expr)?;
        Ok(self.at(expr.span, value.truth())?)
    }

    /// Evaluates what is about to be bound to `name`.
    pub(super) fn eval_replacing(&mut self, expr: &Expr, name: Option<Span>) -> Flow {
        self.deeper(expr.span, |machine| machine.dispatch(expr, name))
    }

    fn dispatch(&mut self, expr: &Expr, replaced: Option<Span>) -> Flow {
        let result = match &expr.kind {
            Kind::Word => self.word(expr.span),
            Kind::Braced(code) => self.code(*code),
            Kind::String(string) => Value::string(string),
            Kind::List(items) => {
                let mut list = List::new();
                for item in items {
                    let item = self.value(item)?;
                    self.at(expr.span, list.push(item))?;
                }
                Ok(list.into())
            }
            Kind::Pair(both) => Value::pair([self.value(&both[0])?, self.value(&both[1])?]),
            Kind::Group(inner) => return self.eval(inner),
            Kind::Call(call) => return self.call(call, None),
            Kind::Not(inverts, operand) => Ok((self.truth(operand)? != *inverts).into()),
            Kind::Compare(comparison, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.compare(*comparison, &left, &right).map(Value::from)
            }
            Kind::Chain(first, links) => return self.chain(first, links, replaced),
            Kind::If(branches, otherwise) => {
                for (condition, block) in branches {
                    if self.truth(condition)? {
                        return self.block(block);
                    }
                }
                return self.block(otherwise.as_deref().unwrap_or_default());
            }
        };
        Ok(self.at(expr.span, result)?)
    }

    fn chain(&mut self, first: &Expr, links: &[Link], replaced: Option<Span>) -> Flow {
        let mut value = self.eval(first)?;
        let mut span = first.span;
        for (number, link) in links.iter().enumerate() {
            value = self.something(value, span)?;
            let end;
            (value, end) = match link {
                Link::And(right) | Link::Or(right) => {
                    let left = self.at(span, value.truth())?;
                    let decided = left == matches!(link, Link::Or(_));
                    (if decided { left } else { self.truth(right)? }.into(), right.span)
                }
                Link::Index(index) => {
                    self.at(span, value.length())?;
                    let place = self.value(index)?;
                    let item = value.index(&place).and_then(|item| match item {
                        Value::Shape(made) => made.on(self.board()).map(Value::Shape),
                        _ => Ok(item),
                    });
                    (self.at(index.span, item)?, index.span)
                }
                Link::Pipe(call) => {
                    (self.deeper(call.span, |machine| machine.call(call, Some((value, span))))?, call.span)
                }
                Link::Binary(operator, right) => {
                    let operand = self.value(right)?;
                    // In `list = list + [x]`, letting go of the old binding lets the list grow in place.
                    if let Some(name) = replaced.filter(|_| number + 1 == links.len()) {
                        let source = self.source.clone();
                        self.scope().remove(source.at(name));
                    }
                    (self.at(span.to(right.span), binary(*operator, value, &operand))?, right.span)
                }
            };
            span = span.to(end);
        }
        Ok(value)
    }

    pub(super) fn compare(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
        let order = || match (left, right) {
            (Value::Integer(a), Value::Integer(b)) => Ok(a.cmp(b)),
            (Value::String(a), Value::String(b)) => Ok(a.as_str().cmp(b.as_str())),
            _ => Err(ScriptError::new(format!("cannot put {} and {} in order", left.kind(), right.kind()))
                .help("<, <=, > and >= take two integers or two strings".to_owned())),
        };
        Ok(match comparison {
            Comparison::Equal => left.equals(right, self.board())?,
            Comparison::NotEqual => !left.equals(right, self.board())?,
            Comparison::Less => order()?.is_lt(),
            Comparison::AtMost => order()?.is_le(),
            Comparison::Greater => order()?.is_gt(),
            Comparison::AtLeast => order()?.is_ge(),
            Comparison::In => right.contains(left, self.board())?,
        })
    }
}

fn binary(operator: Operator, left: Value, right: &Value) -> Result<Value> {
    if operator == Operator::Add && !matches!((&left, right), (Value::Integer(_), Value::Integer(_))) {
        return left.joined(right);
    }
    let (a, b) = (left.integer()?, right.integer()?);
    // Division rounds down, so that `i % parts` is a valid index for any `i`.
    let floored = |remainder: i64| remainder != 0 && (remainder < 0) != (b < 0);
    let result = match operator {
        Operator::Range => return Ok(Value::Range(Rc::new(a..b))),
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide | Operator::Remainder if b == 0 => return Err(ScriptError::new("division by zero")),
        Operator::Divide => a.checked_div(b).map(|quotient| quotient - i64::from(floored(a % b))),
        Operator::Remainder => Some(a.wrapping_rem(b)).map(|rest| if floored(rest) { rest + b } else { rest }),
    };
    result.map(Value::Integer).ok_or_else(ScriptError::overflow)
}
