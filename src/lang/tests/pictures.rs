//! `why`, `trace`, `side`, and their SVG files.

use super::{assert_errors, folder, output};

#[test]
fn a_step_of_a_recipe_is_traced_as_its_operation_is() {
    for operation in ["pin_push(c-P-:cScS:c---:c---:c---)", "swap(ScSc, SccS)", "crystal_generator(CuCu----, red)"] {
        let traced = output(&format!("trace {operation}"));
        let statement = traced.lines().next().unwrap();
        assert_eq!(output(&format!("trace \"{statement}\"")), traced);
        assert_eq!(output(&format!("trace \"{operation}\"")), traced);
    }
    assert_eq!(output("r = solve(SS--:SS--); trace r[-1]"), output("trace stack(SS--, SS--)"));
}

#[test]
fn a_recipe_is_traced_step_by_step() {
    let traced = output("trace solve(SS--:SS--)");
    let steps: Vec<_> = traced.lines().filter(|line| line.starts_with("step")).collect();
    assert_eq!(steps, ["step 1: destroy_half(SSSS) -> SS--", "step 2: stack(SS--, SS--) -> SS--:SS--"]);
    assert_eq!(output("trace steps(solve(SS--:SS--))"), traced);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_cause() {
    assert_errors(&[
        ("trace SS--", "not the result of one operation"),
        ("trace solve(SSSS)", "no steps"),
        ("trace solve(S---:cccc)", "there is no recipe"),
        ("trace \"rotate(SS--) -> SS--\"", "the step is rotate(SS--) -> -SS-"),
        ("trace \"stack(SS--)\"", "expected a step"),
        ("trace \"rotate(SS--, red)\"", "expected a step"),
        ("trace([\"rotate(SS--)\", 1])", "expected a step"),
        ("side([])", "no shapes"),
        ("side([SS--, 1])", "expected a shape"),
        ("fn one(i) = SSSS; side(map(0..5001, one))", "100,000 cells"),
        ("svg(1, \"one.svg\")", "a shape, a recipe or a picture"),
    ]);
}

#[test]
fn a_story_a_trace_and_a_list_are_written_as_svg() {
    let path = folder("sheets", &[]).join("sheet.svg");
    for (value, words) in [
        ("why(P-P-:--P-:-ScS)", "it is a claw"),
        ("trace(solve(SS--:SS--))", "step 2"),
        ("side(SP--)", "SP--"),
        ("[SS--, \"CrCr----\"]", "CrCr----"),
    ] {
        output(&format!("svg({value}, {:?})", path.to_str().unwrap()));
        assert!(std::fs::read_to_string(&path).unwrap().contains(words), "{value}");
    }
}
