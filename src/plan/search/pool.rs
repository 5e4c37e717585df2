//! The shapes that the search has met, and the known ways to make each.

use super::heuristic::Heuristic;
use super::turns::{ROTATORS, Turns};
use crate::physics::{Op, OpSet};
use crate::search::Action;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// A shape in one orientation. The rotations of a shape have consecutive ids, clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ShapeId(u32);

/// A shape up to rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ClassId(pub u32);

/// A place among `Derivations`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct DerivationId(pub u32);

/// A step on shapes of the pool. One with a single input or result has it in both places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Run {
    pub action: Action,
    pub inputs: [ShapeId; 2],
    pub outputs: [ShapeId; 2],
}

impl Run {
    pub(super) fn inputs(&self) -> &[ShapeId] {
        &self.inputs[..self.action.op.inputs()]
    }

    pub(super) fn outputs(&self) -> &[ShapeId] {
        &self.outputs[..self.action.op.outputs()]
    }
}

/// What a way takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Exactly(ShapeId),
    /// Any shape from which a cut leaves this half, by its place among the pool's halves.
    WithHalf(u32),
}

/// A last step for a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Way {
    pub action: Action,
    pub inputs: [Input; 2],
    /// The orientation in which it gives the class.
    pub gives: u8,
    /// The orientation of its other result, if that is of the class too, as with `cut(SSSS)`.
    pub twin: Option<u8>,
}

pub(super) struct Node {
    pub class: ClassId,
    /// What the search expects the shape to cost, at most `cost`.
    pub estimate: f64,
    /// The cost of `derivation`. It is infinite until there is one.
    pub cost: f64,
    /// The stages of `derivation`. One that feeds two may count twice.
    pub stages: f32,
    pub derivation: DerivationId,
}

pub(super) struct Class {
    first: u32,
    /// The number of different rotations.
    pub period: u8,
    pub is_expanded: bool,
    pub ways: Vec<Way>,
}

impl Class {
    #[inline]
    pub(super) fn shape(&self, orientation: u8) -> ShapeId {
        ShapeId(self.first + u32::from(orientation))
    }

    pub(super) fn shapes(&self) -> impl Iterator<Item = ShapeId> + use<> {
        (self.first..self.first + u32::from(self.period)).map(ShapeId)
    }
}

#[derive(Default)]
pub(super) struct Half {
    pub wholes: Vec<ShapeId>,
    pub is_expanded: bool,
}

pub(super) struct Pool {
    pub parts: u32,
    pub ops: OpSet,
    pub heuristic: Heuristic,
    pub classes: Vec<Class>,
    nodes: Vec<Node>,
    /// By the half as a shape of its own.
    pub halves: IndexMap<ShapeId, Half, FxBuildHasher>,
    /// By period, from 1.
    turns: Vec<Turns>,
    /// In units of 50 to 100 ns.
    pub work: u64,
}

macro_rules! indexed {
    ($id:ty, $item:ty, $field:ident) => {
        impl std::ops::Index<$id> for Pool {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl std::ops::IndexMut<$id> for Pool {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}
indexed!(ShapeId, Node, nodes);
indexed!(ClassId, Class, classes);

impl Pool {
    pub(super) fn new(parts: u32, ops: OpSet, heuristic: Heuristic) -> Self {
        let turns =
            (1..=parts as usize).map(|period| Turns::new(ops, parts, period, heuristic.price(Op::Rotate))).collect();
        let (classes, nodes, halves) = Default::default();
        Self { parts, ops, heuristic, classes, nodes, halves, turns, work: 0 }
    }

    /// `estimate` is given the places from the class's first rotation.
    pub(super) fn add_class(&mut self, period: u8, estimate: impl Fn(u32) -> f64) {
        let (class, first) = (ClassId(self.classes.len() as u32), self.nodes.len() as u32);
        self.classes.push(Class { first, period, is_expanded: false, ways: Vec::new() });
        let node =
            |estimate| Node { class, estimate, cost: f64::INFINITY, stages: 0.0, derivation: DerivationId(u32::MAX) };
        self.nodes.extend((0..period.into()).map(estimate).map(node));
    }

    #[inline]
    pub(super) fn turns(&self, class: ClassId) -> &Turns {
        &self.turns[usize::from(self[class].period) - 1]
    }

    #[inline]
    pub(super) fn orientation(&self, id: ShapeId) -> u8 {
        (id.0 - self[self[id].class].first) as u8
    }

    #[inline]
    pub(super) fn turned(&self, id: ShapeId, places: u32) -> ShapeId {
        let class = &self[self[id].class];
        ShapeId(class.first + (id.0 - class.first + places) % u32::from(class.period))
    }

    pub(super) fn rotation(&self, op: Op, id: ShapeId) -> Run {
        Run { action: op.into(), inputs: [id; 2], outputs: [self.turned(id, op.places_turned(self.parts)); 2] }
    }

    /// The fewest rotators from one rotation of a shape to another.
    pub(super) fn route(&self, mut from: ShapeId, to: ShapeId) -> impl Iterator<Item = Run> {
        self.turns(self[from].class).route(self.orientation(from), self.orientation(to)).iter().map(move |&op| {
            let run = self.rotation(op, from);
            from = run.outputs[0];
            run
        })
    }

    /// The places that all shapes of a step can move by, and still be a step of its operation.
    pub(super) fn symmetries(&self, op: Op) -> impl Iterator<Item = u32> + use<> {
        let parts = self.parts;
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

    pub(super) fn add_way(&mut self, class: ClassId, way: Way) {
        if !self[class].ways.contains(&way) {
            self[class].ways.push(way);
        }
    }

    /// Notes `run`, in each orientation, as a way to what it gives. Twins count as one way, and `also_singly` as two more.
    pub(super) fn add_run(&mut self, run: Run, also_singly: bool) {
        if ROTATORS.contains(&run.action.op) {
            return;
        }
        for run in self.orientations(run).collect::<Vec<_>>() {
            let classes = run.outputs.map(|id| self[id].class);
            let twin = (run.outputs().len() == 2 && classes[0] == classes[1]).then(|| self.orientation(run.outputs[1]));
            let singles = run.outputs().iter().filter(|_| twin.is_none() || also_singly).map(|&output| (output, None));
            for (output, twin) in twin.map(|twin| (run.outputs[0], Some(twin))).into_iter().chain(singles) {
                let (inputs, gives) = (run.inputs.map(Input::Exactly), self.orientation(output));
                self.add_way(self[output].class, Way { action: run.action, inputs, gives, twin });
            }
        }
    }

    /// Notes `whole`, in each orientation, as a shape that a cut leaves `half` of.
    pub(super) fn add_source(&mut self, half: ShapeId, whole: ShapeId) {
        for places in self.symmetries(Op::Cut) {
            let whole = self.turned(whole, places);
            let wholes = &mut self.halves.entry(self.turned(half, places)).or_default().wholes;
            if !wholes.contains(&whole) {
                wholes.push(whole);
            }
        }
    }

    /// The shapes that can serve as `input`.
    #[inline]
    pub(super) fn choices<'a>(&'a self, input: &'a Input) -> &'a [ShapeId] {
        match input {
            Input::Exactly(id) => std::slice::from_ref(id),
            Input::WithHalf(half) => &self.halves[*half as usize].wholes,
        }
    }
}

fn cuts(op: Op) -> bool {
    matches!(op, Op::Cut | Op::Swap | Op::DestroyHalf)
}
