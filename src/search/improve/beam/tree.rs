//! The partial recipes of a beam search.

use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashSet;

/// What one step of the estimate weighs in a score.
pub(super) const STEP: u32 = 1 << 10;

/// A partial recipe: one step more than its parent.
#[derive(Clone, Copy)]
pub(crate) struct State<W> {
    /// `None` for the steps that were given.
    pub parent: Option<u32>,
    pub step: Move<W>,
    /// The shapes that the step adds, or the empty shape in their place.
    pub added: [Form<W>; 2],
    /// Equal for equal sets of shapes.
    pub fingerprint: u64,
    /// Lower is better.
    pub score: u32,
}

impl<W: Word> State<W> {
    pub(crate) fn root() -> Self {
        let step = Move { op: Op::Rotate, inputs: [Form::EMPTY; 2] };
        Self { parent: None, step, added: [Form::EMPTY; 2], fingerprint: 0, score: 0 }
    }
}

pub(super) struct Tree<'a, W> {
    given: &'a [Move<W>],
    given_shapes: Vec<Form<W>>,
    pub states: Vec<State<W>>,
}

impl<'a, W: Word> Tree<'a, W> {
    pub(super) fn new(grid: &Grid<W>, given: &'a [Move<W>]) -> Self {
        let mut seen = FxHashSet::from_iter([Form::EMPTY]);
        let shapes = given.iter().rev().flat_map(|step| step.results(grid)).chain([grid.start()]);
        Self { given, given_shapes: shapes.filter(|&form| seen.insert(form)).collect(), states: Vec::new() }
    }

    fn lineage<'s>(&'s self, state: &'s State<W>) -> impl Iterator<Item = &'s State<W>> {
        let parent = |state: &&State<W>| state.parent.map(|parent| &self.states[parent as usize]);
        std::iter::successors(Some(state), parent).filter(|state| state.parent.is_some())
    }

    /// Newest first.
    pub(super) fn shapes(&self, state: &State<W>) -> Vec<Form<W>> {
        let added = self.lineage(state).flat_map(|state| state.added).filter(|form| !form.is_empty());
        added.chain(self.given_shapes.iter().copied()).collect()
    }

    pub(super) fn moves(&self, state: &State<W>) -> Vec<Move<W>> {
        let newest_first: Vec<_> = self.lineage(state).map(|state| state.step).collect();
        self.given.iter().chain(newest_first.iter().rev()).copied().collect()
    }
}

/// Keeps the best state of each set of shapes, and the best `count` of those.
pub(super) fn keep_best<W: Word>(states: &mut Vec<State<W>>, count: usize) {
    let ranks = states.iter().zip(0u32..).map(|(state, place)| (state.score, state.fingerprint, place));
    let mut ranks: Vec<_> = ranks.collect();
    ranks.sort_unstable();
    let mut seen = FxHashSet::default();
    let distinct = ranks.into_iter().filter(|&(_, fingerprint, _)| seen.insert(fingerprint));
    *states = distinct.take(count).map(|(.., place)| states[place as usize]).collect();
}
