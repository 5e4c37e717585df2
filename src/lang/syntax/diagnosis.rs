//! Syntax errors in the user's terms. pest's own messages name rules, and echo whole lines.

use super::tokens::closer_of;
use super::{Rule, Token, TokenKind, tokens};
use crate::budget::Cancel;
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::source::{Source, Span};
use crate::text;
use crate::text::quoted;
use pest::error::{Error, ErrorVariant, InputLocation};

pub(super) const ARROW_HEADS: [char; 5] = ['>', '→', '⟶', '➔', '➜'];

/// Refuses what is too long or too deep, before a parse spends memory or stack on it. Gives the deepest nesting.
pub(super) fn check_limits(source: &Source, text: Span, cancel: &Cancel) -> Result<usize> {
    let (mut start, mut depth, mut deepest) = (text.start, 0_usize, 0);
    for line in source.at(text).split('\n') {
        if line.len() > limits::LINE_BYTES {
            let fault = ScriptError::past_limit("this line is too long", limits::LINE_BYTES, "bytes");
            return Err(fault.at(source, (start..start).into()));
        }
        let mut count = |at: usize| {
            match line.as_bytes()[at] {
                b'(' | b'[' | b'{' if depth == limits::NESTING => {
                    let fault = ScriptError::past_limit("brackets are nested too deeply", limits::NESTING, "levels");
                    return Err(fault.at(source, (start + at..start + at + 1).into()));
                }
                b'(' | b'[' | b'{' => (depth, deepest) = (depth + 1, deepest.max(depth + 1)),
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            Ok(())
        };
        // Only a string or a comment can hide a bracket, and tokens are slow to find.
        if line.is_ascii() && memchr::memchr3(b'"', b'\'', b'#', line.as_bytes()).is_none() {
            (0..line.len()).try_for_each(count)?;
        } else {
            tokens(line).try_for_each(|token| ScriptError::unless_cancelled(cancel).and(count(token.range.start)))?;
        }
        start += line.len() + 1;
    }
    Ok(deepest)
}

/// What stands round the place where a parse stopped.
#[derive(Default)]
struct Surroundings {
    /// The brackets that are open there.
    open: Vec<Span>,
    /// The last token before it that is not a comment or a line break.
    before: Option<Span>,
    found: Option<(TokenKind, Span)>,
}

impl Surroundings {
    fn new(source: &Source, text: Span, stop: usize) -> Self {
        let mut surroundings = Self::default();
        for Token { kind, range } in tokens(source.at(text)) {
            let span = Span::from(text.start + range.start..text.start + range.end);
            match kind {
                TokenKind::Comment => continue,
                _ if range.end > stop => {
                    surroundings.found = Some((kind, span));
                    break;
                }
                TokenKind::Opener => surroundings.open.push(span),
                TokenKind::Closer => drop(surroundings.open.pop()),
                _ if source.at(span) == "\n" => continue,
                _ => {}
            }
            surroundings.before = Some(span);
        }
        surroundings
    }
}

/// Explains why the statement at the start of `text` does not parse.
pub(super) fn explain(
    source: &Source,
    text: Span,
    fault: &Error<Rule>,
    is_builtin: &dyn Fn(&str) -> bool,
) -> ScriptError {
    let (InputLocation::Pos(stop) | InputLocation::Span((stop, _))) = fault.location;
    let Surroundings { open, before, found } = Surroundings::new(source, text, stop);
    let after_last = before.map_or(text.start, |before| before.end);
    let after_last = Span::from(after_last..after_last);
    let ErrorVariant::ParsingError { positives, .. } = &fault.variant else {
        return ScriptError::new("this statement is too deep to read").at(source, after_last);
    };
    let wanted = wanted(positives, open.last().map(|&opener| source.at(opener)));
    let never_closed = |opener: Span| {
        let (bracket, closer) = (source.at(opener), closer_of(source.at(opener)));
        ScriptError::new(format!("this `{bracket}` is never closed")).help(format!("add `{closer}`")).at(source, opener)
    };
    let Some((kind, span)) = found else {
        let cut_short = || ScriptError::new(format!("expected {wanted}, but the input ends")).at(source, after_last);
        return open.last().copied().map_or_else(cut_short, never_closed);
    };
    let token = source.at(span);
    let on_a_later_line = source.at(after_last.to(span)).contains('\n');
    let message = match (kind, open.last().copied()) {
        (TokenKind::OpenString, _) => "this string is not closed on its line".into(),
        (TokenKind::Stray, _) => format!("{} has no place here", token.chars().map(text::describe).collect::<String>()),
        (TokenKind::Closer, None) => format!("this `{token}` closes nothing"),
        (_, Some(opener)) if on_a_later_line && source.at(opener) != "{" && is_unclosed(source, opener) => {
            return never_closed(opener);
        }
        _ if token == "\n" => format!("expected {wanted}, but the line ends"),
        _ => format!("expected {wanted}, but found {}", quoted(token)),
    };
    let before = before.map_or("", |before| source.at(before));
    let pasted = open.is_empty().then(|| recipe_advice(before, token, &source.text[span.end..])).flatten();
    let is_remark =
        open.is_empty() && source.at((text.start..span.start).into()).lines().last().is_some_and(ends_a_step);
    let remark = (is_remark && token != "\n").then(|| "if this is a remark, put `#` before it".to_owned());
    let advice = pasted.map(String::from).or(remark).or_else(|| advice(before, kind, token, is_builtin(before)));
    ScriptError::new(message).help(advice).at(source, if token == "\n" { after_last } else { span })
}

/// Whether a line has an arrow and then a result.
fn ends_a_step(line: &str) -> bool {
    let is_arrow =
        |token: &Token| token.kind == TokenKind::Operator && line[token.range.clone()].ends_with(ARROW_HEADS);
    let last = tokens(line).skip_while(|token| !is_arrow(token)).last();
    last.is_some_and(|last| matches!(last.kind, TokenKind::Word | TokenKind::Closer | TokenKind::String))
}

fn is_unclosed(source: &Source, opener: Span) -> bool {
    let mut depth = 0;
    tokens(&source.text[opener.start..]).all(|token| {
        depth += i32::from(token.kind == TokenKind::Opener) - i32::from(token.kind == TokenKind::Closer);
        depth > 0
    })
}

/// The one thing most worth asking for, among all that could come next.
fn wanted(rules: &[Rule], bracket: Option<&str>) -> &'static str {
    let may = |rule| rules.contains(&rule);
    match bracket {
        _ if may(Rule::field) => "an f-string with its braces in pairs",
        _ if may(Rule::bare) => "a statement",
        _ if may(Rule::expr) || may(Rule::condition) || may(Rule::open_square) || may(Rule::setting) => "a value",
        _ if may(Rule::word) || may(Rule::targets) => "a name",
        _ if may(Rule::string) => "a path in quotes",
        _ if may(Rule::block) || may(Rule::open_brace) => "`{`",
        Some("(") if may(Rule::close_paren) => "`,` or `)`",
        Some("[") if may(Rule::comma) => "`,` or `]`",
        Some("[") => "`]`",
        _ if may(Rule::close_brace) => "`}`",
        _ if may(Rule::EOI) => "the end of the statement",
        _ if may(Rule::equals) => "`=`",
        _ if may(Rule::parameters) || may(Rule::open_paren) => "`(`",
        _ if may(Rule::kw_in) => "`in`",
        _ => "something else",
    }
}

/// Help for the ways in which people write recipes down, outside any bracket.
fn recipe_advice(before: &str, token: &str, after: &str) -> Option<&'static str> {
    let is_numbered = before.parse::<u32>().is_ok() && after.starts_with(' ');
    let is_dash = |letter| letter == '-' || text::is_dash(letter);
    match token {
        ">" if before.ends_with(is_dash) => Some("the arrow is `->`, with no space in it"),
        _ if token.chars().all(is_dash) && after.trim_start_matches([' ', '-']).starts_with('>') => {
            Some("the arrow is `->`: one hyphen, and no space")
        }
        "." | ")" if is_numbered => Some("a step has no number before it"),
        "=" if after.starts_with('>') => Some("the arrow is `->`"),
        "," => Some("two results go in round brackets, as in `a, b = (b, a)`, and each step on a line of its own"),
        "?" if before.is_empty() => Some("`help` gives an overview"),
        _ if before == "check" => Some("to check a file, run `shapesh check FILE`"),
        _ => None,
    }
}

/// Help for the habits of other languages.
fn advice(before: &str, kind: TokenKind, token: &str, follows_a_builtin: bool) -> Option<String> {
    let follows_a_name = before.starts_with(|letter: char| letter.is_lowercase());
    let advice = match token {
        "?" => "a pattern goes in quotes: find(\"cS??\", 10)",
        "!" => "write `not`",
        "&" => "write `and`",
        "|" => "write `or`, or `|>` for a pipe",
        "." if follows_a_name => "values have no fields; call a function, as in len(x), or index a map: d[\"key\"]",
        "." => "numbers are integers, and a range is 0..n",
        "=" => "`==` compares, and `=` binds a name at the start of a statement",
        "/" => "a comment starts with #",
        _ if before == "f" && kind == TokenKind::String => "each `{` of an f-string needs its `}`; `{{` is a plain one",
        "(" if before == "set" => "a set is made by set_of(items)",
        _ if before == "del" => "a key is taken out by d = remove(d, k)",
        _ if before == "lambda" => "write `fn(x) = ...`",
        _ if before == "{" && (kind == TokenKind::String || token == "}") => {
            "a map is dict([(key, value)]), and a set set_of([a])"
        }
        "for" if !before.is_empty() => "a list is made from another by map(xs, fn(x) = ...) or filter",
        "then" => "write `if condition { ... } else { ... }`",
        "if" => "an `if` inside an expression needs round brackets",
        "set" => "a set is made by set_of(items), and `set` cannot be a name",
        _ if kind == TokenKind::Keyword => return Some(format!("`{token}` is a keyword, so it cannot be a name")),
        _ if matches!(before, "let" | "var" | "const") => "a binding needs no keyword: a = SSSS",
        _ if kind == TokenKind::Word && before == "-" => "a minus sign goes directly before its number: -5, -n",
        _ if token.strip_prefix('-').is_some_and(|rest| !crate::shape::code::is_code_text(rest)) => {
            "subtraction needs its spaces: a - 1"
        }
        _ if follows_a_builtin => return Some(format!("the arguments go in round brackets: {before}(...)")),
        _ => return None,
    };
    Some(advice.into())
}
