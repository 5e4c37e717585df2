//! One pool, with all that is known about it.

use super::forms::{Forms, Representatives};
use super::heuristic::Heuristic;
use super::pool::{Pool, ShapeId};
use super::rules::Rules;
use super::schedule::Schedule;
use super::turns::ROTATORS;
use super::values::Derivations;
use crate::coroutine::Meter;
use crate::physics::Op;
use crate::plan::draft::Draft;
use crate::plan::line::Stage;
use crate::plan::order::Order;
use crate::recipe::Factory;
use crate::search::Action;
use crate::shape::{Form, Grid, Part, Shape, Word, with_grid};
use fastrand::Rng;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The vortex takes every choice of its optional pins. With more of them than this, only whole layers are varied.
const MOST_VARIED_PINS: u32 = 6;

/// The price of a start shape that the player has none of. A first plan may take one all the same.
const UNSUPPLIED: f64 = 5000.0;

pub(super) struct Workspace {
    pub order: Arc<Order>,
    pub pool: Pool,
    pub forms: Box<dyn Forms>,
    pub derivations: Derivations,
    pub starts: FxHashMap<ShapeId, Shape>,
    /// The most of some start shapes, a minute.
    pub limits: Vec<(ShapeId, f64)>,
    /// For each goal, the shapes that count as it.
    pub targets: Vec<Vec<ShapeId>>,
    pub rng: Rng,
    /// The part of the pool's work that a meter has been told of.
    metered: u64,
}

impl Workspace {
    pub(super) fn new(order: &Arc<Order>, heuristic: Heuristic, mut rng: Rng) -> Self {
        let (factory, starts, parts) = (&order.factory, order.starts(), order.factory.board.parts() as u32);
        let ops =
            factory.ops.switched(Op::Rotate180, factory.ops.has(Op::Rotate180) && Op::Rotate180.suits_width(parts));
        let (mut forms, accepted) = with_grid!(factory.board, grid => {
            let accepted = Vec::from_iter(order.goals.iter().map(|goal| accepted(grid, factory, &goal.0)));
            (Representatives::boxed(Rules::new(grid, ops, order, &mut rng)), accepted)
        });
        let (mut pool, mut derivations) = (Pool::new(parts, ops, heuristic), Derivations::default());
        let (starts, mut limits) =
            (Vec::from_iter(starts.into_iter().map(|own| (forms.intern(&mut pool, &own), own))), Vec::new());
        for (id, start) in &starts {
            let limit = order.game.limit(start);
            let scarcity = limit.map_or(0.0, |limit| if limit > 0.0 { heuristic.scarcity } else { UNSUPPLIED });
            derivations.supply(&mut pool, *id, heuristic.supply + scarcity);
            limits.extend(limit.map(|limit| (*id, limit)));
        }
        let ids = |shapes: &Vec<Shape>| {
            let mut ids = Vec::from_iter(shapes.iter().map(|shape| forms.intern(&mut pool, shape)));
            ids.sort_unstable();
            ids.dedup();
            ids
        };
        let (targets, starts) = (accepted.iter().map(ids).collect(), starts.into_iter().collect());
        Self { order: order.clone(), pool, forms, derivations, starts, limits, targets, rng, metered: 0 }
    }

    /// Notes `whole` as a source of both its halves.
    pub(super) fn add_whole(&mut self, whole: ShapeId) {
        self.forms
            .halves(&mut self.pool, whole)
            .into_iter()
            .flatten()
            .for_each(|half| self.pool.add_source(half, whole));
    }

    pub(super) async fn pause(&mut self, meter: &Meter) {
        // In the largest word, a unit of the pool's work takes up to three times as long.
        let scale = 1 + self.forms.bytes_each() as u64 / 256;
        meter.spend(scale * (self.pool.work - std::mem::replace(&mut self.metered, self.pool.work))).await;
    }

    /// Adds the steps of `draft` to the pool, so that what it makes has a cost. Gives both in the pool's terms.
    pub(super) fn learn(&mut self, draft: &Draft) -> (Schedule, Vec<ShapeId>) {
        let learn = |Stage { step, runs }: &Stage| {
            let inputs = [0, step.inputs.len() - 1].map(|input| self.forms.intern(&mut self.pool, &step.inputs[input]));
            let run =
                self.forms.run(&mut self.pool, Action { op: step.op, colour: step.colour.unwrap_or_default() }, inputs);
            self.pool.add_run(run, true);
            if !ROTATORS.contains(&step.op) {
                run.inputs().iter().for_each(|&input| self.add_whole(input));
            }
            for &output in run.outputs() {
                let class = self.pool[output].class;
                self.derivations.update(&mut self.pool, class);
            }
            (run, *runs)
        };
        let schedule = Schedule(draft.stages.iter().map(learn).collect());
        (schedule, draft.made.iter().map(|made| self.forms.intern(&mut self.pool, made)).collect())
    }

    /// For each goal, the shape with the cheapest derivation that counts as it.
    pub(super) fn cheapest_targets(&self) -> Vec<ShapeId> {
        let cheaper =
            |best: ShapeId, &next: &ShapeId| if self.pool[next].cost < self.pool[best].cost { next } else { best };
        self.targets.iter().map(|ids| ids.iter().fold(ids[0], cheaper)).collect()
    }
}

/// Shapes that `factory` takes for `target`: its turns, each with some choices of its optional pins.
fn accepted<W: Word>(grid: &Grid<W>, factory: &Factory, target: &Shape) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for turned in factory.accept.turns(target) {
        let optional = factory.accept.optional_pins(grid, turned.form());
        let with_pins = |pins| turned.form().without(optional).with(Form::of(Part::Pin, pins));
        let forms = pin_choices(grid, optional).into_iter().map(with_pins).filter(|&form| grid.stands(form));
        shapes.push(turned.clone());
        shapes.extend(forms.map(|form| turned.with_form(form)));
    }
    shapes
}

/// Some subsets of the `optional` cells.
fn pin_choices<W: Word>(grid: &Grid<W>, optional: W) -> Vec<W> {
    if optional.count() > MOST_VARIED_PINS {
        return (0..=grid.layers).map(|layers| optional & grid.lowest_layers(layers)).collect();
    }
    optional.places().fold(vec![W::ZERO], |subsets, place| {
        let with_it = subsets.iter().map(|&subset| subset | W::bit(place));
        subsets.iter().copied().chain(with_it).collect()
    })
}
