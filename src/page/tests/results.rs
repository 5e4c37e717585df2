//! Results that the page stores, and what it makes from the one on show.

use super::{Page, advance, ask, page, solving};
use crate::blueprint::{Blueprint, Role};
use serde_json::{Value as Json, json};

const CRYSTALS: &str = "cr--P-Ru:cr--P-P-:cb--Su--:cg--P---";

fn planning(code: &str, layers: Option<usize>) -> Json {
    let settings = json!({"layers": layers.map_or("default".into(), |layers| layers.to_string()), "rate": "30"});
    json!({"do": "start", "question": {"code": code, "settings": settings, "plans": true}})
}

fn started(request: Json) -> Page {
    let mut page = page();
    assert_eq!(ask(&mut page, request), json!({"do": "start", "ok": null}));
    page
}

fn best(page: &mut Page) -> Json {
    let mut best = ask(page, json!({"do": "best"}))["ok"].take();
    best["answer"]["work"].take();
    best
}

fn offer(page: &mut Page, result: &Json) -> Json {
    ask(page, json!({"do": "offer", "found": result["found"]}))
}

#[test]
fn a_better_result_is_taken_up_and_a_worse_one_is_not() {
    for request in [solving(CRYSTALS), planning(CRYSTALS, Some(4)), planning(CRYSTALS, None)] {
        let searched = &mut started(request.clone());
        let first = best(searched);
        while best(searched)["heading"] == first["heading"] {
            assert_eq!(advance(searched)["over"], false, "{request}");
        }
        let (better, fresh) = (best(searched), &mut started(request));
        assert_eq!(
            (offer(searched, &first), offer(fresh, &better)),
            (json!({"do": "offer", "ok": null}), json!({"do": "offer", "ok": null}))
        );
        assert_eq!([best(searched), best(fresh)], [better.clone(), better]);
    }
}

#[test]
fn a_proof_is_not_searched_for_again() {
    let first = &mut started(solving("cc--:cc--"));
    while advance(first)["over"] == false {}
    let second = &mut started(solving("cc--:cc--"));
    offer(second, &best(first));
    assert_eq!(advance(second)["over"], true);
    assert_eq!(best(second), best(first));
}

#[test]
fn a_result_for_another_question_or_a_wrong_one_is_refused() {
    let requests = [solving("SS--"), solving("-SS-"), planning("SS--", Some(4)), planning("SS--", None)];
    let results = requests.clone().map(|request| best(&mut started(request)));
    for (asked, request) in requests.into_iter().enumerate() {
        let page = &mut started(request);
        let is_taken = results.each_ref().map(|result| offer(page, result)["error"].is_null());
        assert_eq!(is_taken, std::array::from_fn(|other| other == asked));
    }
    let wrong = json!({"found": results[0]["found"].as_str().unwrap().replace("DestroyHalf", "Rotate")});
    assert!(offer(&mut started(solving("SS--")), &wrong)["error"].as_str().unwrap().contains("does not give"));
}

#[test]
fn results_that_are_already_in_storage_still_open() {
    let requests = [solving("cc--:cc--"), planning("CrCrRuRu", None)];
    for (line, request) in include_str!("results.jsonl").lines().zip(requests) {
        assert_eq!(offer(&mut started(request), &json!({"found": line})), json!({"do": "offer", "ok": null}));
    }
}

#[test]
fn a_blueprint_has_the_machines_of_the_line_that_is_named() {
    let request = planning("CuRuCuCu:CbCbCbCb", Some(4));
    let (question, page) = (request["question"].clone(), &mut started(request));
    let first = best(page);
    while advance(page)["over"] == false {}
    assert_ne!(first["stages"], best(page)["stages"]);
    for line in [first, best(page)] {
        let machines =
            |stage: &Json| vec![stage[0]["name"].as_str().unwrap().to_owned(); stage[1].as_u64().unwrap() as usize];
        let mut listed = Vec::from_iter(line["stages"].as_array().unwrap().iter().flat_map(machines));
        let made = ask(page, json!({"do": "blueprint", "found": line["found"], "question": question}));
        let buildings = Blueprint::decode(made["ok"]["string"].as_str().unwrap()).unwrap().buildings;
        let mut built = Vec::from_iter(buildings.iter().filter_map(|building| match building.model?.role {
            Role::Machine { op, .. } => Some(op.name().to_owned()),
            _ => None,
        }));
        listed.sort();
        built.sort();
        assert_eq!(built, listed);
    }
}

#[test]
fn a_plan_with_no_height_holds_on_both_or_asks_for_one() {
    const PINNED: &str = "CuCuCuCu:CuCuCuCu:CuCuCuCu:P-P-P-P-";
    let open = best(&mut started(planning(PINNED, None)));
    assert_eq!((&open["holdsOn"], &open["cheaper"][0][0]), (&json!("4 × 4 and 5 × 4"), &json!([4, 4])));
    assert_eq!(best(&mut started(planning(PINNED, Some(5))))["holdsOn"], "5 × 4");
    assert_eq!(
        ask(&mut page(), planning("P-P-:--P-:-ScS", None))["ok"],
        json!({"is": "choice", "boards": [[4, 4], [5, 4]]})
    );
}
