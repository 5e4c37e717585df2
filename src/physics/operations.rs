//! The operations, on bare structures. Each `_watched` form also reports what happens.

use super::{Event, Op};
use crate::shape::{Form, Grid, Part, Word};

impl<W: Word> Grid<W> {
    /// The results of `op`. One with a single input ignores `b`; one with a single result gives it twice.
    #[inline]
    pub(crate) fn apply(&self, op: Op, a: Form<W>, b: Form<W>) -> [Form<W>; 2] {
        let result = match op {
            Op::Swap => return self.swap(a, b),
            Op::Cut => return self.cut(a),
            Op::Rotate => self.rotate(a),
            Op::RotateCcw | Op::Rotate180 => self.rotate_by(a, op.places_turned(self.parts)),
            Op::Stack => self.stack(a, b),
            Op::DestroyHalf => self.destroy_half(a),
            Op::PinPush => self.pin_push(a),
            Op::CrystalGenerator => self.crystal_generator(a),
            Op::Paint => a,
        };
        [result; 2]
    }

    #[inline]
    pub(crate) fn rotate(&self, form: Form<W>) -> Form<W> {
        form.map(|plane| self.clockwise(plane))
    }

    #[inline]
    pub(crate) fn rotate_by(&self, form: Form<W>, places: u32) -> Form<W> {
        form.map(|plane| self.turned(plane, places))
    }

    pub(crate) fn mirror(&self, form: Form<W>) -> Form<W> {
        form.map(|plane| self.mirrored(plane))
    }

    /// The mirror image that keeps the east in the east.
    pub(crate) fn mirror_halves(&self, form: Form<W>) -> Form<W> {
        self.rotate_by(self.mirror(form), self.parts / 2)
    }

    #[inline]
    pub(crate) fn stack(&self, bottom: Form<W>, top: Form<W>) -> Form<W> {
        self.stack_watched(bottom, top, &mut |_| {})
    }

    #[inline]
    pub(crate) fn stack_watched(&self, bottom: Form<W>, top: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        if bottom.is_empty() || top.is_empty() {
            return bottom.with(top);
        }
        let mut stacked = self.settle_watched(bottom, watch);
        let mut falling = top.without(top.crystals());
        // A piece that lands above the board still catches whatever falls on it, so its columns count as full.
        let mut blocked = stacked.filled();
        while (self.top & !blocked).any()
            && let Some((from, piece)) = self.take_piece(&mut falling)
        {
            let row = piece.filled();
            let layer = self.height(blocked & self.columns(row));
            let (fits, nearest) = (layer < self.layers, layer.min(self.layers - 1));
            blocked |= self.row_at(row, nearest);
            stacked = stacked.with(piece.map(|row| self.row_at(if fits { row } else { 0 }, nearest)));
            watch(Event::Landed { row, from, to: fits.then_some(layer) });
        }
        // Every column is full, so the rest is lost.
        for from in 0..self.layers {
            let row = self.row(falling.filled(), from);
            if row != 0 {
                watch(Event::Landed { row, from, to: None });
            }
        }
        stacked
    }

    /// Whether `op` loses a part above the board. Only then would it give another result on a higher one.
    #[inline]
    pub(crate) fn overflows(&self, op: Op, a: Form<W>, b: Form<W>) -> bool {
        let mut is_lost = op == Op::PinPush && (a.filled() & self.top).any();
        if op == Op::Stack {
            self.stack_watched(a, b, &mut |event| is_lost |= matches!(event, Event::Landed { to: None, .. }));
        }
        is_lost
    }

    /// What is left once the crystals that are fused across the edges of `side` shatter.
    #[inline]
    pub(crate) fn severed(&self, form: Form<W>, side: W, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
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
    pub(crate) fn cut(&self, form: Form<W>) -> [Form<W>; 2] {
        self.cut_watched(form, &mut |_| {})
    }

    #[inline]
    pub(crate) fn cut_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> [Form<W>; 2] {
        let severed = self.severed(form, self.east, watch);
        [self.settle_watched(severed.only(self.east), watch), self.settle_watched(severed.only(self.west), watch)]
    }

    #[inline]
    pub(crate) fn destroy_half(&self, form: Form<W>) -> Form<W> {
        self.destroy_half_watched(form, &mut |_| {})
    }

    #[inline]
    pub(crate) fn destroy_half_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        self.settle_watched(self.severed(form, self.east, watch).only(self.east), watch)
    }

    #[inline]
    pub(crate) fn swap(&self, a: Form<W>, b: Form<W>) -> [Form<W>; 2] {
        self.swap_watched(a, b, &mut |_, _| {})
    }

    /// `watch` is also told which input an event befalls.
    #[inline]
    pub(crate) fn swap_watched(&self, a: Form<W>, b: Form<W>, watch: &mut impl FnMut(usize, Event<W>)) -> [Form<W>; 2] {
        if a.is_empty() || b.is_empty() {
            return [a, b];
        }
        let [a_east, a_west] = self.cut_watched(a, &mut |event| watch(0, event));
        let [b_east, b_west] = self.cut_watched(b, &mut |event| watch(1, event));
        [a_east.with(b_west), b_east.with(a_west)]
    }

    #[inline]
    pub(crate) fn pin_push(&self, form: Form<W>) -> Form<W> {
        self.pin_push_watched(form, &mut |_| {})
    }

    #[inline]
    pub(crate) fn pin_push_watched(&self, form: Form<W>, watch: &mut impl FnMut(Event<W>)) -> Form<W> {
        let shattered = self.fused(form.crystals(), self.top);
        if shattered.any() {
            watch(Event::Shattered(self.up(shattered)));
        }
        let pins = Form::of(Part::Pin, form.filled() & self.ground);
        self.settle_watched(form.without(shattered).map(|plane| self.up(plane)).with(pins), watch)
    }

    /// The solids of the highest layer. `paint` colours those that are not traded.
    #[inline]
    pub(crate) fn paintable(&self, form: Form<W>) -> W {
        form.solids() & !self.lowest_layers(self.height(form.filled()).saturating_sub(1))
    }

    #[inline]
    pub(crate) fn crystal_generator(&self, form: Form<W>) -> Form<W> {
        let block = self.lowest_layers(self.height(form.filled()));
        Form { firm: block, special: block & !form.solids() }
    }
}
