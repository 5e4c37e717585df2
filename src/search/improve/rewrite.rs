//! The strategy that rewrites the best recipe of a structure, with several chains side by side.

use super::chain::{Chain, is_wide};
use super::closure::closure;
use super::halves;
use super::program::{MOST_STEPS, Program};
use super::repair::{Repairer, WantGraph};
use super::sweep::opening;
use crate::budget::Deadline;
use crate::portable::Choose;
use crate::recipe::{Move, needed};
use crate::search::strategy::{FULL_SHARE, State, Strategy};
use crate::search::task::Task;
use crate::search::work::Work;
use crate::shape::{Form, Grid, Word};
use crate::workers;
use fastrand::Rng;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The chains, and the work of each in a turn. Neither depends on the threads.
const CHAINS: usize = 8;
const CHAIN_TURN: Work = 30_000;
/// With the table, so many explore. Recipes that are put together differently end up to three steps apart.
const EXPLORERS: usize = 6;
/// On a wide board a chain is slow to come down, so fewer share the work.
const WIDE_CHAINS: usize = 4;
const WIDE_EXPLORERS: usize = 3;
/// The turns after which the chains that lag take over the best recipe. The table's changes repay a longer stay apart.
const TURNS_APART: usize = 2;
const TURNS_APART_WITH_TABLE: usize = 8;
/// The turns between one graph of wants and the next.
const GRAPH_TURNS: usize = 16;
/// The sizes of the graphs on four parts, in their order and then over again. Graphs that differ find different recipes.
const GRAPH_SIZES: [usize; 4] = [300, 900, 500, 1500];
/// The most that a size may come to, times the slowness and the square of the parts. A larger graph makes a turn long.
const LARGEST_GRAPH: usize = 32_000;
/// The shapes of few steps that a graph knows, on a small board.
const SIMPLE_SHAPES: usize = 1000;
/// A recipe too long for a `Program` is rewritten a window at a time: so many steps, for so many turns.
const WINDOW_STEPS: usize = 80;
const WINDOW_TURNS: usize = 2;

pub(crate) struct Rewriting<W: 'static> {
    chains: Vec<Chain<'static, W>>,
    /// The steps that follow the window, if the chains have only that.
    rest: Vec<Move<W>>,
    turns: usize,
    rng: Rng,
    is_seeded: bool,
}

impl<W: Word> Strategy<W> for Rewriting<W> {
    fn name(&self) -> &'static str {
        "rewriting"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let can_start = state.structure.best.is_some() && state.elapsed >= opening(state.task.grid.board);
        state.structure_share(if can_start { FULL_SHARE } else { 0 })
    }

    fn advance(&mut self, state: &mut State<W>, _: Work, _: &Deadline) -> Work {
        let (grid, targets, slowness) = (state.task.grid, &state.structure.targets, state.task.slowness() as Work);
        let Some(moves) = &state.structure.best else { return 0 };
        let (table, mut work) = (halves::table(grid), 0);
        let has_table = table.is_some();
        // Only once: a turn that finds no window must draw another at the next.
        if !std::mem::replace(&mut self.is_seeded, true) {
            self.rng.seed(state.seed);
        }
        let (chains, explorers) = match is_wide(grid) {
            true => (WIDE_CHAINS, WIDE_EXPLORERS),
            false => (CHAINS, if has_table { EXPLORERS } else { 0 }),
        };
        if self.chains.is_empty() || !self.rest.is_empty() && self.turns == WINDOW_TURNS {
            let Some((window, rest)) = window(grid, moves, targets, &mut self.rng) else { return CHAIN_TURN };
            self.chains = (0..chains).map(|_| Chain::new(grid, &window, self.rng.u64(..))).collect();
            self.chains[..explorers].iter_mut().for_each(|chain| chain.explores = rest.is_empty());
            self.chains.iter_mut().for_each(|chain| chain.anneals = is_wide(grid) && rest.is_empty());
            (self.rest, self.turns, work) = (rest, 0, 16 * moves.len() as Work);
        }
        for chain in self.chains.iter_mut().filter(|chain| chain.explores && chain.fresh.is_none()) {
            chain.fresh = state.structure.swept.pop().and_then(|moves| Program::from_moves(grid, &moves, targets));
        }
        let own = self.best().clone();
        let whole = self.rest.is_empty().then(|| Program::from_moves(grid, moves, targets)).flatten();
        let best = whole.filter(|whole| whole.len() < own.len()).unwrap_or(own);
        if self.turns.is_multiple_of(if has_table { TURNS_APART_WITH_TABLE } else { TURNS_APART }) {
            let lagging = self.chains.iter_mut().filter(|chain| chain.best.len() > best.len());
            lagging.for_each(|chain| chain.catch_up(&best));
        }
        // A recipe from the table, or from a large board's sweep, gains more from walks at first.
        let delay = if has_table || is_wide(grid) { 2 } else { 0 };
        let renews = self.turns % GRAPH_TURNS == delay && repairing_chains(&state.task) > 0;
        if renews {
            work += self.renew_graph(&state.task, &best);
        }
        // On a large board a new graph is enough for one turn.
        if !renews || state.task.is_small() {
            let run =
                |chain: &mut Chain<W>| chain.run(table.as_ref(), CHAIN_TURN * (CHAINS / chains) as Work / slowness);
            work += workers::each(workers::threads(&state.budget), &mut self.chains, run).iter().sum::<Work>();
        }
        self.turns += 1;
        let rewritten = Vec::from_iter(self.best().moves().chain(self.rest.iter().copied()));
        if rewritten.len() < moves.len() {
            state.offer_structure(&needed(grid, &rewritten, targets));
        }
        work * slowness
    }
}

impl<W: Word> Rewriting<W> {
    pub(crate) fn new() -> Self {
        Self { chains: Vec::new(), rest: Vec::new(), turns: 0, rng: Rng::with_seed(0), is_seeded: false }
    }

    fn best(&self) -> &Program<W> {
        self.chains.iter().map(|chain| &chain.best).min_by_key(|best| best.len()).expect("the chains have started")
    }

    /// Gives the chains a new graph of wants for the outputs of `best`, and gives the work of that.
    fn renew_graph(&mut self, task: &Task<'static, W>, best: &Program<W>) -> Work {
        let (grid, round) = (task.grid, self.turns / GRAPH_TURNS);
        let (simple, _) = closure(&Task::usual(grid), SIMPLE_SHAPES / repair_cost(task), &Deadline::never());
        // A wide board has more rotations of each want, and more ways to cut each shape.
        let parts = grid.parts.max(4) as usize;
        let size =
            (GRAPH_SIZES[round % GRAPH_SIZES.len()] * 4 / parts).min(LARGEST_GRAPH / parts.pow(2) / task.slowness());
        let graph = Arc::new(WantGraph::new(grid, best, simple.moves(), size));
        for chain in self.chains.iter_mut().take(repairing_chains(task)) {
            chain.repairer = Some(Repairer::new(grid, graph.clone(), self.rng.u64(..)));
        }
        graph.work
    }
}

/// About how many times longer a repair takes than on a small board of four parts.
fn repair_cost<W: Word>(task: &Task<W>) -> usize {
    (task.grid.parts.max(4) as usize / 4 * task.slowness() / 2).max(1)
}

/// The chains that make repairs: fewer where those are slow, and none on the largest boards, where they gain nothing.
fn repairing_chains<W: Word>(task: &Task<W>) -> usize {
    CHAINS / repair_cost(task)
}

/// The recipe as a program. Of one that is too long, the steps behind some random shapes, and apart from them the rest.
fn window<W: Word>(
    grid: &Grid<W>,
    moves: &[Move<W>],
    targets: &[Form<W>],
    rng: &mut Rng,
) -> Option<(Program<W>, Vec<Move<W>>)> {
    if moves.len() < MOST_STEPS {
        return Some((Program::from_moves(grid, moves, targets)?, Vec::new()));
    }
    let (mut picked, mut inside) = (Vec::new(), Vec::new());
    for _ in 0..8 {
        picked.push(moves[rng.index(..moves.len())].results(grid)[0]);
        match needed(grid, moves, &picked) {
            larger if larger.len() <= WINDOW_STEPS => inside = larger,
            _ => _ = picked.pop(),
        }
    }
    let rest = Vec::from_iter(moves.iter().copied().filter(|step| !inside.contains(step)));
    let mut wanted = FxHashSet::from_iter(rest.iter().flat_map(|step| step.inputs).chain(targets.iter().copied()));
    let outputs = Vec::from_iter(inside.iter().flat_map(|step| step.results(grid)).filter(|form| wanted.remove(form)));
    Program::from_moves(grid, &inside, &outputs).filter(|window| window.len() > 0).map(|window| (window, rest))
}
