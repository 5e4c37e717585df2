//! The language in the page. Its files are kept in memory, and offered to the user as they are written.
//!
//! Stopping an input ends its worker. So the page is sent the session as it changes, and gives it to the next worker.

use super::protocol::{Fallible, Notice, Reply};
use super::view::View;
use crate::engine::{Engine, Settings};
use crate::lang::{
    self, Capacity, Checkpoints, Disk, Files, Host, KEEP, Mode, Replace, ScriptSettings, Session, Snapshot, Source,
    TokenKind, Value, WordKind,
};
use crate::shape::Board;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

/// Calls within calls. A worker's stack is small, and cannot grow.
const CALLS: usize = 200;
/// What one input may show and write. A loop that prints without end is stopped here, before the page is swamped.
const MOST_SHOWN: usize = 2000;
const MOST_BYTES: usize = 20_000_000;

/// Checkpoints may take this long, and beyond that one part in `CHECKPOINT_SHARE` of the time that an input has run.
const CHECKPOINT_ALLOWANCE: Duration = Duration::from_millis(100);
const CHECKPOINT_SHARE: u32 = 10;
/// What the page spends on receiving one.
const CHECKPOINT_POSTAGE: Duration = Duration::from_micros(200);

pub(super) struct Shell {
    session: Session,
    engine: Engine,
    files: RefCell<FxHashMap<PathBuf, String>>,
}

impl Shell {
    pub(super) fn new(engine: Engine) -> Self {
        Self { session: Session::new(engine.clone(), Settings::default()), engine, files: RefCell::default() }
    }

    /// An example runs under the default settings, and leaves the session's as they are.
    pub(super) fn run(&mut self, text: String, is_example: bool, send: &dyn Fn(&str)) -> Fallible<Reply> {
        let own_settings = is_example.then(|| self.session.replace_settings(ScriptSettings::default()));
        let (engine @ Engine { cancel, clock, .. }, files, (sent, spent)) =
            (&self.engine, &self.files, Default::default());
        let mut host = Transcript { send, files, engine, sent, own_settings, started: clock(), spent };
        let mut error = None;
        if text.trim() == KEEP && self.session.classify(KEEP) == WordKind::Unbound {
            host.note(&self.session.keep());
        } else {
            error = self.session.run(Source::new("<input>", text), Mode::Repl, &mut host).err();
        }
        let error = cancel.is_raised().then(too_much_output).or(error.map(|error| error.to_string()));
        cancel.clear();
        host.own_settings.map(|settings| self.session.replace_settings(settings));
        let values = serde_json::to_string(&self.session.snapshot())?;
        Ok(Reply::Run { error, board: self.session.board(), values })
    }

    /// Takes up a session that `run` or a checkpoint gave. Gives its board, and the value of the name `show`.
    pub(super) fn restore(
        &mut self,
        values: Option<&str>,
        files: Vec<(PathBuf, String)>,
        show: Option<&str>,
    ) -> Fallible<Reply> {
        if let Some(values) = values {
            self.session
                .restore(serde_json::from_slice(values.as_bytes())?)
                .map_err(|error| error.message().to_owned())?;
        }
        self.files.get_mut().extend(files);
        let value = show.and_then(|name| self.session.bound(name)).map(View::of_value);
        Ok(Reply::Restore { board: self.session.board(), value })
    }
}

fn too_much_output() -> String {
    format!("stopped: the page shows {MOST_SHOWN} values or {} MB for one input", MOST_BYTES / 1_000_000)
}

/// The text in pieces, each with its class, and whether more lines could complete it.
pub(super) fn highlight(text: &str, board: Board) -> Reply {
    let (mut pieces, mut end) = (Vec::new(), 0);
    for lang::Token { kind, range } in lang::tokens(text) {
        let class = match kind {
            TokenKind::Comment => "comment",
            TokenKind::Keyword | TokenKind::Operator => "keyword",
            TokenKind::String | TokenKind::OpenString => "string",
            TokenKind::Stray => "stray",
            TokenKind::Opener | TokenKind::Closer | TokenKind::Punctuation => continue,
            TokenKind::Word => match WordKind::of(&text[range.clone()], board) {
                WordKind::Shape => "code",
                WordKind::Number | WordKind::Constant => "constant",
                WordKind::Function => "function",
                WordKind::Binding | WordKind::Unbound => continue,
            },
        };
        pieces.extend([("", text[end..range.start].into()), (class, text[range.clone()].into())]);
        end = range.end;
    }
    pieces.push(("", text[end..].into()));
    Reply::Highlight { pieces, incomplete: lang::is_incomplete(text) }
}

pub(super) fn complete(line: &str) -> Reply {
    let (begun, words) = lang::completions(&Session::default(), line, &[KEEP]);
    Reply::Complete { begun: begun.into(), words }
}

/// The host of one input.
struct Transcript<'a> {
    send: &'a dyn Fn(&str),
    files: &'a RefCell<FxHashMap<PathBuf, String>>,
    engine: &'a Engine,
    /// Messages, and their bytes.
    sent: Cell<(usize, usize)>,
    /// The session's, while an example runs under others.
    own_settings: Option<ScriptSettings>,
    started: Duration,
    /// On checkpoints.
    spent: Cell<Duration>,
}

impl Transcript<'_> {
    /// Past the limit this interrupts the input, which keeps what it has bound, where an error would not.
    fn show(&self, name: Option<&str>, value: View) {
        let (is_file, (count, bytes)) = (matches!(value, View::File { .. }), self.sent.get());
        let message = Notice::Shown { name: name.map(String::from), value: value.into() }.text();
        self.sent.set((count + 1, bytes.saturating_add(message.len())));
        if count >= MOST_SHOWN || bytes > MOST_BYTES {
            self.engine.cancel.raise();
        }
        if !self.engine.cancel.is_raised() || is_file {
            (self.send)(&message);
        }
    }
}

impl Host for Transcript<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        let abridged = name.and_then(|_| value.abridged());
        self.show(name, abridged.map_or_else(|| View::of_value(value), |text| View::Text { text }));
        Ok(())
    }

    fn note(&mut self, text: &str) {
        self.show(None, View::Note { text: text.into() });
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }

    fn capacity(&self) -> Capacity {
        Capacity { calls: CALLS, memory_bytes: self.engine.memory_bytes }
    }

    fn checkpoints(&self) -> Option<&dyn Checkpoints> {
        Some(self)
    }
}

impl Checkpoints for Transcript<'_> {
    fn offer(&self, snapshot: &dyn Fn() -> Snapshot, best: Option<&str>) -> bool {
        let now = (self.engine.clock)();
        if self.spent.get() > CHECKPOINT_ALLOWANCE + now.saturating_sub(self.started) / CHECKPOINT_SHARE {
            return false;
        }
        let mut snapshot = snapshot();
        snapshot.settings = self.own_settings.clone().unwrap_or(snapshot.settings);
        let Ok(values) = serde_json::to_string(&snapshot) else { return false };
        (self.send)(&Notice::Checkpoint { values, best: best.map(String::from) }.text());
        self.spent.update(|spent| spent + (self.engine.clock)().saturating_sub(now) + CHECKPOINT_POSTAGE);
        true
    }
}

impl Files for Transcript<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        let absent = || io::Error::new(ErrorKind::NotFound, "the page has only the files that its shell has written");
        Ok(Box::new(Cursor::new(self.files.borrow().get(&self.canonical(path)).ok_or_else(absent)?.clone())))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components().filter(|&component| component != Component::CurDir) {
            if component != Component::ParentDir || plain.file_name().is_none() || !plain.pop() {
                plain.push(component);
            }
        }
        plain
    }

    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        Disk::check_name(path, replace)?;
        let path = self.canonical(path);
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let may_replace = replace == Replace::Always || (replace == Replace::Svg && is_picture);
        if !may_replace && self.files.borrow().contains_key(&path) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
        }
        self.show(None, View::File { path: path.to_string_lossy().into(), text: text.into() });
        self.files.borrow_mut().insert(path, text.into());
        Ok(())
    }
}
