//! The inputs of a REPL that ran, kept to be saved as a script.

use super::eval::Environment;
use super::host::Files;
use super::source::{Source, Span};
use super::syntax::tree::{Script, Statement};
use super::value::{Expression, Function, StringLiteral, Text, Value};
use crate::shape::Board;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Journal {
    /// What the flags set, as statements.
    header: Rc<str>,
    inputs: Vec<Rc<Input>>,
}

enum Input {
    /// The source up to `end`, with the strings after `use` and the files that they named.
    Typed { source: Rc<Source>, end: usize, imports: Vec<(Span, PathBuf)> },
    /// Statements that bind what an input that did not finish had bound. As text, it keeps no value alive.
    Values(String),
}

impl Journal {
    pub(super) fn new(env: &Environment) -> Self {
        Self { header: env.flags_as_statements().into(), inputs: Vec::new() }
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

    pub(super) fn record_values(&mut self, bindings: &[(Rc<str>, Value)], board: Board) {
        self.inputs.push(Rc::new(Input::Values(statements(bindings, board))));
    }

    /// A `use` is relative to its file, so its path is written anew for `folder`.
    ///
    /// The files of a session that `has_written` are there when the script runs, and may have been edited since.
    pub(super) fn script(&self, folder: &Path, files: &dyn Files, has_written: bool) -> String {
        let folder = files.canonical(&Path::new(".").join(folder));
        let mut script = self.header.to_string() + if has_written { "set existing keep\n" } else { "" };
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

/// Statements that make these bindings. Functions come first, as other values may name them.
fn statements(bindings: &[(Rc<str>, Value)], board: Board) -> String {
    let (mut definitions, mut others) = (String::new(), String::new());
    for (name, value) in bindings {
        if let Value::Function(function) = value
            && let Function::Defined(defined) = &**function
            && function.name() == &**name
        {
            definitions += &format!("{}\n", defined.source.at(defined.span));
            continue;
        }
        others += &match Text::of(Expression(value, board)) {
            Err(_) => format!("# The value of `{name}` was too long to save.\n"),
            // In brackets, no list of strings is taken for steps.
            Ok(text) if &**name == "_" => format!("({})\n", text.as_str()),
            Ok(text) => format!("{name} = {}\n", text.as_str()),
        };
    }
    definitions + &others
}
