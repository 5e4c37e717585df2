//! What a step asks of its input: often far less than one exact shape.

use crate::search::spelling::spell;
use crate::shape::{Form, Grid, Part, Word};

/// The columns of a shape that matter, and the cut that will part them from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Crop {
    /// Whether `crystal_generator` comes before the cut.
    pub grows: bool,
    /// The side of the cut that is kept, as a row. It is the full row where there is no cut.
    pub side: u32,
    /// The columns of that side that outlast later cuts, as a row.
    pub columns: u32,
}

impl Crop {
    pub(super) fn whole<W>(grid: &Grid<W>) -> Self {
        Self { grows: false, side: grid.full_row, columns: grid.full_row }
    }

    /// What is left of `form` once the cut is made.
    #[inline]
    pub(super) fn cut<W: Word>(self, grid: &Grid<W>, form: Form<W>) -> Form<W> {
        let form = if self.grows { grid.crystal_generator(form) } else { form };
        if self.side == grid.full_row { form } else { grid.settle(keep(grid, form, self.side)) }
    }

    /// What is left of the result of `cut` after the later cuts. Other columns may be holding it up.
    #[inline]
    pub(super) fn narrow<W: Word>(self, grid: &Grid<W>, side: Form<W>) -> Form<W> {
        if self.columns == self.side { side } else { keep(grid, side, self.columns) }
    }
}

#[inline]
fn keep<W: Word>(grid: &Grid<W>, form: Form<W>, row: u32) -> Form<W> {
    let cells = grid.columns(row);
    grid.severed(form, cells, &mut |_| {}).only(cells)
}

/// How a shape's parts come to be where they are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Placement<W> {
    /// They stay as they are, but for the top `lost` layers, which later pushes destroy.
    Rigid { lost: u32 },
    /// They are stacked on the cells of `floor`.
    Dropped { floor: W },
}

/// A demand that, cut down by `crop` and put in place by `placement`, a shape gives `form`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Want<W> {
    pub crop: Crop,
    pub placement: Placement<W>,
    pub form: Form<W>,
}

impl<W: Word> Want<W> {
    pub(super) fn exactly(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { crop: Crop::whole(grid), placement: Placement::Rigid { lost: 0 }, form }
    }

    /// Whether `cropped`, what the crop leaves of a shape, meets the demand.
    #[inline]
    pub(super) fn accepts(&self, grid: &Grid<W>, cropped: Form<W>) -> bool {
        match self.placement {
            Placement::Rigid { lost } => cropped.only(grid.lowest_layers(grid.layers - lost)) == self.form,
            Placement::Dropped { floor } => dropped(grid, floor, cropped) == self.form,
        }
    }

    pub(super) fn is_met_by(&self, grid: &Grid<W>, form: Form<W>) -> bool {
        self.accepts(grid, self.crop.narrow(grid, self.crop.cut(grid, form)))
    }

    /// The columns that are filled to the top, so that whatever else is dropped on them is lost.
    pub(super) fn full_columns(&self, grid: &Grid<W>) -> u32 {
        match self.placement {
            Placement::Rigid { lost } => grid.row(self.form.filled(), grid.layers - 1 - lost),
            Placement::Dropped { floor } => grid.row(self.form.filled() | floor, grid.layers - 1),
        }
    }

    /// The same demand in its usual form, and how far it was turned to start at the first column.
    pub(super) fn normalised(mut self, grid: &Grid<W>) -> (Self, u32) {
        let columns = self.crop.columns;
        let first = columns & !turned_row(grid, columns, 1);
        let turn = if first == 0 { 0 } else { (grid.parts - first.trailing_zeros()) % grid.parts };
        self.placement = match self.placement {
            Placement::Rigid { .. } if self.full_columns(grid) == 0 => Placement::Rigid { lost: 0 },
            Placement::Dropped { floor } => Placement::Dropped { floor: grid.turned(floor, turn) },
            rigid => rigid,
        };
        let crop = Crop {
            side: turned_row(grid, self.crop.side, turn),
            columns: turned_row(grid, columns, turn),
            ..self.crop
        };
        (Self { crop, form: grid.rotate_by(self.form, turn), ..self }, turn)
    }

    /// Equal for wants that accept nearly the same shapes: the same pieces dropped on different floors.
    pub(super) fn key(&self, grid: &Grid<W>) -> (Self, W) {
        match self.placement {
            Placement::Rigid { .. } => (*self, W::ZERO),
            Placement::Dropped { .. } => {
                let placement = Placement::Dropped { floor: W::from_low(self.full_columns(grid)) };
                let linked = self.form.firm & grid.clockwise(self.form.firm);
                let links = spell(grid, Form { firm: linked, special: self.form.filled() & !linked }).firm;
                (Self { placement, form: spell(grid, self.form), ..*self }, links)
            }
        }
    }
}

/// Where the pieces of `top` land when it is stacked on the cells of `floor`.
#[inline]
pub(super) fn dropped<W: Word>(grid: &Grid<W>, floor: W, top: Form<W>) -> Form<W> {
    if floor.none() {
        return grid.settle(top.without(top.crystals()));
    }
    grid.stack(Form::of(Part::Pin, floor), top).without(floor)
}

pub(super) fn turned_row<W: Word>(grid: &Grid<W>, row: u32, places: u32) -> u32 {
    grid.turned(W::from_low(row), places).low()
}
