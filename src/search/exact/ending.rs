//! The last three steps of a recipe: one taken forward, and two found from the target's end.

use super::aim::{Aim, Profile, Target};
use super::frontier::Frontier;
use crate::physics::Op;
use crate::recipe::Move;
use crate::search::spelling::{is_foot, spell, spell_pushed, starts_with};
use crate::search::steps::steps_on;
use crate::shape::{Form, Grid, Part, Word};
use rustc_hash::FxHashMap;

/// A shape in hand, with the bit of the step that made it.
#[derive(Clone, Copy)]
struct Held<W> {
    form: Form<W>,
    profile: Profile<W>,
    maker: u32,
}

/// An aim that is worth meeting, because the last step's other input is in hand.
#[derive(Clone, Copy)]
struct Prospect<W> {
    aim: Aim<W>,
    /// The bit of the step that made that other input.
    uses: u32,
    /// The shapes whose east half, and whose west half, could meet the aim, as bits by their place.
    easts: u64,
    wests: u64,
}

/// A shape in hand that could meet a prospect if `rest` were stacked on it.
#[derive(Clone, Copy)]
struct Footing<W> {
    place: usize,
    rest: Form<W>,
    /// The bits of the steps that this would put to use.
    uses: u32,
}

/// Finds endings for one target.
pub struct Ending<'a, W> {
    grid: &'a Grid<W>,
    target: &'a Target<W>,
    /// Each shape's profile, and where its aims are in `aims`.
    profiles: FxHashMap<Form<W>, (Profile<W>, u32, u32)>,
    aims: Vec<Aim<W>>,
    most_bytes: usize,
    shapes: Vec<Held<W>>,
    prospects: Vec<Prospect<W>>,
    footings: Vec<Footing<W>>,
    /// Whether the prospects cannot be relied on, so that every step must be tried.
    blind: bool,
}

impl<'a, W: Word> Ending<'a, W> {
    pub fn new(grid: &'a Grid<W>, target: &'a Target<W>, most_bytes: usize) -> Self {
        let (profiles, aims, shapes, prospects, footings) = Default::default();
        Self { grid, target, profiles, aims, most_bytes, shapes, prospects, footings, blind: false }
    }

    /// Three more steps that make the target, if a shortest recipe goes on from `frontier` in that way.
    pub fn find(&mut self, frontier: &Frontier<W>) -> Option<[Move<W>; 3]> {
        // Either table may double when it next grows, and holds the old one until then.
        if 3 * (self.profiles.len() * 2 * size_of::<Held<W>>() + size_of_val(&self.aims[..])) > self.most_bytes {
            self.profiles.clear();
            self.aims.clear();
        }
        self.shapes.clear();
        self.prospects.clear();
        self.footings.clear();
        self.blind = false;
        self.prospects.extend(self.target.aims.iter().map(|&aim| Prospect { aim, uses: 0, easts: 0, wests: 0 }));
        for made in &frontier.shapes {
            self.hold(made.form, made.maker);
        }
        self.survey(0);
        let before = (self.shapes.len(), self.prospects.len(), self.footings.len(), self.blind);
        for first in &frontier.candidates[frontier.open()] {
            let unused = frontier.unused & !first.uses;
            if !at_most_one(unused & unused.wrapping_sub(1)) {
                continue;
            }
            first.distinct_results().iter().for_each(|&form| self.hold(form, 0));
            if let Some([second, last]) = self.after(frontier, unused, before.0, before.1) {
                return Some([frontier.as_move(first), second, last]);
            }
            self.shapes.truncate(before.0);
            self.prospects.truncate(before.1);
            self.footings.truncate(before.2);
            self.blind = before.3;
        }
        None
    }

    #[inline]
    fn hold(&mut self, form: Form<W>, maker: u32) {
        if form.is_empty() {
            return;
        }
        let (profile, from, to) = *self.profiles.entry(form).or_insert_with(|| {
            let from = self.aims.len() as u32;
            (self.target.profile(self.grid, form, &mut self.aims), from, self.aims.len() as u32)
        });
        self.shapes.push(Held { form, profile, maker });
        self.blind |= profile.escapes;
        for &aim in &self.aims[from as usize..to as usize] {
            self.prospects.push(Prospect { aim, uses: maker, easts: 0, wests: 0 });
        }
    }

    /// Notes what each shape in hand can do for the prospects from place `from` on.
    fn survey(&mut self, from: usize) {
        for prospect in &mut self.prospects[from..] {
            for (place, held) in self.shapes.iter().enumerate() {
                let (aim, spelling, crystals) = (&prospect.aim, held.profile.spelling, held.form.crystals());
                let faults = aim.faults(spelling, crystals);
                prospect.easts |= u64::from((faults & self.grid.east).none()) << place;
                prospect.wests |= u64::from((faults & self.grid.west).none()) << place;
                if aim.clashes(spelling, crystals).none() {
                    self.footings.push(Footing {
                        place,
                        rest: aim.rest(self.grid, spelling),
                        uses: prospect.uses | held.maker,
                    });
                }
            }
        }
    }

    /// The two steps after the one that brought the shapes from place `new` on, and the prospects from `fresh` on.
    ///
    /// They must use its result, and those of the `unused` steps.
    #[inline]
    fn after(&mut self, frontier: &Frontier<W>, unused: u32, new: usize, fresh: usize) -> Option<[Move<W>; 2]> {
        if self.prospects.len() > fresh && at_most_one(unused) {
            self.survey(fresh);
        }
        (new..self.shapes.len()).find_map(|place| {
            let held = &self.shapes[place];
            if held.profile.is_anchor
                && let Some(found) = self.side_by_side(frontier, unused, held.form)
            {
                return Some(found);
            }
            if self.blind {
                return self.by_any_step(held);
            }
            (self.by_prospects(held, unused, new))
                .or_else(|| self.by_both_results(held, unused))
                .or_else(|| self.by_generator(held, unused))
        })
    }

    /// An ending whose last step joins `anchor` to the result of a step that does not use it.
    fn side_by_side(&self, frontier: &Frontier<W>, unused: u32, anchor: Form<W>) -> Option<[Move<W>; 2]> {
        let mut seconds = frontier.candidates[frontier.open()].iter().filter(|second| unused & !second.uses == 0);
        seconds.find_map(|second| {
            let last = second.distinct_results().iter().find_map(|&result| self.join(anchor, result))?;
            Some([frontier.as_move(second), last])
        })
    }

    fn by_any_step(&self, held: &Held<W>) -> Option<[Move<W>; 2]> {
        let others = self.shapes.iter().map(|other| other.form);
        steps_on(held.form, others).find_map(|second| self.attempt(second.op, second.inputs))
    }

    /// An ending in which a step on `held` meets a prospect.
    #[inline]
    fn by_prospects(&self, held: &Held<W>, unused: u32, new: usize) -> Option<[Move<W>; 2]> {
        let (grid, form, spelling, crystals) = (self.grid, held.form, held.profile.spelling, held.form.crystals());
        macro_rules! attempt {
            ($worth:expr, $op:ident, $inputs:expr) => {
                if $worth && let Some(found) = self.attempt(Op::$op, $inputs) {
                    return Some(found);
                }
            };
        }
        for footing in &self.footings {
            let fits = unused & !footing.uses == 0 && starts_with(spelling, footing.rest);
            attempt!(fits, Stack, [self.shapes[footing.place].form, form]);
        }
        let new_places = (1 << self.shapes.len()) - (1 << new);
        for Prospect { aim, uses, easts, wests } in &self.prospects {
            let owed = unused & !uses;
            if !at_most_one(owed) {
                continue;
            }
            let faults = aim.faults(spelling, crystals);
            let (east_fits, west_fits) = ((faults & grid.east).none(), (faults & grid.west).none());
            if owed == 0 {
                attempt!(aim.faults(grid.rotate(spelling), grid.clockwise(crystals)).none(), Rotate, [form; 2]);
                attempt!(aim.faults(spell_pushed(grid, form, spelling), grid.up(crystals)).none(), PinPush, [form; 2]);
                let grown = Form::of(Part::Solid, held.profile.solids);
                attempt!(aim.admits_block && aim.faults(grown, grid.all).none(), CrystalGenerator, [form; 2]);
                attempt!(aim.admits_east_half && east_fits, DestroyHalf, [form; 2]);
            }
            if aim.clashes(spelling, crystals).none() {
                let rest = aim.rest(grid, spelling);
                for top in &self.shapes {
                    attempt!(
                        owed & !top.maker == 0 && starts_with(top.profile.spelling, rest),
                        Stack,
                        [form, top.form]
                    );
                }
            }
            for (fits, others, side) in [(east_fits, wests, grid.west), (west_fits, easts, grid.east)] {
                for place in u128::from(if fits { others | new_places } else { 0 }).places() {
                    let other = &self.shapes[place as usize];
                    let completes = (aim.faults(other.profile.spelling, other.form.crystals()) & side).none();
                    attempt!(completes && owed & !other.maker == 0, Swap, [form, other.form]);
                }
            }
        }
        None
    }

    /// An ending that swaps `held`, and stacks one result on the other.
    #[inline]
    fn by_both_results(&self, held: &Held<W>, unused: u32) -> Option<[Move<W>; 2]> {
        if held.profile.has_foot == [false; 2] || !at_most_one(unused) {
            return None;
        }
        let stacks_up = |east: &Profile<W>, west: &Profile<W>| {
            east.has_foot[0] && west.has_foot[1] && {
                let (base, top) = (east.halves[0].with(west.halves[1]), west.halves[0].with(east.halves[1]));
                let (lacking, supplied) = (self.target.form.filled() & !base.filled(), top.filled());
                lacking.count() <= supplied.count() && self.grid.stack(base, top) == self.target.form
            }
        };
        let others = self.shapes.iter().filter(|other| unused & !other.maker == 0);
        let mut others =
            others.filter(|other| stacks_up(&held.profile, &other.profile) || stacks_up(&other.profile, &held.profile));
        others.find_map(|other| self.attempt(Op::Swap, [held.form, other.form]))
    }

    /// An ending whose last step is `crystal_generator`, before which only the solids matter.
    #[inline]
    fn by_generator(&self, held: &Held<W>, unused: u32) -> Option<[Move<W>; 2]> {
        if !self.target.is_block || !at_most_one(unused) {
            return None;
        }
        let grid = self.grid;
        let (solids, wanted) = (held.profile.solids, self.target.spelling.firm);
        let attempt = |worth: bool, op, inputs| {
            let second = worth.then_some(Move { op, inputs })?;
            let mut lasts =
                second.results(grid).into_iter().map(|form| Move { op: Op::CrystalGenerator, inputs: [form; 2] });
            Some([second, lasts.find(|last| last.results(grid)[0] == self.target.form)?])
        };
        let mut singles = steps_on(held.form, std::iter::empty());
        singles.find_map(|second| attempt(unused == 0, second.op, second.inputs)).or_else(|| {
            let is_base = |base: &Held<W>| (base.form.solids() & !self.target.form.solids()).none();
            self.shapes.iter().filter(|other| unused & !other.maker == 0).find_map(|other| {
                let (own, others) = (solids ^ wanted, other.profile.solids ^ wanted);
                let joins =
                    (own & grid.east | others & grid.west).none() || (others & grid.east | own & grid.west).none();
                attempt(joins, Op::Swap, [held.form, other.form])
                    .or_else(|| attempt(is_base(held), Op::Stack, [held.form, other.form]))
                    .or_else(|| attempt(is_base(other), Op::Stack, [other.form, held.form]))
            })
        })
    }

    /// The step `op`, and one after it that makes the target.
    #[inline(never)]
    fn attempt(&self, op: Op, inputs: [Form<W>; 2]) -> Option<[Move<W>; 2]> {
        let (grid, second) = (self.grid, Move { op, inputs });
        let results = second.results(grid);
        let last = results[..1 + usize::from(results[0] != results[1])].iter().find_map(|&form| {
            let spelling = spell(grid, form);
            let meets = |prospect: &Prospect<W>| prospect.aim.faults(spelling, form.crystals()).none();
            if !self.blind && !self.prospects.iter().any(meets) {
                return results.into_iter().find_map(|top| self.stack(form, top));
            }
            let mut singles = steps_on(form, std::iter::empty());
            singles.find(|step| step.results(grid)[0] == self.target.form).or_else(|| {
                let mut others = self.shapes.iter().map(|held| held.form).chain(results);
                others.find_map(|other| self.join(form, other).or_else(|| self.stack(other, form)))
            })
        })?;
        Some([second, last])
    }

    #[inline]
    fn stack(&self, base: Form<W>, top: Form<W>) -> Option<Move<W>> {
        let makes_target = is_foot(self.grid, base, self.target.form) && self.grid.stack(base, top) == self.target.form;
        makes_target.then_some(Move { op: Op::Stack, inputs: [base, top] })
    }

    /// A step that makes the target by stacking `other` on `form`, or by swapping them.
    #[inline]
    fn join(&self, form: Form<W>, other: Form<W>) -> Option<Move<W>> {
        let (grid, target) = (self.grid, self.target.form);
        // A cut keeps the number of pins and of solids, and this spares most cuts.
        let adds_up = |east: Form<W>, west: Form<W>| {
            let joined = east.only(grid.east).with(west.only(grid.west));
            joined.pins().count() == target.pins().count() && joined.solids().count() == target.solids().count()
        };
        self.stack(form, other).or_else(|| {
            let swaps = (adds_up(form, other) || adds_up(other, form)) && grid.swap(form, other).contains(&target);
            swaps.then_some(Move { op: Op::Swap, inputs: [form, other] })
        })
    }
}

#[inline]
fn at_most_one(bits: u32) -> bool {
    bits & bits.wrapping_sub(1) == 0
}
