//! Adding ways to the pool: backward from a shape by the rules, or from a step that is known.

use super::pool::{ClassId, Input, Pool, Run, ShapeId, Way};
use super::turns::ROTATORS;
use crate::physics::Op;
use crate::search::{Action, ColouredForm};
use crate::shape::Word;

/// On a board wider than this, a by-product is tried only in a few orientations.
const NARROW: u32 = 8;

fn cuts(op: Op) -> bool {
    matches!(op, Op::Cut | Op::Swap | Op::DestroyHalf)
}

impl<W: Word> Pool<W> {
    /// The places that all shapes of a step can move by, and still be a step of its operation.
    fn symmetries(&self, op: Op) -> impl Iterator<Item = u32> + use<W> {
        let parts = self.materials.grid.parts;
        let stride = match op {
            Op::Cut | Op::Swap if parts.is_multiple_of(2) => parts / 2,
            _ if cuts(op) => parts,
            _ => 1,
        };
        (0..parts).step_by(stride as usize)
    }

    /// `run` in each orientation.
    pub(super) fn orientations(&self, run: Run) -> impl Iterator<Item = Run> {
        self.symmetries(run.action.op).map(move |places| {
            let [mut inputs, mut outputs] = [run.inputs, run.outputs].map(|ids| ids.map(|id| self.turned(id, places)));
            // Half a turn makes east of west. Exchanging a swap's inputs exchanges its results.
            let is_unsorted = run.action.op == Op::Swap && inputs[0] > inputs[1];
            if is_unsorted {
                inputs.reverse();
            }
            if is_unsorted != (cuts(run.action.op) && places != 0) {
                outputs.reverse();
            }
            Run { inputs, outputs, ..run }
        })
    }

    fn add_way(&mut self, class: ClassId, way: Way) {
        if !self[class].ways.contains(&way) {
            self[class].ways.push(way);
        }
    }

    /// Notes `run`, in each orientation, as a way to what it gives.
    pub(super) fn add_run(&mut self, run: Run) {
        if ROTATORS.contains(&run.action.op) {
            return;
        }
        for run in self.orientations(run).collect::<Vec<_>>() {
            let classes = run.outputs.map(|id| self[id].class);
            let twin = (run.outputs().len() == 2 && classes[0] == classes[1]).then(|| self.orientation(run.outputs[1]));
            for &output in &run.outputs()[..if twin.is_some() { 1 } else { run.outputs().len() }] {
                let (inputs, gives) = (run.inputs.map(Input::Exactly), self.orientation(output));
                self.add_way(self[output].class, Way { action: run.action, inputs, gives, twin });
            }
        }
    }

    /// Notes `whole` as a source of both its halves.
    pub(super) fn add_whole(&mut self, whole: ShapeId) {
        for half in self.shape(whole).cut(self.materials.grid).iter().filter(|half| !half.form.is_empty()) {
            let half = self.intern(half);
            self.add_source(half, whole);
        }
    }

    fn add_source(&mut self, half: ShapeId, whole: ShapeId) {
        for places in self.symmetries(Op::Cut) {
            let whole = self.turned(whole, places);
            let wholes = &mut self.halves.entry(self.turned(half, places)).or_default().wholes;
            if !wholes.contains(&whole) {
                wholes.push(whole);
            }
        }
    }

    /// The id of `half`, which has its sources from now on.
    fn expand_half(&mut self, half: &ColouredForm<W>, side: usize) -> ShapeId {
        let id = self.intern(half);
        if !self.halves.entry(id).or_default().is_expanded {
            for places in self.symmetries(Op::Cut) {
                self.halves.entry(self.turned(id, places)).or_default().is_expanded = true;
            }
            for whole in self.materials.wholes(half, side) {
                let whole = self.intern(&whole);
                self.add_source(id, whole);
            }
        }
        id
    }

    /// Adds every way to `class` that the rules know.
    pub(super) fn expand(&mut self, class: ClassId) {
        self[class].is_expanded = true;
        let (first, parts) = (self[class].shape(0), self.materials.grid.parts);
        let shape = self.shape(first);
        if shape.form.is_empty() {
            return;
        }
        for (action, [a, b]) in self.materials.last_steps(&shape) {
            let a = self.intern(&a);
            let inputs = [a, if action.op.inputs() == 2 { self.intern(&b) } else { a }];
            // The pool is sure to lack these, unless it was given them, and a repeat does no harm.
            for gives in 0..self[class].period {
                let inputs = inputs.map(|id| Input::Exactly(self.turned(id, gives.into())));
                self[class].ways.push(Way { action, inputs, gives, twin: None });
            }
        }
        // On an even width, half a turn gives the rest.
        let orientations = if parts.is_multiple_of(2) { parts / 2 } else { parts };
        for id in self[class].shapes().take(orientations as usize) {
            let shape = self.shape(id);
            self.join_halves(id, &shape);
            let is_tried = |places: &u32| parts <= NARROW || [0, 1, parts / 4, parts / 2, parts - 1].contains(places);
            for places in (0..u32::from(self[class].period)).filter(is_tried) {
                let twin = shape.turned(self.materials.grid, places);
                if let Some((op, inputs)) = self.before_pair(&shape, &twin) {
                    let inputs = inputs.map(|input| self.intern(&input));
                    let run = self.run(op.into(), inputs);
                    self.add_run(run);
                }
            }
        }
    }

    /// The `swap` or `cut` whose two results are `a` and `b`, if there is one in which nothing falls or shatters.
    pub(super) fn before_pair(&self, a: &ColouredForm<W>, b: &ColouredForm<W>) -> Option<(Op, [ColouredForm<W>; 2])> {
        let grid = self.materials.grid;
        let [first, second] = [a.patched(b, grid.west), b.patched(a, grid.west)];
        let (op, inputs, results) = match (first.form.is_empty(), second.form.is_empty()) {
            (false, false) => (Op::Swap, [first, second], [a, b]),
            (false, true) => (Op::Cut, [first; 2], [a, b]),
            (true, _) => (Op::Cut, [second; 2], [b, a]),
        };
        let is_right = || grid.apply(op, inputs[0].form, inputs[1].form) == results.map(|result| result.form);
        (self.materials.ops.has(op) && first != *a && first != *b && is_right()).then_some((op, inputs))
    }

    /// Adds the ways that take each half of `shape` from wherever it comes cheapest.
    fn join_halves(&mut self, id: ShapeId, shape: &ColouredForm<W>) {
        let (grid, ops) = (self.materials.grid, self.materials.ops);
        let halves = [grid.east, grid.west].map(|side| shape.only(side));
        if grid.cut(shape.form) != halves.map(|half| half.form) {
            return;
        }
        let sides: Vec<_> = (0..2).filter(|&side| !halves[side].form.is_empty()).collect();
        let halves: Vec<_> = sides.iter().map(|&side| self.expand_half(&halves[side], side)).collect();
        for places in self.symmetries(Op::Cut) {
            let source =
                |half| Input::WithHalf(self.halves.get_index_of(&self.turned(half, places)).unwrap_or(0) as u32);
            let inputs = [source(halves[0]), source(halves[halves.len() - 1])];
            let is_east = (sides[0] == 0) == (places == 0);
            let op = match halves.len() {
                2 => Op::Swap,
                _ if is_east && ops.has(Op::DestroyHalf) => Op::DestroyHalf,
                _ => Op::Cut,
            };
            if ops.has(op) {
                let gives = self.orientation(self.turned(id, places));
                self.add_way(self[id].class, Way { action: Action::from(op), inputs, gives, twin: None });
            }
        }
    }
}
