//! Answers with a machine off, against a plain closure of the other operations with crystals of up to two colours.

use super::{answer, form, grid, label, shape};
use crate::budget::Budget;
use crate::craft::locked::{Lack, Unmade, make_without, sign};
use crate::craft::{Reason, Truth};
use crate::physics::{Op, OpSet};
use crate::recipe::{Construction, Factory};
use crate::shape::{Colour, Form, Grid, Kind, Look, Part, Shape};
use crate::testing::deadline_after_readings;
use rustc_hash::FxHashSet;
use std::time::Duration;

/// A structure, and those of its crystals that have the second colour.
type ColouredForm = (Form<u32>, u32);

fn without(missing: Op) -> OpSet {
    OpSet::default().switched(missing, false)
}

fn verdict(shape: &Shape, missing: Op) -> crate::craft::Verdict {
    let factory = Factory { ops: without(missing), ..Factory::standard(shape.board()) };
    crate::search::craftable(shape, &factory, &Budget { time: Duration::from_secs(600), ..Budget::default() })
}

/// More than the factory makes, if anything: it may drop any piece that it could have.
fn closure(grid: &Grid<u32>, ops: OpSet, second_colour: bool) -> FxHashSet<ColouredForm> {
    let parts = [Part::Solid, Part::Pin].into_iter().filter(|&part| part == Part::Solid || ops.has(Op::PinPush));
    let pieces = parts.flat_map(|part| (1..=grid.full_row).map(move |row| Form::of(part, row)));
    let is_piece = |piece: &Form<u32>| match ops.has(Op::Rotate) {
        true => grid.pieces(*piece).count() == 1,
        false => [grid.east, grid.west, grid.all].iter().any(|side| side & grid.ground == piece.filled()),
    };
    let pieces: Vec<_> = pieces.filter(|piece| ops.has(Op::Stack) && is_piece(piece)).collect();
    let (mut open, mut seen) = (vec![(grid.start(), 0)], FxHashSet::from_iter([(grid.start(), 0)]));
    let mut halves: [FxHashSet<ColouredForm>; 2] = Default::default();
    while let Some((form, tint)) = open.pop() {
        let mut made = Vec::from_iter(ops.has(Op::Rotate).then(|| (grid.rotate(form), grid.clockwise(tint))));
        if ops.has(Op::CrystalGenerator) {
            let grown = grid.crystal_generator(form);
            made.extend([(grown, tint), (grown, if second_colour { tint | !form.firm } else { 0 })]);
        }
        made.extend(ops.has(Op::PinPush).then(|| (grid.pin_push(form), grid.up(tint))));
        made.extend(pieces.iter().map(|&piece| (grid.stack(form, piece), tint)));
        for (side, half) in grid.cut(form).into_iter().enumerate() {
            let tint = tint & half.crystals();
            made.extend((side == 0 || ops.has(Op::Swap)).then_some((half, tint)));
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

/// Of the codes whose numbers are `stride` apart, each that the usual factory makes, in each choice of colours.
fn codes(grid: &Grid<u32>, second_colour: bool, stride: usize) -> impl Iterator<Item = ColouredForm> {
    let cells = grid.board.cells();
    let form = move |code: u64| Form { firm: code as u32 & grid.all, special: (code >> cells) as u32 };
    let forms = (0..1 << (2 * cells)).step_by(stride).map(form).filter(|&form| answer(grid, form) == Truth::True);
    forms.flat_map(move |form| {
        let crystals = if second_colour { form.crystals() } else { 0 };
        std::iter::successors(Some(crystals), move |tint| Some(tint.checked_sub(1)? & crystals))
            .map(move |tint| (form, tint))
    })
}

/// With a `stride` of 1, one of every class of rotations and mirror images is asked about. A `true` has been replayed.
fn agrees_with_the_closure(missing: Op, (layers, parts): (usize, usize), second_colour: bool, stride: usize) {
    let grid = &grid(layers, parts);
    let made = closure(grid, without(missing), second_colour);
    assert!(made.iter().all(|&(form, _)| sign(grid, form, without(missing)).is_none()), "without {missing:?}");
    let is_asked = |&(form, _): &ColouredForm| stride > 1 || missing == Op::Rotate || grid.canonical(form) == form;
    let mut seen = [false; 2];
    for (form, tint) in codes(grid, second_colour, stride).filter(is_asked) {
        let colour = |place: u32| if tint >> place & 1 == 1 { Colour::Red } else { Colour::Blue };
        let look = |place| match form.at(place) {
            Part::Crystal => Look { colour: colour(place), ..Look::default() },
            _ => Look { kind: Kind::raw(parts)[0], colour: Colour::Green },
        };
        let target = if second_colour { Shape::dressed(grid.board, form, look) } else { shape(grid, form) };
        let is_made = made.contains(&(form, tint));
        assert_eq!(verdict(&target, missing).answer, label(is_made), "{target} on {} without {missing:?}", grid.board);
        seen[usize::from(is_made)] = true;
    }
    assert_eq!(seen, [missing != Op::DestroyHalf, true], "on {} without {missing:?}", grid.board);
}

#[test]
fn samples_of_tiny_boards() {
    for (missing, board, second_colour, stride) in [
        (Op::Swap, (2, 4), true, 401),
        (Op::Swap, (3, 3), false, 211),
        (Op::Stack, (2, 4), true, 101),
        (Op::Stack, (3, 4), false, 1009),
        (Op::Rotate, (3, 3), false, 3),
        (Op::Rotate, (2, 4), true, 5),
        (Op::PinPush, (3, 3), true, 101),
        (Op::CrystalGenerator, (2, 4), false, 31),
        (Op::DestroyHalf, (2, 4), true, 401),
    ] {
        agrees_with_the_closure(missing, board, second_colour, stride);
    }
}

#[test]
#[ignore = "takes minutes"]
fn small_boards_in_full() {
    for missing in [Op::Swap, Op::Stack, Op::Rotate, Op::PinPush, Op::CrystalGenerator, Op::DestroyHalf] {
        agrees_with_the_closure(missing, (3, 4), false, 1);
        agrees_with_the_closure(missing, (2, 4), true, 1);
    }
    agrees_with_the_closure(Op::Swap, (2, 5), false, 1);
}

#[test]
fn each_reason_has_its_shape() {
    for (missing, code, expected) in [
        (Op::Stack, "SS--:S---", Lack::TwoSolids),
        (Op::Stack, "S---:P---", Lack::RaisedPin),
        (Op::Stack, "---c:---c", Lack::BrokenBlock),
        (Op::Stack, "-PPc:--c-:--SS", Lack::NotJoined),
        (Op::Stack, "cbcbcrcr:crcrcrcr:CuCuCuCu", Lack::NoOrder),
        (Op::PinPush, "SS--:SS--:-S--:cS--", Lack::FallenSolid),
        (Op::Swap, "-cc-:-SS-:--c-:-SS-:-c--", Lack::FusedGap),
        (Op::Swap, "ccc-", Lack::BrokenBlock),
        (Op::Swap, "cP--:Sc--", Lack::NoHistory),
        // Its second column can get any neighbour, cut after cut, and yet never came about.
        (Op::Swap, "P---:SS--:P---:Sc--", Lack::NoHistory),
        (Op::Swap, "cmcccmcc", Lack::NoOrder),
        // Generators can grow crystals beside this half without end.
        (Op::Swap, "crcb----:cbcr----", Lack::NoOrder),
        (Op::Rotate, "--SS:SSSS:ccSS", Lack::TwoColumns),
    ] {
        let reason = *verdict(&crate::testing::shape(code), missing).reason;
        assert!(
            matches!(reason, Reason::Locked(_, _, op, lack) if (op, lack) == (missing, expected)),
            "{code}: {reason}"
        );
    }
}

#[test]
fn a_search_that_is_cut_short_rules_nothing_out() {
    let grid = grid::<u32>(4, 4);
    for (missing, code, colours) in [
        (Op::Swap, "SS--:SS--:-S--:cS--", &[][..]),
        (Op::Swap, "ccSS:cSSS", &[0b1_0001, 0b10]),
        (Op::Stack, "PPPP:SSSS:cccc", &[]),
        (Op::Stack, "cccc:cccc", &[0x0f, 0xf0]),
    ] {
        let ends = (0..).map(|doublings| {
            let (construction, deadline) =
                (&mut Construction::new(&grid), deadline_after_readings((1 << doublings) - 1));
            make_without(missing, without(missing), construction, form(code), colours, &deadline).map(|item| item.form)
        });
        let mut ends = ends.enumerate().filter(|(_, end)| *end != Err(Unmade::Open));
        assert!(ends.next().is_some_and(|(doublings, end)| doublings > 0 && end == Ok(form(code))), "{code}");
    }
}
