//! The commands that only a shell has, in the terminal or on the page. A user's own binding of the same name wins over each.

use super::session::{Session, WordKind};
use super::syntax::{TokenKind, is_incomplete, tokens};
use strum::{EnumString, VariantNames};

/// A terminal adds its own lines.
pub(crate) const HELP: &str = "
In the REPL:
  bindings        list your bindings and functions
  save FILE       write the work so far as a script, in a new file
  save NAME FILE  write the recipe that is bound to NAME, in a new file
  save! FILE      either of those, replacing FILE
  keep            take what the last input that failed had bound
";

#[derive(Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Command {
    #[strum(to_string = "bindings", serialize = "vars", serialize = "list", serialize = "ls")]
    Bindings,
    Save,
    #[strum(to_string = "save!")]
    SaveOver,
    Keep,
    Clear,
    #[strum(to_string = "exit", serialize = "quit")]
    Exit,
    /// `help`, about one of these commands.
    Help,
}

pub(crate) enum Piece<'t> {
    Code(&'t str),
    /// A command, with its arguments.
    Command(Command, &'t str),
}

/// The commands that Tab offers.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    Command::VARIANTS.iter().copied().filter(|&name| !matches!(name, "save!" | "help"))
}

impl Command {
    /// The command that `line` is, with its arguments.
    pub(crate) fn parse<'t>(line: &'t str, session: &Session) -> Option<(Self, &'t str)> {
        let unbound = |word: &str| word.parse().ok().filter(|_| session.classify(word) == WordKind::Unbound);
        let (word, rest) = first_word(line);
        let command = if word == "help" { Self::Help } else { unbound(word)? };
        let rest = without_comment(rest).trim();
        let arguments = rest.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(rest).trim();
        let fits = match command {
            Self::Help => unbound(arguments).is_some_and(|topic| topic != Self::Help),
            Self::Save | Self::SaveOver => !rest.starts_with(['=', ',']),
            _ => arguments.is_empty(),
        };
        fits.then_some((command, arguments))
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
pub(crate) fn goes_on(input: &str, session: &Session) -> bool {
    matches!(split(input, session).last(), Some(Piece::Code(code)) if is_incomplete(code))
}

/// Whether an input can only be the rest of the one before it, as a line that starts with `|>` is.
pub(crate) fn continues(input: &str) -> bool {
    tokens(input).next().is_some_and(|token| match &input[token.range] {
        "-" => false,
        word => token.kind == TokenKind::Operator || matches!(word, "and" | "or" | "in" | "else"),
    })
}

/// Cuts an input at the commands that stand on lines of their own, outside brackets.
pub(crate) fn split<'t>(input: &'t str, session: &Session) -> Vec<Piece<'t>> {
    let (mut pieces, mut start, mut end) = (Vec::new(), 0, 0);
    for line in input.split_inclusive('\n') {
        let before = &input[start..end];
        end += line.len();
        // The code before the command has not run yet, and may bind the command's word.
        if let Some((command, arguments)) = Command::parse(line, session)
            && (command == Command::Help || !tokens(before).any(|token| &before[token.range] == first_word(line).0))
            && !is_incomplete(before)
        {
            pieces.extend([Piece::Code(before), Piece::Command(command, arguments)]);
            start = end;
        }
    }
    pieces.push(Piece::Code(&input[start..]));
    pieces.retain(|piece| !matches!(piece, Piece::Code(code) if code.trim().is_empty()));
    pieces
}
