//! A blueprint that was laid out or checked: its picture, and what was found, each thing with its places there.

use super::result::Load;
use super::step::{Piece, StepView};
use crate::blueprint::{Blueprint, Building, Cargo, End, Export, Finding, Report, Role, Step, Tile, Total};
use crate::engine::Inspection;
use crate::physics::Op;
use crate::plan::Unlocks;
use crate::render::{self, Picture, rate_figure};
use crate::shape::Board;
use crate::text::{counted, strings};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// The most buildings, platforms, ends and faults in a picture. A browser draws it on the thread of the controls.
const MOST_DRAWN: usize = 30_000;
/// The most rows in one list.
const MOST_ROWS: usize = 200;

/// The middle of a tile in the picture.
type Mark = [i32; 2];

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(in crate::page) struct BlueprintView {
    size: String,
    board: Board,
    /// Each with whether the player's game has it locked.
    needs: Vec<(&'static str, bool)>,
    /// Whether it has no fault, or `None` if not all of it was run.
    is_sound: Option<bool>,
    verdict: String,
    conditions: String,
    notes: Vec<String>,
    picture: Option<PictureView>,
    takes: Vec<Load>,
    makes: Vec<Load>,
    inputs: Vec<Marked<PortView>>,
    outputs: Vec<Marked<PortView>>,
    steps: Vec<Marked<StepView>>,
    bottlenecks: Vec<Marked<String>>,
    faults: Vec<Marked<String>>,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
struct Marked<T>(T, Vec<Mark>);

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
struct PictureView {
    svg: String,
    size: (f64, f64),
    /// The side of a tile.
    tile: f64,
    /// Each floor with its top left, and the size of one.
    floors: Vec<(i32, (f64, f64))>,
    floor: (f64, f64),
}

/// Ends that touch, as those of one notch do.
#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct PortView {
    title: String,
    place: String,
    label: Option<String>,
    is_pipe: bool,
    loads: Vec<Load>,
    /// Each end that can be fed, as the condition of a rule for it alone.
    places: Vec<String>,
}

/// What all the parts of a view are made from.
struct Subject<'a> {
    report: &'a Report,
    buildings: FxHashMap<Tile, &'a Building>,
    picture: Option<Picture>,
    export: Option<&'a Export>,
}

impl BlueprintView {
    pub(in crate::page) fn of_export(export: &Export) -> Self {
        let view = Self::new(&export.blueprint, &export.inspect(), render::NOT_TRIED.into(), Some(export));
        Self {
            size: render::exported_size(&export.blueprint),
            needs: needs(&export.blueprint, export.needs, Unlocks::default()),
            notes: render::departures(export).chain(view.notes).collect(),
            // A line is built for its rate, and something always keeps it from more.
            bottlenecks: Vec::new(),
            ..view
        }
    }

    pub(in crate::page) fn of_inspection(inspection @ Inspection { blueprint, locked, .. }: &Inspection) -> Self {
        let finding @ Finding { report, .. } = inspection.worst();
        let (verdict, conditions) =
            (render::inspection_verdict(inspection), render::inspection_heading(inspection, finding));
        let view = Self::new(blueprint, finding, format!("{verdict} ({conditions})"), None);
        let heights = inspection.findings.iter().flat_map(|finding| &finding.boards);
        let heights = Vec::from_iter(heights.map(|board| format!("--layers {}", board.layers())));
        let depends = (inspection.findings.len() > 1)
            .then(|| format!("the result depends on the number of layers; choose {}", heights.join(" or ")));
        let notes = depends.into_iter().chain(render::omission_messages(inspection, report));
        let notes = notes.chain(render::remark_messages(report)).chain(view.notes).collect();
        let is_sound = view.is_sound.filter(|&is_sound| !is_sound || inspection.unchecked().next().is_none());
        Self { needs: needs(blueprint, blueprint.needs(), *locked), is_sound, verdict, conditions, notes, ..view }
    }

    fn new(blueprint: &Blueprint, finding: &Finding, verdict: String, export: Option<&Export>) -> Self {
        let (report, too_large) = (&finding.report, render::check_size(blueprint, finding, MOST_DRAWN).err());
        let picture =
            too_large.is_none().then(|| render::blueprint_picture(blueprint, finding, std::slice::from_ref(&verdict)));
        let buildings = blueprint.buildings.iter().map(|building| (building.anchor, building)).collect();
        let (subject, mut notes) = (Subject { report, buildings, picture, export }, Vec::from_iter(too_large));
        let bottlenecks = report.bottlenecks.iter().map(|its| {
            let tiles = its.limits.iter().flat_map(|limit| &limit.tiles);
            Marked(render::bottleneck_message(its), subject.marks(tiles.copied()))
        });
        let faults = render::fault_groups(report).into_iter().map(|(message, tiles)| {
            let others = if tiles.len() > 1 { format!(" and {} more", tiles.len() - 1) } else { String::new() };
            Marked(format!("{message} (at {}{others})", tiles[0]), subject.marks(tiles))
        });
        Self {
            size: render::blueprint_size(blueprint),
            board: finding.boards[0],
            needs: Vec::new(),
            is_sound: if report.faults.is_empty() { report.omissions.is_empty().then_some(true) } else { Some(false) },
            verdict,
            conditions: String::new(),
            takes: first(subject.loads(&report.inputs).into_iter(), "things that it takes", &mut notes),
            makes: first(subject.loads(&report.outputs).into_iter(), "things that it makes", &mut notes),
            inputs: first(subject.ports(true), "inputs", &mut notes),
            outputs: first(subject.ports(false), "outputs", &mut notes),
            steps: first(report.steps.iter().map(|step| subject.step(step)), "steps", &mut notes),
            bottlenecks: first(bottlenecks, "bottlenecks", &mut notes),
            faults: first(faults, "kinds of fault", &mut notes),
            notes,
            picture: subject.picture.map(|Picture { svg, size, panels }| PictureView {
                svg,
                size,
                tile: render::TILE,
                floors: panels.floors().collect(),
                floor: panels.size,
            }),
        }
    }
}

/// The rows that are shown, with a note if more of those `things` are left out.
fn first<T>(rows: impl ExactSizeIterator<Item = T>, things: &str, notes: &mut Vec<String>) -> Vec<T> {
    notes.extend(
        (rows.len() > MOST_ROWS).then(|| format!("only {MOST_ROWS} of the {} {things} are listed", rows.len())),
    );
    rows.take(MOST_ROWS).collect()
}

fn needs(blueprint: &Blueprint, needs: Unlocks, locked: Unlocks) -> Vec<(&'static str, bool)> {
    let named = needs.iter().map(|unlock| (render::unlock_name(unlock), locked.has(unlock)));
    named.chain(blueprint.further_needs().into_iter().map(|name| (name, false))).collect()
}

impl Subject<'_> {
    /// A building's anchor stands for all its tiles.
    fn marks(&self, tiles: impl IntoIterator<Item = Tile>) -> Vec<Mark> {
        let Some(Picture { panels, .. }) = &self.picture else { return Vec::new() };
        let covered = |tile| self.buildings.get(&tile).map_or(vec![tile], |building| building.tiles().collect());
        tiles
            .into_iter()
            .flat_map(covered)
            .map(|tile| <[f64; 2]>::from(panels.centre(tile)).map(|at| at as i32))
            .collect()
    }

    fn loads<'e>(&self, ends: impl IntoIterator<Item = &'e End>) -> Vec<Load> {
        let load = |Total { cargo, ends, rate }| match cargo {
            Cargo::Shape(shape) => Load::of_shape(shape, rate.map(rate_figure), counted(ends, "belt")),
            Cargo::Paint(colour) => {
                let ports = rate.map(|litres| counted(self.report.fluid_ports(litres) as usize, "fluid port"));
                Load::of_paint(*colour, rate.map(rate_figure), ports.unwrap_or_default())
            }
        };
        Report::totals(ends).into_iter().map(load).collect()
    }

    fn ports(&self, is_input: bool) -> impl ExactSizeIterator<Item = Marked<PortView>> {
        let mut groups = IndexMap::<_, Vec<&End>>::new();
        for end in if is_input { &self.report.inputs } else { &self.report.outputs } {
            groups.entry((end.group, end.is_pipe, &end.label, end.via)).or_default().push(end);
        }
        groups.into_values().map(move |mut ends| {
            render::sort_by_lane(&mut ends, is_input);
            Marked(self.port(&ends, is_input), self.marks(ends.iter().map(|end| end.tile)))
        })
    }

    fn port(&self, ends: &[&End], is_input: bool) -> PortView {
        let End { tile, side, is_pipe, via, label, .. } = ends[0];
        let model = |end: &End| self.buildings.get(&end.tile)?.model;
        let is_producer =
            |end: &End| model(end).is_some_and(|its| matches!(its.role, Role::ShapeProducer | Role::FluidProducer));
        let source =
            model(ends[0]).filter(|its| is_producer(ends[0]) || matches!(its.role, Role::Extractor | Role::Pump));
        let what = match source {
            Some(model) => format!("{} × {}", ends.len(), model.name),
            None => format!(
                "{} on the {}",
                counted(ends.len(), if *is_pipe { "pipe" } else { "belt" }),
                format!("{side:?}").to_lowercase()
            ),
        };
        let via = via.map(|name| format!("{} {name}", if is_input { "from" } else { "to" }));
        let sources =
            self.export.filter(|_| is_input && source.is_none()).and_then(|export| render::sources(export, ends));
        let place = |end: &&End| format!("x={},y={},floor={}", end.tile.x, end.tile.y, end.tile.floor);
        PortView {
            title: Vec::from_iter([what].into_iter().chain(via).chain(sources)).join(", "),
            place: format!("{} {tile}", if ends.len() > 1 { "from" } else { "at" }),
            label: label.as_ref().map(|label| label.text.to_string()),
            is_pipe: *is_pipe,
            loads: self.loads(ends.iter().copied()),
            places: ends.iter().filter(|end| is_input && !is_producer(end)).map(place).collect(),
        }
    }

    fn step(&self, Step { number, name, inputs, outputs, machines }: &Step) -> Marked<StepView> {
        let is_stacker = self
            .buildings
            .get(&machines[0].0)
            .is_some_and(|its| matches!(its.role(), Some(Role::Machine { op: Op::Stack, .. })));
        let pieces = |lists: &[Vec<Cargo>], places: [&str; 2]| {
            let piece = |(index, list): (usize, &Vec<Cargo>)| {
                let others = if list.len() > 1 { format!("or {} more", list.len() - 1) } else { String::new() };
                Some(Piece::new(list.first()?.shape()?, [places[index.min(1)], &others], true))
            };
            lists.iter().enumerate().filter_map(piece).collect()
        };
        let paints =
            |lists: &[Vec<Cargo>]| strings(lists.iter().flatten().filter(|its| its.shape().is_none()).map(Cargo::name));
        let rate = machines.iter().map(|machine| machine.1).sum::<Option<f64>>();
        let made = paints(outputs).into_iter().map(|paint| format!("gives {paint}"));
        let view = StepView {
            label: number.to_string(),
            machine: (*name).into(),
            count: Some(counted(machines.len(), "machine")),
            remarks: rate
                .map(|rate| format!("{} a minute", rate_figure(rate)))
                .into_iter()
                .chain(paints(inputs))
                .chain(made)
                .collect(),
            inputs: pieces(inputs, if is_stacker { ["bottom", "top"] } else { ["", ""] }),
            outputs: pieces(outputs, ["", ""]),
        };
        Marked(view, self.marks(machines.iter().map(|machine| machine.0)))
    }
}
