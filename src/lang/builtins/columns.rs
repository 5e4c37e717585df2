//! Whether one column can be part of a craftable shape.

use super::Invocation;
use crate::engine::Question;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Answered, Value};
use crate::recipe::Factory;
use crate::shape::{Board, MAX_SIDE, Shape};
use crate::text::quoted;

/// Asks about the column beside a wall of solids. What rules that shape out lies in the column alone, whatever is
/// beside it, and from three parts on every other column is built beside such a wall.
pub(super) fn column_craftable(call: &mut Invocation) -> Result<Value> {
    let (parts, text) = (call.evaluator.board().parts(), call.string(0)?);
    let walled = call.read(0, |_| beside_a_wall(text.read().trim(), parts))?;
    let (env, factory) = (&call.evaluator.env, Factory::standard(walled.board()));
    let answer = env.engine.craftable(Question::in_factory(vec![walled], &factory, &env.settings.engine));
    call.evaluator.check_cancel()?;
    if !call.evaluator.env.settings.engine.is_standard() {
        call.evaluator.note("the answer is for the usual start shapes and operations, not for those that are set");
    }
    Ok(Value::Column(Answered::new(answer)))
}

/// `S-c` on four parts is `SS--:-S--:cS--`, on a board of its own height.
fn beside_a_wall(column: &str, parts: usize) -> Result<Shape> {
    let cells = short_cells(column, parts).ok_or_else(|| {
        ScriptError::new(format!("{} is not a column", quoted(column)))
            .help("write its cells from the ground up, as S, P, c and -, with no colons: \"SS-c-S\"".to_owned())
    })?;
    let cells = Some(cells.trim_end_matches('-')).filter(|cells| !cells.is_empty()).unwrap_or("-");
    if cells.len() > MAX_SIDE {
        return Err(ScriptError::past_limit("the column is too high", MAX_SIDE, "layers"));
    }
    let layers: Vec<_> = cells.chars().map(|cell| format!("{:-<parts$.parts$}", format!("{cell}S"))).collect();
    let board = Board::new(cells.len(), parts).map_err(ScriptError::new)?;
    Shape::parse(&layers.join(":"), board).map_err(ScriptError::new)
}

/// The column in short notation. Text that could be in either, such as `P-P-`, is taken to be in that one.
fn short_cells(column: &str, parts: usize) -> Option<String> {
    if column.chars().all(|cell| "SPc-".contains(cell)) {
        return Some(column.into());
    }
    let board = Board::new(1, parts).ok()?;
    let short = |cell: &[u8]| {
        let layer = str::from_utf8(cell).ok()?.to_owned() + &"--".repeat(parts - 1);
        Shape::parse(&layer, board).ok().filter(Shape::is_in_game_notation)?.structure().to_string().chars().next()
    };
    column.as_bytes().chunks(2).map(short).collect()
}
