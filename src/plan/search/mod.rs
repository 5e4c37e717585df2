//! The search for cheap plans: trials grow a pool of steps, and a linear program shares out their by-products.

mod cells;
mod expand;
mod optimiser;
mod pool;
mod pricing;
mod program;
mod schedule;
mod trial;
mod turns;
mod undo;
mod values;
mod wholes;

pub(super) use optimiser::{Optimise, Turn, optimiser};

use super::balance::BalanceError;
use super::preference::Figures;
use super::rate::EXTRACTORS_PER_BELT;
use super::{Plan, Stage, Supply, machines_per_belt};
use crate::coroutine::Meter;
use crate::physics::Op;
use crate::recipe::{Recipe, Step};
use crate::search::{Action, ColouredForm, KIND_PLANES};
use crate::shape::{Colour, Form, Grid, Look, Part, Shape, Word};
use fastrand::Rng;
use pool::{Pool, Run, ShapeId};
use rustc_hash::FxHashMap;
use schedule::Schedule;
use turns::ROTATORS;
use undo::Materials;
use values::{Derivations, Guess};

/// The vortex takes every choice of its optional pins. With more of them than this, only whole layers are varied.
const MOST_VARIED_PINS: u32 = 6;

/// A plan in the pool's terms, not yet checked.
#[derive(Clone, Debug)]
struct Candidate {
    schedule: Schedule,
    made: ShapeId,
    figures: Figures,
    /// In machines, with start shapes at the pool's price and a little for each stage.
    cost: f64,
}

/// One pool, and what is known about it.
struct Workspace<W: 'static> {
    pool: Pool<W>,
    derivations: Derivations,
    starts: FxHashMap<ShapeId, Shape>,
    /// Shapes that count as the goal.
    targets: Vec<ShapeId>,
    rng: Rng,
    /// The part of the pool's work that a meter has been told of.
    metered: u64,
}

impl<W: Word> Workspace<W> {
    /// Starts with the steps of `recipe`, so that its target has a cost.
    fn new(grid: &'static Grid<W>, recipe: &Recipe, may_overflow: bool, guess: Guess, rng: Rng) -> Self {
        let (factory, target) = (recipe.factory(), &recipe.targets()[0]);
        let starts = factory.start_shapes(target.is_in_game_notation());
        let mut pool = Pool::new(materials(grid, recipe, &starts, may_overflow), guess);
        let mut derivations = Derivations::default();
        let start_ids: Vec<_> = starts.iter().map(|start| pool.intern(&ColouredForm::of(start))).collect();
        start_ids.iter().for_each(|&start| derivations.supply(&mut pool, start));
        let mut targets = Vec::new();
        for turned in factory.accept.turns(target) {
            let choices = pin_choices(grid, factory.accept.optional_pins(grid, turned.form()));
            let plainest = ColouredForm::of(&turned).only(!choices[choices.len() - 1]);
            let variants =
                [ColouredForm::of(&turned)].into_iter().chain(choices.iter().map(|&pins| plainest.with_pins(pins)));
            let mut variants = variants.enumerate().filter(|(index, shape)| *index == 0 || grid.stands(shape.form));
            targets.extend(variants.by_ref().map(|(_, shape)| pool.intern(&shape)));
        }
        targets.sort_unstable();
        targets.dedup();
        let mut workspace =
            Self { pool, derivations, starts: start_ids.into_iter().zip(starts).collect(), targets, rng, metered: 0 };
        workspace.learn(recipe.steps().iter());
        workspace
    }

    async fn pause(&mut self, meter: &Meter) {
        meter.spend(self.pool.work - std::mem::replace(&mut self.metered, self.pool.work)).await;
    }

    /// Adds `steps` to the pool, and gives them in its terms.
    fn learn<'a>(&mut self, steps: impl Iterator<Item = &'a Step>) -> Vec<Run> {
        let learn = |step: &Step| {
            let inputs =
                [0, step.inputs.len() - 1].map(|input| self.pool.intern(&ColouredForm::of(&step.inputs[input])));
            let run = self.pool.run(Action { op: step.op, colour: step.colour.unwrap_or_default() }, inputs);
            self.pool.add_run(run);
            if !ROTATORS.contains(&step.op) {
                run.inputs().iter().for_each(|&input| self.pool.add_whole(input));
            }
            for &output in run.outputs() {
                let class = self.pool[output].class;
                self.derivations.update(&mut self.pool, class);
            }
            run
        };
        steps.map(learn).collect()
    }

    fn candidate(&mut self, schedule: Schedule, made: ShapeId) -> Candidate {
        self.pool.work += 10 * schedule.0.len() as u64;
        let schedule = schedule.merged(made);
        let supplied =
            |(id, amount): (ShapeId, f64)| if self.starts.contains_key(&id) { amount } else { f64::INFINITY };
        let raw: f64 = schedule.supplies(made).into_iter().map(supplied).sum();
        let work: f64 = schedule.0.iter().map(|(run, times)| machines_per_belt(run.action.op) * times).sum();
        let figures = Figures { machines: EXTRACTORS_PER_BELT * raw + work, raw, stages: schedule.0.len() };
        let cost = self.pool.guess.supply * raw + work + self.pool.guess.stage * figures.stages as f64;
        Candidate { schedule, made, figures, cost }
    }

    fn cheapest_target(&self) -> ShapeId {
        let cheaper =
            |best: ShapeId, &next: &ShapeId| if self.pool[next].cost < self.pool[best].cost { next } else { best };
        self.targets.iter().fold(self.targets[0], cheaper)
    }

    /// The plan that makes `target` by its derivation.
    fn derived(&mut self, target: ShapeId) -> Candidate {
        let schedule = self.derivations.schedule(&mut self.pool, &[(target, 1.0)]);
        self.candidate(schedule, target)
    }

    fn adopt(&mut self, plan: &Plan) -> Candidate {
        let runs = self.learn(plan.stages().iter().map(|stage| &stage.step));
        let made = self.pool.intern(&ColouredForm::of(plan.made()));
        self.candidate(Schedule(runs.into_iter().zip(plan.stages().iter().map(|stage| stage.runs)).collect()), made)
    }

    /// Runs a candidate's steps anew on whole shapes, and has the result checked.
    fn plan(&self, candidate: &Candidate, recipe: &Recipe) -> Result<Plan, BalanceError> {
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
        let higher = recipe.factory().board.usual_heights().pop().filter(|_| !self.pool.materials.may_overflow);
        if let Some(stage) = higher.and_then(|board| stages.iter().position(|stage| stage.step.on(board).is_none())) {
            return Err(BalanceError::Wrong { stage });
        }
        Plan::balance(recipe.factory(), goal, shapes.get(&candidate.made).unwrap_or(goal), supplies, stages)
    }
}

/// Scaffolding is of a type that the line takes anyway, and of a colour that it mixes anyway or need not mix.
fn materials<W: Word>(grid: &'static Grid<W>, recipe: &Recipe, starts: &[Shape], may_overflow: bool) -> Materials<W> {
    let (ops, target) = (recipe.factory().ops, &recipe.targets()[0]);
    let first = |shape: &ColouredForm<W>, cells: W| cells.any().then(|| shape.spread(grid, cells.lowest()));
    let own = ColouredForm::<W>::of(target);
    let mined = own.form.solids() & !own.traded();
    let solids: Vec<_> =
        starts.iter().map(ColouredForm::of).filter_map(|start| first(&start, start.form.solids())).collect();
    let is_taken = |solid: &&ColouredForm<W>| {
        first(&own, mined).is_some_and(|own| own.looks.0[KIND_PLANES] == solid.looks.0[KIND_PLANES])
    };
    let crystals = Form::of(Part::Crystal, grid.all);
    let red = Shape::dressed(grid.board, crystals, |_| Look { colour: Colour::Red, ..Look::default() });
    let any_crystal = if target.is_in_game_notation() { ColouredForm::of(&red) } else { ColouredForm::blank(crystals) };
    Materials {
        grid,
        ops: ops.switched(Op::Rotate180, ops.has(Op::Rotate180) && Op::Rotate180.suits_width(grid.parts)),
        may_overflow,
        solid: solids.iter().find(is_taken).or(solids.first()).copied().unwrap_or(any_crystal),
        crystal: first(&own, own.form.crystals()).unwrap_or(any_crystal),
    }
}

/// Some subsets of the `optional` cells. The last is all of them.
fn pin_choices<W: Word>(grid: &Grid<W>, optional: W) -> Vec<W> {
    if optional.count() > MOST_VARIED_PINS {
        return (0..=grid.layers).map(|layers| optional & grid.lowest_layers(layers)).collect();
    }
    optional.places().fold(vec![W::ZERO], |subsets, place| {
        let with_it = subsets.iter().map(|&subset| subset | W::bit(place));
        subsets.iter().copied().chain(with_it).collect()
    })
}
