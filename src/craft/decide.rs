//! Decides whether a form is craftable. docs/craftability.md gives the argument.

use super::build::Builder;
use super::column::{self, Flaw};
use super::source::{self, Hunt, Search, Stage};
use super::{Answer, Grain, peel};
use crate::budget::Deadline;
use crate::recipe::Plan;
use crate::shape::{Form, Grid, Word};

/// How many sources of a push are tried, on a board where one may turn out to be hard to build.
const SOURCES_TRIED: usize = 16;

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
    matches!(grid.parts, 1 | 2 | 4)
}

pub fn decide<W: Word>(grid: &Grid<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    let loose = form.filled() & !grid.supported(form);
    if loose.any() {
        return Finding::Falls(loose);
    }
    if let Some((place, flaw)) = column::flaw(grid, form) {
        return Finding::Column(place, flaw);
    }
    // Sound columns without gaps can be made one by one, on any board.
    if (grid.at_or_below(form.crystals()) & !form.filled()).none() && has_plain_core(grid, form) {
        return Finding::Joined;
    }
    let can_build = |stages: &[Stage<W>]| {
        halves_are_known(grid)
            || Builder::new(&mut Plan::new(grid), Grain::Coarse, deadline).build(form, stages).is_some()
    };
    let mut is_open = grid.cuts().any(|east| peel::joinable(grid, form, grid.arc_cells(east)).is_some());
    if is_open && can_build(&[]) {
        return Finding::Joined;
    }
    if source::may_be_pushed(grid, form, 0, deadline) && source::may_be_pushed(grid, form, 2, deadline) {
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

/// Whether what is left, once the stacked pieces are lifted off, has a part under every part.
fn has_plain_core<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    let is_plain = |cells: W| (grid.down(cells) & !cells).none();
    is_plain(form.filled()) || is_plain(peel::core(grid, form).filled())
}
