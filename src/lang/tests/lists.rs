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
        ("sort([(1, 2), (1, 'a')])", "in order"),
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

#[test]
fn the_usual_functions() {
    output(
        r#"any([false, true]) -> true; any([]) -> false; all([]) -> true; all([true, false]) -> false
           any(0..1000000000000, fn(i) = i == 3) -> true; all([1, 0], fn(i) = 1 / i == 0) -> false
           count("SS-S", fn(c) = c == "S") -> 3; flat_map(1..4, fn(n) = 0..n) -> [0, 0, 1, 0, 1, 2]
           zip("ab", 0..1000000000000) -> [("a", 0), ("b", 1)]; enumerate("é") -> [(0, "é")]
           reverse("aé") -> "éa"; reverse((1, 2)) -> [2, 1]; reverse([]) -> []
           replace("aaa", "aa", "b") -> "ba"; replace("aé", "", "-") -> "-a-é-"; replace("", "a", "b") -> ""
           assert starts_with("ab", "") and not starts_with("a", "ab") and ends_with("ab", "b")
           "a" in 0..3 -> false; SSSS in ["a", SSSS] -> true; [SSSS] == ["a"] -> false; 5 not in [5] -> false
           sort([0..2, [0]]) -> [[0], 0..2]; len(unique([0..2, [0, 1], ----, --------])) -> 4"#,
    );
    assert_errors(&[
        ("any([unknown])", "neither true"),
        ("flat_map([1], fn(x) = x)", "expected a list"),
        ("zip(1, [])", "test:1:5"),
    ]);
}

#[test]
fn a_sort_agrees_with_the_librarys() {
    let mut random = fastrand::Rng::with_seed(23);
    let mut word = || String::from_iter((0..random.usize(..20)).map(|_| random.choice(['a', 'a', 'a', 'é']).unwrap()));
    let mut pairs = Vec::from_iter((0..500_i64).map(|number| (number * 7 % 5 - 2, word())));
    let script = format!("xs = {pairs:?}; sort(xs); sort(xs, fn(x) = x[1]); sort(xs, fn(x) = (x[1], x[0]))");
    let mut by_word = pairs.clone();
    by_word.sort_by_key(|pair| pair.1.clone());
    pairs.sort();
    let mut by_both = pairs.clone();
    by_both.sort_by_key(|pair| pair.1.clone());
    assert_eq!(output(&script), format!("{pairs:?}\n{by_word:?}\n{by_both:?}\n"));
}

#[test]
fn updates_slices_and_formats() {
    output(
        r#"xs = [1, 2, 3]; ys = xs; xs[-1] = 9; xs[0] += 1; xs += [4]; xs -> [2, 2, 9, 4]; ys -> [1, 2, 3]
           xs[1..] -> [2, 9, 4]; xs[..2] -> [2, 2]; xs[..] -> xs; xs[-1..] -> [4]; xs[4..] -> []; "aé"[1..] -> "é"
           [0, 1] * 3 -> [0, 1, 0, 1, 0, 1]; "ab" * 2 -> "abab"; [1] * -1 -> []; [] * 1000000000000 -> []
           long = "a" * 300; f"{1}{long}{[2]}" -> "1" + long + "[2]"
           n = 7; n -= 1; n *= 2; n /= 5; n %= 3; n -> 2; g = [[0], [0]]; h = g; g[1][0] = 1; h -> [[0], [0]]
           fn own() { xs[0] = 0; n += 1; (xs[0], n) }; own() -> (0, 3); xs[0] -> 2; n -> 2
           fn inside(v) { v[0] = v; v }; inside([1]) -> [[1]]
           fn late(x) = x + (if true { x = 5; 1 } else { 0 }); late(1) -> 2
           fn exchanged(a, b) { a, b = (b, a); [a, b] }; exchanged(1, 2) -> [2, 1]
           d = dict([("k", SS--)]); f"{d["k"]} {{{n + 1}}} {'é'}{[n]}\t" -> "SS-- {3} é[2]\t"; f'' -> ""
           f"{if n == 2 { "two" } else { n }}" -> "two"; f"{f"{n}"}" -> "2""#,
    );
    assert_errors(&[
        ("xs = [1]; xs[1] = 0", "test:1:14"),
        ("[1][2..]", "index 2.. is outside"),
        ("t = 'a'; t[0] = 'b'", "a list or a map to change"),
        ("nope += 1", "unknown name `nope`"),
        ("len([]) = 1", "only a name"),
        ("f'a {nope}'", "test:1:6"),
        ("f'{1 +}'", "hold one expression"),
        ("f'{1'", "needs its `}`"),
        ("n = 1; f'{n:3}'", "takes no format"),
    ]);
}
