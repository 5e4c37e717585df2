//! The needs, beside the ends of real recipes.

use super::super::needs::Matches;
use super::*;

/// Random steps from a few random shapes. Gives those that they use and then their own results, with the bits of the
/// earlier ones that each takes.
fn random_end<W: Word>(grid: &Grid<W>, given: &[Form<W>], steps: usize, random: &mut fastrand::Rng) -> Vec<Made<W>> {
    let mut made: Vec<_> = given.iter().map(|&form| ([form; 2], 0)).collect();
    for _ in 0..steps {
        let shapes: Vec<_> = made.iter().flat_map(|&(results, _)| results).filter(|form| !form.is_empty()).collect();
        let latest = shapes[shapes.len() - 1 - random.usize(..3.min(shapes.len()))];
        // Each operation is as likely as any other.
        let op = random.choice([&SINGLE_OPS[..], &[Op::Stack, Op::Swap]].concat()).unwrap();
        let mut inputs = [latest, if op.inputs() == 2 { shapes[random.usize(..shapes.len())] } else { latest }];
        random.shuffle(&mut inputs);
        let maker = |input| 1 << made.iter().position(|(results, _)| results.contains(&input)).unwrap();
        made.push((Move { op, inputs }.results(grid), maker(inputs[0]) | maker(inputs[1])));
    }
    made
}

/// The results of a step, and the bits of the steps that it uses.
type Made<W> = ([Form<W>; 2], u32);

/// Checks that a need is met at each point on the way. Gives how often none is, if the last step in hand is left out.
fn check_needs<W: Word>(grid: &Grid<W>, steps: usize, trials: usize) -> usize {
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(8), 0);
    let mut standing = RandomRecipes::new(grid, 8).filter(|form| !form.is_empty()).step_by(3);
    for _ in 0..trials {
        let given: Vec<_> = standing.by_ref().take(random.usize(1..=3)).collect();
        let made = random_end(grid, &given, steps, &mut random);
        let used_by = |steps: &[Made<W>]| steps.iter().fold(0, |used, (_, uses)| used | uses);
        let ends = (given.len()..made.len()).filter(|step| used_by(&made) >> step & 1 == 0);
        let targets: Vec<_> = ends.map(|step| made[step].0[random.usize(..2)]).collect();
        let mut needs = Needs::new(grid, &targets);
        while needs.grow(1, |steps_left, _, _| steps_left <= steps).is_some() {}
        let mut matches = Matches::new(grid, &needs, made.len());
        for count in 1..=made.len() {
            matches.note(grid, &needs, count, [grid.start(); 2]);
            refusals += usize::from(!matches.meet(&needs, count, 0, &mut 0));
            matches.note(grid, &needs, count, made[count - 1].0);
            let unused = used_by(&made[count..]) & !used_by(&made[..count]) & ((1 << count) - 1);
            assert!(matches.meet(&needs, count, unused, &mut 0), "{targets:?} by {made:?} on {}", grid.board);
        }
    }
    refusals
}

fn check_boards(effort: usize) {
    for (steps, trials) in [(1, 20 * effort), (2, 10 * effort), (3, 2 * effort), (4, effort / 4)] {
        let small = [(5, 4), (3, 4), (8, 4), (6, 2), (5, 3), (4, 6), (6, 5), (7, 1), (1, 4)];
        let refusals: usize =
            small.iter().map(|&(layers, parts)| check_needs(&grid::<u32>(layers, parts), steps, trials)).sum();
        assert!(refusals > trials && check_needs(&grid::<u128>(12, 7), steps, trials) > 0);
    }
}

#[test]
fn the_end_of_any_recipe_meets_a_need() {
    check_boards(4);
}

#[test]
#[ignore = "takes minutes"]
fn the_ends_of_many_more_recipes_meet_a_need() {
    check_boards(400);
}

#[test]
fn needs_take_a_shape_full_of_crystals_to_eleven_steps_with_little_work() {
    let grid = grid::<u32>(5, 4);
    let mut proof = proof(&grid, &[shape("PSSP:cS-c:ccSc:ScPP:-SPP").form()], 1);
    while proof.bound() < 11 {
        assert!(proof.advance(1, &Deadline::never()).is_none() && proof.work() < 2_000_000);
    }
}

#[test]
fn real_cuts_take_a_crystal_over_a_gap_to_eleven_steps_with_little_work() {
    let grid = grid::<u32>(5, 4);
    let mut proof = proof(&grid, &[shape("SS--:-S--:cS--").form()], 1);
    while proof.bound() < 11 {
        assert!(proof.advance(1, &Deadline::never()).is_none() && proof.work() < 6_000_000);
    }
}

#[test]
fn a_pin_on_a_crystal_needs_the_crystal_in_hand_two_steps_before() {
    let grid = grid::<u32>(5, 4);
    let mut needs = Needs::new(&grid, &[shape("Sc--:cP--").form()]);
    while needs.grow(1, |steps_left, _, _| steps_left <= 2).is_some() {}
    let is_met = |code, steps_left: usize| {
        let mut matches = Matches::new(&grid, &needs, steps_left + 1);
        matches.note(&grid, &needs, 1, [shape(code).form(); 2]);
        matches.meet(&needs, 1, 1, &mut 0)
    };
    assert!(!is_met("S--S:---S", 1) && !is_met("S--S:---S", 2));
    assert!(is_met("Sc--:c---", 1) && is_met("ScSS:c-SS", 2) && !is_met("ScSS:c-SS", 1));
}
