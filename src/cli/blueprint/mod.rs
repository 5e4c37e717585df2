//! The `blueprint` subcommand.

mod object;

pub(super) use object::Totals;

use super::console::Format;
use super::failure::Failure;
use super::{Context, files, json};
use crate::blueprint::{Blueprint, Cargo, Feed, Finding, Report, Rule, check_on_boards};
use crate::plan::Height;
use crate::text::safe;
use crate::{Board, Colour, Shape, render};
use clap::ValueHint;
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
    let console = context.console;
    let feed = |board| {
        let shape = |code: &str| Shape::parse(code, board).map_err(|error| error.to_string());
        Ok(Feed { shapes: rules("--feed", &request.feed, shape)?, paints: rules("--paint", &request.paint, colour)? })
    };
    let fed =
        |group: Vec<Board>| Vec::from_iter(group.into_iter().filter_map(|board| Some((board, feed(board).ok()?))));
    let choices: Vec<_> = boards(context).into_iter().map(fed).collect();
    if choices.iter().all(Vec::is_empty) {
        return feed(context.factory.board).map(drop);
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

/// The boards that the options leave open, in groups of which the likeliest comes first.
fn boards(context: &Context) -> Vec<Vec<Board>> {
    let named = context.factory.board;
    let hexagonal = Board::new(named.layers(), Board::HEX.parts()).ok().filter(|_| !context.is_width_given);
    let heights =
        |board: Board| [if context.height == Height::Given { Vec::new() } else { board.usual_heights() }, vec![board]];
    [named].into_iter().chain(hexagonal).flat_map(heights).collect()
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
