//! Options, codes that look like options, and usage errors.

use crate::harness::{Folder, objects, run};

#[test]
fn codes_may_start_with_dashes() {
    let out = run("shapesh craftable -S--:SS-- --cc ---- ----:SSSS ----CrRu '{CuCuCuCu}'").clean();
    assert_eq!(out, "-S--:SS--\ttrue\n--cc\ttrue\n----\ttrue\n----:SSSS\tfalse\n----CrRu\ttrue\nCuCuCuCu\ttrue\n");
}

#[test]
fn bare_dashes_are_shapes_only_where_they_fit() {
    assert_eq!(run("shapesh craftable - --parts 1").clean(), "-\ttrue\n");
    assert_eq!(run("shapesh craftable -- -S --parts 2").clean(), "--\ttrue\n-S\ttrue\n");
    assert_eq!(run("shapesh --parts 1 craftable --").clean(), "--\ttrue\n");
    assert_eq!(run("shapesh craftable -- -S--").clean(), "-S--\ttrue\n");
    assert_eq!(run("echo SSSS | shapesh craftable -").clean(), "SSSS\ttrue\n");
}

#[test]
fn options_stand_anywhere() {
    for line in [
        "--layers 1 --parts 2 craftable -S S-:S-",
        "craftable --layers=1 -S --parts=2 S-:S-",
        "--parts 7 craftable -S S-:S- --scenario hex --layers 1 --parts 2",
    ] {
        assert_eq!(run(&format!("shapesh {line}")).ended(1, "shape 2: ").out, "-S\ttrue\n");
    }
    assert_eq!(Folder::new().write("list", "SSSS\n").run("shapesh --file list craftable").clean(), "SSSS\ttrue\n");
}

#[test]
fn values_may_start_with_dashes() {
    assert_eq!(run("shapesh -e --SS -eSS--:SS--").clean(), "--SS\nSS--:SS--\n");
    assert_eq!(run("shapesh craftable --from=PP-- PP--").clean(), "PP--\ttrue\n");
    let solved =
        objects(&run("shapesh solve --from --SS --ops -swap --ops +rotate_180 SS-- --json --time 600").clean());
    assert_eq!(solved[0]["steps"], serde_json::json!(["rotate_180(--SS) -> SS--"]));
}

#[test]
fn scenarios_set_the_board() {
    assert_eq!(run("shapesh --scenario hex craftable SSSSSS").clean(), "SSSSSS\ttrue\n");
    run("shapesh --scenario normal craftable S---:S---:S---:S---:S---").ended(1, "layers");
    run("shapesh --scenario insane craftable S---:S---:S---:S---:S---").clean();
}

#[test]
fn usage_errors_name_their_cause_and_give_status_2() {
    for (line, remark) in [
        ("--layers 21 craftable SSSS", "1 to 20"),
        ("craftable SSSS --parts 0", "1 to 20"),
        ("--threads 0 solve SSSS", "--threads"),
        ("solve SSSS --time -1", "seconds"),
        ("solve SSSS --time", "--time"),
        ("solve SSSS --ops +cutt", "`cut`"),
        ("solve SSSS --from SSS", "--from"),
        ("solve SSSS --scenario easy", "normal, hard, insane, hex, manufacture, manufacture-hard"),
        ("solve SSSS --factory real", "puzzle, game"),
        ("solve SSSS --accept any", "exact, rotated, vortex"),
        ("solve SSSS --color sometimes", "always"),
        ("solve SSSS --dot --mermaid", "--dot"),
        ("craftable SSSS --jsno", "--json"),
        ("craftable SSSS --file list", "not both"),
        ("craftable -x", "-x"),
        ("solv SSSS", "`solve`"),
        ("-e 1 script.shp", "cannot be used with"),
        ("--parts 3 --ops +rotate_180 solve SSS", "even number of parts"),
        ("check", "<FILE>"),
        ("census --layers 20 --parts 20", "20 × 20"),
        ("census --layers 1 --ops -swap", "--ops"),
    ] {
        assert_eq!(run(&format!("shapesh {line}")).ended(2, remark).out, "", "{line}");
    }
}

#[test]
fn a_mistyped_code_is_an_input_error_even_after_a_dash() {
    run("shapesh craftable --ss").ended(1, "--SS");
    run("shapesh solve -S--:SS").ended(1, "layer 2");
}

#[test]
fn a_misplaced_word_gets_advice() {
    run("shapesh SS--:SS--").ended(1, "shapesh solve SS--:SS--");
    run("shapesh trace SS--").ended(2, "shapesh -e 'trace(");
    run("shapesh solve HuHuHuHuHuHu").ended(1, "--scenario hex");
    Folder::new().write("list.txt", "SSSS\n").run("shapesh craftable list.txt").ended(1, "--file list.txt");
}

#[test]
fn help_has_examples_for_every_command() {
    for command in
        ["", "craftable", "solve", "plan", "why", "check", "test", "census", "polygons", "completions", "man"]
    {
        let help = run(&format!("shapesh {command} --help")).clean();
        assert!(help.contains(&format!("Examples:\n  shapesh {command}")), "{help}");
        assert_eq!(run(&format!("shapesh help {command}")).clean(), help);
    }
    assert_eq!(run("shapesh --version").clean(), format!("shapesh {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_and_the_man_page_cover_the_subcommands_options() {
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = run(&format!("shapesh {command}")).clean();
        for word in ["craftable", "polygons", "scenario", "mermaid", "verify"] {
            assert!(text.contains(word), "{command} lacks {word}");
        }
    }
    assert!(run("shapesh man").clean().contains(".SH EXAMPLES"));
}

#[test]
fn forced_colour_leaves_a_pipe_its_plain_text() {
    for line in ["craftable SSSS ----:SSSS", "solve SS--:SS-- --time 600", "-e 'swap(SSSS, PPPP)'"] {
        let coloured = run(&format!("shapesh --color always {line}")).clean();
        assert!(coloured.contains('\x1b'), "{line}");
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), run(&format!("shapesh {line}")).clean());
    }
    assert_eq!(objects(&run("shapesh --color always --json craftable SSSS").clean()).len(), 1);
}
