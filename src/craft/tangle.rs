//! Tangles: neighbouring columns that lean on each other, so that no cut can pass between them.
//!
//! In `--c:--S:-SS:-S-:-cc`, the crystal in layer 5 of the last column leans on the middle one, which leans back in
//! layer 3. Such columns came together in another state, or not at all.

use super::sector::Sector;
use super::{peel, source};
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Part, Word};

/// The tangles of a form that fit in a half, narrowest first. Any sector could be tried, but only these are worth it.
pub(super) fn tangles<W: Word>(grid: &Grid<W>, form: Form<W>) -> Vec<Sector> {
    let mut open: Vec<_> = (0..grid.parts).map(|start| Sector { start, len: grid.widest_half() }).collect();
    let (mut seen, mut found) = (open.clone(), Vec::new());
    while let Some(span) = open.pop() {
        if span.len < 2 || (form.crystals() & grid.sector_cells(span)).none() {
            continue;
        }
        let Some(len) = (1..span.len).find(|&len| comes_apart(grid, form, span, len)) else {
            found.push(span);
            continue;
        };
        for side in [Sector { len, ..span }, Sector { start: (span.start + len) % grid.parts, len: span.len - len }] {
            if !seen.contains(&side) {
                seen.push(side);
                open.push(side);
            }
        }
    }
    found.sort_by_cached_key(|span| span.len * grid.parts + span.start);
    found
}

/// Whether the first `len` columns of `span` and the rest stand apart, less some pieces, with walls where they fit.
fn comes_apart<W: Word>(grid: &Grid<W>, form: Form<W>, span: Sector, len: u32) -> bool {
    let (line, inside) = (span.start + len + grid.parts, grid.sector_cells(span));
    let walled = form.only(inside).with(Form::of(Part::Solid, grid.all & !inside));
    let halves = [grid.parts / 2, grid.widest_half()].map(|len| grid.sector_cells(Sector { start: line - len, len }));
    halves[..1 + grid.parts as usize % 2].iter().any(|&side| peel::joinable(grid, walled, side).is_some())
}

/// Columns of `form` that provably never stood apart, so that no craftable shape has them.
pub(super) fn impossible<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Option<Sector> {
    let tangles = tangles(grid, form);
    let mut quick = tangles.iter().take_while(|_| !deadline.has_passed());
    quick.find(|&&span| source::were_never_parted(grid, form, span, deadline)).copied().or_else(|| {
        let (mut halves, share) =
            (tangles.into_iter().filter(|span| span.len == grid.widest_half()), deadline.share(3));
        halves.find(|&span| source::have_no_history(grid, form, span, &share))
    })
}
