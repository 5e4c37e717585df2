//! Recipes that are written, read back, named and improved.

use super::check::check;
use super::{assert_errors, folder, output, run_file};
use std::fs;

#[test]
fn a_recipe_survives_a_file() {
    let path = folder("round-trip", &[]).join("claw.shp");
    let shown = output(&format!(
        "set time 0; r = solve([P-P-:--P-:-ScS, SS--]); write({path:?}, r); set scenario hex
         mine = read_recipe({path:?}); mine -> r; SSSSSS; set scenario insane; r"
    ));
    assert_eq!(shown, format!("SSSSSS\n{}", fs::read_to_string(path).unwrap()));
}

#[test]
fn write_replaces_only_when_told_to() {
    let path = folder("write", &[("mine.txt", "precious")]).join("mine.txt");
    assert_errors(&[
        (&format!("write({path:?}, 1)"), "a third argument: true"),
        (&format!("write({path:?}, 1, false)"), "cannot write"),
        (&format!("write({path:?}, 1, 'yes')"), "expected true or false"),
        (&format!("write({path:?}, solve(----:SSSS), true)"), "there is no recipe"),
        (&format!("write(SSSS, {path:?})"), "the path comes first"),
    ]);
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    for (value, text) in [("[SS--, 'a']", "[SS--, \"a\"]\n"), (r"'a\tb\n'", "a\tb\n"), ("'모양'", "모양\n"), ("''", "")]
    {
        output(&format!("write({path:?}, {value}, true)"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn read_recipe_checks_its_file_and_keeps_it_apart() {
    let files = [
        ("main.shp", "half = 1; r = read_recipe('mine.shp'); half -> 1; len(r) -> 2; minimal(r) -> false"),
        ("mine.shp", "half = destroy_half(SSSS)\nprint('unseen')\nrotate(half)"),
        ("cut.shp", "set goal -SS-\ndestroy_half(SSSS) -> SS--"),
        ("needy.shp", "rotate(outer)"),
        ("none.shp", "# ----:SSSS: not craftable"),
        ("two.shp", "rotate(SSSS); set parts 2; rotate(SS)"),
        ("self.shp", "read_recipe('self.shp')"),
    ];
    let home = folder("read-recipe", &files);
    assert_eq!(run_file(&home.join("main.shp")).unwrap(), "");
    let faults = ["no step makes -SS-", "unknown name `outer`", "holds no recipe", "holds 2 recipes", "a cycle"];
    for ((name, _), fault) in files[2..].iter().zip(faults) {
        assert_errors(&[(&format!("outer = SSSS; read_recipe({:?})", home.join(name)), fault)]);
    }
}

#[test]
fn improve_never_lengthens() {
    output(
        "long = recipe_of(stack(SSSS, SSSS) |> pin_push |> rotate |> destroy_half); len(long) -> 4
         better = improve(long); len(better) -> 3; assert minimal(better); improve(better) -> better
         set time 0; assert minimal(improve(better)); assert len(improve(long)) <= 4
         set parts 6; assert len(improve(long)) <= 4",
    );
    assert_errors(&[("improve(SS--)", "expected a recipe"), ("improve(solve(----:SSSS))", "there is no recipe")]);
}

#[test]
fn recipe_of_keeps_the_users_names() {
    let printed = output(
        "fn pinned(x) { t = pin_push(x); t }
         raw = SSSS; x = destroy_half(raw); alias = x; x = rotate(x); feet = pinned(alias) |> rotate
         _, joined = swap(x, feet); recipe_of(stack(joined, x))",
    );
    let statements = [
        "raw = SSSS",
        "x = destroy_half(raw) -> SS--",
        "x = rotate(x) -> -SS-",
        "pin_push(SS--) -> PP--:SS--",
        "feet = rotate(PP--:SS--) -> -PP-:-SS-",
        "_, joined = swap(x, feet) -> (-SP-:--S-, -PS-:-S--)",
        "stack(joined, x) -> -PS-:-S--:-SS-",
    ];
    assert_eq!(printed.lines().skip(4).collect::<Vec<_>>(), statements);
    assert_eq!(check(&printed).unwrap(), [6]);
    let twins = output("a = destroy_half(SSSS); b = destroy_half(a); recipe_of(stack(a, b))");
    assert!(twins.ends_with("stack(a, b) -> SS--:SS--\n"), "{twins}");
}

#[test]
fn named_recipes_check_however_names_are_reused() {
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..100 {
        let mut script = String::from("a = SSSS; b = destroy_half(a); c = pin_push(b)\n");
        for _ in 0..8 {
            let [x, y, z] = [(); 3].map(|()| random.choice(['a', 'b', 'c']).unwrap());
            script += &match random.u8(..4) {
                0 => format!("{x} = rotate({y})\n"),
                1 => format!("{x} = stack({y}, destroy_half({z}))\n"),
                2 => format!("{x} = swap({y}, {z})[1]\n"),
                _ => format!("b, a = swap({y}, {z})\n"),
            };
        }
        let printed = output(&(script + "recipe_of([a, b, c])"));
        assert_eq!(check(&printed).unwrap(), [printed.matches("->").count()], "{printed}");
    }
}

#[test]
fn recipe_of_claims_nothing_for_shapes_that_were_only_written() {
    let made = "a = destroy_half(SSSS); b = stack(a, a)\n";
    assert_eq!(output(&format!("{made}recipe_of(SS--:SS--)")), output(&format!("{made}recipe_of(b)")));
    output("assert not minimal(recipe_of(stack(SS--, --SS))); assert minimal(recipe_of(SSSS))");
    for unmade in ["cc--", "[SSSS, cc--]", "settle(cc--)", "mirror(destroy_half(SSSS))"] {
        assert_errors(&[(&format!("recipe_of({unmade})"), "no operation of yours made")]);
    }
}
