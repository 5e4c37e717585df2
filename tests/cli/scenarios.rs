//! A scenario file of the game, as a list of goals.

use crate::harness::{Folder, Outcome, objects};
use serde_json::{Value, json};

const SMALL: &str = include_str!("../cases/scenario.json");
const GOALS: &str = "SuSu----\ttrue\nCuCu----\ttrue\n----RuRu\ttrue\nCuCuCuCu:RuRuRuRu\ttrue\n";

/// Runs `line` beside `s.json`.
fn run_on(scenario: impl ToString, line: &str) -> Outcome {
    Folder::new().write("s.json", scenario.to_string()).run(line)
}

fn small_with(pointer: &str, value: Value) -> Value {
    let mut scenario: Value = serde_json::from_str(SMALL).unwrap();
    *scenario.pointer_mut(pointer).unwrap() = value;
    scenario
}

fn of_one_goal(layers: usize, width: &str, code: &str) -> Value {
    let config =
        json!({"MaxShapeLayers": layers, "ShapesConfigurationId": format!("DefaultShapes{width}Configuration")});
    json!({"FormatVersion": 2, "ResearchConfig": config, "PlayerLevelConfig": {"GoalLines": [{"Shape": code}]}})
}

#[test]
fn each_goal_comes_once_in_order_however_the_file_was_saved() {
    let utf16 = Vec::from_iter(format!("\u{feff}{SMALL}").encode_utf16().flat_map(u16::to_le_bytes));
    let texts = [SMALL.into(), SMALL.split_whitespace().collect(), format!("\u{feff}\n{SMALL}").replace('\n', "\r\n")];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        for line in ["shapesh craftable --file s.json", "shapesh craftable < s.json"] {
            assert_eq!(Folder::new().write("s.json", &bytes).run(line).clean(), GOALS);
        }
    }
}

#[test]
fn the_files_board_counts_as_named() {
    for (layers, width, code) in [(4, "Quad", "CuCu----"), (5, "Quad", "CuCu----"), (4, "Hexagonal", "HuHuHu------")] {
        let board = format!("--layers {layers} --parts {}", code.len() / 2);
        for command in ["craftable --json", "why", "solve --work 0", "plan --work 0"] {
            let answer = |rest: &str| run_on(of_one_goal(layers, width, code), &format!("shapesh {command} {rest}"));
            let expected = answer(&format!("{board} {code}")).clean();
            assert_eq!(answer("--file s.json").clean(), expected, "{command} {board}");
            assert_eq!(answer(&format!("--file s.json {board}")).clean(), expected, "{command} {board}");
        }
    }
}

#[test]
fn another_board_is_refused() {
    for (options, told, named) in [
        ("--scenario insane", "4 layers", "5 layers"),
        ("--layers 3", "4 layers", "3 layers"),
        ("--scenario hex", "4 parts", "6 parts"),
    ] {
        let message = format!("s.json is a scenario of {told} (4 × 4), but the options name {named}");
        assert_eq!(run_on(SMALL, &format!("shapesh solve --file s.json {options}")).ended(2, &message).out, "");
    }
    run_on(SMALL, "shapesh craftable --file s.json --column 2").ended(1, "s.json: a scenario has no columns");
}

#[test]
fn a_board_that_the_file_does_not_tell_is_asked_for() {
    for (pointer, value, cause) in [
        ("/ResearchConfig", json!("#include:Shared/Config"), "ResearchConfig is in another file, `Shared/Config`"),
        ("/ResearchConfig", json!(null), "it has no ResearchConfig.MaxShapeLayers"),
        ("/ResearchConfig/MaxShapeLayers", json!(99), "MaxShapeLayers is `99`, not a number from 1 to 20"),
        ("/ResearchConfig/ShapesConfigurationId", json!("Octagons"), "ShapesConfigurationId is `Octagons`"),
    ] {
        let scenario = small_with(pointer, value);
        run_on(&scenario, "shapesh craftable --file s.json").ended(2, cause).ended(2, "name them with --scenario");
        assert_eq!(run_on(&scenario, "shapesh craftable --file s.json --scenario normal").clean(), GOALS);
    }
}

#[test]
fn a_part_that_cannot_be_read_is_named_and_the_rest_is_answered() {
    let bad = run_on(SMALL.replace("----RuRu", "----RuRx"), "shapesh craftable --json --file s.json")
        .ended(1, "s.json: line 27: Progression.Levels.Levels[3].Lines.Lines[1].Shapes[0].Shape: layer 1");
    let answers = objects(&bad.out);
    assert_eq!((answers.len(), &answers[2]["line"], &answers[3]["craftable"]), (4, &json!(27), &json!(true)));
    for (value, status, remark) in [
        (json!("#include_raw:A/B"), 0, "line 1: Progression is in another file, `A/B`, and so is left out\n"),
        (json!({"Levels": {"Levels": 7}}), 1, "line 1: Progression.Levels.Levels is not an array\n"),
    ] {
        let outcome =
            run_on(small_with("/Progression", value), "shapesh craftable --file s.json").ended(status, remark);
        assert_eq!((&*outcome.out, outcome.err.lines().count()), ("SuSu----\ttrue\n", 1));
    }
}

#[test]
fn a_file_with_no_goal_or_with_broken_json_is_an_error() {
    for (text, remark) in [
        (r#"{"FormatVersion": 3, "UniqueId": "bare"}"#, "line 1: the scenario holds no goal"),
        (r##"{"Progression": "#include:A"}"##, "line 1: the scenario holds no goal"),
        (&SMALL[..200], "the JSON is not valid"),
        (&SMALL.repeat(2), "more JSON follows the scenario"),
    ] {
        assert_eq!(run_on(text, "shapesh plan --file s.json").ended(1, remark).out, "");
    }
}

#[test]
fn a_table_may_have_a_column_named_as_a_section() {
    let row = json!({"Progression": "early", "shape": "SS--"});
    assert_eq!(run_on(row, "shapesh craftable --file s.json").clean(), "SS--\ttrue\tearly\n");
}

#[test]
fn a_script_is_told_of_another_board() {
    let script = |before: &str| format!("shapesh -e '{before}' -e 'read_shapes(\"s.json\")'");
    let goals = "[SuSu----, CuCu----, ----RuRu, CuCuCuCu:RuRuRuRu]\n";
    assert_eq!(run_on(SMALL, &script("set scenario normal")).clean(), goals);
    let noted = run_on(SMALL, &script("")).ended(0, "is a scenario for 4 × 4, and the board is 5 × 4");
    assert_eq!(noted.ended(0, "write `set scenario normal` first").out, goals);
    run_on(of_one_goal(4, "Hexagonal", "HuHuHu------"), &script("")).ended(1, "write `set scenario hex` first");
    let tall = of_one_goal(6, "Quad", &["CuCuCuCu"; 6].join(":"));
    run_on(tall, &script("")).ended(1, "write `set layers 6; set parts 4` first");
    let untold = small_with("/ResearchConfig", json!("#include:A"));
    assert_eq!(run_on(&untold, &script("")).ended(0, "does not tell its board").out, goals);
    assert_eq!(run_on(&untold, &script("set scenario hard")).clean(), goals);
}
