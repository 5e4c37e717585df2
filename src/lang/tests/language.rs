//! What scripts mean.

use super::{assert_errors, notes, output};

#[test]
fn bare_expressions_print_and_bindings_do_not() {
    let script = "a = stack(SSSS, SSSS); a\nswap(a, PPPP)\n[1, \"x\\\"\", a, red]\n\"text\"\n0..3\n1 < 2\nprint()";
    let lines = ["SSSS:SSSS", "(SSPP:SS--, PPSS:--SS)", r#"[1, "x\"", SSSS:SSSS, red]"#, "text", "0..3", "true", ""];
    assert_eq!(output(script), lines.join("\n") + "\n");
}

#[test]
fn a_word_never_takes_the_dash_of_an_arrow() {
    assert_eq!(output("destroy_half(SSSS)->SS--\nSS--->SS--\n----->----\n-S--->-S--"), "");
}

#[test]
fn the_board_decides_what_a_word_is() {
    assert_eq!(
        output("c = 1; cc = 2; SS = 3; c + cc + SS\nset parts 2\ncc\nSS\nset parts 1\nc\ncr"),
        "6\ncc\nSS\nc\ncr\n"
    );
    assert_eq!(output("set parts 1\nS\n-\nP\n--\nrotate(-) -> -\n3 - 1"), "S\n-\nP\n--\n2\n");
    assert_errors(&[
        ("SSSS = 1", "`SSSS` is a shape on the 5 × 4 board, so it cannot be a name"),
        ("set parts 1\nc = 1", "is a shape"),
        ("fn f(cccc) = 1", "is a shape"),
        ("fn f(c) = c\nset parts 1\nf(1)", "is a shape"),
        ("for PPPP in [] { }", "is a shape"),
        ("true = 1", "cannot be a name"),
        ("12 = 1", "is an integer"),
    ]);
}

#[test]
fn arithmetic() {
    output(
        "1 + 2 * 3 -> 7; (1 + 2) * 3 -> 9; 10 - 3 - 2 -> 5; 2 * 7 / 3 -> 4; 1_000 - -1 -> 1001
         -7 / 2 -> -4; -7 % 4 -> 1; 7 % -4 -> -1; -8 / 2 -> -4; -9223372036854775808 % -1 -> 0
         n = 3; -n -> -3; -(n + 1) -> -4; -len([n]) -> -1; 2 - -n -> 5",
    );
    assert_errors(&[
        ("1 / 0", "division by zero"),
        ("1 % 0", "division by zero"),
        ("9223372036854775807 + 1", "too large"),
        ("-9223372036854775808 / -1", "too large"),
        ("99999999999999999999", "too large"),
        ("len(-9223372036854775808..1)", "too large"),
        ("n = 3; n-1", "subtraction needs its spaces: `n - 1`"),
        ("5-3", "subtraction needs its spaces"),
        ("n = 3; n -1", "subtraction needs its spaces"),
        ("len([])-1", "subtraction needs its spaces"),
        ("1 + \"a\"", "cannot add a string to an integer"),
        ("SSSS * 2", "expected an integer, but this is a shape"),
    ]);
}

#[test]
fn lists_strings_and_ranges() {
    output(
        r#"xs = [1, 2] + [3,]; xs[0] -> 1; xs[-1] -> 3; xs[1..3] -> [2, 3]; xs[2..1] -> []; [[1, 2]][0][1] -> 2
           0..3 -> [0, 1, 2]; len(3..0) -> 0; (0..2) + [5] -> [0, 1, 5]; (5..9)[1] -> 6; 0..1 + 2 -> 0..3
           "모양" + "!" -> "모양!"; "모양!"[1] -> "양"; len("모양") -> 2; "abc"[1..3] -> 'bc'
           assert 2 in xs and not 4 in xs and "b" in "abc" and 5 in 0..1000000000000 and "SSSS" in [SSSS]
           assert "a" < "b" and 2 >= 2 and 1 != "1" and [1] != [1, 2] and (1, 2) != [1, 2]
           swap(SSSS, PPPP)[1] -> PPSS"#,
    );
    assert_errors(&[
        ("[1][1]", "index 1 is outside a list of 1 item"),
        ("[1][-2]", "outside"),
        ("\"ab\"[0..3]", "outside a string of 2 characters"),
        ("SSSS[0]", "try layers(x)"),
        ("a, b = [1, 2, 3]", "expected 2 values"),
        ("a, a = [1, 2]", "given twice"),
        ("SSSS < PPPP", "cannot put a shape and a shape in order"),
    ]);
}

#[test]
fn growing_a_list_leaves_its_copies_alone() {
    output(
        r#"a = [1]; b = a; a = a + [2]; b -> [1]; a = a + a; a -> [1, 2, 1, 2]; s = "x"; t = s; s = s + s; t -> "x""#,
    );
    output(
        r#"l = [0]; s = "모양"; for i in 1..40 { l = [-i] + l + [i]; s = "é" + s + str(i % 10) }; l -> -39..40
           len(s) -> 80; s[38..43] -> "é모양12"; kept = l; l = [1] + l; kept[0] -> -39; t = s; s = "a" + s; t[0] -> "é""#,
    );
    output("a = [1]; fn f() { a = a + [2]; a }; f() -> [1, 2]; a -> [1]");
}

#[test]
fn a_string_is_a_code_only_where_a_shape_is_expected() {
    assert_eq!(
        output(r#"s = "SSSS:----"; s; rotate(s); s == SSSS; s == "SSSS"; len(s)"#),
        "SSSS:----\nSSSS\ntrue\nfalse\n9\n"
    );
    assert_errors(&[("SSSS == \"hello\"", "test:1:1"), ("rotate(\"SSS\")", "test:1:8")]);
}

#[test]
fn braces_are_blocks_or_codes() {
    output(
        "{CuCuCuCu} -> CuCuCuCu; rotate({ Cu------ }) -> {--Cu----}
         if {SSSS} == SSSS { {PPPP} } else {cccc} -> PPPP
         fn f() = {CuCuCuCu} |> structure; f() -> SSSS
         fn g(x) = { y = x; y }; g(1) -> 1
         for s in [{SSSS}] {s -> SSSS}",
    );
}

#[test]
fn logic_short_circuits_and_refuses_unknown() {
    output(
        "assert true or 1 / 0 == 0; assert not (false and 1 / 0 == 0); assert not not true; assert not 1 == 2
         assert true or false and false; assert unknown == unknown and unknown != true",
    );
    let uses =
        ["if unknown { }", "not unknown", "true and unknown", "unknown or true", "assert unknown", "while unknown { }"];
    assert_errors(&uses.map(|script| (script, "neither true nor false")));
    assert_errors(&[("if 1 { }", "expected true or false"), ("1 < 2 < 3", "cannot be chained")]);
}

#[test]
fn branches_and_loops() {
    let script = "i = \"kept\"
        for i in 0..9 { if i == 1 { continue } else if i == 3 { break }; i }
        i
        n = 0
        while n < 5 { n = n + 2 }
        for a, b in [(1, 2), [3, 4]] { print(a, b, n) }
        x = if false { 1 }
            else { 2 }
        x";
    assert_eq!(output(script), "0\n2\nkept\n1 2 6\n3 4 6\n2\n");
    assert_errors(&[("break", "outside any loop"), ("for i in 0..1 { fn f() { break } }", "outside any loop")]);
}

#[test]
fn functions() {
    output(
        "fn factorial(n) = if n == 0 { 1 } else { n * factorial(n - 1) }; factorial(10) -> 3628800
         fn first_even(xs) { for x in xs { if x % 2 == 0 { return x } }; -1 }; first_even([1, 4, 6]) -> 4
         fn twice(f, x) = f(f(x)); twice(rotate, S---) -> --S-
         x = 1; fn shadow() { x = 2; x }; shadow() -> 2; x -> 1
         layers = layers(SSSS); layers = layers(PPPP); layers -> [PPPP]",
    );
    assert_errors(&[
        ("fn inner() = y; fn outer(y) = inner(); outer(1)", "unknown name `y`"),
        ("fn f(a, b) = a; f(1)", "`f` takes 2 arguments, but got 1"),
        ("x = 1; x(2)", "`x` is an integer, not a function"),
        ("x = print(1)", "gives no value"),
        ("return 1", "outside any function"),
        ("fn f() { fn g() = 1 }", "inside another"),
    ]);
}

#[test]
fn pipes_and_line_breaks() {
    output(
        "SSSS |> destroy_half |> stack(PPPP) -> SSPP:PP--
         assert SSSS |> destroy_half == SS--
         0..3 |> len + 1 -> 4
         x = SSSS   # a comment
            |> destroy_half
            |>
            rotate
         x ->
            -SS-
         stack(
            SSSS,  # bottom

            SSSS,
         ) -> SSSS:SSSS
         (1 +
          2
          * 3) -> 7",
    );
}

#[test]
fn the_last_value() {
    assert_eq!(output("S---; x = 5; rotate(_); _, b = (1, 2); rotate(_)"), "S---\n-S--\n--S-\n");
    assert_errors(&[("_", "there is none yet")]);
}

#[test]
fn binding_the_last_value_gets_one_note() {
    for script in ["SS--; _ = cc--; _ -> SS--", "fn _(x) = x", "[1]; for i in 0..3 { _ = _ + [i] }; _ -> [1]"] {
        assert!(matches!(&notes(script)[..], [note] if note.contains("`_` is always the last value")), "{script}");
    }
    assert!(notes("a, _ = cut(SSSS); for _ in 0..2 { }; fn f(_) = 1").is_empty());
}

#[test]
fn a_binding_can_assert_and_a_pair_can_leave_a_side_open() {
    let script = "b = stack(SS--, SS--) -> SS--:SS--; x, y = swap(SSSS, PPPP) -> (SSPP, _); print(b, y)
        7; swap(SSSS, PPPP) -> (_, PPSS); assert cut(SSSS) -> (SS--, _); ((1, 2), 3) -> ((_, 2), _); 7 -> _
        l = [1]; l = l + [2] -> l + [2]";
    assert_eq!(output(script), "SS--:SS-- PPSS\n7\n");
    assert_errors(&[
        ("b = stack(SS--, SS--) -> SS--", "the result is SS--:SS--, not SS--"),
        ("swap(SSSS, PPPP) -> (PPSS, _)", "the result is (SSPP, PPSS), not (PPSS, _)"),
        ("rotate(SSSS) -> (_, _)", "not (_, _)"),
        ("7; 8 -> _", "the result is 8, not 7"),
        ("7; assert (1, 8) == (1, _)", "right: (1, 7)"),
    ]);
}

#[test]
fn a_bare_set_lists_the_settings_as_a_script() {
    let listed = output("set scenario hex; set time 0.5; set accept rotated; set ops +cut; set goal SSS---; set");
    for line in ["set layers 4", "set parts 6", "set time 0.5", "set from default", "set ops +cut", "set goal SSS---"] {
        assert!(listed.lines().any(|shown| shown.split("  ").next() == Some(line)), "{listed}");
    }
    for listed in [listed, output("set # all")] {
        assert_eq!(output(&format!("{listed}set")), listed);
    }
}

#[test]
fn lengths_past_32_bits_are_whole() {
    assert_errors(&[
        ("a, b = 0..4294967298", "expected 2 values"),
        ("(0..4294967297)[-4294967298]", "a range of 4294967297 items"),
        ("[1, 2][4294967296]", "outside"),
        ("set layers 4294967301", "1 to 20 layers"),
    ]);
}

#[test]
fn commands_take_the_rest_of_the_expression() {
    assert_eq!(output("craftable ----:SSSS |> settle"), output("craftable(SSSS)"));
    assert_eq!(output("craftable(----:SSSS) == false"), "true\n");
    assert_eq!(output("craftable (----:SSSS) |> rotate; craftable ----:SSSS -> false"), "false\n");
    assert_errors(&[("x = solve SSSS", "solve(...)"), ("solve", "takes 1 argument")]);
}

#[test]
fn settings_and_bindings_that_outlive_them() {
    output(
        "a = SSSS:SSSS; set layers 2; pin_push(a) -> PPPP:SSSS; set layers 3; pin_push(a) -> PPPP:SSSS:SSSS
         set scenario hex; destroy_half(SSSSSS) -> SSS---; set scenario \"normal\"; a -> SSSS:SSSS
         for n in 1..3 { set parts n + 1 }; rotate(S--) -> -S-
         set time 0.5 # seconds
         limit = 2; set time limit; set ops +cut, -swap; set ops default
         set parts 4; set from {CuCuCuCu}, RuRuRuRu; set from a; set from default",
    );
    assert_errors(&[
        ("a = SSSS; set parts 6; rotate(a)", "SSSS does not fit the 5 × 6 board"),
        ("a = [SSSS:SSSS]; set layers 1; a[0]", "it needs `set layers 2` or more"),
        ("set from SSSS; set parts 2; craftable SS", "the start shape SSSS does not fit"),
        ("set layers 21", "1 to 20 layers, not 21"),
        ("set parts -1", "1 to 20 parts"),
        ("set parts 2.5", "1 to 20 parts"),
        ("set parts n", "test:1:11"),
        ("set layer 4", "did you mean `layers`?"),
        ("set time -1", "number of seconds"),
        ("set time nan", "number of seconds"),
        ("set scenario easy", "normal, hard, insane, hex"),
        ("set ops *cut", "+cut"),
        ("set ops -swop", "did you mean `swap`?"),
        ("set from SSSS,CuCuCuCu", "notation"),
    ]);
}

#[test]
fn notations_do_not_mix() {
    output("assert CuCuCuCu != SSSS; assert -------- == ----; rotate(CcCcCcCc) -> CcCcCcCc");
    assert_errors(&[
        ("stack(SSSS, CuCuCuCu)", "structure("),
        ("solve([SSSS, CuCuCuCu])", "structure("),
        ("rotate(CuCuCuCu) -> SSSS", "structure(x)"),
        ("paint(SSSS, red)", "game notation"),
        ("crystal_generator(Cu------)", "need a colour"),
        ("paint(CuCuCuCu, rde)", "did you mean `red`?"),
        ("paint(CuCuCuCu, 1)", "the colours are"),
    ]);
}

#[test]
fn the_games_settings_combine_in_any_order() {
    for script in [
        "set ops -cut; set factory game; len(solve(--SS)) -> 2; set ops default; len(solve(--SS)) -> 1",
        "set factory game; set ops -swap; len(solve(S--S)) -> 2; set factory puzzle; len(solve(S--S)) -> 4",
        "set factory game; set from CuCuCuCu; assert not is_craftable(XuXuXuXu)",
        "set accept rotated; len(solve(-SS-)) -> 1; set accept exact; len(solve(-SS-)) -> 2",
        "set scenario manufacture-hard; pin_push(S---:S---:S---:S---) -> P---:S---:S---:S---:S---",
        "set scenario hard; pin_push(S---:S---:S---:S---) -> P---:S---:S---:S---",
        "paint(CuCu----, black) -> CkCk----; black = red; paint(CuCu----, black) -> CrCr----",
        "fn black(x) = x; black(1) -> 1; fn f(black) = black; f(2) -> 2",
    ] {
        assert_eq!(crate::run_script(script, std::io::sink()).err().map(|fault| fault.to_string()), None, "{script}");
    }
}
