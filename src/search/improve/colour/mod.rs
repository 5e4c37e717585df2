//! Recipes for any notation and factory, found by working back from the goals.

mod and_or;
mod anneal;
mod build;
mod expand;
pub(crate) mod reductions;
mod step_index;
mod translate;

pub(crate) use build::{BARELY, GraphSize, MODEST, QUICK};

use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::draft::Draft;
use crate::search::strategy::{FULL_SHARE, State, Strategy};
use crate::search::work::{LANE_EFFORT, LANES, LANES_WORK, Work};
use crate::shape::Word;
use crate::workers;
use and_or::AndOrGraph;
use anneal::Chain;
use build::{Building, Built, build};
use std::sync::Arc;

/// The turns at which the graph is built anew, around the best recipes so far.
const RENEWALS: [usize; 3] = [14, 32, 128];
/// The most steps of a recipe that is annealed, on a small board.
const LONGEST_ANNEALED: usize = 35_000;
/// The turns after which the lanes that lag take over the best recipe.
const TURNS_APART: usize = 16;

/// Anneals recipes in a graph of subgoals, one chain in each lane.
#[derive(Default)]
pub(crate) struct Annealing<W: 'static> {
    /// Steps that are known to lead to the goals' structures, here or in the usual factory.
    pub known: Vec<Move<W>>,
    /// Whether the last graph outgrew the memory.
    pub lacks_room: bool,
    graph: Option<Arc<AndOrGraph<W>>>,
    /// The next graph, while it is being built.
    next: Option<Building<W>>,
    chains: Vec<Chain<W>>,
    turns: usize,
}

impl<W: Word> Annealing<W> {
    /// Builds a new graph and offers its recipe. False if it has none for some goal, and then the old one stays.
    pub(crate) fn renew(&mut self, state: &mut State<W>, size: GraphSize, deadline: &Deadline) -> bool {
        let built = build(state, &self.known, size, deadline.clone()).finish();
        self.adopt(state, built, deadline)
    }

    fn adopt(&mut self, state: &mut State<W>, built: Built<W>, deadline: &Deadline) -> bool {
        self.lacks_room = built.lacks_room;
        let Some(graph) = built.graph else { return false };
        let Some(recipe) = graph.recipe(deadline) else { return false };
        state.offer(&recipe);
        (self.graph, self.chains) = (can_copy(state).then(|| Arc::new(graph)), Vec::new());
        true
    }
}

/// Whether there is a recipe of which each lane can afford its own copies.
fn can_copy<W: Word>(state: &State<W>) -> bool {
    state.length().is_some_and(|length| length <= LONGEST_ANNEALED / state.task.slowness())
}

impl<W: Word> Strategy<W> for Annealing<W> {
    fn name(&self) -> &'static str {
        "annealing"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let can_renew = can_copy(state) && self.turns <= RENEWALS[0];
        if self.graph.is_some() || self.next.is_some() || can_renew { FULL_SHARE } else { 0 }
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        if let Some(mut next) = self.next.take() {
            let before = next.work();
            next.step();
            let work = next.work() - before;
            match next.result.take() {
                Some(built) => _ = self.adopt(state, built, &Deadline::never()),
                None => self.next = Some(next),
            }
            return work;
        }
        self.turns += 1;
        if RENEWALS.contains(&self.turns) {
            self.known.extend(state.structure.best.iter().flatten());
            self.known.extend(state.best.iter().flat_map(Draft::moves).filter(|step| step.op != Op::Paint));
            self.next = Some(build(state, &self.known, MODEST, Deadline::never()));
            return 0;
        }
        let (Some(graph), Some(best)) = (&self.graph, &state.best) else { return 0 };
        if self.chains.len() < LANES {
            let Some(derived) = graph.recipe(deadline) else { return 0 };
            let recipes = [best.without_reductions(), derived];
            let lanes = (self.chains.len()..LANES).take_while(|_| !deadline.has_passed());
            self.chains
                .extend(lanes.map(|lane| Chain::new(graph.clone(), &recipes[lane % 2], state.seed ^ lane as u64)));
        }
        let effort = LANE_EFFORT / state.task.slowness();
        workers::each(workers::threads(&state.budget), &mut self.chains, |chain| chain.run(effort, deadline));
        let best = self.chains.iter().map(|chain| &chain.best).min_by_key(|best| best.rank(&state.task));
        if let Some(best) = best.filter(|_| !deadline.has_passed()).cloned() {
            state.offer(&best);
            if self.turns.is_multiple_of(TURNS_APART) {
                let lagging = self.chains.iter_mut().filter(|chain| chain.best.length() > best.length() + 1);
                lagging.for_each(|chain| chain.restart_from(&best));
            }
        }
        LANES_WORK
    }
}
