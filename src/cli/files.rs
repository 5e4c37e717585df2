//! Files that the user names, with errors that name them too.

use super::failure::Failure;
use crate::input::read_text;
use crate::lang::{Disk, Files, Replace, Source};
use crate::text::safe;
use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The name that stands for standard input.
pub(super) const STDIN: &str = "-";

/// Whether `path` stands for standard input, or for standard output where a file is written.
pub(super) fn is_standard(path: &Path) -> bool {
    path == Path::new(STDIN)
}

/// Whether `path` leads where standard output goes, under any name.
pub(super) fn is_output(path: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(file), Ok(output)) = (nix::sys::stat::stat(path), nix::sys::stat::fstat(io::stdout()))
        && (file.st_dev, file.st_ino) == (output.st_dev, output.st_ino)
    {
        return true;
    }
    is_standard(path)
}

/// The one name that all paths to an input share. For standard input, that of the file behind it, if there is one.
pub(super) fn identity(path: &Path) -> PathBuf {
    Disk.canonical(if is_standard(path) { Path::new("/dev/stdin") } else { path })
}

/// A path as messages show it.
pub(super) fn name(path: &Path) -> String {
    if is_standard(path) { "<stdin>".into() } else { safe(&path.to_string_lossy(), 200) }
}

pub(super) fn fault(path: &Path, line: Option<usize>, what: impl Display) -> Failure {
    let line = line.map_or(String::new(), |line| format!("line {line}: "));
    Failure::Input(format!("{}: {line}{what}", name(path)))
}

pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Input(format!("cannot read {}: {error}", name(path)))
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Input(format!("cannot write {}: {error}", safe(&path.to_string_lossy(), 200)))
}

pub(super) fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if is_standard(path) { Ok(Box::new(io::stdin())) } else { Disk.open(path).map_err(unreadable(path)) }
}

pub(super) fn read(path: &Path) -> Result<String, Failure> {
    read_text(open(path)?).map_err(|error| fault(path, error.line(), error))
}

pub(super) fn source(path: &Path, text: String) -> Source {
    if is_standard(path) { Source::new(name(path), text) } else { Source::of_file(path, text) }
}

pub(super) fn is_from_stdin(source: &Source) -> bool {
    source.name == name(STDIN.as_ref())
}

pub(super) fn read_script(path: &Path) -> Result<Source, Failure> {
    Ok(source(path, read(path)?))
}

pub(super) fn write(path: &Path, text: &str, replace: Replace) -> Result<(), Failure> {
    Disk.write(path, text, replace).map_err(unwritable(path))
}
