//! The built-ins for lists and strings.

use super::{assert_errors, output};

#[test]
fn ordering() {
    output(
        r#"sort([3, -1, 2]) -> [-1, 2, 3]; sort([]) -> []; sort("cab") -> ["a", "b", "c"]; sort([SS--, PP--]) -> [PP--, SS--]
           sort(["bb", "c", "aa", "b"], len) -> ["c", "b", "bb", "aa"]
           fn key(s) = (-len(s), s); sort(["bb", "c", "aa", "b"], key) -> ["aa", "bb", "b", "c"]
           sort([SSSS, ----:SSSS], craftable) -> [----:SSSS, SSSS]; sort([[1, 2], [1], [0, 9]]) -> [[0, 9], [1], [1, 2]]
           min(3..9) -> 3; max(3..9) -> 8; min(["b", "a", "cc"], len) -> "b"; max(["b", "aa", "cc"], len) -> "aa"
           len(min([solve(SS--:SS--), solve(SS--)], len)) -> 1
           len(recipe_of(sort([destroy_half(SSSS), SSSS])[0])) -> 1"#,
    );
    assert_errors(&[
        ("sort([1, 'a'])", "in order"),
        ("max([[1], ['a']])", "in order"),
        ("sort([red, blue])", "a value that has an order"),
        ("min([])", "no items"),
        ("sort([1], 2)", "expected a function"),
        ("sort([1], print)", "gives no value"),
        ("sort(0..1000000000000)", "too long"),
    ]);
}

#[test]
fn sums_and_repeats() {
    output(
        r#"sum([]) -> 0; sum(1..101) -> 5050; sum([[1], [1, 2]], len) -> 3
           unique([1, "1", 1, [1], [1], SS--, SS--, red]) -> [1, "1", [1], SS--, red]
           unique("abca") -> ["a", "b", "c"]; len(unique([solve(SS--), solve(PPPP:SSSS), solve(SS--)])) -> 2
           fn digit(n) = n % 10; unique(0..20000, digit) -> 0..10; len(unique(0..20000)) -> 20000"#,
    );
    assert_errors(&[("sum([9223372036854775807, 1])", "too large"), ("sum(['a'])", "expected an integer")]);
}

#[test]
fn strings() {
    output(
        r#"int(" -12 ") -> -12; int("+1_000") -> 1000; int(7) -> 7
           split("a,,b", ",") -> ["a", "", "b"]; split("", ",") -> [""]; split("a\n b") -> ["a", "b"]
           split("모양", "") -> ["모", "양"]; split("a::b", "::") -> ["a", "b"]
           join(split("a,b", ","), "+") -> "a+b"; join([], ",") -> ""; join(1..4) -> "123"; join([[1], "x"], " ") -> "[1] x"
        "#,
    );
    assert_errors(&[
        ("int('1.5')", "\"1.5\" is not an integer"),
        ("int('')", "is not an integer"),
        ("int('_1')", "is not an integer"),
        ("int('99999999999999999999')", "too large"),
        ("split(SSSS, ':')", "expected a string"),
        ("join(0..1000000000000, 'a long separator, to reach the limit soon')", "the string is too long"),
    ]);
}
