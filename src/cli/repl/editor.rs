//! The line editor, and what it asks of the language while a line is typed.

use super::commands::{self, Piece};
use super::{complete, hint, history};
use crate::cli::highlight::highlight;
use crate::cli::style::{self, Palette};
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Editor, Helper};
use shapesh::lang::{Session, is_incomplete};
use std::borrow::Cow;
use std::io::{self, IsTerminal};

/// Each key redraws the whole input, so past this many bytes it goes without live colours and hints.
const LONGEST_LIVE: usize = 2000;

pub fn new() -> rustyline::Result<Editor<Assistant, MemHistory>> {
    let config = Config::builder()
        .max_history_size(history::RECALLED)?
        .completion_type(CompletionType::List)
        // The highlighter also hides control characters, so it must run even without colour.
        .color_mode(ColorMode::Forced)
        // With the results redirected, the prompt still belongs on the terminal.
        .behavior(if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm })
        .build();
    let history = MemHistory::with_config(&config);
    Editor::with_history(config, history)
}

#[derive(Helper)]
pub struct Assistant {
    pub session: Session,
    pub palette: Palette,
}

impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        Ok(match commands::split(context.input(), &self.session).last() {
            Some(Piece::Code(code)) if is_incomplete(code) => ValidationResult::Incomplete,
            _ => ValidationResult::Valid(None),
        })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        complete::candidates(&self.session, &line[..cursor])
    }
}

impl Hinter for Assistant {
    type Hint = hint::Hint;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<hint::Hint> {
        let wanted = cursor == line.len() && line.len() <= LONGEST_LIVE;
        wanted.then(|| hint::after(&self.session, line, self.palette.is_coloured()))?
    }
}

fn is_unprintable(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let line = line.replace(is_unprintable, "▯");
        Cow::Owned(if line.len() > LONGEST_LIVE { line } else { highlight(self.palette, &self.session, &line) })
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(hint, style::FAINT).into()
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        let live = self.palette.is_coloured() && line.len() <= LONGEST_LIVE;
        kind != CmdKind::MoveCursor && (live || line.get(..cursor).is_some_and(|typed| typed.ends_with(is_unprintable)))
    }
}
