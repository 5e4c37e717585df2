//! Reasons in pictures.

use super::Figure;
use crate::craft::{Origin, Reason};
use crate::shape::{Shape, Wide, Word, with_grid};

/// The shapes that a reason speaks of, with the cells that it points at.
pub(super) fn exhibits(reason: &Reason) -> Vec<Figure> {
    let show = |caption: &str, shape: &Shape, marked| Figure::marking(caption, shape, marked);
    match reason {
        Reason::Falls(shape, loose) => vec![show("parts without support", shape, *loose)],
        Reason::Column(shape, place, _) => {
            let column = with_grid!(shape.board(), grid => grid.at_or_below(Word::bit(*place)).to_wide());
            vec![show("the column at fault", shape, column)]
        }
        Reason::NoLastStep(shape, leaning, _) => vec![show("parts that lean on the other half", shape, *leaning)],
        Reason::Tangle { shape, first, width, .. } => {
            let tangled =
                with_grid!(shape.board(), grid => grid.turned(grid.columns((1 << width) - 1), *first).to_wide());
            vec![show("the columns that lean on each other", shape, tangled & shape.form::<Wide>().filled())]
        }
        Reason::Unsupplied(shape, cells, _) | Reason::Locked(shape, cells, ..) => vec![show("at fault", shape, *cells)],
        Reason::Made { shape, base, origin } => {
            let mut shown = match origin {
                Origin::Columns if base.is_empty() || base == shape => {
                    return vec![show("the shape", shape, Wide::ZERO)];
                }
                Origin::Columns => vec![],
                Origin::Halves(a, b) => vec![show("one half", a, Wide::ZERO), show("the other half", b, Wide::ZERO)],
                Origin::Push(source, cells) if cells.none() => vec![show("the source", source, *cells)],
                Origin::Push(source, cells) => vec![show("the source, with the crystals that shatter", source, *cells)],
            };
            let pieces = shape.form::<Wide>().filled() & !base.form::<Wide>().filled();
            shown.extend(pieces.any().then(|| show("the pieces that lift off", shape, pieces)));
            shown
        }
        Reason::InColour(_, reason) | Reason::ForColours(reason) | Reason::About(_, reason) => exhibits(reason),
        Reason::StandIn(_, reason) | Reason::EvenPinned(_, reason) | Reason::NoPinning(reason) => exhibits(reason),
        Reason::Unlock(_, reason) => exhibits(reason),
        _ => vec![],
    }
}
