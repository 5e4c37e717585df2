//! Expressions, by the precedence of their operators.

use super::{Parser, parts, take};
use crate::lang::error::Result;
use crate::lang::source::Span;
use crate::lang::syntax::Rule;
use crate::lang::syntax::code::{Callee, Comparison, Operator};
use crate::lang::syntax::tree::{Call, Chain, Conditional, Expr, ExprKind, Link};
use crate::lang::text::Text;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};
use std::sync::LazyLock;

/// The operators, from the loosest to the tightest.
static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(infix(Rule::kw_or))
        .op(infix(Rule::kw_and))
        .op(Op::prefix(Rule::nots))
        .op(infix(Rule::comparison) | infix(Rule::kw_in) | infix(Rule::not_in))
        .op(Op::postfix(Rule::pipe))
        .op(infix(Rule::range))
        .op(infix(Rule::plus) | infix(Rule::minus))
        .op(infix(Rule::product))
        .op(Op::postfix(Rule::index) | Op::postfix(Rule::arguments))
});

impl Parser<'_> {
    pub(super) fn exprs<'i>(&self, pairs: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Box<[Expr]>> {
        pairs.map(|pair| self.expr(pair)).collect()
    }

    pub(super) fn expr(&self, pair: Pair<Rule>) -> Result<Expr> {
        self.depth.update(|depth| depth + 1);
        self.operators(pair.into_inner()).inspect(|_| self.depth.update(|depth| depth - 1))
    }

    fn operators(&self, pairs: Pairs<Rule>) -> Result<Expr> {
        PRECEDENCE
            .map_primary(|pair| self.primary(pair))
            .map_prefix(|nots, operand: Result<Expr>| {
                let (span, operand) = (self.span(&nots), operand?);
                let inverts = nots.into_inner().len() % 2 == 1;
                Ok(Expr { span: span.to(operand.span), kind: ExprKind::Not(inverts, Box::new(operand)) })
            })
            .map_postfix(|operand, suffix| self.suffixed(operand?, suffix))
            .map_infix(|left, operator, right| self.infix(left?, &operator, right?))
            .parse(pairs)
    }

    pub(super) fn primary(&self, pair: Pair<Rule>) -> Result<Expr> {
        let mut span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::word => return Ok(self.word(span)),
            Rule::string => ExprKind::String(Text::new(&self.string(span)?)?),
            Rule::format => self.format(pair)?,
            Rule::lambda => ExprKind::Function(self.definition(pair)?),
            Rule::braced => ExprKind::Braced(self.span(&take(&mut parts(pair)))),
            Rule::list => ExprKind::List(self.exprs(parts(pair))?),
            Rule::group => match <Box<[Expr; 2]>>::try_from(self.exprs(parts(pair))?) {
                Ok(both) => ExprKind::Pair(both),
                Err(items) if items.len() == 1 => ExprKind::Group(Box::new(items.into_vec().remove(0))),
                Err(_) => {
                    let fault = self.fault("round brackets hold one value or a pair", span);
                    return Err(fault.help("a list needs square brackets: [a, b, c]".to_owned()));
                }
            },
            _ => {
                let (mut parts, mut branches, mut otherwise) = (parts(pair), Vec::new(), Box::default());
                while let Some(part) = parts.next() {
                    let (condition, block) = match part.as_rule() {
                        Rule::condition => (Some(self.expr(part)?), take(&mut parts)),
                        _ => (None, part),
                    };
                    span.end = self.span(&block).end;
                    match condition {
                        Some(condition) => branches.push((condition, self.block(block)?)),
                        None => otherwise = self.block(block)?,
                    }
                }
                ExprKind::If(Box::new(Conditional { branches: branches.into(), otherwise }))
            }
        };
        Ok(Expr { span, kind })
    }

    /// A call of the word at `name`.
    pub(super) fn call(&self, name: Span, piped: Option<Span>, arguments: Box<[Expr]>, span: Span) -> Box<Call> {
        Box::new(Call { callee: self.callee(name), callee_span: name, piped, arguments, span })
    }

    fn suffixed(&self, operand: Expr, suffix: Pair<Rule>) -> Result<Expr> {
        let (rule, end) = (suffix.as_rule(), self.span(&suffix));
        let mut inner = parts(suffix);
        Ok(match rule {
            Rule::index => chain(operand, self.index(take(&mut inner), inner.next())?, end),
            Rule::arguments => {
                let (span, arguments) = (operand.span.to(end), self.exprs(inner)?);
                if operand.name().is_some() {
                    return Ok(Expr { span, kind: ExprKind::Call(self.call(operand.span, None, arguments, span)) });
                }
                let call = Call { callee: Callee::Value, callee_span: operand.span, piped: None, arguments, span };
                chain(operand, Link::Call(Box::new(call)), end)
            }
            _ => {
                let name = self.span(&take(&mut inner));
                let list = inner.next();
                let span = list.as_ref().map_or(name, |list| name.to(self.span(list)));
                let call = self.call(name, Some(operand.span), self.exprs(list.into_iter().flat_map(parts))?, span);
                chain(operand, Link::Call(call), span)
            }
        })
    }

    /// An expression, a `..`, or both in either order.
    fn index(&self, first: Pair<Rule>, second: Option<Pair<Rule>>) -> Result<Link> {
        let zero = Expr { span: self.span(&first), kind: ExprKind::Integer(0) };
        Ok(match (first.as_rule(), second) {
            (Rule::expr, None) => Link::Index(self.expr(first)?),
            (Rule::expr, Some(_)) => Link::From(self.expr(first)?),
            (_, None) => Link::From(zero),
            (_, Some(end)) => {
                let (span, end) = (self.span(&end), self.expr(end)?);
                Link::Index(chain(zero, Link::Binary(Operator::Range, end), span))
            }
        })
    }

    fn infix(&self, mut left: Expr, sign: &Pair<Rule>, right: Expr) -> Result<Expr> {
        let (end, span) = (right.span, left.span.to(right.span));
        let comparison = match (sign.as_rule(), sign.as_str()) {
            (rule @ (Rule::kw_and | Rule::kw_or), _) => {
                let decider = rule == Rule::kw_or;
                let mut operands = match &mut left.kind {
                    ExprKind::Logic(same, operands) if *same == decider => std::mem::take(operands),
                    _ => vec![left],
                };
                operands.push(right);
                return Ok(Expr { span, kind: ExprKind::Logic(decider, operands) });
            }
            (Rule::plus | Rule::minus | Rule::product | Rule::range, sign) => {
                let (operator, operand) = binary(operator(sign), right);
                return Ok(chain(left, Link::Binary(operator, operand), end));
            }
            _ if matches!(left.kind, ExprKind::Compare(..)) => {
                let fault = self.fault("comparisons cannot be chained", self.span(sign));
                return Err(fault.help("join them with `and`".to_owned()));
            }
            (_, "==") => Comparison::Equal,
            (_, "!=") => Comparison::NotEqual,
            (_, "<") => Comparison::Less,
            (_, "<=") => Comparison::AtMost,
            (_, ">") => Comparison::Greater,
            (_, ">=") => Comparison::AtLeast,
            (Rule::not_in, _) => Comparison::NotIn,
            _ => Comparison::In,
        };
        Ok(Expr::compare(comparison, left, right))
    }
}

pub(super) fn operator(sign: &str) -> Operator {
    match sign {
        "+" => Operator::Add,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        ".." => Operator::Range,
        _ => Operator::Subtract,
    }
}

/// The quickest operator and operand that mean what these do.
pub(super) fn binary(operator: Operator, operand: Expr) -> (Operator, Expr) {
    match operand.kind {
        ExprKind::List(items) if operator == Operator::Add && items.len() == 1 => {
            (Operator::AddItem, items.into_vec().remove(0))
        }
        ExprKind::Group(inner) => (operator, *inner),
        _ => (operator, operand),
    }
}

fn chain(first: Expr, link: Link, end: Span) -> Expr {
    let span = first.span.to(end);
    let chain = match first.kind {
        // A chain runs from left to right, so brackets round its start change nothing.
        ExprKind::Group(inner) if matches!(inner.kind, ExprKind::Chain(..)) => {
            return chain(Expr { span: first.span, ..*inner }, link, end);
        }
        ExprKind::Chain(mut chain) => {
            chain.links.push((link, span));
            chain
        }
        _ => Box::new(Chain { first, links: vec![(link, span)] }),
    };
    Expr { span, kind: ExprKind::Chain(chain) }
}
