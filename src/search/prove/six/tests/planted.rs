//! The prover alone, beside recipes of 10 to 14 steps that it is not told of. No plain search reaches so far.

use super::super::needs::Matches;
use super::*;
use crate::search::improve::halves::sample_recipes;

/// Recipes from the table of halves, which are nearly as short as can be, each with a shape that its last step makes.
///
/// Every other one is cut to leave a crystal over a gap, since the needs ask most of those.
fn planted(count: usize) -> impl Iterator<Item = (Vec<Move<u32>>, Form<u32>)> {
    let (grid, mut recipes) = (grid::<u32>(5, 4), sample_recipes(11));
    (0..count).map(move |index| {
        let hangs = |form: Form<u32>| (form.crystals() & grid.up(!form.filled())).any();
        let finished = |(mut moves, form): (Vec<_>, _)| {
            let op = [Some(Op::DestroyHalf), None, Some(Op::Swap), None][index % 4];
            let cut = op.map(|op| Move { op, inputs: [form; 2] });
            moves.extend(cut);
            let target = cut.map_or(form, |cut| cut.results(&grid)[0]);
            (moves.len() == 10 + index % 5 && (op.is_none() || hangs(target))).then_some((moves, target))
        };
        recipes.by_ref().take(3_000_000).find_map(finished).unwrap()
    })
}

/// Checks that each recipe meets a need at each of its last `steps` points.
fn check_needs(count: usize, steps: usize) {
    let grid = grid::<u32>(5, 4);
    for (moves, target) in planted(count) {
        let mut needs = Needs::new(&grid, &[target]);
        while needs.grow(2, |steps_left, _, _| steps_left <= steps).is_some() {}
        let (mut matches, mut unused) = (Matches::new(&grid, &needs, moves.len()), 0);
        for (index, step) in moves.iter().enumerate() {
            let maker = |input| moves[..index].iter().position(|earlier| earlier.results(&grid).contains(&input));
            let inputs = step.inputs.into_iter().filter(|&input| input != grid.start());
            unused = inputs.filter_map(maker).fold(unused | 1 << index, |unused, used| unused & !(1 << used));
            matches.note(&grid, &needs, index + 1, step.results(&grid));
            assert!(matches.meet(&needs, index + 1, unused, &mut 0), "step {index} of {moves:?}");
        }
    }
}

/// Gives the prover so much `work` on each target, and counts the bounds that meet the planted length.
fn check_bounds(count: usize, work: u64) -> usize {
    let grid = grid::<u32>(5, 4);
    let is_tight = |(moves, target): &(Vec<Move<u32>>, Form<u32>)| {
        let (mut proof, mut found) = (proof(&grid, &[*target], 2), None);
        while found.is_none() && proof.work() < work {
            found = proof.advance(work - proof.work(), &Deadline::never());
            assert!(proof.bound() <= moves.len(), "the bound is above {moves:?}");
        }
        assert!(
            found.is_none_or(|found| found.len() == proof.bound() && makes(&grid, &[grid.start()], &found, &[*target]))
        );
        proof.bound() == moves.len()
    };
    planted(count).filter(is_tight).count()
}

#[test]
fn a_planted_recipe_meets_a_need_at_every_point() {
    check_needs(60, 3);
    check_needs(6, 4);
}

#[test]
fn no_planted_length_is_ruled_out() {
    assert!(check_bounds(6, 5_000_000) > 0);
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_planted_recipes_meet_the_needs_and_are_not_ruled_out() {
    check_needs(3000, 4);
    check_needs(300, 5);
    println!("{} of 2,000 are proven minimal", check_bounds(2000, 6_000_000));
    println!("{} of 100 are proven minimal", check_bounds(100, 40_000_000));
}
