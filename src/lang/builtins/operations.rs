//! The operations.

use super::Parameter::*;
use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Compact, Derived, Origin, Value};
use crate::physics::Op;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "rotate",
        parameters: &[Required("shape")],
        help: "Moves every part one place clockwise.",
        example: "rotate(SP--) -> -SP-",
        run: |call| operate(call, Op::Rotate),
    },
    Builtin {
        name: "stack",
        parameters: &[Required("bottom"), Required("top")],
        help: "Drops `top` on `bottom`. The crystals of `top` vanish, and what lands above the board is lost.",
        example: "stack(SS--, -SS-) -> SS--:-SS-\nstack(S---, --Sc) -> S-S-",
        run: |call| operate(call, Op::Stack),
    },
    Builtin {
        name: "destroy_half",
        parameters: &[Required("shape")],
        help: "Cuts the shape and keeps the east half: the first half of each layer's code.",
        example: "destroy_half(SPSP:SSSS) -> SP--:SS--",
        run: |call| operate(call, Op::DestroyHalf),
    },
    Builtin {
        name: "swap",
        parameters: &[Required("a"), Required("b")],
        help: "Cuts both shapes. Gives a pair: the east of `a` with the west of `b`, then the east of `b` with the \
               west of `a`.",
        example: "swap(SSSS, PPPP) -> (SSPP, PPSS)",
        run: |call| operate(call, Op::Swap),
    },
    Builtin {
        name: "pin_push",
        parameters: &[Required("shape")],
        help: "Lifts the shape on a pin for each part of its ground layer. What rises above the board is destroyed, \
               and shatters the crystals fused to it.",
        example: "pin_push(SS--) -> PP--:SS--\npin_push(c---:c---:c---:c---:c---) -> P---",
        run: |call| operate(call, Op::PinPush),
    },
    Builtin {
        name: "crystal_generator",
        parameters: &[Required("shape"), Optional("colour")],
        help: "Turns every gap and pin into a crystal, up to the highest layer. Game notation needs the colour, and \
               short notation takes none.",
        example: "crystal_generator(SP--) -> Sccc\ncrystal_generator(CuCu----, red) -> CuCucrcr",
        run: |call| operate(call, Op::CrystalGenerator),
    },
    Builtin {
        name: "paint",
        parameters: &[Required("shape"), Required("colour")],
        help: "Colours the solids of the highest layer of a shape in game notation.",
        example: "paint(CuCuCuCu:RuRu----, blue) -> CuCuCuCu:RbRb----",
        run: |call| operate(call, Op::Paint),
    },
    Builtin {
        name: "cut",
        parameters: &[Required("shape")],
        help: "Gives the pair of the east half and the west half. A recipe uses it only after `set ops +cut`.",
        example: "cut(SPPS) -> (SP--, --PS)",
        run: |call| operate(call, Op::Cut),
    },
    Builtin {
        name: "rotate_ccw",
        parameters: &[Required("shape")],
        help: "Moves every part one place anticlockwise. A recipe uses it only after `set ops +rotate_ccw`.",
        example: "rotate_ccw(SP--) -> P--S",
        run: |call| operate(call, Op::RotateCcw),
    },
    Builtin {
        name: "rotate_180",
        parameters: &[Required("shape")],
        help: "Gives the shape half a turn, on an even number of parts. A recipe uses it only after \
               `set ops +rotate_180`.",
        example: "rotate_180(SP--) -> --SP",
        run: |call| operate(call, Op::Rotate180),
    },
    Builtin {
        name: "settle",
        parameters: &[Required("shape")],
        help: "Lets unsupported crystals vanish and other unsupported parts fall. No recipe uses it.",
        example: "settle(S---:-Sc-) -> SS--",
        run: |call| {
            refuse_in_recipe(call, "settle")?;
            let input = call.derived(0)?;
            Ok(Value::Shape(Derived::new(input.shape().settle().into(), Origin::Settled, [Some(input), None])))
        },
    },
    Builtin {
        name: "mirror",
        parameters: &[Required("shape")],
        help: "Reverses each layer. No recipe uses it.",
        example: "mirror(SP--) -> --PS",
        run: |call| {
            refuse_in_recipe(call, "mirror")?;
            Ok(call.shape(0)?.mirror().into())
        },
    },
];

#[inline(always)]
fn operate(call: &mut Invocation, op: Op) -> Result<Value> {
    let (first, second) = (call.derived(0)?, (op.inputs() == 2).then(|| call.derived(1)).transpose()?);
    let colour = call.optional(op.inputs(), Invocation::colour)?;
    let (result, other) = Compact::apply(op, &first.compact, &second.as_ref().unwrap_or(&first).compact, colour)?;
    let (origin, inputs) = (Origin::Step(op, colour), [Some(first), second]);
    let other = other.map(|other| Derived::new(other, origin, inputs.clone()));
    let made = Derived::new(result, origin, inputs);
    call.evaluator.record_step(&made, call.span)?;
    let Some(other) = other else {
        call.evaluator.remember(std::slice::from_ref(&made), call.span);
        return Ok(Value::Shape(made));
    };
    let both = [made, other];
    call.evaluator.remember(&both, call.span);
    Value::pair(both.map(Value::Shape))
}

fn refuse_in_recipe(call: &Invocation, name: &str) -> Result<()> {
    match call.evaluator.is_checking() {
        true => Err(ScriptError::new(format!("{name} is not an operation that a recipe can use"))),
        false => Ok(()),
    }
}
