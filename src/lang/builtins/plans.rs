//! Production lines.

use super::{Builtin, Invocation};
use crate::blueprint::export;
use crate::lang::error::{Result, ScriptError};
use crate::lang::settings::parse_objective;
use crate::lang::value::{Line, Value};
use crate::plan::{self, NoPlan, Objective, Planned, Rate};
use crate::render;
use std::rc::Rc;
use std::time::Duration;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "plan",
        parameters: &["shape", "rate?", "minimise?"],
        help: "The cheapest production line that is found within `set time`, shown for `rate` shapes a minute (120, \
               one belt). It minimises `\"machines\"`, or else `\"raw\"` shapes. Until a factory is chosen, it uses \
               the game's, and until the layers or a scenario are, the line holds on four layers and on five. `steps`, `minimal`, `lower_bound` and `svg` take a plan as they take a recipe.",
        example: "plan(CrCrCrCr:RuRuRuRu, 300)\nassert minimal(plan(Su----Su, 120, \"raw\"))",
        run: plan,
    },
    Builtin {
        name: "machines",
        parameters: &["plan"],
        help: "The machines and extractors that one full belt of a plan's target needs, rounded up to a whole number.",
        example: "machines(plan(CrCrCrCr:RuRuRuRu)) -> 18",
        run: |call| Ok(rounded_up(line(call)?.planned()?.plan.machines())),
    },
    Builtin {
        name: "blueprint",
        parameters: &["plan", "sandbox?"],
        help: "A string to paste into the game, which builds the very steps of a plan, for its rate. It has passed the simulator. If \
               `sandbox` is true, producers feed it.",
        example: "string = blueprint(plan(CrCrCrCr, 30))\nsplit(string, \"-\")[0] -> \"SHAPEZ2\"",
        run: blueprint,
    },
];

/// The language has only whole numbers.
fn rounded_up(figure: f64) -> Value {
    Value::Integer(i64::try_from(plan::whole(figure)).unwrap_or(i64::MAX))
}

/// For machines it bounds what `machines` gives. Raw shapes have no such figure, so their bound rounds down.
pub(super) fn lower_bound(call: &Invocation) -> Result<Value> {
    let Planned { objective, lower_bound, .. } = *line(call)?.planned()?;
    Ok(rounded_up(if objective == Objective::Raw { lower_bound.floor() } else { lower_bound }))
}

pub(super) fn line<'c>(call: &'c Invocation) -> Result<&'c Line> {
    call.read(0, |value| match value {
        Value::Plan(line) => line.planned().map(|_| &**line),
        _ => Err(value.is_not("a plan").help("plan(x) gives one".to_owned())),
    })
}

fn plan(call: &mut Invocation) -> Result<Value> {
    let (shape, factory) = (call.shape(0)?, call.evaluator.planning_factory()?);
    let rate = |value: &Value| Rate::new(value.integer()? as f64).map_err(ScriptError::new);
    let rate = call.optional(1, |call, index| call.read(index, rate))?.unwrap_or_default();
    let objective = call.optional(2, |call, index| {
        let name = call.string(index)?;
        call.read(index, |_| parse_objective(name).map_err(ScriptError::new))
    })?;
    let (evaluator, starts) = (&mut *call.evaluator, || factory.from.clone().unwrap_or_default());
    let found = evaluator.watched(call.span, |env, watcher| {
        let report = |best: &Planned| {
            watcher.offer(&|| Value::Plan(Rc::new(Line::new(shape.clone(), Ok(best.clone()), rate, starts()))));
        };
        plan::cheapest(&env.solver, &shape, &factory, env.height, objective.unwrap_or_default(), &env.budget, &report)
    });
    let outcome = match found {
        Ok(planned) => Ok(planned),
        Err(NoPlan::Verdict(verdict)) => evaluator.check_cancel().map(|()| Err(verdict))?,
        Err(NoPlan::NeedsHeight(boards)) => {
            return Err(ScriptError::new(render::height_needed(&shape, &boards, "set ")));
        }
    };
    if let Some(saving) = outcome.as_ref().ok().and_then(|planned| render::plan_saving(planned, "set ")) {
        evaluator.host.note(&saving);
    }
    Ok(evaluator.best_so_far(Value::Plan(Rc::new(Line::new(shape, outcome, rate, starts())))))
}

fn blueprint(call: &mut Invocation) -> Result<Value> {
    let sandbox = call.optional(1, |call, index| call.read(index, Value::truth))?.unwrap_or(false);
    let (line, env) = (line(call)?, &*call.evaluator.env);
    let until_cancelled = env.budget.deadline().at_least(Duration::MAX);
    let outcome = export(&line.planned()?.plan, &line.starts, line.rate, sandbox, &until_cancelled);
    if outcome.is_err() {
        // The plan may have taken long to find, and be bound to no name.
        call.evaluator.best_so_far(call.value(0).clone());
        call.evaluator.check_cancel()?;
    }
    Ok(call.evaluator.best_so_far(Value::string(outcome.map_err(ScriptError::new)?.string)?))
}
