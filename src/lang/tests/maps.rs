//! Maps and sets.

use super::{assert_errors, output};

#[test]
fn a_map_keeps_the_order_of_insertion() {
    let script = "d = dict([('b', 1), ['a', 2]]); e = d; d['c'] = 3; d['b'] += 10; d = remove(d, 'a'); d['a'] = 4
        for k, v in d { print(k, v) }
        for k in e { k }
        d; print(keys(d), values(d), len(d), get(d, 'z', 0), 'a' in d, 4 in d)";
    let wanted = r#"b 11|c 3|a 4|b|a|dict([("b", 11), ("c", 3), ("a", 4)])|["b", "c", "a"] [11, 3, 4] 3 0 true false|"#;
    assert_eq!(output(script), wanted.replace('|', "\n"));
    output("dict([(1, 2), (3, 4)]) -> dict([(3, 4), (1, 2)]); dict([(1, 2)]) + dict([(1, 3)]) -> dict([(1, 3)])");
    output("group_by(0..5, fn(n) = n % 2) -> dict([(0, [0, 2, 4]), (1, [1, 3])]); tally('aba')['a'] -> 2");
    output("tally([SS--, ----:SSSS, SSSS], craftable) -> dict([(true, 2), (false, 1)])");
    assert_errors(&[
        ("dict([('length', 1)])['lenght']", "did you mean `length`?"),
        ("d = dict(); d[1] += 1", "1 is not a key of a map of 0 keys"),
        ("remove(dict(), 1)", "is not a key"),
        ("dict([1])", "a pair of a key and a value"),
        ("get([1], 0, 0)", "expected a map"),
        ("d = {}", "dict("),
    ]);
}

#[test]
fn sets() {
    output(
        "s = set_of([3, 1, 3]); t = s; s += [2, 1]; keys(s) -> [3, 1, 2]; len(t) -> 2; s - t -> set_of([2])
         t - s -> set_of(); s + (0..3) -> set_of(0..4); s - (0..1000000000000) -> set_of(); s - [7] -> s
         remove(s, 1) -> set_of([2, 3]); sort(s) -> [1, 2, 3]; assert s != [3, 1, 2]; str(t) -> 'set_of([3, 1])'
         len(solve(set_of([SS--, SS--]))) -> 1",
    );
    assert_errors(&[("set_of() + 1", "items + [x]"), ("set_of() - 1", "items - [x]"), ("set_of([1])[0]", "keys(x)")]);
}

#[test]
fn equal_values_are_one_key() {
    let same = [
        "SS--, 'SS--'",
        "CuRr----, 'CuRr----'",
        "----, --------",
        "0..2, [0, 1]",
        "3..3, []",
        "(SS--, 1), ('SS--', 1)",
        "true, craftable(SS--)",
        "set_of([1, 2]), set_of([2, 1])",
        "solve(SS--), solve(SS--)",
        "low, SS--:cc--",
        "rotate, rotate",
    ];
    for (layers, pair) in same.into_iter().flat_map(|pair| [(5, pair), (20, pair)]) {
        output(&format!(
            "low = SS--:cc--; s = set_of([low]); set layers {layers}; len(set_of([{pair}])) -> 1; assert low in s"
        ));
    }
    output(
        "len(set_of([1, '1', [1], (1, 1), [1, 1], SSSS, CuCuCuCu, red, 'red', 'S', 'S-', '', dict(), set_of()])) -> 14",
    );
}

#[test]
fn a_range_is_not_walked_to_be_a_key() {
    output("len(set_of([map(0..100000, fn(i) = 0..4000000)])) -> 1");
}
