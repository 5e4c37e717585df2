//! At fixed work, a question has one answer: from flags, from `set`, from a link and from Rust, on any threads.

use crate::harness::{HARD_SHAPE, objects, run};
use serde_json::{Map, Value, json};
use shapesh::{Engine, Page, Question, Settings};
use std::time::Duration;

type Pairs<'a> = &'a [(&'a str, &'a str)];

const QUESTIONS: [(&str, &str, Pairs); 12] = [
    ("solve", HARD_SHAPE, &[("work", "3e6")]),
    ("solve", "cc--:cc--", &[("work", "5e6"), ("ops", "+cut")]),
    ("solve", "cS--:-S--:cS--", &[("work", "0")]),
    ("solve", "--WySyWy:RySuWuSu:CuWuWbWu:CbWbSuWb", &[("work", "2e6"), ("scenario", "normal"), ("factory", "game")]),
    ("solve", "CuCuCuCu:CuCuCuCu:CuCuCuCu:CuCuCuCu:Cr------", &[("work", "1e6"), ("accept", "vortex")]),
    ("solve", "CrRu----:P-P-----", &[("work", "1e6"), ("from", "CuCuCuCu,RuRuRuRu"), ("ops", "-swap")]),
    ("solve", "SSPScSSP:cS-SSP-S:SS-ScS-S", &[("work", "1e6"), ("layers", "8"), ("parts", "8")]),
    ("solve", "SPS-cS:Sc-SSP:cS-S-S", &[("work", "0"), ("scenario", "hex"), ("ops", "-swap")]),
    ("plan", "--SmSm--:SrRmRmCm:----CwCw", &[("work", "2e6"), ("scenario", "normal")]),
    ("plan", "CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-", &[("work", "1e6"), ("rate", "30")]),
    ("plan", "CuRuSuWu:crcrP-P-", &[("work", "1e6"), ("minimise", "raw"), ("factory", "puzzle")]),
    ("plan", "----:SSSS", &[("work", "1e6")]),
];

fn by_flags(command: &str, code: &str, pairs: Pairs, threads: usize) -> Value {
    let flags: String = pairs.iter().map(|(name, value)| format!(" --{name} {value}")).collect();
    objects(&run(&format!("shapesh {command} --json --threads {threads}{flags} {code}")).clean()).remove(0)
}

fn by_script(command: &str, code: &str, pairs: Pairs) -> Value {
    let lines: String = pairs.iter().map(|(name, value)| format!("set {name} {value}; ")).collect();
    objects(&run(&format!("shapesh --json -e '{lines}{command}({code})'")).ended(0, "").out).remove(0)
}

fn by_library(command: &str, code: &str, pairs: Pairs) -> Value {
    let question = Question::parse([code], Settings::from_pairs(pairs.iter().copied()).unwrap()).unwrap();
    let engine = Engine::default();
    json!(if command == "plan" { engine.plan(question).unwrap() } else { engine.solve(question) }.run())
}

/// The page shows a verdict by its parts, and a recipe or a plan with all of its JSON.
fn assert_page_agrees(command: &str, code: &str, pairs: Pairs, wanted: &Value) {
    let mut page = Page::new(|| Duration::ZERO);
    let mut ask = |request: Value| objects(&page.answer(request.to_string().as_bytes(), &|_| ()))[0]["ok"].take();
    let settings = Map::from_iter(pairs.iter().map(|&(name, value)| (name.into(), value.into())));
    let question = json!({"code": code, "settings": settings, "plans": command == "plan"});
    let refusal = ask(json!({"do": "start", "question": question}));
    if !refusal.is_null() {
        // The page names machines as the game does.
        let names =
            [("Swapper", "swap"), ("Pin Pusher", "pin_push"), ("Crystal Generator", "crystal_generator"), ("the ", "")];
        let reason =
            |of: &Value| names.iter().fold(of["reason"].to_string(), |text, (from, to)| text.replace(from, to));
        return assert_eq!((&refusal["craftable"], reason(&refusal)), (&wanted["craftable"], reason(wanted)));
    }
    while ask(json!({"do": "advance", "unlimited": false}))["going"] == true {}
    assert_eq!(ask(json!({"do": "best"}))["answer"], *wanted, "the page");
}

#[test]
fn every_way_in_gives_the_same_answer() {
    for (command, code, pairs) in QUESTIONS {
        let wanted = by_flags(command, code, pairs, 1);
        assert!(wanted["work"].is_u64(), "{wanted}");
        assert_eq!(by_flags(command, code, pairs, 3), wanted, "three threads");
        assert_eq!(by_script(command, code, pairs), wanted, "a script");
        assert_eq!(by_library(command, code, pairs), wanted, "the library");
        assert_page_agrees(command, code, pairs, &wanted);
    }
}

#[test]
fn every_way_in_gives_the_same_blueprint_of_a_plan() {
    // Its cheapest line is also its leanest, so `--blueprint` lays out the same one.
    let (code, pairs) = ("CrCrCrCr:RuRuRuRu", [("work", "0"), ("rate", "60"), ("sandbox", "true")]);
    let wanted = run(&format!("shapesh plan --blueprint --work 0 --rate 60 --sandbox {code}")).ended(0, "makes").out;
    let wanted = json!(wanted.trim());
    assert_eq!(by_script("blueprint", &format!("plan({code})"), &pairs)["value"], wanted);

    let (engine, question) =
        (Engine::default(), Question::parse([code], Settings::from_pairs(pairs).unwrap()).unwrap());
    assert_eq!(json!(engine.export(engine.plan(question).unwrap().run()).run())["blueprint"], wanted);

    let mut page = Page::new(|| Duration::ZERO);
    let mut ask = |request: Value| objects(&page.answer(request.to_string().as_bytes(), &|_| ()))[0]["ok"].take();
    let question = json!({"code": code, "settings": {"work": "0", "rate": "60", "sandbox": "true"}, "plans": true});
    ask(json!({"do": "start", "question": question}));
    let found = ask(json!({"do": "best"}))["found"].take();
    ask(json!({"do": "layout", "question": question, "found": found}));
    while ask(json!({"do": "advance", "unlimited": false}))["going"] == true {}
    assert_eq!(ask(json!({"do": "blueprint"}))["string"], wanted);
}

#[test]
fn pasting_back_what_set_prints_changes_no_answer() {
    let asks = "plan(CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-); solve(CrCrRuRu)";
    for flags in ["", "--factory puzzle", "--scenario normal --ops -cut --accept vortex --from CuCuCuCu,RuRuRuRu"] {
        let listed = format!("shapesh --work 1e5 {flags} -e set");
        let pasted = run(&format!("({listed}; echo '{asks}') | shapesh --scenario hex --factory game --time 9"));
        assert_eq!(pasted.ended(0, "").out, run(&format!("shapesh --work 1e5 {flags} -e '{asks}'")).out, "{flags}");
    }
}
