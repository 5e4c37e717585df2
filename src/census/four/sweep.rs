//! One pass over the plain shapes, a row of them at a time.
//!
//! A *row* is the set of fourth columns that complete three given ones. Drops never change a column's base, so the
//! rows whose columns have the same bases form a *block* that needs no other, and is forgotten once it is visited.

use super::columns::{Column, Columns};
use super::halves::Halves;
use crate::census::tracker::Meter;
use crate::census::{CensusError, Tracker};
use crate::shape::{Form, Grid, Part};

/// A column among those of the same base.
struct Member {
    column: Column,
    height: u32,
    top: Part,
    /// How many members earlier the column is without its top; 0 for the base itself.
    back: usize,
    /// Whether the top lies on the ground or on a part.
    rests: bool,
    /// How many members later the column is with nothing, a solid or a pin added in the board's last layer.
    /// Empty if it has one of those two there already.
    alike_to_push: Vec<usize>,
}

pub(super) struct Sweep<'a> {
    grid: &'a Grid<u32>,
    halves: &'a Halves,
    /// The columns by base, largest family first. In a family, lower columns come first.
    families: Vec<Vec<Member>>,
    /// The columns of the first so many families.
    before: Vec<Columns>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(grid: &'a Grid<u32>, halves: &'a Halves) -> Self {
        let mut columns: Vec<_> = halves.columns().iter().collect();
        columns.sort_by_key(|column| column.base());
        let mut families: Vec<_> =
            columns.chunk_by(|a, b| a.base() == b.base()).map(|columns| family(columns, grid.layers)).collect();
        families.sort_by_key(|family| std::cmp::Reverse(family.len()));
        let before = (0..=families.len())
            .map(|count| families[..count].iter().flatten().map(|member| member.column).collect())
            .collect();
        Self { grid, halves, families, before }
    }

    /// Visits enough rows to meet a rotation or mirror image of every four craftable columns.
    pub(super) fn run<Gathered: Default + Send>(
        &self,
        tracker: &Tracker,
        name: &'static str,
        visit: impl Fn(&Row, &mut Gathered) -> Result<(), CensusError> + Sync,
    ) -> Result<Vec<Gathered>, CensusError> {
        // In the greatest image of four families, b is the greatest and c is no greater than a.
        // The small families go first: they have the crystals, and so the claws that make a count start again.
        let pairs: Vec<_> = (0..self.families.len()).rev().flat_map(|b| (0..=b).map(move |a| (a, b))).collect();
        let blocks = |(a, b): (usize, usize)| (0..=a).map(move |c| [a, b, c]);
        let size = |bases: [usize; 3]| bases.iter().map(|&base| self.families[base].len()).product::<usize>();
        let stage = tracker.stage(name, Some(pairs.iter().copied().flat_map(blocks).map(size).sum::<usize>() as u64));
        tracker.share(&pairs, |&pair, gathered| {
            let mut rows = Vec::new();
            for bases in blocks(pair) {
                rows.clear();
                let bytes = size(bases) * size_of::<Columns>();
                rows.try_reserve_exact(size(bases)).map_err(|_| CensusError::OutOfMemory { bytes })?;
                let block = Block::new(self, bases);
                block.fill(&mut rows, tracker)?;
                block.visit(&rows, &stage, gathered, &visit)?;
            }
            Ok(())
        })
    }
}

fn family(columns: &[Column], layers: u32) -> Vec<Member> {
    let member = |(place, &column): (usize, &Column)| {
        let lower = column.without_top();
        let is_covered = |column: Column| column.height() == layers && column.top() != Part::Crystal;
        let uncovered = |column: Column| if is_covered(column) { column.without_top() } else { column };
        let alike_to_push =
            (0..columns.len() - place).filter(|step| uncovered(columns[place + step]) == column).collect();
        Member {
            column,
            height: column.height(),
            top: column.top(),
            back: columns.binary_search(&lower).map_or(0, |lower_place| place - lower_place),
            rests: lower.height() + 1 == column.height(),
            alike_to_push,
        }
    };
    columns.iter().enumerate().map(member).collect()
}

struct Block<'a> {
    sweep: &'a Sweep<'a>,
    families: [&'a [Member]; 3],
    /// How far apart the rows of neighbouring members are, for each of the three columns.
    strides: [usize; 3],
    /// Fourth columns, with the number of shapes that a shape of this block then stands for.
    weights: Vec<(u64, Columns)>,
    /// The fourth columns that have a weight. Another block answers for the rest.
    own: Columns,
}

impl<'a> Block<'a> {
    fn new(sweep: &'a Sweep, bases @ [a, b, c]: [usize; 3]) -> Self {
        let families = bases.map(|base| &sweep.families[base][..]);
        let (mut weights, mut own) = (Vec::<(u64, Columns)>::new(), Columns::default());
        // The weight changes only where the fourth family passes one of the other three.
        let mut edges = [0, c, c + 1, a, a + 1, b, b + 1];
        edges.sort_unstable();
        for range in edges.windows(2).filter(|range| range[0] < range[1]) {
            let Some(weight) = images_if_greatest([b, a, range[0], c]) else { continue };
            let columns = sweep.before[range[1]].without(&sweep.before[range[0]]);
            own.add(&columns);
            match weights.iter_mut().find(|(known, _)| *known == weight) {
                Some((_, known)) => known.add(&columns),
                None => weights.push((weight, columns)),
            }
        }
        Self { sweep, families, strides: [families[1].len() * families[2].len(), families[2].len(), 1], weights, own }
    }

    #[inline]
    fn fill(&self, rows: &mut Vec<Columns>, tracker: &Tracker) -> Result<(), CensusError> {
        for a in self.families[0] {
            for b in self.families[1] {
                for c in self.families[2] {
                    rows.push(self.next_row(rows, [a, b, c]));
                }
            }
            tracker.check_cancelled()?;
        }
        Ok(())
    }

    #[inline]
    fn visit<Gathered>(
        &self,
        rows: &[Columns],
        stage: &Meter,
        gathered: &mut Gathered,
        visit: &impl Fn(&Row, &mut Gathered) -> Result<(), CensusError>,
    ) -> Result<(), CensusError> {
        let mut place = 0;
        for a in self.families[0] {
            for b in self.families[1] {
                for c in self.families[2] {
                    visit(&Row { block: self, members: [a, b, c], onward: &rows[place..] }, gathered)?;
                    place += 1;
                }
            }
            stage.advance(self.strides[0] as u64)?;
        }
        Ok(())
    }

    #[inline]
    fn joined(&self, [a, b, c]: [&Member; 3]) -> Columns {
        let partners = |member: &Member| self.sweep.halves.partners(member.column);
        let mut joined = Columns::default();
        for (with_b, with_fourth) in [(a, c), (c, a)] {
            if partners(b).has(with_b.column) {
                joined.add(partners(with_fourth));
            }
        }
        joined
    }

    /// The joined shapes of a row, and what each piece makes of the `earlier` rows and of this one.
    #[inline]
    fn next_row(&self, earlier: &[Columns], members: [&Member; 3]) -> Columns {
        let mut row = self.joined(members);
        let back = [0, 1, 2].map(|part| members[part].back * self.strides[part]);
        for part in (0..3).filter(|&part| back[part] > 0 && members[part].rests) {
            row.add(&earlier[earlier.len() - back[part]]);
        }
        // The runs of solids over these parts and the fourth. Those of two or three neighbours also come without it.
        for (parts, also_without_fourth) in
            [(0b001, false), (0b100, false), (0b101, false), (0b011, true), (0b110, true), (0b111, true)]
        {
            let run = || (0..3).filter(move |part| parts >> part & 1 == 1);
            let height = members[if parts & 1 == 1 { 0 } else { 2 }].height;
            if run().all(|part| back[part] > 0 && members[part].top == Part::Solid && members[part].height == height) {
                let before = &earlier[earlier.len() - run().map(|part| back[part]).sum::<usize>()];
                let held = run().any(|part| members[part].rests);
                if held && also_without_fourth {
                    row.add(before);
                }
                row.add_dropped(before, Part::Solid, height - 1, held);
            }
        }
        row.add_own_drops(self.sweep.grid.layers);
        row
    }
}

/// The number of rotations and mirror images of a ring, if none is greater than it.
///
/// A ring compares by its first item, then that item's neighbours, then its opposite.
fn images_if_greatest(ring: [usize; 4]) -> Option<u64> {
    let image = |first: usize, step: usize| [0, step, 3 * step, 2].map(|offset| ring[(first + offset) % 4]);
    let images = || (0..4).flat_map(|first| [image(first, 1), image(first, 3)]);
    let fixed = images().filter(|&other| other == image(0, 1)).count() as u64;
    images().all(|other| other <= image(0, 1)).then(|| 8 / fixed)
}

/// Three columns, and the fourth columns that make a plain shape with them.
pub(super) struct Row<'a> {
    block: &'a Block<'a>,
    members: [&'a Member; 3],
    /// This row, and the later ones of its block.
    onward: &'a [Columns],
}

impl Row<'_> {
    /// The three columns.
    #[inline]
    pub(super) fn form(&self) -> Form<u32> {
        (0..3).fold(Form::EMPTY, |form, part| form.with(self.members[part].column.at(part as u32)))
    }

    /// The craftable fourth columns that this row answers for.
    pub(super) fn own(&self) -> &Columns {
        &self.block.own
    }

    #[inline]
    pub(super) fn plain(&self) -> &Columns {
        &self.onward[0]
    }

    #[inline]
    pub(super) fn joined(&self) -> Columns {
        self.block.joined(self.members)
    }

    /// The number of shapes that this row's shapes with these `fourth` columns stand for.
    #[inline]
    pub(super) fn weigh(&self, fourth: &Columns) -> u64 {
        let mut shapes = 0;
        for (weight, columns) in &self.block.weights {
            shapes += weight * fourth.only(columns).count();
        }
        shapes
    }

    /// The total of `weigh`, with each shape counted once for each of the eight symmetries that fixes it.
    #[inline]
    pub(super) fn weigh_by_symmetry(&self, fourth: &Columns) -> u64 {
        let [a, b, c] = self.members.map(|member| member.column);
        let weight = |column| match fourth.has(column) {
            true => self.block.weights.iter().find(|(_, columns)| columns.has(column)).map_or(0, |entry| entry.0),
            false => 0,
        };
        let times = |condition: bool| u64::from(condition);
        // In turn: the identity, and the mirror through b; the mirror through a, with the half and quarter turns;
        // the two mirrors between columns.
        self.weigh(fourth) * (1 + times(a == c))
            + weight(b) * (1 + times(a == c) + 2 * times(a == b && b == c))
            + if a == b { weight(c) } else { 0 }
            + if b == c { weight(a) } else { 0 }
    }

    /// Gives plain shapes without the solids and pins of the last layer, which a push destroys unnoticed.
    /// Over all rows, it gives each such form once.
    #[inline]
    pub(super) fn to_push(&self) -> impl Iterator<Item = Form<u32>> {
        let [a, b, c] = [0, 1, 2]
            .map(|part| self.members[part].alike_to_push.iter().map(move |step| step * self.block.strides[part]));
        let mut alike = Columns::default();
        for a in a {
            for b in b.clone() {
                c.clone().for_each(|c| alike.add(&self.onward[a + b + c]));
            }
        }
        let (grid, three) = (self.block.sweep.grid, self.form());
        alike.only(self.own()).uncovered(grid.layers - 1).iter().map(move |fourth| three.with(fourth.at(3)))
    }
}
