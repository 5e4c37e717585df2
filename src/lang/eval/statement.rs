//! Statements.

use super::{Flow, Machine, Stop, finished};
use crate::input;
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::source::{Source, Span};
use crate::lang::syntax::parse;
use crate::lang::syntax::tree::{Expr, Kind, Statement};
use crate::lang::value::Function;
use crate::lang::{Value, help, limits};
use std::fs::File;
use std::mem;
use std::path::Path;
use std::rc::Rc;

impl Machine<'_> {
    /// Runs the statements of a file or of one input. With `echo`, its bindings are shown too.
    pub fn run(&mut self, statements: &[Statement], echo: bool) -> Result<()> {
        for statement in statements {
            let value = finished(self.statement(statement))?;
            self.show_bare(value)?;
            if let (true, Statement::Bind(names, _)) = (echo, statement) {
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
    pub(super) fn block(&mut self, statements: &[Statement]) -> Flow {
        let mut value = Value::Nothing;
        for statement in statements {
            self.show_bare(value)?;
            value = self.statement(statement)?;
        }
        Ok(value)
    }

    fn show_bare(&mut self, value: Value) -> Result<()> {
        self.show(None, &value)?;
        if !matches!(value, Value::Nothing | Value::Overview) {
            self.scope().insert("_".into(), value);
        }
        Ok(())
    }

    fn statement(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::Bare(expr) => return self.eval(expr),
            Statement::Step(actual, expected) => self.step(actual, expected)?,
            Statement::Bind(names, expr) => {
                names.iter().try_for_each(|&name| self.check_name(name))?;
                let value = self.eval_replacing(expr, Some(names[0]).filter(|_| names.len() == 1))?;
                self.bind_all(names, self.something(value, expr.span)?)?;
            }
            Statement::Assert(claim, message) => self.assert(claim, message.as_ref())?,
            Statement::Set { name, value } => self.set(*name, *value)?,
            Statement::Use(path, span) => self.deeper(*span, |machine| Ok(machine.import(path, *span)?))?,
            Statement::Define(definition) => {
                definition.parameters.iter().try_for_each(|&name| self.check_name(name))?;
                self.bind(definition.name, Value::Function(Function(definition.clone())))?;
            }
            Statement::For(names, values, body) => self.for_each(names, values, body)?,
            Statement::While(condition, body) => while self.truth(condition)? && self.turn(body, condition.span)? {},
            Statement::Return(None) => return Err(Stop::Return(Value::Nothing)),
            Statement::Return(Some(expr)) => return Err(Stop::Return(self.eval(expr)?)),
            Statement::Break => return Err(Stop::Break),
            Statement::Continue => return Err(Stop::Continue),
            Statement::Help(None) => return Ok(Value::Overview),
            Statement::Help(Some(topic)) => {
                let page = self.at(*topic, help::page(self, self.source.at(*topic)))?;
                self.show(None, &page)?;
            }
        }
        Ok(Value::Nothing)
    }

    fn step(&mut self, actual: &Expr, expected: &Expr) -> Flow<()> {
        let (got, wanted) = (self.value(actual)?, self.value(expected)?);
        if self.at(expected.span, got.equals(&wanted, self.board()))? {
            return Ok(());
        }
        let fault = ScriptError::new(format!("the result is {}, not {}", got.excerpt(), wanted.excerpt()));
        Err(fault.help(notation_advice(&got, &wanted)).at(&self.source, expected.span).into())
    }

    fn assert(&mut self, claim: &Expr, message: Option<&Expr>) -> Flow<()> {
        let (holds, sides) = match &claim.kind {
            Kind::Compare(comparison, sides) => {
                let (left, right) = (self.value(&sides[0])?, self.value(&sides[1])?);
                (self.at(claim.span, self.compare(*comparison, &left, &right))?, Some((left, right)))
            }
            _ => (self.truth(claim)?, None),
        };
        if holds {
            return Ok(());
        }
        let mut fault = ScriptError::new(match message.map(|message| self.value(message)).transpose()? {
            Some(Value::String(text)) => format!("assertion failed: {}", crate::text::safe(text.as_str(), 500)),
            Some(other) => format!("assertion failed: {}", other.excerpt()),
            None => "assertion failed".into(),
        });
        if let Some((left, right)) = sides {
            fault = fault.note(format!(" left: {}", left.excerpt())).note(format!("right: {}", right.excerpt()));
            fault = fault.help(notation_advice(&left, &right));
        }
        Err(fault.at(&self.source, claim.span).into())
    }

    /// The loop's names are its own: what they meant before, they mean again after.
    fn for_each(&mut self, names: &[Span], values: &Expr, body: &[Statement]) -> Flow<()> {
        names.iter().try_for_each(|&name| self.check_name(name))?;
        let (sequence, source) = (self.value(values)?, self.source.clone());
        let mut items = self.at(values.span, sequence.items())?;
        let words = names.iter().map(|&name| source.at(name)).filter(|&word| word != "_");
        let hidden: Vec<_> = words.map(|word| (word, self.scope().remove(word))).collect();
        let mut turns = || {
            for item in &mut items {
                self.bind_all(names, self.at(values.span, item)?)?;
                if !self.turn(body, values.span)? {
                    break;
                }
            }
            Ok(())
        };
        let flow = turns();
        for (word, before) in hidden {
            match before {
                Some(value) => self.scope().insert(word.into(), value),
                None => self.scope().remove(word),
            };
        }
        flow
    }

    /// Runs a loop's body once, and says whether to go on.
    fn turn(&mut self, body: &[Statement], span: Span) -> Flow<bool> {
        match self.deeper(span, |machine| machine.block(body)) {
            Ok(value) => self.show_bare(value)?,
            Err(Stop::Continue) => {}
            Err(Stop::Break) => return Ok(false),
            Err(stop) => return Err(stop),
        }
        Ok(true)
    }

    fn import(&mut self, name: &str, span: Span) -> Result<()> {
        let path = self.source.beside(name);
        let opened = self.open(&path);
        let source = Rc::new(self.at(span, opened)?);
        let settings = (self.state.factory.clone(), self.state.budget.time);
        let outer = mem::replace(&mut self.source, source.clone());
        let result = parse(&source, &self.state.budget.cancel).and_then(|script| self.run(&script.statements, false));
        (self.state.factory, self.state.budget.time) = settings;
        self.source = outer;
        self.files.pop();
        result.map_err(|error| error.via(|| "in a file used".into(), &self.source, span))
    }

    /// Reads a file for `use`, and adds it to those that are running.
    fn open(&mut self, path: &Path) -> Result<Source> {
        self.check_files_allowed()?;
        let unreadable = |fault| ScriptError::unreadable(path, None, fault);
        let file = File::open(path).map_err(unreadable)?;
        let identity = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(first) = self.files.iter().position(|running| *running == identity) {
            let files = self.files[first..].iter().chain([&identity]);
            let names: Vec<_> = files.filter_map(|file| Some(quoted(&file.file_name()?.to_string_lossy()))).collect();
            return Err(ScriptError::new(format!("a cycle of `use`: {}", names.join(" uses "))));
        }
        if self.files.len() > limits::USE_DEPTH {
            return Err(ScriptError::past_limit("`use` is nested too deeply", limits::USE_DEPTH, "files"));
        }
        let text = input::read_text(file).map_err(|fault| ScriptError::unreadable(path, fault.line(), fault))?;
        self.files.push(identity);
        Ok(Source::of_file(path, text))
    }
}

fn notation_advice(a: &Value, b: &Value) -> Option<String> {
    let (Value::Shape(a), Value::Shape(b)) = (a, b) else { return None };
    let advice = "one is in short notation and the other in game notation; structure(x) gives the short code";
    (a.shape.is_in_game_notation() != b.shape.is_in_game_notation()).then(|| advice.into())
}
