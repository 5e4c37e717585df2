//! Written recipes, and printed ones read back.

use crate::{Record, new_session, output};
use shapesh::ScriptError;
use shapesh::lang::Source;

/// The length of each recipe in the script.
pub fn check(script: &str) -> Result<Vec<usize>, ScriptError> {
    let recipes = new_session().check(Source::new("recipe", script), &mut Record::default())?;
    Ok(recipes.iter().map(|recipe| recipe.steps().len()).collect())
}

#[test]
fn good_recipes_pass() {
    let cases: [(&str, &[usize]); 6] = [
        ("# nothing to do", &[0]),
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
    let recipes = new_session().check(Source::new("recipe", script), &mut Record::default()).unwrap();
    let made: Vec<_> = recipes[0].targets().iter().map(ToString::to_string).collect();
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
