//! The craftable halves: made by real operations, then shown to be all that there are.

use super::columns::{Column, Columns};
use crate::census::pieces::Pieces;
use crate::census::{CensusError, Tracker};
use crate::craft::table::{HALF_SET_BYTES, HalfSet};
use crate::shape::{Form, Grid, Part};
use rustc_hash::FxHashSet;

/// The halves of a board, each kept in the east.
pub(super) struct Halves {
    list: Vec<Form<u32>>,
    bytes: Box<[u8; HALF_SET_BYTES]>,
    /// For each column, those that make a half with it.
    partners: Vec<Columns>,
    flanks: FxHashSet<Form<u32>>,
    /// For each flank, a half that has it, turned so that its column is the second.
    facing: Vec<Form<u32>>,
    pub pieces: Pieces,
}

impl Halves {
    /// No halves yet.
    pub(super) fn on(grid: &Grid<u32>) -> Self {
        Self {
            list: Vec::new(),
            bytes: Box::new([0; HALF_SET_BYTES]),
            partners: vec![Columns::default(); Column::all(5).count()],
            flanks: FxHashSet::default(),
            facing: Vec::new(),
            pieces: Pieces::made_on(grid),
        }
    }

    /// The halves of a craftable `form` that are not known yet.
    pub(super) fn new_in(&self, grid: &Grid<u32>, form: Form<u32>) -> impl Iterator<Item = Form<u32>> {
        let halves = (0..4).map(move |places| grid.destroy_half(grid.rotate_by(form, places)));
        halves.filter(|&half| !self.set().has_east(half))
    }

    pub(super) fn all(&self) -> &[Form<u32>] {
        &self.list
    }

    #[inline]
    pub(super) fn set(&self) -> HalfSet<'_> {
        HalfSet(&self.bytes)
    }

    #[inline]
    pub(super) fn partners(&self, column: Column) -> &Columns {
        &self.partners[column.index()]
    }

    pub(super) fn columns(&self) -> Columns {
        Column::all(5).filter(|&column| self.partners(column).count() > 0).collect()
    }

    fn admit(&mut self, grid: &Grid<u32>, half: Form<u32>) {
        if self.set().has_east(half) {
            return;
        }
        for half in [half, grid.mirror_halves(half)] {
            if HalfSet::insert(&mut self.bytes, half) {
                self.partners[Column::of(half, 0).index()].insert(Column::of(half, 1));
                self.list.push(half);
            }
        }
    }

    /// Adds the halves of a craftable `form`. Then works on single halves, and cuts across joined pairs, until
    /// neither gives a new one.
    pub(super) fn learn_from(
        &mut self,
        grid: &Grid<u32>,
        form: Form<u32>,
        tracker: &Tracker,
    ) -> Result<(), CensusError> {
        let mut next = self.list.len();
        self.new_in(grid, form).collect::<Vec<_>>().into_iter().for_each(|half| self.admit(grid, half));
        while let Some(&half) = self.list.get(next) {
            next += 1;
            let walled = (1..=grid.layers).map(|height| Form::of(Part::Solid, grid.west & grid.lowest_layers(height)));
            let made: Vec<_> = (self.pieces.dropped_on(grid, half).chain([grid.pin_push(half)]))
                .chain(walled.map(|wall| grid.crystal_generator(half.with(wall))))
                .collect();
            made.into_iter().for_each(|form| self.admit(grid, grid.destroy_half(form)));
            // Turned back by one, the half has its second column in the east and its first across the cut.
            let turned = grid.rotate_by(half, 3);
            if self.flanks.insert(flank(grid, turned)) {
                self.facing.push(grid.mirror_halves(turned));
                for other in 0..self.facing.len() {
                    self.admit(grid, grid.destroy_half(turned.with(self.facing[other])));
                }
                tracker.check_cancelled()?;
            }
        }
        Ok(())
    }

    /// A form on which the argument that no other half or column exists would fail.
    pub(super) fn counterexample(&self, grid: &Grid<u32>) -> Option<Form<u32>> {
        let columns = self.columns();
        let column_forms = || columns.iter().map(|column| column.at(0));
        // Every cut was tried, if every column was met with every choice of crystals to lose.
        let neighbours = || Column::all(grid.layers).map(|column| column.at(3));
        let mut cuts = column_forms().flat_map(|column| neighbours().map(move |neighbour| column.with(neighbour)));
        // A drop leaves a known column, from whatever height a neighbour holds the piece.
        let mut drops = column_forms().flat_map(|column| {
            let heights = (0..=grid.layers).map(|height| grid.columns(0b10) & grid.lowest_layers(height));
            heights.flat_map(move |wall| self.pieces.dropped_on(grid, column.with(Form::of(Part::Solid, wall))))
        });
        let mut generated = (1..=grid.layers).flat_map(|height| {
            let block = grid.lowest_layers(height);
            (0..=block).map(move |special| Form { firm: block, special })
        });
        (cuts.find(|&form| !self.flanks.contains(&flank(grid, form))))
            .or_else(|| drops.find(|&form| !columns.has(Column::of(form, 0))))
            .or_else(|| generated.find(|&form| !self.set().joins(form)))
    }
}

/// All that a cut can tell of the first column and its neighbour in the west: the column, and where crystals touch.
fn flank(grid: &Grid<u32>, form: Form<u32>) -> Form<u32> {
    let column = form.only(grid.columns(1));
    let touching = grid.anticlockwise(column.crystals()) & form.crystals();
    column.with(Form::of(Part::Crystal, touching))
}
