//! Pictures that show more than a shape from above.

use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::limits;
use crate::lang::value::{Origin, Value};
use crate::physics::Op;
use crate::recipe::Step;
use crate::render::{self, Sheet, View};
use crate::shape::{Board, Colour, Shape};
use crate::text::quoted;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "trace",
        parameters: &["result"],
        help: "The operation that made a shape or a pair, in slow motion: what shatters, what falls and what is cut \
               off. It also takes a recipe, a step of one, or a list of steps. Also a command.",
        example: "trace pin_push(c-P-:cScS:c---:c---:c---)\nr = solve(cc--:cc--)\ntrace r[-1]",
        run: |call| Value::picture(trace(call)?),
    },
    Builtin {
        name: "side",
        parameters: &["shape"],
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
        items.iter().map(|item| Ok(item.shape(board)?.shape.clone())).collect()
    })
}

fn check_size(count: usize, board: Board) -> Result<()> {
    if count <= limits::PICTURE_CELLS / board.cells() {
        return Ok(());
    }
    let advice = format!("on {board}, take a slice such as x[0..{}]", limits::PICTURE_CELLS / board.cells());
    Err(ScriptError::past_limit("this is too much for one picture", limits::PICTURE_CELLS, "cells").help(advice))
}

fn trace(call: &Invocation) -> Result<Sheet> {
    let is_step = |item: &Value| matches!(item, Value::String(text) if text.contains('('));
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
            let board = call.evaluator.board();
            check_size(value.one_or_many().len(), board)?;
            Ok(render::trace(&value.one_or_many().iter().map(|item| step(item, board)).collect::<Result<Vec<_>>>()?))
        }),
        _ => last_operation(call),
    }
}

/// Reads a step as a recipe gives it, such as `paint(CuCu----, red) -> CrCr----`. The result may be left out.
fn step(value: &Value, board: Board) -> Result<Step> {
    let no_step = || value.is_not("a step").help("r[0] is the first step of the recipe r".to_owned());
    let Value::String(text) = value else { return Err(no_step()) };
    let (name, rest) = text.split_once('(').ok_or_else(no_step)?;
    let (op, (arguments, result)) = Op::from_name(name.trim()).zip(rest.split_once(')')).ok_or_else(no_step)?;
    let mut arguments = arguments.split(',').map(str::trim);
    let shape = |code: &str| Shape::parse(code, board).map_err(ScriptError::new);
    let inputs = arguments.by_ref().take(op.inputs()).map(shape).collect::<Result<Vec<_>>>()?;
    let named = |name| Colour::from_name(name).ok_or_else(no_step);
    let colour = arguments.next().map(named).transpose()?;
    let takes_colour = matches!(op, Op::Paint | Op::CrystalGenerator);
    if inputs.len() < op.inputs() || arguments.next().is_some() || (colour.is_some() && !takes_colour) {
        return Err(no_step());
    }
    let step = Step::run(op, inputs, colour).map_err(ScriptError::new)?;
    if result.trim().is_empty() {
        return Ok(step);
    }
    let stated = result.trim().strip_prefix("->").ok_or_else(no_step)?.split(',');
    if stated.map(|code| shape(code.trim_matches([' ', '(', ')']))).collect::<Result<Vec<_>>>()? != step.outputs {
        return Err(ScriptError::new(format!("on {board} the step is {step}, not {}", quoted(text))));
    }
    Ok(step)
}

fn last_operation(call: &Invocation) -> Result<Sheet> {
    let made = call.several(0)?;
    let steps = made.iter().map(|made| made.last_step(made.shape.board())).collect::<Result<Vec<_>>>()?;
    call.read(0, |_| match (made[0].origin, &steps[0]) {
        (Origin::Settled, _) if made.len() == 1 => Ok(render::trace_settle(&made[0].inputs[0].shape)),
        (_, Some(step)) if steps.iter().all(|other| other.as_ref() == Some(step)) => {
            Ok(render::trace(std::slice::from_ref(step)))
        }
        _ => Err(ScriptError::new("this is not the result of one operation").help(
            "give `trace` an operation, as in: trace pin_push(x), or a recipe, as in: trace solve(x)".to_owned(),
        )),
    })
}
