//! Which of several shortest recipes is given.

use super::{AMPLE, seconds, shape, solve};
use crate::physics::Op;
use crate::recipe::Factory;

/// The input of each `paint`.
fn painted(code: &str, time: u64) -> Vec<String> {
    let factory = Factory::default();
    let solution = solve(&shape(code, factory.board), &factory, &seconds(time)).unwrap();
    let paints = solution.recipe.steps().iter().filter(|step| step.op == Op::Paint);
    paints.map(|step| step.inputs[0].to_string()).collect()
}

#[test]
fn paint_comes_after_the_cut() {
    for time in [0, AMPLE] {
        for code in ["CrCr----", "--RbRb--", "Sg------"] {
            let inputs = painted(code, time);
            assert_eq!(
                inputs.iter().map(|input| input.matches('u').count()).sum::<usize>(),
                code.matches(char::is_uppercase).count()
            );
        }
    }
}

#[test]
fn nothing_is_repainted_for_nothing() {
    for time in [0, AMPLE] {
        for code in ["CrCrCrCr:CbCbCbCb", "CrCrCrCr:CgCgCgCg:CbCbCbCb", "RrRr----:RgRg----"] {
            for input in painted(code, time) {
                assert!(
                    input.rsplit(':').next().unwrap().chars().all(|letter| "CRu-".contains(letter)),
                    "{code}: {input}"
                );
            }
        }
    }
}

#[test]
fn a_shorter_recipe_may_repaint() {
    // Two red layers serve twice, once with the upper one painted over. Without that it takes five steps.
    let code = "CrCrCrCr:CrCrCrCr:CrCrCrCr:CbCbCbCb";
    assert_eq!(painted(code, AMPLE), ["CuCuCuCu", "CrCrCrCr:CrCrCrCr"]);
}
