//! The last three steps, from shapes that no short recipe has.

use super::super::ending::Ending;
use super::super::frontier::{Expansion, Frontier};
use super::*;
use crate::search::spelling::{spell, spell_pushed};

/// Short recipes have no hanging crystals and few cuts that shatter, so this starts from shapes that do.
///
/// Up to four of them count as results of unused steps. An ending is due if no three steps do without one of those.
/// Gives how many were due, by the number of unused steps.
fn check_endings(grid: &Grid<u32>, trials: usize) -> [usize; 5] {
    let (mut random, mut due) = (fastrand::Rng::with_seed(6), [0; 5]);
    let mut standing = RandomRecipes::new(grid, 6).filter(|form| !form.is_empty());
    let grown = |shapes: &[Form<u32>], step: &Move<u32>| [shapes, &step.results(grid)[..step.op.outputs()]].concat();
    for trial in 0..trials {
        let (mut frontier, unused) = (Frontier::new(grid), trial % due.len());
        let expansion = if random.bool() { Expansion::All } else { Expansion::Skipped };
        while frontier.shapes.len() <= unused.max(1 + trial % 2) {
            let form = standing.find(|&form| !frontier.has(form)).unwrap();
            frontier.add_shape(form, 1 << (frontier.shapes.len() - 1), expansion);
        }
        frontier.unused = (1 << unused) - 1;
        let given: Vec<_> = frontier.shapes.iter().map(|made| made.form).collect();
        let mut nearer = FxHashSet::from_iter([Form::EMPTY]);
        plain_search(grid, &given, 2, |shapes, _| nearer.extend(shapes));
        for spared in &given[1..=unused] {
            let others: Vec<_> = given.iter().copied().filter(|form| form != spared).collect();
            plain_search(grid, &others, 3, |shapes, _| nearer.extend(shapes));
        }
        for _ in 0..4 {
            let mut inputs = given[1..].to_vec();
            random.shuffle(&mut inputs);
            // With four unused steps, only two steps that each join two of them leave a third that can use all.
            let (takes_first, takes_second) = inputs.split_at(if unused == 4 { 2 } else { 1 });
            let takes_second = if unused == 4 { takes_second } else { &inputs[inputs.len() - 1..] };
            let first = grown(&given, &step_taking(takes_first, &given, &mut random));
            let second = grown(&first, &step_taking(takes_second, &first, &mut random));
            for form in every_step(&second).iter().flat_map(|step| step.results(grid)) {
                if nearer.insert(form) {
                    let moves = Ending::new(grid, Target::new(grid, form).into(), usize::MAX).find(&frontier);
                    let is_found = moves.is_some_and(|moves| makes(grid, &given, &moves, &[form]));
                    assert!(is_found, "{form:?} from {given:?}, {unused} unused, on {}", grid.board);
                    due[unused] += 1;
                }
            }
        }
    }
    due
}

const ENDING_BOARDS: [(usize, usize); 6] = [(5, 4), (3, 4), (8, 4), (6, 2), (5, 3), (5, 6)];

#[test]
fn endings_are_found_from_any_shapes() {
    let due = ENDING_BOARDS.map(|(layers, parts)| check_endings(&grid(layers, parts), 5));
    assert!((0..5).all(|unused| due.iter().any(|due| due[unused] > 0)), "{due:?}");
}

#[test]
#[ignore = "takes minutes"]
fn endings_are_found_from_many_more_shapes() {
    ENDING_BOARDS.into_iter().for_each(|(layers, parts)| _ = check_endings(&grid(layers, parts), 500));
}

#[test]
fn spellings_follow_the_operations() {
    for (layers, parts) in ENDING_BOARDS {
        let grid = grid::<u32>(layers, parts);
        for form in RandomRecipes::new(&grid, 7).take(5000) {
            let spelling = spell(&grid, form);
            assert_eq!(spell(&grid, grid.pin_push(form)), spell_pushed(&grid, form, spelling));
            assert_eq!(
                grid.cut(form).map(|half| spell(&grid, half)),
                [grid.east, grid.west].map(|side| spelling.only(side))
            );
        }
    }
}
