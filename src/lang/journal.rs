//! The inputs of a REPL that ran, kept to be saved as a script.

use super::host::Files;
use super::limits;
use super::snapshot::pack;
use super::source::{Source, Span};
use super::syntax::Symbols;
use super::syntax::code::Place;
use super::syntax::tree::{Script, Statement};
use super::text::Text;
use super::value::{Closure, Function, Inline, StringLiteral, Value};
use crate::engine::Settings;
use crate::shape::Board;
use crate::text::is_invisible;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// A longer list is saved without the histories of its shapes and the reasons of its answers, which take far more room.
const MANY: usize = 1000;

#[derive(Clone)]
pub(super) struct Journal {
    /// What the flags set.
    flags: Rc<Settings>,
    inputs: Vec<Rc<Input>>,
}

enum Input {
    /// The source up to `end`, with the strings after `use` and the files that they named.
    Typed { source: Rc<Source>, end: usize, imports: Vec<(Span, PathBuf)> },
    /// Statements that bind what an input that did not finish had bound. As text, it keeps no value alive.
    Values(String),
}

impl Journal {
    pub(super) fn new(flags: &Settings) -> Self {
        Self { flags: Rc::new(flags.clone()), inputs: Vec::new() }
    }

    /// Keeps the statements before byte `end`.
    pub(super) fn record(&mut self, source: &Rc<Source>, script: &Script, end: usize, files: Option<&dyn Files>) {
        let is_help = |statement: &Statement| matches!(statement, Statement::Help(_));
        if source.text[..end].trim().is_empty()
            || (!script.statements.is_empty() && script.statements.iter().all(is_help))
        {
            return;
        }
        let named = |(path, span): &(String, Span)| Some((*span, files?.canonical(&source.beside(path))));
        let imports = script.imports.iter().filter(|(_, span)| span.end <= end).filter_map(named).collect();
        self.inputs.push(Rc::new(Input::Typed { source: source.clone(), end, imports }));
    }

    pub(super) fn record_values(&mut self, bindings: &[(Rc<str>, Value)], board: Board, symbols: &Symbols) {
        self.record_text(statements(bindings, board, symbols));
    }

    /// `statements` end with a line break.
    pub(super) fn record_text(&mut self, statements: String) {
        self.inputs.push(Rc::new(Input::Values(statements)));
    }

    /// The files of a session that `has_written` are there when the script runs, and may have been edited since.
    pub(super) fn script(&self, folder: &Path, files: &dyn Files, has_written: bool) -> String {
        let existing = if has_written { "\nset existing keep\n" } else { "\n" };
        self.flags.statements().join("\n") + existing + &self.inputs(folder, files)
    }

    /// A `use` is relative to its file, so its path is written anew for `folder`.
    pub(super) fn inputs(&self, folder: &Path, files: &dyn Files) -> String {
        let (folder, mut script) = (files.canonical(&Path::new(".").join(folder)), String::new());
        for input in &self.inputs {
            match &**input {
                Input::Typed { source, end, imports } => {
                    let mut copied = 0;
                    for (span, path) in imports {
                        let path = path.strip_prefix(&folder).unwrap_or(path).to_string_lossy();
                        script += &format!("{}{}", &source.text[copied..span.start], StringLiteral(&path));
                        copied = span.end;
                    }
                    script += source.text[copied..*end].trim_end();
                    script.push('\n');
                }
                Input::Values(statements) => script += statements,
            }
        }
        script
    }
}

/// Statements that make these bindings.
fn statements(bindings: &[(Rc<str>, Value)], board: Board, symbols: &Symbols) -> String {
    let statement = |(name, value): &(Rc<str>, Value)| {
        if let Value::Function(function) = value
            && let Function::Defined(Closure { definition: defined, .. }) = &**function
            && defined.outside == Place::Global
            && function.name() == &**name
        {
            return format!("{}\n", defined.source.at(defined.span));
        }
        let (text, remark) = match is_plain(value, board, false) {
            true => (Text::of(Inline(value)).ok().map(|text| text.read().to_string()), String::new()),
            false => (
                pack(value, symbols).ok().map(|text| format!("restore(\"{text}\")")),
                format!("# {}\n", value.summary()),
            ),
        };
        match text.filter(|text: &String| name.len() + text.len() + 3 <= limits::LINE_BYTES) {
            None => format!("# The value of `{name}` was too long to save.\n"),
            // In brackets, no list of strings is taken for steps.
            Some(text) if &**name == "_" => format!("{remark}({text})\n"),
            Some(text) => format!("{remark}{name} = {text}\n"),
        }
    };
    bindings.iter().map(statement).collect()
}

/// Whether the value's own text is an expression that gives it on `board`, whatever is bound.
fn is_plain(value: &Value, board: Board, is_one_of_many: bool) -> bool {
    match value {
        Value::Integer(_) | Value::True | Value::False | Value::Unknown | Value::Range(_) => true,
        Value::String(text) => {
            !text.read().contains(|c: char| is_invisible(c) || (c.is_control() && !"\n\t".contains(c)))
        }
        Value::Shape(made) => made.shape().on(board).is_some() && (is_one_of_many || !made.has_history()),
        Value::Craftable(_) | Value::Column(_) => is_one_of_many,
        Value::List(list) | Value::Pair(list) => {
            list.read().iter().all(|item| is_plain(item, board, is_one_of_many || list.read().len() > MANY))
        }
        _ => false,
    }
}
