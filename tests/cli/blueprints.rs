use crate::harness::{Folder, objects, run};
use serde_json::json;

#[test]
fn an_exported_blueprint_passes_the_check() {
    let folder = Folder::new();
    let made = folder.run("shapesh plan CrCrCrCr --time 0 --rate 20 --blueprint --svg a.svg > a.spz2bp");
    assert!(made.ended(0, "which fit a 1x1 platform").err.contains("not tried in the game"));
    let string = folder.read("a.spz2bp");
    assert!(string.starts_with("SHAPEZ2-4-") && string.ends_with("$\n") && string.lines().count() == 1);
    assert!(
        roxmltree::Document::parse(&folder.read("a.svg"))
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("In: red"))
    );
    let planned = objects(&folder.run("shapesh plan CrCrCrCr --time 0 --rate 20 --blueprint --json").clean());
    assert_eq!((&planned[0]["blueprint"], &planned[0]["made"]), (&json!(string.trim()), &json!("CrCrCrCr")));

    let text = folder.run("shapesh blueprint - < a.spz2bp").clean();
    assert!(text.ends_with("makes CrCrCrCr (1 belt, 30 a minute)\nno faults\n"), "{text}");
    let report = &objects(&folder.run("shapesh blueprint a.spz2bp --feed --Ru--Ru --paint Blue --json").clean())[0];
    assert_eq!((&report["outputs"], &report["faults"]), (&json!(["--Rb--Rb"]), &json!([])));
    assert_eq!(report["buildings"]["LabelDefaultInternalVariant"], 3);

    let refused = folder.run("shapesh blueprint a.spz2bp --feed SSSS --json").ended(1, "");
    let fault = &objects(&refused.out)[0]["faults"][0];
    assert!(fault["message"].as_str().unwrap().contains("short notation has no colours"));
    assert!(["x", "y", "floor"].iter().all(|name| fault[name].is_i64()));
}

#[test]
fn a_report_names_its_boards_and_gives_each_result() {
    let folder = Folder::new();
    // A push of four layers keeps its top layer only where there are five.
    let (from, goal) = ("CuCuCuCu:RuRuRuRu:SuSuSuSu:WuWuWuWu", "P-P-P-P-:CuCuCuCu:RuRuRuRu:SuSuSuSu");
    let export = |goal: &str, board, name| {
        let line = format!("shapesh plan {goal} {board} --time 0 --rate 20 --blueprint > {name}");
        folder.run(&line).ended(0, "makes");
    };
    export(goal, format!("--scenario normal --from {from}"), "four");
    let tall = format!("{goal}:WuWuWuWu");
    let text = folder.run("shapesh blueprint four").ended(1, "").out;
    let (on_four, on_five) = text.split_once("on 4 × 4:").unwrap().1.split_once("on 5 × 4:").unwrap();
    assert!(on_four.contains(&format!("makes {goal} (")) && on_five.contains(&format!("but {tall} leaves")), "{text}");
    assert!(text.ends_with("\n1 fault on 5 × 4\n") && !text.contains("no faults"), "{text}");
    let both = &objects(&folder.run("shapesh blueprint four --json").ended(1, "").out)[0];
    assert_eq!((&both["boards"], &both["outputs"]), (&json!([[4, 4], [5, 4]]), &json!([goal, tall])));
    assert_eq!(both["makes"], json!({ goal: null, &tall: null }));
    assert_eq!(both["by_board"][0], objects(&folder.run("shapesh blueprint four --json --layers 4").clean())[0]);

    export(&tall, format!("--from {from}"), "five");
    export("HuHuHu------", "--scenario hex".into(), "hex");
    export("CuCu----", String::new(), "any");
    for (name, boards) in [("five", "5 × 4"), ("hex", "4 × 6"), ("any", "4 × 4 and 5 × 4")] {
        let text = folder.run(&format!("shapesh blueprint {name}")).clean();
        assert!(text.contains(&format!("\non {boards}:\n")) && text.ends_with("\nno faults\n"), "{text}");
    }
    assert!(folder.run("shapesh blueprint five --scenario normal").ended(1, "").out.contains("the label says"));
    assert!(folder.run("shapesh blueprint hex --parts 4").ended(1, "").out.contains("cannot be fed in"));
}

#[test]
fn a_report_claims_only_what_was_run() {
    let check = |arguments: &str| run(&format!("shapesh blueprint $CASES/{arguments}"));
    let halves = &objects(&check("merged-halves.spz2bp --feed '----CuCu@y<0' --feed CuCu---- --json").clean())[0];
    assert_eq!((&halves["exits"][0]["rate"], &halves["makes"]), (&json!(20.0), &json!({ "CuCu----": 20.0 })));
    assert_eq!(halves["complete"], true);

    let unfed = check("stall.spz2bp").clean();
    assert!(unfed.contains("not checked in full") && !unfed.contains("no faults"), "{unfed}");
    let unfed = &objects(&check("stall.spz2bp --json").clean())[0];
    assert_eq!(unfed["not_checked"], json!(["nothing goes into 1 belt: see --feed"]));
    assert_eq!(unfed["complete"], false);
    assert!(check("stall.spz2bp --feed CuCuCuCu").ended(1, "").out.contains("stalls for good"));
    assert!(check("dry-pipe.spz2bp").ended(1, "").out.contains("no paint reaches PainterDefaultMirrored"));
}

#[test]
fn paint_comes_with_its_litres_and_ports() {
    let line = "shapesh plan CrCrCrCr --time 0 --rate 120.5 --blueprint";
    let paint = "red paint (2 pipes, 1500 litres a minute, for 2 fluid ports)";
    let both = run(&format!("{line} | shapesh blueprint -")).ended(0, paint);
    assert!(both.out.contains(paint) && both.err.contains("makes CrCrCrCr (2 belts, 150 a minute)"), "{both:?}");
    let layout = &objects(&run(&format!("{line} --json")).clean())[0]["layout"];
    assert_eq!((&layout["takes"]["r"], &layout["fluid_ports"]), (&json!(1500.0), &json!({ "r": 2 })));
}

#[test]
fn a_blueprint_takes_the_plans_supplies_or_says_why_not() {
    let line = "shapesh plan RuRuRuRu:RuCuRuCu:Cu--Cu-- --rate 30 --work 0 --blueprint --json";
    let plan = &objects(&run(line).clean())[0];
    for (code, taken) in plan["layout"]["takes"].as_object().unwrap() {
        let (taken, extractors) = (taken.as_f64().unwrap(), plan["extractors"][code].as_f64().unwrap());
        assert!((30.0 * plan["supplies"][code].as_f64().unwrap()..=30.0 * extractors).contains(&taken), "{plan}");
    }
    let note =
        |rate| run(&format!("shapesh plan CrCrCrCr --work 0 --blueprint --rate {rate}")).ended(0, "needs painter").err;
    assert!(note(20).contains("run ahead of the plan, whose 20 a minute take 20 of CuCuCuCu\n"));
    assert!(!note(30).contains("the plan"));
    assert!(note(150).contains("the extractors for each belt of CuCuCuCu, from north to south: 4, 1\n"));
}

#[test]
fn a_short_code_is_made_of_the_given_start_shape() {
    for line in [
        "shapesh plan SS-- --from RuRuRuRu --time 0 --rate 20 --blueprint 2> /dev/null",
        "shapesh -e 'set from RuRuRuRu; set time 0; p = plan(SS--, 20); set from default; print(blueprint(p))'",
    ] {
        let text = run(&format!("{line} | shapesh blueprint -")).clean();
        assert!(text.contains("takes RuRuRuRu") && text.contains("makes RuRu----"), "{text}");
    }
}

#[test]
fn a_shape_without_a_blueprint_is_a_failure() {
    let plan = |arguments: &str| run(&format!("shapesh plan --blueprint --time 0 --rate 20 {arguments}"));
    assert_eq!(plan("S---:cccc").ended(1, "S---:cccc: it cannot be made").out, "");
    assert_eq!(plan("S---:cccc --pictures").ended(1, "it cannot be made").out, "");
    assert_eq!(plan("----").ended(1, "no belt carries the empty shape").out, "");
    assert_eq!(plan("").ended(1, "no shape was given").out, "");
    let listed = plan("S---:cccc SS--").ended(1, "it cannot be made").out;
    assert!(listed.starts_with("SHAPEZ2-") && listed.lines().count() == 1, "{listed}");
    let refused = &objects(&plan("S---:cccc --json").ended(1, "it cannot be made").out)[0];
    assert_eq!((&refused["craftable"], refused.get("blueprint")), (&json!(false), Some(&json!(null))));
    assert!(refused["reason"].is_string() && refused["error"].is_string());
    assert_eq!(plan("CrCrCrCr --rate 5760").ended(1, "which no platform holds; a rate of ").out, "");
}

#[test]
fn bad_requests_name_their_cause() {
    run("echo 'SHAPEZ2-4-H4sI' | shapesh blueprint -").ended(1, "<stdin>: the blueprint is cut short");
    run("shapesh blueprint - --paint pink").ended(2, "there is no colour `pink`");
    run("shapesh blueprint - --feed 'SSSS@w<1'").ended(2, "`w<1` is not a condition");
    run("shapesh plan SS-- --sandbox").ended(2, "--blueprint");
    assert_eq!(run("shapesh plan SS-- --time 0 --blueprint --rate 900000").ended(1, "at most 1000 machines").out, "");
}
