//! What other programs make of what shapesh gives them.

use crate::harness::{Folder, run};
use crate::tty::Tty;

#[test]
fn zsh_is_told_of_subcommands_in_the_first_word_and_of_each_options_values() {
    let script = run("shapesh completions zsh").clean();
    assert!(script.contains("case $line[1] in") && !script.contains("$line[2]"));
    assert!(script.contains("{_shapesh_commands; _files}"), "a script's name still completes");
    let shapes = script.lines().find(|line| line.starts_with("'*:codes"));
    assert!(shapes.is_some_and(|line| line.ends_with(":( )' \\")), "options complete beside a shape");
    assert!(script.contains(":NAME:(normal ") && script.contains(":FILE:_files") && !script.contains("_default"));
}

#[test]
fn bash_completes_a_scenario() {
    let words = "COMP_WORDS=(shapesh solve --scenario he); COMP_CWORD=3";
    let line = format!(
        "shapesh completions bash > c; bash -c '. ./c; {words}; _shapesh shapesh he --scenario; echo $COMPREPLY'"
    );
    assert_eq!(run(&line).clean(), "hex\n");
}

#[test]
fn the_man_page_has_a_date_and_short_lines() {
    let page = run("shapesh man").clean();
    let title: Vec<_> = page.lines().find(|line| line.starts_with(".TH")).unwrap().split(' ').collect();
    assert!(title[1] == "SHAPESH" && title[3].split('-').map(str::len).eq([4, 2, 2]), "{title:?}");
    assert_eq!(page.lines().find(|line| line.ends_with(' ')), None);
    let running_text = page.split(".nf").next().unwrap();
    assert_eq!(running_text.lines().find(|line| line.len() > 80 || line.is_empty()), None);
}

#[test]
fn the_history_is_private() {
    let folder = Folder::new();
    Tty::start(&folder, "umask 022; exec shapesh").wait_for("shapesh>").enter("1");
    let modes = folder.run("ls -ld state state/shapesh state/shapesh/history | cut -c 1-10").clean();
    assert_eq!(modes, "drwx------\ndrwx------\n-rw-------\n");
}

#[test]
fn a_script_that_is_pasted_line_by_line_runs_as_it_would_from_a_file() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    for line in ["n = 1", "n = n + 1", "  * 10", "x = SSSS", "\t|> destroy_half", "# turn it", "\t|> rotate"] {
        tty.enter(line);
    }
    tty.enter("y = if n == 0 { 1 }");
    tty.enter("else { 2 }");
    assert_eq!(tty.enter("print(n, x, y)"), "11 -SS- 2");
    tty.enter("save pasted.shp");
    assert_eq!(folder.run("shapesh pasted.shp").clean(), "11 -SS- 2\n");
}
