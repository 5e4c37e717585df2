//! Shortening a recipe by rounds of beam search, each larger than the last.

use super::beam::{Beam, Scout, knob};
use super::guide::{Guide, Scale};
use super::stock::Stocks;
use crate::budget::{Budget, Deadline};
use crate::recipe::{Move, needed};
use crate::shape::{Form, Grid, Word};

/// Sorting the children of a wider beam would delay Ctrl-C.
const WIDEST: usize = 1 << 14;
/// The most steps of a recipe that is sought when none is known.
const LONGEST_UNAIDED: usize = 400;

/// The rounds are the same on every run: only how many there are depends on the clock.
pub struct Shortener<'a, W> {
    grid: &'a Grid<W>,
    targets: &'a [Form<W>],
    stocks: &'a Stocks,
    budget: &'a Budget,
    guide: Option<Guide<'a, W>>,
    scouts: Vec<Scout<W>>,
    /// The recipe that repairs start from. It drifts among those as short as the best.
    current: Vec<Move<W>>,
    round: usize,
    /// The work at which the repairs of this round end.
    repairs_until: u64,
    random: fastrand::Rng,
    /// The steps looked at so far, a measure of effort that is the same on every run.
    pub work: u64,
}

impl<'a, W: Word> Shortener<'a, W> {
    pub fn new(
        grid: &'a Grid<W>,
        targets: &'a [Form<W>],
        first: &[Move<W>],
        stocks: &'a Stocks,
        budget: &'a Budget,
    ) -> Self {
        Self {
            grid,
            targets,
            stocks,
            budget,
            guide: None,
            scouts: Vec::new(),
            current: first.to_vec(),
            round: 0,
            repairs_until: 0,
            random: fastrand::Rng::with_seed(0),
            work: 0,
        }
    }

    /// Runs one beam, and gives the best recipe so far.
    pub fn advance(&mut self, deadline: &Deadline) -> Option<&[Move<W>]> {
        if self.work < self.repairs_until && !self.current.is_empty() {
            self.repair(deadline);
        } else {
            self.round += 1;
            let before = self.work;
            self.renew_guide(deadline);
            self.search(&[], self.width(), deadline);
            self.repairs_until = self.work + (self.work - before) * knob("REPAIR", 50) as u64 / 100;
        }
        Some(&self.current[..]).filter(|recipe| !recipe.is_empty())
    }

    fn width(&self) -> usize {
        // Each partial recipe is kept to the end, and has some tens of children for a while.
        let bytes = 6 * size_of::<Form<W>>() * (self.most_steps() + 64);
        (1usize << (2 * self.round).min(self.round + 6).min(20))
            .min(WIDEST)
            .min(self.budget.memory_bytes / 4 / bytes)
            .max(1)
    }

    fn most_steps(&self) -> usize {
        if self.current.is_empty() { LONGEST_UNAIDED } else { self.current.len() + 1 }
    }

    fn renew_guide(&mut self, deadline: &Deadline) {
        let slowness = self.grid.parts.max(4) as usize / 4;
        let (steps, wants, edges) = match self.round {
            1 => (3, 300, 3000),
            2 | 3 => (4, 2000, 10_000),
            4 | 5 => (5, 4000, 20_000),
            round => (6, 8000, [10_000, 20_000, 40_000][round % 3]),
        };
        let steps = steps - usize::from(slowness > 1 && steps > 3) - usize::from(slowness > 2 && steps > 4);
        // A stock has up to eight times as many shapes with each step, and a want some tens of edges for each rotation.
        let allowance = self.budget.memory_bytes / 8 / size_of::<Form<W>>();
        let steps = (1..=steps).rfind(|&steps| 32 << (3 * steps - 2) <= allowance).unwrap_or(0);
        let scale = Scale { wants: (wants / slowness).min(allowance / 4096).max(1), edges: edges.min(allowance / 64) };
        self.scouts.clear();
        self.guide = None;
        let Some(stock) = self.stocks.within(self.grid, steps, deadline) else { return };
        self.guide = Guide::new(self.grid, self.targets, &self.current, &stock, scale, deadline);
        self.work += self.guide.as_ref().map_or(1 << (2 * self.round).min(24), |guide| guide.work);
        let share = self.budget.memory_bytes / 4;
        let threads = super::workers::threads(self.budget)
            .min(share / self.guide.as_ref().map_or(1, Guide::bytes_to_evaluate))
            .max(1);
        self.scouts.resize_with(threads, || Scout::new(share / threads));
    }

    /// Keeps a random part of the current recipe, and finishes it anew.
    fn repair(&mut self, deadline: &Deadline) {
        let (grid, length) = (self.grid, self.current.len());
        let kept: Vec<_> = if self.random.bool() {
            let count = self.random.usize(1..=3 + length / 16);
            let mut pick = || self.current[self.random.usize(..length.max(2) - 1)].results(grid)[0];
            (0..count).map(|_| pick()).collect()
        } else {
            // All but one step and those that depend on it.
            let mut lost = self.current[self.random.usize(..length)].results(grid).to_vec();
            let spared = self.current.iter().filter(|step| {
                let depends = step.inputs.iter().chain(&step.results(grid)).any(|form| lost.contains(form));
                lost.extend(step.results(grid).into_iter().filter(|_| depends));
                !depends
            });
            spared.map(|step| step.results(grid)[0]).collect()
        };
        let given = needed(grid, &self.current, &kept);
        self.search(&given, (self.width() / knob("NARROW", 16) as usize).max(2), deadline);
    }

    fn search(&mut self, given: &[Move<W>], width: usize, deadline: &Deadline) {
        let most_steps = self.most_steps() - given.len() / 2;
        self.work += 1000;
        let Some(guide) = &mut self.guide else { return };
        let mut beam = Beam { guide, scouts: &mut self.scouts, deadline, work: 0 };
        let found = beam.run(given, width, most_steps, self.random.u64(..));
        self.work += beam.work;
        // A beam that was cut short may have found what a whole one would not.
        if deadline.has_passed() {
            return;
        }
        for moves in found {
            let recipe = needed(self.grid, &moves, self.targets);
            if self.current.is_empty() || recipe.len() <= self.current.len() {
                self.current = recipe;
            }
        }
    }
}
