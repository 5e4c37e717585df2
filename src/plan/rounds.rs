//! The lanes of a search, and the rounds in which each takes a turn.

use super::line::Plan;
use super::order::Order;
use super::search::{Assignment, Optimiser};
use crate::coroutine::Coroutine;
use crate::search::Work;
use crate::workers;
use std::sync::Arc;

/// A lane's part of a round. It gives the optimiser back.
type Turn = Coroutine<dyn Future<Output = Optimiser> + Send>;

/// The work and the results change only as a round ends, so they are the same with any threads.
#[derive(Default)]
pub(super) struct Lanes {
    /// Between rounds, the optimiser of each lane. Each has its own pool of steps, and its own random numbers.
    resting: Vec<Optimiser>,
    /// During a round, the turn of each lane, which holds its optimiser.
    round: Vec<Turn>,
    /// The work of the rounds that have ended.
    pub work: Work,
}

impl Lanes {
    pub(super) fn new(first: Optimiser) -> Self {
        Self { resting: vec![first], ..Self::default() }
    }

    pub(super) fn is_in_round(&self) -> bool {
        !self.round.is_empty()
    }

    pub(super) fn begin_round(&mut self, lanes: u32, order: &Arc<Order>, assignment: &Assignment) {
        let mut resting = self.resting.drain(..);
        for lane in 0..lanes {
            let (optimiser, order, assignment) = (resting.next(), order.clone(), assignment.clone());
            self.round.push(Turn::new(|meter| {
                Box::pin(async move {
                    let mut optimiser = optimiser.unwrap_or_else(|| Optimiser::new(&order, &assignment.best, lane, 0));
                    optimiser.advance(&assignment, &meter).await;
                    optimiser
                })
            }));
        }
    }

    /// Takes one lane to its next pause on each thread.
    pub(super) fn step(&mut self, threads: usize) {
        let mut next = Vec::from_iter(self.round.iter_mut().filter(|turn| turn.result.is_none()).take(threads));
        workers::each(next.len(), &mut next, |turn| turn.step());
    }

    pub(super) fn are_done(&self) -> bool {
        self.round.iter().all(|turn| turn.result.is_some())
    }

    /// Gives the plans that each lane has kept.
    pub(super) fn end_round(&mut self) -> Vec<Arc<Plan>> {
        self.work += self.round.iter().map(Turn::work).sum::<Work>();
        self.resting = self.round.drain(..).map(Turn::finish).collect();
        self.resting.iter().flat_map(Optimiser::found).cloned().collect()
    }
}
