//! Looking at a shape.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::Value;
use crate::shape::{Form, MAX_SIDE, Shape};
use crate::text::{counted, quoted};

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "shape",
        parameters: &[Required("code")],
        help: "Reads a string as a shape on the current board.",
        example: "shape(\"SS--\" + \":\" + \"cc--\") -> SS--:cc--",
        run: |call| call.derived(0).map(Value::Shape),
    },
    Builtin {
        name: "structure",
        parameters: &[Required("shape")],
        help: "The shape in short notation, without its types and colours.",
        example: "structure(CuRrP-cb) -> SSPc",
        run: |call| Ok(call.shape(0)?.structure().into()),
    },
    Builtin {
        name: "stable",
        parameters: &[Required("shape")],
        help: "Whether every part is supported, so that settling would change nothing.",
        example: "assert stable(S---:SS--)\nassert not stable(S---:-S--)",
        run: |call| Ok(call.shape(0)?.stands().into()),
    },
    Builtin {
        name: "layers",
        parameters: &[Required("shape")],
        help: "The layers from the ground up to the highest part, as a list of one-layer shapes.",
        example: "layers(PP--:SScc) -> [PP--, SScc]\nlen(layers(----)) -> 0",
        run: |call| {
            let shape = call.shape(0)?;
            Value::list((0..shape.height()).map(|number| shape.layer(number)))
        },
    },
    Builtin {
        name: "columns",
        parameters: &[Required("shape")],
        help: "The columns, clockwise from the top right, as a list of strings. Each reads from the ground up to the \
               shape's highest layer.",
        example: "columns(PP--:SSc-) -> [\"PS\", \"PS\", \"-c\", \"--\"]",
        run: |call| {
            let shape = call.shape(0)?;
            let (layers, width) = (layer_codes(&shape), if shape.is_in_game_notation() { 2 } else { 1 });
            let column = |part| layers.iter().map(|code| &code[part * width..][..width]).collect::<String>();
            Value::strings((0..shape.board().parts()).map(column))
        },
    },
    Builtin {
        name: "from_layers",
        parameters: &[Required("layers")],
        help: "The shape that has these layers, from the ground up: the inverse of `layers`. Nothing falls.",
        example: "from_layers([PP--, SScc]) -> PP--:SScc\nfrom_layers(reverse(layers(S---:SSSS))) -> SSSS:S---",
        run: from_layers,
    },
    Builtin {
        name: "from_columns",
        parameters: &[Required("columns")],
        help: "The shape that has these columns: the inverse of `columns`. A shorter one ends in gaps. Nothing falls.",
        example: "from_columns([\"PS\", \"PS\", \"-c\", \"\"]) -> PP--:SSc-",
        run: from_columns,
    },
    Builtin {
        name: "canonical",
        parameters: &[Required("shape")],
        help: "One shape that stands for all the rotations and mirror images of this one: the one whose code is first \
               in ASCII order.",
        example: "canonical(SP--) -> --PS\nassert canonical(-SP-) == canonical(PS--)",
        run: |call| Ok(call.derived(0)?.shape().canonical().into()),
    },
    Builtin {
        name: "same_up_to_rotation",
        parameters: &[Required("a"), Required("b")],
        help: "Whether some rotation of `a` is `b`. A mirror image does not count.",
        example: "assert same_up_to_rotation(SP--, --SP)\nassert not same_up_to_rotation(SP--, PS--)",
        run: |call| {
            let (a, b) = (call.shape(0)?, call.shape(1)?);
            a.check_alike(&b).map_err(ScriptError::new)?;
            Ok(rotations(&a).any(|turned| turned == b).into())
        },
    },
];

fn layer_codes(shape: &Shape) -> Vec<String> {
    shape.to_string().split(':').take(shape.height()).map(String::from).collect()
}

fn rotations(shape: &Shape) -> impl Iterator<Item = Shape> {
    (0..shape.board().parts()).map(|places| shape.rotate_by(places))
}

/// The items of the argument, of which there may be no more than `most`.
fn few_items(call: &Invocation, most: usize, noun: &str) -> Result<Vec<Value>> {
    call.read(0, |value| match value.length()? {
        length if length > most as i64 => {
            let board = call.evaluator.board();
            Err(ScriptError::new(format!("the {board} board has {}, not {length}", counted(most, noun))))
        }
        _ => value.items()?.collect(),
    })
}

fn from_layers(call: &mut Invocation) -> Result<Value> {
    let board = call.evaluator.board();
    let layer = |item: &Value| match item.shape(board)?.shape().into_owned() {
        layer if layer.height() > 1 => Err(item.is_not("one layer")),
        layer => Ok(layer),
    };
    let layers = few_items(call, board.layers(), "layer")?;
    call.read(0, |_| {
        let layers = layers.iter().map(layer).collect::<Result<Vec<_>>>()?;
        // An empty layer suits either notation.
        let empty = Shape::bare(board, Form::<u32>::EMPTY);
        let model = layers.iter().find(|layer| !layer.is_empty()).or(layers.first()).unwrap_or(&empty);
        let gaps = "-".repeat(model.to_string().len());
        let code = |layer: &Shape| {
            if layer.is_empty() { Ok(gaps.clone()) } else { model.check_alike(layer).map(|()| layer.to_string()) }
        };
        let codes = layers
            .iter()
            .chain(layers.is_empty().then_some(&empty))
            .map(code)
            .collect::<std::result::Result<Vec<_>, _>>();
        Shape::parse(&codes.map_err(ScriptError::new)?.join(":"), board).map(Value::from).map_err(ScriptError::new)
    })
}

fn from_columns(call: &mut Invocation) -> Result<Value> {
    let board = call.evaluator.board();
    let columns = few_items(call, board.parts(), "part")?;
    call.read(0, |value| {
        let text = |item: &Value| match item {
            Value::String(text) if text.bytes() <= 2 * MAX_SIDE => Ok(Vec::from_iter(text.read().chars())),
            _ => Err(item.is_not("a column, such as \"PS-c\"")),
        };
        let columns = columns.iter().map(text).collect::<Result<Vec<_>>>()?;
        if columns.len() < board.parts() {
            return Err(value.is_not(&format!("a list of {}", counted(board.parts(), "column"))));
        }
        // Pins and gaps alone can be read in either notation, and are taken to be in the short one.
        let width = if columns.iter().flatten().all(|letter| "SPc-".contains(*letter)) { 1 } else { 2 };
        let height = columns.iter().map(|column| column.len().div_ceil(width)).max().unwrap_or(0).max(1);
        let cell = |column: &Vec<char>, layer| {
            String::from_iter((0..width).map(|at| column.get(layer * width + at).unwrap_or(&'-')))
        };
        let layers = (0..height).map(|layer| columns.iter().map(|column| cell(column, layer)).collect::<String>());
        let code = Vec::from_iter(layers).join(":");
        let refused = |fault| ScriptError::new(fault).note(format!("these columns give {}", quoted(&code)));
        Shape::parse(&code, board).map(Value::from).map_err(refused)
    })
}
