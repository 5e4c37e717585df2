//! The `save` command: the work so far, or one recipe or plan.

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::files;
use crate::lang::{
    Disk, Files, Host, Mode, Replace, Session, Source, StringLiteral, TokenKind, Value, WordKind, tokens,
};
use crate::text::{is_quote, safe};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// `arguments` are `FILE` or `NAME FILE`.
pub(super) fn save(console: Console, session: &Session, arguments: &str, replace: Replace) -> Result<(), Failure> {
    let (recipe, file) = match arguments.split_once([' ', '\t', ',']).unwrap_or((arguments, "")) {
        (name, file) if session.classify(name) == WordKind::Binding => {
            (Some(name), file.trim_start_matches([' ', '\t', ',']))
        }
        _ => (None, arguments),
    };
    if file.is_empty() {
        let name = recipe.map_or(String::new(), |name| safe(name, 60) + " ");
        return Err(Failure::Input(format!("save needs a file: `save {name}work.shp`")));
    }
    let path = path_of(session, file)?;
    let text = match recipe {
        Some(name) => script_of(session, name)?,
        None if session.has_read(&Disk.canonical(&path)) => {
            let name = files::name(&path);
            return Err(Failure::Input(format!(
                "this session reads {name}, so saving over it would lose what it holds; choose another name"
            )));
        }
        None => session.script(Disk::expanded(&path).parent().unwrap_or(Path::new("")), &Disk),
    };
    match Disk.write(&path, &text, replace) {
        // A question here would take the next line of a paste for its answer.
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(Failure::Input(format!(
            "{} already exists; to overwrite it, type `save! {}`",
            files::name(&path),
            safe(arguments, 200)
        ))),
        Err(error) => Err(files::unwritable(&path)(error)),
        Ok(()) => Ok(console.write(format!("saved {}\n", files::name(&path)))?),
    }
}

fn script_of(session: &Session, name: &str) -> Result<String, Failure> {
    match evaluate(session, name)? {
        Value::Recipe(answered) if answered.answer.solution().is_some() => Ok(format!("{}\n", Value::Recipe(answered))),
        Value::Plan(answered) if let Ok(script) = answered.plan_script() => Ok(script),
        other => Err(Failure::Input(format!(
            "`{}` is {}, which is no recipe or plan to save",
            safe(name, 60),
            other.summary()
        ))),
    }
}

/// A quoted name is a string of the language, as it is for `use`, and so is a name bound to one. A bare one is a single word.
fn path_of(session: &Session, text: &str) -> Result<PathBuf, Failure> {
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
    if !text.replace("\\ ", "").contains(ends_word) || Path::new(&name).exists() {
        return Ok(name.into());
    }
    let (first, whole) = (safe(text.split(ends_word).next().unwrap_or(text), 60), StringLiteral(&name));
    Err(Failure::Input(match first.is_empty() {
        true => "save takes one file, with its quotes closed, or a recipe's name and then one file".into(),
        false => format!("`{first}` is not bound to a recipe; for a file with that whole name, quote it: {whole}"),
    }))
}

fn evaluate(session: &Session, code: &str) -> Result<Value, Failure> {
    struct Last(Value);
    impl Host for Last {
        fn value(&mut self, _: Option<&str>, value: &Value) -> io::Result<()> {
            self.0 = value.clone();
            Ok(())
        }
    }
    let mut last = Last(Value::Nothing);
    let ran = session.clone().run(Source::new("<repl>", format!("({code})")), Mode::Script, &mut last);
    ran.map(|()| last.0).map_err(|error| Failure::Input(error.message().into()))
}
