//! Words and strings.

use super::{Parser, take};
use crate::craft::Truth;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::syntax::code::{Callee, Name, Place, Target};
use crate::lang::syntax::tree::{Expr, ExprKind};
use crate::lang::syntax::{Rule, diagnosis};
use crate::lang::text::Text;
use crate::shape::code::could_be_code;
use crate::text::{self, quoted};
use pest::iterators::Pair;

/// The integer that a word is, if it is one.
pub(crate) fn integer_of(word: &str) -> Option<Result<i64>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_integer = digits.starts_with(|digit: char| digit.is_ascii_digit())
        && digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'_');
    is_integer.then(|| word.parse().or_else(|_| word.replace('_', "").parse()).map_err(|_| ScriptError::overflow()))
}

pub(crate) fn truth_of(word: &str) -> Option<Truth> {
    word.parse().ok()
}

impl Parser<'_> {
    pub(super) fn word(&self, span: Span) -> Expr {
        let word = self.source().at(span);
        let kind = match (integer_of(word), truth_of(word)) {
            (Some(integer), _) => integer.map_or(ExprKind::Overflow, ExprKind::Integer),
            (_, Some(truth)) => ExprKind::Truth(truth),
            _ => match (self.name(word), word.strip_prefix('-')) {
                // What still has a dash or a colon is a code, far more often than a name to negate.
                (name, Some(rest)) if !rest.contains(['-', ':']) || self.context.symbols.find(rest).is_some() => {
                    ExprKind::Negated(Box::new([name, self.name(rest)]))
                }
                (name, _) => ExprKind::Word(name),
            },
        };
        Expr { span, kind }
    }

    pub(super) fn callee(&self, span: Span) -> Callee {
        let word = self.source().at(span);
        let name = self.name(word);
        word.strip_prefix('-').map_or(Callee::Name(name), |rest| Callee::Negated(name, self.name(rest)))
    }

    pub(super) fn name(&self, word: &str) -> Name {
        let (symbol, mut scopes) = (self.context.symbols.intern(word), self.scopes.borrow_mut());
        let outside = if scopes.functions.is_empty() { Place::Global } else { self.outside() };
        Name { symbol, place: scopes.slot(symbol).map_or(outside, Place::Local), may_be_code: could_be_code(word) }
    }

    /// Where a function finds the names that it does not bind.
    pub(super) fn outside(&self) -> Place {
        self.context.library.map_or(Place::Global, Place::Library)
    }

    pub(super) fn target(&self, span: Span) -> Result<Target> {
        let word = self.source().at(span);
        self.context.is_plan_bound.update(|is_bound| is_bound || word == "plan");
        let what = match (integer_of(word), truth_of(word)) {
            (Some(_), _) => "an integer",
            (_, Some(_)) => "an answer",
            _ if word == "_" => return Ok(Target { name: Name { place: Place::Nowhere, ..self.name(word) }, span }),
            _ => return Ok(Target { name: self.name(word), span }),
        };
        Err(self.fault(&format!("{} is {what}, so it cannot be a name", quoted(word)), span))
    }

    pub(super) fn string(&self, span: Span) -> Result<String> {
        self.unescaped(self.unquoted(span))
    }

    pub(super) fn format(&self, pair: Pair<Rule>) -> Result<ExprKind> {
        let whole = self.span(&pair);
        let inside = self.unquoted((whole.start + 1..whole.end).into());
        let (mut pieces, mut start) = (Vec::new(), inside.start);
        let plain = |span: Span| {
            let text = self.unescaped(span)?.replace("{{", "{").replace("}}", "}");
            Ok(Expr { span, kind: ExprKind::String(Text::new(&text)?) })
        };
        for field in pair.into_inner().map(|field| self.span(&field)) {
            pieces.extend((start < field.start).then(|| plain((start..field.start).into())));
            pieces.push(
                self.apart((field.start + 1..field.end - 1).into())?.map_err(|fault| fault.help(FIELD.to_owned())),
            );
            start = field.end;
        }
        pieces.extend((start < inside.end).then(|| plain((start..inside.end).into())));
        pieces.into_iter().collect::<Result<_>>().map(ExprKind::Format)
    }

    /// The expression that `text` is, which the grammar has only passed over. The inner error says that it is none.
    pub(super) fn apart(&self, text: Span) -> Result<Result<Expr>> {
        self.with_stack_for(text, || match self.parsed(Rule::inside, text) {
            Err(fault) => Ok(Err(diagnosis::explain(self.source(), text, &fault, self.context.is_builtin))),
            Ok(mut pairs) => {
                let outer = self.base.replace(text.start);
                let expr = self.expr(take(&mut pairs));
                self.base.set(outer);
                expr.map(Ok)
            }
        })
    }

    fn unescaped(&self, inside: Span) -> Result<String> {
        let mut letters = self.source().at(inside).char_indices();
        let mut string = String::new();
        while let Some((at, letter)) = letters.next() {
            string.push(match if letter == '\\' { letters.next() } else { None } {
                None => letter,
                Some((_, 'n')) => '\n',
                Some((_, 't')) => '\t',
                Some((_, escaped)) if escaped == '\\' || text::is_quote(escaped) => escaped,
                Some((_, other)) => {
                    let start = inside.start + at;
                    let fault = self.fault("unknown escape in a string", (start..start + 1 + other.len_utf8()).into());
                    return Err(fault.help(r#"the escapes are \n, \t, \" and \\; a path may use /"#.to_owned()));
                }
            });
        }
        Ok(string)
    }

    pub(super) fn unquoted(&self, string: Span) -> Span {
        let mut letters = self.source().at(string).chars();
        let width = |quote: Option<char>| quote.map_or(0, char::len_utf8);
        (string.start + width(letters.next())..string.end - width(letters.next_back())).into()
    }
}

const FIELD: &str = "in an f-string, `{` and `}` hold one expression; `{{` and `}}` are plain braces";
