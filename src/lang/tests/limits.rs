//! Scripts at and past the limits. They run on a test thread's small stack.

use super::{assert_errors, folder, new_session, output, project, run_file};
use crate::lang::limits::*;
use crate::lang::{Host, Mode, Source, Value};

fn nested(opener: &str, middle: &str, closer: &str, depth: usize) -> String {
    format!("{}{middle}{}", opener.repeat(depth), closer.repeat(depth))
}

#[test]
fn nesting() {
    let kinds =
        [("(", ")"), ("[", "]"), ("str(", ")"), ("if true { ", " }"), ("for i in 0..1 {", "}"), ("1 + 1 * (", ")")];
    for (opener, closer) in kinds {
        assert!(!output(&nested(opener, "1", closer, NESTING)).is_empty());
        assert_errors(&[
            (&nested(opener, "1", closer, NESTING + 1), "nested too deeply"),
            (&opener.repeat(100_000), "nested too deeply"),
            // This would never end if the parser backtracked at each level.
            (&nested(opener, "1 @", closer, NESTING), "`@` has no place"),
        ]);
    }
    output(&format!("f = {}1", "fn() = ".repeat(NESTING)));
    assert_errors(&[(&format!("f = {}1", "fn() = ".repeat(100_000)), "functions are nested too deeply")]);
    assert_errors(&[(&format!("f'{{{}}}'", "(".repeat(100_000)), "nested too deeply")]);
    assert_errors(&[("x = []; while true { x = [x] }", "lists are nested too deeply")]);
}

#[test]
fn long_runs_of_operators_are_not_deep() {
    let many = |piece: &str| piece.repeat(20_000);
    output(&format!("0{} -> 20000", many(" + 1")));
    output(&format!("S---{} -> S---", many(" |> rotate")));
    output(&format!("assert {}true{}", many("not "), many(" and not 1 == 2")));
    output(&format!("\"a\"{} -> \"a\"", many("[0]")));
    output(&format!("{}{{ 1 }} -> 1", many("if false { 0 } else ")));
    assert_errors(&[(&many("if "), "round brackets")]);
    // Each opening mark is read to the end of the line only once.
    assert_errors(&[(&format!("set ops {}", "\"\\".repeat(500_000)), "no operation")]);
}

#[test]
fn recursion() {
    output(&format!("fn down(n) = if n == 1 {{ 1 }} else {{ 1 + down(n - 1) }}; down({CALL_DEPTH}) -> {CALL_DEPTH}"));
    assert_errors(&[
        ("fn f(x) = f(x); f(1)", "calls are nested too deeply: the limit is 10,000 calls"),
        ("fn f(x) = map([x], f); f(1)", "calls are nested too deeply"),
        ("fn f() { set layers f(); 1 }; f()", "calls are nested too deeply"),
        (&format!("fn f() = {}; f()", nested("[", "f()", "]", 50)), "calls are nested too deeply"),
    ]);
}

#[test]
fn values_that_keep_growing() {
    let each = |text: &str| String::from_iter((0..39).map(|number| text.replace('N', &number.to_string())));
    assert_errors(&[
        ("x = [1]; while true { x = x + x }", "the list is too long"),
        ("x = [1]; while true { x = [x, x] }", "the list is too long"),
        ("[] + (0..1000000000000)", "the list is too long"),
        ("s = \"ab\"; while true { s = s + s }", "the string is too long"),
        ("s = \"ab\"; for i in 0..20 { s = s + s }; x = [s]; while true { x = x + x }", "too much text"),
        ("fn f(xs) = f(reverse(xs)); f(0..100000)", "too much memory"),
        ("s = \"ab\"; for i in 0..22 { s = s + s }; fn f(t) = f(join([t, 1])); f(s)", "too much memory"),
        ("[0] * 1000000000000", "the list is too long"),
        // Each old version becomes a copy as it is read.
        (
            &format!("b = sort(0..1000000); {} {}", each("vN = b; b = b + (0..100000);"), each("vN[0] + ") + "0"),
            "too much memory",
        ),
        ("set_of(0..1000000000000)", "the list is too long"),
        ("d = dict(); while true { d[0] = d }", "nested too deeply"),
        ("fn wrap(f) = fn() = f; f = len; while true { f = wrap(f) }", "nested too deeply"),
    ]);
}

#[test]
fn a_long_line() {
    output(&format!("#{}", "x".repeat(LINE_BYTES - 1)));
    assert_errors(&[(&format!("1\n#{}", "x".repeat(LINE_BYTES)), "this line is too long")]);
}

#[test]
fn a_long_history_is_kept_then_dropped() {
    let turns = |count| format!("x = destroy_half(SSSS); for i in 1..{count} {{ x = rotate(x) }}; len(recipe_of(x))");
    assert_eq!(output(&turns(HISTORY_DEPTH)), "5\n");
    assert_errors(&[(&turns(HISTORY_DEPTH + 1), "history is too long")]);
}

#[test]
fn a_long_chain_of_files() {
    let files: Vec<_> = (0..=USE_DEPTH + 1).map(|n| (format!("{n}.shp"), format!("use \"{}.shp\"", n + 1))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    let error = run_file(&folder("chain", &files).join("0.shp")).unwrap_err();
    assert!(error.message().contains("`use` is nested too deeply"), "{error}");
}

#[test]
fn the_manual_states_the_limits() {
    let page = std::fs::read_to_string(project("docs/limits.md")).unwrap().replace(',', "");
    let limits = [
        ("Brackets", NESTING),
        ("Calls", CALL_DEPTH),
        ("Files", USE_DEPTH),
        ("Items", LIST_ITEMS),
        ("Results", RESULTS),
        ("A string", STRING_BYTES),
        ("All the strings", LIST_TEXT_BYTES),
        ("All values", VALUE_BYTES),
        ("A line of a script", LINE_BYTES),
        ("One `trace`", PICTURE_CELLS),
        ("Operations", HISTORY_DEPTH),
        ("A line of any other", crate::input::MAX_LINE),
        ("A script", crate::input::MAX_TEXT),
        ("A drawn polygon", crate::polygon::MAX_DRAWN),
    ];
    for (subject, limit) in limits {
        let stated = |row: &str| row.starts_with(&format!("| {subject}")) && row.contains(&format!("| {limit} "));
        assert!(page.lines().any(stated), "{subject}: {limit}");
    }
}

/// A host that notes how much stack is left.
struct Gauge(usize);

impl Host for Gauge {
    fn value(&mut self, _: Option<&str>, _: &Value) -> std::io::Result<()> {
        self.0 = stacker::remaining_stack().unwrap();
        Ok(())
    }
}

fn stack_left(script: &str) -> usize {
    let mut gauge = Gauge(0);
    new_session().run(Source::new("test", script), Mode::Script, &mut gauge).unwrap();
    gauge.0
}

/// A bare value is shown between statements, where no call holds a stack of its own.
#[test]
fn a_small_stack_grows_once_for_the_whole_run() {
    let small = std::thread::Builder::new().stack_size(1 << 20);
    assert!(small.spawn(|| stack_left("1")).unwrap().join().unwrap() > 4 << 20);
}
