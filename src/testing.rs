//! Boards, shapes and codes for the tests of every module.

use crate::budget::{Budget, Deadline};
use crate::{Board, Shape};
use fastrand::Rng;
use std::cell::Cell;
use std::time::Duration;

/// A deadline that passes once this thread has asked it `readings` times, however fast the machine is.
pub(crate) fn deadline_after_readings(readings: u64) -> Deadline {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    let clock = || Duration::from_secs(TICKS.replace(TICKS.get() + 1));
    Budget { time: Duration::from_secs(readings + 1), clock, ..Budget::default() }.deadline()
}

pub(crate) fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

pub(crate) fn shape(code: &str) -> Shape {
    Shape::parse(code, Board::default()).unwrap()
}

pub(crate) fn every_board() -> impl Iterator<Item = Board> {
    (1..=20).flat_map(|layers| (1..=20).map(move |parts| board(layers, parts)))
}

/// A normalised code of exactly `height` layers, in game notation if `dressed`.
pub(crate) fn random_code(rng: &mut Rng, height: usize, parts: usize, dressed: bool) -> String {
    let kinds = if parts == 4 { "CRSWXY" } else { "HFGXY" };
    let mut pick = |letters: &str| char::from(letters.as_bytes()[rng.usize(..letters.len())]);
    let mut cell = |choices| match (pick(choices), dressed) {
        (letter, false) => letter.to_string(),
        ('S', true) => format!("{}{}", pick(kinds), pick("urgbcmywk")),
        ('c', true) => format!("c{}", pick("urgbcmywk")),
        (letter, true) => format!("{letter}-"),
    };
    let layer =
        |layer| (0..parts).map(|part| cell(if (layer, part) == (height, 0) { "SPc" } else { "SPc-" })).collect();
    (1..=height).map(layer).collect::<Vec<String>>().join(":")
}

/// `text` with each line ending, in each encoding.
pub(crate) fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let endings = ["\n", "\r\n", "\r"].map(|end| text.replace('\n', end)).into_iter().chain([text.trim_end().into()]);
    let forms = |text: String| {
        let marked = format!("\u{feff}{text}");
        [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into(), text.into()]
    };
    endings.flat_map(forms).collect()
}
