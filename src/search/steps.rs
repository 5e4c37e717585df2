//! The steps that a recipe may take.

use crate::physics::Op;
use crate::recipe::Move;
#[cfg(test)]
use crate::shape::Grid;
use crate::shape::{Form, Word};

/// The operations with one input.
pub(super) const SINGLE_OPS: [Op; 4] = [Op::Rotate, Op::PinPush, Op::CrystalGenerator, Op::DestroyHalf];

/// Every step that takes `form`, alone or with one of `others`.
#[inline]
pub(super) fn steps_on<W: Word>(form: Form<W>, others: impl Iterator<Item = Form<W>>) -> impl Iterator<Item = Move<W>> {
    let singles = SINGLE_OPS.map(|op| (op, [form; 2]));
    let pairs = move |other| [(Op::Stack, [form, other]), (Op::Stack, [other, form]), (Op::Swap, [form, other])];
    singles.into_iter().chain(others.flat_map(pairs)).map(|(op, inputs)| Move { op, inputs })
}

/// Whether `moves` can run in their order from the `given` shapes, and make all of `targets`.
#[cfg(test)]
pub(super) fn makes<W: Word>(grid: &Grid<W>, given: &[Form<W>], moves: &[Move<W>], targets: &[Form<W>]) -> bool {
    let mut made = rustc_hash::FxHashSet::from_iter(given.iter().copied());
    let runs = moves.iter().all(|step| {
        let has_inputs = step.inputs.iter().all(|input| made.contains(input));
        made.extend(step.results(grid));
        has_inputs
    });
    runs && targets.iter().all(|target| made.contains(target))
}
