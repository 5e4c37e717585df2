//! The rules of acceptance. tests/physics compares the operations with a plain model.

use super::Accept::{Exact, Rotated, Vortex};
use crate::testing::shape;

#[test]
fn each_rule_takes_what_the_one_before_does_and_more() {
    for (goal, made, strictest) in [
        ("P---:SS--", "P---:SS--", Some(Exact)),
        ("P---:SS--", "---P:S--S", Some(Rotated)),
        ("P---:SS--", "PP--:SS--", Some(Vortex)),
        ("P---:SS--", "-PP-:-SS-", Some(Vortex)),
        ("P---:P---:P---", "----:----:--P-", Some(Vortex)),
        ("CrRu----", "--CrRu--", Some(Rotated)),
        ("Cr--P---:CuCucb--", "--CrP---:--CuCucb", Some(Vortex)),
        ("SS--", "SSP-", None),
        ("SS--:P---", "SS--", None),
        ("P---:SS--", "PS--:SS--", None),
        ("CrRu----", "RuCr----", None),
        ("CrCr----", "SS--", None),
    ] {
        for accept in super::Accept::ALL {
            let expected = strictest.is_some_and(|strictest| accept as u8 >= strictest as u8);
            assert_eq!(accept.takes(&shape(goal), &shape(made)), expected, "{goal} {made} {accept:?}");
            assert_eq!(accept.takes(&shape(made), &shape(goal)), expected, "{made} {goal} {accept:?}");
        }
    }
}

#[test]
fn turns_are_listed_once() {
    assert_eq!(Rotated.turns(&shape("S-S-")), ["S-S-", "-S-S"].map(shape));
    assert_eq!(Exact.turns(&shape("S-S-")), [shape("S-S-")]);
}
