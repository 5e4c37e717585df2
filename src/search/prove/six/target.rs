//! A target, taken apart once for all partial recipes: the aims of each last step that could make it.

use super::aim::{Aim, View};
use crate::search::spelling::{feet, is_foot, spell, starts_with};
use crate::shape::{Form, Grid, Word};

/// Beyond this many bases, one loose aim stands for them all.
const MOST_BASES: usize = 1300;

/// A shape that the target could be stacked on: for `SSSS:PP--:SS--`, one is `SSSS`, which lacks `PP--:SS--`.
#[derive(Clone, Copy)]
pub(super) struct Base<W> {
    pub form: Form<W>,
    /// The spelling of what it lacks.
    pub rest: Form<W>,
}

pub(super) struct Target<W> {
    pub form: Form<W>,
    pub spelling: Form<W>,
    /// Whether both halves stand alone, as they do after `swap` and `destroy_half`.
    joinable: bool,
    /// Whether the ground layer could be that of a result of `pin_push`.
    pushable: bool,
    /// Whether it could be a result of `crystal_generator`.
    pub is_block: bool,
    /// The smallest first. `None` if there are too many.
    pub bases: Option<Vec<Base<W>>>,
    /// The aims of a last step that takes one shape, once or twice.
    pub aims: Vec<Aim<W>>,
}

impl<W: Word> Target<W> {
    pub(super) fn new(grid: &Grid<W>, form: Form<W>) -> Self {
        let spelling = spell(grid, form);
        let ground = form.only(grid.ground);
        let joinable = grid.halves_stand(form);
        let pushable = ground.pins().any() && ground.crystals().none();
        let bases = feet(grid, form, MOST_BASES).map(|mut feet| {
            feet.sort_by_cached_key(|cells| cells.count());
            let bases = feet.into_iter().map(|cells| form.only(cells)).filter(|&foot| grid.can_be_base(foot, form));
            bases.map(|base| Base { form: base, rest: lacking(grid, base, form) }).collect::<Vec<_>>()
        });
        let doubled = bases.iter().flatten().filter(|base| grid.stack(base.form, base.form) == form);
        let mut aims: Vec<_> = doubled.map(|base| Aim::exactly(grid, base.form)).collect();
        aims.push(Aim::like(grid, form.map(|plane| grid.anticlockwise(plane)), grid.all));
        if pushable {
            let pinned = grid.columns(grid.row(spelling.pins(), 0));
            let letters = spelling.without(pinned).with(spelling.only(pinned).map(|plane| grid.down(plane)));
            aims.push(Aim::starting(letters, grid.down(form.crystals())));
        }
        if joinable {
            aims.push(Aim::like(grid, form, if form.only(grid.west).is_empty() { grid.east } else { grid.all }));
        }
        Self { form, spelling, joinable, pushable, is_block: grid.crystal_generator(form) == form, bases, aims }
    }

    /// The aims for the other input of a last step that takes `form` as its base, or for one of its halves.
    pub(super) fn aims_of_anchor(&self, grid: &Grid<W>, form: Form<W>) -> impl Iterator<Item = Aim<W>> {
        let is_base = is_foot(grid, form, self.form) && grid.can_be_base(form, self.form);
        let top = is_base.then(|| Aim::starting(lacking(grid, form, self.form), W::ZERO));
        let supplied = grid.cut(form).into_iter().zip([grid.east, grid.west]);
        let supplied = supplied.filter(|&(half, side)| self.joinable && half == self.form.only(side));
        top.into_iter().chain(supplied.map(|(_, side)| Aim::like(grid, self.form, grid.all & !side)))
    }

    /// The aims for the base of a last step that stacks `form` on it.
    pub(super) fn aims_under(&self, grid: &Grid<W>, form: Form<W>, view: View<W>) -> impl Iterator<Item = Aim<W>> {
        let fits =
            move |base: &&Base<W>| starts_with(view.spelling, base.rest) && grid.stack(base.form, form) == self.form;
        let listed = self.bases.iter().flatten().filter(fits).map(|base| Aim::exactly(grid, base.form));
        listed.chain(self.bases.is_none().then(|| Aim::under(grid, self.form)))
    }

    /// Every aim but those that name one base, with those that cheap shapes bring first.
    pub(super) fn loose_aims(&self, grid: &Grid<W>) -> impl Iterator<Item = Aim<W>> {
        let halves = [grid.east, grid.west].map(|side| self.joinable.then(|| Aim::like(grid, self.form, side)));
        let tops = self.bases.iter().flatten().map(|base| Aim::starting(base.rest, W::ZERO));
        let any_base = self.bases.is_none().then(|| Aim::under(grid, self.form));
        self.aims.iter().copied().chain(halves.into_iter().flatten()).chain(any_base).chain(tops)
    }

    /// Whether the aims could miss an ending once `form` has been made.
    pub(super) fn escapes_with(&self, grid: &Grid<W>, form: Form<W>, view: View<W>) -> bool {
        // A column that hangs gets no pin from `pin_push`, yet can start with one if a crystal holds it.
        let hangs = (form.crystals() & grid.up(!form.filled())).any();
        // The two results of a swap can be swapped back, which gives one of its inputs, cut twice.
        (self.pushable && hangs) || (self.joinable && Aim::like(grid, self.form, grid.all).faults(view).none())
    }
}

/// The spelling of what `whole` has and its `foot` has not.
fn lacking<W: Word>(grid: &Grid<W>, foot: Form<W>, whole: Form<W>) -> Form<W> {
    spell(grid, whole.without(foot.filled()))
}
