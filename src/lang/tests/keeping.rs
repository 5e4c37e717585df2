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
        ("main.shp", "half = 1; r = read_recipe('mine.shp'); half -> 1; len(r) -> 2; r[1] -> 'rotate(SS--) -> -SS-'"),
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

#[test]
fn recipe_of_counts_steps_that_were_written_with_codes() {
    let steps = "destroy_half(SSSS) -> SS--; rotate(SS--) -> -SS-";
    let home = folder("by-codes", &[("saved.shp", steps)]);
    for made in [
        steps.to_owned(),
        format!("use {:?}", home.join("saved.shp")),
        format!("pin_push(SSSS) -> PPPP:SSSS; rotate(S--S) -> SS--; {steps}; rotate(SSSS) -> SSSS"),
        format!("fn make() {{ {steps} }}; make()"),
        "fn turn(s) = rotate(s); turn(SSSS) -> SSSS; h = destroy_half(SSSS); turn(SS--) -> -SS-; h = 0".into(),
        "t = SSSS |> destroy_half |> rotate |> pin_push".into(),
        "all = [destroy_half(SSSS)]; for i in 0..3 { all = all + [rotate(all[-1])] }".into(),
    ] {
        let script = format!("{made}\nx = stack(-SS-, SS--); mine = recipe_of(x); len(mine) -> 3; improve(mine)");
        assert_eq!(super::notes(&script), [""; 0], "{made}");
        assert!(output(&script).starts_with("# -SS-:SS--: 3 steps, proven minimal"), "{made}");
        assert_eq!(check(&output(&format!("{made}\nrecipe_of(-SS-)"))).unwrap(), [2], "{made}");
    }
}

#[test]
fn nothing_is_proven_of_a_recipe_that_starts_from_unmade_shapes() {
    output("set time 0; assert not minimal(improve(improve(recipe_of(stack(-SS-, SS--)))))");
    let circle = "x = rotate(SS--); rotate_ccw(x) -> SS--; rotate(-SS-) -> --SS; len(recipe_of(pin_push(--SS))) -> 3";
    assert_eq!(super::notes(circle), ["no operation made [SS--], so the recipe starts from there"]);
}

#[test]
fn no_input_is_replaced_by_a_picture_or_by_its_own_output() {
    let files = [("list.svg", "SS--\n"), ("lib.svg", "a = 1\n"), ("self.shp", "write('self.shp', 1, true)")];
    let home = folder("inputs", &files);
    let [list, lib, own] = files.map(|(name, _)| home.join(name));
    fs::write(&own, format!("write({own:?}, 1, true)")).unwrap();
    assert_errors(&[
        (&format!("svg(read_shapes({list:?}), {:?})", home.join(".").join("list.svg")), "it is an input"),
        (&format!("use {lib:?}; svg(SSSS, {lib:?})"), "it is an input"),
        (&format!("use {own:?}"), "it is an input"),
    ]);
    assert_eq!([&list, &lib].map(|path| fs::read_to_string(path).unwrap()), ["SS--\n", "a = 1\n"]);
    output(&format!(
        "write({list:?}, join(map(read_shapes({list:?}), rotate)), true); read_shapes({list:?}) -> [-SS-]"
    ));
}
