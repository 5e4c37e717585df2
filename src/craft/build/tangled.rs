//! Builds columns that lean on each other, from an earlier state in which they did not.

use super::turning::Turned;
use super::{Builder, Effort};
use crate::craft::pushes::may_show_a_push;
use crate::craft::sector::Sector;
use crate::craft::source::{Histories, Leaning, Outcome, View};
use crate::shape::{Form, Word};

impl<W: Word> Builder<'_, '_, W> {
    /// A form that fits in a half, by cuts and pushes that shatter crystals in it or beside it.
    pub(super) fn by_history(&mut self, form: Form<W>, Effort { round, depth }: Effort) -> Option<Turned<W>> {
        let grid = self.grid;
        let fixed = grid.span(grid.footprint(form));
        if fixed.len > grid.widest_half() || self.prover.impossible(grid, form, round, &self.deadline).is_some() {
            return None;
        }
        let span = self.between_walls(form, fixed);
        let may_push = may_show_a_push(grid, form, grid.sector_row(span));
        let mut tries = round.levels().flat_map(|level| [(level, Leaning::Little), (level, Leaning::OneWay)]);
        tries.find_map(|(level, leaning)| {
            if self.deadline.has_passed() {
                return None;
            }
            let pushes = may_push && level > 0;
            let layers = if pushes { grid.layers } else { grid.layers.min(grid.height(form.filled()) + 1 + level) };
            let view = View { layers, pushes, ..View::full(grid, span, 2 + level / 2) };
            let (steps, deadline) = (1..=2 + level as usize, round.one_try(&self.deadline));
            let mut histories = Histories::new(grid, (form, fixed), view, steps, leaning, &deadline);
            while let Outcome::Found(found) = histories.next_history() {
                let less = depth.checked_sub(1).map(|depth| Effort { round, depth });
                if let Some((_, pattern)) =
                    less.and_then(|less| self.prover.impossible(grid, found.base, less.round, &deadline))
                {
                    histories.exclude(pattern);
                } else if let Some(made) = self.follow_with(less, deadline.clone(), &found) {
                    return Some(self.ops.keep(made, fixed));
                } else {
                    histories.exclude(found.likeness(grid));
                }
            }
            None
        })
    }

    /// The columns of `span`, less a column of plain solids at either end, which may have been swapped in late.
    pub(super) fn between_walls(&self, form: Form<W>, span: Sector) -> Sector {
        let grid = self.grid;
        let is_wall = |start| {
            let column = form.only(grid.sector_cells(Sector { start, len: 1 }));
            u32::from(column.special.none() && grid.at_or_below(column.firm) == column.firm)
        };
        let (first, last) = (is_wall(span.start), is_wall(span.start + span.len - 1));
        if span.len < 2 + first + last {
            span
        } else {
            Sector { start: span.start + first, len: span.len - first - last }
        }
    }
}
