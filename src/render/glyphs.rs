//! A figure's cells as characters, for the views from above and from the side.

use super::{Figure, Role, Span};
use crate::shape::{Kind, Part, Shape};

fn solid(kind: Kind) -> char {
    match kind {
        Kind::Circle => '●',
        Kind::Square => '■',
        Kind::Star => '★',
        Kind::Windmill => '◥',
        Kind::Hexagon => '⬢',
        Kind::Flower => '✿',
        Kind::Gear => '✱',
        Kind::X => 'X',
        Kind::Y => 'Y',
    }
}

/// The columns of a cell and the space after it. Game notation adds the colour's letter, for terminals without colour.
pub(super) fn pitch(shape: &Shape) -> usize {
    2 + usize::from(shape.is_in_game_notation())
}

/// Some parts of a layer in `width` spans of one character. Each cell is the column before a part, and that part.
pub(super) fn row(figure: &Figure, layer: usize, cells: &[(usize, usize)], width: usize) -> Vec<Span> {
    let mut row = vec![Span::spaces(1); width];
    for &(column, part) in cells {
        let (held, look) = figure.shape.cell(layer, part);
        let paint = look.map(|look| Role::Paint(look.colour));
        let (filled, hollow, role) = match held {
            Part::Gap => ('·', '·', Role::Faint),
            Part::Pin => ('⊥', '△', Role::Pin),
            Part::Crystal => ('◆', '◇', paint.unwrap_or(Role::Crystal)),
            Part::Solid => (look.map_or('■', |look| solid(look.kind)), '□', paint.unwrap_or(Role::Solid)),
        };
        row[column + 1] = Span::new(if figure.holds(figure.hollow, layer, part) { hollow } else { filled }, role);
        if let Role::Paint(colour) = role {
            row[column + 2] = Span::new(colour.letter(), role);
        }
        if figure.holds(figure.marked, layer, part) {
            // Marked neighbours share one pair of brackets.
            row[column] = if row[column].text == "]" { Span::spaces(1) } else { Span::new('[', Role::Mark) };
            row[column + pitch(&figure.shape)] = Span::new(']', Role::Mark);
        }
    }
    row
}
