//! The `blueprint` subcommand.

mod object;

use super::args::Inspection;
use super::console::Format;
use super::context::Context;
use super::failure::Failure;
use super::{files, json};
use crate::blueprint::{Blueprint, Cargo, Feed, Finding, Report, Rule, check_on_boards};
use crate::text::safe;
use crate::{Board, Colour, Shape, render};

pub(super) fn run(context: &Context, request: &Inspection) -> Result<(), Failure> {
    let console = context.console;
    let feed = |board| {
        let shape = |code: &str| Shape::parse(code, board).map_err(|error| error.to_string());
        Ok(Feed {
            shapes: rules("--feed", &request.feed, shape)?,
            paints: rules("--paint", &request.paint, colour)?,
            ..Feed::default()
        })
    };
    let fed =
        |group: Vec<Board>| Vec::from_iter(group.into_iter().filter_map(|board| Some((board, feed(board).ok()?))));
    let choices: Vec<_> = context.settings.possible_boards().into_iter().map(fed).collect();
    if choices.iter().all(Vec::is_empty) {
        return feed(context.settings.board()).map(drop);
    }
    let text = files::read(&request.file)?;
    let blueprint = Blueprint::decode(&text).map_err(|error| files::fault(&request.file, None, error))?;
    let findings = check_on_boards(&blueprint, choices);
    if console.format == Format::Json {
        console.write(json::line(&object::object(&findings)))?;
    } else {
        console.write(render::blueprint_report(&blueprint, &findings))?;
    }
    for Finding { report, .. } in findings.iter().filter(|_| console.format == Format::Pictures) {
        let shape = |cargo: &Cargo| if let Cargo::Shape(shape) = cargo { Some(shape.clone()) } else { None };
        let made: Vec<_> = Report::totals(&report.outputs).iter().filter_map(|total| shape(total.cargo)).collect();
        if !made.is_empty() {
            console.write(console.picture(|width| render::shapes(&made, width)))?;
        }
    }
    if findings.iter().all(|finding| finding.report.faults.is_empty()) { Ok(()) } else { Err(Failure::Reported) }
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
