//! `shapesh plan`, and plans in scripts.

use crate::harness::{Folder, objects, run};
use serde_json::json;

#[test]
fn json_is_for_one_target_at_any_rate() {
    let plans = objects(&run("shapesh plan --json --time 0 --rate 7 CrCrRuRu ----:SSSS").clean());
    assert_eq!(plans[0]["supplies"], json!({"CuCuCuCu": 0.5, "RuRuRuRu": 0.5}));
    assert_eq!((&plans[0]["runs"], &plans[0]["paint"]), (&json!([0.5, 0.5, 0.5]), &json!({"red": 5})));
    assert_eq!((&plans[0]["machines"], &plans[0]["raw"], &plans[0]["trash"]), (&json!(9), &json!(1), &json!({})));
    assert!(plans[1]["craftable"] == false && plans[1]["reason"].as_str().unwrap().contains("does not stand"));
    assert_eq!(objects(&run("shapesh --json --time 0 -e 'plan(CrCrRuRu)'").clean()), plans[..1]);
    let raw = &objects(&run("shapesh plan --json --time 0 --minimize raw CuRuSuWu").clean())[0];
    assert_eq!((&raw["raw"], &raw["lower_bound"], &raw["minimal"]), (&json!(1), &json!(1), &json!(true)));
}

#[test]
fn the_games_factory_serves_until_another_is_chosen() {
    for (options, machines) in [("", 9), ("--factory puzzle", 10), ("--ops -rotate_180", 10)] {
        let plan = &objects(&run(&format!("shapesh plan --json --time 0 CrCrRuRu {options}")).clean())[0];
        assert_eq!(plan["machines"], machines, "{options}");
        let scripted = run(&format!("shapesh --time 0 {options} -e 'machines(plan(CrCrRuRu))'")).clean();
        assert_eq!(scripted, format!("{machines}\n"), "{options}");
    }
}

#[test]
fn a_bad_rate_is_refused() {
    for rate in ["0", "-1", "1e300", "NaN", "fast", "''", "1,5", "0,500", "1.000,5"] {
        run(&format!("shapesh plan SS-- --rate {rate}")).ended(2, "a rate is a number of shapes a minute");
    }
    run("shapesh -e 'plan(SS--, 0)'").ended(1, "a rate is a number of shapes a minute");
    run("shapesh -e 'machines(plan(----:SSSS))'").ended(1, "does not stand");
}

#[test]
fn charts_have_rates_and_hold_all_the_plans() {
    let folder = Folder::new();
    let dot = folder.run("shapesh plan --time 0 --rate 50 CrCrRuRu CuCuCuCu:RuRuRuRu --dot --svg line.svg").clean();
    assert_eq!(dot.matches("digraph").count(), 1);
    let svg = folder.read("line.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(texts.contains(&"25/min") && texts.contains(&"25/min out") && texts.contains(&"50/min out"), "{svg}");
    assert!(dot.contains("\" 25/min\"") && dot.contains("\" bottom 50/min\""), "{dot}");
    assert!(run("shapesh plan --time 0 --ops -cut,-swap SS-- --mermaid").clean().contains("-->|120/min|"));
}

#[test]
fn a_lean_line_is_the_one_that_a_blueprint_builds() {
    let steps = |options: &str| {
        let plans = objects(&run(&format!("shapesh plan --json --time 0 --rate 20 P---:SS-- {options}")).clean());
        plans[0]["steps"].as_array().unwrap().clone()
    };
    assert!(steps("--lean").len() < steps("").len());
    assert_eq!(steps("--lean"), steps("--blueprint"));
}

#[test]
fn a_bound_on_raw_shapes_rounds_down() {
    assert_eq!(run("shapesh --time 0 -e 'lower_bound(plan(Cu------, 120, \"raw\"))'").clean(), "0\n");
}

#[test]
fn with_no_scenario_a_line_holds_on_both_heights_or_the_error_asks() {
    const PINS: &str = "CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-";
    let plan = |arguments: &str| objects(&run(&format!("shapesh plan --json --time 0 {arguments}")).clean()).remove(0);
    assert_eq!(plan(PINS)["boards"], json!([[4, 4], [5, 4]]));
    assert!(plan(PINS)["note"].as_str().unwrap().contains("37 machines a belt on 4 × 4 alone (--scenario normal)"));
    assert_eq!(plan(&format!("{PINS} --scenario normal"))["boards"], json!([[4, 4]]));
    assert_eq!(plan("HuHuHuHuHuHu:FuFuFuFuFuFu")["boards"], json!([[4, 6]]));

    let listed = run("shapesh plan --json --time 0 P-P-:--P-:-ScS SS--").ended(1, "`--scenario normal` for 4 × 4");
    let listed = objects(&listed.out);
    assert!(listed[0]["error"].is_string() && listed[1]["machines"] == 5);
    run("shapesh --time 0 -e 'plan(P-P-:--P-:-ScS)'").ended(1, "`set scenario normal` for 4 × 4");
    run("shapesh --time 0 -e 'set layers 5; plan(P-P-:--P-:-ScS)'").clean();

    let folder = Folder::new();
    folder.run(&format!("shapesh plan {PINS} --rate 10 --time 0 --blueprint > line")).ended(0, "one height is cheaper");
    for scenario in ["normal", "insane"] {
        let report = objects(&folder.run(&format!("shapesh blueprint line --json --scenario {scenario}")).clean());
        assert_eq!(report[0]["outputs"], json!([PINS]));
    }
}

#[test]
fn no_rounding_hides_a_belt_or_raises_a_bound() {
    for (arguments, wanted) in [
        ("CuCuCuCu --rate 120.5", "CuCuCuCu, 1.004 belts"),
        ("CuCuCuCu --rate 240.001", "240.001  CuCuCuCu, 2.00001 belts"),
        ("CuCuCuCu --rate 119.999", "CuCuCuCu, 0.99999 belts"),
        ("CuCuCuCu --rate 1,440", "CuCuCuCu, 12 belts"),
        ("--parts 6 S-----", "lower bound 3.66)"),
    ] {
        let table = run(&format!("shapesh plan --time 0 {arguments}")).clean();
        assert!(table.contains(wanted), "{table}");
    }
}

#[test]
fn a_goal_may_have_its_own_rate() {
    for options in ["", "--lean", "--dot"] {
        let plan = |rest: &str| run(&format!("shapesh plan --work 0 {options} {rest}")).clean();
        assert_eq!(plan("--rate 7 ----SuWu@30"), plan("--rate 30 ----SuWu"), "{options}");
        assert_ne!(plan("----SuWu@30"), plan("----SuWu"), "{options}");
    }
    let plan = |rest: &str| run(&format!("shapesh plan --work 0 {rest}")).clean();
    assert_eq!(plan("'HuHuHu------ @ 30'"), plan("--rate 30 HuHuHu------"));
    let listed = run("printf 'CuCu----@1,440\\nRuRu----\\n' | shapesh plan --work 0 --rate 7").clean();
    assert_eq!(listed, plan("--rate 1440 CuCu----") + &plan("--rate 7 RuRu----"));
    let blueprint = |rest: &str| run(&format!("shapesh plan --work 0 --blueprint {rest}")).ended(0, "").out;
    assert_eq!(blueprint("CuCu----@30"), blueprint("--rate 30 CuCu----"));
    let chart = run("shapesh plan --work 0 --dot CuCu----@30 RuRu----").ended(0, "one rate, so RuRu---- is left out");
    assert_eq!(chart.out, plan("--dot --rate 30 CuCu----"));
}

#[test]
fn a_goals_bad_rate_is_its_own_fault_and_only_in_a_plan() {
    let outcome = run("shapesh plan --json --work 0 --SS@1,5 SS--@60").ended(1, "shape 1: `1,5` is no rate");
    assert_eq!(objects(&outcome.out)[1]["shape"], "SS--");
    run("printf 'SS--\\nSS--@0\\n' | shapesh plan --work 0").ended(1, "<stdin>: line 2: `0` is no rate");
    for command in ["craftable", "why", "solve --work 0", "-e 'read_shapes(\"-\")'"] {
        let answer = |list: &str| run(&format!("printf '{list}' | shapesh {command}")).clean();
        assert_eq!(answer("SS--@1,440\\nS--- @ fast"), answer("SS--\\nS---"), "{command}");
    }
}
