//! The steps that a recipe may take.

use crate::physics::Op;
use crate::recipe::Move;
use crate::shape::{Form, Word};

/// Every step that takes `form`, alone or with one of `others`.
#[inline]
pub fn steps_on<W: Word>(form: Form<W>, others: impl Iterator<Item = Form<W>>) -> impl Iterator<Item = Move<W>> {
    let singles = [Op::Rotate, Op::PinPush, Op::CrystalGenerator, Op::DestroyHalf].map(|op| (op, [form; 2]));
    let pairs = move |other| [(Op::Stack, [form, other]), (Op::Stack, [other, form]), (Op::Swap, [form, other])];
    singles.into_iter().chain(others.flat_map(pairs)).map(|(op, inputs)| Move { op, inputs })
}
