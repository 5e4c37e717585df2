//! The language in the page.
//!
//! Stopping an input ends its worker. So the page is sent the session as it changes, and gives it to the next worker.

use super::controls::{Pairs, settings_of};
use super::protocol::{Fallible, Reply, Stored};
use super::transcript::{Transcript, too_much_output};
use super::view::View;
use crate::engine::{Engine, Settings};
use crate::lang::commands::{self, Command, Piece};
use crate::lang::{self, Host, Mode, ScriptSettings, Session, Source, TokenKind, Value, WordKind};
use crate::shape::Board;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::path::PathBuf;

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
    pub(super) fn run(&mut self, text: &str, is_example: bool, send: &dyn Fn(&str)) -> Fallible<Reply> {
        let own_settings = is_example.then(|| self.session.replace_settings(ScriptSettings::default()));
        let mut host = Transcript::new(send, &self.files, &self.engine, own_settings);
        let mut pieces = commands::split(text, &self.session).into_iter();
        let error = pieces.try_for_each(|piece| respond(&mut self.session, piece, &mut host)).err();
        if error.is_none() {
            host.tell_of_checks(text);
        }
        let error = self.engine.cancel.is_raised().then(too_much_output).or(error);
        self.engine.cancel.clear();
        host.own_settings.take().map(|settings| self.session.replace_settings(settings));
        let (values, inputs) = (serde_json::to_string(&self.session.snapshot())?, self.session.inputs(&host));
        Ok(Reply::Run { error, board: self.session.board(), settings: self.settings(), values, inputs })
    }

    pub(super) fn restore(
        &mut self,
        Stored { values, settings, files, inputs, cut_short, show }: Stored,
    ) -> Fallible<Reply> {
        if let Some(values) = values {
            let snapshot = serde_json::from_slice(values.as_bytes())?;
            self.session.restore(snapshot).map_err(|error| error.message().to_owned())?;
            self.session.resume(inputs.as_deref(), &cut_short);
        } else {
            self.session.replace_settings(settings_of(&settings)?.into());
        }
        self.files.get_mut().extend(files);
        let value = show.and_then(|name| self.session.bound(&name)).map(|value| View::of_value(value, true));
        Ok(Reply::Restore { board: self.session.board(), settings: self.settings(), value })
    }

    fn settings(&self) -> Pairs {
        self.session.settings().changes().map(|(name, value)| (name.into(), value)).collect()
    }
}

/// The error is its whole report.
fn respond(session: &mut Session, piece: Piece, host: &mut Transcript) -> Result<(), String> {
    let (command, arguments) = match piece {
        Piece::Code(code) => {
            return session.run(Source::new("<input>", code), Mode::Repl, host).map_err(|error| error.to_string());
        }
        Piece::Command(command, arguments) => (command, arguments),
    };
    match command {
        Command::Save | Command::SaveOver => {
            session.save(command, arguments, host).map_err(|message| format!("error: {message}"))?;
        }
        Command::Keep => host.note(&session.keep()),
        Command::Help => host.show(None, View::Text { text: commands::HELP.trim().into() }),
        Command::Bindings if session.bindings().is_empty() => host.note("nothing is bound yet"),
        Command::Bindings => {
            let line = |(name, value): &(_, Value)| format!("{name} = {}", value.summary());
            host.show(None, View::Text { text: Vec::from_iter(session.bindings().iter().map(line)).join("\n") })
        }
        Command::Clear | Command::Exit => {
            host.note("that is for a terminal; here, Start afresh sets the session aside")
        }
    }
    Ok(())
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
    let (begun, words) = lang::completions(&Session::default(), line, &["bindings", "keep", "save"]);
    Reply::Complete { begun: begun.into(), words }
}
