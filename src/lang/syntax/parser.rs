//! Builds the tree from what the grammar matches.

use super::tree::{Block, Call, Comparison, Definition, Expr, Kind, Link, Operator, Script, Statement};
use super::{Grammar, Rule, complaint};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::{Source, Span};
use crate::physics::Op as Operation;
use crate::text;
use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
use pest::pratt_parser::{Assoc, Op, PrattParser};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::LazyLock;

/// Room for `limits::NESTING` brackets, whatever stack the caller has left.
const STACK_BYTES: usize = 7 << 20;

/// From the loosest to the tightest.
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

pub fn parse(source: &Rc<Source>, cancel: &Cancel) -> Result<Script> {
    complaint::check_limits(source, cancel)?;
    let parser = Parser { source, base: Cell::new(0), within: Cell::default(), imports: RefCell::default() };
    let mut statements = Vec::new();
    let whole = Span::from(0..source.text.len());
    stacker::maybe_grow(STACK_BYTES, 2 * STACK_BYTES, || parser.script(whole, cancel, &mut statements))?;
    Ok(Script { statements, imports: parser.imports.take() })
}

struct Parser<'s> {
    source: &'s Rc<Source>,
    /// Where in the source the text that pest was given starts.
    base: Cell<usize>,
    within: Cell<Within>,
    imports: RefCell<Vec<(String, Span)>>,
}

#[derive(Clone, Copy, Default)]
struct Within {
    a_loop: bool,
    a_function: bool,
}

/// The children of a rule, less those that only mark it out.
fn parts(pair: Pair<'_, Rule>) -> impl Iterator<Item = Pair<'_, Rule>> {
    use Rule::*;
    pair.into_inner().filter(|part| {
        let is_bracket =
            matches!(part.as_rule(), open_paren | close_paren | open_square | close_square | open_brace | close_brace);
        let is_mark = matches!(part.as_rule(), comma | equals | end | kw_if | kw_else | kw_in);
        let is_opening = matches!(part.as_rule(), kw_set | kw_use | kw_assert | kw_fn | kw_for | kw_while | kw_return);
        !(is_bracket || is_mark || is_opening)
    })
}

fn take<'i>(parts: &mut impl Iterator<Item = Pair<'i, Rule>>) -> Pair<'i, Rule> {
    parts.next().expect("the grammar requires this part")
}

impl Parser<'_> {
    /// Parses a statement at a time, so that pest's tokens never outgrow one.
    fn script(&self, mut rest: Span, cancel: &Cancel, statements: &mut Vec<Statement>) -> Result<()> {
        while !cancel.is_raised() {
            let mut pairs = Grammar::parse(Rule::next, self.source.at(rest))
                .map_err(|fault| complaint::explain(self.source, rest, &fault))?;
            self.base.set(rest.start);
            let pair = take(&mut pairs);
            if pair.as_rule() == Rule::EOI {
                return Ok(());
            }
            rest.start = self.span(&take(&mut pairs)).end;
            let statement = match pair.as_rule() {
                Rule::pasted => Statement::Bare(self.pasted(pair)?),
                _ => self.statement(pair)?,
            };
            match self.quoted_steps(&statement) {
                Some(steps) => steps.into_iter().try_for_each(|step| self.script(step, cancel, statements))?,
                None => statements.push(statement),
            }
        }
        Err(ScriptError::interrupted())
    }

    fn pasted(&self, pair: Pair<Rule>) -> Result<Expr> {
        let span = self.span(&pair);
        let strings = parts(pair).map(|string| self.primary(string)).collect::<Result<Box<_>>>()?;
        match strings.iter().find(|string| self.quoted_step(string).is_none()) {
            Some(other) => Err(self
                .fault("this string is not a step of a recipe", other.span)
                .help("a list of values needs square brackets: [a, b]".to_owned())),
            None => Ok(Expr { span, kind: Kind::List(strings) }),
        }
    }

    /// The insides of the strings, if the statement is nothing but steps in quotes.
    fn quoted_steps(&self, statement: &Statement) -> Option<Vec<Span>> {
        let strings = match statement {
            Statement::Bare(Expr { kind: Kind::List(items), .. }) if !items.is_empty() => items,
            Statement::Bare(single) => std::slice::from_ref(single),
            _ => return None,
        };
        strings.iter().map(|string| self.quoted_step(string)).collect()
    }

    fn quoted_step(&self, string: &Expr) -> Option<Span> {
        let Kind::String(step) = &string.kind else { return None };
        let (name, rest) = step.split_once('(')?;
        let is_step = Operation::from_name(name.trim()).is_some() && rest.contains(['>', '→', '⟶', '➔', '➜']);
        (is_step && !step.contains(text::is_quote)).then(|| self.unquoted(string.span))
    }

    fn statement(&self, pair: Pair<Rule>) -> Result<Statement> {
        let (rule, span, within) = (pair.as_rule(), self.span(&pair), self.within.get());
        let mut parts = parts(pair);
        let misplaced = |message| Err(self.fault(message, span));
        Ok(match rule {
            Rule::set => Statement::Set { name: self.span(&take(&mut parts)), value: self.span(&take(&mut parts)) },
            Rule::import if within.a_function => return misplaced("`use` cannot be inside a function"),
            Rule::import => {
                let span = self.span(&take(&mut parts));
                let path = self.string(span)?;
                self.imports.borrow_mut().push((path.clone(), span));
                Statement::Use(path, span)
            }
            Rule::assertion => self.assertion(parts)?,
            Rule::function if within.a_function => return misplaced("a function cannot be defined inside another"),
            Rule::function => Statement::Define(Rc::new(self.definition(parts)?)),
            Rule::for_loop => {
                let (names, values) = (self.names(take(&mut parts))?, self.expr(take(&mut parts))?);
                Statement::For(names, values, self.body(take(&mut parts), Within { a_loop: true, ..within })?)
            }
            Rule::while_loop => {
                let condition = self.expr(take(&mut parts))?;
                Statement::While(condition, self.body(take(&mut parts), Within { a_loop: true, ..within })?)
            }
            Rule::leave if !within.a_function => return misplaced("`return` is outside any function"),
            Rule::leave => Statement::Return(parts.next().map(|value| self.expr(value)).transpose()?),
            Rule::break_loop if within.a_loop => Statement::Break,
            Rule::continue_loop if within.a_loop => Statement::Continue,
            Rule::break_loop | Rule::continue_loop => return misplaced("this is outside any loop"),
            Rule::binding => Statement::Bind(self.names(take(&mut parts))?, self.expr(take(&mut parts))?),
            _ => self.bare(parts)?,
        })
    }

    fn assertion<'i>(&self, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let mut claim = self.expr(take(&mut parts))?;
        let mut next = parts.next();
        if next.take_if(|part| part.as_rule() == Rule::arrow).is_some() {
            claim = compare(Comparison::Equal, claim, self.expr(take(&mut parts))?);
            next = parts.next();
        }
        Ok(Statement::Assert(claim, next.map(|message| self.expr(message)).transpose()?))
    }

    fn definition<'i>(&self, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Definition> {
        let (name, parameters) = (self.span(&take(&mut parts)), self.names(take(&mut parts))?);
        let body = self.body(take(&mut parts), Within { a_loop: false, a_function: true })?;
        Ok(Definition { source: self.source.clone(), name, parameters, body })
    }

    fn bare<'i>(&self, parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let mut parts = parts.peekable();
        let first = take(&mut parts);
        let value = match first.as_rule() {
            Rule::help => return Ok(Statement::Help(first.into_inner().next().map(|topic| self.span(&topic)))),
            Rule::command => {
                let name = self.span(&first);
                let arguments = self.exprs(parts.next_if(|part| part.as_rule() == Rule::expr).into_iter())?;
                let span = arguments.first().map_or(name, |argument| name.to(argument.span));
                Expr { span, kind: Kind::Call(Box::new(Call { name, arguments, span })) }
            }
            _ => self.expr(first)?,
        };
        Ok(match parts.last() {
            Some(expected) => Statement::Step(value, self.expr(expected)?),
            None => Statement::Bare(value),
        })
    }

    fn names(&self, pair: Pair<Rule>) -> Result<Box<[Span]>> {
        let names: Box<[Span]> = parts(pair).map(|word| self.span(&word)).collect();
        let mut seen = rustc_hash::FxHashSet::default();
        match names.iter().find(|&&name| self.source.at(name) != "_" && !seen.insert(self.source.at(name))) {
            Some(&repeat) => Err(self.fault("this name is given twice", repeat)),
            None => Ok(names),
        }
    }

    /// The block of a loop or a function, or the one expression that stands for it.
    fn body(&self, pair: Pair<Rule>, within: Within) -> Result<Block> {
        let outer = self.within.replace(within);
        let body = match pair.as_rule() {
            Rule::block => self.block(pair)?,
            _ => Box::new([Statement::Bare(self.expr(pair)?)]),
        };
        self.within.set(outer);
        Ok(body)
    }

    fn block(&self, pair: Pair<Rule>) -> Result<Block> {
        parts(pair).map(|statement| self.statement(statement)).collect()
    }

    fn exprs<'i>(&self, pairs: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Box<[Expr]>> {
        pairs.map(|pair| self.expr(pair)).collect()
    }

    fn expr(&self, pair: Pair<Rule>) -> Result<Expr> {
        self.operators(pair.into_inner())
    }

    fn operators(&self, pairs: Pairs<Rule>) -> Result<Expr> {
        PRECEDENCE
            .map_primary(|pair| self.primary(pair))
            .map_prefix(|nots, operand: Result<Expr>| {
                let (span, operand) = (self.span(&nots), operand?);
                let inverts = nots.into_inner().len() % 2 == 1;
                Ok(Expr { span: span.to(operand.span), kind: Kind::Not(inverts, Box::new(operand)) })
            })
            .map_postfix(|operand, suffix| self.suffixed(operand?, suffix))
            .map_infix(|left, operator, right| self.infix(left?, &operator, right?))
            .parse(pairs)
    }

    fn primary(&self, pair: Pair<Rule>) -> Result<Expr> {
        let mut span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::word => Kind::Word,
            Rule::string => Kind::String(self.string(span)?.into()),
            Rule::braced => Kind::Braced(self.span(&take(&mut parts(pair)))),
            Rule::list => Kind::List(self.exprs(parts(pair))?),
            Rule::group => match <Box<[Expr; 2]>>::try_from(self.exprs(parts(pair))?) {
                Ok(both) => Kind::Pair(both),
                Err(items) if items.len() == 1 => Kind::Group(Box::new(items.into_vec().remove(0))),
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
                Kind::If(branches.into(), otherwise)
            }
        };
        Ok(Expr { span, kind })
    }

    fn suffixed(&self, operand: Expr, suffix: Pair<Rule>) -> Result<Expr> {
        let (rule, end) = (suffix.as_rule(), self.span(&suffix));
        let mut inner = parts(suffix);
        Ok(match rule {
            Rule::index => chain(operand, Link::Index(self.expr(take(&mut inner))?), end),
            Rule::arguments => {
                let span = operand.span.to(end);
                let call = Call { name: operand.span, arguments: self.exprs(inner)?, span };
                Expr { span, kind: Kind::Call(Box::new(call)) }
            }
            _ => {
                let name = self.span(&take(&mut inner));
                let list = inner.next();
                let span = list.as_ref().map_or(name, |list| name.to(self.span(list)));
                let arguments = self.exprs(list.into_iter().flat_map(parts))?;
                chain(operand, Link::Pipe(Call { name, arguments, span }), span)
            }
        })
    }

    fn infix(&self, left: Expr, operator: &Pair<Rule>, right: Expr) -> Result<Expr> {
        let end = right.span;
        let link = match operator.as_str() {
            "and" => Link::And(right),
            "or" => Link::Or(right),
            "+" => Link::Binary(Operator::Add, right),
            "*" => Link::Binary(Operator::Multiply, right),
            "/" => Link::Binary(Operator::Divide, right),
            "%" => Link::Binary(Operator::Remainder, right),
            ".." => Link::Binary(Operator::Range, right),
            _ if operator.as_rule() == Rule::minus => Link::Binary(Operator::Subtract, right),
            _ if matches!(left.kind, Kind::Compare(..)) => {
                let fault = self.fault("comparisons cannot be chained", self.span(operator));
                return Err(fault.help("join them with `and`".to_owned()));
            }
            "==" => return Ok(compare(Comparison::Equal, left, right)),
            "!=" => return Ok(compare(Comparison::NotEqual, left, right)),
            "<" => return Ok(compare(Comparison::Less, left, right)),
            "<=" => return Ok(compare(Comparison::AtMost, left, right)),
            ">" => return Ok(compare(Comparison::Greater, left, right)),
            ">=" => return Ok(compare(Comparison::AtLeast, left, right)),
            _ => return Ok(compare(Comparison::In, left, right)),
        };
        Ok(chain(left, link, end))
    }

    fn string(&self, span: Span) -> Result<String> {
        let inside = self.unquoted(span);
        let mut letters = self.source.at(inside).char_indices();
        let mut string = String::new();
        while let Some((at, letter)) = letters.next() {
            string.push(match if letter == '\\' { letters.next() } else { None } {
                None => letter,
                Some((_, 'n')) => '\n',
                Some((_, 't')) => '\t',
                Some((_, escaped)) if escaped == '\\' || text::is_quote(escaped) => escaped,
                Some((_, other)) => {
                    let start = inside.start + at;
                    let fault = self.fault("unknown escape in a string", (start..start + 1 + other.len_utf8()).into());
                    return Err(fault.help(r#"the escapes are \n, \t, \" and \\; a path may use /"#.to_owned()));
                }
            });
        }
        Ok(string)
    }

    fn unquoted(&self, string: Span) -> Span {
        let mut letters = self.source.at(string).chars();
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
        (string.start + width(letters.next())..string.end - width(letters.next_back())).into()
    }

    /// pest's span, less the spaces that it may end with.
    fn span(&self, pair: &Pair<Rule>) -> Span {
        let start = self.base.get() + pair.as_span().start();
        (start..start + pair.as_str().trim_end().len()).into()
    }

    fn fault(&self, message: &str, span: Span) -> ScriptError {
        ScriptError::new(message).at(self.source, span)
    }
}

fn compare(comparison: Comparison, left: Expr, right: Expr) -> Expr {
    Expr { span: left.span.to(right.span), kind: Kind::Compare(comparison, Box::new([left, right])) }
}

fn chain(first: Expr, link: Link, end: Span) -> Expr {
    let span = first.span.to(end);
    match first.kind {
        Kind::Chain(first, mut links) => {
            links.push(link);
            Expr { span, kind: Kind::Chain(first, links) }
        }
        _ => Expr { span, kind: Kind::Chain(Box::new(first), vec![link]) },
    }
}
