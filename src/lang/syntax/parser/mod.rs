//! Builds the tree from what the grammar matches.

mod expr;
mod function;
mod scope;
mod statement;
mod steps;
mod word;

pub(crate) use word::{integer_of, truth_of};

use super::code::Definition;
use super::symbols::{Symbol, Symbols};
use super::tree::{Expr, ExprKind, Script, Statement};
use super::{Grammar, Rule, diagnosis};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::{Source, Span};
use crate::lang::{limits, memory};
use crate::physics::Op;
use crate::text;
use pest::Parser as _;
use pest::iterators::{Pair, Pairs};
use scope::Scopes;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// The stack that a parse may take for each bracket that is open.
const STACK_PER_BRACKET: usize = 35 << 10;
/// That for as many functions as may nest without brackets.
const STACK_FOR_FUNCTIONS: usize = 500 << 10;

/// What a parse needs besides the grammar.
pub(crate) struct Context<'s> {
    pub source: &'s Rc<Source>,
    pub symbols: &'s Symbols,
    /// The canonical path, if the source is a used file.
    pub library: Option<Symbol>,
    pub cancel: &'s Cancel,
    /// It serves only to advise on an error.
    pub is_builtin: &'s dyn Fn(&str) -> bool,
    /// Whether `plan` is a user's name so far. Then `plan [i]` is an item, and no command.
    pub is_plan_bound: Cell<bool>,
}

impl Context<'_> {
    pub(crate) fn script(self) -> Result<Script> {
        let (whole, parser) = (Span::from(0..self.source.text.len()), Parser::new(self));
        let mut script = Script { statements: Vec::new(), starts: Vec::new(), imports: Vec::new() };
        parser.with_stack_for(whole, || parser.script(whole, &mut script))?;
        Ok(Script { imports: parser.imports.take(), ..script })
    }

    /// The function at `span`, which keeps the names `captured` of the code around it.
    pub(crate) fn definition(self, span: Span, captured: Vec<Symbol>) -> Result<Rc<Definition>> {
        let (missing, parser) = (|| ScriptError::new("a function's text does not define it"), Parser::new(self));
        parser.source().text.get(span.range()).ok_or_else(missing)?;
        parser.scopes.borrow_mut().loop_names = captured;
        parser.base.set(span.start);
        parser.with_stack_for(span, || {
            let pairs = parser.parsed(Rule::function, span).or_else(|_| parser.parsed(Rule::lambda, span));
            parser.definition(take(&mut pairs.map_err(|_| missing())?))
        })
    }
}

struct Parser<'s> {
    context: Context<'s>,
    /// Where in the source the text that pest was given starts.
    base: Cell<usize>,
    /// Whether a loop of the same function is around the text that is being parsed.
    is_in_loop: Cell<bool>,
    /// How many expressions are around it.
    depth: Cell<usize>,
    scopes: RefCell<Scopes>,
    imports: RefCell<Vec<(String, Span)>>,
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

impl<'s> Parser<'s> {
    fn new(context: Context<'s>) -> Self {
        let (base, is_in_loop, depth, scopes, imports) = Default::default();
        Self { context, base, is_in_loop, depth, scopes, imports }
    }

    fn source(&self) -> &'s Rc<Source> {
        self.context.source
    }

    fn parsed(&self, rule: Rule, text: Span) -> std::result::Result<Pairs<'s, Rule>, Box<pest::error::Error<Rule>>> {
        Ok(Grammar::parse(rule, self.source().at(text))?)
    }

    /// Runs `parse` once `text` is known to be within the limits.
    fn with_stack_for<T>(&self, text: Span, parse: impl FnOnce() -> Result<T>) -> Result<T> {
        let depth = diagnosis::check_limits(self.source(), text, self.context.cancel)?;
        if depth + self.depth.get() > 2 * limits::NESTING {
            return Err(self.fault("brackets are nested too deeply", text));
        }
        memory::with_stack((depth + 8) * STACK_PER_BRACKET + STACK_FOR_FUNCTIONS, parse)?
    }

    /// Parses a statement at a time, so that pest's tokens never outgrow one.
    fn script(&self, mut rest: Span, script: &mut Script) -> Result<()> {
        while !self.context.cancel.is_raised() {
            if self.steps(&mut rest, script)? {
                continue;
            }
            let mut pairs = self
                .parsed(Rule::next, rest)
                .map_err(|fault| diagnosis::explain(self.source(), rest, &fault, self.context.is_builtin))?;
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
                Some(steps) => steps.into_iter().try_for_each(|step| self.script(step, script))?,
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
        let step = step.read();
        let (name, rest) = step.split_once('(')?;
        let is_step = Op::from_name(name.trim()).is_some() && rest.contains(diagnosis::ARROW_HEADS);
        (is_step && !step.contains(text::is_quote)).then(|| self.unquoted(string.span))
    }

    /// pest's span, less the spaces that it may end with.
    fn span(&self, pair: &Pair<Rule>) -> Span {
        let start = self.base.get() + pair.as_span().start();
        (start..start + pair.as_str().trim_end().len()).into()
    }

    fn fault(&self, message: &str, span: Span) -> ScriptError {
        ScriptError::new(message).at(self.source(), span)
    }
}
