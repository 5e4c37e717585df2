//! Gathers the shapes and cells that show a finding to be right.

use super::build::{Builder, Grain};
use super::decide::{answer, decide_with};
use super::finding::Finding;
use super::{NoPush, Origin, Reason, Truth, Verdict, peel, pushes};
use crate::budget::{AT_ONCE, Deadline};
use crate::recipe::Construction;
use crate::shape::{Form, Grid, Shape, Word};

/// The answer with its reason.
pub(crate) fn explain<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Verdict {
    let shape = |form| Shape::bare(grid.board, form);
    let made = |base, origin| Reason::Made { shape: shape(form), base: shape(base), origin };
    let mut construction = Construction::new(grid);
    let mut builder = Builder::new(&mut construction, Grain::Coarse, deadline);
    Verdict::from(match decide_with(&mut builder, form, deadline) {
        Finding::Falls(loose) => Reason::Falls(shape(form), loose.to_wide()),
        Finding::Column(place, flaw) => Reason::Column(shape(form), place, flaw),
        Finding::NoLastStep => Reason::NoLastStep(shape(form), leaning(grid, form).to_wide(), no_push(grid, form)),
        Finding::OutOfTime => Reason::NotBuiltInTime,
        Finding::Tangle(tangled, span) => {
            Reason::Tangle { shape: shape(tangled), first: span.start, width: span.len, is_source: tangled != form }
        }
        Finding::Made(_) if form == grid.start() => Reason::Start,
        Finding::Made(_) if form.is_empty() => Reason::Empty,
        Finding::Made(derivation) => match derivation.stages.last() {
            Some(last) => {
                let shattered = grid.fused(last.source.crystals(), grid.top);
                made(last.result, Origin::Push(shape(last.source), shattered.to_wide()))
            }
            None => match halves(&builder, derivation.base) {
                Some([east, west]) => made(east.with(west), Origin::Halves(shape(east), shape(west))),
                None => {
                    let core = Some(peel::core(grid, derivation.base)).filter(|&core| is_known(&builder, core));
                    made(core.unwrap_or(derivation.base), Origin::Columns)
                }
            },
        },
    })
}

/// The fewest parts that any cut leaves without support.
fn leaning<W: Word>(grid: &Grid<W>, form: Form<W>) -> W {
    let core = peel::core(grid, form);
    let dropped = grid.cuts().map(|east| core.filled() & !peel::held_apart(grid, core, grid.sector_cells(east)));
    dropped.filter(|cells| cells.any()).min_by_key(|cells| cells.count()).unwrap_or(core.crystals())
}

fn no_push<W: Word>(grid: &Grid<W>, form: Form<W>) -> NoPush {
    match pushes::most_pushes(grid, form) {
        0 => NoPush::LowestLayers,
        _ if pushes::is_shielded(grid, form) => NoPush::Shielded,
        _ => NoPush::Searched,
    }
}

/// The two craftable halves under the fewest stacked pieces, unless the form fits in one half.
fn halves<W: Word>(builder: &Builder<W>, form: Form<W>) -> Option<[Form<W>; 2]> {
    let grid = builder.grid;
    let is_wide = grid.span(grid.footprint(form)).len > grid.widest_half();
    let sides = grid.cuts().filter(|_| is_wide).map(|east| grid.sector_cells(east));
    let split = |side| peel::joinable(grid, form, side).map(|core| [core.only(side), core.without(side)]);
    let mut joins: Vec<_> = sides.filter_map(split).filter(|[a, b]| !a.is_empty() && !b.is_empty()).collect();
    joins.sort_by_cached_key(|[a, b]| (!a.with(*b).filled()).count());
    // Off the boards whose halves are all known, the half that was built may be another one.
    joins.into_iter().find(|halves| halves.iter().all(|&half| is_known(builder, half)))
}

/// Whether a part of the shape is craftable, as far as that shows without another search.
fn is_known<W: Word>(builder: &Builder<W>, form: Form<W>) -> bool {
    builder.has_made(form) || answer(builder.grid, form, &AT_ONCE) == Truth::True
}
