//! Production lines.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::engine::{Dialect, Goal, Question};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Answered, Value};
use crate::plan::{self, Objective, Planned};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "plan",
        parameters: &[Required("shape"), Optional("rate"), Optional("minimise")],
        help: "The cheapest production line that is found within `set time`, shown for `rate` shapes a minute. It \
               minimises `\"machines\"` or `\"raw\"` shapes. For what is left out, the setting of that name holds. \
               Until a factory is chosen, it uses the game's, and until the layers or a scenario are, the line holds \
               on four layers and on five. `steps`, `minimal`, `lower_bound` and `svg` take a plan as they take a recipe.",
        example: "plan(CrCrCrCr:RuRuRuRu, 300)\nassert minimal(plan(Su----Su, 120, \"raw\"))",
        run: plan,
    },
    Builtin {
        name: "machines",
        parameters: &[Required("plan")],
        help: "The machines and extractors that one full belt of a plan's target needs, rounded up to a whole number.",
        example: "machines(plan(CrCrCrCr:RuRuRuRu)) -> 18",
        run: |call| Ok(rounded_up(planned(call)?.plan.machines())),
    },
    Builtin {
        name: "blueprint",
        parameters: &[Required("plan"), Optional("sandbox")],
        help: "A string to paste into the game, which builds the very steps of a plan, for its rate. It has passed \
               the simulator. If `sandbox`, or else the setting of that name, is true, producers feed it.",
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
    let Planned { objective, lower_bound, .. } = *planned(call)?;
    Ok(rounded_up(if objective == Objective::Raw { lower_bound.floor() } else { lower_bound }))
}

pub(super) fn planned<'c>(call: &'c Invocation) -> Result<&'c Planned> {
    call.read(0, |value| plan_in(value)?.planned())
}

fn plan_in(value: &Value) -> Result<&Answered> {
    match value {
        Value::Plan(answered) => answered.planned().map(|_| &**answered),
        _ => Err(value.is_not("a plan").help("plan(x) gives one".to_owned())),
    }
}

fn plan(call: &mut Invocation) -> Result<Value> {
    let (shape, mut settings) = (call.shape(0)?, call.evaluator.env.settings.engine.clone());
    let at_rate = |rate: &Value| Ok(Goal::at_rate(shape.clone(), rate.integer()? as f64)?);
    let goal = call.optional(1, |call, index| call.read(index, at_rate))?.unwrap_or(shape.into());
    if let Some(figure) = call.optional(2, |call, index| call.string(index))? {
        call.read(2, |_| Ok(settings.set("minimise", &figure.read())?))?;
    }
    let question = Question::new([goal], settings)?;
    let value = |answer| Value::Plan(Answered::new(answer));
    let (answer, evaluator) = (call.run_job(|engine| Ok(engine.plan(question)?), value)?, &mut *call.evaluator);
    match answer.planned() {
        Some(_) => answer.note().iter().for_each(|note| evaluator.note(&note.text(Dialect::Statement))),
        None => evaluator.check_cancel()?,
    }
    Ok(evaluator.best_so_far(value(answer)))
}

fn blueprint(call: &mut Invocation) -> Result<Value> {
    let sandbox = call.optional(1, |call, index| call.read(index, Value::truth))?;
    let (plan, mut answer) = (call.value(0).clone(), call.read(0, plan_in)?.answer.clone());
    answer.question.settings.sandbox = sandbox.unwrap_or(call.evaluator.env.settings.engine.sandbox);
    let answer = call.run_job(|engine| Ok(engine.export(answer)), |_| plan.clone())?;
    if answer.export().is_err() {
        // The plan may have taken long to find, and be bound to no name.
        call.evaluator.best_so_far(plan);
        call.evaluator.check_cancel()?;
    }
    Ok(call.evaluator.best_so_far(Value::string(&answer.export().map_err(ScriptError::new)?.string)?))
}
