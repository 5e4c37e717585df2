//! The `blueprint` subcommand.

mod object;

use super::args::{self, Charts};
use super::charts::write_svg;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::{files, json};
use crate::blueprint::{Finding, Report, has_string};
use crate::engine::Feeds;
use crate::render;
use std::path::Path;

/// The most shapes that are drawn under a report.
const MOST_DRAWN: usize = 12;

pub(super) fn run(context: &Context, request: &args::Inspection) -> Result<(), Failure> {
    let Context { console, engine, settings, .. } = context;
    let feeds = Feeds::read(settings, &request.feed, &request.paint)?;
    let (charts, file) = (Charts { svg: request.svg.clone(), ..Charts::default() }, request.file.as_path());
    charts.check(context, [file])?;
    let (text, source) = match file.to_str() {
        Some(text) if has_string(text) && !file.exists() => (text.to_owned(), Path::new("<argument>")),
        _ => (files::read(file)?, file),
    };
    let inspection = engine.inspect(&text, feeds, settings).map_err(|error| files::fault(source, None, error))?;
    if console.format == Format::Json {
        console.write(json::line(&object::Object::new(&inspection, &inspection.findings)))?;
    } else if !charts.replace_text() {
        console.write(render::inspection_report(&inspection))?;
        for Finding { report, .. } in inspection.findings.iter().filter(|_| console.format == Format::Pictures) {
            let totals = Report::totals(&report.outputs);
            let made = Vec::from_iter(totals.iter().filter_map(|total| total.cargo.shape().cloned()).take(MOST_DRAWN));
            if !made.is_empty() {
                console.write(console.picture(|width| render::shapes(&made, width)))?;
            }
        }
    }
    if let Some(path) = &request.svg {
        write_svg(context, path, &render::inspection_svg(&inspection).map_err(Failure::Input)?)?;
    }
    if inspection.has_faults() { Err(Failure::Reported) } else { Ok(()) }
}
