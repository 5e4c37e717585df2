//! Working back from the target: what the last step but one must make.
//!
//! Every test here is a necessary condition. The real operations have the last word.

use crate::search::spelling::{differences, is_foot, spell};
use crate::shape::{Form, Grid, Part, Word};

/// A condition on a shape that is to be an input of the last step.
#[derive(Clone, Copy)]
pub struct Aim<W> {
    /// Letters that the shape's spelling may not contradict.
    letters: Form<W>,
    /// The cells in which `letters` binds, even where it has none.
    binding: W,
    /// The cells in which the spelling must have a letter.
    spelled: W,
    /// Crystals that the shape must have.
    crystals: W,
    /// How many steps other than the last but one the last step can put to use.
    pub partners: u32,
}

impl<W: Word> Aim<W> {
    /// The shape spells as `form` does in `columns`, and has its crystals there.
    fn like(grid: &Grid<W>, form: Form<W>, columns: W, partners: u32) -> Self {
        let letters = spell(grid, form.only(columns));
        Self { letters, binding: columns, spelled: letters.filled(), crystals: form.crystals() & columns, partners }
    }

    /// The shape's spelling starts with `letters`.
    fn starting(letters: Form<W>, crystals: W, partners: u32) -> Self {
        Self { letters, binding: letters.filled(), spelled: letters.filled(), crystals, partners }
    }

    /// The cells that stacking more on a shape cannot put right.
    #[inline]
    pub fn clashes(&self, spelling: Form<W>, crystals: W) -> W {
        (differences(spelling, self.letters) & self.binding & spelling.filled()) | (self.crystals & !crystals)
    }

    /// The cells in which a shape misses the aim.
    #[inline]
    pub fn faults(&self, spelling: Form<W>, crystals: W) -> W {
        self.clashes(spelling, crystals) | (self.spelled & !spelling.filled())
    }

    /// Whether a result of `crystal_generator`, which has no pins, could meet the aim.
    #[inline]
    pub fn admits_block(&self) -> bool {
        (self.letters.pins() & self.spelled).none()
    }

    /// Whether a shape with an empty west could meet the aim.
    #[inline]
    pub fn admits_east_half(&self, grid: &Grid<W>) -> bool {
        ((self.spelled | self.crystals) & grid.west).none()
    }
}

/// A target, taken apart once for all partial recipes. It is not the empty shape.
pub struct Target<W> {
    pub form: Form<W>,
    spelling: Form<W>,
    /// Whether both halves stand alone, as they do after `swap` and `destroy_half`.
    joinable: bool,
    /// Whether the ground layer could be that of a result of `pin_push`.
    pushable: bool,
    /// Whether it could be a result of `crystal_generator`.
    pub is_block: bool,
    /// The aims that do not depend on what has been made.
    pub aims: Vec<Aim<W>>,
}

impl<W: Word> Target<W> {
    pub fn new(grid: &Grid<W>, form: Form<W>) -> Self {
        let spelling = spell(grid, form);
        let ground = form.only(grid.ground);
        let joinable = grid.stands(form.only(grid.east)) && grid.stands(form.only(grid.west));
        let pushable = ground.pins().any() && ground.crystals().none();
        let base = Aim { spelled: W::ZERO, ..Aim::like(grid, form, grid.all, 1) };
        let mut aims = vec![base, Aim::like(grid, form.map(|plane| grid.anticlockwise(plane)), grid.all, 0)];
        if pushable {
            let pinned = grid.columns(grid.row(spelling.pins(), 0));
            let letters = spelling.without(pinned).with(spelling.only(pinned).map(|plane| grid.down(plane)));
            aims.push(Aim::starting(letters, grid.down(form.crystals()), 0));
        }
        if form.only(grid.west).is_empty() {
            aims.push(Aim::like(grid, form, grid.east, 0));
        }
        Self { form, spelling, joinable, pushable, is_block: grid.crystal_generator(form) == form, aims }
    }

    /// Adds the aims for the other input of a last step that takes `form` as its base, or for one of its halves.
    #[inline]
    pub fn aims_beside(&self, grid: &Grid<W>, form: Form<W>, spelling: Form<W>, aims: &mut Vec<Aim<W>>) {
        if is_foot(grid, form, self.form) {
            aims.push(Aim::starting(spell(grid, self.form.without(form.filled())), W::ZERO, 1));
        }
        let faults = differences(spelling, self.spelling) | (self.form.crystals() & !form.crystals());
        for (own, other) in [(grid.east, grid.west), (grid.west, grid.east)] {
            if self.joinable && (faults & own).none() {
                aims.push(Aim::like(grid, self.form, other, 1));
            }
        }
    }

    /// Whether the aims could miss an ending once `form` has been made.
    #[inline]
    pub fn escapes(&self, grid: &Grid<W>, form: Form<W>, spelling: Form<W>) -> bool {
        // A column that hangs gets no pin from `pin_push`, yet can start with one if a crystal holds it.
        let hangs = (form.crystals() & grid.up(!form.filled())).any();
        // The two results of a swap can be swapped back, which spells as one of its inputs did.
        (self.pushable && hangs) || (self.joinable && spelling == self.spelling)
    }

    /// The cells in which a shape has too many solids, and too few, to be turned into this block.
    #[inline]
    pub fn solids_beyond_and_short(&self, grid: &Grid<W>, spelling: Form<W>) -> (W, W) {
        let solids = spell(grid, Form::of(Part::Solid, spelling.solids())).firm;
        (solids & !self.spelling.firm, self.spelling.firm & !solids)
    }
}
