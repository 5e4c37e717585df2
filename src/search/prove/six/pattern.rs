//! Sets of shapes that are given column by column, and what a step that makes one of them must have taken.

use super::column::{self, CODES, Change, ColumnSet, Columns};
use crate::shape::{Board, Form, Grid, MAX_SIDE, Word};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// The number of a pattern among `Patterns`.
pub(super) type PatternId = u32;
/// The number of a set of columns.
type SetId = usize;

/// The pattern that every shape matches.
pub(super) const ANY: PatternId = 0;
/// The sets of all columns, and of none.
const ALL: SetId = 0;
const NONE: SetId = 1;

/// The shapes that have one of some heights, and in each part one of some columns.
///
/// The base of a stack that makes `SSP-:c-S-` has `Sc` in part 1, `S` or nothing in part 2, `PS`, `P` or nothing in
/// part 3, and nothing in part 4.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    columns: Vec<SetId>,
    /// A bit for each height, from 0.
    heights: u32,
}

pub(super) struct Patterns {
    pub board: Board,
    columns: &'static Columns,
    sets: IndexSet<ColumnSet, FxBuildHasher>,
    patterns: IndexSet<Pattern, FxBuildHasher>,
    /// Roughly the logarithm of the number of shapes that match each.
    sizes: Vec<u32>,
    sets_before: FxHashMap<(Change, SetId), SetId>,
    /// For each 64 patterns, a word for each part and column, and last for each height: the patterns that allow it.
    allowing: Vec<Vec<u64>>,
}

impl Patterns {
    pub(super) fn new(board: Board) -> Self {
        let columns = Columns::of(board.layers() as u32);
        let (patterns, sizes, sets_before, allowing) = Default::default();
        let sets = IndexSet::from_iter([columns.all(), ColumnSet::default()]);
        let mut all = Self { board, columns, sets, patterns, sizes, sets_before, allowing };
        all.add(vec![ALL; board.parts()], (2 << board.layers()) - 1);
        all
    }

    /// How many words hold a bit for each pattern.
    pub(super) fn words(&self) -> usize {
        self.allowing.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.words() * size_of_val(&self.allowing[0][..])
    }

    /// `None` if the pattern plainly has no shape.
    fn add(&mut self, columns: Vec<SetId>, heights: u32) -> Option<PatternId> {
        if heights == 0 || columns.contains(&NONE) {
            return None;
        }
        let (id, is_new) = self.patterns.insert_full(Pattern { columns, heights });
        if is_new {
            let parts = self.board.parts();
            self.allowing.resize_with(id / 64 + 1, || vec![0; parts * CODES + MAX_SIDE + 1]);
            let mut allow = |key: usize| self.allowing[id / 64][key] |= 1 << (id % 64);
            for (part, &set) in self.patterns[id].columns.iter().enumerate() {
                column::members(self.sets[set]).for_each(|code| allow(part * CODES + code));
            }
            let count = |&set: &SetId| self.sets[set].iter().map(|word| word.count_ones()).sum::<u32>();
            self.sizes.push(self.patterns[id].columns.iter().map(|set| count(set).ilog2()).sum());
            heights.places().for_each(|height| allow(parts * CODES + height as usize));
        }
        Some(id as PatternId)
    }

    fn at(&self, id: PatternId) -> &Pattern {
        &self.patterns[id as usize]
    }

    fn add_set(&mut self, set: ColumnSet) -> SetId {
        self.sets.insert_full(set).0
    }

    pub(super) fn exactly<W: Word>(&mut self, grid: &Grid<W>, form: Form<W>) -> Option<PatternId> {
        let columns = (0..grid.parts).map(|part| self.add_set(column::set_of([column::code(grid, form, part)])));
        let columns = columns.collect();
        self.add(columns, 1 << grid.height(form.filled()))
    }

    /// The shapes that match both `a` and `b`.
    pub(super) fn both(&mut self, a: PatternId, b: PatternId) -> Option<PatternId> {
        if a == ANY || a == b {
            return Some(b);
        }
        let [a, b] = [a, b].map(|id| self.at(id).clone());
        let common =
            |(&a, &b): (&SetId, &SetId)| self.add_set(std::array::from_fn(|i| self.sets[a][i] & self.sets[b][i]));
        let columns = a.columns.iter().zip(&b.columns).map(common).collect();
        self.add(columns, a.heights & b.heights)
    }

    /// The shapes of the given `heights` whose `columns` can be those of a result, after `change`.
    fn before(&mut self, change: Change, mut columns: Vec<SetId>, heights: u32) -> Option<PatternId> {
        for set in &mut columns {
            *set = *self
                .sets_before
                .entry((change, *set))
                .or_insert_with(|| self.sets.insert_full(self.columns.before(change, &self.sets[*set])).0);
        }
        self.add(columns, heights)
    }

    /// What the base of a stack must match, if its result is to match `result`.
    pub(super) fn base(&mut self, result: PatternId) -> Option<PatternId> {
        let Pattern { columns, heights } = self.at(result).clone();
        self.before(Change::Stacked, columns, (2 << heights.ilog2()) - 1)
    }

    /// What a shape must match if it is cut for the east half of `east`, and for the west half of `west`.
    pub(super) fn cut(&mut self, east: PatternId, west: PatternId) -> Option<PatternId> {
        let (east, west) = (&self.at(east).columns, &self.at(west).columns);
        let columns = [&east[..east.len() / 2], &west[west.len() / 2..]].concat();
        self.before(Change::Cut, columns, self.at(ANY).heights)
    }

    /// The input of a step with one input matches one of these, if its result matches `result`.
    pub(super) fn single_inputs(&mut self, result: PatternId) -> Vec<PatternId> {
        let (Pattern { mut columns, heights }, layers) = (self.at(result).clone(), self.board.layers());
        let can_lack_west = columns[columns.len() / 2..].iter().all(|&set| column::has(&self.sets[set], 0));
        let mut inputs = vec![
            can_lack_west.then(|| self.cut(result, ANY)).flatten(),
            self.before(Change::Pushed, columns.clone(), heights >> 1),
            self.before(Change::Overflowed, columns.clone(), 1 << layers),
        ];
        for height in 1..=self.columns.grid.layers {
            // Taller blocks look the same in the layers that count.
            let alike = if height < self.columns.grid.layers { 1 } else { u32::MAX } << height;
            inputs.push(self.before(Change::Grown(height), columns.clone(), heights & alike));
        }
        columns.rotate_left(1);
        inputs.into_iter().chain([self.add(columns, heights)]).flatten().collect()
    }

    pub(super) fn size(&self, id: PatternId) -> u32 {
        self.sizes[id as usize]
    }

    /// Sets the bits of the patterns that `form` matches, as far as `bits` goes.
    #[inline]
    pub(super) fn add_matches<W: Word>(&self, grid: &Grid<W>, form: Form<W>, bits: &mut [u64]) {
        let parts = grid.board.parts();
        let mut keys = [parts * CODES + grid.height(form.filled()) as usize; MAX_SIDE + 1];
        (0..parts).for_each(|part| keys[part] = part * CODES + column::code(grid, form, part as u32));
        for (bits, allowing) in bits.iter_mut().zip(&self.allowing) {
            *bits |= keys[..=parts].iter().fold(u64::MAX, |all, &key| all & allowing[key]);
        }
    }
}
