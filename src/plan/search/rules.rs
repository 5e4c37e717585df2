//! The rules that work back from a shape to the steps that may make it.

use crate::physics::{Op, OpSet};
use crate::plan::order::{Height, Order};
use crate::portable::Choose;
use crate::search::{Action, ColouredForm, KIND_PLANES, Reductions};
use crate::shape::{Colour, Form, Grid, Look, Part, Shape, Word};
use fastrand::Rng;

pub(super) struct Rules<W: 'static> {
    pub grid: &'static Grid<W>,
    ops: OpSet,
    may_overflow: bool,
    /// A board full of the solid that serves where any will do, and one full of such a crystal.
    solid: ColouredForm<W>,
    crystal: ColouredForm<W>,
}

impl<W: Word> Rules<W> {
    /// Scaffolding is of a plentiful type that the line takes anyway, and of a colour that it mixes anyway or need not mix.
    /// The best choice shares steps with the rest of the line, so each pool makes its own.
    pub(super) fn new(grid: &'static Grid<W>, ops: OpSet, order: &Order, rng: &mut Rng) -> Self {
        let first = |shape: &ColouredForm<W>, cells: W| cells.any().then(|| shape.spread(grid, cells.lowest()));
        let goals = Vec::from_iter(order.goals.iter().map(|goal| ColouredForm::<W>::of(&goal.0)));
        let mined = goals
            .iter()
            .flat_map(|own| (own.form.solids() & !own.traded()).places().map(|place| own.spread(grid, place)));
        let mined = Vec::from_iter(mined);
        let taken = (!mined.is_empty()).then(|| mined[rng.index(..mined.len())]);
        let ranked = |start: &Shape| {
            let (own, limit) = (ColouredForm::of(start), order.game.limit(start));
            let solid = first(&own, own.form.solids())?;
            let is_other = taken.is_none_or(|taken| taken.looks.0[KIND_PLANES] != solid.looks.0[KIND_PLANES]);
            // Of limited types, the more plentiful is the likelier.
            let scarcity = limit.map_or(0, |limit| u64::MAX - (limit * 1e3 * (0.2 + rng.f64())) as u64);
            Some(((limit == Some(0.0), solid.traded().any(), scarcity, is_other), solid))
        };
        let solid = order.starts().iter().filter_map(ranked).min_by_key(|ranked| ranked.0);
        let crystals = Form::of(Part::Crystal, grid.all);
        let red = Shape::dressed(grid.board, crystals, |_| Look { colour: Colour::Red, ..Look::default() });
        let any_crystal =
            if order.goals[0].0.is_in_game_notation() { ColouredForm::of(&red) } else { ColouredForm::blank(crystals) };
        Self {
            grid,
            ops,
            may_overflow: order.height == Height::Given,
            solid: solid.map_or(any_crystal, |ranked| ranked.1),
            crystal: goals
                .iter()
                .find_map(|own| first(own, own.form.crystals()))
                .filter(|_| rng.bool())
                .unwrap_or(any_crystal),
        }
    }

    /// Steps that give `shape`, of the operations that work alike in every orientation. Each was run to be sure.
    pub(super) fn last_steps(&self, shape: &ColouredForm<W>) -> Vec<(Action, [ColouredForm<W>; 2])> {
        let (grid, mut found) = (self.grid, Vec::new());
        for (action, [bottom, top]) in Reductions::of_exact(grid, self.ops, shape, &self.solid) {
            // A crystal on a pin shatters as it falls, so the pin need not come bare.
            let load = if action.op == Op::Stack { self.above_bare_pins(&top) } else { W::ZERO };
            for top in [top].into_iter().chain(load.any().then(|| top.patched(&self.crystal, load))) {
                if [bottom, top].iter().all(|input| !input.form.is_empty() && input != shape && grid.stands(input.form))
                    && !found.contains(&(action, [bottom, top]))
                    && bottom.apply(grid, action, &top)[0] == *shape
                    && (self.may_overflow || !grid.overflows(action.op, bottom.form, top.form))
                {
                    found.push((action, [bottom, top]));
                }
            }
        }
        found
    }

    /// The cells just above the pins that have nothing on them. Such a pin is what remains of one that had.
    fn above_bare_pins(&self, shape: &ColouredForm<W>) -> W {
        self.grid.up(shape.form.pins()) & !shape.form.filled()
    }

    /// The `swap` or `cut` whose two results are `a` and `b`, if there is one in which nothing falls or shatters.
    pub(super) fn before_pair(&self, a: &ColouredForm<W>, b: &ColouredForm<W>) -> Option<(Op, [ColouredForm<W>; 2])> {
        let grid = self.grid;
        let [first, second] = [a.patched(b, grid.west), b.patched(a, grid.west)];
        let (op, inputs, results) = match (first.form.is_empty(), second.form.is_empty()) {
            (false, false) => (Op::Swap, [first, second], [a, b]),
            (false, true) => (Op::Cut, [first; 2], [a, b]),
            (true, _) => (Op::Cut, [second; 2], [b, a]),
        };
        let is_right = || grid.apply(op, inputs[0].form, inputs[1].form) == results.map(|result| result.form);
        (self.ops.has(op) && first != *a && first != *b && is_right()).then_some((op, inputs))
    }

    /// Shapes whose east half (`side` 0) or west half (1) is `half` after a cut.
    ///
    /// For `cS--` they include `cScS`, whose other half is as good, and `cSSS`, with a pillar beside the crystal.
    pub(super) fn wholes(&self, half: &ColouredForm<W>, side: usize) -> Vec<ColouredForm<W>> {
        let grid = self.grid;
        let other = [grid.west, grid.east][side];
        let mut wholes = self.repetitions(half, side);
        wholes.push(*half);
        let crystals = half.form.crystals();
        if crystals.any() {
            let block = grid.lowest_layers(grid.height(crystals));
            let crystal = half.spread(grid, crystals.bit_len() - 1);
            wholes.push(half.patched(&crystal, other & block));
            // Solids alongside keep the crystals from fusing across the cut.
            let (touched, neighbours) = (grid.beside(crystals) & other, grid.beside(!other & block) & other);
            for whole in wholes.clone() {
                wholes.push(whole.patched(&self.solid, touched & whole.form.crystals()));
                wholes.push(whole.patched(&self.solid, grid.at_or_below(touched)));
            }
            wholes.extend([neighbours, other & block].map(|pillars| half.patched(&self.solid, pillars)));
        }
        // A gap under a crystal, or over a pin, is left by a crystal that the cut shatters.
        let holes = grid.at_or_below(crystals) & !half.form.filled();
        for gaps in [holes, self.above_bare_pins(half)].into_iter().filter(|gaps| gaps.any()) {
            let above = crystals & grid.at_or_above(gaps);
            let crystal = if above.any() { half.spread(grid, above.lowest()) } else { self.crystal };
            let shattered = gaps | grid.beside(gaps) & other;
            wholes = wholes.into_iter().flat_map(|whole| [whole, whole.patched(&crystal, shattered)]).collect();
        }
        let mut kept = Vec::new();
        for whole in wholes {
            if !kept.contains(&whole) && grid.stands(whole.form) && whole.cut(grid)[side] == *half {
                kept.push(whole);
            }
        }
        kept
    }

    /// `half` with the other side filled from its own columns: repeated, mirrored, and the two outer ones drawn out.
    fn repetitions(&self, half: &ColouredForm<W>, side: usize) -> Vec<ColouredForm<W>> {
        let (grid, parts) = (self.grid, self.grid.parts);
        let (first, end) = [(0, parts / 2), (parts / 2, parts)][side];
        let (width, others) = (end - first, parts - (end - first));
        let filled = |source: &dyn Fn(u32) -> u32| {
            (0..others).fold(*half, |whole, offset| {
                let column = (end + offset) % parts;
                whole.patched(&half.turned(grid, (column + parts - source(offset)) % parts), grid.columns(1 << column))
            })
        };
        vec![
            filled(&|offset| first + offset % width),
            filled(&|offset| end - 1 - offset % width),
            filled(&|offset| if offset < others / 2 { end - 1 } else { first }),
            filled(&|offset| if offset < others.div_ceil(2) { end - 1 } else { first }),
        ]
    }
}
