//! A verdict says why, and points at the place.

use crate::{form, grid};
use shapesh::budget::{Cancel, Deadline};
use shapesh::craft::{self, Answer, Verdict};
use shapesh::shape::Word;
use std::time::Duration;

fn verdict(code: &str) -> Verdict {
    craft::explain(&grid::<u32>(5, 4), form(code), &Deadline::never())
}

#[test]
fn each_kind_of_reason_names_its_cause() {
    for (code, answer, words) in [
        ("SSSS", Answer::True, "start shape"),
        ("SSPP:SS--", Answer::True, "swap joins the halves SS--:SS-- and --PP"),
        ("S---:SSSS", Answer::True, "stacked"),
        ("P-P-:--P-:-ScS", Answer::True, "claw"),
        ("S---:-P--", Answer::False, "the pin in layer 2, part 2"),
        ("S---:cccc", Answer::False, "column 2"),
        ("cS--:-S--:cS--", Answer::False, "the crystal in layer 3, part 1"),
        ("PP--:PS--:S-SS:P---:ScS-", Answer::False, "no swap joins it"),
    ] {
        let verdict = verdict(code);
        assert_eq!(verdict.answer, answer, "{code}");
        assert!(verdict.reason.contains(words), "{code}: {}", verdict.reason);
    }
}

#[test]
fn the_column_at_fault_is_marked() {
    assert_eq!(verdict("cS--:-S--:cS--").exhibits[0].marked, 0x111u32.to_wide());
}

#[test]
fn a_claw_shows_a_source_that_pushes_to_it() {
    assert_eq!(verdict("P-P-:--P-:-ScS").exhibits[0].shape.pin_push().to_string(), "P-P-:--P-:-ScS");
}

#[test]
fn only_cancelling_leaves_four_parts_unknown() {
    let cancel = Cancel::default();
    let no_time = Deadline::after(Duration::ZERO, &cancel);
    let ask = || craft::explain(&grid::<u32>(8, 4), form("P-P-:--P-:-ScS"), &no_time);
    assert_eq!(ask().answer, Answer::True);
    cancel.raise();
    assert_eq!(ask().answer, Answer::Unknown);
    assert!(ask().reason.contains("time ran out"));
}
