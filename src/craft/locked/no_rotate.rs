//! Without a turn by one place, each half acts as one column of a board with two parts.

use super::lack::{Lack, Unmade};
use crate::budget::Deadline;
use crate::craft::build::Grain;
use crate::craft::decide::{answer, build};
use crate::craft::verdict::Truth;
use crate::physics::Op;
use crate::recipe::{Construction, Item};
use crate::shape::{Board, Form, Grid, Word};
use rustc_hash::FxHashMap;

/// The columns in each half of `form` are alike.
pub(super) fn make<W: Word>(wide: &mut Construction<W>, form: Form<W>, deadline: &Deadline) -> Result<Item<W>, Unmade> {
    let grid = wide.grid;
    let pair = Grid::<W>::new(Board::new(grid.board.layers(), 2).map_err(|_| Unmade::Open)?);
    let row = |plane, layer| grid.row(plane, layer) & 1 | grid.row(plane, layer) >> (grid.parts - 1) << 1;
    let columns =
        form.map(|plane| (0..grid.layers).fold(W::ZERO, |cells, layer| cells | pair.row_at(row(plane, layer), layer)));
    if answer(&pair, columns, deadline) == Truth::False {
        return Err(Unmade::Impossible(Lack::TwoColumns));
    }
    let mut narrow = Construction::new(&pair);
    let target = build(&mut narrow, columns, Grain::Fine, deadline).ok_or(Unmade::Open)?;

    // A full board of crystals shatters whole, which leaves each half of the start shape alone.
    let start = wide.start();
    let pins = (0..grid.layers).fold(start, |lifted, _| wide.run(Op::PinPush, lifted));
    let crystals = wide.run(Op::CrystalGenerator, pins);
    let [east, west] = wide.apply(Op::Swap, start, crystals);
    // Each item is made as it is and with its halves exchanged, so a turn takes no step.
    let mut made = FxHashMap::from_iter([(narrow.start(), [wide.apply(Op::Swap, east, west)[0]; 2])]);
    for (op, inputs, outputs) in narrow.steps() {
        let [[a, turned_a], [b, turned_b]] = inputs.map(|input| made[&input]);
        let (straight, turned) = match op {
            Op::Rotate => ([turned_a; 2], [a; 2]),
            Op::Swap => (wide.apply(op, a, b), wide.apply(op, turned_b, turned_a)),
            Op::DestroyHalf => (wide.apply(Op::Swap, a, east), wide.apply(Op::Swap, west, turned_a)),
            _ => (wide.apply(op, a, b), wide.apply(op, turned_a, turned_b)),
        };
        made.extend((0..op.outputs()).map(|output| (outputs[output], [straight[output], turned[output]])));
    }
    Ok(made[&target][0])
}
