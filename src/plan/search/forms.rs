//! The cells of the pool's shapes. The rest of the search knows only ids, and so is compiled once for all word sizes.

use super::heuristic::Heuristic;
use super::pool::{Pool, Run, ShapeId};
use super::rules::Rules;
use super::turns::ROTATORS;
use crate::physics::Op;
use crate::plan::bound::Counts;
use crate::search::{Action, ColouredForm};
use crate::shape::{Grid, Shape, Word};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// What the search asks about a shape's cells. Each shape in an answer joins the pool.
pub(super) trait Forms: Send {
    fn bytes_each(&self) -> usize;

    fn intern(&mut self, pool: &mut Pool, shape: &Shape) -> ShapeId;

    /// Takes a step.
    fn run(&mut self, pool: &mut Pool, action: Action, inputs: [ShapeId; 2]) -> Run;

    /// The east and the west result of a cut, unless empty.
    fn halves(&mut self, pool: &mut Pool, whole: ShapeId) -> [Option<ShapeId>; 2];

    /// Whether nothing falls or shatters in a cut.
    fn cuts_cleanly(&self, pool: &Pool, whole: ShapeId) -> bool;

    /// As `Rules::wholes`.
    fn wholes(&mut self, pool: &mut Pool, half: ShapeId, side: usize) -> Vec<ShapeId>;

    /// As `Rules::last_steps`.
    fn last_steps(&mut self, pool: &mut Pool, made: ShapeId) -> Vec<(Action, [ShapeId; 2])>;

    /// As `Rules::before_pair`.
    fn before_pair(&mut self, pool: &mut Pool, pair: [ShapeId; 2]) -> Option<Run>;

    /// The likely cost of the step before `pair`, with its inputs at their `price` if they have one. The pool gains no shape.
    fn pair_cost(&self, pool: &mut Pool, pair: [ShapeId; 2], price: &dyn Fn(ShapeId) -> Option<f64>) -> Option<f64>;
}

pub(super) struct Representatives<W: 'static> {
    rules: Rules<W>,
    /// The first rotation of each class of the pool.
    forms: IndexSet<ColouredForm<W>, FxBuildHasher>,
}

impl<W: Word> Representatives<W> {
    pub(super) fn boxed(rules: Rules<W>) -> Box<dyn Forms> {
        Box::new(Self { rules, forms: IndexSet::default() })
    }

    fn form(&self, pool: &Pool, id: ShapeId) -> ColouredForm<W> {
        self.forms[pool[id].class.0 as usize].turned(self.rules.grid, pool.orientation(id).into())
    }

    /// The least rotation of `shape`, the places from that to `shape`, and the number of different rotations.
    fn canonical(&self, pool: &mut Pool, shape: &ColouredForm<W>) -> (ColouredForm<W>, u8, u8) {
        let grid = self.rules.grid;
        pool.work += u64::from(grid.parts) * (size_of::<W>() as u64).div_ceil(8);
        let (mut least, mut places, mut turned, mut period) = (*shape, 0, shape.turned(grid, 1), 1);
        while turned != *shape {
            if (turned.form, &turned.looks.0) < (least.form, &least.looks.0) {
                (least, places) = (turned, period);
            }
            (turned, period) = (turned.turned(grid, 1), period + 1);
        }
        (least, (period - places) % period, period)
    }

    fn add(&mut self, pool: &mut Pool, shape: &ColouredForm<W>) -> ShapeId {
        let (least, places, period) = self.canonical(pool, shape);
        let (class, is_new) = self.forms.insert_full(least);
        if is_new {
            pool.add_class(period, estimates(pool.heuristic, self.rules.grid, &least));
        }
        pool.classes[class].shape(places)
    }

    /// The ids of the first `count` of `shapes`. A single one is given twice.
    fn add_pair(&mut self, pool: &mut Pool, shapes: &[ColouredForm<W>; 2], count: usize) -> [ShapeId; 2] {
        let first = self.add(pool, &shapes[0]);
        [first, if count == 2 { self.add(pool, &shapes[1]) } else { first }]
    }
}

impl<W: Word> Forms for Representatives<W> {
    fn bytes_each(&self) -> usize {
        size_of::<ColouredForm<W>>()
    }

    fn intern(&mut self, pool: &mut Pool, shape: &Shape) -> ShapeId {
        self.add(pool, &ColouredForm::of(shape))
    }

    fn run(&mut self, pool: &mut Pool, action: Action, mut inputs: [ShapeId; 2]) -> Run {
        if ROTATORS.contains(&action.op) {
            return pool.rotation(action.op, inputs[0]);
        } else if action.op == Op::Swap {
            inputs.sort();
        }
        let results = self.form(pool, inputs[0]).apply(self.rules.grid, action, &self.form(pool, inputs[1]));
        Run { action, inputs, outputs: self.add_pair(pool, &results, action.op.outputs()) }
    }

    fn halves(&mut self, pool: &mut Pool, whole: ShapeId) -> [Option<ShapeId>; 2] {
        self.form(pool, whole).cut(self.rules.grid).map(|half| (!half.form.is_empty()).then(|| self.add(pool, &half)))
    }

    fn cuts_cleanly(&self, pool: &Pool, whole: ShapeId) -> bool {
        let (grid, form) = (self.rules.grid, self.form(pool, whole).form);
        grid.cut(form) == [grid.east, grid.west].map(|side| form.only(side))
    }

    fn wholes(&mut self, pool: &mut Pool, half: ShapeId, side: usize) -> Vec<ShapeId> {
        self.rules.wholes(&self.form(pool, half), side).iter().map(|whole| self.add(pool, whole)).collect()
    }

    fn last_steps(&mut self, pool: &mut Pool, made: ShapeId) -> Vec<(Action, [ShapeId; 2])> {
        let steps = self.rules.last_steps(&self.form(pool, made));
        steps.iter().map(|(action, inputs)| (*action, self.add_pair(pool, inputs, action.op.inputs()))).collect()
    }

    fn before_pair(&mut self, pool: &mut Pool, pair: [ShapeId; 2]) -> Option<Run> {
        let (op, inputs) = self.rules.before_pair(&self.form(pool, pair[0]), &self.form(pool, pair[1]))?;
        let inputs = self.add_pair(pool, &inputs, op.inputs());
        Some(self.run(pool, op.into(), inputs))
    }

    fn pair_cost(&self, pool: &mut Pool, pair: [ShapeId; 2], price: &dyn Fn(ShapeId) -> Option<f64>) -> Option<f64> {
        let (op, inputs) = self.rules.before_pair(&self.form(pool, pair[0]), &self.form(pool, pair[1]))?;
        let estimate = |input| {
            let (least, places, _) = self.canonical(pool, input);
            match self.forms.get_index_of(&least).map(|class| pool.classes[class].shape(places)) {
                Some(id) => price(id).unwrap_or(pool[id].estimate),
                None => estimates(pool.heuristic, self.rules.grid, input)(0),
            }
        };
        Some(inputs[..op.inputs()].iter().map(estimate).sum::<f64>() + pool.heuristic.price(op))
    }
}

/// For `shape` moved by so many places: its lower bound, and something for the scaffolding that it is likely to need.
fn estimates<W: Word>(heuristic: Heuristic, grid: &Grid<W>, shape: &ColouredForm<W>) -> impl Fn(u32) -> f64 + use<W> {
    let (form, parts, counts) = (shape.form, grid.parts, Counts::of(grid, shape));
    let (crystals, gaps) = (form.crystals(), grid.all & !form.filled());
    let mut scaffolding = (grid.up(form.pins()) & gaps).count() + (form.pins() & grid.top).count();
    if crystals.any() {
        let beside = shape.colours(crystals).fold(W::ZERO, |cells, (_, alike)| cells | grid.beside(alike) & !alike);
        let holes = grid.at_or_below(crystals) & gaps;
        scaffolding += (grid.at_or_below(beside) & !form.solids() & (beside | gaps)).count() + 3 * holes.count();
        scaffolding += (crystals & !grid.at_or_below(grid.beside(form.solids()) | form.solids())).count().div_ceil(2);
    }
    let solids = f64::from(form.solids().count()) * heuristic.supply / f64::from(parts);
    let scaffolding = f64::from(scaffolding) * (heuristic.supply + 4.0) / f64::from(parts);
    move |places| {
        let work: f64 = counts.runs(parts, places).iter().map(|&(op, runs)| heuristic.price(op) * runs).sum();
        solids + heuristic.weight * (work + scaffolding)
    }
}
