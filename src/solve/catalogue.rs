//! Known steps on bare structures, looked up by what they make.

use super::want::Want;
use crate::recipe::{Item, Move, Plan};
use crate::shape::{Form, Grid, Word};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

/// A step, and which of its results is meant.
pub type Maker<W> = (Move<W>, usize);

/// The makers of each structure, simplest structures first.
#[derive(Default)]
pub struct Catalogue<W> {
    makers: IndexMap<Form<W>, Vec<Maker<W>>, FxBuildHasher>,
    /// For a set of columns, the first structure with each content of them. Filled when asked for.
    views: FxHashMap<W, FxHashMap<Form<W>, usize>>,
}

impl<W: Word> Catalogue<W> {
    pub fn add(&mut self, grid: &Grid<W>, moves: impl IntoIterator<Item = Move<W>>) {
        self.views.clear();
        for step in moves {
            for (output, &result) in step.results(grid)[..step.op.outputs()].iter().enumerate() {
                let makers = self.makers.entry(result).or_default();
                if !makers.contains(&(step, output)) {
                    makers.push((step, output));
                }
            }
        }
    }

    /// The makers of the simplest structure that fits `want`.
    pub fn makers(&mut self, grid: &Grid<W>, want: &Want<W>) -> &[Maker<W>] {
        /// A view is as large as the catalogue, and a wide board has too many sets of columns.
        const MOST_VIEWS: usize = 64;
        let index = if want.known == grid.all {
            self.makers.get_index_of(&want.form)
        } else if self.views.len() < MOST_VIEWS || self.views.contains_key(&want.known) {
            let view =
                || self.makers.keys().map(|form| form.only(want.known)).zip(0..self.makers.len()).rev().collect();
            self.views.entry(want.known).or_insert_with(view).get(&want.form).copied()
        } else {
            None
        };
        index.map_or(&[], |index| &self.makers[index])
    }
}

/// Every step on the way to `target`, even two that make one structure: they may differ in colour.
pub fn every_move<W: Word>(plan: &Plan<W>, target: Item<W>) -> Vec<Move<W>> {
    let (mut seen, mut open, mut moves) = (FxHashSet::default(), vec![target], Vec::new());
    while let Some(item) = open.pop() {
        if let Some(origin) = plan.origin(item).filter(|_| seen.insert(item)) {
            moves.push(Move { op: origin.op, inputs: origin.inputs.map(|input| input.form) });
            open.extend(origin.inputs);
        }
    }
    moves.reverse();
    moves
}
