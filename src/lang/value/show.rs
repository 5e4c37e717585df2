//! Values as plain text and as pictures.

use super::{Solved, Traced, Value};
use crate::lang::help;
use crate::render::{self, Markup};
use crate::shape::Shape;
use crate::text::{counted, safe};
use std::fmt::{self, Display, Formatter, Write};

/// The width of the pictures that have no other plain text.
const PLAIN_WIDTH: usize = 80;
/// A longer list of shapes is shown by its codes alone.
const MOST_PICTURES: usize = 60;

impl Value {
    /// The value's picture, if it has more to show than its plain text.
    pub fn draw(&self, width: usize) -> Option<Markup> {
        Some(match self {
            Self::Shape(made) => render::shapes(std::slice::from_ref(&made.shape), width),
            Self::Pair(list) | Self::List(list) if (1..=MOST_PICTURES).contains(&list.items().len()) => {
                render::shapes(&list.items().iter().map(Self::as_shape).collect::<Option<Vec<_>>>()?, width)
            }
            Self::Craftable(judged) => render::answer(&judged.verdict, width),
            Self::Why(judged) => render::verdict(&judged.verdict, width),
            Self::Recipe(solved) => match &solved.outcome {
                Ok(solution) => render::solution(solution, width),
                Err(verdict) => render::verdict(verdict, width),
            },
            Self::Trace(traced) => match &**traced {
                Traced::Step(step) => render::trace(step, width),
                Traced::Settling(shape) => render::trace_settle(shape, width),
            },
            _ => return None,
        })
    }

    fn as_shape(&self) -> Option<Shape> {
        if let Self::Shape(made) = self { Some(made.shape.clone()) } else { None }
    }

    /// One short line.
    pub fn summary(&self) -> String {
        self.clipped(60)
    }

    /// One line, with room for a pair of the longest codes.
    pub(in crate::lang) fn excerpt(&self) -> String {
        self.clipped(1700)
    }

    fn clipped(&self, letters: usize) -> String {
        let mut start = Start { text: String::new(), room: letters + 1 };
        // Writing fails once there is enough.
        let _ = write!(start, "{}", Inline(self));
        safe(&start.text, letters)
    }
}

/// Keeps the first characters that are written to it.
struct Start {
    text: String,
    room: usize,
}

impl Write for Start {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        for letter in more.chars() {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.push(letter);
        }
        Ok(())
    }
}

impl Display for Value {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::String(text) => text.split_inclusive(['\n', '\t']).try_for_each(|piece| {
                let letters = piece.trim_end_matches(['\n', '\t']);
                write!(f, "{}{}", safe(letters, usize::MAX), &piece[letters.len()..])
            }),
            Self::Recipe(solved) => f.write_str(script(solved).trim_end()),
            Self::Why(_) | Self::Trace(_) => self.draw(PLAIN_WIDTH).unwrap_or_default().fmt(f),
            Self::Overview => f.write_str(&help::overview()),
            _ => Inline(self).fmt(f),
        }
    }
}

fn script(solved: &Solved) -> String {
    match &solved.outcome {
        Ok(solution) => render::script(solution),
        Err(verdict) => render::no_recipe(&solved.targets, verdict),
    }
}

/// A value on one line, as it stands in a list.
struct Inline<'v>(&'v Value);

impl Display for Inline<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Value::Nothing => Ok(()),
            Value::Integer(integer) => integer.fmt(f),
            Value::String(text) => StringLiteral(text).fmt(f),
            Value::Colour(colour) => colour.fmt(f),
            Value::Shape(made) => made.shape.fmt(f),
            Value::Pair(list) => write_items(f, '(', list.items(), ')'),
            Value::List(list) => write_items(f, '[', list.items(), ']'),
            Value::Range(range) => write!(f, "{range:?}"),
            Value::Answer(answer) => answer.fmt(f),
            Value::Craftable(judged) | Value::Why(judged) => judged.verdict.answer.fmt(f),
            Value::Recipe(solved) => match &solved.outcome {
                Ok(solution) => write!(f, "<recipe of {}>", counted(solution.length(), "step")),
                Err(_) => f.write_str("<no recipe>"),
            },
            Value::Trace(_) => f.write_str("<trace>"),
            Value::Builtin(builtin) => write!(f, "fn {}", builtin.signature()),
            Value::Function(function) => {
                f.write_str(&safe(&format!("fn {}({})", function.name(), function.parameters().join(", ")), 200))
            }
            Value::Overview => f.write_str("<help>"),
        }
    }
}

fn write_items(f: &mut Formatter, opener: char, items: &[Value], closer: char) -> fmt::Result {
    f.write_char(opener)?;
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{}", if index == 0 { "" } else { ", " }, Inline(item))?;
    }
    f.write_char(closer)
}

/// A string as a script would write it.
pub struct StringLiteral<'s>(pub &'s str);

impl Display for StringLiteral<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\"{}\"", safe(&self.0.replace('\\', "\\\\").replace('"', "\\\""), usize::MAX))
    }
}
