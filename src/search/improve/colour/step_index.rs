//! Known steps on bare structures, looked up by what they make.

use crate::recipe::Move;
use crate::search::subgoal::Subgoal;
use crate::shape::{Form, Grid, Word};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// A step, and which of its results is meant.
pub(crate) type Producer<W> = (Move<W>, usize);

/// The producers of each structure, simplest structures first.
#[derive(Default)]
pub(crate) struct StepIndex<W> {
    producers: IndexMap<Form<W>, Vec<Producer<W>>, FxBuildHasher>,
    /// For a set of columns, the first structure with each content of them. Filled when asked for.
    views: FxHashMap<W, FxHashMap<Form<W>, usize>>,
}

impl<W: Word> StepIndex<W> {
    pub(crate) fn add(&mut self, grid: &Grid<W>, moves: impl IntoIterator<Item = Move<W>>) {
        self.views.clear();
        for step in moves {
            for (output, &result) in step.results(grid)[..step.op.outputs()].iter().enumerate() {
                let producers = self.producers.entry(result).or_default();
                if !producers.contains(&(step, output)) {
                    producers.push((step, output));
                }
            }
        }
    }

    /// The producers of the simplest structure that fits `subgoal`.
    pub(crate) fn producers(&mut self, grid: &Grid<W>, subgoal: &Subgoal<W>) -> &[Producer<W>] {
        /// A view is as large as the index, and a wide board has too many sets of columns.
        const MOST_VIEWS: usize = 64;
        let index = if subgoal.known == grid.all {
            self.producers.get_index_of(&subgoal.form)
        } else if self.views.len() < MOST_VIEWS || self.views.contains_key(&subgoal.known) {
            let view = || {
                self.producers.keys().map(|form| form.only(subgoal.known)).zip(0..self.producers.len()).rev().collect()
            };
            self.views.entry(subgoal.known).or_insert_with(view).get(&subgoal.form).copied()
        } else {
            None
        };
        index.map_or(&[], |index| &self.producers[index])
    }
}
