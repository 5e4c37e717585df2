//! The tables that ship for four parts, and the answers that come from them.

use super::{board, with_tracker};
use crate::census::{Closure, generate_tables};
use crate::craft::table::{self, CLAWS, HALVES};
use crate::shape::{Form, Grid, Part};

fn form(code: &str) -> Form<u32> {
    code.chars().filter(|&letter| letter != ':').enumerate().fold(Form::EMPTY, |form, (place, letter)| {
        form.with(Form::of(Part::ALL.into_iter().find(|part| part.letter() == letter).unwrap(), 1 << place))
    })
}

#[test]
fn labelled_shapes_get_their_labels_in_every_orientation() {
    let grid = Grid::new(board(5, 4));
    for line in include_str!("../../../tests/cases/craftable-5x4.tsv").lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        for image in grid.symmetries(form(fields[0])) {
            assert_eq!(table::answer(5, image).to_string(), fields[1], "{line}");
        }
    }
}

#[test]
fn every_code_of_a_low_board_gets_the_answer_of_the_closure() {
    for layers in 1..=3 {
        let closure = with_tracker(|tracker| Closure::of(board(layers, 4), tracker)).unwrap();
        let wrong = closure.codes().find(|&form| table::answer(layers as u32, form) != closure.contains(form));
        assert_eq!(wrong, None);
    }
}

#[test]
fn every_claw_in_every_orientation_has_a_craftable_source() {
    for claw in CLAWS.iter() {
        let grid = Grid::new(board(claw.layers as usize, 4));
        for image in grid.symmetries(claw.form) {
            let source = table::claw_source(claw.layers, image).unwrap();
            assert_eq!(grid.pin_push(source), image);
            assert!(table::answer(claw.layers, source) && table::answer(claw.layers, image), "{claw:?}");
        }
    }
    assert_eq!(CLAWS.iter().filter(|claw| claw.layers == 5).count(), 39_296);
    assert_eq!(table::claw_source(5, form("PPPP:SSSS")), None);
}

#[test]
#[ignore = "takes about a minute"]
fn the_tables_are_what_the_census_writes() {
    let [halves, claws] = generate_tables();
    assert!(halves == HALVES.0, "halves.bin differs");
    assert!(claws == CLAWS.0, "claws.bin differs");
}
