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

/// Where `header` has the heading that is asked for, or else a usual one.
pub(super) fn headed(header: &[String], asked: Option<&Column>) -> Option<usize> {
    header.iter().position(|cell| match asked {
        Some(Column::Name(name)) => cell.to_lowercase() == name.to_lowercase(),
        _ => USUAL_HEADINGS.contains(&&*cell.to_lowercase()),
    })
}
