//! The files of tests/released, which were written for version 0.1.0 or by it.

use crate::harness::{Folder, objects, repository};
use crate::tty::Tty;
use serde_json::json;

fn released() -> Folder {
    let folder = Folder::new();
    folder.run(&format!("cp {:?}/* .", repository().join("tests/released"))).clean();
    folder
}

#[test]
fn scripts_and_a_saved_session_print_what_they_did() {
    let folder = released();
    for name in ["language", "builtins", "names", "session"] {
        let outcome = folder.run(&format!("shapesh {name}.shp")).ended(0, "");
        assert_eq!(outcome.out, folder.read(&format!("{name}.out")), "{name}");
    }
}

#[test]
fn a_printed_recipe_passes_its_check() {
    let checked = &objects(&released().run("shapesh check recipe.shp --json").clean())[0];
    assert_eq!((&checked["valid"], &checked["length"]), (&json!(true), &json!(2)));
    assert_eq!(checked["shapes"], json!(["CrCr----"]));
}

#[test]
fn the_history_is_recalled() {
    let folder = released();
    folder.write("state/shapesh/history", folder.read("history"));
    let mut tty = Tty::repl(&folder, "");
    tty.press("\x1b[A").wait_for_line("exit");
    tty.press(&"\x1b[A".repeat(3)).wait_for("shapesh> for s in [half,\ntower(half)] { print(s, \"\\\\\") }");
}
