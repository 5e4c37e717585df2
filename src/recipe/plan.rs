//! Recipes under construction, on bare structures.

use crate::physics::Op;
use crate::shape::{Form, Grid, Word};
use rustc_hash::{FxHashMap, FxHashSet};

/// One step on bare structures. An operation with one input has it in both places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move<W> {
    pub op: Op,
    pub inputs: [Form<W>; 2],
}

impl<W: Word> Move<W> {
    #[inline]
    pub fn results(&self, grid: &Grid<W>) -> [Form<W>; 2] {
        grid.apply(self.op, self.inputs[0], self.inputs[1])
    }
}

/// Keeps the moves that `targets` need, taking each shape from the first move that makes it.
///
/// `moves` must be in an order in which they can run.
pub fn needed<W: Word>(grid: &Grid<W>, moves: &[Move<W>], targets: &[Form<W>]) -> Vec<Move<W>> {
    let mut maker = FxHashMap::default();
    for (index, step) in moves.iter().enumerate() {
        for result in step.results(grid) {
            maker.entry(result).or_insert(index);
        }
    }
    maker.remove(&grid.start());
    let mut kept = FxHashSet::default();
    let mut wanted = targets.to_vec();
    while let Some(form) = wanted.pop() {
        if let Some(&index) = maker.get(&form)
            && kept.insert(index)
        {
            wanted.extend(moves[index].inputs);
        }
    }
    (0..moves.len()).filter(|index| kept.contains(index)).map(|index| moves[index]).collect()
}

/// One shape of a `Plan`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item<W> {
    pub form: Form<W>,
    id: usize,
}

/// How an item was made: as result number `output` of `op`.
#[derive(Clone, Copy, Debug)]
pub struct Origin<W> {
    pub op: Op,
    pub inputs: [Item<W>; 2],
    pub output: usize,
}

/// A record of operations in which equal shapes made in different ways stay apart.
///
/// Colouring needs that: two crystals can differ in colour only if different steps grew them.
#[derive(Clone, Debug)]
pub struct Plan<'g, W> {
    pub grid: &'g Grid<W>,
    origins: Vec<Origin<W>>,
    known: FxHashMap<(Op, usize, usize), [Item<W>; 2]>,
}

impl<'g, W: Word> Plan<'g, W> {
    pub fn new(grid: &'g Grid<W>) -> Self {
        Self { grid, origins: Vec::new(), known: FxHashMap::default() }
    }

    pub fn start(&self) -> Item<W> {
        Item { form: self.grid.start(), id: 0 }
    }

    /// `None` for the start shape.
    pub fn origin(&self, item: Item<W>) -> Option<Origin<W>> {
        item.id.checked_sub(1).map(|index| self.origins[index])
    }

    /// Runs `op`, with inputs and results as in `Grid::apply`.
    pub fn apply(&mut self, op: Op, a: Item<W>, b: Item<W>) -> [Item<W>; 2] {
        *self.known.entry((op, a.id, b.id)).or_insert_with(|| {
            let forms = self.grid.apply(op, a.form, b.form);
            let before = self.origins.len();
            self.origins.extend((0..op.outputs()).map(|output| Origin { op, inputs: [a, b], output }));
            [Item { form: forms[0], id: before + 1 }, Item { form: forms[1], id: self.origins.len() }]
        })
    }

    /// Runs an operation with one input and one result.
    pub fn run(&mut self, op: Op, item: Item<W>) -> Item<W> {
        self.apply(op, item, item)[0]
    }

    /// The moves that make `target`, with equal shapes shared.
    pub fn moves(&self, target: Item<W>) -> Vec<Move<W>> {
        let firsts = self.origins.iter().filter(|origin| origin.output == 0);
        let all: Vec<_> =
            firsts.map(|origin| Move { op: origin.op, inputs: origin.inputs.map(|item| item.form) }).collect();
        needed(self.grid, &all, &[target.form])
    }
}
