//! Values as plain text and as pictures.

use super::Value;
use crate::lang::error::Result;
use crate::lang::text::{Draft, Text};
use crate::physics::Op;
use crate::render::{self, Markup, PLAIN_WIDTH, Sheet, View};
use crate::shape::Shape;
use crate::text::{counted, safe};
use std::fmt::{self, Display, Formatter, Write};

/// A longer list of shapes is shown by its codes alone.
const MOST_PICTURES: i64 = 60;
const MOST_LINES: usize = 10_000;
/// The most characters that are shown of a value as it is bound.
const LONGEST_BOUND: usize = 4000;

impl Value {
    /// The value's picture, if it has more to show than its plain text.
    pub(crate) fn draw(&self, width: usize) -> Option<Markup> {
        Some(match self {
            Self::Shape(made) => render::shapes(std::slice::from_ref(&made.shape()), width),
            Self::Pair(_) | Self::List(_) | Self::Set(_) => render::shapes(&self.few_shapes()?, width),
            Self::Craftable(answered) => render::brief_verdict(answered.answer.verdict()?, width),
            Self::Picture(picture) => picture.sheet.markup(width),
            _ => self.answered().map(|answered| render::picture(&answered.answer, &answered.names, width))?,
        })
    }

    /// The value's picture as an SVG file, if it has one.
    pub(crate) fn svg(&self) -> Option<String> {
        Some(match self {
            Self::Shape(made) => render::svg(&made.shape()),
            Self::Pair(_) | Self::List(_) | Self::Set(_) => Sheet::of_shapes(View::Plates, &self.few_shapes()?).svg(),
            Self::Picture(picture) => picture.sheet.svg(),
            _ => render::answer_svg(&self.answered()?.answer, Op::name)?,
        })
    }

    /// The items of a list, a pair or a set, if they are shapes and few enough to show unasked.
    pub(crate) fn few_shapes(&self) -> Option<Vec<Shape>> {
        let shape = |item: &Self| if let Self::Shape(made) = item { Some(made.shape().into_owned()) } else { None };
        let is_few = self.can_be_long() && (1..=MOST_PICTURES).contains(&self.length().ok()?);
        is_few.then(|| self.one_or_many().iter().map(shape).collect())?
    }

    /// A string as it is, and any other value on one line.
    pub(crate) fn text(&self) -> String {
        if let Self::String(text) = self { text.read().to_string() } else { Inline(self).to_string() }
    }

    /// What `str` gives.
    pub(in crate::lang) fn into_string(self) -> Result<Self> {
        match self {
            Self::String(_) => Ok(self),
            Self::Integer(integer) => Text::new(itoa::Buffer::new().format(integer)).map(Self::from),
            _ => Self::string(self),
        }
    }

    /// Adds what `str` gives.
    pub(in crate::lang) fn append_to(&self, text: &mut Draft) -> Result<()> {
        match self {
            Self::String(more) => text.push(&more.read()),
            Self::Integer(integer) => text.push(itoa::Buffer::new().format(*integer)),
            _ => text.append(self),
        }
    }

    /// A list of steps with one on each line, for people.
    pub(crate) fn listing(&self) -> Option<String> {
        let Self::List(list) = self else { return None };
        let (items, is_step) =
            (list.read(), |item: &Self| matches!(item, Self::String(text) if text.read().contains(") -> ")));
        let lines = || items.iter().map(|step| format!("  {},\n", Inline(step))).collect::<String>();
        ((2..=MOST_LINES).contains(&items.len()) && items.iter().all(is_step)).then(|| format!("[\n{}]", lines()))
    }

    /// What stands for a bound value that would fill many screens: its start, and its size.
    pub(crate) fn abridged(&self) -> Option<String> {
        let is_long = self.can_be_long() && self.few_shapes().is_none() && self.clipped(LONGEST_BOUND).ends_with('…');
        let length = is_long.then(|| self.length().ok())??;
        Some(format!("{}  # {}", self.summary(), self.kind_and_size(length)))
    }

    /// Such as "a list of 3 items". A range can be longer than the `usize` of `counted` holds.
    pub(super) fn kind_and_size(&self, length: i64) -> String {
        let noun = if let Self::String(_) = self { "character" } else { "item" };
        format!("{} of {length} {noun}{}", self.kind(), if length == 1 { "" } else { "s" })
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
            Self::String(text) => text.read().split_inclusive(['\n', '\t']).try_for_each(|piece| {
                let letters = piece.trim_end_matches(['\n', '\t']);
                write!(f, "{}{}", safe(letters, usize::MAX), &piece[letters.len()..])
            }),
            Self::Why(answered) | Self::Recipe(answered) | Self::Plan(answered) => {
                f.write_str(render::text(&answered.answer, &answered.names).trim_end_matches('\n'))
            }
            Self::Picture(picture) => picture.sheet.markup(PLAIN_WIDTH).fmt(f),
            Self::Overview(text) => f.write_str(&text.read()),
            _ => Inline(self).fmt(f),
        }
    }
}

/// A value on one line, as it stands in a list.
pub(crate) struct Inline<'v>(pub &'v Value);

impl Display for Inline<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            Value::Nothing => f.write_char('_'),
            Value::Integer(integer) => integer.fmt(f),
            Value::Fraction(fraction) => fraction.fmt(f),
            Value::String(text) => StringLiteral(&text.read()).fmt(f),
            Value::Colour(colour) => colour.fmt(f),
            Value::Shape(made) => made.shape().fmt(f),
            Value::Pair(list) => write_items(f, "(", list.read().iter().map(Inline), ")"),
            Value::List(list) => write_items(f, "[", list.read().iter().map(Inline), "]"),
            Value::Set(set) => write_items(f, "set_of([", set.read().iter().map(|(item, _)| Inline(item)), "])"),
            Value::Map(map) => {
                let entries = map.read();
                let pair = |(key, value)| fmt::from_fn(move |f| write!(f, "({}, {})", Inline(key), Inline(value)));
                write_items(f, "dict([", entries.iter().map(pair), "])")
            }
            Value::Range(range) => write!(f, "{range:?}"),
            Value::True | Value::False | Value::Unknown | Value::Craftable(_) | Value::Column(_) | Value::Why(_) => {
                self.0.answer().iter().try_for_each(|answer| answer.fmt(f))
            }
            Value::Recipe(answered) => match answered.answer.solution() {
                Some(solution) => write!(f, "<recipe of {}>", counted(solution.length(), "step")),
                None => f.write_str("<no recipe>"),
            },
            Value::Plan(answered) => match answered.answer.planned() {
                Some(planned) => write!(f, "<plan of {}>", render::plan_cost(&planned.plan, planned.objective)),
                None => f.write_str("<no plan>"),
            },
            Value::Picture(picture) => {
                f.write_str(if picture.sheet.view == View::Frames { "<trace>" } else { "<side>" })
            }
            Value::Function(function) if function.name() == "fn" => f.write_str(&safe(&function.signature(), 200)),
            Value::Function(function) => write!(f, "fn {}", safe(&function.signature(), 200)),
            Value::Overview(_) => f.write_str("<help>"),
        }
    }
}

fn write_items(
    f: &mut Formatter,
    opener: &str,
    items: impl Iterator<Item = impl Display>,
    closer: &str,
) -> fmt::Result {
    f.write_str(opener)?;
    for (index, item) in items.enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
    }
    f.write_str(closer)
}

/// A string as a script would write it.
pub(crate) struct StringLiteral<'s>(pub &'s str);

impl Display for StringLiteral<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "\"{}\"", safe(&self.0.replace('\\', "\\\\").replace('"', "\\\""), usize::MAX))
    }
}
