//! The rate after a code, as in `CuCu----@60`. It stays text, as only a plan reads it.

use super::cells::{as_shape, words};
use super::quoted::SEPARATORS;
use crate::shape::Board;
use crate::text::{is_quote, trimmed};

/// Parts `CODE@RATE`. What follows an `@` is no rate if it holds a code, which would be lost in it.
pub(crate) fn split_rate(text: &str, board: Board) -> (&str, Option<&str>) {
    match text.split_once('@') {
        Some((code, rate)) if may_be_rate(rate, board) => (trimmed(code), Some(trimmed(rate))),
        _ => (text, None),
    }
}

pub(super) fn may_be_rate(text: &str, board: Board) -> bool {
    !words(text).take(1000).any(|word| as_shape(word, board).is_some())
}

/// The length of the rate that starts the rest of a row. Up to `most_commas` commas between digits are its own, as
/// in `1,440`.
pub(super) fn rate_length(rest: &str, most_commas: usize) -> usize {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let mut commas = 0;
    let ends = |&(at, letter): &(usize, char)| match letter {
        ',' if rest[..at].ends_with(is_digit) && rest[at + 1..].starts_with(is_digit) => {
            commas += 1;
            commas > most_commas
        }
        _ => SEPARATORS.contains(&letter) || is_quote(letter) || matches!(letter, '#' | '@'),
    };
    rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at)
}
