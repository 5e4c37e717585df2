//! Without `swap` no crystal passes from one shape to another, so a recipe is one line of steps.

use super::lack::{Lack, Unmade};
use super::workshop::Workshop;
use crate::budget::Deadline;
use crate::craft::source::{Change, lineage};
use crate::physics::Op;
use crate::recipe::Item;
use crate::shape::{Form, Part, Word};

/// `form` has a crystal.
pub(super) fn make<W: Word>(
    mut shop: Workshop<W>,
    form: Form<W>,
    colours: &[W],
    deadline: &Deadline,
) -> Result<Item<W>, Unmade> {
    let lack = if colours.len() > 1 { Lack::NoOrder } else { Lack::NoHistory };
    let found = lineage(shop.grid, form, colours, &shop.halves(), deadline).ok_or(Unmade::Open)?;
    let found = found.ok_or(Unmade::Impossible(lack))?;
    let pinned = Form::of(Part::Solid, found.block.solids()).with(Form::of(Part::Pin, found.block.crystals()));
    let mould = shop.complete(None, pinned);
    let mut made = shop.repeat(Op::CrystalGenerator, 1, mould);
    for (source, change) in found.steps {
        let source = shop.complete(Some(made), source);
        made = match change {
            Change::Push => shop.repeat(Op::PinPush, 1, source),
            Change::Growth => shop.repeat(Op::CrystalGenerator, 1, source),
            Change::Cut(half) => shop.keep(source, half),
        };
    }
    Ok(shop.complete(Some(made), form))
}
