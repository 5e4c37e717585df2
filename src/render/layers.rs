//! A shape in text: its layers side by side, each a ring seen from above.

use super::glyphs::{pitch, row};
use super::{Figure, Markup, Role, Span};
use crate::shape::Shape;

/// Shapes under their codes, with their layers from the ground up, in at most `width` columns if one layer fits.
pub(crate) fn shapes(shapes: &[Shape], width: usize) -> Markup {
    Markup::flowed(shapes.iter().map(|shape| under_code(&Figure::new("", shape), width)), width)
}

/// Shapes without their codes or the layers' numbers.
pub(super) fn thumbnails(shapes: &[Shape], width: usize) -> Markup {
    Markup::flowed(shapes.iter().map(|shape| rings(&Figure::new("", shape), false, width)), width)
}

pub(super) fn under_code(figure: &Figure, width: usize) -> Markup {
    let mut drawn = Markup::paragraph(figure.shape.to_string(), Role::Strong, width);
    drawn.append(rings(figure, true, width));
    drawn
}

/// Layers that do not fit `width` go on in further bands, and are then numbered in any case.
fn rings(figure: &Figure, is_numbered: bool, width: usize) -> Markup {
    let (parts, pitch, height) = (figure.shape.board().parts(), pitch(&figure.shape), figure.layers);
    // From five parts on, the middle rows bulge, which makes the two columns a ring.
    let bulge = usize::from(parts > 4);
    let ring_width = 1 + parts.min(2) * pitch + 2 * bulge;
    let bands = height.div_ceil((width.saturating_add(1) / (ring_width + 1)).max(1));
    let mut picture = Markup::default();
    for band in Vec::from_iter(0..height).chunks(height.div_ceil(bands)) {
        for east in 0..parts.div_ceil(2) {
            let (west, free) = (parts - 1 - east, ring_width - 1 - pitch);
            let inset = if east == 0 || west == east + 1 { bulge } else { 0 };
            let cells = if east == west { vec![(free / 2, west)] } else { vec![(inset, west), (free - inset, east)] };
            let rows = Vec::from_iter(band.iter().map(|&layer| row(figure, layer, &cells, ring_width)));
            picture.push(rows.join(&Span::new("│", Role::Faint)));
        }
        if (is_numbered && height > 1) || bands > 1 {
            let numbers = band.iter().map(|layer| format!("{:^ring_width$} ", layer + 1));
            picture.push([Span::new(numbers.collect::<String>(), Role::Faint)]);
        }
    }
    picture
}
