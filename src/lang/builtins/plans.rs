//! Production lines.

use super::Parameter::*;
use super::steps::step;
use super::{Builtin, Invocation};
use crate::engine::{Answer, DEFAULT, Dialect, Engine, Goal, Job, Question};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Answered, Value};
use crate::plan::{self, Objective, Planned, Rate, WrittenRow};
use crate::shape::{Board, Shape};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "plan",
        parameters: &[Required("shape"), Optional("rate"), Optional("minimise")],
        help: "The cheapest production line that is found within `set time`. Given a list, one line that makes them \
               all, unless `set together false` asks for a list of plans. A goal with its own rate is a pair, or a \
               string such as `\"CuCu----@60\"`. A rate is a number a minute, or a string as `--rate` takes it. It \
               minimises `\"buildings\"`, `\"machines\"` or `\"raw\"` shapes. For what is left out, the setting of that \
               name holds. Until a factory is chosen, it uses the game's, and until the layers or a scenario are, the \
               line holds on four layers and on five. `steps`, `minimal`, `lower_bound`, `fields`, `improve`, `svg` and \
               `write` take a plan as they take a recipe. Also a command.",
        example: "plan CrCrCrCr:RuRuRuRu\nplan([(CuCu----, 60), ----CuCu], \"1/2 belt\")\n\
                  assert minimal(plan(Su----Su, 120, \"raw\"))",
        run: plan,
    },
    Builtin {
        name: "buildings",
        parameters: &[Required("plan")],
        help: "The whole extractors, machines and mixers of a plan, at its rate.",
        example: "buildings(plan(CrCrCrCr:RuRuRuRu, 30)) -> 4",
        run: |call| Ok(rounded_up(planned(call)?.plan.cost(Objective::Buildings))),
    },
    Builtin {
        name: "machines",
        parameters: &[Required("plan")],
        help: "The machines and extractors that one full belt of a plan's target needs, with straight stackers, \
               rounded up to a whole number.",
        example: "machines(plan(CrCrCrCr:RuRuRuRu)) -> 18",
        run: |call| Ok(rounded_up(planned(call)?.plan.machines())),
    },
    Builtin {
        name: "plan_of",
        parameters: &[Required("goals"), Required("rows")],
        help: "A line that is written out, as `write` saves one. A goal is a list of its shape, its rate, and what comes \
               out for it if that differs. A row is a list of a number of buildings, a rate, and a start shape or a \
               step. It is an error unless every step, flow and count is right, under the current settings.",
        example: "mine = plan_of([[CrCrCrCr, 45]], [[2, 45, CuCuCuCu], [2, 45, \"paint(CuCuCuCu, red)\"]])\n\
                  assert minimal(mine)",
        run: plan_of,
    },
    Builtin {
        name: "blueprint",
        parameters: &[Required("plan"), Optional("sandbox")],
        help: "A string to paste into the game, which builds a plan on platforms, or with `set loose true` without any. It has passed the simulator. If `sandbox`, or else \
               the setting of that name, is true, producers feed it.",
        example: "string = blueprint(plan(CrCrCrCr, 30))\nsplit(string, \"-\")[0] -> \"SHAPEZ2\"",
        run: blueprint,
    },
];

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

/// A rate as a flag would hold it.
fn rate_text(value: &Value) -> Result<String> {
    match value {
        Value::Integer(_) | Value::Fraction(_) => Ok(value.to_string()),
        Value::String(text) => Ok(text.read().to_string()),
        _ => Err(value.is_not("a rate").help("write a number a minute, or a string such as \"4 belts\"".to_owned())),
    }
}

fn shape(value: &Value, board: Board) -> Result<Shape> {
    Ok(value.shape(board)?.shape().into_owned())
}

/// A shape and its rate, unless the value is a plain shape or several goals.
fn rated(value: &Value, board: Board) -> Option<Result<Goal>> {
    let goal = |shape: Result<Shape>, rate: &str| Ok(Goal::at(shape?, rate)?);
    match (value, &value.one_or_many()[..]) {
        (Value::String(text), _) => {
            let text = text.read();
            let (code, rate) = text.split_once('@')?;
            Some(goal(Shape::parse(code.trim(), board).map_err(ScriptError::new), rate))
        }
        (_, [own, rate]) if rate.shape(board).is_err() => {
            let rate = rate_text(rate).ok().filter(|rate| !rate.contains('@'))?;
            Some(goal(shape(own, board), &rate))
        }
        _ => None,
    }
}

fn plan(call: &mut Invocation) -> Result<Value> {
    let (board, mut settings) = (call.evaluator.board(), call.evaluator.env.settings.engine.clone());
    let goal = |value: &Value| rated(value, board).unwrap_or_else(|| shape(value, board).map(Goal::from));
    let is_list = matches!(call.value(0), Value::List(_) | Value::Pair(_) | Value::Set(_))
        && rated(call.value(0), board).is_none();
    let goals: Vec<_> =
        call.read(
            0,
            |value| if is_list { value.one_or_many().iter().map(goal).collect() } else { Ok(vec![goal(value)?]) },
        )?;
    call.optional(1, |call, index| call.read(index, |rate| Ok(settings.set("rate", &rate_text(rate)?)?)))?;
    if let Some(figure) = call.optional(2, |call, index| call.string(index))? {
        call.read(2, |_| Ok(settings.set("minimise", &figure.read())?))?;
    }
    let is_apart = is_list && settings.together == Some(false);
    settings.together = settings.together.or(is_list.then_some(true));
    let mut line = |goals| {
        let question = Question::new(goals, settings.clone())?;
        search(call, |engine| Ok(engine.plan(question)?))
    };
    if is_apart {
        Value::list(goals.into_iter().map(|goal| line(vec![goal])).collect::<Result<Vec<_>>>()?)
    } else {
        line(goals)
    }
}

pub(super) fn improve(call: &mut Invocation) -> Result<Value> {
    let (given, settings) = (call.read(0, plan_in)?.answer.clone(), call.evaluator.env.settings.engine.clone());
    search(call, |engine| Ok(engine.improve_plan(given, &settings)?))
}

fn search(call: &mut Invocation, start: impl FnOnce(&Engine) -> Result<Job>) -> Result<Value> {
    let value = |answer: Answer| Value::Plan(Answered::new(answer));
    let (answer, evaluator) = (call.run_job(start, value)?, &mut *call.evaluator);
    match answer.planned() {
        Some(_) => answer.note().iter().for_each(|note| evaluator.note(&note.text(Dialect::Statement))),
        None => evaluator.check_cancel()?,
    }
    Ok(evaluator.best_so_far(value(answer)))
}

fn plan_of(call: &mut Invocation) -> Result<Value> {
    let (board, mut settings) = (call.evaluator.board(), call.evaluator.env.settings.engine.clone());
    // Each goal has its own, which `max` would refuse.
    settings.set("rate", DEFAULT)?;
    let goal = |goal: Value| match &goal.one_or_many()[..] {
        [own, rate, made @ ..] if made.len() < 2 => {
            Ok((Goal::at(shape(own, board)?, &rate_text(rate)?)?, shape(made.first().unwrap_or(own), board)?))
        }
        _ => Err(goal.is_not("a goal and its rate")),
    };
    let row = |row: Value| match &row.one_or_many()[..] {
        [count, rate, what] => {
            let is_step = matches!(what, Value::String(text) if text.read().contains('('));
            let what = if is_step { Ok(step(what, board)?) } else { Err(shape(what, board)?) };
            let amount = Rate::read(&rate_text(rate)?).ok_or_else(|| rate.is_not("a rate"))?;
            Ok(WrittenRow { count: count.integer()?, rate: amount, step_or_start: what })
        }
        _ => Err(row.is_not("a number of buildings, a rate, and a start shape or a step")),
    };
    let goals: Vec<_> = call.read(0, |goals| goals.one_or_many().into_iter().map(goal).collect::<Result<_>>())?;
    let rows: Vec<_> = call.read(1, |rows| rows.one_or_many().into_iter().map(row).collect::<Result<_>>())?;
    let (goals, made): (Vec<_>, Vec<_>) = goals.into_iter().unzip();
    let answer = call.evaluator.env.engine.written_plan(Question::new(goals, settings)?, made, rows)?;
    let answered = Answered::new(answer);
    call.evaluator.record_plan(&answered);
    Ok(Value::Plan(answered))
}

fn blueprint(call: &mut Invocation) -> Result<Value> {
    let sandbox = call.optional(1, |call, index| call.read(index, Value::truth))?;
    let (plan, mut answer) = (call.value(0).clone(), call.read(0, plan_in)?.answer.clone());
    let (own, now) = (&mut answer.question.settings, &call.evaluator.env.settings.engine);
    (own.sandbox, own.loose, own.layout_time) = (sandbox.unwrap_or(now.sandbox), now.loose, now.layout_time);
    let answer = call.run_job(|engine| Ok(engine.export(answer)), |_| plan.clone())?;
    if answer.export().is_err() {
        // The plan may have taken long to find, and be bound to no name.
        call.evaluator.best_so_far(plan);
        call.evaluator.check_cancel()?;
    }
    Ok(call.evaluator.best_so_far(Value::string(&answer.export().map_err(ScriptError::new)?.string)?))
}
