//! Goals for which other shapes count.

use super::{AMPLE, board, factory, oracle, seconds, shape, solve};
use crate::craft::Truth;
use crate::physics::Accept::{self, Exact, Rotated, Vortex};
use crate::recipe::Factory;
use crate::{Board, Colour};
use rustc_hash::FxHashMap;

fn accepting(accept: Accept) -> Factory {
    Factory { accept, ..Factory::default() }
}

#[test]
fn a_wider_rule_gives_a_shorter_recipe() {
    for (code, accept, length, made) in [
        ("-SS-", Exact, 2, "-SS-"),
        ("-SS-", Rotated, 1, "SS--"),
        ("P---:SS--", Vortex, 2, "PP--:SS--"),
        ("----:SSSS", Vortex, 1, "PPPP:SSSS"),
        ("--------:----CrCr", Vortex, 3, "P-P-----:CrCr----"),
    ] {
        let goal = shape(code, Board::default());
        let solution = solve(&goal, &accepting(accept), &seconds(AMPLE)).unwrap();
        assert_eq!((solution.length(), solution.lower_bound), (length, length), "{code}");
        assert_eq!(solution.recipe.targets()[0].to_string(), made);
        assert_eq!(solution.recipe.goals(), [goal]);
    }
}

#[test]
fn goals_that_count_as_each_other_share_one_shape() {
    let goals = ["-SS-", "S--S", "SS--:-S--"].map(|code| shape(code, Board::default()));
    let solution = super::solve_all(&goals[..2], &accepting(Rotated), &seconds(AMPLE), &|_| {}).unwrap();
    assert_eq!((solution.length(), solution.lower_bound), (1, 1));
    let solution = super::solve_all(&goals, &accepting(Rotated), &seconds(AMPLE), &|_| {}).unwrap();
    assert!(solution.is_minimal() && solution.recipe.targets().len() == 3);
}

#[test]
fn the_length_is_the_least_that_a_plain_search_finds_in_the_set() {
    let mut rng = fastrand::Rng::with_seed(9);
    let in_colour = Factory { from: Some(vec![shape("CuCuCuCu", board(3, 4))]), ..Factory::game(board(3, 4)) };
    for (base, colours, depth) in [(Factory::standard(board(3, 4)), &[][..], 4), (in_colour, &[Colour::Red], 3)] {
        let lengths = oracle::lengths(&base, colours, depth);
        for accept in [Rotated, Vortex] {
            let mut least = FxHashMap::default();
            for (shape, &length) in &lengths {
                least.entry(accept.canonical(shape)).and_modify(|least| *least = length.min(*least)).or_insert(length);
            }
            for goal in rng.choose_multiple(lengths.keys(), 15) {
                let solution = solve(goal, &Factory { accept, ..base.clone() }, &seconds(AMPLE)).unwrap();
                let expected = least[&accept.canonical(goal)];
                assert_eq!((solution.length(), solution.lower_bound), (expected, expected), "{goal} {accept:?}");
            }
        }
    }
}

#[test]
fn the_verdict_is_for_the_set() {
    let no_pins = Factory { accept: Vortex, ..factory(Board::default(), "", "-pin_push") };
    let no_turns = Factory { accept: Rotated, ..factory(Board::default(), "", "-rotate") };
    for (factory, code, answer, reason) in [
        (&accepting(Rotated), "----:SSSS", Truth::False, "it does not stand"),
        (&accepting(Vortex), "----:SSSS", Truth::True, "PPPP:SSSS counts as it"),
        (&accepting(Vortex), "S---:----:c---", Truth::False, "even as S---:----:c---, with a pin wherever"),
        (&accepting(Vortex), "S---:cc--", Truth::True, "SP--:cc-- counts as it"),
        (&no_pins, "SSPP:SSSS", Truth::True, "counts as it"),
        (&no_pins, "SSPP", Truth::False, "no start shape has pins"),
        (&no_turns, "-SS-", Truth::True, "SS-- counts as it"),
        (&no_turns, "S---", Truth::False, "no operation turns"),
    ] {
        let goal = shape(code, factory.board);
        let verdict = crate::search::craftable(&goal, factory, &seconds(AMPLE));
        assert_eq!(verdict.answer, answer, "{code}: {}", verdict.reason);
        assert!(verdict.reason.to_string().contains(reason), "{code}: {}", verdict.reason);
        assert_eq!(crate::search::answer(&goal, factory, &seconds(AMPLE)), answer, "{code}");
        assert_eq!(solve(&goal, factory, &seconds(0)).is_ok(), answer == Truth::True, "{code}");
    }
}

#[test]
fn a_tall_goal_with_very_many_members_gets_a_recipe() {
    let factory = Factory { accept: Vortex, ..Factory::standard(board(20, 20)) };
    let goal = shape(&(format!("{}:", "-".repeat(20)).repeat(19) + &"S-".repeat(10)), factory.board);
    assert!(Vortex.takes(&goal, &solve(&goal, &factory, &seconds(0)).unwrap().recipe.targets()[0]));
}

#[test]
fn a_goal_with_many_optional_pins_is_proven() {
    let factory = Factory { accept: Accept::Vortex, ..Factory::default() };
    let goal = shape("PPPP:PSPP:SSSS:SSSS:SP--", factory.board);
    let mut search = crate::search::start(&[goal], &factory, &crate::budget::Budget::default()).unwrap();
    search.step(40_000_000, &crate::budget::Deadline::never());
    assert_eq!(search.progress(), crate::search::Progress { length: Some(8), lower_bound: 8 });
}
