//! The search for the shortest recipe of bare structures, with the six operations and the usual start shape.

mod beam;
mod bound;
mod exact;
mod guide;
mod rewire;
mod shorten;
mod spelling;
mod steps;
mod stock;

use crate::budget::{Budget, Deadline};
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use exact::{Outcome, Proof, Target};
use shorten::Shortener;
use stock::Stocks;

/// The bounds of a running search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    pub length: Option<usize>,
    pub lower_bound: usize,
}

/// One question for the search.
pub struct Query<'a, W> {
    pub grid: &'a Grid<W>,
    pub targets: &'a [Form<W>],
    /// A recipe to beat, if one could be built.
    pub first: Option<Vec<Move<W>>>,
    pub budget: &'a Budget,
    pub deadline: Deadline,
    pub report: &'a (dyn Fn(Progress) + Sync),
}

/// The best recipe found, and a length that no recipe is under.
pub struct Bounds<W> {
    pub best: Option<Vec<Move<W>>>,
    pub lower_bound: usize,
}

impl<W> Bounds<W> {
    fn progress(&self) -> Progress {
        Progress { length: self.best.as_ref().map(Vec::len), lower_bound: self.lower_bound }
    }

    fn gap(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| best.len().saturating_sub(self.lower_bound))
    }

    /// The exact search's work, as a percentage of the shortener's: high where a proof is cheap or near.
    fn proof_share(&self, shortened: u64) -> u64 {
        match (self.lower_bound, self.gap()) {
            (..=8, ..=1) => 1000,
            (9, ..=8) if shortened > FIRST_SHORTENING => 600,
            (..=8, ..=8) | (_, 1) => 100,
            (..=9, _) | (_, 2) => 30,
            _ => 10,
        }
    }
}

/// The work that the exact search does alone at first. It settles recipes of up to six steps.
const HEAD_START: i64 = 8000;

/// The work in which the shortener finds most of what it ever will. A recipe of nine steps may still be hiding then.
const FIRST_SHORTENING: u64 = 6_000_000;

/// Keeps between questions the work that does not depend on the target.
#[derive(Default)]
pub struct Engine {
    stocks: Stocks,
}

impl Engine {
    /// Shortens the recipe and raises the lower bound by turns, until they meet or the deadline passes.
    ///
    /// Turns are measured in work, never in time, so every run passes through the same recipes.
    pub fn shortest<W: Word>(&self, query: Query<W>) -> Bounds<W> {
        let Query { grid, first, budget, deadline, report, .. } = query;
        let mut targets: Vec<_> = query.targets.iter().copied().filter(|&target| target != grid.start()).collect();
        targets.sort_unstable();
        targets.dedup();
        let best = if targets.is_empty() { Some(Vec::new()) } else { first };
        let mut bounds = Bounds { best, lower_bound: bound::at_a_glance(grid, &targets) };
        if deadline.has_passed() {
            return bounds;
        }
        let first = bounds.best.as_deref().unwrap_or_default();
        let mut shortener = Shortener::new(grid, &targets, first, &self.stocks, budget);
        // More targets need more steps than any proof can have, so it would not look at them.
        let aims: Vec<_> = targets.iter().take(u64::BITS as usize).map(|&form| Target::new(grid, form)).collect();
        let mut proof = Proof::new(grid, &aims, bounds.lower_bound, budget, &deadline);
        // The work that the exact search may do before the shortener's next turn.
        let mut credit = HEAD_START;
        let mut reported = None;
        while bounds.gap() > 0 && !deadline.has_passed() {
            if reported.replace(bounds.progress()) != Some(bounds.progress()) {
                report(bounds.progress());
            }
            if credit > 0 {
                let before = proof.work;
                let outcome = proof.advance(credit as u64, &mut |sets| shortener.rank(sets, &deadline));
                credit -= (proof.work - before) as i64;
                match outcome {
                    Outcome::Found(recipe) => bounds.best = Some(recipe),
                    Outcome::RuledOut => {
                        bounds.lower_bound += 1;
                        proof = Proof::new(grid, &aims, bounds.lower_bound, budget, &deadline);
                    }
                    Outcome::Unfinished => {}
                }
            } else {
                let before = shortener.work();
                if let Some(recipe) = shortener.advance(&deadline)
                    && bounds.best.as_ref().is_none_or(|best| recipe.len() < best.len())
                {
                    bounds.best = Some(recipe.to_vec());
                }
                credit += ((shortener.work() - before) * bounds.proof_share(shortener.work()) / 100) as i64;
            }
        }
        bounds
    }
}
