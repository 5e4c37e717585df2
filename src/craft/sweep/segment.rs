//! Segments: some neighbouring columns of a shape, and what they may have been before a cut.

use super::pile::Pile;
use super::schedule::Phase;
use crate::craft::sector::Sector;
use crate::physics::Op;
use crate::shape::{Form, Grid, Part, Word, flood};

/// The columns of `span` are as in `form`, which stands. The others may hold anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Segment<W> {
    pub form: Form<W>,
    pub span: Sector,
}

/// One end of a segment.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum End {
    First,
    Last,
}

impl<W: Word> Segment<W> {
    pub(super) fn whole(grid: &Grid<W>, form: Form<W>) -> Self {
        Self { form, span: Sector { start: 0, len: grid.parts } }
    }

    pub(super) fn of(grid: &Grid<W>, form: Form<W>, span: Sector) -> Self {
        Self { form: form.only(grid.sector_cells(span)), span: Sector { start: span.start % grid.parts, ..span } }
    }

    /// The gaps that have a crystal above them.
    pub(super) fn holes(&self, grid: &Grid<W>) -> W {
        grid.at_or_below(self.form.crystals()) & !self.form.filled()
    }

    /// The gaps directly under a crystal. A solid has fallen from each.
    fn vacated(&self, grid: &Grid<W>) -> W {
        grid.down(self.form.crystals()) & !self.form.filled()
    }

    /// The columns that differ from the one before them in more than which of their resting parts are crystals.
    pub(super) fn changes(&self, grid: &Grid<W>) -> u32 {
        let differs = |plane: W| plane ^ grid.clockwise(plane);
        let cells = differs(self.form.firm) | differs(self.form.pins()) | differs(self.vacated(grid));
        let changes = grid.row(grid.at_or_below(cells), 0);
        changes & grid.sector_row(self.span) & !(1 << self.span.start)
    }

    /// Whether it is a rectangle of solids and crystals, on any equal pins.
    pub(super) fn is_block(&self, grid: &Grid<W>) -> bool {
        let Self { form, .. } = *self;
        self.changes(grid) == 0 && (grid.down(form.filled()) & !form.filled() | grid.up(form.firm) & form.pins()).none()
    }

    fn column(&self, grid: &Grid<W>, end: End) -> W {
        let start = self.span.start + if end == End::First { 0 } else { self.span.len - 1 };
        grid.sector_cells(Sector { start, len: 1 })
    }

    /// The segment with one more column at `end`. `parts` gives it in the place of the column that is there now.
    fn extended(self, grid: &Grid<W>, end: End, parts: Form<W>) -> Self {
        let (places, back) = if end == End::First { (grid.parts - 1, grid.parts - 1) } else { (1, 0) };
        let span = Sector { start: (self.span.start + back) % grid.parts, len: self.span.len + 1 };
        Self { form: self.form.with(grid.rotate_by(parts, places)), span }
    }

    /// Solids as high as the column at `end`, on as many pins as that has at its base.
    fn wall(&self, grid: &Grid<W>, end: End) -> Form<W> {
        let column = self.column(grid, end);
        let over_base = grid.at_or_above(column & !self.form.pins());
        Form { firm: over_base & grid.at_or_below(column & self.form.firm), special: column & !over_base }
    }

    /// With a wall at `end`, which has pins where a solid must fall from under a crystal.
    pub(super) fn walled(self, grid: &Grid<W>, end: End) -> Self {
        let (wall, vacated) = (self.wall(grid, end), self.vacated(grid));
        self.extended(grid, end, wall.without(vacated).with(Form::of(Part::Pin, vacated & wall.filled())))
    }

    /// With a solid beside each crystal at `end`, lest it fuse with another, and a crystal beside each `doomed` one.
    fn guarded(self, grid: &Grid<W>, end: End, doomed: W, as_wall: bool) -> Self {
        let edge = self.form.only(self.column(grid, end));
        let guard = if as_wall { self.wall(grid, end) } else { Form { firm: edge.firm, special: edge.pins() } };
        let guard = guard.with(Form::of(Part::Crystal, doomed & edge.filled()));
        if edge.crystals().any() { self.extended(grid, end, guard) } else { self }
    }

    /// The columns at `end` that have a gap directly under a crystal, with the solid that fell from there put back.
    fn lifted(self, grid: &Grid<W>, end: End) -> Self {
        let vacated = self.vacated(grid);
        let hanging = grid.at_or_above(grid.at_or_below(vacated));
        let vacated = vacated & flood(self.column(grid, end) & hanging, |cells| grid.beside(cells) & hanging);
        let fallen = grid.down(flood(vacated, |gaps| grid.down(gaps) & !self.form.filled())) & self.form.solids();
        Self { form: self.form.without(fallen).with(Form::of(Part::Solid, vacated)), ..self }
    }

    /// Segments that turn into this one when a cut at `end` keeps `half`. In the first, the cut changes nothing.
    pub(super) fn sources(self, grid: &Grid<W>, end: End, half: W) -> Vec<Self> {
        let other_end = if end == End::First { End::Last } else { End::First };
        let (inside, crystals) = (grid.sector_cells(self.span), self.form.crystals());
        let block = inside & grid.lowest_layers(grid.height(self.form.filled()));
        let mut sources = Vec::new();
        for before in [self, self.lifted(grid, end)] {
            let open = !before.form.filled() & !grid.around(crystals);
            for room in [W::ZERO, open & grid.at_or_below(crystals), open & block] {
                let doomed = flood(room & self.column(grid, end), |cells| grid.around(cells) & room);
                let filled = Self { form: before.form.with(Form::of(Part::Crystal, doomed)), ..before };
                let guarded =
                    |as_wall| filled.guarded(grid, end, doomed, as_wall).guarded(grid, other_end, W::ZERO, false);
                let Some(source) = [false, true].into_iter().map(guarded).find(|source| grid.stands(source.form))
                else {
                    continue;
                };
                let after = || grid.settle(grid.severed(source.form, half, &mut |_| {}).only(half));
                // Other sources are too many, and come of splitting the segment first.
                let is_simple = sources.is_empty() || source.is_block(grid) || before != self;
                if is_simple
                    && source.span.len <= grid.parts
                    && !sources.contains(&source)
                    && after().only(inside) == self.form
                {
                    sources.push(source);
                }
            }
        }
        sources
    }

    /// For a block of solids and crystals, the piles of solids that `crystal_generator` fills up in turn.
    pub(super) fn moulds(&self, grid: &Grid<W>) -> Option<Vec<Phase>> {
        let (inside, height) = (grid.sector_cells(self.span), grid.height(self.form.filled()));
        if self.form.firm != inside & grid.lowest_layers(height) || self.form.pins().any() {
            return None;
        }
        let mut phases: Vec<Phase> = Vec::new();
        let (mut floor, mut mould) = (0, Form::EMPTY);
        for layer in 0..height {
            let level = grid.row_at(grid.full_row, layer);
            let row = match self.form.solids() & level {
                solids if solids.any() => Form::of(Part::Solid, solids),
                // Crystals grow only as high as some part reaches.
                _ if self.span.len == grid.parts => Form::of(Part::Pin, level),
                _ => Form::of(Part::Solid, level & grid.clockwise(inside) & !inside),
            };
            let pile = |floor, mould: Form<W>| {
                let base = grid.lowest_layers(floor);
                Pile::new(grid, mould, base, grid.lowest_layers(layer + 1) & !(base | inside | mould.filled()))
            };
            if layer > 0 && pile(floor, mould.with(row)).is_some() {
                phases.pop();
            } else {
                (floor, mould) = (layer, Form::EMPTY);
            }
            mould = mould.with(row);
            phases.push((pile(floor, mould)?, Some(Op::CrystalGenerator)));
        }
        Some(phases)
    }
}
