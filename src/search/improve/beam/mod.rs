//! A beam search forward over sets of shapes, steered by a `Guide`.

mod scout;
mod tree;

pub(crate) use scout::Scout;

use super::guide::{Guide, LANES};
use crate::budget::Deadline;
use crate::recipe::Move;
use crate::shape::Word;
use crate::workers;
use scout::{Offspring, Parent};
use std::ops::Range;
use tree::{State, Tree, keep_best};

/// How many children get a full score for each that is kept, and how many are offered for each of those.
const SURPLUS: usize = 4;

pub(crate) struct Beam<'a, 'g, W> {
    pub guide: &'a mut Guide<'g, W>,
    /// One for each thread.
    pub scouts: &'a mut [Scout<W>],
    pub deadline: &'a Deadline,
    /// How many partial recipes of each length are kept.
    pub width: usize,
    /// Breaks ties.
    pub seed: u64,
    /// The effort so far, counted in children.
    pub work: u64,
}

impl<W: Word> Beam<'_, '_, W> {
    /// Ways to finish `given` in at most `most_steps` more. `None` if none is found before the deadline.
    pub(crate) fn run(&mut self, given: &[Move<W>], most_steps: usize) -> Option<Vec<Vec<Move<W>>>> {
        let mut tree = Tree::new(self.guide.grid, given);
        let mut children = vec![State::root()];
        let (mut steps, mut setbacks) = (0, 0);
        loop {
            let finished = self.rescore(&tree, &mut children)?;
            if !finished.is_empty() {
                return Some(finished.iter().take(LANES).map(|state| tree.moves(state)).collect());
            }
            if steps == most_steps || setbacks > most_steps {
                return None;
            }
            keep_best(&mut children, self.width);
            let level = tree.states.len()..tree.states.len() + children.len();
            tree.states.append(&mut children);
            let offspring = self.expand(&tree, level.clone())?;
            if !offspring.children.is_empty() {
                (children, steps) = (offspring.children, steps + 1);
            } else if offspring.broken.is_empty() {
                return None;
            } else {
                offspring.broken.into_iter().for_each(|edge| self.guide.forbid(edge));
                (children, setbacks) = (tree.states.split_off(level.start), setbacks + 1);
            }
        }
    }

    /// Scores `states` by the guide, and gives those that have made the targets.
    fn rescore(&mut self, tree: &Tree<W>, states: &mut [State<W>]) -> Option<Vec<State<W>>> {
        let (guide, deadline) = (&*self.guide, self.deadline);
        let batches: Vec<_> = states.chunks(LANES).collect();
        self.work += (batches.len() * guide.edges.len() / 32) as u64;
        let scores = workers::map(self.scouts, batches.len(), |scout, batch| {
            let sets: Vec<_> = batches[batch].iter().map(|state| tree.shapes(state)).collect();
            scout.scores(guide, &sets, deadline)
        });
        let scores: Vec<_> = scores.into_iter().collect::<Option<_>>()?;
        let mut finished = Vec::new();
        for (state, (is_finished, score)) in states.iter_mut().zip(scores.into_iter().flatten()) {
            state.score = score;
            finished.extend(is_finished.then_some(*state));
        }
        Some(finished)
    }

    fn expand(&mut self, tree: &Tree<W>, level: Range<usize>) -> Option<Offspring<W>> {
        let (guide, deadline, seed) = (&*self.guide, self.deadline, self.seed);
        let wanted = (self.width * SURPLUS).max(LANES);
        let each = (wanted * SURPLUS).div_ceil(level.len());
        let batches: Vec<_> = tree.states[level.clone()].chunks(LANES).collect();
        self.work += (batches.len() * guide.edges.len() / 12) as u64;
        let results = workers::map(self.scouts, batches.len(), |scout, batch| {
            let sets: Vec<_> = batches[batch].iter().map(|state| tree.shapes(state)).collect();
            scout.evaluate(guide, &sets, deadline)?;
            scout.costs.find_outside(&guide.edges, guide.root);
            let lanes = batches[batch].iter().zip(&sets).enumerate().map(|(lane, (state, shapes))| {
                let parent = Parent { number: (level.start + batch * LANES + lane) as u32, state, lane, shapes };
                (!deadline.has_passed()).then(|| scout.offspring(guide, &parent, each, seed))
            });
            lanes.collect::<Option<Vec<_>>>()
        });
        let mut all = Offspring::default();
        for offspring in results.into_iter().collect::<Option<Vec<_>>>()?.into_iter().flatten() {
            all.children.extend(offspring.children);
            all.broken.extend(offspring.broken);
            self.work += offspring.work;
        }
        keep_best(&mut all.children, wanted);
        Some(all)
    }
}
