//! Nothing that the user wrote is replaced without being asked for.

use crate::harness::{Folder, run};

/// The three ways to draw into a file, which follow one rule.
fn drawings(name: &str) -> [String; 3] {
    [
        format!("shapesh solve SS-- --svg {name}"),
        format!("shapesh -e 'svg(SS--, \"{name}\")'"),
        format!("echo 'destroy_half(SSSS) -> SS--' | shapesh check - --svg {name}"),
    ]
}

#[test]
fn a_chart_replaces_only_a_picture() {
    let folder = Folder::new();
    folder
        .write("goals.txt", "SS--\n")
        .run("ln -s goals.txt link.svg; ln -s old.svg other; ln -s old.svg alias.svg")
        .clean();
    folder.run("shapesh solve --file goals.txt --svg goals.txt").ended(1, "an input");
    for line in ["goals.txt", "link.svg", "other"].into_iter().flat_map(drawings) {
        folder.write("old.svg", "old").run(&line).ended(1, "left alone");
        assert_eq!([folder.read("goals.txt"), folder.read("old.svg")], ["SS--\n", "old"], "{line}");
    }
    for name in ["old.svg", "alias.svg", "empty", "new.txt"] {
        for line in drawings(name) {
            folder.write("old.svg", "old").write("empty", "").run(&format!("rm -f new.txt; {line}")).clean();
            assert!(folder.read(name).contains("<svg") && folder.path("alias.svg").is_symlink(), "{line}");
        }
    }
}

#[test]
fn a_name_of_another_format_or_with_a_control_character_is_refused() {
    let folder = Folder::new();
    for (name, cause) in [("y.png", "not PNG"), ("y.PDF", "not PDF"), ("y.svg/", "no file's name")] {
        drawings(name).iter().for_each(|line| assert_eq!(folder.run(line).ended(1, cause).out, ""));
    }
    folder.run(r#"shapesh -e 'svg(SS--, "out\tower.svg")'"#).ended(1, "between folders");
    folder.run(r#"shapesh solve SS-- --svg "$(printf 'out\tower.svg')""#).ended(1, "between folders");
    folder.run(r#"shapesh -e 'svg(SS--, "-")'"#).ended(1, "./-");
    assert_eq!(folder.run("ls -A").clean(), "");
}

#[test]
fn a_chart_for_an_open_stream_goes_after_what_is_there() {
    let folder = Folder::new();
    for line in drawings("/dev/stdout").into_iter().chain([format!("{} 2>&1", drawings("/dev/fd/2")[1])]) {
        folder.write("log.txt", "before\n").run(&format!("{{ {line}; }} >> log.txt")).clean();
        let log = folder.read("log.txt");
        assert!(log.starts_with("before\n") && log.ends_with("</svg>\n"), "{line}");
    }
    let printed = folder.run("shapesh solve SS-- cc-- --time 0 --svg -").clean();
    assert!(roxmltree::Document::parse(&printed).is_ok() && !folder.path("-").exists());
    run("shapesh solve SS-- --svg - --json").ended(2, "only the chart");
}

#[test]
fn answers_are_not_added_to_their_own_list() {
    let folder = Folder::new();
    for line in ["--file list >> list", "< list >> list"] {
        folder.write("list", "SS--\n").run(&format!("shapesh craftable {line}")).ended(1, "the list itself");
        assert_eq!(folder.read("list"), "SS--\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_folder_that_takes_no_new_file_keeps_its_old_one() {
    let folder = Folder::new();
    folder.write("shut/chart.svg", "old");
    // Root may write anywhere, unless it gives up the capability.
    let limited = if rustix::process::geteuid().is_root() { "setpriv --bounding-set -dac_override" } else { "" };
    let line =
        format!("chmod 555 shut; {limited} shapesh solve SS-- --svg shut/chart.svg; s=$?; chmod 755 shut; exit $s");
    folder.run(&line).ended(1, "cannot write shut/chart.svg");
    assert_eq!(folder.read("shut/chart.svg"), "old");
}

#[test]
fn a_file_keeps_its_permissions_and_a_new_one_follows_the_umask() {
    let line =
        "umask 022; echo old > a.svg; chmod 640 a.svg; shapesh -e 'svg(SS--, \"a.svg\"); svg(SS--, \"~/b.svg\")'";
    assert_eq!(run(&format!("{line}; ls -l a.svg b.svg | cut -c 1-10")).clean(), "-rw-r-----\n-rw-r--r--\n");
}

#[test]
fn no_input_is_replaced_by_a_chart() {
    let folder = Folder::new();
    let files = [
        ("w.shp", "write('w.shp', 1, true)"),
        ("g.svg", "SS--\n"),
        ("r.svg", "destroy_half(SSSS)\n"),
        ("s.svg", "svg(SSSS, 's.svg')\n"),
    ];
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    folder.write("outer.shp", "use 'r.svg'").run("ln -s g.svg link.svg").clean();
    for command in [
        "solve --file g.svg --svg g.svg",
        "solve --file link.svg --svg ./g.svg",
        "solve --svg link.svg < g.svg",
        "plan --file g.svg --svg g.svg",
        "plan --blueprint --file g.svg --svg g.svg",
        "check r.svg --svg r.svg",
        "check outer.shp --svg r.svg",
        "s.svg",
        "< s.svg",
        "- < w.shp",
    ] {
        folder.run(&format!("shapesh --time 0 {command}")).ended(1, "an input");
    }
    files.iter().for_each(|(name, text)| assert_eq!(&folder.read(name), text));
}
