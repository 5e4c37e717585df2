//! What a shape shows of the pushes that it has been through, without a search.

use crate::shape::{Form, Grid, Word};

/// The most pushes that can have followed the last join: each adds a pin to the same column.
pub(super) fn most_pushes<W: Word>(grid: &Grid<W>, form: Form<W>) -> usize {
    // On two layers, all that a push leaves stands on its own pin, so the result is joined.
    if grid.layers < 3 || (form.crystals() & grid.ground).any() {
        return 0;
    }
    grid.height(grid.all & !grid.at_or_above(grid.all & !form.pins())) as usize
}

/// Whether the layer of the top crystal has no cell where another crystal could have shattered alone.
/// Then no push has changed anything at or under that layer. On up to three parts it is always so.
pub(super) fn is_shielded<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    let crystals = form.crystals();
    let layer = grid.height(crystals).saturating_sub(1);
    grid.row(crystals | grid.around(crystals), layer) == grid.full_row
}

/// Whether the form cannot owe anything to a push that shattered crystals.
pub(super) fn rule_out_claw<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    most_pushes(grid, form) == 0 || is_shielded(grid, form)
}

/// A push leaves a pin at the base of each of `columns` that has a crystal, or else a second gap under that crystal.
pub(super) fn may_show_a_push<W: Word>(grid: &Grid<W>, form: Form<W>, columns: u32) -> bool {
    let bottom = grid.at_or_below(form.crystals()) & !grid.at_or_above(form.crystals());
    let has_sign = |part: u32| {
        let cells = bottom & grid.columns(1 << part);
        (cells & form.pins()).any() || (cells & !form.filled()).count() > 1
    };
    (grid.row(grid.at_or_below(form.crystals()), 0) & columns).places().all(has_sign)
}
