//! The floors of a blueprint, each in a panel of its own with the same axes.

use super::canvas::{BOLD, BOTTLENECK, Canvas, FAULT, INPUT, OUTPUT, lift_text};
use super::symbols::{self, LIGHT, TILE};
use crate::blueprint::{Blueprint, Building, CHUNK, End, Finding, Report, Side, Tile};
use crate::render::inspection::{MOST_LINES, fault_groups};
use crate::render::svg::FAINT;
use crate::text::safe;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::collections::{BTreeMap, BTreeSet};

/// The tiles left free round each floor, for its heading, its axes, and what enters and leaves.
const MARGIN: f64 = 2.25;
/// The letters that fit a label.
const LONGEST_LABEL: usize = 26;
/// The most numbers along an axis.
const MOST_NUMBERS: i32 = 100;
/// The width for each unit of height that suits a screen.
const ASPECT: f64 = 1.8;

/// Where the floors are in a picture.
pub(crate) struct Panels {
    corner: Tile,
    /// Where the corner of each floor is drawn.
    origins: BTreeMap<i32, (f64, f64)>,
    margin: f64,
    /// Of each, with its margin.
    pub size: (f64, f64),
}

impl Panels {
    /// On the panel of its floor, or of the next above if that has none.
    pub(crate) fn centre(&self, tile: Tile) -> (f64, f64) {
        let (left, top) = self.origins.range(tile.floor..).next().map_or((0.0, 0.0), |panel| *panel.1);
        let along = |place: i32| (f64::from(place) + 0.5) * TILE;
        (left + along(tile.x - self.corner.x), top + along(tile.y - self.corner.y))
    }

    /// Each floor, with the top left of its panel.
    pub(crate) fn floors(&self) -> impl Iterator<Item = (i32, (f64, f64))> {
        self.origins.iter().map(|(&floor, &(x, y))| (floor, (x - self.margin, y - self.margin)))
    }

    pub(super) fn move_down(&mut self, by: f64) {
        self.origins.values_mut().for_each(|origin| origin.1 += by);
    }
}

struct Map<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    /// In tiles.
    size: (i32, i32),
    /// How much larger than on a small map the headings are, so that they can be read when all of it is in view.
    zoom: f64,
    panels: Panels,
}

/// Gives its width and its height, and where its floors are.
pub(super) fn draw(
    canvas: &mut Canvas,
    blueprint: &Blueprint,
    Finding { report, trace, .. }: &Finding,
) -> ((f64, f64), Panels) {
    let tiles = || blueprint.buildings.iter().flat_map(Building::tiles);
    let chunks = || blueprint.platforms.iter().flat_map(|platform| &platform.chunks);
    let corners = chunks().flat_map(|chunk| [chunk.corner(), chunk.corner() + Tile::new(CHUNK - 1, CHUNK - 1, 0)]);
    let (corner, width, height) = Tile::bounds(tiles().chain(corners));
    let mut floors = BTreeSet::from_iter(FxHashSet::from_iter(tiles().map(|tile| tile.floor)));
    for floor in FxHashSet::from_iter(chunks().map(|chunk| chunk.corner().floor)) {
        floors.extend(floors.range(floor..floor + CHUNK).next().is_none().then_some(floor));
    }

    let zoom = (f64::from(width.max(height)) / 40.0).max(1.0);
    let margin = (MARGIN + 1.25 * (zoom - 1.0)) * TILE;
    let panel = (f64::from(width) * TILE + 2.0 * margin, f64::from(height) * TILE + 2.0 * margin);
    let misfit = |columns: usize| {
        (panel.0 * columns as f64 / (panel.1 * floors.len().div_ceil(columns) as f64 * ASPECT)).ln().abs()
    };
    let many = (floors.len() as f64).sqrt() as usize * 3 / 2;
    let choices = [floors.len().clamp(1, 4), 1, many.max(1)]
        .into_iter()
        .filter(|&columns| columns == 1 || columns >= floors.len().min(3));
    let columns = choices.min_by(|&a, &b| misfit(a).total_cmp(&misfit(b))).unwrap_or(1);
    let place = |(index, &floor)| {
        (floor, ((index % columns) as f64 * panel.0 + margin, (index / columns) as f64 * panel.1 + margin))
    };
    let panels = Panels { corner, origins: floors.iter().enumerate().map(place).collect(), margin, size: panel };
    let mut map = Map { canvas, size: (width, height), zoom, panels };

    map.ground(blueprint);
    let steps = report.steps.iter().flat_map(|step| step.machines.iter().map(|machine| (machine.0, step.number)));
    let steps = FxHashMap::from_iter(steps);
    for (building, &load) in blueprint.buildings.iter().zip(&trace.buildings) {
        map.building(building, load, steps.get(&building.anchor).copied());
    }
    for &(launcher, catcher) in &trace.throws {
        map.throw(&blueprint.buildings[launcher], catcher, trace.buildings[launcher]);
    }
    map.ends(report, &mut tiles());
    map.marks(report);
    ((columns as f64 * panel.0, floors.len().div_ceil(columns) as f64 * panel.1), map.panels)
}

impl Map<'_, '_> {
    /// The axes and the platforms are drawn once, and shown on each floor.
    fn ground(&mut self, blueprint: &Blueprint) {
        self.canvas.body += "<defs>\n";
        self.axes();
        let (mut kinds, mut levels) = (IndexSet::<_, FxBuildHasher>::default(), BTreeMap::<_, Vec<_>>::new());
        for (platform, &load) in blueprint.platforms.iter().zip(&self.canvas.trace.platforms) {
            for level in BTreeSet::from_iter(platform.chunks.iter().map(|chunk| chunk.floor)) {
                let (kind, is_new) = kinds.insert_full((
                    &platform.id,
                    platform.facing,
                    platform.conduit(),
                    level - platform.origin().floor,
                ));
                if is_new {
                    let drawn = symbols::platform(platform, level);
                    self.canvas.add(format_args!("<g id=\"p{kind}\" transform=\"scale({TILE})\">{drawn}</g>"));
                }
                levels.entry(level).or_default().push((platform, kind, load));
            }
        }
        for (&level, platforms) in &levels {
            self.canvas.add(format_args!("<g id=\"level{level}\">"));
            for &(platform, kind, load) in platforms {
                let corner = platform.origin().corner();
                let [x, y] = [corner.x - self.panels.corner.x, corner.y - self.panels.corner.y]
                    .map(|place| f64::from(place) * TILE);
                let colour = self.canvas.colour(load).to_owned();
                self.canvas.add(format_args!("<use xlink:href=\"#p{kind}\" x=\"{x}\" y=\"{y}\" color=\"{colour}\"/>"));
                let name = match platform.conduit().map(|conduit| conduit.rise) {
                    Some(0) => None,
                    Some(rise) => Some(lift_text(level, platform.origin().floor, rise)),
                    None => (!platform.takes_buildings()).then(|| platform.name.unwrap_or("unknown").into()),
                };
                let middle = f64::from(CHUNK) * TILE / 2.0;
                name.into_iter()
                    .for_each(|name| self.canvas.text((x + middle, y + middle), 1.3 * TILE, FAINT, "", &name));
            }
            self.canvas.body += "</g>\n";
        }
        self.canvas.body += "</defs>\n";
        for (&floor, &(x, y)) in &self.panels.origins {
            let level = floor.div_euclid(CHUNK);
            let layers =
                levels.contains_key(&level).then(|| format!("level{level}")).into_iter().chain(["axes".into()]);
            layers
                .for_each(|id| self.canvas.add(format_args!("<use xlink:href=\"#{id}\" x=\"{x:.0}\" y=\"{y:.0}\"/>")));
            let heading = match levels.len() > 1 {
                true => format!("Floor {floor}: level {level} of space, its floor {}", floor.rem_euclid(CHUNK)),
                false => format!("Floor {floor}"),
            };
            let middle = (x + f64::from(self.size.0) * TILE / 2.0, y - TILE * (1.2 + 0.6 * self.zoom));
            self.canvas.text(middle, 16.0 * self.zoom, LIGHT, BOLD, &heading);
        }
    }

    /// The grid, with x along the top and y down the left.
    fn axes(&mut self) {
        let ((width, height), corner) = (self.size, self.panels.corner);
        let (across, down) = (f64::from(width) * TILE, f64::from(height) * TILE);
        self.canvas.add(format_args!(
            "<pattern id=\"grid\" width=\"{TILE}\" height=\"{TILE}\" patternUnits=\"userSpaceOnUse\">\
             <path d=\"M0 {TILE}V0H{TILE}\" fill=\"none\" stroke=\"#fff\" stroke-opacity=\".12\"/></pattern>\n\
             <g id=\"axes\"><rect width=\"{across}\" height=\"{down}\" fill=\"url(#grid)\" stroke=\"#343948\"/>"
        ));
        let mut steps = [1, 5].into_iter().chain(std::iter::successors(Some(CHUNK), |step| step.checked_mul(5)));
        let step = steps
            .find(|&step| width.max(height) / step <= if step == 1 { 40 } else { MOST_NUMBERS })
            .unwrap_or(i32::MAX);
        let (size, out) = (11.0 * self.zoom.min(f64::from(step)), -1.3 * TILE);
        for (first, count, is_x) in [(corner.x, width, true), (corner.y, height, false)] {
            for place in ((-first).rem_euclid(step)..count).step_by(step as usize) {
                let along = (f64::from(place) + 0.5) * TILE;
                let point = if is_x { (along, out + 4.0) } else { (out - size / 2.0, along) };
                self.canvas.text(point, size, FAINT, "", &(first + place).to_string());
            }
        }
        self.canvas.body += "</g>\n";
    }

    fn building(&mut self, building: &Building, load: Option<u32>, step: Option<usize>) {
        let Building { anchor, facing, .. } = *building;
        let Some(model) = building.model else {
            return self.canvas.text(self.panels.centre(anchor), 20.0, LIGHT, BOLD, "?");
        };
        let colour = self.canvas.colour(load).to_owned();
        let spans = |floor: &i32| model.tiles.iter().any(|tile| tile.floor == *floor);
        for floor in (-2..=2).filter(spans) {
            let centre = self.panels.centre(anchor + Tile::new(0, 0, floor));
            self.canvas.building((model, floor), centre, facing as u32, &colour);
            self.canvas.caption((model, floor), centre, anchor.floor, step);
        }
        if let Some(text) = building.label() {
            let (x, y) = self.panels.centre(anchor);
            let turn = if matches!(facing, Side::North | Side::South) {
                format!(" transform=\"rotate(-90 {x:.0} {y:.0})\"")
            } else {
                String::new()
            };
            let text = safe(text, LONGEST_LABEL);
            self.canvas.text((x, y), (235.0 / text.chars().count() as f64).clamp(9.0, 13.0), LIGHT, &turn, &text);
        }
    }

    /// It bows to one side, so that it hides little of what it passes.
    fn throw(&mut self, launcher: &Building, catcher: Tile, load: Option<u32>) {
        let ((x, y), (to_x, to_y)) = (self.panels.centre(launcher.anchor), self.panels.centre(catcher));
        let (bow, colour) =
            (Tile::default().step(launcher.facing.turned(Side::North), 20), self.canvas.colour(load).to_owned());
        let (dx, dy) = (to_x - x, to_y - y);
        let [near, far] =
            [0.1, 0.9].map(|part| format!("{:.0},{:.0}", part * dx + f64::from(bow.x), part * dy + f64::from(bow.y)));
        self.canvas.add(format_args!(
            "<path d=\"M{x:.0},{y:.0}c{near} {far} {dx:.0},{dy:.0}\" stroke=\"{colour}\" stroke-width=\"1.5\" stroke-dasharray=\"4 3\"/>"
        ));
    }

    /// What passes an end is drawn before it, or on it if one of `covered` is in the way.
    fn ends(&mut self, report: &Report, covered: &mut dyn Iterator<Item = Tile>) {
        let before = |end: &End| end.tile.step(end.side, 1);
        let mut free = FxHashSet::from_iter(report.inputs.iter().chain(&report.outputs).map(before));
        covered.for_each(|tile| _ = free.remove(&tile));
        for (ends, colour) in [(&report.inputs, INPUT), (&report.outputs, OUTPUT)] {
            for end in ends {
                let (tile, radius) = if free.contains(&before(end)) { (before(end), 14.5) } else { (end.tile, 10.0) };
                self.canvas.end(&end.cargo, self.panels.centre(tile), radius, colour);
            }
        }
    }

    /// The first of each kind gets a second frame, which can be seen from afar.
    fn marks(&mut self, report: &Report) {
        let slowest =
            report.bottlenecks.iter().flat_map(|its| &its.limits).map(|limit| (&limit.tiles, BOTTLENECK, None));
        let faults = fault_groups(report);
        for (tiles, colour, number) in
            slowest.chain(faults.values().zip(1..).map(|(tiles, number)| (tiles, FAULT, Some(number))))
        {
            if self.zoom > 1.5 {
                self.canvas.frame(self.panels.centre(tiles[0]), 1.5 * TILE * self.zoom, colour);
            }
            for &tile in tiles {
                let (x, y) = self.panels.centre(tile);
                self.canvas.frame((x, y), TILE, colour);
                number
                    .filter(|&number| number <= MOST_LINES)
                    .into_iter()
                    .for_each(|number| self.canvas.badge((x + 14.0, y - 14.0), number));
            }
        }
    }
}
