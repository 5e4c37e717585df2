//! The check of a plan, and what is read off one.

use super::game;
use crate::physics::Op;
use crate::plan::balance::BalanceError;
use crate::plan::paint::mixing;
use crate::plan::rate::Size;
use crate::plan::{Game, Plan, Sink, Source, Stage, Supply, Target};
use crate::recipe::{Factory, Step};
use crate::shape::Colour::{self, Black, Blue, Green, Red, Uncolored, White, Yellow};
use crate::testing::shape;

fn stage(op: Op, inputs: &[&str], colour: Option<Colour>, runs: f64) -> Stage {
    Stage { step: Step::run(op, inputs.iter().map(|code| shape(code)).collect(), colour).unwrap(), runs }
}

fn balance(factory: &Factory, made: &str, supplies: &[(&str, f64)], stages: &[Stage]) -> Result<Plan, BalanceError> {
    let supplies = supplies.iter().map(|&(code, amount)| Supply { shape: shape(code), amount }).collect();
    let target = Target { goal: shape("CrCrRuRu"), made: shape(made), rate: 120.0 };
    Plan::balance(factory, &Game::default(), vec![target], supplies, stages.to_vec())
}

const HALVES: [(&str, f64); 2] = [("CuCuCuCu", 0.5), ("RuRuRuRu", 0.5)];

fn stages() -> [Stage; 3] {
    [
        stage(Op::Paint, &["CuCuCuCu"], Some(Red), 0.5),
        stage(Op::Swap, &["CrCrCrCr", "RuRuRuRu"], None, 0.5),
        stage(Op::Rotate180, &["RuRuCrCr"], None, 0.5),
    ]
}

#[test]
fn a_plan_has_its_costs_and_flows() {
    let plan = balance(&game(5, 4), "CrCrRuRu", &HALVES, &stages()).unwrap();
    assert_eq!((plan.machines(), plan.raw(), plan.paint(), plan.trash()), (9.0, 1.0, vec![(Red, 5.0)], vec![]));
    let delivered: Vec<_> =
        plan.flows().iter().filter(|flow| flow.to == Sink::Target(0)).map(|flow| flow.from).collect();
    assert_eq!(delivered, [1, 2].map(|stage| Source::Output { stage, output: 0 }));
    let machines = |rate| stages().map(|stage| plan.scaled(rate / 120.0).count(&stage));
    assert_eq!([machines(120.0), machines(121.0), machines(0.001)], [[2, 2, 1], [3, 3, 2], [1, 1, 1]]);
}

#[test]
fn what_nothing_takes_is_trash() {
    let [paint, swap, _] = stages().map(|stage| Stage { runs: 1.0, ..stage });
    let plan = balance(&game(5, 4), "CrCrRuRu", &[("CuCuCuCu", 1.0), ("RuRuRuRu", 1.25)], &[paint, swap]).unwrap();
    assert_eq!(plan.trash(), [(shape("RuRuRuRu"), 0.25), (shape("RuRuCrCr"), 1.0)]);
}

#[test]
fn every_kind_of_fault_is_caught() {
    let (factory, [paint, swap, turn]) = (game(5, 4), stages());
    let fault = |supplies: &[_], stages: &[_]| balance(&factory, "CrCrRuRu", supplies, stages).unwrap_err();
    let overdrawn = |stage, code| BalanceError::Overdrawn { stage, input: shape(code).into() };
    assert_eq!(fault(&[HALVES[0], ("RuRuRuRu", 0.499_999)], &stages()), overdrawn(1, "RuRuRuRu"));
    assert_eq!(fault(&HALVES, &[paint.clone(), turn.clone(), swap.clone()]), overdrawn(1, "RuRuCrCr"));
    assert_eq!(fault(&HALVES, &stages()[..2]), BalanceError::Short(shape("CrCrRuRu").into()));
    assert_eq!(fault(&[("CrCrRuRu", 1.0)], &[]), BalanceError::NotSupplied(shape("CrCrRuRu").into()));
    for runs in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(fault(&HALVES, &[Stage { runs, ..paint.clone() }]), BalanceError::BadAmount);
    }
    let lie = Stage { step: Step { op: Op::Rotate, ..turn.step }, runs: 0.5 };
    assert_eq!(fault(&HALVES, &[paint, swap, lie]), BalanceError::Wrong { stage: 2 });
    let in_the_puzzle = balance(&Factory::standard(factory.board), "CrCrRuRu", &HALVES, &stages());
    assert_eq!(in_the_puzzle, Err(BalanceError::Forbidden { stage: 2 }));
    assert_eq!(
        balance(&factory, "RuRuCrCr", &HALVES, &stages()),
        Err(BalanceError::NotAccepted(shape("RuRuCrCr").into()))
    );
}

#[test]
fn paint_is_traced_to_its_primaries() {
    let belt = Size { belts: 1.0, has_bent_stackers: true };
    assert_eq!(mixing(&[(White, 20.0), (Red, 1.0)], belt).primaries, [(Red, 6.0), (Green, 5.0), (Blue, 10.0)]);
    let mixes = mixing(&[(Uncolored, 20.0)], belt).mixes;
    let litres: Vec<_> = mixes.iter().map(|mix| (mix.colour, mix.litres, belt.mixers(mix.litres))).collect();
    assert_eq!(litres, [(Yellow, 10.0, 2), (White, 20.0, 4), (Black, 10.0, 2), (Uncolored, 20.0, 4)]);
}
