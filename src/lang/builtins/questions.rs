//! Can it be made, and why?

use super::{Builtin, Invocation};
use crate::craft::{Answer, Verdict};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Judged, Value};
use crate::recipe::Factory;
use crate::shape::Shape;
use crate::story;
use std::rc::Rc;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "craftable",
        parameters: &["shape"],
        help: "Whether the shape can be made: `true`, `false` or `unknown`. A terminal shows the reason too. Also a \
               command.",
        example: "craftable P-P-:--P-:-ScS\nassert craftable(S---:cccc) == false",
        run: |call| judge(call).map(Value::Craftable),
    },
    Builtin {
        name: "is_craftable",
        parameters: &["shape"],
        help: "Whether the shape can be made: `true` or `false`. An undecided shape is an error.",
        example: "assert is_craftable(cc--:cc--)\nassert not is_craftable(----:SSSS)",
        run: |call| {
            let judged = judge(call)?;
            match judged.verdict.answer {
                Answer::Unknown => {
                    Err(ScriptError::new(format!("{} is undecided: {}", judged.shape, judged.verdict.reason))
                        .help("craftable(x) gives `unknown` instead, and `set time` allows longer".to_owned()))
                }
                answer => Ok(Value::Answer(answer)),
            }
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
        run: why,
    },
];

fn ask(call: &mut Invocation) -> Result<(Shape, Factory, Verdict)> {
    let (shape, factory) = (call.shape(0)?, call.evaluator.factory()?);
    let env = &call.evaluator.env;
    let verdict = env.solver.craftable(&shape, &factory, &env.budget);
    call.evaluator.check_cancel()?;
    Ok((shape, factory, verdict))
}

fn judge(call: &mut Invocation) -> Result<Rc<Judged>> {
    ask(call).map(|(shape, factory, verdict)| Judged::new(shape, factory, verdict, None))
}

fn why(call: &mut Invocation) -> Result<Value> {
    let (shape, factory, verdict) = ask(call)?;
    let env = &call.evaluator.env;
    let story = (verdict.answer == Answer::True).then(|| story::tell(&shape, &factory, &env.budget));
    call.evaluator.check_cancel()?;
    Ok(Value::Why(Judged::new(shape, factory, verdict, story.flatten())))
}
