//! `find`, `sources` and `random_shape`.

use super::{answer, form, grid, shape};
use crate::budget::Deadline;
use crate::craft::{self, Truth};
use crate::physics::Op;
use crate::{Board, Shape};
use std::collections::HashSet;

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
