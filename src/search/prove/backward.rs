//! The strategy that proves by [regression](super::regress), and then looks through the ties.

use super::any::Outcome;
use super::regress::Lanes;
use crate::budget::Deadline;
use crate::search::strategy::{FULL_SHARE, State, Strategy};
use crate::search::task::Task;
use crate::search::work::Work;
use crate::shape::Word;
use crate::workers;
use std::sync::Arc;

/// The work of weighing one set of conditions, and of one turn of a lane.
pub(super) const REGRESSION_COST: Work = 3;
pub(super) const REGRESSION_TURN: Work = 40_000;
/// The work that it may spend on other recipes as short as a proven one. It lists all of up to about six steps.
const TIES_WORK: Work = 80_000;

/// The work that it does nearly alone at first, which settles most of the game's goals.
const HEAD_START: Work = 100_000;
/// Before this work a length takes too little time to be worth trying twice.
const SCOUT_FROM: Work = 20_000;
/// How many times the work of the proof so far the scout may spend. The next length costs the proof about fifteen times.
const SCOUT_FACTOR: u64 = 2;

/// The prover for one goal, in any notation, from the start shapes of a preset.
pub(crate) struct BackwardProver<W: 'static> {
    proof: Lanes<W>,
    /// Tries each length first, with no part lost over the top. That proves nothing, but finds most recipes far sooner.
    scout: Lanes<W>,
    /// The scout's work at which it leaves the length in hand to the proof.
    scout_until: u64,
    /// What is left of the work for other recipes as short as a proven one.
    ties_work: Work,
}

impl<W: Word> BackwardProver<W> {
    /// `None` if the question is not of the kind that it serves.
    pub(crate) fn new(state: &State<W>) -> Option<Self> {
        Some(Self {
            proof: Lanes::new(state.task.clone())?,
            scout: Lanes::new(Arc::new(Task { may_overflow: false, ..(*state.task).clone() }))?,
            scout_until: 0,
            ties_work: if state.task.is_in_colour() { TIES_WORK } else { 0 },
        })
    }

    fn work(&self) -> Work {
        (self.proof.work() + self.scout.work()) * REGRESSION_COST
    }
}

impl<W: Word> Strategy<W> for BackwardProver<W> {
    fn name(&self) -> &'static str {
        "proof by regression"
    }

    fn share(&self, state: &State<W>) -> u64 {
        match state.gap() {
            _ if !self.proof.fits(state.budget.memory_bytes / 2) => 0,
            0 if self.ties_work > 0 && state.lower_bound > 1 => FULL_SHARE,
            0 => 0,
            _ if self.work() < HEAD_START => 100 * FULL_SHARE,
            // Each length costs about fifteen times the one before.
            1 => 20 * FULL_SHARE,
            2 => 8 * FULL_SHARE,
            3 => FULL_SHARE / 2,
            _ => FULL_SHARE / 10,
        }
    }

    fn breaks_ties(&self) -> bool {
        true
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        let (before, is_proven) = (self.work(), state.gap() == 0);
        if state.lower_bound > self.proof.length() {
            self.proof.aim_at(state.lower_bound);
            self.scout.aim_at(state.lower_bound);
            self.scout_until = if before < SCOUT_FROM { 0 } else { self.proof.work() * SCOUT_FACTOR };
        }
        let scouts =
            !is_proven && self.scout.work() < self.scout_until && self.scout.fits(state.budget.memory_bytes / 4);
        let lanes = if scouts { &mut self.scout } else { &mut self.proof };
        match lanes.advance(REGRESSION_TURN / REGRESSION_COST, workers::threads(&state.budget), deadline) {
            Outcome::Found(recipe) => state.offer(&recipe),
            Outcome::Exhausted if scouts => self.scout_until = 0,
            Outcome::Exhausted if is_proven => self.ties_work = 0,
            Outcome::Exhausted => state.lower_bound = self.proof.length() + 1,
            Outcome::Paused => {}
        }
        let work = self.work() - before;
        self.ties_work = self.ties_work.saturating_sub(if is_proven { work.max(1) } else { 0 });
        work
    }
}
