//! A verification passes right answers and catches wrong ones.

use super::{board, with_tracker};
use crate::census::{Census, CensusError, Closure, Tracker, Verifier};
use crate::craft::{Truth, table};
use crate::shape::{Form, Grid, Part};

fn as_answer(craftable: bool) -> Truth {
    if craftable { Truth::True } else { Truth::False }
}

/// The verification of `right`, changed to answer the opposite for one shape in any orientation.
fn with_one_lie(
    census: &Census,
    grid: &Grid<u32>,
    lie: Form<u32>,
    right: impl Fn(Form<u32>) -> bool + Sync,
) -> Result<u64, CensusError> {
    let lies: Vec<_> = grid.symmetries(lie).collect();
    with_tracker(|tracker| census.verify_with(tracker, |form| as_answer(right(form) != lies.contains(&form))))
}

impl Census {
    /// Compares any way to `answer` with the counted set.
    fn verify_with(&self, tracker: &Tracker, answer: impl Fn(Form<u32>) -> Truth + Sync) -> Result<u64, CensusError> {
        match self {
            Self::Small(closure) => closure.verify(&Verifier { grid: closure.grid(), tracker, answer }),
            Self::FourParts(four) => four.verify(&Verifier { grid: four.grid(), tracker, answer }),
        }
    }
}

#[test]
fn the_tables_pass_on_low_boards() {
    for layers in 1..=3 {
        let census = with_tracker(|tracker| Census::take(board(layers, 4), tracker)).unwrap();
        let asked =
            with_tracker(|tracker| census.verify_with(tracker, |form| as_answer(table::answer(layers as u32, form))));
        assert!(asked.unwrap() >= census.counts().last().unwrap().1 / 8);
    }
}

#[test]
fn one_wrong_class_is_caught_on_four_parts() {
    let grid = Grid::new(board(3, 4));
    let census = with_tracker(|tracker| Census::take(grid.board, tracker)).unwrap();
    let claw = table::CLAWS.iter().find(|claw| claw.layers == 3).unwrap().form;
    let bridge = Form::of(Part::Solid, 0xF1);
    let floating = Form::of(Part::Solid, 0xF0);
    for (lie, craftable) in [(claw, true), (bridge, true), (Form::EMPTY, true), (floating, false)] {
        let outcome = with_one_lie(&census, &grid, lie, |form| table::answer(3, form));
        assert!(matches!(outcome, Err(CensusError::Mismatch { counted, .. }) if counted == craftable), "{lie:?}");
    }
}

#[test]
fn a_wrongly_accepted_column_is_caught() {
    let census = with_tracker(|tracker| Census::take(board(3, 4), tracker)).unwrap();
    let has_pin_over_gap = |form: Form<u32>| form.only(0x444) == Form::of(Part::Pin, 0x40);
    let answer = |form| as_answer(table::answer(3, form) || has_pin_over_gap(form));
    let outcome = with_tracker(|tracker| census.verify_with(tracker, answer));
    assert!(matches!(outcome, Err(CensusError::Mismatch { counted: false, .. })));
}

#[test]
fn one_wrong_class_is_caught_on_other_widths() {
    for grid in [board(2, 3), board(6, 2)].map(Grid::new) {
        let census = with_tracker(|tracker| Census::take(grid.board, tracker)).unwrap();
        let closure = with_tracker(|tracker| Closure::of(grid.board, tracker)).unwrap();
        assert!(with_tracker(|tracker| census.verify_with(tracker, |form| as_answer(closure.contains(form)))).is_ok());
        for (lie, craftable) in [(grid.start(), true), (Form::of(Part::Pin, grid.cell(1, 0)), false)] {
            let outcome = with_one_lie(&census, &grid, lie, |form| closure.contains(form));
            assert!(matches!(outcome, Err(CensusError::Mismatch { counted, .. }) if counted == craftable));
        }
    }
}

#[test]
fn unknown_does_not_pass() {
    let census = with_tracker(|tracker| Census::take(board(1, 2), tracker)).unwrap();
    let outcome = with_tracker(|tracker| census.verify_with(tracker, |_| Truth::Unknown));
    assert!(matches!(outcome, Err(CensusError::Mismatch { answer: Truth::Unknown, .. })));
}
