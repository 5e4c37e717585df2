//! The column of a list that holds the codes, by its heading or its number.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::str::FromStr;

/// The headings that settle the column, where several hold codes.
const USUAL_HEADINGS: [&str; 6] = ["shape", "shapes", "code", "codes", "shape code", "shape_code"];

/// The column of a list that the user asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Number(NonZeroUsize),
    /// The column's heading, in any letter case.
    Name(String),
}

impl FromStr for Column {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.trim().parse().map_or_else(|_| Self::Name(text.trim().into()), Self::Number))
    }
}

impl Column {
    /// Whether `cell` is the heading that is asked for. A number is one too, as in a table by years.
    pub(super) fn is_heading(&self, cell: &str) -> bool {
        match self {
            Self::Number(number) => cell.parse() == Ok(*number),
            Self::Name(name) => cell.to_lowercase() == name.to_lowercase(),
        }
    }
}

/// Where `header` has the heading that is asked for, or else a usual one.
pub(super) fn headed(header: &[String], asked: Option<&Column>) -> Option<usize> {
    let own = asked.and_then(|asked| header.iter().position(|cell| asked.is_heading(cell)));
    let usual = || header.iter().position(|cell| USUAL_HEADINGS.contains(&&*cell.to_lowercase()));
    if let Some(Column::Name(_)) = asked { own } else { own.or_else(usual) }
}

/// The column, from 0, that `number` asks for in a row with codes where `has_code` says.
///
/// It is the one with that heading, unless only the one at that place has a code. A line of one cell may be a count.
pub(super) fn numbered(number: NonZeroUsize, header: &[String], has_code: impl Fn(usize) -> bool) -> usize {
    let (place, asked) = (number.get() - 1, Column::Number(number));
    let heading = header.iter().position(|cell| asked.is_heading(cell));
    heading.filter(|&heading| !has_code(place) || (has_code(heading) && header.len() > 1)).unwrap_or(place)
}
