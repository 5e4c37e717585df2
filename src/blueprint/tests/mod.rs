mod export;
mod labels;
mod real;
mod simulator;
mod string;
mod traffic;

use super::tile::Side;
use super::{Blueprint, Building, Feed, Report, Rule, Tile};
use crate::shape::Colour;
use crate::testing::shape;

/// Buildings as `NAME X Y FLOOR FACING`, with `;` between them. A name has `*` for the twin, and a facing is one of `ESWN`.
fn blueprint(text: &str) -> Blueprint {
    let building = |text: &str| {
        let words: Vec<_> = text.split_whitespace().collect();
        let name = if words[0] == "belt" { "BeltDefaultForward" } else { words[0] };
        let id = name
            .strip_suffix('*')
            .map_or(format!("{name}InternalVariant"), |name| format!("{name}InternalVariantMirrored"));
        let number = |place: usize| words[place].parse().unwrap();
        let facing = Side::ALL["ESWN".find(words[4]).unwrap()];
        Building { id, anchor: Tile::new(number(1), number(2), number(3)), facing, data: Vec::new() }
    };
    Blueprint { buildings: text.split(';').map(building).collect(), platforms: Vec::new() }
}

fn rules<T>(text: &str, read: fn(&str) -> T) -> Vec<Rule<T>> {
    let words = text.split_whitespace().filter(|&word| word != "-");
    words.map(|word| Rule::parse(word, |value| Ok(read(value))).unwrap()).collect()
}

fn feed(shapes: &str, paints: &str) -> Feed {
    let colour = |letter: &str| Colour::from_letter(letter.parse().unwrap()).unwrap();
    Feed { shapes: rules(shapes, shape), paints: rules(paints, colour), extractors: Vec::new() }
}

fn outputs(report: &Report) -> Vec<String> {
    Report::totals(&report.outputs).iter().map(|total| total.cargo.to_string()).collect()
}
