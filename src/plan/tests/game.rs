//! Plans for the player's own game: its speed, its locks and its supplies.

use super::{at_once, best, game, order};
use crate::craft::{self, Truth};
use crate::plan::Unlock::{self, *};
use crate::plan::{NoPlan, Objective, Order, Planner, Unlocks};
use crate::testing::{board, shape};

fn without(codes: &str, rate: f64, locked: impl IntoIterator<Item = Unlock>) -> Order {
    let mut order = order(codes, rate, &game(5, 4), Objective::Buildings);
    order.game.locked = Unlocks::from_iter(locked);
    order.factory.ops = order.game.locked.taken_from(order.factory.ops);
    order
}

fn supplied(codes: &str, rate: Option<f64>, limits: &[(&str, f64)]) -> Order {
    let mut order = without(codes, rate.unwrap_or(120.0), []);
    order.game.limits = limits.iter().map(|&(code, limit)| (shape(code), limit)).collect();
    Order { is_for_highest_rate: rate.is_none(), ..order }
}

fn refusal(order: &Order) -> NoPlan {
    Planner::new(order, &at_once()).err().unwrap()
}

#[test]
fn speed_scales_belts_machines_and_paint_alike() {
    let mut fast = without("CwCwCwCw:RyRyRuRu", 450.0, []);
    fast.game.speed = "150".parse().unwrap();
    let [fast, slow] = [fast, without("CwCwCwCw:RyRyRuRu", 300.0, [])].map(|order| best(&order, 0));
    assert_eq!(
        (fast.plan.stages(), fast.plan.build(), fast.lower_bound),
        (slow.plan.stages(), slow.plan.build(), slow.lower_bound)
    );
}

#[test]
fn stackers_are_bent_only_if_that_is_allowed_and_saves_one() {
    for (rate, locked, stackers, is_bent) in
        [(120.0, None, 4, true), (120.0, Some(BentStacker), 6, false), (20.0, None, 1, false)]
    {
        let planned = best(&without("RuRuRuRu:CuCuCuCu", rate, locked), 0);
        let plan = &planned.plan;
        assert_eq!(
            (plan.build().machines, plan.needs().has(BentStacker), planned.is_minimal()),
            (stackers, is_bent, true)
        );
    }
}

#[test]
fn a_line_needs_nothing_that_is_locked() {
    let locks = [
        vec![Trash],
        vec![OverflowSplitter],
        vec![Trash, OverflowSplitter],
        vec![Mixer],
        Vec::from_iter(Unlocks::shop().iter()),
    ];
    for (locked, code) in
        locks.iter().flat_map(|locked| ["CrRuSuWg", "CuCuCu--:RrP-Rr--", "CucrCuCu"].map(|code| (locked, code)))
    {
        let order = without(code, 30.0, locked.clone());
        let plan = best(&order, 300_000).plan;
        assert!(
            plan.needs().among(order.game.locked).is_empty(),
            "{code} without {locked:?} needs {:?}",
            plan.needs().names()
        );
        assert!(!locked.contains(&Trash) || plan.trash().is_empty());
    }
    assert_eq!(
        best(&without("CrRuSuWg", 30.0, []), 0)
            .plan
            .needs()
            .among(Unlocks::from_iter([Painter, Swapper, Trash]))
            .names()
            .len(),
        3
    );
}

#[test]
fn a_mixed_colour_needs_the_mixer() {
    for code in ["CyCy----", "CuCucucu"] {
        let NoPlan::Verdict(verdict) = refusal(&without(code, 30.0, [Mixer])) else { panic!("{code}") };
        assert!(verdict.answer == Truth::False && verdict.reason.to_string().contains("needs mixer"));
    }
    assert!(best(&without("XyXy----", 30.0, [Mixer]), 0).plan.paint().is_empty());
}

#[test]
fn white_is_mixed_from_what_the_line_mixes_anyway() {
    let planned = best(&without("CcCcCcCc:CwCwCwCw", 30.0, []), 0);
    assert_eq!((planned.plan.build().mixers, planned.is_minimal()), (2, true));
}

#[test]
fn a_limited_supply_is_kept_to() {
    // The line with the fewest buildings throws half of each circle away.
    assert_eq!(best(&without("CuCu----", 30.0, []), 0).plan.raw(), 1.0);
    let plan = best(&supplied("CuCu----", Some(30.0), &[("CuCuCuCu", 15.0)]), 0).plan;
    assert_eq!((plan.raw(), plan.breaches()), (0.5, vec![]));
    let plan = best(&supplied("crcrcrcr", Some(30.0), &[("CuCuCuCu", 0.0)]), 0).plan;
    assert!(plan.supplies().iter().all(|supply| supply.shape != shape("CuCuCuCu")));

    let cause = |order| if let NoPlan::Beyond(cause) = refusal(&order) { cause } else { panic!() };
    let limits = [("RuRuRuRu", 500.0), ("CuCuCuCu", 14.0)];
    assert!(
        cause(supplied("CuCuRuRu", Some(30.0), &limits))
            .starts_with("the supply of CuCuCuCu allows at most 28 a minute")
    );
    assert!(cause(supplied("CuCuRuRu", None, &[("RuRuRuRu", 0.0)])).contains("without RuRuRuRu"));
}

#[test]
fn the_highest_rate_uses_all_of_the_scarcest_supply() {
    let planned = best(&supplied("CuRuRuRu", None, &[("CuCuCuCu", 10.0), ("RuRuRuRu", 240.0)]), 1_000_000);
    assert!((planned.plan.per_minute(1.0) - 40.0).abs() < 1e-9 && planned.is_rate_settled(), "{planned:?}");
    assert_eq!(refusal(&supplied("RuRu----", None, &[("CuCuCuCu", 10.0)])), NoPlan::Unlimited);
}

#[test]
fn goals_together_share_steps_and_by_products() {
    let mut both = without("CuRu---- ----SuWu", 120.0, []);
    both.factory.from = Some(vec![shape("CuRuSuWu")]);
    let apart = [0, 1].map(|goal| best(&both.only(goal), 0).plan.build());
    assert_eq!((apart[0].extractors + apart[1].extractors, apart[0].machines + apart[1].machines), (8, 7));
    let build = best(&both, 0).plan.build();
    assert_eq!((build.extractors, build.machines), (4, 4));
}

#[test]
fn goals_together_are_never_dearer_than_apart() {
    for (seed, rate) in [(0, 7.0), (10, 30.0), (20, 500.0)] {
        let shapes = (seed..seed + 4).map(|seed| craft::random_shape(board(3, 4), seed % 7).to_string());
        let all = order(&Vec::from_iter(shapes).join(" "), rate, &game(3, 4), Objective::Buildings);
        let apart: f64 = (0..4).map(|goal| best(&all.only(goal), 0).cost()).sum();
        let together = best(&all, 0);
        assert!(together.lower_bound <= together.cost() && together.cost() <= apart, "{all:?}");
    }
}
