//! Conditions on what the last step but one must make.
//!
//! Every test here is a necessary condition. The real operations have the last word.

use crate::physics::Op;
use crate::search::spelling::{differences, spell, spell_pushed};
use crate::shape::{Form, Grid, Part, Word};

/// As much of a shape as an aim looks at.
#[derive(Clone, Copy)]
pub(super) struct View<W> {
    pub spelling: Form<W>,
    /// The cells that may hold a crystal.
    crystals: W,
}

impl<W: Word> View<W> {
    #[inline]
    pub(super) fn of(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { spelling: spell(grid, form), crystals: form.crystals() }
    }

    /// The spelling of the solids alone, which `crystal_generator` keeps.
    #[inline]
    pub(super) fn solids(self, grid: &Grid<W>) -> W {
        spell(grid, self.spelling.only(self.spelling.firm)).firm
    }

    /// What each operation with one input makes of `form`, of which this is the view.
    #[inline]
    pub(super) fn after_single_steps(self, grid: &Grid<W>, form: Form<W>) -> [(Op, Self); 4] {
        let Self { spelling, crystals } = self;
        let solids = Form::of(Part::Solid, self.solids(grid));
        [
            (Op::Rotate, Self { spelling: grid.rotate(spelling), crystals: grid.clockwise(crystals) }),
            (Op::PinPush, Self { spelling: spell_pushed(grid, form, spelling), crystals: grid.up(crystals) }),
            (Op::CrystalGenerator, Self { spelling: solids, crystals: grid.crystal_generator(form).crystals() }),
            (Op::DestroyHalf, Self { spelling: spelling.only(grid.east), crystals: crystals & grid.east }),
        ]
    }
}

/// A condition on a shape that is to be an input of the last step.
///
/// To make `SSSS:PP--:SS--` by stacking on `SSSS`, the top must spell `PS` at the start of both east columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Aim<W> {
    /// Letters that the shape's spelling may not contradict.
    letters: Form<W>,
    /// The cells in which `letters` binds, even where it has none.
    binding: W,
    /// The cells in which the spelling must have a letter.
    spelled: W,
    /// Crystals that the shape must have.
    crystals: W,
    /// Whether nothing but one shape will do.
    is_exact: bool,
}

impl<W: Word> Aim<W> {
    /// The shape spells as `form` does in `columns`, and has its crystals there.
    pub(super) fn like(grid: &Grid<W>, form: Form<W>, columns: W) -> Self {
        let letters = spell(grid, form.only(columns));
        Self { binding: columns, ..Self::starting(letters, form.crystals() & columns) }
    }

    /// The shape is `form`.
    pub(super) fn exactly(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { is_exact: true, ..Self::like(grid, form, grid.all) }
    }

    /// The shape's spelling starts with `letters`.
    pub(super) fn starting(letters: Form<W>, crystals: W) -> Self {
        Self { letters, binding: letters.filled(), spelled: letters.filled(), crystals, is_exact: false }
    }

    /// The shape's spelling is a prefix of that of `form`, and it has the crystals of `form`.
    pub(super) fn under(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { spelled: W::ZERO, ..Self::like(grid, form, grid.all) }
    }

    /// The cells that stacking more on a shape cannot put right.
    #[inline]
    pub(super) fn clashes(&self, view: View<W>) -> W {
        let wrong = differences(view.spelling, self.letters) & self.binding & view.spelling.filled();
        wrong | (self.crystals & !view.crystals)
    }

    /// The cells in which a shape misses the aim.
    #[inline]
    pub(super) fn faults(&self, view: View<W>) -> W {
        self.clashes(view) | (self.spelled & !view.spelling.filled())
    }

    /// The letters that must be stacked on a shape that does not clash.
    #[inline]
    pub(super) fn rest(&self, grid: &Grid<W>, view: View<W>) -> Form<W> {
        spell(grid, self.letters.only(self.spelled & !view.spelling.filled()))
    }
}
