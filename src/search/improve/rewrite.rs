//! The strategy that rewrites the best recipe of a structure, with one chain in each lane.

use super::chain::Chain;
use super::halves;
use super::program::{MOST_STEPS, Program};
use crate::budget::Deadline;
use crate::search::strategy::{State, Strategy};
use crate::search::tuning::{CHAIN_TURN, CHAINS, CHAINS_APART, FULL_SHARE, Work, sweep_opening};
use crate::shape::Word;
use crate::workers;

#[derive(Default)]
pub(crate) struct Rewriting<W: 'static> {
    chains: Vec<Chain<'static, W>>,
    turns: usize,
}

impl<W: Word> Strategy<W> for Rewriting<W> {
    fn name(&self) -> &'static str {
        "rewriting"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let fits = state.structure.best.as_ref().is_some_and(|best| best.len() < MOST_STEPS);
        let has_opened = state.elapsed >= sweep_opening(state.task.grid.board);
        state.structure_share(if fits && has_opened { FULL_SHARE } else { 0 })
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        let (grid, structure) = (state.task.grid, &state.structure);
        let best = structure.best.as_ref().and_then(|moves| Program::from_moves(grid, moves, &structure.targets));
        let Some(best) = best else { return 0 };
        if self.chains.is_empty() {
            self.chains.extend((0..CHAINS).map(|seed| Chain::new(grid, halves::table(grid.board), &best, seed)));
        }
        self.turns += 1;
        if self.turns.is_multiple_of(CHAINS_APART) {
            let lagging = self.chains.iter_mut().filter(|chain| chain.best.len() > best.len());
            lagging.for_each(|chain| chain.restart_from(&best));
        }
        let slowness = state.task.slowness() as Work;
        let run = |chain: &mut Chain<W>| chain.run(CHAIN_TURN / slowness, deadline);
        let done: Work = workers::each(workers::threads(&state.budget), &mut self.chains, run).iter().sum();
        for chain in self.chains.iter().filter(|_| !deadline.has_passed()) {
            state.offer_structure(&Vec::from_iter(chain.best.moves()));
        }
        done * slowness
    }
}
