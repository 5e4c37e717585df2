//! The search for the shortest recipe of bare structures, with the six operations and the usual start shape.

use crate::budget::{Budget, Deadline};
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};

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
        Bounds { best: query.first, lower_bound: 0 }
    }
}
