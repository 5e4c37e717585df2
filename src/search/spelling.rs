//! A shape's solids and pins in their order up each column, without its gaps and crystals.
//!
//! Cutting and falling never change a spelling, which makes it a cheap test of what a shape can become.

use crate::shape::{Form, Grid, Word};

/// The solids and pins of `form`, each slid down its own column as far as it goes.
#[inline]
pub fn spell<W: Word>(grid: &Grid<W>, form: Form<W>) -> Form<W> {
    let mut letters = form.without(form.crystals());
    loop {
        let floating = letters.filled() & grid.at_or_above(grid.all & !letters.filled());
        if floating.none() {
            return letters;
        }
        letters = letters.without(floating).with(letters.only(floating).map(|plane| grid.down(plane)));
    }
}

/// The cells in which two forms hold different parts.
#[inline]
pub fn differences<W: Word>(a: Form<W>, b: Form<W>) -> W {
    (a.firm ^ b.firm) | (a.special ^ b.special)
}

/// Whether stacking could turn `base` into `whole`: it holds the foot of each column, and every crystal.
#[inline]
pub fn is_foot<W: Word>(grid: &Grid<W>, base: Form<W>, whole: Form<W>) -> bool {
    (differences(base, whole) & (base.filled() | whole.crystals())).none()
        && whole.only(grid.at_or_below(base.filled())) == base
}
