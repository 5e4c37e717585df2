//! What a script has of the page. Its files are kept in memory, and offered to the user as they are written.

use super::protocol::Notice;
use super::view::View;
use crate::engine::Engine;
use crate::lang::{
    Capacity, Checkpoints, Disk, Files, Host, Replace, ScriptSettings, Snapshot, Value, commands, tokens,
};
use crate::shape::Shape;
use crate::text::counted;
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
/// The most results of checks that are drawn for a script that shows nothing itself.
const MOST_HELD: usize = 24;

/// Checkpoints may take this long, and beyond that one part in `CHECKPOINT_SHARE` of the time that an input has run.
const CHECKPOINT_ALLOWANCE: Duration = Duration::from_millis(100);
const CHECKPOINT_SHARE: u32 = 10;
/// What the page spends on receiving one.
const CHECKPOINT_POSTAGE: Duration = Duration::from_micros(200);

pub(super) fn too_much_output() -> String {
    format!("stopped: the page shows {MOST_SHOWN} values or {} MB for one input", MOST_BYTES / 1_000_000)
}

/// The host of one input.
pub(super) struct Transcript<'a> {
    send: &'a dyn Fn(&str),
    files: &'a RefCell<FxHashMap<PathBuf, String>>,
    engine: &'a Engine,
    /// Messages, and their bytes.
    sent: Cell<(usize, usize)>,
    /// The session's, while an example runs under others.
    pub own_settings: Option<ScriptSettings>,
    started: Duration,
    /// On checkpoints.
    spent: Cell<Duration>,
    /// How many checks have held, and the first shapes that they gave.
    held: (usize, Vec<Shape>),
}

impl<'a> Transcript<'a> {
    pub(super) fn new(
        send: &'a dyn Fn(&str),
        files: &'a RefCell<FxHashMap<PathBuf, String>>,
        engine: &'a Engine,
        own_settings: Option<ScriptSettings>,
    ) -> Self {
        let (sent, spent, held) = Default::default();
        Self { send, files, engine, sent, own_settings, started: (engine.clock)(), spent, held }
    }

    /// A script that only checks itself is silent in a terminal. Here that would look as if it had not run.
    pub(super) fn tell_of_checks(&mut self, script: &str) {
        let (count, shapes) = std::mem::take(&mut self.held);
        let asserts = tokens(script).any(|token| &script[token.range] == "assert");
        if self.sent.get().0 > 0 || (count == 0 && !asserts) {
            return;
        } else if !shapes.is_empty() {
            self.show(None, View::of_shapes(&shapes));
        }
        self.note(&if asserts {
            "no check failed".into()
        } else {
            format!("{} held, and none failed", counted(count, "check"))
        });
    }

    /// Past the limit this interrupts the input, which keeps what it has bound, where an error would not.
    pub(super) fn show(&self, name: Option<&str>, value: View) {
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
        let view = match value {
            Value::Overview(_) => View::Text { text: format!("{value}\n{}", commands::HELP.trim_end()) },
            _ => View::of_value(value, name.is_some()),
        };
        self.show(name, view);
        Ok(())
    }

    fn held(&mut self, result: &Value) {
        let (count, shapes) = &mut self.held;
        *count += 1;
        match result {
            _ if *count > MOST_HELD => {}
            Value::Shape(made) => shapes.push(made.shape().into_owned()),
            pair => shapes.extend(pair.few_shapes().into_iter().flatten()),
        }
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
