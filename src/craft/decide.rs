//! Decides whether a form is craftable. docs/internals/craftability.md gives the argument.

use super::build::{Builder, Grain};
use super::column::{self, Flaw};
use super::sector::Sector;
use super::source::{self, Derivation, Outcome, SourceSearch, Stage};
use super::{Truth, peel, pushes, table, tangle};
use crate::budget::Deadline;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Word};
use std::time::Duration;

/// How many sources that are neither built nor ruled out end a search.
const SOURCES_TRIED: usize = 16;

/// The cells above which the exact rules of a push take the solver long.
const LARGE_BOARD: usize = 64;

/// Where the search is sure to settle the question, it gets this long whatever the budget.
const LEAST_TIME: Duration = Duration::from_secs(10);

/// What settles the question, or leaves it open.
pub(super) enum Finding<W> {
    /// These parts have no support.
    Falls(W),
    /// The crystal at this place cannot be in its column.
    Column(u32, Flaw),
    /// The form is not joined, and no push gives it, whatever pieces came last.
    NoLastStep,
    /// These columns of a form never stood apart. If the form is not the target, all joined sources have such columns.
    Tangle(Form<W>, Sector),
    /// Joins, stacked pieces and any pushes make the form.
    Made(Derivation<W>),
    /// The form could come from halves that stand, but none of those could be built.
    HalvesNotBuilt,
    OutOfTime,
}

impl<W> Finding<W> {
    pub(super) fn answer(&self) -> Truth {
        match self {
            Self::Falls(_) | Self::Column(..) | Self::NoLastStep | Self::Tangle(..) => Truth::False,
            Self::Made(_) => Truth::True,
            Self::HalvesNotBuilt | Self::OutOfTime => Truth::Unknown,
        }
    }
}

/// Whether every half that stands and has sound columns is proven to be craftable.
fn halves_are_known<W>(grid: &Grid<W>) -> bool {
    matches!((grid.layers, grid.parts), (_, 1 | 2 | 4) | (..=2, _) | (..=4, 3))
}

/// Whether every such half is proven to be either built or ruled out.
fn halves_are_decided<W>(grid: &Grid<W>) -> bool {
    halves_are_known(grid) || matches!((grid.layers, grid.parts), (..=5, 3) | (..=4, 5 | 6))
}

/// The answer alone, as fast as it can be had.
#[inline]
pub(crate) fn answer<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Truth {
    if table::covers(grid.board) {
        return if table::answer(grid.layers, form.map(W::low)) { Truth::True } else { Truth::False };
    }
    decide(grid, form, deadline).answer()
}

/// As `answer`, but it never takes more time than it is given.
pub(super) fn answer_in_time<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Truth {
    if table::covers(grid.board) {
        return answer(grid, form, deadline);
    }
    search_for_at_least(Duration::ZERO, grid, form, deadline).answer()
}

/// Adds to `construction` the steps that make `form`.
pub(crate) fn build<W: Word>(
    construction: &mut Construction<W>,
    form: Form<W>,
    grain: Grain,
    deadline: &Deadline,
) -> Option<Item<W>> {
    let Finding::Made(derivation) = decide(construction.grid, form, deadline) else { return None };
    Builder::new(construction, grain, deadline).build(form, &derivation)
}

pub(super) fn decide<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    if !table::covers(grid.board) {
        return decide_by_search(grid, form, deadline);
    }
    without_search(grid, form).unwrap_or_else(|| match pushes_from_table(grid, form) {
        None => Finding::NoLastStep,
        Some(stages) => Finding::Made(Derivation::through(stages, form)),
    })
}

pub(super) fn decide_by_search<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    search_for_at_least(LEAST_TIME, grid, form, deadline)
}

fn search_for_at_least<W: Word>(time: Duration, grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    if let Some(finding) = without_search(grid, form) {
        return finding;
    }
    let (is_joinable, as_it_is) = (is_joinable(grid, form), Derivation::through(Vec::new(), form));
    let builds_at_once = || Builder::new(&mut Construction::new(grid), Grain::Coarse, deadline).builds_at_once(form);
    if is_joinable && (halves_are_known(grid) || builds_at_once()) {
        return Finding::Made(as_it_is);
    }
    if !is_joinable && pushes::rule_out_claw(grid, form) {
        return Finding::NoLastStep;
    }
    let deadline = &if halves_are_decided(grid) { deadline.at_least(time) } else { deadline.clone() };
    if deadline.has_passed() {
        return Finding::OutOfTime;
    }
    if !halves_are_known(grid) {
        if let Some(span) = tangle::impossible(grid, form, deadline) {
            return Finding::Tangle(form, span);
        }
        if let Some(found) = by_still_pushes(grid, form, &deadline.share(4)) {
            return Finding::Made(found);
        }
        if is_joinable && can_build(grid, form, &as_it_is, deadline) {
            return Finding::Made(as_it_is);
        }
    }
    if !is_joinable && !source::may_be_pushed(grid, form, deadline) {
        return Finding::NoLastStep;
    }
    by_sources(grid, form, is_joinable, deadline)
}

fn can_build<W: Word>(grid: &Grid<W>, form: Form<W>, derivation: &Derivation<W>, deadline: &Deadline) -> bool {
    Builder::new(&mut Construction::new(grid), Grain::Coarse, deadline).build(form, derivation).is_some()
}

/// A short cut to the source of a claw, where the exact rules are slow.
fn by_still_pushes<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Option<Derivation<W>> {
    if grid.board.cells() <= LARGE_BOARD || pushes::rule_out_claw(grid, form) {
        return None;
    }
    let mut sources = SourceSearch::for_still_pushes(grid, form, deadline).varied().take(SOURCES_TRIED);
    sources.find(|found| tangle::tangles(grid, found.base).is_empty() && can_build(grid, form, found, deadline))
}

/// Goes through the joined shapes that `form` can have come from, until one is built or all are ruled out.
fn by_sources<W: Word>(grid: &Grid<W>, form: Form<W>, is_joinable: bool, deadline: &Deadline) -> Finding<W> {
    let mut finding = Finding::NoLastStep;
    let joins = is_joinable.then(|| SourceSearch::for_joins(grid, form, deadline));
    for mut search in joins.into_iter().chain([SourceSearch::for_pushes(grid, form, deadline)]) {
        let mut unbuilt = 0;
        while unbuilt < SOURCES_TRIED {
            let found = match search.next_source() {
                Outcome::Found(found) => found,
                Outcome::Exhausted => break,
                Outcome::OutOfTime => return Finding::OutOfTime,
            };
            if halves_are_known(grid) {
                return Finding::Made(Derivation::through(found.stages, form));
            } else if let Some(span) = tangle::impossible(grid, found.base, deadline) {
                search.exclude(found.base, grid.sector_cells(span));
                if matches!(finding, Finding::NoLastStep) {
                    finding = Finding::Tangle(found.base, span);
                }
            } else if can_build(grid, form, &found, deadline) {
                return Finding::Made(found);
            } else {
                search.exclude(found.base, grid.at_or_below(found.base.crystals()));
                (finding, unbuilt) = (Finding::HalvesNotBuilt, unbuilt + 1);
            }
        }
    }
    if matches!(finding, Finding::HalvesNotBuilt) && deadline.has_passed() { Finding::OutOfTime } else { finding }
}

/// What needs no search on any board.
fn without_search<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Finding<W>> {
    let loose = form.filled() & !grid.supported(form);
    if loose.any() {
        return Some(Finding::Falls(loose));
    }
    if let Some((place, flaw)) = column::flaw(grid, form) {
        return Some(Finding::Column(place, flaw));
    }
    // Sound columns without gaps can be made one by one, and joined.
    let has_no_gap = |cells: W| (grid.down(cells) & !cells).none();
    let may_have_none = (grid.at_or_below(form.crystals()) & !form.filled()).none();
    (has_no_gap(form.filled()) || may_have_none && has_no_gap(peel::core(grid, form).filled()))
        .then(|| Finding::Made(Derivation::through(Vec::new(), form)))
}

fn is_joinable<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    grid.cuts().any(|east| peel::joinable(grid, form, grid.sector_cells(east)).is_some())
}

/// The pushes that lead from a joined shape to `form`, if it is craftable.
fn pushes_from_table<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Vec<Stage<W>>> {
    let is_craftable = |form: &Form<W>| table::answer(grid.layers, form.map(W::low));
    if !is_craftable(&form) {
        return None;
    }
    if is_joinable(grid, form) {
        return Some(Vec::new());
    }
    let less_a_piece =
        |&form: &Form<W>| peel::top_pieces(grid, form).map(|piece| form.without(piece)).find(is_craftable);
    let result = std::iter::successors(Some(form), less_a_piece).last()?;
    let source = table::claw_source(grid.layers, result.map(W::low))?.map(W::from_low);
    let mut stages = pushes_from_table(grid, source)?;
    stages.push(Stage { source, result });
    Some(stages)
}
