//! The search for the shortest recipe of bare structures, with the six operations and the usual start shape.

mod bound;
mod exact;
mod spelling;
mod workers;

use crate::budget::{Budget, Deadline};
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use exact::{Outcome, Proof};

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

/// Keeps between questions the work that does not depend on the target.
#[derive(Default)]
pub struct Engine {}

impl Engine {
    pub fn shortest<W: Word>(&self, query: Query<W>) -> Bounds<W> {
        let Query { grid, first, budget, deadline, report, .. } = query;
        let mut targets: Vec<_> = query.targets.iter().copied().filter(|&target| target != grid.start()).collect();
        targets.sort_unstable();
        targets.dedup();
        let mut best = if targets.is_empty() { Some(Vec::new()) } else { first };
        let mut lower_bound = bound::at_a_glance(grid, &targets);
        let mut proof = Proof::new(grid, &targets, lower_bound);
        while best.as_ref().is_none_or(|best| best.len() > lower_bound) && !deadline.has_passed() {
            report(Progress { length: best.as_ref().map(Vec::len), lower_bound });
            match proof.advance(1 << 20, budget.threads.max(1), &deadline) {
                Outcome::Found(recipe) => best = Some(recipe),
                Outcome::RuledOut => {
                    lower_bound += 1;
                    proof = Proof::new(grid, &targets, lower_bound);
                }
                Outcome::Unfinished => {}
            }
        }
        Bounds { best, lower_bound }
    }
}
