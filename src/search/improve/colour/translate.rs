//! Steps of the usual factory, spelled with the operations of another.

use crate::physics::Op;
use crate::recipe::Move;
use crate::search::task::Task;
use crate::shape::{Form, Word};

/// `moves`, with each that the task lacks replaced by steps to the same effect, where there are any.
pub(crate) fn translated<W: Word>(task: &Task<W>, moves: &[Move<W>]) -> Vec<Move<W>> {
    let grid = task.grid;
    let mut steps = Vec::new();
    let mut run = |op, inputs: [Form<W>; 2]| {
        steps.push(Move { op, inputs });
        grid.apply(op, inputs[0], inputs[1])
    };
    let mut east_only = None;
    for &Move { op, inputs } in moves {
        match op {
            _ if task.ops.has(op) => run(op, inputs),
            Op::Rotate => (1..grid.parts).fold(inputs, |turned, _| run(Op::RotateCcw, turned)),
            Op::DestroyHalf if task.ops.has(Op::Cut) => run(Op::Cut, inputs),
            Op::DestroyHalf => {
                // A block of crystals shatters whole, and so has empty halves to swap in.
                let east_only = *east_only.get_or_insert_with(|| {
                    let pins = (0..grid.layers).fold([grid.start(); 2], |lifted, _| run(Op::PinPush, lifted));
                    let [block, _] = run(Op::CrystalGenerator, pins);
                    run(Op::Swap, [grid.start(), block])[0]
                });
                run(Op::Swap, [inputs[0], east_only])
            }
            _ => inputs,
        };
    }
    steps
}
