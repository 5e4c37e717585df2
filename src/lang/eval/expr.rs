//! Expressions.

use super::{Evaluated, Evaluator};
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Operator, Suffix};
use crate::lang::value::{List, Value};
use std::rc::Rc;

impl Evaluator<'_> {
    pub(super) fn eval(&mut self, expr: &Expr) -> Evaluated {
        self.eval_replacing(expr, None)
    }

    /// As `eval`, for an expression that must give something.
    pub(super) fn value(&mut self, expr: &Expr) -> Evaluated {
        let value = self.eval(expr)?;
        Ok(self.something(value, expr.span)?)
    }

    pub(super) fn something(&self, value: Value, span: Span) -> Result<Value> {
        match value {
            Value::Nothing => self.at(span, Err(ScriptError::new("this gives no value"))),
            _ => Ok(value),
        }
    }

    pub(super) fn truth(&mut self, expr: &Expr) -> Evaluated<bool> {
        let value = self.eval(expr)?;
        Ok(self.at(expr.span, value.truth())?)
    }

    /// Evaluates what is about to be bound to `name`.
    pub(super) fn eval_replacing(&mut self, expr: &Expr, name: Option<Span>) -> Evaluated {
        self.deeper(expr.span, |evaluator| evaluator.dispatch(expr, name))
    }

    fn dispatch(&mut self, expr: &Expr, replaced: Option<Span>) -> Evaluated {
        let result = match &expr.kind {
            ExprKind::Word => self.word(expr.span),
            ExprKind::Braced(code) => self.code(*code),
            ExprKind::String(string) => Value::string(string),
            ExprKind::List(items) => {
                let mut list = List::new();
                for item in items {
                    let item = self.value(item)?;
                    self.at(expr.span, list.push(item))?;
                }
                Ok(list.into())
            }
            ExprKind::Wildcard => Ok(Value::Nothing),
            ExprKind::Pair(both) => {
                let mut item = |item: &Expr| match item.kind {
                    ExprKind::Wildcard => self.eval(item),
                    _ => self.value(item),
                };
                Value::pair([item(&both[0])?, item(&both[1])?])
            }
            ExprKind::Group(inner) => return self.eval_replacing(inner, replaced),
            ExprKind::Call(call) => return self.call(call, None),
            ExprKind::Not(inverts, operand) => Ok((self.truth(operand)? != *inverts).into()),
            ExprKind::Compare(comparison, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                self.compare(*comparison, &left, &right).map(Value::from)
            }
            ExprKind::Chain(first, suffixes) => return self.chain(first, suffixes, replaced),
            ExprKind::If(branches, otherwise) => {
                for (condition, block) in branches {
                    if self.truth(condition)? {
                        return self.block_replacing(block, replaced);
                    }
                }
                return self.block_replacing(otherwise.as_deref().unwrap_or_default(), replaced);
            }
        };
        Ok(self.at(expr.span, result)?)
    }

    fn chain(&mut self, first: &Expr, suffixes: &[Suffix], replaced: Option<Span>) -> Evaluated {
        let mut value = self.eval(first)?;
        let mut span = first.span;
        let last_run = suffixes.iter().rposition(|suffix| !matches!(suffix, Suffix::Binary(..))).map_or(0, |at| at + 1);
        for (number, suffix) in suffixes.iter().enumerate() {
            value = self.something(value, span)?;
            if let (Some(name), Value::List(_) | Value::String(_)) = (replaced.filter(|_| number == last_run), &value) {
                return self.grow(name, value, span, &suffixes[number..]);
            }
            let end;
            (value, end) = match suffix {
                Suffix::And(right) | Suffix::Or(right) => {
                    let left = self.at(span, value.truth())?;
                    let decided = left == matches!(suffix, Suffix::Or(_));
                    (if decided { left } else { self.truth(right)? }.into(), right.span)
                }
                Suffix::Index(index) => {
                    self.at(span, value.length())?;
                    let place = self.value(index)?;
                    let item = value.index(&place).and_then(|item| match item {
                        Value::Shape(made) => made.on(self.board()).map(Value::Shape),
                        _ => Ok(item),
                    });
                    (self.at(index.span, item)?, index.span)
                }
                Suffix::Pipe(call) => {
                    (self.deeper(call.span, |evaluator| evaluator.call(call, Some((value, span))))?, call.span)
                }
                Suffix::Binary(operator, right) => {
                    let operand = self.value(right)?;
                    (self.at(span.to(right.span), binary(*operator, value, operand))?, right.span)
                }
            };
            span = span.to(end);
        }
        Ok(value)
    }

    /// The end of `list = list + [x] + [y]`. Once the operands are known, dropping the binding lets it grow in place.
    fn grow(&mut self, name: Span, mut value: Value, span: Span, suffixes: &[Suffix]) -> Evaluated {
        let mut operands = Vec::new();
        for suffix in suffixes {
            let Suffix::Binary(operator, right) = suffix else { continue };
            operands.push((*operator, self.value(right)?, span.to(right.span)));
        }
        let source = self.source.clone();
        self.scope().remove(source.at(name));
        for (operator, operand, span) in operands {
            value = self.at(span, binary(operator, value, operand))?;
        }
        Ok(value)
    }

    pub(super) fn compare(&self, comparison: Comparison, left: &Value, right: &Value) -> Result<bool> {
        let order = || match (left, right) {
            (Value::Integer(a), Value::Integer(b)) => Ok(a.cmp(b)),
            (Value::String(a), Value::String(b)) => Ok(a.as_str().cmp(b.as_str())),
            _ => {
                let help = match (left, comparison) {
                    (Value::Shape(_) | Value::Pair(_), Comparison::Greater) => "the arrow of a step is `->`",
                    _ => "<, <=, > and >= take two integers or two strings",
                };
                let fault = ScriptError::new(format!("cannot put {} and {} in order", left.kind(), right.kind()));
                Err(fault.help(help.to_owned()))
            }
        };
        let cancel = &self.env.engine.cancel;
        Ok(match comparison {
            Comparison::Equal => left.equals(right, self.board(), cancel)?,
            Comparison::NotEqual => !left.equals(right, self.board(), cancel)?,
            Comparison::Less => order()?.is_lt(),
            Comparison::AtMost => order()?.is_le(),
            Comparison::Greater => order()?.is_gt(),
            Comparison::AtLeast => order()?.is_ge(),
            Comparison::In => right.contains(left, self.board(), cancel)?,
        })
    }
}

fn binary(operator: Operator, left: Value, right: Value) -> Result<Value> {
    if operator == Operator::Add && !matches!((&left, &right), (Value::Integer(_), Value::Integer(_))) {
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
