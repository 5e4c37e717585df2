//! Results as data, and shapes from their parts.

use super::{assert_errors, notes, output};
use crate::lang::Value;

#[test]
fn steps_verdicts_and_fields() {
    output(
        r#"step("swap(SSSS, PPPP) -> (SSPP, PPSS)") -> dict([("op", "swap"), ("inputs", [SSSS, PPPP]), ("outputs", [SSPP, PPSS])])
           step(solve(CrCrCrCr)[0])["colour"] -> red; keys(verdict(SS--)) -> ["craftable", "reason", "kind"]
           verdict(S---:cccc)["kind"] -> "column"; verdict(column_craftable("cS-S-c"))["craftable"] -> false
           f = fields(solve(SS--:SS--)); keys(f)[..3] -> ["shape", "craftable", "made"]; f["steps"] -> craft_sequence(SS--:SS--)
           fields(solve(----:SSSS))["kind"] -> "falls"
           set time 0; raw = fields(plan(CuCu----))["raw"]; str(raw) -> "0.5"; raw * 2 -> 1; int(raw + 1) -> 1; -raw + 1 -> raw
           assert 0 < raw and raw < 1; sort([1, raw, 0]) -> [0, raw, 1]; sum([raw, raw]) -> 1; assert raw * 2 in set_of([1])"#,
    );
    assert!(output("why column_craftable('cS-S-c')").starts_with("false: column 1 cannot be made"));
    assert_errors(&[("step('rotate(SS--) -> SS--')", "the step is"), ("fields(SS--)", "a recipe or a plan")]);
    output("is_craftable('SSSS') -> True; is_craftable('----:SSSS') -> False");
}

#[test]
fn layers_and_columns_have_inverses() {
    for board in ["", "set layers 7; set parts 9;", "set parts 1;"] {
        output(&format!(
            "{board} for s in map(0..50, random_shape) {{ from_layers(layers(s)) -> s; from_columns(columns(s)) -> s }}"
        ));
    }
    output(
        "s = CuP-----:--------:--crRb--; from_layers(layers(s)) -> s; from_columns(columns(s)) -> s
         from_layers([]) -> ----; from_layers([----, 'CuCu----']) -> --------:CuCu----",
    );
    assert_errors(&[
        ("from_layers([SS--:SS--])", "expected one layer"),
        ("from_layers([SS--, CuCu----])", "notation"),
        ("from_layers(0..1000000000000)", "has 5 layers"),
        ("from_columns(['S'])", "a list of 4 columns"),
        ("from_columns(['S', 'é', '', ''])", "these columns give"),
    ]);
}

#[test]
fn every_source_under_one_operation() {
    let script = "claw = P-P-:--P-:-ScS; all_of = sources(claw, pin_push); len(set_of(all_of)) -> 386
        assert all(all_of, fn(s) = pin_push(s) == claw and is_craftable(s)); sources(-SS-, 'rotate') -> [SS--]";
    assert_eq!(notes(script), [""; 0]);
    assert!(
        matches!(&notes("len(sources(P-P-:--P-:-ScS, pin_push, 3)) -> 3")[..], [note] if note.contains("there are more"))
    );
    assert_eq!(notes("for seed in 0..20 { x = sources(random_shape(seed), 1) }").len(), 1);
    assert_errors(&[("sources(SS--, stack)", "an operation of one input"), ("find('é???')", "é???")]);
}

#[test]
fn long_values_are_shown_briefly() {
    let steps = Value::strings(["rotate(SS--) -> -SS-"; 2]).unwrap();
    assert_eq!(steps.listing().unwrap().lines().count(), 4);
    assert_eq!(steps.abridged(), None);
    assert!(Value::list(0..5000_usize).unwrap().abridged().unwrap().ends_with("…  # a list of 5000 items"));
}
