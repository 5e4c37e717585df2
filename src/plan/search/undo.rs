//! The last steps that might make a shape, among the operations that work alike in every orientation.

use crate::physics::{Op, OpSet};
use crate::search::{Action, COLOUR_PLANES, ColouredForm};
use crate::shape::{Grid, Word};

/// What the rules build with.
pub(super) struct Materials<W: 'static> {
    pub grid: &'static Grid<W>,
    pub ops: OpSet,
    pub may_overflow: bool,
    /// A board full of the solid that serves where any will do, and one full of such a crystal.
    pub solid: ColouredForm<W>,
    pub crystal: ColouredForm<W>,
}

struct Undo<'a, W: 'static> {
    materials: &'a Materials<W>,
    grid: &'static Grid<W>,
    shape: &'a ColouredForm<W>,
    found: Vec<(Action, [ColouredForm<W>; 2])>,
}

impl<W: Word> Materials<W> {
    /// Steps that give `shape`. Each was run to be sure.
    pub(super) fn last_steps(&self, shape: &ColouredForm<W>) -> Vec<(Action, [ColouredForm<W>; 2])> {
        let mut undo = Undo { materials: self, grid: self.grid, shape, found: Vec::new() };
        undo.paint();
        undo.stack();
        undo.push();
        undo.grow();
        undo.found
    }

    /// The cells just above the pins that have nothing on them. Such a pin is what remains of one that had.
    pub(super) fn above_bare_pins(&self, shape: &ColouredForm<W>) -> W {
        self.grid.up(shape.form.pins()) & !shape.form.filled()
    }
}

impl<W: Word> Undo<'_, W> {
    fn offer(&mut self, action: impl Into<Action>, inputs: [ColouredForm<W>; 2]) {
        let action: Action = action.into();
        if self.materials.ops.has(action.op)
            && inputs.iter().all(|input| !input.form.is_empty() && input != self.shape && self.grid.stands(input.form))
            && inputs[0].apply(self.grid, action, &inputs[1])[0] == *self.shape
            && (self.materials.may_overflow || !self.grid.overflows(action.op, inputs[0].form, inputs[1].form))
            && !self.found.contains(&(action, inputs))
        {
            self.found.push((action, inputs));
        }
    }

    fn paint(&mut self) {
        let cells = self.grid.paintable(self.shape.form) & !self.shape.traded();
        if let Some((colour, _)) = self.shape.colours(cells).next() {
            let mut plain = *self.shape;
            plain.looks.0[COLOUR_PLANES].iter_mut().for_each(|plane| *plane &= !cells);
            self.offer(Action { op: Op::Paint, colour }, [plain; 2]);
        }
    }

    /// Parts the shape at each layer, and at each column's first, second or later solid from either end.
    fn stack(&mut self) {
        let (grid, form) = (self.grid, self.shape.form);
        let mut lifts = Vec::new();
        for layer in 0..grid.height(form.filled()) {
            let (above, level) = (!grid.lowest_layers(layer + 1), grid.row_at(grid.full_row, layer));
            lifts.extend([above, above | form.pins() & level, above | form.solids() & level]);
        }
        let (mut upper, mut lower) = (form.solids(), form.solids());
        while upper.any() {
            let over_lowest = grid.up(grid.at_or_above(upper));
            let highest = lower & !grid.down(grid.at_or_below(lower));
            (upper, lower) = (upper & over_lowest, lower & !highest);
            lifts.extend([over_lowest, !grid.at_or_below(lower), !grid.at_or_below(lower) & grid.at_or_above(highest)]);
        }
        if !self.materials.ops.has(Op::Swap) {
            lifts.extend((0..grid.parts).map(|places| grid.turned(grid.east, places)));
        }
        let movable = form.filled() & !grid.at_or_below(form.crystals());
        lifts.iter_mut().for_each(|cells| *cells &= movable);
        lifts.sort_unstable();
        lifts.dedup();
        for cells in lifts.into_iter().filter(|&cells| cells.any() && cells != form.filled()) {
            let (bottom, top) = (self.shape.only(!cells), self.shape.only(cells).settled(grid));
            self.offer(Op::Stack, [bottom, top]);
            // A solid on a pin is lost above the board, and a crystal in the fall.
            let load = self.materials.above_bare_pins(&top);
            if load.any() {
                self.offer(Op::Stack, [bottom, top.patched(&self.materials.solid, load)]);
                self.offer(Op::Stack, [bottom, top.patched(&self.materials.crystal, load)]);
            }
        }
    }

    fn push(&mut self) {
        let (grid, form) = (self.grid, self.shape.form);
        if (form.firm & grid.ground).none() {
            let lower = self.shape.moved(|plane| grid.down(plane));
            self.offer(Op::PinPush, [lower; 2]);
            self.offer(Op::PinPush, [lower.patched(&self.materials.solid, form.pins() & grid.top); 2]);
        }
    }

    fn grow(&mut self) {
        let (grid, form) = (self.grid, self.shape.form);
        let height = grid.height(form.filled());
        if form.crystals().none() || form.firm != grid.lowest_layers(height) {
            return;
        }
        for (colour, alike) in self.shape.colours(form.crystals()) {
            let topmost = alike & !grid.at_or_below(form.crystals() & !alike);
            let lowest = alike & !grid.at_or_above(form.firm & !alike);
            let uncovered = alike & !grid.at_or_below(form.firm & !alike);
            for grown in [alike, topmost, lowest, uncovered] {
                let (action, rest) = (Action { op: Op::CrystalGenerator, colour }, self.shape.only(!grown));
                let props = grown & grid.at_or_below(rest.form.filled());
                for pins in [W::ZERO, props, grown] {
                    self.offer(action, [rest.with_pins(pins); 2]);
                }
            }
        }
    }
}
