//! `why`, `trace`, `side`, and their SVG files.

use super::{assert_errors, folder, notes, output};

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

#[test]
fn a_step_is_read_on_the_board_of_its_recipe() {
    for (board, code) in
        [("set scenario hex", "SS----"), ("set layers 7", "SS--:SS--:SS--:SS--:SS--:SS--"), ("set layers 1", "PPPP")]
    {
        for asked in ["trace r[-1]", "trace r[0..]", "trace steps(r)", "for text in r { step(text) }"] {
            let solved = format!("set work 0; {board}; r = solve({code})");
            assert_eq!(
                output(&format!("{solved}; set scenario insane; {asked}")),
                output(&format!("{solved}; {asked}"))
            );
        }
    }
}

#[test]
fn why_explains_the_recipe_that_the_user_has() {
    let told = output("r = solve(cc--:cc--); why r");
    assert!(told.starts_with("true: this recipe makes cc--:cc-- in 6 steps."), "{told}");
    assert!(output("solve cc--:cc--\nwhy cc--:cc--").ends_with(&told));
    assert!(output("solve cc--:cc--\nwhy craftable(cc--:cc--)").ends_with(&output("why cc--:cc--")));
    assert_eq!(
        notes("r = solve(cc--:cc--); why cc--:cc--"),
        ["this is not about your recipe `r`; `why r` explains that"]
    );
    assert_eq!(output("why solve(S---:cccc)"), output("why S---:cccc"));
}

#[test]
fn a_walkthrough_tells_what_becomes_of_crystals() {
    let told = |made| Vec::from_iter(output(&format!("why recipe_of({made})")).split_whitespace()).join(" ");
    let grown = "the 2 crystals in layer 1 of columns 3 and 4";
    for (rest, fate) in [
        ("rotate", "stay to the end"),
        ("pin_push |> destroy_half", "are scaffolding, to be cut away"),
        ("rotate |> destroy_half", "are scaffolding, to be shattered in step 4"),
    ] {
        let told = told(format!("SSSS |> destroy_half |> crystal_generator |> {rest}")).to_lowercase();
        assert!(told.contains(&format!("{grown} {fate}.")), "{told}");
    }
}
