//! The steps that an ending may start with. Their results are looked up, since the same pairs meet again and again.

use super::frontier::Frontier;
use super::profile::{Profiles, ShapeId};
use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::Word;

/// The most steps that may still be unused after the first: the other two have one input to spare each.
const MOST_UNUSED: u32 = 2;

#[derive(Clone, Copy)]
pub(super) struct First {
    op: Op,
    /// By their places among the frontier's shapes.
    inputs: [u8; 2],
    /// The bits of the earlier steps that it leaves unused.
    pub unused: u32,
    /// A single result stands in both places.
    results: [ShapeId; 2],
}

impl First {
    #[inline]
    pub(super) fn results(&self) -> &[ShapeId] {
        &self.results[..1 + usize::from(self.results[0] != self.results[1])]
    }

    pub(super) fn as_move<W: Word>(&self, frontier: &Frontier<W>) -> Move<W> {
        Move { op: self.op, inputs: self.inputs.map(|input| frontier.shapes[usize::from(input)].form) }
    }
}

/// Lists the open candidates, and every step on a shape that has brought none. `ids` number the frontier's shapes.
pub(super) fn list<W: Word>(
    frontier: &Frontier<W>,
    ids: &[ShapeId],
    profiles: &mut Profiles<W>,
    firsts: &mut Vec<First>,
) {
    firsts.clear();
    for candidate in &frontier.candidates[frontier.open()] {
        let (unused, [one, other]) = (frontier.unused & !candidate.uses, candidate.results);
        if unused.count_ones() <= MOST_UNUSED {
            let id = profiles.id_of(one);
            let results = [id, if one == other { id } else { profiles.id_of(other) }];
            firsts.push(First { op: candidate.op, inputs: candidate.inputs, unused, results });
        }
    }
    for (new, made) in frontier.shapes.iter().enumerate().filter(|(_, made)| !made.is_listed) {
        for (old, other) in frontier.shapes[..=new].iter().enumerate() {
            let unused = frontier.unused & !made.maker & !other.maker;
            if unused.count_ones() > MOST_UNUSED {
                continue;
            }
            let mut add = |op, inputs: [usize; 2], results| {
                firsts.push(First { op, inputs: inputs.map(|input| input as u8), unused, results })
            };
            let [one, another, under, over] = profiles.pair_results(ids[new], ids[old]);
            add(Op::Swap, [new, old], [one, another]);
            add(Op::Stack, [new, old], [under; 2]);
            if old != new {
                add(Op::Stack, [old, new], [over; 2]);
            } else {
                profiles.single_results(ids[new]).for_each(|(op, result)| add(op, [new; 2], [result; 2]));
            }
        }
    }
}
