//! Reading and writing files.

use super::Parameter::*;
use super::recipes::{own_recipe, with_known_bound};
use super::tables::Format;
use super::{Builtin, Invocation};
use crate::input::{Contents, Entry, Scenario};
use crate::lang::error::{Result, ScriptError};
use crate::lang::eval::Checked;
use crate::lang::host::Replace;
use crate::lang::snapshot::unpack;
use crate::lang::text::Text;
use crate::lang::value::{Answered, List, Value};
use crate::render::{self, Sheet, View};
use crate::shape::{Board, SCENARIOS};
use crate::text::quoted;
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "read_shapes",
        parameters: &[Required("path"), Optional("column")],
        help: "The shapes of a list file, one a line. The file is looked for beside the script, then in the working \
               directory. `\"-\"` is standard input. A bad line is an error. A heading or a number from 1 chooses the \
               column, as `--column` does. It reads the lists and tables that `write` makes, and the goals \
               of a scenario file of the game.",
        example: "for goal in read_shapes(\"goals.txt\") { print(goal, craftable(goal)) }",
        run: read_shapes,
    },
    Builtin {
        name: "read_recipe",
        parameters: &[Required("path")],
        help: "The recipe in a file, which must pass as under `shapesh check`. The file is looked for as by \
               `read_shapes`. It starts with the current settings and no bindings, changes neither, and writes no file. \
               Its lower bound is the one that is known at once, whatever the file claims.",
        example: "write(\"tower.shp\", solve(SS--:SS--), true)\nlen(read_recipe(\"tower.shp\")) -> 2",
        run: read_recipe,
    },
    Builtin {
        name: "read_plan",
        parameters: &[Required("path")],
        help: "The plan in a file, as `read_recipe` gives a recipe.",
        example: "write(\"line.shp\", plan(CrCrCrCr, 30), true)\nbuildings(read_plan(\"line.shp\")) -> 2",
        run: read_plan,
    },
    Builtin {
        name: "write",
        parameters: &[Required("path"), Required("value"), Optional("replace")],
        help: "Writes a list of lists, or of maps, as a table if the name ends in `.csv`, `.tsv` or `.json`. It writes a \
               recipe or a plan as its script, and any other value as its text, with a final line break. The path is relative to \
               the working directory. It replaces a file only if `replace` is `true`.",
        example: "write(\"half.shp\", solve(SS--), true)\nwrite(\"turns.csv\", [[S---, 0], [-S--, 1]], true)\n\
                  read_shapes(\"turns.csv\") -> [S---, -S--]",
        run: write,
    },
    Builtin {
        name: "append",
        parameters: &[Required("path"), Required("value")],
        help: "Adds what `write` would write to the end of a file, which it makes if need be. A table also takes one \
               row alone, and a map's values go under the headings that the file has.",
        example: "write(\"log.csv\", [], true)\n\
                  for s in [SS--, -SS-] { append(\"log.csv\", dict([(\"shape\", s), (\"steps\", len(solve(s)))])) }\n\
                  read_shapes(\"log.csv\") -> [SS--, -SS-]",
        run: append,
    },
    Builtin {
        name: "restore",
        parameters: &[Required("text")],
        help: "The value that the REPL's `save` wrote as this text, such as the recipe of a search that was stopped. A \
               recipe is replayed as it is read, and a plan balanced.",
        example: "restore(\"H4sIAAAAAAACA4uOjtWJrlbyzCtJTU8tUrIyMaqN1TGIBQDvGZ1aFwAAAA==\") -> 42",
        run: |call| {
            let (text, env) = (call.string(0)?, &*call.evaluator.env);
            call.read(0, |_| unpack(&text.read(), &env.bindings, &env.engine))
        },
    },
    Builtin {
        name: "svg",
        parameters: &[Required("value"), Required("path")],
        help: "Draws a shape or a list of shapes as the game does, a recipe or a plan as a flow chart, or what `why`, `trace` or \
               `side` gives, in an SVG file. The path is relative to the working directory. It replaces a file only \
               if the name ends in `.svg`.",
        example: "svg(CuRrSbWy:P-P-crcr, \"goal.svg\")\nsvg(solve(SS--:SS--), \"recipe.svg\")\n\
                  svg(why(P-P-:--P-:-ScS), \"why.svg\")",
        run: svg,
    },
];

fn read_shapes(call: &mut Invocation) -> Result<Value> {
    let (file, path) = call.evaluator.open_list(&call.path(0)?)?;
    let column = call.arguments().get(1).and_then(|column| column.to_string().parse().ok());
    let (mut shapes, mut told_of_columns) = (List::empty(), false);
    let mut add = |call: &mut Invocation, (line, entry)| {
        match entry {
            Entry::Shape(shape, ..) => shapes.push(shape.into())?,
            Entry::OtherColumn(_) if std::mem::replace(&mut told_of_columns, true) => {}
            Entry::Note(note) | Entry::OtherColumn(note) => {
                let note = note.replace("--column", "a second argument");
                call.evaluator.host.note(ScriptError::unreadable(&path, Some(line), note).message())
            }
            Entry::Fault(fault) => return Err(ScriptError::unreadable(&path, Some(line), fault)),
        }
        Ok(())
    };
    match Contents::read(file, call.evaluator.board(), column) {
        Contents::Rows(list) => {
            for chunk in list {
                call.evaluator.check_cancel()?;
                let mut chunk = chunk.map_err(|fault| call.evaluator.unreadable(&path, fault.line(), fault))?;
                chunk.try_for_each(|entry| add(call, entry))?;
            }
        }
        Contents::Scenario(scenario) => {
            goals_of(call, &scenario, &path)?.into_iter().try_for_each(|entry| add(call, entry))?
        }
    }
    Ok(shapes.into())
}

/// A scenario's goals on the script's board, which only `set` may change. If it is not the scenario's, that is said.
fn goals_of(call: &mut Invocation, scenario: &Scenario, path: &Path) -> Result<Vec<(usize, Entry)>> {
    let (board, named) = (call.evaluator.board(), call.evaluator.env.settings.engine.named_sides());
    let (own, name) = (scenario.board_or(board), quoted(&path.to_string_lossy()));
    let mut entries = scenario.entries(own);
    let untold =
        scenario.sides.iter().zip(named).find_map(|(side, named)| side.as_ref().err().filter(|_| named.is_none()));
    if let Some(cause) = untold.filter(|_| scenario.has_goals()) {
        let note = format!(
            "{name} does not tell its board, as {cause}; its goals are read on {board} until `set scenario` names one"
        );
        call.evaluator.host.note(&note);
    }
    if own != board && scenario.has_goals() {
        let differs = format!("{name} is a scenario for {own}, and the board is {board}");
        let advice = format!("write `{}` first", statement(own));
        for (_, entry) in &mut entries {
            if let Entry::Shape(shape, ..) = entry {
                *shape = shape.on(board).ok_or_else(|| ScriptError::new(&differs).help(advice.clone()))?;
            }
        }
        call.evaluator.host.note(&format!("{differs}; for answers that hold in that game, {advice}"));
    }
    Ok(entries)
}

/// What a script writes to be on `board`.
fn statement(board: Board) -> String {
    match SCENARIOS.iter().find(|scenario| scenario.1 == board) {
        Some((name, _)) => format!("set scenario {name}"),
        None => format!("set layers {}; set parts {}", board.layers(), board.parts()),
    }
}

fn read_recipe(call: &mut Invocation) -> Result<Value> {
    let path = call.path(0)?;
    let name = quoted(&path.to_string_lossy());
    let Checked { recipes, plans, .. } = call.evaluator.check_file(&path, call.span)?;
    match <[_; 1]>::try_from(recipes) {
        Ok([recipe]) => {
            let solution = with_known_bound(call, Rc::unwrap_or_clone(recipe))?;
            Ok(own_recipe(call, solution, Default::default()))
        }
        Err(none) if none.is_empty() && !plans.is_empty() => {
            Err(ScriptError::new(format!("{name} holds a plan, and no recipe")).help("`read_plan` reads it".to_owned()))
        }
        Err(none) if none.is_empty() => Err(ScriptError::no_recipe_in(&name)),
        Err(all) => Err(ScriptError::new(format!("{name} holds {} recipes, for different settings", all.len()))),
    }
}

fn read_plan(call: &mut Invocation) -> Result<Value> {
    let path = call.path(0)?;
    match <[_; 1]>::try_from(call.evaluator.check_file(&path, call.span)?.plans) {
        Ok([plan]) => Ok(Value::Plan(Answered::new(plan))),
        Err(all) => {
            Err(ScriptError::new(format!("{} holds {} plans, not one", quoted(&path.to_string_lossy()), all.len())))
        }
    }
}

fn first_path(call: &Invocation) -> Result<PathBuf> {
    let order = (!matches!(call.value(0), Value::String(_))).then(|| "the path comes first".to_owned());
    call.path(0).map_err(|error| order.into_iter().fold(error, ScriptError::help))
}

/// A value's text, with a final line break.
fn lines(value: &Value) -> Result<String> {
    let text = match value {
        Value::String(text) => text.clone(),
        // Its text would be a comment, which must not take the place of a recipe.
        Value::Recipe(answered) => answered.solution().and_then(|_| Text::of(value))?,
        Value::Plan(answered) => return answered.plan_script(),
        _ => Text::of(value)?,
    };
    let text = text.read();
    Ok(text.to_string() + if text.is_empty() || text.ends_with('\n') { "" } else { "\n" })
}

fn write(call: &mut Invocation) -> Result<Value> {
    let (path, cancel) = (first_path(call)?, &call.evaluator.env.engine.cancel);
    let table = |value| Format::of(&path)?.whole(value, cancel);
    let text = call.read(1, |value| table(value).unwrap_or_else(|| lines(value)))?;
    let replaces = call.optional(2, |call, index| call.read(index, Value::truth))?.unwrap_or(false);
    call.evaluator.write(&path, &text, if replaces { Replace::Always } else { Replace::Never })?;
    Ok(Value::Nothing)
}

fn append(call: &mut Invocation) -> Result<Value> {
    let (path, cancel) = (first_path(call)?, &call.evaluator.env.engine.cancel);
    let ends = call.evaluator.ends_of(&path)?;
    let rows = |value| Format::of(&path)?.addition(value, &ends, cancel);
    let (cut, text) = call.read(1, |value| rows(value).unwrap_or_else(|| Ok((0, ends.after_line(lines(value)?)))))?;
    call.evaluator.append(&path, cut, &text)?;
    Ok(Value::Nothing)
}

fn svg(call: &mut Invocation) -> Result<Value> {
    let picture = match call.value(0) {
        Value::Plan(answered) if let Err(fault) = answered.planned() => return Err(fault),
        Value::Recipe(answered) if let Err(fault) = answered.solution() => return Err(fault),
        Value::List(_) | Value::Pair(_) | Value::Set(_) => {
            Sheet::of_shapes(View::Plates, &super::pictures::shapes(call)?).svg()
        }
        Value::String(_) => render::svg(&call.shape(0)?),
        _ => call.read(0, |value| value.svg().ok_or_else(|| value.is_not("a shape, a recipe or a picture")))?,
    };
    let path = call.path(1)?;
    call.evaluator.write(&path, &picture, Replace::Svg)?;
    Ok(Value::Nothing)
}
