//! Running a file, a top-level statement at a time.

use super::{Evaluator, STACK_RESERVE};
use crate::lang::error::Result;
use crate::lang::memory;
use crate::lang::source::Span;
use crate::lang::syntax::code::{Code, Place, Register, Target};
use crate::lang::syntax::compile_statement;
use crate::lang::syntax::tree::{Script, Statement};
use crate::lang::value::Value;

impl Evaluator<'_> {
    /// Runs a file or one input. With `echo`, its bindings are shown too.
    ///
    /// A statement that does not finish leaves the settings as it found them.
    pub(crate) fn run(&mut self, script: &Script, echo: bool) -> Result<()> {
        let mut code = Code::default();
        let each = |(statement, &start)| {
            (self.unfinished.start, self.unfinished.settings) = (start, None);
            self.top_level(statement, &mut code)?;
            if echo { self.echo(statement) } else { Ok(()) }
        };
        // A small stack grows here once. Left to the calls, it would grow and shrink for each statement.
        let ran =
            memory::with_stack(2 * STACK_RESERVE, || script.statements.iter().zip(&script.starts).try_for_each(each))?;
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

    /// `code` is room for its instructions.
    pub(super) fn top_level(&mut self, statement: &Statement, code: &mut Code) -> Result<()> {
        self.poll()?;
        self.remembered.clear();
        self.remembered.shrink_to(16);
        compile_statement(&self.file, statement, code);
        self.reserve(self.base + code.registers as usize)?;
        let (hidden, result) = (self.unfinished.hidden.len(), self.execute(code));
        (hidden..self.unfinished.hidden.len()).for_each(|_| self.restore());
        if result.is_err() {
            self.stack[self.base..].iter_mut().for_each(Value::release);
        }
        result
    }

    fn echo(&mut self, statement: &Statement) -> Result<()> {
        let bound = match statement {
            Statement::Bind(names, ..) => names,
            Statement::Update(update) => std::slice::from_ref(&update.target),
            _ => &[],
        };
        bound.iter().try_for_each(|Target { name, span }| {
            let (file, value) = (self.file.clone(), self.slot(name).cloned().unwrap_or_default());
            self.show(Some(file.at(*span)), &value)
        })
    }

    pub(super) fn show_bare(&mut self, value: Value) -> Result<()> {
        self.show(None, &value)?;
        let symbol = self.env.bindings.symbols.intern("_");
        match self.name_of("_").map(|name| name.place) {
            _ if matches!(value, Value::Nothing | Value::Overview(_)) => {}
            Some(Place::Local(register)) => self.put(register, value),
            // A function that never reads `_` has no register for it.
            _ if self.function.is_some() => {}
            _ => self.store_global(symbol, value, false),
        }
        Ok(())
    }

    /// The command, which no binding hides.
    pub(super) fn help(&mut self, topic: Register, span: Span) -> Result<()> {
        let Some(Value::Function(help)) = self.env.bindings.standard("help").cloned() else { return Ok(()) };
        self.apply(&help, self.base + topic as usize, usize::from(!self.get(topic).is_nothing()), None, span)?;
        let page = self.take(topic);
        self.show(None, &page)
    }
}
