//! What a step asks of its input, cell by cell.
//!
//! A pattern only steers a search that runs the real operations, so it may be wrong now and then.

use crate::search::spelling::spell;
use crate::shape::{Form, Grid, Word};

const GAP: usize = 0;
const SOLID: usize = 1;
const PIN: usize = 2;
const CRYSTAL: usize = 3;

/// A shape as patterns see it: its own cells, then those of its spelling.
#[derive(Clone, Copy)]
pub(super) struct View<W> {
    /// For each kind of part, the cells that hold it.
    planes: [[W; 4]; 2],
    /// The cells at or below a part.
    shadows: [W; 2],
    /// The last letter of each column.
    pub ends: Form<u32>,
}

impl<W: Word> View<W> {
    #[inline]
    pub(super) fn of(grid: &Grid<W>, form: Form<W>) -> Self {
        let letters = spell(grid, form);
        let planes =
            [form, letters].map(|form| [grid.all & !form.filled(), form.solids(), form.pins(), form.crystals()]);
        Self { planes, shadows: [grid.at_or_below(form.filled()), letters.filled()], ends: ends(grid, letters) }
    }
}

/// The highest part of each column, as a row.
#[inline]
pub(super) fn ends<W: Word>(grid: &Grid<W>, form: Form<W>) -> Form<u32> {
    form.without(grid.at_or_below(grid.down(form.filled()))).map(|plane| grid.row(grid.at_or_below(plane), 0))
}

/// For each kind of part, the cells that must not hold it.
///
/// For `destroy_half` to give `Sc--`, its input needs a solid and a crystal in the east of the ground layer, and only
/// gaps or crystals above them. The west is free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pattern<W> {
    banned: [W; 4],
    /// Whether it is about the shape's spelling, as for the upper input of a stack.
    is_spelled: bool,
}

/// The columns that have one of `cells`.
#[inline]
fn columns_of<W: Word>(grid: &Grid<W>, cells: W) -> W {
    grid.columns(grid.row(grid.at_or_below(cells), 0))
}

impl<W: Word> Pattern<W> {
    pub(super) fn exactly(grid: &Grid<W>, view: &View<W>) -> Self {
        Self { banned: view.planes[0].map(|plane| grid.all & !plane), is_spelled: false }
    }

    #[inline]
    fn map(self, change: impl Fn(W) -> W) -> Self {
        Self { banned: self.banned.map(change), ..self }
    }

    #[inline]
    pub(super) fn admits(&self, view: &View<W>) -> bool {
        let planes = &view.planes[usize::from(self.is_spelled)];
        // Most shapes fail near the ground, which on a large board is far quicker to see.
        (0..4).fold(0, |wrong, part| wrong | planes[part].low() & self.banned[part].low()) == 0
            && (0..4).fold(W::ZERO, |wrong, part| wrong | planes[part] & self.banned[part]).none()
    }

    #[inline]
    pub(super) fn admits_form(&self, grid: &Grid<W>, form: Form<W>) -> bool {
        let (form, [gap, solid, pin, crystal]) = (if self.is_spelled { spell(grid, form) } else { form }, self.banned);
        (gap & !form.filled() | solid & form.solids() | pin & form.pins() | crystal & form.crystals()).none()
    }

    /// The cells about which it says something.
    #[inline]
    pub(super) fn cells(&self) -> W {
        self.banned.iter().fold(W::ZERO, |cells, &plane| cells | plane)
    }

    /// The cells that need a part.
    #[inline]
    pub(super) fn needed(&self) -> W {
        self.banned[GAP]
    }

    #[inline]
    fn needed_crystals(&self) -> W {
        self.banned[GAP] & self.banned[SOLID] & self.banned[PIN]
    }

    /// Adds what another step asks of the same shape, which is `view`. The result admits that shape.
    pub(super) fn join(&mut self, grid: &Grid<W>, mut other: Self, view: &View<W>) {
        if self.cells().none() {
            self.is_spelled = other.is_spelled;
        } else if self.is_spelled != other.is_spelled && other.cells().any() {
            let spelled = if self.is_spelled { &mut *self } else { &mut other };
            let ([_, solids, pins, _], columns) = (view.planes[0], columns_of(grid, spelled.cells()));
            let banned = [solids | pins, !solids, !pins, solids | pins].map(|plane| plane & columns);
            *spelled = Self { banned, is_spelled: false };
        }
        let planes = view.planes[usize::from(self.is_spelled)];
        self.banned = std::array::from_fn(|part| (self.banned[part] | other.banned[part]) & !planes[part]);
    }

    #[inline]
    pub(super) fn before_rotate(self, grid: &Grid<W>) -> Self {
        self.map(|plane| grid.anticlockwise(plane))
    }

    /// Only what it asks of `side`.
    #[inline]
    pub(super) fn within(self, side: W) -> Self {
        self.map(|plane| plane & side)
    }

    /// A crystal may stand for a gap, since it may shatter.
    #[inline]
    pub(super) fn before_shattering(mut self) -> Self {
        self.banned[CRYSTAL] &= self.banned[GAP];
        self
    }

    /// What it asks of `side`, where no crystal that it needs may be fused to one across the cut.
    #[inline]
    pub(super) fn before_cut(self, grid: &Grid<W>, side: W) -> Self {
        let mut input = self.within(side).before_shattering();
        input.banned[CRYSTAL] |= grid.beside(input.needed_crystals()) & !side;
        input
    }

    #[inline]
    pub(super) fn suits_push(&self, grid: &Grid<W>) -> bool {
        (self.banned[GAP] & self.banned[PIN] & grid.ground).none()
    }

    #[inline]
    pub(super) fn before_push(self, grid: &Grid<W>) -> Self {
        let (mut source, bare) = (self.map(|plane| grid.down(plane)), self.banned[PIN] & grid.ground);
        if !self.is_spelled {
            source.banned[GAP] |= self.banned[GAP] & grid.ground;
        }
        (SOLID..=CRYSTAL).for_each(|part| source.banned[part] |= bare);
        source
    }

    #[inline]
    pub(super) fn suits_generator(&self) -> bool {
        let [gap, solid, _, crystal] = self.banned;
        !self.is_spelled && (gap & solid & crystal).none() && (gap & solid).any()
    }

    /// `view` is the shape that the recipe gives to the generator now. It is needed only for a spelling.
    pub(super) fn before_generator(self, grid: &Grid<W>, view: Option<&View<W>>) -> Self {
        let [gap, solid, _, crystal] = self.banned;
        match view.filter(|_| self.is_spelled) {
            Some(view) => Self::exactly(grid, view).within(columns_of(grid, self.cells())),
            None => Self { banned: [gap & crystal, solid, crystal, crystal], ..self },
        }
    }

    /// Whether something stacked on `base` could meet it.
    #[inline]
    pub(super) fn can_grow_from(&self, base: &View<W>) -> bool {
        let (planes, shadow) = (&base.planes[usize::from(self.is_spelled)], self.shadow(base));
        // As in `admits`, the ground comes first.
        if (SOLID..=CRYSTAL).fold(0, |wrong, part| wrong | planes[part].low() & self.banned[part].low()) != 0 {
            return false;
        }
        let wrong = (SOLID..=CRYSTAL).fold(W::ZERO, |wrong, part| wrong | planes[part] & self.banned[part]);
        (wrong | self.banned[GAP] & planes[GAP] & shadow | self.needed_crystals() & !shadow).none()
            && (shadow & self.cells()).any()
    }

    #[inline]
    pub(super) fn shadow(&self, base: &View<W>) -> W {
        base.shadows[usize::from(self.is_spelled)]
    }

    /// The solids and pins of one shape that meets it. Where a pin or a gap will do, the pins are those of `choice`.
    #[inline]
    pub(super) fn letters(&self, grid: &Grid<W>, choice: W) -> Form<W> {
        let [gap, solid, pin, _] = self.banned;
        Form { firm: gap & !solid, special: solid & !pin & (gap | choice & grid.at_or_below(gap)) }
    }

    /// The solids and pins of `view` that it needs, or that are under those.
    pub(super) fn letters_of(&self, grid: &Grid<W>, view: &View<W>) -> Form<W> {
        let [_, firm, special, _] = view.planes[usize::from(self.is_spelled)];
        Form { firm, special }.only(grid.at_or_below(self.needed()))
    }

    /// The columns in which nothing more may land on `cover`. Elsewhere it would be lost or cut off.
    #[inline]
    fn closed(&self, grid: &Grid<W>, cover: W) -> W {
        columns_of(grid, (grid.up(cover) | grid.ground) & !cover & self.banned[SOLID] & self.banned[PIN])
    }

    /// What to stack on a base that fills `shadow`, so as to add the rest of `letters`.
    #[inline]
    pub(super) fn top(&self, grid: &Grid<W>, letters: Form<W>, shadow: W) -> Self {
        let closed = self.closed(grid, shadow | grid.at_or_below(self.needed()));
        let letters = spell(grid, letters.without(shadow));
        let end = (grid.up(letters.filled()) | grid.ground) & !letters.filled() & closed;
        Self { banned: [letters.filled(), letters.special | end, letters.firm | end, W::ZERO], is_spelled: true }
    }

    /// What the base must be for the upper input to supply `cells`.
    #[inline]
    pub(super) fn base(mut self, grid: &Grid<W>, cells: W) -> Self {
        let empty = grid.at_or_above(cells);
        self.banned[GAP] &= !empty;
        (SOLID..=CRYSTAL).for_each(|part| self.banned[part] |= empty);
        self
    }

    /// The cells that could have been stacked, and the columns that allow nothing more.
    #[inline]
    pub(super) fn stackable(&self, grid: &Grid<W>, letters: Form<W>) -> (Form<W>, W) {
        (letters.without(grid.at_or_below(self.needed_crystals())), self.closed(grid, grid.at_or_below(self.needed())))
    }
}

/// Which of the highest `letters` the shape `top` could supply. In the `closed` columns all its letters must land.
#[inline]
pub(super) fn supplied<W: Word>(grid: &Grid<W>, mut letters: Form<W>, mut closed: W, top: &View<W>, skips: W) -> W {
    let ([_, solids, pins, _], all) = (top.planes[1], letters.filled());
    for layer in (0..grid.height(solids | pins)).rev() {
        let [solids, pins] = [solids, pins].map(|plane| grid.columns(grid.row(plane, layer)));
        let highest = letters.without(grid.at_or_below(grid.down(letters.filled())));
        let skipped = grid.columns(grid.row(skips, layer)) & !closed;
        let taken = (highest.firm & solids | highest.special & pins) & !skipped;
        let columns = columns_of(grid, taken);
        if ((solids | pins) & closed & !columns).any() {
            return W::ZERO;
        }
        (letters, closed) = (letters.without(taken), closed | columns);
    }
    all & !letters.filled()
}
