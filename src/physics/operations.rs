//! The operations, on bare structures. Each `_watched` form also reports what happens.

use super::{Event, Op};
use crate::shape::{Form, Grid, Part, Word};

impl<W: Word> Grid<W> {
    /// The results of `op`. One with a single input ignores `b`; one with a single result gives it twice.
    #[inline]
    pub fn apply(&self, op: Op, a: Form<W>, b: Form<W>) -> [Form<W>; 2] {
        let result = match op {
            Op::Swap => return self.swap(a, b),
            Op::Cut => return self.cut(a),
            Op::Rotate => self.rotate(a),
            Op::RotateCcw => a.map(|plane| self.anticlockwise(plane)),
            Op::Rotate180 => self.rotate_by(a, self.parts / 2),
            Op::Stack => self.stack(a, b),
            Op::DestroyHalf => self.destroy_half(a),
            Op::PinPush => self.pin_push(a),
            Op::CrystalGenerator => self.crystal_generator(a),
            Op::Paint => a,
        };
        [result; 2]
    }

    #[inline]
    pub fn rotate(&self, form: Form<W>) -> Form<W> {
        form.map(|plane| self.clockwise(plane))
    }

    #[inline]
    pub fn rotate_by(&self, form: Form<W>, places: u32) -> Form<W> {
        form.map(|plane| self.turned(plane, places))
    }

    pub fn mirror(&self, form: Form<W>) -> Form<W> {
        form.map(|plane| self.mirrored(plane))
    }

    #[inline]
    pub fn stack(&self, bottom: Form<W>, top: Form<W>) -> Form<W> {
        self.stack_watched(bottom, top, &mut |_| {})
    }

    #[inline]
    pub fn stack_watched(&self, bottom: Form<W>, top: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        if bottom.is_empty() || top.is_empty() {
            return bottom.with(top);
        }
        let mut stacked = self.settle_watched(bottom, watch);
        // A piece that lands above the board still catches whatever falls on it.
        let mut covered = 0;
        for piece in self.pieces(top.without(top.crystals())) {
            let from = self.layer_of(piece.filled().lowest());
            let row = self.row(piece.filled(), from);
            let layer = self.landing(stacked, row);
            let to = (layer < self.layers && row & covered == 0).then_some(layer);
            match to {
                Some(to) => {
                    stacked = stacked.with(piece.map(|plane| plane >> (from * self.parts) << (to * self.parts)))
                }
                None => covered |= row,
            }
            watch(Event::Landed { row, from, to });
        }
        stacked
    }

    /// What is left once the crystals that are fused across the edges of `side` shatter.
    #[inline]
    pub fn severed(&self, form: Form<W>, side: W, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        let crystals = form.crystals();
        let across = self.beside(crystals & side) & crystals & !side;
        if across.none() {
            return form;
        }
        let shattered = self.fused(crystals, across);
        watch(Event::Shattered(shattered));
        form.without(shattered)
    }

    /// The east half and the west half.
    #[inline]
    pub fn cut(&self, form: Form<W>) -> [Form<W>; 2] {
        self.cut_watched(form, &mut |_| {})
    }

    #[inline]
    pub fn cut_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> [Form<W>; 2] {
        let severed = self.severed(form, self.east, watch);
        [self.settle_watched(severed.only(self.east), watch), self.settle_watched(severed.only(self.west), watch)]
    }

    #[inline]
    pub fn destroy_half(&self, form: Form<W>) -> Form<W> {
        self.settle(self.severed(form, self.east, &mut |_| {}).only(self.east))
    }

    #[inline]
    pub fn swap(&self, a: Form<W>, b: Form<W>) -> [Form<W>; 2] {
        if a.is_empty() || b.is_empty() {
            return [a, b];
        }
        let ([a_east, a_west], [b_east, b_west]) = (self.cut(a), self.cut(b));
        [a_east.with(b_west), b_east.with(a_west)]
    }

    #[inline]
    pub fn pin_push(&self, form: Form<W>) -> Form<W> {
        self.pin_push_watched(form, &mut |_| {})
    }

    #[inline]
    pub fn pin_push_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        let shattered = self.fused(form.crystals(), self.top);
        if shattered.any() {
            watch(Event::Shattered(self.up(shattered)));
        }
        let pins = Form::of(Part::Pin, form.filled() & self.ground);
        self.settle_watched(form.without(shattered).map(|plane| self.up(plane)).with(pins), watch)
    }

    /// The cells that `paint` colours: the solids of the highest layer.
    #[inline]
    pub fn paintable(&self, form: Form<W>) -> W {
        form.solids() & !self.lowest_layers(self.height(form.filled()).saturating_sub(1))
    }

    #[inline]
    pub fn crystal_generator(&self, form: Form<W>) -> Form<W> {
        let block = self.lowest_layers(self.height(form.filled()));
        Form { firm: block, special: block & !form.solids() }
    }
}
