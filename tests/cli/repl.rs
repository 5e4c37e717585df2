//! The REPL, through a pseudo-terminal.

use crate::harness::{ENDLESS_LOOP, Folder, HARD_SHAPE};
use crate::tty::Tty;

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const ERASE_LINE: &str = "\x15";

#[test]
fn bindings_are_drawn_kept_and_listed() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    let drawn = tty.enter("tower = stack(SS--, SS--)");
    assert!(drawn.starts_with("tower = SS--:SS--") && drawn.lines().count() > 2, "{drawn}");
    tty.enter("rotate(tower)");
    assert_eq!(tty.enter("_ == -SS-:-SS-"), "true");
    tty.enter("n = 3");
    assert_eq!(tty.enter("bindings"), "n     = 3\ntower = SS--:SS--");
    assert_eq!(tty.press(CTRL_D).finish(), Some(0));
}

#[test]
fn a_failed_line_changes_nothing() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    tty.enter("n = 1");
    assert!(tty.enter("n = 2; set parts 6; rotat(SSSSSS)").contains("did you mean `rotate`"));
    assert_eq!(tty.enter("if rotate(SS--) == -SS- { print(n) }"), "1");
    assert_eq!(tty.press("exit\r").finish(), Some(0));
}

#[test]
fn an_open_bracket_continues_on_the_next_line() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    assert!(tty.enter("for n in [1,\r2] { # (\r\tprint(n * 21)\r}").ends_with("}\n21\n42"));
    tty.press("len([\r").wait_until("second line", |tty| tty.line().is_empty());
    assert_eq!(tty.reply_to(CTRL_C), "");
    assert_eq!(tty.enter("\"(\""), "(");
}

#[test]
fn pasted_and_typed_ahead_scripts_run() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    let reply = tty.paste("fn twice(n) {\r\n\tn * 2\r\n}\r\n\r\nlist = twice(21)\r\nlist\r\nsave pasted.shp\r\n");
    assert!(reply.ends_with("list = 42\n42\nsaved pasted.shp"), "{reply}");
    assert_eq!(tty.press("a = 100\rb = a + 23\rb * 1000\rquit\r").finish(), Some(0));
    assert!(tty.text().contains("123000"));
}

#[test]
fn tab_completes_built_ins_bindings_settings_and_paths() {
    let folder = Folder::new();
    folder.write("parts/claws.shp", "");
    let mut tty = Tty::repl(&folder, "");
    tty.enter("my_tower = 1");
    for (keys, completed) in [
        ("x = destroy_h\t;", "x = destroy_half;"),
        ("1 + my_\t;", "1 + my_tower;"),
        ("set sce\t he\t;", "set scenario hex;"),
        ("use \"par\tc\t\";", "use \"parts/claws.shp\";"),
        ("paint(x, r\t);", "paint(x, red);"),
        ("x |> crystal_generator(m\t);", "x |> crystal_generator(magenta);"),
        ("sav\t par\t;", "save parts/;"),
    ] {
        tty.press(keys).wait_for_line(completed).press(ERASE_LINE);
    }
}

#[test]
fn a_hint_shows_the_arguments_still_to_come() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    tty.enter("fn tower(low, high) = stack(low, high)");
    for (keys, line) in [
        ("tower", "tower(low, high)"),
        ("tower(rotate(SS--)", "tower(rotate(SS--), high)"),
        ("tower([1, 2], ", "tower([1, 2], high)"),
        ("SSSS |> tower(", "SSSS |> tower(high)"),
        (&format!("towe{RIGHT};"), "tower;"),
    ] {
        tty.press(keys).wait_for_line(line).press(ERASE_LINE);
    }
    let mut plain = Tty::repl(&folder, "--color never");
    plain.enter("fn tower(low, high) = stack(low, high)");
    plain.press("tower(").wait_for_line("tower(  # tower(low, high)");
    assert!(!String::from_utf8_lossy(&plain.raw).contains("\x1b[0m"));
}

#[test]
fn a_line_is_highlighted_as_it_is_typed() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    let line = "assert rotate(SS--) != \"text\" + 12 + unbound;";
    tty.press(line).wait_for_line(line);
    let (row, end) = tty.screen().cursor_position();
    let colour = |word| tty.screen().cell(row, end - (line.len() - line.find(word).unwrap()) as u16).unwrap().fgcolor();
    let colours = ["assert", "rotate", "SS--", "text", "12", "unbound"].map(colour);
    assert!((1..colours.len()).all(|at| !colours[..at].contains(&colours[at])), "{colours:?}");
}

#[test]
fn help_covers_the_language_and_the_commands() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    let overview = tty.enter("help");
    assert!(overview.contains("pin_push") && overview.contains("save FILE"), "{overview}");
    assert!(tty.enter("help pin_push").contains("pin_push("));
    assert!(tty.enter("help save").contains("save! FILE"));
}

#[test]
fn save_writes_a_script_that_runs_and_never_overwrites_unasked() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "--parts 2");
    for line in ["a = rotate(S-)", "a = nonsense", "a"] {
        tty.enter(line);
    }
    assert_eq!(tty.enter("save \"내 작업.shp\""), "saved 내 작업.shp");
    tty.enter("a = stack(a, a); a");
    assert!(tty.enter("save 내 작업.shp").contains("already exists"));
    assert_eq!(folder.run("shapesh '내 작업.shp'").clean(), "-S\n");
    tty.enter("save! 내\\ 작업.shp  # again");
    assert_eq!(folder.run("shapesh '내 작업.shp'").clean(), "-S\n-S:-S\n");
    assert!(tty.enter("save no/such.shp").contains("cannot write no/such.shp"));
    assert_eq!(tty.enter("save = 1; save + 1"), "save = 1\n2");
}

#[test]
fn ctrl_c_stops_a_loop_or_a_search_and_keeps_the_bindings() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "--time 1000");
    tty.enter("n = 42");
    assert!(tty.press(&format!("{ENDLESS_LOOP}\r")).wait_for("begun").reply_to(CTRL_C).contains("interrupted"));
    let reply = tty.press(&format!("solve {HARD_SHAPE}\r")).wait_for("searching: best").reply_to(CTRL_C);
    assert!(reply.contains("not proven") && !reply.contains("searching"), "{reply}");
    assert_eq!(tty.enter("n"), "42");
}

#[test]
fn two_repls_at_once_keep_both_histories() {
    let folder = Folder::new();
    let (mut one, mut other) = (Tty::repl(&folder, ""), Tty::repl(&folder, ""));
    one.enter("1 + 1");
    other.enter("len([\"\\\\n\",\r2])");
    one.enter("3 + 3");
    drop((one, other));
    let mut next = Tty::repl(&folder, "");
    next.press(UP).wait_for_line("3 + 3");
    next.press(UP).wait_for("shapesh> len([\"\\\\n\",\n2])");
    next.press(UP).press(UP).wait_for_line("1 + 1");
}

#[test]
#[cfg(target_os = "linux")]
fn a_history_that_cannot_be_written_is_reported_once_and_loses_nothing() {
    let folder = Folder::new();
    let saved = "1 + 1\n".repeat(85);
    folder.write("state/shapesh/history", &saved);
    let mut tty = Tty::start(&folder, "ulimit -f 1; exec shapesh");
    let reply = tty.wait_for("shapesh>").enter("1000 + 2000");
    assert!(reply.starts_with("warning: cannot save the history") && reply.ends_with("3000"), "{reply}");
    assert_eq!(tty.enter("2000 + 2000"), "4000");
    assert_eq!(folder.read("state/shapesh/history"), saved);
}

#[test]
fn pasted_control_characters_are_not_echoed() {
    for options in ["", "--color never"] {
        let folder = Folder::new();
        let mut tty = Tty::repl(&folder, options);
        assert!(tty.paste("a\x07\x0e").contains("error"));
        tty.press(UP).wait_for_line("a▯▯");
        assert!(!tty.raw.contains(&0x07) && !tty.raw.contains(&0x0e));
    }
}

#[test]
fn redirected_results_are_plain_and_hold_no_prompt() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "> log");
    tty.enter("half = SS--");
    assert_eq!(tty.press(CTRL_D).finish(), Some(0));
    assert_eq!(folder.read("log"), "half = SS--\n");
}
