//! Tries every recipe of one length from its last step back, and drops those that the relaxed problem rules out.
//!
//! It serves one goal, from start shapes that are plain layers. docs/internals/regression.md gives the argument.

mod before;
mod column;
mod columns;
mod condition;
mod lanes;
mod last_steps;
mod ledger;
mod needs;
mod open;
mod order;
mod relaxed;
mod stacks;

use super::any::Outcome;
use crate::budget::Deadline;
use crate::portable::fingerprint;
use crate::search::coloured::Action;
use crate::search::draft::Draft;
use crate::search::subgoal::Subgoal;
use crate::search::task::Task;
use crate::shape::{Part, Word};
use column::{Column, Crystal, Letter, MOST_SIDE, NEVER};
use condition::{Condition, ConditionId, Conditions};
use last_steps::LastStep;
use open::Open;
use relaxed::{Kind, Paused, Relaxed};

pub(super) use lanes::Lanes;

/// Each step adds one open input at most, and a `LastStep` has a bit for each.
const LONGEST: u8 = 22;

/// The most ways to set a goal's optional pins that are each undone as an exact shape. That prunes far better
/// than one condition that hides them.
const MOST_PINNINGS: usize = 1024;

/// The memory for each thing in a table, with the room that the table keeps free.
const BYTES_EACH: usize = 128;

/// An input of a step that is already chosen, or the goal.
#[derive(Clone, Copy)]
struct Slot {
    /// 0 for the goal, then two numbers for each step in the order of choosing.
    number: usize,
    condition: ConditionId,
}

/// The choice of one step, counting from the last.
struct Frame {
    /// In the order of their numbers.
    slots: Vec<Slot>,
    /// The steps that are still to try. The last is in hand.
    steps: Vec<LastStep>,
}

/// Where a step of a listed recipe takes an input from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wire {
    /// `None` if none of its solids ends in the goal, so that any will do.
    Start(Option<u8>),
    /// A step, from the first, and one of its results.
    Result(usize, usize),
}

/// A search that can pause. For `CrCrRuRu` it finds no recipe of one step, and then lists each of two.
pub(crate) struct Regression {
    relaxed: Relaxed,
    /// Each shape that counts as the goal meets one of them.
    roots: Vec<ConditionId>,
    /// The length in hand. No recipe is shorter.
    length: u8,
    roots_tried: usize,
    /// The number of lanes among which the recipes are dealt.
    shares: u64,
    frames: Vec<Frame>,
    /// The steps of the recipe that was last run, in order, and where it has the goal.
    wiring: (Vec<(Action, [Wire; 2])>, Wire),
}

impl Regression {
    /// `None` if the task is not of the kind that this serves.
    pub(crate) fn new<W: Word>(task: &Task<W>) -> Option<Self> {
        let (grid, [goal]) = (task.grid, &task.goals[..]) else { return None };
        if grid.board.layers().max(grid.board.parts()) > MOST_SIDE || !task.has_plain_starts() {
            return None;
        }
        let mut conditions = Conditions::new(grid.board, &Vec::from_iter(task.turns()), task.may_overflow);
        let roots: Vec<_> = match goal.every_member(grid, MOST_PINNINGS) {
            Some(members) => members.into_iter().map(|member| (member, W::ZERO)).collect(),
            None => goal.turns().collect(),
        };
        let roots = roots.iter().map(|(subgoal, optional)| root(task, &mut conditions, subgoal, *optional));
        let roots = roots.collect::<Option<_>>()?;
        let relaxed = Relaxed::new(conditions, task.ops, task.unary_actions());
        Some(Self {
            relaxed,
            roots,
            length: 1,
            roots_tried: 0,
            shares: 1,
            frames: Vec::new(),
            wiring: (Vec::new(), Wire::Start(None)),
        })
    }

    /// Turns to the recipes of `length` steps, unless it is at them already. There must be no shorter one.
    pub(crate) fn aim_at(&mut self, length: usize) {
        let length = u8::try_from(length).unwrap_or(u8::MAX);
        if length > self.length {
            (self.length, self.roots_tried) = (length, 0);
            self.frames.clear();
        }
    }

    /// Makes it one of `count` lanes, which between them run every recipe of the length that it has just turned to.
    fn take_share(&mut self, lane: usize, count: usize) {
        (self.relaxed.order.lane, self.shares) = (lane as u32, count as u64);
    }

    pub(crate) fn length(&self) -> usize {
        self.length.into()
    }

    /// The very steps of the recipe that `advance` has just given, and where it has the goal.
    pub(crate) fn wiring(&self) -> (&[(Action, [Wire; 2])], Wire) {
        (&self.wiring.0, self.wiring.1)
    }

    pub(crate) fn work(&self) -> u64 {
        self.relaxed.work
    }

    /// Whether it can go on within this much memory.
    pub(crate) fn fits(&self, bytes: usize) -> bool {
        self.length <= LONGEST && !self.relaxed.conditions.columns.is_full() && self.relaxed.size() < bytes / BYTES_EACH
    }

    /// Goes on for about `work`, or to the next recipe of the length in hand.
    pub(crate) fn advance<W: Word>(&mut self, task: &Task<W>, work: u64, deadline: &Deadline) -> Outcome<W> {
        self.relaxed.begin_turn(work, deadline);
        let end = self.work().saturating_add(work);
        while self.work() < end && self.length <= LONGEST {
            let slots = match (self.frames.last(), self.roots.get(self.roots_tried)) {
                (None, None) => return Outcome::Exhausted,
                (None, Some(&condition)) => vec![Slot { number: 0, condition }],
                (Some(frame), _) if frame.steps.is_empty() => {
                    self.frames.pop();
                    self.drop_step();
                    continue;
                }
                (Some(_), _) if !self.is_ours() => {
                    self.drop_step();
                    continue;
                }
                (Some(frame), _) => frame.slots_after(self.frames.len()),
            };
            if self.frames.len() < self.length.into() {
                let Ok(steps) = self.steps_for(&slots) else { break };
                self.frames.push(Frame { slots, steps });
                continue;
            }
            let recipe = self.run(task, &slots);
            self.drop_step();
            if let Some(recipe) = recipe {
                return Outcome::Found(recipe);
            }
        }
        Outcome::Paused
    }

    /// Whether the recipes that end with the steps in hand are of this lane's share.
    ///
    /// That depends on their wiring alone: lanes may come to one recipe by different conditions.
    fn is_ours(&self) -> bool {
        let steps = self.frames.iter().map(Frame::step);
        let mixed = || steps.fold(0, |mixed, step| fingerprint((mixed, step.serves, step.action)));
        let is_dealt_here = self.frames.len() == usize::from(self.length.div_ceil(2));
        !is_dealt_here || mixed() % self.shares == u64::from(self.relaxed.order.lane)
    }

    fn drop_step(&mut self) {
        match self.frames.last_mut() {
            Some(frame) => _ = frame.steps.pop(),
            None => self.roots_tried += 1,
        }
    }

    /// The steps that can come next, going back. Each serves a newer slot than all that the one before serves.
    fn steps_for(&mut self, slots: &[Slot]) -> Result<Vec<LastStep>, Paused> {
        let newest = |slots: &[Slot], step: &LastStep| slots[(step.serves[0] | step.serves[1]).ilog2() as usize].number;
        let before = self.frames.last().map(|frame| newest(&frame.slots, frame.step()));
        let ids: Vec<_> = slots.iter().map(|slot| slot.condition).collect();
        let (left, mut steps) = (self.length - self.frames.len() as u8, Vec::new());
        let open = Open::of(&self.relaxed.conditions, &ids, u32::MAX);
        if self.relaxed.allows(&open, left)? {
            self.relaxed.any_last_step(&ids, &open, left, Kind::Any, Some(&mut steps))?;
        }
        steps.retain(|step| Some(newest(slots, step)) > before);
        Ok(steps)
    }

    /// Runs the steps in hand by the real rules, with a start shape in each of the `open` slots.
    fn run<W: Word>(&mut self, task: &Task<W>, open: &[Slot]) -> Option<Draft<W>> {
        self.relaxed.work += 4 * u64::from(self.length);
        let (conditions, mut slots) =
            (&self.relaxed.conditions, vec![(0, Wire::Start(None)); 2 * self.frames.len() + 1]);
        for slot in open {
            let (start, columns) = (conditions[slot.condition].start?, conditions[slot.condition].condition.columns);
            let is_typed = columns.iter().any(|&column| conditions.columns.facts(column).letters != 0);
            slots[slot.number] = (start.into(), Wire::Start(is_typed.then_some(start)));
        }
        let (mut draft, steps) = (Draft::new(task), &mut self.wiring.0);
        steps.clear();
        for (depth, frame) in self.frames.iter().enumerate().rev() {
            let LastStep { serves, action, .. } = *frame.step();
            let inputs = [1, action.op.inputs()].map(|input| slots[2 * depth + input]);
            let places = draft.run(task.grid, action, inputs.map(|input| input.0), None);
            for (output, served) in serves.into_iter().enumerate() {
                let result = (places[output], Wire::Result(steps.len(), output));
                served.places().for_each(|slot| slots[frame.slots[slot as usize].number] = result);
            }
            steps.push((action, inputs.map(|input| input.1)));
        }
        self.wiring.1 = slots[0].1;
        draft.finished(task)
    }
}

impl Frame {
    fn step(&self) -> &LastStep {
        &self.steps[self.steps.len() - 1]
    }

    /// What is open once the step in hand, the `count`th, is chosen.
    fn slots_after(&self, count: usize) -> Vec<Slot> {
        let LastStep { serves, action, inputs } = *self.step();
        let kept = self.slots.iter().enumerate().filter(|(index, _)| (serves[0] | serves[1]) >> index & 1 == 0);
        let new =
            (2 * count - 1..).zip(&inputs[..action.op.inputs()]).map(|(number, &condition)| Slot { number, condition });
        kept.map(|(_, &slot)| slot).chain(new).collect()
    }
}

/// The condition of being `subgoal`, but for pins in the `optional` cells.
fn root<W: Word>(
    task: &Task<W>,
    conditions: &mut Conditions,
    subgoal: &Subgoal<W>,
    optional: W,
) -> Option<ConditionId> {
    let grid = task.grid;
    let height = grid.height(subgoal.form.filled()) as u8;
    let mut root = Condition { height, is_exact: optional.none(), ..Condition::ANY };
    for part in 0..grid.parts {
        let cells = grid.columns(1 << part);
        let mut column = Column { extra_from: NEVER, hides_pins: (optional & cells).any(), ..Column::ANY };
        for place in (subgoal.form.filled() & cells).places() {
            let (cell, layer) = (W::bit(place), grid.layer_of(place) as u8);
            let colour = subgoal.colours(cell).next();
            match subgoal.form.at(place) {
                Part::Crystal => {
                    let solids_below = (subgoal.form.solids() & grid.at_or_below(cell)).count() as u8;
                    column.crystals.push(Crystal { layer, solids_below, colour });
                }
                Part::Solid => {
                    let start = task.starts.iter().position(|start| subgoal.can_come_from(cell, start))?;
                    let colour = colour.filter(|_| (subgoal.untraded() & cell).any());
                    column.letters.push(Letter { start: Some(start as u8), colour, layer });
                }
                _ if column.hides_pins => {}
                _ => column.letters.push(Letter { start: None, colour: None, layer }),
            }
        }
        root.columns[part as usize] = conditions.columns.add(column);
    }
    Some(conditions.add(root))
}

#[cfg(test)]
mod tests;
