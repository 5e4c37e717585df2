//! The strokes that a blueprint's map and its legend share.

use super::symbols::{self, DARK, EMPTY, LIGHT, TILE};
use crate::blueprint::{CHUNK, Cargo, Model, Role, Trace};
use crate::render::svg::{Outlines, escaped, hex};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::fmt::Write;

pub(super) const BOLD: &str = " font-weight=\"bold\"";
pub(super) const FAULT: &str = "#ff4d5e";
pub(super) const BOTTLENECK: &str = "#ff66f2";
pub(super) const INPUT: &str = "#5fdc8b";
pub(super) const OUTPUT: &str = "#6cb6ff";
/// For the belts of one load after another. Neighbours differ most, and none is as strong as a paint.
const BELTS: [&str; 12] = [
    "#c3cad9", "#7fb5f0", "#f0c674", "#8fd19e", "#f09cc4", "#b49cf0", "#f2a17c", "#6fd3d0", "#cfd97a", "#c49a7c",
    "#8f9cf5", "#e3b8f2",
];

/// What has been drawn, and the things that it draws by their numbers.
pub(super) struct Canvas<'a> {
    pub body: String,
    pub trace: &'a Trace,
    /// The colour of each of the trace's loads.
    colours: Vec<String>,
    cargo: IndexSet<Cargo, FxBuildHasher>,
    /// A model's id, and a floor from its anchor's.
    symbols: IndexSet<(&'static str, i32), FxBuildHasher>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(trace: &'a Trace) -> Self {
        let mut belts = BELTS.iter().cycle();
        let colour = |load: &Vec<Cargo>| match load[0] {
            Cargo::Paint(paint) => hex(paint),
            Cargo::Shape(_) => belts.next().map_or(String::new(), |&colour| colour.into()),
        };
        let (body, cargo, symbols) = Default::default();
        Self { body, trace, colours: trace.loads.iter().map(colour).collect(), cargo, symbols }
    }

    pub(super) fn colour(&self, load: Option<u32>) -> &str {
        load.map_or(EMPTY, |load| &self.colours[load as usize])
    }

    pub(super) fn add(&mut self, element: std::fmt::Arguments) {
        _ = writeln!(self.body, "{element}");
    }

    /// Centred on a point, unless `style` has another anchor. `text` must be safe to show, and is escaped here.
    pub(super) fn text(&mut self, (x, y): (f64, f64), size: f64, fill: &str, style: &str, text: &str) {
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
    pub(super) fn building(
        &mut self,
        (model, floor): (&'static Model, i32),
        (x, y): (f64, f64),
        turns: u32,
        colour: &str,
    ) {
        let place = self.symbols.insert_full((&model.id, floor)).0;
        let turn = ["", " rotate(90)", " rotate(180)", " rotate(270)"][turns as usize];
        self.add(format_args!(
            "<use xlink:href=\"#b{place}\" transform=\"translate({x:.0} {y:.0}){turn}\" color=\"{colour}\"/>"
        ));
    }

    /// An input or an output: a ring round what passes there.
    pub(super) fn end(&mut self, cargo: &[Cargo], (x, y): (f64, f64), radius: f64, colour: &str) {
        self.add(format_args!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"{radius}\" fill=\"{DARK}\" stroke=\"{colour}\" stroke-width=\"2\"/>"));
        cargo.first().into_iter().for_each(|first| self.cargo(first, (x, y), radius - 1.0));
        if cargo.len() > 1 {
            self.text((x + radius, y - radius + 3.0), 11.0, LIGHT, BOLD, &format!("+{}", cargo.len() - 1));
        }
    }

    /// A frame round a tile, or round as many as `size` covers.
    pub(super) fn frame(&mut self, (x, y): (f64, f64), size: f64, colour: &str) {
        let (x, y) = (x - size / 2.0, y - size / 2.0);
        self.add(format_args!(
            "<rect x=\"{x:.0}\" y=\"{y:.0}\" width=\"{size:.0}\" height=\"{size:.0}\" rx=\"{:.0}\" stroke=\"{colour}\" stroke-width=\"{:.0}\"/>",
            size / 5.0,
            size / 10.0
        ));
    }

    /// The number of a fault's line.
    pub(super) fn badge(&mut self, (x, y): (f64, f64), number: usize) {
        self.add(format_args!("<circle cx=\"{x:.0}\" cy=\"{y:.0}\" r=\"9\" fill=\"{FAULT}\"/>"));
        self.text((x, y), 11.0, DARK, BOLD, &number.to_string());
    }

    /// The upright text on the part of a building that is `floor` above its anchor, which is on the floor `start`.
    pub(super) fn caption(
        &mut self,
        (model, floor): (&Model, i32),
        (x, y): (f64, f64),
        start: i32,
        step: Option<usize>,
    ) {
        if let Some(rise) = symbols::rise(model) {
            let is_top_of_pipe = model.role == Role::Pipe && floor == rise;
            let text = if is_top_of_pipe {
                lift_text(start + rise, start + rise, -rise)
            } else {
                lift_text(start + floor, start, rise)
            };
            self.text((x, y), 10.0, LIGHT, BOLD, &text);
        } else if let Some((name, _)) = symbols::block(model).filter(|block| !block.0.is_empty()) {
            let name = if floor > 0 && model.inputs.len() > 1 { "top" } else { name };
            self.text((x, if step.is_some() { y + 6.0 } else { y }), 8.0, DARK, "", name);
            step.into_iter().for_each(|step| self.text((x, y - 4.0), 12.0, DARK, BOLD, &step.to_string()));
        }
    }

    /// The outlines of shapes, and the elements that the body refers to.
    pub(super) fn definitions(&self) -> (Outlines, String) {
        let (mut outlines, mut defs) = (Outlines::default(), String::new());
        for (place, cargo) in self.cargo.iter().enumerate() {
            let drawn = match cargo {
                Cargo::Shape(shape) => outlines.draw(shape, (0.0, 0.0), TILE / 2.0),
                Cargo::Paint(colour) => {
                    format!(
                        "<path d=\"M0-13C14 4 9 12 0 12S-14 4 0-13\" fill=\"{}\" stroke=\"{LIGHT}\"/>",
                        hex(*colour)
                    )
                }
            };
            _ = writeln!(defs, "<g id=\"s{place}\">{drawn}</g>");
        }
        for (place, &(id, floor)) in self.symbols.iter().enumerate() {
            _ = writeln!(
                defs,
                "<g id=\"b{place}\">{}</g>",
                Model::find(id).map_or(String::new(), |model| symbols::building(model, floor))
            );
        }
        (outlines, defs)
    }
}

/// On the part of a lift at `height`, the height that it goes to or comes from.
pub(super) fn lift_text(height: i32, start: i32, rise: i32) -> String {
    match height - start {
        0 => format!("{}{}", if rise > 0 { '↑' } else { '↓' }, (start + rise).rem_euclid(CHUNK)),
        part if part == rise => start.rem_euclid(CHUNK).to_string(),
        _ => "·".into(),
    }
}
