//! Sums up in a few words what a shape can do for every aim, so that most steps are dismissed by a few bit tests.

use super::aim::{Aim, View};
use super::target::{Base, Target};
use crate::search::spelling::{is_foot, starts_with};
use crate::search::steps::steps_on;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A set of aims. Bases share bits, so a set bit only means "perhaps".
pub(super) type Marks = u128;

/// The lowest bits are those of the bases. Loose aims have one each of the rest, as far as they go.
const BASE_BITS: usize = u64::BITS as usize;
const LOOSE_BITS: std::ops::Range<usize> = BASE_BITS..Marks::BITS as usize - 3;
/// An aim without a bit of its own. Every shape is taken to play every role for it.
pub(super) const UNLISTED: Marks = 1 << LOOSE_BITS.end;
/// An ending that stacks one result of a swap on the other.
pub(super) const BOTH_RESULTS: Marks = UNLISTED << 1;
/// An ending whose last step is `crystal_generator`.
pub(super) const GENERATOR: Marks = UNLISTED << 2;

/// The aims for which a shape, or one of several, could play each role.
#[derive(Clone, Copy, Default)]
pub(super) struct Roles {
    /// The shape is the last step's other input.
    pub wants: Marks,
    /// A step that takes nothing else meets the aim.
    pub alone: Marks,
    /// The shape is the base of a stack that meets the aim.
    pub bears: Marks,
    /// The shape is the east half, or the west half, of a swap that meets the aim.
    pub halves: [Marks; 2],
    /// The bases for which this half of the shape is the base's own, and its other half starts with what the base lacks there.
    pub crossed: [u64; 2],
}

impl Roles {
    #[inline]
    pub(super) fn with(&self, other: &Self) -> Self {
        Self {
            wants: self.wants | other.wants,
            alone: self.alone | other.alone,
            bears: self.bears | other.bears,
            halves: [0, 1].map(|half| self.halves[half] | other.halves[half]),
            crossed: [0, 1].map(|half| self.crossed[half] | other.crossed[half]),
        }
    }

    /// The aims that a step on this shape and `partner` could meet.
    ///
    /// With `partner` as a base, only those that this shape wants are counted: the others have a `PartialBase`.
    #[inline]
    pub(super) fn meets_with(&self, partner: &Self) -> Marks {
        let crossed = if self.crosses(partner) { BOTH_RESULTS } else { 0 };
        self.bears | self.swaps_with(partner) | crossed | (partner.bears & (self.wants | GENERATOR))
    }

    /// The aims that swapping this shape with `partner` could meet.
    #[inline]
    pub(super) fn swaps_with(&self, partner: &Self) -> Marks {
        (self.halves[0] & partner.halves[1]) | (self.halves[1] & partner.halves[0])
    }

    /// Whether swapping this shape with `partner` could give a base, and a top that completes it.
    #[inline]
    pub(super) fn crosses(&self, partner: &Self) -> bool {
        (self.crossed[0] & partner.crossed[1]) | (self.crossed[1] & partner.crossed[0]) != 0
    }
}

/// A base and its bit.
type Numbered<W> = (Base<W>, u64);

/// Gives the aims of one target their bits, and shapes their roles.
pub(super) struct Sieve<'a, W> {
    grid: &'a Grid<W>,
    pub target: Arc<Target<W>>,
    marks: FxHashMap<Aim<W>, Marks>,
    loose: Vec<(Aim<W>, Marks)>,
    /// For the east and the west, the bases that have each half there.
    bases_by_half: [FxHashMap<Form<W>, Vec<Numbered<W>>>; 2],
}

impl<'a, W: Word> Sieve<'a, W> {
    pub(super) fn new(grid: &'a Grid<W>, target: Arc<Target<W>>) -> Self {
        let (marks, loose, bases_by_half) = Default::default();
        let mut sieve = Self { grid, target: target.clone(), marks, loose, bases_by_half };
        for (base, bit) in numbered_bases(&target) {
            *sieve.marks.entry(Aim::exactly(grid, base.form)).or_default() |= Marks::from(bit);
            for (bases, side) in sieve.bases_by_half.iter_mut().zip([grid.east, grid.west]) {
                bases.entry(base.form.only(side)).or_default().push((base, bit));
            }
        }
        for (aim, place) in target.loose_aims(grid).zip(LOOSE_BITS) {
            sieve.marks.entry(aim).or_insert_with(|| {
                sieve.loose.push((aim, 1 << place));
                1 << place
            });
        }
        sieve
    }

    pub(super) fn mark(&self, aim: &Aim<W>) -> Marks {
        self.marks.get(aim).copied().unwrap_or(UNLISTED)
    }

    /// The roles of `form` in the last step but one. What it `wants` is left empty.
    pub(super) fn roles(&self, form: Form<W>, view: View<W>) -> Roles {
        let mut roles = Roles { alone: UNLISTED, bears: UNLISTED, halves: [UNLISTED; 2], ..Roles::default() };
        self.add_loose_roles(&mut roles, form, view);
        self.add_base_roles(&mut roles, form, view);
        if self.target.is_block {
            self.add_generator_roles(&mut roles, form, view);
        }
        roles
    }

    fn add_loose_roles(&self, roles: &mut Roles, form: Form<W>, view: View<W>) {
        let grid = self.grid;
        let singles = view.after_single_steps(grid, form);
        for &(aim, mark) in &self.loose {
            let if_none = |cells: W| if cells.none() { mark } else { 0 };
            roles.alone |= singles.iter().fold(0, |marks, &(_, result)| marks | if_none(aim.faults(result)));
            roles.bears |= if_none(aim.clashes(view));
            roles.halves[0] |= if_none(aim.faults(view) & grid.east);
            roles.halves[1] |= if_none(aim.faults(view) & grid.west);
        }
    }

    fn add_base_roles(&self, roles: &mut Roles, form: Form<W>, view: View<W>) {
        let (grid, target) = (self.grid, &self.target);
        let (halves, sides) = (grid.cut(form), [grid.east, grid.west]);
        if target.bases.is_none() {
            roles.crossed = [0, 1].map(|half| is_foot(grid, halves[half], target.form.only(sides[half])).into());
            return;
        }
        for [result, _] in steps_on(form, std::iter::empty()).map(|step| step.results(grid)) {
            let alike = self.bases_with(0, result.only(grid.east)).filter(|(base, _)| base.form == result);
            alike.for_each(|&(_, bit)| roles.alone |= Marks::from(bit));
        }
        if is_foot(grid, form, target.form) {
            let borne = numbered_bases(target).filter(|(base, _)| is_foot(grid, form, base.form));
            borne.for_each(|(_, bit)| roles.bears |= Marks::from(bit));
        }
        for half in 0..2 {
            for &(base, bit) in self.bases_with(half, halves[half]) {
                roles.halves[half] |= Marks::from(bit);
                if starts_with(view.spelling, base.rest.without(sides[half])) {
                    roles.crossed[half] |= bit;
                }
            }
        }
    }

    fn bases_with(&self, half: usize, form: Form<W>) -> impl Iterator<Item = &Numbered<W>> {
        self.bases_by_half[half].get(&form).into_iter().flatten()
    }

    /// Before `crystal_generator`, only the solids matter.
    fn add_generator_roles(&self, roles: &mut Roles, form: Form<W>, view: View<W>) {
        let (grid, target) = (self.grid, self.target.form);
        let when = |could: bool| if could { GENERATOR } else { 0 };
        let mut singles = steps_on(form, std::iter::empty()).map(|step| step.results(grid)[0]);
        roles.alone |= when(singles.any(|result| grid.crystal_generator(result) == target));
        let strays = (form.solids() & !target.solids()) | (form.filled() & !target.filled());
        let buried = target.solids() & !form.solids() & grid.at_or_below(form.filled());
        roles.bears |= when((strays | buried).none());
        let miscounted = view.solids(grid) ^ self.target.spelling.firm;
        roles.halves[0] |= when((miscounted & grid.east).none());
        roles.halves[1] |= when((miscounted & grid.west).none());
    }
}

fn numbered_bases<W: Word>(target: &Target<W>) -> impl Iterator<Item = Numbered<W>> {
    target.bases.iter().flatten().enumerate().map(|(place, &base)| (base, 1 << (place % BASE_BITS)))
}
