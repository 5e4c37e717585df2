//! What each operation but `stack` must have been given, for its results to meet some conditions.

use super::column::Change;
use super::columns::ColumnId;
use super::condition::{Condition, ConditionId, Conditions, Record};
use crate::physics::Op;
use crate::search::coloured::Action;
use crate::shape::Colour;

impl Conditions {
    /// Fills `inputs`: if the one result of `action` meets `id`, its one input meets some of them.
    pub(super) fn before(&mut self, action: Action, id: ConditionId, inputs: &mut Vec<Condition>) {
        let result = self[id].condition;
        inputs.clear();
        match action.op {
            Op::Paint => self.before_paint(action.colour, result, inputs),
            Op::PinPush => inputs.extend(self.before_push(result).into_iter().flatten()),
            Op::CrystalGenerator => inputs.extend(self.before_growth(action.colour, result)),
            Op::DestroyHalf => inputs.extend(self.before_cut([id, ConditionId::ANY])),
            turn => {
                let (mut input, places) = (result, turn.places_turned(self.grid.parts) % self.grid.parts);
                input.columns[..self.parts].rotate_left(places as usize);
                input.seams = self.grid.turned(result.seams.into(), self.grid.parts - places) as u8;
                input.ties = self.grid.turned(result.ties.into(), self.grid.parts - places) as u8;
                inputs.push(input);
            }
        }
    }

    fn before_paint(&mut self, colour: Colour, result: Condition, inputs: &mut Vec<Condition>) {
        let lasts = result.columns.map(|id| self.columns.get(id).letters.last().copied());
        // The painted layer is the highest, and holds no solid of another colour.
        let others = lasts.iter().flatten().filter(|letter| letter.colour.is_some_and(|own| own != colour));
        let height = others.map(|letter| letter.layer + 2).fold(result.height.max(1), u8::max);
        if height > self.columns.layers || (result.is_exact && height > result.height) {
            return;
        }
        inputs.push(Condition { height, ..result });
        for (part, letter) in lasts.into_iter().enumerate() {
            let Some(letter) = letter.filter(|letter| letter.colour == Some(colour)) else { continue };
            let Some(bare) = self.columns.changed(result.columns[part], Change::Unpaint { layer: height - 1 }) else {
                continue;
            };
            let mut first = 0;
            if letter.layer + 1 < height {
                // It was painted only if it hung higher than it must.
                first = inputs.len();
                inputs.extend_from_within(..if result.is_exact { 0 } else { first });
            }
            inputs[first..].iter_mut().for_each(|input| input.columns[part] = bare);
        }
    }

    /// The input if its top layer is empty, and the input if it is not.
    fn before_push(&mut self, result: Condition) -> [Option<Condition>; 2] {
        // Something stood on the ground, and has a pin under it now.
        if !result.columns[..self.parts].iter().any(|&id| self.columns.get(id).may_start_with_pin()) {
            return [None; 2];
        }
        let result = Condition { has_room: false, ..result };
        let lower = Condition { height: result.height.max(2) - 1, ..result };
        let kept = self.changed(lower, Change::Unpush { overflows: false });
        // Unless something is pushed out of the top, nothing falls, and every part rises by one layer.
        let layout = |id| self.columns.facts(id).layout();
        let has_risen = |input: &Condition| {
            result.height > 1 && input.columns.map(layout) == result.columns.map(|id| layout(id).map(|bits| bits >> 1))
        };
        let kept = kept.filter(|input| !result.is_exact || has_risen(input));
        let ties = result.ties | self.closed_pairs(&result);
        let full = Condition { height: self.columns.layers, ties, is_exact: false, ..result };
        [
            kept,
            self.gains_by_overflow(&result).then(|| self.changed(full, Change::Unpush { overflows: true })).flatten(),
        ]
    }

    fn before_growth(&mut self, colour: Colour, result: Condition) -> Option<Condition> {
        let is_block = || self.form(&result).firm == self.grid.lowest_layers(result.height.into());
        (!result.is_exact || is_block()).then_some(())?;
        (!result.has_room).then_some(())?;
        // No shortest recipe has a generator that grows nothing. Saying so pays only where crystals are asked for.
        let has_room = result.columns.iter().any(|&id| self.columns.facts(id).crystals != 0);
        self.changed(Condition { is_exact: false, has_room, ..result }, Change::Ungrow(colour))
    }

    /// The shape whose east half is to meet the first of `halves`, and its west half the second.
    #[inline]
    pub(super) fn before_cut(&self, halves: [ConditionId; 2]) -> Option<Condition> {
        let (east, west) = (&self[halves[0]], &self[halves[1]]);
        let height = east.condition.height.max(west.condition.height);
        (east.heights[1] == 0 && west.heights[0] == 0).then(|| Condition { height, ..self.joined(east, west) })
    }

    /// If the two results of a swap meet `results`, its inputs meet this pair, and one of them has this height.
    #[inline]
    pub(super) fn before_swap(&self, results: [ConditionId; 2]) -> Option<([Condition; 2], u8)> {
        let (first, second) = (&self[results[0]], &self[results[1]]);
        let (a, b) = (&first.condition, &second.condition);
        if [a, b].into_iter().any(|result| result.is_exact && !self.grid.halves_stand(self.form(result))) {
            return None;
        }
        let input = |east: &Record, west: &Record| Condition {
            height: east.heights[0].max(west.heights[1]).max(1),
            ..self.joined(east, west)
        };
        Some(([input(first, second), input(second, first)], a.height.max(b.height)))
    }

    /// The east of one condition and the west of another, before the cut that accounts for the seams between them.
    #[inline]
    fn joined(&self, east: &Record, west: &Record) -> Condition {
        let (middle, unfused) = (self.parts / 2, east.unfused[0] | west.unfused[1]);
        let (east, west) = (&east.condition, &west.condition);
        let column = |part: usize| east.columns[part].0 & self.east[part] | west.columns[part].0 & !self.east[part];
        let inside = |east: u8, west: u8| (east & ((1 << middle) - 1) | west >> middle << middle) & !(1 | 1 << middle);
        let (seams, ties) = (inside(east.seams, west.seams), inside(east.ties, west.ties));
        let columns = std::array::from_fn(|part| ColumnId(column(part)));
        Condition { columns, seams: seams | unfused, ties, ..Condition::ANY }
    }
}
