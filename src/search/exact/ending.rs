//! The last three steps of a recipe: one taken forward, and two found from the target's end.

use super::aim::{Aim, Target};
use super::frontier::{Candidate, Frontier};
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::spelling::{is_foot, spell};
use crate::shape::{Form, Grid, Word};

/// For one aim, the shapes that could be an input of the step that meets it, as bits by their place.
#[derive(Clone, Copy, Default)]
struct Helpers {
    bases: u64,
    easts: u64,
    wests: u64,
}

impl Helpers {
    #[inline]
    fn add<W: Word>(&mut self, grid: &Grid<W>, place: usize, (clashes, faults): (W, W)) {
        self.bases |= u64::from(clashes.none()) << place;
        self.easts |= u64::from((faults & grid.east).none()) << place;
        self.wests |= u64::from((faults & grid.west).none()) << place;
    }
}

/// The steps worth trying on one shape. The masks name its partners.
#[derive(Clone, Copy, Default, PartialEq)]
struct Tries {
    rotate: bool,
    push: bool,
    generate: bool,
    destroy: bool,
    under: u64,
    over: u64,
    swap: u64,
}

impl Tries {
    const ALL: Self = Self { rotate: true, push: true, generate: true, destroy: true, under: !0, over: !0, swap: !0 };

    /// Adds the steps with two inputs that could meet an aim, among those with one of `partners`.
    #[inline]
    fn add_pairs(&mut self, helpers: Helpers, place: usize, partners: u64) {
        let given = |own: u64, others: u64| if own >> place & 1 == 1 { others & partners } else { 0 };
        self.under |= given(helpers.bases, !0);
        self.over |= helpers.bases & partners;
        self.swap |= given(helpers.easts, helpers.wests) | given(helpers.wests, helpers.easts);
    }
}

/// A shape in hand, with its spelling and the bit of the step that made it.
#[derive(Clone, Copy)]
struct Held<W> {
    form: Form<W>,
    spelling: Form<W>,
    maker: u32,
}

/// Finds endings. It keeps its lists between calls only to reuse their memory.
#[derive(Default)]
pub struct Ending<W> {
    shapes: Vec<Held<W>>,
    aims: Vec<Aim<W>>,
    /// One for each aim.
    helpers: Vec<Helpers>,
    /// For the aim of becoming the target by `crystal_generator`.
    block_helpers: Helpers,
    /// Whether the aims cannot be relied on, so that every step must be tried.
    blind: bool,
}

impl<W: Word> Ending<W> {
    /// Three more steps that make `target`, if a shortest recipe goes on from `frontier` in that way.
    pub fn find(&mut self, frontier: &Frontier<W>, target: &Target<W>) -> Option<[Move<W>; 3]> {
        let grid = frontier.grid;
        self.shapes.clear();
        self.aims.clone_from(&target.aims);
        self.helpers.clear();
        self.block_helpers = Helpers::default();
        self.blind = false;
        for made in &frontier.shapes {
            self.hold(grid, target, Held { form: made.form, spelling: made.spelling, maker: made.maker });
        }
        self.enlist_helpers(grid);
        for place in 0..self.shapes.len() {
            self.block_helpers = self.block_helpers_with(grid, target, place..place + 1);
        }
        let (shapes, aims, blind) = (self.shapes.len(), self.aims.len(), self.blind);
        for first in &frontier.candidates[frontier.open()] {
            let unused = frontier.unused & !first.uses;
            if unused.count_ones() > 2 {
                continue;
            }
            for &form in &first.results[..1 + usize::from(first.results[0] != first.results[1])] {
                self.hold(grid, target, Held { form, spelling: spell(grid, form), maker: 0 });
            }
            let found = self.after(frontier, target, unused, shapes, aims);
            if let Some([second, last]) = found {
                return Some([frontier.as_move(first), second, last]);
            }
            self.shapes.truncate(shapes);
            self.aims.truncate(aims);
            self.helpers.truncate(aims);
            self.blind = blind;
        }
        None
    }

    #[inline]
    fn hold(&mut self, grid: &Grid<W>, target: &Target<W>, held: Held<W>) {
        if !held.form.is_empty() {
            self.shapes.push(held);
            target.aims_beside(grid, held.form, held.spelling, &mut self.aims);
            self.blind |= target.escapes(grid, held.form, held.spelling);
        }
    }

    /// Finds the helpers of the aims that have none yet.
    fn enlist_helpers(&mut self, grid: &Grid<W>) {
        for aim in &self.aims[self.helpers.len()..] {
            self.helpers.push(self.helpers_with(grid, aim, Helpers::default(), 0));
        }
    }

    /// `helpers`, with those among the shapes from place `from` on.
    #[inline]
    fn helpers_with(&self, grid: &Grid<W>, aim: &Aim<W>, mut helpers: Helpers, from: usize) -> Helpers {
        for (place, held) in self.shapes.iter().enumerate().skip(from) {
            let crystals = held.form.crystals();
            helpers.add(grid, place, (aim.clashes(held.spelling, crystals), aim.faults(held.spelling, crystals)));
        }
        helpers
    }

    fn block_helpers_with(&self, grid: &Grid<W>, target: &Target<W>, places: std::ops::Range<usize>) -> Helpers {
        let mut helpers = self.block_helpers;
        for place in places.filter(|_| target.is_block) {
            let (beyond, short) = target.solids_beyond_and_short(grid, self.shapes[place].spelling);
            helpers.add(grid, place, (beyond, beyond | short));
        }
        helpers
    }

    /// The two steps after the one that made the shapes from place `new` on, and the aims from `new_aims` on.
    #[inline]
    fn after(
        &mut self,
        frontier: &Frontier<W>,
        target: &Target<W>,
        unused: u32,
        new: usize,
        new_aims: usize,
    ) -> Option<[Move<W>; 2]> {
        let grid = frontier.grid;
        if self.aims.len() > new_aims {
            self.enlist_helpers(grid);
            if let Some(found) = self.side_by_side(frontier, target, unused, new) {
                return Some(found);
            }
        }
        let waiting = self.shapes[..new].iter().enumerate();
        let waiting = waiting.fold(0, |bits, (place, held)| bits | u64::from(held.maker & unused != 0) << place);
        for place in new..self.shapes.len() {
            let tries = self.tries(grid, target, place, new, unused.count_ones(), waiting);
            if tries != Tries::default()
                && let Some(found) = self.attempt(grid, target, place, tries)
            {
                return Some(found);
            }
        }
        None
    }

    /// An ending whose last step joins a new shape to the result of a step that does not use it.
    fn side_by_side(
        &self,
        frontier: &Frontier<W>,
        target: &Target<W>,
        unused: u32,
        new: usize,
    ) -> Option<[Move<W>; 2]> {
        let mut seconds = frontier.candidates[frontier.open()].iter().filter(|second| unused & !second.uses == 0);
        seconds.find_map(|second: &Candidate<W>| {
            let results = &second.results[..1 + usize::from(second.results[0] != second.results[1])];
            let join = |&result| {
                let mut shapes = self.shapes[new..].iter();
                shapes.find_map(|held| join(frontier.grid, held.form, result, target.form))
            };
            Some([frontier.as_move(second), results.iter().find_map(join)?])
        })
    }

    /// The steps on the shape at `place` that could meet an aim, and leave none of `unused` steps without a use.
    #[inline]
    fn tries(&self, grid: &Grid<W>, target: &Target<W>, place: usize, new: usize, unused: u32, waiting: u64) -> Tries {
        if self.blind {
            return Tries::ALL;
        }
        let Held { form, spelling, .. } = self.shapes[place];
        let (turned, turned_crystals) = (grid.rotate(spelling), grid.clockwise(form.crystals()));
        let (pushed, pushed_crystals) = (pushed_spelling(grid, form, spelling), grid.up(form.crystals()));
        let mut tries = Tries::default();
        for (aim, &helpers) in self.aims.iter().zip(&self.helpers) {
            let owed = unused.saturating_sub(aim.partners);
            if owed > 1 {
                continue;
            }
            let helpers = self.helpers_with(grid, aim, helpers, new);
            tries.add_pairs(helpers, place, if owed == 0 { !0 } else { waiting });
            if owed == 0 {
                tries.rotate |= aim.faults(turned, turned_crystals).none();
                tries.push |= aim.faults(pushed, pushed_crystals).none();
                tries.generate |= aim.admits_block();
                tries.destroy |= aim.admits_east_half(grid) && helpers.easts >> place & 1 == 1;
            }
        }
        if target.is_block && unused <= 1 {
            let helpers = self.block_helpers_with(grid, target, new..self.shapes.len());
            tries.add_pairs(helpers, place, if unused == 0 { !0 } else { waiting });
            if unused == 0 {
                tries = Tries { rotate: true, push: true, destroy: true, ..tries };
            }
        }
        tries
    }

    fn attempt(&self, grid: &Grid<W>, target: &Target<W>, place: usize, tries: Tries) -> Option<[Move<W>; 2]> {
        let form = self.shapes[place].form;
        let attempt = |op, inputs| {
            let second = Move { op, inputs };
            Some([second, self.last_step(grid, target, second.results(grid))?])
        };
        let singles = [
            (tries.rotate, Op::Rotate),
            (tries.push, Op::PinPush),
            (tries.generate, Op::CrystalGenerator),
            (tries.destroy, Op::DestroyHalf),
        ];
        let partners = |bits: u64| {
            let places = u128::from(bits & ((1 << self.shapes.len()) - 1)).places();
            places.map(|place| self.shapes[place as usize].form)
        };
        (singles.into_iter().find_map(|(worth, op)| worth.then(|| attempt(op, [form; 2]))?))
            .or_else(|| partners(tries.under).find_map(|top| attempt(Op::Stack, [form, top])))
            .or_else(|| partners(tries.over).find_map(|base| attempt(Op::Stack, [base, form])))
            .or_else(|| partners(tries.swap).find_map(|other| attempt(Op::Swap, [form, other])))
    }

    /// A step that makes the target from one of `results`.
    #[inline]
    fn last_step(&self, grid: &Grid<W>, target: &Target<W>, results: [Form<W>; 2]) -> Option<Move<W>> {
        results[..1 + usize::from(results[0] != results[1])].iter().find_map(|&form| {
            if target.is_block && grid.crystal_generator(form) == target.form {
                return Some(Move { op: Op::CrystalGenerator, inputs: [form; 2] });
            }
            let spelling = spell(grid, form);
            if !self.blind && self.aims.iter().all(|aim| aim.faults(spelling, form.crystals()).any()) {
                return None;
            }
            let singles = [Op::Rotate, Op::PinPush, Op::DestroyHalf].map(|op| Move { op, inputs: [form; 2] });
            singles.into_iter().find(|step| step.results(grid)[0] == target.form).or_else(|| {
                let mut partners = self.shapes.iter().map(|held| held.form).chain(results);
                partners.find_map(|other| {
                    join(grid, form, other, target.form).or_else(|| stack_to(grid, other, form, target.form))
                })
            })
        })
    }
}

#[inline]
fn stack_to<W: Word>(grid: &Grid<W>, base: Form<W>, top: Form<W>, target: Form<W>) -> Option<Move<W>> {
    (is_foot(grid, base, target) && grid.stack(base, top) == target)
        .then_some(Move { op: Op::Stack, inputs: [base, top] })
}

/// A step that makes `target` by stacking `other` on `form`, or by swapping them.
#[inline]
fn join<W: Word>(grid: &Grid<W>, form: Form<W>, other: Form<W>, target: Form<W>) -> Option<Move<W>> {
    // A cut adds no part, and this spares most cuts.
    let covers = |east: Form<W>, west: Form<W>| {
        let joined = east.only(grid.east).with(west.only(grid.west));
        joined.pins().count() == target.pins().count() && joined.solids().count() == target.solids().count()
    };
    stack_to(grid, form, other, target).or_else(|| {
        let swaps = (covers(form, other) || covers(other, form)) && grid.swap(form, other).contains(&target);
        swaps.then_some(Move { op: Op::Swap, inputs: [form, other] })
    })
}

/// The spelling of `pin_push(form)`, from that of `form`.
#[inline]
fn pushed_spelling<W: Word>(grid: &Grid<W>, form: Form<W>, spelling: Form<W>) -> Form<W> {
    let overflowing = grid.columns(grid.row(form.firm ^ form.special, grid.layers - 1));
    let kept = spelling.without(overflowing & !grid.down(spelling.filled()));
    let feet = form.filled() & grid.ground;
    let lifted = grid.columns(feet.low());
    kept.without(lifted).with(kept.only(lifted).map(|plane| grid.up(plane))).with(Form { firm: W::ZERO, special: feet })
}
