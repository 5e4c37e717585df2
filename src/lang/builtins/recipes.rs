//! Finding recipes, and reading them.

use super::Parameter::*;
use super::plans::{self, planned};
use super::{Builtin, Invocation};
use crate::engine::{Answer, Outcome};
use crate::lang::error::{Result, ScriptError};
use crate::lang::eval::Environment;
use crate::lang::value::{Answered, Derived, History, Makers, Value};
use crate::recipe::{Factory, Recipe};
use crate::render::Names;
use crate::search::Solution;
use crate::shape::Shape;
use std::rc::Rc;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "solve",
        parameters: &[Required("shape")],
        help: "The shortest recipe that is found within `set time`. Given a list of shapes, one recipe that makes \
               them all. `len`, indexing and `for` read its steps. Also a command.",
        example: "solve SS--:SS--\nlen(solve([SS--, SSSS:SSSS, SS--:SS--])) -> 3",
        run: |call| solve(call).map(|answered| call.evaluator.best_so_far(Value::Recipe(answered))),
    },
    Builtin {
        name: "craft_sequence",
        parameters: &[Required("shape")],
        help: "The steps of `solve`, as a list of strings. A shape without a recipe is an error.",
        example: "craft_sequence(SS--) -> [\"destroy_half(SSSS) -> SS--\"]\ncraft_sequence(SSSS) -> []",
        run: |call| {
            Value::steps(solve(call)?.solution()?.recipe.steps()).map(|steps| call.evaluator.best_so_far(steps))
        },
    },
    Builtin {
        name: "recipe_of",
        parameters: &[Required("binding")],
        help: "The steps by which your own shape was made, as a recipe with your names in it. An input that \
               you wrote as a code comes from your first step that made it. If none did, it counts as a start shape, \
               a note names it, and nothing is proven of the recipe.",
        example: "mine = SSSS |> destroy_half |> rotate |> rotate |> rotate |> rotate\nlen(recipe_of(mine)) -> 5\n\
                  len(solve(mine)) -> 1",
        run: recipe_of,
    },
    Builtin {
        name: "improve",
        parameters: &[Required("recipe")],
        help: "Searches on from a recipe or a plan for as long as `set time` allows, with its own goals and settings. \
               The result is never longer, or dearer.",
        example: "mine = recipe_of(SSSS |> rotate |> rotate |> destroy_half)\nlen(improve(mine)) -> 1",
        run: |call| if let Value::Plan(_) = call.value(0) { plans::improve(call) } else { improve(call) },
    },
    Builtin {
        name: "steps",
        parameters: &[Required("recipe")],
        help: "The steps of a recipe, as a list of strings.",
        example: "steps(solve(PPPP:SSSS)) -> [\"pin_push(SSSS) -> PPPP:SSSS\"]",
        run: |call| match call.value(0) {
            Value::Plan(_) => Value::steps(planned(call)?.plan.stages().iter().map(|stage| &stage.step)),
            _ => Value::steps(solution(call)?.recipe.steps()),
        },
    },
    Builtin {
        name: "step",
        parameters: &[Required("text")],
        help: "A step of a recipe as a map: the name of its `\"op\"`, and its `\"inputs\"` and `\"outputs\"` as lists of \
               shapes. A step that takes a colour has `\"colour\"` too.",
        example: "last = step(solve(SS--:SS--)[-1])\nlast[\"op\"] -> \"stack\"\nlast[\"outputs\"] -> [SS--:SS--]",
        run: super::steps::as_map,
    },
    Builtin {
        name: "fields",
        parameters: &[Required("recipe")],
        help: "What `--json` gives for a recipe or a plan, as a map. Codes are strings, `null` is `unknown`, and a figure \
               that is not whole is a fraction.",
        example: "fields(solve(SS--))[\"length\"] -> 1\nkeys(fields(plan(CrCrCrCr))[\"supplies\"]) -> [CuCuCuCu]",
        run: |call| {
            call.read(0, |value| {
                Value::of_json(&value.answered().ok_or_else(|| value.is_not("a recipe or a plan"))?.answer)
            })
        },
    },
    Builtin {
        name: "minimal",
        parameters: &[Required("recipe")],
        help: "Whether it is proven that no recipe is shorter.",
        example: "assert minimal(solve(SS--:SS--))",
        run: |call| match call.value(0) {
            Value::Plan(_) => Ok(planned(call)?.is_minimal().into()),
            _ => Ok(solution(call)?.is_minimal().into()),
        },
    },
    Builtin {
        name: "lower_bound",
        parameters: &[Required("recipe")],
        help: "A number of steps that every recipe for the same shapes is proven to need.",
        example: "lower_bound(solve(SS--:SS--)) -> 2",
        run: |call| match call.value(0) {
            Value::Plan(_) => plans::lower_bound(call),
            _ => Ok(Value::Integer(solution(call)?.lower_bound as i64)),
        },
    },
];

fn solution<'c>(call: &'c Invocation) -> Result<&'c Solution> {
    call.read(0, |value| match value {
        Value::Recipe(answered) => answered.solution(),
        _ => Err(value.is_not("a recipe").help("solve(x) gives one".to_owned())),
    })
}

fn shapes(made: &[Rc<Derived>]) -> Vec<Shape> {
    made.iter().map(|made| made.shape().into_owned()).collect()
}

fn solve(call: &mut Invocation) -> Result<Rc<Answered>> {
    let question = call.evaluator.question(shapes(&call.several(0)?))?;
    let value = |answer| Value::Recipe(Answered::new(answer));
    let answer = call.run_job(|engine| Ok(engine.solve(question)), value)?;
    if answer.solution().is_none() {
        call.evaluator.check_cancel()?;
    }
    Ok(Answered::new(answer))
}

/// A recipe that the user wrote, as a value.
pub(super) fn own_recipe(call: &Invocation, solution: Solution, names: Names) -> Value {
    let env = &*call.evaluator.env;
    Value::Recipe(Answered::named(env.engine.written_recipe(solution, &env.settings.engine), names))
}

/// A recipe that the user wrote, with the bound that is known at once.
pub(super) fn with_known_bound(call: &mut Invocation, recipe: Recipe) -> Result<Solution> {
    call.evaluator.checkpoint();
    let env = &*call.evaluator.env;
    let solution = env.engine.with_known_bound(recipe, &env.settings.engine);
    call.evaluator.check_cancel().map(|()| solution)
}

fn improve(call: &mut Invocation) -> Result<Value> {
    let given = solution(call)?.clone();
    let names = call.value(0).answered().map(|answered| answered.names.clone()).unwrap_or_default();
    // Any other recipe that needs a step has a bound of at least 1. See `recipe_of`.
    let starts_anywhere = given.lower_bound == 0 && given.recipe.factory().from.is_some();
    let value = |mut answer: Answer| {
        if starts_anywhere && let Outcome::Recipe(solution) = &mut answer.outcome {
            solution.lower_bound = 0;
        }
        Value::Recipe(Answered::named(answer, names.clone()))
    };
    let settings = call.evaluator.env.settings.engine.clone();
    let answer = call.run_job(|engine| Ok(engine.improve(given, &settings)), value)?;
    Ok(call.evaluator.best_so_far(value(answer)))
}

/// The recipe's factory grows to hold what the user took for granted, so that it still checks itself.
fn recipe_of(call: &mut Invocation) -> Result<Value> {
    if let Value::String(name) = call.value(0).clone()
        && let Some(value) = call.evaluator.bound(&name.read()).cloned()
    {
        *call.value_mut(0) = value;
    }
    let (asked, mut factory) = (call.several(0)?, call.evaluator.factory()?);
    let targets = shapes(&asked);
    let starts = factory.start_shapes(targets[0].is_in_game_notation());
    let mut makers = Makers::new(factory.board, &starts);
    let mut history = makers.history(&asked)?;
    if !history.given.iter().all(|shape| starts.contains(shape)) {
        learn_session(&mut makers, call.evaluator.env, &asked);
        history = makers.history(&asked)?;
    }
    let is_made = |made: &&Rc<Derived>| {
        made.has_history() || starts.contains(&made.shape()) || makers.of(&made.shape()).is_some()
    };
    if let Some(shape) = asked.iter().find(|made| !is_made(made)).map(|made| made.shape()) {
        let fault = ScriptError::new(format!("no operation of yours made {shape}, so there are no steps to list"));
        return call.read(0, |_| Err(fault.help(format!("solve({shape}) looks for a recipe"))));
    }
    let History { steps, given, names } = history;
    let unmade: Vec<_> = given.iter().filter(|shape| !starts.contains(shape)).cloned().collect();
    if !unmade.is_empty() {
        let codes = Value::list(unmade.iter().cloned())?.summary();
        call.evaluator.note(&format!("no operation made {codes}, so the recipe starts from there"));
        factory = Factory { from: Some(given), ..factory };
    }
    factory.ops = steps.iter().fold(factory.ops, |ops, step| ops.switched(step.op, true));
    let recipe = Recipe::replay(&factory, &targets, steps).map_err(ScriptError::new)?;
    // Nothing is proven of a recipe that starts from wherever it likes.
    let solution =
        if unmade.is_empty() { with_known_bound(call, recipe)? } else { Solution { recipe, lower_bound: 0 } };
    Ok(own_recipe(call, solution, names))
}

/// The remembered operations in their order, then those of loops, which only values still hold.
fn learn_session(makers: &mut Makers, env: &Environment, asked: &[Rc<Derived>]) {
    env.made.iter().chain(asked.iter().filter(|made| made.has_history())).for_each(|made| makers.learn(made));
    env.bindings.sorted().iter().for_each(|(_, value)| makers.learn_from(value));
}
