//! `find`, `inputs`, `sources` and `random_shape`.

use super::closures::closure;
use super::{answer, form, grid, shape};
use crate::budget::Deadline;
use crate::craft::{self, Truth};
use crate::physics::Op;
use crate::shape::{Form, Wide};
use crate::testing::deadline_after_readings;
use crate::{Board, Shape};
use std::collections::{BTreeMap, BTreeSet, HashSet};

fn is_craftable(shape: &Shape) -> bool {
    answer(&grid::<u32>(5, 4), form(&shape.to_string())) == Truth::True
}

#[test]
fn find_lists_exactly_the_craftable_matches() {
    for pattern in ["cS??:????", "?S--:?S--:?S--:?S--:cS--", "?-?-:--?-:??c?", "PS--:?S--:P?--:c?--"] {
        let fillings = pattern.chars().fold(vec![String::new()], |starts, letter| {
            let letters = if letter == '?' { "-SPc".to_owned() } else { letter.to_string() };
            starts.iter().flat_map(|start| letters.chars().map(move |next| format!("{start}{next}"))).collect()
        });
        let expected: HashSet<_> =
            fillings.iter().map(|code| shape(&grid::<u32>(5, 4), form(code))).filter(is_craftable).collect();
        let found = craft::find(pattern, Board::default(), usize::MAX, &Deadline::never()).unwrap();
        assert!(found.complete && found.items.len() == expected.len(), "{pattern}");
        assert_eq!(found.items.into_iter().collect::<HashSet<_>>(), expected, "{pattern}");
    }
}

#[test]
fn find_gives_up_early_on_a_crystal_that_nothing_can_hold() {
    let pattern = "c???:-???:????:????:c???";
    let found = craft::find(pattern, Board::default(), 1, &Deadline::never()).unwrap();
    assert!(found.complete && found.items.is_empty());
}

/// Compares about `samples` results of each operation, and as many shapes that may be none, with running it forward.
fn inputs_agree(layers: usize, parts: usize, samples: usize) {
    let closure = closure(layers, parts);
    let (grid, mut rng) = (closure.grid(), fastrand::Rng::with_seed(4));
    let craftable = Vec::from_iter(closure.iter());
    for op in Op::ALL.into_iter().filter(|op| op.inputs() == 1) {
        let mut expected = BTreeMap::<_, BTreeSet<_>>::new();
        for &input in craftable.iter().filter(|_| op.suits_width(grid.parts)) {
            grid.apply(op, input, input)
                .into_iter()
                .for_each(|result| _ = expected.entry(result).or_default().insert(input));
        }
        let mut targets = rng.choose_multiple(expected.keys().copied(), samples);
        targets.extend(rng.choose_multiple(craftable.iter().copied(), samples).into_iter().chain([Form::EMPTY]));
        for form in targets {
            let target = shape(grid, form);
            let listing = craft::inputs(&target, op, usize::MAX, &Deadline::never());
            let mut found = Vec::from_iter(listing.items.iter().map(Shape::form));
            found.sort();
            let is_same = found.iter().eq(expected.get(&form).into_iter().flatten());
            assert!(listing.complete && is_same, "{op:?} to {target} on {}", grid.board);
        }
    }
}

#[test]
fn inputs_are_all_that_give_the_shape_when_run_forward() {
    for (layers, parts) in [(1, 1), (5, 1), (1, 2), (1, 5), (4, 2), (2, 4), (3, 3), (2, 5)] {
        inputs_agree(layers, parts, 12);
    }
    inputs_agree(3, 4, 3);
}

#[test]
#[ignore = "takes minutes"]
fn inputs_of_hundreds_of_shapes() {
    for (layers, parts) in [(6, 2), (2, 4), (3, 3), (4, 3), (3, 4), (2, 6)] {
        inputs_agree(layers, parts, 200);
    }
}

#[test]
fn a_large_limit_lists_every_push_among_the_sources() {
    let (claw, never) = (crate::testing::shape("P-P-:--P-:-ScS"), Deadline::never());
    let inputs = craft::inputs(&claw, Op::PinPush, usize::MAX, &never);
    assert!(inputs.complete && inputs.items.len() >= 386);
    assert!(inputs.items.iter().all(|input| is_craftable(input) && input.pin_push() == claw));
    let pushes = craft::sources(&claw, usize::MAX, &never).items.into_iter().filter(|step| step.op == Op::PinPush);
    assert_eq!(Vec::from_iter(pushes.map(|step| step.inputs[0].clone())), inputs.items);
}

#[test]
fn inputs_stop_at_the_limit_or_the_deadline_on_the_largest_board() {
    let grid = grid::<Wide>(20, 20);
    let half = shape(&grid, grid.destroy_half(grid.start()));
    let few = craft::inputs(&half, Op::DestroyHalf, 30, &Deadline::never());
    assert!(few.complete && few.items.len() == 30 && few.items.iter().all(|input| input.destroy_half() == half));
    let cut_short = craft::inputs(&half, Op::DestroyHalf, usize::MAX, &deadline_after_readings(20));
    assert!(!cut_short.complete && cut_short.items.starts_with(&few.items[..2]));
}

#[test]
fn sources_are_steps_from_craftable_shapes() {
    let mut ops = HashSet::new();
    for code in ["SS--:SS--", "SScc", "PPPP:SSSS", "P-P-:--P-:-ScS"] {
        let target = Shape::parse(code, Board::default()).unwrap();
        let steps = craft::sources(&target, 12, &Deadline::never()).items;
        assert!(steps.len() > 1, "{code}");
        for step in steps {
            assert!(step.outputs.contains(&target) && step.inputs.iter().all(is_craftable), "{step}");
            ops.insert(step.op);
        }
    }
    assert_eq!(ops, Op::ALL[..6].iter().copied().collect());
}

#[test]
fn random_shapes_are_craftable_and_vary_with_the_seed() {
    let shapes: HashSet<_> = (0..50).map(|seed| craft::random_shape(Board::default(), seed)).collect();
    assert!(shapes.len() > 40 && shapes.iter().all(is_craftable));
    assert!(shapes.contains(&craft::random_shape(Board::default(), 7)));
}
