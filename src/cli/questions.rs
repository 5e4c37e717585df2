//! The `craftable` and `solve` subcommands.

use super::args::{Charts, Shapes};
use super::batch::{Batch, Input};
use super::console::Format;
use super::failure::Failure;
use super::highlight::highlight;
use super::interrupt::{self, Response};
use super::json::{self, Report};
use super::notes::{Comparison, FourLayers};
use super::{Context, files, progress, style};
use rustc_hash::FxHashSet;
use shapesh::budget::Budget;
use shapesh::craft::{Answer, Verdict};
use shapesh::input::{Entry, List};
use shapesh::recipe::Recipe;
use shapesh::solve::Solution;
use shapesh::{Shape, render};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::slice;
use std::sync::Mutex;

pub fn craftable(context: &Context, shapes: Shapes) -> Result<(), Failure> {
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
            _ => verdict_picture(context, shape, &verdict) + &remark(context, note),
        };
        out.extend(text.bytes());
        Ok(())
    };
    Batch::new(*console, input, explain).in_parallel(workers)
}

pub fn solve(context: &Context, shapes: Shapes, charts: &Charts) -> Result<(), Failure> {
    let Context { console, factory, solver, .. } = context;
    let input = input(context, shapes)?;
    // A search uses every thread itself. First recipes do not, so then the lines share them.
    let searches = !context.budget.time.is_zero();
    let in_turn = searches || charts.svg.is_some();
    let (workers, budget) = if in_turn { (1, context.budget.clone()) } else { shared(&context.budget, &input) };
    let to_draw = Mutex::new(Vec::new());
    let answer = |shape: &Shape, out: &mut Vec<u8>| {
        let targets = slice::from_ref(shape);
        let outcome = if searches {
            interrupt::during(Response::Finish, || solver.solve(targets, factory, &budget, &progress::of_search()))
        } else {
            solver.solve(targets, factory, &budget, &|_| ())
        };
        out.extend(outcome_text(context, &budget, charts, shape, &outcome).bytes());
        if let (Some(_), Ok(solution), Ok(mut recipes)) = (&charts.svg, outcome, to_draw.lock()) {
            recipes.push(solution.recipe);
        }
        if budget.cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    let batch = Batch::new(*console, input, answer);
    let answered = if in_turn { batch.one_by_one() } else { batch.in_parallel(workers) };
    if let Some(path) = &charts.svg {
        draw_chart(context, path, &to_draw.into_inner().unwrap_or_default())?;
    }
    answered
}

/// The shapes that the arguments give or point to.
fn input(context: &Context, Shapes { codes, file }: Shapes) -> Result<Input, Failure> {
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
    if !entries.is_empty() {
        return Ok(Input::of_arguments(entries));
    }
    let path = lists.pop().unwrap_or(files::STDIN.into());
    if path == Path::new(files::STDIN) && io::stdin().is_terminal() {
        context.console.note("type one shape a line; Ctrl-D ends");
    }
    let list = List::new(files::open(&path)?, board);
    Ok(Input::of_list(path, list))
}

/// How many shapes to answer at once, and the part of the budget for each.
fn shared(budget: &Budget, input: &Input) -> (usize, Budget) {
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
    let graph = outcome.as_ref().ok().and_then(|solution| match charts {
        Charts { dot: true, .. } => Some(render::dot(&solution.recipe)),
        Charts { mermaid: true, .. } => Some(render::mermaid(&solution.recipe)),
        _ => None,
    });
    match (console.format, outcome, graph) {
        (Format::Json, _, graph) => {
            let mut report = Report::new(targets, outcome.as_ref(), note());
            report.graph = graph;
            json::line(&report)
        }
        (_, _, Some(graph)) => graph,
        (_, Err(verdict), _) if charts.dot || charts.mermaid => {
            console.note(&format!("{shape} has no graph: {}", verdict.reason));
            String::new()
        }
        (Format::Plain, Ok(solution), _) => script(render::script(solution)),
        (Format::Plain, Err(verdict), _) => script(render::no_recipe(targets, verdict)),
        (_, Ok(solution), _) => console.picture(|width| render::solution(solution, width)) + &remark(context, note()),
        (_, Err(verdict), _) => verdict_picture(context, shape, verdict) + &remark(context, note()),
    }
}

fn verdict_picture(context: &Context, shape: &Shape, verdict: &Verdict) -> String {
    let console = context.console;
    // The reason for `false` points at the fault, in a picture of its own.
    let reason = if verdict.answer == Answer::False { render::verdict } else { render::answer };
    console.picture(|width| render::shapes(slice::from_ref(shape), width))
        + &console.picture(|width| reason(verdict, width))
}

/// The note as a line of the picture, so that it stays with its shape in a batch.
fn remark(context: &Context, note: Option<FourLayers>) -> String {
    note.map_or(String::new(), |note| format!("{}: {}\n", context.console.out.paint("note", style::NOTE), note.note))
}

/// Draws all the recipes as one chart, in which they share the steps that they have in common.
fn draw_chart(context: &Context, path: &Path, recipes: &[Recipe]) -> Result<(), Failure> {
    let Some(first) = recipes.first() else {
        context.console.note(&format!("there is no recipe to draw, so {} is not written", files::name(path)));
        return Ok(());
    };
    let targets: Vec<_> = recipes.iter().flat_map(Recipe::targets).cloned().collect();
    let mut seen = FxHashSet::default();
    let steps = recipes.iter().flat_map(Recipe::steps).filter(|&step| seen.insert(step)).cloned().collect();
    let whole = Recipe::replay(first.factory(), &targets, steps).map_err(|fault| files::fault(path, None, fault))?;
    files::write(path, &render::flow_chart(&whole))
}
