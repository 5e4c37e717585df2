//! Decides whether a form is craftable. docs/craftability.md gives the argument.

use super::build::Builder;
use super::column::{self, Flaw};
use super::source::{self, Hunt, Search, Stage};
use super::{Answer, Grain, peel, table};
use crate::budget::Deadline;
use crate::recipe::Plan;
use crate::shape::{Form, Grid, Word};
use std::time::Duration;

/// How many sources of a push are tried, on a board where one may turn out to be hard to build.
const SOURCES_TRIED: usize = 16;

/// Where the search for pushes is sure to settle the question, it gets this long whatever the budget.
const PATIENCE: Duration = Duration::from_secs(10);

/// What settles the question, or leaves it open.
pub enum Finding<W> {
    /// These parts have no support.
    Falls(W),
    /// The crystal at this place cannot be in its column.
    Column(u32, Flaw),
    /// It is not joined, and no push gives it, whatever pieces came last.
    NoLastStep,
    /// Joins and stacked pieces make it.
    Joined,
    /// Pushes and stacked pieces make it from a shape that is `Joined`.
    Pushed(Vec<Stage<W>>),
    /// It could come from halves that stand, but none of those could be built.
    HalvesNotBuilt,
    OutOfTime,
}

impl<W> Finding<W> {
    pub fn answer(&self) -> Answer {
        match self {
            Self::Falls(_) | Self::Column(..) | Self::NoLastStep => Answer::False,
            Self::Joined | Self::Pushed(_) => Answer::True,
            Self::HalvesNotBuilt | Self::OutOfTime => Answer::Unknown,
        }
    }
}

/// Whether every half that stands and has sound columns is proven to be craftable.
fn halves_are_known<W>(grid: &Grid<W>) -> bool {
    matches!((grid.layers, grid.parts), (_, 1 | 2 | 4) | (..=2, _) | (..=4, 3))
}

pub fn decide<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    if !table::covers(grid.board) {
        return decide_by_search(grid, form, deadline);
    }
    at_sight(grid, form).unwrap_or_else(|| match pushes_from_table(grid, form) {
        None => Finding::NoLastStep,
        Some(stages) if stages.is_empty() => Finding::Joined,
        Some(stages) => Finding::Pushed(stages),
    })
}

pub fn decide_by_search<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    if let Some(finding) = at_sight(grid, form) {
        return finding;
    }
    let can_build = |stages: &[Stage<W>]| {
        halves_are_known(grid)
            || Builder::new(&mut Plan::new(grid), Grain::Coarse, deadline).build(form, stages).is_some()
    };
    let mut is_open = is_joinable(grid, form);
    if is_open && can_build(&[]) {
        return Finding::Joined;
    }
    let deadline = &if halves_are_known(grid) { deadline.at_least(PATIENCE) } else { deadline.clone() };
    if deadline.has_passed() && (is_open || source::most_pushes(grid, form) > 0 && !source::is_shielded(grid, form)) {
        return Finding::OutOfTime;
    }
    if source::may_be_pushed(grid, form, deadline) {
        let mut hunt = Hunt::for_pushes(grid, form, deadline);
        for _ in 0..SOURCES_TRIED {
            match hunt.next_source() {
                Search::Found(stages) if can_build(&stages) => return Finding::Pushed(stages),
                Search::Found(_) => is_open = true,
                Search::Exhausted => break,
                Search::OutOfTime => return Finding::OutOfTime,
            }
        }
    }
    match is_open {
        false => Finding::NoLastStep,
        true if deadline.has_passed() => Finding::OutOfTime,
        true => Finding::HalvesNotBuilt,
    }
}

/// What needs no search on any board.
fn at_sight<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<Finding<W>> {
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
        .then_some(Finding::Joined)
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
