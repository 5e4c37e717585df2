//! The shapes that the search has met, and the known ways to make each.

use super::turns::{ROTATORS, Turns};
use super::undo::Materials;
use super::values::{DerivationId, Guess};
use crate::physics::Op;
use crate::search::{Action, ColouredForm};
use crate::shape::Word;
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

/// A shape in one orientation. The rotations of a shape have consecutive ids, clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ShapeId(u32);

/// A shape up to rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ClassId(pub u32);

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
    /// That of its other result, if that is of the class too, as with `cut(SSSS)`.
    pub twin: Option<u8>,
}

pub(super) struct Node {
    pub class: ClassId,
    /// What the search expects the shape to cost, at most `cost`.
    pub estimate: f64,
    /// That of `derivation`, and infinite until there is one.
    pub cost: f64,
    /// Those of `derivation`, but one that feeds two may count twice.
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

pub(super) struct Pool<W: 'static> {
    pub materials: Materials<W>,
    pub guess: Guess,
    /// The first rotation of each class.
    representatives: IndexSet<ColouredForm<W>, FxBuildHasher>,
    classes: Vec<Class>,
    nodes: Vec<Node>,
    /// By the half as a shape of its own.
    pub halves: IndexMap<ShapeId, Half, FxBuildHasher>,
    /// By period, from 1.
    turns: Vec<Turns>,
    /// In units of about 100 ns.
    pub work: u64,
}

macro_rules! indexed {
    ($id:ty, $item:ty, $field:ident) => {
        impl<W> std::ops::Index<$id> for Pool<W> {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }

        impl<W> std::ops::IndexMut<$id> for Pool<W> {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$field[id.0 as usize]
            }
        }
    };
}
indexed!(ShapeId, Node, nodes);
indexed!(ClassId, Class, classes);

impl<W: Word> Pool<W> {
    pub(super) fn new(materials: Materials<W>, guess: Guess) -> Self {
        let parts = materials.grid.parts;
        let turns = (1..=parts as usize).map(|period| Turns::new(materials.ops, parts, period)).collect();
        let (representatives, classes, nodes, halves) = Default::default();
        Self { materials, guess, representatives, classes, nodes, halves, turns, work: 0 }
    }

    pub(super) fn class_count(&self) -> u32 {
        self.classes.len() as u32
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

    pub(super) fn shape(&self, id: ShapeId) -> ColouredForm<W> {
        self.representatives[self[id].class.0 as usize].turned(self.materials.grid, self.orientation(id).into())
    }

    /// The least rotation of `shape`, the places from that to `shape`, and the number of different rotations.
    fn canonical(&mut self, shape: &ColouredForm<W>) -> (ColouredForm<W>, u32, u32) {
        let grid = self.materials.grid;
        self.work += u64::from(grid.parts) * (size_of::<W>() as u64).div_ceil(8);
        let (mut least, mut places, mut turned, mut period) = (*shape, 0, shape.turned(grid, 1), 1);
        while turned != *shape {
            if (turned.form, &turned.looks.0) < (least.form, &least.looks.0) {
                (least, places) = (turned, period);
            }
            (turned, period) = (turned.turned(grid, 1), period + 1);
        }
        (least, (period - places) % period, period)
    }

    pub(super) fn find(&mut self, shape: &ColouredForm<W>) -> Option<ShapeId> {
        let (least, places, _) = self.canonical(shape);
        self.representatives.get_index_of(&least).map(|class| self.classes[class].shape(places as u8))
    }

    pub(super) fn intern(&mut self, shape: &ColouredForm<W>) -> ShapeId {
        let (least, places, period) = self.canonical(shape);
        let (index, is_new) = self.representatives.insert_full(least);
        if is_new {
            let (class, first) = (ClassId(index as u32), self.nodes.len() as u32);
            self.classes.push(Class { first, period: period as u8, is_expanded: false, ways: Vec::new() });
            let estimates = self.guess.estimates(self.materials.grid, &least).take(period as usize);
            let node =
                |estimate| Node { class, estimate, cost: f64::INFINITY, stages: 0.0, derivation: DerivationId::NONE };
            self.nodes.extend(estimates.map(node));
        }
        self.classes[index].shape(places as u8)
    }

    /// Takes a step.
    pub(super) fn run(&mut self, action: Action, mut inputs: [ShapeId; 2]) -> Run {
        let grid = self.materials.grid;
        if ROTATORS.contains(&action.op) {
            return Run { action, inputs, outputs: [self.turned(inputs[0], action.op.places_turned(grid.parts)); 2] };
        }
        if action.op == Op::Swap {
            inputs.sort();
        }
        let results = self.shape(inputs[0]).apply(grid, action, &self.shape(inputs[1]));
        let first = self.intern(&results[0]);
        Run {
            action,
            inputs,
            outputs: [first, if action.op.outputs() == 2 { self.intern(&results[1]) } else { first }],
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
