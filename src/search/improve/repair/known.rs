//! Shapes whose recipes are at hand.

use crate::portable::fingerprint;
use crate::recipe::Move;
use crate::search::improve::program::{Program, Slot};
use crate::search::improve::step_set::StepSet;
use crate::shape::{Form, Grid, Word};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The results of some moves, each with the move that first makes it and all the steps that lead to it.
pub(super) struct Known<W>(pub IndexMap<Form<W>, (Move<W>, StepSet), FxBuildHasher>);

/// The bit of a move in a `StepSet`.
pub(super) fn mark<W: Word>(step: Move<W>) -> u8 {
    fingerprint(step) as u8
}

impl<W: Word> Known<W> {
    /// `moves` must be in an order in which they run.
    pub(super) fn new(grid: &Grid<W>, moves: impl Iterator<Item = Move<W>>) -> Self {
        let mut known = IndexMap::<_, (Move<W>, StepSet), _>::default();
        for step in moves {
            let [a, b] = step.inputs.map(|input| known.get(&input).map_or(StepSet::default(), |&(_, steps)| steps));
            for result in step.results(grid).into_iter().filter(|&result| result != grid.start()) {
                known.entry(result).or_insert((step, a.union(b).with(mark(step))));
            }
        }
        Self(known)
    }

    pub(super) fn form(&self, place: u32) -> Form<W> {
        self.0.keys()[place as usize]
    }

    /// Adds to `program` what it lacks of the recipe for `form`.
    pub(super) fn add(&self, grid: &Grid<W>, form: Form<W>, program: &mut Program<W>) -> Option<Slot> {
        program.slot_of(form).or_else(|| {
            let (Move { op, inputs: [a, b] }, _) = self.0[&form];
            let inputs = [self.add(grid, a, program)?, self.add(grid, b, program)?];
            program.push(grid, op, inputs)?;
            program.slot_of(form)
        })
    }
}
