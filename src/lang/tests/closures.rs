//! Functions as values, and what a function keeps to itself.

use super::{Record, assert_errors, error, folder, new_session, output, run_file};
use crate::lang::{Mode, Source};

#[test]
fn a_function_keeps_the_values_of_local_names() {
    output(
        "fn adder(n) = fn(x) = x + n; two = adder(2); three = adder(3); two(1) + three(1) -> 7; adder(1)(1) -> 2
         fn late() { n = 1; f = fn() = n; n = 2; f() }; late() -> 1
         fn own() { n = 1; f = fn() { n += 1; n }; [f(), f(), n] }; own() -> [2, 2, 1]
         curried = fn(a) = fn(b) = fn(c) { a * 100 + b * 10 + c }; curried(1)(2)(3) -> 123; [curried][0](4)(5)(6) -> 456
         fs = []; for i in 0..3 { fs += [fn() = i] }; map(fs, fn(f) = f()) -> [0, 1, 2]
         top = 1; live = fn() = top; top = 2; live() -> 2
         down = fn(n) = if n == 0 { 0 } else { down(n - 1) }; down(5) -> 0
         early = fn(xs) { for x in xs { if x > 1 { return x } }; 0 }; early(0..5) -> 2; 3 |> two -> 5
         fn tall(n) = fn(s) { set layers n; len(layers(pin_push(s))) }; tall(1)(SSSS) -> 1
         adder(1) -> adder(1); assert adder(1) != adder(2)",
    );
    assert_errors(&[
        ("(fn(x) = x)()", "a function takes 1 argument, but got 0"),
        ("[1][0](2)", "expected a function"),
        ("for i in 0..1 { f = fn() { break } }", "outside any loop"),
    ]);
    let report = error("fn f(xs) = map(xs, fn(x) = 1 / x)\nf([0])").to_string();
    assert!(
        ["test:1:28", "in a function, called at test:1:12", "in `f`, called at test:2:1"]
            .iter()
            .all(|part| report.contains(part)),
        "{report}"
    );
}

#[test]
fn a_local_name_is_the_top_level_one_until_it_is_bound() {
    output(
        "x = 1; fn f() { all = []; for i in 0..2 { all += [x]; x = 5 }; all }; f() -> [1, 5]; f() -> [1, 5]
         fn g(b) { if b { x = 2 }; x }; g(true) -> 2; g(false) -> 1
         fn h() { for x in 7..8 { }; x }; h() -> 1; fn k(x) { for x in 7..8 { }; x }; k(3) -> 3",
    );
}

#[test]
fn a_functions_set_ends_with_the_call() {
    output(
        "fn tall(s) { set layers 4; craftable(s) }; tall(SS--) -> true; len(layers(pin_push(SSSS:SSSS:SSSS:SSSS))) -> 5
         fn push(s) = pin_push(s); fn low(s) { set layers 1; return push(s) }; low(SSSS) -> PPPP; push(SSSS) -> PPPP:SSSS",
    );
    let useless = ["set layers 4", "1; set time 0; return", "if true { 1 } else { set time 0 }"];
    useless.iter().for_each(|body| assert_errors(&[(&format!("fn f() {{ {body} }}"), "this `set` does nothing")]));
}

#[test]
fn a_used_files_functions_keep_its_names() {
    let library = "use 'inner.shp'; half = destroy_half(SSSS); fn helper() = half; fn f() = helper(); seen = early
        fn g() = [len('ab'), red, deep(), depth]; fn open() = theirs; later = fn() = half; for len in 0..1 { }";
    let main = "early = 1; fn len(x) = 0; use 'lib.shp'; seen -> 1; half -> SS--
        half = --SS; fn helper() = 0; red = 0; depth = 0; fn deep() = 0; theirs = 7
        print(f(), g(), open(), later(), half)";
    let files = [("main.shp", main), ("lib.shp", library), ("inner.shp", "depth = 2; fn deep() = depth")];
    let home = folder("library", &files);
    assert_eq!(run_file(&home.join("main.shp")).unwrap(), "SS-- [2, red, 2, 2] 7 SS-- --SS\n");

    let (mut session, mut restored) = (new_session(), new_session());
    let first = format!(
        "early = 1; use {:?}; half = 0; fn by(k) = fn(n) = n * k; m = dict([(SS--, set_of([by(3)]))])",
        home.join("lib.shp")
    );
    session.run(Source::new("input", first), Mode::Repl, &mut Record::default()).unwrap();
    restored.restore(serde_json::from_str(&serde_json::to_string(&session.snapshot()).unwrap()).unwrap()).unwrap();
    restored
        .run(Source::new("input", "f() -> SS--; keys(m[SS--])[0](2) -> 6"), Mode::Repl, &mut Record::default())
        .unwrap();
}

#[test]
fn help_shows_a_function_with_its_comment() {
    let script =
        "# Not this.\n\n# Doubles.\n# Twice.\nfn f(x) {\n  2 * x\n}\n# Adds one.\ng = fn(x) = x + 1\nhelp f; help(g)";
    assert_eq!(output(script), "# Doubles.\n# Twice.\nfn f(x) {\n  2 * x\n}\n# Adds one.\ng = fn(x) = x + 1\n");
}
