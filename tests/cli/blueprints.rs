use crate::harness::{Folder, objects, run};
use base64::Engine;
use serde_json::{Value, json};
use std::io::Read;

/// Entries as `ID X Y FLOOR ROTATION`, with `;` between them. A building's id lacks the part that all share.
fn entries(text: &str, suffix: &str) -> Vec<Value> {
    let entry = |text: &str| {
        let words = Vec::from_iter(text.split_whitespace());
        let number = |place: usize| words[place].parse::<i32>().unwrap();
        json!({"T": format!("{}{suffix}", words[0]), "X": number(1), "Y": number(2), "L": number(3), "R": number(4)})
    };
    text.split(';').map(entry).collect()
}

fn buildings(text: &str) -> Vec<Value> {
    entries(text, "InternalVariant")
}

fn label(x: i32, y: i32, text: &str) -> Value {
    let data = base64::engine::general_purpose::STANDARD
        .encode([&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat());
    json!({"T": "LabelDefaultInternalVariant", "X": x, "Y": y, "L": 1, "C": data})
}

fn string(kind: &str, entries: &[Value]) -> String {
    let (json, mut packed) = (json!({"V": 1137, "BP": {"$type": kind, "Entries": entries}}).to_string(), Vec::new());
    flate2::read::GzEncoder::new(json.as_bytes(), flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    format!("SHAPEZ2-4-{}$", base64::engine::general_purpose::STANDARD.encode(packed))
}

/// A platform that turns shapes, with two stray belts and a wire, and a train beside it.
fn platform() -> String {
    let belts = String::from_iter((4..17).map(|x| format!("; BeltDefaultForward {x} 8 0 0")));
    let mut held = buildings(&format!(
        "BeltPortReceiver 2 8 0 0; RotatorHalf 3 8 0 0; BeltPortSender 17 8 0 0{belts}; WireDefaultForward 9 12 0 0; \
         BeltDefaultForward 30 5 0 0; BeltDefaultForward 30 7 0 0"
    ));
    held.push(label(5, 6, "<b>& \u{1b}[2J\u{202e}"));
    let mut islands = entries("Foundation_1x1 0 0 0 0; Layout_TrainUnloader_Shapes -1 0 0 0", "");
    islands[0]["B"] = json!({"Entries": held});
    string("Island", &islands)
}

#[test]
fn a_report_names_buildings_ends_bottleneck_and_faults() {
    let text = run(&format!("shapesh blueprint '{}' --feed CuCu---- --speed 150 --without label", platform()))
        .ended(1, "")
        .out;
    let expected = r#"20 buildings on 29 × 8 tiles, on 2 platforms
      1  1x1 Foundation
     15  Conveyor Belt
      1  180° Rotator
      1  Belt Catcher
      1  Belt Launcher
      1  Label
unchecked:
      1  Shape Unloader
      1  Wire
needs 180-rotator, label, trains and wires, though label is locked
on 4 × 4 and 5 × 4, at 150% speed:
  in  at x 2, y 8, floor 0, from Shape Unloader, near "<b>& \u{1b}[2J\u{202e}": CuCu---- (1 belt, 90 a minute)
  step 1: 1 × 180° Rotator (90 a minute), CuCu---- -> ----CuCu
  out at x 17, y 8, floor 0: ----CuCu (1 belt, 90 a minute)
trains and wires are not simulated: what they feed counts as an input
bottleneck at x 3, y 8, floor 0: held back by 1 × 180° Rotator: 90 shapes leave in a minute, and 180 would without that limit
takes CuCu---- (1 belt, 90 a minute)
makes ----CuCu (1 belt, 90 a minute)
at x 30, y 5, floor 0: Conveyor Belt stands off its platform (also at x 30, y 7, floor 0)
2 faults
"#;
    assert_eq!(text, expected);

    let text = run(&format!("shapesh blueprint '{}' --feed CuCu---- --json", platform())).ended(1, "").out;
    assert!(text.contains(r"\u001b[2J\u202e") && !text.contains('\u{202e}'), "{text}");
    let report = &objects(&text)[0];
    assert_eq!(report["unchecked"], json!({"Layout_TrainUnloader_Shapes": 1, "WireDefaultForwardInternalVariant": 1}));
    let found = ["x", "y", "floor", "rate", "rate_without"].map(|name| report["bottleneck"][name].as_f64().unwrap());
    assert_eq!((found, report["faults"].as_array().unwrap().len()), ([3.0, 8.0, 0.0, 60.0, 120.0], 2));
    assert_eq!(
        (&report["needs"], &report["entrances"][0]["label"]),
        (&json!(["180-rotator", "label"]), &json!("<b>& \u{1b}[2J\u{202e}"))
    );

    let wired = string("Building", &buildings("BeltDefaultForward 0 0 0 0; WireDefaultForward 0 1 0 0"));
    assert!(
        run(&format!("shapesh blueprint '{wired}' --feed CuCuCuCu"))
            .clean()
            .ends_with("\nno faults in what was checked\n")
    );
    assert_eq!(
        objects(&run(&format!("shapesh blueprint '{wired}' --feed CuCuCuCu --json")).clean())[0].get("bottleneck"),
        Some(&Value::Null)
    );
}

#[test]
fn a_picture_marks_steps_faults_and_the_bottleneck() {
    let folder = Folder::new();
    folder.write("b", platform());
    assert!(folder.run("shapesh blueprint b --feed CuCu---- --svg b.svg").ended(1, "").out.ends_with("2 faults\n"));
    let drawn = folder.read("b.svg");
    assert_eq!(folder.run("shapesh blueprint b --feed CuCu---- --svg -").ended(1, "").out, drawn);
    let document = roxmltree::Document::parse(&drawn).unwrap();
    let texts =
        Vec::from_iter(document.descendants().filter(|node| node.has_tag_name("text")).filter_map(|node| node.text()));
    for text in [
        "Floor 0",
        "Floor 1",
        "1 × 180° Rotator (60 a minute)",
        "----CuCu",
        "Shape Unloader",
        r"<b>& \u{1b}[2J\u{202e}",
    ] {
        assert!(texts.contains(&text), "{text}: {texts:?}");
    }
    // Each colour has one frame in the legend.
    let frames = |colour| {
        document
            .descendants()
            .filter(|node| node.has_tag_name("rect") && node.attribute("stroke") == Some(colour))
            .count()
    };
    assert_eq!((frames("#ff4d5e"), frames("#ff66f2")), (3, 2));
    let ids = Vec::from_iter(document.descendants().filter_map(|node| node.attribute("id")));
    let links = document.descendants().filter_map(|node| node.attribute(("http://www.w3.org/1999/xlink", "href")));
    assert!(links.into_iter().all(|link| ids.contains(&&link[1..])));
    folder.write("odd", string("Building", &[label(0, 0, "\u{ffff}")]));
    roxmltree::Document::parse(&folder.run("shapesh blueprint odd --svg -").clean()).unwrap();
    folder.run("shapesh blueprint b.svg --svg b.svg").ended(1, "it is also an input");
}

#[test]
fn a_report_stays_short_whatever_the_blueprint() {
    let folder = Folder::new();
    let mut pile = buildings(&vec!["BeltDefaultForward 0 0 0 0"; 3000].join(";"));
    pile.push(label(2, 0, &format!("In: {}", "S".repeat(60_000))));
    pile.extend((1..3000).map(|y| json!({"T": format!("Mod{y}"), "X": 9, "Y": y})));
    let colours = || "urgbcmyw".chars();
    let codes =
        colours().flat_map(|a| colours().flat_map(move |b| colours().map(move |c| format!("In: C{a}C{b}C{c}--"))));
    for (code, y) in codes.zip(4000..) {
        pile.extend([label(-18, y, &code), buildings(&format!("BeltDefaultForward -20 {y} 0 0")).remove(0)]);
    }
    folder.write("b", string("Building", &pile));
    let text = folder.run("shapesh blueprint b").ended(1, "").out;
    assert!(
        text.len() < 12_000 && text.contains("\nand 488 more shapes\n") && text.ends_with("\n3000 faults\n"),
        "{text}"
    );
    assert_eq!(
        objects(&folder.run("shapesh blueprint b --json").ended(1, "").out)[0]["makes"].as_object().unwrap().len(),
        512
    );
}

#[test]
fn an_exported_blueprint_passes_the_check() {
    let folder = Folder::new();
    let made = folder.run("shapesh plan CrCrCrCr --time 0 --rate 20 --blueprint --svg a.svg > a.spz2bp");
    assert!(made.ended(0, "on a 1x1 Foundation").err.contains("not tried in the game"));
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
    assert!(check("dry-pipe.spz2bp").ended(1, "").out.contains("no paint reaches Painter"));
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
    assert!(note(150).contains(": CuCuCuCu, 2 belts, from ") && !note(240).contains("extractors\n"));
}

#[test]
fn the_json_of_a_layout_has_the_ports_that_a_check_finds() {
    let line = "shapesh plan CrCrCrCr@240 CuCu----@30 --together --work 0 --blueprint";
    let layout = &objects(&run(&format!("{line} --json")).clean())[0]["layout"];
    assert_eq!((&layout["platforms"], &layout["chunks"]), (&json!({ "Foundation_1x1": 1 }), &json!(1)));
    let report = &objects(&run(&format!("{line} 2> /dev/null | shapesh blueprint - --json")).clean())[0];
    let places = |ends: Vec<&serde_json::Value>| {
        std::collections::BTreeSet::from_iter(ends.iter().map(|end| ["x", "y", "floor"].map(|axis| end[axis].as_i64())))
    };
    let ports = || layout["ports"].as_array().unwrap().iter();
    for (is_input, ends) in [(true, "entrances"), (false, "exits")] {
        let own = ports().filter(|port| port["in"] == is_input).collect();
        assert_eq!(places(own), places(report[ends].as_array().unwrap().iter().collect()));
    }
    let rates =
        |code| Vec::from_iter(ports().filter(|port| port["code"] == code).map(|port| port["rate"].as_f64().unwrap()));
    assert_eq!((rates("r"), rates("CrCrCrCr")), (vec![1200.0; 2], vec![120.0; 2]));
}

#[test]
fn a_layout_keeps_to_its_time() {
    let late =
        run("shapesh plan CrCrCrCr --time 0 --blueprint --layout-time 0").ended(1, "in the 0 s of `layout-time`");
    assert_eq!(late.out, "");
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
    assert_eq!(plan("CrCrCrCr --rate 24000 --loose").ended(1, "that one platform holds").out, "");
}

#[test]
fn bad_requests_name_their_cause() {
    run("echo 'SHAPEZ2-4-H4sI' | shapesh blueprint -").ended(1, "<stdin>: the blueprint is cut short");
    run("shapesh blueprint SHAPEZ2-4-H4sI").ended(1, "<argument>: the blueprint is cut short");
    run("shapesh blueprint - --paint pink").ended(2, "there is no colour `pink`");
    run("shapesh blueprint - --feed 'SSSS@w<1'").ended(2, "`w<1` is not a condition");
    for flag in ["--sandbox", "--loose", "--layout-time 5"] {
        run(&format!("shapesh plan SS-- {flag}")).ended(2, "--blueprint");
    }
    assert_eq!(run("shapesh plan SS-- --time 0 --blueprint --rate 900000").ended(1, "at most 10000 machines").out, "");
}
