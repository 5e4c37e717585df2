//! Every `Column` that a search has met, by number, so that each change is worked out once.

use super::column::{Change, Column, NEVER};
use super::needs::Counts;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ColumnId(pub u16);

impl ColumnId {
    /// The id of `Column::ANY`.
    pub(super) const ANY: Self = Self(0);
    /// Marks in the table of changes, which are no column's.
    const NOT_TRIED: Self = Self(u16::MAX);
    const IMPOSSIBLE: Self = Self(u16::MAX - 1);
}

/// What is asked of a column most often.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub needs: Counts,
    /// A bit for each start shape whose columns meet the condition.
    pub met_by: u32,
    /// The layers of the letters, of the pins among them, and of the crystals, a bit each.
    pub letters: u8,
    pub pins: u8,
    pub crystals: u8,
    pub height: u8,
    pub solids: u8,
    /// No more letters may follow.
    pub is_closed: bool,
}

pub(super) struct Columns {
    pub layers: u8,
    columns: IndexSet<Column, FxBuildHasher>,
    facts: Vec<Facts>,
    changes: Vec<[ColumnId; Change::COUNT]>,
    meets: FxHashMap<u32, Option<ColumnId>>,
}

impl Columns {
    pub(super) fn new(layers: u8) -> Self {
        let (columns, facts, changes, meets) = Default::default();
        let mut columns = Self { layers, columns, facts, changes, meets };
        columns.add(Column::ANY);
        columns
    }

    /// Whether the numbers are running out. One step of the search uses far fewer than are then left.
    pub(super) fn is_full(&self) -> bool {
        self.facts.len() > usize::from(u16::MAX / 2)
    }

    pub(super) fn add(&mut self, column: Column) -> ColumnId {
        let (index, is_new) = self.columns.insert_full(column);
        if is_new {
            self.facts.push(Facts::of(&self.columns[index], self.layers));
            self.changes.push([ColumnId::NOT_TRIED; Change::COUNT]);
        }
        ColumnId(index.try_into().expect("the search stops when the table is half full"))
    }

    #[inline]
    pub(super) fn get(&self, id: ColumnId) -> &Column {
        &self.columns[usize::from(id.0)]
    }

    /// Those with the number `first` and later ones.
    pub(super) fn since(&self, first: usize) -> impl Iterator<Item = &Column> {
        self.columns[first..].iter()
    }

    #[inline]
    pub(super) fn facts(&self, id: ColumnId) -> &Facts {
        &self.facts[usize::from(id.0)]
    }

    #[inline]
    pub(super) fn changed(&mut self, id: ColumnId, change: Change) -> Option<ColumnId> {
        match self.changes[usize::from(id.0)][change.index()] {
            ColumnId::NOT_TRIED => self.change_anew(id, change),
            ColumnId::IMPOSSIBLE => None,
            known => Some(known),
        }
    }

    #[cold]
    fn change_anew(&mut self, id: ColumnId, change: Change) -> Option<ColumnId> {
        let changed = self.get(id).changed(change, self.layers).map(|column| self.add(column));
        self.changes[usize::from(id.0)][change.index()] = changed.unwrap_or(ColumnId::IMPOSSIBLE);
        changed
    }

    #[inline]
    pub(super) fn meet(&mut self, a: ColumnId, b: ColumnId) -> Option<ColumnId> {
        let [a, b] = [a.min(b), a.max(b)];
        if a == ColumnId::ANY || a == b {
            return Some(b);
        }
        let key = u32::from(a.0) << 16 | u32::from(b.0);
        self.meets.get(&key).copied().unwrap_or_else(|| self.meet_anew(a, b, key))
    }

    #[cold]
    fn meet_anew(&mut self, a: ColumnId, b: ColumnId, key: u32) -> Option<ColumnId> {
        let both = self.get(a).meet(self.get(b), self.layers).map(|column| self.add(column));
        *self.meets.entry(key).or_insert(both)
    }
}

impl Facts {
    fn of(column: &Column, layers: u8) -> Self {
        let mut facts = Self { is_closed: column.extra_from == NEVER, ..Self::default() };
        for letter in &column.letters {
            facts.letters |= 1 << letter.layer;
            facts.pins |= u8::from(letter.start.is_none()) << letter.layer;
            facts.needs = facts.needs | letter.start.map_or(Counts::PIN, |start| Counts::solid(start, letter.colour));
        }
        for crystal in &column.crystals {
            facts.crystals |= 1 << crystal.layer;
            facts.needs = facts.needs | Counts::crystal(crystal.colour);
        }
        facts.solids = (facts.letters & !facts.pins).count_ones() as u8;
        facts.needs = facts.needs | column.joins(layers);
        facts.height = (u8::BITS - (facts.letters | facts.crystals).leading_zeros()) as u8;
        facts.met_by = match (facts.letters, facts.crystals, facts.needs.paints()) {
            (0, 0, _) if column.extra_from == 0 => u32::MAX,
            (1, 0, 0) => column.letters[0].start.map_or(0, |start| 1 << start),
            _ => 0,
        };
        facts
    }

    /// Which layers hold a letter, and which a crystal.
    #[inline]
    pub(super) fn layout(&self) -> [u8; 2] {
        [self.letters, self.crystals]
    }
}
