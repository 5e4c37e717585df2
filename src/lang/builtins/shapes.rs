//! Looking at a shape.

use super::Builtin;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Text, Value};
use crate::shape::Shape;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "shape",
        parameters: &["code"],
        help: "Reads a string as a shape on the current board.",
        example: "shape(\"SS--\" + \":\" + \"cc--\") -> SS--:cc--",
        run: |call| call.derived(0).map(Value::Shape),
    },
    Builtin {
        name: "structure",
        parameters: &["shape"],
        help: "The shape in short notation, without its types and colours.",
        example: "structure(CuRrP-cb) -> SSPc",
        run: |call| Ok(call.shape(0)?.structure().into()),
    },
    Builtin {
        name: "stable",
        parameters: &["shape"],
        help: "Whether every part is supported, so that settling would change nothing.",
        example: "assert stable(S---:SS--)\nassert not stable(S---:-S--)",
        run: |call| Ok(call.shape(0)?.stands().into()),
    },
    Builtin {
        name: "layers",
        parameters: &["shape"],
        help: "The layers from the ground up to the highest part, as a list of one-layer shapes.",
        example: "layers(PP--:SScc) -> [PP--, SScc]\nlen(layers(----)) -> 0",
        run: |call| {
            let shape = call.shape(0)?;
            let read = |layer: &String| Shape::parse(layer, shape.board()).map_err(ScriptError::new);
            Value::list(layer_codes(&shape).iter().map(read).collect::<Result<Vec<_>>>()?)
        },
    },
    Builtin {
        name: "columns",
        parameters: &["shape"],
        help: "The columns, clockwise from the top right, as a list of strings. Each reads from the ground up to the \
               shape's highest layer.",
        example: "columns(PP--:SSc-) -> [\"PS\", \"PS\", \"-c\", \"--\"]",
        run: |call| {
            let shape = call.shape(0)?;
            let (layers, width) = (layer_codes(&shape), if shape.is_in_game_notation() { 2 } else { 1 });
            let column = |part| Text::of(layers.iter().map(|code| &code[part * width..][..width]).collect::<String>());
            Value::list((0..shape.board().parts()).map(column).collect::<Result<Vec<_>>>()?)
        },
    },
    Builtin {
        name: "canonical",
        parameters: &["shape"],
        help: "One shape that stands for all the rotations and mirror images of this one: the one whose code is first \
               in ASCII order.",
        example: "canonical(SP--) -> --PS\nassert canonical(-SP-) == canonical(PS--)",
        run: |call| {
            let shape = call.shape(0)?;
            let first = rotations(&shape).chain(rotations(&shape.mirror())).min_by_key(Shape::to_string);
            Ok(first.unwrap_or(shape).into())
        },
    },
    Builtin {
        name: "same_up_to_rotation",
        parameters: &["a", "b"],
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
