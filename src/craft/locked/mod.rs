//! What can be made from the usual start shape while a machine is switched off, and how.
//!
//! docs/internals/locked-machines.md gives the arguments.

mod lack;
mod no_rotate;
mod no_stack;
mod no_swap;
mod signs;
mod workshop;

pub(crate) use lack::{Lack, Unmade};
pub(crate) use signs::sign;

use crate::budget::Deadline;
use crate::physics::{Op, OpSet};
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Word};
use workshop::Workshop;

/// The operations whose absence `make_without` has a method for, the quickest first.
pub(crate) const MACHINES: [Op; 4] = [Op::Rotate, Op::Stack, Op::Swap, Op::CrystalGenerator];

/// Adds to `construction` steps that make `form` without the `missing` operation.
///
/// `form` stands. `colours` holds its crystals of each colour, or nothing if they are all alike. Each solid comes
/// from a start shape of its own. If `ops` lacks more than the one operation, the steps may take the others.
pub(crate) fn make_without<W: Word>(
    missing: Op,
    ops: OpSet,
    construction: &mut Construction<W>,
    form: Form<W>,
    colours: &[W],
    deadline: &Deadline,
) -> Result<Item<W>, Unmade> {
    let parts = construction.grid.parts;
    match missing {
        _ if parts == 1 => Err(Unmade::Open),
        Op::Rotate => no_rotate::make(construction, form, deadline),
        // The listing grows with the fifth power of the layers, and serves the boards of the smallest word.
        Op::Stack if parts == 4 && size_of::<W>() == 4 => no_stack::make(Workshop::new(construction, ops), form, colours, deadline),
        Op::Swap => no_swap::make(Workshop::new(construction, ops), form, colours, deadline),
        Op::CrystalGenerator if form.crystals().none() => Ok(Workshop::new(construction, ops).complete(None, form)),
        _ => Err(Unmade::Open),
    }
}
