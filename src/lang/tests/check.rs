//! Written recipes, and printed ones read back.

use super::{Record, folder, new_session, output};
use crate::ScriptError;
use crate::lang::Source;

/// The length of each recipe in the script.
pub(super) fn check(script: &str) -> Result<Vec<usize>, ScriptError> {
    let checked =
        new_session().check(Source::new("recipe", script), crate::lang::Bounds::Screened, &mut Record::default())?;
    Ok(checked.recipes.iter().map(|recipe| recipe.steps().len()).collect())
}

#[test]
fn good_recipes_pass() {
    let cases: [(&str, &[usize]); 6] = [
        ("set goal SSSS", &[0]),
        ("destroy_half(SSSS) -> SS--\nswap(SS--, SSSS) -> (SSSS, SS--)", &[2]),
        ("a = stack(SSSS, SSSS)\na |> destroy_half -> SS--:SS--", &[2]),
        ("paint(CuCuCuCu, red) -> CrCrCrCr\nstack(CrCrCrCr, RuRuRuRu) -> CrCrCrCr:RuRuRuRu", &[2]),
        ("set from PPPP\nset ops +cut\ncut(PPPP) -> (PP--, --PP)\nrotate(--PP) -> P--P", &[2]),
        ("rotate(SSSS)\nset parts 2\nrotate(SS)\nset parts 2\npin_push(SS)", &[1, 2]),
    ];
    for (script, lengths) in cases {
        assert_eq!(check(script).unwrap(), lengths, "{script}");
    }
}

#[test]
fn a_recipe_makes_what_no_later_step_uses() {
    let script = "a = destroy_half(SSSS); stack(a, a); b = pin_push(SSSS); rotate(b); swap(a, b); rotate(SS--:SS--)";
    let checked = new_session()
        .check(Source::new("recipe", script), crate::lang::Bounds::Screened, &mut Record::default())
        .unwrap();
    let made: Vec<_> = checked.recipes[0].targets().iter().map(ToString::to_string).collect();
    assert_eq!(made, ["SSPP:--SS", "PP--:SS--", "-SS-:-SS-"]);
}

#[test]
fn the_first_bad_step_is_named() {
    let cases = [
        ("rotate(SS--) -> -SS-\ndestroy_half(SSSS) -> SS--", "no earlier step makes it", 1),
        ("destroy_half(SSSS) -> SS--\nrotate(SS--) -> SS--", "the result is -SS-", 2),
        ("rotate(PPPP) -> PPPP\nrotate(SSSS) -> SS--", "no earlier step makes it", 1),
        ("\ncut(SSSS) -> (SS--, --SS)", "not among", 2),
        ("set ops -rotate\nrotate(SSSS) -> SSSS", "not among", 2),
        ("[\"rotate(SSSS) -> PPPP\", \"rotate(PPPP)\"]", "cannot be checked", 1),
        ("\"rotate(SSSS) -> SSSS\"\n\"rotat(SSSS) -> PPPP\"", "cannot be checked", 2),
        ("mirror(SSSS) -> SSSS", "not an operation", 1),
        ("set from PPPP\nrotate(SSSS) -> SSSS", "not a start shape", 2),
        ("set from PPPP\nrotate(PPPP)\nset from default\nrotate(PPPP)", "not a start shape", 4),
    ];
    for (script, message, line) in cases {
        let error = check(script).unwrap_err();
        assert!(error.message().contains(message) && error.position().unwrap().0 == line, "{error}");
    }
}

#[test]
fn a_printed_recipe_checks_itself_on_every_board() {
    for (layers, parts) in (1..=20).flat_map(|parts| [1, 2, 5, 20].map(|layers| (layers, parts))) {
        let raw = if parts == 4 { "Cu" } else { "Hu" };
        for (start, colour) in [("S".repeat(parts), ""), (raw.repeat(parts), ", cyan")] {
            let printed = output(&format!(
                "set layers {layers}; set parts {parts}
                 east, west = cut(pin_push({start}))
                 a, b = swap(rotate(east), crystal_generator(west{colour}))
                 recipe_of(stack(rotate_ccw(b), destroy_half(a)))"
            ));
            assert_eq!(output(&printed), "");
            assert_eq!(check(&printed).unwrap(), [printed.matches("->").count()]);
        }
    }
}

#[test]
fn every_goal_must_be_made() {
    let good: [(&str, &[usize]); 6] = [
        ("set goal SSSS", &[0]),
        ("set goal SS--, PPPP:SSSS\ndestroy_half(SSSS); pin_push(SSSS); rotate(SS--)", &[3]),
        ("a = destroy_half(SSSS)\nset goal a", &[1]),
        ("set goal SS--\nset layers 4\nset ops +cut\ncut(SSSS)", &[1]),
        ("set goal SS--\ndestroy_half(SSSS)\nset goal -SS-\nrotate(SS--)", &[2]),
        ("set goal SSSS\nset parts 2\nset goal S-\ndestroy_half(SS)", &[0, 1]),
    ];
    for (script, lengths) in good {
        assert_eq!(check(script).unwrap(), lengths, "{script}");
    }
    let bad = [
        ("set goal SS--", "no step makes SS--", 1),
        ("\nset goal SS--,-SS-\ndestroy_half(SSSS)", "no step makes -SS-", 2),
        ("set goal SS--\nset parts 2\nset goal S-\ndestroy_half(SS)", "no step makes SS--", 1),
        ("destroy_half(SSSS)\nset goal -SS-", "no step makes -SS-", 2),
        ("set goal CuCu----\ndestroy_half(SSSS)", "no step makes CuCu----", 1),
        ("set goal -SS-\ndestroy_half(SSSS) -> S---", "the result is SS--", 2),
        ("set goal SSS", "is short", 1),
    ];
    for (script, message, line) in bad {
        let error = check(script).unwrap_err();
        assert!(error.message().contains(message) && error.position().unwrap().0 == line, "{error}");
    }
}

#[test]
fn a_printed_recipe_fails_without_any_one_of_its_steps() {
    let questions = [
        "solve SS--",
        "solve cc--:cc--",
        "set accept vortex; solve P---:SS--",
        "solve [SS--, PPPP:SSSS]",
        "solve CrCr----; set parts 2; solve S-",
    ];
    for question in questions {
        let printed = output(&format!("set time 0; {question}"));
        check(&printed).unwrap();
        for step in printed.lines().filter(|line| line.contains("->")) {
            assert!(check(&printed.replace(&format!("{step}\n"), "")).is_err(), "{printed} without {step}");
        }
    }
}

#[test]
fn only_the_needed_steps_of_a_used_file_count() {
    let parts = "rotate(S--S) -> SS--; mirror(SP--) -> --PS; pin_push(SSSS) -> PPPP:SSSS
                 half = destroy_half(SSSS); rotate(half) -> -SS-; fn tower(x) = stack(x, x)
                 unmade = rotate(cccc); set goal PPPP; set parts 2; rotate(SS)";
    let home = folder("check", &[("parts.shp", parts), ("bad.shp", "set goal -SS-; destroy_half(SSSS)")]);
    let using = |file: &str, rest: &str| check(&format!("use {:?}\n{rest}", home.join(file)));
    for (rest, length) in
        [("tower(half)", 2), ("tower(SSSS)", 1), ("set goal -SS-", 2), ("rotate(destroy_half(SSSS))", 2)]
    {
        assert_eq!(using("parts.shp", rest).unwrap(), [length], "{rest}");
    }
    assert_eq!(using("parts.shp", "set accept rotated; set goal --SS").unwrap(), [1]);
    let error = using("parts.shp", "tower(unmade)").unwrap_err().to_string();
    assert!(error.contains("cccc is not a start shape") && error.contains("parts.shp:3"), "{error}");
    assert_eq!(using("bad.shp", "").unwrap_err().message(), "no step makes -SS-");
}

#[test]
fn a_header_must_be_true() {
    let steps = "destroy_half(SSSS) -> SS--\nstack(SS--, SS--) -> SS--:SS--\n";
    let longer = "rotate(SSSS) -> SSSS\n".to_owned() + steps;
    for (script, fault) in [
        (format!("# SS--:SS--: 1 step, proven minimal\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS-- in 3 steps, not proven minimal.\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS-- in 3 steps, the fewest found. Not proven minimal.\n{steps}"), "the recipe has 2 steps"),
        (format!("#!/usr/bin/env shapesh\n\n  #5 steps\n{steps}"), "the recipe has 2 steps"),
        (format!("set layers 5\n# tower: 5 steps, Proven minimal\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS--: 2 steps, not proven minimal (lower bound 3)\n{steps}"), "above its length"),
        (format!("## My tower: 5 Steps, optimal\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS-- (5 steps, proven minimal)\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS--:5 steps\n{steps}"), "the recipe has 2 steps"),
        (format!("# SS--:SS--: 3 steps, not proven minimal (lower bound 3)\n{longer}"), "there is one of 2 steps"),
        (format!("# -SS-:-SS-: 2 steps, proven minimal\n{steps}"), "no step makes -SS-:-SS-"),
        (format!("# SS--:SS--: 3 steps, proven minimal\n{longer}"), "there is one of 2 steps"),
        (format!("# 2 steps, proven minimal\n{steps}# 2 steps, proven minimal\npin_push(SSSS)"), "has 1 step"),
        ("# SS--: 1 step, proven minimal\n".into(), "the recipe has 0 steps"),
    ] {
        let error = check(&script).expect_err(&script).to_string();
        assert!(error.contains("the header is false") && error.contains(fault), "{error}");
    }
    for script in [
        format!("# SS--:SS--: 2 steps, proven minimal\n{steps}"),
        format!(
            "# saves 4 steps\n# It once took me 9 steps, not proven minimal\n# 3 steps would be wasteful\n{steps}# 7 steps\n"
        ),
        format!("# SS--:SS--: 3 steps, not proven minimal (lower bound 1)\n{longer}"),
        format!("# SS--:SS--: 2 steps, proven minimal\n{steps}# PPPP:SSSS: 1 step, proven minimal\npin_push(SSSS)"),
        "# SSSS in 0 steps, proven minimal.\nSSSS -> SSSS".into(),
    ] {
        check(&script).unwrap_or_else(|error| panic!("{error}"));
    }
}

#[test]
fn a_script_without_a_recipe_fails() {
    for script in ["", " \n", "# S---:cccc: not craftable", "set layers 5\nset parts 4\n", "x = SSSS; print(1)"] {
        assert!(check(script).unwrap_err().message().contains("holds no recipe"), "{script}");
    }
}

#[test]
fn checking_or_reading_a_recipe_writes_nothing() {
    let home = super::folder("no-writes", &[("n.txt", "mine"), ("n.svg", "mine")]);
    let [text, picture, new, inner, outer] =
        ["n.txt", "n.svg", "new.shp", "inner.shp", "outer.shp"].map(|name| home.join(name));
    let writes = format!(
        "write({text:?}, 1, true); svg(SSSS, {picture:?}); write({new:?}, solve(SS--))
         len(read_recipe({new:?})) -> 1; pin_push(SSSS)"
    );
    std::fs::write(&inner, &writes).unwrap();
    std::fs::write(&outer, format!("use {inner:?}")).unwrap();
    assert_eq!(check(&writes).unwrap(), [1]);
    super::output(&format!("read_recipe({inner:?}); read_recipe({outer:?})"));
    assert_eq!([text, picture].map(|path| std::fs::read_to_string(path).unwrap()), ["mine", "mine"]);
    assert!(!new.exists());
}

#[test]
fn a_written_recipe_has_the_bound_that_is_known_at_once() {
    let path = super::folder("known-bound", &[]).join("r.shp");
    let bounds = super::output(&format!(
        "write({path:?}, solve(cc--:cc--)); lower_bound(read_recipe({path:?})); set time 0; lower_bound(solve(cc--:cc--))"
    ));
    let [read, at_once] = [0, 1].map(|line| bounds.lines().nth(line).unwrap().parse::<usize>().unwrap());
    assert!(read == at_once && read >= 3, "{bounds}");
    assert_eq!(super::output("minimal(recipe_of(pin_push(destroy_half(SSSS))))"), "true\n");
}
