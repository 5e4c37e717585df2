//! The bounds that need no search, beside recipes that are known.

use super::*;

#[test]
fn no_known_recipe_is_under_the_bound() {
    let grid = grid::<u32>(5, 4);
    for (form, steps) in cases(SHORTEST).chain(cases(KNOWN)) {
        assert!(proof(&grid, &[form], 1).bound() <= steps, "{form:?}");
    }
}

/// Each shape of a random recipe has the steps that lead to it for a recipe, and so has any pair.
fn check_random_recipes<W: Word>(grid: &Grid<W>, trials: usize) {
    let (mut random, budget) = (fastrand::Rng::with_seed(9), Budget::default());
    for _ in 0..trials {
        // With each shape, the bits of the steps that it needs.
        let mut made = vec![(grid.start(), 0_u32)];
        for step in 0..20 {
            let [(a, for_a), (b, for_b)] =
                [1, 2 + step].map(|back| made[random.usize(made.len().saturating_sub(back)..made.len())]);
            let op = random.choice([&SINGLE_OPS[..], &[Op::Stack, Op::Stack, Op::Swap, Op::Rotate]].concat()).unwrap();
            let (form, steps) = (grid.apply(op, a, b)[random.usize(..2)], for_a | 1 << step);
            let steps = if op.inputs() == 2 { steps | for_b } else { steps };
            for (targets, steps) in [(&[form][..], steps), (&[form, a, b], steps | for_b)] {
                assert!(
                    Proof::new(grid, targets, &budget).bound() <= steps.count_ones() as usize,
                    "{targets:?} on {}",
                    grid.board
                );
            }
            made.extend((!form.is_empty()).then_some((form, steps)));
        }
    }
}

#[test]
fn no_random_recipe_is_under_the_bound() {
    check_random_recipes(&grid::<u32>(5, 4), 3000);
    SMALL_BOARDS.into_iter().for_each(|(layers, parts)| check_random_recipes(&grid::<u32>(layers, parts), 100));
    [(12, 9), (20, 6), (6, 20)]
        .into_iter()
        .for_each(|(layers, parts)| check_random_recipes(&grid::<u128>(layers, parts), 300));
}

#[test]
fn counting_sees_pins_under_crystals_and_edges_far_from_a_cut() {
    let bound = |layers, parts, code| {
        let grid = grid::<u128>(layers, parts);
        proof(&grid, &[crate::Shape::parse(code, grid.board).unwrap().form()], 1).bound()
    };
    // A stack, a generator, four pushes, a stack and a cut.
    assert_eq!(bound(8, 2, "PP:PP:PP:PP:SS:cS:PS"), 8);
    // A cut and four turns.
    assert_eq!(bound(1, 12, "----SSSSSS--"), 5);
}
