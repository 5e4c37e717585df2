//! Decides what a word is: a shape, a number, a constant or a name.

use super::{Bindings, Environment, Evaluator};
use crate::craft::Truth;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::value::Value;
use crate::physics::Op;
use crate::shape::code::{is_code_text, looks_like_code};
use crate::shape::{Board, CodeError, Colour, Shape};
use crate::text::{closest, quoted};
use std::sync::LazyLock;

static COLOURS: LazyLock<Vec<(String, Colour)>> =
    LazyLock::new(|| Colour::paints().map(|colour| (colour.to_string(), colour)).collect());

pub(crate) fn constants() -> impl Iterator<Item = (&'static str, Value)> {
    let answers = [("true", Truth::True), ("false", Truth::False), ("unknown", Truth::Unknown)];
    let colours = COLOURS.iter().map(|(name, colour)| (name.as_str(), Value::Colour(*colour)));
    answers.into_iter().map(|(name, answer)| (name, Value::Answer(answer))).chain(colours)
}

/// The value of a word that can never be a name on this board.
pub(crate) fn literal(word: &str, board: Board) -> Option<Result<Value>> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    if digits.starts_with(|digit: char| digit.is_ascii_digit())
        && digits.bytes().all(|digit| digit.is_ascii_digit() || digit == b'_')
    {
        let integer = word.parse().or_else(|_| word.replace('_', "").parse());
        return Some(integer.map(Value::Integer).map_err(|_| ScriptError::overflow()));
    }
    // Most names are turned away here, before the parser works out what is wrong with them as codes.
    if word.len() >= board.parts()
        && is_code_text(word)
        && let Ok(shape) = Shape::parse(word, board)
    {
        return Some(Ok(shape.into()));
    }
    constant(word).filter(|value| !matches!(value, Value::Colour(Colour::Black))).map(Ok)
}

/// `black` is not reserved as the other constants are, since scripts for 0.1.0 may bind it.
fn constant(word: &str) -> Option<Value> {
    constants().find(|(name, _)| *name == word).map(|(_, value)| value)
}

pub(crate) fn unknown_name<'n>(what: &str, word: &str, names: impl Iterator<Item = &'n str>) -> ScriptError {
    ScriptError::new(format!("unknown {what} {}", quoted(word))).help(closest(word, names))
}

impl Environment {
    /// Every name that has a meaning outside functions.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let fixed = self.library.by_name.keys().copied().chain(constants().map(|(name, _)| name));
        self.bindings.keys().map(|name| &**name).chain(fixed.map(|name| name as &str))
    }
}

impl Evaluator<'_> {
    pub(super) fn word(&self, span: Span) -> Result<Value> {
        let word = self.source.at(span);
        self.at(span, self.meaning(word).unwrap_or_else(|| Err(self.unbound(span))))
    }

    pub(super) fn meaning(&self, word: &str) -> Option<Result<Value>> {
        literal(word, self.board()).or_else(|| match self.bound(word) {
            Some(Value::Shape(made)) => Some(made.on(self.board()).map(Value::Shape)),
            Some(value) => Some(Ok(value.clone())),
            None => self
                .function(word)
                .map(Value::Function)
                .or_else(|| constant(word))
                .map(Ok)
                .or_else(|| self.negated(word)),
        })
    }

    /// `-n`, which the grammar reads as one word.
    fn negated(&self, word: &str) -> Option<Result<Value>> {
        let integer = self.bound(word.strip_prefix('-')?)?.integer().ok()?;
        Some(integer.checked_neg().map(Value::Integer).ok_or_else(ScriptError::overflow))
    }

    /// A word in braces, which can only be a code.
    pub(super) fn code(&self, span: Span) -> Result<Value> {
        Shape::parse(self.source.at(span), self.board()).map(Value::from).map_err(|fault| self.bad_code(span, &fault))
    }

    fn bad_code(&self, word: Span, fault: &CodeError) -> ScriptError {
        let part = fault.span();
        let error = ScriptError::new(fault).at(&self.source, (word.start + part.start..word.start + part.end).into());
        match fault.fits_another_width() {
            true => error.note("in a script, `set parts N` or `set scenario hex` changes the width"),
            false => error,
        }
    }

    fn unbound(&self, span: Span) -> ScriptError {
        let word = self.source.at(span);
        let is_operand = |part: &str| self.meaning(part).is_some_and(|value| matches!(value, Ok(Value::Integer(_))));
        let fault = unknown_name("name", word, self.names());
        if word == "_" {
            ScriptError::new("`_` is the value of the last bare expression, and there is none yet")
        } else if word.contains('-') && word.split('-').any(is_operand) {
            fault.help(match word.strip_prefix('-') {
                Some(_) => "negate it in brackets: -(x)".to_owned(),
                None => format!("subtraction needs its spaces: {}", quoted(&word.replace('-', " - "))),
            })
        } else if self.is_where_a_colour_goes(span) && closest(word, self.names()).is_none_or(|_| word.len() == 1) {
            let names: Vec<_> = COLOURS.iter().map(|(name, _)| name.as_str()).collect();
            fault.help(format!("the colours are {}", names.join(", ")))
        } else if looks_like_code(word)
            && let Err(fault) = Shape::parse(word, self.board())
        {
            let fault = self.bad_code(span, &fault).help(closest(word, self.bound_names()));
            if word.contains(['-', ':']) { fault } else { fault.note(format!("{} is not bound either", quoted(word))) }
        } else {
            fault
        }
    }

    /// A guess, good enough for a hint: the word follows a comma, in a call that takes a colour.
    fn is_where_a_colour_goes(&self, span: Span) -> bool {
        let before = self.source.text[..span.start].rsplit('\n').next().unwrap_or_default();
        let call = before.trim_end().strip_suffix(',').unwrap_or_default();
        let last_call_of = |op: Op| call.rfind(op.name());
        last_call_of(Op::Paint).max(last_call_of(Op::CrystalGenerator))
            > last_call_of(Op::Stack).max(last_call_of(Op::Swap))
    }

    fn bound_names(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().chain([&self.env.bindings]).flat_map(Bindings::keys).map(|name| &**name)
    }

    /// Every name that has a meaning here.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.bound_names().chain(self.env.names())
    }

    pub(crate) fn bound(&self, name: &str) -> Option<&Value> {
        self.locals.as_ref().and_then(|locals| locals.get(name)).or_else(|| self.env.bindings.get(name))
    }

    /// Where a binding goes: in a function it is the function's own.
    pub(super) fn scope(&mut self) -> &mut Bindings {
        self.unfinished.has_changed |= self.locals.is_none();
        self.locals.as_mut().unwrap_or(&mut self.env.bindings)
    }

    pub(super) fn check_name(&self, span: Span) -> Result<()> {
        let word = self.source.at(span);
        let Some(value) = literal(word, self.board()) else { return Ok(()) };
        let what = match self.at(span, value)? {
            Value::Shape(_) => format!("a shape on the {} board", self.board()),
            value => value.kind().into(),
        };
        self.at(span, Err(ScriptError::new(format!("{} is {what}, so it cannot be a name", quoted(word)))))
    }

    pub(super) fn bind(&mut self, span: Span, value: Value) -> Result<()> {
        self.check_name(span)?;
        let source = self.source.clone();
        let name = source.at(span);
        match self.scope().get_mut(name) {
            _ if name == "_" => {}
            Some(bound) => *bound = value,
            None => drop(self.scope().insert(name.into(), value)),
        }
        Ok(())
    }

    /// Binds one name to the value, or several to its items.
    pub(super) fn bind_all(&mut self, names: &[Span], value: Value) -> Result<()> {
        if let [name] = names {
            return self.bind(*name, value);
        }
        let fits = matches!(value, Value::Pair(_) | Value::List(_) | Value::Range(_))
            && value.length().is_ok_and(|length| length == names.len() as i64);
        if !fits {
            let fault = value.is_not(&format!("{} values for these names", names.len()));
            return Err(fault.at(&self.source, names[0].to(names[names.len() - 1])));
        }
        names.iter().zip(value.items()?).try_for_each(|(&name, item)| self.bind(name, item?))
    }
}
