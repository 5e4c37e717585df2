//! Tangles: neighbouring columns that lean on each other, so that no cut can pass between them.
//!
//! In `--c:--S:-SS:-S-:-cc`, the crystal in layer 5 of the last column leans on the middle one, which leans back in
//! layer 3. Such columns came together in another state, or not at all.

use super::peel;
use super::round::Round;
use super::sector::Sector;
use super::source::{self, Pattern, View};
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Part, Word};
use rustc_hash::FxHashMap;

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

/// Columns that never stood apart, and a pattern for them that no craftable shape matches.
pub(super) type Impossible<W> = (Sector, Pattern<W>);

/// Rules out tangles, and makes no try twice with the same effort.
#[derive(Default)]
pub(super) struct Prover<W> {
    proven: Vec<Impossible<W>>,
    /// For some columns, a level and a margin, the round in which the try ran out. `None` if it failed for good.
    failed: FxHashMap<(Form<W>, Sector, [u32; 2]), Option<Round>>,
}

impl<W: Word> Prover<W> {
    pub(super) fn impossible(
        &mut self,
        grid: &Grid<W>,
        form: Form<W>,
        round: Round,
        deadline: &Deadline,
    ) -> Option<Impossible<W>> {
        self.among(grid, form, &tangles(grid, form), round, deadline)
    }

    fn among(
        &mut self,
        grid: &Grid<W>,
        form: Form<W>,
        spans: &[Sector],
        round: Round,
        deadline: &Deadline,
    ) -> Option<Impossible<W>> {
        let phase = round.phase(deadline);
        // A level is shared out between the margin and more foresight, in each way.
        let settings = round.levels().flat_map(|level| (0..=level).map(move |margin| [level, margin]));
        let mut tries = settings.flat_map(|setting| spans.iter().map(move |&span| (span, setting)));
        tries.find_map(|(span, setting @ [level, margin])| {
            let key = (form.only(grid.sector_cells(span)), span, setting);
            let matches =
                |known: &&Impossible<W>| spans.contains(&known.0) && known.1.includes(Pattern::of(form, grid.all));
            let known = self.proven.iter().find(matches).copied();
            let has_failed = self.failed.get(&key).is_some_and(|last| last.is_none_or(|last| last >= round));
            if known.is_some() || has_failed || phase.has_passed() {
                return known;
            }
            let (view, limit) = (View::full(grid, span, margin), round.one_try(deadline));
            // A parted state does not count if one of its own tangles is impossible.
            let mut refute = |parted| {
                let (mut inner, sight) = (tangles(grid, parted), grid.sector_row(view.sight(grid)));
                inner.retain(|&inner| grid.sector_row(inner) & !sight == 0);
                Some(self.among(grid, parted, &inner, Round::before_level(level)?, &limit)?.1)
            };
            let proof = source::enclose(grid, form, view, 1 + level - margin, &mut refute, &limit);
            match proof {
                Some(pattern) => self.proven.push((span, pattern)),
                None => _ = self.failed.insert(key, limit.has_passed().then_some(round)),
            }
            Some((span, proof?))
        })
    }
}
