//! `plan --blueprint`.

use super::args::{Charts, Planning};
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::origin::Origin;
use super::questions::{search_each, watched};
use super::{json, progress};
use crate::engine::{Answer, Dialect, Report};
use crate::render;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) fn run(context: &Context, Planning { shapes, charts, .. }: Planning) -> Result<(), Failure> {
    let (asked, made) = (AtomicUsize::new(0), AtomicUsize::new(0));
    search_each(context, shapes, &charts, true, |engine, question, origin, _| {
        let (planned, _) = watched(context, || Ok(engine.plan(question)?))?;
        let (mut job, watch) = (engine.export(planned), progress::of_job());
        job.first_layout(&watch);
        let answer = job.run_with(watch);
        asked.fetch_add(1, Relaxed);
        made.fetch_add(print(context, &answer, &charts, origin)?.into(), Relaxed);
        if context.console.format != Format::Json
            && answer.planned().is_some()
            && let Some(note) = answer.note()
        {
            context.console.note(&note.text(Dialect::Flag));
        }
        Ok(answer)
    })?;
    match (asked.into_inner(), made.into_inner()) {
        (0, _) => Err(Failure::Input("no shape was given, so there is no blueprint".into())),
        (asked, made) if made < asked => Err(Failure::Reported),
        _ => Ok(()),
    }
}

/// Gives whether there is a blueprint.
fn print(context: &Context, answer: &Answer, charts: &Charts, origin: Option<Origin>) -> Result<bool, Failure> {
    let console = context.console;
    // Standard output is for the game to read.
    if let Some(origin) = origin.filter(|_| console.format != Format::Json) {
        console.note(&origin.title());
    }
    match (console.format, answer.export()) {
        (Format::Json, _) => console.write(json::of_row(origin, Report::new(answer, true)))?,
        (_, Ok(export)) => {
            if !charts.replace_text() {
                console.write(format!("{}\n", export.string))?;
            }
            console.note(&render::blueprint_note(export));
        }
        _ => {}
    }
    Ok(answer.export().inspect_err(|error| console.error(&format!("{}: {error}", answer.question.shapes[0]))).is_ok())
}
