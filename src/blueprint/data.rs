//! What labels and producers hold in their extra data.

use crate::shape::Colour;

/// Before the shape or the paint that a label asks for at an open belt or pipe.
pub(super) const INPUT_LABEL: &str = "In: ";
/// Before the shape that leaves under a label.
pub(super) const OUTPUT_LABEL: &str = "Out: ";

/// The longest label that a player's blueprint is known to have, in characters.
const LONGEST_LABEL: usize = 34;
/// A label that ends so goes on in the next, which lies along its right side as it faces.
pub(super) const GOES_ON: char = ':';

const SHAPE_TAG: [u8; 2] = [1, 1];
const PAINT_TAG: u8 = 1;

/// The label for the code of a shape or the name of a paint. A long code takes two, and a longer one is cut short.
pub(super) fn label_lines(is_input: bool, name: &str) -> Vec<String> {
    let text = format!("{}{name}", if is_input { INPUT_LABEL } else { OUTPUT_LABEL });
    let Some(head) = text.get(..LONGEST_LABEL).filter(|_| text.len() > LONGEST_LABEL) else { return vec![text] };
    match head.rfind(GOES_ON).map(|place| text.split_at(place + 1)).filter(|lines| lines.1.len() <= LONGEST_LABEL) {
        Some((first, second)) if !second.starts_with(' ') => vec![first.into(), second.into()],
        _ => vec![format!("{}...", &head[..LONGEST_LABEL - 3])],
    }
}

pub(super) fn from_text(text: &str) -> Vec<u8> {
    let length = u16::try_from(text.len()).expect("a code on the largest board is under 1,000 bytes");
    [&length.to_le_bytes(), text.as_bytes()].concat()
}

pub(super) fn text(data: &[u8]) -> Option<&str> {
    let (length, rest) = data.split_first_chunk()?;
    std::str::from_utf8(rest.get(..u16::from_le_bytes(*length).into())?).ok()
}

pub(super) fn from_code(code: &str) -> Vec<u8> {
    [&SHAPE_TAG[..], &from_text(code)].concat()
}

pub(super) fn code(data: &[u8]) -> Option<&str> {
    text(data.strip_prefix(&SHAPE_TAG)?)
}

pub(super) fn from_paint(colour: Colour) -> Vec<u8> {
    vec![PAINT_TAG, colour.letter() as u8]
}

pub(super) fn paint(data: &[u8]) -> Option<Colour> {
    Colour::from_letter(char::from(*data.strip_prefix(&[PAINT_TAG])?.first()?))
}
