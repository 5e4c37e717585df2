//! The `save` command: the work so far, or one recipe or plan.

use super::commands::Command;
use super::disk::Disk;
use super::host::{Files, Host, Replace};
use super::session::{Mode, Session, WordKind};
use super::source::Source;
use super::syntax::{TokenKind, tokens};
use super::value::{StringLiteral, Value};
use crate::text::{is_quote, safe};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

impl Session {
    /// `arguments` are `FILE` or `NAME FILE`. Either way, it gives a message for the user.
    pub(crate) fn save(&self, command: Command, arguments: &str, files: &dyn Files) -> Result<String, String> {
        let (recipe, file) = match arguments.split_once([' ', '\t', ',']).unwrap_or((arguments, "")) {
            (name, file) if self.classify(name) == WordKind::Binding => {
                (Some(name), file.trim_start_matches([' ', '\t', ',']))
            }
            _ => (None, arguments),
        };
        if file.is_empty() {
            let name = recipe.map_or(String::new(), |name| safe(name, 60) + " ");
            return Err(format!("save needs a file: `save {name}work.shp`"));
        }
        let path = path_of(self, file, files)?;
        let name = safe(&path.to_string_lossy(), 200);
        let text = match recipe {
            Some(name) => script_of(self, name)?,
            None if self.has_read(&files.canonical(&path)) => {
                return Err(format!(
                    "this session reads {name}, so saving over it would lose what it holds; choose another name"
                ));
            }
            None => self.script(Disk::expanded(&path).parent().unwrap_or(Path::new("")), files),
        };
        match files.write(&path, &text, if command == Command::SaveOver { Replace::Always } else { Replace::Never }) {
            // A question here would take the next line of a paste for its answer.
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                Err(format!("{name} already exists; to overwrite it, type `save! {}`", safe(arguments, 200)))
            }
            Err(error) => Err(format!("cannot write {name}: {error}")),
            Ok(()) => Ok(format!("saved {name}")),
        }
    }
}

fn script_of(session: &Session, name: &str) -> Result<String, String> {
    match evaluate(session, name)? {
        Value::Recipe(answered) if answered.answer.solution().is_some() => Ok(format!("{}\n", Value::Recipe(answered))),
        Value::Plan(answered) if let Ok(script) = answered.plan_script() => Ok(script),
        other => Err(format!("`{}` is {}, which is no recipe or plan to save", safe(name, 60), other.summary())),
    }
}

/// A quoted name is a string of the language, as it is for `use`, and so is a name bound to one. A bare one is a single word.
fn path_of(session: &Session, text: &str, files: &dyn Files) -> Result<PathBuf, String> {
    let kinds: Vec<_> = tokens(text).take(2).map(|token| token.kind).collect();
    if (kinds == [TokenKind::String] || session.classify(text) == WordKind::Binding)
        && let Value::String(name) = evaluate(session, text)?
    {
        return Ok(PathBuf::from(&**name.read()));
    }
    // On Unix a backslash keeps a space in the name, as in a shell. On Windows it parts folders.
    let is_shell_like = cfg!(unix) && text.contains("\\ ");
    let name = if is_shell_like { text.replace("\\ ", " ") } else { text.into() };
    let ends_word = |letter: char| letter.is_whitespace() || letter == ',' || is_quote(letter);
    if !text.replace("\\ ", "").contains(ends_word) || files.open(Path::new(&name)).is_ok() {
        return Ok(name.into());
    }
    let (first, whole) = (safe(text.split(ends_word).next().unwrap_or(text), 60), StringLiteral(&name));
    Err(match first.is_empty() {
        true => "save takes one file, with its quotes closed, or a recipe's name and then one file".into(),
        false => format!("`{first}` is not bound to a recipe; for a file with that whole name, quote it: {whole}"),
    })
}

fn evaluate(session: &Session, code: &str) -> Result<Value, String> {
    struct Last(Value);
    impl Host for Last {
        fn value(&mut self, _: Option<&str>, value: &Value) -> io::Result<()> {
            self.0 = value.clone();
            Ok(())
        }
    }
    let mut last = Last(Value::Nothing);
    let ran = session.clone().run(Source::new("<repl>", format!("({code})")), Mode::Script, &mut last);
    ran.map(|()| last.0).map_err(|error| error.message().into())
}
