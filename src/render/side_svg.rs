//! A shape in SVG, from the side: its ring unrolled, with the ground at the bottom.

use super::Figure;
use super::svg::{FAINT, hex};
use crate::shape::{Colour, Look, Part};

/// The side of a cell.
pub(super) const CELL: f64 = 24.0;
/// The room for the numbers of the layers, and for those of the parts.
pub(super) const LEFT: f64 = 16.0;
const BOTTOM: f64 = 16.0;
pub(super) const MARK: &str = "#ffc94d";
pub(super) const CUT: &str = "stroke-width=\"1.6\" stroke-dasharray=\"5 3\"";

/// The figure's lowest `layers`, and their size.
pub(super) fn draw(figure: &Figure, layers: usize) -> (String, (f64, f64)) {
    let parts = figure.shape.board().parts();
    let (width, ground) = (parts as f64 * CELL, layers as f64 * CELL);
    let corner = |layer: usize, column: usize| (LEFT + column as f64 * CELL, ground - (layer + 1) as f64 * CELL);
    let mut drawn = format!(
        "<rect x=\"{LEFT}\" width=\"{width}\" height=\"{ground}\" rx=\"3\" fill=\"#262b38\"/>\n\
         <path d=\"M{LEFT},{}h{width}\" stroke=\"{FAINT}\" stroke-width=\"2\"/>\n\
         <g font-size=\"9\" text-anchor=\"middle\" fill=\"{FAINT}\">",
        ground + 1.0
    );
    let number = |x: f64, y: f64, index: usize| format!("<text x=\"{x}\" y=\"{y}\">{}</text>", index + 1);
    drawn.extend((0..layers).map(|layer| number(LEFT / 2.0 - 1.0, corner(layer, 0).1 + CELL / 2.0 + 3.0, layer)));
    drawn.extend(
        figure.parts().enumerate().map(|(column, part)| number(corner(0, column).0 + CELL / 2.0, ground + 13.0, part)),
    );
    drawn += "</g>\n";
    for layer in 0..layers {
        for (column, place) in figure.parts().enumerate() {
            let (held, look) = figure.shape.cell(layer, place);
            drawn += &part(held, look, figure.holds(figure.hollow, layer, place), corner(layer, column));
            drawn.extend(figure.holds(figure.marked, layer, place).then(|| mark(corner(layer, column))));
        }
    }
    for column in (0..=parts).filter(|&column| figure.is_cut_before(column)) {
        drawn += &format!("<path d=\"M{},-4V{}\" stroke=\"{MARK}\" {CUT}/>\n", corner(0, column).0, ground + 6.0);
    }
    (drawn, (LEFT + width, ground + BOTTOM))
}

/// A part in the cell whose top left corner is given. In game notation it bears its two letters.
pub(super) fn part(part: Part, look: Option<Look>, is_hollow: bool, (x, y): (f64, f64)) -> String {
    let (outline, colour) = match part {
        Part::Gap => return String::new(),
        Part::Solid => ("m2,2h20v20h-20z", hex(look.map_or(Colour::Uncolored, |look| look.colour))),
        Part::Crystal => ("m12,1l11,11l-11,11l-11,-11z", hex(look.map_or(Colour::Cyan, |look| look.colour))),
        Part::Pin => ("m10,1h4v17h5v4h-14v-4h5z", "#c59bf0".into()),
    };
    let opacity = if is_hollow { " fill-opacity=\".1\"" } else { "" };
    let mut drawn = format!(
        "<path d=\"M{x},{y}{outline}\" fill=\"{colour}\"{opacity} stroke=\"{colour}\" stroke-linejoin=\"round\"/>\n"
    );
    if let Some(Look { kind, colour }) = look.filter(|_| part != Part::Pin) {
        let ink = if is_hollow || colour == Colour::Black { "#fff" } else { "#000" };
        let letter = if part == Part::Solid { kind.letter() } else { 'c' };
        drawn += &format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"10\" text-anchor=\"middle\" fill=\"{ink}\">{letter}{}</text>\n",
            x + CELL / 2.0,
            y + CELL / 2.0 + 3.0,
            colour.letter()
        );
    }
    drawn
}

/// The frame round a marked cell.
pub(super) fn mark((x, y): (f64, f64)) -> String {
    format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{CELL}\" height=\"{CELL}\" rx=\"4\" fill=\"none\" stroke=\"#ff5d5d\" stroke-width=\"2\"/>\n"
    )
}
