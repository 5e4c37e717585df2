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

use super::build::Grain;
use super::decide::{answer, build};
use super::verdict::Truth;
use crate::budget::{AT_ONCE, Deadline};
use crate::physics::{Op, OpSet};
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Word};
use workshop::Workshop;

/// The operations whose absence `make_without` has a method for, the quickest first.
pub(crate) const MACHINES: [Op; 5] = [Op::Rotate, Op::PinPush, Op::CrystalGenerator, Op::Stack, Op::Swap];

/// Adds to `construction` steps that make `form` without the `missing` operation.
///
/// `colours` holds its crystals of each colour, or nothing if they are alike. The steps can give each solid its own
/// look. If `ops` lacks more than the one operation, they may take the others.
pub(crate) fn make_without<W: Word>(
    missing: Op,
    ops: OpSet,
    construction: &mut Construction<W>,
    form: Form<W>,
    colours: &[W],
    deadline: &Deadline,
) -> Result<Item<W>, Unmade> {
    let grid = construction.grid;
    let is_unsupplied = match missing {
        Op::PinPush => form.pins().any(),
        Op::CrystalGenerator => form.crystals().any(),
        _ => false,
    };
    let has_sign = sign(grid, form, OpSet::default().switched(missing, false)).is_some();
    if is_unsupplied || has_sign || answer(grid, form, &AT_ONCE) == Truth::False {
        return Err(Unmade::Impossible(Lack::NoStandIn));
    }
    let mut shop = Workshop::new(construction, ops);
    match missing {
        _ if grid.parts == 1 => Err(Unmade::Open),
        Op::Rotate => no_rotate::make(construction, form, deadline),
        // The listing grows with the fifth power of the layers, and serves the boards of the smallest word.
        Op::Stack if grid.parts == 4 && size_of::<W>() == 4 => no_stack::make(shop, form, colours, deadline),
        Op::Stack => Err(Unmade::Open),
        // Crystals that grow a layer at a time need no pins to hold their places.
        Op::PinPush if ops.has(Op::Swap) => build(construction, form, Grain::Fine, deadline).ok_or(Unmade::Open),
        _ if form.crystals().none() => Ok(shop.complete(None, form)),
        Op::Swap => no_swap::make(shop, form, colours, deadline),
        _ => Err(Unmade::Open),
    }
}
