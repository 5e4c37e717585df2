//! Words with pictures, as data that the terminal and SVG both draw.

use super::Span;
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
    /// The section's number, if it has one.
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
}
