//! `shapesh plan`, and plans in scripts.

use crate::harness::{Folder, objects, repository, run};
use serde_json::{Value, json};

#[test]
fn json_is_for_one_target_at_any_rate() {
    let plans = objects(&run("shapesh plan --json --time 0 --minimise machines --rate 7 CrCrRuRu ----:SSSS").clean());
    assert_eq!(plans[0]["supplies"], json!({"CuCuCuCu": 0.5, "RuRuRuRu": 0.5}));
    assert_eq!((&plans[0]["runs"], &plans[0]["paint"]), (&json!([0.5, 0.5, 0.5]), &json!({"red": 5})));
    assert_eq!((&plans[0]["machines"], &plans[0]["raw"], &plans[0]["trash"]), (&json!(9), &json!(1), &json!({})));
    assert!(plans[1]["craftable"] == false && plans[1]["reason"].as_str().unwrap().contains("does not stand"));
    assert_eq!(objects(&run("shapesh --json --time 0 -e 'plan(CrCrRuRu, 7, \"machines\")'").clean()), plans[..1]);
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
        run(&format!("shapesh plan SS-- --rate {rate}")).ended(2, "120, 120/min, 2/s, 4 belts");
    }
    run("shapesh -e 'plan(SS--, 0)'").ended(1, "120, 120/min, 2/s, 4 belts");
    run("shapesh -e 'machines(plan(----:SSSS))'").ended(1, "does not stand");
}

#[test]
fn charts_have_rates_and_hold_all_the_plans() {
    let folder = Folder::new();
    let dot = folder
        .run("shapesh plan --time 0 --minimise machines --rate 50 CrCrRuRu CuCuCuCu:RuRuRuRu --dot --svg line.svg")
        .clean();
    assert_eq!(dot.matches("digraph").count(), 1);
    let svg = folder.read("line.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<_> = document.descendants().filter_map(|node| node.text()).collect();
    assert!(texts.contains(&"25/min") && texts.contains(&"25/min out") && texts.contains(&"50/min out"), "{svg}");
    assert!(dot.contains("\" 25/min\"") && dot.contains("\" bottom 50/min\""), "{dot}");
    assert!(run("shapesh plan --time 0 --ops -cut,-swap SS-- --mermaid").clean().contains("-->|120/min|"));
}

fn plan(arguments: &str) -> Value {
    objects(&run(&format!("shapesh plan --json --work 0 {arguments}")).clean()).remove(0)
}

#[test]
fn the_table_the_chart_and_the_json_count_alike() {
    const GOAL: &str = "RuRuRuRu:CwCwCwCw --rate 100";
    let object = plan(GOAL);
    assert_eq!(object["build"], json!({"extractors": 8, "machines": 8, "mixers": 3, "total": 19}));
    assert_eq!((&object["counts"], &object["needs"]), (&json!([4, 4]), &json!(["painter", "mixer", "bent-stacker"])));
    assert_eq!((&object["lower_bound"], &object["minimal"], &object["speed"]), (&json!(19), &json!(true), &json!(100)));
    assert_eq!(object["mixers"]["white"], json!({"count": 2, "from": ["yellow", "blue"]}));
    let text = |options: &str| run(&format!("shapesh plan --work 0 {GOAL} {options}")).clean();
    let totals = "8 extractors, 8 machines, 3 mixers; the stackers are bent";
    assert!(
        text("").contains(&format!("{totals}\nto unlock: painter, mixer, bent-stacker\n19 buildings, proven minimal"))
    );
    assert!(text("--svg -").contains(totals) && text("--svg -").contains("× 4 (bent)"));
    assert!(text("--dot").contains("4 machines (bent)") && text("--dot").contains("RuRuRuRu, 4 extractors"));
    assert_eq!(plan(&format!("{GOAL} --without bent-stacker"))["counts"], json!([5, 4]));
}

#[test]
fn a_belt_follows_the_speed() {
    for (options, rate, total) in
        [("", 180, 8), ("--rate 120", 120, 6), ("--rate '2 belts'", 360, 16), ("--rate 3/s", 180, 8)]
    {
        let object = plan(&format!("CrCrCrCr --speed 150 {options}"));
        assert_eq!((&object["rate"], &object["build"]["total"]), (&json!(rate), &json!(total)), "{options}");
    }
}

#[test]
fn what_is_locked_is_not_used_and_is_named_if_it_is_needed() {
    assert_eq!(plan("P-P-P-P-:CrRuCuRu --without shop")["needs"], json!(["painter", "pin-pusher"]));
    assert_eq!(plan("CuCuRuRu --ops stack,cut")["needs"], json!(["cutter", "bent-stacker", "trash"]));
    for (arguments, named) in [
        ("CrCr---- --without shop,painter", "needs painter, which is locked"),
        ("crcrcr-- --without shop", "needs swapper, which is locked"),
        ("CyCy---- --without mixer", "needs mixer, which is locked"),
        ("P-P-P-P-:crcrcrcr --without crystal-generator,pin-pusher", "needs pin-pusher and crystal-generator"),
    ] {
        for command in ["plan", "solve", "craftable"] {
            let object = objects(&run(&format!("shapesh {command} --json --work 0 {arguments}")).clean()).remove(0);
            assert!(object["craftable"] == false && object["reason"].as_str().unwrap().contains(named), "{object}");
        }
        assert!(run(&format!("shapesh craftable {arguments}")).clean().ends_with("\tfalse\n"));
    }
}

#[test]
fn a_bad_name_or_supply_lists_what_is_allowed() {
    for (options, status, wanted) in [
        ("--without swaper", 2, "did you mean `swapper`? choose from painter, mixer"),
        ("--speed fast", 2, "such as 100, 125 or 150"),
        ("--supply CuCuCuCu", 2, "CODE@RATE"),
        ("--supply CuCuCuCu@lots", 2, "2/s, 4 belts"),
        ("--supply CuRuSuWu@60", 2, "choose from CuCuCuCu, RuRuRuRu"),
        ("--supply CuCuCuCu@20", 1, "allows at most 40 a minute"),
        ("--rate '8000 belts' --speed 150", 2, "1440000 a minute"),
        ("--together CuCu----@30 --rate max --supply CuCuCuCu@60", 2, "none can have its own"),
        ("--rate max", 1, "--supply CODE@RATE"),
        ("--rate max --supply RuRuRuRu@20", 1, "has no end"),
        ("--lean", 2, "--minimise buildings"),
    ] {
        run(&format!("shapesh plan --work 0 CuCu---- {options}")).ended(status, wanted);
    }
}

#[test]
fn the_highest_rate_is_that_of_the_scarcest_supply() {
    let object = plan("CuCuRuRu --rate max --supply CuCuCuCu@1,440 --supply 'RuRuRuRu@2 belts'");
    assert_eq!((&object["rate"], &object["upper_rate"], &object["raw"]), (&json!(480), &json!(480), &json!(1)));
}

#[test]
fn a_scarce_start_shape_gives_way_to_the_others() {
    for (arguments, rate) in [
        ("CrCrCrCr --from CuCuCuCu,CrCrCrCr --supply CrCrCrCr@10 --rate 30", 30),
        ("CrCrCrCr --from CuCuCuCu,CrCrCrCr --supply CrCrCrCr@10,CuCuCuCu@20 --rate max", 30),
        ("CuCu---- --from CuCuRuRu,CuCuCuCu --supply CuCuCuCu@0", 120),
        ("SS-- --from CuCuCuCu,RuRuRuRu --supply CuCuCuCu@0", 120),
        ("-SS- --from SScc,SSSS --supply SSSS@0", 120),
        ("crcrcrcr --from CuCuCuCu,RuRuRuRu --supply CuCuCuCu@10,RuRuRuRu@100 --rate 100", 100),
        ("CuCuCuCu --from CuCuCuCu,CrCrCrCr --supply CuCuCuCu@10 --rate max --without painter", 10),
    ] {
        assert_eq!(plan(&format!("{arguments} --work 2e6"))["rate"], rate, "{arguments}");
    }
}

#[test]
fn goals_together_have_amounts_a_minute() {
    let object = plan("--together CuRu----@60 ----SuWu --rate 30 --from CuRuSuWu");
    assert_eq!((&object["shapes"], &object["rates"]), (&json!(["CuRu----", "----SuWu"]), &json!([60, 30])));
    assert_eq!((&object["runs"], &object["supplies"]), (&json!([30, 30]), &json!({"CuRuSuWu": 60})));
    assert!(object.get("shape").is_none() && object.get("rate").is_none());
    for list in ["[(CuRu----, 60), ----SuWu]", "[\"CuRu----@1/s\", ----SuWu]"] {
        let script = format!("shapesh --json --work 0 -e 'set rate 30; set from CuRuSuWu; plan {list}'");
        assert_eq!(objects(&run(&script).clean())[0], object);
    }
    assert_eq!(plan("--together CuCu----")["rates"], json!([120]));
    let scenario = repository().join("tests/cases/scenario.json");
    assert_eq!(plan(&format!("--together --file '{}'", scenario.display()))["rates"], json!([120, 120, 120, 120]));
    assert!(plan("--together SS-- ----:SSSS")["reason"].as_str().unwrap().starts_with("for ----:SSSS"));
    run("shapesh plan --together SS-- SS--@fast").ended(1, "shape 2: `fast` is no rate");
    assert_eq!(run("shapesh --work 0 -e 'set together false; len(plan([SS--, -SS-]))'").clean(), "2\n");
}

#[test]
fn a_short_budget_grows_with_the_goals_of_a_line() {
    const GOALS: &str = "CrCrRuRu:CuCuSgSg:WuWuWuWu --SmSm--:SrRmRmCm:----CwCw crcrcrcr:CwCwCwCw:cbcbcb--:--cc----";
    let line = objects(&run(&format!("shapesh plan --json --together --work 3e6 {GOALS}")).clean()).remove(0);
    assert!((9_000_000..12_000_000).contains(&line["work"].as_u64().unwrap()), "{}", line["work"]);
}

#[test]
fn plan_is_a_command_that_gives_way_to_a_binding() {
    let script = |code: &str| run(&format!("shapesh --work 0 -e '{code}'")).clean();
    for goal in ["CuCu----", "--SS", "{SS--}", "[cc--]", "\"SS--@7\""] {
        assert_eq!(script(&format!("plan {goal}")), script(&format!("plan({goal})")));
    }
    assert_eq!(script("g = SS--; plan [g]"), script("plan([SS--])"));
    let bound = "plan = [4, 5]; i = 1; plan [0]; plan [len([i]) - 1]; plan[1] = 6; plan + [7]; plan |> len; plan in [[4, 6]]; plan";
    assert_eq!(script(bound), "4\n4\n[4, 6, 7]\n2\ntrue\n[4, 6]\n");
    assert_eq!(script("plan = 3; plan - 1; plan -> 3; plan *= 2; plan"), "2\n6\n");
}

#[test]
fn a_saved_plan_is_checked_read_and_improved() {
    let folder = Folder::new();
    let rules = "set speed 125; set without cutter; set accept rotated; set supply CuCuCuCu@1belt";
    folder
        .run(&format!(
            "shapesh --work 0 -e '{rules}; write(\"p.shp\", plan([(CyRuRuCy, \"80/3\"), Cu--Cu--:CrCr----], 50))'"
        ))
        .clean();
    assert!(folder.run("shapesh check p.shp --svg p.svg").clean().contains("set without cutter"));
    assert!(folder.read("p.svg").contains("buildings for"));
    let script = "p = read_plan(\"p.shp\"); q = improve(p); assert buildings(q) <= buildings(p); fields(q)[\"speed\"]";
    assert_eq!(folder.run(&format!("shapesh --work 2e6 -e 'set speed 150; set rate max; {script}'")).clean(), "125\n");

    let saved = folder.read("p.shp");
    for (right, wrong, fault) in [
        ("set speed 125", "set speed 50", "CuCuCuCu takes"),
        ("without cutter", "without mixer", "needs mixer, which is locked"),
        ("without cutter", "without painter", "needs painter, which is locked"),
        ("@1 belt", "@1", "and the supply is 1"),
        ("\"80/3\"", "\"81/3\"", "too little"),
        ("buildings(line) -> ", "buildings(line) -> 1", "the result is"),
        (", red)", ", blue)", "the step is"),
    ] {
        assert!(saved.contains(right), "{saved}");
        folder.write("wrong.shp", saved.replacen(right, wrong, 1));
        folder.run("shapesh check wrong.shp").ended(1, fault);
    }
    let open = "plan_of([[PPPP:SSSS:SSSS:SSSS, 30]], [[4, 120, SSSS], [2, 60, \"stack(SSSS, SSSS)\"], \
                [1, 30, \"stack(SSSS:SSSS, SSSS:SSSS)\"], [1, 30, \"pin_push(SSSS:SSSS:SSSS:SSSS)\"]])";
    folder.run(&format!("shapesh --layers 4 -e '{open}'")).clean();
    folder.run(&format!("shapesh -e '{open}'")).ended(1, "too little");
}

#[test]
fn a_bound_on_raw_shapes_rounds_down() {
    assert_eq!(run("shapesh --time 0 -e 'lower_bound(plan(Cu------, 120, \"raw\"))'").clean(), "0\n");
}

#[test]
fn with_no_scenario_a_line_holds_on_both_heights_or_the_error_asks() {
    const PINS: &str = "CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-";
    assert_eq!(plan(PINS)["boards"], json!([[4, 4], [5, 4]]));
    assert!(plan(PINS)["note"].as_str().unwrap().contains("31 buildings on 4 × 4 alone (--scenario normal)"));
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
        ("--parts 6 S----- --minimise machines", "lower bound 3.66)"),
    ] {
        let table = run(&format!("shapesh plan --time 0 {arguments}")).clean();
        assert!(table.contains(wanted), "{table}");
    }
}

#[test]
fn a_goal_may_have_its_own_rate() {
    for options in ["", "--dot"] {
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
    assert!(["30/min", "60/min"].iter().all(|rate| plan("--dot CuCuCuCu@30 RuRuRuRu@60").contains(rate)));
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
