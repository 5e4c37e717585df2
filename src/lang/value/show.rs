//! Values as plain text and as pictures.

use super::{Solved, Value};
use crate::render::{self, Markup, Sheet, View};
use crate::shape::Shape;
use crate::text::{counted, safe};
use std::fmt::{self, Display, Formatter, Write};

/// The width of the pictures that have no other plain text.
const PLAIN_WIDTH: usize = 80;
/// A longer list of shapes is shown by its codes alone.
const MOST_PICTURES: usize = 60;

impl Value {
    /// The value's picture, if it has more to show than its plain text.
    pub(crate) fn draw(&self, width: usize) -> Option<Markup> {
        Some(match self {
            Self::Shape(made) => render::shapes(std::slice::from_ref(&made.shape), width),
            Self::Pair(_) | Self::List(_) => render::shapes(&self.few_shapes()?, width),
            Self::Craftable(judged) => render::answer(&judged.verdict, width),
            Self::Why(judged) => render::why(&judged.verdict, judged.story.as_ref()).markup(width),
            Self::Recipe(solved) => match &solved.outcome {
                Ok(solution) => render::solution_with(solution, &solved.names, width),
                Err(verdict) => render::verdict(verdict, width),
            },
            Self::Plan(line) => line.draw(width),
            Self::Picture(picture) => picture.sheet.markup(width),
            _ => return None,
        })
    }

    /// The value's picture as an SVG file, if it has one.
    pub(crate) fn svg(&self) -> Option<String> {
        Some(match self {
            Self::Shape(made) => render::svg(&made.shape),
            Self::Pair(_) | Self::List(_) => Sheet::of_shapes(View::Plates, &self.few_shapes()?).svg(),
            Self::Craftable(judged) | Self::Why(judged) => render::why(&judged.verdict, judged.story.as_ref()).svg(),
            Self::Recipe(solved) => render::flow_chart(&solved.outcome.as_ref().ok()?.recipe),
            Self::Plan(line) => render::plan_svg(&[&line.planned().ok()?.plan], line.rate),
            Self::Picture(picture) => picture.sheet.svg(),
            _ => return None,
        })
    }

    /// The items of a list or a pair, if they are shapes and few enough to show unasked.
    pub(crate) fn few_shapes(&self) -> Option<Vec<Shape>> {
        let (Self::Pair(list) | Self::List(list)) = self else { return None };
        let shape = |item: &Self| if let Self::Shape(made) = item { Some(made.shape.clone()) } else { None };
        (1..=MOST_PICTURES).contains(&list.items().len()).then(|| list.items().iter().map(shape).collect())?
    }

    /// One short line.
    pub(crate) fn summary(&self) -> String {
        self.clipped(60)
    }

    /// One line, with room for a pair of the longest codes.
    pub(in crate::lang) fn excerpt(&self) -> String {
        self.clipped(1700)
    }

    fn clipped(&self, letters: usize) -> String {
        let mut start = Prefix { text: String::new(), room: letters + 1 };
        // Writing fails once there is enough.
        let _ = write!(start, "{}", Inline(self));
        safe(&start.text, letters)
    }
}

/// Keeps the first characters that are written to it.
struct Prefix {
    text: String,
    room: usize,
}

impl Write for Prefix {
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
            Self::Plan(line) => f.write_str(&line.text()),
            Self::Why(_) | Self::Picture(_) => self.draw(PLAIN_WIDTH).unwrap_or_default().fmt(f),
            Self::Overview(text) => f.write_str(text),
            _ => Inline(self).fmt(f),
        }
    }
}

fn script(solved: &Solved) -> String {
    match &solved.outcome {
        Ok(solution) => render::script_with(solution, &solved.names),
        Err(verdict) => render::no_recipe(&solved.targets, verdict),
    }
}

/// A value on one line, as it stands in a list.
pub(crate) struct Inline<'v>(pub &'v Value);

impl Display for Inline<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Value::Nothing => f.write_char('_'),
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
            Value::Plan(line) => match &line.outcome {
                Ok(planned) => write!(f, "<plan of {}>", render::plan_cost(&planned.plan, planned.objective)),
                Err(_) => f.write_str("<no plan>"),
            },
            Value::Picture(picture) => {
                f.write_str(if picture.sheet.view == View::Frames { "<trace>" } else { "<side>" })
            }
            Value::Function(function) => write!(f, "fn {}", safe(&function.signature(), 200)),
            Value::Overview(_) => f.write_str("<help>"),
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
pub(crate) struct StringLiteral<'s>(pub &'s str);

impl Display for StringLiteral<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\"{}\"", safe(&self.0.replace('\\', "\\\\").replace('"', "\\\""), usize::MAX))
    }
}
