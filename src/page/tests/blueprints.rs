//! Blueprints that the page lays out and checks.

use super::results::{best, planning, started};
use super::{Page, advance, ask, page};
use crate::blueprint::{Blueprint, Role};
use serde_json::{Value as Json, json};

fn items(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().unwrap().iter()
}

fn laid_out(page: &mut Page, request: &Json, line: &Json) -> Json {
    ask(page, json!({"do": "layout", "found": line["found"], "question": request["question"]}));
    while advance(page)["going"] == true {}
    ask(page, json!({"do": "blueprint"}))["ok"].take()
}

fn check(text: &Json, shapes: &[String]) -> Json {
    ask(&mut page(), json!({"do": "check", "text": text, "settings": {}, "shapes": shapes, "paints": []}))["ok"].take()
}

#[test]
fn a_blueprint_has_the_machines_of_the_line_that_is_named() {
    let request = planning("CuRuCuCu:CbCbCbCb", Some(4));
    let page = &mut started(request.clone());
    let first = best(page);
    while advance(page)["over"] == false {}
    assert_ne!(first["stages"], best(page)["stages"]);
    for line in [first, best(page)] {
        let (made, mut listed) = (laid_out(page, &request, &line), Vec::new());
        for ((stage, count), shown) in
            items(&line["stages"]).zip(items(&line["answer"]["counts"])).zip(items(&made["view"]["steps"]))
        {
            assert_eq!([&shown[0]["label"], &shown[0]["machine"]], [&stage["label"], &stage["machine"]]);
            assert!(items(&shown[1]).count() >= count.as_u64().unwrap() as usize);
            listed.extend(vec![stage["machine"].as_str().unwrap(); count.as_u64().unwrap() as usize]);
        }
        let buildings = Blueprint::decode(made["string"].as_str().unwrap()).unwrap().buildings;
        let machines = buildings.iter().filter(|building| matches!(building.role(), Some(Role::Machine { .. })));
        let mut built = Vec::from_iter(machines.map(|building| building.model.unwrap().name));
        listed.sort();
        built.sort();
        assert_eq!(built, listed);
    }
}

#[test]
fn each_input_of_a_check_can_be_fed_apart() {
    let request = planning("CuCuCuCu:RuRuRuRu", Some(4));
    let page = &mut started(request.clone());
    let line = best(page);
    let string = laid_out(page, &request, &line)["string"].take();
    let labelled = check(&string, &[]);
    assert_eq!(json!([labelled["isSound"], labelled["makes"][0]["name"]]), json!([true, "CuCuCuCu:RuRuRuRu"]));
    let top = items(&labelled["inputs"]).find(|port| port[0]["loads"][0]["name"] == "RuRuRuRu").unwrap();
    let rules = Vec::from_iter(items(&top[0]["places"]).map(|place| format!("SrSr----@{}", place.as_str().unwrap())));
    assert_eq!(check(&string, &rules)["makes"][0]["name"], "CuCuCuCu:SrSr----");
}

#[test]
fn a_fault_is_marked_where_the_picture_frames_it() {
    let checked = check(&json!(include_str!("../../../tests/cases/dry-pipe.spz2bp")), &["CuCuCuCu".into()]);
    let (picture, mark) = (&checked["picture"], &checked["faults"][0][1][0]);
    assert_eq!(checked["isSound"], false);
    let (svg, [x, y]) = (picture["svg"].as_str().unwrap(), [0, 1].map(|axis| mark[axis].as_f64().unwrap()));
    let top: f64 = svg.split("<g transform=\"translate(0 ").nth(1).unwrap().split(')').next().unwrap().parse().unwrap();
    assert!(svg.contains(&format!("<rect x=\"{}\" y=\"{}\" width=\"32\"", x - 16.0, y - top - 16.0)));
}

#[test]
fn a_sandbox_blueprint_is_shown_at_the_rates_that_its_check_finds() {
    let mut request = planning("CuCu----", Some(4));
    request["question"]["settings"] = json!({"rate": "30", "without": "shop", "sandbox": "true"});
    let page = &mut started(request.clone());
    let line = best(page);
    let made = laid_out(page, &request, &line);
    assert_eq!(made["view"]["makes"][0]["amount"], "40 a minute");
    assert_eq!(made["view"]["makes"], check(&made["string"], &[])["makes"]);
}
