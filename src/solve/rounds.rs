//! Runs the annealing and the exact search side by side, on all threads.
//!
//! Work is dealt to a fixed number of lanes in rounds of fixed effort, and the lanes meet only between rounds. So
//! the recipes come in one order whatever the machine and the thread count, and the clock only says when to stop.

use super::anneal::Chain;
use super::draft::Draft;
use super::exact::{Exact, Outcome, counting_bound};
use super::graph::Graph;
use super::task::Task;
use crate::budget::Deadline;
use crate::search::Progress;
use crate::shape::Word;
use crate::workers;
use std::sync::Mutex;

const LANES: usize = 16;
/// What a lane does in a round, on a small board: about a millisecond of each.
const ANNEALING_EFFORT: usize = 10_000;
const EXACT_EFFORT: usize = 10_000;
/// How many rounds pass before the lanes that lag take over the best recipe.
const ROUNDS_APART: usize = 16;

/// The best recipe so far, and a length that no recipe is under.
pub struct Standing<W> {
    pub best: Option<Draft<W>>,
    pub lower_bound: usize,
    /// The part of the bound that counting and the rounds have shown, which unlike the rest owes nothing to timing.
    searched: usize,
}

impl<W: Word> Standing<W> {
    pub fn new(task: &Task<W>) -> Self {
        let bound = counting_bound(task).max(counting_bound(&task.unpainted()) + task.paints_required());
        Self { best: Draft::new(task).finished(task), lower_bound: bound, searched: bound }
    }

    pub fn progress(&self) -> Progress {
        Progress { length: self.best.as_ref().map(Draft::length), lower_bound: self.lower_bound }
    }

    pub fn is_proven(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.length() <= self.lower_bound)
    }

    pub fn offer(&mut self, draft: &Draft<W>) {
        if self.best.as_ref().is_none_or(|best| draft.length() < best.length()) {
            self.best = Some(draft.clone());
        }
    }
}

/// The exact search of one length after another: first without paint, which is shallower, and then in full.
struct Proof<'a, W> {
    task: &'a Task<'a, W>,
    unpainted: Option<&'a Task<'a, W>>,
    paints: usize,
    /// No recipe is shorter, paint included.
    length: usize,
}

impl<'a, W: Word> Proof<'a, W> {
    fn share(&self, lane: usize) -> Option<Exact<'a, W>> {
        match self.unpainted {
            Some(unpainted) => Exact::new(unpainted, self.length - self.paints, lane, LANES),
            None => Exact::new(self.task, self.length, lane, LANES),
        }
    }
}

struct Lane<'a, W> {
    chain: Option<Chain<'a, W>>,
    exact: Option<Exact<'a, W>>,
    outcome: Outcome<W>,
    is_on_time: bool,
}

pub struct Rounds<'a, W> {
    pub task: &'a Task<'a, W>,
    /// Without one, the rounds end at the first recipe, which is a shortest one.
    pub graph: Option<&'a Graph<'a, W>>,
    pub threads: usize,
    pub deadline: &'a Deadline,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl<W: Word> Rounds<'_, W> {
    /// Shortens the recipe and raises the bound until they meet, the rounds are played or the deadline passes.
    pub fn run(&self, standing: &mut Standing<W>, rounds: usize) {
        let (unpainted, paints) = (self.task.unpainted(), self.task.paints_required());
        let length = standing.searched;
        let mut proof = Proof { task: self.task, unpainted: (paints > 0).then_some(&unpainted), paints, length };
        let start = self.graph.map(|graph| {
            let own = graph.recipe();
            (graph, [standing.best.as_ref().map_or_else(|| own.clone(), |best| graph.adopt(best)), own])
        });
        let mut lanes = Vec::new();
        while lanes.len() < LANES && !self.deadline.has_passed() {
            let chain =
                start.as_ref().map(|(graph, recipes)| Chain::new(graph, &recipes[lanes.len() % 2], lanes.len() as u64));
            lanes.push(Lane { chain, exact: proof.share(lanes.len()), outcome: Outcome::Paused, is_on_time: true });
        }
        let mut reported = standing.progress();
        for round in 1..=rounds {
            let is_idle = lanes.iter().all(|lane| lane.chain.is_none() && lane.exact.is_none());
            if standing.is_proven() || is_idle || self.deadline.has_passed() {
                break;
            }
            let gap = standing.best.as_ref().map_or(0, |best| best.length().saturating_sub(proof.length));
            self.play(&mut lanes, gap);
            if !lanes.iter().all(|lane| lane.is_on_time) {
                break;
            }
            let best =
                lanes.iter().filter_map(|lane| Some(&lane.chain.as_ref()?.best)).min_by_key(|best| best.length());
            if let Some(best) = best.cloned() {
                standing.offer(&best);
                if round % ROUNDS_APART == 0 {
                    let chains = lanes.iter_mut().filter_map(|lane| lane.chain.as_mut());
                    let lagging = chains.filter(|chain| chain.best.length() > best.length() + 1);
                    lagging.for_each(|chain| chain.restart_from(&best));
                }
            }
            Self::advance(&mut proof, &mut lanes, standing);
            if standing.progress() != reported {
                reported = standing.progress();
                (self.report)(reported);
            }
        }
    }

    /// One round. The exact search gets more of it when the `gap` that it has to close is small.
    fn play(&self, lanes: &mut [Lane<W>], gap: usize) {
        let slowness = size_of::<W>().div_ceil(8);
        let exact_effort = EXACT_EFFORT * if gap <= 3 { 4 } else { 1 } / slowness;
        let waiting = Mutex::new(lanes.iter_mut());
        let work = || {
            while let Some(lane) = waiting.lock().ok().and_then(|mut lanes| lanes.next()) {
                lane.is_on_time = !self.deadline.has_passed()
                    && lane.chain.as_mut().is_none_or(|chain| chain.run(ANNEALING_EFFORT / slowness, self.deadline));
                if let Some(exact) = lane.exact.as_mut().filter(|_| lane.is_on_time) {
                    lane.outcome = exact.run(exact_effort);
                }
            }
        };
        workers::run(self.threads.min(LANES), work);
    }

    /// Draws what follows from the exact search's round, and deals the next length if this one is settled.
    fn advance<'a>(proof: &mut Proof<'a, W>, lanes: &mut [Lane<'a, W>], standing: &mut Standing<W>) {
        let found = lanes.iter().find_map(|lane| match &lane.outcome {
            Outcome::Found(draft) => Some(draft),
            _ => None,
        });
        let is_exhausted = lanes.iter().all(|lane| matches!(lane.outcome, Outcome::Exhausted));
        let is_settled = is_exhausted || found.is_some();
        if let Some(draft) = found
            && proof.unpainted.take().is_none()
        {
            standing.offer(draft);
        }
        proof.length += usize::from(is_exhausted);
        standing.searched = proof.length;
        standing.lower_bound = standing.lower_bound.max(proof.length);
        if is_settled {
            for (index, lane) in lanes.iter_mut().enumerate() {
                (lane.exact, lane.outcome) = (proof.share(index), Outcome::Paused);
            }
        }
    }
}
