//! Results that last: `solve --keep`, `check --prove` and `why --recipe`.

use crate::harness::{Folder, HARD_SHAPE, objects, repository, run};
use serde_json::json;
use std::process::Stdio;
use std::time::Duration;

const TOWER: &str = "destroy_half(SSSS) -> SS--\nstack(SS--, SS--) -> SS--:SS--\n";
/// The same shape in three steps.
const DETOUR: &str =
    "destroy_half(SSSS) -> SS--\nstack(SSSS, SS--) -> SSSS:SS--\ndestroy_half(SSSS:SS--) -> SS--:SS--\n";
/// A recipe of 18 steps, which no short search finds or proves.
const CLAW: (&str, &str) = ("P-P-:--P-:-ScS", "examples/puzzle/12.shp");

/// A folder whose `r.shp` has the claw's steps under `header`, where `{}` is their number. Also gives that number.
fn with_claw(header: &str) -> (Folder, usize) {
    let (folder, text) = (Folder::new(), std::fs::read_to_string(repository().join(CLAW.1)).unwrap());
    let steps = Vec::from_iter(text.lines().filter(|line| line.contains("->")));
    let header = header.replace("{}", &steps.len().to_string());
    folder.write("r.shp", format!("# {}{header}\n{}\n", CLAW.0, steps.join("\n")));
    (folder, steps.len())
}

fn work_in(text: &str) -> u64 {
    text.lines().find_map(|line| line.strip_prefix("# work so far: ")).expect(text).parse().unwrap()
}

#[test]
fn a_kept_file_is_the_answer_and_adds_up_the_work() {
    let (folder, solve) = (Folder::new(), format!("shapesh solve {HARD_SHAPE} --work 3e5"));
    let printed = folder.run(&format!("{solve} --keep r.shp")).clean();
    assert_eq!(printed, folder.run(&solve).clean());
    let first = folder.read("r.shp");
    assert_eq!(first.replace(&format!("# work so far: {}\n", work_in(&first)), ""), printed);

    let answer = &objects(&folder.run(&format!("{solve} --keep r.shp --json")).ended(0, "").out)[0];
    assert_eq!(work_in(&folder.read("r.shp")), work_in(&first) + answer["work"].as_u64().unwrap());
    assert!(answer["length"].as_u64().unwrap() <= first.matches("->").count() as u64);
    assert_eq!(objects(&folder.run("shapesh check r.shp --json").clean())[0]["length"], answer["length"]);
    assert_eq!(folder.run("ls -A").clean(), "r.shp\n");
}

#[test]
fn a_killed_search_leaves_its_recipe() {
    for signal in ["KILL", "INT"] {
        let folder = Folder::new();
        let solve = format!("exec shapesh solve {HARD_SHAPE} --time 600 --keep r.shp");
        let mut search = folder.command(&solve).stdout(Stdio::null()).spawn().unwrap();
        while !folder.path("r.shp").exists() && search.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(10));
        }
        folder.run(&format!("kill -{signal} {}", search.id())).clean();
        assert_eq!(search.wait().unwrap().code(), (signal == "INT").then_some(130));
        assert!(folder.run("shapesh check r.shp").clean().starts_with(&format!("ok: {HARD_SHAPE} in")));
    }
}

#[test]
fn a_stated_bound_stays_in_the_file_and_out_of_the_answer() {
    let spellings = [
        ": {} steps, not proven minimal (lower bound 15)",
        " in {} steps, the fewest found. Not proven minimal: no recipe has fewer than 15.",
    ];
    for header in spellings {
        let (folder, length) = with_claw(header);
        let solve = format!("shapesh solve {} --time 0 --keep r.shp --json", CLAW.0);
        let answer = &objects(&folder.run(&solve).ended(0, "keeps its claim of a lower bound of 15").out)[0];
        assert!(answer["length"] == length && answer["lower_bound"].as_u64().unwrap() < 15, "{answer}");
        let header = format!("# {}: {length} steps, not proven minimal (lower bound 15)\n", CLAW.0);
        assert!(folder.read("r.shp").starts_with(&header));
    }
    for claim in ["proven minimal", "not proven minimal (lower bound 99)"] {
        let folder = Folder::new();
        folder.write("r.shp", format!("# SS--:SS--: 3 steps, {claim}\n{DETOUR}"));
        folder.run("shapesh solve SS--:SS-- --keep r.shp").clean();
        assert!(folder.read("r.shp").starts_with("# SS--:SS--: 2 steps, proven minimal\n"), "{claim}");
    }
}

#[test]
fn a_written_recipe_keeps_its_comments() {
    let (folder, solve) = (Folder::new(), "shapesh solve SS--:SS-- --keep r.shp");
    let own = "# By Ann\r\nhalf = destroy_half(SSSS) # the east\r\nstack(half, half)\r\n";
    folder.write("r.shp", format!("\u{feff}#!/usr/bin/env shapesh\r\n{own}")).run(solve).clean();
    let kept = folder.read("r.shp");
    assert!(kept.starts_with("#!/usr/bin/env shapesh\r\n# SS--:SS--: 2 steps, proven minimal\r\n"), "{kept}");
    assert!(kept.ends_with(own), "{kept}");

    folder.write("r.shp", format!("# By Ann\nrotate(SSSS) # why not\n# 7 steps\n{DETOUR}set goal SS--:SS--\n"));
    folder.run(solve).clean();
    let kept = folder.read("r.shp");
    assert!(
        kept.contains("# By Ann\nset layers 5\n") && kept.ends_with("# rotate(SSSS) # why not\n# 7 steps\n"),
        "{kept}"
    );
    assert_eq!(folder.run("shapesh check r.shp").clean(), "ok: SS--:SS-- in 2 steps\n");
}

#[test]
fn a_search_goes_on_from_its_own_files_and_from_released_ones() {
    let folder = Folder::new();
    for question in [
        "SSSS",
        "-SS- --accept rotated",
        "S--- --from CuCu----,RuRuRuRu",
        "CrCr---- --from RuRuRuRu,CuCuCuCu --factory game --ops -swap",
        "SS---- --scenario hex",
    ] {
        let solve = format!("shapesh solve {question} --work 1e6 --keep r.shp");
        let printed = folder.run(&format!(": > r.shp; {solve}")).clean();
        let lines = folder.read("r.shp").lines().count();
        assert_eq!(
            folder.run(&solve.replace("RuRuRuRu,CuCuCuCu", "CuCuCuCu,RuRuRuRu")).clean().lines().next(),
            printed.lines().next()
        );
        assert_eq!(folder.read("r.shp").lines().count(), lines, "{question}");
    }
    let copy = format!("cp {:?} r.shp", repository().join("tests/released/recipe.shp"));
    let printed = folder.run(&format!("{copy}; shapesh solve CrCr---- --from CuCuCuCu --ops +cut,-swap --keep r.shp"));
    assert!(printed.clean().contains("\ncut(CuCuCuCu)"));
}

#[test]
fn a_file_for_anything_else_is_left_alone() {
    let folder = Folder::new();
    for (text, question, cause) in [
        (TOWER.to_owned(), "SS--", "its recipe is for SS--:SS--, not SS--"),
        (TOWER.into(), "SS--:SS-- --layers 4", "it has `set layers 5`, where this search has `set layers 4`"),
        (TOWER.into(), "SS--:SS-- --accept vortex", "where this search has `set accept vortex`"),
        (format!("set factory game\n{TOWER}"), "SS--:SS--", "it has `set factory game`"),
        (format!("set goal SS--:SS--,SS--\n{TOWER}"), "SS--:SS--", "is for SS--:SS-- and SS--"),
        (format!("pin_push(SSSS)\n{TOWER}"), "SS--:SS--", "is for PPPP:SSSS and SS--:SS--"),
        (format!("{TOWER}set layers 4\n{TOWER}"), "SS--:SS--", "several recipes"),
        ("set goal SS--:SS--\ndestroy_half(SSSS)\n".into(), "SS--:SS--", "no step makes SS--:SS--"),
        (format!("# SS--:SS--: 1 step\n{TOWER}"), "SS--:SS--", "the recipe has 2 steps"),
        ("milk, eggs\n".into(), "SS--", "it is no recipe"),
    ] {
        let outcome = folder.write("r.shp", &text).run(&format!("shapesh solve {question} --keep r.shp"));
        assert_eq!(outcome.ended(1, cause).ended(1, "left as it is").out, "");
        assert_eq!(folder.read("r.shp"), text);
    }
}

#[test]
fn a_bad_place_is_refused_before_the_search() {
    for (rest, status, cause) in [
        ("--keep no/r.shp", 1, "cannot write no/r.shp"),
        ("--keep .", 1, "cannot write ."),
        ("--keep /dev/null", 1, "not a regular file"),
        ("--keep -", 2, "a file of its own"),
        ("--keep r.shp > r.shp", 2, "a file of its own"),
        ("--keep r.svg --svg ./r.svg", 2, "a file of its own"),
        ("--keep r.shp SS--", 2, "for one shape, not 2"),
    ] {
        assert_eq!(run(&format!("shapesh solve {HARD_SHAPE} --time 1e6 {rest}")).ended(status, cause).out, "");
    }
    assert!(run("shapesh solve S---:cccc --keep r.shp; ls").ended(0, "not written").out.ends_with("below\n"));
}

#[test]
fn a_link_and_permissions_stay() {
    let solve = "shapesh solve SS--:SS-- --keep link > /dev/null";
    let line =
        format!("mkdir d; ln -s d/r.shp link; {solve}; chmod 600 d/r.shp; {solve}; ls -l d/r.shp; readlink link");
    let listed = run(&line).clean();
    assert!(listed.starts_with("-rw-------") && listed.ends_with("\nd/r.shp\n"), "{listed}");
}

#[test]
fn a_true_bound_is_proven_again() {
    let folder = Folder::new();
    folder.run("shapesh solve cc--:cc-- CrCr---- > r.shp").clean();
    assert!(!folder.run("shapesh check r.shp").clean().contains("minimal"));
    let said = folder.run("shapesh check --prove --work 1e9 r.shp").clean();
    assert!(
        said.contains("proven: no recipe for cc--:cc-- has fewer than 6 steps, so this one is minimal\n"),
        "{said}"
    );
    assert!(said.contains("proven: no recipe for CrCr---- has fewer than 2 steps"), "{said}");

    // It stops at the claim, far from a proof of the length.
    let (folder, _) = with_claw(" in {} steps, the fewest found. Not proven minimal: no recipe has fewer than 7.");
    let checked = &objects(&folder.run("shapesh check --prove --work 1e12 --json r.shp").clean())[0];
    assert_eq!((&checked["proven"], &checked["claims"][0]["claimed"]), (&json!(true), &json!(7)));
    folder.write("r.shp", TOWER).run("shapesh check --prove r.shp").ended(0, "states no lower bound");
}

#[test]
fn a_bound_that_is_not_reached_has_its_own_status() {
    let (folder, _) = with_claw(": {} steps, not proven minimal (lower bound 15)");
    let said = folder.run("shapesh check --prove --work 1e5 r.shp").ended(3, "").out;
    assert!(said.contains("not proven: the header claims 15 steps") && said.contains("the bound reached is"), "{said}");
    let checked = &objects(&folder.run("shapesh check --prove --time 0 --json r.shp").ended(3, "").out)[0];
    assert_eq!((&checked["valid"], &checked["proven"]), (&json!(true), &json!(false)));
    folder.run("shapesh check --prove --time 0 missing.shp r.shp").ended(1, "missing.shp");
}

#[test]
fn a_false_bound_fails_with_the_shorter_recipe() {
    let folder = Folder::new();
    folder.write("r.shp", format!("# SS--:SS--: 3 steps, proven minimal\n{DETOUR}"));
    folder.run("shapesh check --prove r.shp > s.shp").ended(1, "r.shp: line 1: the header is false");
    assert_eq!(folder.run("shapesh check s.shp").clean(), "ok: SS--:SS-- in 2 steps\n");
    assert_eq!(objects(&folder.run("shapesh check --prove --json r.shp").out)[0]["shorter"]["length"], 2);
}

#[test]
fn a_recipe_is_explained_by_its_own_steps() {
    let folder = Folder::new();
    let told = folder.write("r.shp", DETOUR).run("shapesh why --recipe r.shp --svg r.svg").clean();
    assert!(told.starts_with("true: this recipe makes SS--:SS-- in 3 steps."), "{told}");
    assert!(DETOUR.lines().all(|step| told.contains(step)), "{told}");
    assert!(folder.read("r.svg").contains("stack(SSSS, SS--)"));
    assert_eq!(folder.run("shapesh -e 'why(read_recipe(\"r.shp\"))'").clean(), told);
    let explained = &objects(&folder.run("shapesh why --recipe r.shp --json").clean())[0];
    assert_eq!(explained["explanation"][1]["text"], "stack(SSSS, SS--) -> SSSS:SS--. Drop step 1 on a start shape.");
    folder.run("shapesh why --recipe r.shp SSSS").ended(2, "cannot be used with");
    folder.run("cp r.shp r.svg; shapesh why --recipe r.svg --svg r.svg").ended(1, "also an input");
}

#[test]
fn why_names_and_draws_each_shape() {
    for code in ["SSSS", "CuCuCuCu", "RuRuRuRu", "CrCr----", "crcr----", "XuXuXuXu"] {
        assert!(run(&format!("shapesh why {code}")).clean().contains(code), "{code}");
    }
    let drawn = run("shapesh why S---:cccc SSSS --svg -").ended(0, "SSSS is left out").out;
    assert!(drawn.contains("the column at fault") && roxmltree::Document::parse(&drawn).is_ok());
}

#[test]
fn help_has_the_topics_of_the_repl() {
    for topic in ["claw", "stack", "layers", "start shapes"] {
        assert_eq!(
            run(&format!("shapesh help {topic}")).clean(),
            run(&format!("shapesh -e 'help \"{topic}\"'")).clean()
        );
    }
    assert!(run("shapesh help solve").clean().contains("--keep"));
    run("shapesh help clae").ended(2, "`claw`");
}

#[test]
fn a_number_may_be_a_columns_heading() {
    for (list, column, code) in [
        ("name,2024,2025\na,S---,SS--\n", "2025", "SS--"),
        ("2025\nSS--\n", "2025", "SS--"),
        ("name;3;2\na;S---;SS--\n", "2", "SS--"),
        ("[{\"2024\": \"S---\", \"2025\": \"SS--\"}]", "2025", "SS--"),
        ("[[\"name\", 2025], [\"a\", \"SS--\"]]", "2025", "SS--"),
        ("0,1,2\nSS--,a,b\n", "1", "SS--"),
        ("2\nS---,SS--\n", "2", "SS--"),
    ] {
        let outcome =
            Folder::new().write("list", list).run(&format!("shapesh craftable --file list --column {column}"));
        assert!(outcome.ended(0, "").out.starts_with(&format!("{code}\ttrue")), "{list}");
    }
}
