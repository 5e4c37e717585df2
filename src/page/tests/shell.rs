//! Sessions that pass from one worker to the next.

use super::{Page, ask, exchange, page};
use crate::Shape;
use crate::testing::{every_board, random_code};
use serde_json::{Value as Json, json};
use std::cell::Cell;
use std::time::Duration;

struct Ran {
    reply: Json,
    shown: Vec<Json>,
    checkpoints: Vec<Json>,
}

fn run_as(page: &mut Page, text: &str, example: bool) -> Ran {
    let (mut reply, sent) = exchange(page, json!({"do": "run", "text": text, "example": example}));
    let shown = sent.iter().filter_map(|message| Some(message.get("shown")?["value"].clone())).collect();
    let checkpoints = sent.iter().filter_map(|message| message.get("checkpoint").cloned()).collect();
    Ran { reply: reply["ok"].take(), shown, checkpoints }
}

fn run(page: &mut Page, text: &str) -> Ran {
    let ran = run_as(page, text, false);
    assert!(ran.reply["error"].is_null(), "{}", ran.reply["error"].as_str().unwrap_or_default());
    ran
}

fn printed(page: &mut Page, expression: &str) -> String {
    run(page, &format!("print({expression})")).shown[0]["text"].as_str().unwrap().into()
}

fn restore(page: &mut Page, values: &Json) -> Json {
    ask(page, json!({"do": "restore", "values": values, "files": []}))
}

/// A new worker, with the session that a reply or a checkpoint holds.
fn restored(sent: &Json) -> Page {
    let mut page = page();
    assert_eq!(restore(&mut page, &sent["values"])["error"], Json::Null);
    page
}

/// A page whose time passes only as it is read.
fn ticking_page() -> Page {
    thread_local!(static READINGS: Cell<u64> = const { Cell::new(0) });
    Page::new(|| Duration::from_micros(100 * READINGS.replace(READINGS.get() + 1)))
}

const EVERY_KIND: &str = r#"
    set time 0
    half = destroy_half(SSSS); left, right = cut(CrRgSbWy); tower = settle(stack(half, half))
    numbers = [9223372036854775807, -3..4, "é\n\"", red, unknown, cut(SSSS), [[]]]
    if true { for i in 0..1 { fn fn_twice(x) { x * 2 } } }
    alias = fn_twice; turn = rotate; overview = help()
    mine = recipe_of(tower); best = solve(P-P-:--P-:-ScS); none = solve(S---:cccc)
    line = plan(CrCrRuRu:CyP-CyP-, 7, "raw"); no_line = plan(----:SSSS)
    can = craftable(CrCr----:cbcb----); cannot = why(cS--:-S--:cS--); story = why(-S--:SS--:cS--)
    film = trace(destroy_half(cSSc)); view = side([SS--, CrCrP-cb])
    set scenario hex; set factory game; set ops -swap; set accept rotated; set from SSSSS-; set goal SSS---
    rotate(SSS---)
"#;

/// Shows each value of `EVERY_KIND`, and all that can be asked of it.
fn questioned(page: &mut Page) -> Vec<Json> {
    let script = r#"
        _; set
        set scenario insane; set from default; set ops default
        left; right; numbers; overview; alias(4); alias == fn_twice; turn(half); trace tower
        print(recipe_of(tower)); print(recipe_of(left)); print(mine); best; lower_bound(best); none
        line; no_line; can; cannot; story; film; view; svg(line, "line.svg"); svg(cannot, "why.svg")
    "#;
    let mut shown = run(page, script).shown;
    // A restored result takes no work.
    shown.iter_mut().filter_map(|value| value.get_mut("answer")).for_each(|answer| drop(answer["work"].take()));
    shown
}

#[test]
fn every_kind_of_value_is_restored_as_it_was() {
    let first = &mut page();
    let second = &mut restored(&run(first, EVERY_KIND).reply);
    assert_eq!(questioned(second), questioned(first));
}

#[test]
fn the_walkthrough_of_a_recipe_is_restored() {
    let first = &mut page();
    let second = &mut restored(&run(first, "told = why(solve(cc--))").reply);
    assert_eq!(run(second, "told").shown, run(first, "told").shown);
    assert!(printed(second, "str(told)").starts_with("true: this recipe makes cc-- in 5 steps."));
}

#[test]
fn a_session_that_is_already_in_storage_still_opens() {
    let page = &mut restored(&json!({"values": include_str!("session.json")}));
    assert_eq!(questioned(page)[0]["shapes"][0][0], "-SSS--");
    assert!(
        questioned(&mut restored(&json!({"values": include_str!("session.json")})))[1]["text"]
            .as_str()
            .unwrap()
            .contains("set ops -swap")
    );
    assert_eq!(printed(page, "len(mine), len(recipe_of(tower)), alias(4), can, cannot == false"), "2 2 8 true true");
}

#[test]
fn unbound_steps_and_what_a_failed_input_had_bound_are_restored() {
    let first = &mut page();
    run(first, "destroy_half(SSSS) -> SS--; rotate(SS--) -> -SS-");
    let second = &mut restored(&run_as(first, "x = stack(-SS-, SS--); 1 / 0", false).reply);
    run(second, "keep");
    assert_eq!(printed(second, "len(recipe_of(x))"), "3");
}

#[test]
fn a_shape_of_any_board_is_restored() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (board, dressed) in every_board().flat_map(|board| [(board, false), (board, true)]) {
        for code in [
            random_code(&mut rng, board.layers(), board.parts(), dressed),
            "-".repeat(board.parts() << u8::from(dressed)),
        ] {
            let shape = Shape::parse(&code, board).unwrap();
            assert_eq!(serde_json::from_value::<Shape>(json!(shape)).unwrap(), shape);
        }
    }
}

#[test]
fn what_is_shared_is_stored_once_and_a_long_history_whole() {
    let script = "a = [SSSS]; for i in 0..20 { a = [a, a] }; s = SSSS; for i in 0..20000 { s = stack(s, s) }";
    let script = format!("fn build() {{ {script}; [a, destroy_half(s)] }}; n = 0; for i in 0..1 {{ both = build() }}");
    let reply = run(&mut page(), &script).reply;
    assert!(reply["values"].as_str().unwrap().len() < 3_000_000);
    assert_eq!(printed(&mut restored(&reply), "len(both[0]), len(recipe_of(both[1]))"), "2 5");
}

#[test]
fn a_recipe_or_a_plan_that_fails_its_check_is_refused() {
    for (input, wrong, right, fault) in [
        ("x = solve(SS--)", "DestroyHalf", "Rotate", "does not give the result"),
        ("x = plan(CrCrCrCr)", r#""amount":1.0"#, r#""amount":0.5"#, "draws more"),
    ] {
        let page = &mut page();
        let values = run(page, input).reply["values"].as_str().unwrap().replace(wrong, right);
        run(page, "x = 1");
        assert!(restore(page, &json!(values))["error"].as_str().unwrap().contains(fault));
        assert_eq!(printed(page, "x"), "1");
    }
}

#[test]
fn a_checkpoint_has_the_finished_rows_and_nothing_that_was_only_passing() {
    let page = &mut page();
    run(page, r#"s = 5; rows = []; write("r.shp", solve(SS--))"#);
    run(
        page,
        r#"write("loop.shp", "set layers 4; for s in 0..3 { rows = rows + [len(read_recipe(\"r.shp\")) + s] }; s")"#,
    );
    let mut states: Vec<_> = (run(page, r#"use "loop.shp""#).checkpoints.iter())
        .map(|checkpoint| printed(&mut restored(checkpoint), "s, rows, len(layers(PPPP:PPPP:PPPP:SSSS |> pin_push))"))
        .collect();
    states.dedup();
    assert_eq!(states, ["5 [] 5", "5 [1] 5", "5 [1, 2] 5", "5 [1, 2, 3] 5"]);
}

#[test]
fn a_checkpoint_binds_a_search_to_its_name_or_else_to_the_last_value() {
    const HARD: &str = "P-PP:SSSS:P--P:PcS-:ScSS";
    for (input, name, kind) in [
        (format!("r = solve({HARD})"), "r", "<recipe of"),
        (format!("r = {HARD} |> solve"), "r", "<recipe of"),
        ("r = improve(first)".into(), "r", "<recipe of"),
        ("r = plan(CrCrRbRb:P-CwP-Cw:SycrSycr)".into(), "r", "<plan of"),
        (format!("r = len(solve({HARD}))"), "_", "<recipe of"),
        (format!("fn f(x) {{ r = solve(x); 1 }}; r = f({HARD})"), "_", "<recipe of"),
    ] {
        let page = &mut ticking_page();
        run(page, &format!("set time 0; first = solve({HARD}); r = 0; set scenario insane; set work 2e6"));
        let checkpoints = run(page, &input).checkpoints;
        let last = checkpoints.iter().rfind(|checkpoint| !checkpoint["best"].is_null()).expect(&input);
        assert_eq!(last["best"], name, "{input}");
        assert!(printed(&mut restored(last), &format!("[{name}]")).contains(kind), "{input}");
        assert_eq!(printed(&mut restored(last), "r == 0") == "true", name == "_", "{input}");
    }
}

#[test]
fn checkpoints_go_on_through_a_long_loop_at_a_small_share_of_it() {
    let checkpoints = run(&mut ticking_page(), "n = 0; while n < 20000 { n = n + 1 }").checkpoints;
    let last: u32 = printed(&mut restored(&checkpoints[checkpoints.len() - 1]), "n").parse().unwrap();
    assert!(last > 19_000 && checkpoints.len() < 5000, "{last} after {}", checkpoints.len());
}

#[test]
fn an_example_has_the_default_settings_and_leaves_the_own() {
    let page = &mut page();
    let own = run(page, "set scenario hex; set from SSSSS-; set").shown;
    let ran = run_as(page, "x = pin_push(PPPP:PPPP:PPPP:SSSS); set ops -swap; y = 1", true);
    assert_eq!(ran.shown[0]["shapes"][0][0], "PPPP:PPPP:PPPP:PPPP:SSSS");
    for sent in ran.checkpoints.iter().chain([&ran.reply]) {
        assert_eq!(run(&mut restored(sent), "set").shown, own);
    }
    assert_eq!(printed(page, "y"), "1");
}

#[test]
fn files_are_found_by_any_path_and_restored() {
    let first = &mut page();
    let written = run(first, r#"write("./a.shp", "x = 3")"#).shown;
    assert_eq!(written, [json!({"is": "file", "path": "a.shp", "text": "x = 3\n"})]);
    let second = &mut page();
    ask(second, json!({"do": "restore", "files": [["a.shp", "x = 3\n"]]}));
    for page in [first, second] {
        run(page, r#"use "sub/../a.shp"; x -> 3"#);
        let error = &run_as(page, r#"write("a.shp", "")"#, false).reply["error"];
        assert!(error.as_str().unwrap().contains("already exists"));
    }
}

#[test]
fn endless_output_is_stopped_and_keeps_its_bindings() {
    let page = &mut page();
    let ran = run_as(page, "for i in 0..1000000 { last = i; print(i) }", false);
    assert!(ran.reply["error"].as_str().unwrap().contains("the page shows 2000 values"));
    assert_eq!((ran.shown.len(), printed(page, "last").as_str()), (2000, "2000"));
}

/// What the script that `save` writes prints, when it is run with `more` after it.
fn saved_and_run(page: &mut Page, more: &str) -> (String, String) {
    let script = run(page, "save! work.shp").shown[0]["text"].as_str().unwrap().to_owned();
    let mut output = Vec::new();
    crate::run_script(&format!("{script}{more}"), &mut output).unwrap();
    (script, String::from_utf8(output).unwrap().lines().last().unwrap().into())
}

#[test]
fn save_has_the_inputs_of_earlier_workers_and_the_values_of_a_stopped_one() {
    let first = &mut page();
    ask(first, json!({"do": "restore", "settings": {"scenario": "hex"}}));
    run_as(first, "set ops -swap; example = str(rotate(SS--))", true);
    let Ran { reply, .. } = run(first, "mine = rotate(SS----) # kept");
    let stopped = "set speed 150; late = 6 * 7; len([late])";
    let values = run(first, stopped).checkpoints.pop().unwrap()["values"].take();

    for (inputs, is_typed) in [(&reply["inputs"], true), (&Json::Null, false)] {
        let next = &mut page();
        ask(next, json!({"do": "restore", "values": values, "inputs": inputs, "cutShort": stopped}));
        let (script, printed) = saved_and_run(next, "print(rotate(mine), late, example)");
        assert_eq!(printed, "--SS-- 42 -SS-");
        assert_eq!((script.contains("# kept"), script.contains("set speed 150")), (is_typed, true), "{script}");
    }
    assert_eq!(reply["settings"], json!({"layers": "4", "parts": "6"}));
}

#[test]
fn a_script_that_only_checks_shows_what_held() {
    let page = &mut page();
    let shown = run(page, "rotate(SS--) -> -SS-; 1 + 1 -> 2").shown;
    assert_eq!(json!([shown[0]["shapes"][0][0], shown[1]["text"]]), json!(["-SS-", "2 checks held, and none failed"]));
    assert_eq!(run(page, "set time 1").shown, [] as [Json; 0]);
    assert_eq!(run_as(page, "1 + 1 -> 2; 1 + 1 -> 3", false).shown, [] as [Json; 0]);
}
