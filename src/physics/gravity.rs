//! Support, shattering and settling.

use crate::shape::{Form, Grid, Part, Word, flood};

/// Something that happens during an operation. Colours follow these, and `trace` shows them.
///
/// Cells are those of the shape at that moment: in `pin_push`, after the lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event<W> {
    /// Crystals that were cut apart, or fused to one that was destroyed.
    Shattered(W),
    /// Crystals that nothing supports.
    Crumbled(W),
    /// A piece of the shape fell from one layer to another.
    Fell { row: u32, from: u32, to: u32 },
    /// A piece from layer `from` of a stack's upper input landed, or was lost above the board.
    /// The lost pieces of one layer may come as one.
    Landed { row: u32, from: u32, to: Option<u32> },
}

impl<W: Word> Grid<W> {
    /// The parts that the ground supports.
    #[inline]
    pub(crate) fn supported(&self, form: Form<W>) -> W {
        let (filled, crystals) = (form.filled(), form.crystals());
        // Most shapes have a part directly under every part.
        if (self.down(filled) & !filled).none() {
            return filled;
        }
        let under_every_gap = filled & !self.at_or_above(self.all & !filled);
        flood(under_every_gap, |held| {
            let held = held | (self.beside(held & form.firm) & form.firm) | (self.down(held & crystals) & crystals);
            held | (self.up(held) & filled)
        })
    }

    #[inline]
    pub(crate) fn stands(&self, form: Form<W>) -> bool {
        self.supported(form) == form.filled()
    }

    /// Whether the east and the west each stand alone, as they do after `swap` and `destroy_half`.
    pub(crate) fn halves_stand(&self, form: Form<W>) -> bool {
        self.stands(form.only(self.east)) && self.stands(form.only(self.west))
    }

    /// Whether `base` stands, and each piece of `whole` that it lacks rests on something, as all that falls does.
    pub(crate) fn can_be_base(&self, base: Form<W>, whole: Form<W>) -> bool {
        let resting = self.resting(whole.filled());
        self.stands(base) && self.pieces(whole.without(base.filled())).all(|piece| (piece.filled() & resting).any())
    }

    /// The `crystals` that are fused to a crystal in `seeds`, the seeds included.
    #[inline]
    pub(crate) fn fused(&self, crystals: W, seeds: W) -> W {
        flood(seeds & crystals, |cells| self.around(cells) & crystals)
    }

    /// The pieces of a form without crystals, lowest first: single pins, and runs of solids.
    #[inline]
    pub(crate) fn pieces(&self, mut form: Form<W>) -> impl Iterator<Item = Form<W>> {
        std::iter::from_fn(move || {
            let (layer, rows) = self.take_piece(&mut form)?;
            Some(rows.map(|row| self.row_at(row, layer)))
        })
    }

    /// Takes the first piece out of a form without crystals. Gives its layer, and the piece as a row.
    #[inline(always)]
    pub(super) fn take_piece(&self, form: &mut Form<W>) -> Option<(u32, Form<u32>)> {
        let place = form.filled().any().then(|| form.filled().lowest())?;
        let (layer, first) = (self.layer_of(place), 1 << self.part_of(place));
        let solids = self.row(form.firm, layer);
        // A carry runs through the solids from the first one on.
        let onward = solids & !(solids + first);
        // From the first part, the run also goes backward round the ring, as far as the last gap.
        let backward = solids & !(u32::MAX >> (!solids & self.full_row | 1).leading_zeros());
        let run = onward | if onward & 1 == 1 { backward } else { 0 };
        *form = form.without(self.row_at(run | first, layer));
        Some((layer, Form { firm: run, special: first & !run }))
    }

    #[inline]
    pub(crate) fn settle(&self, form: Form<W>) -> Form<W> {
        self.settle_watched(form, &mut |_| {})
    }

    #[inline]
    pub(crate) fn settle_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        let held = self.supported(form);
        if held == form.filled() {
            return form;
        }
        let loose = form.without(held);
        watch(Event::Crumbled(loose.crystals()));
        let (mut settled, mut falling) = (form.only(held), loose.without(loose.crystals()));
        while let Some((from, piece)) = self.take_piece(&mut falling) {
            let row = piece.filled();
            let to = self.landing(settled.only(self.lowest_layers(from)), row);
            watch(Event::Fell { row, from, to });
            settled = settled.with(piece.map(|row| self.row_at(row, to)));
        }
        settled
    }

    /// The layer in which a piece over the parts of `row` comes to rest. It may be above the board.
    #[inline]
    pub(crate) fn landing(&self, form: Form<W>, row: u32) -> u32 {
        self.height(form.filled() & self.columns(row))
    }

    /// Drops one piece on a standing form, or gives `None` if it lands above the board.
    #[inline]
    pub(crate) fn drop_piece(&self, form: Form<W>, part: Part, row: u32) -> Option<Form<W>> {
        let layer = self.landing(form, row);
        (layer < self.layers).then(|| form.with(Form::of(part, self.row_at(row, layer))))
    }
}
