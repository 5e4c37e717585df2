//! Words with pictures, as data that the terminal and SVG both draw.

use super::layers::exhibit;
use super::listing::call;
use super::side::{key, strip};
use super::{Markup, Role, Span};
use crate::shape::{Shape, Wide, Word};
use serde::{Deserialize, Serialize};

/// A story, a trace, a reason or a list of shapes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    pub heading: Vec<Span>,
    pub sections: Vec<Section>,
    pub view: View,
}

/// How a sheet's figures are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum View {
    /// From the side, with arrows between them, and under a key.
    Story,
    Side,
    /// Numbered, as the moments of a step.
    Frames,
    Exhibits,
    /// From above only, as the game shows a shape.
    Plates,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Section {
    /// Its number, if it has one.
    pub label: String,
    pub text: String,
    pub figures: Vec<Figure>,
}

/// A shape with a caption, and with some of its cells picked out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Figure {
    /// How it follows from the figure before: the word on an arrow, or `+`, or nothing.
    /// Only a story has links, and a story is told again, not stored.
    #[serde(skip)]
    pub link: &'static str,
    pub caption: String,
    pub shape: Shape,
    /// The cells that the text speaks of.
    pub marked: Wide,
    /// The parts that are drawn in outline.
    pub hollow: Wide,
    /// The half that a cut is about to keep, if any.
    pub cut: Wide,
    /// The part at which the ring is opened, for a view from the side.
    pub first_part: usize,
    /// The layers to draw from the side, which may be more than the shape has.
    pub layers: usize,
}

impl Figure {
    pub(super) fn new(caption: impl Into<String>, shape: &Shape) -> Self {
        Self::marking(caption, shape, Wide::ZERO)
    }

    pub(super) fn marking(caption: impl Into<String>, shape: &Shape, marked: Wide) -> Self {
        let marked_layers = (marked.bit_len() as usize).div_ceil(shape.board().parts());
        let layers = shape.height().max(marked_layers).clamp(1, shape.board().layers());
        let (hollow, cut) = (Wide::ZERO, Wide::ZERO);
        Self { link: "", caption: caption.into(), shape: shape.clone(), marked, hollow, cut, first_part: 0, layers }
    }

    /// The parts of the unrolled ring, from left to right.
    pub(super) fn parts(&self) -> impl Iterator<Item = usize> {
        let parts = self.shape.board().parts();
        (0..parts).map(move |column| (self.first_part + column) % parts)
    }

    pub(super) fn holds(&self, cells: Wide, layer: usize, part: usize) -> bool {
        (cells & Wide::bit((layer * self.shape.board().parts() + part) as u32)).any()
    }

    /// Whether the cut runs to the left of this column of the unrolled ring. The column past the last is the first.
    pub(super) fn is_cut_before(&self, column: usize) -> bool {
        let parts = self.shape.board().parts();
        let is_kept = |column| self.holds(self.cut, 0, (self.first_part + column) % parts);
        is_kept(column) != is_kept(column + parts - 1)
    }
}

impl Section {
    pub(super) fn new(text: impl Into<String>, figures: Vec<Figure>) -> Self {
        Self { label: String::new(), text: text.into(), figures }
    }
}

impl Sheet {
    pub(super) fn new(view: View, sections: Vec<Section>) -> Self {
        Self { heading: Vec::new(), sections, view }
    }

    /// Shapes with their codes.
    pub(crate) fn of_shapes(view: View, shapes: &[Shape]) -> Self {
        let figures = shapes.iter().map(|shape| Figure::new(shape.to_string(), shape)).collect();
        Self::new(view, vec![Section::new("", figures)])
    }

    /// The sheet as text, in at most `width` columns if one figure fits.
    pub(crate) fn markup(&self, width: usize) -> Markup {
        let mut drawn = if self.heading.is_empty() { Markup::default() } else { Markup::wrapped(&self.heading, width) };
        let margin = self.sections.iter().map(|section| section.label.len()).max().unwrap_or(0) + 2;
        for (index, Section { label, text, figures }) in self.sections.iter().enumerate() {
            drawn.append_apart(match self.view {
                View::Story => {
                    let inner = width.saturating_sub(margin);
                    let mut scene = Markup::paragraph(text, Role::Plain, inner);
                    scene.append_apart(strip(figures, inner));
                    if index == 0 {
                        scene.append_apart(key(inner));
                    }
                    scene.labelled(Span::new(format!("{label:margin$}"), Role::Strong))
                }
                View::Side => strip(figures, width),
                View::Frames => frames(label, text, figures, width),
                View::Exhibits | View::Plates => {
                    let inner = width.saturating_sub(2);
                    Markup::flowed(figures.iter().map(|shown| exhibit(shown, inner)), inner).labelled(Span::spaces(2))
                }
            });
        }
        drawn
    }
}

fn frames(label: &str, statement: &str, frames: &[Figure], width: usize) -> Markup {
    let label = (!label.is_empty()).then(|| Span::new(format!("{label}: "), Role::Strong));
    let mut drawn = Markup::wrapped(&Vec::from_iter(label.into_iter().chain(call(statement))), width);
    let digits = frames.len().to_string().len();
    for (frame, number) in frames.iter().zip(1..) {
        let label = Span::new(format!("{number:digits$}  "), Role::Faint);
        drawn.append_apart(exhibit(frame, width.saturating_sub(digits + 2)).labelled(label));
    }
    drawn
}
