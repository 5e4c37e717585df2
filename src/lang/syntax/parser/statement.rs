//! Statements.

use super::expr::{binary, operator};
use super::{Parser, parts, take};
use crate::engine::DEFAULT;
use crate::lang::error::Result;
use crate::lang::limits;
use crate::lang::source::Span;
use crate::lang::syntax::code::{Comparison, Operator, Place, Target};
use crate::lang::syntax::tree::{Block, Chain, Expr, ExprKind, Link, Statement, Update};
use crate::lang::syntax::{Rule, TokenKind, tokens};
use pest::iterators::Pair;

impl Parser<'_> {
    pub(super) fn block(&self, pair: Pair<Rule>) -> Result<Block> {
        parts(pair).map(|statement| self.statement(statement)).collect()
    }

    pub(super) fn statement(&self, pair: Pair<Rule>) -> Result<Statement> {
        let (rule, span, is_in_loop) = (pair.as_rule(), self.span(&pair), self.is_in_loop.get());
        let is_in_function = !self.scopes.borrow().functions.is_empty();
        let misplaced = |message| Err(self.fault(message, span));
        if rule == Rule::function && is_in_function {
            let help = "write `name = fn(x) = ...`, or define it at the top level if it calls itself".to_owned();
            return misplaced("a function cannot be defined inside another").map_err(|fault| fault.help(help));
        } else if rule == Rule::function {
            let definition = self.definition(pair)?;
            return Ok(Statement::Define(self.target(definition.name)?, definition));
        }
        let mut parts = parts(pair);
        Ok(match rule {
            Rule::set => match parts.next() {
                Some(name) => self.set(self.span(&name), self.span(&take(&mut parts)))?,
                None => Statement::ListSettings,
            },
            Rule::import if is_in_function => return misplaced("`use` cannot be inside a function"),
            Rule::import => {
                let span = self.span(&take(&mut parts));
                let path = self.string(span)?;
                self.imports.borrow_mut().push((path.clone(), span));
                Statement::Use(path, span)
            }
            Rule::assertion => self.assertion(parts)?,
            Rule::for_loop => {
                let (names, values) = (self.targets(take(&mut parts))?, self.expr(take(&mut parts))?);
                let outer = self.scopes.borrow().loop_names.len();
                self.scopes
                    .borrow_mut()
                    .loop_names
                    .extend(names.iter().filter(|_| !is_in_function).map(|it| it.name.symbol));
                let body = self.loop_body(take(&mut parts))?;
                self.scopes.borrow_mut().loop_names.truncate(outer);
                Statement::For(names, values, body)
            }
            Rule::while_loop => Statement::While(self.expr(take(&mut parts))?, self.loop_body(take(&mut parts))?),
            Rule::leave if !is_in_function => return misplaced("`return` is outside any function"),
            Rule::leave => Statement::Return(parts.next().map(|value| self.expr(value)).transpose()?),
            Rule::break_loop if is_in_loop => Statement::Break,
            Rule::continue_loop if is_in_loop => Statement::Continue,
            Rule::break_loop | Rule::continue_loop => return misplaced("this is outside any loop"),
            Rule::binding => self.binding(parts)?,
            _ => self.bare(parts)?,
        })
    }

    fn loop_body(&self, block: Pair<Rule>) -> Result<Block> {
        let outer = self.is_in_loop.replace(true);
        self.block(block).inspect(|_| self.is_in_loop.set(outer))
    }

    fn set(&self, name: Span, value: Span) -> Result<Statement> {
        let written = self.source().at(value);
        self.scopes.borrow_mut().functions.last_mut().into_iter().for_each(|scope| scope.has_set = true);
        // The value may name a binding, which a function must then keep.
        tokens(written)
            .filter(|token| token.kind == TokenKind::Word)
            .for_each(|word| _ = self.name(&written[word.range]));
        let is_a_side = matches!(self.source().at(name), "layers" | "parts") && written != DEFAULT;
        let expr = is_a_side.then(|| self.apart(value)).transpose()?.and_then(Result::ok);
        Ok(Statement::Set(name, value, expr.map(Box::new)))
    }

    fn assertion<'i>(&self, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let mut claim = self.expr(take(&mut parts))?;
        let mut next = parts.next();
        if next.take_if(|part| part.as_rule() == Rule::arrow).is_some() {
            claim = Expr::compare(Comparison::Equal, claim, self.expected(take(&mut parts))?);
            next = parts.next();
        }
        Ok(Statement::Assert(claim, next.map(|message| self.expr(message).map(Box::new)).transpose()?))
    }

    fn binding<'i>(&self, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let (names, mut value) = (self.targets(take(&mut parts))?, self.expr(take(&mut parts))?);
        let expected = parts.last().map(|expected| self.expected(expected).map(Box::new)).transpose()?;
        // `x = x + y` is `x += y`, unless a block in `y` could bind `x`.
        if let ([target], ExprKind::Chain(chain), None) = (&names[..], &mut value.kind, &expected)
            && chain
                .first
                .name()
                .is_some_and(|name| (name.symbol, name.place) == (target.name.symbol, target.name.place))
            && matches!(chain.links[..], [(Link::Binary(..), _)])
            && !self.source().may_hold_block(value.span)
            && let Some((Link::Binary(operator, operand), span)) = chain.links.pop()
        {
            let update = Update { target: *target, keys: Box::new([]), operator: Some(operator), operand, span };
            return Ok(Statement::Update(Box::new(update)));
        }
        Ok(Statement::Bind(names, value, expected))
    }

    fn bare<'i>(&self, parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let mut parts = parts.peekable();
        let first = take(&mut parts);
        let value = match first.as_rule() {
            Rule::help => return Ok(Statement::Help(first.into_inner().next().map(|topic| self.span(&topic)))),
            Rule::command
                if first.as_str() == "plan"
                    && self.context.is_plan_bound.get()
                    && let Some(index) = parts.next_if(|part| part.as_str().starts_with('[')) =>
            {
                self.apart(self.span(&first).to(self.span(&index)))??
            }
            Rule::command => {
                let name = self.span(&first);
                let arguments = self.exprs(parts.next_if(|part| part.as_rule() == Rule::expr).into_iter())?;
                let span = arguments.first().map_or(name, |argument| name.to(argument.span));
                Expr { span, kind: ExprKind::Call(self.call(name, None, arguments, span)) }
            }
            _ => self.expr(first)?,
        };
        if let Some(sign) = parts.next_if(|part| part.as_rule() == Rule::assign) {
            let update = self.update(value, &sign, self.expr(take(&mut parts))?)?;
            return match parts.next() {
                Some(arrow) => Err(self.fault("a check needs a statement of its own here", self.span(&arrow))),
                None => Ok(Statement::Update(Box::new(update))),
            };
        }
        Ok(match parts.last() {
            Some(expected) => Statement::Expect(value, self.expected(expected)?),
            None => Statement::Bare(value),
        })
    }

    fn update(&self, left: Expr, sign: &Pair<Rule>, operand: Expr) -> Result<Update> {
        let (span, left_span) = (left.span.to(operand.span), left.span);
        let refusal = || {
            let fault = self.fault("only a name, or an item such as xs[0], can be given a value", left_span);
            fault.help("`==` compares, and `->` checks a result".to_owned())
        };
        let Chain { first, links } = match left.kind {
            ExprKind::Chain(chain) => *chain,
            _ => Chain { first: left, links: Vec::new() },
        };
        let key = |(link, _)| if let Link::Index(key) = link { Ok(key) } else { Err(refusal()) };
        let keys = links.into_iter().map(key).collect::<Result<Box<_>>>()?;
        let target = self.target(first.name().map(|_| first.span).ok_or_else(refusal)?)?;
        if target.name.place == Place::Nowhere {
            return Err(self.fault("`_` is always the last value, and cannot be changed", target.span));
        } else if keys.len() > limits::NESTING {
            return Err(self.fault("no value is nested this deeply", left_span));
        }
        let (operator, operand): (Option<Operator>, _) = match sign.as_str().trim_end_matches('=') {
            "" => (None, operand),
            sign => {
                let (operator, operand) = binary(operator(sign), operand);
                (Some(operator), operand)
            }
        };
        Ok(Update { target, keys, operator, operand, span })
    }

    /// The right side of a `->`.
    fn expected(&self, pair: Pair<Rule>) -> Result<Expr> {
        let mut expected = self.expr(pair)?;
        self.mark_wildcards(&mut expected);
        Ok(expected)
    }

    pub(super) fn mark_wildcards(&self, expr: &mut Expr) {
        let ExprKind::Pair(both) = &mut expr.kind else { return };
        for item in both.iter_mut() {
            match self.source().at(item.span) {
                "_" => item.kind = ExprKind::Wildcard,
                _ => self.mark_wildcards(item),
            }
        }
    }

    pub(super) fn targets(&self, pair: Pair<Rule>) -> Result<Box<[Target]>> {
        let names: Box<[Target]> = parts(pair).map(|word| self.target(self.span(&word))).collect::<Result<_>>()?;
        let mut seen = rustc_hash::FxHashSet::default();
        let mut kept = names.iter().filter(|target| names.len() > 1 && target.name.place != Place::Nowhere);
        match kept.find(|target| !seen.insert(target.name.symbol)) {
            Some(repeat) => Err(self.fault("this name is given twice", repeat.span)),
            None => Ok(names),
        }
    }
}
