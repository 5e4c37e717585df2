//! A blueprint as an SVG file: a `legend`, and under it a `map` of each floor, drawn with the `symbols` of its parts.

mod canvas;
mod legend;
mod map;
mod symbols;

use super::blueprint::{NOT_TRIED, size};
use super::inspection::{heading, omission_messages, verdict};
use super::svg::{BACKGROUND, SANS, document};
use crate::blueprint::{Blueprint, Export, Finding};
use crate::engine::Inspection;
use canvas::Canvas;
use map::Panels;

pub(crate) use symbols::TILE;

/// The legend's width, and the widest map beside which it is not enlarged.
const LEGEND_WIDTHS: (f64, f64) = (960.0, 2000.0);

/// The most buildings, platforms, ends and faults in one file, which is then of some 100 MB.
const MOST_DRAWN: usize = 500_000;

pub(crate) struct Picture {
    pub svg: String,
    /// The width and the height, in the units of `panels`.
    pub size: (f64, f64),
    pub panels: Panels,
}

pub(crate) fn inspection_svg(inspection: &Inspection) -> Result<String, String> {
    let (blueprint, finding) = (&inspection.blueprint, inspection.worst());
    check_size(blueprint, finding, MOST_DRAWN)?;
    let mut notes = vec![format!("{}: {}", heading(inspection, finding), verdict(inspection))];
    notes.extend(omission_messages(inspection, &finding.report));
    Ok(picture(blueprint, finding, &notes).svg)
}

pub(super) fn export_svg(export: &Export) -> String {
    picture(&export.blueprint, &export.inspect(), &[NOT_TRIED.into()]).svg
}

/// Refuses a picture that would have more than the `most` things in it.
pub(crate) fn check_size(blueprint: &Blueprint, Finding { report, .. }: &Finding, most: usize) -> Result<(), String> {
    let Blueprint { buildings, platforms } = blueprint;
    match buildings.len() + platforms.len() + report.inputs.len() + report.outputs.len() + report.faults.len() {
        things if things <= most => Ok(()),
        things => {
            Err(format!("a picture has at most {most} buildings, platforms, ends and faults, and this needs {things}"))
        }
    }
}

/// `notes` stand under its title.
pub(crate) fn picture(blueprint: &Blueprint, finding: &Finding, notes: &[String]) -> Picture {
    let mut canvas = Canvas::new(&finding.trace);
    let ((map_width, map_height), mut panels) = map::draw(&mut canvas, blueprint, finding);
    let (map, title) = (std::mem::take(&mut canvas.body), size(blueprint));
    let (width, scale) = (map_width.max(LEGEND_WIDTHS.0), (map_width / LEGEND_WIDTHS.1).max(1.0));
    let top = scale * legend::draw(&mut canvas, blueprint, &finding.report, (&title, notes), width / scale);

    let (outlines, defs) = canvas.definitions();
    let body = format!(
        "<defs>\n{defs}</defs>\n{BACKGROUND}\n<g {SANS} text-anchor=\"middle\" stroke-linejoin=\"round\" fill=\"none\">\n\
         <g transform=\"scale({scale:.3})\">\n{}</g>\n<g transform=\"translate(0 {top:.0})\">\n{map}</g>\n</g>\n",
        canvas.body
    );
    drop(map);
    panels.move_down(top.round());
    let size = (width, top + map_height);
    Picture { svg: document(&title, size, &outlines, &body), size, panels }
}
