//! The `craftable`, `why` and `solve` subcommands.

use super::args::{Charts, Shapes};
use super::batch::{Batch, Input};
use super::console::{self, Format};
use super::failure::Failure;
use super::highlight::highlight;
use super::interrupt::{self, Response};
use super::json::{self, Report};
use super::notes::{Comparison, FourLayers};
use super::waiting::Interruptible;
use super::{Context, files, progress, script, style};
use crate::budget::Budget;
use crate::craft::{Answer, Verdict};
use crate::input::{Entry, List};
use crate::lang::Source;
use crate::search::{Solution, Statistics, Work};
use crate::{Shape, render};
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::slice;
use std::sync::Mutex;

pub(super) fn craftable(context: &Context, shapes: Shapes) -> Result<(), Failure> {
    let Context { console, factory, solver, .. } = context;
    let input = input(context, shapes)?;
    let (workers, budget) = shared(&context.budget, &input);
    if console.format == Format::Plain {
        let endings = [Answer::True, Answer::False, Answer::Unknown]
            .map(|answer| format!("\t{}\n", console.out.paint(&answer.to_string(), style::answer(answer))));
        let answer = |shape: &Shape, out: &mut Vec<u8>| {
            let answer = solver.answer(shape, factory, &budget);
            shape.write_code(out);
            out.extend_from_slice(endings[answer as usize].as_bytes());
            Ok(())
        };
        return Batch::new(*console, input, answer).in_parallel(workers);
    }
    let comparison = Comparison { solver, factory, budget: &budget };
    let explain = |shape: &Shape, out: &mut Vec<u8>| {
        let verdict = solver.craftable(shape, factory, &budget);
        let note = comparison.of_answer(shape, verdict.answer);
        let text = match console.format {
            Format::Json => json::line(&Report::new(slice::from_ref(shape), Err(&verdict), note)),
            _ => verdict_picture(context, shape, &verdict) + &four_layers_remark(context, note),
        };
        out.extend(text.bytes());
        Ok(())
    };
    Batch::new(*console, input, explain).in_parallel(workers)
}

pub(super) fn why(context: &Context, shapes: Shapes) -> Result<(), Failure> {
    let explain =
        |shape: &Shape, _: &mut Vec<u8>| script::run(context, Source::new("<why>", format!("why({{{shape}}})")));
    Batch::new(context.console, input(context, shapes)?, explain).one_by_one()
}

pub(super) fn solve(context: &Context, shapes: Shapes, charts: &Charts, statistics: bool) -> Result<(), Failure> {
    let Context { console, factory, solver, .. } = context;
    let input = input_to_draw(context, shapes, charts)?;
    // A search uses every thread itself. First recipes do not, so then the lines share them.
    let searches = !context.budget.time.is_zero();
    let draws = charts.are_joint(context);
    let in_turn = searches || statistics || draws;
    let (workers, budget) = if in_turn { (1, context.budget.clone()) } else { shared(&context.budget, &input) };
    let to_draw = Mutex::new(Vec::new());
    let answer = |shape: &Shape, out: &mut Vec<u8>| {
        let targets = slice::from_ref(shape);
        let outcome = if searches || statistics {
            interrupt::during(Response::Finish, || search(context, targets, statistics))
        } else {
            solver.solve(targets, factory, &budget, &|_| ())
        };
        out.extend(outcome_text(context, &budget, charts, shape, &outcome).bytes());
        if let (true, Ok(solution), Ok(mut recipes)) = (draws, outcome, to_draw.lock()) {
            recipes.push(solution.recipe);
        }
        if budget.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    let batch = Batch::new(*console, input, answer);
    let answered =
        until_drawn(context, charts, || if in_turn { batch.one_by_one() } else { batch.in_parallel(workers) });
    charts.draw(context, &to_draw.into_inner().unwrap_or_default())?;
    answered
}

fn search(context: &Context, targets: &[Shape], statistics: bool) -> Result<Solution, Verdict> {
    let deadline = context.budget.deadline();
    let mut search = context.solver.search(targets, &context.factory, &context.budget)?;
    search.step(Work::MAX, &deadline, &progress::of_search());
    for Statistics { strategy, work, steps_saved, lengths_ruled_out } in
        search.statistics().iter().filter(|_| statistics)
    {
        let gains = format!("steps saved {steps_saved}, lengths ruled out {lengths_ruled_out}");
        context.console.note(&format!("{strategy}: work {work}, {gains}"));
    }
    search.solution()
}

/// The shapes that the arguments give or point to.
pub(super) fn input(context: &Context, shapes: Shapes) -> Result<Input, Failure> {
    input_by(context, shapes, files::open)
}

/// As `input`, for answers that may go into one chart. Then Ctrl-C also ends a wait for the next line.
pub(super) fn input_to_draw(context: &Context, shapes: Shapes, charts: &Charts) -> Result<Input, Failure> {
    let cancel = context.budget.cancel.clone();
    let input = input_by(context, shapes, |path| match (charts.are_joint(context), files::is_standard(path)) {
        (false, _) => files::open(path),
        (true, true) => Ok(Box::new(Interruptible::stdin(&cancel).map_err(files::unreadable(path))?)),
        (true, false) => Ok(Box::new(Interruptible::open(path, &cancel).map_err(files::unreadable(path))?)),
    })?;
    charts.check(context, input.path()).map(|()| input)
}

/// Runs `answer_all` for an input of `input_to_draw`, so that the finished answers are still drawn after Ctrl-C.
pub(super) fn until_drawn(
    context: &Context,
    charts: &Charts,
    answer_all: impl FnOnce() -> Result<(), Failure>,
) -> Result<(), Failure> {
    let response = if charts.are_joint(context) { Response::Finish } else { Response::Exit };
    interrupt::during(response, answer_all).map_err(|failure| match failure {
        Failure::Input(_) if context.budget.cancel.is_raised() => Failure::Interrupted,
        _ => failure,
    })
}

fn input_by(
    context: &Context,
    Shapes { codes, file, column }: Shapes,
    open: impl FnOnce(&Path) -> Result<Box<dyn Read + Send>, Failure>,
) -> Result<Input, Failure> {
    let board = context.factory.board;
    let (mut entries, mut lists) = (Vec::new(), Vec::from_iter(file));
    for code in &codes {
        let code = code.to_string_lossy();
        // On a board that they do not fit, the bare dashes have their usual meanings.
        match Shape::parse(code.trim(), board) {
            Ok(shape) => entries.push(Entry::Shape(shape)),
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

/// How many shapes to answer at once, and the part of the budget for each.
pub(super) fn shared(budget: &Budget, input: &Input) -> (usize, Budget) {
    let workers = budget.threads.min(input.size().unwrap_or(usize::MAX));
    let (threads, memory_bytes) = (budget.threads / workers, budget.memory_bytes / workers);
    (workers, Budget { threads, memory_bytes, ..budget.clone() })
}

fn outcome_text(
    context: &Context,
    budget: &Budget,
    charts: &Charts,
    shape: &Shape,
    outcome: &Result<Solution, Verdict>,
) -> String {
    let Context { console, factory, solver, .. } = context;
    let targets = slice::from_ref(shape);
    let note = || Comparison { solver, factory, budget }.of_outcome(targets, outcome);
    let script = |text: String| highlight(console.out, &context.session(), &text);
    match (console.format, outcome) {
        (Format::Json, _) => {
            let mut report = Report::new(targets, outcome.as_ref(), note());
            report.graph = outcome.as_ref().ok().and_then(|solution| charts.graph(&solution.recipe));
            json::line(&report)
        }
        (_, Ok(_)) if charts.replace_text() => String::new(),
        (_, Err(verdict)) if charts.replace_text() => {
            console.note(&format!("{shape} has no graph: {}", verdict.reason));
            String::new()
        }
        (Format::Plain, Ok(solution)) => script(render::script(solution)),
        (Format::Plain, Err(verdict)) => script(render::no_recipe(targets, verdict)),
        (_, Ok(solution)) => {
            console.picture(|width| render::solution(solution, width)) + &four_layers_remark(context, note())
        }
        (_, Err(verdict)) => verdict_picture(context, shape, verdict) + &four_layers_remark(context, note()),
    }
}

pub(super) fn verdict_picture(context: &Context, shape: &Shape, verdict: &Verdict) -> String {
    let console = context.console;
    // The reason for `false` points at the fault, in a picture of its own.
    let reason = if verdict.answer == Answer::False { render::verdict } else { render::answer };
    console.picture(|width| render::shapes(slice::from_ref(shape), width))
        + &console.picture(|width| reason(verdict, width))
}

/// The note as a line of the picture, so that it stays with its shape in a batch.
pub(super) fn remark(context: &Context, note: &str) -> String {
    let console = context.console;
    console::labelled(console.out, console::NOTE, note, (console.format == Format::Pictures).then(|| console.width()))
}

fn four_layers_remark(context: &Context, four_layers: Option<FourLayers>) -> String {
    four_layers.map_or(String::new(), |four_layers| remark(context, &four_layers.note))
}
