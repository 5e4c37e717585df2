//! Scripts from files, pipes and `-e`, and `check`.

use crate::harness::{Folder, objects, repository, run};
use serde_json::json;

#[test]
fn a_pipe_gets_one_plain_value_a_line() {
    let out = run("shapesh -e 'a = stack(SS--, SS--); a' -e 'swap(a, PPPP)' -e 'craftable a'").clean();
    assert_eq!(out, "SS--:SS--\n(SSPP:SS--, PP--)\ntrue\n");
}

#[test]
fn a_script_runs_from_a_file_a_pipe_or_its_first_line() {
    let folder = Folder::new();
    folder.write("sub/main.shp", "#!/usr/bin/env shapesh\nuse \"part.shp\"\nrotate(half)\n");
    folder.write("sub/part.shp", "half = SS--\n");
    for line in ["shapesh sub/main.shp", "chmod +x sub/main.shp; sub/main.shp", "cd sub; shapesh < main.shp"] {
        assert_eq!(folder.run(line).clean(), "-SS-\n", "{line}");
    }
    assert_eq!(folder.write("check", "1 + 1").run("shapesh -- check").clean(), "2\n");
}

#[test]
fn set_overrides_a_flag() {
    assert_eq!(run("shapesh --parts 2 -e 'rotate(S-); set parts 3; rotate(S--)'").clean(), "-S\n-S-\n");
}

#[test]
fn a_fault_keeps_the_output_before_it_and_names_its_place() {
    let outcome = Folder::new().write("a.shp", "SSSS\nrotate(SS--) -> SS--\nPPPP\n").run("shapesh a.shp");
    assert_eq!(outcome.ended(1, "a.shp:2:").out, "SSSS\n");
    run("shapesh missing.shp").ended(1, "missing.shp");
    run("mkdir folder; shapesh folder").ended(1, "folder");
}

#[test]
fn json_gives_an_object_for_each_value_and_for_the_fault() {
    let outcome = run("shapesh --json -e '[1, \"a\", SS--, true]; craftable ----:SSSS; solve SS--' -e ' nothing'");
    let shown = objects(&outcome.ended(1, "nothing").out);
    assert_eq!(shown[0], json!({"value": [1, "a", "SS--", true]}));
    assert_eq!(shown[1..2], objects(&run("shapesh --json craftable ----:SSSS").clean()));
    assert_eq!(shown[2..3], objects(&run("shapesh --json solve SS--").clean()));
    assert_eq!((&shown[3]["line"], &shown[3]["column"]), (&json!(2), &json!(2)));
}

#[test]
fn check_wants_every_step_right_and_every_input_made() {
    let folder = Folder::new();
    folder.write("good", "destroy_half(SSSS) -> SS--\nrotate(SS--) -> -SS-\n");
    assert_eq!(folder.run("shapesh check good").clean(), "ok: -SS- in 2 steps\n");
    let report = json!({"valid": true, "shapes": ["-SS-"], "length": 2, "settings": ["set layers 5", "set parts 4"]});
    assert_eq!(objects(&folder.run("shapesh check - --json < good").clean()), [report]);
    folder.write("wrong", "destroy_half(SSSS) -> --SS\n").run("shapesh check wrong").ended(1, "wrong:1:");
    folder.write("unmade", "rotate(SS--) -> -SS-\n").run("shapesh check unmade").ended(1, "unmade:1:");
    folder.run("shapesh check unmade --from SS--").clean();
    let own = folder.write("own", "set from SS--\nrotate(SS--) -> -SS-\n").run("shapesh check own").clean();
    assert!(own.ends_with("set from SS--\n"), "{own}");
}

#[test]
fn check_takes_several_files_and_draws_them() {
    let folder = Folder::new();
    folder.write("a", "print(1)\ndestroy_half(SSSS) -> SS--\n").write("b", "pin_push(SSSS) -> PPPP:SSSS\n");
    folder.write("bad", "rotate(SS--) -> -SS-\n");
    let outcome = folder.run("shapesh check a bad none b --svg all.svg").ended(1, "cannot read none");
    assert_eq!(outcome.out, "1\nok: a: SS-- in 1 step\nok: b: PPPP:SSSS in 1 step\n");
    assert!(outcome.err.contains("bad:1:") && !folder.path("all.svg").exists());
    let reports = objects(&folder.run("shapesh check --json bad none b").out);
    assert_eq!(reports.iter().map(|report| report["file"].as_str().unwrap()).collect::<Vec<_>>(), ["bad", "none", "b"]);
    let graph = folder.run("shapesh check a b --dot --svg all.svg").clean();
    assert!(graph.starts_with("digraph") && graph.matches("digraph").count() == 1, "{graph}");
    for chart in [graph, folder.read("all.svg"), folder.run("shapesh check a b --mermaid").clean()] {
        assert!(chart.contains("destroy_half") && chart.contains("pin_push"));
    }
    folder
        .write("wide", "set parts 2\ndestroy_half(SS) -> S-\n")
        .run("shapesh check a wide --dot")
        .ended(1, "different boards");
}

#[test]
fn a_script_has_arguments_and_standard_input() {
    let folder = Folder::new();
    folder.write("s.shp", "print(args, read_shapes('-'))");
    for line in ["s.shp -- -S-- 2", "s.shp -S-- --layers 3 2"] {
        assert_eq!(folder.run(&format!("echo SS-- | shapesh {line}")).clean(), "[\"-S--\", \"2\"] [SS--]\n");
    }
    folder.run("shapesh < s.shp").ended(1, "the script itself came from there");
}

#[test]
fn the_closure_example_counts_what_the_census_does() {
    for (layers, parts) in [(2, 4), (3, 2), (2, 3)] {
        let census = run(&format!("shapesh census --layers {layers} --parts {parts}")).clean();
        let closure =
            run(&format!("shapesh {:?} {layers} {parts}", repository().join("examples/research/closure.shp")));
        let count = closure.clean();
        assert!(census.contains(&format!("craftable\t{count}")), "{count} {census}");
    }
}

#[test]
fn the_table_of_halves_has_each_half_with_a_crystal_over_a_gap() {
    let folder = Folder::new();
    let summary = folder.run(&format!("shapesh {:?} h.csv", repository().join("examples/research/halves.shp")));
    let all = run("shapesh --layers 3 -e 'for s in find(\"??--:??--:??--\", 9999) { s }'").clean();
    let hangs = |code: &&str| {
        let cell = |layer: usize, part: usize| code.as_bytes().get(5 * layer + part).copied();
        (0..2).any(|part| {
            [(0, 1), (0, 2), (1, 2)]
                .iter()
                .any(|&(low, high)| (cell(low, part), cell(high, part)) == (Some(b'-'), Some(b'c')))
        })
    };
    let mut wanted = Vec::from_iter(all.lines().filter(hangs));
    let table = folder.run("shapesh --layers 3 -e 'for s in sort(read_shapes(\"h.csv\", \"half\")) { s }'");
    wanted.sort();
    assert_eq!(Vec::from_iter(table.ended(0, "header").out.lines()), wanted);
    assert!(summary.clean().starts_with(&format!("{} halves", wanted.len())));
}
