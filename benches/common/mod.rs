//! The inputs that the benchmarks share.

use shapesh::{Board, Colour, Shape};
use std::hint::black_box;

/// The codes of one kind of row of the labelled 5 × 4 cases: `true`, `false`, `claw`, or `mixed` for all.
pub fn codes(kind: &str) -> Vec<&'static str> {
    let rows = include_str!("../../tests/cases/craftable-5x4.tsv").lines().skip(1);
    let mut codes: Vec<_> = (rows.map(|row| row.split('\t').collect::<Vec<_>>()))
        .filter(|fields| kind == "mixed" || fields[1..].contains(&kind))
        .map(|fields| fields[0])
        .collect();
    // The file groups its rows by kind, which would flatter the branch predictor.
    fastrand::Rng::with_seed(1).shuffle(&mut codes);
    codes
}

pub fn shape(code: &str) -> Shape {
    Shape::parse(code, Board::default()).expect("the cases are on the default board")
}

/// Each of the shapes in its four rotations, shuffled.
pub fn turned_shapes(kind: &str) -> Vec<Shape> {
    let turns = |code| std::iter::successors(Some(shape(code)), |shape| Some(shape.rotate())).take(4);
    let mut shapes: Vec<_> = codes(kind).into_iter().flat_map(turns).collect();
    fastrand::Rng::with_seed(2).shuffle(&mut shapes);
    shapes
}

/// The same structure in game notation.
pub fn in_colour(bare: &Shape) -> Shape {
    let cell = |(place, letter)| match letter {
        'S' => ["Cu", "Rr", "Sg", "Wb"][place % 4],
        'c' => "cy",
        'P' => "P-",
        '-' => "--",
        _ => ":",
    };
    shape(&bare.to_string().chars().enumerate().map(cell).collect::<String>())
}

pub const OPERATIONS: [&str; 6] = ["rotate", "stack", "destroy_half", "swap", "pin_push", "crystal_generator"];

/// Applies one of `OPERATIONS` to each shape, with the next as its second input, through the public interface.
pub fn apply_to_all(operation: &str, shapes: &[Shape]) {
    fn each<T>(shapes: &[Shape], apply: impl Fn(&Shape, &Shape) -> T) {
        for (a, b) in shapes.iter().zip(shapes.iter().cycle().skip(1)) {
            black_box(&apply(black_box(a), b));
        }
    }
    let colour = (shapes[0] != shapes[0].structure()).then_some(Colour::Red);
    match operation {
        "rotate" => each(shapes, |a, _| a.rotate()),
        "stack" => each(shapes, Shape::stack),
        "destroy_half" => each(shapes, |a, _| a.destroy_half()),
        "swap" => each(shapes, Shape::swap),
        "pin_push" => each(shapes, |a, _| a.pin_push()),
        "crystal_generator" => each(shapes, |a, _| a.crystal_generator(colour)),
        _ => panic!("{operation} is not an operation"),
    }
}

/// A script of so many `->` steps, which all hold.
pub fn steps(count: usize) -> impl Iterator<Item = String> {
    let shapes = turned_shapes("true");
    (0..count).map(move |step| {
        let (a, b) = (&shapes[step % shapes.len()], &shapes[(step + 1) % shapes.len()]);
        match step % 4 {
            0 => format!("rotate({a}) -> {}\n", a.rotate()),
            1 => format!("stack({a}, {b}) -> {}\n", a.stack(b).expect("the shapes are alike")),
            2 => format!("pin_push({a}) -> {}\n", a.pin_push()),
            _ => format!("swap({a}, {b}) -> {:?}\n", a.swap(b).expect("the shapes are alike")),
        }
    })
}
