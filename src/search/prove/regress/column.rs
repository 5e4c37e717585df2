//! What is known of one column of a shape, and how that follows back through each operation.
//!
//! Every change here may forget, but never claims more than must hold. docs/internals/regression.md has the arguments.

use super::needs::Counts;
use crate::shape::Colour;

/// The most layers, and the most parts, of a board that conditions describe: a bit each in a byte.
pub(super) const MOST_SIDE: usize = 8;

/// A layer that no part reaches.
pub(super) const NEVER: u8 = u8::MAX;

/// A solid or a pin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Letter {
    /// The number of the start shape that the solid comes from. `None` for a pin.
    pub start: Option<u8>,
    /// `None` if any will do, or if the part takes no paint.
    pub colour: Option<Colour>,
    /// The part is in this layer or higher.
    pub layer: u8,
}

/// A crystal. It never falls, so its layer is exact, and no solid gets past it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Crystal {
    pub layer: u8,
    pub solids_below: u8,
    pub colour: Option<Colour>,
}

/// A condition on a column: its solids and pins in order, and some of its crystals. It may have more crystals.
///
/// The first column of `CrCu----:P-------` has the letters `Cr` from layer 0 and `P` from layer 1. So has that of
/// `--CuCu--:CrCuCu--:P-------`, which a cut could have settled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Column {
    pub letters: Vec<Letter>,
    pub crystals: Vec<Crystal>,
    /// More letters may follow, in this layer or higher. They will be lost over the top.
    pub extra_from: u8,
    /// Pins may be anywhere, and are not among the letters.
    pub hides_pins: bool,
}

/// A way to get one column's condition from another's.
#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    /// The base of a stack, which holds the first `count` letters.
    Base {
        count: u8,
    },
    /// The upper input, over a base that holds `count` letters and is at most `floor` layers high in any column.
    Top {
        count: u8,
        floor: u8,
        overflows: bool,
    },
    /// Before a `paint` that reached the last letter, in `layer` or higher.
    Unpaint {
        layer: u8,
    },
    Unpush {
        overflows: bool,
    },
    Ungrow(Colour),
    /// Only the solids.
    HidePins,
    /// With any colour on the solids.
    ClearColours,
}

impl Change {
    const SIDE: usize = MOST_SIDE + 1;
    pub(super) const COUNT: usize = (2 * Self::SIDE + 4) * Self::SIDE;

    /// A number below `COUNT` that no other change has.
    #[inline]
    pub(super) fn index(self) -> usize {
        let (row, place) = match self {
            Self::Base { count } => (0, count),
            Self::Unpaint { layer } => (1, layer),
            Self::Ungrow(colour) => (2, colour as u8),
            Self::Unpush { overflows } => (3, overflows.into()),
            Self::ClearColours => (3, 2),
            Self::HidePins => (3, 3),
            Self::Top { count, floor, overflows } => (4 + 2 * count + u8::from(overflows), floor),
        };
        usize::from(row) * Self::SIDE + usize::from(place)
    }
}

/// The one value that two demands agree on, where `None` asks nothing.
fn agree(a: Option<Colour>, b: Option<Colour>) -> Option<Option<Colour>> {
    (a.is_none() || b.is_none() || a == b).then_some(a.or(b))
}

impl Column {
    pub(super) const ANY: Self = Self { letters: Vec::new(), crystals: Vec::new(), extra_from: 0, hides_pins: false };

    pub(super) fn may_start_with_pin(&self) -> bool {
        self.hides_pins || self.letters.first().map_or(self.extra_from == 0, |letter| letter.start.is_none())
    }

    /// Whether solids and pins alone could meet it, and fill the lowest `height` layers without a gap.
    pub(super) fn may_fill(&self, height: u8) -> bool {
        let count = self.letters.len() as u8;
        let is_piled = self.letters.last().is_none_or(|last| last.layer < count);
        self.hides_pins || (is_piled && (count >= height || self.extra_from == count))
    }

    /// The stacks and cuts that its letters need.
    pub(super) fn joins(&self, layers: u8) -> Counts {
        let count = |start: Option<u8>| self.letters.iter().filter(|letter| letter.start == start).count() as u8;
        let solids = self.letters.len() as u8 - count(None);
        // A push puts its pin under all else, so a last pin over a solid was stacked.
        let ends_with_pin = self.letters.last().is_some_and(|letter| letter.start.is_none());
        // On a low board a few pushes give both a void and repeated pins.
        let sources = self.letters.iter().map(|letter| letter.start).filter(|start| start.is_some() || layers > 3);
        let repeats = sources.map(count).max().unwrap_or(0);
        let void = match self.letters.first() {
            _ if solids == 0 && self.extra_from == NEVER && layers > 1 => Counts::VOID,
            Some(Letter { start: Some(_), layer: 1.., .. }) if !self.hides_pins => Counts::VOID_OR_GENERATOR,
            None if self.extra_from > 0 && !self.hides_pins && layers > 1 => Counts::VOID_OR_GENERATOR,
            _ => Counts::NONE,
        };
        Counts::pile(solids + u8::from(ends_with_pin)) | Counts::repeats(repeats) | void
    }

    /// Draws what follows from the order of the parts. `None` if they do not fit.
    pub(super) fn normalised(mut self, layers: u8) -> Option<Self> {
        let (mut next, mut solids) = (0, 0);
        for letter in &mut self.letters {
            letter.layer = letter.layer.max(next);
            for crystal in self.crystals.iter().filter(|_| letter.start.is_some()) {
                if solids >= crystal.solids_below {
                    letter.layer = letter.layer.max(crystal.layer + 1);
                } else if letter.layer >= crystal.layer {
                    return None;
                }
            }
            solids += u8::from(letter.start.is_some());
            next = letter.layer.checked_add(1).filter(|&next| next <= layers)?;
        }
        self.extra_from = Some(self.extra_from.max(next)).filter(|&layer| layer < layers).unwrap_or(NEVER);
        self.hides_pins &= self.extra_from > 0;
        self.crystals.iter().all(|crystal| crystal.solids_below <= solids).then_some(self)
    }

    /// `None` if no column leads to this one in that way.
    pub(super) fn changed(&self, change: Change, layers: u8) -> Option<Self> {
        let mut before = self.clone();
        match change {
            Change::Base { count } if usize::from(count) < self.letters.len() => {
                before.letters.truncate(count.into());
                before.extra_from = NEVER;
            }
            Change::Base { .. } => {}
            Change::Top { count, floor, overflows } => {
                before.letters.drain(..usize::from(count));
                before.crystals.clear();
                before.lower(floor);
                if overflows {
                    before.extra_from = before.extra_from.min(layers - floor);
                }
            }
            Change::Unpaint { layer } => {
                let last = before.letters.last_mut()?;
                (last.colour, last.layer) = (None, last.layer.max(layer));
            }
            Change::Unpush { overflows } => before.unpush(overflows.then_some(layers - 1))?,
            Change::ClearColours => before.letters.iter_mut().for_each(|letter| letter.colour = None),
            Change::HidePins => {
                before.letters.retain(|letter| letter.start.is_some());
                before.hides_pins = true;
            }
            Change::Ungrow(colour) => {
                self.letters.iter().all(|letter| letter.start.is_some()).then_some(())?;
                before.crystals.retain(|crystal| crystal.colour.is_some_and(|own| own != colour));
                before.hides_pins = true;
            }
        }
        before.normalised(layers)
    }

    fn lower(&mut self, by: u8) {
        self.letters.iter_mut().for_each(|letter| letter.layer = letter.layer.saturating_sub(by));
        if self.extra_from != NEVER {
            self.extra_from = self.extra_from.saturating_sub(by);
        }
    }

    /// `lost_from` is the top layer, if parts are pushed out of it.
    fn unpush(&mut self, lost_from: Option<u8>) -> Option<()> {
        let may_have_pin = self.hides_pins || self.extra_from == 0;
        for crystal in &mut self.crystals {
            crystal.layer = crystal.layer.checked_sub(1)?;
        }
        self.lower(1);
        self.extra_from = self.extra_from.min(lost_from.unwrap_or(NEVER));
        match self.letters.first_mut() {
            _ if may_have_pin => {}
            Some(Letter { start: None, .. }) => {
                self.letters.remove(0);
                // Something stood on the ground, and if it left no letter it was a crystal.
                if self.letters.is_empty() && self.crystals.is_empty() && self.extra_from > 0 {
                    self.crystals.push(Crystal { layer: 0, solids_below: 0, colour: None });
                }
            }
            // The column got no pin, so it did not touch the ground.
            Some(solid) => solid.layer = solid.layer.max(1),
            None => self.extra_from = self.extra_from.max(1),
        }
        Some(())
    }

    /// A condition that holds when both do. `None` if no column meets both.
    pub(super) fn meet(&self, other: &Self, layers: u8) -> Option<Self> {
        let solids = |column: &Self| column.letters.iter().filter(|letter| letter.start.is_some()).count();
        let size = |column: &Self| match self.hides_pins == other.hides_pins {
            true => (column.letters.len(), true),
            false => (solids(column), !column.hides_pins),
        };
        let (long, short) = if size(self) >= size(other) { (self, other) } else { (other, self) };
        let mut both = long.clone();
        let compares_solids = long.hides_pins || short.hides_pins;
        let is_compared = |letter: &Letter| !compares_solids || letter.start.is_some();
        let mut known = short.letters.iter().copied().filter(is_compared);
        for letter in both.letters.iter_mut().filter(|letter| is_compared(letter)) {
            let known = known.next().unwrap_or(Letter { layer: short.extra_from, ..*letter });
            (known.start == letter.start).then_some(())?;
            (letter.colour, letter.layer) = (agree(letter.colour, known.colour)?, letter.layer.max(known.layer));
        }
        if long.hides_pins || !short.hides_pins {
            both.extra_from = long.extra_from.max(short.extra_from);
        }
        for crystal in &short.crystals {
            match both.crystals.iter_mut().find(|own| own.layer == crystal.layer) {
                Some(own) if own.solids_below != crystal.solids_below => return None,
                Some(own) => own.colour = agree(own.colour, crystal.colour)?,
                None => both.crystals.push(*crystal),
            }
        }
        both.crystals.sort_unstable();
        both.normalised(layers)
    }
}
