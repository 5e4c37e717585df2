//! Results that the page stores, and what it makes from the one on show.

use super::{Page, advance, ask, page, solving};
use serde_json::{Value as Json, json};

const CRYSTALS: &str = "cr--P-Ru:cr--P-P-:cb--Su--:cg--P---";

pub(super) fn planning(code: &str, layers: Option<usize>) -> Json {
    let settings = json!({"layers": layers.map_or("default".into(), |layers| layers.to_string()), "rate": "30"});
    json!({"do": "start", "question": {"code": code, "settings": settings, "plans": true}})
}

pub(super) fn started(request: Json) -> Page {
    let mut page = page();
    assert_eq!(ask(&mut page, request), json!({"do": "start", "ok": null}));
    page
}

pub(super) fn best(page: &mut Page) -> Json {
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

fn open(request: &Json, found: &Json) -> Json {
    let packed = ask(&mut page(), json!({"do": "pack", "found": found}))["ok"].take();
    ask(&mut page(), json!({"do": "open", "question": request["question"], "packed": packed}))
}

#[test]
fn a_link_opens_its_own_result_and_no_other() {
    let mut fast = planning("SS--", None);
    fast["question"]["settings"]["rate"] = json!("60");
    let mut limited = planning("SS--", None);
    limited["question"]["settings"]["supply"] = json!("SSSS@1000");
    let requests =
        [solving(CRYSTALS), solving("-SS-"), planning("SS--", Some(5)), planning("SS--", None), fast, limited];
    let results = requests.clone().map(|request| best(&mut started(request)));
    for (asked, request) in requests.iter().enumerate() {
        let stages = results.each_ref().map(|result| open(request, &result["found"])["ok"]["stages"].take());
        assert_eq!(
            stages,
            std::array::from_fn(|sent| if sent == asked { results[sent]["stages"].clone() } else { Json::Null })
        );
    }
}

#[test]
fn a_link_proves_nothing_and_a_damaged_one_says_so() {
    for request in [solving(CRYSTALS), planning(CRYSTALS, Some(4))] {
        let sent = best(&mut started(request.clone()));
        let mut found: Json = serde_json::from_str(sent["found"].as_str().unwrap()).unwrap();
        let cost: u64 = sent["heading"].as_str().unwrap().split(' ').next().unwrap().parse().unwrap();
        found.as_object_mut().unwrap().values_mut().for_each(|result| result["lower_bound"] = json!(cost));
        assert_eq!(open(&request, &json!(found.to_string()))["ok"]["answer"]["minimal"], false);

        let packed = ask(&mut page(), json!({"do": "pack", "found": sent["found"]}))["ok"].take();
        for end in [4, 200, packed.as_str().unwrap().len() - 4] {
            let cut = json!({"do": "open", "question": request["question"], "packed": packed.as_str().unwrap()[..end]});
            assert_eq!(ask(&mut page(), cut)["error"], "it is damaged, or the link was cut short");
        }
    }
}

#[test]
fn a_link_that_has_been_sent_still_opens() {
    const PACKED: &str = "eNqVkk1rwzAMhv-Lzu5hYx-g61a2Y2mPIQxXU6HMi4wis7Uh_332CG1oO5r58KLDo-c9WB0smbaRATvQYao6WIvX9zzdu7vaQVRu2QBhkfb7wOBgo_IJ2KQQHEhsAW9uHx14Io6Fm397MuhdVQ0GotkMS0Bdu-yXmKlnbk1l9-rDJiu3TUyWTYedVX4FB5IgSQ91yc7AX2_vBu_KPH1cNhbQnexNK8DTlifdtebDCzes3kT_KsR_1BBhiXHNUswbX5Yf8etyyiSWmCYf4xPkmcQSY_mV7x3vTGk4HlBfFoJ8sb6tJTX5Th_6_gfvueD4";
    let request = json!({"do": "open", "question": solving("cc--:cc--")["question"], "packed": PACKED});
    assert_eq!(ask(&mut page(), request)["ok"]["heading"], "6 steps");
}

#[test]
fn a_step_says_which_way_round_it_is_built() {
    let searched = &mut started(solving("-S--:SS--"));
    while advance(searched)["over"] == false {}
    let steps = best(searched)["stages"][0][2].take();
    let step = |machine: &str| steps.as_array().unwrap().iter().find(|step| step["machine"] == machine).unwrap();
    assert_eq!(step("90° CW Rotator")["remarks"][0], "↻ clockwise");
    let Some([bottom, top]) = step("Stacker")["inputs"].as_array().map(Vec::as_slice) else { panic!("{steps}") };
    assert_eq!(json!([bottom["code"], bottom["notes"][0], top["notes"][0]]), json!(["-S--", "bottom", "top"]));

    let swapped = best(&mut started(solving("CuCuRuRu")))["stages"][0][2][0]["outputs"].take();
    let fates = Vec::from_iter(swapped.as_array().unwrap().iter().map(|its| json!([its["code"], its["notes"][0]])));
    assert!(fates.contains(&json!(["CuCuRuRu", "the goal"])) && fates.contains(&json!(["RuRuCuCu", "not used"])));
}

#[test]
fn a_line_lists_the_paint_and_the_traded_shapes_that_it_takes() {
    let paints = best(&mut started(planning("cc--:cc--", None)))["paints"].take();
    assert_eq!(json!([paints[0]["name"], paints[0]["amount"]]), json!(["red", "600 litres a minute"]));
    let mut traded = best(&mut started(planning("XuXuYuYu", None)));
    assert!(traded["supplies"][0]["note"].as_str().unwrap().ends_with("from a trade station"));
    assert!(!json!([traded["supplies"].take(), traded["totals"].take()]).to_string().contains("extractor"));
}

#[test]
fn a_line_makes_several_goals_at_their_own_rates() {
    let mut request = planning("CuCu----", None);
    request["question"]["others"] = json!(["RuRu----@1/2 belt", "----CuCu"]);
    let goals = best(&mut started(request))["goals"].take();
    let amounts = Vec::from_iter(goals.as_array().unwrap().iter().map(|goal| goal["amount"].as_str().unwrap()));
    assert_eq!(amounts, ["30 a minute", "60 a minute", "30 a minute"]);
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
