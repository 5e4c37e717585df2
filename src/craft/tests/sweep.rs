//! Recipes for wide boards replay, and are far shorter than first recipes.

use super::{form, grid, rows, samples, shape};
use crate::budget::Deadline;
use crate::craft::{self, Grain, Sweeper};
use crate::recipe::{Construction, Factory, Recipe, Step};
use crate::shape::{Form, Grid, Wide, Word};

/// The length of the first recipe, and that of the sweeper's first attempt once it is replayed.
fn lengths<W: Word>(grid: &'static Grid<W>, targets: &[Form<W>]) -> [usize; 2] {
    let (never, mut construction) = (Deadline::never(), Construction::new(grid));
    assert!(targets.iter().all(|&target| craft::build(&mut construction, target, Grain::Coarse, &never).is_some()));
    let shapes: Vec<_> = targets.iter().map(|&target| shape(grid, target)).collect();
    let moves = Sweeper::new(grid).attempt(targets, 0, &never).unwrap_or_else(|| panic!("no recipe for {shapes:?}"));
    let steps = moves.iter().map(|step| Step::from_move(grid.board, step).unwrap()).collect();
    Recipe::replay(&Factory::standard(grid.board), &shapes, steps).unwrap();
    [construction.moves(targets).len(), moves.len()]
}

fn lasting<W: Word>(layers: usize, parts: usize) -> &'static Grid<W> {
    Box::leak(Box::new(grid(layers, parts)))
}

#[test]
fn one_attempt_halves_the_wide_recipes() {
    let wide =
        rows(include_str!("../../../tests/cases/large-boards.tsv")).filter(|row| row[1].parse::<u32>().unwrap() >= 8);
    let each = wide
        .step_by(3)
        .map(|row| lengths(lasting::<Wide>(row[0].parse().unwrap(), row[1].parse().unwrap()), &[form(row[2])]));
    let [first, swept] = each.fold([0, 0], |[a, b], [first, swept]| [a + first, b + swept]);
    assert!(2 * swept < first, "{swept} steps against {first}");
}

#[test]
fn crystals_that_hang_from_their_neighbours_are_swept() {
    // The builder of first recipes takes over 100 steps for each.
    for (layers, parts, code) in [
        (3, 20, "---SSSS---SSSSS-----:-----SSSS-----------:-----SSSSSSSScS-----"),
        (10, 8, "--S-----:--SSS---:--S-----:--S-----:--SS----:--SSS---:-SSSS---:-cSSS---:-cccS---:-ccSS---"),
    ] {
        let [_, swept] = lengths(lasting::<u128>(layers, parts), &[form(code)]);
        assert!(swept < 80, "{swept} steps for {code}");
    }
}

#[test]
fn towers_higher_than_a_load_replay() {
    for height in 7..=20 {
        lengths(lasting::<Wide>(20, 8), &[form(&vec!["--S-----"; height].join(":"))]);
    }
}

#[test]
fn the_seed_decides_the_attempts() {
    let (grid, target) =
        (lasting::<u128>(3, 20), form("PSSSSSSSSPSSS-PPP-S-:-PSSP---PP---SSSSS--:SS-----SSS----------"));
    let attempt = |seed| Sweeper::new(grid).attempt(&[target], seed, &Deadline::never());
    assert!(attempt(1) == attempt(1) && attempt(1) != attempt(2));
}

#[test]
fn hanging_crystals_claws_and_several_targets_replay() {
    for (layers, parts) in [(6, 5), (4, 6), (5, 7), (3, 11)] {
        let grid = lasting::<u128>(layers, parts);
        let targets = samples::hard(grid, 3000).take(12).chain(samples::pushed(grid).take(24));
        let targets: Vec<_> = targets.filter(|&target| !target.is_empty() && target != grid.start()).collect();
        assert!(targets.len() > 20);
        for pair in targets.chunks(2) {
            lengths(grid, pair);
        }
    }
}
