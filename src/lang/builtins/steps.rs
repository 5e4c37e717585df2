//! Reading a step from its text.

use super::Invocation;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::Value;
use crate::physics::Op;
use crate::recipe::Step;
use crate::shape::{Board, Colour, Shape};
use crate::text::quoted;

pub(super) fn as_map(call: &mut Invocation) -> Result<Value> {
    let board = call.evaluator.board();
    let Step { op, inputs, colour, outputs } = call.read(0, |value| step(value, board))?;
    let list = |shapes: Vec<Shape>| Value::list(shapes.into_iter().map(|shape| shape.on(board).unwrap_or(shape)));
    let fields = [("op", Value::string(op.name())?), ("inputs", list(inputs)?), ("outputs", list(outputs)?)];
    Value::record(fields.into_iter().chain(colour.map(|colour| ("colour", colour.into()))))
}

/// Reads a step as a recipe gives it, such as `paint(CuCu----, red) -> CrCr----`. The result may be left out.
///
/// One that was taken from a recipe or a plan is read on the board of that.
pub(super) fn step(value: &Value, board: Board) -> Result<Step> {
    let no_step = || value.is_not("a step").help("r[0] is the first step of the recipe r".to_owned());
    let Value::String(text) = value else { return Err(no_step()) };
    let (board, text) = (text.board().unwrap_or(board), text.read());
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
        return Err(ScriptError::new(format!("on {board} the step is {step}, not {}", quoted(&text))));
    }
    Ok(step)
}
