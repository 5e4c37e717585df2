//! Gives every subgoal its cheapest derivation, working forward from the start shapes.

use super::expand::{Expansion, Reduction};
use crate::budget::Deadline;
use crate::coroutine::Meter;
use crate::search::coloured::ColouredForm;
use crate::search::draft::Draft;
use crate::search::improve::step_set::{StepSet, mark};
use crate::search::subgoal::Subgoal;
use crate::search::task::Task;
use crate::shape::Word;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// The work of trying a reduction once one of its inputs is settled, on a small board.
const USE_WORK: u64 = 1;

/// A shape that meets a subgoal, and how it is made.
#[derive(Clone, Copy)]
struct Derivation<W> {
    shape: ColouredForm<W>,
    /// `None` for a start shape.
    reduction: Option<u32>,
    steps: StepSet,
    /// The number of steps, as well as the step set can tell, and always more than an input's.
    cost: u32,
}

/// Subgoals, the reductions that meet them, and for each the best one when nothing else has been made.
///
/// `CrCrRuRu` is met by a `swap` of red circles in the east AND squares in the west, OR by a `rotate` of `CrRuRuCr`.
pub(crate) struct AndOrGraph<W: 'static> {
    pub task: Arc<Task<'static, W>>,
    expansion: Expansion<W>,
    derivations: Vec<Option<Derivation<W>>>,
    /// For each subgoal, its reductions that work on the derivations of their inputs, each with the mark of that step.
    working: Groups<(u32, u8)>,
}

/// Lists of items, one for each subgoal, in one allocation.
struct Groups<T> {
    bounds: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy + Default> Groups<T> {
    fn new(count: usize, entries: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0; count + 1];
        entries.clone().for_each(|(subgoal, _)| bounds[subgoal as usize] += 1);
        (0..count).for_each(|subgoal| bounds[subgoal + 1] += bounds[subgoal]);
        let mut items = vec![T::default(); bounds[count]];
        for (subgoal, item) in entries {
            bounds[subgoal as usize] -= 1;
            items[bounds[subgoal as usize]] = item;
        }
        Self { bounds, items }
    }

    fn of(&self, subgoal: u32) -> &[T] {
        &self.items[self.bounds[subgoal as usize]..self.bounds[subgoal as usize + 1]]
    }
}

impl<W: Word> AndOrGraph<W> {
    /// Settles the subgoals cheapest first, by Dijkstra's algorithm. `None` if a goal stays unmet or time runs out.
    pub(crate) async fn new(
        task: Arc<Task<'static, W>>,
        expansion: Expansion<W>,
        deadline: &Deadline,
        meter: &Meter,
    ) -> Option<Self> {
        let count = expansion.subgoals.len();
        let uses = expansion.reductions.iter().zip(0..).flat_map(|(reduction, index)| {
            let [a, b] = reduction.inputs;
            [Some((a, index)), (a != b).then_some((b, index))].into_iter().flatten()
        });
        let uses: Groups<u32> = Groups::new(count, uses);
        let given = |&shape| Derivation { shape, reduction: None, steps: StepSet::default(), cost: 0 };
        let mut derivations: Vec<_> =
            expansion.subgoals.iter().map(|subgoal| task.start_for(subgoal).map(given)).collect();
        let mut queue: BinaryHeap<_> = (0..count as u32)
            .filter(|&subgoal| derivations[subgoal as usize].is_some())
            .map(|subgoal| Reverse((0, subgoal)))
            .collect();
        let mut is_settled = vec![false; count];
        let mut working = Vec::new();
        let mut turn = 0_usize;
        while let Some(Reverse((_, settled))) = queue.pop() {
            turn += 1;
            if turn.is_multiple_of(64) && deadline.has_passed() {
                return None;
            }
            if std::mem::replace(&mut is_settled[settled as usize], true) {
                continue;
            }
            for &index in uses.of(settled) {
                meter.spend(USE_WORK * task.slowness() as u64).await;
                let Reduction { subgoal, action, inputs } = expansion.reductions[index as usize];
                let [Some(a), Some(b)] =
                    inputs.map(|input| derivations[input as usize].as_ref().filter(|_| is_settled[input as usize]))
                else {
                    continue;
                };
                if !task.allows(action.op, &a.shape, &b.shape) {
                    continue;
                }
                let results = a.shape.apply(task.grid, action, &b.shape);
                let Some(&shape) = results.iter().find(|result| expansion.subgoals[subgoal as usize].is_met_by(result))
                else {
                    continue;
                };
                let mark = mark(action, [&a.shape, &b.shape]);
                let steps = a.steps.union(b.steps).with(mark);
                let cost = steps.size().max(a.cost.max(b.cost) + 1);
                working.push((subgoal, (index, mark)));
                if derivations[subgoal as usize].as_ref().is_none_or(|derivation| cost < derivation.cost) {
                    derivations[subgoal as usize] = Some(Derivation { shape, reduction: Some(index), steps, cost });
                    queue.push(Reverse((cost, subgoal)));
                }
            }
        }
        let working = Groups::new(count, working.iter().copied());
        let graph = Self { task, expansion, derivations, working };
        (0..graph.task.goals.len()).all(|goal| graph.roots(goal).next().is_some()).then_some(graph)
    }

    /// The subgoals that count as goal number `goal`, and have a derivation.
    pub(crate) fn roots(&self, goal: usize) -> impl Iterator<Item = u32> {
        self.expansion.roots[goal].clone().filter(|&root| self.derivations[root as usize].is_some())
    }

    pub(crate) fn size(&self) -> usize {
        self.derivations.len()
    }

    #[inline]
    pub(crate) fn subgoal(&self, subgoal: u32) -> &Subgoal<W> {
        &self.expansion.subgoals[subgoal as usize]
    }

    #[inline]
    pub(crate) fn reduction(&self, reduction: u32) -> Reduction {
        self.expansion.reductions[reduction as usize]
    }

    /// The working reductions to meet `subgoal`, each with its mark.
    #[inline]
    pub(crate) fn reductions(&self, subgoal: u32) -> &[(u32, u8)] {
        self.working.of(subgoal)
    }

    fn derivation(&self, subgoal: u32) -> &Derivation<W> {
        self.derivations[subgoal as usize]
            .as_ref()
            .expect("the goals and the inputs of working reductions have derivations")
    }

    /// The steps of the derivation of `subgoal`.
    #[inline]
    pub(crate) fn steps(&self, subgoal: u32) -> StepSet {
        self.derivation(subgoal).steps
    }

    /// Adds to `draft` what it lacks of the derivation of `subgoal`, and gives the derivation's place.
    pub(crate) fn build(&self, draft: &mut Draft<W>, subgoal: u32) -> usize {
        // Recipes on large boards are too deep for recursion.
        let mut path = vec![subgoal];
        loop {
            let derivation = self.derivation(path[path.len() - 1]);
            if let Some(place) = draft.place_of(&derivation.shape) {
                path.pop();
                if path.is_empty() {
                    return place;
                }
                continue;
            }
            let reduction = self.reduction(derivation.reduction.expect("every draft has the start shapes"));
            match reduction.inputs.map(|input| draft.place_of(&self.derivation(input).shape)) {
                [Some(a), Some(b)] => _ = draft.run(self.task.grid, reduction.action, [a, b], derivation.reduction),
                [None, _] => path.push(reduction.inputs[0]),
                [_, None] => path.push(reduction.inputs[1]),
            }
        }
    }

    /// The derivations of the goals, as one recipe. `None` if time runs out.
    pub(crate) fn recipe(&self, deadline: &Deadline) -> Option<Draft<W>> {
        let mut draft = Draft::new(&self.task);
        for goal in (0..self.task.goals.len()).take_while(|_| !deadline.has_passed()) {
            self.build(&mut draft, self.roots(goal).min_by_key(|&root| self.derivation(root).cost)?);
        }
        draft.finished(&self.task)
    }
}
