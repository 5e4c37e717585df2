//! Shortening a recipe by rounds of beam search, each larger than the last.

use super::beam::{Beam, Scout};
use super::guide::{Guide, Scale};
use super::halves;
use super::stock::Stocks;
use crate::budget::{Budget, Deadline};
use crate::portable::Choose;
use crate::recipe::{Move, needed};
use crate::search::strategy::{State, Strategy};
use crate::search::tuning::{Work, beam_share, sweep_opening};
use crate::shape::{Form, Grid, Word};
use crate::workers;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Sorting the children of a wider beam would delay Ctrl-C.
const WIDEST: usize = 1 << 13;
/// Larger caches are slow to grow and to free, which would delay it too.
const MOST_CACHED_BYTES: usize = 256 << 20;
/// The most steps of a recipe that is sought when none is known.
const LONGEST_UNAIDED: usize = 400;

/// The rounds are the same on every run: only how many there are depends on the clock.
pub(crate) struct Shortener<W: 'static> {
    grid: &'static Grid<W>,
    targets: Vec<Form<W>>,
    stocks: Arc<Stocks>,
    budget: Budget,
    guide: Option<Guide<'static, W>>,
    scouts: Vec<Scout<W>>,
    /// The recipe that repairs start from. It drifts among those as short as the best.
    current: Vec<Move<W>>,
    round: usize,
    /// The work at which the repairs of this round end.
    repairs_until: u64,
    random: fastrand::Rng,
    /// The effort so far, counted in children of a beam.
    work: u64,
}

impl<W: Word> Strategy<W> for Shortener<W> {
    fn name(&self) -> &'static str {
        "beam search"
    }

    fn share(&self, state: &State<W>) -> u64 {
        let (board, length) = (self.grid.board, state.structure.best.as_ref().map(Vec::len));
        let share = beam_share(length.filter(|_| halves::table(board).is_some()), state.elapsed);
        if state.elapsed < sweep_opening(board) { 0 } else { state.structure_share(share) }
    }

    /// Starts a round, or makes one repair.
    fn advance(&mut self, state: &mut State<W>, _: Work, deadline: &Deadline) -> Work {
        if self.round == 0 {
            self.targets.clone_from(&state.structure.targets);
        }
        if let Some(best) =
            state.structure.best.as_ref().filter(|best| self.round == 0 || best.len() < self.current.len())
        {
            self.current.clone_from(best);
        }
        let before = self.work;
        if self.work < self.repairs_until && !self.current.is_empty() {
            self.repair(deadline);
        } else {
            self.round += 1;
            self.renew_guide(deadline);
            self.search(&[], self.width(), deadline);
            // The longer a recipe, the less a beam from the start can see of it, and the more repairs are worth.
            self.repairs_until = self.work + (self.work - before) * self.current.len().min(30) as u64 / 24;
        }
        if !self.current.is_empty() {
            state.offer_structure(&self.current);
        }
        4 * (self.work - before)
    }
}

impl<W: Word> Shortener<W> {
    pub(crate) fn new(grid: &'static Grid<W>, stocks: &Arc<Stocks>, budget: &Budget) -> Self {
        Self {
            grid,
            targets: Vec::new(),
            stocks: stocks.clone(),
            budget: budget.clone(),
            guide: None,
            scouts: Vec::new(),
            current: Vec::new(),
            round: 0,
            repairs_until: 0,
            random: fastrand::Rng::with_seed(0),
            work: 0,
        }
    }

    fn width(&self) -> usize {
        // Each partial recipe is kept to the end, and has some tens of children for a while.
        let bytes = 6 * size_of::<Form<W>>() * (self.most_steps() + 64);
        let planned = 1 << (2 * self.round).min(self.round + 3).min(WIDEST.ilog2() as usize);
        (self.budget.memory_bytes / 4 / bytes).clamp(1, planned)
    }

    fn most_steps(&self) -> usize {
        if self.current.is_empty() { LONGEST_UNAIDED } else { self.current.len() + 1 }
    }

    /// The steps of this round's stock, and the size of its guide. Guides that differ find different recipes.
    fn plan(&self) -> (usize, Scale) {
        let (steps, wants, edges) = match self.round {
            1 => (3, 300, 3000),
            2 | 3 => (4, 2000, 10_000),
            // Few wants leave the inner parts of a tall shape with few rules, and many are slow to match.
            round => (5 + usize::from(round > 6), [16_000, 4000][round % 2], [10_000, 20_000, 40_000][round % 3]),
        };
        // A wide board has more rotations of each want, and more ways to cut each shape.
        let wideness = self.grid.parts.max(4) as usize / 4;
        let steps = steps.min([6, 6, 5, 4][wideness.min(3)]);
        // A stock grows up to eightfold with each step, and a want can bring hundreds of edges.
        let allowance = self.budget.memory_bytes / 8 / size_of::<Form<W>>();
        let steps = (1..=steps).rfind(|&steps| 8 << (3 * steps) <= allowance).unwrap_or(0);
        let wants = (wants / wideness).min(allowance / 1024).max(1);
        (
            steps,
            Scale {
                wants,
                edges: edges.min(allowance / 16),
                stacks_tops: self.round > 2 && !self.round.is_multiple_of(4),
            },
        )
    }

    fn renew_guide(&mut self, deadline: &Deadline) {
        let (steps, scale) = self.plan();
        self.scouts.clear();
        self.guide = None;
        let Some(stock) = self.stocks.within(self.grid, steps, deadline) else { return };
        self.guide = Guide::new(self.grid, &self.targets, &self.current, &stock, scale, deadline);
        self.work += self.guide.as_ref().map_or(1 << (self.round + 14).min(22), |guide| guide.work);
        let share = (self.budget.memory_bytes / 8).min(MOST_CACHED_BYTES);
        let affordable = share / self.guide.as_ref().map_or(1, Guide::bytes_to_evaluate);
        let threads = workers::threads(&self.budget).min(affordable).max(1);
        self.scouts.resize_with(threads, || Scout::new(share / threads));
    }

    /// Keeps a random part of the current recipe, and finishes it anew.
    fn repair(&mut self, deadline: &Deadline) {
        let (grid, length) = (self.grid, self.current.len());
        let kept: Vec<_> = if self.random.bool() {
            let count = self.random.index(1..=3 + length / 16);
            let mut pick = || self.current[self.random.index(..length.max(2) - 1)].results(grid)[0];
            (0..count).map(|_| pick()).collect()
        } else {
            // All but one step and those that depend on it.
            let mut lost = FxHashSet::from_iter(self.current[self.random.index(..length)].results(grid));
            let spared = self.current.iter().filter(|step| {
                let depends = step.inputs.iter().chain(&step.results(grid)).any(|form| lost.contains(form));
                lost.extend(step.results(grid).into_iter().filter(|_| depends));
                !depends
            });
            spared.map(|step| step.results(grid)[0]).collect()
        };
        let given = needed(grid, &self.current, &kept);
        self.search(&given, (self.width() / 16).max(2), deadline);
    }

    fn search(&mut self, given: &[Move<W>], width: usize, deadline: &Deadline) {
        let most_steps = self.most_steps() - given.len() / 2;
        self.work += 1000;
        let Some(guide) = &mut self.guide else { return };
        let mut beam = Beam { guide, scouts: &mut self.scouts, deadline, width, seed: self.random.u64(..), work: 0 };
        let found = beam.run(given, most_steps);
        self.work += beam.work;
        self.consider(found.unwrap_or_default(), deadline);
    }

    fn consider(&mut self, found: Vec<Vec<Move<W>>>, deadline: &Deadline) {
        // Work that was cut short may have found what the whole would not.
        if deadline.has_passed() {
            return;
        }
        for moves in found {
            let recipe = needed(self.grid, &moves, &self.targets);
            if self.current.is_empty() || recipe.len() <= self.current.len() {
                self.current = recipe;
            }
        }
    }
}
