//! Sets of shapes that a cell at a time describes.

use super::rules::Symbolic;
use crate::shape::{Form, Grid, Part, Word};
use batsat::Lit;

/// For each of `Part::ALL`, the cells that never hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern<W>([W; 4]);

impl<W: Word> Pattern<W> {
    pub(super) const ANYTHING: Self = Self([W::ZERO; 4]);

    /// The shapes that are like `form` in these `cells`.
    pub(crate) fn of(form: Form<W>, cells: W) -> Self {
        Self([!form.filled(), form.solids(), form.pins(), form.crystals()].map(|own| cells & !own))
    }

    /// The narrowest pattern that holds both.
    pub(super) fn widened(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| self.0[part] & other.0[part]))
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.widened(other) == self
    }

    pub(super) fn lowered(self, grid: &Grid<W>) -> Self {
        Self(self.0.map(|cells| grid.down(cells)))
    }

    /// The cells in which it always has a crystal.
    pub(super) fn crystals(self) -> W {
        self.0[Part::Gap as usize] & self.0[Part::Solid as usize] & self.0[Part::Pin as usize]
    }

    /// Each part that it bars from a place.
    pub(super) fn bars(self) -> impl Iterator<Item = (Part, u32)> {
        Part::ALL.into_iter().zip(self.0).flat_map(|(part, cells)| cells.places().map(move |place| (part, place)))
    }

    pub(super) fn barring(mut self, (part, place): (Part, u32)) -> Self {
        self.0[part as usize] |= W::bit(place);
        self
    }

    /// A literal for each of its bars. They all hold if and only if `shape` matches.
    pub(super) fn matched_by(self, shape: &Symbolic) -> Vec<Lit> {
        self.bars().map(|(part, place)| !shape[place as usize].is(part)).collect()
    }
}
