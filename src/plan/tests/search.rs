//! What the search finds at fixed work. Every plan here has passed the balance check.

use super::{advance, best, game, order, planned};
use crate::budget::{Budget, Deadline};
use crate::craft::{self, Truth};
use crate::physics::{Accept, Op};
use crate::plan::{NoPlan, Objective, Plan, Planner, Sink, Source};
use crate::recipe::Factory;
use crate::shape::Colour;
use crate::testing::{board, shape};

#[test]
fn by_products_are_used() {
    for (code, machines, raw, is_minimal) in [
        ("CrCrRuRu", 9.0, 1.0, false),
        ("Cu------", 6.0, 0.25, false),
        ("Sg----Sg", 8.0, 0.5, true),
        ("SS--:SS--", 10.0, 1.0, false),
        ("CuRuSuWu", 14.0, 1.0, false),
        ("CuCuCuCu", 4.0, 1.0, true),
        ("XrXrXrXr:P-P-P-P-:CkCkCkCk", 21.0, 2.0, true),
    ] {
        let planned = planned(code, &game(5, 4), Objective::Machines, 0);
        let plan = &planned.plan;
        assert_eq!((plan.machines(), plan.raw(), planned.is_minimal()), (machines, raw, is_minimal), "{code}");
        assert_eq!(plan.trash(), [], "{code}");
    }
}

#[test]
fn raw_shapes_are_saved_at_the_price_of_machines() {
    let [few_machines, few_raw] = [Objective::Machines, Objective::Raw]
        .map(|figure| planned("CuCucrcr:CuCuCuCu:crcrcrcr", &game(3, 4), figure, 300_000).plan);
    assert!(few_raw.raw() <= few_machines.raw() && few_machines.machines() <= few_raw.machines());
    let planned = planned("CuRuSuWu", &game(5, 4), Objective::Raw, 0);
    assert_eq!((planned.cost(), planned.is_minimal(), planned.plan.machines()), (1.0, true, 14.0));
}

#[test]
fn the_factory_and_the_rule_of_acceptance_count() {
    let accepting = |accept| Factory { accept, ..game(5, 4) };
    let without = |op| Factory { ops: game(5, 4).ops.switched(op, false), ..game(5, 4) };
    for (code, factory, machines) in [
        ("CrCrRuRu", Factory::standard(board(5, 4)), 10.0),
        ("CrCrRuRu", without(Op::Swap), 17.0),
        ("CrCrRuRu", Factory { from: Some(vec![shape("RuRuCrCr")]), ..game(5, 4) }, 6.0),
        ("-SS-", accepting(Accept::Exact), 6.0),
        ("-SS-", accepting(Accept::Rotated), 5.0),
        ("P---:SS--", accepting(Accept::Vortex), 6.5),
    ] {
        let plan = planned(code, &factory, Objective::Machines, 100_000).plan;
        assert!(plan.machines() <= machines + 1e-9, "{code} takes {} in {factory:?}", plan.machines());
    }
}

#[test]
fn scaffolding_needs_no_mixer() {
    let plan = planned("CuCuCuCu:P-P-----", &game(5, 4), Objective::Machines, 0).plan;
    assert!(plan.paint().iter().all(|paint| paint.0 == Colour::Red), "{:?}", plan.paint());
}

/// Each supply and result goes somewhere in full, and each input is fed in full with its own shape.
fn assert_flows_add_up(plan: &Plan) {
    let check = |amount: f64, picks: &dyn Fn(Source, Sink) -> bool| {
        let sum: f64 = plan.flows().iter().filter(|flow| picks(flow.from, flow.to)).map(|flow| flow.amount).sum();
        assert!((sum - amount).abs() <= 1e-8 * amount, "{}: {sum} for {amount}", plan.targets()[0].goal);
    };
    check(1.0, &|from, to| to == Sink::Target(0) && *plan.shape(from) == plan.targets()[0].made);
    for (index, supply) in plan.supplies().iter().enumerate() {
        check(supply.amount, &|from, _| from == Source::Supply(index));
    }
    for (stage, own) in plan.stages().iter().enumerate() {
        for (input, shape) in own.step.inputs.iter().enumerate() {
            let is_earlier = |from| from < Source::Output { stage, output: 0 };
            check(own.runs, &|from, to| {
                to == Sink::Input { stage, input } && is_earlier(from) && plan.shape(from) == shape
            });
        }
        (0..own.step.outputs.len())
            .for_each(|output| check(own.runs, &|from, _| from == Source::Output { stage, output }));
    }
}

#[test]
fn every_kind_of_board_has_plans_that_meet_their_bounds() {
    for (layers, parts) in [(1, 1), (3, 1), (3, 2), (3, 3), (5, 4), (3, 5), (4, 6), (2, 20), (12, 3)] {
        let factory = game(layers, parts);
        let goal = craft::random_shape(factory.board, 1);
        for objective in [Objective::Machines, Objective::Buildings] {
            let planned = planned(&goal.to_string(), &factory, objective, 0);
            assert!(planned.lower_bound <= planned.cost() * (1.0 + 1e-9), "{goal}");
            assert_flows_add_up(&planned.plan);
        }
    }
    assert_flows_add_up(&planned("----", &game(5, 4), Objective::Machines, 0).plan);
}

#[test]
fn more_work_gives_no_dearer_plan_and_the_same_with_any_threads() {
    let run = |threads, goals: u64, objective| {
        let codes =
            Vec::from_iter((1..=goals).map(|seed| craft::random_shape(board(8, 4), seed).to_string())).join(" ");
        let mut planner =
            Planner::new(&order(&codes, 500.0, &game(8, 4), objective), &Budget { threads, ..Budget::default() })
                .unwrap();
        let mut seen = vec![(planner.work(), planner.best().clone())];
        // Far enough for more lanes to join.
        while planner.work() < if objective == Objective::Machines { 11_000_000 } else { 3_000_000 } {
            planner.step(&Deadline::passed());
            advance(&mut planner, 1);
            seen.push((planner.work(), planner.best().clone()));
        }
        let costs = Vec::from_iter(seen.iter().map(|seen| seen.1.cost()));
        assert!(costs.is_sorted_by(|earlier, later| *later <= earlier + 1e-9), "{costs:?}");
        assert!(costs.last() < costs.first(), "{costs:?}");
        seen
    };
    for (goals, objective) in [(1, Objective::Machines), (1, Objective::Buildings), (2, Objective::Buildings)] {
        assert_eq!(run(1, goals, objective), run(3, goals, objective));
    }
}

#[test]
fn a_cancelled_search_still_has_a_plan_and_an_impossible_shape_its_reason() {
    let budget = Budget::default();
    let ask = |code| Planner::new(&order(code, 120.0, &game(5, 4), Objective::Machines), &budget);
    assert!(matches!(ask("----:SSSS"), Err(NoPlan::Verdict(verdict)) if verdict.answer == Truth::False));
    let mut planner = ask("CrCrRuRu").unwrap();
    let work = planner.work();
    budget.cancel.raise();
    (0..10).for_each(|_| planner.step(&budget.deadline()));
    assert_eq!((planner.best().cost(), planner.work()), (9.0, work));
}

#[test]
fn the_line_suits_its_rate() {
    let at = |code, rate| best(&order(code, rate, &game(5, 4), Objective::Buildings), 2_000_000).plan;
    let (slow, fast) = (at("CuRuSuWu", 30.0), at("CuRuSuWu", 1440.0));
    assert!(slow.build().machines <= 7 && slow.build().total < fast.scaled(30.0 / 1440.0).build().total);
    assert!(fast.build().total <= 168 && fast.build().total < slow.scaled(48.0).build().total);
}

#[test]
fn no_step_stands_twice() {
    for seed in 0..20 {
        let goal = craft::random_shape(board(4, 4), seed).to_string();
        let plan = best(&order(&goal, 45.0, &game(4, 4), Objective::Buildings), 300_000).plan;
        let steps = std::collections::HashSet::<_>::from_iter(plan.stages().iter().map(|stage| &stage.step));
        assert_eq!(steps.len(), plan.stages().len(), "{goal}");
    }
}

#[test]
fn a_factory_with_no_rotator_has_plans() {
    let factory = Factory::standard(board(5, 4));
    let factory = Factory { ops: factory.ops.switched(Op::Rotate, false), ..factory };
    for objective in Objective::ALL {
        let plan = planned("CuCuRuRu", &factory, objective, 500_000).plan;
        assert_eq!(Vec::from_iter(plan.stages().iter().map(|stage| stage.step.op)), [Op::Swap]);
    }
}
