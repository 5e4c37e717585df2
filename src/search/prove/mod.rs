//! The strategies that rule out one length after another, or find a recipe of the first that they cannot.

pub(super) mod any;
pub(super) mod backward;
pub(super) mod bound;
mod regress;
pub(super) mod six;

use super::strategy::{State, Strategy};
use super::task::Task;
use super::tuning::{self, LANE_EFFORT, LANES, LANES_WORK, Work};
use crate::budget::Deadline;
use crate::shape::Word;
use crate::workers;
use any::Exact;
use std::sync::Arc;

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
        let (structure, work) = (&state.structure, [self.0.work(), state.elapsed, self.0.expected_work()]);
        state.structure_share(tuning::structure_proof_share(structure.lower_bound, structure.gap(), work))
    }

    fn advance(&mut self, state: &mut State<W>, work: Work, deadline: &Deadline) -> Work {
        let before = self.0.work();
        self.0.advance(work.max(tuning::HEAD_START), deadline).inspect(|moves| state.offer_structure(moves));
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
        if self.lanes.is_empty() { 0 } else { tuning::general_proof_share(state.gap()) }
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
