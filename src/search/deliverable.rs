//! Whether the usual factory makes some structure that the vortex takes for a goal.
//!
//! docs/internals/acceptance.md gives the argument.

use super::goal::{most_pins, pinnings};
use crate::budget::Deadline;
use crate::craft::{self, Truth};
use crate::physics::Accept;
use crate::shape::{Form, Grid, Part, Word};

/// What is known of the structures that count as a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deliverable<W> {
    /// The answer for this one is the answer for all: it can be made, or the others are only its rotations.
    As(Form<W>),
    /// This one has a pin wherever one can help, and does not stand or has a column that cannot be made.
    NotEven(Form<W>),
    /// Each was ruled out.
    Never,
    Undecided,
}

/// Tries `goal` itself first. Rotations need no trying, as the usual factory can turn a shape.
pub(super) fn deliverable<W: Word>(
    grid: &Grid<W>,
    goal: Form<W>,
    accept: Accept,
    deadline: &Deadline,
) -> Deliverable<W> {
    let optional = accept.optional_pins(grid, goal);
    if optional.none() {
        return Deliverable::As(goal);
    }
    let mut answer = craft::answer(grid, goal, &deadline.share(2));
    if answer == Truth::True {
        return Deliverable::As(goal);
    }
    let (unpinned, pins) = (goal.without(optional), most_pins(grid, goal, optional));
    let with = |pins| unpinned.with(Form::of(Part::Pin, pins));
    let is_sound = |form| grid.stands(form) && craft::column::flaw(grid, form).is_none();
    if !is_sound(with(pins)) {
        return Deliverable::NotEven(with(pins));
    }
    for form in pinnings(grid, pins).map(with).filter(|&form| form != goal) {
        match is_sound(form).then(|| craft::answer(grid, form, deadline)) {
            Some(Truth::True) => return Deliverable::As(form),
            Some(Truth::Unknown) => answer = Truth::Unknown,
            Some(Truth::False) | None => {}
        }
        // A table answers for the few hundred on its board at once.
        if !craft::table::covers(grid.board) && deadline.has_passed() {
            return Deliverable::Undecided;
        }
    }
    if answer == Truth::False { Deliverable::Never } else { Deliverable::Undecided }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{board, random_code};
    use crate::{Board, Shape};

    #[test]
    fn agrees_with_trying_every_pin_and_gap() {
        let mut rng = fastrand::Rng::with_seed(12);
        let mut seen = [0; 3];
        for (board, count) in [(Board::default(), 3000), (board(7, 2), 500), (board(4, 3), 200)] {
            let grid = Grid::<u32>::new(board);
            for _ in 0..count {
                let height = rng.usize(2..=board.layers());
                let goal = Shape::parse(&random_code(&mut rng, height, board.parts(), false), board).unwrap().form();
                let optional = grid.optional_pins(goal);
                let subsets = std::iter::successors(Some(optional), |pins| Some(pins.checked_sub(1)? & optional));
                let mut all = subsets.map(|pins| goal.without(optional).with(Form::of(Part::Pin, pins)));
                let can_make = |form| craft::answer(&grid, form, &Deadline::never()) == Truth::True;
                let found = deliverable(&grid, goal, Accept::Vortex, &Deadline::never());
                match found {
                    Deliverable::As(form) => {
                        assert!((can_make(form) || optional.none()) && all.any(|member| member == form))
                    }
                    _ => assert!(!all.any(can_make), "{}", Shape::bare(board, goal)),
                }
                match found {
                    Deliverable::As(form) => seen[0] += usize::from(form != goal),
                    Deliverable::NotEven(_) => seen[1] += 1,
                    Deliverable::Never => seen[2] += 1,
                    Deliverable::Undecided => panic!("{} is undecided", Shape::bare(board, goal)),
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
    }
}
