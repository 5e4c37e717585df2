//! Which wants a shape meets.

use super::want::{Crop, Want};
use crate::search::spelling::{spell, starts_with};
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;
use std::cell::LazyCell;
use std::collections::BTreeMap;

/// The spellings and numbers of wants, by the letters that they have in some cells.
type Index<W> = FxHashMap<Form<W>, Vec<(Form<W>, usize)>>;

pub(super) struct Matcher<W> {
    wants: Vec<Want<W>>,
    /// For each crop, an index for each set of cells in which some of its wants fix the spelling.
    indexes: Vec<(Crop, BTreeMap<W, Index<W>>)>,
}

impl<W: Word> Matcher<W> {
    pub(super) fn new(grid: &Grid<W>, wants: Vec<Want<W>>) -> Self {
        let mut indexes = BTreeMap::<Crop, BTreeMap<W, Index<W>>>::new();
        for (number, want) in wants.iter().enumerate() {
            let spelling = spell(grid, want.form);
            // Where more parts may be lost over the top, only the start of the spelling is fixed.
            let cells = if want.full_columns(grid) == 0 { grid.all } else { spelling.filled() & grid.ground };
            let index = indexes.entry(want.crop).or_default().entry(cells).or_default();
            index.entry(spelling.only(cells)).or_default().push((spelling, number));
        }
        Self { wants, indexes: indexes.into_iter().collect() }
    }

    /// Roughly the work of one call of `matches` on a small board.
    pub(super) fn work(&self, grid: &Grid<W>) -> u64 {
        self.indexes.len() as u64 * u64::from(grid.parts)
    }

    /// Tells `found` the number of each want that `form` meets, and after how many rotations.
    pub(super) fn matches(&self, grid: &Grid<W>, mut form: Form<W>, mut found: impl FnMut(usize, u32)) {
        // Cuts do not change a spelling, so only a shape that is spelled right need be cut.
        let mut spellings = [form, grid.crystal_generator(form)].map(|form| spell(grid, form));
        for turns in 0..grid.parts {
            for same_cut in self.indexes.chunk_by(|(a, _), (b, _)| (a.grows, a.side) == (b.grows, b.side)) {
                let side = LazyCell::new(|| same_cut[0].0.cut(grid, form));
                for (crop, indexes) in same_cut {
                    let cropped = LazyCell::new(|| crop.narrow(grid, *side));
                    let spelling = spellings[usize::from(crop.grows)].only(grid.columns(crop.columns));
                    let candidates = indexes.iter().filter_map(|(&cells, index)| index.get(&spelling.only(cells)));
                    for &(letters, number) in candidates.flatten() {
                        if starts_with(spelling, letters) && self.wants[number].accepts(grid, *cropped) {
                            found(number, turns);
                        }
                    }
                }
            }
            (form, spellings) = (grid.rotate(form), spellings.map(|spelling| grid.rotate(spelling)));
        }
    }
}
