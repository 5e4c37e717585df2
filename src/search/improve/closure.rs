//! Everything that a factory can make, simplest first.

use crate::budget::{Budget, Deadline};
use crate::physics::Op;
use crate::search::coloured::{Action, ColouredForm};
use crate::search::draft::Draft;
use crate::search::task::Task;
use crate::shape::Word;
use rustc_hash::FxHashSet;
use std::ops::{ControlFlow, Range};

/// Why the listing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    GoalsMet,
    /// No step makes anything new.
    Complete,
    OutOfBudget,
}

/// The shapes that take the same number of steps when only a step's two equal inputs are shared.
struct Level {
    shapes: Range<usize>,
    /// The shapes that were the first to have their east half, and their west half. `swap` needs no others.
    halves: [Vec<usize>; 2],
}

struct Closure<'a, W> {
    task: &'a Task<'a, W>,
    deadline: &'a Deadline,
    most_shapes: usize,
    draft: Draft<W>,
    levels: Vec<Level>,
    halves: [FxHashSet<ColouredForm<W>>; 2],
    tries: usize,
}

/// How many things of this size fit in a share of the memory that leaves room for their indexes.
pub(crate) fn room_for(budget: &Budget, bytes: usize) -> usize {
    budget.memory_bytes / 8 / (bytes + 100)
}

/// Lists up to `most_shapes` shapes. If the task has goals, it ends with the level that meets them.
pub(crate) fn closure<W: Word>(task: &Task<W>, most_shapes: usize, deadline: &Deadline) -> (Draft<W>, End) {
    let (draft, halves) = (Draft::new(task), Default::default());
    let mut closure = Closure { task, deadline, most_shapes, draft, levels: Vec::new(), halves, tries: 0 };
    let ControlFlow::Break(end) = closure.grow();
    (closure.draft, end)
}

impl<W: Word> Closure<'_, W> {
    fn grow(&mut self) -> ControlFlow<End, std::convert::Infallible> {
        let unary = self.task.unary_actions();
        let mut last_filled = 0;
        loop {
            let cost = self.levels.len();
            self.close_level()?;
            if !self.levels[cost].shapes.is_empty() {
                last_filled = cost;
                if !self.task.goals.is_empty() && self.draft.needed(self.task).is_some() {
                    return ControlFlow::Break(End::GoalsMet);
                }
            } else if cost > 2 * last_filled {
                return ControlFlow::Break(End::Complete);
            }
            let doubled = [Op::Stack, Op::Swap].into_iter().filter(|&op| self.task.ops.has(op)).map(Action::from);
            for action in unary.iter().copied().chain(doubled) {
                self.levels[cost].shapes.clone().try_for_each(|shape| self.run(action, [shape; 2]))?;
            }
            (0..=cost).try_for_each(|first| self.combine(first, cost - first))?;
        }
    }

    fn close_level(&mut self) -> ControlFlow<End> {
        let shapes = self.levels.last().map_or(0, |level| level.shapes.end)..self.draft.shape_count();
        let mut halves = [Vec::new(), Vec::new()];
        for place in shapes.clone() {
            self.spend()?;
            let shape = self.draft.shape(place);
            for (side, half) in shape.cut(self.task.grid).into_iter().enumerate() {
                if !shape.form.is_empty() && self.halves[side].insert(half) {
                    halves[side].push(place);
                }
            }
        }
        self.levels.push(Level { shapes, halves });
        ControlFlow::Continue(())
    }

    fn combine(&mut self, first: usize, second: usize) -> ControlFlow<End> {
        if self.task.ops.has(Op::Swap) {
            let wests = self.levels[second].halves[1].clone();
            for east in self.levels[first].halves[0].clone() {
                wests.iter().try_for_each(|&west| self.run(Op::Swap.into(), [east, west]))?;
            }
        }
        if self.task.ops.has(Op::Stack) {
            for bottom in self.levels[first].shapes.clone() {
                self.levels[second].shapes.clone().try_for_each(|top| self.run(Op::Stack.into(), [bottom, top]))?;
            }
        }
        ControlFlow::Continue(())
    }

    fn run(&mut self, action: Action, inputs: [usize; 2]) -> ControlFlow<End> {
        if self.task.allows(action.op, self.draft.shape(inputs[0]), self.draft.shape(inputs[1])) {
            self.draft.run(self.task.grid, action, inputs, None);
        }
        self.spend()
    }

    fn spend(&mut self) -> ControlFlow<End> {
        self.tries += 1;
        let is_late = self.tries.is_multiple_of(256) && self.deadline.has_passed();
        if is_late || self.draft.shape_count() > self.most_shapes {
            return ControlFlow::Break(End::OutOfBudget);
        }
        ControlFlow::Continue(())
    }
}
