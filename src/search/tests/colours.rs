//! Game codes in the usual factory.

use super::{AMPLE, board, dressed, factory, rows, seconds, shape, solve};
use crate::craft::{RandomRecipes, Reason, Truth};
use crate::recipe::Factory;
use crate::search::improve::colour::BARELY;
use crate::shape::Grid;
use crate::{Board, CraftError, Shape, craft_sequence, is_craftable};

#[test]
fn steps_name_their_colours() {
    let steps = |code| craft_sequence(&shape(code, Board::default())).unwrap();
    assert_eq!(steps("CrCrCrCr"), ["paint(CuCuCuCu, red) -> CrCrCrCr"]);
    assert_eq!(steps("RuRucbcb")[1], "crystal_generator(RuRu----, blue) -> RuRucbcb");
    assert_eq!(steps("--------").len(), 4);
    assert!(steps("WuWuWuWu").is_empty());
}

#[test]
fn a_colouring_has_the_answer_of_its_structure_and_a_recipe() {
    let (factory, mut rng) = (Factory::default(), fastrand::Rng::with_seed(6));
    for row in rows(include_str!("../../../tests/cases/craftable-5x4.tsv")).step_by(25) {
        let target = dressed(row[0], factory.board, &mut rng);
        assert_eq!(crate::search::answer(&target, &factory, &seconds(0)).to_string(), row[1], "{target}");
        let answer = solve(&target, &factory, &seconds(0)).map_or_else(|verdict| verdict.answer, |_| Truth::True);
        assert_eq!(answer.to_string(), row[1], "{target}");
    }
}

#[test]
fn every_size_of_board_takes_colours() {
    let mut rng = fastrand::Rng::with_seed(7);
    let small = rows(include_str!("../../../tests/cases/small-boards.tsv")).filter(|row| row[3] == "true");
    let large = rows(include_str!("../../../tests/cases/large-boards.tsv")).filter(|row| row[3] == "plain");
    for row in small.filter(|row| !row[2].contains('c')).step_by(5).chain(large.step_by(12)) {
        let factory = Factory::standard(board(row[0].parse().unwrap(), row[1].parse().unwrap()));
        let target = dressed(row[2], factory.board, &mut rng);
        let first = crate::search::craftable(&target, &factory, &seconds(AMPLE));
        assert_eq!(first.answer, Truth::True, "{target}");
        assert!(solve(&target, &factory, &seconds(0)).is_ok(), "{target}");
    }
}

#[test]
fn crystals_of_any_colours_have_the_recipe_that_the_answer_promises() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (layers, parts) in [(6, 1), (5, 2), (4, 3), (1, 4), (5, 4), (7, 4), (3, 5), (4, 6), (2, 9)] {
        let (factory, budget) = (Factory::standard(board(layers, parts)), seconds(AMPLE));
        let grid = Grid::<u32>::new(factory.board);
        let forms = RandomRecipes::new(&grid, 9).filter(|form| form.crystals().count_ones() > 1);
        for form in forms.step_by(7).take(40) {
            let target = dressed(&Shape::bare(grid.board, form).to_string(), grid.board, &mut rng);
            let verdict = crate::search::craftable(&target, &factory, &budget);
            assert!(matches!(*verdict.reason, Reason::InColour(..)), "{target}: {}", verdict.reason);
            assert_eq!([verdict.answer, crate::search::answer(&target, &factory, &budget)], [Truth::True; 2]);
            let search = crate::search::driver::start(
                std::slice::from_ref(&target),
                &factory,
                &budget,
                BARELY,
                &budget.deadline().at_least(crate::search::CONSTRUCTION_TIME),
            );
            assert_eq!(search.and_then(|search| search.solution()).unwrap().recipe.targets(), [target]);
        }
    }
}

#[test]
fn what_no_start_shape_supplies_is_named() {
    for (code, missing) in [("XuCuCuCu", "type X"), ("CuCuYr--", "type Y")] {
        let target = shape(code, Board::default());
        assert_eq!(is_craftable(&target), Ok(false));
        assert_eq!(crate::search::answer(&target, &Factory::default(), &seconds(0)), Truth::False);
        let Err(CraftError::Impossible(reason)) = craft_sequence(&target) else { panic!("{code} has a recipe") };
        assert!(reason.starts_with(&format!("no start shape supplies {missing}")), "{code}: {reason}");
        assert!(reason.contains("factory game"), "{code}: {reason}");
    }
}

#[test]
fn black_is_a_paint_and_a_colour_of_crystal() {
    let steps = |code| craft_sequence(&shape(code, Board::default())).unwrap();
    assert_eq!(steps("CkCkCkCk"), ["paint(CuCuCuCu, black) -> CkCkCkCk"]);
    assert_eq!(steps("RuRuckck")[1], "crystal_generator(RuRu----, black) -> RuRuckck");
    assert_eq!(is_craftable(&shape("CkCk----", Board::default())), Ok(true));
}

#[test]
fn traded_solids_keep_their_colours() {
    let own = factory(Board::default(), "XuXuXuXu,CuCuCuCu", "");
    let verdict = solve(&shape("XrXrXrXr", own.board), &own, &seconds(AMPLE)).unwrap_err();
    assert_eq!(verdict.reason.to_string(), "no start shape has type X in red, and X takes no paint");
    let game = Factory::game(Board::default());
    // One painting serves the circles, and leaves the traded solids between them alone.
    for (code, length) in [("YkYkYkYk", 0), ("----XrXr", 1), ("XrXrXbXb", 1), ("XrXrCrCr", 2), ("XbCrXbCr", 5)] {
        let solution = solve(&shape(code, game.board), &game, &seconds(AMPLE)).unwrap();
        assert_eq!((solution.length(), solution.lower_bound), (length, length), "{code}");
    }
}

#[test]
fn the_games_factory_makes_any_colouring_with_traded_solids() {
    let (game, mut rng) = (Factory::game(Board::default()), fastrand::Rng::with_seed(8));
    for row in rows(include_str!("../../../tests/cases/craftable-5x4.tsv")).filter(|row| row[1] == "true").step_by(150)
    {
        let code = dressed(row[0], game.board, &mut rng).to_string().replace('C', "X").replace('W', "Y");
        let target = shape(&code.replace('w', "k"), game.board);
        assert_eq!(crate::search::answer(&target, &game, &seconds(0)), Truth::True, "{target}");
        assert!(solve(&target, &game, &seconds(0)).is_ok(), "{target}");
    }
}

#[test]
fn what_differs_on_four_layers_is_noted() {
    let budget = seconds(AMPLE);
    let notes = |code: &str, factory: &Factory| {
        let target = shape(code, factory.board);
        let other = crate::search::answer_on_four_layers(
            &target,
            crate::search::answer(&target, factory, &budget),
            factory,
            &budget,
        );
        (other, solve(&target, factory, &seconds(0)).is_ok_and(|solution| solution.needs_fifth_layer()))
    };
    let usual = Factory::default();
    assert_eq!(notes("CrCr----", &usual), (None, false));
    assert_eq!(notes(&["CuCuCuCu"; 5].join(":"), &usual), (Some(Truth::False), true));
    assert_eq!(notes(&["SSSS"; 5].join(":"), &usual), (None, false));
    let only_pushes = factory(usual.board, "", "-rotate,-stack,-destroy_half,-swap,-crystal_generator");
    assert_eq!(notes(&["P-P-P-P-"; 4].join(":"), &only_pushes), (Some(Truth::True), false));
}
