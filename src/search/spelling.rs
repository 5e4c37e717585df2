//! A shape's solids and pins in their order up each column, without its gaps and crystals.
//!
//! Cutting and falling never change a spelling, which makes it a cheap test of what a shape can become.

use crate::shape::{Form, Grid, Word};

/// The solids and pins of `form`, each slid down its own column as far as it goes.
#[inline]
pub(super) fn spell<W: Word>(grid: &Grid<W>, form: Form<W>) -> Form<W> {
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
pub(super) fn differences<W: Word>(a: Form<W>, b: Form<W>) -> W {
    (a.firm ^ b.firm) | (a.special ^ b.special)
}

/// Whether stacking could turn `base` into `whole`: it holds the foot of each column, and every crystal.
#[inline]
pub(super) fn is_foot<W: Word>(grid: &Grid<W>, base: Form<W>, whole: Form<W>) -> bool {
    (differences(base, whole) & (base.filled() | whole.crystals())).none()
        && whole.only(grid.at_or_below(base.filled())) == base
}

/// The cells of each foot of `whole` but itself and the empty one, or `None` if there are more than `most`.
pub(super) fn feet<W: Word>(grid: &Grid<W>, whole: Form<W>, most: usize) -> Option<Vec<W>> {
    let core = grid.at_or_below(whole.crystals()) & whole.filled();
    let columns = (0..grid.parts).map(|part| whole.filled() & !core & grid.columns(1 << part));
    if columns.clone().fold(1, |count: usize, column| count.saturating_mul(column.count() as usize + 1)) > most {
        return None;
    }
    let mut feet = vec![core];
    for column in columns {
        let shorter = feet.len();
        for foot in column.places().map(|place| grid.at_or_below(W::bit(place)) & column) {
            feet.extend_from_within(..shorter);
            feet.iter_mut().rev().take(shorter).for_each(|cells| *cells |= foot);
        }
    }
    feet.retain(|&cells| cells.any() && cells != whole.filled());
    Some(feet)
}

/// Whether each column of `spelling` starts with that of `letters`.
#[inline]
pub(super) fn starts_with<W: Word>(spelling: Form<W>, letters: Form<W>) -> bool {
    (differences(spelling, letters) & letters.filled()).none()
}

/// The spelling of `pin_push(form)`, from that of `form`.
#[inline]
pub(super) fn spell_pushed<W: Word>(grid: &Grid<W>, form: Form<W>, spelling: Form<W>) -> Form<W> {
    let overflowing = grid.columns(grid.row(form.firm ^ form.special, grid.layers - 1));
    let kept = spelling.without(overflowing & !grid.down(spelling.filled()));
    let pins = Form { firm: W::ZERO, special: form.filled() & grid.ground };
    let lifted = grid.columns(pins.special.low());
    kept.without(lifted).with(kept.only(lifted).map(|plane| grid.up(plane))).with(pins)
}
