//! A shape in text: its layers side by side, each a ring seen from above.

use super::{Figure, Markup, Role, Span};
use crate::shape::{Kind, Part, Shape, Wide, Word};

/// Shapes under their codes, with their layers from the ground up, in at most `width` columns if one layer fits.
pub(crate) fn shapes(shapes: &[Shape], width: usize) -> Markup {
    Markup::flowed(shapes.iter().map(|shape| under_code(shape, Wide::ZERO, width)), width)
}

/// Shapes without their codes or the layers' numbers.
pub(super) fn thumbnails(shapes: &[Shape], width: usize) -> Markup {
    let small = |shape| Picture { shape, marked: Wide::ZERO, numbered: false }.draw(width);
    Markup::flowed(shapes.iter().map(small), width)
}

/// A figure's caption, its code, and its layers.
pub(super) fn exhibit(Figure { caption, shape, marked, .. }: &Figure, width: usize) -> Markup {
    let mut drawn = Markup::paragraph(caption, Role::Plain, width);
    drawn.append(under_code(shape, *marked, width));
    drawn
}

fn under_code(shape: &Shape, marked: Wide, width: usize) -> Markup {
    let mut drawn = Markup::paragraph(shape.to_string(), Role::Strong, width);
    drawn.append(Picture { shape, marked, numbered: true }.draw(width));
    drawn
}

fn glyph(kind: Kind) -> char {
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

pub(super) fn symbol(shape: &Shape, layer: usize, part: usize) -> (char, Role) {
    let (held, look) = shape.cell(layer, part);
    let paint = look.map(|look| Role::Paint(look.colour));
    match held {
        Part::Gap => ('·', Role::Faint),
        Part::Pin => ('⊥', Role::Pin),
        Part::Crystal => ('◆', paint.unwrap_or(Role::Crystal)),
        Part::Solid => (look.map_or('■', |look| glyph(look.kind)), paint.unwrap_or(Role::Solid)),
    }
}

/// Writes a cell into `seat`, which takes in the spaces on both sides of it. Cells come from left to right.
pub(super) fn put(seat: &mut [(char, Role)], (glyph, role): (char, Role), is_marked: bool) {
    seat[1] = (glyph, role);
    if let Role::Paint(colour) = role {
        seat[2] = (colour.letter(), role);
    }
    if is_marked {
        // Marked neighbours share one pair of brackets.
        seat[0] = if seat[0].0 == ']' { (' ', Role::Plain) } else { ('[', Role::Mark) };
        seat[seat.len() - 1] = (']', Role::Mark);
    }
}

struct Picture<'a> {
    shape: &'a Shape,
    marked: Wide,
    numbered: bool,
}

impl Picture<'_> {
    fn parts(&self) -> usize {
        self.shape.board().parts()
    }

    /// From five parts on, the middle rows bulge, which makes the two columns a ring.
    fn bulge(&self) -> usize {
        usize::from(self.parts() > 4)
    }

    fn layer_width(&self) -> usize {
        1 + self.parts().min(2) * pitch(self.shape) + 2 * self.bulge()
    }

    /// The parts in one row of a layer, each after the column of its opening bracket. East is on the right.
    fn seats(&self, row: usize) -> Vec<(usize, usize)> {
        let (east, west) = (row, self.parts() - 1 - row);
        let free = self.layer_width() - 1 - pitch(self.shape);
        let inset = if row == 0 || west == east + 1 { self.bulge() } else { 0 };
        if east == west { vec![(free / 2, west)] } else { vec![(inset, west), (free - inset, east)] }
    }

    fn draw(&self, width: usize) -> Markup {
        let marked_height = (self.marked.bit_len() as usize).div_ceil(self.parts());
        let height = self.shape.height().max(marked_height).clamp(1, self.shape.board().layers());
        let bands = height.div_ceil((width.saturating_add(1) / (self.layer_width() + 1)).max(1));
        let layers: Vec<_> = (0..height).collect();
        let mut picture = Markup::default();
        for band in layers.chunks(height.div_ceil(bands)) {
            for row in 0..self.parts().div_ceil(2) {
                let rows: Vec<_> = band.iter().map(|&layer| self.row(layer, row)).collect();
                picture.push(rows.join(&Span::new("│", Role::Faint)));
            }
            if (self.numbered && height > 1) || bands > 1 {
                let number = |layer: &usize| format!("{:^1$} ", layer + 1, self.layer_width());
                picture.push([Span::new(band.iter().map(number).collect::<String>(), Role::Faint)]);
            }
        }
        picture
    }

    fn row(&self, layer: usize, row: usize) -> Vec<Span> {
        let mut columns = vec![(' ', Role::Plain); self.layer_width()];
        for (column, part) in self.seats(row) {
            let is_marked = (self.marked & Wide::bit((layer * self.parts() + part) as u32)).any();
            put(&mut columns[column..=column + pitch(self.shape)], symbol(self.shape, layer, part), is_marked);
        }
        columns.into_iter().map(|(letter, role)| Span::new(letter, role)).collect()
    }
}
