//! What errors say, and where they point.

use super::{assert_errors, error, output};

#[test]
fn a_report_has_the_file_line_column_and_a_caret() {
    let report = "\
error: unknown function `stak`
 --> test:2:6
  |
2 | 모양 = stak(a, a)
  |        ^^^^
  |
  = help: did you mean `stack`?";
    assert_eq!(error("a = SSSS\r\n모양 = stak(a, a)\r\n").to_string(), report);
}

#[test]
fn failed_checks_show_both_sides() {
    assert_errors(&[
        ("rotate(SS--) -> SS--", "the result is -SS-, not SS--"),
        ("swap(SSSS, PPPP) -> (PPSS, SSPP)", "the result is (SSPP, PPSS), not (PPSS, SSPP)"),
        ("assert 1 + 1 == 3", "left: 2"),
        ("assert rotate(S---) -> S---", "right: S---"),
        ("assert false, \"a \" + \"reason\"", "assertion failed: a reason"),
    ]);
}

#[test]
fn syntax_errors_are_in_the_users_terms() {
    let cases = [
        ("stack(a, b", "this `(` is never closed", (1, 6)),
        ("stack(a, b\nrotate(a)\n", "this `(` is never closed", (1, 6)),
        ("for i in 0..3 {\n  i\n", "this `{` is never closed", (1, 15)),
        ("stack(a b)", "expected `,` or `)`, but found `b`", (1, 9)),
        ("stack(a\n b)", "expected `,` or `)`, but found `b`", (2, 2)),
        ("[1, 2)", "expected `,` or `]`, but found `)`", (1, 6)),
        ("rotate(a))", "this `)` closes nothing", (1, 10)),
        ("1\nx =", "expected a value, but the input ends", (2, 4)),
        ("1 + * 2", "expected a value, but found `*`", (1, 5)),
        ("a |> 'f'", "expected a name, but found `'f'`", (1, 6)),
        ("SSSS SSSS", "expected the end of the statement, but found `SSSS`", (1, 6)),
        ("if true 1", "expected `{`, but found `1`", (1, 9)),
        ("for x [1] { }", "expected `in`, but found `[`", (1, 7)),
        ("fn f = 1", "expected `(`, but found `=`", (1, 6)),
        ("use parts", "expected a path in quotes, but found `parts`", (1, 5)),
        ("set layers\n1", "expected a value, but the line ends", (1, 11)),
        ("x = \"abc\n1", "this string is not closed on its line", (1, 5)),
        ("\"a\\qb\"", "unknown escape in a string", (1, 3)),
        ("1 @ 2", "`@` has no place here", (1, 3)),
        ("(1, 2, 3)", "round brackets hold one value or a pair", (1, 1)),
    ];
    let got = cases.map(|(script, ..)| (script, error(script).message().to_owned(), error(script).position().unwrap()));
    let wrong: Vec<_> = got.iter().zip(cases).filter(|(got, case)| (&*got.1, got.2) != (case.1, case.2)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn habits_of_other_languages_get_advice() {
    assert_errors(&[
        ("print SSSS", "print(...)"),
        ("let a = 1", "needs no keyword"),
        ("true && false", "write `and`"),
        ("r.length", "no fields"),
        ("1.5", "numbers are integers"),
        ("if a = 1 { }", "`==` compares"),
        ("stack(cSSc, cccS) -> cSSc:---S 크리스탈 파괴", "put `#` before it"),
        ("map(xs, lambda x: x)", "fn(x) ="),
        ("// note", "starts with #"),
        ("in = 3", "`in` is a keyword"),
    ]);
}

#[test]
fn unknown_words() {
    assert_errors(&[
        ("tower = SSSS; towr", "did you mean `tower`?"),
        ("fn f(shape_a) = shape_b; f(1)", "did you mean `shape_a`?"),
        ("SSSS |> pinpush", "did you mean `pin_push`?"),
        ("TRUE", "did you mean `True`?"),
        ("help stak", "did you mean `stack`?"),
        ("ssss", "SSSS"),
        ("SSSSSS", "--parts 6"),
        ("cS--:-S--:SS--:cS", "layer 4"),
        ("{abc}", "test:1:"),
    ]);
    assert!(!error("zzzzzz").to_string().contains("did you mean"));
    assert_eq!(error("rotate(SSSS:cS)").position(), Some((1, 13)));
}

#[test]
fn an_error_in_a_function_names_the_call() {
    let error = error("fn half(x) = destroy_half(x)\nhalf(3)");
    assert_eq!(error.position(), Some((1, 27)));
    assert!(error.to_string().contains("in `half`, called at test:2:1"), "{error}");
}

#[test]
fn a_long_line_is_clipped_round_its_fault() {
    let error = error(&format!("[{0}oops, {0}]", "1, ".repeat(10_000)));
    let report = error.to_string();
    assert!(report.len() < 600 && report.contains("test:1:30002") && report.contains("1, oops, 1"), "{report}");
    assert!(super::error(&"x".repeat(100_000)).to_string().len() < 800);
}

#[test]
fn control_characters_are_never_echoed_raw() {
    let scripts = ["\x1b[2J", "oops # \x1b[2J", "rotate(\"\x1b[2J\")", "use \"\x1b\"", "set ops \x1b", "help \x07"];
    let more = ["assert false, \"\x1b\"", "\"\x1b\" -> \"\u{9b}\"", "set from \0", "set layers \u{202e}"];
    let reports = scripts.into_iter().chain(more).map(|script| error(script).to_string());
    for text in reports.chain([output("s = \"\x1b[2J\u{202e}\"; s; [s]; print(s, s)")]) {
        assert!(
            !text.contains(|letter: char| (letter.is_control() && letter != '\n') || letter == '\u{202e}'),
            "{text:?}"
        );
    }
    assert_eq!(output(r#""a\tb\nc""#), "a\tb\nc\n");
}
