//! A line that someone has written out, with its counts.

use super::line::{Plan, Stage, Supply};
use super::needs::Breach;
use super::order::{Height, Order};
use super::planned::Planned;
use super::rate::Rate;
use super::unlock::{Unlock, Unlocks};
use crate::recipe::Step;
use crate::shape::Shape;
use crate::text::measured;

pub(crate) struct WrittenRow {
    /// The machines, or the extractors.
    pub count: i64,
    pub rate: Rate,
    pub step_or_start: Result<Step, Shape>,
}

impl Order {
    /// Passes if the rows are a plan for it that keeps to the game, holds on every board and states the right counts.
    pub(crate) fn written(&self, made: Vec<Shape>, rows: Vec<WrittenRow>) -> Result<Planned, String> {
        let (mut supplies, mut stages, mut stated) = (Vec::<Supply>::new(), Vec::new(), [Vec::new(), Vec::new()]);
        for WrittenRow { count, rate, step_or_start } in rows {
            let amount = rate.per_minute(self.game.speed) / self.rate();
            stated[usize::from(step_or_start.is_ok())].push(count);
            match step_or_start {
                Ok(step) if let Some(machine) = Unlock::of(step.op).filter(|&own| self.game.locked.has(own)) => {
                    return Err(format!("step {} {}", stages.len() + 1, Breach::Locked(Unlocks::from_iter([machine]))));
                }
                Ok(step) => stages.push(Stage { step, runs: amount }),
                Err(shape) if supplies.iter().any(|supply| supply.shape == shape) => {
                    return Err(format!("{shape} is supplied twice"));
                }
                Err(shape) => supplies.push(Supply { shape, amount }),
            }
        }
        let plan = Plan::balance(&self.factory, &self.game, self.targets(made), supplies, stages);
        let plan = plan.map_err(|fault| fault.to_string())?;
        let extractors = plan.supplies().iter().map(|one| (one.shape.to_string(), plan.extractors(one), "extractor"));
        let machines =
            (1..).zip(plan.stages()).map(|(number, one)| (format!("step {number}"), plan.count(one), "machine"));
        for ((what, count, noun), stated) in extractors.chain(machines).zip(stated.concat()) {
            if i64::try_from(count) != Ok(stated) {
                return Err(format!("{what} takes {}, not {stated}", measured(count as f64, noun)));
            }
        }
        if let Some(breach) = plan.breaches().first() {
            return Err(format!("the line {breach}"));
        }
        let lowest = self.on_lowest_board();
        let holds = |plan: &Plan| lowest.height == Height::Given || plan.boards().len() > 1;
        let plan = plan.on(lowest.factory.board).filter(holds);
        Ok(Planned::new(
            plan.ok_or("the line depends on the height, and neither layers nor a scenario are set")?,
            &lowest,
        ))
    }
}
