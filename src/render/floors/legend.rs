//! What stands above a blueprint's map: the findings, each step with its shapes, and what the symbols mean.

use super::canvas::{BOLD, BOTTLENECK, Canvas, FAULT, INPUT, OUTPUT};
use super::symbols::{self, DARK, EMPTY, LIGHT, TILE};
use crate::blueprint::{Blueprint, Cargo, Model, Report, Role, Step};
use crate::render::blueprint::passing;
use crate::render::inspection::{MOST_LINES, bottleneck_lines, fault_groups, fault_line, machines};
use crate::render::svg::FAINT;
use crate::text::{counted, safe};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

const EDGE: f64 = 24.0;
const LINE: f64 = 20.0;
/// The size of its text, and about the width of a letter.
const FONT: f64 = 14.0;
const LETTER: f64 = 7.8;
const LEFT: &str = " text-anchor=\"start\"";
/// The most steps, and the most loads, that are explained.
const MOST_ITEMS: usize = 60;
/// The radius of a shape, and the room that it takes.
const RADIUS: f64 = 20.0;
const PITCH: f64 = 46.0;

/// Fills rows from left to right.
struct Legend<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    width: f64,
    x: f64,
    y: f64,
    row_height: f64,
}

/// Gives its height.
pub(super) fn draw(
    canvas: &mut Canvas,
    blueprint: &Blueprint,
    report: &Report,
    (title, notes): (&str, &[String]),
    width: f64,
) -> f64 {
    let mut legend = Legend { canvas, width, x: EDGE, y: EDGE / 2.0, row_height: 0.0 };
    legend.heading(title, 20.0);
    notes.iter().for_each(|note| legend.paragraph(note, FAINT, None));
    for (verb, ends, colour) in [("takes", &report.inputs, INPUT), ("makes", &report.outputs, OUTPUT)] {
        let phrases = passing(report, ends);
        if !phrases.is_empty() {
            legend.paragraph(&format!("{verb} {}", phrases[..phrases.len().min(MOST_LINES)].join(", ")), colour, None);
        }
        legend.more(phrases.len(), MOST_LINES, "shape");
    }
    bottleneck_lines(report).iter().for_each(|line| legend.paragraph(line, BOTTLENECK, None));
    let faults = fault_groups(report);
    faults
        .iter()
        .take(MOST_LINES)
        .zip(1..)
        .for_each(|(group, number)| legend.paragraph(&fault_line(group), FAULT, Some(number)));
    legend.more(faults.len(), MOST_LINES, "fault");

    if !report.steps.is_empty() {
        legend.heading("Steps: each machine on the map has its number", 15.0);
        report.steps.iter().take(MOST_ITEMS).for_each(|step| legend.step(step));
        legend.more(report.steps.len(), MOST_ITEMS, "step");
    }
    let loads = &legend.canvas.trace.loads;
    if !loads.is_empty() {
        legend.heading("Belts and pipes have the colour of what they carry", 15.0);
        (0..loads.len().min(MOST_ITEMS)).for_each(|load| legend.load(load));
        legend.more(loads.len(), MOST_ITEMS, "colour");
    }
    legend.heading("Symbols", 15.0);
    legend.key(blueprint, report);
    legend.y + legend.row_height
}

impl Legend<'_, '_> {
    /// Takes room, and gives the middle of its left edge.
    fn take(&mut self, width: f64, height: f64) -> (f64, f64) {
        if self.x > EDGE && self.x + width > self.width - EDGE {
            (self.x, self.y, self.row_height) = (EDGE, self.y + self.row_height, 0.0);
        }
        (self.x, self.row_height) = (self.x + width, self.row_height.max(height));
        (self.x - width, self.y + height / 2.0)
    }

    fn heading(&mut self, text: &str, size: f64) {
        let (x, y) = self.take(self.width, 2.0 * size + 4.0);
        self.canvas.text((x, y + 4.0), size, LIGHT, &format!("{LEFT}{BOLD}"), text);
    }

    fn paragraph(&mut self, text: &str, colour: &str, mut badge: Option<usize>) {
        let indent = if badge.is_some() { 26.0 } else { 0.0 };
        for line in textwrap::wrap(text, ((self.width - 2.0 * EDGE - indent) / LETTER) as usize) {
            let (x, y) = self.take(self.width, LINE);
            badge.take().into_iter().for_each(|number| self.canvas.badge((x + 9.0, y), number));
            self.canvas.text((x + indent, y), FONT, colour, LEFT, &line);
        }
    }

    fn more(&mut self, all: usize, shown: usize, thing: &str) {
        if all > shown {
            self.paragraph(&format!("and {}", counted(all - shown, &format!("more {thing}"))), FAINT, None);
        }
    }

    /// Its machines, over its inputs and outputs.
    fn step(&mut self, step: &Step) {
        let (x, y) = self.take(304.0, LINE + PITCH + 14.0);
        self.canvas.text((x, y - 28.0), FONT, LIGHT, &format!("{LEFT}{BOLD}"), &step.number.to_string());
        self.canvas.text((x + 28.0, y - 28.0), 12.0, LIGHT, LEFT, &machines(step));
        let mut x = x + 28.0 + RADIUS;
        for (place, list) in step.inputs.iter().chain(&step.outputs).enumerate() {
            if place == step.inputs.len() {
                self.canvas.text((x - 8.0, y + 4.0), 18.0, LIGHT, "", "→");
                x += PITCH - 14.0;
            }
            let load = self.canvas.trace.loads.iter().take(MOST_ITEMS * MOST_ITEMS).position(|load| load == list);
            let colour = self.canvas.colour(load.map(|load| load as u32)).to_owned();
            self.canvas.end(list, (x, y + 4.0), RADIUS, &colour);
            x += PITCH;
        }
    }

    fn load(&mut self, place: usize) {
        let (load, colour) = (&self.canvas.trace.loads[place], self.canvas.colour(Some(place as u32)).to_owned());
        let others = if load.len() > 1 { format!(" and {} more", load.len() - 1) } else { String::new() };
        let text = safe(&load[0].name(), 60) + &others;
        let (x, y) = self.take(TILE + PITCH + 24.0 + 7.8 * text.len() as f64, PITCH);
        let role = if matches!(load[0], Cargo::Paint(_)) { Role::Pipe } else { Role::Belt };
        self.canvas.building((Model::first(role), 0), (x + TILE / 2.0, y), 0, &colour);
        self.canvas.end(load, (x + TILE + RADIUS, y), RADIUS, &colour);
        self.canvas.text((x + TILE + PITCH, y), 12.0, LIGHT, LEFT, &text);
    }

    /// Takes room for a symbol so many tiles wide, and its meaning. Gives the centre of its first tile.
    fn entry(&mut self, text: &str, tiles: f64) -> (f64, f64) {
        let (x, y) = self.take(tiles * TILE + 28.0 + 6.6 * text.chars().count() as f64, TILE + 8.0);
        self.canvas.text((x + tiles * TILE + 6.0, y), 12.0, LIGHT, LEFT, text);
        (x + TILE / 2.0, y)
    }

    /// The marks, and one of each kind of building that is there.
    fn key(&mut self, blueprint: &Blueprint, report: &Report) {
        for (text, colour) in [("input", INPUT), ("output", OUTPUT)] {
            let centre = self.entry(text, 1.0);
            self.canvas.end(&[], centre, 13.0, colour);
        }
        for (text, colour, is_there) in
            [("bottleneck", BOTTLENECK, !report.bottlenecks.is_empty()), ("fault", FAULT, !report.faults.is_empty())]
        {
            if is_there {
                let centre = self.entry(text, 1.0);
                self.canvas.frame(centre, TILE - 4.0, colour);
            }
        }
        let mut kinds = IndexMap::<_, _, FxBuildHasher>::default();
        for model in blueprint.buildings.iter().filter_map(|building| building.model) {
            let text = match (symbols::block(model), symbols::rise(model), model.role) {
                (None, _, Role::Label) => continue,
                (None, _, Role::Unchecked) => "wires, not simulated",
                (_, Some(_), Role::Belt) => "lift: to floor 1; from floor 0",
                (_, Some(_), _) => "pipe to another floor",
                (None, _, Role::Belt) => "belt, with nothing on it",
                _ => model.name,
            };
            kinds.entry(text).or_insert(model);
        }
        kinds.sort_by_key(|text, model| (symbols::block(model).is_some(), model.name, *text));
        kinds.into_iter().for_each(|(text, model)| self.symbol(text, model));
    }

    fn symbol(&mut self, text: &str, model: &'static Model) {
        let rises = symbols::rise(model).is_some();
        let (x, y) = self.entry(text, if rises { 2.0 } else { 1.0 });
        let model = match (symbols::block(model), model.role) {
            (Some((name, fill)), _) => {
                self.canvas.add(format_args!(
                    "<path d=\"M{:.0},{:.0}h28v28h-28Z\" fill=\"{fill}\"/>",
                    x - 14.0,
                    y - 14.0
                ));
                return self.canvas.text((x, y), 9.0, DARK, "", name);
            }
            (_, Role::Unchecked) => Model::inert(),
            (_, role) => {
                Model::all().find(|its| its.role == role && symbols::rise(its).is_some() == rises).unwrap_or(model)
            }
        };
        for floor in 0..=i32::from(rises) {
            let centre = (x + f64::from(floor) * TILE, y);
            self.canvas.building((model, floor), centre, 0, EMPTY);
            self.canvas.caption((model, floor), centre, 0, None);
        }
    }
}
