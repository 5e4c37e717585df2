//! The steps that could be the last of those that meet some conditions.

use super::condition::ConditionId;
use super::needs::Counts;
use super::open::Open;
use super::relaxed::{InputList, InputLists, Kind, Paused, Relaxed};
use super::stacks::Stacks;
use crate::physics::Op;
use crate::search::coloured::Action;
use smallvec::SmallVec;
use std::ops::Range;

/// From this many steps, a condition with steps to spare has so many stacks that they are dealt beside the other open
/// conditions, which rule most out. Those of any other are listed once, for every set that it is in.
const LONG: u8 = 5;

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
    needs: Counts,
    /// The steps that may be spent, the last one included.
    steps: u8,
    kind: Kind,
    /// Gets every step that is found, where one is not enough.
    all: Option<&'a mut Vec<LastStep>>,
}

impl Relaxed {
    /// Whether some last of `steps` steps for `ids` leaves enough for the rest.
    ///
    /// `open` is the set of them. Given `all`, it lists every such step there instead, even those that do nothing for
    /// the conditions.
    pub(super) fn any_last_step(
        &mut self,
        ids: &[ConditionId],
        open: &Open,
        steps: u8,
        kind: Kind,
        all: Option<&mut Vec<LastStep>>,
    ) -> Result<bool, Paused> {
        let choice = &mut Choice { ids, needs: open.needs, steps, kind, all };
        let mut groups = SmallVec::new();
        self.group(ids, &mut groups);
        if let [a, b] = *ids
            && let Some(&(_, both)) = groups.iter().find(|group| group.0 == 0b11 && (group.1 == a || group.1 == b))
            && choice.all.is_none()
        {
            return self.allows_one(both, steps);
        }
        for (index, &(group, id)) in groups.iter().enumerate().filter(|_| kind != Kind::Push) {
            for &(other, second) in groups[..index].iter().filter(|other| other.0 & group == 0) {
                if let Some(others) = self.others(choice, group | other)?
                    && self.has_last_cut(choice, &others, [group, other], [id, second])?
                {
                    return Ok(true);
                }
            }
        }
        for (group, id) in self.order.of(groups.len(), steps, ids[0]).map(|index| groups[index]) {
            if self.has_last_for_one(choice, group, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists each subset of `ids` that one shape could meet, a bit each, with the condition on that shape.
    #[inline]
    fn group(&mut self, ids: &[ConditionId], groups: &mut SmallVec<[(u32, ConditionId); 16]>) {
        for (index, &id) in ids.iter().enumerate() {
            for earlier in 0..groups.len() {
                let (group, shared) = groups[earlier];
                if let Some(both) = self.conditions.meet(shared, id) {
                    groups.push((group | 1 << index, both));
                }
            }
            groups.push((1 << index, id));
        }
    }

    /// The conditions besides those `served`, if they can do without the last step, and without the paints of those.
    #[inline]
    fn others(&mut self, choice: &Choice, served: u32) -> Result<Option<Open>, Paused> {
        let others = Open::of(&self.conditions, choice.ids, !served);
        let Some(left) = choice.steps.checked_sub(choice.needs.paints_beyond(others.needs).max(1)) else {
            return Ok(None);
        };
        // Few pushes have an input, so asking about the others first would not pay.
        Ok((others.count() == 0 || choice.kind == Kind::Push || self.allows(&others, left)?).then_some(others))
    }

    /// Whether some step could come last, with one result that meets `id` for all of `group`, and no other in use.
    fn has_last_for_one(&mut self, choice: &mut Choice, group: u32, id: ConditionId) -> Result<bool, Paused> {
        let Some(others) = self.others(choice, group)? else { return Ok(false) };
        let own = self.conditions[id].needs;
        let steps = choice.steps.saturating_sub(others.needs.paints_beyond(own));
        if steps == 0 || (!group.is_power_of_two() && choice.kind != Kind::Push && !self.allows_one(id, steps)?) {
            return Ok(false);
        }
        for index in self.order.of(1 + self.actions.len(), steps, id) {
            let Some(action) = index.checked_sub(1).map(|index| self.actions[index]) else {
                if choice.kind != Kind::Push
                    && self.has_last_cut(choice, &others, [group, 0], [id, ConditionId::ANY])?
                {
                    return Ok(true);
                }
                continue;
            };
            let is_tried = match choice.kind {
                Kind::Any => true,
                Kind::NoGenerator => action.op != Op::CrystalGenerator,
                Kind::Push => action.op == Op::PinPush,
            };
            if !is_tried {
                continue;
            }
            let mut before = own.before(action);
            if choice.all.is_none() {
                if action.op == Op::Paint && before == own {
                    continue;
                }
                // A generator that grows no crystal of the condition can only help it by removing a pin.
                if action.op == Op::CrystalGenerator && !own.has(Counts::CRYSTAL) {
                    before = before | Counts::PIN;
                }
            }
            if (before | others.needs).steps(others.count() + action.op.inputs() as u8) >= choice.steps {
                continue;
            }
            let has_slack = steps >= LONG && self.conditions[id].cost.at_least < steps;
            if action.op == Op::Stack && others.count() > 0 && has_slack {
                for inputs in Stacks::list(self, id, steps - 1, (others, choice.steps - 1))? {
                    if (choice.all.is_some() || !self.conditions.is_idle(inputs, id))
                        && self.attempt(choice, &others, LastStep { serves: [group, 0], action, inputs })?
                    {
                        return Ok(true);
                    }
                }
                continue;
            }
            let listed = self.inputs(id, action, if action.op == Op::Stack { steps - 1 } else { 0 })?;
            for index in self.order.of(listed.len(), steps, id) {
                let (inputs, is_idle) = self.listed.inputs[listed.start as usize + index];
                if (!is_idle || choice.all.is_some())
                    && self.attempt(choice, &others, LastStep { serves: [group, 0], action, inputs })?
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
        let stacks =
            if action.op == Op::Stack { Stacks::list(self, id, steps, (Open::EMPTY, steps))? } else { Vec::new() };
        let (InputLists { input_lists, inputs, scratch }, conditions) = (&mut self.listed, &mut self.conditions);
        let first = inputs.len() as u32;
        if action.op == Op::Stack {
            inputs.extend(stacks.into_iter().map(|pair| (pair, conditions.is_idle(pair, id))));
        } else {
            conditions.before(action, id, scratch);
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
    fn has_last_cut(
        &mut self,
        choice: &mut Choice,
        others: &Open,
        serves: [u32; 2],
        results: [ConditionId; 2],
    ) -> Result<bool, Paused> {
        // The two results of a swap change places with its inputs, so one order is enough.
        if self.ops.has(Op::Swap)
            && let Some((inputs, height)) = self.conditions.before_swap(results)
        {
            // If no column accounts for the height, either input may.
            let is_open = height > inputs[0].height.max(inputs[1].height);
            for side in 0..=usize::from(is_open) {
                let mut inputs = inputs;
                inputs[side].height = if is_open { height } else { inputs[side].height };
                let first = self.conditions.add(inputs[0]);
                if self.conditions[first].cost.at_least >= choice.steps {
                    continue;
                }
                let inputs = [first, self.conditions.add(inputs[1])];
                if self.attempt(choice, others, LastStep { serves, action: Op::Swap.into(), inputs })? {
                    return Ok(true);
                }
            }
        }
        if self.ops.has(Op::Cut) {
            for (serves, halves) in [(serves, results), ([serves[1], serves[0]], [results[1], results[0]])] {
                let Some(input) = self.conditions.before_cut(halves) else { continue };
                let inputs = [self.conditions.add(input); 2];
                if self.attempt(choice, others, LastStep { serves, action: Op::Cut.into(), inputs })? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether the steps before `step` can meet its inputs and the `others`.
    #[inline]
    fn attempt(&mut self, choice: &mut Choice, others: &Open, step: LastStep) -> Result<bool, Paused> {
        let (conditions, [first, second]) = (&self.conditions, step.inputs);
        if conditions[first].cost.at_least.max(conditions[second].cost.at_least) >= choice.steps {
            self.work += 1;
            return Ok(false);
        }
        let open = others.with(conditions, first).with(conditions, second);
        let is_allowed = self.allows(&open, choice.steps - 1)?;
        choice.all.iter_mut().filter(|_| is_allowed).for_each(|all| all.push(step));
        Ok(is_allowed && choice.all.is_none())
    }
}
