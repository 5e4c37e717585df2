//! Paint: how much the machines use, and how it is mixed from red, green and blue.

use super::rate::Size;
use crate::physics::Op;
use crate::shape::Colour::{self, Black, Blue, Cyan, Green, Magenta, Red, Uncolored, White, Yellow};

/// Each colour comes after its ingredients.
pub(super) const MIXING_ORDER: [Colour; 9] = [Red, Green, Blue, Yellow, Cyan, Magenta, White, Black, Uncolored];

/// The paint for crystals in short notation, which names none.
pub(crate) const ANY_PAINT: Colour = Red;

/// Every pair that gives white. One with a colour that a line mixes anyway can save a mixer.
pub(super) const WHITES: [[Colour; 2]; 6] =
    [[Yellow, Blue], [Cyan, Red], [Magenta, Green], [Yellow, Cyan], [Cyan, Magenta], [Yellow, Magenta]];

pub(super) fn litres_per_run(op: Op) -> f64 {
    match op {
        Op::Paint => 10.0,
        Op::CrystalGenerator => 20.0,
        _ => 0.0,
    }
}

pub(super) fn is_mixed(colour: Colour) -> bool {
    ingredients(colour, WHITES[0]).is_some()
}

/// The two paints that a mixer takes for `colour`. A primary has none.
pub(super) fn ingredients(colour: Colour, of_white: [Colour; 2]) -> Option<[Colour; 2]> {
    match colour {
        Red | Green | Blue => None,
        Yellow => Some([Red, Green]),
        Cyan => Some([Green, Blue]),
        Magenta => Some([Red, Blue]),
        White => Some(of_white),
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

/// What lies behind some paints. 20 litres of white are 10 of yellow and 10 of blue, and those 5 of red and 5 of green.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mixing {
    /// Ingredients come first.
    pub mixes: Vec<Mix>,
    pub primaries: Vec<(Colour, f64)>,
}

impl Mixing {
    pub(crate) fn new(paints: &[(Colour, f64)], of_white: [Colour; 2]) -> Self {
        let mut needed = [0.0; MIXING_ORDER.len()];
        paints.iter().for_each(|&(colour, litres)| needed[colour as usize] += litres);
        let mut mixing = Self::default();
        for colour in MIXING_ORDER.into_iter().rev() {
            let litres = needed[colour as usize];
            match ingredients(colour, of_white) {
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

    pub(crate) fn of_white(&self) -> [Colour; 2] {
        self.mixes.iter().find(|mix| mix.colour == White).map_or(WHITES[0], |mix| mix.from)
    }

    pub(super) fn mixers(&self, size: Size) -> u64 {
        self.mixes.iter().map(|mix| size.mixers(mix.litres)).fold(0, u64::saturating_add)
    }
}

/// The way with the fewest mixers, and then the fewest colours to mix.
pub(super) fn mixing(paints: &[(Colour, f64)], size: Size) -> Mixing {
    let ways = WHITES.into_iter().map(|of_white| Mixing::new(paints, of_white));
    ways.min_by_key(|mixing| (mixing.mixers(size), mixing.mixes.len())).unwrap_or_default()
}

/// The mixers, in fractions, that one full belt through `op` in `colour` needs.
pub(super) fn mixers_per_belt(op: Op, colour: Colour) -> f64 {
    let mixes = Mixing::new(&[(colour, litres_per_run(op))], WHITES[0]).mixes;
    mixes.iter().map(|mix| mix.litres * Size::MIXERS_PER_LITRE).sum()
}
