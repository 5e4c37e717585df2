//! The steps that could be the last of those that meet some conditions.

use super::condition::{Condition, ConditionId};
use super::needs::Counts;
use super::relaxed::{InputList, InputLists, Paused, Relaxed};
use super::stacks::Stacks;
use crate::physics::Op;
use crate::search::coloured::Action;
use crate::shape::Colour;
use std::ops::Range;

/// The most conditions that can be open at once.
pub(super) const MOST_CONDITIONS: usize = 24;

/// A last step: which of the open conditions each of its results meets, a bit each, and what its inputs must meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastStep {
    pub serves: [u32; 2],
    pub action: Action,
    pub inputs: [ConditionId; 2],
}

/// One search for a last step.
struct Choice<'a> {
    ids: &'a [ConditionId],
    /// The steps that may be spent, the last one included.
    steps: u8,
    /// Gets every step that is found, where one is not enough.
    all: Option<&'a mut Vec<LastStep>>,
}

impl Relaxed {
    /// Whether some last of `steps` steps for `ids` leaves enough for the rest.
    ///
    /// Given `all`, it lists every such step there instead, even those that do nothing for the conditions.
    pub(super) fn any_last_step(
        &mut self,
        ids: &[ConditionId],
        steps: u8,
        all: Option<&mut Vec<LastStep>>,
    ) -> Result<bool, Paused> {
        let choice = &mut Choice { ids, steps, all };
        let groups = self.groups(ids);
        for &(group, id) in &groups {
            let others = groups.iter().filter(|other| other.0 & group == 0).map(|&(other, id)| (other, Some(id)));
            for (other, second) in [(0, None)].into_iter().chain(others) {
                let results =
                    [self.conditions[id].condition, second.map_or(Condition::ANY, |id| self.conditions[id].condition)];
                if self.has_last_cut(choice, [group, other], results)? {
                    return Ok(true);
                }
            }
        }
        for &(group, id) in &groups {
            if self.has_last_on_one(choice, group, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Each subset of `ids` that one shape could meet, a bit each, with the condition on that shape.
    fn groups(&mut self, ids: &[ConditionId]) -> Vec<(u32, ConditionId)> {
        let mut groups: Vec<(u32, ConditionId)> = Vec::with_capacity(8);
        for (index, &id) in ids.iter().enumerate() {
            for earlier in 0..groups.len() {
                let (group, shared) = groups[earlier];
                groups.extend(self.conditions.meet(shared, id).map(|both| (group | 1 << index, both)));
            }
            groups.push((1 << index, id));
        }
        groups
    }

    /// Whether a step with one result could come last, and make the shape that meets `id` for all of `group`.
    fn has_last_on_one(&mut self, choice: &mut Choice, group: u32, id: ConditionId) -> Result<bool, Paused> {
        let (own, others) = (self.conditions[id].needs, self.needs(choice.ids, !group));
        let (steps, shapes) =
            (choice.steps - others.paints_beyond(own), choice.ids.len() - group.count_ones() as usize);
        if !self.allows_others(choice.ids, group, choice.steps, 1)?
            || (group.count_ones() > 1 && !self.allows(&[id], steps)?)
        {
            return Ok(false);
        }
        for index in 0..self.actions.len() {
            let action = self.actions[index];
            let mut before = own.before(action);
            // A generator that grows no crystal of the condition can only help it by removing a pin.
            before.pins |= action.op == Op::CrystalGenerator && !own.crystals && choice.all.is_none();
            let is_idle = action.op == Op::Paint && before.paints == own.paints && action.colour != Colour::Uncolored;
            if (is_idle && choice.all.is_none())
                || before.and(others).steps(shapes + action.op.inputs()) >= choice.steps
            {
                continue;
            }
            for index in self.inputs(id, action, if action.op == Op::Stack { steps - 1 } else { 0 })? {
                let (inputs, is_idle) = self.listed.inputs[index as usize];
                if (!is_idle || choice.all.is_some())
                    && self.attempt(choice, LastStep { serves: [group, 0], action, inputs })?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Where the inputs of `action` for `id` are listed. Those of a stack may take `steps` steps.
    fn inputs(&mut self, id: ConditionId, action: Action, steps: u8) -> Result<Range<u32>, Paused> {
        let input_list = |index: Option<u32>| index.map(|index| &self.listed.input_lists[index as usize]);
        let mut known =
            std::iter::successors(input_list(self.conditions[id].input_list), |known| input_list(known.next));
        if let Some(known) = known.find(|known| (known.action, known.steps) == (action, steps)) {
            return Ok(known.inputs.clone());
        }
        let stacks = if action.op == Op::Stack { Stacks::list(self, id, steps)? } else { Vec::new() };
        let (InputLists { input_lists, inputs, scratch }, conditions) = (&mut self.listed, &mut self.conditions);
        let first = inputs.len() as u32;
        if action.op == Op::Stack {
            inputs
                .extend(stacks.into_iter().map(|pair| (pair, pair.iter().any(|&input| conditions.implies(input, id)))));
        } else {
            conditions.before(action, conditions[id].condition, scratch);
            for &input in &*scratch {
                let input = conditions.add(input);
                inputs.push(([input; 2], conditions.implies(input, id)));
            }
        }
        let (inputs, next) = (first..inputs.len() as u32, conditions[id].input_list.replace(input_lists.len() as u32));
        input_lists.push(InputList { action, steps, inputs: inputs.clone(), next });
        Ok(inputs)
    }

    /// Whether a `swap` or a `cut` could come last, with `results` for the conditions that it `serves`.
    fn has_last_cut(&mut self, choice: &mut Choice, serves: [u32; 2], results: [Condition; 2]) -> Result<bool, Paused> {
        // The two results of a swap change places with its inputs, so one order is enough.
        let (swaps, cuts) = (self.ops.has(Op::Swap) && serves[0] > serves[1], self.ops.has(Op::Cut));
        if !(swaps || cuts) || !self.allows_others(choice.ids, serves[0] | serves[1], choice.steps, 1)? {
            return Ok(false);
        }
        let [one, other] = if swaps { self.conditions.before_swap(results) } else { [None; 2] };
        let cut = |halves| cuts.then(|| self.conditions.before_cut(halves)).flatten().map(|input| [input; 2]);
        let (east, west) = (cut(results), cut([Condition::ANY, results[0]]).filter(|_| serves[1] == 0));
        for (op, serves, inputs) in [
            (Op::Swap, serves, one),
            (Op::Swap, serves, other),
            (Op::Cut, serves, east),
            (Op::Cut, [0, serves[0]], west),
        ] {
            let Some(inputs) = inputs.map(|inputs| inputs.map(|input| self.conditions.add(input))) else { continue };
            if self.attempt(choice, LastStep { serves, action: op.into(), inputs })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn attempt(&mut self, choice: &mut Choice, step: LastStep) -> Result<bool, Paused> {
        let (mut ids, count) = without(choice.ids, step.serves[0] | step.serves[1]);
        ids[count..count + 2].copy_from_slice(&step.inputs);
        let is_allowed = self.allows(&ids[..count + 2], choice.steps - 1)?;
        choice.all.iter_mut().filter(|_| is_allowed).for_each(|all| all.push(step));
        Ok(is_allowed && choice.all.is_none())
    }

    /// The needs of those of `ids` that `chosen` has a bit for.
    #[inline]
    fn needs(&self, ids: &[ConditionId], chosen: u32) -> Counts {
        let chosen = ids.iter().enumerate().filter(|(index, _)| chosen >> index & 1 == 1);
        chosen.fold(Counts::default(), |needs, (_, &id)| needs.and(self.conditions[id].needs))
    }

    /// Whether the rest of `ids` can be met without the paints that only `served` needs, or without `spent` steps.
    pub(super) fn allows_others(
        &mut self,
        ids: &[ConditionId],
        served: u32,
        steps: u8,
        spent: u8,
    ) -> Result<bool, Paused> {
        let (others, count) = without(ids, served);
        if count == 0 {
            return Ok(true);
        }
        let paints = self.needs(ids, served).paints_beyond(self.needs(ids, !served));
        steps.checked_sub(paints.max(spent)).map_or(Ok(false), |left| self.allows(&others[..count], left))
    }
}

/// The members of `ids` that `served` has no bit for, and their number.
#[inline]
fn without(ids: &[ConditionId], served: u32) -> ([ConditionId; MOST_CONDITIONS], usize) {
    let (mut others, mut count) = ([ConditionId::default(); MOST_CONDITIONS], 0);
    for (_, &id) in ids.iter().enumerate().filter(|(index, _)| served >> index & 1 == 0) {
        others[count] = id;
        count += 1;
    }
    (others, count)
}
