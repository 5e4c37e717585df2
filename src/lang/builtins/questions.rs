//! Can it be made, and why?

use super::{Builtin, Invocation};
use crate::engine::{Answer, Engine, Question};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Answered, Value};
use std::rc::Rc;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "craftable",
        parameters: &["shape"],
        help: "Whether the shape can be made: `true`, `false` or `unknown`. A terminal shows the reason too. Also a \
               command.",
        example: "craftable P-P-:--P-:-ScS\nassert craftable(S---:cccc) == false",
        run: |call| ask(call, Engine::craftable).map(Value::Craftable),
    },
    Builtin {
        name: "is_craftable",
        parameters: &["shape"],
        help: "Whether the shape can be made: `true` or `false`. An undecided shape is an error.",
        example: "assert is_craftable(cc--:cc--)\nassert not is_craftable(----:SSSS)",
        run: |call| {
            let answer = &ask(call, Engine::craftable)?.answer;
            answer.craftable().map(Value::from).ok_or_else(|| {
                let (shape, reason) = (&answer.question.shapes[0], answer.reason().unwrap_or_default());
                ScriptError::new(format!("{shape} is undecided: {reason}"))
                    .help("craftable(x) gives `unknown` instead, and `set time` or `set work` allows longer".to_owned())
            })
        },
    },
    Builtin {
        name: "column_craftable",
        parameters: &["column"],
        help: "Whether any craftable shape of the current width has this column. The column is a string that reads \
               from the ground up, as `columns` gives it. It may be higher than the board, and its types and colours \
               are ignored.",
        example: "assert column_craftable(\"SS-c-S\")\nassert not column_craftable(\"cS-S-c\")",
        run: super::columns::column_craftable,
    },
    Builtin {
        name: "why",
        parameters: &["shape"],
        help: "The answer of `craftable` with its reason drawn. For a shape with crystals that can be made, that is a \
               story in pictures: which crystals are scaffolding, where they shatter, and what drops. Also a command.",
        example: "why P-P-:--P-:-ScS\nwhy S---:cccc",
        run: |call| ask(call, Engine::why).map(Value::Why),
    },
];

fn ask(call: &mut Invocation, put: fn(&Engine, Question) -> Answer) -> Result<Rc<Answered>> {
    let answer = put(&call.evaluator.env.engine, call.evaluator.question([call.shape(0)?])?);
    call.evaluator.check_cancel().map(|()| Answered::new(answer))
}
