//! From a plan into a pool's terms, and back.

use super::pool::{Run, ShapeId};
use super::schedule::Schedule;
use super::workspace::Workspace;
use crate::physics::Op;
use crate::plan::balance::BalanceError;
use crate::plan::draft::Draft;
use crate::plan::line::{Plan, Stage, Supply};
use crate::plan::order::Height;
use crate::plan::preference::{Figures, Objective};
use crate::plan::rate::EXTRACTORS_PER_BELT;
use crate::plan::unlock::Unlock;
use crate::recipe::Step;
use crate::search::Action;
use std::sync::Arc;

/// A checked plan, and the same in the pool's terms.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub plan: Arc<Plan>,
    pub schedule: Schedule,
    /// What comes out for each goal.
    pub made: Vec<ShapeId>,
    pub figures: Figures,
    /// The objective, as this pool weighs it against the other figures.
    pub cost: f64,
}

impl Candidate {
    /// Whether this pool takes it for a gain on `other`.
    pub(super) fn gains_on(&self, other: &Self) -> bool {
        self.figures.by_demands(other.figures).then((self.cost + 1e-7).total_cmp(&other.cost)).is_lt()
    }
}

impl Workspace {
    /// How much of each of `made` one target holds.
    pub(super) fn demands(&self, made: &[ShapeId]) -> Vec<(ShapeId, f64)> {
        made.iter().copied().zip(self.order.shares()).collect()
    }

    /// Learns the steps of a checked plan.
    pub(super) fn adopt(&mut self, plan: &Arc<Plan>) -> Candidate {
        let (schedule, made) = self.learn(&Draft::of_plan(plan));
        self.judged(plan.clone(), schedule, made)
    }

    /// Merges the equal runs of `schedule`, runs its steps anew on whole shapes, and has the result checked.
    pub(super) fn candidate(&mut self, mut schedule: Schedule, made: Vec<ShapeId>) -> Result<Candidate, BalanceError> {
        self.pool.work += 60 * schedule.0.len() as u64;
        let demands = self.demands(&made);
        if self.order.game.locked.has(Unlock::Trash) {
            for (spare, amount) in schedule.leftovers(&demands) {
                schedule.0.extend(self.disposal(spare).into_iter().map(|run| (run, amount)));
            }
        }
        let schedule = schedule.merged(&demands);
        let plan = self.order.at_its_rate(self.plan(&schedule, &demands)?);
        Ok(self.judged(plan.into(), schedule, made))
    }

    fn judged(&self, plan: Arc<Plan>, schedule: Schedule, made: Vec<ShapeId>) -> Candidate {
        let (figures, heuristic) = (Figures::of(&plan, self.order.objective), &self.pool.heuristic);
        let stages = figures.stages as f64;
        let cost = match self.order.objective {
            Objective::Buildings if heuristic.size.is_some() => {
                figures.cost + stages / 1024.0 + figures.load / 65_536.0
            }
            Objective::Buildings => figures.load,
            _ => plan.machines() + (heuristic.supply - EXTRACTORS_PER_BELT) * plan.raw() + heuristic.stage * stages,
        };
        Candidate { plan, schedule, made, figures, cost }
    }

    /// Half destroyers, with turns between them, that leave nothing of `spare`. None if the factory has no such steps.
    fn disposal(&mut self, mut spare: ShapeId) -> Vec<Run> {
        let (Self { pool, forms, .. }, mut runs) = (self, Vec::new());
        if forms.halves(pool, spare) == [None; 2] || !pool.ops.has(Op::DestroyHalf) {
            return runs;
        }
        // The first one leaves at most a half, and that fits the west in some rotation.
        for is_last in [false, true] {
            let (class, from) = (pool[spare].class, pool.orientation(spare));
            let west = pool[class].shapes().filter(|&id| forms.halves(pool, id)[0].is_none()).collect::<Vec<_>>();
            let cost = |id: &ShapeId| pool.turns(class).cost(from, pool.orientation(*id));
            match west.into_iter().filter(|id| cost(id).is_finite()).min_by(|a, b| cost(a).total_cmp(&cost(b))) {
                Some(west) => {
                    runs.extend(pool.route(spare, west));
                    runs.push(forms.run(pool, Op::DestroyHalf.into(), [west; 2]));
                    return runs;
                }
                None if is_last => {}
                None => {
                    runs.push(forms.run(pool, Op::DestroyHalf.into(), [spare; 2]));
                    spare = runs[0].outputs[0];
                }
            }
        }
        Vec::new()
    }

    fn plan(&self, schedule: &Schedule, demands: &[(ShapeId, f64)]) -> Result<Plan, BalanceError> {
        let (order, mut shapes, mut stages) = (&self.order, self.starts.clone(), Vec::new());
        let supply = |(id, amount)| Some(Supply { shape: self.starts.get(&id)?.clone(), amount });
        let supplies = schedule.supplies(demands).into_iter().filter_map(supply).collect();
        let higher = order.factory.board.usual_heights().pop().filter(|_| order.height == Height::Open);
        for (stage, (run, runs)) in schedule.0.iter().enumerate() {
            let Action { op, colour } = run.action;
            let takes_colour = order.goals[0].0.is_in_game_notation() && matches!(op, Op::Paint | Op::CrystalGenerator);
            let inputs = run.inputs().iter().map(|input| shapes.get(input).cloned()).collect::<Option<_>>();
            let step = inputs.and_then(|inputs| Step::run(op, inputs, takes_colour.then_some(colour)).ok());
            let can_overflow = matches!(op, Op::Stack | Op::PinPush);
            let step = step.filter(|step| higher.is_none_or(|board| !can_overflow || step.on(board).is_some()));
            let step = step.ok_or(BalanceError::Wrong { stage })?;
            shapes.extend(run.outputs.into_iter().zip(step.outputs.iter().cloned()));
            stages.push(Stage { step, runs: *runs });
        }
        let made = demands.iter().zip(&order.goals).map(|((id, _), (goal, _))| shapes.get(id).unwrap_or(goal).clone());
        Plan::balance(&order.factory, &order.game, order.targets(made), supplies, stages)
    }
}
