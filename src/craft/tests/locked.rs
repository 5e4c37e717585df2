//! The rules for a missing operation, against a plain closure of the other operations with crystals of two colours.

use super::{form, grid, shape};
use crate::craft::locked::{Lack, lack};
use crate::physics::{Op, OpSet};
use crate::shape::{Form, Grid, Part, Word};
use rustc_hash::FxHashSet;

/// A structure, and those of its crystals that have the second colour.
type ColouredForm = (Form<u32>, u32);

/// More than the factory makes, if anything: it may drop any piece that it could have.
fn closure(grid: &Grid<u32>, ops: OpSet, second_colour: bool) -> FxHashSet<ColouredForm> {
    let parts = [Part::Solid, Part::Pin].into_iter().filter(|&part| part == Part::Solid || ops.has(Op::PinPush));
    let pieces = parts.flat_map(|part| (1..=grid.full_row).map(move |row| Form::of(part, row)));
    let pieces: Vec<_> = pieces.filter(|&piece| ops.has(Op::Stack) && grid.pieces(piece).count() == 1).collect();
    let (mut open, mut seen) = (vec![(grid.start(), 0)], FxHashSet::default());
    let mut halves: [FxHashSet<ColouredForm>; 2] = Default::default();
    while let Some((form, tint)) = open.pop() {
        let (grown, mut made) = (grid.crystal_generator(form), vec![(grid.rotate(form), grid.clockwise(tint))]);
        made.extend([(grown, tint), (grown, if second_colour { tint | !form.firm } else { 0 })]);
        made.extend(ops.has(Op::PinPush).then(|| (grid.pin_push(form), grid.up(tint))));
        made.extend(pieces.iter().map(|&piece| (grid.stack(form, piece), tint)));
        for (side, half) in grid.cut(form).into_iter().enumerate() {
            let tint = tint & half.crystals();
            made.push((half, tint));
            if ops.has(Op::Swap) && halves[side].insert((half, tint)) {
                made.extend(halves[1 - side].iter().map(|&(other, theirs)| (half.with(other), tint | theirs)));
            }
        }
        open.extend(
            made.into_iter().map(|(form, tint)| (form, tint & form.crystals())).filter(|&made| seen.insert(made)),
        );
    }
    seen
}

fn rules_out_nothing_that_is_made(missing: Op, layers: usize, parts: usize, second_colour: bool) {
    let (grid, ops) = (grid(layers, parts), OpSet::default().switched(missing, false));
    for (form, tint) in closure(&grid, ops, second_colour) {
        let found = lack(&grid, form, &[tint, form.crystals() & !tint], ops);
        assert_eq!(found, None, "{} with the cells {:?} apart", shape(&grid, form), Vec::from_iter(tint.places()));
    }
}

#[test]
fn tiny_boards() {
    for (missing, layers, parts) in
        [(Op::Stack, 3, 4), (Op::Stack, 4, 3), (Op::Swap, 2, 4), (Op::Swap, 3, 3), (Op::PinPush, 3, 3)]
    {
        rules_out_nothing_that_is_made(missing, layers, parts, missing != Op::PinPush);
    }
}

#[test]
#[ignore = "takes minutes"]
fn small_boards() {
    for (missing, layers, parts, second_colour) in [
        (Op::Stack, 4, 4, true),
        (Op::Stack, 5, 4, false),
        (Op::Stack, 5, 3, true),
        (Op::Stack, 3, 5, true),
        (Op::Swap, 3, 4, true),
        (Op::Swap, 4, 3, true),
        (Op::Swap, 2, 5, true),
        (Op::PinPush, 3, 4, false),
        (Op::PinPush, 4, 3, false),
    ] {
        rules_out_nothing_that_is_made(missing, layers, parts, second_colour);
    }
}

#[test]
fn each_rule_has_its_shape() {
    for (missing, code, [first, second], expected) in [
        (Op::Stack, "SS--:S---", [0, 0], Lack::TwoSolids),
        (Op::Stack, "S---:P---", [0, 0], Lack::RaisedPin),
        (Op::Stack, "---c:---c", [0, 0], Lack::BrokenBlock),
        (Op::Stack, "cccc:cccc:SSSS", [0b0011, 0b1100], Lack::NoOrder),
        (Op::PinPush, "SS--:SS--:-S--:cS--", [0, 0], Lack::FallenSolid),
        (Op::Swap, "-cc-:-SS-:--c-:-SS-:-c--", [0, 0], Lack::FusedGap),
        (Op::Swap, "ccc-", [0, 0], Lack::BrokenBlock),
        (Op::Swap, "cccc", [0b0101, 0], Lack::NoOrder),
    ] {
        let (form, ops) = (form::<u32>(code), OpSet::default().switched(missing, false));
        let found = lack(&grid(5, 4), form, &[first, second, form.crystals() & !(first | second)], ops);
        assert_eq!(found.map(|(op, lack, _)| (op, lack)), Some((missing, expected)), "{code}");
    }
}
