//! Recipes for any notation and factory, found by working back from the goals.

mod and_or;
mod anneal;
pub(crate) mod closure;
mod expand;
pub(crate) mod reductions;
mod rewrite;
mod step_index;
mod step_set;

use crate::budget::Deadline;
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::coloured::ColouredForm;
use crate::search::draft::Draft;
use crate::search::strategy::{State, Strategy};
use crate::search::subgoal::Subgoal;
use crate::search::tuning::{
    FULL_SHARE, GraphSize, LANE_EFFORT, LANES, LANES_WORK, LONGEST_ANNEALED, QUICK, RENEWALS, TURNS_APART, Work,
};
use crate::shape::Word;
use crate::workers;
use and_or::AndOrGraph;
use anneal::Chain;
use closure::{closure, room_for};
use expand::{Limits, expand};
use std::sync::Arc;
use step_index::StepIndex;

/// Anneals recipes in a graph of subgoals, one chain in each lane.
#[derive(Default)]
pub(crate) struct Annealing<W: 'static> {
    /// Steps that are known to lead to the goals' structures, here or in the usual factory.
    pub known: Vec<Move<W>>,
    /// Whether the last graph outgrew the memory.
    pub lacks_room: bool,
    graph: Option<Arc<AndOrGraph<W>>>,
    chains: Vec<Chain<W>>,
    turns: usize,
}

impl<W: Word> Annealing<W> {
    /// Builds a new graph and offers its recipe. False if it has none for some goal, and then the old one stays.
    pub(crate) fn renew(&mut self, state: &mut State<W>, size: GraphSize, deadline: &Deadline) -> bool {
        let task = &*state.task;
        let at_most = room_for(&state.budget, size_of::<Subgoal<W>>() + size_of::<ColouredForm<W>>());
        let mut index = StepIndex::default();
        let stock = closure(&task.bare().aiming_at([]), at_most.min(size.stock / task.slowness()), deadline).0;
        index.add(task.grid, stock.moves());
        index.add(task.grid, rewrite::rewritten(task, &self.known));
        // For game codes without crystals, the free reductions from the goals alone do better than any bare recipe.
        let is_hard = task.goals.iter().any(|goal| goal.member.form.crystals().any() || goal.member.coloured().none());
        // Memory bounds the extras. The subgoals that a known construction needs are few, and always allowed.
        let limits = Limits {
            freely: at_most.min(size.subgoals / task.slowness()),
            behind_known_steps: size.behind_known_steps && is_hard,
            at_most: at_most.max(QUICK.subgoals),
        };
        let expansion = expand(task, &mut index, limits, deadline);
        self.lacks_room = expansion.as_ref().is_some_and(|expansion| expansion.is_cut_short);
        let Some(graph) = expansion.and_then(|expansion| AndOrGraph::new(state.task.clone(), expansion, deadline))
        else {
            return false;
        };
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
        let can_renew = can_copy(state) && self.turns <= RENEWALS[0].0;
        if self.graph.is_some() || can_renew { FULL_SHARE } else { 0 }
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        self.turns += 1;
        if let Some(&(_, size)) = RENEWALS.iter().find(|(turn, _)| *turn == self.turns) {
            self.known.extend(state.structure.best.iter().flatten());
            self.known.extend(state.best.iter().flat_map(Draft::moves).filter(|step| step.op != Op::Paint));
            self.renew(state, size, deadline);
        }
        let (Some(graph), Some(best)) = (&self.graph, &state.best) else { return 0 };
        if self.chains.len() < LANES {
            let Some(derived) = graph.recipe(deadline) else { return 0 };
            let recipes = [graph.adopt(best), derived];
            let lanes = (self.chains.len()..LANES).take_while(|_| !deadline.has_passed());
            self.chains.extend(lanes.map(|lane| Chain::new(graph.clone(), &recipes[lane % 2], lane as u64)));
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
