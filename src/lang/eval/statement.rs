//! Statements.

use super::{Evaluated, Evaluator, STACK_RESERVE, Stop, finished};
use crate::lang::error::Result;
use crate::lang::memory;
use crate::lang::source::Span;
use crate::lang::syntax::tree::{Expr, Script, Statement};
use crate::lang::value::{Function, Value};
use std::rc::Rc;

impl Evaluator<'_> {
    /// Runs a file or one input. With `echo`, its bindings are shown too.
    ///
    /// A statement that does not finish leaves the settings as it found them.
    pub(crate) fn run(&mut self, script: &Script, echo: bool) -> Result<()> {
        let can_ask = echo || !script.imports.is_empty() || self.source.text.contains("recipe_of");
        self.remembered = can_ask.then(Default::default);
        let each = |(statement, &start)| {
            (self.unfinished.start, self.unfinished.settings) = (start, None);
            self.statements(std::slice::from_ref(statement), echo)
        };
        // A small stack grows here once. Left to `deeper`, it would grow and shrink for each statement.
        let ran =
            memory::with_stack(4 * STACK_RESERVE, || script.statements.iter().zip(&script.starts).try_for_each(each))?;
        if let (Err(_), Some(settings)) = (&ran, self.unfinished.settings.take()) {
            self.env.settings = settings;
        }
        if let Some(best) = self.unfinished.best.clone() {
            self.show_bare(best)?;
        }
        ran
    }

    /// Where in its source the last top-level statement that was begun starts.
    pub(crate) fn reached(&self) -> usize {
        self.unfinished.start
    }

    pub(super) fn statements(&mut self, statements: &[Statement], echo: bool) -> Result<()> {
        for statement in statements {
            self.remembered.iter_mut().for_each(|calls| calls.clear());
            let value = finished(self.statement(statement))?;
            self.show_bare(value)?;
            if let (true, Statement::Bind(names, ..)) = (echo, statement) {
                let source = self.source.clone();
                for name in names.iter().map(|&name| source.at(name)).filter(|&name| name != "_") {
                    let value = self.bound(name).cloned().unwrap_or(Value::Nothing);
                    self.show(Some(name), &value)?;
                }
            }
        }
        Ok(())
    }

    /// A block gives the value of its last statement, and shows those of the others.
    pub(super) fn block(&mut self, statements: &[Statement]) -> Evaluated {
        self.block_replacing(statements, None)
    }

    /// As `block`, for one whose value is about to be bound to `name`.
    pub(super) fn block_replacing(&mut self, statements: &[Statement], name: Option<Span>) -> Evaluated {
        let mut value = Value::Nothing;
        for (number, statement) in statements.iter().enumerate() {
            self.show_bare(value)?;
            value = match statement {
                Statement::Bare(last) if number + 1 == statements.len() => self.eval_replacing(last, name)?,
                _ => self.statement(statement)?,
            };
        }
        Ok(value)
    }

    fn show_bare(&mut self, value: Value) -> Result<()> {
        self.show(None, &value)?;
        if !matches!(value, Value::Nothing | Value::Overview(_)) {
            self.scope().insert("_".into(), value);
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Evaluated {
        match statement {
            Statement::Bare(expr) => return self.eval(expr),
            Statement::Expect(actual, expected) => drop(self.expect(actual, expected)?),
            Statement::Bind(names, expr, expected) => self.binding(names, expr, expected.as_ref())?,
            Statement::Assert(claim, message) => self.assert(claim, message.as_ref())?,
            Statement::Set { name, value } => self.set(*name, *value)?,
            Statement::ListSettings => self.list_settings()?,
            Statement::Use(path, span) => self.deeper(*span, |evaluator| Ok(evaluator.import(path, *span)?))?,
            Statement::Define(definition) => {
                definition.parameters.iter().try_for_each(|&name| self.check_name(name))?;
                self.note_discard(definition.name);
                self.bind(definition.name, Value::Function(Rc::new(Function::Defined(definition.clone()))))?;
            }
            Statement::For(names, values, body) => self.for_each(names, values, body)?,
            Statement::While(condition, body) => while self.truth(condition)? && self.turn(body, condition.span)? {},
            Statement::Return(None) => return Err(Stop::Return(Value::Nothing)),
            Statement::Return(Some(expr)) => return Err(Stop::Return(self.eval(expr)?)),
            Statement::Break => return Err(Stop::Break),
            Statement::Continue => return Err(Stop::Continue),
            Statement::Help(topic) => {
                let words = topic.map(|span| Value::string(self.source.at(span)).map(|word| (word, span)));
                let (arguments, span) = (Vec::from_iter(words.transpose()?), topic.unwrap_or((0..0).into()));
                let page = self.apply(&self.env.library.by_name["help"].function(), arguments, span)?;
                self.show(None, &page)?;
            }
        }
        Ok(Value::Nothing)
    }

    fn binding(&mut self, names: &[Span], expr: &Expr, expected: Option<&Expr>) -> Evaluated<()> {
        names.iter().try_for_each(|&name| self.check_name(name))?;
        let only = Some(names[0]).filter(|_| names.len() == 1);
        only.inspect(|&name| self.note_discard(name));
        let value = match expected {
            Some(expected) => self.expect(expr, expected)?,
            None => {
                let name = only.filter(|&name| self.source.at(name) != "_");
                self.awaiting(name, expr, |evaluator| evaluator.eval_replacing(expr, name))?
            }
        };
        self.bind_all(names, self.something(value, expr.span)?)?;
        // The names inside a function mean nothing to the reader of a recipe.
        for name in names.iter().map(|&name| self.source.at(name)).filter(|&name| name != "_" && self.calls == 0) {
            if let Some(Value::Shape(derived)) = self.bound(name) {
                derived.name.get_or_init(|| name.into());
            }
        }
        Ok(())
    }

    /// Says, once in a run, that a value which is bound to `_` is lost.
    fn note_discard(&mut self, name: Span) {
        if self.source.at(name) == "_" && !std::mem::replace(&mut self.noted_discard, true) {
            let (file, (line, _)) = (crate::text::safe(&self.source.name, 200), self.source.position(name));
            self.host
                .note(&format!("{file}:{line}: `_` is always the last value, so what is bound to it is discarded"));
        }
    }

    /// The loop's names are its own: what they meant before, they mean again after.
    fn for_each(&mut self, names: &[Span], values: &Expr, body: &[Statement]) -> Evaluated<()> {
        names.iter().try_for_each(|&name| self.check_name(name))?;
        let (sequence, source) = (self.value(values)?, self.source.clone());
        let mut items = self.at(values.span, sequence.items())?;
        let words = names.iter().map(|&name| source.at(name)).filter(|&word| word != "_");
        let hidden: Vec<_> = words.map(|word| (word, self.scope().remove(word))).collect();
        let outer = self.unfinished.hidden.len();
        if self.calls == 0 {
            self.unfinished.hidden.extend(hidden.iter().map(|(word, before)| (Rc::from(*word), before.clone())));
        }
        let mut turns = || {
            for item in &mut items {
                self.bind_all(names, self.at(values.span, item)?)?;
                if !self.turn(body, values.span)? {
                    break;
                }
            }
            Ok(())
        };
        let evaluated = turns();
        self.unfinished.hidden.truncate(outer);
        for (word, before) in hidden {
            match before {
                Some(value) => self.scope().insert(word.into(), value),
                None => self.scope().remove(word),
            };
        }
        evaluated
    }

    /// Runs a loop's body once, and says whether to go on.
    fn turn(&mut self, body: &[Statement], span: Span) -> Evaluated<bool> {
        match self.deeper(span, |evaluator| evaluator.block(body)) {
            Ok(value) => self.show_bare(value)?,
            Err(Stop::Continue) => {}
            Err(Stop::Break) => return Ok(false),
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }
}
