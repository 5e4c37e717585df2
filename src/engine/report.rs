//! Answers as JSON. People's scripts read these fields: add, and never rename.

use super::answer::{Answer, Outcome, RecipeSummary};
use super::error::Dialect;
use super::note::Note;
use crate::blueprint::{self, Cargo, End, Export, Tile, Total};
use crate::plan::{Build, Mix, Planned, Unlocks};
use crate::shape::Board;
use crate::text::strings;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
pub(crate) struct Report {
    #[serde(flatten)]
    subject: Subject,
    craftable: Option<bool>,
    #[serde(flatten)]
    grounds: Grounds,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    craftable_on_four_layers: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
    #[serde(flatten)]
    #[cfg_attr(any(test, feature = "xtask"), ts(skip))]
    export: Option<Exported>,
    work: u64,
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Subject {
    Shape(String),
    Shapes(Vec<String>),
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(untagged)]
enum Codes {
    One(String),
    Several(Vec<String>),
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "a report lives only while it is written")]
enum Grounds {
    Reason {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        made: Option<String>,
        reason: String,
        kind: &'static str,
    },
    Recipe {
        made: Codes,
        steps: Vec<String>,
        length: usize,
        lower_bound: usize,
        minimal: bool,
    },
    Plan {
        made: Codes,
        steps: Vec<String>,
        runs: Vec<Amount>,
        supplies: IndexMap<String, Amount>,
        trash: IndexMap<String, Amount>,
        paint: IndexMap<String, Amount>,
        raw: Amount,
        machines: Amount,
        lower_bound: Amount,
        minimal: bool,
        boards: Vec<Board>,
        #[serde(flatten)]
        rates: Rates,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        upper_rate: Option<Amount>,
        speed: Amount,
        counts: Vec<u64>,
        extractors: IndexMap<String, u64>,
        mixers: IndexMap<String, Mixers>,
        build: Build,
        needs: Vec<&'static str>,
    },
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum Rates {
    Rate(Amount),
    Rates(Vec<Amount>),
}

#[derive(Serialize)]
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
struct Mixers {
    count: u64,
    from: Vec<String>,
}

/// Written without a point if it is whole.
#[cfg_attr(any(test, feature = "xtask"), derive(ts_rs::TS))]
struct Amount(f64);

#[derive(Serialize)]
struct Exported {
    blueprint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layout: Option<Footprint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Serialize)]
struct Footprint {
    width: i32,
    height: i32,
    buildings: usize,
    platform: Option<String>,
    platforms: BTreeMap<String, usize>,
    chunks: usize,
    ports: Vec<Port>,
    seconds: f64,
    as_planned: bool,
    #[serde(flatten)]
    totals: Totals,
}

#[derive(Serialize)]
struct Port {
    x: i32,
    y: i32,
    floor: i32,
    #[serde(rename = "in")]
    is_input: bool,
    code: String,
    rate: Option<Amount>,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Report::new(self, matches!(self.outcome, Outcome::Blueprint(_))).serialize(to)
    }
}

impl Report {
    /// `with_blueprint` adds the blueprint, or why there is none.
    pub(crate) fn new(answer: &Answer, with_blueprint: bool) -> Self {
        let (note, shapes) = (answer.note(), &answer.question.shapes);
        let is_list = answer.planned().is_some() && answer.question.is_together();
        Self {
            subject: if let ([goal], false) = (&shapes[..], is_list) {
                Subject::Shape(goal.to_string())
            } else {
                Subject::Shapes(strings(shapes))
            },
            craftable: answer.craftable(),
            grounds: Grounds::new(answer),
            craftable_on_four_layers: if let Some(Note::OnFourLayers(other)) = note { Some(other) } else { None },
            note: note.map(|note| note.text(Dialect::Flag)),
            export: with_blueprint.then(|| Exported::new(answer)),
            work: answer.work,
        }
    }
}

impl Grounds {
    fn new(answer: &Answer) -> Self {
        if let Some(planned) = answer.planned() {
            let needs = answer.export().map_or_else(|_| planned.plan.needs(), |export| export.needs);
            return Self::of_plan(planned, needs, answer.question.is_together());
        } else if let Some(RecipeSummary { mut made, steps, lower_bound, minimal }) = answer.recipe() {
            let made = if made.len() == 1 { Codes::One(made.remove(0)) } else { Codes::Several(made) };
            return Self::Recipe { made, length: steps.len(), steps, lower_bound, minimal };
        }
        let made = answer.stand_in().map(ToString::to_string);
        Self::Reason { made, reason: answer.reason().unwrap_or_default(), kind: answer.kind().unwrap_or_default() }
    }

    /// The amounts are for one target, or for a list of goals a minute.
    fn of_plan(planned @ Planned { plan, .. }: &Planned, needs: Unlocks, is_together: bool) -> Self {
        let (targets, scale) = (plan.targets(), if is_together { plan.per_minute(1.0) } else { 1.0 });
        let mut made = strings(targets.iter().map(|target| &target.made));
        let mixers = |mix: &Mix| (mix.colour.to_string(), Mixers { count: plan.mixers(mix), from: strings(mix.from) });
        Self::Plan {
            made: if is_together { Codes::Several(made) } else { Codes::One(made.remove(0)) },
            steps: strings(plan.stages().iter().map(|stage| &stage.step)),
            runs: plan.stages().iter().map(|stage| Amount(stage.runs * scale)).collect(),
            supplies: amounts(plan.supplies().iter().map(|supply| (&supply.shape, supply.amount)), scale),
            trash: amounts(plan.trash(), scale),
            paint: amounts(plan.paint(), scale),
            raw: Amount(plan.raw()),
            machines: Amount(plan.machines()),
            lower_bound: Amount(if planned.is_minimal() { planned.cost() } else { planned.lower_bound }),
            minimal: planned.is_minimal(),
            boards: plan.boards(),
            rates: match is_together {
                true => Rates::Rates(targets.iter().map(|target| Amount(target.rate)).collect()),
                false => Rates::Rate(Amount(targets[0].rate)),
            },
            upper_rate: planned
                .upper_rate
                .map(|upper| Amount(if planned.is_rate_settled() { plan.per_minute(1.0) } else { upper })),
            speed: Amount(plan.game().speed.percent()),
            counts: plan.stages().iter().map(|stage| plan.count(stage)).collect(),
            extractors: plan
                .supplies()
                .iter()
                .map(|supply| (supply.shape.to_string(), plan.extractors(supply)))
                .collect(),
            mixers: plan.mixing().mixes.iter().map(mixers).collect(),
            build: plan.build(),
            needs: needs.names(),
        }
    }
}

fn amounts(amounts: impl IntoIterator<Item = (impl ToString, f64)>, scale: f64) -> IndexMap<String, Amount> {
    amounts.into_iter().map(|(key, amount)| (key.to_string(), Amount(amount * scale))).collect()
}

impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let whole = self.0.round();
        let is_whole = (self.0 - whole).abs() <= 1e-12 * whole && whole < 1e15;
        if is_whole { to.serialize_u64(whole as u64) } else { to.serialize_f64(self.0) }
    }
}

impl Exported {
    fn new(answer: &Answer) -> Self {
        let milliseconds =
            if let Outcome::Blueprint(laid_out) = &answer.outcome { laid_out.time.as_millis() } else { 0 };
        let footprint = |export @ Export { blueprint, report, spares, .. }: &Export| {
            let (_, width, height) = blueprint.bounds();
            let platform = blueprint.foundation().map(|foundation| foundation.to_string());
            let port = |(end, is_input): (&End, bool)| {
                let (Tile { x, y, floor }, code) = (end.tile, strings(&end.cargo).join(" "));
                Port { x, y, floor, is_input, code, rate: end.rate.map(Amount) }
            };
            let mut platforms = BTreeMap::new();
            blueprint.foundations().for_each(|its| *platforms.entry(its.id.clone()).or_default() += 1);
            let (buildings, totals) = (blueprint.buildings.len(), Totals::new(&[report]));
            Footprint {
                width,
                height,
                buildings,
                platform,
                platforms,
                chunks: blueprint.chunks(),
                ports: export.ports().map(port).collect(),
                seconds: milliseconds as f64 / 1000.0,
                as_planned: spares.is_empty(),
                totals,
            }
        };
        let (export, error) = answer.export().map_or_else(|error| (None, Some(error)), |export| (Some(export), None));
        Self { blueprint: export.map(|export| export.string.clone()), layout: export.map(footprint), error }
    }
}

/// A figure for each code, or for each paint's letter. It is null where the boards that were simulated disagree.
type Figures = BTreeMap<String, Option<f64>>;

/// What passes all the ends of a blueprint together in a minute: shapes, or litres of paint.
#[derive(Serialize)]
pub(crate) struct Totals {
    pub takes: Figures,
    pub makes: Figures,
    /// For each paint that it takes.
    pub fluid_ports: BTreeMap<String, Option<u64>>,
}

impl Totals {
    pub(crate) fn new(reports: &[&blueprint::Report]) -> Self {
        let totals = |ends: fn(&blueprint::Report) -> &[End], is_wanted: fn(&Cargo) -> bool| {
            merged(reports.iter().map(|report| {
                let totals = blueprint::Report::totals(ends(report)).into_iter().filter(|total| is_wanted(total.cargo));
                totals.map(|Total { cargo, rate, .. }| (cargo.to_string(), rate)).collect()
            }))
        };
        let paints = totals(|report| &report.inputs, |cargo| matches!(cargo, Cargo::Paint(_)));
        let ports = |litres: Option<f64>| Some(reports.first()?.fluid_ports(litres?));
        Self {
            takes: totals(|report| &report.inputs, |_| true),
            makes: totals(|report| &report.outputs, |_| true),
            fluid_ports: paints.into_iter().map(|(paint, litres)| (paint, ports(litres))).collect(),
        }
    }
}

/// Every code of any board, with its figure if all the boards give that.
pub(crate) fn merged(boards: impl Iterator<Item = Figures>) -> Figures {
    let boards = Vec::from_iter(boards);
    let figure = |code: &String| (code.clone(), agreed(boards.iter().map(|figures| *figures.get(code)?)));
    boards.iter().flat_map(Figures::keys).map(figure).collect()
}

pub(crate) fn agreed(mut figures: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let first = figures.next()?;
    first.filter(|_| figures.all(|other| other == first))
}
