//! Can it be made, and why?

use super::Parameter::*;
use super::pictures::check_size;
use super::{Builtin, Invocation};
use crate::engine::Question;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Answered, Value};
use std::rc::Rc;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "craftable",
        parameters: &[Required("shape")],
        help: "Whether the shape can be made: `true`, `false` or `unknown`. A terminal shows the reason too. Also a \
               command.",
        example: "craftable P-P-:--P-:-ScS\nassert craftable(S---:cccc) == false",
        run: |call| ask(call).map(Value::Craftable),
    },
    Builtin {
        name: "is_craftable",
        parameters: &[Required("shape")],
        help: "Whether the shape can be made: `true` or `false`. An undecided shape is an error.",
        example: "assert is_craftable(cc--:cc--)\nassert not is_craftable(----:SSSS)",
        run: |call| {
            let answer = &ask(call)?.answer;
            answer.craftable().map(Value::from).ok_or_else(|| {
                let (shape, reason) = (&answer.question.shapes[0], answer.reason().unwrap_or_default());
                ScriptError::new(format!("{shape} is undecided: {reason}"))
                    .help("craftable(x) gives `unknown` instead, and `set time` or `set work` allows longer".to_owned())
            })
        },
    },
    Builtin {
        name: "column_craftable",
        parameters: &[Required("column")],
        help: "Whether any craftable shape of the current width has this column. The column is a string that reads \
               from the ground up, as `columns` gives it. It may be higher than the board, and its types and colours \
               are ignored.",
        example: "assert column_craftable(\"SS-c-S\")\nassert not column_craftable(\"cS-S-c\")",
        run: super::columns::column_craftable,
    },
    Builtin {
        name: "why",
        parameters: &[Required("shape")],
        help: "The answer of `craftable` with its reason drawn. For a shape with crystals that can be made, that is a \
               story in pictures: which crystals are scaffolding, where they shatter, and what drops. Given a recipe, \
               or the shape whose recipe is `_`, it explains that recipe by its own steps. It also explains what \
               `craftable` or `column_craftable` gave. Also a command.",
        example: "why P-P-:--P-:-ScS\nwhy S---:cccc\nwhy solve(cc--:cc--)",
        run: why,
    },
    Builtin {
        name: "verdict",
        parameters: &[Required("shape")],
        help: "The answer of `craftable` as a map: `\"craftable\"`, the `\"reason\"` as a sentence, and a short, stable \
               `\"kind\"` of reason. It also takes what `craftable` or `column_craftable` gave.",
        example: "v = verdict(----:SSSS)\nv[\"craftable\"] -> false\nv[\"kind\"] -> \"falls\"",
        run: |call| {
            let answer = &ask(call)?.answer;
            let craftable = answer.craftable().map_or(Value::Unknown, Value::from);
            let (reason, kind) = (answer.reason().unwrap_or_default(), answer.kind().unwrap_or_default());
            Value::record([
                ("craftable", craftable),
                ("reason", Value::string(reason)?),
                ("kind", Value::string(kind)?),
            ])
        },
    },
];

fn why(call: &mut Invocation) -> Result<Value> {
    let asked = match call.value(0) {
        Value::Recipe(answered) => {
            let (steps, board) = (call.value(0).length().unwrap_or(0), answered.answer.question.factory.board);
            let advice = "`trace` shows some of its steps, as in: trace r[0..9]".to_owned();
            call.read(0, |_| check_size(steps as usize, board).map_err(|fault| fault.help(advice)))?;
            answered.clone()
        }
        Value::Craftable(_) | Value::Column(_) => ask(call)?,
        _ => {
            let question = call.evaluator.question([call.shape(0)?])?;
            match call.evaluator.bound("_").and_then(|last| recipe_for(&question, last)) {
                Some(last) => last,
                None => ask(call).inspect(|_| point_to_own_recipe(call, &question))?,
            }
        }
    };
    let answer = call.evaluator.env.engine.explained(asked.answer.clone());
    call.evaluator.check_cancel().map(|()| Value::Why(Answered::new(answer)))
}

/// `value`, if it is a recipe that answers `question`.
fn recipe_for(question: &Question, value: &Value) -> Option<Rc<Answered>> {
    let Value::Recipe(answered) = value else { return None };
    let recipe = &answered.answer.solution()?.recipe;
    (recipe.goals() == question.shapes && *recipe.factory() == question.recipe_factory()).then(|| answered.clone())
}

/// The way that `why` tells of a shape must not pass for a recipe that the user has for it.
fn point_to_own_recipe(call: &mut Invocation, question: &Question) {
    let bindings = call.evaluator.env.bindings.sorted();
    if let Some((name, _)) = bindings.iter().find(|(_, value)| recipe_for(question, value).is_some()) {
        call.evaluator.note(&format!("this is not about your recipe `{name}`; `why {name}` explains that"));
    }
}

/// The verdict on a shape, or the one that the argument is already.
fn ask(call: &mut Invocation) -> Result<Rc<Answered>> {
    if let Value::Craftable(answered) | Value::Column(answered) = call.value(0) {
        return Ok(answered.clone());
    }
    call.evaluator.checkpoint();
    let answer = call.evaluator.env.engine.craftable(call.evaluator.question([call.shape(0)?])?);
    call.evaluator.check_cancel().map(|()| Answered::new(answer))
}
