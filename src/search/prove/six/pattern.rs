//! Sets of shapes that are given column by column, and what a step that makes one of them must have taken.

use super::column::{self, CODES, Change, ColumnSet, Columns};
use super::cuts::Cuts;
use crate::shape::{Board, Form, Grid, MAX_SIDE, Word};
use crate::workers;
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
    /// For each, the sum of the `commonness` of its sets.
    sizes: Vec<u32>,
    sets_before: FxHashMap<(Change, SetId), SetId>,
    pub cuts: Option<&'static Cuts>,
    /// What `cuts` has given for an east half.
    uncut: FxHashMap<[SetId; 2], Vec<[SetId; 4]>>,
    /// For each part and column, and last for each height, a bit for each pattern that allows it.
    allowing: Vec<Vec<u64>>,
}

impl Patterns {
    pub(super) fn new(board: Board) -> Self {
        let columns = Columns::of(board.layers() as u32);
        let (patterns, sizes, sets_before) = Default::default();
        let sets = IndexSet::from_iter([columns.all, ColumnSet::default()]);
        let (cuts, uncut) = (Cuts::of(board), FxHashMap::from_iter([([ALL; 2], vec![[ALL; 4]])]));
        let allowing = vec![Vec::new(); board.parts() * CODES + MAX_SIDE + 1];
        let mut all = Self { board, columns, sets, patterns, sizes, sets_before, cuts, uncut, allowing };
        all.add(vec![ALL; board.parts()], (2 << board.layers()) - 1);
        all
    }

    /// How many words hold a bit for each pattern.
    pub(super) fn words(&self) -> usize {
        self.patterns.len().div_ceil(64)
    }

    pub(super) fn bytes(&self) -> usize {
        self.words() * size_of::<u64>() * self.allowing.len()
    }

    /// `None` if the pattern plainly has no shape.
    fn add(&mut self, columns: Vec<SetId>, heights: u32) -> Option<PatternId> {
        if heights == 0 || columns.contains(&NONE) {
            return None;
        }
        let (id, is_new) = self.patterns.insert_full(Pattern { columns, heights });
        if is_new {
            let parts = self.board.parts();
            let mut allow = |key: usize| {
                self.allowing[key].resize(id / 64 + 1, 0);
                self.allowing[key][id / 64] |= 1 << (id % 64);
            };
            for (part, &set) in self.patterns[id].columns.iter().enumerate() {
                column::members(self.sets[set]).for_each(|code| allow(part * CODES + code));
            }
            self.sizes.push(self.patterns[id].columns.iter().map(|&set| column::commonness(&self.sets[set])).sum());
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

    fn common(&mut self, a: SetId, b: SetId) -> SetId {
        match a.min(b) {
            ALL => a.max(b),
            _ => self.add_set(std::array::from_fn(|word| self.sets[a][word] & self.sets[b][word])),
        }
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
        let columns = a.columns.iter().zip(&b.columns).map(|(&a, &b)| self.common(a, b)).collect();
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

    /// Works out what a cut must take for each half of `results`, which `cut` looks up. Gives the work of that.
    pub(super) fn prepare_cuts(&mut self, results: impl Iterator<Item = PatternId>, threads: usize) -> u64 {
        let Some(cuts) = self.cuts else { return 0 };
        let halves = results.flat_map(|result| self.at(result).columns.as_chunks().0);
        let new = IndexSet::<[SetId; 2]>::from_iter(halves.copied().filter(|half| !self.uncut.contains_key(half)));
        let found =
            workers::map(&mut vec![(); threads], new.len(), |(), at| cuts.inputs(new[at].map(|set| self.sets[set])));
        let mut work = 0;
        for (half, (products, tries)) in new.into_iter().zip(found) {
            let products = products.into_iter().map(|sets| sets.map(|set| self.add_set(set))).collect();
            self.uncut.insert(half, products);
            work += tries;
        }
        work
    }

    /// A shape matches one of these if it is cut for the east half of `east`, and for the west half of `west`.
    pub(super) fn cut(&mut self, east: PatternId, west: PatternId) -> Vec<PatternId> {
        let (east, west, heights) = (&self.at(east).columns, &self.at(west).columns, self.at(ANY).heights);
        let columns = [&east[..east.len() / 2], &west[west.len() / 2..]].concat();
        if self.cuts.is_none() {
            return Vec::from_iter(self.before(Change::Cut, columns, heights));
        }
        let [easts, wests] = [0, 2].map(|part| self.uncut[&columns[part..part + 2]].clone());
        let mut inputs = Vec::new();
        for (east, west) in easts.iter().flat_map(|east| wests.iter().map(move |west| (east, west))) {
            // The west is the east after half a turn.
            let columns = (0..4).map(|part| self.common(east[part], west[part ^ 2])).collect();
            inputs.extend(self.add(columns, heights));
        }
        inputs
    }

    /// The input of a step with one input matches one of these, if its result matches `result`.
    pub(super) fn single_inputs(&mut self, result: PatternId) -> Vec<PatternId> {
        let (Pattern { mut columns, heights }, layers) = (self.at(result).clone(), self.board.layers());
        let can_lack_west = columns[columns.len() / 2..].iter().all(|&set| column::has(&self.sets[set], 0));
        let mut inputs = vec![
            self.before(Change::Pushed, columns.clone(), heights >> 1),
            self.before(Change::Overflowed, columns.clone(), 1 << layers),
        ];
        for height in 1..=self.columns.grid.layers {
            // Taller blocks look the same in the layers that count.
            let alike = if height < self.columns.grid.layers { 1 } else { u32::MAX } << height;
            inputs.push(self.before(Change::Grown(height), columns.clone(), heights & alike));
        }
        columns.rotate_left(1);
        let cut = if can_lack_west { self.cut(result, ANY) } else { Vec::new() };
        inputs.into_iter().chain([self.add(columns, heights)]).flatten().chain(cut).collect()
    }

    pub(super) fn size(&self, id: PatternId) -> u32 {
        self.sizes[id as usize]
    }

    /// Fills `bits` with those of the patterns that `form` matches, as far as it goes.
    ///
    /// It works a whole row of `allowing` at a time, which the compiler turns into vector instructions.
    #[inline]
    pub(super) fn matches<W: Word>(&self, grid: &Grid<W>, form: Form<W>, bits: &mut [u64]) {
        let parts = grid.board.parts();
        let keys = (0..parts).map(|part| part * CODES + column::code(grid, form, part as u32));
        let mut words = bits.len();
        bits.fill(u64::MAX);
        for key in keys.chain([parts * CODES + grid.height(form.filled()) as usize]) {
            bits.iter_mut().zip(&self.allowing[key]).for_each(|(bits, allowing)| *bits &= allowing);
            words = words.min(self.allowing[key].len());
        }
        bits[words..].fill(0);
    }
}
