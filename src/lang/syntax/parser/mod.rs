//! Builds the tree from what the grammar matches.

mod expr;

use super::tree::{Block, Call, Comparison, Definition, Expr, ExprKind, Script, Statement};
use super::{Grammar, Rule, diagnosis};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::memory;
use crate::lang::source::{Source, Span};
use crate::physics::Op;
use crate::text;
use pest::Parser as _;
use pest::iterators::Pair;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The stack that a parse may take for each bracket that is open.
const STACK_PER_BRACKET: usize = 35 << 10;

/// `is_builtin` serves only to advise on an error.
pub(crate) fn parse(source: &Rc<Source>, cancel: &Cancel, is_builtin: &dyn Fn(&str) -> bool) -> Result<Script> {
    let stack = (diagnosis::check_limits(source, cancel)? + 8) * STACK_PER_BRACKET;
    let parser =
        Parser { source, is_builtin, base: Cell::new(0), within: Cell::default(), imports: RefCell::default() };
    let mut script = Script { statements: Vec::new(), starts: Vec::new(), imports: Vec::new() };
    let whole = Span::from(0..source.text.len());
    memory::with_stack(stack, || parser.script(whole, cancel, &mut script))??;
    Ok(Script { imports: parser.imports.take(), ..script })
}

/// The function that `source` defines with its name at byte `name`, in whatever block that is.
pub(crate) fn parse_definition(source: &Rc<Source>, name: usize) -> Result<Definition> {
    let missing = || ScriptError::new("a function's text does not define it");
    let start = source.text.get(..name).and_then(|before| before.rfind("fn")).ok_or_else(missing)?;
    let stack = (diagnosis::check_limits(source, &Cancel::default())? + 8) * STACK_PER_BRACKET;
    let (within, imports) = Default::default();
    let parser = Parser { source, is_builtin: &|_| false, base: Cell::new(start), within, imports };
    memory::with_stack(stack, || {
        let mut pairs = Grammar::parse(Rule::function, &source.text[start..]).map_err(|_| missing())?;
        let function = take(&mut pairs);
        parser.definition(parser.span(&function), parts(function))
    })?
}

struct Parser<'s> {
    source: &'s Rc<Source>,
    is_builtin: &'s dyn Fn(&str) -> bool,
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
    fn script(&self, mut rest: Span, cancel: &Cancel, script: &mut Script) -> Result<()> {
        while !cancel.is_raised() {
            let mut pairs = Grammar::parse(Rule::next, self.source.at(rest))
                .map_err(|fault| diagnosis::explain(self.source, rest, &fault, self.is_builtin))?;
            self.base.set(rest.start);
            let pair = take(&mut pairs);
            if pair.as_rule() == Rule::EOI {
                return Ok(());
            }
            let (start, earlier) = (self.span(&pair).start, script.statements.len());
            rest.start = self.span(&take(&mut pairs)).end;
            let statement = match pair.as_rule() {
                Rule::pasted => Statement::Bare(self.pasted(pair)?),
                _ => self.statement(pair)?,
            };
            match self.quoted_steps(&statement) {
                Some(steps) => steps.into_iter().try_for_each(|step| self.script(step, cancel, script))?,
                None => script.statements.push(statement),
            }
            script.starts.truncate(earlier);
            script.starts.resize(script.statements.len(), start);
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
            None => Ok(Expr { span, kind: ExprKind::List(strings) }),
        }
    }

    /// The insides of the strings, if the statement is nothing but steps in quotes.
    fn quoted_steps(&self, statement: &Statement) -> Option<Vec<Span>> {
        let strings = match statement {
            Statement::Bare(Expr { kind: ExprKind::List(items), .. }) if !items.is_empty() => items,
            Statement::Bare(single) => std::slice::from_ref(single),
            _ => return None,
        };
        strings.iter().map(|string| self.quoted_step(string)).collect()
    }

    fn quoted_step(&self, string: &Expr) -> Option<Span> {
        let ExprKind::String(step) = &string.kind else { return None };
        let (name, rest) = step.split_once('(')?;
        let is_step = Op::from_name(name.trim()).is_some() && rest.contains(['>', '→', '⟶', '➔', '➜']);
        (is_step && !step.contains(text::is_quote)).then(|| self.unquoted(string.span))
    }

    fn statement(&self, pair: Pair<Rule>) -> Result<Statement> {
        let (rule, span, within) = (pair.as_rule(), self.span(&pair), self.within.get());
        let mut parts = parts(pair);
        let misplaced = |message| Err(self.fault(message, span));
        Ok(match rule {
            Rule::set => match parts.next() {
                Some(name) => Statement::Set { name: self.span(&name), value: self.span(&take(&mut parts)) },
                None => Statement::ListSettings,
            },
            Rule::import if within.a_function => return misplaced("`use` cannot be inside a function"),
            Rule::import => {
                let span = self.span(&take(&mut parts));
                let path = self.string(span)?;
                self.imports.borrow_mut().push((path.clone(), span));
                Statement::Use(path, span)
            }
            Rule::assertion => self.assertion(parts)?,
            Rule::function if within.a_function => return misplaced("a function cannot be defined inside another"),
            Rule::function => Statement::Define(Rc::new(self.definition(span, parts)?)),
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
            Rule::binding => {
                let (names, value) = (self.names(take(&mut parts))?, self.expr(take(&mut parts))?);
                Statement::Bind(names, value, parts.last().map(|expected| self.expected(expected)).transpose()?)
            }
            _ => self.bare(parts)?,
        })
    }

    fn assertion<'i>(&self, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Statement> {
        let mut claim = self.expr(take(&mut parts))?;
        let mut next = parts.next();
        if next.take_if(|part| part.as_rule() == Rule::arrow).is_some() {
            claim = Expr::compare(Comparison::Equal, claim, self.expected(take(&mut parts))?);
            next = parts.next();
        }
        Ok(Statement::Assert(claim, next.map(|message| self.expr(message)).transpose()?))
    }

    fn definition<'i>(&self, span: Span, mut parts: impl Iterator<Item = Pair<'i, Rule>>) -> Result<Definition> {
        let (name, parameters) = (self.span(&take(&mut parts)), self.names(take(&mut parts))?);
        let body = self.body(take(&mut parts), Within { a_loop: false, a_function: true })?;
        Ok(Definition { source: self.source.clone(), span, name, parameters, body })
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
                Expr { span, kind: ExprKind::Call(Box::new(Call { name, arguments, span })) }
            }
            _ => self.expr(first)?,
        };
        Ok(match parts.last() {
            Some(expected) => Statement::Expect(value, self.expected(expected)?),
            None => Statement::Bare(value),
        })
    }

    /// The right side of a `->`.
    fn expected(&self, pair: Pair<Rule>) -> Result<Expr> {
        let mut expected = self.expr(pair)?;
        self.mark_wildcards(&mut expected);
        Ok(expected)
    }

    fn mark_wildcards(&self, expr: &mut Expr) {
        let ExprKind::Pair(both) = &mut expr.kind else { return };
        for item in both.iter_mut() {
            match self.source.at(item.span) {
                "_" => item.kind = ExprKind::Wildcard,
                _ => self.mark_wildcards(item),
            }
        }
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
