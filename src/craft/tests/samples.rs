//! Seeded streams of shapes of different kinds, for the tests and the benchmark of craftability.

use crate::budget::Deadline;
use crate::craft::{self, RandomRecipes, Truth, column};
use crate::shape::{Form, Grid, Part, Word};
use fastrand::Rng;
use std::iter::repeat_with;

pub(super) fn has_crystal_over_gap<W: Word>(grid: &Grid<W>, form: Form<W>) -> bool {
    (grid.at_or_below(form.crystals()) & !form.filled()).any()
}

/// Every west half that stands and has sound columns.
pub(super) fn halves(grid: &Grid<u32>) -> impl Iterator<Item = Form<u32>> {
    let subsets = || std::iter::successors(Some(grid.west), |&cells| cells.checked_sub(1).map(|less| less & grid.west));
    let halves = subsets().flat_map(move |firm| subsets().map(move |special| Form { firm, special }));
    halves.filter(|&half| grid.stands(half) && column::flaw(grid, half).is_none())
}

/// Results of random recipes that have a crystal somewhere above a gap.
pub(super) fn hard<W: Word>(grid: &Grid<W>, steps: usize) -> impl Iterator<Item = Form<W>> {
    let mut seen = std::collections::HashSet::new();
    let made = RandomRecipes::new(grid, 1).take(steps);
    made.filter(move |&form| has_crystal_over_gap(grid, form) && seen.insert(form))
}

/// Each of `forms` with one cell changed, if it then stands.
pub(super) fn changed<W: Word>(grid: &Grid<W>, forms: impl Iterator<Item = Form<W>>) -> impl Iterator<Item = Form<W>> {
    let mut rng = Rng::with_seed(2);
    forms.filter_map(move |form| {
        let place = rng.u32(..grid.layers * grid.parts);
        let part = Part::ALL[(form.at(place) as usize + rng.usize(1..4)) % 4];
        Some(form.without(W::bit(place)).with(Form::of(part, W::bit(place)))).filter(|&form| grid.stands(form))
    })
}

/// Grows a form a cell at a time, keeping only the cells with which `is_good` holds.
fn grown<W: Word>(
    grid: &Grid<W>,
    rng: &mut Rng,
    pins: u32,
    parts: &[Part],
    is_good: impl Fn(Form<W>) -> bool,
) -> Form<W> {
    let mut form = Form::of(Part::Pin, grid.lowest_layers(pins));
    for layer in pins..grid.layers {
        for _ in 0..2 * grid.parts {
            let cell = grid.cell(layer, rng.u32(..grid.parts));
            let larger = form.with(Form::of(*rng.choice(parts).unwrap(), cell & !form.filled()));
            if is_good(larger) && column::flaw(grid, larger).is_none() {
                form = larger;
            }
        }
    }
    form
}

/// Shapes that stand and have sound columns, often on pins, so that no easy rule decides them.
pub(super) fn sound<W: Word>(grid: &Grid<W>) -> impl Iterator<Item = Form<W>> {
    let mut rng = Rng::with_seed(3);
    repeat_with(move || {
        let pins = rng.u32(..grid.layers) * rng.u32(..2);
        let parts = [Part::Solid, Part::Solid, Part::Solid, Part::Crystal, Part::Crystal, Part::Pin];
        grown(grid, &mut rng, pins, &parts, |form| grid.stands(form))
    })
}

/// Craftable shapes with crystals up to the top, and what several pushes and dropped pieces make of them.
pub(super) fn pushed<W: Word>(grid: &Grid<W>) -> impl Iterator<Item = Form<W>> {
    let mut rng = Rng::with_seed(4);
    let at_once = Deadline::passed();
    let runs = repeat_with(move || {
        let halves_stand = |form: Form<W>| grid.stands(form.only(grid.east)) && grid.stands(form.only(grid.west));
        let pins = rng.u32(..grid.layers) * rng.u32(..2);
        let mut form = grown(grid, &mut rng, pins, &[Part::Solid, Part::Crystal, Part::Crystal], halves_stand);
        // A tower whose push shatters much of the rest.
        let tower = grid.columns(1 << rng.u32(..grid.parts)) & !grid.lowest_layers(pins);
        form = form.without(tower).with(Form::of(Part::Crystal, tower >> (rng.u32(..2) * grid.parts) & tower));
        if !grid.stands(form) || craft::answer(grid, form, &at_once) != Truth::True {
            return Vec::new();
        }
        let steps = (0..4).map(|_| {
            let piece = Form::of(Part::Solid, grid.ground & W::from_low(rng.u32(..) & rng.u32(..)));
            form = grid.pin_push(grid.stack(form, piece));
            form
        });
        steps.collect()
    });
    runs.flatten()
}

/// What cuts, pushes and dropped pieces make of craftable shapes that are dense with crystals. Many have tangles.
pub(crate) fn shattered<W: Word>(grid: &Grid<W>) -> impl Iterator<Item = Form<W>> {
    let mut rng = Rng::with_seed(5);
    let runs = repeat_with(move || {
        let parts = [Part::Solid, Part::Solid, Part::Crystal, Part::Crystal, Part::Crystal, Part::Pin];
        let mut dense = repeat_with(|| grown(grid, &mut rng, 0, &parts, |form| grid.stands(form)))
            .filter(|&form| craft::answer(grid, form, &Deadline::passed()) == Truth::True);
        let [mut form, other] = [(); 2].map(|()| dense.next().unwrap());
        let steps = (0..12).map(|_| {
            let [turned, other] = [form, other].map(|form| grid.rotate_by(form, rng.u32(..grid.parts)));
            form = match rng.u32(..4) {
                0 => grid.pin_push(turned),
                1 => grid.stack(turned, Form::of(Part::Solid, grid.ground & W::from_low(rng.u32(..)))),
                _ => grid.swap(turned, other)[usize::from(rng.bool())],
            };
            form
        });
        Vec::from_iter(steps)
    });
    runs.flatten()
}
