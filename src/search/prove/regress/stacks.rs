//! What `stack` must have been given. Each column's letters may be split anywhere, so this is a search of its own.

use super::column::{Change, MOST_SIDE, NEVER};
use super::condition::{Condition, ConditionId};
use super::needs::Counts;
use super::open::Open;
use super::relaxed::{Paused, Relaxed};
use crate::physics::Op;

/// A search for the pairs of conditions, on a base and an upper input, that could stack to meet `result`.
pub(super) struct Stacks<'a> {
    relaxed: &'a mut Relaxed,
    id: ConditionId,
    result: Condition,
    /// What the two inputs need between them, however the letters are dealt.
    needs: Counts,
    /// The steps that may be spent on the inputs.
    steps: u8,
    /// Whether the upper input loses a letter over the top.
    overflows: bool,
    /// The ties that both inputs have.
    ties: u8,
    /// The most layers that the base has.
    floor: u8,
    /// How many letters of each column the base holds.
    counts: [u8; MOST_SIDE],
    found: Vec<[ConditionId; 2]>,
    /// Other conditions, and the steps for them and the inputs together.
    beside: (Open, u8),
}

impl Stacks<'_> {
    /// The pairs for `id` that `steps` steps might make, and that leave room for what is `beside` them.
    pub(super) fn list(
        relaxed: &mut Relaxed,
        id: ConditionId,
        steps: u8,
        beside: (Open, u8),
    ) -> Result<Vec<[ConditionId; 2]>, Paused> {
        let (entry, layers) = (&relaxed.conditions[id], relaxed.conditions.columns.layers);
        let (result, needs) = (entry.condition, entry.needs.before(Op::Stack.into()));
        let (counts, found) = Default::default();
        let mut stacks = Stacks {
            relaxed,
            id,
            result,
            needs,
            steps,
            overflows: false,
            ties: result.ties,
            floor: layers,
            counts,
            found,
            beside,
        };
        stacks.deal_column([Condition::ANY; 2], 0)?;
        // An overflow takes more layers than the board has, and so one input with more than half of them.
        (stacks.overflows, stacks.needs) = (true, needs | Counts::height(layers / 2 + 1));
        let may_be_full = !result.is_exact || result.height == layers;
        if may_be_full && stacks.needs.steps(2) <= steps && stacks.relaxed.conditions.gains_by_overflow(&result) {
            stacks.ties |= stacks.relaxed.conditions.closed_pairs(&result);
            for (lowest, floor) in [(1, layers / 2), (layers / 2 + 1, layers)] {
                stacks.floor = floor;
                stacks.deal_column(
                    [lowest, layers + 1 - floor].map(|height| Condition { height, ..Condition::ANY }),
                    0,
                )?;
            }
        }
        Ok(stacks.found)
    }

    /// Deals the letters of each column from `part` on to the two `inputs`.
    fn deal_column(&mut self, mut inputs: [Condition; 2], part: usize) -> Result<(), Paused> {
        let (column, floor, overflows) = (self.result.columns[part], self.floor, self.overflows);
        let letters = self.relaxed.conditions.columns.facts(column).letters.count_ones() as u8;
        if part > 0 && self.allowed(inputs)?.is_none() {
            return Ok(());
        }
        let salt = ConditionId(
            self.counts[..part].iter().fold(self.id.0, |salt, &count| salt.rotate_left(3) ^ u32::from(count)),
        );
        for count in self.relaxed.order.of(usize::from(letters) + 1, self.steps, salt).map(|count| count as u8) {
            let columns = &mut self.relaxed.conditions.columns;
            let base = columns.changed(column, Change::Base { count });
            if let Some(base) = base.filter(|&base| columns.facts(base).height <= floor)
                && let Some(top) = columns.changed(column, Change::Top { count, floor, overflows })
            {
                (inputs[0].columns[part], inputs[1].columns[part], self.counts[part]) = (base, top, count);
                self.deal_seam(inputs, part)?;
            }
        }
        Ok(())
    }

    /// Gives the seam before column `part`, if the result has one, to an input. That of the first column comes last.
    fn deal_seam(&mut self, mut inputs: [Condition; 2], part: usize) -> Result<(), Paused> {
        let parts = self.relaxed.conditions.parts;
        let seam = if part == parts { 0 } else { part };
        if part > 0 {
            inputs.iter_mut().for_each(|input| input.ties |= self.ties & 1 << seam);
            inputs[1].seams |= u8::from(self.result.is_exact && self.lands_unlike([part - 1, seam])) << seam;
        }
        let is_asked = part > 0 && (self.result.seams & !inputs[1].seams) >> seam & 1 == 1;
        let is_open = is_asked && !inputs.iter().any(|input| self.relaxed.conditions.shows_seam(input, seam));
        for side in 0..=usize::from(is_open) {
            let mut inputs = inputs;
            inputs[side].seams |= u8::from(is_open) << seam;
            match parts - part {
                0 => self.finish(inputs)?,
                1 => self.deal_seam(inputs, parts)?,
                _ => self.deal_column(inputs, part + 1)?,
            }
        }
        Ok(())
    }

    /// Whether solids land in different layers of two neighbouring columns of an exact result. Joined ones do not.
    fn lands_unlike(&self, parts: [usize; 2]) -> bool {
        let [a, b] = parts.map(|part| {
            let facts = self.relaxed.conditions.columns.facts(self.result.columns[part]);
            (0..self.counts[part]).fold(facts.letters, |landed, _| landed & (landed - 1)) & !facts.pins
        });
        a != b
    }

    /// Lists the pair for each height of the base: a lower base leaves more of the height to the upper input.
    fn finish(&mut self, [mut base, mut top]: [Condition; 2]) -> Result<(), Paused> {
        let (result, overflows, weakest) = (self.result, self.overflows, top);
        let parts = self.relaxed.conditions.parts;
        let least = self.relaxed.conditions.column_height(&base.columns[..parts]);
        base.is_exact = result.is_exact;
        if base.is_exact && (self.drops_nothing(&top) || !self.can_land_on(&base)) {
            return Ok(());
        }
        let (lowest_top, mut before) = (if overflows { self.fewest_landing() + 1 } else { 1 }, None);
        for floor in base.height.max(least)..=if base.is_exact { least } else { self.floor } {
            let conditions = &mut self.relaxed.conditions;
            let total = if overflows { conditions.columns.layers + 1 } else { result.height };
            (base.height, top.height) = (floor, total.saturating_sub(floor).max(lowest_top));
            for part in 0..parts {
                let change = Change::Top { count: self.counts[part], floor, overflows };
                top.columns[part] =
                    conditions.columns.changed(result.columns[part], change).expect("lower letters fit");
            }
            // With the same top, a higher base only asks more.
            if top.height > conditions.columns.layers || before.replace(top) == Some(top) {
                continue;
            }
            let is_weakest =
                top.columns == weakest.columns && top.height <= conditions.column_height(&top.columns[..parts]).max(1);
            let allowed = self.allowed([base, top])?;
            self.found.extend(allowed);
            if is_weakest && !overflows {
                break;
            }
        }
        Ok(())
    }

    /// The fewest letters that land in a column without extras. Only a loss from such a column matters.
    fn fewest_landing(&self) -> u8 {
        let facts = self.result.columns.iter().map(|&id| self.relaxed.conditions.columns.facts(id));
        let closed = facts.zip(self.counts).filter(|(facts, _)| facts.is_closed);
        closed.map(|(facts, count)| facts.letters.count_ones() as u8 - count).min().unwrap_or(0)
    }

    /// A top without solids and pins leaves the base as it is, so no shortest recipe stacks it.
    fn drops_nothing(&self, top: &Condition) -> bool {
        let conditions = &self.relaxed.conditions;
        let mut columns = top.columns[..conditions.parts].iter().map(|&id| conditions.columns.get(id));
        columns.all(|column| column.letters.is_empty() && column.extra_from == NEVER && !column.hides_pins)
    }

    /// Whether the exact `base` stands, and each piece that it lacks rests on something in the result.
    fn can_land_on(&self, base: &Condition) -> bool {
        let conditions = &self.relaxed.conditions;
        conditions.grid.can_be_base(conditions.form(base), conditions.form(&self.result))
    }

    /// The two conditions, unless they take too many steps. Some of their columns may be still to deal.
    fn allowed(&mut self, inputs: [Condition; 2]) -> Result<Option<[ConditionId; 2]>, Paused> {
        let conditions = &mut self.relaxed.conditions;
        let base = conditions.add(inputs[0]);
        if conditions[base].cost.at_least > self.steps {
            self.relaxed.work += 1;
            return Ok(None);
        }
        let top = conditions.add(inputs[1]);
        let dealt = conditions[base].needs | conditions[top].needs;
        if conditions[top].cost.at_least > self.steps || (dealt | self.needs).steps(2) > self.steps {
            self.relaxed.work += 1;
            return Ok(None);
        }
        let (open, needs) = (Open::EMPTY.with(conditions, base).with(conditions, top), dealt | self.needs);
        let is_allowed = self.leaves_room([base, top], needs)?
            && self.relaxed.allows(&open, self.steps - needs.paints_beyond(dealt))?;
        Ok(is_allowed.then_some([base, top]))
    }

    /// Whether each of the `inputs`, which have these `needs`, can be made along with what is beside them.
    fn leaves_room(&mut self, inputs: [ConditionId; 2], needs: Counts) -> Result<bool, Paused> {
        let (others, steps) = self.beside;
        if others.count() == 0 {
            return Ok(true);
        }
        let needs = needs | others.needs;
        for id in inputs {
            let some = others.with(&self.relaxed.conditions, id);
            if needs.steps(2 + others.count()) > steps
                || !self.relaxed.allows(&some, steps - needs.paints_beyond(some.needs))?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
