//! The operations.

use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::value::{Derived, Origin, Value};
use crate::physics::Op;
use crate::recipe::Step;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "rotate",
        parameters: &["shape"],
        help: "Moves every part one place clockwise.",
        example: "rotate(SP--) -> -SP-",
        run: |call| operate(call, Op::Rotate),
    },
    Builtin {
        name: "stack",
        parameters: &["bottom", "top"],
        help: "Drops `top` on `bottom`. The crystals of `top` vanish, and what lands above the board is lost.",
        example: "stack(SS--, -SS-) -> SS--:-SS-\nstack(S---, --Sc) -> S-S-",
        run: |call| operate(call, Op::Stack),
    },
    Builtin {
        name: "destroy_half",
        parameters: &["shape"],
        help: "Cuts the shape and keeps the east half: the first half of each layer's code.",
        example: "destroy_half(SPSP:SSSS) -> SP--:SS--",
        run: |call| operate(call, Op::DestroyHalf),
    },
    Builtin {
        name: "swap",
        parameters: &["a", "b"],
        help: "Cuts both shapes. Gives a pair: the east of `a` with the west of `b`, then the east of `b` with the \
               west of `a`.",
        example: "swap(SSSS, PPPP) -> (SSPP, PPSS)",
        run: |call| operate(call, Op::Swap),
    },
    Builtin {
        name: "pin_push",
        parameters: &["shape"],
        help: "Lifts the shape on a pin for each part of its ground layer. What rises above the board is destroyed, \
               and shatters the crystals fused to it.",
        example: "pin_push(SS--) -> PP--:SS--\npin_push(c---:c---:c---:c---:c---) -> P---",
        run: |call| operate(call, Op::PinPush),
    },
    Builtin {
        name: "crystal_generator",
        parameters: &["shape", "colour?"],
        help: "Turns every gap and pin into a crystal, up to the highest layer. Game notation needs the colour, and \
               short notation takes none.",
        example: "crystal_generator(SP--) -> Sccc\ncrystal_generator(CuCu----, red) -> CuCucrcr",
        run: |call| operate(call, Op::CrystalGenerator),
    },
    Builtin {
        name: "paint",
        parameters: &["shape", "colour"],
        help: "Colours the solids of the highest layer of a shape in game notation.",
        example: "paint(CuCuCuCu:RuRu----, blue) -> CuCuCuCu:RbRb----",
        run: |call| operate(call, Op::Paint),
    },
    Builtin {
        name: "cut",
        parameters: &["shape"],
        help: "Gives the pair of the east half and the west half. A recipe uses it only after `set ops +cut`.",
        example: "cut(SPPS) -> (SP--, --PS)",
        run: |call| operate(call, Op::Cut),
    },
    Builtin {
        name: "rotate_ccw",
        parameters: &["shape"],
        help: "Moves every part one place anticlockwise. A recipe uses it only after `set ops +rotate_ccw`.",
        example: "rotate_ccw(SP--) -> P--S",
        run: |call| operate(call, Op::RotateCcw),
    },
    Builtin {
        name: "rotate_180",
        parameters: &["shape"],
        help: "Gives the shape half a turn, on an even number of parts. A recipe uses it only after \
               `set ops +rotate_180`.",
        example: "rotate_180(SP--) -> --SP",
        run: |call| operate(call, Op::Rotate180),
    },
    Builtin {
        name: "settle",
        parameters: &["shape"],
        help: "Lets unsupported crystals vanish and other unsupported parts fall. No recipe uses it.",
        example: "settle(S---:-Sc-) -> SS--",
        run: |call| {
            refuse_in_recipe(call, "settle")?;
            let input = call.derived(0)?;
            Ok(Value::Shape(Derived::new(input.shape.settle(), Origin::Settled, &[input])))
        },
    },
    Builtin {
        name: "mirror",
        parameters: &["shape"],
        help: "Reverses each layer. No recipe uses it.",
        example: "mirror(SP--) -> --PS",
        run: |call| {
            refuse_in_recipe(call, "mirror")?;
            Ok(call.shape(0)?.mirror().into())
        },
    },
];

fn operate(call: &mut Invocation, op: Op) -> Result<Value> {
    let inputs = (0..op.inputs()).map(|index| call.derived(index)).collect::<Result<Vec<_>>>()?;
    let colour = call.optional(op.inputs(), Invocation::colour)?;
    let step =
        Step::run(op, inputs.iter().map(|input| input.shape.clone()).collect(), colour).map_err(ScriptError::new)?;
    let output = |index: usize| Derived::new(step.outputs[index].clone(), Origin::Step(op, colour), &inputs);
    let result = if op.outputs() == 2 {
        let both = [output(0), output(1)];
        call.evaluator.remember(&both, call.span);
        Value::pair(both.map(Value::Shape))?
    } else {
        let made = output(0);
        call.evaluator.remember(std::slice::from_ref(&made), call.span);
        Value::Shape(made)
    };
    call.evaluator.record_step(step, call.span)?;
    Ok(result)
}

fn refuse_in_recipe(call: &Invocation, name: &str) -> Result<()> {
    match call.evaluator.is_checking() {
        true => Err(ScriptError::new(format!("{name} is not an operation that a recipe can use"))),
        false => Ok(()),
    }
}
