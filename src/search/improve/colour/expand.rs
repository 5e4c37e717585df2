//! Works backward from the goals, and lists the subgoals that come up with the reductions to meet them.

use super::reductions::Reductions;
use super::step_index::StepIndex;
use crate::budget::Deadline;
use crate::coroutine::Meter;
use crate::search::coloured::Action;
use crate::search::subgoal::Subgoal;
use crate::search::task::Task;
use crate::shape::Word;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::collections::VecDeque;
use std::ops::Range;

/// The work of finding a reduction or of looking at a subgoal, on a small board.
const REDUCTION_WORK: usize = 2;

/// A last step for subgoal number `subgoal`, and the subgoals that its inputs must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Reduction {
    pub subgoal: u32,
    pub action: Action,
    pub inputs: [u32; 2],
}

/// How far to expand the subgoals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Until there are this many subgoals, every reduction is tried. After that, only the known steps.
    pub freely: usize,
    /// Whether to try every reduction for the subgoals that only the known steps lead to, too.
    pub behind_known_steps: bool,
    /// The most subgoals that memory allows.
    pub at_most: usize,
}

/// The subgoals that working backward has come upon, and the reductions between them.
pub(crate) struct Expansion<W> {
    /// For each goal, some subgoals that count as it.
    pub roots: Vec<Range<u32>>,
    pub subgoals: IndexSet<Subgoal<W>, FxBuildHasher>,
    pub reductions: Vec<Reduction>,
    /// Whether memory ended it, so that even the known steps may be missing.
    pub is_cut_short: bool,
}

/// `None` if the deadline passes.
pub(crate) async fn expand<W: Word>(
    task: &Task<'_, W>,
    known: &mut StepIndex<W>,
    limits: Limits,
    deadline: &Deadline,
    meter: &Meter,
) -> Option<Expansion<W>> {
    let mut expansion =
        Expansion { roots: Vec::new(), subgoals: IndexSet::default(), reductions: Vec::new(), is_cut_short: false };
    for goal in &task.goals {
        let first = expansion.subgoals.len() as u32;
        expansion.subgoals.extend(goal.members(task.grid));
        expansion.roots.push(first..expansion.subgoals.len() as u32);
    }
    let mut queue: VecDeque<u32> = (0..expansion.subgoals.len() as u32).collect();
    let mut is_expanded = Vec::new();
    let (mut looked_up, mut swept, mut counted) = (0, 0, 0);
    for turn in 1_usize.. {
        if turn.is_multiple_of(64) {
            if deadline.has_passed() {
                return None;
            }
            let done = turn + expansion.reductions.len();
            meter
                .spend((REDUCTION_WORK * task.slowness() * (done - std::mem::replace(&mut counted, done))) as u64)
                .await;
        }
        let count = expansion.subgoals.len();
        is_expanded.resize(count, false);
        if count > limits.at_most {
            expansion.is_cut_short = true;
            break;
        }
        // The known steps come first, because they alone are sure to lead to a recipe.
        if looked_up < count {
            match task.start_for(&expansion.subgoals[looked_up]) {
                Some(_) => is_expanded[looked_up] = true,
                None => expansion.add(looked_up, from_known_steps(task, known, expansion.subgoals[looked_up])),
            }
            looked_up += 1;
        } else if count >= limits.freely {
            break;
        } else if let Some(index) = queue.pop_front().map(|index| index as usize) {
            if !std::mem::replace(&mut is_expanded[index], true) {
                let mut reductions = Reductions::new(task, expansion.subgoals[index]);
                reductions.all();
                let first = expansion.reductions.len();
                expansion.add(index, reductions);
                queue.extend(expansion.reductions[first..].iter().flat_map(|reduction| reduction.inputs));
            }
        } else if limits.behind_known_steps && swept < count {
            queue.extend(swept as u32..count as u32);
            swept = count;
        } else {
            break;
        }
    }
    Some(expansion)
}

/// The known steps for `subgoal` in its types and colours, and the few other reductions that they need.
fn from_known_steps<'a, W: Word>(
    task: &'a Task<'a, W>,
    known: &mut StepIndex<W>,
    subgoal: Subgoal<W>,
) -> Reductions<'a, W> {
    let mut reductions = Reductions::new(task, subgoal);
    reductions.for_a_layer();
    if task.is_small() {
        reductions.paint();
    }
    // Where a start shape has the structure, a step that makes it again only goes round in circles.
    if !task.starts.iter().any(|start| subgoal.fits(start.form)) {
        for (step, output) in known.producers(task.grid, &subgoal) {
            if let Some((action, inputs)) = subgoal.before_step(task.grid, step, *output) {
                reductions.offer(action, inputs);
            }
        }
    }
    reductions
}

impl<W: Word> Expansion<W> {
    fn add(&mut self, subgoal: usize, reductions: Reductions<W>) {
        for (action, [a, b]) in reductions.found {
            let first = self.subgoals.insert_full(a).0 as u32;
            let second = if action.op.inputs() == 2 { self.subgoals.insert_full(b).0 as u32 } else { first };
            self.reductions.push(Reduction { subgoal: subgoal as u32, action, inputs: [first, second] });
        }
    }
}
