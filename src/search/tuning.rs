//! The numbers that steer the search. They change how soon a recipe or a bound is found, never whether it is right.

use crate::shape::Board;
use std::ops::Range;
use std::time::Duration;

/// Effort, counted in what the strategies do and never by the clock. One core does about 20 million in a second.
pub(crate) type Work = u64;

/// The time that finding a first recipe may take, however small the budget.
pub(super) const CONSTRUCTION_TIME: Duration = Duration::from_millis(500);

/// The share of the work that the main strategy for a question has. The others are relative to it.
pub(super) const FULL_SHARE: u64 = 100;
/// The work that the prover of structures does alone at first. It settles recipes of up to six steps.
pub(super) const HEAD_START: Work = 20_000;
/// The work in which the shortener finds most of what it ever will. A recipe of nine steps may still be hiding then.
const FIRST_SHORTENING: Work = 20_000_000;
/// The work of the default budget on two cores, after which the shortener seldom gains a step.
const LONG_SHORTENING: Work = 200_000_000;

/// The share of the prover of structures: high where a proof is cheap or near.
///
/// It has done `own` work of all that has `elapsed`, and `expected` more would rule out its next length.
pub(super) fn structure_proof_share(lower_bound: usize, gap: usize, [own, elapsed, expected]: [Work; 3]) -> u64 {
    let is_within = |times| expected / times <= elapsed;
    match (lower_bound, gap) {
        (..=6, _) if own < HEAD_START => 100 * FULL_SHARE,
        (..=8, ..=1) => 1000,
        (9, ..=8) if elapsed > FIRST_SHORTENING => 600,
        (_, 1) if is_within(4) => 300,
        (..=10, _) if is_within(4) && elapsed > LONG_SHORTENING => 300,
        (..=8, ..=8) => 100,
        (..=9, _) => 30,
        _ if is_within(50) => 10,
        _ => 2,
    }
}

/// The work before rewriting and the beam start. On a wide board their turns are long, and a sweep gives a better start.
pub(super) fn sweep_opening(board: Board) -> Work {
    if board.parts() > 4 { 500 * (board.cells() * board.parts()) as Work } else { 0 }
}

/// The share of the sweep, after `work` of its own. It soon finds most of what it ever will.
pub(super) fn sweep_share(board: Board, work: Work) -> u64 {
    if work < 8 * sweep_opening(board) { 3 * FULL_SHARE } else { FULL_SHARE / 5 }
}

/// The share of the prover for any factory.
pub(super) fn general_proof_share(gap: usize) -> u64 {
    if gap <= 3 { 4 * FULL_SHARE } else { FULL_SHARE }
}

/// The share of the backward prover, after `work` of its own. Each length costs it about ten times the one before.
pub(super) fn regression_share(gap: usize, work: Work) -> u64 {
    match gap {
        _ if work < 100_000 => 100 * FULL_SHARE,
        ..=1 => 8 * FULL_SHARE,
        2 => 3 * FULL_SHARE,
        3 => FULL_SHARE / 2,
        _ => FULL_SHARE / 10,
    }
}

/// The work of weighing one set of conditions, and of one turn of the backward prover.
pub(super) const REGRESSION_COST: Work = 4;
pub(super) const REGRESSION_TURN: Work = 40_000;
/// The work that it may spend on other recipes as short as a proven one. It lists all of up to about six steps.
pub(super) const TIES_WORK: Work = 80_000;

/// The work before a question in colour, or in another factory, turns to its bare structure. It settles most short ones.
pub(super) const OPENING: Work = 4_000_000;
/// The percentage of their shares that the strategies on bare structures then get, where the goals have colours.
pub(super) const STRUCTURE_PERCENT: u64 = 30;

/// Work is dealt to this many lanes whatever the number of threads, so that the results do not depend on that.
pub(super) const LANES: usize = 16;
/// What a lane does in a turn on a small board, in the strategy's own steps: about a millisecond.
pub(super) const LANE_EFFORT: usize = 10_000;
/// The work of one turn of all lanes.
pub(super) const LANES_WORK: Work = (2 * LANES * LANE_EFFORT) as Work;
/// The most steps of a recipe that is annealed, on a small board.
pub(super) const LONGEST_ANNEALED: usize = 35_000;
/// How many turns of annealing pass before the lanes that lag take over the best recipe.
pub(super) const TURNS_APART: usize = 16;

/// The size of an AND/OR graph, on a small board.
#[derive(Clone, Copy)]
pub(super) struct GraphSize {
    /// The simple structures to list.
    pub stock: usize,
    /// The subgoals to expand freely.
    pub subgoals: usize,
    pub behind_known_steps: bool,
}

/// Enough to colour a known construction, for when any recipe will do.
pub(super) const BARELY: GraphSize = GraphSize { stock: 100, subgoals: 0, behind_known_steps: false };
pub(super) const QUICK: GraphSize = GraphSize { stock: 1_000, subgoals: 20_000, behind_known_steps: false };
pub(super) const MODEST: GraphSize = GraphSize { stock: 3_000, subgoals: 30_000, behind_known_steps: true };
const THOROUGH: GraphSize = GraphSize { stock: 30_000, subgoals: 150_000, behind_known_steps: true };
/// The turns of annealing at which its graph is built anew, around the best recipes so far.
pub(super) const RENEWALS: [(usize, GraphSize); 3] = [(16, MODEST), (64, THOROUGH), (512, THOROUGH)];

/// The share of the beam search. Where the table of halves serves, it gets the recipe's `length`, and pays on short ones.
pub(super) fn beam_share(length: Option<usize>, elapsed: Work) -> u64 {
    match length {
        None | Some(..=14) => FULL_SHARE,
        Some(_) if elapsed < 10_000_000 => 0,
        Some(_) => 25,
    }
}

/// The chains that rewrite a recipe, the work of each in a turn, and the turns before those that lag take over the best.
pub(super) const CHAINS: u64 = 8;
pub(super) const CHAIN_TURN: Work = 30_000;
pub(super) const CHAINS_APART: usize = 8;
/// The chance that a chain's large change is a whole new assembly, and that it goes on from a recipe one step longer.
pub(super) const FRESH_START: f32 = 0.08;
pub(super) const CHAIN_CLIMB: f32 = 0.2;
/// The work without a gain after which a walk ends: for any recipe, and for one that has come near the best.
pub(super) const SHORT_PATIENCE: Work = 2500;
pub(super) const LONG_PATIENCE: Work = 12_000;
/// The chance that a walk allows one step more, and that it tears out at least two, three and four.
pub(super) const WALK_CLIMB: f32 = 0.15;
pub(super) const LARGER_TEARS: [f32; 3] = [0.45, 0.07, 0.008];
/// The most shapes that the search for one replacement compares with patterns.
pub(super) const MOST_COMPARISONS: u64 = 300_000;
/// How many steps the recipes of two halves are taken to share. Each assembly draws a number.
pub(super) const SHARED_STEPS: Range<f32> = 3.0..7.0;
/// The most steps by which an assembly misjudges a way on purpose, and how many stacks it weighs.
pub(super) const ASSEMBLY_NOISE: f32 = 6.0;
pub(super) const ASSEMBLY_BREADTH: usize = 24;
