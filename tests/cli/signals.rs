//! Signals, and waits that Ctrl-C must end.

use crate::harness::{ENDLESS_LOOP, Folder};
use crate::tty::Tty;
use rustix::process::Signal;

const CTRL_C: &str = "\x03";

#[test]
fn ctrl_c_ends_a_wait_for_a_fifo_or_the_terminal() {
    let folder = Folder::new();
    // Nobody has `idle` open, and `silent` has a writer that writes nothing.
    let mut tty = Tty::start(&folder, "mkfifo idle silent; exec shapesh 3<> silent");
    tty.wait_for("shapesh>").enter("n = 42");
    let waits = [
        "read_shapes(\"idle\")",
        "use \"silent\"",
        "use \"/dev/stdin\"",
        "read_shapes(\"/dev/stdin\")",
        "svg(SSSS, \"full\")",
    ];
    folder.run("mkfifo full").clean();
    for (number, wait) in waits.iter().enumerate() {
        tty.press(&format!("{number} + 70 * 100; {wait}\r")).wait_for(&(number + 7000).to_string());
        assert!(tty.reply_to(CTRL_C).contains("interrupted"), "{wait}");
        assert_eq!(tty.enter("n"), "42", "{wait}");
    }
    let mut script = Tty::start(&folder, "exec shapesh -e '6 * 7; use \"silent\"' 3<> silent");
    assert_eq!(script.wait_for("42").press(CTRL_C).finish(), Some(130));
}

#[test]
fn an_interrupt_that_the_parent_ignores_stays_ignored() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "trap '' INT; exec shapesh -e '6 * 7; 900 + len(read_shapes(\"/dev/stdin\"))'");
    tty.wait_for("42").signal(Signal::INT).press("SS--\r\x04");
    assert_eq!(tty.finish(), Some(0));
    assert!(tty.text().contains("901"));
}

#[test]
fn a_kill_at_the_prompt_gives_the_terminal_back() {
    for signal in [Signal::TERM, Signal::HUP] {
        let folder = Folder::new();
        let mut tty = Tty::repl(&folder, "");
        assert!(!tty.echoes() && tty.screen().bracketed_paste());
        assert_eq!(tty.signal(signal).finish(), None);
        assert!(tty.echoes() && !tty.screen().bracketed_paste());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_resize_during_a_paste_drops_nothing() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    // More than the terminal holds, so the editor is inside the paste when the write returns.
    tty.press(&format!("\x1b[200~len([{}", "1,\r".repeat(10_000)));
    for _ in 0..20 {
        tty.wait_until_asleep().signal(Signal::WINCH);
    }
    tty.press("1]) * 3\x1b[201~\r")
        .wait_until("answer", |tty| tty.text().contains("30003") || tty.text().contains("error"));
    assert!(!tty.text().contains("error"), "{}", tty.text());
}

#[test]
fn a_dumb_terminal_gets_ctrl_c_and_no_escapes() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "TERM=dumb CLICOLOR=1 exec shapesh");
    assert_eq!(tty.wait_for("shapesh>").enter("len([1,\r2])").lines().last(), Some("2"));
    tty.press("len([\r").wait_until("second line", |tty| tty.line().is_empty()).reply_to(CTRL_C);
    assert_eq!(tty.enter("6 * 7"), "42");
    assert!(tty.press(&format!("{ENDLESS_LOOP}\r")).wait_for("begun").reply_to(CTRL_C).contains("interrupted"));
    for line in ["clear", "SSSS", "nonsense"] {
        tty.enter(line);
    }
    assert_eq!(tty.press("\x04").finish(), Some(0));
    assert!(!tty.raw.contains(&0x1b));

    let mut redirected = Tty::start(&folder, "TERM=dumb exec shapesh > log");
    redirected.wait_for("shapesh>").enter("SS--");
    assert_eq!((redirected.press("\x04").finish(), folder.read("log")), (Some(0), "SS--\n".into()));
}

#[test]
fn a_request_to_end_gets_the_best_so_far() {
    let hard = crate::harness::HARD_SHAPE;
    for (command, progress, wanted, signal) in [
        (format!("solve {hard}"), "searching: best", "set goal", Signal::TERM),
        (format!("solve {hard} --json"), "searching: best", "\"steps\"", Signal::HUP),
        (format!("plan {hard}"), "planning: best", "to build", Signal::TERM),
        (format!("-e 'write(\"b.shp\", solve({hard}))'"), "searching: best", "set goal", Signal::HUP),
    ] {
        let folder = Folder::new();
        let mut tty = Tty::start(&folder, &format!("exec shapesh --time 600 {command} > f"));
        assert_eq!(tty.wait_for(progress).signal(signal).finish(), None, "{command}");
        assert!(folder.read("f").contains(wanted), "{command}: {}", folder.read("f"));
    }
}

#[test]
fn a_repl_that_is_asked_to_end_shows_its_search_first() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "--time 600");
    tty.press(&format!("solve {}\r", crate::harness::HARD_SHAPE)).wait_for("searching: best");
    assert_eq!(tty.signal(Signal::TERM).finish(), None);
    assert!(tty.text().contains("not proven minimal") && tty.echoes(), "{}", tty.text());
}

#[test]
fn ctrl_c_stops_a_long_comparison_and_a_long_listing() {
    let folder = Folder::new();
    let mut tty = Tty::repl(&folder, "");
    let setup = "for i in [1] { xs = [SSSS:SSSS:SSSS:SSSS:SS--]; t = ' '; for i in 0..22 { xs = xs + xs; t = t + t } }";
    tty.enter(setup);
    let reply = tty.press("6 * 7; t + 'SSSS' in xs\r").wait_for("42").reply_to(CTRL_C);
    assert!(reply.contains("interrupted"), "{reply}");
    let before = tty.raw.len();
    tty.press("xs\r").wait_for("SS--, SSSS").press(CTRL_C).wait_until("ellipsis", |tty| tty.text().contains('…'));
    assert!(tty.raw.len() - before < 26 << 22);
}

#[test]
fn the_finished_answers_of_a_waiting_list_are_drawn() {
    for (command, answered) in [("solve", "proven minimal"), ("plan", "to build")] {
        let folder = Folder::new();
        let mut tty = Tty::start(&folder, &format!("exec shapesh {command} --time 0 --svg chart.svg"));
        assert_eq!(tty.press("SS--\r").wait_for(answered).press(CTRL_C).finish(), Some(130));
        assert!(folder.read("chart.svg").contains("SS--") && !tty.text().contains("error"), "{}", tty.text());
    }
}

#[test]
fn a_signal_during_the_layout_still_gives_a_blueprint() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "exec shapesh plan CrRgSbWy:CuCuCuCu --rate 30 --time 0 --blueprint > f");
    // On a fast machine the layout may be over before its status shows.
    tty.wait_until("layout", |tty| tty.text().contains("laying out") || tty.text().contains("takes"));
    tty.press(CTRL_C).finish();
    assert!(folder.read("f").starts_with("SHAPEZ2-"), "{}", tty.text());
}

#[test]
fn a_signal_stops_a_large_layout_that_has_no_result_yet() {
    let folder = Folder::new();
    let mut tty = Tty::start(&folder, "exec shapesh plan CwCwCwCw:RwRwRwRw --rate 17280 --time 0 --blueprint > f");
    tty.wait_until("layout", |tty| tty.text().contains("laying out: trying"));
    tty.press(CTRL_C).finish();
    assert!(folder.read("f").is_empty() && tty.text().contains("interrupted before a blueprint"), "{}", tty.text());
}
