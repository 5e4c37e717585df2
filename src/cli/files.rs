//! Files that the user names, with errors that name them too.

use super::failure::Failure;
use shapesh::input::read_text;
use shapesh::lang::Source;
use shapesh::text::safe;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Write};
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

/// Writes a whole file. If that fails, as on a full disk, what the file held before is still there.
pub fn write(path: &Path, text: &str) -> Result<(), Failure> {
    let result = match fs::metadata(path) {
        Ok(old) if old.is_file() => replace(path, text, old.permissions()),
        Ok(_) => fs::write(path, text),
        Err(_) => create(path, text),
    };
    result.map_err(|error| Failure::Input(format!("cannot write {}: {error}", name(path))))
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    let written = file.write_all(text.as_bytes()).and_then(|()| file.sync_all());
    written.inspect_err(|_| drop(fs::remove_file(path)))
}

fn replace(path: &Path, text: &str, permissions: fs::Permissions) -> io::Result<()> {
    // A rename would go round the file's own protection, and replace a link rather than its target.
    File::options().write(true).open(path)?;
    let path = fs::canonicalize(path)?;
    let draft = path.with_file_name(format!(".shapesh-{}.tmp", std::process::id()));
    create(&draft, text)?;
    let moved = fs::set_permissions(&draft, permissions).and_then(|()| fs::rename(&draft, &path));
    moved.inspect_err(|_| drop(fs::remove_file(&draft)))
}
