//! The strategy that proves by [regression](super::regress), and then looks through the ties.

use super::any::Outcome;
use super::regress::Regression;
use crate::budget::Deadline;
use crate::search::strategy::{FULL_SHARE, State, Strategy};
use crate::search::work::Work;
use crate::shape::Word;

/// The work of weighing one set of conditions, and of one turn.
pub(super) const REGRESSION_COST: Work = 4;
pub(super) const REGRESSION_TURN: Work = 40_000;
/// The work that it may spend on other recipes as short as a proven one. It lists all of up to about six steps.
const TIES_WORK: Work = 80_000;

/// The prover for one goal, in any notation, from the start shapes of a preset.
pub(crate) struct BackwardProver {
    regression: Regression,
    /// What is left of the work for other recipes as short as a proven one.
    ties_work: Work,
}

impl BackwardProver {
    /// `None` if the question is not of the kind that it serves.
    pub(crate) fn new<W: Word>(state: &State<W>) -> Option<Self> {
        let ties_work = if state.task.is_in_colour() { TIES_WORK } else { 0 };
        Some(Self { regression: Regression::new(&state.task)?, ties_work })
    }
}

impl<W: Word> Strategy<W> for BackwardProver {
    fn name(&self) -> &'static str {
        "proof by regression"
    }

    fn share(&self, state: &State<W>) -> u64 {
        match state.gap() {
            _ if !self.regression.fits(state.budget.memory_bytes / 2) => 0,
            0 if self.ties_work > 0 && state.lower_bound > 1 => FULL_SHARE,
            0 => 0,
            _ if self.regression.work() * REGRESSION_COST < 100_000 => 100 * FULL_SHARE,
            // Each length costs about ten times the one before.
            1 => 8 * FULL_SHARE,
            2 => 3 * FULL_SHARE,
            3 => FULL_SHARE / 2,
            _ => FULL_SHARE / 10,
        }
    }

    fn breaks_ties(&self) -> bool {
        true
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        let (before, is_proven) = (self.regression.work(), state.gap() == 0);
        self.regression.aim_at(state.lower_bound);
        match self.regression.advance(&state.task, REGRESSION_TURN / REGRESSION_COST, deadline) {
            Outcome::Found(recipe) => state.offer(&recipe),
            Outcome::Exhausted if is_proven => self.ties_work = 0,
            Outcome::Exhausted => state.lower_bound = self.regression.length() + 1,
            Outcome::Paused => {}
        }
        let work = (self.regression.work() - before) * REGRESSION_COST;
        self.ties_work = self.ties_work.saturating_sub(if is_proven { work.max(1) } else { 0 });
        work
    }
}
