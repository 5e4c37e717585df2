//! Conditions on whole shapes.

use super::column::{Change, MOST_SIDE};
use super::columns::{ColumnId, Columns};
use super::needs::Counts;
use crate::physics::Op;
use crate::shape::{Board, Form, Grid, Word};
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};

/// Something that a shape of a recipe must meet, if the later steps are to make the goal.
///
/// If `CrRuRuRu` comes from a `swap`, one input has the columns `Cr`, `Ru`, any, any, with a seam between the first
/// two. The other has any, any, `Ru`, `Ru`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Condition {
    /// The columns beyond the board's width are `ANY`.
    pub columns: [ColumnId; MOST_SIDE],
    /// The shape has this many layers or more.
    pub height: u8,
    /// A bit for each column that a cut has parted from the one before it, somewhere on the way to this shape.
    pub seams: u8,
    /// A bit for each column that has as many solids among its letters as the one before it, unless a seam parts them.
    /// That is so wherever the extras are all lost in one overflow, since joined solids land or are lost together.
    pub ties: u8,
    /// Each part is in the very layer that its column names, and there are no others.
    pub is_exact: bool,
    /// A generator would change it: some cell up to its height is a gap or a pin.
    pub has_room: bool,
}

/// In three words rather than one for each field: this is the search's hottest table.
impl Hash for Condition {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        let [a, b, c, d, e, f, g, h] = self.columns.map(|id| u64::from(id.0));
        state.write_u64(a | b << 16 | c << 32 | d << 48);
        state.write_u64(e | f << 16 | g << 32 | h << 48);
        state.write_u32(u32::from_le_bytes([
            self.height,
            self.seams,
            self.ties,
            u8::from(self.is_exact) | u8::from(self.has_room) << 1,
        ]));
    }
}

impl Condition {
    /// Any shape that is not empty.
    pub(super) const ANY: Self =
        Self { columns: [ColumnId::ANY; MOST_SIDE], height: 1, seams: 0, ties: 0, is_exact: false, has_room: false };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ConditionId(pub u32);

impl ConditionId {
    /// The id of `Condition::ANY`.
    pub(super) const ANY: Self = Self(0);
}

/// What is known of the steps that it takes to meet some conditions. The greater of two says more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost {
    pub at_least: u8,
    /// The relaxed problem has an answer of that many steps.
    pub is_met: bool,
}

/// A condition with what the search knows of it, side by side for the sake of the cache.
pub(super) struct Record {
    pub condition: Condition,
    pub needs: Counts,
    /// The number of a start shape that meets it.
    pub start: Option<u8>,
    pub cost: Cost,
    /// The heights that the columns alone imply, in the east and in the west.
    pub heights: [u8; 2],
    /// For each half, the lines of cutting that one of its crystals touches. A like neighbour would have shattered it.
    pub unfused: [u8; 2],
    /// The first of its lists of inputs.
    pub input_list: Option<u32>,
    colourless: Option<ConditionId>,
}

/// Every `Condition` that a search has met, by number.
pub(super) struct Conditions {
    pub columns: Columns,
    pub parts: usize,
    pub grid: Grid<u128>,
    /// Without it, some recipes are missed.
    pub may_overflow: bool,
    /// All ones for each column of the east half.
    pub east: [u16; MOST_SIDE],
    /// For each set of seams, the steps that it needs.
    seam_needs: Vec<Counts>,
    /// It has each condition as it was given, too, so that what follows from the columns is worked out once.
    ids: FxHashMap<Condition, ConditionId>,
    entries: Vec<Record>,
}

impl std::ops::Index<ConditionId> for Conditions {
    type Output = Record;

    #[inline]
    fn index(&self, id: ConditionId) -> &Record {
        &self.entries[id.0 as usize]
    }
}

impl std::ops::IndexMut<ConditionId> for Conditions {
    #[inline]
    fn index_mut(&mut self, id: ConditionId) -> &mut Record {
        &mut self.entries[id.0 as usize]
    }
}

impl Conditions {
    pub(super) fn new(board: Board, turning: &[Op], may_overflow: bool) -> Self {
        let parts = board.parts();
        let mut turns = vec![parts as u8; parts];
        (turns[0], turns[parts / 2]) = (0, 0);
        for seam in (0..parts).cycle().take(parts * parts) {
            for turn in turning {
                let next = (seam + turn.places_turned(parts as u32) as usize) % parts;
                turns[next] = turns[next].min(turns[seam] + 1);
            }
        }
        let needs = |seams: u32| {
            let holds_all = |line: usize| seams & !(1 << line | 1 << ((line + parts / 2) % parts)) == 0;
            let second = if (0..parts).any(holds_all) { Counts::NONE } else { Counts::SECOND_JOIN };
            seams.places().fold(second, |needs, seam| needs | Counts::CUT | Counts::turns(turns[seam as usize]))
        };
        let mut conditions = Self {
            columns: Columns::new(board.layers() as u8),
            parts,
            grid: Grid::new(board),
            may_overflow,
            east: std::array::from_fn(|part| if part < parts / 2 { u16::MAX } else { 0 }),
            seam_needs: (0..1 << parts).map(needs).collect(),
            ids: FxHashMap::default(),
            entries: Vec::new(),
        };
        conditions.add(Condition::ANY);
        conditions
    }

    /// How many things its tables hold.
    pub(super) fn size(&self) -> usize {
        self.entries.len() + self.ids.len()
    }

    /// The height that `columns` alone imply.
    #[inline]
    pub(super) fn column_height(&self, columns: &[ColumnId]) -> u8 {
        columns.iter().fold(0, |height, &id| height.max(self.columns.facts(id).height))
    }

    /// Whether losing a letter over the top can help to meet `condition`. Where extras may follow, it need not be lost.
    pub(super) fn gains_by_overflow(&self, condition: &Condition) -> bool {
        self.may_overflow && condition.columns[..self.parts].iter().any(|&id| self.columns.facts(id).is_closed)
    }

    /// A bit for each column that has no extras, where the one before it has none either.
    pub(super) fn closed_pairs(&self, condition: &Condition) -> u8 {
        let columns = condition.columns[..self.parts].iter().rev();
        let closed = columns.fold(0, |closed, &id| closed << 1 | u8::from(self.columns.facts(id).is_closed));
        closed & (closed << 1 | closed >> (self.parts - 1))
    }

    /// Adds the height and the seams that follow from the columns.
    #[inline]
    pub(super) fn add(&mut self, condition: Condition) -> ConditionId {
        self.ids.get(&condition).copied().unwrap_or_else(|| self.add_anew(condition))
    }

    #[inline(never)]
    fn add_anew(&mut self, given: Condition) -> ConditionId {
        let (east, west) = given.columns[..self.parts].split_at(self.parts / 2);
        let heights = [self.column_height(east), self.column_height(west)];
        let mut condition = Condition { height: given.height.max(heights[0]).max(heights[1]), ..given };
        for part in 0..self.parts {
            if condition.seams >> part & 1 == 0 && self.shows_seam(&condition, part) {
                condition.seams |= 1 << part;
            }
        }
        if condition.ties != 0 {
            condition.ties &= !self.closed_pairs(&condition);
        }
        let next = ConditionId(self.entries.len() as u32);
        let id = *self.ids.entry(condition).or_insert(next);
        if id == next {
            let entry = self.entry(condition, heights);
            self.entries.push(entry);
        }
        if given != condition {
            self.ids.insert(given, id);
        }
        id
    }

    fn entry(&mut self, condition: Condition, heights: [u8; 2]) -> Record {
        let Condition { height, seams, .. } = condition;
        let (columns, mut needs) = (&condition.columns[..self.parts], self.seam_needs[usize::from(seams)]);
        let mut starts = if height == 1 && seams == 0 && !condition.has_room { u32::MAX } else { 0 };
        for facts in columns.iter().map(|&id| self.columns.facts(id)) {
            (needs, starts) = (needs | facts.needs, starts & facts.met_by);
        }
        needs = needs | Counts::height(height) | if condition.is_exact { Counts::EXACT } else { Counts::NONE };
        // Without a cut all columns are alike, and without a generator as well they have no gap and no crystal.
        if seams == 0 {
            match columns.iter().try_fold(ColumnId::ANY, |all, &id| self.columns.meet(all, id)) {
                None => needs = needs | Counts::CUT,
                Some(all) if !self.columns.get(all).may_fill(height) => needs = needs | Counts::CUT_OR_GENERATOR,
                Some(_) => {}
            }
        }
        let start = (starts != 0).then(|| starts.trailing_zeros() as u8);
        let cost = Cost { at_least: if start.is_some() { 0 } else { needs.steps(1).max(1) }, is_met: start.is_some() };
        let (middle, last) = (self.parts / 2, self.parts - 1);
        let line = |part: usize, line: usize| u8::from(self.columns.facts(columns[part]).crystals != 0) << line;
        let unfused = match middle {
            0 => [0; 2],
            _ => [line(0, 0) | line(middle - 1, middle), line(middle, middle) | line(last, 0)],
        };
        Record { condition, needs, start, cost, heights, unfused, input_list: None, colourless: None }
    }

    /// Whether column `part` cannot be like the one before it. Only a cut makes two neighbours differ.
    #[inline]
    pub(super) fn shows_seam(&mut self, condition: &Condition, part: usize) -> bool {
        let [a, b] = [part, if part == 0 { self.parts } else { part } - 1].map(|part| condition.columns[part]);
        (condition.ties >> part & 1 == 1 && self.columns.facts(a).solids != self.columns.facts(b).solids)
            || self.columns.meet(a, b).is_none()
            || (condition.is_exact && self.columns.facts(a).layout() != self.columns.facts(b).layout())
    }

    /// A condition that holds when both do. `None` if no shape meets both.
    #[inline]
    pub(super) fn meet(&mut self, a: ConditionId, b: ConditionId) -> Option<ConditionId> {
        let (a, b) = (self[a].condition, self[b].condition);
        let (height, is_exact) = (a.height.max(b.height), a.is_exact || b.is_exact);
        let mut both =
            Condition { height, is_exact, seams: a.seams | b.seams, has_room: a.has_room || b.has_room, ..a };
        for (own, &other) in both.columns[..self.parts].iter_mut().zip(&b.columns) {
            *own = self.columns.meet(*own, other)?;
        }
        let ties = |one: &Condition| {
            if one.ties == 0 {
                return 0;
            }
            let solids = |id| self.columns.facts(id).solids;
            let kept = (0..self.parts).fold(0u8, |kept, part| {
                kept | u8::from(solids(one.columns[part]) == solids(both.columns[part])) << part
            });
            one.ties & kept & (kept << 1 | kept >> (self.parts - 1))
        };
        both.ties = ties(&a) | ties(&b);
        let layout = |id| self.columns.facts(id).layout();
        let is_kept = |one: &Condition| one.height == height && one.columns.map(layout) == both.columns.map(layout);
        [&a, &b].into_iter().all(|one| !one.is_exact || is_kept(one)).then(|| self.add(both))
    }

    /// Whether one of the `inputs` of a step meets what is asked of its `result` already.
    pub(super) fn is_idle(&mut self, inputs: [ConditionId; 2], result: ConditionId) -> bool {
        inputs.into_iter().any(|input| self.implies(input, result))
    }

    /// True only if every shape that meets `a` meets `b`.
    pub(super) fn implies(&mut self, a: ConditionId, b: ConditionId) -> bool {
        let (a, b) = (self[a].condition, self[b].condition);
        let is_tied = b.ties == 0 || b.ties & !(a.ties | self.closed_pairs(&a)) == 0;
        let columns = &mut self.columns;
        let implies = |(&a, &b): (&ColumnId, &ColumnId)| {
            b == ColumnId::ANY
                || (columns.meet(a, b) == Some(a) && columns.get(a).hides_pins == columns.get(b).hides_pins)
        };
        let is_stricter =
            a.has_room >= b.has_room && is_tied && !b.is_exact && b.seams & !a.seams == 0 && a.height >= b.height;
        a == b || (is_stricter && a.columns.iter().zip(&b.columns).all(implies))
    }

    /// `condition` with `change` made to each column.
    #[inline]
    pub(super) fn changed(&mut self, mut condition: Condition, change: Change) -> Option<Condition> {
        for id in &mut condition.columns[..self.parts] {
            *id = self.columns.changed(*id, change)?;
        }
        Some(condition)
    }

    /// The condition `id`, with a `change` that only forgets something made to each column.
    pub(super) fn relaxed(&mut self, id: ConditionId, change: Change) -> ConditionId {
        self.changed(self[id].condition, change).map_or(id, |relaxed| self.add(relaxed))
    }

    /// The condition with any colour on the solids. The seams between colours stay.
    #[inline]
    pub(super) fn colourless(&mut self, id: ConditionId) -> ConditionId {
        self[id].colourless.unwrap_or_else(|| {
            let colourless = self.relaxed(id, Change::ClearColours);
            *self[id].colourless.insert(colourless)
        })
    }

    /// The structure of an exact condition.
    pub(super) fn form(&self, condition: &Condition) -> Form<u128> {
        (0..self.grid.parts).zip(condition.columns).fold(Form::EMPTY, |form, (part, id)| {
            let cells = |layers: u8| u32::from(layers).places().map(|layer| self.grid.cell(layer, part)).sum();
            let facts = self.columns.facts(id);
            let (firm, special) = (facts.letters & !facts.pins | facts.crystals, facts.pins | facts.crystals);
            form.with(Form { firm: cells(firm), special: cells(special) })
        })
    }
}
