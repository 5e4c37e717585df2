//! Builds the structures anew, again and again, with few rotations. That matters on wide boards.

use crate::budget::Deadline;
use crate::craft::Sweeper;
use crate::search::strategy::{State, Strategy};
use crate::search::tuning::{self, Work};
use crate::shape::Word;

impl<W: Word> Strategy<W> for Sweeper<W> {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let share = tuning::sweep_share(state.task.grid.board, self.work());
        if state.structure.best.is_some() { state.structure_share(share) } else { 0 }
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        let before = self.work();
        if let Some(moves) = self.attempt(&state.structure.targets, deadline) {
            state.offer_structure(&moves);
        }
        self.work() - before
    }
}
