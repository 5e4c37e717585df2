//! The inputs of a REPL that ran, kept to be saved as a script.

use super::eval::Environment;
use super::host::Files;
use super::source::{Source, Span};
use super::syntax::tree::{Script, Statement};
use super::value::StringLiteral;
use std::path::{Path, PathBuf};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Journal {
    /// What the flags set, as statements.
    header: Rc<str>,
    inputs: Vec<Rc<Input>>,
}

struct Input {
    source: Rc<Source>,
    /// The strings after `use`, and the files that they named.
    imports: Vec<(Span, PathBuf)>,
}

impl Journal {
    pub(super) fn new(env: &Environment) -> Self {
        Self { header: env.flags_as_statements().into(), inputs: Vec::new() }
    }

    pub(super) fn record(&mut self, source: Rc<Source>, script: Script, files: Option<&dyn Files>) {
        let is_help = |statement: &Statement| matches!(statement, Statement::Help(_));
        if source.text.trim().is_empty() || (!script.statements.is_empty() && script.statements.iter().all(is_help)) {
            return;
        }
        let named = |(path, span): &(String, Span)| Some((*span, files?.canonical(&source.beside(path))));
        let imports = script.imports.iter().filter_map(named).collect();
        self.inputs.push(Rc::new(Input { source, imports }));
    }

    /// A `use` is relative to its file, so its path is written anew for `folder`.
    pub(super) fn script(&self, folder: &Path, files: &dyn Files) -> String {
        let folder = files.canonical(&Path::new(".").join(folder));
        let mut script = self.header.to_string();
        for Input { source, imports } in self.inputs.iter().map(Rc::as_ref) {
            let mut copied = 0;
            for (span, path) in imports {
                let path = path.strip_prefix(&folder).unwrap_or(path).to_string_lossy();
                script += &format!("{}{}", &source.text[copied..span.start], StringLiteral(&path));
                copied = span.end;
            }
            script += source.text[copied..].trim_end();
            script.push('\n');
        }
        script
    }
}
