//! Pictures that show more than a shape from above.

use super::Parameter::*;
use super::steps::step;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::value::{Origin, Value};
use crate::render::{self, Sheet, View};
use crate::shape::{Board, Shape};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "trace",
        parameters: &[Required("result")],
        help: "The operation that made a shape or a pair, in slow motion: what shatters, what falls and what is cut \
               off. It also takes a recipe, a step of one, or a list of steps. Also a command.",
        example: "trace pin_push(c-P-:cScS:c---:c---:c---)\nr = solve(cc--:cc--)\ntrace r[-1]",
        run: |call| Value::picture(trace(call)?),
    },
    Builtin {
        name: "side",
        parameters: &[Required("shape")],
        help: "A shape from the side, which shows its overhangs: the ring unrolled, a row a layer, with the ground at \
               the bottom. The shapes of a list or a pair stand side by side.",
        example: "side(P-P-:--P-:-ScS)",
        run: |call| Value::picture(Sheet::of_shapes(View::Side, &shapes(call)?)),
    },
];

/// The shape or the shapes in the first argument, which may differ in notation.
pub(super) fn shapes(call: &Invocation) -> Result<Vec<Shape>> {
    call.read(0, |value| {
        let (items, board) = (value.one_or_many(), call.evaluator.board());
        check_size(items.len(), board)?;
        if items.is_empty() {
            return Err(ScriptError::new("the list has no shapes"));
        }
        items.iter().map(|item| Ok(item.shape(board)?.shape().into_owned())).collect()
    })
}

pub(super) fn check_size(count: usize, board: Board) -> Result<()> {
    if count <= limits::PICTURE_CELLS / board.cells() {
        return Ok(());
    }
    let advice = format!("on {board}, take a slice such as x[0..{}]", limits::PICTURE_CELLS / board.cells());
    Err(ScriptError::past_limit("this is too much for one picture", limits::PICTURE_CELLS, "cells").help(advice))
}

fn trace(call: &Invocation) -> Result<Sheet> {
    let is_step = |item: &Value| matches!(item, Value::String(text) if text.read().contains('('));
    match call.value(0) {
        Value::Recipe(answered) => call.read(0, |_| {
            let recipe = &answered.solution()?.recipe;
            check_size(recipe.steps().len(), recipe.factory().board)?;
            match recipe.steps() {
                [] => Err(ScriptError::new("the recipe has no steps")),
                steps => Ok(render::trace(steps)),
            }
        }),
        value if value.one_or_many().first().is_some_and(is_step) => call.read(0, |_| {
            let (items, board) = (value.one_or_many(), call.evaluator.board());
            check_size(items.len(), step(&items[0], board)?.inputs[0].board())?;
            Ok(render::trace(&items.iter().map(|item| step(item, board)).collect::<Result<Vec<_>>>()?))
        }),
        _ => last_operation(call),
    }
}

fn last_operation(call: &Invocation) -> Result<Sheet> {
    let made = call.several(0)?;
    let steps = made.iter().map(|made| made.last_step(made.board())).collect::<Result<Vec<_>>>()?;
    call.read(0, |_| match (made[0].origin, &steps[0]) {
        (Origin::Settled, _) if let ([_], Some(input)) = (&made[..], made[0].inputs().next()) => {
            Ok(render::trace_settle(&input.shape()))
        }
        (_, Some(step)) if steps.iter().all(|other| other.as_ref() == Some(step)) => {
            Ok(render::trace(std::slice::from_ref(step)))
        }
        _ => Err(ScriptError::new("this is not the result of one operation").help(
            "give `trace` an operation, as in: trace pin_push(x), or a recipe, as in: trace solve(x)".to_owned(),
        )),
    })
}
