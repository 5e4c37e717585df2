//! The line editor, and what it asks of the language while a line is typed.

use super::{complete, hint, history, terminal};
use crate::cli::highlight::highlight;
use crate::cli::style::{self, Palette};
use crate::lang::Session;
use crate::lang::commands;
use rustyline::completion::{Completer, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Behavior, ColorMode, CompletionType, Config, Context, Editor, Helper};
use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, EventHandler, KeyCode, KeyEvent, Modifiers, RepeatCount,
};
use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// Each key redraws the whole input, so past this many bytes it goes without live colours and hints.
const LONGEST_LIVE: usize = 2000;

/// Windows sends a paste as keys. A tab that comes this soon after the key before it was not typed.
const PASTED_WITHIN: Duration = Duration::from_millis(if cfg!(windows) { 25 } else { 0 });

pub(super) fn new() -> rustyline::Result<Editor<LineHelper, MemHistory>> {
    let config = Config::builder()
        .max_history_size(history::RECALLED)?
        .completion_type(CompletionType::List)
        // The highlighter also hides control characters, so it must run even without colour.
        .color_mode(ColorMode::Forced)
        // With the results redirected, the prompt still belongs on the terminal.
        .behavior(if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm })
        .build();
    let history = MemHistory::with_config(&config);
    let mut editor = Editor::with_history(config, history)?;
    let start_of_paste = KeyEvent(KeyCode::BracketedPasteStart, Modifiers::NONE);
    editor.bind_sequence(start_of_paste, EventHandler::Conditional(Box::new(HoldResizes)));
    Ok(editor)
}

/// Holds resizes back during a paste. They are let through when the hint is next asked for, which is as soon as the paste is in.
struct HoldResizes;

impl ConditionalEventHandler for HoldResizes {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        terminal::hold_resizes(true);
        None
    }
}

/// Completes, hints, highlights and validates the line that is being typed.
pub(super) struct LineHelper {
    pub session: Session,
    pub palette: Palette,
    pub last_key: Cell<Instant>,
}

impl Helper for LineHelper {}

impl Validator for LineHelper {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let goes_on = commands::goes_on(context.input(), &self.session);
        Ok(if goes_on { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        if self.last_key.get().elapsed() < PASTED_WITHIN {
            return Ok((cursor, vec![Pair { display: String::new(), replacement: "\t".into() }]));
        }
        Ok(complete::candidates(&self.session, &line[..cursor]))
    }
}

impl Hinter for LineHelper {
    type Hint = hint::Hint;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<hint::Hint> {
        terminal::hold_resizes(false);
        self.last_key.set(Instant::now());
        let wanted = cursor == line.len() && line.len() <= LONGEST_LIVE;
        wanted.then(|| hint::after(&self.session, line, self.palette.is_coloured()))?
    }
}

fn is_unprintable(letter: char) -> bool {
    letter.is_control() && !matches!(letter, '\n' | '\t')
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        let line = line.replace(is_unprintable, "▯");
        let classify = |word: &str| self.session.classify(word);
        Cow::Owned(if line.len() > LONGEST_LIVE { line } else { highlight(self.palette, &line, classify) })
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.palette.paint(hint, style::FAINT).into()
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        let live = self.palette.is_coloured() && line.len() <= LONGEST_LIVE;
        kind != CmdKind::MoveCursor && (live || line.get(..cursor).is_some_and(|typed| typed.ends_with(is_unprintable)))
    }
}
