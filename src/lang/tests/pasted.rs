//! Scripts as forums and word processors leave them.

use super::{assert_errors, error, output};

#[test]
fn typographic_marks_are_read() {
    output("destroy_half(SSSS) → SS––\nrotate(“SS--”) –> ‘-SS-’\nrotate(SS—)\u{a0}—> −SS−\n5 − 3 -> 2\nset ops –swap");
    assert_errors(&[("rotate(SSSS) ⇒ SSSS", "U+21D2"), ("rotate(S—S—S—)", "dash")]);
}

#[test]
fn line_ends_and_marks_of_files() {
    assert_eq!(output("\u{feff}#!/usr/bin/env shapesh\r\n\r\n# 주석\r\nset layers 4  \r\nSSSS \t\r1"), "SSSS\n1\n");
}

#[test]
fn a_quoted_recipe_runs_as_steps() {
    let forms =
        [r#""A", "B""#, "\"A\",\n\"B\",\n", "[\n  \"A\",\n  \"B\"\n]", "['A', 'B']", "“A”, “B”", "\"A\"\n\"B\""];
    for form in forms {
        let with = |last| form.replace('A', "stack(SSSS, SSSS) -> SSSS:SSSS").replace('B', last);
        assert_eq!(output(&with("destroy_half(SSSS:SSSS) → SS--:SS--")), "", "{form}");
        assert_eq!(error(&with("destroy_half(SSSS:SSSS) -> SS--")).message(), "the result is SS--:SS--, not SS--");
    }
}

#[test]
fn other_ways_to_write_a_recipe_get_advice() {
    assert_errors(&[
        ("1. rotate(SSSS) -> SSSS", "no number before it"),
        ("1) rotate(SSSS) -> SSSS", "no number before it"),
        ("1.5", "numbers are integers"),
        ("rotate(SSSS) => SSSS", "the arrow is `->`"),
        ("rotate(SSSS) - > SSSS", "the arrow is `->`"),
        ("rotate(SSSS) – > SSSS", "the arrow is `->`"),
        ("rotate(SSSS) --> SSSS", "the arrow is `->`"),
        ("rotate(SSSS) -- > SSSS", "the arrow is `->`"),
        ("rotate(SSSS) > SSSS", "the arrow of a step is `->`"),
        ("[\"rotate(SSSS) - > SSSS\"]", "the arrow is `->`"),
        ("\"SSSS\" -> True", "craftable(SSSS) -> true"),
        ("S---:cccc -> false", "craftable(S---:cccc) -> false"),
        ("craftable(SSSS) -> TRUE", "did you mean `True`"),
        ("swap(SSSS, PPPP) -> SSPP, PPSS", "round brackets"),
        ("rotate(SSSS) -> SSSS, rotate(SSSS) -> SSSS", "a line of its own"),
        ("paint(CuCuCuCu, r)", "the colours are uncolored, red"),
        ("crystal_generator(CuCu----, purple)", "the colours are"),
        ("paint(CuCuCuCu, gren)", "did you mean `green`"),
        ("check work.shp", "shapesh check FILE"),
        ("HuHuHuHuHuHu", "`set scenario hex`"),
        ("?", "`help`"),
    ]);
}

#[test]
fn other_strings_stay_strings() {
    let script = r#"s = ["rotate(SSSS) -> PPPP"]; s[0]; ["a -> b", "c"]; print("rotate(SSSS) -> PPPP")"#;
    assert_eq!(output(script), "rotate(SSSS) -> PPPP\n[\"a -> b\", \"c\"]\nrotate(SSSS) -> PPPP\n");
    assert_errors(&[(r#""rotate(SSSS) -> SSSS", "hello""#, "not a step")]);
}

/// A line that ends in a comment is never taken for a plain step, so it shows what the whole grammar makes of it.
#[test]
fn runs_of_plain_steps_mean_what_any_statement_does() {
    let lines = [
        "rotate(SS--) -> -SS-",
        "x = stack(x, S---)",
        "x = rotate(x) -> x",
        "swap(SSSS, PPPP) -> (SSPP, _)",
        "len(x)",
        "craftable(x)",
        "and true",
        "|> rotate",
        "-> x",
        "in [x]",
        "not(true)",
        "-len(t)",
        "12(3)",
        "_ = rotate(x)",
        "true = len(t)",
        "len(not)",
        "cut(x) -> (a, b)",
        "solve = len(t)",
        "",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    let outcome =
        |script| super::run_source(crate::lang::Source::new("test", script)).map_err(|error| error.position());
    let mut ran = 0;
    for _ in 0..2000 {
        let mut line = || lines[random.usize(..lines.len()).min(random.usize(..lines.len()))];
        let script = ["x = SS--; t = 'ab'", line(), line(), line(), "x"];
        assert_eq!(outcome(script.join("\n")), outcome(script.join("#\n")), "{script:?}");
        ran += usize::from(outcome(script.join("\n")).is_ok());
    }
    assert!(ran > 100);
}
