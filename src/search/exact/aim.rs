//! Working back from the target: what the last step but one must make.
//!
//! Every test here is a necessary condition. The real operations have the last word.

use crate::search::spelling::{differences, feet, is_foot, spell, starts_with};
use crate::shape::{Form, Grid, Word};

/// Beyond this many bases, one loose aim stands for them all.
const MOST_BASES: usize = 1300;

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
    /// Whether a result of `crystal_generator`, which has no pins, could meet the aim.
    pub admits_block: bool,
    /// Whether a shape with an empty west could meet the aim.
    pub admits_east_half: bool,
}

impl<W: Word> Aim<W> {
    fn new(grid: &Grid<W>, letters: Form<W>, binding: W, spelled: W, crystals: W) -> Self {
        let admits_block = (letters.pins() & spelled).none();
        Self {
            letters,
            binding,
            spelled,
            crystals,
            admits_block,
            admits_east_half: ((spelled | crystals) & grid.west).none(),
        }
    }

    /// The shape spells as `form` does in `columns`, and has its crystals there.
    fn like(grid: &Grid<W>, form: Form<W>, columns: W) -> Self {
        let letters = spell(grid, form.only(columns));
        Self::new(grid, letters, columns, letters.filled(), form.crystals() & columns)
    }

    /// The shape is `form`.
    fn exactly(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { admits_block: grid.crystal_generator(form) == form, ..Self::like(grid, form, grid.all) }
    }

    /// The shape's spelling starts with `letters`.
    fn starting(grid: &Grid<W>, letters: Form<W>, crystals: W) -> Self {
        Self::new(grid, letters, letters.filled(), letters.filled(), crystals)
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

    /// The letters that must be stacked on a shape that does not clash.
    #[inline]
    pub fn rest(&self, grid: &Grid<W>, spelling: Form<W>) -> Form<W> {
        spell(grid, self.letters.only(self.spelled & !spelling.filled()))
    }
}

/// What one shape can do for the target.
#[derive(Clone, Copy)]
pub struct Profile<W> {
    pub spelling: Form<W>,
    /// The spelling of its solids alone, which `crystal_generator` keeps.
    pub solids: W,
    pub halves: [Form<W>; 2],
    /// For each half, whether the target's could be stacked on it.
    pub has_foot: [bool; 2],
    /// Whether the last step could take it as a base, or for one of its halves.
    pub is_anchor: bool,
    /// Whether the aims could miss an ending once it has been made.
    pub escapes: bool,
}

/// A target, taken apart once for all partial recipes.
pub struct Target<W> {
    pub form: Form<W>,
    pub spelling: Form<W>,
    /// Whether both halves stand alone, as they do after `swap` and `destroy_half`.
    joinable: bool,
    /// Whether the ground layer could be that of a result of `pin_push`.
    pushable: bool,
    /// Whether it could be a result of `crystal_generator`.
    pub is_block: bool,
    /// Each shape that it could be stacked on, with the spelling of what that lacks. `None` if there are too many.
    bases: Option<Vec<(Form<W>, Form<W>)>>,
    /// The aims of a last step that takes one shape, once or twice.
    pub aims: Vec<Aim<W>>,
}

impl<W: Word> Target<W> {
    pub fn new(grid: &Grid<W>, form: Form<W>) -> Self {
        let spelling = spell(grid, form);
        let ground = form.only(grid.ground);
        let joinable = grid.stands(form.only(grid.east)) && grid.stands(form.only(grid.west));
        let pushable = ground.pins().any() && ground.crystals().none();
        let bases = feet(grid, form, MOST_BASES).map(|feet| {
            let bases = feet.into_iter().map(|cells| form.only(cells));
            let bases = bases.filter(|&base| grid.stands(base) && rests_on(grid, base, form));
            bases.map(|base| (base, spell(grid, form.without(base.filled())))).collect::<Vec<_>>()
        });
        let doubled = bases.iter().flatten().filter(|&&(base, _)| grid.stack(base, base) == form);
        let mut aims: Vec<_> = doubled.map(|&(base, _)| Aim::exactly(grid, base)).collect();
        aims.push(Aim::exactly(grid, form.map(|plane| grid.anticlockwise(plane))));
        if pushable {
            let pinned = grid.columns(grid.row(spelling.pins(), 0));
            let letters = spelling.without(pinned).with(spelling.only(pinned).map(|plane| grid.down(plane)));
            aims.push(Aim::starting(grid, letters, grid.down(form.crystals())));
        }
        if joinable {
            aims.push(Aim::like(grid, form, if form.only(grid.west).is_empty() { grid.east } else { grid.all }));
        }
        Self { form, spelling, joinable, pushable, is_block: grid.crystal_generator(form) == form, bases, aims }
    }

    /// Adds to `aims` those for the other input of a last step that takes `form`.
    pub fn profile(&self, grid: &Grid<W>, form: Form<W>, aims: &mut Vec<Aim<W>>) -> Profile<W> {
        let (spelling, halves, before) = (spell(grid, form), grid.cut(form), aims.len());
        if is_foot(grid, form, self.form) {
            aims.push(Aim::starting(grid, spell(grid, self.form.without(form.filled())), W::ZERO));
        }
        let sides = [grid.east, grid.west];
        for (half, side) in halves.into_iter().zip(sides) {
            if self.joinable && half == self.form.only(side) {
                aims.push(Aim::like(grid, self.form, grid.all & !side));
            }
        }
        let is_anchor = aims.len() > before;
        if let Some(bases) = &self.bases {
            let fits = |&&(base, rest): &&_| starts_with(spelling, rest) && grid.stack(base, form) == self.form;
            aims.extend(bases.iter().filter(fits).map(|&(base, _)| Aim::exactly(grid, base)));
        } else {
            let admits_block = self.form.only(grid.ground).firm == grid.ground;
            aims.push(Aim { admits_block, ..Aim::new(grid, self.spelling, grid.all, W::ZERO, self.form.crystals()) });
        }
        // A column that hangs gets no pin from `pin_push`, yet can start with one if a crystal holds it.
        let hangs = (form.crystals() & grid.up(!form.filled())).any();
        // The two results of a swap can be swapped back, which spells as one of its inputs did.
        let escapes = (self.pushable && hangs) || (self.joinable && spelling == self.spelling);
        let has_foot = [0, 1].map(|half| is_foot(grid, halves[half], self.form.only(sides[half])));
        let solids = spell(grid, spelling.only(spelling.firm)).firm;
        Profile { spelling, solids, halves, has_foot, is_anchor, escapes }
    }
}

/// Whether every piece of `whole` that `base` lacks is on the ground or directly on a part, as all that falls is.
fn rests_on<W: Word>(grid: &Grid<W>, base: Form<W>, whole: Form<W>) -> bool {
    let resting = grid.ground | grid.up(whole.filled());
    grid.pieces(whole.without(base.filled())).all(|piece| (piece.filled() & resting).any())
}
