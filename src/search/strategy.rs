//! What the strategies of a search have in common.

use super::draft::Draft;
use super::goal::Goal;
use super::prove::any::counting_bound;
use super::task::Task;
use super::work::Work;
use crate::budget::{Budget, Deadline};
use crate::physics::OpSet;
use crate::recipe::Move;
use crate::shape::{Form, Word};
use std::sync::Arc;

/// The share of the work that the main strategy for a question has. The others are relative to it.
pub(super) const FULL_SHARE: u64 = 100;
/// The work before a question in colour, or in another factory, turns to its bare structure. It settles most short ones.
const OPENING: Work = 4_000_000;
/// The percentage of their shares that the strategies on bare structures then get, where the goals have colours.
const STRUCTURE_PERCENT: u64 = 30;
/// The gap within which a proof in colour comes first, unless the structure could give one, and the percentage then.
const NEAR_GAP: usize = 2;
const NEAR_PERCENT: u64 = 5;

/// A way to shorten the recipe or to raise the bound, which works in turns.
pub(super) trait Strategy<W> {
    fn name(&self) -> &'static str;

    /// How much of the work it should have now, where `FULL_SHARE` is usual. At 0 it gets no turn.
    fn share(&self, state: &State<W>) -> u64;

    /// Whether it may have turns once the recipe is proven minimal, to look for a better one of that length.
    fn breaks_ties(&self) -> bool {
        false
    }

    /// Takes a turn of about `work`, and gives the work done. What the deadline cuts short is thrown away.
    fn advance(&mut self, state: &mut State<W>, work: Work, deadline: &Deadline) -> Work;
}

/// A question, with the best recipe so far and a length that no recipe is under.
pub(super) struct State<W: 'static> {
    pub task: Arc<Task<'static, W>>,
    pub budget: Budget,
    pub best: Option<Draft<W>>,
    pub lower_bound: usize,
    pub structure: Structure<W>,
    /// Whether the question is about bare structures in the usual factory, so that `structure` is all there is to it.
    pub is_bare: bool,
    /// The work of all strategies so far.
    pub elapsed: Work,
    /// For the random choices after the first recipe. It is 0, but in a search that goes on from an earlier one.
    pub seed: u64,
}

/// The same for the goals without types and colours, in the usual factory. For `CrCr----` that is `SS--`.
pub(super) struct Structure<W> {
    /// They are distinct, and none is the start shape.
    pub targets: Vec<Form<W>>,
    pub best: Option<Vec<Move<W>>>,
    /// A few recipes of the sweep that rewriting has yet to start from, the shortest last.
    pub swept: Vec<Vec<Move<W>>>,
    pub lower_bound: usize,
}

impl<W> Structure<W> {
    pub(super) fn gap(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |best| best.len().saturating_sub(self.lower_bound))
    }
}

impl<W: Word> State<W> {
    pub(super) fn new(task: Task<'static, W>, budget: &Budget, is_bare: bool) -> Self {
        let mut targets: Vec<_> = task.goals.iter().map(|goal| goal.member.form).collect();
        targets.retain(|&form| form != task.grid.start());
        targets.sort_unstable();
        targets.dedup();
        let counted = || counting_bound(&task).max(counting_bound(&task.unpainted()) + task.paints_required());
        Self {
            best: Draft::new(&task).finished(&task),
            lower_bound: if is_bare { 0 } else { counted() },
            structure: Structure {
                best: targets.is_empty().then(Vec::new),
                swept: Vec::new(),
                targets,
                lower_bound: 0,
            },
            task: Arc::new(task),
            budget: budget.clone(),
            is_bare,
            elapsed: 0,
            seed: 0,
        }
    }

    pub(super) fn length(&self) -> Option<usize> {
        self.best.as_ref().map(Draft::length)
    }

    /// How many steps a recipe might still save.
    pub(super) fn gap(&self) -> usize {
        self.length().map_or(usize::MAX, |length| length.saturating_sub(self.lower_bound))
    }

    pub(super) fn offer(&mut self, draft: &Draft<W>) {
        if self.best.as_ref().is_none_or(|best| draft.rank(&self.task) < best.rank(&self.task)) {
            self.best = Some(draft.clone());
        }
    }

    pub(super) fn offer_structure(&mut self, moves: &[Move<W>]) {
        let known = self.structure.best.as_ref().map_or(usize::MAX, Vec::len);
        if moves.len() < known {
            self.structure.best = Some(moves.to_vec());
        }
        if moves.len() <= known {
            Draft::from_moves(&self.task, moves).inspect(|draft| self.offer(draft));
        }
    }

    /// Without its colours and its painting, a recipe of the six operations is one for the structure.
    ///
    /// If it makes a rotation of a goal instead, a few `rotate`s finish it. Nothing like that puts a pin into a gap.
    pub(super) fn raise_structure_bound(&mut self, bound: usize) {
        self.structure.lower_bound = self.structure.lower_bound.max(bound);
        let task = &self.task;
        if self.has_usual_start() && OpSet::default().includes(task.ops) && task.goals.iter().all(Goal::has_fixed_pins)
        {
            let turns: usize = task.goals.iter().map(|goal| goal.turns().count() - 1).sum();
            self.lower_bound = self.lower_bound.max(bound.saturating_sub(turns) + task.paints_required());
        }
    }

    fn has_usual_start(&self) -> bool {
        self.task.starts.iter().all(|start| start.form == self.task.grid.start())
    }

    /// Whether a proof for the structure, with the paints added, could reach the best length.
    fn structure_may_settle(&self) -> bool {
        self.structure.best.as_ref().map(|best| best.len() + self.task.paints_required()) >= self.length()
    }

    /// What is left of `share` for a strategy on bare structures.
    pub(super) fn structure_share(&self, share: u64) -> u64 {
        match () {
            () if self.structure.gap() == 0 => 0,
            () if self.is_bare => share,
            () if self.elapsed < OPENING || self.structure.best.is_none() => 0,
            () if self.task.goals[0].member.coloured().none() && self.has_usual_start() => share,
            () if self.gap() <= NEAR_GAP && !self.structure_may_settle() => (share * NEAR_PERCENT).div_ceil(100),
            () => (share * STRUCTURE_PERCENT).div_ceil(100),
        }
    }
}
