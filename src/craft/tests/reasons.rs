//! A verdict says why, and points at the place.

use super::{form, grid};
use crate::budget::{Budget, Cancel, Deadline};
use crate::craft::column::Flaw;
use crate::craft::verdict::ReasonKind;
use crate::craft::{self, Origin, Reason, Truth, Verdict};
use strum::VariantNames;

fn verdict(code: &str) -> Verdict {
    craft::explain(&grid::<u32>(5, 4), form(code), &Deadline::never())
}

#[test]
fn each_kind_of_reason_names_its_cause() {
    for (code, answer, words) in [
        ("SSSS", Truth::True, "start shape"),
        ("SSPP:SS--", Truth::True, "swap joins the halves SS--:SS-- and --PP"),
        ("S---:SSSS", Truth::True, "stacked"),
        ("P-P-:--P-:-ScS", Truth::True, "claw"),
        ("S---:-P--", Truth::False, "the pin in layer 2, part 2"),
        ("S---:cccc", Truth::False, "column 2"),
        ("cS--:-S--:cS--", Truth::False, "the crystal in layer 3, part 1"),
        ("PP--:PS--:S-SS:P---:ScS-", Truth::False, "no swap joins it"),
    ] {
        let verdict = verdict(code);
        assert_eq!(verdict.answer, answer, "{code}");
        assert!(verdict.reason.to_string().contains(words), "{code}: {}", verdict.reason);
    }
}

#[test]
fn a_kind_is_that_of_the_innermost_reason() {
    for (code, kind) in [
        ("SSSS", "start"),
        ("----", "empty"),
        ("S---:SS--", "pieces"),
        ("cS--", "grown"),
        ("SSPP", "halves"),
        ("P-P-:--P-:-ScS", "push"),
        ("S---:-P--", "falls"),
        ("S---:cccc", "column"),
        ("PP--:PS--:S-SS:P---:ScS-", "leans"),
    ] {
        let (shape, reason) = (crate::testing::shape(code), verdict(code).reason);
        assert_eq!(reason.kind(), kind, "{code}");
        assert_eq!(Reason::About(shape.clone(), Reason::InColour(shape, reason).into()).kind(), kind);
    }
}

#[test]
fn the_manual_lists_every_kind() {
    let (_, section) = include_str!("../../../docs/rules.md").split_once("## Kinds of reason").unwrap();
    let table = section.lines().skip_while(|line| !line.starts_with('|')).take_while(|line| line.starts_with('|'));
    let listed: Vec<_> = table.flat_map(|row| row.split('`').skip(1).step_by(2)).collect();
    assert_eq!(listed, ReasonKind::VARIANTS);
}

#[test]
fn a_tangle_names_its_columns() {
    let verdict = craft::explain(&grid::<u32>(4, 6), form("---P-c:---PSS:---S-c:---Sc-"), &Deadline::never());
    assert_eq!(verdict.answer, Truth::False);
    assert!(verdict.reason.to_string().starts_with("columns 4 to 6 lean on each other"), "{}", verdict.reason);
}

#[test]
fn the_column_at_fault_is_marked() {
    assert!(matches!(*verdict("cS--:-S--:cS--").reason, Reason::Column(_, 8, Flaw::AboveBareCrystal)));
}

#[test]
fn a_claw_shows_a_source_that_pushes_to_it() {
    let Reason::Made { origin: Origin::Push(source, _), .. } = *verdict("P-P-:--P-:-ScS").reason else { panic!() };
    assert_eq!(source.pin_push().to_string(), "P-P-:--P-:-ScS");
}

#[test]
fn cancelling_leaves_a_claw_unknown() {
    let cancel = Cancel::default();
    let deadline = Budget { cancel: cancel.clone(), ..Budget::default() }.deadline();
    let ask = || craft::explain(&grid::<u32>(8, 4), form("P-P-:--P-:-ScS"), &deadline);
    assert_eq!(ask().answer, Truth::True);
    cancel.raise();
    assert_eq!(ask().answer, Truth::Unknown);
    assert_eq!(*ask().reason, Reason::NotBuiltInTime);
}
