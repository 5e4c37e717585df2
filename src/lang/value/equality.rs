//! Which values are equal, and hashes that agree with that.

use super::{Compact, Function, Value};
use crate::shape::{Form, Part, Shape};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::ops::Range;
use std::rc::Rc;

/// Values of different kinds differ, but a string is a code beside a shape, and a range a list beside a list.
///
/// Only `other` can hold the `_` that equals anything.
impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Shape(a), Self::Shape(b)) => a.compact.is_like(&b.compact),
            (Self::String(a), Self::String(b)) => a.equals(b),
            _ => equal(self, other),
        }
    }
}

fn equal(left: &Value, right: &Value) -> bool {
    use Value::*;
    match (left, right) {
        (List(a), List(b)) | (Pair(a), Pair(b)) => a.address() == b.address() || **a.read() == **b.read(),
        (Shape(made), String(code)) | (String(code), Shape(made)) => {
            crate::Shape::parse(code.read().trim(), made.board()).is_ok_and(|shape| made.compact.is_like(&shape.into()))
        }
        (Colour(a), Colour(b)) => a == b,
        (Fraction(_), _) | (_, Fraction(_)) if let Some((a, b)) = left.number().zip(right.number()) => a == b,
        (Range(a), Range(b)) => a == b || (a.is_empty() && b.is_empty()),
        (List(list), Range(range)) | (Range(range), List(list)) => {
            let mut integers = (**range).clone().map(Integer);
            list.read().iter().all(|item| integers.next().as_ref() == Some(item)) && integers.next().is_none()
        }
        (Map(a), Map(b)) | (Set(a), Set(b)) => {
            let (a, b) = (a.read(), b.read());
            a.len() == b.len() && a.iter().all(|(key, value)| b.get(key) == Some(value))
        }
        (Recipe(a), Recipe(b)) | (Plan(a), Plan(b)) => {
            let (a, b) = (&a.answer, &b.answer);
            match (a.planned().zip(b.planned()), a.solution().zip(b.solution())) {
                (Some((a, b)), _) => a.plan == b.plan,
                (_, Some((a, b))) => a.recipe.steps() == b.recipe.steps(),
                _ => a.verdict().is_some() && a.verdict() == b.verdict() && a.question.shapes == b.question.shapes,
            }
        }
        (Picture(a), Picture(b)) => Rc::ptr_eq(a, b),
        (Function(a), Function(b)) => match (&**a, &**b) {
            (self::Function::Defined(a), self::Function::Defined(b)) => {
                Rc::ptr_eq(&a.definition, &b.definition) && a.captured == b.captured
            }
            _ => Rc::ptr_eq(a, b),
        },
        (_, Nothing) => true,
        _ => left.answer().is_some() && left.answer() == right.answer(),
    }
}

#[inline]
fn mixed(hash: u64, more: u64) -> u64 {
    FxBuildHasher.hash_one((hash, more))
}

impl Value {
    /// A shape hashes as its code does, so that either finds the other in a map.
    #[inline]
    pub(in crate::lang) fn hashed(&self) -> u32 {
        self.long_hash() as u32
    }

    #[inline(always)]
    fn long_hash(&self) -> u64 {
        match self {
            Self::Integer(integer) => FxBuildHasher.hash_one(integer),
            Self::Shape(made) if let Compact::Small(_, form) = made.compact => hash_of_form(form),
            Self::String(text) => hash_of_text(text.read().as_bytes()),
            _ => self.hashed_slowly(),
        }
    }

    fn hashed_slowly(&self) -> u64 {
        match self {
            Self::Shape(made) => hash_of_shape(&made.shape()),
            Self::Range(range) => hash_of_run(if range.is_empty() { &(0..0) } else { range }),
            Self::List(list) if let Some(run) = as_run(&list.read()) => hash_of_run(&run),
            Self::List(list) | Self::Pair(list) => {
                list.read().iter().fold(1, |hash, item| mixed(hash, item.long_hash()))
            }
            Self::Map(map) | Self::Set(map) => {
                // The sum ignores the order. Its terms must not be linear in the items, or {1, 4} would be {2, 3}.
                let scrambled = |hash: u64| hash.wrapping_mul(hash.swap_bytes() | 1).rotate_left(32);
                map.read()
                    .iter()
                    .map(|(key, value)| scrambled(mixed(key.long_hash(), value.long_hash())))
                    .fold(2, u64::wrapping_add)
            }
            Self::Fraction(fraction) if fraction.fract() == 0.0 => Self::Integer(**fraction as i64).long_hash(),
            Self::Fraction(fraction) => FxBuildHasher.hash_one(fraction.to_bits()),
            Self::Colour(colour) => FxBuildHasher.hash_one(colour),
            Self::Function(function) if let Function::Defined(closure) = &**function => {
                closure.captured.iter().map(Self::long_hash).fold(closure.definition.span.start as u64, mixed)
            }
            Self::Recipe(answered) if let Some(solution) = answered.answer.solution() => {
                FxBuildHasher.hash_one(solution.recipe.steps())
            }
            Self::Recipe(answered) | Self::Plan(answered) => FxBuildHasher.hash_one(&answered.answer.question.shapes),
            _ => FxBuildHasher.hash_one(self.answer().ok_or_else(|| self.address())),
        }
    }
}

/// The range that a list equals, if there is one. That is hashed without a walk, so the list must be too.
fn as_run(items: &[Value]) -> Option<Range<i64>> {
    let start = match items.first() {
        Some(Value::Integer(start)) => *start,
        first => first.map_or(Some(0.0), Value::number)? as i64,
    };
    let run = start..start.checked_add(items.len() as i64)?;
    run.clone().zip(items).all(|(integer, item)| *item == Value::Integer(integer)).then_some(run)
}

fn hash_of_run(run: &Range<i64>) -> u64 {
    mixed(run.start.cast_unsigned(), run.end.cast_unsigned())
}

#[inline]
fn hash_of_form(Form { firm, special }: Form<u32>) -> u64 {
    mixed(firm.into(), special.into())
}

fn hash_of_shape(shape: &Shape) -> u64 {
    let mut code = Vec::with_capacity(64);
    shape.write_code(&mut code);
    hash_of_text(&code)
}

/// What may be a code in short notation, with no part past the 32nd cell, hashes as its form.
#[inline]
fn hash_of_text(text: &[u8]) -> u64 {
    if !matches!(text.first(), Some(b'S' | b'P' | b'c' | b'-')) {
        return FxBuildHasher.hash_one(text);
    }
    let with = |form: Form<u32>, (place, &letter): (u32, &u8)| {
        let part = Part::from_letter(letter.into())?;
        let cell = 1_u32.checked_shl(place).or((part == Part::Gap && place < 64).then_some(0))?;
        Some(form.with(Form::of(part, cell)))
    };
    let form = (0..).zip(text.iter().filter(|&&letter| letter != b':')).try_fold(Form::EMPTY, with);
    form.map_or_else(|| FxBuildHasher.hash_one(text), hash_of_form)
}
