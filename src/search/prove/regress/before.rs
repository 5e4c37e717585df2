//! What each operation but `stack` must have been given, for its results to meet some conditions.

use super::column::Change;
use super::columns::ColumnId;
use super::condition::{Condition, Conditions};
use crate::physics::Op;
use crate::search::coloured::Action;
use crate::shape::Colour;

impl Conditions {
    /// Fills `inputs`: if the one result of `action` meets `result`, its one input meets some of them.
    pub(super) fn before(&mut self, action: Action, result: Condition, inputs: &mut Vec<Condition>) {
        inputs.clear();
        match action.op {
            Op::Paint => self.before_paint(action.colour, result, inputs),
            Op::PinPush => inputs.extend(self.before_push(result).into_iter().flatten()),
            Op::CrystalGenerator => inputs.extend(self.before_growth(action.colour, result)),
            Op::DestroyHalf => inputs.extend(self.before_cut([result, Condition::ANY])),
            turn => {
                let (mut input, places) = (result, turn.places_turned(self.grid.parts) % self.grid.parts);
                input.columns[..self.parts].rotate_left(places as usize);
                input.seams = self.grid.turned(result.seams.into(), self.grid.parts - places) as u8;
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
        let lower = Condition { height: result.height.max(2) - 1, ..result };
        let kept = self.changed(lower, Change::Unpush { overflows: false });
        // Unless something is pushed out of the top, nothing falls, and every part rises by one layer.
        let layout = |id| self.columns.facts(id).layout();
        let has_risen = |input: &Condition| {
            result.height > 1 && input.columns.map(layout) == result.columns.map(|id| layout(id).map(|bits| bits >> 1))
        };
        let kept = kept.filter(|input| !result.is_exact || has_risen(input));
        let full = Condition { height: self.columns.layers, is_exact: false, ..result };
        [kept, self.changed(full, Change::Unpush { overflows: true })]
    }

    fn before_growth(&mut self, colour: Colour, result: Condition) -> Option<Condition> {
        let is_block = || self.form(&result).firm == self.grid.lowest_layers(result.height.into());
        (!result.is_exact || is_block()).then_some(())?;
        self.changed(Condition { is_exact: false, ..result }, Change::Ungrow(colour))
    }

    /// The shape whose east half is to meet the first of `halves`, and its west half the second.
    pub(super) fn before_cut(&self, halves: [Condition; 2]) -> Option<Condition> {
        let ([east, west], middle) = (halves, self.parts / 2);
        let may_be_empty = |ids: &[ColumnId]| ids.iter().all(|&id| self.columns.facts(id).needs.height == 0);
        (may_be_empty(&east.columns[middle..]) && may_be_empty(&west.columns[..middle]))
            .then(|| Condition { height: east.height.max(west.height), ..self.joined(&east, &west) })
    }

    /// If the two results of a swap meet `results`, its inputs meet one of these pairs.
    pub(super) fn before_swap(&self, results: [Condition; 2]) -> [Option<[Condition; 2]>; 2] {
        let [first, second] = &results;
        if results.iter().any(|result| result.is_exact && !self.grid.halves_stand(self.form(result))) {
            return [None; 2];
        }
        let ([a, b], height) =
            ([self.joined(first, second), self.joined(second, first)], first.height.max(second.height));
        if height <= self.column_height(&a).max(self.column_height(&b)).max(1) {
            return [Some([a, b]), None];
        }
        // No column accounts for the height, so either input may.
        [Some([Condition { height, ..a }, b]), Some([a, Condition { height, ..b }])]
    }

    /// The east of one condition and the west of another, before the cut that accounts for the seams between them.
    fn joined(&self, east: &Condition, west: &Condition) -> Condition {
        let middle = self.parts / 2;
        let column = |part| if part < middle { east.columns[part] } else { west.columns[part] };
        let seams = (east.seams & ((1 << middle) - 1) | west.seams >> middle << middle) & !(1 | 1 << middle);
        Condition { columns: std::array::from_fn(column), seams, ..Condition::ANY }
    }
}
