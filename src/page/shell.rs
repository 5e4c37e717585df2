//! The language in the page. Its files are kept in memory, and offered to the user as they are written.

use super::{MEMORY_BYTES, view};
use crate::budget::Budget;
use crate::lang::{self, Capacity, Disk, Files, Host, Mode, Replace, Session, Source, TokenKind, Value, WordKind};
use crate::recipe::Factory;
use crate::render;
use crate::search::Solver;
use crate::shape::Board;
use rustc_hash::FxHashMap;
use serde_json::{Value as Json, json};
use std::cell::{Cell, RefCell};
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Calls within calls. A worker's stack is small, and cannot grow.
const CALLS: usize = 200;
/// What one input may show and write. A loop that prints without end stops here, before the page is swamped.
const MOST_SHOWN: usize = 2000;
const MOST_BYTES: usize = 20_000_000;

pub(super) struct Shell {
    session: Session,
    files: RefCell<FxHashMap<PathBuf, String>>,
}

impl Shell {
    pub(super) fn new(budget: &Budget, solver: &Arc<Solver>) -> Self {
        Self { session: Session::new(Factory::default(), budget.clone(), solver.clone()), files: RefCell::default() }
    }

    /// Gives the error's report, if there is one, and the board that the next input is read on.
    pub(super) fn run(&mut self, text: String, send: &dyn Fn(&str)) -> Json {
        let mut host = Transcript { send, files: &self.files, sent: Cell::default() };
        let error = self.session.run(Source::new("<input>", text), Mode::Repl, &mut host).err();
        json!({"error": error.map(|error| error.to_string()), "board": view::size(self.session.board())})
    }
}

/// The text in pieces, each with its class, and whether more lines could complete it.
pub(super) fn highlight(text: &str, board: Board) -> Json {
    let session = Session::new(Factory::standard(board), Budget::default(), Arc::default());
    let (mut pieces, mut end) = (Vec::new(), 0);
    for lang::Token { kind, range } in lang::tokens(text) {
        let class = match kind {
            TokenKind::Comment => "comment",
            TokenKind::Keyword | TokenKind::Operator => "keyword",
            TokenKind::String | TokenKind::OpenString => "string",
            TokenKind::Stray => "stray",
            TokenKind::Opener | TokenKind::Closer | TokenKind::Punctuation => continue,
            TokenKind::Word => match session.classify(&text[range.clone()]) {
                WordKind::Shape => "code",
                WordKind::Number | WordKind::Constant => "constant",
                WordKind::Function => "function",
                WordKind::Binding | WordKind::Unbound => continue,
            },
        };
        pieces.extend([("", &text[end..range.start]), (class, &text[range.clone()])]);
        end = range.end;
    }
    pieces.push(("", &text[end..]));
    json!({"pieces": pieces, "incomplete": lang::is_incomplete(text)})
}

/// The host of one input.
struct Transcript<'a> {
    send: &'a dyn Fn(&str),
    files: &'a RefCell<FxHashMap<PathBuf, String>>,
    /// Messages, and their bytes.
    sent: Cell<(usize, usize)>,
}

impl Transcript<'_> {
    fn show(&self, name: Option<&str>, shown: Json) -> io::Result<()> {
        let (message, (count, bytes)) = (json!({"shown": {"name": name, "value": shown}}).to_string(), self.sent.get());
        self.sent.set((count + 1, bytes.saturating_add(message.len())));
        if count >= MOST_SHOWN || self.sent.get().1 > MOST_BYTES {
            let megabytes = MOST_BYTES / 1_000_000;
            return Err(io::Error::other(format!(
                "the page shows {MOST_SHOWN} values or {megabytes} MB for one input"
            )));
        }
        (self.send)(&message);
        Ok(())
    }
}

fn shown(value: &Value) -> Json {
    let shapes = if let Value::Shape(made) = value { Some(vec![made.shape.clone()]) } else { value.few_shapes() };
    if let Some(shapes) = shapes {
        let shapes = shapes.iter().map(|shape| json!({"code": shape.to_string(), "board": view::size(shape.board())}));
        return json!({"is": "shapes", "shapes": Json::from_iter(shapes)});
    }
    match value {
        Value::Craftable(judged) => view::verdict(&judged.verdict),
        Value::Why(judged) => view::sheet(&render::why(&judged.verdict, judged.story.as_ref())),
        Value::Picture(picture) => view::sheet(&picture.sheet),
        Value::Recipe(solved) => view::outcome(solved.outcome.as_ref()),
        _ => json!({"is": "text", "text": value.to_string()}),
    }
}

impl Host for Transcript<'_> {
    fn value(&mut self, name: Option<&str>, value: &Value) -> io::Result<()> {
        self.show(name, shown(value))
    }

    fn note(&mut self, text: &str) {
        // Past the limit, the next value reports it.
        let _ = self.show(None, json!({"is": "note", "text": text}));
    }

    fn files(&self) -> Option<&dyn Files> {
        Some(self)
    }

    fn capacity(&self) -> Capacity {
        Capacity { calls: CALLS, memory_bytes: MEMORY_BYTES }
    }
}

impl Files for Transcript<'_> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        let absent = || io::Error::new(ErrorKind::NotFound, "the page has only the files that its shell has written");
        Ok(Box::new(Cursor::new(self.files.borrow().get(path).ok_or_else(absent)?.clone())))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn write(&self, path: &Path, text: &str, replace: Replace) -> io::Result<()> {
        Disk::check_name(path, replace)?;
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        let may_replace = replace == Replace::Always || (replace == Replace::Svg && is_picture);
        if !may_replace && self.files.borrow().contains_key(path) {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
        }
        self.show(None, json!({"is": "file", "path": path.to_string_lossy(), "text": text}))?;
        self.files.borrow_mut().insert(path.into(), text.into());
        Ok(())
    }
}
