//! The steps that some neighbouring columns can have been through, as constraints.
//!
//! A step is a push, or a cut that keeps the columns and swaps any other half in. Pieces are dropped after each.

use super::rules::{Rules, Symbolic};
use crate::budget::Deadline;
use crate::craft::sector::Sector;
use crate::shape::{Form, Grid, Word};
use batsat::Lit;

/// How much of the board and of the rules a formula has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct View {
    /// The columns that are followed. Where they are the whole ring, every step is a push.
    pub span: Sector,
    /// How many more columns are in sight on either side.
    pub margin: u32,
    /// Only the board's own height allows a push.
    pub layers: u32,
    pub pushes: bool,
    pub falls: bool,
}

impl View {
    /// All that can happen to the columns of `span`, with `margin` more in sight.
    pub(crate) fn full<W>(grid: &Grid<W>, span: Sector, margin: u32) -> Self {
        Self { span, margin, layers: grid.layers, pushes: true, falls: true }
    }

    /// The columns that are followed, and the margins.
    pub(crate) fn sight<W>(self, grid: &Grid<W>) -> Sector {
        let (Self { span, margin, .. }, parts) = (self, grid.parts);
        Sector { start: span.start + parts - margin % parts, len: (span.len + 2 * margin).min(parts) }
    }
}

/// What lies out of sight.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beyond {
    /// So each solution can really happen.
    Nothing,
    /// So all that can really happen is a solution.
    Anything,
}

/// A step whose source is unknown.
pub(super) struct Undone {
    pub source: Symbolic,
    pub is_push: Lit,
    /// For each of the `halves`, whether the step is a cut that keeps it.
    pub keeps: Vec<Lit>,
}

pub(super) struct Past<'g, W> {
    grid: &'g Grid<W>,
    view: View,
    pub rules: Rules,
    /// The cells in sight.
    pub room: W,
    /// The halves that a cut may keep, one of each kind that the view tells apart.
    pub halves: Vec<Sector>,
    /// Each outer column beside which there may be anything, and the column beyond it.
    ends: Vec<[usize; 2]>,
}

impl<'g, W: Word> Past<'g, W> {
    pub(super) fn new(grid: &'g Grid<W>, view: View, beyond: Beyond, deadline: &Deadline) -> Self {
        let (parts, sight) = (grid.parts, view.sight(grid));
        let (first, last) = (sight.start, sight.start + sight.len - 1);
        let is_open = beyond == Beyond::Anything && sight.len < parts;
        let ends = [[first, first + parts - 1], [last, last + 1]].map(|end| end.map(|part| (part % parts) as usize));
        let ends = if is_open { ends.to_vec() } else { Vec::new() };

        let (followed, seen) = (grid.sector_row(view.span), grid.sector_row(sight));
        let telling = ends.iter().fold(seen, |row, &[_, beyond]| row | 1 << beyond);
        let mut kinds = vec![telling; usize::from(!is_open)];
        let sizes = [parts / 2, grid.widest_half()].into_iter();
        let mut halves = Vec::from_iter(sizes.flat_map(|len| (0..parts).map(move |start| Sector { start, len })));
        halves.retain(|&half| {
            let kind = grid.sector_row(half) & telling;
            let is_new = kind & followed == followed && !kinds.contains(&kind);
            kinds.push(kind);
            is_new
        });

        let mut rules = Rules { has_falls: view.falls, ..Rules::new(view.layers, parts, deadline) };
        ends.iter().for_each(|&[outer, _]| rules.goes_on[outer] = rules.formula.yes);
        Self { grid, view, rules, room: grid.columns(seen) & grid.lowest_layers(view.layers), halves, ends }
    }

    pub(super) fn read(&self, shape: &Symbolic) -> Form<W> {
        self.rules.read(shape).map(|plane| W::from_wide(&plane))
    }

    /// Any shape that stands.
    pub(super) fn any_shape(&mut self) -> Symbolic {
        let shape = self.rules.unknown(self.room.to_wide());
        self.rules.require_standing(&shape);
        shape
    }

    /// Runs `constrain` with the shape going on beyond each end only if its literal `holds`.
    fn with_ends<T>(&mut self, holds: &[Lit], constrain: impl FnOnce(&mut Rules) -> T) -> T {
        let usual = self.rules.goes_on.clone();
        self.ends.iter().zip(holds).for_each(|(&[outer, _], &holds)| self.rules.goes_on[outer] = holds);
        let result = constrain(&mut self.rules);
        self.rules.goes_on = usual;
        result
    }

    /// Any step that gives `result`. Its source need not stand.
    pub(super) fn undo(&mut self, result: &Symbolic) -> Undone {
        let (grid, rules) = (self.grid, &mut self.rules);
        let (source, mut keeps) = (rules.unknown(self.room.to_wide()), rules.formula.one_of(self.halves.len() + 1));
        let is_push = keeps.pop().expect("there is one choice more than halves");
        rules.formula.require(&[is_push], &[rules.formula.constant(self.view.pushes)]);
        let cuts = keeps.iter().zip(&self.halves).map(|(&keeps, &half)| (keeps, grid.sector_row(half)));
        let kept = rules.kept_by(&Vec::from_iter(cuts));
        let unsettled = rules.pushed_or_cut(&source, is_push, &kept);
        let settled = rules.only(result, &kept);
        let swapped_in = rules.only(result, &Vec::from_iter(kept.iter().map(|&kept| !kept)));
        if self.view.margin > 0 {
            rules.require_standing(&swapped_in);
        }
        let goes_on = Vec::from_iter(self.ends.iter().map(|&[_, beyond]| kept[beyond]));
        self.with_ends(&goes_on, |rules| rules.require_settling(&unsettled, &settled));
        Undone { source, is_push, keeps }
    }

    /// A literal that holds only if `shape` is *parted*: joined along a cut that passes between two of the columns.
    /// Gives one for each cut too, by the part before its east half.
    pub(super) fn parted(&mut self, shape: &Symbolic, plain: &[Lit]) -> (Lit, Vec<Lit>) {
        let (parts, goal) = (self.grid.parts as usize, self.rules.formula.fresh());
        let walls = Vec::from_iter(self.ends.iter().map(|_| self.rules.formula.fresh()));
        let cuts = self.with_ends(&walls, |rules| rules.require_joined(shape, goal, plain));
        let passes_after = |row: u32| {
            let passes = move |&part: &usize| (row >> part | row >> ((part + parts / 2) % parts)) & 1 == 1;
            (0..parts).filter(passes).map(|part| cuts[part])
        };
        let inner = self.grid.sector_row(Sector { len: self.view.span.len - 1, ..self.view.span });
        self.rules.formula.require(&[goal], &Vec::from_iter(passes_after(inner)));
        // A side that fills its half has no wall.
        for (side, (end, wall)) in self.ends.iter().zip(walls).enumerate() {
            passes_after(1 << end[1 - side]).for_each(|cut| self.rules.formula.require(&[cut, wall], &[]));
        }
        (goal, cuts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::craft::source::pattern::Pattern;
    use crate::craft::tests::samples;
    use crate::shape::Part;
    use crate::testing::board;
    use fastrand::Rng;

    /// Whether the formula can hold with these shapes in sight.
    fn allows(past: &mut Past<u128>, shapes: &[(&Symbolic, Form<u128>)]) -> bool {
        let assumed = shapes.iter().flat_map(|&(shape, form)| Pattern::of(form, past.room).matched_by(shape));
        past.rules.formula.solve_all(&Vec::from_iter(assumed)).unwrap()
    }

    /// The proofs rest on this: whatever lies beyond the view, no real step and no real join is missed.
    fn every_real_step_is_a_solution(shapes: usize) {
        let (mut rng, never) = (Rng::with_seed(6), Deadline::never());
        for (layers, parts) in [(6, 3), (5, 5), (5, 6), (6, 8), (5, 13)] {
            let grid = &Grid::<u128>::new(board(layers, parts));
            let made = Vec::from_iter(samples::shattered(grid).filter(|form| !form.is_empty()).take(shapes));
            for (len, margin) in (2..=grid.widest_half()).flat_map(|len| [(len, 0), (len, 1)]) {
                let view = View::full(grid, Sector { start: rng.u32(..grid.parts), len }, margin);
                let [mut past, mut joins] = [(); 2].map(|()| Past::new(grid, view, Beyond::Anything, &never));
                let (later, joined) = (past.any_shape(), joins.any_shape());
                let (result, base) = (past.rules.unstacked(&later), joins.rules.unstacked(&joined));
                let (earlier, (is_parted, _)) = (past.undo(&result).source, joins.parted(&base, &[]));
                past.rules.require_standing(&earlier);
                joins.rules.formula.require(&[], &[is_parted]);

                let span = grid.sector_cells(view.span);
                for &before in &made {
                    let (turn, other) = (rng.u32(..grid.parts), *rng.choice(&made).unwrap());
                    let swapped = grid.swap(grid.rotate_by(before, turn), other);
                    let [east, west] = swapped.map(|form| grid.rotate_by(form, grid.parts - turn));
                    let load = Form::of(*rng.choice(&[Part::Solid, Part::Pin]).unwrap(), grid.ground & rng.u128(..));
                    let in_east = grid.turned(span, turn) & grid.east;
                    let kept = [(east, in_east == grid.turned(span, turn)), (west, in_east == 0)];
                    let results = kept.into_iter().filter(|kept| kept.1).map(|kept| kept.0);
                    for after in results.chain([grid.pin_push(before)]).flat_map(|form| [form, grid.stack(form, load)])
                    {
                        assert!(allows(&mut past, &[(&earlier, before), (&later, after)]), "{view:?} {before:?}");
                    }
                    if kept.iter().all(|kept| !kept.1) {
                        assert!(allows(&mut joins, &[(&joined, grid.stack(east, load))]), "{view:?} {east:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_sample_of_real_steps() {
        every_real_step_is_a_solution(24);
    }

    #[test]
    #[ignore = "takes minutes"]
    fn many_real_steps() {
        every_real_step_is_a_solution(5000);
    }
}
