//! The commands that only the REPL has. A user's own binding of the same name wins over each.

use crate::cli::console::Console;
use crate::cli::failure::Failure;
use crate::cli::style;
use crate::lang::{KEEP, Session, TokenKind, WordKind, is_incomplete, tokens};
use crate::text::safe;
use unicode_width::UnicodeWidthStr;

/// Each command's spellings, the usual one first, with its argument and its help.
const COMMANDS: [(&[&str], &str, &str); 7] = [
    (&["bindings", "vars", "list", "ls"], "", "list your bindings and functions"),
    (&["save"], " FILE", "write the work so far as a script, in a new file"),
    (&["save"], " NAME FILE", "write the recipe that is bound to NAME, in a new file"),
    (&["save!"], " FILE", "either of those, replacing FILE"),
    (&[KEEP], "", "take what the last input that failed had bound"),
    (&["clear"], "", "clear the screen"),
    (&["exit", "quit"], "", "leave; so does Ctrl-D"),
];

pub(super) enum Command<'t> {
    Bindings,
    Save {
        arguments: &'t str,
        replace: bool,
    },
    Keep,
    Clear,
    Exit,
    /// `help`, about one of these commands.
    Help,
}

pub(super) enum Piece<'t> {
    Code(&'t str),
    Command(Command<'t>),
}

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(spellings, ..)| spellings[0]).filter(|name| !name.ends_with('!'))
}

pub(super) fn help() -> String {
    let row =
        |(spellings, argument, help): &(&[&str], _, _)| format!("  {:16}{help}\n", [spellings[0], *argument].concat());
    let keys = "  Tab completes, Ctrl-R searches the history, Ctrl-C stops a search or a loop.\n";
    format!("\nIn the REPL:\n{}{keys}", COMMANDS.iter().map(row).collect::<String>())
}

impl<'t> Command<'t> {
    pub(super) fn parse(line: &'t str, session: &Session) -> Option<Self> {
        let usual = |word: &str| {
            let (spellings, ..) = COMMANDS.iter().find(|(spellings, ..)| spellings.contains(&word))?;
            (session.classify(word) == WordKind::Unbound).then_some(spellings[0])
        };
        let (word, rest) = first_word(line);
        let word = if word == "help" { word } else { usual(word)? };
        let rest = without_comment(rest).trim();
        let argument = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(rest).trim();
        match (word, argument) {
            _ if rest.starts_with(['=', ',']) => None,
            ("help", topic) => usual(topic).map(|_| Self::Help),
            ("save" | "save!", arguments) => Some(Self::Save { arguments, replace: word == "save!" }),
            ("bindings", "") => Some(Self::Bindings),
            (KEEP, "") => Some(Self::Keep),
            ("clear", "") => Some(Self::Clear),
            ("exit", "") => Some(Self::Exit),
            _ => None,
        }
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_at(line.find([' ', '\t', '(', '"']).unwrap_or(line.len()))
}

/// A `#` inside a file's name starts no comment.
fn without_comment(text: &str) -> &str {
    let comment = tokens(text).find(|token| token.kind == TokenKind::Comment);
    comment.map(|token| &text[..token.range.start]).filter(|before| before.ends_with([' ', '\t'])).unwrap_or(text)
}

/// Whether an input needs another line.
pub(super) fn goes_on(input: &str, session: &Session) -> bool {
    matches!(split(input, session).last(), Some(Piece::Code(code)) if is_incomplete(code))
}

/// Whether an input can only be the rest of the one before it, as a line that starts with `|>` is.
pub(super) fn continues(input: &str) -> bool {
    tokens(input).next().is_some_and(|token| match &input[token.range] {
        "-" => false,
        word => token.kind == TokenKind::Operator || matches!(word, "and" | "or" | "in" | "else"),
    })
}

/// Cuts an input at the commands that stand on lines of their own, outside brackets.
pub(super) fn split<'t>(input: &'t str, session: &Session) -> Vec<Piece<'t>> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    for line in input.split_inclusive('\n') {
        let before = &input[start..end];
        end += line.len();
        // The code before the command has not run yet, and may bind the command's word.
        if let Some(command) = Command::parse(line, session)
            && (matches!(command, Command::Help)
                || !tokens(before).any(|token| &before[token.range] == first_word(line).0))
            && !is_incomplete(before)
        {
            pieces.extend([Piece::Code(before), Piece::Command(command)]);
            start = end;
        }
    }
    pieces.push(Piece::Code(&input[start..]));
    pieces.retain(|piece| !matches!(piece, Piece::Code(code) if code.trim().is_empty()));
    pieces
}

pub(super) fn list_bindings(console: Console, session: &Session) -> Result<(), Failure> {
    let bindings = session.bindings();
    if bindings.is_empty() {
        console.note("nothing is bound yet; try `a = stack(SS--, SSSS)`");
    }
    let widest = bindings.iter().map(|(name, _)| name.width()).max().unwrap_or(0).min(24);
    for (name, value) in bindings {
        let (shown, padding) = (console.out.paint(&safe(name, 80), style::BOLD), widest.saturating_sub(name.width()));
        console.write(format!("{shown}{:padding$} = {}\n", "", value.summary()))?;
    }
    Ok(())
}
