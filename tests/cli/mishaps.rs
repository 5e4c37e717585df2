//! Closed pipes, full disks, huge lines, control characters and tight limits.

use crate::harness::{Folder, run};

#[test]
fn a_closed_pipe_ends_endless_output_quietly() {
    for producer in [
        "yes SSSS 2>/dev/null | shapesh craftable",
        "yes SS-- 2>/dev/null | shapesh solve --json",
        "yes SSS 2>/dev/null | shapesh craftable 2>&1",
        "yes SSS 2>/dev/null | shapesh solve 2>&1",
        "printf 'shape\\nSSSS' > list; shapesh -e 'while true { a = read_shapes(\"list\") }' 2>&1",
        "shapesh -e 'while true { print(SSSS) }'",
    ] {
        let folder = Folder::new();
        let out = folder.run(&format!("{{ {producer}; echo $? > status; }} | head -n 1")).clean();
        assert_eq!((out.lines().count(), folder.read("status")), (1, "0\n".into()), "{producer}");
    }
    let cut_short =
        run("{ yes SSS 2>/dev/null | shapesh craftable 2>&1 > out; echo $? > status; } | head -n 1; cat status");
    assert!(cut_short.clean().ends_with("\n1\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    for line in ["craftable SSSS", "solve SS--", "-e SSSS", "census --layers 1", "--help", "man", "completions bash"] {
        let outcome = run(&format!("shapesh {line} > /dev/full")).ended(1, "No space left");
        assert_eq!(outcome.err.matches("cannot write").count(), 1, "{outcome:?}");
    }
    let beside = run("shapesh solve SS-- --svg chart.svg > /dev/full; cat chart.svg").ended(0, "No space left");
    assert!(beside.out.contains("</svg>"));
    run("shapesh solve SS-- --svg /dev/full").ended(1, "No space left");
    assert_eq!(run("shapesh craftable SSS SSSS 2> /dev/full").ended(1, "").out, "SSSS\ttrue\n");
}

#[test]
fn a_chart_that_cannot_be_written_leaves_the_old_one() {
    let folder = Folder::new();
    folder.write("chart.svg", "old");
    folder.run("ulimit -f 1; shapesh solve SS--:SS-- --svg chart.svg").ended(1, "cannot write chart.svg");
    assert_eq!(folder.run("ls -A; cat chart.svg").clean(), "chart.svg\nold");
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_line_is_refused_in_little_memory() {
    let feed = |command| {
        let line = r"{ head -c 100000000 /dev/zero | tr '\0' S; printf '\nSSSS\n'; } 2>/dev/null";
        let outcome = run(&format!("{line} | (ulimit -v 100000; shapesh {command})")).ended(1, "line 1");
        assert!(outcome.err.len() < 500);
        outcome.out
    };
    assert_eq!(feed("craftable"), "SSSS\ttrue\n");
    assert_eq!(feed(""), "");
    assert_eq!(feed("polygons"), "");
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_fit_a_small_address_space() {
    let limited = |line| run(&format!("ulimit -v 200000; shapesh --threads 500 {line}"));
    assert_eq!(limited(r#"craftable --file "$CASES/craftable-5x4.tsv""#).ended(0, "header").out.lines().count(), 3000);
    assert!(limited("solve P-P-:--P-:-ScS --time 0.5").clean().contains("P-P-:--P-:-ScS"));
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_address_space_is_an_error_and_no_crash() {
    let outcome = run("ulimit -v 100000; shapesh -e 'SSSS; a = [1]; while true { a = a + a }'").ended(1, "error: ");
    assert_eq!(outcome.out, "SSSS\n");
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_is_an_error_in_any_room() {
    for limit in ["-v 100000", "-s 1024"] {
        run(&format!("ulimit {limit}; shapesh -e 'fn f(x) = [[[f(x)]]]; f(1)'")).ended(1, "nest");
    }
}

#[test]
fn control_characters_are_never_echoed() {
    let folder = Folder::new();
    let nasty = "\x1b[31m\x07\u{9b}\x7f";
    folder.write("nasty", nasty).write("list", format!("title{nasty}\nSSSS\nSS{nasty}\n"));
    for line in [
        "craftable \"$N\"",
        "craftable --json \"$N\"",
        "solve --json --file list",
        "craftable --file \"$N\"",
        "solve SS-- --svg \"no/$N\"",
        "--layers \"$N\"",
        "--ops \"$N\"",
        "\"--$N\"",
        "\"$N\"",
        "\"$N\" \"$N\"",
        "help \"$N\"",
        "nasty",
        "check nasty",
        "polygons nasty",
        "-e \"print('$N')\"",
        "--json -e \"print('$N')\"",
    ] {
        let outcome = folder.run(&format!("N=$(cat nasty); shapesh {line} 2>&1"));
        assert!(!outcome.out.is_empty(), "{line}");
        assert!(!outcome.out.contains(|letter: char| letter.is_control() && letter != '\n'), "{line}: {outcome:?}");
    }
}
