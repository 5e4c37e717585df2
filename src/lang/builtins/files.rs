//! Reading and writing files.

use super::recipes::{own_recipe, unproven};
use super::{Builtin, Invocation};
use crate::input::{self, Entry};
use crate::lang::error::{Result, ScriptError};
use crate::lang::host::Replace;
use crate::lang::snapshot::unpack;
use crate::lang::value::{List, Text, Value};
use crate::render::{self, Sheet, View};
use crate::text::quoted;

pub(super) const TABLE: &[Builtin] = &[
    Builtin {
        name: "read_shapes",
        parameters: &["path", "column?"],
        help: "The shapes of a list file, one a line. The file is looked for beside the script, then in the working \
               directory. A bad line is an error. A heading or a number from 1 chooses the column, as `--column` does.",
        example: "for goal in read_shapes(\"goals.txt\") { print(goal, craftable(goal)) }",
        run: read_shapes,
    },
    Builtin {
        name: "read_recipe",
        parameters: &["path"],
        help: "The recipe in a file, which must pass as under `shapesh check`. The file is looked for as by \
               `read_shapes`. It starts with the current settings and no bindings, changes neither, and writes no file.",
        example: "write(\"tower.shp\", solve(SS--:SS--), true)\nlen(read_recipe(\"tower.shp\")) -> 2",
        run: read_recipe,
    },
    Builtin {
        name: "write",
        parameters: &["path", "value", "replace?"],
        help: "Writes a recipe as its script, and any other value as its text, with a final line break. The path is \
               relative to the working directory. It replaces a file only if `replace` is `true`.",
        example: "write(\"half.shp\", solve(SS--), true)\nwrite(\"list.txt\", join([SS--, cc--], \"\\n\"), true)",
        run: write,
    },
    Builtin {
        name: "restore",
        parameters: &["text"],
        help: "The value that the REPL's `save` wrote as this text, such as the recipe of a search that was stopped. A \
               recipe is replayed as it is read, and a plan balanced.",
        example: "restore(\"H4sIAAAAAAACA4uOjtWJrlbyzCtJTU8tUrIyMaqN1TGIBQDvGZ1aFwAAAA==\") -> 42",
        run: |call| {
            let (text, env) = (call.string(0)?, &*call.evaluator.env);
            call.read(0, |_| unpack(text, &|name| env.builtin(name), &env.engine))
        },
    },
    Builtin {
        name: "svg",
        parameters: &["value", "path"],
        help: "Draws a shape or a list of shapes as the game does, a recipe as a flow chart, or what `why`, `trace` or \
               `side` gives, in an SVG file. The path is relative to the working directory. It replaces a file only \
               if the name ends in `.svg`.",
        example: "svg(CuRrSbWy:P-P-crcr, \"goal.svg\")\nsvg(solve(SS--:SS--), \"recipe.svg\")\n\
                  svg(why(P-P-:--P-:-ScS), \"why.svg\")",
        run: svg,
    },
];

fn read_shapes(call: &mut Invocation) -> Result<Value> {
    let (file, path) = call.evaluator.open(call.path(0)?)?;
    let column = call.arguments.get(1).and_then(|(column, _)| column.to_string().parse().ok());
    let (mut shapes, mut told_of_columns) = (List::new(), false);
    for chunk in input::List::new(file, call.evaluator.board(), column) {
        call.evaluator.check_cancel()?;
        for (line, entry) in chunk.map_err(|fault| call.evaluator.unreadable(&path, fault.line(), fault))? {
            match entry {
                Entry::Shape(shape, _) => shapes.push(shape.into())?,
                Entry::OtherColumn(_) if std::mem::replace(&mut told_of_columns, true) => {}
                Entry::Note(note) | Entry::OtherColumn(note) => {
                    let note = note.replace("--column", "a second argument");
                    call.evaluator.host.note(ScriptError::unreadable(&path, Some(line), note).message())
                }
                Entry::Fault(fault) => return Err(ScriptError::unreadable(&path, Some(line), fault)),
            }
        }
    }
    Ok(shapes.into())
}

fn read_recipe(call: &mut Invocation) -> Result<Value> {
    let path = call.path(0)?.to_owned();
    let name = quoted(&path.to_string_lossy());
    match <[_; 1]>::try_from(call.evaluator.check_file(&path, call.span)?) {
        Ok([recipe]) => Ok(own_recipe(call, unproven(recipe), Default::default())),
        Err(none) if none.is_empty() => Err(ScriptError::no_recipe_in(&name)),
        Err(all) => Err(ScriptError::new(format!("{name} holds {} recipes, for different settings", all.len()))),
    }
}

fn write(call: &mut Invocation) -> Result<Value> {
    let order = || (!matches!(call.value(0), Value::String(_))).then(|| "the path comes first".to_owned());
    let path = call.path(0).map_err(|error| order().into_iter().fold(error, ScriptError::help))?.to_owned();
    let mut text = call.read(1, |value| match value {
        Value::String(text) => Ok(Text::clone(text)),
        // Its text would be a comment, which must not take the place of a recipe.
        Value::Recipe(answered) => answered.solution().and_then(|_| Text::of(value)),
        Value::Plan(answered) => answered.planned().and_then(|_| Text::of(value)),
        _ => Text::of(value),
    })?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.append('\n')?;
    }
    let replaces = call.optional(2, |call, index| call.read(index, Value::truth))?.unwrap_or(false);
    call.evaluator.write(&path, &text, if replaces { Replace::Always } else { Replace::Never })?;
    Ok(Value::Nothing)
}

fn svg(call: &mut Invocation) -> Result<Value> {
    let picture = match call.value(0) {
        Value::Plan(answered) if let Err(fault) = answered.planned() => return Err(fault),
        Value::Recipe(answered) if let Err(fault) = answered.solution() => return Err(fault),
        Value::List(_) | Value::Pair(_) => Sheet::of_shapes(View::Plates, &super::pictures::shapes(call)?).svg(),
        Value::String(_) => render::svg(&call.shape(0)?),
        _ => call.read(0, |value| value.svg().ok_or_else(|| value.is_not("a shape, a recipe or a picture")))?,
    };
    let path = call.path(1)?.to_owned();
    call.evaluator.write(&path, &picture, Replace::Svg)?;
    Ok(Value::Nothing)
}
