//! The shapes that a command is to answer: its arguments, or a list.

use super::args::{Charts, Shapes};
use super::batch::Input;
use super::context::Context;
use super::failure::Failure;
use super::files;
use super::waiting::Interruptible;
use crate::input::{Entry, List};
use crate::shape::Shape;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

/// The shapes that the arguments give or point to.
pub(super) fn input(context: &Context, shapes: Shapes) -> Result<Input, Failure> {
    input_by(context, shapes, files::open)
}

/// As `input`, for answers that may go into one chart. Then Ctrl-C also ends a wait for the next line.
pub(super) fn input_to_draw(context: &Context, shapes: Shapes, charts: &Charts) -> Result<Input, Failure> {
    let cancel = context.engine.cancel.clone();
    let input = input_by(context, shapes, |path| match (charts.are_joint(context), files::is_standard(path)) {
        (false, _) => files::open(path),
        (true, true) => Ok(Box::new(Interruptible::stdin(&cancel).map_err(files::unreadable(path))?)),
        (true, false) => Ok(Box::new(Interruptible::open(path, &cancel).map_err(files::unreadable(path))?)),
    })?;
    charts.check(context, input.path()).map(|()| input)
}

fn input_by(
    context: &Context,
    Shapes { codes, file, column }: Shapes,
    open: impl FnOnce(&Path) -> Result<Box<dyn Read + Send>, Failure>,
) -> Result<Input, Failure> {
    let board = context.settings.board();
    let (mut entries, mut lists) = (Vec::new(), Vec::from_iter(file));
    for code in &codes {
        let code = code.to_string_lossy();
        // On a board that they do not fit, the bare dashes have their usual meanings.
        match Shape::parse(code.trim(), board) {
            Ok(shape) => entries.push(Entry::Shape(shape, Vec::new())),
            Err(_) if code == "--" => {}
            Err(_) if code == files::STDIN && codes.len() == 1 => lists.push(files::STDIN.into()),
            Err(_) if Path::new(&*code).is_file() => {
                let name = files::name(Path::new(&*code));
                entries.push(Entry::Fault(format!("`{name}` is not a code; to read the file, write --file {name}")));
            }
            Err(fault) => entries.push(Entry::Fault(fault.to_string())),
        }
    }
    if lists.len() + usize::from(!entries.is_empty()) > 1 {
        return Err(Failure::Usage("give shapes as arguments or with --file, not both".into()));
    }
    if !entries.is_empty() && column.is_some() {
        return Err(Failure::Usage("--column is for a list, from --file or standard input".into()));
    } else if !entries.is_empty() {
        return Ok(Input::of_arguments(entries));
    }
    let path = lists.pop().unwrap_or(files::STDIN.into());
    if files::is_standard(&path) && io::stdin().is_terminal() {
        context.console.note(&format!(
            "type one shape a line; {} ends",
            if cfg!(windows) { "Ctrl-Z, then Enter," } else { "Ctrl-D" }
        ));
    }
    let named = &files::identity(&path);
    if named.is_file() && files::is_output(named) {
        return Err(files::fault(&path, None, "the answers go to the list itself; send them to another file"));
    }
    let list = List::new(open(&path)?, board, column);
    Ok(Input::of_list(path, list))
}
