//! Reading and writing files.

use super::{Builtin, Invocation};
use crate::input::{self, Entry};
use crate::lang::error::{Result, ScriptError, quoted};
use crate::lang::{List, Value};
use crate::output::write_file;
use crate::render;
use std::fs::File;
use std::path::{Path, PathBuf};

pub const TABLE: &[Builtin] = &[
    Builtin {
        name: "read_shapes",
        parameters: &["path"],
        help: "The shapes of a list file, one a line. The file is looked for beside the script, then in the working \
               directory. A bad line is an error.",
        example: "for goal in read_shapes(\"goals.txt\") { print(goal, craftable(goal)) }",
        run: read_shapes,
    },
    Builtin {
        name: "svg",
        parameters: &["shape", "path"],
        help: "Draws a shape as the game does, or a recipe as a flow chart, in an SVG file. The path is relative to \
               the working directory. It replaces a file only if the name ends in `.svg`.",
        example: "svg(CuRrSbWy:P-P-crcr, \"goal.svg\")\nsvg(solve(SS--:SS--), \"recipe.svg\")",
        run: svg,
    },
];

fn read_shapes(call: &mut Invocation) -> Result<Value> {
    call.machine.check_files_allowed()?;
    let name = call.string(0)?;
    let path = Some(call.machine.source.beside(name)).filter(|path| path.exists()).unwrap_or(PathBuf::from(name));
    let file = File::open(&path).map_err(|fault| ScriptError::unreadable(&path, None, fault))?;
    let mut shapes = List::new();
    for chunk in input::List::new(file, call.machine.board()) {
        call.machine.check_cancel()?;
        for (line, entry) in chunk.map_err(|fault| ScriptError::unreadable(&path, fault.line(), fault))?.entries() {
            match entry {
                Entry::Shape(shape) => shapes.push(shape.into())?,
                Entry::Title(note) => {
                    call.machine.host.note(ScriptError::unreadable(&path, Some(line), note).message())
                }
                Entry::Fault(fault) => return Err(ScriptError::unreadable(&path, Some(line), fault)),
            }
        }
    }
    Ok(shapes.into())
}

fn svg(call: &mut Invocation) -> Result<Value> {
    call.machine.check_files_allowed()?;
    let picture = match call.value(0) {
        Value::Recipe(solved) => render::flow_chart(&solved.solution()?.recipe),
        _ => render::svg(&call.shape(0)?),
    };
    let name = call.string(1)?;
    let path = Path::new(name);
    if path.is_file() && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        return Err(ScriptError::new(format!("{} exists and is not an .svg file, so it is left alone", quoted(name))));
    }
    write_file(path, &picture).map_err(|fault| ScriptError::new(format!("cannot write {}: {fault}", quoted(name))))?;
    Ok(Value::Nothing)
}
