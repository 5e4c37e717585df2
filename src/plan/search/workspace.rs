//! One pool with all that is known about it, and the way from a plan into its terms and back.

use super::forms::{Forms, Representatives};
use super::pool::{Heuristic, Pool, Run, ShapeId};
use super::rules::Rules;
use super::schedule::Schedule;
use super::turns::ROTATORS;
use super::values::Derivations;
use crate::coroutine::Meter;
use crate::physics::Op;
use crate::plan::balance::BalanceError;
use crate::plan::line::{Plan, Stage, Supply};
use crate::plan::preference::Figures;
use crate::plan::rate::{EXTRACTORS_PER_BELT, machines_per_belt};
use crate::recipe::{Factory, Recipe, Step};
use crate::search::Action;
use crate::shape::{Form, Grid, Part, Shape, Word, with_grid};
use fastrand::Rng;
use rustc_hash::FxHashMap;

/// The vortex takes every choice of its optional pins. With more of them than this, only whole layers are varied.
const MOST_VARIED_PINS: u32 = 6;

/// A plan in the pool's terms, not yet checked.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub schedule: Schedule,
    pub made: ShapeId,
    pub figures: Figures,
    /// In machines, with start shapes at the pool's price and a little for each stage.
    pub cost: f64,
}

pub(super) struct Workspace {
    pub pool: Pool,
    pub forms: Box<dyn Forms>,
    pub derivations: Derivations,
    pub starts: FxHashMap<ShapeId, Shape>,
    /// Shapes that count as the goal.
    pub targets: Vec<ShapeId>,
    pub rng: Rng,
    may_overflow: bool,
    /// The part of the pool's work that a meter has been told of.
    metered: u64,
}

impl Workspace {
    /// Starts with the steps of `recipe`, so that its target has a cost.
    pub(super) fn new(recipe: &Recipe, may_overflow: bool, heuristic: Heuristic, rng: Rng) -> Self {
        let (factory, target) = (recipe.factory(), &recipe.targets()[0]);
        let (starts, parts) = (factory.start_shapes(target.is_in_game_notation()), factory.board.parts() as u32);
        let ops =
            factory.ops.switched(Op::Rotate180, factory.ops.has(Op::Rotate180) && Op::Rotate180.suits_width(parts));
        let (mut forms, accepted) = with_grid!(factory.board, grid => {
            (Representatives::boxed(Rules::new(grid, ops, target, &starts, may_overflow)), accepted(grid, factory, target))
        });
        let (mut pool, mut derivations) = (Pool::new(parts, ops, heuristic), Derivations::default());
        let start_ids: Vec<_> = starts.iter().map(|start| forms.intern(&mut pool, start)).collect();
        start_ids.iter().for_each(|&start| derivations.supply(&mut pool, start));
        let mut targets: Vec<_> = accepted.iter().map(|shape| forms.intern(&mut pool, shape)).collect();
        targets.sort_unstable();
        targets.dedup();
        let starts = start_ids.into_iter().zip(starts).collect();
        let mut workspace = Self { pool, forms, derivations, starts, targets, rng, may_overflow, metered: 0 };
        workspace.learn(recipe.steps().iter());
        workspace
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

    /// Adds `steps` to the pool, and gives them in its terms.
    fn learn<'a>(&mut self, steps: impl Iterator<Item = &'a Step>) -> Vec<Run> {
        let learn = |step: &Step| {
            let inputs = [0, step.inputs.len() - 1].map(|input| self.forms.intern(&mut self.pool, &step.inputs[input]));
            let run =
                self.forms.run(&mut self.pool, Action { op: step.op, colour: step.colour.unwrap_or_default() }, inputs);
            self.pool.add_run(run);
            if !ROTATORS.contains(&step.op) {
                run.inputs().iter().for_each(|&input| self.add_whole(input));
            }
            for &output in run.outputs() {
                let class = self.pool[output].class;
                self.derivations.update(&mut self.pool, class);
            }
            run
        };
        steps.map(learn).collect()
    }

    pub(super) fn candidate(&mut self, schedule: Schedule, made: ShapeId) -> Candidate {
        self.pool.work += 10 * schedule.0.len() as u64;
        let schedule = schedule.merged(made);
        let supplied =
            |(id, amount): (ShapeId, f64)| if self.starts.contains_key(&id) { amount } else { f64::INFINITY };
        let raw: f64 = schedule.supplies(made).into_iter().map(supplied).sum();
        let work: f64 = schedule.0.iter().map(|(run, times)| machines_per_belt(run.action.op) * times).sum();
        let figures = Figures { machines: EXTRACTORS_PER_BELT * raw + work, raw, stages: schedule.0.len() };
        let cost = self.pool.heuristic.supply * raw + work + self.pool.heuristic.stage * figures.stages as f64;
        Candidate { schedule, made, figures, cost }
    }

    pub(super) fn cheapest_target(&self) -> ShapeId {
        let cheaper =
            |best: ShapeId, &next: &ShapeId| if self.pool[next].cost < self.pool[best].cost { next } else { best };
        self.targets.iter().fold(self.targets[0], cheaper)
    }

    /// The plan that makes `target` by its derivation.
    pub(super) fn derived(&mut self, target: ShapeId) -> Candidate {
        let schedule = self.derivations.schedule(&mut self.pool, &mut *self.forms, &[(target, 1.0)]);
        self.candidate(schedule, target)
    }

    pub(super) fn adopt(&mut self, plan: &Plan) -> Candidate {
        let runs = self.learn(plan.stages().iter().map(|stage| &stage.step));
        let made = self.forms.intern(&mut self.pool, plan.made());
        self.candidate(Schedule(runs.into_iter().zip(plan.stages().iter().map(|stage| stage.runs)).collect()), made)
    }

    /// Runs a candidate's steps anew on whole shapes, and has the result checked.
    pub(super) fn plan(&self, candidate: &Candidate, recipe: &Recipe) -> Result<Plan, BalanceError> {
        let (goal, mut shapes, mut stages) = (&recipe.goals()[0], self.starts.clone(), Vec::new());
        let supply = |(id, amount)| Some(Supply { shape: self.starts.get(&id)?.clone(), amount });
        let supplies = candidate.schedule.supplies(candidate.made).into_iter().filter_map(supply).collect();
        for (stage, (run, runs)) in candidate.schedule.0.iter().enumerate() {
            let Action { op, colour } = run.action;
            let takes_colour = goal.is_in_game_notation() && matches!(op, Op::Paint | Op::CrystalGenerator);
            let inputs = run.inputs().iter().map(|input| shapes.get(input).cloned()).collect::<Option<_>>();
            let step = inputs.and_then(|inputs| Step::run(op, inputs, takes_colour.then_some(colour)).ok());
            let step = step.ok_or(BalanceError::Wrong { stage })?;
            shapes.extend(run.outputs.into_iter().zip(step.outputs.iter().cloned()));
            stages.push(Stage { step, runs: *runs });
        }
        let higher = recipe.factory().board.usual_heights().pop().filter(|_| !self.may_overflow);
        if let Some(stage) = higher.and_then(|board| stages.iter().position(|stage| stage.step.on(board).is_none())) {
            return Err(BalanceError::Wrong { stage });
        }
        Plan::balance(recipe.factory(), goal, shapes.get(&candidate.made).unwrap_or(goal), supplies, stages)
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
