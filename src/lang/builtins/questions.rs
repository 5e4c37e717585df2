//! Can it be made, and why?

use super::{Builtin, Invocation};
use crate::craft::Answer;
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::Origin;
use crate::lang::{Judged, Traced, Value};
use std::rc::Rc;

pub const TABLE: &[Builtin] = &[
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
        name: "why",
        parameters: &["shape"],
        help: "The answer of `craftable` with its reason drawn: the halves that join, the piece that lifts off, the \
               source of a push, or what makes the shape impossible. Also a command.",
        example: "why P-P-:--P-:-ScS\nwhy S---:cccc",
        run: |call| judge(call).map(Value::Why),
    },
    Builtin {
        name: "trace",
        parameters: &["result"],
        help: "The operation that made a shape or a pair, in slow motion: what shatters, what falls and what is cut \
               off. Also a command.",
        example: "trace pin_push(c-P-:cScS:c---:c---:c---)\ntrace swap(ScSc, SccS)",
        run: trace,
    },
];

fn judge(call: &mut Invocation) -> Result<Rc<Judged>> {
    let (shape, factory) = (call.shape(0)?, call.machine.factory()?);
    let state = &call.machine.state;
    let verdict = state.solver.craftable(&shape, &factory, &state.budget);
    call.machine.check_cancel()?;
    Ok(Judged::new(shape, factory, verdict))
}

fn trace(call: &mut Invocation) -> Result<Value> {
    let made = call.several(0)?;
    let steps = made.iter().map(|made| made.last_step(made.shape.board())).collect::<Result<Vec<_>>>()?;
    let traced = match (made[0].origin, &steps[0]) {
        (Origin::Settled, _) if made.len() == 1 => Some(Traced::Settling(made[0].inputs[0].shape.clone())),
        (_, Some(step)) if steps.iter().all(|other| other.as_ref() == Some(step)) => Some(Traced::Step(step.clone())),
        _ => None,
    };
    call.read(0, |_| {
        traced.map(|traced| Value::Trace(Rc::new(traced))).ok_or_else(|| {
            ScriptError::new("this is not the result of one operation")
                .help("give `trace` an operation, as in: trace pin_push(x), or: trace settle(x)".to_owned())
        })
    })
}
