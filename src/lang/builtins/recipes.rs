//! Finding recipes, and reading them.

use super::{Builtin, Invocation};
use crate::lang::error::{Result, ScriptError};
use crate::lang::{Made, Solved, Text, Value};
use crate::recipe::{Factory, Recipe};
use crate::shape::Shape;
use crate::solve::Solution;
use std::rc::Rc;

pub const TABLE: &[Builtin] = &[
    Builtin {
        name: "solve",
        parameters: &["shape"],
        help: "The shortest recipe that is found within `set time`. Given a list of shapes, one recipe that makes \
               them all. `len`, indexing and `for` read its steps. Also a command.",
        example: "solve SS--:SS--\nlen(solve([SS--, SSSS:SSSS, SS--:SS--])) -> 3",
        run: |call| Ok(Value::Recipe(Rc::new(solve(call)?))),
    },
    Builtin {
        name: "craft_sequence",
        parameters: &["shape"],
        help: "The steps of `solve`, as a list of strings. A shape without a recipe is an error.",
        example: "craft_sequence(SS--) -> [\"destroy_half(SSSS) -> SS--\"]\ncraft_sequence(SSSS) -> []",
        run: |call| step_strings(solve(call)?.solution()?),
    },
    Builtin {
        name: "recipe_of",
        parameters: &["binding"],
        help: "The steps by which your own shape was made, as a recipe. Shapes that you wrote as codes count as start \
               shapes, and a note names them.",
        example: "mine = SSSS |> destroy_half |> rotate |> rotate |> rotate |> rotate\nlen(recipe_of(mine)) -> 5\n\
                  len(solve(mine)) -> 1",
        run: recipe_of,
    },
    Builtin {
        name: "steps",
        parameters: &["recipe"],
        help: "The steps of a recipe, as a list of strings.",
        example: "steps(solve(PPPP:SSSS)) -> [\"pin_push(SSSS) -> PPPP:SSSS\"]",
        run: |call| step_strings(solution(call)?),
    },
    Builtin {
        name: "minimal",
        parameters: &["recipe"],
        help: "Whether it is proven that no recipe is shorter.",
        example: "assert minimal(solve(SS--:SS--))",
        run: |call| Ok(solution(call)?.is_minimal().into()),
    },
    Builtin {
        name: "lower_bound",
        parameters: &["recipe"],
        help: "A number of steps that every recipe for the same shapes is proven to need.",
        example: "lower_bound(solve(SS--:SS--)) -> 2",
        run: |call| Ok(Value::Integer(solution(call)?.lower_bound as i64)),
    },
];

fn solution<'c>(call: &'c Invocation) -> Result<&'c Solution> {
    call.read(0, |value| match value {
        Value::Recipe(solved) => solved.solution(),
        _ => Err(value.is_not("a recipe").help("solve(x) gives one".to_owned())),
    })
}

fn step_strings(solution: &Solution) -> Result<Value> {
    Value::list(solution.recipe.steps().iter().map(Text::of).collect::<Result<Vec<_>>>()?)
}

fn shapes(made: &[Rc<Made>]) -> Vec<Shape> {
    made.iter().map(|made| made.shape.clone()).collect()
}

fn solve(call: &mut Invocation) -> Result<Solved> {
    let (targets, factory) = (shapes(&call.several(0)?), call.machine.factory()?);
    let machine = &mut *call.machine;
    let outcome = machine.state.solver.solve(&targets, &factory, &machine.state.budget, &*machine.host.watch());
    if outcome.is_err() {
        machine.check_cancel()?;
    }
    Ok(Solved::new(targets, factory, outcome))
}

/// The recipe's factory grows to hold what the user took for granted, so that it still checks itself.
fn recipe_of(call: &mut Invocation) -> Result<Value> {
    if let Value::String(name) = call.value(0)
        && let Some(value) = call.machine.bound(name.as_str())
    {
        call.arguments[0].0 = value.clone();
    }
    let (made, mut factory) = (call.several(0)?, call.machine.factory()?);
    let (targets, (steps, given)) = (shapes(&made), Made::history(&made, factory.board)?);
    let starts = factory.start_shapes(targets[0].is_in_game_notation());
    let unmade: Vec<_> = given.iter().filter(|shape| !starts.contains(shape)).collect();
    if !unmade.is_empty() {
        let codes = Value::list(unmade.into_iter().cloned())?.summary();
        call.machine.host.note(&format!("no operation made {codes}, so the recipe starts from there"));
        factory = Factory { from: Some(given), ..factory };
    }
    factory.ops = steps.iter().fold(factory.ops, |ops, step| ops.switched(step.op, true));
    let starts = factory.start_shapes(targets[0].is_in_game_notation());
    let lower_bound = targets.iter().any(|target| !starts.contains(target)).into();
    let recipe = Recipe::replay(&factory, &targets, steps).map_err(ScriptError::new)?;
    Ok(Value::Recipe(Rc::new(Solved::new(targets, factory, Ok(Solution { recipe, lower_bound })))))
}
