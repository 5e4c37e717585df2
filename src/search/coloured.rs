//! Shapes in colour as bit planes: what `Shape` holds, in a form that a search can copy and compare quickly.

use crate::physics::{Event, Op};
use crate::shape::{Colour, Form, Grid, Shape, Word};
use std::ops::Range;

/// The planes that spell a solid's type in binary, and those that spell a colour.
pub(crate) const KIND_PLANES: Range<usize> = 0..4;
/// The plane of the type that marks `X` and `Y`.
pub(super) const TRADED_PLANE: usize = 3;
pub(crate) const COLOUR_PLANES: Range<usize> = 4..8;

/// Facts about cells, one plane each, that travel with the parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Planes<W, const N: usize>(pub [W; N]);

impl<W: Word, const N: usize> Planes<W, N> {
    pub(crate) const BLANK: Self = Self([W::ZERO; N]);

    #[inline]
    pub(crate) fn map(self, change: impl Fn(W) -> W) -> Self {
        Self(std::array::from_fn(|plane| change(self.0[plane])))
    }

    #[inline]
    pub(crate) fn only(self, cells: W) -> Self {
        self.map(|plane| plane & cells)
    }

    /// These planes, but those of `other` in `cells`.
    #[inline]
    pub(crate) fn overlaid(self, other: Self, cells: W) -> Self {
        Self(std::array::from_fn(|plane| self.0[plane] & !cells | other.0[plane] & cells))
    }

    /// Copies the parts of `row` from layer `from` of `source` into layer `to`.
    #[inline]
    pub(crate) fn copy(&mut self, grid: &Grid<W>, source: Self, row: u32, from: u32, to: u32) {
        let moved = source.map(|plane| plane >> (from * grid.parts) << (to * grid.parts));
        *self = self.overlaid(moved, grid.row_at(row, to));
    }

    /// Follows a piece that falls within the shape, or lands on it from `above`.
    #[inline]
    pub(crate) fn follow(&mut self, grid: &Grid<W>, event: Event<W>, above: &Self) {
        match event {
            Event::Fell { row, from, to } => self.copy(grid, *self, row, from, to),
            Event::Landed { row, from, to: Some(to) } => self.copy(grid, *above, row, from, to),
            _ => {}
        }
    }

    /// Spells `value` in `cells`.
    #[inline]
    fn write(&mut self, planes: Range<usize>, cells: W, value: u8) {
        for (bit, plane) in self.0[planes].iter_mut().enumerate() {
            *plane = if value >> bit & 1 == 1 { *plane | cells } else { *plane & !cells };
        }
    }

    /// The cells that spell `value`.
    pub(crate) fn spelling(&self, planes: Range<usize>, value: u8) -> W {
        let agrees = |(bit, &plane): (usize, &W)| if value >> bit & 1 == 1 { plane } else { !plane };
        self.0[planes].iter().enumerate().map(agrees).fold(!W::ZERO, |cells, plane| cells & plane)
    }
}

/// An operation, with the colour that `paint` or `crystal_generator` applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Action {
    pub op: Op,
    pub colour: Colour,
}

impl From<Op> for Action {
    fn from(op: Op) -> Self {
        Self { op, colour: Colour::default() }
    }
}

/// A structure with its types and colours. Short notation leaves them blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ColouredForm<W> {
    pub form: Form<W>,
    pub looks: Planes<W, 8>,
}

impl<W: Word> ColouredForm<W> {
    pub(crate) fn of(shape: &Shape) -> Self {
        let mut looks = Planes::BLANK;
        for (place, look) in (0..).zip(shape.looks().unwrap_or_default()) {
            looks.write(KIND_PLANES, W::bit(place), look.kind as u8);
            looks.write(COLOUR_PLANES, W::bit(place), look.colour as u8);
        }
        Self { form: shape.form(), looks }
    }

    pub(crate) fn blank(form: Form<W>) -> Self {
        Self { form, looks: Planes::BLANK }
    }

    pub(crate) fn in_colour(&self, colour: Colour) -> W {
        self.looks.spelling(COLOUR_PLANES, colour as u8) & self.form.firm
    }

    /// The solids that take no paint.
    #[inline]
    pub(crate) fn traded(&self) -> W {
        self.looks.0[TRADED_PLANE]
    }

    /// Moves every plane in the same way.
    #[inline]
    fn moved(&self, change: impl Fn(W) -> W) -> Self {
        Self { form: self.form.map(&change), looks: self.looks.map(&change) }
    }

    #[inline]
    pub(crate) fn turned(&self, grid: &Grid<W>, places: u32) -> Self {
        let staying = grid.columns(grid.full_row >> places);
        self.moved(|plane| (plane & staying) << places | (plane & !staying) >> (grid.parts - places))
    }

    /// This shape, but `other` in `cells`.
    #[inline]
    pub(crate) fn patched(&self, other: &Self, cells: W) -> Self {
        Self {
            form: self.form.without(cells).with(other.form.only(cells)),
            looks: self.looks.overlaid(other.looks, cells),
        }
    }

    /// The whole board, filled with the part at `place`.
    pub(crate) fn spread(&self, grid: &Grid<W>, place: u32) -> Self {
        self.moved(|plane| if (plane & W::bit(place)).any() { grid.all } else { W::ZERO })
    }

    /// The colours in `cells`, each with those of the cells that have it.
    pub(crate) fn colours(&self, cells: W) -> impl Iterator<Item = (Colour, W)> {
        Colour::paints().map(move |colour| (colour, self.in_colour(colour) & cells)).filter(|(_, cells)| cells.any())
    }

    /// Wipes what `looks` still says of cells that have lost their parts.
    #[inline]
    fn tidy(form: Form<W>, looks: Planes<W, 8>) -> Self {
        Self { form, looks: looks.only(form.firm) }
    }

    /// The results of `action`, with inputs and results as in `Grid::apply`.
    pub(crate) fn apply(&self, grid: &Grid<W>, action: Action, other: &Self) -> [Self; 2] {
        let Self { mut form, mut looks } = *self;
        match action.op {
            Op::Cut => return self.cut(grid),
            Op::Swap => return self.swap(grid, other),
            Op::DestroyHalf => return [self.cut(grid)[0]; 2],
            Op::Stack if form.is_empty() => return [*other; 2],
            Op::Stack => {
                form = grid.stack_watched(form, other.form, &mut |event| looks.follow(grid, event, &other.looks));
            }
            Op::Rotate | Op::RotateCcw | Op::Rotate180 => {
                return [self.turned(grid, action.op.places_turned(grid.parts)); 2];
            }
            Op::PinPush => {
                looks = looks.map(|plane| grid.up(plane));
                form = grid.pin_push_watched(form, &mut |event| looks.follow(grid, event, &Planes::BLANK));
            }
            Op::CrystalGenerator => {
                form = grid.crystal_generator(form);
                looks.write(COLOUR_PLANES, !self.form.firm, action.colour as u8);
            }
            Op::Paint => looks.write(COLOUR_PLANES, grid.paintable(form) & !self.traded(), action.colour as u8),
        }
        [Self::tidy(form, looks); 2]
    }

    pub(crate) fn cut(&self, grid: &Grid<W>) -> [Self; 2] {
        let mut looks = self.looks;
        let halves = grid.cut_watched(self.form, &mut |event| looks.follow(grid, event, &Planes::BLANK));
        halves.map(|half| Self::tidy(half, looks))
    }

    fn swap(&self, grid: &Grid<W>, other: &Self) -> [Self; 2] {
        if self.form.is_empty() || other.form.is_empty() {
            return [*self, *other];
        }
        let ([east, west], [other_east, other_west]) = (self.cut(grid), other.cut(grid));
        [east.patched(&other_west, grid.west), other_east.patched(&west, grid.west)]
    }
}
