//! Expressions, by the precedence of their operators.

use super::{Parser, parts, take};
use crate::lang::error::Result;
use crate::lang::source::Span;
use crate::lang::syntax::Rule;
use crate::lang::syntax::tree::{Call, Comparison, Expr, ExprKind, Operator, Suffix};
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
        .op(infix(Rule::comparison) | infix(Rule::kw_in))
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
        self.operators(pair.into_inner())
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
            Rule::word => ExprKind::Word,
            Rule::string => ExprKind::String(self.string(span)?.into()),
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
                let (mut parts, mut branches, mut otherwise) = (parts(pair), Vec::new(), None);
                while let Some(part) = parts.next() {
                    let (condition, block) = match part.as_rule() {
                        Rule::condition => (Some(self.expr(part)?), take(&mut parts)),
                        _ => (None, part),
                    };
                    span.end = self.span(&block).end;
                    match condition {
                        Some(condition) => branches.push((condition, self.block(block)?)),
                        None => otherwise = Some(self.block(block)?),
                    }
                }
                ExprKind::If(branches.into(), otherwise)
            }
        };
        Ok(Expr { span, kind })
    }

    fn suffixed(&self, operand: Expr, suffix: Pair<Rule>) -> Result<Expr> {
        let (rule, end) = (suffix.as_rule(), self.span(&suffix));
        let mut inner = parts(suffix);
        Ok(match rule {
            Rule::index => chain(operand, Suffix::Index(self.expr(take(&mut inner))?), end),
            Rule::arguments => {
                let span = operand.span.to(end);
                let call = Call { name: operand.span, arguments: self.exprs(inner)?, span };
                Expr { span, kind: ExprKind::Call(Box::new(call)) }
            }
            _ => {
                let name = self.span(&take(&mut inner));
                let list = inner.next();
                let span = list.as_ref().map_or(name, |list| name.to(self.span(list)));
                let arguments = self.exprs(list.into_iter().flat_map(parts))?;
                chain(operand, Suffix::Pipe(Call { name, arguments, span }), span)
            }
        })
    }

    fn infix(&self, left: Expr, operator: &Pair<Rule>, right: Expr) -> Result<Expr> {
        let end = right.span;
        let suffix = match operator.as_str() {
            "and" => Suffix::And(right),
            "or" => Suffix::Or(right),
            "+" => Suffix::Binary(Operator::Add, right),
            "*" => Suffix::Binary(Operator::Multiply, right),
            "/" => Suffix::Binary(Operator::Divide, right),
            "%" => Suffix::Binary(Operator::Remainder, right),
            ".." => Suffix::Binary(Operator::Range, right),
            _ if operator.as_rule() == Rule::minus => Suffix::Binary(Operator::Subtract, right),
            _ if matches!(left.kind, ExprKind::Compare(..)) => {
                let fault = self.fault("comparisons cannot be chained", self.span(operator));
                return Err(fault.help("join them with `and`".to_owned()));
            }
            "==" => return Ok(Expr::compare(Comparison::Equal, left, right)),
            "!=" => return Ok(Expr::compare(Comparison::NotEqual, left, right)),
            "<" => return Ok(Expr::compare(Comparison::Less, left, right)),
            "<=" => return Ok(Expr::compare(Comparison::AtMost, left, right)),
            ">" => return Ok(Expr::compare(Comparison::Greater, left, right)),
            ">=" => return Ok(Expr::compare(Comparison::AtLeast, left, right)),
            _ => return Ok(Expr::compare(Comparison::In, left, right)),
        };
        Ok(chain(left, suffix, end))
    }
}

fn chain(first: Expr, suffix: Suffix, end: Span) -> Expr {
    let span = first.span.to(end);
    match first.kind {
        // A chain runs from left to right, so brackets round its start change nothing.
        ExprKind::Group(inner) if matches!(inner.kind, ExprKind::Chain(..)) => {
            Expr { span, ..chain(*inner, suffix, end) }
        }
        ExprKind::Chain(first, mut suffixes) => {
            suffixes.push(suffix);
            Expr { span, kind: ExprKind::Chain(first, suffixes) }
        }
        _ => Expr { span, kind: ExprKind::Chain(Box::new(first), vec![suffix]) },
    }
}
