//! `use`, `read_shapes` and `svg`.

use super::{assert_errors, folder, output, run_file};
use std::fs;

#[test]
fn use_is_relative_to_its_file_and_keeps_its_settings_to_itself() {
    let files = [
        ("main.shp", "use \"lib/a.shp\"; use \"lib/b.shp\"; half(SSSS); set parts 6; wide"),
        ("lib/a.shp", "use \"b.shp\"\nset parts 6\nwide = SSSSSS"),
        ("lib/b.shp", "fn half(x) = destroy_half(x)"),
    ];
    assert_eq!(run_file(&folder("use", &files).join("main.shp")).unwrap(), "SS--\nSSSSSS\n");
}

#[test]
fn a_cycle_is_an_error() {
    let home = folder("cycle", &[("a.shp", "use \"sub/b.shp\""), ("sub/b.shp", "\nuse \"../a.shp\"")]);
    let error = run_file(&home.join("a.shp")).unwrap_err();
    assert_eq!(error.message(), "a cycle of `use`: `a.shp` uses `b.shp` uses `a.shp`");
    assert!(error.to_string().contains("b.shp:2:5") && error.to_string().contains("a.shp:1:5"), "{error}");
}

#[test]
fn lists_are_read_and_a_bad_line_is_named() {
    let files = [
        ("main.shp", "read_shapes(\"목록.txt\")"),
        ("목록.txt", "My goals\r\nSSSS,1\r\n\r\n{SS--}"),
        ("bad.txt", "SSSS\nSSS"),
    ];
    let home = folder("lists", &files);
    assert_eq!(run_file(&home.join("main.shp")).unwrap(), "[SSSS, SS--]\n");
    assert_errors(&[
        (&format!("read_shapes({:?})", home.join("bad.txt")), "bad.txt, line 2:"),
        (&format!("read_shapes({:?})", home.join("none.txt")), "cannot read"),
        (&format!("use {home:?}"), "cannot read"),
    ]);
}

#[test]
fn svg_replaces_only_pictures() {
    let home = folder("svg", &[("old.svg", "old"), ("work.shp", "precious")]);
    assert_eq!(output(&format!("svg(CuRr----, {:?})", home.join("old.svg"))), "");
    assert!(fs::read_to_string(home.join("old.svg")).unwrap().contains("<svg"));
    assert_errors(&[
        (&format!("svg(SSSS, {:?})", home.join("work.shp")), "left alone"),
        (&format!("svg(SSSS, {:?})", home.join("missing/a.svg")), "cannot write"),
    ]);
    assert_eq!(fs::read_to_string(home.join("work.shp")).unwrap(), "precious");
}

#[test]
fn a_path_with_a_control_character_is_refused() {
    let uses = ["svg(SSSS, P)", "write(P, 1)", "use P", "read_shapes(P)", "read_recipe(P)"];
    for path in [r#""out\tower.svg""#, r#""out\new.svg""#, "'a\u{1b}.svg'"] {
        uses.iter().for_each(|script| assert_errors(&[(&script.replace('P', path), "write / between folders")]));
    }
}

#[test]
fn no_setting_outlives_a_used_file() {
    let all = "set scenario hex; set time 1; set factory game; set from PPPPPP; set ops -swap; set accept vortex; set goal SSS---";
    let file = folder("settings", &[("all.shp", all)]).join("all.shp");
    assert_eq!(output(&format!("use {file:?}; set")), output("set"));
}
