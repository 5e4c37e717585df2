//! The rules of acceptance, and a shape's images and layers. tests/physics compares the operations with a plain model.

use super::Accept::{Exact, Rotated, Vortex};
use crate::Shape;
use crate::testing::{board, shape};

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

/// Layers of cells. Most repeat or read alike both ways, so that images tie far into the code.
fn random_layers(rng: &mut fastrand::Rng, height: usize, parts: usize) -> Vec<Vec<String>> {
    let (in_game, kinds) = (rng.bool(), if parts == 4 { "CRSWXY" } else { "HFGXY" });
    let cell = |rng: &mut fastrand::Rng| match (rng.choice(['-', 'S', 'S', 'P', 'c']).unwrap(), in_game) {
        (part, false) => part.to_string(),
        (part @ ('-' | 'P'), true) => format!("{part}-"),
        (part, true) => {
            let [kind, colour] = [kinds, "urgbcmywk"].map(|letters| rng.choice(letters.as_bytes()).unwrap());
            format!("{}{}", if part == 'c' { part } else { char::from(*kind) }, char::from(*colour))
        }
    };
    let (period, is_even) = (rng.usize(1..=parts), rng.bool());
    let layer = |_| {
        let period = if rng.usize(..height) == 0 { parts } else { period };
        let cells: Vec<_> = (0..period).map(|_| cell(rng)).collect();
        (0..parts).map(|part| cells[if is_even { part.min(parts - 1 - part) } else { part } % period].clone()).collect()
    };
    (0..height).map(layer).collect()
}

#[test]
fn the_canonical_shape_and_the_layers_are_those_of_the_text() {
    let mut rng = fastrand::Rng::with_seed(3);
    let sizes = (1..=20).flat_map(|layers| (1..=20).map(move |parts| (layers, parts)));
    for (layers, parts) in sizes.cycle().take(2000).chain([(5, 4); 2000]) {
        let read = |code: &str| Shape::parse(code, board(layers, parts)).unwrap();
        let height = rng.usize(1..=layers);
        let cells = random_layers(&mut rng, height, parts);
        let code = |order: &[usize]| {
            let layer = |cells: &Vec<String>| order.iter().map(|&part| &*cells[part]).collect::<String>();
            Vec::from_iter(cells.iter().map(layer)).join(":")
        };
        let turns = (0..parts).map(|start| Vec::from_iter((start..parts).chain(0..start)));
        let images =
            Vec::from_iter(turns.flat_map(|turn| [code(&turn), code(&Vec::from_iter(turn.into_iter().rev()))]));
        let whole = read(&images[0]);
        assert_eq!(whole.canonical(), read(images.iter().min().unwrap()), "{whole}");
        let empty = "-".repeat(cells[0].concat().len());
        for number in (0..=layers).chain([usize::MAX]) {
            assert_eq!(whole.layer(number), read(images[0].split(':').nth(number).unwrap_or(&empty)), "{whole}");
        }
    }
}
