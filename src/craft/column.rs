//! Which columns occur in craftable shapes. docs/internals/craftability.md proves each rule.

use crate::shape::{Form, Grid, Part, Word};
use serde::{Deserialize, Serialize};

/// Why no recipe puts a crystal where one is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Flaw {
    /// The crystal is over a gap, with no solid anywhere below.
    NoSolid,
    /// The crystal is over a gap, with one solid between it and the crystal below.
    LoneSolid,
    /// The crystal is above a pin that is not one of the pins at the base.
    AbovePin,
    /// The crystal is above a gap that lies directly on a crystal.
    AboveBareCrystal,
    /// The crystal is over a gap, and the solid that left the gap had nothing to land on.
    NoLedge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Zone {
    /// Nothing but pins so far.
    Base,
    /// Under the first crystal, and no gap yet.
    Bottom,
    /// Under the first crystal, with a gap.
    GappedBottom,
    Upper,
    /// No more crystals can come.
    Barren(Flaw),
}

/// What matters about a column that has been read from the ground up to some layer.
///
/// A *stretch* is the cells between two crystals, or between the base and the first crystal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ColumnState {
    zone: Zone,
    last: Part,
    /// The solids that the stretch still needs before one of them can have left a gap.
    solids_wanted: u8,
    /// A solid of the stretch lies on another, or on the base.
    anchored: bool,
    ledges: Ledges,
}

/// Whether a solid under a crystal can stop in mid-air, as part of a piece that lands in the next column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Ledges {
    Never,
    /// Only at a push, and the column shows no sign of one so far.
    AtAPush,
    Possible,
}

impl ColumnState {
    pub(crate) fn ground(parts: u32) -> Self {
        // A ledge takes three columns in a half, or four in a push.
        let ledges = match parts {
            ..4 => Ledges::Never,
            4 => Ledges::AtAPush,
            _ => Ledges::Possible,
        };
        Self { zone: Zone::Base, last: Part::Solid, solids_wanted: 1, anchored: false, ledges }
    }

    fn barren(flaw: Flaw) -> Self {
        Self { zone: Zone::Barren(flaw), ..Self::ground(1) }
    }

    /// Reads one more cell.
    pub(crate) fn then(self, part: Part) -> Result<Self, Flaw> {
        let next = Self { last: part, ..self };
        let after_push = if self.ledges == Ledges::Never { Ledges::Never } else { Ledges::Possible };
        let needs_anchor = self.ledges != Ledges::Possible;
        Ok(match (self.zone, part) {
            (Zone::Barren(flaw), Part::Crystal) => return Err(flaw),
            (Zone::Barren(_), _) => self,
            (Zone::Base, Part::Pin) => Self { ledges: after_push, ..self },
            (_, Part::Pin) => Self::barren(Flaw::AbovePin),
            (_, Part::Gap) if self.last == Part::Crystal => Self::barren(Flaw::AboveBareCrystal),
            (Zone::Base | Zone::Bottom, Part::Gap) => Self { zone: Zone::GappedBottom, ..next },
            (Zone::GappedBottom, Part::Gap) => Self { ledges: after_push, ..next },
            (Zone::Upper, Part::Gap) => next,
            (zone, Part::Solid) => Self {
                zone: if zone == Zone::Base { Zone::Bottom } else { zone },
                solids_wanted: self.solids_wanted.saturating_sub(1),
                anchored: needs_anchor && (self.anchored || self.last == Part::Solid),
                ..next
            },
            (zone, Part::Crystal) => match self.last {
                Part::Gap if self.solids_wanted > 0 && zone == Zone::Upper => return Err(Flaw::LoneSolid),
                Part::Gap if self.solids_wanted > 0 => return Err(Flaw::NoSolid),
                Part::Gap if !self.anchored && needs_anchor => return Err(Flaw::NoLedge),
                _ => Self { zone: Zone::Upper, solids_wanted: 2, anchored: false, ..next },
            },
        })
    }
}

/// The first crystal that its column rules out, as its bit's place, and why.
pub(crate) fn flaw<W: Word>(grid: &Grid<W>, form: Form<W>) -> Option<(u32, Flaw)> {
    let frozen = grid.at_or_below(form.crystals());
    grid.row(frozen, 0).places().find_map(|part| {
        let mut places = (frozen & grid.columns(1 << part)).places();
        let read = |state: ColumnState, place| state.then(form.at(place)).map_err(|flaw| (place, flaw));
        places.try_fold(ColumnState::ground(grid.parts), read).err()
    })
}
