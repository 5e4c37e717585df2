//! Support, shattering and settling.

use crate::shape::{Form, Grid, Part, Word, flood};

/// Something that happens during an operation. Colours follow these, and `trace` shows them.
///
/// Cells are those of the shape at that moment: in `pin_push`, after the lift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<W> {
    /// Crystals that were cut apart, or fused to one that was destroyed.
    Shattered(W),
    /// Crystals that nothing supports.
    Crumbled(W),
    /// A piece of the shape fell from one layer to another.
    Fell { row: u32, from: u32, to: u32 },
    /// A piece from layer `from` of a stack's upper input landed, or was lost above the board.
    Landed { row: u32, from: u32, to: Option<u32> },
}

impl<W: Word> Grid<W> {
    /// The parts that the ground supports.
    #[inline]
    pub fn supported(&self, form: Form<W>) -> W {
        let (filled, crystals) = (form.filled(), form.crystals());
        // Most shapes have a part directly under every part.
        if (self.down(filled) & !filled).none() {
            return filled;
        }
        flood(filled & self.ground, |held| {
            (self.up(held) & filled)
                | (self.beside(held & form.firm) & form.firm)
                | (self.down(held & crystals) & crystals)
        })
    }

    #[inline]
    pub fn stands(&self, form: Form<W>) -> bool {
        self.supported(form) == form.filled()
    }

    /// The `crystals` that are fused to those in `seeds`, with those.
    #[inline]
    pub fn fused(&self, crystals: W, seeds: W) -> W {
        flood(seeds & crystals, |cells| self.around(cells) & crystals)
    }

    /// The pieces of a form without crystals, lowest first: single pins, and runs of solids.
    #[inline]
    pub fn pieces(&self, mut form: Form<W>) -> impl Iterator<Item = Form<W>> {
        std::iter::from_fn(move || {
            let first = form.filled().any().then(|| W::bit(form.filled().lowest()))?;
            let cells = flood(first, |run| self.beside(run & form.firm) & form.firm);
            let piece = form.only(cells);
            form = form.without(cells);
            Some(piece)
        })
    }

    #[inline]
    pub fn settle(&self, form: Form<W>) -> Form<W> {
        self.settle_watched(form, &mut |_| {})
    }

    #[inline]
    pub fn settle_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        let held = self.supported(form);
        if held == form.filled() {
            return form;
        }
        let loose = form.without(held);
        watch(Event::Crumbled(loose.crystals()));
        let mut settled = form.only(held);
        for mut piece in self.pieces(loose.without(loose.crystals())) {
            let from = self.layer_of(piece.filled().lowest());
            let row = self.row(piece.filled(), from);
            let resting = self.ground | self.up(settled.filled());
            let mut to = from;
            while (piece.filled() & resting).none() {
                piece = piece.map(|plane| self.down(plane));
                to -= 1;
            }
            watch(Event::Fell { row, from, to });
            settled = settled.with(piece);
        }
        settled
    }

    /// The layer in which a piece over the parts of `row` comes to rest. It may be above the board.
    #[inline]
    pub fn landing(&self, form: Form<W>, row: u32) -> u32 {
        self.height(form.filled() & self.columns(row))
    }

    /// Drops one piece on a standing form, or gives `None` if it lands above the board.
    #[inline]
    pub fn drop_piece(&self, form: Form<W>, part: Part, row: u32) -> Option<Form<W>> {
        let layer = self.landing(form, row);
        (layer < self.layers).then(|| form.with(Form::of(part, self.row_at(row, layer))))
    }
}
