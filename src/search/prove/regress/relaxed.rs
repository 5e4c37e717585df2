//! The relaxed problem: how many steps it takes to meet a set of conditions, when only they are checked.
//!
//! A real recipe solves it too, so its answer is a lower bound.

use super::condition::{Condition, ConditionId, Conditions, Cost};
use super::needs::Counts;
use crate::budget::Deadline;
use crate::physics::{Op, OpSet};
use crate::search::coloured::Action;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The most conditions in a set. Leaving out any more only relaxes the problem further.
const MOST_OPEN: usize = 4;

/// The work allowed has been done. What was settled is kept, so asking again goes on from there.
pub(super) struct Paused;

/// Conditions that no start shape meets, in order and without repeats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Open {
    ids: [ConditionId; MOST_OPEN],
    count: u8,
}

impl Open {
    #[inline]
    fn ids(&self) -> &[ConditionId] {
        &self.ids[..self.count.into()]
    }
}

/// The inputs that were found for each action on each condition.
#[derive(Default)]
pub(super) struct InputLists {
    /// A chain for each condition, which its entry starts. That is kinder to the cache than a hash table.
    pub input_lists: Vec<InputList>,
    /// With each pair, whether one of them meets the condition already.
    pub inputs: Vec<([ConditionId; 2], bool)>,
    pub scratch: Vec<Condition>,
}

pub(super) struct InputList {
    pub action: Action,
    /// For a stack, the steps that its inputs may take.
    pub steps: u8,
    pub inputs: Range<u32>,
    pub next: Option<u32>,
}

pub(super) struct Relaxed {
    pub conditions: Conditions,
    pub ops: OpSet,
    /// The actions with one result. `stack` is the dearest to undo, and comes last.
    pub actions: Vec<Action>,
    pub listed: InputLists,
    /// For sets of two or more. A single condition has its cost in its entry.
    costs: FxHashMap<Open, Cost>,
    /// One for each set that was weighed.
    pub work: u64,
    turn: Turn,
}

/// When to pause. A turn first retraces the way to where the last one stopped, and that is not held against it.
struct Turn {
    start: u64,
    work: u64,
    /// Known once the turn has settled something new.
    end: Option<u64>,
    deadline: Deadline,
}

impl Relaxed {
    pub(super) fn new(conditions: Conditions, ops: OpSet, unary: Vec<Action>) -> Self {
        let stack = ops.has(Op::Stack).then_some(Op::Stack.into());
        let actions = unary.into_iter().filter(|action| action.op != Op::Cut).chain(stack).collect();
        let turn = Turn { start: 0, work: 0, end: None, deadline: Deadline::never() };
        Self { conditions, ops, actions, listed: InputLists::default(), costs: FxHashMap::default(), work: 0, turn }
    }

    pub(super) fn begin_turn(&mut self, work: u64, deadline: &Deadline) {
        self.turn = Turn { start: self.work, work, end: None, deadline: deadline.clone() };
    }

    /// How many things its tables hold.
    pub(super) fn size(&self) -> usize {
        self.conditions.size() + self.costs.len() + (self.listed.input_lists.len() + self.listed.inputs.len()) / 3
    }

    /// False only if no `steps` steps make a shape for each of `ids`.
    pub(super) fn allows(&mut self, ids: &[ConditionId], steps: u8) -> Result<bool, Paused> {
        self.work += 1;
        if self.work.is_multiple_of(1024) && (self.turn.deadline.has_passed() || self.conditions.columns.is_full()) {
            return Err(Paused);
        }
        let (mut open, mut needs) = (Open::default(), Counts::default());
        for &id in ids {
            let entry = &self.conditions[id];
            if entry.start.is_none() && usize::from(open.count) < MOST_OPEN && !open.ids().contains(&id) {
                if entry.cost.at_least > steps {
                    return Ok(false);
                }
                open.ids[usize::from(open.count)] = id;
                (open.count, needs) = (open.count + 1, needs.and(entry.needs));
            }
        }
        let count = usize::from(open.count);
        let alone =
            |&id: &ConditionId| self.conditions[id].cost.at_least + needs.paints_beyond(self.conditions[id].needs);
        let least = open.ids().iter().map(alone).fold(needs.steps(count), u8::max);
        if count == 0 || least > steps {
            return Ok(least <= steps);
        }
        if needs.paints == 0 {
            // Uncoloured is what a solid is anyway, and sets that differ only in asking for it share their cost.
            let colourless = self.colourless(open);
            if colourless != open {
                return self.allows(colourless.ids(), steps);
            }
        }
        open.ids[..count].sort_unstable();
        if count > 1 && !self.allows_each(open, needs, steps)? {
            return Ok(false);
        }
        let mut cost = *self.cost(open);
        cost.at_least = cost.at_least.max(least);
        while !cost.is_met && cost.at_least <= steps {
            cost.is_met = self.has_last_step(open, needs, cost.at_least)?;
            cost.at_least += u8::from(!cost.is_met);
            *self.cost(open) = cost;
            self.turn.end.get_or_insert(self.work.saturating_add(self.turn.work.max(self.work - self.turn.start)));
        }
        Ok(cost.at_least <= steps)
    }

    fn cost(&mut self, open: Open) -> &mut Cost {
        if open.count == 1 { &mut self.conditions[open.ids[0]].cost } else { self.costs.entry(open).or_default() }
    }

    fn colourless(&mut self, mut open: Open) -> Open {
        open.ids[..open.count.into()].iter_mut().for_each(|id| *id = self.conditions.colourless(*id));
        open
    }

    /// Whether each condition alone can be met, in the steps that painting for the others leaves.
    fn allows_each(&mut self, open: Open, needs: Counts, steps: u8) -> Result<bool, Paused> {
        for &id in open.ids() {
            let (cost, own) = (self.conditions[id].cost, self.conditions[id].needs);
            let Some(left) = steps.checked_sub(needs.paints_beyond(own)) else { return Ok(false) };
            if cost.at_least > left || (!cost.is_met && !self.allows(&[id], left)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Asks the simpler questions first: many sets share their answers.
    fn has_last_step(&mut self, open: Open, needs: Counts, steps: u8) -> Result<bool, Paused> {
        if self.turn.end.is_some_and(|end| self.work >= end) || self.conditions.columns.is_full() {
            return Err(Paused);
        }
        if open.count > 1 && !self.allows_each(open, needs, steps)? {
            return Ok(false);
        }
        if let &[a, b] = open.ids()
            && let Some(both) = self.conditions.meet(a, b).filter(|&both| both == a || both == b)
        {
            return self.allows(&[both], steps);
        }
        if needs.paints != 0 {
            let colourless = self.colourless(open);
            if !self.allows(colourless.ids(), steps - needs.paints_beyond(Counts::default()))? {
                return Ok(false);
            }
        }
        for one in (0..open.count).filter(|_| open.count > 2) {
            if !self.allows_others(open.ids(), 1 << one, steps, 0)? {
                return Ok(false);
            }
        }
        self.any_last_step(open.ids(), steps, None)
    }
}
