//! The `blueprint` subcommand.

use super::console::Format;
use super::failure::Failure;
use super::{Context, files, json};
use crate::blueprint::{Blueprint, Cargo, End, Feed, Report, Rule, simulate};
use crate::text::safe;
use crate::{Colour, Shape, render};
use clap::ValueHint;
use serde_json::{Value, json};
use std::path::PathBuf;

pub(super) const EXAMPLES: &str = "\
Examples:
  shapesh blueprint painter.spz2bp --feed CuCuCuCu --paint red
  shapesh blueprint stacker.spz2bp --feed 'CuCuCuCu@x<20' --feed RuRuRuRu
  shapesh plan --blueprint CrCrRuRu | shapesh blueprint -";

#[derive(clap::Args)]
pub(super) struct Request {
    /// A file that holds a blueprint string, or - for standard input
    file: PathBuf,

    /// What goes into the open belts, or with CODE@x<20 into some of them; the first that holds counts
    #[arg(long, value_name = "CODE", value_hint = ValueHint::Other)]
    feed: Vec<String>,

    /// What goes into the open pipes, in the same way
    #[arg(long, value_name = "COLOUR", value_hint = ValueHint::Other)]
    paint: Vec<String>,
}

pub(super) fn run(context: &Context, request: &Request) -> Result<(), Failure> {
    let (console, board) = (context.console, context.factory.board);
    let feed = Feed {
        shapes: rules("--feed", &request.feed, |code| Shape::parse(code, board).map_err(|error| error.to_string()))?,
        paints: rules("--paint", &request.paint, colour)?,
    };
    let text = files::read(&request.file)?;
    let blueprint = Blueprint::decode(&text).map_err(|error| files::fault(&request.file, None, error))?;
    let report = simulate(&blueprint, board, &feed);
    if console.format == Format::Json {
        console.write(json::line(&object(&report)))?;
    } else {
        console.write(render::blueprint_report(&blueprint, &report))?;
    }
    let shape = |(cargo, _): (&Cargo, _)| if let Cargo::Shape(shape) = cargo { Some(shape.clone()) } else { None };
    let made: Vec<_> = Report::totals(&report.outputs).into_iter().filter_map(shape).collect();
    if console.format == Format::Pictures && !made.is_empty() {
        console.write(console.picture(|width| render::shapes(&made, width)))?;
    }
    if report.faults.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}

fn rules<T>(option: &str, given: &[String], read: impl Fn(&str) -> Result<T, String>) -> Result<Vec<Rule<T>>, Failure> {
    let rules = given.iter().map(|text| Rule::parse(text, &read)).collect::<Result<_, _>>();
    rules.map_err(|fault| Failure::Usage(format!("invalid value for '{option}': {fault}")))
}

/// A colour by its name or its letter.
fn colour(text: &str) -> Result<Colour, String> {
    let is_named = |colour: &Colour| [colour.to_string(), colour.letter().into()].contains(&text.to_lowercase());
    Colour::paints().find(is_named).ok_or_else(|| {
        let names: Vec<_> = Colour::paints().map(|colour| colour.to_string()).collect();
        format!("there is no colour `{}`; choose from {}", safe(text, 40), names.join(", "))
    })
}

/// People's scripts read these fields: add, and never rename.
fn object(report: &Report) -> Value {
    let end = |End { tile, cargo, rate, .. }: &End| {
        let codes = Vec::from_iter(cargo.iter().map(Cargo::to_string));
        json!({ "x": tile.x, "y": tile.y, "floor": tile.floor, "codes": codes, "rate": rate })
    };
    let faults = report.faults.iter().map(|fault| {
        json!({ "x": fault.tile.x, "y": fault.tile.y, "floor": fault.tile.floor, "message": fault.flaw.to_string() })
    });
    json!({
        "buildings": report.buildings,
        "outputs": Vec::from_iter(Report::totals(&report.outputs).iter().map(|(cargo, _)| cargo.to_string())),
        "faults": Vec::from_iter(faults),
        "entrances": Vec::from_iter(report.inputs.iter().map(end)),
        "exits": Vec::from_iter(report.outputs.iter().map(end)),
        "spare_arms": report.spare_arms,
    })
}
