//! Files that the user names, with errors that name them too.

use super::failure::Failure;
use shapesh::input::read_text;
use shapesh::lang::Source;
use shapesh::output::write_file;
use shapesh::text::safe;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The name that stands for standard input.
pub const STDIN: &str = "-";

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    if path == Path::new(STDIN) { "<stdin>".into() } else { safe(&path.to_string_lossy(), 200) }
}

pub fn fault(path: &Path, line: Option<usize>, what: impl Display) -> Failure {
    let line = line.map_or(String::new(), |line| format!("line {line}: "));
    Failure::Input(format!("{}: {line}{what}", name(path)))
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if path == Path::new(STDIN) {
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path).map_err(|error| Failure::Input(format!("cannot read {}: {error}", name(path))))?;
    Ok(Box::new(file))
}

pub fn read_script(path: &Path) -> Result<Source, Failure> {
    let text = read_text(open(path)?).map_err(|error| fault(path, error.line(), error))?;
    Ok(if path == Path::new(STDIN) { Source::new(name(path), text) } else { Source::of_file(path, text) })
}

pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    write_file(path, text).map_err(|error| Failure::Input(format!("cannot write {}: {error}", name(path))))
}
