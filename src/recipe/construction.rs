//! Recipes under construction, on bare structures.

use super::{Graph, Port};
use crate::physics::Op;
use crate::shape::{Form, Grid, Word};
use rustc_hash::FxHashMap;

/// One step on bare structures. An operation with one input has it in both places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Move<W> {
    pub op: Op,
    pub inputs: [Form<W>; 2],
}

impl<W: Word> Move<W> {
    #[inline]
    pub(crate) fn results(&self, grid: &Grid<W>) -> [Form<W>; 2] {
        grid.apply(self.op, self.inputs[0], self.inputs[1])
    }
}

/// Keeps the moves that `targets` need, taking each shape from the first move that makes it.
///
/// `moves` must be in an order in which they can run.
pub(crate) fn needed<W: Word>(grid: &Grid<W>, moves: &[Move<W>], targets: &[Form<W>]) -> Vec<Move<W>> {
    let (mut graph, mut ports) = (Graph::default(), FxHashMap::from_iter([(grid.start(), Port::Start(0))]));
    let port_of = |ports: &FxHashMap<_, _>, form: &Form<W>| ports.get(form).copied().unwrap_or(Port::Start(0));
    for step in moves {
        let node = graph.add(*step, &step.inputs.map(|input| port_of(&ports, &input)));
        for (output, result) in step.results(grid).into_iter().enumerate() {
            ports.entry(result).or_insert(Port::Output(node, output));
        }
    }
    graph.needed(targets.iter().map(|target| port_of(&ports, target))).map(|(_, &step)| step).collect()
}

/// One shape of a `Construction`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Item<W> {
    pub form: Form<W>,
    port: Port,
}

/// A growing graph of moves, in which equal shapes made in different ways stay apart.
///
/// Colouring needs that: the two crystals of `crcb----` can differ only if different steps grew them.
#[derive(Clone, Debug)]
pub(crate) struct Construction<'g, W> {
    pub grid: &'g Grid<W>,
    graph: Graph<Move<W>>,
    known: FxHashMap<(Op, Port, Port), [Item<W>; 2]>,
}

impl<'g, W: Word> Construction<'g, W> {
    pub(crate) fn new(grid: &'g Grid<W>) -> Self {
        Self { grid, graph: Graph::default(), known: FxHashMap::default() }
    }

    pub(crate) fn start(&self) -> Item<W> {
        Item { form: self.grid.start(), port: Port::Start(0) }
    }

    /// Runs `op`, with inputs and results as in `Grid::apply`.
    pub(crate) fn apply(&mut self, op: Op, a: Item<W>, b: Item<W>) -> [Item<W>; 2] {
        *self.known.entry((op, a.port, b.port)).or_insert_with(|| {
            let forms = self.grid.apply(op, a.form, b.form);
            let node = self.graph.add(Move { op, inputs: [a.form, b.form] }, &[a.port, b.port]);
            [0, op.outputs() - 1].map(|output| Item { form: forms[output], port: Port::Output(node, output) })
        })
    }

    /// Runs an operation with one input and one result.
    pub(crate) fn run(&mut self, op: Op, item: Item<W>) -> Item<W> {
        self.apply(op, item, item)[0]
    }

    /// The move that makes `item`, its inputs, and which of its results that is. `None` for the start shape.
    pub(crate) fn maker(&self, item: Item<W>) -> Option<(Move<W>, [Item<W>; 2], usize)> {
        let Port::Output(node, output) = item.port else { return None };
        let (step, ports) = (self.graph[node], self.graph.inputs(node));
        Some((step, [0, 1].map(|input| Item { form: step.inputs[input], port: ports[input] }), output))
    }

    /// Each operation that has run, in order, with its inputs and results.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Op, [Item<W>; 2], [Item<W>; 2])> {
        self.graph.iter().flat_map(|(node, step)| {
            let (_, [a, b], _) = self.maker(Item { form: Form::EMPTY, port: Port::Output(node, 0) })?;
            Some((step.op, [a, b], self.known[&(step.op, a.port, b.port)]))
        })
    }

    /// The moves that make `targets`, with equal shapes shared.
    pub(crate) fn moves(&self, targets: &[Form<W>]) -> Vec<Move<W>> {
        needed(self.grid, self.graph.nodes(), targets)
    }

    /// Every move on the way to `target`, even two that make one structure.
    pub(crate) fn every_move(&self, target: Item<W>) -> impl Iterator<Item = Move<W>> {
        self.graph.needed([target.port]).map(|(_, &step)| step)
    }
}
