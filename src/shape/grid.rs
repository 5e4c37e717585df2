//! A board's geometry: how sets of cells move and touch.

use super::{Board, Form, MAX_SIDE, Part, Word};
use std::sync::OnceLock;

/// The masks of one board, in a word that is large enough for it.
///
/// A *row* is the parts of one layer, as the low bits of a `u32`.
#[derive(Clone, Debug)]
pub(crate) struct Grid<W> {
    pub board: Board,
    pub layers: u32,
    pub parts: u32,
    pub full_row: u32,
    pub all: W,
    pub ground: W,
    pub top: W,
    pub east: W,
    pub west: W,
    first_column: W,
    last_column: W,
    /// 2^16 / parts, rounded up: it turns the division in `layer_of` into a multiplication.
    reciprocal: u32,
}

/// Runs `$body` with `$grid` bound to the board's `&'static Grid` in the smallest word that holds it.
macro_rules! with_grid {
    ($board:expr, $grid:ident => $body:expr) => {
        match $crate::shape::AnyGrid::of($board) {
            $crate::shape::AnyGrid::Small($grid) => $body,
            $crate::shape::AnyGrid::Medium($grid) => $body,
            $crate::shape::AnyGrid::Large($grid) => $body,
        }
    };
}
pub(crate) use with_grid;

/// A board's grid, in whichever word suits it.
pub(crate) enum AnyGrid {
    Small(Grid<u32>),
    Medium(Box<Grid<u128>>),
    Large(Box<Grid<super::Wide>>),
}

impl AnyGrid {
    #[inline]
    pub(crate) fn of(board: Board) -> &'static Self {
        static GRIDS: [[OnceLock<AnyGrid>; MAX_SIDE]; MAX_SIDE] =
            [const { [const { OnceLock::new() }; MAX_SIDE] }; MAX_SIDE];
        GRIDS[board.layers() - 1][board.parts() - 1].get_or_init(|| match board.cells() {
            ..=32 => Self::Small(Grid::new(board)),
            33..=128 => Self::Medium(Box::new(Grid::new(board))),
            _ => Self::Large(Box::new(Grid::new(board))),
        })
    }
}

impl<W: Word> Grid<W> {
    #[inline(always)]
    pub(crate) fn new(board: Board) -> Self {
        let (layers, parts) = (board.layers() as u32, board.parts() as u32);
        let full_row = (1 << parts) - 1;
        let first_column = (0..layers).fold(W::ZERO, |cells, layer| cells | W::bit(layer * parts));
        let all = first_column.times(full_row);
        let east = first_column.times((1 << (parts / 2)) - 1);
        Self {
            board,
            layers,
            parts,
            full_row,
            all,
            ground: W::from_low(full_row),
            top: W::from_low(full_row) << ((layers - 1) * parts),
            east,
            west: all & !east,
            first_column,
            last_column: first_column << (parts - 1),
            reciprocal: (1 << 16) / parts + 1,
        }
    }

    /// One full layer of solids.
    pub(crate) fn start(&self) -> Form<W> {
        Form::of(Part::Solid, self.ground)
    }

    #[inline]
    pub(crate) fn place(&self, layer: u32, part: u32) -> u32 {
        layer * self.parts + part
    }

    #[inline]
    pub(crate) fn cell(&self, layer: u32, part: u32) -> W {
        W::bit(self.place(layer, part))
    }

    #[inline]
    pub(crate) fn layer_of(&self, place: u32) -> u32 {
        (place * self.reciprocal) >> 16
    }

    #[inline]
    pub(crate) fn part_of(&self, place: u32) -> u32 {
        place - self.layer_of(place) * self.parts
    }

    #[inline]
    pub(crate) fn row(&self, cells: W, layer: u32) -> u32 {
        (cells >> (layer * self.parts)).low() & self.full_row
    }

    #[inline]
    pub(crate) fn row_at(&self, row: u32, layer: u32) -> W {
        W::from_low(row) << (layer * self.parts)
    }

    /// Every cell of the columns that `row` names.
    #[inline]
    pub(crate) fn columns(&self, row: u32) -> W {
        self.first_column.times(row)
    }

    /// Every cell of the lowest `count` layers.
    #[inline]
    pub(crate) fn lowest_layers(&self, count: u32) -> W {
        if count == 0 { W::ZERO } else { self.all >> ((self.layers - count) * self.parts) }
    }

    /// The number of layers from the ground to the highest of `cells`.
    #[inline]
    pub(crate) fn height(&self, cells: W) -> u32 {
        self.layer_of(cells.bit_len() + self.parts - 1)
    }

    #[inline]
    pub(crate) fn up(&self, cells: W) -> W {
        (cells << self.parts) & self.all
    }

    #[inline]
    pub(crate) fn down(&self, cells: W) -> W {
        cells >> self.parts
    }

    /// The cells that have the ground or one of the `filled` cells directly under them.
    #[inline]
    pub(crate) fn resting(&self, filled: W) -> W {
        self.ground | self.up(filled)
    }

    #[inline]
    pub(crate) fn clockwise(&self, cells: W) -> W {
        (cells & !self.last_column) << 1 | (cells & self.last_column) >> (self.parts - 1)
    }

    #[inline]
    pub(crate) fn anticlockwise(&self, cells: W) -> W {
        (cells & !self.first_column) >> 1 | (cells & self.first_column) << (self.parts - 1)
    }

    /// `cells`, moved any number of places clockwise.
    #[inline]
    pub(crate) fn turned(&self, cells: W, places: u32) -> W {
        let places = places % self.parts;
        let staying = self.columns(self.full_row >> places);
        (cells & staying) << places | (cells & !staying) >> (self.parts - places)
    }

    /// `cells`, with each layer reversed.
    #[inline]
    pub(crate) fn mirrored(&self, mut cells: W) -> W {
        // The two ends of each block change places, and are the blocks of the next round.
        let (mut width, mut starts) = (self.parts, 1);
        while width > 1 {
            let (half, by) = (width / 2, width.div_ceil(2));
            let changes = (cells ^ (cells >> by)) & self.columns((starts << half) - starts);
            cells = cells ^ changes ^ (changes << by);
            (width, starts) = (half, starts | starts << by);
        }
        cells & self.all
    }

    /// The cells to either side of `cells`.
    #[inline]
    pub(crate) fn beside(&self, cells: W) -> W {
        self.clockwise(cells) | self.anticlockwise(cells)
    }

    /// The cells beside, above and below `cells`.
    #[inline]
    pub(crate) fn around(&self, cells: W) -> W {
        self.beside(cells) | self.up(cells) | self.down(cells)
    }

    /// `cells` and every cell under one of them.
    #[inline]
    pub(crate) fn at_or_below(&self, mut cells: W) -> W {
        let mut reach = 1;
        while reach < self.layers {
            cells |= cells >> (reach * self.parts);
            reach *= 2;
        }
        cells
    }

    /// `cells` and every cell over one of them.
    #[inline]
    pub(crate) fn at_or_above(&self, mut cells: W) -> W {
        let mut reach = 1;
        while reach < self.layers {
            cells |= cells << (reach * self.parts);
            reach *= 2;
        }
        cells & self.all
    }

    /// The least of a form's rotations and their mirror images.
    pub(crate) fn canonical(&self, form: Form<W>) -> Form<W> {
        self.symmetries(form).fold(form, Form::min)
    }

    /// Each rotation of `form`, then each rotation of its mirror image.
    pub(crate) fn symmetries(&self, form: Form<W>) -> impl Iterator<Item = Form<W>> {
        [form, form.map(|plane| self.mirrored(plane))].into_iter().flat_map(move |side| {
            std::iter::successors(Some(side), move |turned| Some(turned.map(|plane| self.clockwise(plane))))
                .take(self.parts as usize)
        })
    }
}

impl Grid<u32> {
    /// The grid of 5 × 4. Built in place, its masks turn into constants.
    #[inline(always)]
    pub(crate) fn standard() -> Self {
        Self::new(Board::default())
    }
}

/// Grows `cells` by `step` until it adds nothing.
#[inline]
pub(crate) fn flood<W: Word>(mut cells: W, step: impl Fn(W) -> W) -> W {
    loop {
        let grown = cells | step(cells);
        if grown == cells {
            return cells;
        }
        cells = grown;
    }
}
