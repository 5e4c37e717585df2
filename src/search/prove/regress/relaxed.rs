//! The relaxed problem: how many steps it takes to meet a set of conditions, when only they are checked.
//!
//! A real recipe solves it too, so its answer is a lower bound.

use super::column::Change;
use super::condition::{Condition, ConditionId, Conditions, Cost};
use super::ledger::Account;
use super::needs::Counts;
use super::open::Open;
use super::order::Order;
use crate::budget::Deadline;
use crate::physics::{Op, OpSet};
use crate::search::coloured::Action;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The work between two looks at the deadline.
const LOOKS_APART: u64 = 2048;

/// The work allowed has been done. What was settled is kept, so asking again goes on from there.
pub(super) struct Paused;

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
    pub order: Order,
    pub account: Account,
    /// For sets of two or more. A single condition has its cost in its entry.
    costs: FxHashMap<(u64, u64), Cost>,
    /// One for each set that was weighed.
    pub work: u64,
    turn: Turn,
}

/// Which steps a search for a last step tries.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Any,
    NoGenerator,
    Push,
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
        let (listed, order, account, costs) = Default::default();
        Self { conditions, ops, actions, listed, order, account, costs, work: 0, turn }
    }

    pub(super) fn begin_turn(&mut self, work: u64, deadline: &Deadline) {
        self.turn = Turn { start: self.work, work, end: None, deadline: deadline.clone() };
    }

    /// How many things its tables hold.
    pub(super) fn size(&self) -> usize {
        self.conditions.size() + self.costs.len() + (self.listed.input_lists.len() + self.listed.inputs.len()) / 3
    }

    /// False only if no `steps` steps make a shape for each of `open`.
    #[inline]
    pub(super) fn allows(&mut self, open: &Open, steps: u8) -> Result<bool, Paused> {
        self.work += 1;
        if self.work.is_multiple_of(LOOKS_APART) && self.must_stop() {
            return Err(Paused);
        }
        let cost = match *open.ids() {
            [] => return Ok(true),
            [id] => self.conditions[id].cost,
            _ => self.known_cost(open, steps),
        };
        if cost.is_met || cost.at_least > steps { Ok(cost.at_least <= steps) } else { self.settle(open, cost, steps) }
    }

    #[inline]
    pub(super) fn allows_one(&mut self, id: ConditionId, steps: u8) -> Result<bool, Paused> {
        self.allows(&Open::EMPTY.with(&self.conditions, id), steps)
    }

    #[cold]
    fn must_stop(&self) -> bool {
        self.turn.deadline.has_passed() || self.conditions.columns.is_full()
    }

    /// What is known of a set without a search, or enough of it to rule out `steps`.
    fn known_cost(&self, open: &Open, steps: u8) -> Cost {
        let mut least = open.needs.steps(open.count());
        for &id in open.ids() {
            let record = &self.conditions[id];
            least = least.max(record.cost.at_least + open.needs.paints_beyond(record.needs));
        }
        let known = if least > steps { None } else { self.costs.get(&open.key()) };
        known.copied().filter(|cost| cost.at_least >= least).unwrap_or(Cost { at_least: least, is_met: false })
    }

    /// Tries each number of steps from the least that `cost` leaves open, up to `steps`.
    #[inline(never)]
    fn settle(&mut self, open: &Open, mut cost: Cost, steps: u8) -> Result<bool, Paused> {
        if open.count() > 1 {
            let each = open.ids().iter().map(|&id| self.conditions[id].needs);
            cost.at_least = cost.at_least.max(open.needs.steps_by_family(each));
            if cost.at_least > steps || !self.allows_each(open, steps)? {
                return Ok(false);
            }
        }
        while !cost.is_met && cost.at_least <= steps {
            if let Some(known) = self.account.read(&self.conditions, open, cost) {
                cost = known;
            } else {
                let (tried, is_met) = (cost.at_least, self.has_last_step(open, cost.at_least)?);
                cost = Cost { at_least: tried + u8::from(!is_met), is_met };
                self.account.write(open, tried, cost);
            }
            match *open.ids() {
                [id] => self.conditions[id].cost = cost,
                _ => _ = self.costs.insert(open.key(), cost),
            }
            self.turn.end.get_or_insert(self.work.saturating_add(self.turn.work.max(self.work - self.turn.start)));
        }
        Ok(cost.at_least <= steps)
    }

    /// Whether each condition alone can be met, in the steps that painting for the others leaves.
    fn allows_each(&mut self, open: &Open, steps: u8) -> Result<bool, Paused> {
        for &id in open.ids() {
            let (cost, own) = (self.conditions[id].cost, self.conditions[id].needs);
            let Some(left) = steps.checked_sub(open.needs.paints_beyond(own)) else { return Ok(false) };
            if cost.at_least > left || (!cost.is_met && !self.allows_one(id, left)?) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Asks the simpler questions first: many sets share their answers.
    fn has_last_step(&mut self, open: &Open, steps: u8) -> Result<bool, Paused> {
        if self.turn.end.is_some_and(|end| self.work >= end) || self.conditions.columns.is_full() {
            return Err(Paused);
        }
        if open.count() > 1 && !self.allows_each(open, steps)? {
            return Ok(false);
        }
        if open.needs.names_colours() {
            let (colourless, paints) = (open.map(&mut self.conditions, Conditions::colourless), open.needs.paints());
            // Uncoloured is what a solid is anyway, and sets that differ only in asking for it share their cost.
            let is_allowed = self.allows(&colourless, steps - paints)?;
            if !is_allowed || paints == 0 {
                return Ok(is_allowed);
            }
        }
        for one in (0..open.count()).filter(|_| open.count() > 2) {
            let others = Open::of(&self.conditions, open.ids(), !(1 << one));
            if !self.allows(&others, steps - open.needs.paints_beyond(others.needs))? {
                return Ok(false);
            }
        }
        if open.needs.has(Counts::PIN | Counts::CRYSTAL | Counts::EXACT) || !self.ops.has(Op::CrystalGenerator) {
            return self.any_last_step(open.ids(), open, steps, Kind::Any, None);
        }
        Ok(self.any_last_step(open.ids(), open, steps, Kind::NoGenerator, None)?
            || self.has_hidden_push(open, steps)?)
    }

    /// Whether a push could come last, if one of the `steps` is set aside to remove the pins from every shape.
    ///
    /// That is all that a generator can do for conditions without pins and crystals, and only a push can tell. So it is
    /// undone just before one. Ruling out such a set thus also rules out one step fewer with its pins hidden.
    fn has_hidden_push(&mut self, open: &Open, steps: u8) -> Result<bool, Paused> {
        if steps < 2 || (open.needs.before(Op::CrystalGenerator.into()) | Counts::PIN).steps(open.count()) >= steps {
            return Ok(false);
        }
        let hidden = open.map(&mut self.conditions, |conditions, id| conditions.relaxed(id, Change::HidePins));
        Ok(hidden.key() != open.key() && self.any_last_step(hidden.ids(), &hidden, steps - 1, Kind::Push, None)?)
    }
}
