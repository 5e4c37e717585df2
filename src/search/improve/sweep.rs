//! Builds the structures anew, again and again, with few rotations. That matters on wide boards.

use crate::budget::Deadline;
use crate::craft::Sweeper;
use crate::search::strategy::{FULL_SHARE, State, Strategy};
use crate::search::work::Work;
use crate::shape::{Board, Word};

/// How many of its recipes wait for a chain that begins anew.
const KEPT: usize = 8;

/// The work before rewriting starts. On a wide board a sweep gives it a far better recipe to start from.
pub(super) fn opening(board: Board) -> Work {
    if board.parts() > 4 { 500 * (board.cells() * board.parts()) as Work } else { 0 }
}

impl<W: Word> Strategy<W> for Sweeper<W> {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn share(&self, state: &State<W>) -> u64 {
        // It soon finds most of what it ever will.
        let share = if self.work() < 3 * opening(state.task.grid.board) { 3 * FULL_SHARE } else { FULL_SHARE / 5 };
        if state.structure.best.is_some() { state.structure_share(share) } else { 0 }
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        let before = self.work();
        if let Some(moves) = self.attempt(&state.structure.targets, state.seed, deadline) {
            state.offer_structure(&moves);
            let swept = &mut state.structure.swept;
            swept.insert(swept.partition_point(|other| other.len() > moves.len()), moves);
            swept.drain(..swept.len().saturating_sub(KEPT));
        }
        self.work() - before
    }
}
