//! A blueprint as an SVG file: a `legend`, and under it a `map` of each floor, drawn with the `symbols` of its parts.

mod legend;
mod map;
mod symbols;

use super::blueprint::size;
use super::inspection::{heading, omission_messages, verdict};
use super::svg::{BACKGROUND, Outlines, SANS, document, escaped, hex};
use crate::blueprint::{Blueprint, Cargo, Export, Finding, Model, Trace};
use crate::engine::Inspection;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::fmt::Write;

/// The side of a tile, in pixels.
const TILE: f64 = 32.0;
const DARK: &str = "#181b23";
const LIGHT: &str = "#eef0f6";
const EMPTY: &str = "#596075";
const FAULT: &str = "#ff4d5e";
const BOTTLENECK: &str = "#ff66f2";
const INPUT: &str = "#5fdc8b";
const OUTPUT: &str = "#6cb6ff";
/// For the belts of one load after another. Neighbours differ most, and none is as strong as a paint.
const BELTS: [&str; 12] = [
    "#c3cad9", "#7fb5f0", "#f0c674", "#8fd19e", "#f09cc4", "#b49cf0", "#f2a17c", "#6fd3d0", "#cfd97a", "#c49a7c",
    "#8f9cf5", "#e3b8f2",
];
/// The legend's width, and the widest map beside which it is not enlarged.
const LEGEND_WIDTHS: (f64, f64) = (960.0, 2000.0);

/// The most buildings, platforms, ends and faults in one picture, which is then of some 70 MB.
const MOST_DRAWN: usize = 500_000;

/// Of the first board that has a fault, or else of the first.
pub(crate) fn inspection_svg(inspection: &Inspection) -> Result<String, String> {
    let faulty = inspection.findings.iter().find(|finding| !finding.report.faults.is_empty());
    let finding = faulty.unwrap_or(&inspection.findings[0]);
    let (Blueprint { buildings, platforms }, report) = (&inspection.blueprint, &finding.report);
    let things = buildings.len() + platforms.len() + report.inputs.len() + report.outputs.len() + report.faults.len();
    if things > MOST_DRAWN {
        return Err(format!(
            "a picture has at most {MOST_DRAWN} buildings, platforms, ends and faults, and this needs {things}"
        ));
    }
    let mut notes = vec![format!("{}: {}", heading(inspection, finding), verdict(inspection))];
    notes.extend(omission_messages(inspection, &finding.report));
    Ok(picture(&inspection.blueprint, finding, &notes))
}

pub(super) fn export_svg(export: &Export) -> String {
    picture(&export.blueprint, &export.inspect(), &["checked by simulation, and not tried in the game".into()])
}

fn picture(blueprint: &Blueprint, finding: &Finding, notes: &[String]) -> String {
    let mut canvas = Canvas::new(&finding.trace);
    let (map_width, map_height) = map::draw(&mut canvas, blueprint, finding);
    let (map, title) = (std::mem::take(&mut canvas.body), size(blueprint));
    let (width, scale) = (map_width.max(LEGEND_WIDTHS.0), (map_width / LEGEND_WIDTHS.1).max(1.0));
    let top = scale * legend::draw(&mut canvas, blueprint, &finding.report, (&title, notes), width / scale);

    let (mut outlines, mut defs) = (Outlines::default(), String::new());
    for (place, cargo) in canvas.cargo.iter().enumerate() {
        let drawn = match cargo {
            Cargo::Shape(shape) => outlines.draw(shape, (0.0, 0.0), TILE / 2.0),
            Cargo::Paint(colour) => {
                format!("<path d=\"M0-13C14 4 9 12 0 12S-14 4 0-13\" fill=\"{}\" stroke=\"{LIGHT}\"/>", hex(*colour))
            }
        };
        _ = writeln!(defs, "<g id=\"s{place}\">{drawn}</g>");
    }
    for (place, &(id, floor)) in canvas.symbols.iter().enumerate() {
        _ = writeln!(
            defs,
            "<g id=\"b{place}\">{}</g>",
            Model::find(id).map_or(String::new(), |model| symbols::building(model, floor))
        );
    }
    let body = format!(
        "<defs>\n{defs}</defs>\n{BACKGROUND}\n<g {SANS} text-anchor=\"middle\" stroke-linejoin=\"round\" fill=\"none\">\n\
         <g transform=\"scale({scale:.3})\">\n{}</g>\n<g transform=\"translate(0 {top:.0})\">\n{map}</g>\n</g>\n",
        canvas.body
    );
    drop(map);
    document(&title, (width, top + map_height), &outlines, &body)
}

/// What has been drawn, and the things that it draws by their numbers.
struct Canvas<'a> {
    body: String,
    trace: &'a Trace,
    /// The colour of each of the trace's loads.
    colours: Vec<String>,
    cargo: IndexSet<Cargo, FxBuildHasher>,
    /// A model's id, and a floor from its anchor's.
    symbols: IndexSet<(&'static str, i32), FxBuildHasher>,
}

impl<'a> Canvas<'a> {
    fn new(trace: &'a Trace) -> Self {
        let mut belts = BELTS.iter().cycle();
        let colour = |load: &Vec<Cargo>| match load[0] {
            Cargo::Paint(paint) => hex(paint),
            Cargo::Shape(_) => belts.next().map_or(String::new(), |&colour| colour.into()),
        };
        let (body, cargo, symbols) = Default::default();
        Self { body, trace, colours: trace.loads.iter().map(colour).collect(), cargo, symbols }
    }

    fn colour(&self, load: Option<u32>) -> &str {
        load.map_or(EMPTY, |load| &self.colours[load as usize])
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        _ = writeln!(self.body, "{element}");
    }

    /// Centred on a point, unless `style` has another anchor. `text` must be safe to show, and is escaped here.
    fn text(&mut self, (x, y): (f64, f64), size: f64, fill: &str, style: &str, text: &str) {
        let (y, text) = (y + 0.35 * size, escaped(text));
        self.add(format_args!(
            "<text x=\"{x:.0}\" y=\"{y:.0}\" font-size=\"{size:.0}\" fill=\"{fill}\"{style}>{text}</text>"
        ));
    }

    fn cargo(&mut self, cargo: &Cargo, (x, y): (f64, f64), radius: f64) {
        let (place, scale) = (self.cargo.insert_full(cargo.clone()).0, 2.0 * radius / TILE);
        self.add(format_args!(
            "<use xlink:href=\"#s{place}\" transform=\"translate({x:.0} {y:.0}) scale({scale:.2})\"/>"
        ));
    }

    /// The part of a building that is `floor` above its anchor, with so many quarter turns.
    fn building(&mut self, (model, floor): (&'static Model, i32), (x, y): (f64, f64), turns: u32, colour: &str) {
        let place = self.symbols.insert_full((&model.id, floor)).0;
        let turn = ["", " rotate(90)", " rotate(180)", " rotate(270)"][turns as usize];
        self.add(format_args!(
            "<use xlink:href=\"#b{place}\" transform=\"translate({x:.0} {y:.0}){turn}\" color=\"{colour}\"/>"
        ));
    }

    /// An input or an output: a ring round what passes there.
    fn end(&mut self, cargo: &[Cargo], (x, y): (f64, f64), radius: f64, colour: &str) {
        self.add(format_args!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius}\" fill=\"{DARK}\" stroke=\"{colour}\" stroke-width=\"2\"/>"));
        cargo.first().into_iter().for_each(|first| self.cargo(first, (x, y), radius - 1.0));
        if cargo.len() > 1 {
            self.text((x + radius, y - radius + 3.0), 11.0, LIGHT, BOLD, &format!("+{}", cargo.len() - 1));
        }
    }

    /// A frame round a tile, or round as many as `size` covers.
    fn frame(&mut self, (x, y): (f64, f64), size: f64, colour: &str) {
        let (x, y) = (x - size / 2.0, y - size / 2.0);
        self.add(format_args!(
            "<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{size:.0}\" height=\"{size:.0}\" rx=\"{:.0}\" stroke=\"{colour}\" stroke-width=\"{:.0}\"/>",
            size / 5.0,
            size / 10.0
        ));
    }

    /// The number of a fault's line.
    fn badge(&mut self, (x, y): (f64, f64), number: usize) {
        self.add(format_args!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"9\" fill=\"{FAULT}\"/>"));
        self.text((x, y), 11.0, DARK, BOLD, &number.to_string());
    }
}

const BOLD: &str = " font-weight=\"bold\"";
