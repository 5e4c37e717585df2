//! Codes, files, polygons and pictures: all that is read from users or written for them.

mod codes;
mod files;
mod pictures;
mod polygons;

use fastrand::Rng;
use shapesh::{Board, Shape};

fn board(layers: usize, parts: usize) -> Board {
    Board::new(layers, parts).unwrap()
}

fn shape(code: &str) -> Shape {
    Shape::parse(code, Board::default()).unwrap()
}

fn every_board() -> impl Iterator<Item = Board> {
    (1..=20).flat_map(|layers| (1..=20).map(move |parts| board(layers, parts)))
}

/// A normalised code of exactly `height` layers, in game notation if `dressed`.
fn random_code(rng: &mut Rng, height: usize, parts: usize, dressed: bool) -> String {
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
