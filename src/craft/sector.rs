//! Runs of neighbouring parts on the ring, as rows of bits.

use crate::shape::{Form, Grid, Word};

/// `len` parts, clockwise from `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sector {
    pub start: u32,
    pub len: u32,
}

impl<W: Word> Grid<W> {
    pub(super) fn sector_row(&self, sector: Sector) -> u32 {
        let spread = ((1u64 << sector.len) - 1) << (sector.start % self.parts);
        (spread | spread >> self.parts) as u32 & self.full_row
    }

    pub(super) fn sector_cells(&self, sector: Sector) -> W {
        self.columns(self.sector_row(sector))
    }

    /// The columns that hold a part.
    pub(super) fn footprint(&self, form: Form<W>) -> u32 {
        self.row(self.at_or_below(form.filled()), 0)
    }

    /// The shortest sector that covers `row`.
    pub(super) fn span(&self, row: u32) -> Sector {
        let doubled = u64::from(row) << self.parts | u64::from(row);
        let from = |start| Sector { start, len: ((doubled >> start) as u32 & self.full_row).bit_len() };
        row.places().map(from).min_by_key(|sector| sector.len).unwrap_or(Sector { start: 0, len: 0 })
    }

    /// The width of the west half, which is the wider one.
    pub(super) fn widest_half(&self) -> u32 {
        self.parts.div_ceil(2)
    }

    /// The east half of each different way to cut the ring.
    pub(super) fn cuts(&self) -> impl Iterator<Item = Sector> + use<W> {
        let len = self.parts / 2;
        let ways = if self.parts.is_multiple_of(2) { len } else { self.parts };
        (0..ways).map(move |start| Sector { start, len })
    }
}
