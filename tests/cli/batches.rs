//! `craftable` and `solve`: their formats, and lists of shapes.

use crate::harness::{Folder, objects, repository, run};
use serde_json::json;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

#[test]
fn craftable_prints_the_normalised_code() {
    assert_eq!(
        run("shapesh craftable SS--:---- ----:---- S---:cccc").clean(),
        "SS--\ttrue\n----\ttrue\nS---:cccc\tfalse\n"
    );
}

#[test]
fn json_has_the_promised_fields() {
    let out = run("shapesh --json craftable S---:cccc").clean();
    assert!(out.starts_with(r#"{"shape":"S---:cccc","craftable":false,"reason":""#), "{out}");
    let mut solved = objects(&(run("shapesh --json --time 600 solve SS--:SS-- SSSS S---:cccc").clean() + &out));
    assert!(solved.iter_mut().all(|answer| answer.as_object_mut().unwrap().remove("work").unwrap().is_u64()));
    let steps = solved[0]["steps"].clone();
    assert_eq!(steps.as_array().unwrap().len(), 2);
    let expected = |shape, steps, length| json!({"shape": shape, "craftable": true, "made": shape, "steps": steps, "length": length, "lower_bound": length, "minimal": true});
    assert_eq!(solved[..2], [expected("SS--:SS--", steps, 2), expected("SSSS", json!([]), 0)]);
    assert_eq!(solved[2], solved[3]);
}

#[test]
fn a_printed_recipe_is_a_script_that_checks_itself() {
    for question in [
        "P-P-:--P-:-ScS",
        "CuRrSbWy:P-P-crcr",
        "--scenario hex SSS---:PP----",
        "--from SS-- --ops +rotate_180 --SS",
        "SS-- S---:cccc cc--",
    ] {
        let folder = Folder::new();
        folder.run(&format!("shapesh solve --time 0.1 {question} > recipe.shp")).clean();
        assert_eq!(folder.run("shapesh < recipe.shp").clean(), "");
        folder.run("shapesh check recipe.shp").clean();
    }
}

#[test]
fn a_long_list_is_answered_in_order_on_any_number_of_threads() {
    let table = fs::read_to_string(repository().join("tests/cases/craftable-5x4.tsv")).unwrap();
    let (header, rows) = table.split_once('\n').unwrap();
    let answered = |row: &str| format!("{}\t{}\n", row.rsplit_once('\t').unwrap().0, row.split_once('\t').unwrap().1);
    let expected: String = rows.lines().map(answered).collect();
    let folder = Folder::new();
    folder.write("list", format!("{header}\n{}SSS\n{}", rows.repeat(10), rows.repeat(10)));
    for threads in [1, 2, 7] {
        let outcome =
            folder.run(&format!("shapesh craftable --threads {threads} --file list")).ended(1, "line 30002: ");
        assert!(outcome.out == expected.repeat(20), "{threads} threads");
    }
}

#[test]
fn first_recipes_come_in_order() {
    let asked = run(r#"tail -n 40 "$CASES/craftable-5x4.tsv""#).clean();
    let solved = run(r#"tail -n 40 "$CASES/craftable-5x4.tsv" | shapesh solve --time 0 --json --threads 3"#).clean();
    assert_eq!(solved.lines().count(), 40);
    for (row, object) in asked.lines().zip(objects(&solved)) {
        assert!(row.starts_with(&format!("{}\t{}\t", object["shape"].as_str().unwrap(), object["craftable"])));
        assert_eq!(object["steps"].is_array(), object["craftable"] == true);
    }
}

#[test]
fn a_bad_line_is_reported_in_its_place_and_the_rest_are_answered() {
    let folder = Folder::new();
    folder.write("list", "SSSS\nSSS\n\n----:SSSS\n");
    assert_eq!(folder.run("shapesh craftable < list").ended(1, "line 2: ").out, "SSSS\ttrue\n----:SSSS\tfalse\n");
    assert!(
        folder.run("shapesh craftable --file list 2>&1").out.lines().nth(1).unwrap().starts_with("error: list: line 2")
    );
    for command in ["craftable", "solve"] {
        let out = folder.run(&format!("shapesh {command} --json --file list")).ended(1, "line 2: ").out;
        assert!(out.lines().nth(1).unwrap().starts_with(r#"{"line":2,"error":""#), "{out}");
        assert_eq!(objects(&out)[2]["shape"], "----:SSSS");
    }
}

#[test]
fn a_header_is_noted_only_ahead_of_good_lines() {
    let noted =
        run(r"printf 'My goals\nshape,name\nSSSS,full\n' | shapesh craftable --json").ended(0, "note: <stdin>: line 2");
    assert_eq!(objects(&noted.out).len(), 1);
    run(r"printf 'SSSS\nshape\n' | shapesh craftable").ended(1, "error: <stdin>: line 2");
    run(r"printf 'shape\n' | shapesh craftable").ended(1, "error: <stdin>: line 1: the list has no codes");
    let mistyped = run(r"printf 'CuCuCuCx\nCuCuCuCu\n' | shapesh craftable --json").ended(1, "error: <stdin>: line 1");
    assert_eq!(objects(&mistyped.out)[0]["line"], 1);
    run(r"printf 'SSS\nSSSS\n' | shapesh craftable").ended(1, "error: <stdin>: line 1");
    assert_eq!(run("shapesh craftable").clean(), "");
}

#[test]
fn a_slow_producer_gets_each_answer_before_its_next_line() {
    for command in ["craftable --threads 4", "solve --json", "solve --json --time 0"] {
        let folder = Folder::new();
        let mut child =
            folder.command(&format!("shapesh {command}")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut input, mut answers) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        for code in ["SSSS", "SS--", "----:SSSS"].repeat(8) {
            writeln!(input, "{code}").unwrap();
            assert!(answers.next().unwrap().unwrap().contains(code));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn graphs_replace_the_recipe_and_a_chart_goes_beside_it() {
    assert!(run("shapesh solve SS-- --dot").clean().starts_with("digraph"));
    assert!(run("shapesh --mermaid solve SS--").clean().starts_with("flowchart"));
    assert_eq!(run("shapesh solve ----:SSSS --dot").ended(0, "has no graph").out, "");
    let folder = Folder::new();
    assert!(folder.run("shapesh solve SS-- SSSS:SSSS --svg chart.svg").clean().contains("destroy_half(SSSS) -> SS--"));
    let chart = folder.read("chart.svg");
    assert!(["<svg", "destroy_half", "stack"].iter().all(|part| chart.contains(part)), "{chart}");
    folder.run("shapesh solve ----:SSSS --svg chart.svg").ended(0, "not written");
    assert_eq!(folder.read("chart.svg"), chart);
    assert!(folder.run("shapesh solve SS-- --svg no/chart.svg").ended(1, "no/chart.svg").out.contains("-> SS--"));
}

#[test]
fn census_prints_names_and_numbers() {
    let table = fs::read_to_string(repository().join("tests/cases/census.tsv")).unwrap();
    let [layers, parts, count] = table.lines().nth(1).unwrap().split('\t').collect::<Vec<_>>()[..] else { panic!() };
    let census = format!("shapesh census --layers {layers} --parts {parts}");
    let out = run(&format!("{census} --verify")).clean();
    assert!(out.contains(&format!("craftable\t{count}\nverified\t")), "{out}");
    assert_eq!(objects(&run(&format!("{census} --json")).clean())[0]["craftable"].to_string(), count);
}

#[test]
fn polygons_reads_and_writes_the_judges_format() {
    let expected = run(r#"cat "$CASES/polygons.out""#).clean();
    assert_eq!(run(r#"shapesh polygons "$CASES/polygons.in""#).clean(), expected);
    assert_eq!(run(r#"shapesh polygons < "$CASES/polygons.in""#).clean(), expected);
    let matches: Vec<_> = expected.lines().skip(1).collect();
    assert_eq!(
        objects(&run(r#"shapesh polygons --json "$CASES/polygons.in""#).clean()),
        [json!({"count": 2, "matches": matches})]
    );
    run(r"printf '4\n1 2 3 4\n1\n1 2 5 4\n' | shapesh polygons").ended(1, "line 4");
}

#[test]
fn other_columns_of_codes_are_noted_once_and_can_be_chosen() {
    let folder = Folder::new();
    folder.write("list", format!("a,b\n{}", "SS--,cc--\n".repeat(30_000)));
    let first = folder.run("shapesh craftable --threads 3 --file list").ended(0, "line 2: only column 1");
    assert!(first.out == "SS--\ttrue\n".repeat(30_000) && first.err.matches("--column").count() == 1, "{}", first.err);
    folder.write("list", "a,b\nSS--,cc--\n");
    for column in ["2", "B"] {
        assert_eq!(folder.run(&format!("shapesh craftable --column {column} < list")).ended(0, "").out, "cc--\ttrue\n");
    }
    assert_eq!(
        folder.run("shapesh -e 'read_shapes(\"list\", \"b\") + read_shapes(\"list\", 1)'").out,
        "[cc--, SS--]\n"
    );
    assert_eq!(folder.run("shapesh craftable --column c < list").ended(1, "the header is `a,b`").out, "");
    folder.run("shapesh craftable --column 0 < list").ended(2, "from 1");
    folder.run("shapesh craftable --column 2 SS--").ended(2, "for a list");
}

#[test]
fn why_answers_as_the_language_does() {
    for options in ["", "--json", "--pictures"] {
        let wanted = run(&format!("shapesh {options} -e 'why -S--:SS--; why S---:cccc'")).clean();
        assert_eq!(run(&format!("shapesh why -S--:SS-- S---:cccc {options}")).clean(), wanted);
    }
    assert!(run("shapesh why SSS SS--").ended(1, "shape 1: ").out.contains("true"));
}

#[test]
fn several_shapes_share_one_graph() {
    for (option, start) in [("--dot", "digraph"), ("--mermaid", "flowchart")] {
        let graph = run(&format!("shapesh solve SS-- cc-- --time 0 {option}")).clean();
        assert!(graph.matches(start).count() == 1 && graph.contains("SS--") && graph.contains("cc--"), "{graph}");
    }
}

#[test]
fn each_answer_names_its_row() {
    let folder = Folder::new();
    folder.write("t.csv", "name,shape,n\nhalf,CuCu----,1\n").write("codes", "CuCu----\n");
    assert_eq!(folder.run("shapesh craftable --file t.csv").out, "CuCu----\ttrue\thalf\t1\n");
    for command in ["craftable --pictures", "why", "solve --work 0", "plan --work 0"] {
        let out = |rest: &str| folder.run(&format!("shapesh {command} --file {rest}")).ended(0, "").out;
        assert_eq!(out("t.csv"), format!("# line 2: half | 1\n{}", out("codes")));
        let row = r#","line":2,"cells":{"name":"half","n":"1"}}"#;
        assert_eq!(out("t.csv --json"), format!("{}{row}\n", out("codes --json").strip_suffix("}\n").unwrap()));
    }
    folder.run("shapesh solve --work 0 --file t.csv | shapesh check -").ended(0, "");
    let blueprint = "shapesh plan --blueprint --work 0 --file t.csv";
    assert_eq!(objects(&folder.run(&format!("{blueprint} --json")).out)[0]["cells"]["name"], "half");
    assert_eq!(folder.run(blueprint).ended(0, "note: line 2: half | 1").out.lines().count(), 1);
}

#[test]
fn the_rows_of_a_long_table_are_all_written_alike() {
    let folder = Folder::new();
    let rows = "SS--,a b,1\nSS--,x ,=1\nSS--,a\tb,\"c,d\"\nSS--,a,b # c\n";
    let answers = "SS--\ttrue\ta b\t1\nSS--\ttrue\tx\t'=1\nSS--\ttrue\ta\\tb\tc,d\nSS--\ttrue\ta\tb\n";
    folder.write("t.csv", rows.repeat(20_000));
    assert!(folder.run("shapesh craftable --file t.csv").clean() == answers.repeat(20_000));
}

#[test]
fn a_rows_cells_stay_text() {
    let folder = Folder::new();
    let row = json!({"shape": "SS--", "a": "=1+1", "b": "'@x", "c": "x\ty\n\u{1b}", "d": "\"=1\"", "e": -2, "f": "-x"});
    folder.write("t.json", row.to_string());
    assert_eq!(
        folder.run("shapesh craftable < t.json").clean(),
        "SS--\ttrue\t'=1+1\t''@x\tx\\ty\\n\\u{1b}\t\"\"\"=1\"\"\"\t-2\t'-x\n"
    );
    assert_eq!(objects(&folder.run("shapesh craftable --json < t.json").clean())[0]["cells"]["c"], row["c"]);
    folder.run("shapesh solve --work 0 < t.json | shapesh check -").clean();
}

#[test]
fn what_the_program_writes_reads_back_as_a_list() {
    for writer in [
        "shapesh craftable --json SS-- -S--",
        "shapesh solve --json --time 0 SS-- -S--",
        "shapesh --json -e '[SS--, -S--]'",
        "shapesh -e '[SS--, -S--]'",
    ] {
        let outcome = run(&format!("{writer} > l; shapesh -e 'read_shapes(\"l\")'")).ended(0, "");
        assert_eq!(outcome.out, "[SS--, -S--]\n", "{writer}");
    }
}
