mod blueprints;
mod results;
mod shell;

use super::Page;
use serde_json::{Value as Json, json};
use std::cell::RefCell;
use std::time::Duration;

fn page() -> Page {
    Page::new(|| Duration::ZERO)
}

/// The reply, and the messages that came before it.
fn exchange(page: &mut Page, request: Json) -> (Json, Vec<Json>) {
    let (parse, sent) = (|text: &str| serde_json::from_str::<Json>(text).unwrap(), RefCell::new(Vec::new()));
    let send = |message: &str| sent.borrow_mut().push(parse(message));
    (parse(&page.answer(request.to_string().as_bytes(), &send)), sent.take())
}

fn ask(page: &mut Page, request: Json) -> Json {
    exchange(page, request).0
}

fn solving(code: &str) -> Json {
    json!({"do": "start", "question": {"code": code, "settings": {}, "plans": false}})
}

fn advance(page: &mut Page) -> Json {
    ask(page, json!({"do": "advance", "unlimited": false}))["ok"].take()
}

#[test]
fn a_search_is_stepped_to_its_proof() {
    let page = &mut page();
    assert_eq!(ask(page, solving("cc--:cc--")), json!({"do": "start", "ok": null}));
    while advance(page)["over"] == false {}
    let best = &ask(page, json!({"do": "best"}))["ok"];
    assert_eq!((&best["heading"], &best["answer"]["minimal"]), (&json!("6 steps"), &json!(true)));
    crate::run_script(best["script"].as_str().unwrap(), std::io::sink()).unwrap();
}

#[test]
fn a_search_with_no_budget_goes_on_when_it_is_told_to() {
    for budget in ["time", "work"] {
        let (page, mut request) = (&mut page(), solving("cc--:cc--"));
        request["question"]["settings"][budget] = json!("0");
        ask(page, request);
        assert_eq!(advance(page), json!({"gained": false, "going": false, "over": false, "layout": null}));
        assert!((0..1000).any(|_| ask(page, json!({"do": "advance", "unlimited": true}))["ok"]["over"] == true));
    }
}

#[test]
fn an_impossible_shape_ends_the_search_before_it() {
    let page = &mut page();
    ask(page, solving("SS--"));
    assert_eq!(ask(page, solving("----:SSSS"))["ok"]["craftable"], false);
    assert_eq!(ask(page, json!({"do": "best"}))["error"], "no search has been started");
}

#[test]
fn a_link_has_its_sound_settings_and_a_fault_for_each_other() {
    let settings = json!({"scenario": "hex", "layers": "21", "rate": "0", "ops": "+cut"});
    let resolved = &ask(&mut page(), json!({"do": "resolve", "settings": settings, "plans": true}))["ok"];
    assert_eq!((&resolved["board"], &resolved["factory"]), (&json!([4, 6]), &json!("game")));
    assert_eq!((&resolved["values"]["ops"], &resolved["values"]["rate"]), (&json!("+cut"), &json!("1 belt")));
    assert_eq!(resolved["faults"]["layers"], "a board has 1 to 20 layers, not 21");
    assert!(resolved["faults"]["rate"].as_str().unwrap().starts_with("`0` is no rate"));
}

#[test]
fn an_impossible_goal_gets_the_changes_that_would_make_it() {
    let remedies = |code: &str, settings: Json| {
        let question = json!({"code": code, "settings": settings, "plans": false});
        ask(&mut page(), json!({"do": "remedies", "question": question}))["ok"].take()
    };
    let one = |setting, value, made: Option<&str>| json!([{"setting": setting, "value": value, "made": made}]);
    assert_eq!(remedies("--------:CuCuCuCu", json!({}))[0]["value"], "vortex");
    assert!(remedies("--------:CuCuCuCu", json!({}))[0]["made"].as_str().unwrap().contains("P-"));
    assert_eq!(remedies("XuXuXuXu", json!({})), one("factory", "game", None));
    assert_eq!(remedies("CrCrCrCr", json!({"without": "painter"})), one("without", "default", None));
    assert_eq!(remedies("CrCrCrCr", json!({"without": "painter", "from": "RuRuRuRu"})), json!([]));
}

#[test]
fn a_file_gives_its_goals_on_its_own_board() {
    let goals = |text: &str| ask(&mut page(), json!({"do": "goals", "text": text, "board": [5, 4]}))["ok"].take();
    let codes = ["SuSu----", "CuCu----", "----RuRu", "CuCuCuCu:RuRuRuRu"];
    assert_eq!(
        goals(include_str!("../../../tests/cases/scenario.json")),
        json!({"board": [4, 4], "isBoardTold": true, "codes": codes, "notes": []})
    );
    let list = goals("CuCu----\r\nCuCu--\r\n");
    assert_eq!(json!([list["isBoardTold"], list["codes"]]), json!([false, ["CuCu----"]]));
    assert!(list["notes"][0].as_str().unwrap().starts_with("line 2: "));
}

#[test]
fn bad_requests_get_messages() {
    let mut error = {
        let mut page = page();
        move |request| ask(&mut page, request)["error"].as_str().unwrap().to_owned()
    };
    assert!(error(json!({"do": "read", "code": "SSSS:cS", "board": [5, 4]})).starts_with("layer 2 (`cS`) is short"));
    assert!(error(json!({"do": "options", "board": [21, 4]})).starts_with("a board has 1 to 20 layers, not 21"));
    assert!(error(json!({"do": "dance"})).starts_with("unknown variant"));
}

#[test]
fn highlighting_loses_no_text() {
    let text = "x = rotate(SS--, § \"é\" # note\n  ";
    let reply = &ask(&mut page(), json!({"do": "highlight", "text": text, "board": [5, 4]}))["ok"];
    let pieces = reply["pieces"].as_array().unwrap();
    assert_eq!(pieces.iter().map(|piece| piece[1].as_str().unwrap()).collect::<String>(), text);
    assert!(pieces.contains(&json!(["function", "rotate"])) && pieces.contains(&json!(["code", "SS--"])));
}
