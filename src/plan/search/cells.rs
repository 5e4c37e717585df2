//! Taking a shape in colour apart, and putting one together, with no regard for the physics.

use crate::search::{ColouredForm, Planes};
use crate::shape::{Colour, Form, Grid, Part, Word};

impl<W: Word> ColouredForm<W> {
    /// Moves every plane in the same way.
    #[inline]
    pub(super) fn moved(&self, change: impl Fn(W) -> W) -> Self {
        Self { form: self.form.map(&change), looks: self.looks.map(&change) }
    }

    #[inline]
    pub(super) fn only(&self, cells: W) -> Self {
        self.moved(|plane| plane & cells)
    }

    #[inline]
    pub(super) fn turned(&self, grid: &Grid<W>, places: u32) -> Self {
        let staying = grid.columns(grid.full_row >> places);
        self.moved(|plane| (plane & staying) << places | (plane & !staying) >> (grid.parts - places))
    }

    /// This shape, but `other` in `cells`.
    #[inline]
    pub(super) fn patched(&self, other: &Self, cells: W) -> Self {
        Self {
            form: self.form.without(cells).with(other.form.only(cells)),
            looks: self.looks.overlaid(other.looks, cells),
        }
    }

    /// The whole board, filled with the part at `place`.
    pub(super) fn spread(&self, grid: &Grid<W>, place: u32) -> Self {
        self.moved(|plane| if (plane & W::bit(place)).any() { grid.all } else { W::ZERO })
    }

    pub(super) fn with_pins(&self, cells: W) -> Self {
        self.patched(&Self::blank(Form::of(Part::Pin, cells)), cells)
    }

    pub(super) fn settled(&self, grid: &Grid<W>) -> Self {
        let mut looks = self.looks;
        let form = grid.settle_watched(self.form, &mut |event| looks.follow(grid, event, &Planes::BLANK));
        Self { form, looks: looks.only(form.firm) }
    }

    /// The colours in `cells`, each with those of the cells that have it.
    pub(super) fn colours(&self, cells: W) -> impl Iterator<Item = (Colour, W)> {
        Colour::paints().map(move |colour| (colour, self.in_colour(colour) & cells)).filter(|(_, cells)| cells.any())
    }
}
