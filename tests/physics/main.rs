//! The real physics agrees with a slow and obvious model, on every size of word and in both notations.

mod model;

use fastrand::Rng;
use model::{GAP, Model, PIN};
use shapesh::{Board, Colour, OpError, Shape};

fn letter(rng: &mut Rng, letters: &str) -> char {
    rng.choice(letters.bytes()).unwrap().into()
}

/// Any cells at all: sparse or dense, low or tall, and standing about half of the time.
fn random_model(rng: &mut Rng, board: Board) -> Model {
    let kinds = if board.parts() == 4 { "CRSWXY" } else { "HFGXY" };
    let weights = [(); 4].map(|()| rng.usize(..5));
    let choices: Vec<_> = (0..4).flat_map(|choice| vec![choice; weights[choice]]).collect();
    let height = if rng.bool() { board.layers() } else { rng.usize(..=board.layers()) };
    let mut cell = |layer| match rng.choice(&choices).filter(|_| layer < height) {
        Some(0) => PIN,
        Some(1) => ['c', letter(rng, "rgb")],
        Some(2) => [letter(rng, kinds), letter(rng, "urgbcmywk")],
        _ => GAP,
    };
    let model =
        Model { layers: (0..board.layers()).map(|layer| (0..board.parts()).map(|_| cell(layer)).collect()).collect() };
    if rng.bool() { model.settle() } else { model }
}

fn results(a: &Shape, b: &Shape, colour: Option<Colour>) -> Vec<Shape> {
    let ((east, west), (first, second)) = (a.cut(), a.swap(b).unwrap());
    let (stacked, grown) = (a.stack(b).unwrap(), a.crystal_generator(colour).unwrap());
    vec![a.settle(), a.rotate(), a.destroy_half(), east, west, first, second, stacked, a.pin_push(), grown]
}

fn agree_on(layers: usize, parts: usize, rounds: usize) {
    let board = Board::new(layers, parts).unwrap();
    let mut rng = Rng::with_seed((layers * 100 + parts) as u64);
    let real = |model: &Model| Shape::parse(&model.code(), board).unwrap();
    for _ in 0..rounds {
        let (a, b) = (random_model(&mut rng, board), random_model(&mut rng, board));
        let ([east, west], [first, second]) = (a.cut(), a.swap(&b));
        let (stacked, grown) = (a.stack(&b), a.crystal_generator('y'));
        let expected = [a.settle(), a.rotate(), east.clone(), east, west, first, second, stacked, a.pin_push(), grown];
        let expected: Vec<_> = expected.iter().map(real).collect();
        let inputs = format!("{} and {} on {board}", a.code(), b.code());
        assert_eq!(results(&real(&a), &real(&b), Some(Colour::Yellow)), expected, "{inputs}");
        let bare: Vec<_> = expected.iter().map(Shape::structure).collect();
        assert_eq!(results(&real(&a).structure(), &real(&b).structure(), None), bare, "{inputs}");
        assert_eq!(real(&a).paint(Colour::Cyan).unwrap().to_string(), a.paint('c').code(), "{inputs}");
    }
}

#[test]
fn the_boards_of_the_game() {
    agree_on(5, 4, 5000);
    agree_on(4, 4, 1000);
    agree_on(4, 6, 1000);
}

#[test]
fn boards_that_fill_a_word_or_just_overflow_it() {
    for (layers, parts) in [(8, 4), (16, 2), (2, 16), (11, 3), (16, 8), (8, 16), (10, 13), (20, 20)] {
        agree_on(layers, parts, 60);
    }
}

#[test]
fn every_board() {
    for layers in 1..=20 {
        (1..=20).for_each(|parts| agree_on(layers, parts, if layers * parts <= 20 { 60 } else { 2 }));
    }
}

#[test]
fn unlike_shapes_are_refused() {
    let on = |code, layers| Shape::parse(code, Board::new(layers, 4).unwrap()).unwrap();
    assert_eq!(on("SSSS", 5).stack(&on("SSSS", 4)), Err(OpError::DifferentBoards));
    assert_eq!(on("SSSS", 5).swap(&on("CuCuCuCu", 5)), Err(OpError::MixedNotations));
    assert_eq!(on("SSSS", 5).paint(Colour::Red), Err(OpError::NoColours));
    assert_eq!(on("S---", 5).crystal_generator(Some(Colour::Red)), Err(OpError::NoColours));
    assert_eq!(on("Cu------", 5).crystal_generator(None), Err(OpError::NeedsColour));
}
