//! The operations, freed from the fixed cut lines: each turns its inputs as it needs.

use crate::craft::sector::Sector;
use crate::physics::Op;
use crate::recipe::{Construction, Item};
use crate::shape::{Form, Grid, Part, Word};

/// A form that the construction makes in some rotation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turned<W> {
    pub form: Form<W>,
    item: Item<W>,
    /// How far clockwise from `form` the item is.
    turn: u32,
}

pub(super) struct TurningOps<'p, 'g, W> {
    construction: &'p mut Construction<'g, W>,
    grid: &'g Grid<W>,
}

impl<'p, 'g, W: Word> TurningOps<'p, 'g, W> {
    pub(super) fn new(construction: &'p mut Construction<'g, W>) -> Self {
        Self { grid: construction.grid, construction }
    }

    /// The item that is `made`, `turn` places clockwise.
    pub(super) fn item(&mut self, made: Turned<W>, turn: u32) -> Item<W> {
        let wanted = self.grid.rotate_by(made.form, turn);
        let mut item = made.item;
        while item.form != wanted {
            item = self.construction.run(Op::Rotate, item);
        }
        item
    }

    fn made(&self, item: Item<W>, turn: u32) -> Turned<W> {
        Turned { form: self.grid.rotate_by(item.form, self.grid.parts - turn), item, turn }
    }

    /// The same item, taken for a form that is `places` further clockwise.
    pub(super) fn turned(&self, made: Turned<W>, places: u32) -> Turned<W> {
        self.made(made.item, (made.turn + self.grid.parts - places) % self.grid.parts)
    }

    fn rotations(&self, made: Turned<W>, turn: u32) -> u32 {
        (turn + self.grid.parts - made.turn) % self.grid.parts
    }

    pub(super) fn start(&self) -> Turned<W> {
        self.made(self.construction.start(), 0)
    }

    /// `pin_push` or `crystal_generator`, which work alike in every rotation.
    pub(super) fn run(&mut self, op: Op, made: Turned<W>) -> Turned<W> {
        let item = self.construction.run(op, made.item);
        self.made(item, made.turn)
    }

    fn stack(&mut self, bottom: Turned<W>, top: Turned<W>) -> Turned<W> {
        let top = self.item(top, bottom.turn);
        let [item, _] = self.construction.apply(Op::Stack, bottom.item, top);
        self.made(item, bottom.turn)
    }

    /// Two standing forms side by side, if some cut separates them.
    pub(super) fn join(&mut self, a: Turned<W>, b: Turned<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let ways = (0..grid.parts).flat_map(|turn| [(turn, a, b), (turn, b, a)]);
        let (turn, east, west) = ways
            .filter(|&(turn, east, west)| {
                let side = grid.turned(grid.east, grid.parts - turn);
                east.form.without(side).is_empty() && west.form.only(side).is_empty()
            })
            .min_by_key(|&(turn, ..)| self.rotations(a, turn) + self.rotations(b, turn))?;
        let (east, west) = (self.item(east, turn), self.item(west, turn));
        let [item, _] = self.construction.apply(Op::Swap, east, west);
        Some(self.made(item, turn))
    }

    /// Cuts away all but `sector`, which is no wider than a half.
    pub(super) fn keep(&mut self, made: Turned<W>, sector: Sector) -> Turned<W> {
        let grid = self.grid;
        let (wanted, present) = (grid.sector_row(sector), grid.footprint(made.form));
        if present & !wanted == 0 {
            return made;
        }
        let len = sector.len.max(grid.parts / 2);
        let halves = (0..grid.parts).map(|start| Sector { start, len });
        let exact = halves.filter(|&half| grid.sector_row(half) & (present | wanted) == wanted);
        match exact.min_by_key(|&half| self.rotations(made, self.turn_for(half))) {
            Some(half) => self.cut_to(made, half),
            None => {
                let once = self.cut_to(made, Sector { start: sector.start, len });
                self.cut_to(once, Sector { start: sector.start + sector.len + grid.parts - len, len })
            }
        }
    }

    /// The turn that makes `half` the east half, or if it is wider, the west half.
    fn turn_for(&self, half: Sector) -> u32 {
        let parts = self.grid.parts;
        let home = if half.len == parts / 2 { 0 } else { parts / 2 };
        (home + parts - half.start % parts) % parts
    }

    pub(super) fn cut_to(&mut self, made: Turned<W>, half: Sector) -> Turned<W> {
        let turn = self.turn_for(half);
        let whole = self.item(made, turn);
        let item = if half.len == self.grid.parts / 2 {
            self.construction.run(Op::DestroyHalf, whole)
        } else {
            // A swap keeps the west half alone when the other shape has no east half.
            let west_only = self.piece(Part::Solid, Sector { start: self.grid.parts / 2, len: 1 });
            let west_only = self.item(west_only, 0);
            self.construction.apply(Op::Swap, whole, west_only)[1]
        };
        self.made(item, turn)
    }

    /// Stacks the rest of `goal` on `base`, a piece at a time. `None` stands for an empty base.
    pub(super) fn complete(&mut self, base: Option<Turned<W>>, goal: Form<W>) -> Option<Turned<W>> {
        let grid = self.grid;
        let rest = goal.without(base.map_or(W::ZERO, |base| base.form.filled()));
        let whole = grid.pieces(rest).fold(base, |below, piece| {
            let piece = self.piece(piece.at(piece.filled().lowest()), grid.span(grid.footprint(piece)));
            Some(below.map_or(piece, |below| self.stack(below, piece)))
        });
        whole.filter(|whole| whole.form == goal)
    }

    pub(super) fn empty(&mut self) -> Turned<W> {
        self.keep(self.start(), Sector { start: 0, len: 0 })
    }

    /// A run of solids or a single pin, on the ground.
    fn piece(&mut self, part: Part, sector: Sector) -> Turned<W> {
        let (parts, half) = (self.grid.parts, self.grid.parts / 2);
        // All are made at the first part and then turned, so that they share their steps.
        let first = Sector { start: 0, len: sector.len };
        let made = if part == Part::Pin {
            let pins = self.pins();
            self.keep(pins, first)
        } else if sector.len <= half || sector.len == parts {
            self.keep(self.start(), first)
        } else {
            let east = self.piece(part, Sector { start: 0, len: half });
            let beyond = self.piece(part, Sector { start: half, len: sector.len - half });
            self.stack(east, beyond)
        };
        self.turned(made, sector.start)
    }

    /// A layer with a pin in its first part.
    fn pins(&mut self) -> Turned<W> {
        let (layers, parts) = (self.grid.layers, self.grid.parts);
        if layers == 1 {
            return self.run(Op::PinPush, self.start());
        }
        if parts > 2 {
            // Crystals on pins, fused across the cut.
            let seed = self.piece(Part::Solid, Sector { start: parts - 1, len: 1 });
            let crystals = self.run(Op::CrystalGenerator, seed);
            let pinned = self.run(Op::PinPush, crystals);
            return self.keep(pinned, Sector { start: 0, len: parts / 2 });
        }
        // A full board of crystals, pushed over the top.
        let pins = (0..layers).fold(self.start(), |made, _| self.run(Op::PinPush, made));
        let crystals = self.run(Op::CrystalGenerator, pins);
        self.run(Op::PinPush, crystals)
    }
}
