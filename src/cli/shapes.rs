//! The shapes that a command is to answer: its arguments, or a list.

use super::args::{Charts, Shapes};
use super::batch::{Batch, Input};
use super::context::Context;
use super::failure::Failure;
use super::files;
use super::origin::Origin;
use super::waiting::Interruptible;
use crate::engine::{Goal, Settings};
use crate::input::{Contents, Entry, Scenario, split_rate};
use crate::shape::Shape;
use crate::text::counted;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::Mutex;

/// The shapes that the arguments give or point to, and the context for them, which has a scenario's board.
pub(super) fn input(context: &Context, shapes: Shapes) -> Result<(Context, Input), Failure> {
    input_by(context, shapes, &Charts::default(), files::open)
}

/// As `input`, for answers that may go into one chart. Then Ctrl-C also ends a wait for the next line.
pub(super) fn input_to_draw(context: &Context, shapes: Shapes, charts: &Charts) -> Result<(Context, Input), Failure> {
    let cancel = context.engine.cancel.clone();
    input_by(context, shapes, charts, |path| match (charts.are_joint(context), files::is_standard(path)) {
        (false, _) => files::open(path),
        (true, true) => Ok(Box::new(Interruptible::stdin(&cancel).map_err(files::unreadable(path))?)),
        (true, false) => Ok(Box::new(Interruptible::open(path, &cancel).map_err(files::unreadable(path))?)),
    })
}

/// A shape as a goal. A bad rate is a fault of that shape alone.
pub(super) fn goal(context: &Context, shape: &Shape, rate: Option<&str>) -> Result<Goal, Failure> {
    match rate.filter(|_| context.heeds_rates) {
        Some(rate) => Goal::at(shape.clone(), rate).map_err(|fault| Failure::Shape(fault.to_string())),
        None => Ok(shape.clone().into()),
    }
}

/// Every goal of `input`, in order. It reports each bad line, and fails if there is one.
pub(super) fn all_goals(context: &Context, input: Input) -> Result<Vec<Goal>, Failure> {
    let goals = Mutex::new(Vec::new());
    let keep = |shape: &Shape, rate: Option<&str>, _: Option<Origin>, _: &mut Vec<u8>| {
        let goal = goal(context, shape, rate)?;
        if let Ok(mut goals) = goals.lock() {
            goals.push(goal);
        }
        Ok(())
    };
    Batch::new(context.console, input, keep).one_by_one()?;
    Ok(goals.into_inner().unwrap_or_default())
}

fn input_by(
    context: &Context,
    Shapes { codes, file, column }: Shapes,
    charts: &Charts,
    open: impl FnOnce(&Path) -> Result<Box<dyn Read + Send>, Failure>,
) -> Result<(Context, Input), Failure> {
    let board = context.settings.board();
    let (mut entries, mut lists) = (Vec::new(), Vec::from_iter(file));
    for code in &codes {
        let code = code.to_string_lossy();
        let (bare, rate) = split_rate(code.trim(), board);
        // On a board that they do not fit, the bare dashes have their usual meanings.
        match Shape::parse(bare, board) {
            Ok(shape) => entries.push(Entry::shape(shape).at(rate)),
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
        return charts.check(context, None).map(|()| (context.clone(), Input::of_arguments(entries)));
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
    let source = open(&path)?;
    charts.check(context, Some(&*path))?;
    match Contents::read(source, board, column) {
        Contents::Rows(list) => Ok((context.clone(), Input::of_list(path, *list))),
        Contents::Scenario(scenario) => {
            let settings = on_its_board(&scenario, &files::name(&path), context.settings.clone())?;
            let input = Input::of_scenario(path, scenario.entries(settings.board()));
            Ok((Context { settings, ..context.clone() }, input))
        }
    }
}

/// Names the board of `scenario`, as the options would. They must agree with it, and name what it does not tell.
fn on_its_board(scenario: &Scenario, name: &str, mut settings: Settings) -> Result<Settings, Failure> {
    let given = settings.board();
    for ((side, told), named) in ["layer", "part"].into_iter().zip(&scenario.sides).zip(settings.named_sides()) {
        match (told, named) {
            (&Ok(told), Some(named)) if told != named => {
                let (board, told, named) = (scenario.board_or(given), counted(told, side), counted(named, side));
                let board =
                    if scenario.sides.iter().all(Result::is_ok) { format!(" ({board})") } else { String::new() };
                return Err(Failure::Usage(format!(
                    "{name} is a scenario of {told}{board}, but the options name {named}; \
                     without --scenario and --{side}s, the file's are used"
                )));
            }
            (Ok(told), _) => settings.set(&format!("{side}s"), &told.to_string())?,
            (Err(cause), None) if scenario.has_goals() => {
                return Err(Failure::Usage(format!(
                    "{name} does not tell its board's {side}s, as {cause}; name them with --scenario or --{side}s"
                )));
            }
            (Err(_), _) => {}
        }
    }
    Ok(settings)
}
