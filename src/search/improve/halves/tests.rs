use super::generate::{generate, keys};
use super::table::{HalfFile, Halves, KEYS, half};
use super::{first_recipe, table};
use crate::craft::table::answer;
use crate::search::improve::program::Program;
use crate::search::steps::makes;
use crate::shape::{Board, Form, Grid};

fn assert_replays(file: HalfFile, keys: impl Iterator<Item = usize>) {
    let grid = Grid::<u32>::new(Board::default());
    for key in keys {
        let fewest = file.steps(key).unwrap_or_else(|| panic!("{key} has no recipe"));
        for entry in file.entries(key) {
            let mut program = Program::new(&grid);
            let slot = entry.add(&grid, &mut program).unwrap();
            assert_eq!((grid.cut(program.form(slot))[key >> 20], program.len()), (half(key), entry.steps.into()));
            assert!(program.len() >= fewest);
        }
    }
}

#[test]
fn the_table_has_a_recipe_that_replays_for_every_half_and_for_nothing_else() {
    let file = table(&Grid::<u32>::new(Board::default())).unwrap();
    assert_replays(file, keys());
    assert_eq!((0..KEYS).filter(|&key| file.steps(key).is_some()).count(), 2 * 135_074);
}

#[test]
fn the_generator_writes_recipes_that_replay() {
    let low = Vec::from_iter(keys().filter(|&key| half(key).filled() < 1 << 8));
    assert_replays(HalfFile(&generate(&low, None)), low.into_iter());
}

#[test]
fn craftable_shapes_get_short_first_recipes() {
    let (grid, mut rng) = (Grid::<u32>::new(Board::default()), fastrand::Rng::with_seed(3));
    let random = std::iter::repeat_with(|| Form { firm: rng.u32(..), special: rng.u32(..) }.only(grid.all));
    let claws = crate::craft::table::CLAWS.iter().filter(|claw| claw.layers == 5).step_by(500).map(|claw| claw.form);
    let lengths = random.filter(|&form| answer(5, form)).take(200).chain(claws).map(|form| {
        let moves = first_recipe(&grid, form, 2000).unwrap();
        assert!(makes(&grid, &[grid.start()], &moves, &[form]));
        moves.len()
    });
    let lengths = Vec::from_iter(lengths);
    assert!(lengths.iter().sum::<usize>() <= 27 * lengths.len());
}
