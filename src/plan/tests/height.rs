//! Plans for which no height was named.

use super::{at_once, game, order};
use crate::craft::{self, Truth};
use crate::physics::{Accept, Op};
use crate::plan::{Height, NoPlan, Objective, Order, Plan, Planned, Planner};
use crate::recipe::{Factory, Step};
use crate::shape::{Grid, Shape};
use crate::testing::{board, random_code, shape};

fn open(code: &str, factory: &Factory, work: u64) -> Result<Planned, NoPlan> {
    let order = Order { height: Height::Open, ..order(code, 120.0, factory, Objective::Machines) };
    let mut planner = Planner::new(&order, &at_once())?;
    super::advance(&mut planner, work);
    Ok(planner.best().clone())
}

/// Runs each step from its codes alone.
fn assert_holds_on_both(plan: &Plan) {
    for (layers, stage) in [4, 5].into_iter().flat_map(|layers| plan.stages().iter().map(move |stage| (layers, stage)))
    {
        let Step { op, inputs, colour, .. } = &stage.step;
        let inputs = inputs.iter().map(|input| Shape::parse(&input.to_string(), board(layers, 4)).unwrap());
        assert_eq!(Step::run(*op, inputs.collect(), *colour).unwrap().to_string(), stage.step.to_string());
    }
    assert_eq!(plan.boards(), [board(4, 4), board(5, 4)]);
}

#[test]
fn a_line_holds_on_four_layers_and_on_five() {
    let puzzle = Factory::standard(board(5, 4));
    let no_swap = Factory { ops: game(5, 4).ops.switched(Op::Swap, false), ..game(5, 4) };
    for (code, factory) in [
        ("CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-", game(5, 4)),
        ("P-P-P-P-:P-P-P-P-:P-P-P-P-:P-P-P-P-", game(5, 4)),
        ("cr--P-Ru:cr--P-P-:cb--Su--:cg--P---", game(5, 4)),
        ("PPPP", puzzle),
        ("SSSS:SSSS:SSSS:PP--", no_swap),
        ("P-P-:--P-:-ScS", Factory { accept: Accept::Vortex, ..game(5, 4) }),
    ] {
        let planned = open(code, &factory, 200_000).unwrap_or_else(|cause| panic!("{code}: {cause:?}"));
        assert_holds_on_both(&planned.plan);
    }
}

#[test]
fn short_recipes_and_lines_for_several_goals_hold_on_both_too() {
    for codes in ["SSSS:SSSS:SSSS:P-P-", "SSSS:SSSS:SSSS:PPPP PPPP"] {
        let order = Order { height: Height::Open, ..order(codes, 10.0, &game(5, 4), Objective::Buildings) };
        assert_holds_on_both(&super::best(&order, 2_000_000).plan);
    }
}

#[test]
fn what_only_overflow_makes_needs_a_height() {
    let refusal = open("P-P-:--P-:-ScS", &game(5, 4), 0);
    assert!(matches!(refusal, Err(NoPlan::NeedsHeight(_, boards)) if boards == [board(4, 4), board(5, 4)]));
    assert!(
        matches!(open("S---:cccc", &game(5, 4), 0), Err(NoPlan::Verdict(verdict)) if verdict.answer == Truth::False)
    );
}

#[test]
fn five_layers_or_six_parts_have_one_board() {
    let boards = |code, factory| open(code, &factory, 0).unwrap().plan.boards();
    assert_eq!(boards("SSSS:SSSS:SSSS:SSSS:PPPP", game(5, 4)), [board(5, 4)]);
    assert_eq!(boards("SSSSSS:SSSSSS:SSSSSS:PPPPPP", game(5, 6)), [board(4, 6)]);
    let tall = Factory { from: Some(vec![shape("SSSS:SSSS:SSSS:SSSS:SSSS"), shape("SSSS")]), ..game(5, 4) };
    assert_eq!(boards("SS--", tall), [board(5, 4)]);
}

#[test]
fn a_much_cheaper_line_for_one_height_is_known() {
    let planned = open("SSSS:SSSS:SSSS:PPPP", &game(5, 4), 0).unwrap();
    assert_eq!(planned.rivals.first(), Some(&(board(4, 4), 37.0)), "{}", planned.cost());
    assert_eq!(open("CrCrRuRu", &game(5, 4), 0).unwrap().much_cheaper().count(), 0);
}

#[test]
fn a_step_overflows_exactly_if_a_higher_board_changes_it() {
    let (low, grid, mut rng) = (board(4, 4), Grid::<u32>::new(board(4, 4)), fastrand::Rng::with_seed(21));
    let mut overflows = 0;
    for _ in 0..3000 {
        let [a, b] = [(); 2].map(|()| {
            let height = rng.usize(1..=4);
            Shape::parse(&random_code(&mut rng, height, 4, false), low).unwrap().settle()
        });
        for op in [Op::Stack, Op::PinPush, Op::Swap, Op::CrystalGenerator] {
            let step = Step::run(op, [a.clone(), b.clone()][..op.inputs()].into(), None).unwrap();
            assert_eq!(grid.overflows(op, a.form(), b.form()), step.on(board(5, 4)).is_none(), "{step}");
            overflows += usize::from(step.on(board(5, 4)).is_none());
        }
    }
    assert!(overflows > 300);
}

#[test]
fn random_shapes_are_built_without_overflow() {
    let factory = game(4, 4);
    for seed in 0..60 {
        let goal = craft::random_shape(board(3, 4), seed).on(factory.board).unwrap();
        let recipe =
            crate::search::recipe_for_any_height(&goal, &factory, &at_once()).unwrap_or_else(|| panic!("{goal}"));
        assert!(recipe.steps().iter().all(|step| step.on(board(5, 4)).is_some()), "{goal}");
    }
}
