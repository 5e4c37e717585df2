//! Decides what a word is: a shape, a number, a constant or a name.

use super::Evaluator;
use crate::lang::error::{Result, ScriptError};
use crate::lang::source::Span;
use crate::lang::syntax::code::{Name, Place, Register};
use crate::lang::syntax::{integer_of, truth_of};
use crate::lang::value::{Compact, Derived, Value};
use crate::physics::Op;
use crate::shape::code::{could_be_code, looks_like_code};
use crate::shape::{Board, CodeError, Colour, Shape};
use crate::text::{closest, quoted, strings};
use std::rc::Rc;

/// The value of a word that can never be a name on this board.
pub(crate) fn literal(word: &str, board: Board) -> Option<Result<Value>> {
    let integer = integer_of(word).map(|integer| integer.map(Value::Integer));
    integer.or_else(|| truth_of(word).map(Value::from).or_else(|| shape_of(word, board).map(Value::from)).map(Ok))
}

fn shape_of(word: &str, board: Board) -> Option<Shape> {
    // Most names are turned away here, before the parser works out what is wrong with them as codes.
    (word.len() >= board.parts() && could_be_code(word)).then(|| Shape::parse(word, board).ok())?
}

pub(crate) fn unknown_name<'n>(what: &str, word: &str, names: impl Iterator<Item = &'n str>) -> ScriptError {
    ScriptError::new(format!("unknown {what} {}", quoted(word))).help(closest(word, names))
}

impl Evaluator<'_> {
    #[inline(never)]
    pub(super) fn word(&mut self, result: Register, name: &Name, span: Span) -> Result<()> {
        let value = match name.may_be_code.then(|| self.as_code(name, span)).flatten() {
            Some(shape) => Value::Shape(Derived::given(shape)),
            None => self.value_of(name, span)?,
        };
        self.put(result, value);
        Ok(())
    }

    /// That of a word that is no code here.
    #[inline]
    pub(super) fn value_of(&self, name: &Name, span: Span) -> Result<Value> {
        match self.meaning_of(name).ok_or_else(|| self.unbound(span))? {
            Value::Shape(made) => made.on(self.board()).map(Value::Shape),
            value => Ok(value.copied()),
        }
    }

    /// The shape that the word is on this board. It is read once for each board.
    #[inline]
    pub(super) fn as_code(&mut self, name: &Name, span: Span) -> Option<Compact> {
        match self.codes.get(name.symbol.number()) {
            Some(Some((board, shape))) if *board == self.board() => shape.clone(),
            _ => self.read_code(name.symbol.number(), span),
        }
    }

    #[inline(never)]
    fn read_code(&mut self, symbol: usize, span: Span) -> Option<Compact> {
        let shape = shape_of(self.source().at(span), self.board()).map(Compact::from);
        self.codes.resize(self.codes.len().max(symbol + 1), None);
        self.codes[symbol] = Some((self.board(), shape.clone()));
        shape
    }

    #[inline(always)]
    fn meaning_of(&self, name: &Name) -> Option<&Value> {
        self.meaning_where(name, |value| !value.is_nothing())
    }

    /// The first of the name's meanings that `suits`, which `Nothing` must not.
    #[inline(always)]
    pub(super) fn meaning_where(&self, name: &Name, suits: impl Fn(&Value) -> bool) -> Option<&Value> {
        match name.place {
            Place::Local(register) if suits(self.get(register)) => Some(self.get(register)),
            Place::Local(_) => self.env.bindings.meaning(name.symbol, self.outside(), suits),
            place => self.env.bindings.meaning(name.symbol, place, suits),
        }
    }

    pub(super) fn negated(&mut self, result: Register, [whole, rest]: &[Name; 2], span: Span) -> Result<()> {
        let is_a_word = (whole.may_be_code && self.as_code(whole, span).is_some()) || self.meaning_of(whole).is_some();
        match self.meaning_of(rest) {
            Some(number @ (Value::Integer(_) | Value::Fraction(_))) if !is_a_word => {
                number.negated().map(|negative| self.put(result, negative))
            }
            _ => self.word(result, whole, span),
        }
    }

    /// The name that a word is in the running code, for the few things that are given names as text.
    pub(super) fn name_of(&self, word: &str) -> Option<Name> {
        let symbol = self.env.bindings.symbols.find(word)?;
        let slot =
            self.function.as_ref().and_then(|function| function.locals.iter().position(|&local| local == symbol));
        Some(Name::plain(symbol, slot.map_or(self.outside(), |slot| Place::Local(slot as u32))))
    }

    pub(super) fn meaning(&self, word: &str) -> Option<Value> {
        literal(word, self.board()).map_or_else(|| self.meaning_of(&self.name_of(word)?).cloned(), Result::ok)
    }

    /// What the user has bound a word to.
    pub(crate) fn bound(&self, word: &str) -> Option<&Value> {
        let is_standard =
            |value| self.env.bindings.standard(word).is_some_and(|standard| std::ptr::eq(standard, value));
        self.meaning_of(&self.name_of(word)?).filter(|&value| !is_standard(value))
    }

    /// Every name that has a meaning here.
    pub(crate) fn names(&self) -> Vec<Rc<str>> {
        let bindings = &self.env.bindings;
        let locals = self.function.iter().flat_map(|function| function.locals.iter().zip(&self.stack[self.base..]));
        let bound = locals.filter(|(_, value)| !value.is_nothing()).map(|(&symbol, _)| bindings.symbols.name(symbol));
        bound.chain(bindings.names()).collect()
    }

    /// A word in braces, which can only be a code.
    pub(super) fn code(&self, span: Span) -> Result<Value> {
        Shape::parse(self.source().at(span), self.board()).map(Value::from).map_err(|fault| self.bad_code(span, &fault))
    }

    fn bad_code(&self, word: Span, fault: &CodeError) -> ScriptError {
        let part = fault.span();
        let error = ScriptError::new(fault).at(self.source(), (word.start + part.start..word.start + part.end).into());
        match fault.fits_another_width() {
            true => error.note("in a script, `set parts N` or `set scenario hex` changes the width"),
            false => error,
        }
    }

    #[cold]
    fn unbound(&self, span: Span) -> ScriptError {
        let (word, all) = (self.source().at(span), self.names());
        let names = || all.iter().map(|name| &**name);
        let is_operand = |part: &str| matches!(self.meaning(part), Some(Value::Integer(_)));
        let fault = unknown_name("name", word, names());
        if word == "_" {
            ScriptError::new("`_` is the value of the last bare expression, and there is none yet")
        } else if word.contains('-') && word.split('-').any(is_operand) {
            fault.help(match word.strip_prefix('-') {
                Some(_) => "negate it in brackets: -(x)".to_owned(),
                None => format!("subtraction needs its spaces: {}", quoted(&word.replace('-', " - "))),
            })
        } else if self.is_where_a_colour_goes(span) && closest(word, names()).is_none_or(|_| word.len() == 1) {
            fault.help(format!("the colours are {}", strings(Colour::paints()).join(", ")))
        } else if word.split_once(':').is_some_and(|(a, b)| is_operand(a) || is_operand(b) || self.bound(a).is_some()) {
            fault.help("`:` is part of a word; a slice is xs[a..b], and an f-string takes no format".to_owned())
        } else if looks_like_code(word)
            && let Err(fault) = Shape::parse(word, self.board())
        {
            let fault =
                self.bad_code(span, &fault).help(closest(word, names().filter(|name| self.bound(name).is_some())));
            if word.contains(['-', ':']) { fault } else { fault.note(format!("{} is not bound either", quoted(word))) }
        } else {
            fault
        }
    }

    /// A guess, good enough for a hint: the word follows a comma, in a call that takes a colour.
    fn is_where_a_colour_goes(&self, span: Span) -> bool {
        let before = self.source().text[..span.start].rsplit('\n').next().unwrap_or_default();
        let call = before.trim_end().strip_suffix(',').unwrap_or_default();
        let last_call_of = |op: Op| call.rfind(op.name());
        last_call_of(Op::Paint).max(last_call_of(Op::CrystalGenerator))
            > last_call_of(Op::Stack).max(last_call_of(Op::Swap))
    }
}
