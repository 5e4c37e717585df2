//! Paint: how much the machines use, and how it is mixed from red, green and blue.

use super::rate::{Rate, whole};
use crate::physics::Op;
use crate::recipe::{Port, Recipe, Step};
use crate::shape::Colour::{self, Black, Blue, Cyan, Green, Magenta, Red, Uncolored, White, Yellow};
use crate::shape::Shape;

/// What one mixer gives in a minute, from half as much of each ingredient.
const MIXER_LITRES: f64 = 600.0;

/// Each colour comes after its ingredients.
const MIXING_ORDER: [Colour; 9] = [Red, Green, Blue, Yellow, Cyan, Magenta, White, Black, Uncolored];

pub(super) fn litres_per_run(op: Op) -> f64 {
    match op {
        Op::Paint => 10.0,
        Op::CrystalGenerator => 20.0,
        _ => 0.0,
    }
}

/// The two paints that a mixer takes for `colour`. A primary has none.
pub(crate) fn ingredients(colour: Colour) -> Option<[Colour; 2]> {
    match colour {
        Red | Green | Blue => None,
        Yellow => Some([Red, Green]),
        Cyan => Some([Green, Blue]),
        Magenta => Some([Red, Blue]),
        White => Some([Yellow, Blue]),
        Black => Some([White, White]),
        Uncolored => Some([White, Black]),
    }
}

/// The `litres` of a colour that are mixed for one target, half from each ingredient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mix {
    pub colour: Colour,
    pub from: [Colour; 2],
    pub litres: f64,
}

impl Mix {
    pub(crate) fn mixers(&self, rate: Rate) -> u64 {
        whole(rate.of(self.litres) / MIXER_LITRES)
    }
}

/// What lies behind some paints. 20 litres of white are 10 of yellow and 10 of blue, and those 5 of red and 5 of green.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mixing {
    /// Ingredients come first.
    pub mixes: Vec<Mix>,
    pub primaries: Vec<(Colour, f64)>,
}

pub(crate) fn mixing(paints: &[(Colour, f64)]) -> Mixing {
    let mut needed = [0.0; MIXING_ORDER.len()];
    paints.iter().for_each(|&(colour, litres)| needed[colour as usize] += litres);
    let mut mixing = Mixing::default();
    for colour in MIXING_ORDER.into_iter().rev() {
        let litres = needed[colour as usize];
        match ingredients(colour) {
            _ if litres == 0.0 => {}
            None => mixing.primaries.insert(0, (colour, litres)),
            Some(from) => {
                from.iter().for_each(|&ingredient| needed[ingredient as usize] += litres / 2.0);
                mixing.mixes.insert(0, Mix { colour, from, litres });
            }
        }
    }
    mixing
}

/// The same recipe with red for its uncoloured crystals, if they are only scaffolding: no paint is dearer to mix.
pub(super) fn with_primary_scaffolding(recipe: &Recipe) -> Option<Recipe> {
    let colour = |step: &Step| {
        step.colour.map(|colour| if (step.op, colour) == (Op::CrystalGenerator, Uncolored) { Red } else { colour })
    };
    let mut steps: Vec<Step> = Vec::new();
    for (node, step) in recipe.graph().iter() {
        let input = |&port: &Port| -> Shape {
            match port {
                Port::Start(_) => recipe.shape(port).clone(),
                Port::Output(node, output) => steps[node.index()].outputs[output].clone(),
            }
        };
        steps.push(Step::run(step.op, recipe.graph().inputs(node).iter().map(input).collect(), colour(step)).ok()?);
    }
    Recipe::replay(recipe.factory(), recipe.goals(), steps).ok()
}
