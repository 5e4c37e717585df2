//! The text of a script, and places in it.

use std::ops::Range;
use std::path::{Path, PathBuf};

/// A script, with the name that errors call it by.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub(super) text: String,
    pub(super) path: Option<PathBuf>,
}

impl Source {
    /// Text from no file, such as `<stdin>`. Its `use` paths are relative to the working directory.
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        if text.starts_with('\u{FEFF}') {
            text.remove(0);
        }
        Self { name: name.into(), text, path: None }
    }

    /// The text of the file at `path`. Its `use` paths are relative to that file.
    pub(crate) fn of_file(path: &Path, text: impl Into<String>) -> Self {
        Self { path: Some(path.into()), ..Self::new(path.to_string_lossy(), text) }
    }

    /// Whether it is a recipe that says what it is for.
    pub(crate) fn names_goal(&self) -> bool {
        self.text.lines().any(|line| line.split_whitespace().take(2).eq(["set", "goal"]))
    }

    pub(super) fn at(&self, span: Span) -> &str {
        &self.text[span.range()]
    }

    /// False only if no statement is inside the expression at `span`, so that it binds no name.
    pub(super) fn may_hold_block(&self, span: Span) -> bool {
        self.at(span).contains('{')
    }

    /// The line and the column where `span` starts, each counted from 1.
    pub(super) fn position(&self, span: Span) -> (usize, usize) {
        let mut lines = self.text[..span.start].rsplit('\n');
        let column = lines.next().map_or(0, |lead| lead.chars().count());
        (lines.count() + 1, column + 1)
    }

    /// Where a path that this script names leads.
    pub(super) fn beside(&self, path: impl AsRef<Path>) -> PathBuf {
        let from_home = path.as_ref().starts_with("~");
        self.path.as_deref().filter(|_| !from_home).and_then(Path::parent).unwrap_or(Path::new("")).join(path)
    }
}

/// A stretch of a source, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(super) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub(super) fn range(self) -> Range<usize> {
        self.start..self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}
