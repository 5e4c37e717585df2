//! The `craftable`, `solve` and `plan` subcommands.

use super::args::{Charts, Planning, Shapes};
use super::batch::{Batch, Input};
use super::console::{self, Format};
use super::context::Context;
use super::failure::Failure;
use super::highlight::highlight;
use super::interrupt::{self, Response};
use super::origin::Origin;
use super::shapes::{all_goals, goal, input, input_to_draw};
use super::{json, keep, progress, style};
use crate::craft::Truth;
use crate::engine::{Answer, Dialect, Engine, Job, Outcome, Question};
use crate::lang::WordKind;
use crate::render::{self, Names};
use crate::search::Statistics;
use crate::shape::Shape;
use std::path::Path;
use std::sync::Mutex;

pub(super) fn craftable(context: &Context, shapes: Shapes) -> Result<(), Failure> {
    let (ref context, input) = input(context, shapes)?;
    let Context { console, settings, .. } = context;
    let (workers, engine) = context.engine.divided(input.size(), settings);
    if console.format == Format::Plain {
        let endings = [Truth::True, Truth::False, Truth::Unknown]
            .map(|answer| format!("\t{}", console.out.paint(&answer.to_string(), style::answer(answer))));
        let judge = engine.judge(settings.factory()?, settings);
        let answer = |shape: &Shape, _: Option<&str>, origin: Option<Origin>, out: &mut Vec<u8>| {
            shape.write_code(out);
            out.extend_from_slice(endings[judge(shape) as usize].as_bytes());
            if let Some(origin) = origin {
                origin.write_columns(out);
            }
            out.push(b'\n');
            Ok(())
        };
        return Batch::new(*console, input, answer).in_parallel(workers);
    }
    let explain = |shape: &Shape, rate: Option<&str>, origin: Option<Origin>, out: &mut Vec<u8>| {
        out.extend(
            text(context, &engine.craftable(question(context, shape, rate)?), &Charts::default(), origin).bytes(),
        );
        Ok(())
    };
    Batch::new(*console, input, explain).in_parallel(workers)
}

pub(super) fn solve(
    context: &Context,
    shapes: Shapes,
    charts: &Charts,
    statistics: bool,
    keep: Option<&Path>,
) -> Result<(), Failure> {
    let (ref context, mut input) = input_to_draw(context, shapes, charts)?;
    if let Some(path) = keep {
        input = keep::only_shape(context, input)?;
        keep::check_place(path, charts)?;
    }
    search_input(context, input, charts, statistics || keep.is_some(), |engine, question, origin, out| {
        let (answer, job, kept) = match keep {
            Some(path) => keep::solve(context, engine, question, path)?,
            None => watched(context, || Ok(engine.solve(question))).map(|(answer, job)| (answer, job, Ok(())))?,
        };
        if statistics {
            for Statistics { strategy, work, steps_saved, lengths_ruled_out } in job.statistics() {
                let gains = format!("steps saved {steps_saved}, lengths ruled out {lengths_ruled_out}");
                context.console.note(&format!("{strategy}: work {work}, {gains}"));
            }
        }
        out.extend(text(context, &answer, charts, origin).bytes());
        kept.map(|()| answer)
    })
}

pub(super) fn plan(context: &Context, Planning { shapes, charts, .. }: Planning) -> Result<(), Failure> {
    search_each(context, shapes, &charts, false, |engine, question, origin, out| {
        let (answer, _) = watched(context, || Ok(engine.plan(question)?))?;
        out.extend(text(context, &answer, &charts, origin).bytes());
        Ok(answer)
    })
}

fn question(context: &Context, shape: &Shape, rate: Option<&str>) -> Result<Question, Failure> {
    Ok(Question::new([goal(context, shape, rate)?], context.settings.clone())?)
}

/// Starts a job and runs it, with its progress on the terminal if it searches.
pub(super) fn watched(
    context: &Context,
    start: impl FnOnce() -> Result<Job, Failure>,
) -> Result<(Answer, Job), Failure> {
    let watch = progress::of_search(&context.settings);
    let mut job = start()?;
    Ok((job.run_with(watch), job))
}

/// Has `ask` answer each shape, or with `--together` all as one, and write its text, then draws the answers if a
/// chart is wanted. Ctrl-C ends the search in hand with its best so far, and what was finished is still drawn.
pub(super) fn search_each(
    context: &Context,
    shapes: Shapes,
    charts: &Charts,
    must_take_turns: bool,
    ask: impl Fn(&Engine, Question, Option<Origin>, &mut Vec<u8>) -> Result<Answer, Failure> + Sync,
) -> Result<(), Failure> {
    let (ref context, input) = input_to_draw(context, shapes, charts)?;
    search_input(context, input, charts, must_take_turns, ask)
}

fn search_input(
    context: &Context,
    input: Input,
    charts: &Charts,
    must_take_turns: bool,
    ask: impl Fn(&Engine, Question, Option<Origin>, &mut Vec<u8>) -> Result<Answer, Failure> + Sync,
) -> Result<(), Failure> {
    let cancel = &context.engine.cancel;
    if context.settings.together == Some(true) {
        let (goals, mut out) = (all_goals(context, input)?, Vec::new());
        let question =
            Question::new(goals, context.settings.clone()).map_err(|fault| Failure::Input(fault.to_string()))?;
        let answer = interrupt::during(Response::Finish, || ask(&context.engine, question, None, &mut out))?;
        context.console.write(out)?;
        charts.draw_answers(context, &[answer])?;
        return if cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) };
    }
    // A search uses every thread itself. First results do not, so then the lines share them.
    let draws = charts.are_joint(context);
    let in_turn = must_take_turns || draws || !context.settings.is_at_once();
    let (workers, engine) = context.engine.divided(if in_turn { 1 } else { input.size() }, &context.settings);
    let to_draw = Mutex::new(Vec::new());
    let answer = |shape: &Shape, rate: Option<&str>, origin: Option<Origin>, out: &mut Vec<u8>| {
        let mut ask = || ask(&engine, question(context, shape, rate)?, origin, out);
        let answer = if in_turn { interrupt::during(Response::Finish, ask) } else { ask() }?;
        if draws && let Ok(mut answers) = to_draw.lock() {
            answers.push(answer);
        }
        if cancel.is_raised() { Err(Failure::Interrupted) } else { Ok(()) }
    };
    let batch = Batch::new(context.console, input, answer);
    let response = if draws { Response::Finish } else { Response::Exit };
    let answered =
        interrupt::during(response, || if in_turn { batch.one_by_one() } else { batch.in_parallel(workers) });
    charts.draw_answers(context, &to_draw.into_inner().unwrap_or_default())?;
    // Ctrl-C ends a wait for the next line as a fault of the list.
    answered.map_err(|failure| {
        if matches!(failure, Failure::Input(_)) && cancel.is_raised() { Failure::Interrupted } else { failure }
    })
}

/// An answer as the console shows it, with its row and its note.
pub(super) fn text(context: &Context, answer: &Answer, charts: &Charts, origin: Option<Origin>) -> String {
    let (console, names, shapes) = (context.console, &Names::default(), &answer.question.shapes);
    let shown = match (console.format, &answer.outcome) {
        (Format::Json, _) => return json::answer(answer, charts.graph_of(answer), origin),
        (_, Outcome::Verdict(verdict)) if charts.replace_text() => {
            console.note(&format!("{} has no graph: {}", shapes[0], verdict.reason));
            String::new()
        }
        _ if charts.replace_text() => String::new(),
        (Format::Plain, Outcome::Verdict(_) | Outcome::Recipe(_)) if console.out.is_coloured() => {
            highlight(console.out, &render::text(answer, names), |word| WordKind::of(word, shapes[0].board()))
        }
        (Format::Plain, Outcome::Plan(planned)) => console.picture(|_| render::plan_table(planned, false, usize::MAX)),
        (Format::Plain, _) => render::text(answer, names),
        (Format::Pictures, Outcome::Verdict(verdict)) => {
            // The reason for `false` points at the fault, in a picture of its own.
            let reason = if verdict.answer == Truth::False { render::verdict } else { render::brief_verdict };
            console.picture(|width| render::shapes(shapes, width)) + &console.picture(|width| reason(verdict, width))
        }
        (Format::Pictures, _) => console.picture(|width| render::picture(answer, names, width)),
    };
    // As a comment, the title leaves a recipe a script.
    let title = origin.filter(|_| !charts.replace_text()).map(|origin| format!("# {}\n", origin.title()));
    let shown = title.unwrap_or_default() + &shown;
    // In a pipe a recipe is a script, which has no place for a note.
    let has_room = answer.planned().is_some() || (console.format == Format::Pictures && !charts.replace_text());
    let Some(note) = has_room.then(|| answer.note()).flatten().map(|note| note.text(Dialect::Flag)) else {
        return shown;
    };
    if charts.replace_text() {
        console.note(&note);
        return shown;
    }
    // As a line of the picture, it stays with its shape in a batch.
    shown
        + &console::labelled(
            console.out,
            console::NOTE,
            &note,
            (console.format == Format::Pictures).then(|| console.width()),
        )
}
