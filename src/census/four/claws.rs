//! The craftable shapes that are not plain: claws, and what is built on them.

use super::columns::Column;
use super::halves::Halves;
use crate::census::{CensusError, Tracker};
use crate::craft::table::Claw;
use crate::shape::{Form, Grid, Shape, Word};
use rustc_hash::{FxHashMap, FxHashSet};

/// Whether `form` is joined, or a joined shape with pieces dropped on it.
#[inline]
fn is_plain(grid: &Grid<u32>, halves: &Halves, form: Form<u32>) -> bool {
    halves.set().joins(form) || is_stacked(grid, halves, form, grid.all.count())
}

/// Drops can always be put in the order of their first cells, so only pieces that start `below` the last are lifted.
fn is_stacked(grid: &Grid<u32>, halves: &Halves, form: Form<u32>, below: u32) -> bool {
    let tops = form.without(grid.at_or_below(grid.down(form.filled())) | form.crystals());
    let mut firsts = tops.filled() & ((1 << below) - 1);
    while firsts != 0 {
        let first = firsts.ilog2();
        firsts ^= 1 << first;
        let layer = grid.layer_of(first);
        for &(part, row) in halves.pieces.starting_at(grid.part_of(first)) {
            let cells = grid.row_at(row, layer);
            let rest = form.without(cells);
            if tops.only(cells) == Form::of(part, cells)
                && grid.drop_piece(rest, part, row) == Some(form)
                && (halves.set().joins(rest) || grid.stands(rest) && is_stacked(grid, halves, rest, first))
            {
                return true;
            }
        }
    }
    false
}

/// For each canonical result of a push that is not plain, the simplest form that was pushed to it.
#[derive(Default)]
pub(super) struct Sources(FxHashMap<Form<u32>, Form<u32>>);

impl Sources {
    /// Pushes `source`, and gives the result if it is not plain.
    #[inline]
    pub(super) fn push(
        &mut self,
        grid: &Grid<u32>,
        halves: &Halves,
        source: Form<u32>,
    ) -> Result<Option<Form<u32>>, CensusError> {
        let pushed = grid.pin_push(source);
        if is_plain(grid, halves, pushed) { Ok(None) } else { self.record(grid, halves, pushed, source).map(Some) }
    }

    #[cold]
    fn record(
        &mut self,
        grid: &Grid<u32>,
        halves: &Halves,
        pushed: Form<u32>,
        source: Form<u32>,
    ) -> Result<Form<u32>, CensusError> {
        if halves.new_in(grid, pushed).next().is_some() {
            return Err(CensusError::NotClosed(Shape::bare(grid.board, pushed).into()));
        }
        let (pushed, source) = grid.symmetries(pushed).zip(grid.symmetries(source)).fold((pushed, source), Ord::min);
        self.offer(halves, pushed, source);
        Ok(pushed)
    }

    /// The order is total, so the choice does not depend on the threads.
    fn offer(&mut self, halves: &Halves, pushed: Form<u32>, source: Form<u32>) {
        let best = self.0.entry(pushed).or_insert(source);
        *best = std::cmp::min_by_key(*best, source, |&form| simplicity(halves, form));
    }
}

fn simplicity(halves: &Halves, form: Form<u32>) -> impl Ord + use<> {
    (!halves.set().joins(form), form.filled().count(), form)
}

/// The craftable shapes that are not plain, each by its canonical form.
pub(super) struct Clawed {
    classes: FxHashSet<Form<u32>>,
    claws: Vec<Claw>,
}

impl Clawed {
    /// Closes the pushes of the plain shapes under drops and further pushes.
    pub(super) fn from_pushes(
        grid: &Grid<u32>,
        halves: &Halves,
        pushes: Vec<Sources>,
        tracker: &Tracker,
    ) -> Result<Self, CensusError> {
        let mut sources = Sources::default();
        pushes.into_iter().flat_map(|found| found.0).for_each(|(pushed, source)| sources.offer(halves, pushed, source));
        let mut classes: FxHashSet<_> = sources.0.keys().copied().collect();
        let mut waiting: Vec<_> = classes.iter().copied().collect();
        let (columns, stage) = (halves.columns(), tracker.stage("closing claws", None));
        let mut stacked = FxHashSet::<Form<u32>>::default();
        while let Some(form) = waiting.pop() {
            if (0..4).any(|part| !columns.has(Column::of(form, part))) {
                return Err(CensusError::NotClosed(Shape::bare(grid.board, form).into()));
            }
            let dropped = (halves.pieces.dropped_on(grid, form).map(|made| grid.canonical(made)))
                .filter(|&made| !stacked.contains(&made) && !is_plain(grid, halves, made))
                .collect::<Vec<_>>();
            stacked.extend(&dropped);
            let made = dropped.into_iter().chain(sources.push(grid, halves, form)?);
            waiting.extend(made.filter(|&made| classes.insert(made)));
            stage.advance(1)?;
        }
        let mut clawed = Self { classes, claws: Vec::new() };
        let claws = sources.0.into_iter().filter(|(claw, _)| !stacked.contains(claw));
        clawed.claws = claws
            .map(|(form, source)| Claw { layers: grid.layers, form, source: clawed.covered(grid, halves, source) })
            .collect();
        Ok(clawed)
    }

    /// The sweep pushes shapes without their last layer's solids and pins. This puts back as few as will do.
    fn covered(&self, grid: &Grid<u32>, halves: &Halves, source: Form<u32>) -> Form<u32> {
        let covers = (0..256).map(|bits| Form { firm: bits % 16, special: bits / 16 });
        let mut shapes: Vec<_> = (covers.map(|cover| cover.map(|row| grid.row_at(row, grid.layers - 1))))
            .filter(|cover| (cover.crystals() | cover.filled() & source.filled()).none())
            .map(|cover| source.with(cover))
            .collect();
        shapes.sort_by_cached_key(|&form| simplicity(halves, form));
        let is_craftable = |&form: &Form<u32>| self.has(grid, form) || is_plain(grid, halves, form);
        shapes.into_iter().find(is_craftable).expect("only craftable shapes are pushed")
    }

    pub(super) fn has(&self, grid: &Grid<u32>, form: Form<u32>) -> bool {
        self.classes.contains(&grid.canonical(form))
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = Form<u32>> {
        self.classes.iter().copied()
    }

    /// Every rotation and mirror image, once.
    pub(super) fn shapes(&self, grid: &Grid<u32>) -> impl Iterator<Item = Form<u32>> {
        self.classes().flat_map(|form| grid.symmetries(form).collect::<FxHashSet<_>>())
    }

    pub(super) fn claws(&self) -> &[Claw] {
        &self.claws
    }
}
