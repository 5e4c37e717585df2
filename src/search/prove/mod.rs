//! The strategies that rule out one length after another, or find a recipe of the first that they cannot.

pub(super) mod any;
pub(super) mod backward;
pub(super) mod bound;
mod regress;
pub(super) mod shortest;
pub(super) mod six;

use super::strategy::{FULL_SHARE, State, Strategy};
use super::task::Task;
use super::work::{LANE_EFFORT, LANES, LANES_WORK, Work};
use crate::budget::Deadline;
use crate::shape::Word;
use crate::workers;
use any::Exact;
use std::sync::Arc;

/// The work that the prover of structures does alone at first. It settles recipes of up to six steps.
const HEAD_START: Work = 20_000;
/// The most work that it is asked for in one turn, so that a turn stays brief.
const LONGEST_TURN: Work = 200_000;
/// The work in which rewriting finds most of what it ever will. A recipe of nine steps may still be hiding then.
const FIRST_SHORTENING: Work = 20_000_000;
/// The work of the default budget on two cores, after which rewriting seldom gains a step.
const LONG_SHORTENING: Work = 200_000_000;

/// The prover for bare structures and the six operations.
pub(super) struct StructureProver<W: 'static>(six::Proof<'static, W>);

impl<W: Word> StructureProver<W> {
    pub(super) fn new(state: &mut State<W>) -> Self {
        let proof = six::Proof::new(state.task.grid, &state.structure.targets, &state.budget);
        state.raise_structure_bound(proof.bound());
        Self(proof)
    }
}

impl<W: Word> Strategy<W> for StructureProver<W> {
    fn name(&self) -> &'static str {
        "proof of the structure"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let is_within = |times| self.0.expected_work() / times <= state.elapsed;
        // It is high where a proof is cheap or near.
        state.structure_share(match (state.structure.lower_bound, state.structure.gap()) {
            (..=6, _) if self.0.work() < HEAD_START => 100 * FULL_SHARE,
            (..=8, ..=1) => 1000,
            (9, ..=8) if state.elapsed > FIRST_SHORTENING => 600,
            (_, 1) if is_within(4) => 300,
            (..=10, _) if is_within(4) && state.elapsed > LONG_SHORTENING => 300,
            (_, ..=3) if state.elapsed > LONG_SHORTENING => 300,
            _ if is_within(10) && state.elapsed > LONG_SHORTENING => 50,
            (..=8, ..=8) => 100,
            (..=9, _) => 30,
            _ if is_within(50) => 10,
            _ => 2,
        })
    }

    fn advance(&mut self, state: &mut State<W>, work: Work, deadline: &Deadline) -> Work {
        let before = self.0.work();
        self.0.advance(work.clamp(HEAD_START, LONGEST_TURN), deadline).inspect(|moves| state.offer_structure(moves));
        state.raise_structure_bound(self.0.bound());
        self.0.work() - before
    }
}

/// The prover for several goals, a large board, or any start shapes.
///
/// It first leaves out painting, which makes the search shallower.
pub(super) struct GeneralProver<W: 'static> {
    /// The task without `paint`, until a recipe is found for that.
    unpainted: Option<Arc<Task<'static, W>>>,
    paints: usize,
    /// The length in hand, painting included.
    length: usize,
    /// Empty where the question is too large to state.
    lanes: Vec<Exact<W>>,
}

impl<W: Word> GeneralProver<W> {
    pub(super) fn new(state: &State<W>) -> Self {
        let paints = state.task.paints_required();
        let unpainted = (paints > 0).then(|| Arc::new(state.task.unpainted()));
        let mut prover = Self { unpainted, paints, length: 0, lanes: Vec::new() };
        prover.deal(state);
        prover
    }

    /// Shares out the recipes whose length is the lower bound.
    fn deal(&mut self, state: &State<W>) {
        self.length = state.lower_bound;
        let (task, length) = match &self.unpainted {
            Some(unpainted) => (unpainted, self.length - self.paints),
            None => (&state.task, self.length),
        };
        self.lanes = (0..LANES).map_while(|lane| Exact::new(task.clone(), length, lane, LANES)).collect();
    }
}

impl<W: Word> Strategy<W> for GeneralProver<W> {
    fn name(&self) -> &'static str {
        "proof in any factory"
    }

    fn share(&self, state: &State<W>) -> u64 {
        match state.gap() {
            _ if self.lanes.is_empty() => 0,
            ..=3 => 4 * FULL_SHARE,
            _ => FULL_SHARE,
        }
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, _: &Deadline) -> Work {
        if self.length < state.lower_bound {
            self.deal(state);
            return 0;
        }
        let effort = LANE_EFFORT / state.task.slowness();
        let outcomes = workers::each(workers::threads(&state.budget), &mut self.lanes, |lane| lane.run(effort));
        if outcomes.iter().all(|outcome| matches!(outcome, any::Outcome::Exhausted)) {
            state.lower_bound += 1;
        } else if let Some(any::Outcome::Found(draft)) = outcomes.iter().find(|it| matches!(it, any::Outcome::Found(_)))
        {
            if self.unpainted.take().is_none() {
                state.offer(draft);
            }
            self.deal(state);
        }
        LANES_WORK
    }
}

#[cfg(test)]
mod tests;
