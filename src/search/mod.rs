//! The search for the shortest recipe of bare structures, with the six operations and the usual start shape.

mod beam;
mod bound;
mod exact;
mod guide;
mod shorten;
mod spelling;
mod steps;
mod stock;
mod workers;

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
}

/// The work that the exact search does alone at first. It settles most recipes of up to six steps.
const HEAD_START: u64 = 1 << 17;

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
        let aims: Vec<_> = targets.iter().map(|&form| Target::new(grid, form)).collect();
        let mut proof = Proof::new(grid, &aims, bounds.lower_bound, budget, &deadline);
        // The work that the exact search may do before the shortener's next turn.
        let mut credit = (HEAD_START * beam::knob("HEAD", 1) as u64 / size_of::<W>().isqrt() as u64 * 2) as i64;
        let mut reported = None;
        while bounds.gap() > 0 && !deadline.has_passed() {
            if reported.replace(bounds.progress()) != Some(bounds.progress()) {
                report(bounds.progress());
            }
            if credit > 0 {
                let before = proof.work;
                let outcome = proof.advance(credit as u64);
                credit -= (proof.work - before) as i64;
                match outcome {
                    Outcome::Found(recipe) => bounds.best = Some(recipe),
                    Outcome::RuledOut => {
                        if beam::knob("W", 0) > 0 {
                            eprintln!("{} {}", bounds.lower_bound, proof.work);
                        }
                        bounds.lower_bound += 1;
                        proof = Proof::new(grid, &aims, bounds.lower_bound, budget, &deadline);
                    }
                    Outcome::Unfinished => {}
                }
            } else {
                let before = shortener.work;
                if let Some(recipe) = shortener.advance(&deadline)
                    && bounds.best.as_ref().is_none_or(|best| recipe.len() < best.len())
                {
                    bounds.best = Some(recipe.to_vec());
                }
                credit += ((shortener.work - before) * proof_share(bounds.gap()) * beam::knob("EXACT", 1) as u64 / 100)
                    as i64;
            }
        }
        bounds
    }
}

/// The exact search's work, as a percentage of the shortener's. It is worth most when the bounds are about to meet.
fn proof_share(gap: usize) -> u64 {
    match gap {
        1 => 300,
        2 => 100,
        3 => 40,
        _ => 15,
    }
}
