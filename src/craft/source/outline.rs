//! A quick way to rule out every number of pushes at once.
//!
//! Take a window that rides up with the shape and ends just above its crystals. Apart from stacked pieces and
//! pins at the base, nothing in it changes until a crystal in its highest layer vanishes. Neighbours vanish
//! together, so on a ring of `m` parts that happens at most `m / 2` times, however many pushes there are.

use super::rules::Rules;
use crate::budget::Deadline;
use crate::craft::pushes::most_pushes;
use crate::shape::{Form, Grid, Part, Wide, Word};

/// For a form that is not joined under stacked pieces. If it is false, no pushes give the form.
pub(crate) fn may_be_pushed<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> bool {
    // For so few pushes, the exact rules take no longer than a window.
    if most_pushes(grid, form) <= grid.board.parts() / 2 {
        return true;
    }
    // A higher window rules out more, and takes longer.
    let mut ceilings = [0, 2].map(|margin| (grid.height(form.crystals()) + margin).min(grid.layers)).to_vec();
    ceilings.dedup();
    ceilings.into_iter().all(|ceiling| fits_window(grid, form, ceiling, deadline))
}

/// Whether the layers up to `ceiling` can have come from a joined shape.
fn fits_window<W: Word>(grid: &Grid<W>, form: Form<W>, ceiling: u32, deadline: &Deadline) -> bool {
    let parts = grid.board.parts();
    let mut rules = Rules { is_open_above: true, ..Rules::new(ceiling + 1, grid.parts, deadline) };
    let (yes, top) = (rules.formula.yes, rules.top());
    let below = |place: usize| !(!Wide::ZERO << place as u32);
    // The highest layer ends with any parts but crystals.
    let mut target = rules.known(form.widen().only(below(top.start)));
    let rest = rules.unknown(below(top.end) & !below(top.start));
    for place in top.clone() {
        target[place] = rest[place];
        rules.formula.require(&[rest[place].crystal], &[]);
    }
    let mut base = rules.unstacked(&target);
    for _ in 0..parts / 2 {
        let source = rules.unknown(below(top.end));
        let (mut struck, mut kept) = (vec![!yes; top.end], vec![yes; top.end]);
        for (part, place) in top.clone().enumerate() {
            // The lowest layer comes with the last push, or after it.
            rules.formula.require(&[source[part].filled], &[source[part].is(Part::Pin)]);
            rules.formula.require(&[source[parts + part].filled], &[source[part].filled]);
            struck[place] = rules.formula.fresh();
            if ceiling == grid.layers {
                // A solid or a pin there may go over the top.
                kept[place] = rules.formula.or(source[place].crystal, !struck[place]);
            }
        }
        let shattered = rules.shattered(&source, &struck);
        let unsettled = rules.only(&shattered, &kept);
        rules.require_settling(&unsettled, &base);
        base = rules.unstacked(&source);
        rules.require_standing(&base);
    }
    rules.require_joined(&base, yes, &[]);
    rules.formula.solve(yes) != Some(false)
}
