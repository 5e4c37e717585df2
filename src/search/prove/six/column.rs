//! What a step can do to one column, whatever stands beside it.

use crate::shape::{Board, Form, Grid, Part, Word};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::OnceLock;

/// Only this many layers of a column are looked at.
pub(super) const MOST_LAYERS: u32 = 5;
pub(super) const CODES: usize = 1 << (2 * MOST_LAYERS);

/// A set of columns, with a bit for the code of each.
pub(super) type ColumnSet = [u64; CODES / 64];

/// A way in which a step changes each column of a shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    /// Anything is stacked on it: `Sc` may become `Sc-SP`.
    Stacked,
    /// Any runs of crystals vanish, and solids and pins may fall: `cSc` may become `-Sc`, `S-c` or `S`.
    Cut,
    /// `pin_push` of a shape whose top layer is empty: `Sc` becomes `PSc`.
    Pushed,
    /// `pin_push` of a shape that reaches the top, after which it may be as if cut: `ScScc` may become `PSS`.
    Overflowed,
    /// `crystal_generator` on a shape of this height: `PS` becomes `cSc` if that is 3.
    Grown(u32),
}

/// For one change, the code of each column and the set of those that it can become.
type Relation = Vec<(usize, ColumnSet)>;

/// The columns of boards of one height, or the lowest layers of those of all tall boards.
pub(super) struct Columns {
    /// A column is a form on a board of one part.
    pub grid: Grid<u32>,
    /// The columns that the changes lead to from `S`. Every shape of a recipe has only these.
    pub all: ColumnSet,
    relations: FxHashMap<Change, Relation>,
}

impl Columns {
    pub(super) fn of(layers: u32) -> &'static Self {
        static BY_HEIGHT: [OnceLock<Columns>; MOST_LAYERS as usize + 1] = [const { OnceLock::new() }; _];
        BY_HEIGHT[(layers - 1).min(MOST_LAYERS) as usize].get_or_init(|| Self::new(layers))
    }

    fn new(layers: u32) -> Self {
        let grid = Grid::<u32>::new(Board::new(layers.min(MOST_LAYERS) as usize, 1).expect("it has a layer"));
        let changes = [Change::Stacked, Change::Cut, Change::Pushed, Change::Overflowed];
        let changes = Vec::from_iter(changes.into_iter().chain((1..=grid.layers).map(Change::Grown)));
        let (mut reached, mut relations) =
            (IndexSet::<_, FxBuildHasher>::from_iter([grid.start()]), FxHashMap::default());
        for index in 0.. {
            let Some(&column) = reached.get_index(index) else { break };
            for &change in &changes {
                let mut results = results(&grid, layers > MOST_LAYERS, change, column);
                results.retain(|result| result.pins() & !grid.resting(result.filled()) == 0);
                let codes = set_of(results.iter().map(|&result| code(&grid, result, 0)));
                relations.entry(change).or_insert_with(Vec::new).push((code(&grid, column, 0), codes));
                reached.extend(results);
            }
        }
        Self { all: set_of(reached.into_iter().map(|column| code(&grid, column, 0))), grid, relations }
    }

    /// The columns that `change` can turn into one of `after`.
    pub(super) fn before(&self, change: Change, after: &ColumnSet) -> ColumnSet {
        set_of(self.relations[&change].iter().filter(|(_, results)| overlap(results, after)).map(|&(column, _)| column))
    }
}

/// The number of the column in `part` of `form`, with two bits for each layer. The empty column has 0.
#[inline]
pub(super) fn code<W: Word>(grid: &Grid<W>, form: Form<W>, part: u32) -> usize {
    let column = form.map(|plane| plane >> part);
    let layers = (0..MOST_LAYERS).take_while(|&layer| layer < grid.layers);
    layers.fold(0, |code, layer| {
        let bit = |plane: W| (plane >> (layer * grid.parts)).low() as usize & 1;
        code | bit(column.firm) << layer | bit(column.special) << (MOST_LAYERS + layer)
    })
}

/// The column that has `code`, as a form on a board of one part.
#[inline]
pub(super) fn form(code: usize) -> Form<u32> {
    Form { firm: code as u32 % (1 << MOST_LAYERS), special: code as u32 >> MOST_LAYERS }
}

/// Whether the column has a crystal directly over a gap.
pub(super) fn hangs(code: usize) -> bool {
    (form(code).crystals() & !form(code).filled() << 1).any()
}

/// A guess at the logarithm of how often a partial recipe has a column of `set`. It only sets an order.
pub(super) fn commonness(set: &ColumnSet) -> u32 {
    let rarity = |code| {
        let (filled, crystals) = (form(code).filled(), form(code).crystals());
        let has_gap = filled.count() < filled.bit_len();
        filled.bit_len() + 2 * crystals.count() + 4 * u32::from(has_gap) + 12 * u32::from(hangs(code))
    };
    members(*set).fold(1, |sum: u64, code| sum + (1 << (40 - rarity(code)))).ilog2()
}

#[inline]
pub(super) fn has(bits: &[u64], place: usize) -> bool {
    bits[place / 64] >> (place % 64) & 1 == 1
}

#[inline]
pub(super) fn overlap(a: &ColumnSet, b: &ColumnSet) -> bool {
    a.iter().zip(b).fold(0, |common, (a, b)| common | a & b) != 0
}

pub(super) fn set_of(codes: impl IntoIterator<Item = usize>) -> ColumnSet {
    let mut set = ColumnSet::default();
    codes.into_iter().for_each(|code| set[code / 64] |= 1 << (code % 64));
    set
}

/// The places of the bits that are set in `words`.
#[inline]
pub(super) fn members(words: impl IntoIterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.into_iter().enumerate().flat_map(|(index, word)| {
        let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| 64 * index + rest.trailing_zeros() as usize)
    })
}

/// What `change` can make of `column`. If the board `is_tall`, parts can also fall in from above.
fn results(grid: &Grid<u32>, is_tall: bool, change: Change, column: Form<u32>) -> Vec<Form<u32>> {
    let pins = Form::of(Part::Pin, column.filled() & grid.ground);
    let pushed = |column: Form<u32>| column.map(|plane| grid.up(plane)).with(pins);
    let fits = |height| grid.height(column.filled()) <= height;
    let settled = |column| match is_tall {
        true => collapses(grid, column).into_iter().flat_map(|column| toppings(grid, column)).collect(),
        false => collapses(grid, column),
    };
    match change {
        Change::Stacked => toppings(grid, column),
        Change::Cut => settled(column),
        Change::Pushed if is_tall || fits(grid.layers - 1) => vec![pushed(column)],
        Change::Overflowed if is_tall => settled(pushed(column)),
        Change::Overflowed => settled(pushed(column.without(grid.fused(column.crystals(), grid.top)))),
        Change::Grown(height) if fits(height) => {
            vec![Form { firm: grid.lowest_layers(height), special: grid.lowest_layers(height) & !column.solids() }]
        }
        Change::Pushed | Change::Grown(_) => Vec::new(),
    }
}

/// `column` with any gaps, solids and pins above its highest part.
fn toppings(grid: &Grid<u32>, column: Form<u32>) -> Vec<Form<u32>> {
    (grid.height(column.filled())..grid.layers).fold(vec![column], |columns, layer| {
        let topped = |part| columns.iter().map(move |column| column.with(Form::of(part, 1 << layer)));
        [Part::Gap, Part::Solid, Part::Pin].into_iter().flat_map(topped).collect()
    })
}

/// Each run of crystals stays or vanishes, and each solid or pin ends anywhere from its place down to the part below.
pub(super) fn collapses(grid: &Grid<u32>, column: Form<u32>) -> Vec<Form<u32>> {
    let (crystals, mut lower) = (column.crystals(), vec![Form::EMPTY]);
    for layer in (column.filled() & !(crystals & grid.up(crystals))).places() {
        let grown = |below: &Form<u32>| -> Vec<_> {
            match column.at(layer) {
                Part::Crystal => vec![*below, below.with(column.only(grid.fused(crystals, 1 << layer)))],
                part => (grid.height(below.filled())..=layer).map(|to| below.with(Form::of(part, 1 << to))).collect(),
            }
        };
        lower = lower.iter().flat_map(grown).collect();
    }
    lower
}
