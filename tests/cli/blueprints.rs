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
fn bad_requests_name_their_cause() {
    run("echo 'SHAPEZ2-4-H4sI' | shapesh blueprint -").ended(1, "<stdin>: the blueprint is cut short");
    run("shapesh blueprint - --paint pink").ended(2, "there is no colour `pink`");
    run("shapesh blueprint - --feed 'SSSS@w<1'").ended(2, "`w<1` is not a condition");
    run("shapesh plan SS-- --sandbox").ended(2, "--blueprint");
    assert_eq!(run("shapesh plan SS-- --time 0 --blueprint --rate 900000").ended(1, "at most 1000 machines").out, "");
}
