//! The last steps that might meet a subgoal, each with what it asks of its inputs.
//!
//! These are suggestions. Columns that a subgoal leaves open can spoil any of them, so the graph tries each.

use crate::physics::{Op, OpSet};
use crate::search::coloured::{Action, ColouredForm};
use crate::search::subgoal::Subgoal;
use crate::search::task::Task;
use crate::shape::{Colour, Form, Grid, Part, Word};

/// Collects the suggestions for one subgoal.
pub(crate) struct Reductions<'a, W> {
    grid: &'a Grid<W>,
    ops: OpSet,
    starts: &'a [ColouredForm<W>],
    subgoal: Subgoal<W>,
    height: u32,
    pub(super) found: Vec<(Action, [Subgoal<W>; 2])>,
}

impl<'a, W: Word> Reductions<'a, W> {
    pub(super) fn new(task: &'a Task<'a, W>, subgoal: Subgoal<W>) -> Self {
        Self::within(task.grid, task.ops, &task.starts, subgoal)
    }

    fn within(grid: &'a Grid<W>, ops: OpSet, starts: &'a [ColouredForm<W>], subgoal: Subgoal<W>) -> Self {
        Self { grid, ops, starts, subgoal, height: grid.height(subgoal.form.filled()), found: Vec::new() }
    }

    /// For the plan search: steps towards `shape` itself that neither cut nor turn. Where any solid will do, it is `solid`.
    pub(crate) fn of_exact(
        grid: &'a Grid<W>,
        ops: OpSet,
        shape: &ColouredForm<W>,
        solid: &ColouredForm<W>,
    ) -> Vec<(Action, [ColouredForm<W>; 2])> {
        let mut reductions = Self::within(grid, ops, &[], Subgoal::with_looks(grid, shape));
        reductions.paint();
        reductions.stack();
        reductions.stack_by_columns();
        reductions.push();
        reductions.grow();
        let filled = |input: Subgoal<W>| input.example().patched(solid, input.untyped());
        reductions.found.into_iter().map(|(action, inputs)| (action, inputs.map(filled))).collect()
    }

    /// Just enough for a layer of solids in any types and colours: split it where the blade falls, or turn it there.
    pub(super) fn for_a_layer(&mut self) {
        let grid = self.grid;
        if self.subgoal.form != grid.start().only(self.subgoal.known) {
            return;
        }
        self.paint();
        if self.found.is_empty() {
            self.swap();
        }
        if self.found.is_empty() {
            self.turn();
        }
    }

    pub(super) fn all(&mut self) {
        self.paint();
        self.turn();
        self.swap();
        self.cut();
        self.stack();
        self.push();
        self.grow();
    }

    pub(super) fn offer(&mut self, action: impl Into<Action>, inputs: [Subgoal<W>; 2]) {
        let action = action.into();
        if self.ops.has(action.op) {
            self.found.push((action, inputs));
        }
    }

    pub(super) fn paint(&mut self) {
        let cells = self.grid.paintable(self.subgoal.form) & self.subgoal.coloured() & self.subgoal.untraded();
        let Some(colour) = self.subgoal.common_colour(cells).filter(|_| cells.any()) else { return };
        let is_plain = |start: &ColouredForm<W>| start.in_colour(Colour::Uncolored) | start.traded() == start.form.firm;
        if colour != Colour::Uncolored || !self.starts.iter().all(is_plain) {
            self.offer(Action { op: Op::Paint, colour }, [self.subgoal.bleached(cells); 2]);
        }
    }

    fn turn(&mut self) {
        for turn in [Op::Rotate, Op::RotateCcw, Op::Rotate180] {
            self.offer(turn, [self.subgoal.before_turn(self.grid, turn); 2]);
        }
    }

    fn swap(&mut self) {
        let grid = self.grid;
        if (self.subgoal.known & grid.east).any() && (self.subgoal.known & grid.west).any() {
            let wests = self.before_cut(1);
            for east in self.before_cut(0) {
                wests.iter().for_each(|&west| self.offer(Op::Swap, [east, west]));
            }
        }
    }

    fn cut(&mut self) {
        let grid = self.grid;
        let keep_east = if self.ops.has(Op::Cut) { Op::Cut } else { Op::DestroyHalf };
        for (op, side, lost) in [(keep_east, 0, grid.west), (Op::Cut, 1, grid.east)] {
            if (self.subgoal.known & lost).any() && (self.subgoal.form.filled() & lost).none() {
                self.before_cut(side).into_iter().for_each(|whole| self.offer(op, [whole; 2]));
            }
        }
    }

    /// Solids from the ground to `height` in `columns`.
    fn pillars(&self, columns: W, height: u32) -> Form<W> {
        Form::of(Part::Solid, columns & self.grid.lowest_layers(height))
    }

    /// Subgoals whose east half (`side` 0) or west half (1) comes through a cut as this subgoal has it.
    fn before_cut(&self, side: usize) -> Vec<Subgoal<W>> {
        let grid = self.grid;
        let cells = [grid.east, grid.west][side];
        let half = self.subgoal.within(cells);
        let (filled, crystals) = (half.form.filled(), half.form.crystals());
        let stands = grid.stands(half.form);
        let mut subgoals = Vec::from_iter(stands.then_some(half));
        if stands && crystals.none() {
            return subgoals;
        }
        // Pillars alongside keep crystals from fusing across the cut, and hold up what hangs.
        let neighbours = grid.beside(half.known) & !half.known;
        let pillars = self.pillars(if stands { neighbours & !cells } else { neighbours }, grid.height(filled));
        // A gap under a crystal is left by another crystal, which the cut shatters.
        let holes = half.known & grid.at_or_below(crystals) & !filled;
        let doomed = holes | grid.beside(holes) & neighbours & !cells;
        for extra in [pillars, pillars.without(doomed).with(Form::of(Part::Crystal, doomed))] {
            let whole = half.adding(grid, extra);
            if !subgoals.contains(&whole) && grid.stands(whole.form) && half.fits(grid.cut(whole.form)[side]) {
                subgoals.push(whole);
            }
        }
        subgoals
    }

    fn stack(&mut self) {
        let (grid, form) = (self.grid, self.subgoal.form);
        for layer in 0..self.height {
            let (above, level) = (!grid.lowest_layers(layer + 1), grid.row_at(grid.full_row, layer));
            self.lift_off(above);
            if (form.pins() & level).any() && (form.firm & level).any() {
                self.lift_off(above | form.pins() & level);
                self.lift_off(above | form.solids() & level);
            }
        }
        if !self.ops.has(Op::Swap) {
            self.lift_off(grid.east);
            self.lift_off(grid.west);
        }
    }

    /// Parts the shape at each column's first, second or later solid from either end. A line pays a stacker for each
    /// run, so it gains from stacks that cover many columns at once.
    fn stack_by_columns(&mut self) {
        let grid = self.grid;
        let (mut upper, mut lower) = (self.subgoal.form.solids(), self.subgoal.form.solids());
        while upper.any() {
            let over_lowest = grid.up(grid.at_or_above(upper));
            let highest = lower & !grid.down(grid.at_or_below(lower));
            (upper, lower) = (upper & over_lowest, lower & !highest);
            let over_lower = !grid.at_or_below(lower);
            [over_lowest, over_lower, over_lower & grid.at_or_above(highest)]
                .into_iter()
                .for_each(|cells| self.lift_off(cells));
        }
        // The plan search asks about only one rotation of a shape.
        if !self.ops.has(Op::Swap) {
            (1..grid.parts).for_each(|places| self.lift_off(grid.turned(grid.east, places)));
        }
    }

    /// Suggests stacking those parts in `cells` that have no crystal above them.
    fn lift_off(&mut self, cells: W) {
        let (grid, form) = (self.grid, self.subgoal.form);
        let cells = cells & form.filled() & !grid.at_or_below(form.crystals());
        let bottom = self.subgoal.keeping(!cells);
        if cells.none() || bottom.form.is_empty() || !grid.stands(bottom.form) {
            return;
        }
        let top = self.subgoal.keeping(cells).settled(grid);
        // Pins come most cheaply with solids on them, which the top of the board removes.
        let load = grid.up(top.form.pins() & !grid.down(top.form.filled()));
        let loaded = (form.pins() & grid.top).any().then(|| top.adding(grid, Form::of(Part::Solid, load)));
        for top in [top].into_iter().chain(loaded) {
            if grid.stack(bottom.form, top.form) == form {
                self.offer(Op::Stack, [bottom, top]);
            }
        }
    }

    fn push(&mut self) {
        let (grid, form) = (self.grid, self.subgoal.form);
        if form.is_empty() || (form.firm & grid.ground).any() {
            return;
        }
        let lower = self.subgoal.lowered(grid);
        for before in [lower, lower.adding(grid, Form::of(Part::Solid, form.pins() & grid.top))] {
            if grid.stands(before.form) && grid.pin_push(before.form) == form {
                self.offer(Op::PinPush, [before; 2]);
            }
        }
    }

    fn grow(&mut self) {
        let (grid, subgoal) = (self.grid, self.subgoal);
        let crystals = subgoal.form.crystals();
        if crystals.none() || subgoal.form.firm != subgoal.known & grid.lowest_layers(self.height) {
            return;
        }
        let unpainted = (crystals & subgoal.coloured()).none().then_some(Colour::default());
        for colour in subgoal.colours(crystals).chain(unpainted) {
            let alike = crystals & (subgoal.in_colour(colour) | !subgoal.coloured());
            let topmost = alike & !grid.at_or_below(crystals & !alike);
            let lowest = alike & !grid.at_or_above(subgoal.form.firm & !alike);
            let groups = [alike, topmost, lowest];
            for (index, &grown) in groups.iter().enumerate() {
                if grown.any() && !groups[..index].contains(&grown) {
                    self.grow_in(grown, Action { op: Op::CrystalGenerator, colour });
                }
            }
        }
    }

    /// Suggests growing the crystals in `cells` out of gaps, pins, or pins where something rests on them.
    fn grow_in(&mut self, cells: W, action: Action) {
        let grid = self.grid;
        let rest = self.subgoal.keeping(!cells);
        let open = !rest.known & grid.all;
        let (left, right) = (grid.anticlockwise(rest.known) & open, grid.clockwise(rest.known) & open);
        for pins in [W::ZERO, cells & grid.at_or_below(rest.form.filled()), cells] {
            // A pillar alongside sets the height to which crystals grow.
            for columns in [W::ZERO, left, right] {
                let before = rest.adding(grid, Form::of(Part::Pin, pins).with(self.pillars(columns, self.height)));
                if grid.height(before.form.filled()) == self.height && grid.stands(before.form) {
                    self.offer(action, [before; 2]);
                    if columns.none() {
                        break;
                    }
                }
            }
        }
    }
}
