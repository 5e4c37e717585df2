//! Goes through the joined shapes that a form can have come from, until one is built or all are ruled out.

use super::build::Builder;
use super::finding::Finding;
use super::round::Round;
use super::sector::Sector;
use super::source::{self, Derivation, Histories, Leaning, Outcome, View};
use super::{peel, pushes};
use crate::budget::Deadline;
use crate::shape::{Form, Grid, Word};

/// The cells above which the exact rules of a push take the solver long.
const LARGE_BOARD: usize = 64;

/// Whether every half that stands and has sound columns is proven to be craftable.
fn halves_are_known<W>(grid: &Grid<W>) -> bool {
    matches!((grid.layers, grid.parts), (_, 1 | 2 | 4) | (..=2, _) | (..=4, 3))
}

/// For a form that stands and has sound columns.
pub(super) fn settle<W: Word>(builder: &mut Builder<W>, form: Form<W>, deadline: &Deadline) -> Finding<W> {
    let grid = builder.grid;
    let (is_joinable, as_it_is) = (peel::is_joinable(grid, form), Derivation::through(Vec::new(), form));
    if is_joinable && (halves_are_known(grid) || builder.build(&as_it_is, None).is_some()) {
        return Finding::Made(as_it_is);
    }
    if !is_joinable && pushes::rule_out_claw(grid, form) {
        return Finding::NoLastStep;
    }
    let ring = View::full(grid, Sector { start: 0, len: grid.parts }, 0);
    let mut inquiry = Inquiry { grid, form, is_joinable, ring, builder };
    let finding = match halves_are_known(grid) {
        true if deadline.has_passed() => None,
        true => inquiry.by_any_source(deadline),
        false => Round::all(deadline).find_map(|round| inquiry.in_round(round, deadline)),
    };
    finding.unwrap_or(Finding::OutOfTime)
}

struct Inquiry<'a, 'p, 'g, W> {
    grid: &'a Grid<W>,
    form: Form<W>,
    is_joinable: bool,
    ring: View,
    builder: &'a mut Builder<'p, 'g, W>,
}

impl<'a, W: Word> Inquiry<'a, '_, '_, W> {
    fn sources(&self, view: View, leaning: Leaning, deadline: &Deadline) -> Histories<'a, W> {
        let pushes = usize::from(!self.is_joinable)..=pushes::most_pushes(self.grid, self.form);
        Histories::new(self.grid, (self.form, view.span), view, pushes, leaning, deadline)
    }

    /// Where the halves are known, the first source settles it.
    fn by_any_source(&self, deadline: &Deadline) -> Option<Finding<W>> {
        if !source::may_be_pushed(self.grid, self.form, deadline) {
            return Some(Finding::NoLastStep);
        }
        match self.sources(self.ring, Leaning::AnyWay, deadline).next_history() {
            Outcome::Found(found) => Some(Finding::Made(Derivation::through(found.stages, self.form))),
            Outcome::Exhausted => Some(Finding::NoLastStep),
            Outcome::OutOfTime => None,
        }
    }

    fn in_round(&mut self, round: Round, deadline: &Deadline) -> Option<Finding<W>> {
        let (grid, form, as_it_is) = (self.grid, self.form, Derivation::through(Vec::new(), self.form));
        if let Some((span, _)) = self.builder.prover.impossible(grid, form, round, deadline) {
            return Some(Finding::Tangle(form, span));
        }
        if self.is_joinable && self.builder.build(&as_it_is, Some(round)).is_some() {
            return Some(Finding::Made(as_it_is));
        }
        // Most claws have a source in which nothing falls.
        if grid.board.cells() > LARGE_BOARD
            && !pushes::rule_out_claw(grid, form)
            && let Some(made) = self.by_plain_source(View { falls: false, ..self.ring }, &round.one_try(deadline))
        {
            return Some(made);
        }
        if !self.is_joinable && !source::may_be_pushed(grid, form, &round.one_try(deadline)) {
            return Some(Finding::NoLastStep);
        }
        // The other sources of a joinable form mostly have the tangles that were just tried.
        let round = round.before().filter(|_| self.is_joinable).unwrap_or(round);
        self.by_each_source(round, &round.phase(deadline))
            .or_else(|| self.by_plain_source(self.ring, &round.one_try(deadline)))
    }

    /// Builds the form from a source that has no tangle.
    fn by_plain_source(&mut self, view: View, deadline: &Deadline) -> Option<Finding<W>> {
        let Outcome::Found(found) = self.sources(view, Leaning::OneWay, deadline).next_history() else { return None };
        self.builder.build(&found, None).map(|_| Finding::Made(found))
    }

    fn by_each_source(&mut self, round: Round, deadline: &Deadline) -> Option<Finding<W>> {
        let (grid, mut sources) = (self.grid, self.sources(self.ring, Leaning::Little, deadline));
        let mut finding = Some(Finding::NoLastStep);
        loop {
            let found = match sources.next_history() {
                Outcome::Found(found) => found,
                Outcome::Exhausted => return finding,
                Outcome::OutOfTime => return None,
            };
            if let Some((span, pattern)) = self.builder.prover.impossible(grid, found.base, round, deadline) {
                sources.exclude(pattern);
                if matches!(finding, Some(Finding::NoLastStep)) {
                    finding = Some(Finding::Tangle(found.base, span));
                }
            } else if self.builder.build(&found, Some(round)).is_some() {
                return Some(Finding::Made(found));
            } else {
                sources.exclude(found.likeness(grid));
                finding = None;
            }
        }
    }
}
